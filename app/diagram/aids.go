package diagram

import (
	"fmt"
	"image/color"
	"strings"

	"eventour/app/diagram/internal/geom"
	"eventour/app/diagram/internal/typeset"
)

// Aids are what a window draws over a figure while it is being edited. The zero value shows none.
// Nodes and edges are named by index, and places are in the diagram unless said otherwise.
type Aids struct {
	Lift *Lift
	// Ringed nodes and Traced edges are those under the pointer. Labels that are cut short are then shown whole.
	Ringed, Traced []int
	Handles        []Handle
	Wire           *Wire
	Marquee        *Rect
	Guides         [][2]Point
	// Map is where on the screen the overview map goes.
	Map Rect
	// Hint is advice for an empty diagram, and Prompt a line that says what a gesture waits for.
	Hint, Prompt string
	// Focused frames the screen, to show that keys go here.
	Focused bool
}

// A Handle is a spot to drag, on the screen. One with a Plus starts an edge, and a Faint one adds a waypoint;
// Hot is for the one under the pointer.
type Handle struct {
	At               Point
	Plus, Faint, Hot bool
}

// A Wire is an edge that is being drawn. An end whose node is -1 is loose, at At; with Ghost, a node would be made there.
type Wire struct {
	From, To int
	At       Point
	Ghost    bool
}

// diagramAids draws the aids that zoom with the diagram.
func (p *painter) diagramAids(f *Figure, a *Aids) {
	for _, n := range a.Ringed {
		b, gap := &f.boxes[n], p.bold(3)
		p.to.Box(b.Grow(gap), b.radius+gap, color.RGBA{}, pen{Color: translucent(p.accent, 150), Width: p.bold(1.5)})
		p.node(b, p.nodes[n]) // so that its badges lie over the ring
	}
	if len(a.Traced) > 0 {
		r := f.route(a.Traced[0])
		p.arrow(r, pen{Color: p.accent, Width: max(p.bold(1.6), r.width())})
		p.annotate(r)
		if r.label != nil && !r.label.crowded && p.zoom >= detailZoom {
			p.to.Box(r.label.Rect, 4, color.RGBA{}, pen{Color: p.accent, Width: 1})
		}
	}
	if a.Wire != nil {
		p.wire(f, a.Wire)
	}
}

func (p *painter) wire(f *Figure, w *Wire) {
	stroke, loose := pen{Color: p.accent, Width: p.bold(1.6)}, box{Rect: Rect{Min: w.At, Max: w.At}}
	if w.Ghost {
		loose = boxOf(Node{Label: "a short name", At: w.At})
		p.to.Box(loose.Rect, loose.radius, translucent(p.accent, 24), pen{Color: translucent(p.accent, 150), Width: 1.2})
	}
	end := func(node int) *box {
		if node < 0 {
			return &loose
		}
		return &f.boxes[node]
	}
	r := route{from: w.From, to: w.To}
	if w.From == w.To {
		r.bend = loopReach
	}
	r.shape(end(w.From), end(w.To))
	p.arrow(&r, stroke)
}

// screenAids draws the aids that keep their size.
func (p *painter) screenAids(f *Figure, v View, a *Aids) {
	if a.Focused {
		p.to.Box(Rect{Max: v.Size}, 0, color.RGBA{}, pen{Color: translucent(p.accent, 90), Width: 1})
	}
	for _, g := range a.Guides {
		half := geom.Pt(0.5, 0.5)
		line := geom.Line(v.ToScreen(g[0]).Round().Add(half), v.ToScreen(g[1]).Round().Add(half))
		p.to.Path(geom.Path{line}, pen{Color: p.guide, Width: 1, Dash: 7})
	}
	if m := a.Marquee; m != nil {
		p.to.Box(geom.Between(v.ToScreen(m.Min), v.ToScreen(m.Max)), 2, translucent(p.accent, 26), pen{Color: p.accent, Width: 1})
	}
	for _, h := range a.Handles {
		p.handle(h)
	}
	if len(a.Traced) > 0 {
		p.wholeLabels(f.route(a.Traced[0]), a.Traced, v)
	}
	if a.Prompt != "" {
		p.card(typeset.Wrap(a.Prompt, labelSize, max(v.Size.X/1.5-40, 80), 3), geom.Pt(v.Size.X/2, 12), v)
	} else if a.Hint != "" {
		var lines []string
		for paragraph := range strings.Lines(a.Hint) {
			lines = append(lines, typeset.Wrap(paragraph, nameSize, max(v.Size.X/1.5-30, 80), 6)...)
		}
		for i, line := range lines {
			p.to.Text(line, geom.Pt(v.Size.X/2, v.Size.Y-16-21*float64(len(lines)-i)), nameSize, mix(p.edge, p.label, 0.3))
		}
	}
}

func (p *painter) handle(h Handle) {
	fill, ink, side := p.fill, p.accent, 11.0
	if h.Plus {
		side = 14
	} else if h.Faint {
		fill, side = mix(p.fill, p.accent, 0.35), 8
	}
	if h.Hot {
		fill, ink, side = p.accent, p.fill, side+4
	}
	at := h.At.Round()
	p.to.Box(geom.Around(at, geom.Pt(side, side)), side/2, fill, pen{Color: p.accent, Width: 1.5})
	if h.Plus {
		p.to.Box(geom.Around(at, geom.Pt(6, 2)), 0, ink, pen{})
		p.to.Box(geom.Around(at, geom.Pt(2, 6)), 0, ink, pen{})
	}
}

// wholeLabels shows the labels of some of a route's edges on a card, unless they can be read where they are.
func (p *painter) wholeLabels(r *route, edges []int, v View) {
	if r.label == nil {
		return
	}
	row := r.rowOf(edges[0])
	if row < 0 {
		row = len(r.label.lines) - 1
	}
	cut := strings.HasSuffix(r.label.lines[row], "…") || len(r.edges) > mostRows && len(edges) > 1
	if !cut && !r.label.crowded && v.Zoom >= 0.65 {
		return
	}
	var lines []string
	for i, e := range edges {
		if float64(len(lines)+4)*labelLeading > v.Size.Y {
			lines = append(lines, fmt.Sprintf("and %d more", len(edges)-i))
			break
		}
		lines = append(lines, typeset.Wrap(p.scene.Edges[e].Label, labelSize, 320, 4)...)
	}
	under := r.label.Rect
	if r.label.crowded {
		under = r.chip()
	}
	p.card(lines, v.ToScreen(geom.Pt(under.Centre().X, under.Max.Y)).Add(geom.Pt(0, 10)), v)
}

// card draws lines on a dark ground that hangs from top, moved onto the screen if need be.
func (p *painter) card(lines []string, top Point, v View) {
	l := labelFor(lines)
	size := l.Size()
	l.Rect = l.Add(geom.Pt(max(10, min(top.X-size.X/2, v.Size.X-size.X-10)), max(8, min(top.Y, v.Size.Y-size.Y-8))))
	p.to.Box(l.Grow(5), 6, p.label, pen{})
	for i, line := range lines {
		p.to.Text(line, l.row(i), labelSize, p.paper)
	}
}
