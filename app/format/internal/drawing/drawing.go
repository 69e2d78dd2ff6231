// Package drawing turns shapes and arrows into graphs and machines. The readers of draw.io, Mermaid and BPMN say what is
// drawn, and this package says what it means.
package drawing

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"eventour/app/internal/names"
	"eventour/esg"
	"eventour/xmachine/data"
)

// A Kind is what a node stands for.
type Kind int

// Only a Step becomes an event or a state.
const (
	Step Kind = iota
	Start
	End
	// A Decision takes one of its ways out, and its name is its question.
	Decision
	// A Connector only passes the flow on.
	Connector
	// A Parallel node takes all of its ways out, and an Inclusive one any of them. Both wait for those that arrive.
	Parallel
	Inclusive
)

// A Node is a shape. A step with other nodes inside is a lane, a compound event or a composite state.
type Node struct {
	// ID is unique on the page, and the same in later versions of the drawing.
	ID, Name, Notes string
	Kind            Kind
	// Round marks the shape in which flowcharts write "Start" and "End".
	Round  bool
	At     *esg.Point
	Parent *Node
	// Process marks a step whose inside is a graph of its own, even if no arrow reaches it.
	Process bool
	// Calls is the ID of the page, or of another step on this one, whose graph refines this step.
	Calls  string
	Update map[string]string

	in, out  []*Edge
	children []*Node
	// index is the node's position on the page.
	index int
}

// An Edge is an arrow.
type Edge struct {
	From, To            *Node
	Label, Notes, Guard string
	// Via has the corners between its ends.
	Via []esg.Point
	// Default marks the way out of an inclusive node that is taken when no other is.
	Default bool
	// Doubt is a sentence for the tester, if the arrow had to be guessed at.
	Doubt string

	index int
}

// A Page is one diagram.
type Page struct {
	ID, Name, Notes string
	// States marks a state diagram, as opposed to a flowchart or a process.
	States bool
	// Formal marks a notation in which a start or an end is never told by its name, and a step may end the flow.
	Formal    bool
	Nodes     []*Node
	Edges     []*Edge
	Variables []data.Variable

	doubts []doubt
}

// A doubt is about a node, or about the page if that is nil.
type doubt struct {
	node    *Node
	message string
}

// Add puts a node on the page, and returns it.
func (p *Page) Add(n *Node) *Node {
	n.index, p.Nodes = len(p.Nodes), append(p.Nodes, n)
	return n
}

// Connect puts an edge on the page, and returns it.
func (p *Page) Connect(e *Edge) *Edge {
	e.index, p.Edges = len(p.Edges), append(p.Edges, e)
	e.From.out, e.To.in = append(e.From.out, e), append(e.To.in, e)
	return e
}

// Doubt gives the tester a problem to look into. The node may be nil.
func (p *Page) Doubt(n *Node, format string, args ...any) {
	p.doubts = append(p.doubts, doubt{n, fmt.Sprintf(format, args...)})
}

// AddNote adds a paragraph to some notes.
func AddNote(notes *string, text string) {
	if len(*notes) < maxNotes {
		*notes = names.Paragraphs(*notes, text)
	}
}

// In returns the edges that arrive at the node.
func (n *Node) In() []*Edge { return n.in }

// Out returns the edges that leave the node.
func (n *Node) Out() []*Edge { return n.out }

// String names the node in a message.
func (n *Node) String() string {
	switch {
	case n.Name != "":
		return fmt.Sprintf("%.80q", n.Name)
	case n.Kind == Start:
		return "the start"
	case n.Kind == End:
		return "the end"
	}
	return "a shape without a name"
}

// SetFrom makes the edge leave another node.
func (e *Edge) SetFrom(n *Node) {
	e.From.out = slices.DeleteFunc(slices.Clone(e.From.out), func(other *Edge) bool { return other == e })
	e.From, n.out = n, append(n.out, e)
}

// SetTo makes the edge arrive at another node.
func (e *Edge) SetTo(n *Node) {
	e.To.in = slices.DeleteFunc(slices.Clone(e.To.in), func(other *Edge) bool { return other == e })
	e.To, n.in = n, append(n.in, e)
}

// Within reports whether the node is the container, or lies in it at any depth. All lie within nil.
func (n *Node) Within(container *Node) bool {
	for ; n != container; n = n.Parent {
		if n == nil {
			return false
		}
	}
	return true
}

// depth counts the containers around the node, up to one past the limit.
func (n *Node) depth() (depth int) {
	for ; n.Parent != nil && depth <= MaxDepth; n = n.Parent {
		depth++
	}
	return depth
}

// nest lists each container's children, and checks how deep they lie.
func (p *Page) nest() error {
	for _, n := range p.Nodes {
		n.children = nil
	}
	for _, n := range p.Nodes {
		if n.depth() > MaxDepth {
			return ErrTooDeep
		}
		if n.Parent != nil {
			n.Parent.children = append(n.Parent.children, n)
		}
	}
	return nil
}

// inside returns the nodes that lie directly in a container, or on the page for nil.
func (p *Page) inside(container *Node) []*Node {
	if container != nil {
		return container.children
	}
	return slices.DeleteFunc(slices.Clone(p.Nodes), func(n *Node) bool { return n.Parent != nil })
}

// dissolve takes containers off the page, and leaves what was in them. Each step notes where it was.
func (p *Page) dissolve(gone map[*Node]bool) {
	p.Nodes = slices.DeleteFunc(p.Nodes, func(n *Node) bool {
		if gone[n] {
			AddNote(&p.Notes, strings.TrimSuffix(strings.TrimPrefix(n.Name+": "+n.Notes, ": "), ": "))
		}
		return gone[n]
	})
	for i, n := range p.Nodes {
		var lanes []string
		for ; gone[n.Parent]; n.Parent = n.Parent.Parent {
			if n.Parent.Name != "" {
				lanes = slices.Insert(lanes, 0, n.Parent.Name)
			}
		}
		if n.index = i; n.Kind == Step && lanes != nil {
			AddNote(&n.Notes, "In "+strings.Join(lanes, " > "))
		}
	}
	_ = p.nest() // Nothing lies deeper than before.
}

// commonContainer returns the innermost container that holds both nodes and is neither.
func commonContainer(a, b *Node) *Node {
	container := a.Parent
	for !b.Parent.Within(container) {
		container = container.Parent
	}
	return container
}

func ofKind(nodes []*Node, kind Kind) []*Node {
	return slices.DeleteFunc(slices.Clone(nodes), func(n *Node) bool { return n.Kind != kind })
}

// sources returns those of the nodes at which no edge arrives from another of them or from inside one.
func sources(nodes []*Node) []*Node {
	return slices.DeleteFunc(slices.Clone(nodes), func(n *Node) bool {
		return n.Kind == End || slices.ContainsFunc(n.in, func(e *Edge) bool { return e.From != n && e.From.Parent.Within(n.Parent) })
	})
}

// inOrder returns the steps from the top and then from the left, or in the page's order where they have no places.
func inOrder(nodes []*Node) []*Node {
	return slices.SortedStableFunc(slices.Values(ofKind(nodes, Step)), func(a, b *Node) int {
		if a.At == nil || b.At == nil {
			return a.index - b.index
		}
		return cmp.Or(cmp.Compare(a.At.Y, b.At.Y), cmp.Compare(a.At.X, b.At.X))
	})
}

// first returns the first of inOrder, or nil.
func first(nodes []*Node) *Node { return append(inOrder(nodes), nil)[0] }

func coordinates(at *esg.Point) (x, y *float64) {
	if at == nil {
		return nil, nil
	}
	return new(at.X), new(at.Y)
}
