package grid

import (
	"image"
	"image/draw"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/widget"

	"eventour/app/chart"
	"eventour/app/diagram"
	"eventour/ui/internal/look"
)

// A Plot shows a chart, drawn again for each size and theme so that it is always sharp.
type Plot struct {
	widget.BaseWidget
	chart chart.Chart
	// drawn is the latest picture, in theme.
	drawn *image.RGBA
	theme diagram.Theme
}

// NewPlot returns a blank plot.
func NewPlot() *Plot {
	p := &Plot{}
	p.ExtendBaseWidget(p)
	return p
}

// Set replaces the chart. The zero chart is blank.
func (p *Plot) Set(c chart.Chart) {
	p.chart, p.drawn = c, nil
	p.Refresh()
}

// CreateRenderer implements [fyne.Widget].
func (p *Plot) CreateRenderer() fyne.WidgetRenderer {
	raster := canvas.NewRaster(p.draw)
	raster.ScaleMode = canvas.ImageScalePixels
	raster.SetMinSize(fyne.NewSize(120, 90))
	return widget.NewSimpleRenderer(raster)
}

// draw is given device pixels.
func (p *Plot) draw(width, height int) image.Image {
	bounds, theme := image.Rect(0, 0, width, height), diagram.Light
	if look.IsDark() {
		theme = diagram.Dark
	}
	if p.drawn == nil || p.drawn.Rect != bounds || p.theme != theme {
		// Copied, since a picture that rounding has made one pixel off would be stretched.
		p.drawn, p.theme = image.NewRGBA(bounds), theme
		size := p.Size()
		picture := p.chart.Image(int(size.Width), int(size.Height), float64(width)/float64(max(size.Width, 1)), theme)
		draw.Draw(p.drawn, bounds, picture, image.Point{}, draw.Src)
	}
	return p.drawn
}
