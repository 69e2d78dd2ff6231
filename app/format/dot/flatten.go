package dot

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/awalterschulze/gographviz/ast"

	"eventour/app/internal/names"
	"eventour/app/internal/words"
)

const maxEdges = 2_000_000

func tooManyEdges(count int) error {
	return fmt.Errorf("the file comes to %s edges or more, and the limit is %s; split it into smaller models",
		words.Number(count), words.Number(maxEdges))
}

// A subgraph is the root graph or a subgraph of it. A named one keeps its nodes and defaults when it is opened again.
type subgraph struct {
	name                       string
	attrs                      attrs
	nodeDefaults, edgeDefaults attrs // those set in the subgraph itself
	nodes                      []*node
	children                   []*subgraph
}

// A scope is an open subgraph, with the defaults in force there.
type scope struct {
	graph, cluster             *subgraph
	nodeDefaults, edgeDefaults attrs
}

type subgraphKey struct {
	parent *subgraph
	id     string
}

// An edgeKey identifies an edge that a later statement may name again. In a strict graph its key is empty.
type edgeKey struct {
	from, to *node
	key      string
}

// A flattener runs the statements of a file as Graphviz does.
type flattener struct {
	*drawing
	root      *subgraph
	strict    bool
	nodeByID  map[string]*node
	nodeNames names.Set
	subgraphs map[subgraphKey]*subgraph
	edgeIndex map[edgeKey]int
	// stated counts the edges before any are merged, and visited the steps taken to list subgraphs' nodes.
	stated, visited int
	miscased        []string
}

func flatten(tree *ast.Graph) (*drawing, error) {
	f := &flattener{drawing: &drawing{name: plain(tree.ID)}, root: &subgraph{}, strict: tree.Strict, nodeByID: map[string]*node{},
		nodeNames: names.Set{}, subgraphs: map[subgraphKey]*subgraph{}, edgeIndex: map[edgeKey]int{}}
	err := f.walk(tree.StmtList, scope{graph: f.root})
	f.attrs = f.root.attrs
	if f.miscased != nil {
		slices.Sort(f.miscased)
		f.warn("Graphviz ignores what is in the wrong letter case, so these are left out: %s", names.Few(slices.Compact(f.miscased)))
	}
	return f.drawing, err
}

func (f *flattener) walk(statements ast.StmtList, s scope) (err error) {
	for _, statement := range statements {
		switch t := statement.(type) {
		case *ast.Attr:
			s.graph.attrs = s.graph.attrs.with(f.attrsOf(ast.AList{t}))
		case ast.GraphAttrs:
			s.graph.attrs = s.graph.attrs.with(f.attrsOf(t...))
		case ast.NodeAttrs:
			set := f.attrsOf(t...)
			s.nodeDefaults, s.graph.nodeDefaults = s.nodeDefaults.with(set), s.graph.nodeDefaults.with(set)
		case ast.EdgeAttrs:
			set := slices.DeleteFunc(f.attrsOf(t...), func(a attr) bool { return a.name == "key" }) // a key has no default
			s.edgeDefaults, s.graph.edgeDefaults = s.edgeDefaults.with(set), s.graph.edgeDefaults.with(set)
		case *ast.NodeStmt:
			n := f.node(t.NodeID.ID, s)
			n.attrs = n.with(f.attrsOf(t.Attrs...))
		case *ast.SubGraph:
			_, err = f.subgraph(t, s)
		case *ast.EdgeStmt:
			err = f.edgeStatement(t, s)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// attrsOf returns the meaningful attributes of the lists, each with its last value.
func (f *flattener) attrsOf(lists ...ast.AList) (set attrs) {
	for _, list := range lists {
		for _, a := range list {
			name := plain(a.Field)
			switch {
			case name == "dir" && strings.ToLower(string(a.Value)) != string(a.Value):
				f.miscased = append(f.miscased, "dir="+plain(a.Value))
				fallthrough
			case slices.Contains(meaningful, name):
				set = set.with(attrs{{name, a.Value}})
			case slices.Contains(meaningful, strings.ToLower(name)):
				f.miscased = append(f.miscased, name)
			}
		}
	}
	return set
}

func (f *flattener) node(id ast.ID, s scope) *node {
	key := identity(id)
	n := f.nodeByID[key]
	if n == nil {
		text := plain(id)
		n = &node{name: f.nodeNames.Unique(text, " "), text: text, graph: f.name, index: len(f.nodes), attrs: s.nodeDefaults}
		f.nodeByID[key], f.nodes = n, append(f.nodes, n)
	}
	if s.graph != f.root {
		s.graph.nodes = append(s.graph.nodes, n)
	}
	n.cluster = cmp.Or(n.cluster, s.cluster)
	return n
}

func (f *flattener) subgraph(tree *ast.SubGraph, s scope) (*subgraph, error) {
	key := subgraphKey{s.graph, identity(tree.ID)} // the parser gives an anonymous one an id of its own
	g, reopened := f.subgraphs[key]
	if !reopened {
		g = &subgraph{name: plain(tree.ID)}
		f.subgraphs[key], s.graph.children = g, append(s.graph.children, g)
	}
	inner := scope{g, s.cluster, s.nodeDefaults.with(g.nodeDefaults), s.edgeDefaults.with(g.edgeDefaults)}
	if s.cluster == nil && strings.HasPrefix(strings.ToLower(g.name), "cluster") {
		inner.cluster = g
		if !reopened {
			f.clusters = append(f.clusters, g)
		}
	}
	return g, f.walk(tree.StmtList, inner)
}

// members returns the nodes of g and of the subgraphs in it, in the order of their first mention in the file.
func (f *flattener) members(g *subgraph) []*node {
	var nodes []*node
	for pending := []*subgraph{g}; len(pending) > 0; {
		g, pending = pending[0], pending[1:]
		nodes, pending = append(nodes, g.nodes...), append(pending, g.children...)
		f.visited += 1 + len(g.nodes)
	}
	slices.SortFunc(nodes, func(a, b *node) int { return a.index - b.index })
	return slices.Compact(nodes)
}

// edgeStatement adds the edges of a statement such as a -> b, c -> {d e}.
// A list without an arrow only sets its nodes' attributes.
func (f *flattener) edgeStatement(statement *ast.EdgeStmt, s scope) error {
	var ends [][]*node
	subgraphs := map[int]*subgraph{}
	for _, hop := range append(ast.EdgeRHS{{Op: ast.DIRECTED, Destination: statement.Source}}, statement.EdgeRHS...) {
		if hop.Op == ast.DIRECTED { // and not a comma, as simplify rewrote it
			ends = append(ends, nil)
		}
		last := len(ends) - 1
		tree, ok := hop.Destination.(*ast.SubGraph)
		if !ok {
			ends[last] = append(ends[last], f.node(hop.Destination.GetID(), s))
			continue
		}
		if hop.Op != ast.DIRECTED {
			return errors.New("a comma stands before a subgraph; DOT allows one only between nodes")
		}
		g, err := f.subgraph(tree, s)
		if err != nil {
			return err
		}
		subgraphs[last] = g
	}
	set := f.attrsOf(statement.Attrs...)
	if len(ends) == 1 {
		for _, n := range ends[0] {
			n.attrs = n.with(set)
		}
		return nil
	}
	// A subgraph stands for all the nodes that it has once the statement ends.
	for i, g := range subgraphs {
		ends[i] = append(f.members(g), ends[i]...)
		if f.visited > 4*maxEdges {
			return tooManyEdges(maxEdges + 1)
		}
	}
	withDefaults := s.edgeDefaults.with(set)
	for i, heads := range ends[1:] {
		if f.stated += len(ends[i]) * len(heads); f.stated > maxEdges {
			return tooManyEdges(f.stated)
		}
		for _, tail := range ends[i] {
			for _, head := range heads {
				f.addEdge(edge{from: tail, to: head, attrs: withDefaults}, set)
			}
		}
	}
	return nil
}

// addEdge adds e. When the graph is strict or e has a key, an earlier edge like it takes the attributes set instead.
func (f *flattener) addEdge(e edge, set attrs) {
	key := edgeKey{from: e.from, to: e.to}
	hasKey := set.raw("key") != ""
	if !f.strict {
		if !hasKey {
			f.edges = append(f.edges, e)
			return
		}
		key.key = identity(set.raw("key"))
	}
	i, exists := f.edgeIndex[key]
	switch {
	case !exists:
		f.edgeIndex[key], f.edges = len(f.edges), append(f.edges, e)
	case hasKey && identity(set.raw("key")) != identity(f.edges[i].raw("key")):
		f.warn("the edge %s with the key %s is left out, since a strict graph has one edge between two nodes", e, set.get("key"))
	default:
		f.edges[i].attrs = f.edges[i].with(set)
	}
}
