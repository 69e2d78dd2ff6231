package dot

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"eventour/app/internal/names"
	"eventour/esg"
)

// A drawing is the nodes and edges that a DOT file comes to, in the order of their first mention.
type drawing struct {
	name     string
	attrs    attrs
	nodes    []*node
	edges    []edge
	clusters []*subgraph
	warnings []string
}

func (d *drawing) warn(format string, args ...any) {
	d.warnings = append(d.warnings, fmt.Sprintf(format, args...))
}

type node struct {
	name  string // unique
	text  string // the name as it is drawn, which for "&" and "&amp;" is alike
	graph string // the name of the root graph
	index int
	attrs
	// cluster is the outermost cluster that the node is in, if any.
	cluster         *subgraph
	arrives, leaves int // how many edges, once they are oriented
}

func (n *node) escapes() escapes { return escapes{graph: n.graph, node: n.text} }

// label returns the text that is drawn in the node.
func (n *node) label() string {
	label := n.raw("label")
	if label == "" {
		return n.text
	}
	if _, isHTML := asHTML(label); !isHTML && slices.Contains([]string{"record", "Mrecord"}, n.get("shape")) {
		label = recordLines(label)
	}
	return n.escapes().draw(label)
}

// title returns the node's label, or "" when that adds nothing to its name.
func (n *node) title() string {
	if label := strings.TrimSpace(n.label()); label != n.name {
		return label
	}
	return ""
}

func (n *node) notes() string { return n.attrs.notes(n.escapes()) }

func (n *node) isStartMark() bool { return strings.HasPrefix(strings.ToLower(n.name), "__start") }

// blank reports whether the node is drawn as a dot or not at all, as the marks of a start or an end are.
func (n *node) blank() bool {
	shape := n.get("shape")
	unframed := n.name == "" || slices.Contains([]string{"none", "plain", "plaintext"}, shape)
	return n.invisible() || shape == "point" || unframed && strings.TrimSpace(n.label()) == ""
}

// centre returns the position that Graphviz gave the node, with y turned to grow downwards, or nil.
func (n *node) centre() *esg.Point {
	first, rest, _ := strings.Cut(strings.TrimSuffix(n.get("pos"), "!"), ",")
	second, _, _ := strings.Cut(rest, ",") // a third is the depth
	x, errX := strconv.ParseFloat(strings.TrimSpace(first), 64)
	y, errY := strconv.ParseFloat(strings.TrimSpace(second), 64)
	if errX != nil || errY != nil || math.IsNaN(x+y) || math.IsInf(x+y, 0) {
		return nil
	}
	return &esg.Point{X: x, Y: 0 - y}
}

type edge struct {
	from, to *node
	attrs
	// reversed is set when the edge was written from its to node.
	reversed bool
}

func (e edge) String() string { return e.from.name + " -> " + e.to.name }

func (e edge) escapes() escapes {
	if e.reversed {
		e.from, e.to = e.to, e.from
	}
	return escapes{graph: e.from.graph, tail: e.from.text, head: e.to.text}
}

func (e edge) label() string { return e.escapes().draw(e.raw("label")) }

func (e edge) notes() string { return e.attrs.notes(e.escapes()) }

func (e edge) hidden() bool {
	return e.invisible() || slices.Contains([]string{"transparent", "invis", "none"}, e.get("color")) && e.label() == ""
}

// orient makes each edge point as its arrowheads are drawn, and leaves out those that only steer the layout.
func (d *drawing) orient() {
	var hidden, headless []string
	oriented := make([]edge, 0, len(d.edges))
	for _, e := range d.edges {
		if e.hidden() && !e.from.isStartMark() {
			hidden = append(hidden, e.String())
			continue
		}
		// An xlabel stands in for the label where Graphviz can place none, as with splines=ortho.
		if xlabel := e.raw("xlabel"); xlabel != "" && e.label() == "" {
			e.attrs = e.with(attrs{{"label", xlabel}, {"xlabel", `""`}})
		}
		atHead, atTail := e.arrowheads()
		if !atHead && !atTail {
			headless = append(headless, e.String())
		}
		if atHead || !atTail {
			oriented = append(oriented, e)
		}
		if atTail && (!atHead || e.from != e.to) {
			oriented = append(oriented, edge{e.to, e.from, e.attrs, true})
		}
	}
	d.edges = oriented
	for _, e := range d.edges {
		e.from.leaves++
		e.to.arrives++
	}
	if hidden != nil {
		d.warn("invisible edges are left out: %s", names.Few(hidden))
	}
	if headless != nil {
		d.warn("edges without an arrowhead point as they are written: %s", names.Few(headless))
	}
}

// dropSpacers removes the invisible nodes that no edge touches, which only steer the layout.
func (d *drawing) dropSpacers() {
	var dropped []string
	d.nodes = slices.DeleteFunc(d.nodes, func(n *node) bool {
		spacer := n.invisible() && n.arrives+n.leaves == 0 && n.raw("eventour") == ""
		if spacer {
			dropped = append(dropped, n.name)
		}
		return spacer
	})
	if dropped != nil {
		d.warn("invisible nodes are left out: %s", names.Few(dropped))
	}
}
