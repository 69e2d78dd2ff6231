package augment

import (
	"math"
	"slices"

	"eventour/xmachine/expr"
	"eventour/xmachine/internal/core"
	"eventour/xmachine/memetic"
)

const (
	// widest keeps the arithmetic on genes from overflowing.
	widest = 1 << 61
	// fewValues is the most listed values that the local search tries one by one.
	fewValues = 16
)

// A code writes a parameter's values as whole numbers: a position in its list, an int itself, or a float in
// hundredths, or finer units where its range is narrow.
type code struct {
	*core.Param
	memetic.Gene
	perUnit float64
}

func codeOf(p *core.Param) code {
	c := code{Param: p, perUnit: 100}
	switch {
	case p.Values != nil:
		c.High, c.Unordered = int64(len(p.Values)-1), len(p.Values) <= fewValues
	case p.Type.Kind == expr.Int:
		all := memetic.Gene{Low: -widest, High: widest}
		c.Low, c.High = all.Clamp(p.Min.Int()), all.Clamp(p.Max.Int())
	default:
		for (p.Max.Float()-p.Min.Float())*c.perUnit < 100 && c.perUnit < 1e15 {
			c.perUnit *= 10
		}
		c.Low, c.High = c.units(p.Min), c.units(p.Max)
	}
	return c
}

func (c code) units(v expr.Value) int64 {
	return int64(max(-widest, min(math.Round(v.Float()*c.perUnit), widest)))
}

func (c code) encode(v expr.Value) int64 {
	switch {
	case c.Values != nil:
		return int64(slices.IndexFunc(c.Values, func(w expr.Value) bool { return expr.Equal(v, w) }))
	case c.Type.Kind == expr.Int:
		return c.Clamp(v.Int())
	}
	return c.Clamp(c.units(v))
}

func (c code) decode(n int64) expr.Value {
	switch {
	case c.Values != nil:
		return c.Values[n]
	case c.Type.Kind == expr.Int:
		return expr.OfInt(max(c.Min.Int(), min(n, c.Max.Int())))
	}
	return expr.OfFloat(max(c.Min.Float(), min(float64(n)/c.perUnit, c.Max.Float())))
}
