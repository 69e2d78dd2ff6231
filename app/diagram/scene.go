// Package diagram lays out and draws graphs and machines, for the window and as SVG or PNG.
//
// A [Scene] says what to show, and knows nothing of what a node means. Its lengths are logical pixels at a zoom of 1.
package diagram

import (
	"slices"
	"strings"

	"eventour/app/diagram/internal/geom"
	"eventour/app/project"
	"eventour/esg"
	"eventour/xmachine"
)

// A Point is a position in a diagram, with fields X and Y; Y grows downwards.
type Point = geom.Point

// A Rect is an upright rectangle, with corners Min and Max.
type Rect = geom.Rect

// A Shape says how a node is drawn.
type Shape uint8

// Entry and Exit are terminals: they have no name to change, cannot be deleted, and have edges only out or only in.
const (
	Plain Shape = iota
	Compound
	Entry
	Exit
	State
	InitialState
)

// Terminal reports whether s is [Entry] or [Exit].
func (s Shape) Terminal() bool { return s == Entry || s == Exit }

// A Node is a labelled shape centred on At.
type Node struct {
	ID, Label string
	At        Point
	Shape     Shape
}

// An Edge is an arrow between two nodes. One whose end names no node is not drawn; a repeated id means the first node.
type Edge struct {
	From, To, Label string
	// Bend is how far the middle lies to the left of the straight line; for a loop, how far above the node it
	// reaches (below when negative). Edges with the same ends and bend are moved apart.
	Bend float64
	// Via holds waypoints. With any, the edge runs through them with rounded corners, and Bend does not count.
	Via []Point
	// Usage is how often the edge is taken, in any unit. It is drawn as its width.
	Usage float64
}

// Equal reports whether e and other are drawn alike.
func (e Edge) Equal(other Edge) bool {
	return e.From == other.From && e.To == other.To && e.Label == other.Label && e.Bend == other.Bend &&
		e.Usage == other.Usage && slices.Equal(e.Via, other.Via)
}

func (e Edge) straight() bool { return e.Bend == 0 && len(e.Via) == 0 }

// ModelPoints returns waypoints as a model holds them.
func ModelPoints(via []Point) (points []esg.Point) {
	for _, p := range via {
		points = append(points, esg.Point(p))
	}
	return points
}

// mostWaypoints bounds those drawn of one edge.
const mostWaypoints = 200

func scenePoints(via []esg.Point) (points []Point) {
	for _, p := range via[:min(len(via), mostWaypoints)] {
		if sane(p.X) && sane(p.Y) {
			points = append(points, Point(p))
		}
	}
	return points
}

// A Scene is one diagram. It is not changed once it has been handed on.
type Scene struct {
	Name    string
	Nodes   []Node
	Edges   []Edge
	Overlay Overlay
}

// A Selection names nodes by id and edges by index.
type Selection struct {
	Nodes []string
	Edges []int
}

// Empty reports whether s names nothing.
func (s Selection) Empty() bool { return len(s.Nodes)+len(s.Edges) == 0 }

// FromGraph returns the scene of g, which may be unfinished. Its nodes are g's events, in order and with their ids,
// then [esg.Entry] and [esg.Exit]; edge i is arc i. Nodes without a position are put in free places; [Place] does better.
func FromGraph(g *esg.Graph) *Scene { return graphDraft(g).settled() }

// FromMachine returns the scene of m, which may be unfinished. Node i is state i, and edge i is transition i.
func FromMachine(m *xmachine.Machine) *Scene { return machineDraft(m).settled() }

// A draft is a scene of which some nodes have no position yet.
type draft struct {
	*Scene
	placed []bool
}

// farthest bounds coordinates and bends, so that a wild number in a file cannot overflow a pixel position.
const farthest = 1e8

func (d *draft) add(id, label string, shape Shape, x, y *float64) {
	node := Node{ID: id, Label: label, Shape: shape}
	placed := x != nil && y != nil && sane(*x) && sane(*y)
	if placed {
		node.At = geom.Pt(*x, *y)
	}
	d.Nodes = append(d.Nodes, node)
	d.placed = append(d.placed, placed)
}

func sane(v float64) bool { return v >= -farthest && v <= farthest }

func (d *draft) addTerminal(id string, shape Shape, at *esg.Point) {
	if at == nil {
		d.add(id, "", shape, nil, nil)
		return
	}
	d.add(id, "", shape, &at.X, &at.Y)
}

func graphDraft(g *esg.Graph) draft {
	d := draft{Scene: &Scene{Name: g.Name, Nodes: make([]Node, 0, len(g.Events)+2), Edges: make([]Edge, len(g.Arcs))}}
	for _, e := range g.Events {
		shape := Plain
		if e.Refinement != "" {
			shape = Compound
		}
		d.add(e.ID, e.Label(), shape, e.X, e.Y)
	}
	d.addTerminal(esg.Entry, Entry, g.Entry)
	d.addTerminal(esg.Exit, Exit, g.Exit)
	for i, a := range g.Arcs {
		d.Edges[i] = Edge{From: a.From, To: a.To, Label: arcText(a), Bend: a.Bend, Via: scenePoints(a.Via), Usage: a.Usage}
	}
	return d
}

// arcText returns an arc's label, over its guard in brackets.
func arcText(a esg.Arc) string {
	label, guard := strings.TrimSpace(a.Label), strings.TrimSpace(a.Guard)
	if guard == "" {
		return label
	}
	return strings.TrimPrefix(label+"\n["+guard+"]", "\n")
}

func machineDraft(m *xmachine.Machine) draft {
	d := draft{Scene: &Scene{Name: m.Name, Edges: make([]Edge, len(m.Transitions))}}
	for _, s := range m.States {
		shape := State
		if s.ID == m.Initial {
			shape = InitialState
		}
		d.add(s.ID, s.Label(), shape, s.X, s.Y)
	}
	for i, t := range m.Transitions {
		d.Edges[i] = Edge{From: t.From, To: t.To, Label: t.Function, Bend: t.Bend, Via: scenePoints(t.Via)}
	}
	return d
}

// Of returns the diagram of a graph or a machine, which is empty if there is no such model.
func Of(p *project.Project, model string) *Scene {
	if g := p.Graph(model); g != nil {
		return FromGraph(g)
	} else if m := p.Machine(model); m != nil {
		return FromMachine(m)
	}
	return &Scene{}
}
