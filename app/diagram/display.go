package diagram

import (
	"image"
	"image/draw"
	"math"
	"slices"

	"eventour/app/diagram/internal/raster"
)

// A Display draws the frames of a window. It keeps the picture of what stands still, so that panning draws only the
// strips that come into view, and a drag or a hover only what moves. The zero value is ready for [Display.Show].
type Display struct {
	figure *Figure
	looks  looks
	pixels raster.Surface

	still, frame *image.RGBA
	drawn        stillKey
	offset       image.Point

	overview    *image.RGBA
	overviewFor overviewKey
}

// A stillKey is all that the still picture depends on, but for its offset.
type stillKey struct {
	scale, zoom float64
	theme       Theme
	lift        *Lift
}

// overhang is how far a badge, an arrowhead or a count may reach beyond its box or route.
const overhang = 60

// Show sets what is drawn. The overlay takes the place of the scene's own.
func (d *Display) Show(f *Figure, o Overlay, selected Selection) {
	d.figure, d.looks, d.drawn = f, f.looks(o, selected), stillKey{}
}

// Draw returns a frame of width by height device pixels, which is valid until the next call.
func (d *Display) Draw(width, height int, v View, theme Theme, aids Aids) *image.RGBA {
	whole := image.Rect(0, 0, max(width, 1), max(height, 1))
	if d.frame == nil || d.frame.Rect != whole {
		d.still, d.frame, d.drawn = image.NewRGBA(whole), image.NewRGBA(whole), stillKey{}
	}
	density := float64(whole.Dx()) / max(v.Size.X, 1)
	key, offset := stillKey{v.Zoom * density, v.Zoom, theme, aids.Lift}, wholePixels(v.Offset.Mul(density))
	kept := whole.Intersect(whole.Add(offset.Sub(d.offset)))
	if key != d.drawn || kept.Empty() {
		kept = image.Rectangle{}
	} else if offset != d.offset {
		draw.Draw(d.still, kept, d.still, kept.Min.Sub(offset.Sub(d.offset)), draw.Src)
	}
	d.drawn, d.offset = key, offset
	for _, strip := range [...]image.Rectangle{
		image.Rect(0, 0, whole.Max.X, kept.Min.Y), image.Rect(0, kept.Max.Y, whole.Max.X, whole.Max.Y),
		image.Rect(0, kept.Min.Y, kept.Min.X, kept.Max.Y), image.Rect(kept.Max.X, kept.Min.Y, whole.Max.X, kept.Max.Y),
	} {
		if !strip.Empty() {
			d.drawStill(strip, density)
		}
	}

	copy(d.frame.Pix, d.still.Pix)
	d.pixels.Aim(d.frame, whole, key.scale, offset)
	p := d.figure.painter(&d.pixels, theme, &d.looks, v.Zoom)
	if aids.Lift != nil {
		p.paint(aids.Lift.within(v.Visible().Grow(overhang)))
	}
	p.diagramAids(d.figure, &aids)
	d.pixels.Aim(d.frame, whole, density, image.Point{})
	p.screenAids(d.figure, v, &aids)
	if aids.Map != (Rect{}) {
		d.drawOverview(&p, v, aids.Map, density)
	}
	return d.frame
}

func wholePixels(p Point) image.Point {
	p = p.Round()
	return image.Pt(int(p.X), int(p.Y))
}

func (d *Display) drawStill(strip image.Rectangle, density float64) {
	key := d.drawn
	p := d.figure.painter(&d.pixels, key.theme, &d.looks, key.zoom)
	d.pixels.Aim(d.still, strip, key.scale, d.offset)
	d.pixels.Clear(p.paper)
	step := 20.0
	for step*key.zoom < 16 {
		step *= 2
	}
	d.pixels.Dots(step, int(math.Round(1.4*density)), mix(p.dots, p.edge, 0.15))
	p.paint(d.figure.within(d.pixels.Visible().Grow(overhang+4/key.zoom), key.lift))
}

// within returns, in drawing order, the boxes and routes that may show in area and are not lifted.
func (f *Figure) within(area Rect, lift *Lift) (boxes []*box, routes []*route) {
	if lift == nil {
		lift = &Lift{}
	}
	for _, i := range slices.Sorted(f.boxIndex.Within(area)) {
		if _, lifted := lift.boxOf[i]; !lifted {
			boxes = append(boxes, &f.boxes[i])
		}
	}
	shows := make([]bool, len(f.routes))
	for i := range f.routeIndex.Within(area) {
		shows[i] = !lift.gone[i]
	}
	for i, ok := range shows {
		if ok {
			routes = append(routes, &f.routes[i])
		}
	}
	return boxes, routes
}
