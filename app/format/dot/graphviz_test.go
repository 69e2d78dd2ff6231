package dot

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"eventour/app/internal/names"
)

// A generator writes random DOT from few names, so that nodes, edges and subgraphs are often named again.
type generator struct {
	t      *rapid.T
	strict bool
}

func (g generator) pick(choices ...string) string {
	return rapid.SampledFrom(choices).Draw(g.t, "choice")
}

func (g generator) several(most int, separator func() string, item func() string) string {
	text := item()
	for range rapid.IntRange(0, most-1).Draw(g.t, "more") {
		text += separator() + item()
	}
	return text
}

func (g generator) gap() string {
	return g.pick(" ", " ", "\n", "\t", " /* a -> b \" */ ", " // c -> d {\n", "\n# e -> f\n")
}

func (g generator) node() string {
	id := g.pick("a", "b", "c", `"a"`, "<a>", "A", "1", "1.0", "-.5", `"1"`, "ab", `"a"`+g.gap()+"+"+g.gap()+`"b"`, "\"a\\\nb\"",
		`"node"`, `"a b"`, "é", `"a:n"`, `"x\"y"`, `"&"`, `"&amp;"`, `"//"`)
	return id + g.pick("", "", "", "", ":n", `:"sw"`)
}

func (g generator) label() string {
	return g.pick("x", "y", "2", `""`, `"i/o"`, `"p\nq\l"`, `"say \"hi\""`, `"C:\\dir\tab"`, `"\G"`, `"&lt;&#65;&nosuch; &"`,
		`"con" + "cat"`, `"/* kept */"`, `"# ; , ] --"`, "<<b>bold</b>>", `<p<br/>"q" &amp; é>`,
		"<<table><tr><td>i</td><td>/</td><td>o</td></tr></table>>")
}

func (g generator) list(item func() string) string {
	one := func() string {
		return "[" + g.several(3, func() string { return g.pick(", ", "; ", g.gap()) }, item) + g.pick("", "", ",", ";") + "]"
	}
	return g.several(2, g.gap, one)
}

func (g generator) nodeAttrs() string {
	return g.list(func() string {
		return g.pick("label="+g.label(), `"label" = `+g.label(), `label="\N!"`, "Label=wrong", "shape=box", "other=1")
	})
}

func (g generator) edgeAttrs(depth int) string {
	return g.list(func() string {
		key := g.pick("key=k", `key="k"`, "key=l")
		if g.strict && depth > 0 {
			key = "other=1" // there Graphviz lets a second edge into a strict graph
		}
		return g.pick("label="+g.label(), "label="+g.label(), `label="\T to \H, \E"`, key, key,
			"dir="+g.pick("back", "both", "both", "none", "forward", `""`, "BACK"), "DIR=back",
			"arrowhead="+g.pick("none", "none", "vee", "nonevee"), "arrowtail="+g.pick("none", "odot"),
			"style="+g.pick("invis", `"dashed, invis"`, "bold", `""`))
	})
}

func (g generator) subgraph(depth int) string {
	head := g.pick("", "subgraph ", "subgraph s ", "subgraph s ", `SUBGRAPH "s" `, "subgraph t ", "subgraph cluster_c ")
	if depth > 0 {
		head = strings.Replace(head, "cluster_", "", 1) // Graphviz warns of two clusters with one name
	}
	return head + "{" + g.statements(depth+1, 3) + "}"
}

func (g generator) statements(depth, most int) string {
	nodes := func() string { return g.several(2, func() string { return ", " }, g.node) }
	end := func() string {
		if depth < 2 && g.pick("node", "node", "subgraph") == "subgraph" {
			return g.subgraph(depth)
		}
		return nodes()
	}
	arrow := func() string { return g.pick("->", " -> ", g.gap()+"->"+g.gap()) }
	return g.several(most, func() string { return g.pick(";", " ") + g.gap() }, func() string {
		switch g.pick("edge", "edge", "edge", "plain edge", "node", "node default", "edge default", "subgraph", "graph") {
		case "edge":
			return end() + arrow() + g.several(2, arrow, end) + g.edgeAttrs(depth)
		case "plain edge":
			return end() + arrow() + end()
		case "node":
			return nodes() + g.nodeAttrs()
		case "node default":
			return g.pick("node", "NODE") + g.nodeAttrs()
		case "edge default":
			return g.pick("edge", "Edge") + g.edgeAttrs(depth)
		case "graph":
			return g.pick("rankdir=LR", "graph [fontsize=9]")
		}
		return end()
	})
}

// drawOps are the operations with which Graphviz draws one thing.
type drawOps []struct{ Text string }

func (ops drawOps) text() string {
	var texts []string
	for _, op := range ops {
		texts = append(texts, op.Text)
	}
	return names.OneLine(strings.Join(texts, " "))
}

// graphvizDrawing lists the text in each node, and each arrowhead with its edge's label, as Graphviz draws them.
func graphvizDrawing(t rapid.TB, text string) (nodes, arrows []string) {
	var picture struct {
		Subgraphs int `json:"_subgraph_cnt"`
		Objects   []struct {
			Label drawOps `json:"_ldraw_"`
		}
		Edges []struct {
			Tail, Head int
			Line       drawOps `json:"_draw_"`
			AtHead     drawOps `json:"_hdraw_"`
			AtTail     drawOps `json:"_tdraw_"`
			Label      drawOps `json:"_ldraw_"`
		}
	}
	// Unlike dot, circo takes a node that is in two clusters.
	if err := json.Unmarshal(graphviz(t, text, "-Tjson", "-Kcirco"), &picture); err != nil {
		t.Fatal(err)
	}
	for _, n := range picture.Objects[picture.Subgraphs:] {
		nodes = append(nodes, n.Label.text())
	}
	for _, e := range picture.Edges {
		tail, head := e.Tail-picture.Subgraphs, e.Head-picture.Subgraphs
		if e.AtHead != nil || e.Line != nil && e.AtTail == nil {
			arrows = append(arrows, fmt.Sprint(tail, ">", head, " ", e.Label.text()))
		}
		if e.AtTail != nil && (e.AtHead == nil || head != tail) {
			arrows = append(arrows, fmt.Sprint(head, ">", tail, " ", e.Label.text()))
		}
	}
	slices.Sort(arrows)
	return nodes, arrows
}

func TestReadsWhatGraphvizDraws(t *testing.T) {
	needGraphviz(t)
	rapid.Check(t, func(t *rapid.T) {
		g := generator{t, rapid.Bool().Draw(t, "strict")}
		text := "digraph G {" + g.statements(0, 6) + "}"
		if g.strict {
			text = "strict " + text
		}
		d, err := readDrawing([]byte(text))
		if err != nil {
			t.Fatalf("%v in\n%s", err, text)
		}
		var nodes, arrows []string
		for _, n := range d.nodes {
			nodes = append(nodes, names.OneLine(n.label()))
		}
		for _, e := range d.edges {
			arrows = append(arrows, fmt.Sprint(e.from.index, ">", e.to.index, " ", names.OneLine(e.label())))
		}
		slices.Sort(arrows)
		wantNodes, wantArrows := graphvizDrawing(t, text)
		if !slices.Equal(nodes, wantNodes) || !slices.Equal(arrows, wantArrows) {
			t.Fatalf("%s\nis read as %q and %q,\nand drawn as %q and %q", text, nodes, arrows, wantNodes, wantArrows)
		}
	})
}
