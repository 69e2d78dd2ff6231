package esg

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// bruteForce searches all pairs of a node and the set of goals met, for the fewest steps and then tests.
func bruteForce(next map[string][]string, goals [][]string) (steps, tests int) {
	type state struct {
		node string
		met  int
	}
	const step = 100
	best := map[state]int{{Exit, 0}: 0}
	for queue := []state{{Exit, 0}}; len(queue) > 0; queue = queue[1:] {
		s, heads, price := queue[0], next[queue[0].node], step
		if s.node == Exit {
			heads, price = []string{Entry}, 1
		}
		for _, w := range heads {
			to, cost := state{w, s.met}, best[s]+price
			if w == Exit {
				cost = best[s]
			}
			for i, goal := range goals {
				if slices.Equal(goal, []string{s.node, w}) || slices.Equal(goal, []string{w}) {
					to.met |= 1 << i
				}
			}
			if old, seen := best[to]; !seen || cost < old {
				best[to] = cost
				queue = append(queue, to)
			}
		}
	}
	cost := best[state{Exit, 1<<len(goals) - 1}]
	return cost / step, cost % step
}

func TestSuitesAreAsShortAsBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		graphs := []Graph{randomGraph(t, "A", 5, 11, nil)}
		m, next := compile(t, graphs...), substitute(graphs)
		for length := 1; length <= 2; length++ {
			s := generate(t, m, Options{Length: length})
			mustCover(t, spelled(t, m, next, s.Tests), pathsOf(next, length))
			if steps, tests := bruteForce(next, pathsOf(next, length)); s.Steps != steps || s.Least != steps || len(s.Tests) != tests {
				t.Fatalf("length %d: %+v, want %d steps in %d tests", length, s, steps, tests)
			}
		}
	})
}

func TestAddingToASuiteIsAsShortAsBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		graphs := []Graph{randomGraph(t, "A", 5, 13, nil)}
		m, next := compile(t, graphs...), substitute(graphs)
		have := slices.DeleteFunc(generate(t, m, Options{Length: 3}).Tests, func(Test) bool { return rapid.IntRange(0, 3).Draw(t, "drop") > 0 })
		had := spelled(t, m, next, have)
		missing := slices.DeleteFunc(pathsOf(next, 2), func(p []string) bool { return strings.Contains(had, " "+strings.Join(p, " ")+" ") })
		s := generate(t, m, Options{Have: have})
		mustCover(t, spelled(t, m, next, s.Tests), missing)
		if steps, _ := bruteForce(next, missing); s.Steps != steps {
			t.Fatalf("added %d steps, want %d", s.Steps, steps)
		}
	})
}

func TestEverySequenceOfTheResolvedGraphIsCovered(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		graphs := randomHierarchy(t)
		m, next := compile(t, graphs...), substitute(graphs)
		if want := len(pathsOf(next, 2)); m.Arcs() != want {
			t.Fatalf("%d resolved arcs, want %d", m.Arcs(), want)
		}
		length := rapid.IntRange(2, 4).Draw(t, "length")
		s := generate(t, m, Options{Length: length})
		goals := pathsOf(next, length)
		for nodes := 3; nodes <= length+1 && length > 2; nodes++ {
			for _, p := range pathsOf(next, nodes) {
				if p[0] == Entry && p[nodes-1] == Exit {
					goals = append(goals, p)
				}
			}
		}
		mustCover(t, spelled(t, m, next, s.Tests), goals)
	})
}

func TestBoundedTestsCoverEverythingOrNameTheLeastBound(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		graphs := []Graph{randomGraph(t, "A", 7, 16, nil)}
		m, next := compile(t, graphs...), substitute(graphs)
		o := Options{MaxLength: rapid.IntRange(1, 6).Draw(t, "bound")}
		if _, err := m.Generate(context.Background(), o); err != nil {
			text := err.Error()
			if _, scanErr := fmt.Sscan(text[strings.LastIndex(text, " "):], &o.MaxLength); scanErr != nil || !strings.Contains(text, "the arc from") {
				t.Fatal(err)
			}
		}
		s := generate(t, m, o)
		mustCover(t, spelled(t, m, next, s.Tests), pathsOf(next, 2))
		if slices.ContainsFunc(s.Tests, func(x Test) bool { return len(x.Events) > o.MaxLength }) || s.Least != generate(t, m, Options{}).Steps {
			t.Fatalf("bound %d: %+v", o.MaxLength, s)
		}
	})
}

func TestAStretchedBoundIsTheLeastThatWorks(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := compile(t, randomHierarchy(t)...)
		o := rapid.SampledFrom([]Options{{}, {Length: 1}, {Length: 3}, {Faulty: true}, {Layered: true}, {Layered: true, Length: 3}}).Draw(t, "options")
		o.MaxLength, o.Stretch = rapid.IntRange(1, 8).Draw(t, "bound"), true
		s := generate(t, m, o)
		if s.MaxLength < o.MaxLength || slices.ContainsFunc(s.Tests, func(x Test) bool { return len(x.Events) > s.MaxLength }) {
			t.Fatalf("%+v: %+v", o, s)
		}
		raised := s.MaxLength > o.MaxLength
		o.MaxLength, o.Stretch = s.MaxLength, false
		generate(t, m, o)
		o.MaxLength--
		if _, err := m.Generate(context.Background(), o); raised && err == nil {
			t.Fatalf("the bound rose to %d, though one less works", s.MaxLength)
		}
	})
}

func TestBoundedLayersKeepTheirLongSequences(t *testing.T) {
	m := compile(t, graph("A", "[ a b:B c ]", "c a"), graph("B", "[ x y ]", "x x", "y x", "y y"))
	s := generate(t, m, Options{Layered: true, Length: 3, MaxLength: 8})
	var text string
	for _, test := range s.Tests {
		if len(test.Events) > 8 {
			t.Errorf("%v is too long", ids(m, test))
		}
		text += strings.ReplaceAll("[ "+strings.Join(ids(m, test), " ")+" ]\n", "b/", "")
	}
	for _, want := range []string{"[ a x y c ]", "c a x y c", "y c a", "a x x", "x x x", "x x y", "x y x", "x y y", "y x x", "y x y", "y y x", "y y y", "y y c"} {
		if !strings.Contains(text, want) {
			t.Errorf("%q is not in\n%s", want, text)
		}
	}
}

// ownArcs lists the arcs of each graph that a step may stand for.
func ownArcs(graphs []Graph, from, to string) []string {
	var arcs []string
	down := func(g Graph, id string) Graph {
		e := g.Events[slices.IndexFunc(g.Events, func(e Event) bool { return e.ID == id })]
		return graphs[max(slices.IndexFunc(graphs, func(g Graph) bool { return g.Name == e.Refinement }), 0)]
	}
	a, b, g := strings.Split(from, "/"), strings.Split(to, "/"), graphs[0]
	for depth := 0; depth < min(len(a), len(b)); depth++ {
		arcs = append(arcs, g.Name+" "+a[depth]+" "+b[depth])
		for inner, k := g, depth+1; k < len(a); k++ {
			inner = down(inner, a[k-1])
			arcs = append(arcs, inner.Name+" "+a[k]+" ]")
		}
		for inner, k := g, depth+1; k < len(b); k++ {
			inner = down(inner, b[k-1])
			arcs = append(arcs, inner.Name+" [ "+b[k])
		}
		if a[depth] != b[depth] {
			break
		}
		g = down(g, a[depth])
	}
	return arcs
}

func TestLayeredSuitesAreExecutableAndCoverEveryGraph(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		graphs := randomHierarchy(t)
		m := compile(t, graphs...)
		s := generate(t, m, Options{Layered: true, Length: rapid.IntRange(2, 3).Draw(t, "length"), MaxLength: rapid.IntRange(0, 8).Draw(t, "bound"), Stretch: true})
		var covered []string
		for line := range strings.Lines(spelled(t, m, substitute(graphs), s.Tests)) {
			nodes := strings.Fields(line)
			for i, v := range nodes[1:] {
				covered = append(covered, ownArcs(graphs, nodes[i], v)...)
			}
		}
		for _, g := range graphs {
			used := slices.ContainsFunc(m.Rows(), func(r Row) bool { return r.Graph == g.Name })
			for _, a := range g.Arcs {
				if used && !slices.Contains(covered, g.Name+" "+a.From+" "+a.To) {
					t.Fatalf("%s: %v is not covered", g.Name, a)
				}
			}
		}
	})
}

func TestLayeredIsSmallerWhereAGraphIsReused(t *testing.T) {
	m := compile(t, graph("A", "[ a:B b:B c:B ]"), graph("B", "[ x ]", "[ y ]", "[ z ]"))
	for _, o := range []Options{{Layered: true}, {Layered: true, MaxLength: 3}} {
		if s := generate(t, m, o); s.Steps != 3 {
			t.Errorf("%+v: %d steps, want 3", o, s.Steps)
		}
	}
	if s := generate(t, m, Options{}); s.Steps != 27 {
		t.Errorf("resolved: %d steps, want 27", s.Steps)
	}
}

func TestFaultyPairs(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		graphs := randomHierarchy(t)
		m, next := compile(t, graphs...), substitute(graphs)
		dist := map[string]int{Entry: 0}
		for queue := []string{Entry}; len(queue) > 0; queue = queue[1:] {
			for _, w := range next[queue[0]] {
				if _, seen := dist[w]; !seen {
					dist[w], queue = dist[queue[0]]+1, append(queue, w)
				}
			}
		}
		tried := map[[2]string]bool{}
		for _, test := range generate(t, m, Options{Faulty: true}).Tests {
			nodes := append([]string{Entry}, ids(m, test)...)
			for i, v := range nodes[1:] {
				if last := i == len(nodes)-2; slices.Contains(next[nodes[i]], v) == last || dist[nodes[i]] != i {
					t.Fatalf("%v is wrong at step %d", nodes, i+1)
				}
			}
			tried[[2]string(nodes[len(nodes)-2:])] = true
		}
		arcs := slices.DeleteFunc(pathsOf(next, 2), func(p []string) bool { return p[1] == Exit })
		if want := len(next)*(len(next)-1) - len(arcs); len(tried) != want {
			t.Fatalf("%d pairs tried, want %d", len(tried), want)
		}
	})
}

func TestLimitsAreRefusedBeforeAnythingIsBuilt(t *testing.T) {
	var doubling []Graph
	for level := range 30 {
		doubling = append(doubling, graph(fmt.Sprint("L", level), fmt.Sprintf("[ a:L%d b:L%[1]d ]", level+1)))
	}
	_, err := Compile(append(doubling, graph("L30", "[ a ]")), "L0")
	wantLimit(t, err, "1,073,741,824 events")

	var dense []string
	for i := range 100 {
		dense = append(dense, fmt.Sprintf("[ e%d e%d ]", i/10, i%10))
	}
	m := compile(t, graph("Dense", dense...))
	_, err = m.Generate(t.Context(), Options{Length: 12})
	wantLimit(t, err, "Options.Length")
	_, err = m.Generate(t.Context(), Options{Limit: 109})
	wantLimit(t, err, "110 steps")
	for _, o := range []Options{{Faulty: true, Limit: 9}, {Layered: true, Limit: 9}, {MaxLength: 7, Limit: 15}} {
		_, err = compile(t, shop()...).Generate(t.Context(), o)
		wantLimit(t, err, "Options.Limit")
	}
}

func wantLimit(t *testing.T, err error, text string) {
	t.Helper()
	if !errors.As(err, new(*LimitError)) || !strings.Contains(err.Error(), text) {
		t.Errorf("got %v, want a limit error with %q", err, text)
	}
}
