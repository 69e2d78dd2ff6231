package chart

import (
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg/draw"

	"eventour/app/diagram"
	"eventour/prioritize/cluster"
)

func glyphs(points plotter.XYs, style draw.GlyphStyle) *plotter.Scatter {
	return &plotter.Scatter{XYs: points, GlyphStyle: style}
}

// Validity shows the validity index and its two parts for each number of clusters tried, and marks the one chosen.
func Validity(found *cluster.Result) Chart {
	series := []Series{{Name: "index"}, {Name: "under-partition"}, {Name: "over-partition"}}
	var chosen plotter.XYs
	for _, v := range found.Validity {
		for i, y := range []float64{v.Index, v.Under, v.Over} {
			series[i].X, series[i].Y = append(series[i].X, float64(v.Clusters)), append(series[i].Y, y)
		}
		if v.Clusters == len(found.Centres) {
			chosen = plotter.XYs{{X: float64(v.Clusters), Y: v.Index}}
		}
	}
	c := Curves("Number of clusters", "Lower is better", series)
	curves := c.fill
	c.fill = func(p *plot.Plot, theme diagram.Theme) {
		curves(p, theme)
		p.Add(glyphs(chosen, draw.GlyphStyle{Color: theme.ClusterColor(1), Radius: 5, Shape: draw.CircleGlyph{}}))
	}
	return c
}
