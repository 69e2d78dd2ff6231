package canvas

import (
	"image"
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"eventour/app/diagram"
)

// CreateRenderer implements [fyne.Widget].
func (c *Canvas) CreateRenderer() fyne.WidgetRenderer {
	return &renderer{c, []fyne.CanvasObject{c.raster, c.field}}
}

// draw is light or dark as the window's background is, so that it also follows a theme that overrules the system's.
func (c *Canvas) draw(width, height int) image.Image {
	colors := diagram.Light
	if color.GrayModel.Convert(theme.ColorForWidget(theme.ColorNameBackground, c)).(color.Gray).Y < 128 {
		colors = diagram.Dark
	}
	return c.board.Draw(width, height, colors)
}

type renderer struct {
	*Canvas
	objects []fyne.CanvasObject
}

func (r *renderer) Layout(size fyne.Size) {
	r.raster.Resize(size)
	r.board.Resize(diagram.Point{X: float64(size.Width), Y: float64(size.Height)})
	r.sync()
}

func (r *renderer) Refresh() {
	r.field.Refresh()
	r.sync()
}

func (r *renderer) MinSize() fyne.Size           { return fyne.NewSize(160, 120) }
func (r *renderer) Objects() []fyne.CanvasObject { return r.objects }
func (r *renderer) Destroy()                     { r.stopTicker() }

func position(p diagram.Point) fyne.Position { return fyne.NewPos(float32(p.X), float32(p.Y)) }

func point(p fyne.Position) diagram.Point { return diagram.Point{X: float64(p.X), Y: float64(p.Y)} }
