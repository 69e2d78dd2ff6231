package chart

import (
	"fmt"
	"math"
	"strconv"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/recorder"

	"eventour/app/diagram"
	"eventour/prioritize/cluster"
)

// mostDots is more than a scatter plot can show; of more, an even part is drawn.
const mostDots = 3000

// Scatter shows the clustered rows in the plane of their first two principal components, in their clusters' colours,
// with each centre as its number. A row that sits between clusters is hollow. It takes time linear in the rows, so build it
// in the background.
func Scatter(rows [][]float64, found *cluster.Result) (Scattered, error) {
	plane, err := cluster.Project(rows)
	return Scattered{plane: plane, found: found}, err
}

// Scattered is the result of [Scatter].
type Scattered struct {
	plane *cluster.Projection
	found *cluster.Result
	axes  [2]string
}

// NameAxes labels each axis with the named column of values that follows it most closely. values has a row for each point.
func (s Scattered) NameAxes(values [][]float64, names []string) Scattered {
	along, column, taken := make([]float64, len(values)), make([]float64, len(values)), -1
	for axis := range s.axes {
		for i, point := range s.plane.Points {
			along[i] = point[axis]
		}
		best, closest := -1, 0.0
		for j := range names {
			for i, row := range values {
				column[i] = row[j]
			}
			if r := stat.Correlation(along, column, nil); math.Abs(r) > math.Abs(closest) && !math.IsInf(r, 0) && j != taken {
				best, closest = j, r
			}
		}
		if taken = best; best >= 0 {
			s.axes[axis] = fmt.Sprintf("%s tends to %s →", names[best], map[bool]string{true: "rise", false: "fall"}[closest > 0])
		}
	}
	return s
}

func (s Scattered) stride() int { return len(s.plane.Points)/mostDots + 1 }

// Chart returns the plot.
func (s Scattered) Chart() Chart {
	return Chart{xLabel: s.axes[0], yLabel: s.axes[1], fill: func(p *plot.Plot, theme diagram.Theme) {
		p.X.Tick.Marker, p.Y.Tick.Marker = plot.ConstantTicks{}, plot.ConstantTicks{}
		solid, hollow := make([]plotter.XYs, len(s.found.Centres)), make([]plotter.XYs, len(s.found.Centres))
		for i := 0; i < len(s.plane.Points); i += s.stride() {
			dots := solid
			if _, between := s.found.Between(i); between {
				dots = hollow
			}
			dots[s.found.Cluster[i]] = append(dots[s.found.Cluster[i]], xy(s.plane.Points[i]))
		}
		radius := vg.Length(4)
		if len(s.plane.Points) > 300 {
			radius = 2
		}
		for k := range solid {
			p.Add(glyphs(solid[k], draw.GlyphStyle{Color: theme.ClusterColor(k + 1), Radius: radius, Shape: draw.CircleGlyph{}}),
				glyphs(hollow[k], draw.GlyphStyle{Color: theme.ClusterColor(k + 1), Radius: radius, Shape: thickRing{}}))
		}
		for k, centre := range s.found.Centres {
			p.Add(glyphs(plotter.XYs{xy(s.plane.Place(centre))}, draw.GlyphStyle{Radius: 9, Shape: numbered{k + 1, theme}}))
		}
	}}
}

// A Dot is where a row lies in a picture, in logical pixels from its upper left corner. Drawn is false for a row that was left out.
type Dot struct {
	X, Y  float32
	Drawn bool
}

// Dots returns one for each row in a picture of that size, or nil if that is too small to show any.
func (s Scattered) Dots(width, height int) []Dot {
	drawing.Lock()
	defer drawing.Unlock()
	p, canvas := s.Chart().arrange(draw.NewCanvas(&recorder.Canvas{}, vg.Length(width), vg.Length(height)), diagram.Light)
	if p == nil {
		return nil
	}
	data := p.DataCanvas(canvas)
	toX, toY := p.Transforms(&data)
	dots := make([]Dot, len(s.plane.Points))
	for i, point := range s.plane.Points {
		dots[i] = Dot{float32(toX(point[0])), float32(vg.Length(height) - toY(point[1])), i%s.stride() == 0}
	}
	return dots
}

func xy(point [2]float64) plotter.XY { return plotter.XY{X: point[0], Y: point[1]} }

// thickRing can be told from a dot at a glance, which the hairline of [draw.RingGlyph] cannot.
type thickRing struct{}

func (thickRing) DrawGlyph(c *draw.Canvas, style draw.GlyphStyle, at vg.Point) {
	var ring vg.Path
	ring.Move(vg.Point{X: at.X + style.Radius, Y: at.Y})
	ring.Arc(at, style.Radius, 0, 2*math.Pi)
	ring.Close()
	c.SetLineStyle(draw.LineStyle{Color: style.Color, Width: 0.4 * style.Radius})
	c.Stroke(ring)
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
