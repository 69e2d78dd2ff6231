package chart

import (
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg/draw"

	"eventour/app/diagram"
)

// PassRates draws the percentage of tests that passed in each run, numbered from 1.
func PassRates(rates []float64) Chart {
	const mostDots = 60
	series := Series{Y: rates}
	for i := range rates {
		series.X = append(series.X, float64(i+1))
	}
	return Chart{xLabel: "Run", yLabel: "Passed, %", fill: func(p *plot.Plot, theme diagram.Theme) {
		line := series.line(0, theme)
		if p.Add(line); len(rates) <= mostDots {
			p.Add(glyphs(line.XYs, draw.GlyphStyle{Color: line.Color, Radius: 3, Shape: draw.CircleGlyph{}}))
		}
		p.X.Tick.Marker, p.X.Min, p.X.Max, p.Y.Min, p.Y.Max = roundTicks{whole: true}, 0.5, float64(len(rates))+0.5, 0, 100
	}}
}
