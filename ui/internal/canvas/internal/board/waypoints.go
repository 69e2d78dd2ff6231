package board

import (
	"math"
	"slices"

	"eventour/app/diagram"
)

// A grip is a handle on the selected edge: on a waypoint, or where dragging adds one.
type grip struct {
	at    point
	added bool
	// via holds the edge's waypoints as they would be with this one, which is at index.
	via   []point
	index int
}

// gripRoom is the least length on the screen of a stretch that offers a further waypoint.
const gripRoom = 50.0

// grips returns the handles of an edge that is drawn.
func (b *Board) grips(edge int, course diagram.Course) (grips []grip) {
	via := b.scene().Edges[edge].Via
	for i, p := range via {
		grips = append(grips, grip{at: p, via: via, index: i})
	}
	if tail, head := b.ends(edge); len(via) == 0 && tail == head || b.on.Reroute == nil {
		return nil
	}
	stops := slices.Concat([]point{course.Tail}, via, []point{course.Head})
	if len(via) == 0 { // the middle is for bending, so the grips lie on either side
		if stops = []point{course.Tail, course.Middle, course.Head}; course.Bend != 0 {
			via = []point{course.Middle.Round()}
		}
	}
	for i := 1; i < len(stops); i++ {
		at, index := stops[i-1].Lerp(stops[i], 0.5), min(i-1, len(via))
		if len(b.scene().Edges[edge].Via) == 0 {
			at = course.Quarters[i-1]
		}
		if stops[i].Sub(stops[i-1]).Len()*b.view.Zoom >= gripRoom {
			grips = append(grips, grip{at, true, slices.Insert(slices.Clone(via), index, at), index})
		}
	}
	return grips
}

// gripAt returns the grip that adds a waypoint at p, in the nearest stretch of an edge that has some.
func (b *Board) gripAt(edge int, p point) grip {
	course, _ := b.figure.Course(edge)
	via := b.scene().Edges[edge].Via
	stops := slices.Concat([]point{course.Tail}, via, []point{course.Head})
	index, least := 0, math.Inf(1)
	for i := 1; i < len(stops); i++ {
		if d := p.DistanceTo(stops[i-1], stops[i]); d < least {
			index, least = i-1, d
		}
	}
	return grip{p, true, slices.Insert(slices.Clone(via), index, p), index}
}

// A rerouting drags a waypoint of an arrow. It snaps level with its neighbours, and goes when it is in line with them.
type rerouting struct {
	*Board
	grip
	edge   int
	lift   *diagram.Lift
	result []point
}

func (b *Board) newRerouting(edge int, g grip) *rerouting {
	return &rerouting{Board: b, grip: g, edge: edge, lift: b.figure.LiftArrow(edge), result: b.scene().Edges[edge].Via}
}

func (g *rerouting) move(to point, held Modifiers) {
	tail, head := g.ends(g.edge)
	stops := slices.Concat([]point{g.node(tail).At}, g.via, []point{g.node(head).At})
	before, after := stops[g.index], stops[g.index+2]
	p, reach := g.view.ToDiagram(to).Round(), snapReach/g.view.Zoom
	g.result = slices.Clone(g.via)
	if held.Ctrl {
		reach = -1
	}
	if p.DistanceTo(before, after) <= reach {
		g.result = slices.Delete(g.result, g.index, g.index+1)
	} else {
		for _, other := range []point{before, after} {
			if math.Abs(p.X-other.X) <= reach {
				p.X = other.X
			} else if math.Abs(p.Y-other.Y) <= reach {
				p.Y = other.Y
			}
		}
		g.result[g.index] = p
	}
	g.lift.Reroute(g.result)
}

func (g *rerouting) finish() { g.setWaypoints(g.edge, g.result) }

func (g *rerouting) show(a *diagram.Aids) {
	a.Lift = g.lift
	for _, p := range g.result {
		a.Handles = append(a.Handles, diagram.Handle{At: g.view.ToScreen(p)})
	}
}

// setWaypoints reroutes an edge, and those that share its arrow.
func (b *Board) setWaypoints(edge int, via []point) {
	if course, _ := b.figure.Course(edge); b.on.Reroute != nil && !b.readOnly && !slices.Equal(via, b.scene().Edges[edge].Via) {
		b.on.Reroute(slices.Clone(course.Shared), via)
	}
}

func (b *Board) shiftWaypoints(edge int, by point) {
	via := slices.Clone(b.scene().Edges[edge].Via)
	for i := range via {
		via[i] = via[i].Add(by)
	}
	b.setWaypoints(edge, via)
}
