package diagram

import (
	"image/color"
	"math"
	"strconv"

	"eventour/app/diagram/internal/geom"
	"eventour/app/diagram/internal/raster"
	"eventour/app/diagram/internal/typeset"
)

// A surface takes the shapes of a diagram: it is pixels or SVG.
type surface interface {
	Box(r Rect, radius float64, fill color.RGBA, border pen)
	Path(path geom.Path, p pen)
	Triangle(corners [3]Point, c color.RGBA)
	Text(line string, centre Point, size float64, c color.RGBA)
}

type pen = raster.Pen

// A painter draws the parts of a figure.
type painter struct {
	to    surface
	theme Theme
	*palette
	*looks
	scene *Scene
	zoom  float64
}

const (
	edgeWidth = 1.3
	// widestEdge is the width of the edge that is used most.
	widestEdge = 6.0
	dashes     = 8.5
	// detailZoom is the zoom below which labels and numbers are left out.
	detailZoom = 0.2
)

var markSigns = [...]string{Warning: "!", Error: "!", Failed: "×", Added: "+", Changed: "~", Removed: "–"}

func (f *Figure) painter(to surface, theme Theme, l *looks, zoom float64) painter {
	return painter{to, theme, &palettes[theme], l, f.scene, zoom}
}

// paint draws routes, then their labels, then boxes; of the first two, those singled out come last.
func (p *painter) paint(boxes []*box, routes []*route) {
	var raised []*route
	for _, r := range routes {
		if p.edges[p.strongest(r.edges)].singledOut() {
			raised = append(raised, r)
		} else {
			p.line(r)
		}
	}
	for _, r := range raised {
		p.line(r)
	}
	for _, r := range routes {
		if p.zoom >= detailZoom && !p.edges[p.strongest(r.edges)].singledOut() {
			p.annotate(r)
		}
	}
	for _, b := range boxes {
		p.node(b, p.nodes[b.node])
	}
	for _, r := range raised {
		p.annotate(r)
	}
}

// bold returns a width that does not thin out with the zoom, for what must be found from afar.
func (p *painter) bold(width float64) float64 { return max(width, 0.7*width/p.zoom) }

// shade fades the colours of what is dimmed.
func (p *painter) shade(c color.RGBA, l look) color.RGBA {
	if l.emphasis == dimmed && !l.selected {
		return mix(c, p.paper, 0.56)
	}
	return c
}

// penFor returns plain changed to suit a look.
func (p *painter) penFor(l look, plain pen) pen {
	switch {
	case l.mark != NoMark:
		plain.Color, plain.Width = p.marks[l.mark], p.bold(2)
	case l.selected || l.emphasis > ordinary:
		plain.Color, plain.Width = p.accent, p.bold(2)
	case l.attached:
		plain.Color, plain.Width = p.label, p.bold(1.8)
	default:
		plain.Color = p.shade(plain.Color, l)
	}
	if l.mark == Removed {
		plain.Dash = dashes / 1.5
	}
	return plain
}

func translucent(c color.RGBA, alpha uint8) color.RGBA {
	c.A = alpha
	return c
}

func (p *painter) line(r *route) {
	l := p.edges[p.strongest(r.edges)]
	plain := pen{Color: p.edge, Width: edgeWidth}
	if cluster := p.cluster(r.edges); cluster > 0 {
		plain = pen{Color: p.theme.ClusterColor(cluster), Width: p.bold(2)}
	}
	stroke := p.penFor(l, plain)
	if r.weight > 0 {
		stroke.Width = max(stroke.Width, r.width())
	}
	if count, _ := p.count(r.edges); count > 1 {
		stroke.Width = max(stroke.Width, min(edgeWidth+0.4*math.Log2(float64(count)), 4))
	}
	if l.selected || l.emphasis == current {
		p.to.Path(r.path, pen{Color: mix(p.paper, p.accent, 0.22), Width: stroke.Width + min(p.bold(5), 12)})
	}
	if l.emphasis == current {
		stroke.Width *= 1.5
	}
	p.arrow(r, stroke)
}

func (p *painter) arrow(r *route, stroke pen) {
	p.to.Path(r.path, stroke)
	p.to.Triangle(r.arrowhead(min(stroke.Width, widestEdge)), stroke.Color)
}

// annotate draws a route's label, its count and its mark.
func (p *painter) annotate(r *route) {
	l, at := p.edges[p.strongest(r.edges)], r.path.At(0.5)
	switch {
	case p.zoom < detailZoom:
	case r.label == nil:
		if p.tally(r.edges, at, 0) {
			at.X -= 20
		}
	case r.label.crowded && !l.selected && l.emphasis != current:
		chip, text := r.chip(), "…"
		if len(r.edges) > 1 {
			text = strconv.Itoa(len(r.edges)) + "…"
		}
		p.to.Box(chip, 4, p.paper, p.penFor(l, pen{Color: p.dots, Width: 1}))
		p.to.Text(text, chip.Centre(), 9, p.shade(p.label, l))
		at = geom.Pt(chip.Min.X-8, chip.Centre().Y)
	default:
		p.caption(r, l)
		at = geom.Pt(r.label.Min.X-8, r.label.Centre().Y)
	}
	p.sign(l.mark, at)
}

func (p *painter) caption(r *route, whole look) {
	text, frame := r.label, pen{}
	if len(r.edges) > 1 || text.crowded {
		frame = pen{Color: p.shade(mix(p.dots, p.edge, 0.2), whole), Width: 1}
	}
	if foot := r.path.At(text.spot.t); text.Distance(foot, 0) > 8 { // a leader says whose label it is
		p.to.Path(geom.Path{geom.Line(foot, text.Centre())}, pen{Color: p.shade(p.edge, whole), Width: 1, Dash: 4})
	}
	p.to.Box(text.Rect, 4, p.paper, frame)
	for i, line := range text.lines {
		at, edges := geom.Pt(text.Centre().X, text.Min.Y+2+(float64(i)+0.5)*labelLeading), r.edges
		if len(edges) > 1 {
			if edges = edges[i:]; i < len(text.lines)-1 {
				edges = edges[:1]
			}
		}
		edge := p.strongest(edges)
		l := p.edges[edge]
		if len(edges) > 1 && (l.selected || l.emphasis > ordinary || l.mark != NoMark) { // the row that counts the rest shows the one that matters
			line = typeset.Shorten(p.scene.Edges[edge].Label, labelSize, text.Size().X-8)
		}
		if l.selected || l.emphasis == current {
			p.to.Box(geom.Around(at, geom.Pt(text.Size().X-2, labelLeading+1)), 3, mix(p.paper, p.accent, 0.14), pen{})
		}
		p.to.Text(line, at, labelSize, p.penFor(l, pen{Color: p.label}).Color)
		if len(r.edges) > 1 || i == 0 {
			p.tally(edges, geom.Pt(text.Max.X-2, at.Y), 0.5)
		}
	}
}

// tally draws how often edges are walked, if that is shown, or else their cluster, lean of its width to the right of at.
func (p *painter) tally(edges []int, at Point, lean float64) bool {
	count, shown := p.count(edges)
	if shown {
		l, text, fill := p.edges[p.strongest(edges)], strconv.Itoa(count), p.accent
		if count == 0 {
			fill = p.marks[Warning]
		}
		size := geom.Pt(max(16, typeset.Width(text, 10)+8), 14)
		at.X += lean * size.X
		p.to.Box(geom.Around(at, size), 7, p.shade(mix(p.paper, fill, 0.14), l), pen{Color: p.shade(fill, l), Width: 1})
		p.to.Text(text, at, 10, p.shade(p.text, l))
	} else if cluster := p.cluster(edges); cluster > 0 {
		c := p.shade(p.theme.ClusterColor(cluster), p.edges[p.strongest(edges)])
		at.X += lean * 16
		p.to.Box(geom.Around(at, geom.Pt(16, 14)), 7, c, pen{})
		p.to.Text(strconv.Itoa(cluster), at, 10, inkOn(c))
		return true
	}
	return shown
}

// sign draws a mark's badge. A warning's is a triangle, so that colour is not all that tells it from an error's.
func (p *painter) sign(m Mark, at Point) {
	if m == NoMark {
		return
	}
	c := p.marks[m]
	if m == Warning {
		p.to.Triangle([3]Point{at.Add(geom.Pt(0, -11)), at.Add(geom.Pt(10.5, 7)), at.Add(geom.Pt(-10.5, 7))}, c)
		p.to.Text(markSigns[m], at.Add(geom.Pt(0, 0.5)), 11, inkOn(c))
		return
	}
	p.badge(markSigns[m], at, 13, c, inkOn(c))
}

func (p *painter) badge(text string, at Point, size float64, fill, ink color.RGBA) {
	p.to.Box(geom.Around(at, geom.Pt(max(19, typeset.Width(text, size)+9), 19)), 9.5, fill, pen{Color: p.paper, Width: 1})
	p.to.Text(text, at, size, ink)
}

func (p *painter) node(b *box, l look) {
	fill, ink, border := p.fill, p.text, pen{Color: p.border, Width: 1.2}
	switch b.shape {
	case Compound:
		border.Width, border.Dash = 1.5, dashes
	case InitialState:
		border.Width = 2
	}
	border = p.penFor(l, border)
	switch {
	case b.shape == Entry:
		fill, ink = border.Color, p.paper
	case l.cluster > 0:
		fill = p.shade(p.theme.ClusterFill(int(l.cluster)), l)
		if p.zoom < detailZoom { // a tint is lost in a few pixels
			fill = p.shade(p.theme.ClusterColor(int(l.cluster)), l)
		}
	case l.emphasis == current:
		fill, ink = p.accent, inkOn(p.accent)
	case l.emphasis == lit:
		fill = mix(fill, p.accent, 0.1)
	case p.zoom < detailZoom/2: // too small for a name, it must still show among the edges
		fill = border.Color
	default:
		fill = p.shade(fill, l)
	}
	if l.selected || l.emphasis == current {
		halo := p.bold(4)
		p.to.Box(b.Grow(halo), b.radius+halo, translucent(p.accent, 70), pen{})
	}
	p.to.Box(b.Rect, b.radius, fill, border)
	if p.zoom >= detailZoom/2 {
		p.nodeDetails(b, l, border.Color, p.shade(ink, l))
	}
	p.sign(l.mark, b.Min.Add(geom.Pt(2, 1)))
}

func (p *painter) nodeDetails(b *box, l look, border, ink color.RGBA) {
	centre, size := b.Centre(), nameSize
	if b.shape.Terminal() {
		size = labelSize
	}
	switch b.shape {
	case Exit:
		p.to.Box(b.Grow(-3), b.radius-3, color.RGBA{}, pen{Color: border, Width: 1.2})
	case InitialState:
		dot, tip := geom.Pt(b.Min.X-startLength+5, centre.Y), geom.Pt(b.Min.X-1, centre.Y)
		p.arrow(&route{path: geom.Path{geom.Line(dot, tip.Sub(geom.Pt(arrowLength-1, 0)))}, tip: tip}, pen{Color: border, Width: 2})
		p.to.Box(geom.Around(dot, geom.Pt(10, 10)), 5, border, pen{})
	}
	for i, line := range b.lines {
		p.to.Text(line, centre.Add(geom.Pt(0, (float64(i)-float64(len(b.lines)-1)/2)*nameLeading)), size, ink)
	}
	if l.cluster > 0 && p.zoom >= detailZoom {
		c := p.shade(p.theme.ClusterColor(int(l.cluster)), l)
		p.badge(strconv.Itoa(int(l.cluster)), geom.Pt(b.Max.X-3, b.Min.Y+1), 11, c, inkOn(c))
	}
}
