package esg

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"pgregory.net/rapid"
)

// graph builds a graph from chains such as "[ a b ]". An event written id:Name is refined by that graph.
func graph(name string, chains ...string) Graph {
	g := Graph{Name: name}
	for _, chain := range chains {
		previous := ""
		for word := range strings.FieldsSeq(chain) {
			id, refinement, _ := strings.Cut(word, ":")
			if id != Entry && id != Exit && !slices.ContainsFunc(g.Events, func(e Event) bool { return e.ID == id }) {
				g.Events = append(g.Events, Event{ID: id, Refinement: refinement})
			}
			if previous != "" {
				g.Arcs = append(g.Arcs, Arc{From: previous, To: id})
			}
			previous = id
		}
	}
	return g
}

func shop() []Graph {
	return []Graph{
		graph("Shop", "[ browse browse add login:Login pay ]", "add browse ]", "login cancel ]"),
		graph("Login", "[ enter reject enter accept ]"),
	}
}

// randomGraph joins random complete sequences, so it is valid. Its events may be refined by the graphs named.
func randomGraph(t *rapid.T, name string, events, arcs int, beneath []string) Graph {
	ids := make([]string, rapid.IntRange(1, events).Draw(t, "events"))
	for i := range ids {
		ids[i] = fmt.Sprint("e", i)
		if len(beneath) > 0 && rapid.Bool().Draw(t, "compound") {
			ids[i] += ":" + rapid.SampledFrom(beneath).Draw(t, "refinement")
		}
	}
	var chains []string
	var g Graph
	for range rapid.IntRange(1, 4).Draw(t, "chains") {
		chains = append(chains, "[ "+strings.Join(rapid.SliceOfN(rapid.SampledFrom(ids), 1, 5).Draw(t, "chain"), " ")+" ]")
		larger := graph(name, chains...)
		slices.SortFunc(larger.Arcs, func(a, b Arc) int { return strings.Compare(a.From+" "+a.To, b.From+" "+b.To) })
		larger.Arcs = slices.CompactFunc(larger.Arcs, func(a, b Arc) bool { return a.From == b.From && a.To == b.To })
		if len(larger.Arcs) > arcs && len(chains) > 1 {
			break
		}
		g = larger
	}
	return g
}

func randomHierarchy(t *rapid.T) []Graph {
	return []Graph{
		randomGraph(t, "A", 4, 9, []string{"B", "C"}),
		randomGraph(t, "B", 3, 7, []string{"C"}),
		randomGraph(t, "C", 3, 7, nil),
	}
}

type fataler interface{ Fatal(args ...any) }

func compile(t fataler, graphs ...Graph) *Model {
	m, err := Compile(graphs, graphs[0].Name)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func generate(t fataler, m *Model, o Options) *Suite {
	s, err := m.Generate(context.Background(), o)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// ids returns a test's step ids.
func ids(m *Model, t Test) []string {
	var out []string
	for _, v := range t.Events {
		out = append(out, m.ID(v))
	}
	return out
}

// substitute resolves by the definition, one compound event at a time. It returns each node's successors.
func substitute(graphs []Graph) map[string][]string {
	arcs := map[[2]string]bool{}
	var pending []Event
	add := func(g Graph, prefix string, before, after []string) {
		ends := func(id string) []string {
			switch id {
			case Entry:
				return before
			case Exit:
				return after
			}
			return []string{prefix + id}
		}
		for _, a := range g.Arcs {
			for _, from := range ends(a.From) {
				for _, to := range ends(a.To) {
					arcs[[2]string{from, to}] = true
				}
			}
		}
		for _, e := range g.Events {
			if e.Refinement != "" {
				pending = append(pending, Event{ID: prefix + e.ID, Refinement: e.Refinement})
			}
		}
	}
	add(graphs[0], "", []string{Entry}, []string{Exit})
	for ; len(pending) > 0; pending = pending[1:] {
		e := pending[0]
		inner := graphs[slices.IndexFunc(graphs, func(g Graph) bool { return g.Name == e.Refinement })]
		var before, after []string
		if loop := [2]string{e.ID, e.ID}; arcs[loop] {
			delete(arcs, loop)
			for _, a := range inner.Arcs {
				if a.To == Exit {
					before = append(before, e.ID+"/"+a.From)
				}
			}
		}
		for a := range arcs {
			if a[1] == e.ID {
				before = append(before, a[0])
				delete(arcs, a)
			} else if a[0] == e.ID {
				after = append(after, a[1])
				delete(arcs, a)
			}
		}
		add(inner, e.ID+"/", before, after)
	}
	next := map[string][]string{}
	for a := range arcs {
		next[a[0]] = append(next[a[0]], a[1])
	}
	return next
}

// pathsOf lists all paths of the given number of nodes, entry and exit included.
func pathsOf(next map[string][]string, nodes int) [][]string {
	var paths [][]string
	for v := range next {
		paths = append(paths, []string{v})
	}
	for range nodes - 1 {
		var longer [][]string
		for _, p := range paths {
			for _, w := range next[p[len(p)-1]] {
				longer = append(longer, append(slices.Clip(p), w))
			}
		}
		paths = longer
	}
	return paths
}

// spelled checks that the tests are complete sequences, and returns them as " [ a b ] " lines.
func spelled(t fataler, m *Model, next map[string][]string, tests []Test) string {
	var text strings.Builder
	for _, test := range tests {
		nodes := slices.Concat([]string{Entry}, ids(m, test), []string{Exit})
		for i, v := range nodes[1:] {
			if !slices.Contains(next[nodes[i]], v) {
				t.Fatal(nodes, " is no complete sequence")
			}
		}
		text.WriteString(" " + strings.Join(nodes, " ") + " \n")
	}
	return text.String()
}

func mustCover(t fataler, text string, paths [][]string) {
	for _, p := range paths {
		if !strings.Contains(text, " "+strings.Join(p, " ")+" ") {
			t.Fatal(p, " is not covered by\n", text)
		}
	}
}
