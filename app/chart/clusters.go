package chart

import (
	"fmt"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"eventour/app/diagram"
	"eventour/prioritize/cluster"
)

// mostDots is more than a scatter plot can show; of more, an even part is drawn.
const mostDots = 3000

// Scatter shows the clustered rows in the plane of their first two principal components, in their clusters' colours,
// with each centre as its number. It takes time linear in the rows, so build it in the background.
func Scatter(rows [][]float64, found *cluster.Result) (Scattered, error) {
	plane, err := cluster.Project(rows)
	if err != nil {
		return Scattered{}, err
	}
	return Scattered{plane, found}, nil
}

// Scattered is the result of [Scatter].
type Scattered struct {
	plane *cluster.Projection
	found *cluster.Result
}

// Chart returns the plot with a ring round each of the given rows.
func (s Scattered) Chart(ringed ...int) Chart {
	label := func(axis int) string {
		return fmt.Sprintf("Component %d (%.0f%%)", axis+1, 100*s.plane.Explained[axis])
	}
	return Chart{xLabel: label(0), yLabel: label(1), fill: func(p *plot.Plot, theme diagram.Theme) {
		dots := make([]plotter.XYs, len(s.found.Centres))
		for i := 0; i < len(s.plane.Points); i += len(s.plane.Points)/mostDots + 1 {
			dots[s.found.Cluster[i]] = append(dots[s.found.Cluster[i]], xy(s.plane.Points[i]))
		}
		radius := vg.Length(3.5)
		if len(s.plane.Points) > 300 {
			radius = 2
		}
		for k, points := range dots {
			p.Add(glyphs(points, draw.GlyphStyle{Color: theme.ClusterColor(k + 1), Radius: radius, Shape: draw.CircleGlyph{}}))
		}
		for k, centre := range s.found.Centres {
			p.Add(glyphs(plotter.XYs{xy(s.plane.Place(centre))}, draw.GlyphStyle{Radius: 9, Shape: numbered{k + 1, theme}}))
		}
		for _, row := range ringed {
			p.Add(glyphs(plotter.XYs{xy(s.plane.Points[row])}, draw.GlyphStyle{Color: ink(theme), Radius: 7, Shape: draw.RingGlyph{}}))
		}
	}}
}

func xy(point [2]float64) plotter.XY { return plotter.XY{X: point[0], Y: point[1]} }

func glyphs(points plotter.XYs, style draw.GlyphStyle) *plotter.Scatter {
	return &plotter.Scatter{XYs: points, GlyphStyle: style}
}

// numbered is a cluster's badge.
type numbered struct {
	number int
	theme  diagram.Theme
}

func (n numbered) DrawGlyph(c *draw.Canvas, style draw.GlyphStyle, at vg.Point) {
	c.DrawGlyphNoClip(draw.GlyphStyle{Color: n.theme.ClusterColor(n.number), Radius: style.Radius, Shape: draw.CircleGlyph{}}, at)
	c.DrawGlyphNoClip(draw.GlyphStyle{Color: n.theme.ClusterFill(n.number), Radius: style.Radius - 1.5, Shape: draw.CircleGlyph{}}, at)
	c.FillText(draw.TextStyle{Color: ink(n.theme), Font: sans(11), XAlign: draw.XCenter, Handler: plot.DefaultTextHandler},
		at.Sub(vg.Point{Y: 5.5}), strconv.Itoa(n.number))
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
