package chart

import (
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg/draw"

	"eventour/app/diagram"
)

// Part draws one curve over a count from 0, such as what the first tests cover, and fills it up to a mark at count n.
func Part(xLabel, yLabel string, y []float64, n int) Chart {
	return Chart{xLabel: xLabel, yLabel: yLabel, fill: func(p *plot.Plot, theme diagram.Theme) {
		p.X.Tick.Marker, p.Y.Min = roundTicks{whole: true}, 0
		whole, part := Series{Y: y}.line(0, theme), Series{Y: y[:n+1]}.line(0, theme)
		whole.Color, part.FillColor = quiet, theme.ClusterFill(1)
		mark := glyphs(plotter.XYs{{X: float64(n), Y: y[n]}}, draw.GlyphStyle{Color: part.Color, Radius: 4, Shape: draw.CircleGlyph{}})
		p.Add(whole, part, mark)
	}}
}
