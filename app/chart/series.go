package chart

import (
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"eventour/app/diagram"
)

// A Series is a named list of finite values. The i-th curve or bar of any chart has the colour of cluster i+1.
type Series struct {
	Name string
	// X is used by curves alone, and is 0, 1, 2 and so on when nil.
	X, Y []float64
}

// mostPoints is more than a curve can show; a longer one is thinned.
const mostPoints = 600

func (s Series) line(i int, theme diagram.Theme) *plotter.Line {
	// Dashes tell the curves apart where colour cannot.
	dashes := [][]vg.Length{nil, {6, 3}, {2, 2}}[i%3]
	line := &plotter.Line{LineStyle: draw.LineStyle{Color: theme.ClusterColor(i + 1), Width: 2, Dashes: dashes}}
	for j, y := range s.Y {
		if j%(len(s.Y)/mostPoints+1) == 0 || j == len(s.Y)-1 {
			x := float64(j)
			if s.X != nil {
				x = s.X[j]
			}
			line.XYs = append(line.XYs, plotter.XY{X: x, Y: y})
		}
	}
	return line
}

// Curves draws a line for each series over a count, such as the faults found after each test.
func Curves(xLabel, yLabel string, series []Series) Chart {
	return Chart{
		xLabel: xLabel, yLabel: yLabel,
		fill: func(p *plot.Plot, theme diagram.Theme) {
			p.X.Tick.Marker, p.Y.Min = roundTicks{whole: true}, 0
			for i, s := range slices.Backward(series) {
				p.Add(s.line(i, theme))
			}
		},
		legend: func(l *plot.Legend, theme diagram.Theme) {
			for i, s := range series {
				l.Add(s.Name, Series{}.line(i, theme))
			}
		},
	}
}

// Boxes draws a box plot of each series' values, the first at the top and alone in colour.
func Boxes(xLabel string, series []Series) Chart {
	return Chart{xLabel: xLabel, fill: func(p *plot.Plot, theme diagram.Theme) {
		var names plot.ConstantTicks
		for i, s := range series {
			at := float64(len(series) - 1 - i)
			names = append(names, plot.Tick{Value: at, Label: s.Name})
			box, err := plotter.NewBoxPlot(11, at, plotter.Values(s.Y))
			if err != nil {
				continue // a series without values keeps its name and has no box
			}
			stroke := draw.LineStyle{Color: quiet, Width: 1.2}
			if box.FillColor = faint; i == 0 {
				stroke.Color, box.FillColor = theme.ClusterColor(1), theme.ClusterFill(1)
			}
			box.Horizontal, box.BoxStyle, box.WhiskerStyle = true, stroke, stroke
			box.MedianStyle = draw.LineStyle{Color: ink(theme), Width: 2}
			box.GlyphStyle = draw.GlyphStyle{Color: stroke.Color, Radius: 2, Shape: draw.RingGlyph{}}
			p.Add(box)
		}
		p.Y.Tick.Marker, p.Y.Min, p.Y.Max = names, -0.5, float64(len(series))-0.5
	}}
}

// Bars draws the series side by side over groups that are numbered from 1.
func Bars(xLabel, yLabel string, series []Series) Chart {
	// A bar's width is in the units of the data, so that any number of groups fits.
	bars := func(i int, s Series, theme diagram.Theme) *plotter.Histogram {
		h, width := &plotter.Histogram{FillColor: theme.ClusterColor(i + 1)}, 0.8/float64(len(series))
		for group, y := range s.Y {
			left := float64(group) + 0.6 + float64(i)*width
			h.Bins = append(h.Bins, plotter.HistogramBin{Min: left, Max: left + width, Weight: y})
		}
		h.LineStyle = draw.LineStyle{Color: h.FillColor, Width: 0.1}
		return h
	}
	return Chart{
		xLabel: xLabel, yLabel: yLabel,
		fill: func(p *plot.Plot, theme diagram.Theme) {
			p.X.Tick.Marker = roundTicks{whole: true}
			for i, s := range series {
				p.Add(bars(i, s, theme))
			}
		},
		legend: func(l *plot.Legend, theme diagram.Theme) {
			for i, s := range series {
				l.Add(s.Name, bars(i, Series{}, theme))
			}
		},
	}
}
