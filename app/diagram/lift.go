package diagram

import "slices"

// A Lift is the part of a figure that a drag has picked up. It is moved and drawn alone, over the rest,
// so that a frame costs what moves and not what is in view.
type Lift struct {
	figure *Figure
	boxes  []box
	routes []route
	// boxOf gives each lifted node's place in boxes; gone has the routes that are not drawn in their old place.
	boxOf map[int]int
	gone  map[int]bool
}

// LiftNodes picks up the nodes with those indexes, and their edges.
func (f *Figure) LiftNodes(nodes []int) *Lift {
	l := &Lift{figure: f, boxOf: make(map[int]int, len(nodes)), gone: map[int]bool{}}
	lifted := make([]bool, len(f.boxes))
	for i, n := range nodes {
		l.boxes, l.boxOf[n], lifted[n] = append(l.boxes, f.boxes[n]), i, true
	}
	for i, r := range f.routes {
		if lifted[r.from] || lifted[r.to] {
			if r.label != nil {
				r.label = new(*r.label)
			}
			r.via = slices.Clone(r.via)
			l.routes, l.gone[i] = append(l.routes, r), true
		}
	}
	return l
}

// LiftEdge picks up one edge, out of its bundle if it is in one.
func (f *Figure) LiftEdge(edge int) *Lift {
	l := &Lift{figure: f}
	if r := f.route(edge); r != nil {
		alone := *r
		alone.edges = []int{edge}
		if alone.label = labelOf(f.scene.Edges, alone.edges); alone.label != nil {
			alone.label.spot = alone.spots(nil)[0]
		}
		l.routes, l.gone = []route{alone}, map[int]bool{f.routeOf[edge]: len(r.edges) == 1}
	}
	return l
}

// LiftArrow picks up an edge with all that share its arrow.
func (f *Figure) LiftArrow(edge int) *Lift {
	r := *f.route(edge)
	if r.label != nil {
		r.label = new(*r.label)
	}
	return &Lift{figure: f, routes: []route{r}, gone: map[int]bool{f.routeOf[edge]: true}}
}

// HideEdge takes an edge out of the picture, unless others share its arrow.
func (f *Figure) HideEdge(edge int) *Lift {
	l := f.LiftEdge(edge)
	l.routes = nil
	return l
}

// Move puts the lifted nodes that far from where they were, with the waypoints between them.
func (l *Lift) Move(by Point) {
	for i := range l.boxes {
		l.boxes[i].Rect = l.figure.boxes[l.boxes[i].node].Add(by)
	}
	for _, r := range l.routes {
		for i := 0; i < len(r.via) && l.holds(r.from) && l.holds(r.to); i++ {
			r.via[i] = l.figure.scene.Edges[r.edges[0]].Via[i].Add(by)
		}
	}
	l.reshape()
}

func (l *Lift) holds(node int) bool {
	_, ok := l.boxOf[node]
	return ok
}

// Reroute takes the lifted edges through those waypoints.
func (l *Lift) Reroute(via []Point) {
	for i := range l.routes {
		l.routes[i].via, l.routes[i].bend = via, 0
	}
	l.reshape()
}

// Bend gives the lifted edges that bend.
func (l *Lift) Bend(bend float64) {
	for i := range l.routes {
		r := &l.routes[i]
		if r.bend = bend; r.from == r.to {
			r.bend = reach(bend)
		}
		if r.label != nil {
			r.label.spot = r.spots(nil)[0]
		}
	}
	l.reshape()
}

func (l *Lift) reshape() {
	for i := range l.routes {
		r := &l.routes[i]
		r.shape(l.box(r.from), l.box(r.to))
		if r.label != nil {
			r.label.Rect = r.labelAt(r.label.spot)
		}
	}
}

func (l *Lift) box(node int) *box {
	if i, ok := l.boxOf[node]; ok {
		return &l.boxes[i]
	}
	return &l.figure.boxes[node]
}

// within returns the lifted boxes and routes that may show in area.
func (l *Lift) within(area Rect) (boxes []*box, routes []*route) {
	for i := range l.boxes {
		if l.boxes[i].Overlaps(area) {
			boxes = append(boxes, &l.boxes[i])
		}
	}
	for i := range l.routes {
		if l.routes[i].extent().Overlaps(area) {
			routes = append(routes, &l.routes[i])
		}
	}
	return boxes, routes
}
