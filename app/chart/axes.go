package chart

import (
	"math"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg/draw"
)

// roundTicks marks about five multiples of 1, 2 or 5 times a power of ten.
type roundTicks struct {
	// whole keeps the ticks of a count at least 1 apart.
	whole bool
}

func (r roundTicks) Ticks(low, high float64) (ticks []plot.Tick) {
	rough := (high - low) / 6
	if !(rough > 0) || math.IsInf(rough, 0) {
		return nil
	}
	power := math.Pow10(int(math.Floor(math.Log10(rough))))
	step := 10 * power
	for _, factor := range []float64{5, 2, 1} {
		if factor*power >= rough {
			step = factor * power
		}
	}
	if r.whole {
		step = max(step, 1)
	}
	decimals := max(0, -int(math.Floor(math.Log10(step))))
	first := math.Ceil(low/step - 1e-9)
	for i := range 8 {
		if value := (first + float64(i)) * step; value <= high+step*1e-9 {
			ticks = append(ticks, plot.Tick{Value: value, Label: strconv.FormatFloat(value, 'f', decimals, 64)})
		}
	}
	return ticks
}

// grid rules a faint line at each tick of the vertical axis.
type grid struct{}

func (grid) Plot(c draw.Canvas, p *plot.Plot) {
	_, toY := p.Transforms(&c)
	for _, tick := range p.Y.Tick.Marker.Ticks(p.Y.Min, p.Y.Max) {
		c.StrokeLine2(draw.LineStyle{Color: faint, Width: 1}, c.Min.X, toY(tick.Value), c.Max.X, toY(tick.Value))
	}
}
