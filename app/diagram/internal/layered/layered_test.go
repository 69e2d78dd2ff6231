package layered

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func someGraph(t *rapid.T, acyclic bool) *Graph {
	n := rapid.IntRange(2, 14).Draw(t, "nodes")
	g := &Graph{Nodes: slices.Repeat([]Node{{60, 20, 20}}, n), First: -1, Last: -1}
	name := rapid.Permutation([]int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13}[:n]).Draw(t, "names")
	for range rapid.IntRange(0, 3*n).Draw(t, "edges") {
		if v, w := rapid.IntRange(0, n-1).Draw(t, "from"), rapid.IntRange(0, n-1).Draw(t, "to"); v < w || v > w && !acyclic {
			g.Edges = append(g.Edges, Edge{From: name[v], To: name[w]})
		}
	}
	return g
}

func TestWithoutCyclesEveryEdgeLeadsRight(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := networkOf(someGraph(t, true))
		for _, order := range [][]int{n.depthOrder(), n.patientOrder()} {
			column := n.finish(n.columns(order))
			for _, e := range n.Edges {
				if column[e.From] >= column[e.To] {
					t.Fatalf("%v does not lead right in %v", e, column)
				}
			}
		}
	})
}

func TestCrossingsAreCountedAsPairByPair(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := networkOf(someGraph(t, false))
		l := layersOf(n.Graph, n.finish(n.columns(n.depthOrder())))
		want := 0
		for _, upper := range l.cells {
			for _, lower := range l.cells {
				for _, v := range upper.sides[1] {
					for _, w := range lower.sides[1] {
						if upper.column == lower.column && upper.row < lower.row && l.cells[v].row > l.cells[w].row {
							want++
						}
					}
				}
			}
		}
		if got := l.crossings(); got != want {
			t.Fatalf("counted %d crossings, want %d", got, want)
		}
	})
}

func TestATreeIsUntangled(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := &Graph{Nodes: make([]Node, 16), Last: -1}
		for v := 1; v < len(g.Nodes); v++ {
			g.Edges = append(g.Edges, Edge{From: rapid.IntRange(0, v-1).Draw(t, "parent"), To: v})
		}
		n := networkOf(g)
		l := layersOf(g, n.finish(n.distances()))
		if err := l.untangle(t.Context()); err != nil || l.crossings() != 0 {
			t.Fatalf("%d crossings are left, error %v", l.crossings(), err)
		}
	})
}
