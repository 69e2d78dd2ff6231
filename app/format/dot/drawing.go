package dot

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/awalterschulze/gographviz/ast"

	"eventour/app/internal/names"
	"eventour/app/internal/words"
	"eventour/esg"
)

const maxEdges = 2_000_000

func tooManyEdges(count int) error {
	return fmt.Errorf("the file comes to %s edges or more, and the limit is %s; split it into smaller models",
		words.Number(count), words.Number(maxEdges))
}

// A drawing is the nodes and edges that a DOT file comes to, in the order of their first mention.
type drawing struct {
	attrs    attrs
	nodes    []*node
	edges    []edge
	byName   map[string]*node
	clusters []string
	warnings []string
}

type node struct {
	name string
	attrs
	// cluster holds the attributes of the outermost cluster that the node is in, if any.
	cluster *attrs
}

type edge struct {
	from, to *node
	*attrs
}

// attrs are the attributes that carry meaning. The others only style the picture.
type attrs struct {
	label, xlabel, tooltip, comment, pos, style, dir ast.ID
	// eventour is what [Write] adds so that nothing is lost.
	eventour ast.ID
}

func (a *attrs) set(lists ...ast.AList) {
	for _, list := range lists {
		for _, attr := range list {
			switch strings.ToLower(plain(attr.Field, "")) {
			case "label":
				a.label = attr.Value
			case "xlabel":
				a.xlabel = attr.Value
			case "tooltip":
				a.tooltip = attr.Value
			case "comment":
				a.comment = attr.Value
			case "pos":
				a.pos = attr.Value
			case "style":
				a.style = attr.Value
			case "dir":
				a.dir = attr.Value
			case "eventour":
				a.eventour = attr.Value
			}
		}
	}
}

func (a *attrs) notes() string {
	return names.Paragraphs(plain(a.xlabel, ""), plain(a.tooltip, ""), plain(a.comment, ""))
}

// title returns the node's label, or "" when that adds nothing to its name.
func (n *node) title() string {
	if label := strings.TrimSpace(plain(n.label, n.name)); label != n.name {
		return label
	}
	return ""
}

func (n *node) isStartMark() bool { return strings.HasPrefix(strings.ToLower(n.name), "__start") }

// centre returns the position that Graphviz gave the node, with y turned to grow downwards, or nil.
func (n *node) centre() *esg.Point {
	first, second, _ := strings.Cut(strings.TrimSuffix(plain(n.pos, ""), "!"), ",")
	x, errX := strconv.ParseFloat(strings.TrimSpace(first), 64)
	y, errY := strconv.ParseFloat(strings.TrimSpace(second), 64)
	if errX != nil || errY != nil || math.IsNaN(x+y) || math.IsInf(x+y, 0) {
		return nil
	}
	return &esg.Point{X: x, Y: 0 - y}
}

func (d *drawing) warn(format string, args ...any) {
	d.warnings = append(d.warnings, fmt.Sprintf(format, args...))
}

// A scope holds the defaults in force, which a subgraph inherits and changes only for itself.
type scope struct {
	node, edge     attrs
	graph, cluster *attrs
}

func flatten(tree *ast.Graph) (*drawing, error) {
	d := &drawing{byName: map[string]*node{}}
	_, err := d.walk(tree.StmtList, scope{graph: &d.attrs})
	return d, err
}

// walk returns the nodes that the statements mention, perhaps more than once.
func (d *drawing) walk(statements ast.StmtList, s scope) ([]*node, error) {
	var mentioned []*node
	for _, statement := range statements {
		var nodes []*node
		var err error
		switch t := statement.(type) {
		case *ast.Attr:
			s.graph.set(ast.AList{t})
		case ast.GraphAttrs:
			s.graph.set(t...)
		case ast.NodeAttrs:
			s.node.set(t...)
		case ast.EdgeAttrs:
			s.edge.set(t...)
		case *ast.NodeStmt:
			nodes = []*node{d.node(t.NodeID.ID, &s)}
			nodes[0].set(t.Attrs...)
		case *ast.SubGraph:
			nodes, err = d.place(t, &s)
		case *ast.EdgeStmt:
			nodes, err = d.connect(t, &s)
		}
		if err != nil {
			return nil, err
		}
		if s.graph != &d.attrs {
			mentioned = append(mentioned, nodes...)
		}
	}
	return mentioned, nil
}

func (d *drawing) node(id ast.ID, s *scope) *node {
	name := plain(id, `\N`)
	n := d.byName[name]
	if n == nil {
		n = &node{name: name, attrs: s.node}
		d.byName[name], d.nodes = n, append(d.nodes, n)
	}
	if n.cluster == nil {
		n.cluster = s.cluster
	}
	return n
}

// place returns the distinct nodes at one end of an edge statement.
func (d *drawing) place(at ast.Location, s *scope) ([]*node, error) {
	sub, ok := at.(*ast.SubGraph)
	if !ok {
		return []*node{d.node(at.GetID(), s)}, nil
	}
	inner := *s
	inner.graph = &attrs{}
	if name := plain(sub.ID, ""); strings.HasPrefix(strings.ToLower(name), "cluster") && s.cluster == nil {
		inner.cluster, d.clusters = inner.graph, append(d.clusters, name)
	}
	nodes, err := d.walk(sub.StmtList, inner)
	seen := map[*node]bool{}
	return slices.DeleteFunc(nodes, func(n *node) bool {
		repeated := seen[n]
		seen[n] = true
		return repeated
	}), err
}

// connect adds the edges of a statement such as a -> b, c -> d. A list without an arrow only sets its nodes' attributes.
func (d *drawing) connect(statement *ast.EdgeStmt, s *scope) ([]*node, error) {
	var ends [][]*node
	for _, hop := range append(ast.EdgeRHS{{Op: ast.DIRECTED, Destination: statement.Source}}, statement.EdgeRHS...) {
		nodes, err := d.place(hop.Destination, s)
		if err != nil {
			return nil, err
		}
		if hop.Op == ast.DIRECTED {
			ends = append(ends, nodes)
		} else {
			ends[len(ends)-1] = append(ends[len(ends)-1], nodes...)
		}
	}
	if len(ends) == 1 {
		for _, n := range ends[0] {
			n.set(statement.Attrs...)
		}
	}
	a := s.edge
	a.set(statement.Attrs...)
	dir := strings.ToLower(plain(a.dir, ""))
	for i, heads := range ends[1:] {
		if total := len(d.edges) + len(ends[i])*len(heads); total > maxEdges {
			return nil, tooManyEdges(total)
		}
		for _, tail := range ends[i] {
			for _, head := range heads {
				// Follow the arrowheads as they are drawn.
				if dir != "back" {
					d.edges = append(d.edges, edge{tail, head, &a})
				}
				if dir == "back" || dir == "both" {
					d.edges = append(d.edges, edge{head, tail, &a})
				}
			}
		}
	}
	return slices.Concat(ends...), nil
}
