package board

import (
	"math"

	"eventour/app/diagram"
)

const (
	// snapReach is how near, on the screen, something must come to a line to jump to it.
	snapReach = 7.0
	// nudge is how far Shift and an arrow move a node or bend an edge.
	nudge = 10.0
)

// snap returns the centre p brought into line with the nodes in view, but for those that are moving, and the guides
// that show it. Ctrl turns it off.
func (b *Board) snap(p point, moving map[int]bool, held Modifiers) (point, [][2]point) {
	snapped := p.Round()
	if held.Ctrl {
		return snapped, nil
	}
	var column, row *point
	reach := snapReach / b.view.Zoom
	bestX, bestY := math.Inf(1), math.Inf(1)
	for _, n := range b.figure.NodesIn(b.view.Visible()) {
		centre := b.figure.Box(n).Centre()
		dx, dy := math.Abs(centre.X-p.X), math.Abs(centre.Y-p.Y)
		if min(dx, dy) > reach || moving[n] {
			continue
		}
		// Of two lines about as close, that of the nearer node is meant.
		if cost := dx + dy/100; dx <= reach && cost < bestX {
			column, bestX, snapped.X = new(centre), cost, centre.X
		}
		if cost := dy + dx/100; dy <= reach && cost < bestY {
			row, bestY, snapped.Y = new(centre), cost, centre.Y
		}
	}
	var guides [][2]point
	for _, other := range []*point{column, row} {
		if other != nil {
			beyond := snapped.Sub(*other).Unit().Mul(90)
			guides = append(guides, [2]point{other.Sub(beyond), snapped.Add(beyond)})
		}
	}
	return snapped, guides
}

// A moving drags the selected nodes. The one that was grabbed snaps.
type moving struct {
	*Board
	lift         *diagram.Lift
	nodes        map[int]bool
	grabbed, way point // the grabbed node's centre, and the way to it from the pointer
	by           point
	guides       [][2]point
}

func (b *Board) newMoving(node int, from point) *moving {
	m := &moving{Board: b, nodes: map[int]bool{node: true}, grabbed: b.figure.Box(node).Centre()}
	lifted := []int{node}
	for _, id := range b.selection.Nodes {
		if n := b.figure.Find(id); !m.nodes[n] {
			lifted, m.nodes[n] = append(lifted, n), true
		}
	}
	m.lift, m.way = b.figure.LiftNodes(lifted), m.grabbed.Sub(from)
	return m
}

func (m *moving) move(to point, held Modifiers) {
	to, m.guides = m.snap(m.view.ToDiagram(to).Add(m.way), m.nodes, held)
	m.by = to.Sub(m.grabbed)
	m.lift.Move(m.by)
}

func (m *moving) finish() { m.moveBy(m.nodes, m.by) }

func (m *moving) show(a *diagram.Aids) { a.Lift, a.Guides = m.lift, m.guides }

func (b *Board) moveBy(nodes map[int]bool, by point) {
	if b.on.Move == nil || by.Len() < 0.5 {
		return
	}
	to := make(map[string]point, len(nodes))
	for n := range nodes {
		to[b.node(n).ID] = b.node(n).At.Add(by)
	}
	b.on.Move(to)
}

// A bending drags the middle of an edge away from the straight line, or a loop away from its node.
type bending struct {
	*Board
	edge   int
	course diagram.Course
	lift   *diagram.Lift
	from   point
	// gearing is how much the bend changes for each unit that the pointer moves: more when grabbed near an end.
	gearing, bend float64
}

func (b *Board) newBending(edge int, from point) *bending {
	course, _ := b.figure.Course(edge)
	g := &bending{Board: b, edge: edge, course: course, lift: b.figure.LiftEdge(edge), from: from, gearing: 1}
	if tail, head := b.ends(edge); tail != head {
		p, chord := b.node(tail).At, b.node(head).At.Sub(b.node(tail).At)
		t := from.Sub(p).Dot(chord) / max(chord.Dot(chord), 1)
		g.gearing = math.Pow(max(4*t*(1-t), 0.3), -0.75)
	}
	return g
}

// ends returns the indexes of the nodes of an edge that is drawn.
func (b *Board) ends(edge int) (tail, head int) {
	e := b.scene().Edges[edge]
	return b.figure.Find(e.From), b.figure.Find(e.To)
}

func (g *bending) move(to point, held Modifiers) {
	pull := g.view.ToDiagram(to).Sub(g.from).Dot(g.course.Outward) * g.gearing
	g.bend = math.Round(g.course.Bend + pull)
	if tail, head := g.ends(g.edge); tail == head {
		// A loop's bend counts from the border, so the pointer has the node to cross before it changes sides.
		half := g.figure.Box(tail).Size().Y / 2
		height := g.course.Bend + math.Copysign(half, g.course.Bend) + pull
		g.bend = math.Round(math.Copysign(max(math.Abs(height)-half, 1), height))
	} else if math.Abs(g.bend)*g.view.Zoom <= snapReach && !held.Ctrl {
		g.bend = 0
	}
	g.lift.Bend(g.bend)
}

func (g *bending) finish() { g.setBend(g.edge, g.bend) }

func (g *bending) show(a *diagram.Aids) { a.Lift = g.lift }

func (b *Board) setBend(edge int, bend float64) {
	if e := b.scene().Edges[edge]; b.on.Bend != nil && !b.readOnly && (bend != e.Bend || len(e.Via) > 0) {
		b.on.Bend(edge, bend)
	}
}

// shift moves the selected nodes, or bends the selected edge, a little in a direction.
func (b *Board) shift(direction point) {
	if edge, course, ok := b.chosenEdge(); ok {
		if len(b.scene().Edges[edge].Via) > 0 {
			b.shiftWaypoints(edge, direction.Mul(nudge))
			return
		}
		way := direction.Dot(course.Outward)
		if math.Abs(way) < 0.01 { // along the edge, so any side will do
			way = direction.X - direction.Y
		}
		bend := math.Round(course.Bend + math.Copysign(nudge, way))
		if tail, head := b.ends(edge); tail == head && math.Abs(bend) < 1.5*nudge {
			bend = -course.Bend
		}
		b.setBend(edge, bend)
		return
	}
	nodes := map[int]bool{}
	for _, id := range b.selection.Nodes {
		nodes[b.figure.Find(id)] = true
	}
	if len(nodes) > 0 && !b.readOnly {
		b.keepInView(b.figure.Box(b.chosenNode()).Add(direction.Mul(nudge)))
		b.moveBy(nodes, direction.Mul(nudge))
	}
}
