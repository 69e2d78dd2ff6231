package chart

import (
	"slices"

	"eventour/prioritize/effect"
)

// Detection draws the mean share of the faults that some orders have found, against the tests run or else against
// their cost. It ends soon after the first has found nearly all and the others most, since the rest is flat.
func Detection(c *effect.Comparison, orders []int, name func(order int) string, byCost bool) Chart {
	const nearlyAll, most = 0.995, 0.9
	curve, xLabel := func(o effect.Outcome) []float64 { return o.ByTests }, "Tests run"
	if byCost {
		curve, xLabel = func(o effect.Outcome) []float64 { return o.ByCost }, "Cost spent, % of the suite's"
	}
	end, enough := 0, nearlyAll
	for _, order := range orders {
		end = max(end, slices.IndexFunc(curve(c.Orders[order]), func(share float64) bool { return share >= enough }))
		enough = most
	}
	var series []Series
	for _, order := range orders {
		shares, s := curve(c.Orders[order]), Series{Name: name(order)}
		for i, share := range shares[:min(len(shares), end+end/10+2)] {
			x := float64(i)
			if byCost {
				x *= 100 / float64(len(shares)-1)
			}
			s.X, s.Y = append(s.X, x), append(s.Y, 100*share)
		}
		series = append(series, s)
	}
	chart := Curves(xLabel, "Faults found, %", series)
	chart.inset = true
	return chart
}
