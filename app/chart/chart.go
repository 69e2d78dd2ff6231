// Package chart draws the charts of the window and the report. Its font has Latin, Greek and Cyrillic letters only,
// so charts are labelled with numbers and the product's own words, and a table beside them holds the tester's.
package chart

import (
	"bytes"
	"image"
	"image/color"
	"io"
	"sync"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"

	"eventour/app/diagram"
)

// A Chart can be drawn at any size, in either theme. Sizes are in logical pixels, which are one point each here.
type Chart struct {
	xLabel, yLabel string
	// fill adds the data to an empty plot.
	fill func(*plot.Plot, diagram.Theme)
	// legend, if any, stands to the right of the data, so that it hides none.
	legend func(*plot.Legend, diagram.Theme)
	// inset puts the legend in the lower right corner instead, which curves that rise early leave free.
	inset bool
}

// drawing serialises the use of fonts, whose faces are shared and not safe for two goroutines.
var drawing sync.Mutex

// Image draws the chart on a clear ground, with scale device pixels for each logical one.
func (c Chart) Image(width, height int, scale float64, theme diagram.Theme) image.Image {
	canvas := vgimg.NewWith(vgimg.UseWH(vg.Length(max(width, 1)), vg.Length(max(height, 1))),
		vgimg.UseDPI(max(1, int(72*scale+0.5))), vgimg.UseBackgroundColor(color.Transparent))
	c.draw(draw.New(lettered{canvas}), theme)
	return canvas.Image()
}

// lettered places each letter itself, since the rasteriser's kerning ignores the font's size and makes small letters overlap.
type lettered struct{ *vgimg.Canvas }

func (c lettered) FillString(face font.Face, at vg.Point, text string) {
	for i, r := range text {
		letter := string(r)
		c.Canvas.FillString(face, vg.Point{X: at.X + face.Width(text[:i]+letter) - face.Width(letter), Y: at.Y}, letter)
	}
}

// WriteSVG writes the chart as one svg element, which can stand inside an HTML page.
func (c Chart) WriteSVG(w io.Writer, width, height int, theme diagram.Theme) error {
	canvas := vgsvg.New(vg.Length(width), vg.Length(height))
	c.draw(draw.New(canvas), theme)
	var document bytes.Buffer
	if _, err := canvas.WriteTo(&document); err != nil {
		return err
	}
	element := document.Bytes()[bytes.Index(document.Bytes(), []byte("<svg")):]
	_, err := w.Write(element)
	return err
}

// leastSide is the size below which the axes leave no room for data.
const leastSide = 80

func (c Chart) draw(canvas draw.Canvas, theme diagram.Theme) {
	drawing.Lock()
	defer drawing.Unlock()
	if p, room := c.arrange(canvas, theme); p != nil {
		p.Draw(room)
	}
}

// arrange draws any legend that stands apart, and returns the plot with the room that is left for it. The plot is nil if
// there is nothing to draw.
func (c Chart) arrange(canvas draw.Canvas, theme diagram.Theme) (*plot.Plot, draw.Canvas) {
	if size := canvas.Size(); c.fill == nil || size.X < leastSide || size.Y < leastSide {
		return nil, canvas
	}
	p := plot.New()
	p.BackgroundColor = nil
	p.X.Label.Text, p.Y.Label.Text = c.xLabel, c.yLabel
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Label.TextStyle.Font, axis.Tick.Label.Font = sans(12), sans(11)
		axis.Label.TextStyle.Color, axis.Tick.Label.Color = ink(theme), ink(theme)
		axis.Color, axis.Tick.Color = quiet, quiet
		axis.Tick.Length, axis.Label.Padding, axis.Padding = 4, 4, 6
		axis.Tick.Marker = roundTicks{}
	}
	p.Add(grid{})
	c.fill(p, theme)
	canvas = draw.Crop(canvas, 4, -8, 4, -8)
	if c.inset {
		p.Legend.TextStyle.Font, p.Legend.TextStyle.Color = sans(11), ink(theme)
		p.Legend.Padding, p.Legend.ThumbnailWidth, p.Legend.YOffs = 2, 18, 3
		c.legend(&p.Legend, theme)
	} else if c.legend != nil {
		legend := plot.NewLegend()
		legend.TextStyle.Font, legend.TextStyle.Color = sans(12), ink(theme)
		legend.Top, legend.Left, legend.Padding, legend.ThumbnailWidth = true, true, 3, 18
		c.legend(&legend, theme)
		if width := legend.Rectangle(canvas).Size().X; canvas.Size().X-width > 2*leastSide {
			legend.Draw(draw.Crop(canvas, canvas.Size().X-width, 0, 0, 0))
			canvas = draw.Crop(canvas, 0, -width-12, 0, 0)
		}
	}
	return p, canvas
}

func sans(size vg.Length) font.Font {
	return font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}
}

// quiet and faint are greys that read on both grounds.
var (
	quiet = color.NRGBA{0x84, 0x8e, 0x9d, 0xff}
	faint = color.NRGBA{0x84, 0x8e, 0x9d, 0x30}
)

func ink(theme diagram.Theme) color.Color {
	if theme == diagram.Dark {
		return color.RGBA{0xd0, 0xd6, 0xde, 0xff}
	}
	return color.RGBA{0x33, 0x3b, 0x47, 0xff}
}
