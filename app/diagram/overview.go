package diagram

import (
	"image"
	"image/color"
	"image/draw"

	"eventour/app/diagram/internal/geom"
)

type overviewKey struct {
	figure *Figure
	theme  Theme
	size   image.Point
}

// mostMapRoutes is the number of routes beyond which the overview map shows nodes alone.
const mostMapRoutes = 1500

// drawOverview draws the whole figure small, in frame, and marks the part that v shows.
func (d *Display) drawOverview(p *painter, v View, frame Rect, density float64) {
	small := d.figure.MapView(frame)
	area := image.Rectangle{Min: wholePixels(frame.Min.Mul(density)), Max: wholePixels(frame.Max.Mul(density))}
	if key := (overviewKey{d.figure, p.theme, area.Size()}); key != d.overviewFor {
		d.overview, d.overviewFor = image.NewRGBA(image.Rectangle{Max: key.size}), key
		d.pixels.Aim(d.overview, d.overview.Rect, small.Zoom*density, wholePixels(small.Offset.Mul(density)))
		d.pixels.Clear(p.fill)
		if len(d.figure.routes) <= mostMapRoutes {
			for i := range d.figure.routes {
				d.pixels.Path(d.figure.routes[i].path, pen{Color: p.edge, Width: edgeWidth})
			}
		}
		for i := range d.figure.boxes {
			d.pixels.Box(d.figure.boxes[i].Rect, d.figure.boxes[i].radius, mix(p.edge, p.fill, 0.25), pen{})
		}
	}
	draw.Draw(d.frame, area, d.overview, image.Point{}, draw.Src)
	d.pixels.Aim(d.frame, area, density, image.Point{})
	shown := geom.Between(small.ToScreen(v.Visible().Min), small.ToScreen(v.Visible().Max)).Add(frame.Min)
	p.to.Box(shown.Grow(1), 2, translucent(p.accent, 30), pen{Color: p.accent, Width: 1})
	p.to.Box(frame, 0, color.RGBA{}, pen{Color: mix(p.dots, p.edge, 0.35), Width: 1})
}
