package core

import (
	"iter"
	"math"
	"math/rand/v2"
	"slices"

	"eventour/xmachine/expr"
)

// An Input is a list of parameters.
type Input struct {
	Params []Param
	// Made claims of each id among the arguments that a test can have it.
	Made []expr.Claim
	// Shown are the variables that its wording shows.
	Shown []int
}

// Rejects reports whether an argument is one of its parameter's invalid values.
func (in *Input) Rejects(args []expr.Value) bool {
	for i := range in.Params {
		for _, v := range in.Params[i].Invalid {
			if expr.Equal(v, args[i]) {
				return true
			}
		}
	}
	return false
}

// A Param ranges over Values or, when there are none, from Min to Max. Of Values, Min is the first and Max the last.
type Param struct {
	expr.Name
	Min, Max expr.Value
	Values   []expr.Value
	// Invalid are values outside the domain, which the system must not accept.
	Invalid []expr.Value
	// Of is the kind of id that it takes, if any. Its Values are then placeholders, and last the ids that are never made.
	Of string
}

// Count returns the number of values, which is infinite for a range of floats.
func (p *Param) Count() float64 {
	switch {
	case p.Values != nil:
		return float64(len(p.Values))
	case p.Type.Kind == expr.Int:
		return float64(uint64(p.Max.Int()-p.Min.Int())) + 1
	case expr.Equal(p.Min, p.Max):
		return 1
	}
	return math.Inf(1)
}

// At returns the value at a position below Count.
func (p *Param) At(i uint64) expr.Value {
	switch {
	case p.Values != nil:
		return p.Values[i]
	case p.Type.Kind == expr.Int:
		return expr.OfInt(p.Min.Int() + int64(i))
	}
	return p.Min
}

// Holds reports whether v is of the parameter's type and in its domain.
func (p *Param) Holds(v expr.Value) bool {
	if v.Kind() != p.Type.Kind {
		return false
	} else if p.Values != nil {
		return slices.ContainsFunc(p.Values, func(w expr.Value) bool { return expr.Equal(v, w) })
	}
	return expr.Compare(p.Min, v) <= 0 && expr.Compare(v, p.Max) <= 0
}

// Draw returns a random value. Floats have two decimals where the range allows, so that tests are easy to read.
func (p *Param) Draw(random *rand.Rand) expr.Value {
	switch count := p.Count(); {
	case count < 1<<53:
		return p.At(random.Uint64N(uint64(count)))
	case p.Type.Kind == expr.Int:
		return p.At(random.Uint64N(uint64(p.Max.Int() - p.Min.Int())))
	}
	share := random.Float64()
	x := float64(p.Min.Float()*(1-share)) + float64(p.Max.Float()*share)
	for _, v := range []expr.Value{expr.OfFloat(math.Round(x*100) / 100), expr.OfFloat(x)} {
		if p.Holds(v) {
			return v
		}
	}
	return p.Min
}

// Draw returns random arguments.
func (in Input) Draw(random *rand.Rand) []expr.Value {
	args := make([]expr.Value, len(in.Params))
	for i := range args {
		args[i] = in.Params[i].Draw(random)
	}
	return args
}

// Count returns the number of different lists of arguments.
func (in Input) Count() float64 {
	count := 1.0
	for i := range in.Params {
		count *= in.Params[i].Count()
	}
	return count
}

// All yields every list of arguments, each newly made. Count must be small.
func (in Input) All() iter.Seq[[]expr.Value] {
	return func(yield func([]expr.Value) bool) {
		for n := range uint64(in.Count()) {
			args, rest := make([]expr.Value, len(in.Params)), n
			for i := range args {
				size := uint64(in.Params[i].Count())
				args[i], rest = in.Params[i].At(rest%size), rest/size
			}
			if !yield(args) {
				return
			}
		}
	}
}

// Refute reports whether the claims are proved to hold for no arguments, at the given memory or, if nil, at any.
func (in Input) Refute(memory []expr.Value, claims ...expr.Claim) bool {
	return expr.Refute(claims, in.Ranges(), memory)
}

// Ranges returns those of the parameters that list no values.
func (in Input) Ranges() (ranges []expr.Range) {
	for _, p := range in.Params {
		if p.Values == nil {
			ranges = append(ranges, expr.Range{Name: p.Name.Name, Min: p.Min, Max: p.Max})
		}
	}
	return ranges
}
