package diagram

import (
	"math"

	"eventour/app/diagram/internal/geom"
	"eventour/app/diagram/internal/typeset"
)

// A Figure is a scene with every size and curve worked out, ready to be drawn and pointed at. It never changes.
type Figure struct {
	scene   *Scene
	numbers map[string]int // the first node with each id
	boxes   []box
	routes  []route
	routeOf []int // by edge; -1 for one that is not drawn
	bounds  Rect

	boxIndex, routeIndex geom.Index
}

// A box is the outline and the wrapped name of a node.
type box struct {
	Rect
	node   int
	shape  Shape
	radius float64
	lines  []string
}

const (
	nameSize    = 13.0
	nameLeading = 17.0
	// startLength is the room that the arrow into an initial state takes on its left.
	startLength = 34.0
)

// Measure works out the figure of s, in time that grows linearly with its size.
func Measure(s *Scene) *Figure {
	f := outline(s)
	f.trace()
	return f
}

// outline returns a figure of which only the boxes are known.
func outline(s *Scene) *Figure {
	f := &Figure{scene: s, numbers: make(map[string]int, len(s.Nodes)), boxes: make([]box, len(s.Nodes))}
	for i, n := range s.Nodes {
		if _, repeated := f.numbers[n.ID]; !repeated {
			f.numbers[n.ID] = i
		}
		f.boxes[i] = boxOf(n)
		f.boxes[i].node = i
	}
	return f
}

// trace works out all that depends on where the boxes are.
func (f *Figure) trace() {
	f.indexBoxes()
	f.gatherRoutes()
	curves := make([]geom.Curve, len(f.routes)) // side by side, since every frame walks them
	for i := range f.routes {
		r := &f.routes[i]
		r.shape(&f.boxes[r.from], &f.boxes[r.to], curves[i:i+1]...)
	}
	f.placeLabels()
	f.routeIndex, f.bounds = geom.Index{}, Rect{}
	if len(f.boxes) > 0 {
		f.bounds = f.boxes[0].Rect
	}
	for i := range f.boxes {
		f.bounds = f.bounds.Union(f.boxes[i].extent())
	}
	for i := range f.routes {
		f.routeIndex.Add(f.routes[i].extent().Grow(1))
		f.bounds = f.bounds.Union(f.routeIndex.Rect(i))
	}
}

func (f *Figure) indexBoxes() {
	f.boxIndex = geom.Index{}
	for i := range f.boxes {
		f.boxIndex.Add(f.boxes[i].Rect)
	}
}

func boxOf(n Node) box {
	if !sane(n.At.X) || !sane(n.At.Y) {
		n.At = Point{}
	}
	if n.Shape.Terminal() {
		name := "Entry"
		if n.Shape == Exit {
			name = "Exit"
		}
		return box{Rect: geom.Around(n.At, geom.Pt(56, 30)), shape: n.Shape, radius: 15, lines: []string{name}}
	}
	b := box{shape: n.Shape, radius: 8, lines: typeset.Wrap(n.Label, nameSize, 124, 8)}
	padding := 24.0
	if n.Shape == State || n.Shape == InitialState {
		b.radius, padding = 19, 32
	}
	width := max(60, 4*math.Ceil((typeset.Widest(b.lines, nameSize)+padding)/4))
	b.Rect = geom.Around(n.At, geom.Pt(width, 2*math.Ceil((float64(len(b.lines))*nameLeading+20)/2)))
	return b
}

// extent is the box with the arrow that marks an initial state.
func (b *box) extent() Rect {
	r := b.Rect
	if b.shape == InitialState {
		r.Min.X -= startLength
	}
	return r
}

func (b *box) moveTo(at Point) { b.Rect = geom.Around(at, b.Size()) }

// Scene returns the scene that was measured.
func (f *Figure) Scene() *Scene { return f.scene }

// Bounds returns a rectangle that holds all that is drawn.
func (f *Figure) Bounds() Rect { return f.bounds }

// Find returns the index of the node with that id, or -1.
func (f *Figure) Find(id string) int {
	if i, ok := f.numbers[id]; ok {
		return i
	}
	return -1
}

// Box returns the outline of the node with that index.
func (f *Figure) Box(node int) Rect { return f.boxes[node].Rect }

// A Course is where an edge runs.
type Course struct {
	// Tail and Head lie on the borders of its nodes. Label is the middle of its label, or else of the edge.
	Tail, Head, Label Point
	// Bend is the edge's own with what was added to keep it apart from others. It grows in the direction Outward.
	Bend    float64
	Outward Point
	// Middle is halfway along, and Quarters are halfway to it from either end.
	Middle   Point
	Quarters [2]Point
	// Shared lists the edges that this arrow stands for.
	Shared []int
}

// Course returns where an edge runs, or false if it is not drawn.
func (f *Figure) Course(edge int) (Course, bool) {
	r := f.route(edge)
	if r == nil {
		return Course{}, false
	}
	c := Course{Tail: r.path.Start(), Head: r.tip, Middle: r.path.At(0.5), Bend: r.bend, Outward: geom.Pt(0, -1), Shared: r.edges}
	c.Label, c.Quarters = c.Middle, [2]Point{r.path.At(0.25), r.path.At(0.75)}
	if r.from != r.to {
		c.Outward = f.boxes[r.to].Centre().Sub(f.boxes[r.from].Centre()).Unit().Left()
	}
	if r.label != nil {
		c.Label = r.label.row(r.rowOf(edge))
	}
	return c, true
}

func (f *Figure) route(edge int) *route {
	if edge < 0 || edge >= len(f.routeOf) || f.routeOf[edge] < 0 {
		return nil
	}
	return &f.routes[f.routeOf[edge]]
}

// Extent returns a rectangle that holds what s names, or false if the figure has none of it.
func (f *Figure) Extent(s Selection) (extent Rect, ok bool) {
	add := func(r Rect) {
		if !ok {
			extent, ok = r, true
		}
		extent = extent.Union(r)
	}
	for _, id := range s.Nodes {
		if i := f.Find(id); i >= 0 {
			add(f.boxes[i].Rect)
		}
	}
	for _, edge := range s.Edges {
		if r := f.route(edge); r != nil {
			add(r.extent())
		}
	}
	return extent, ok
}
