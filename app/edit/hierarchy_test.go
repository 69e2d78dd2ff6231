package edit_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"eventour/app/edit"
	"eventour/app/project"
	"eventour/esg"
)

// longest bounds the sequences that are compared.
const longest = 6

// sequences lists by brute force every complete sequence of a graph, as the first letters of its events' names.
func sequences(p *project.Project, name string) map[string]bool {
	g := p.Graph(name)
	words := map[string]map[string]bool{}
	for _, e := range g.Events {
		if words[e.ID] = map[string]bool{e.Name[:1]: true}; e.Refinement != "" {
			words[e.ID] = sequences(p, e.Refinement)
		}
	}
	found, seen := map[string]bool{}, map[[2]string]bool{}
	var walk func(at, soFar string)
	walk = func(at, soFar string) {
		if len(soFar) > longest || seen[[2]string{at, soFar}] {
			return
		}
		if seen[[2]string{at, soFar}] = true; at == esg.Exit {
			found[soFar] = true
		}
		for _, a := range g.Arcs {
			if a.From == at && a.To == esg.Exit {
				walk(a.To, soFar)
			} else if a.From == at {
				for word := range words[a.To] {
					walk(a.To, soFar+word)
				}
			}
		}
	}
	walk(esg.Entry, "")
	return found
}

// anyGraph draws a chain through the letters with some arcs more.
func anyGraph(t *rapid.T, name, letters string) esg.Graph {
	ids := strings.Split(letters[:rapid.IntRange(1, len(letters)).Draw(t, "events")], "")
	froms, tos := append([]string{esg.Entry}, ids...), append(slices.Clone(ids), esg.Exit)
	var list []string
	for i := range froms {
		list = append(list, froms[i]+">"+tos[i])
	}
	for range rapid.IntRange(0, 4).Draw(t, "arcs") {
		arc := fmt.Sprint(rapid.SampledFrom(froms).Draw(t, "from"), ">", rapid.SampledFrom(tos).Draw(t, "to"))
		if arc != "[>]" && !slices.Contains(list, arc) {
			list = append(list, arc)
		}
	}
	return graph(name, strings.Join(list, " "))
}

func sameBehaviour(t *rapid.T, before, after *project.Project) {
	if was, is := sequences(before, "G"), sequences(after, "G"); !maps.Equal(was, is) {
		t.Fatalf("the sequences were %v and are %v\n%s", was, is, marshal(t, after))
	}
	if _, err := esg.Compile(after.Graphs, "G"); err != nil {
		t.Fatal(err)
	}
}

func TestExtractKeepsTheBehaviour(t *testing.T) {
	done, refused := 0, 0
	rapid.Check(t, func(t *rapid.T) {
		p := of(anyGraph(t, "G", "abcde"))
		for mask := 1; mask < 1<<len(p.Graphs[0].Events); mask++ {
			var chosen []string
			for i, e := range p.Graphs[0].Events {
				if mask>>i&1 == 1 {
					chosen = append(chosen, e.ID)
				}
			}
			change, err := edit.Apply(p, edit.Extract{Model: "G", Events: chosen})
			if err != nil {
				refused++
				continue
			}
			done++
			sameBehaviour(t, p, change.Project)
			back := apply(t, change.Project, edit.Inline{Model: "G", Event: change.Made.Nodes[0]})
			was, is := strings.Fields(arcs(&p.Graphs[0])), strings.Fields(arcs(&back.Graphs[0]))
			if slices.Sort(was); len(back.Graphs) != 1 || !slices.Equal(was, slices.Sorted(slices.Values(is))) {
				t.Fatalf("inlining gives %v, want %v", is, was)
			}
		}
	})
	if done == 0 || refused == 0 {
		t.Errorf("%d extracted and %d refused: both must occur", done, refused)
	}
}

func TestInlineKeepsTheBehaviour(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		// The graphs share ids, so that inlining has to find new ones.
		p := of(anyGraph(t, "G", "abc"), anyGraph(t, "H", "bxy"), anyGraph(t, "I", "az"))
		p.Graphs[1].Events[0].Refinement = rapid.SampledFrom([]string{"", "I"}).Draw(t, "inner")
		top := p.Graphs[0].Events
		for i := range top {
			top[i].Refinement = rapid.SampledFrom([]string{"H", "", "I"}).Draw(t, "refinement")
		}
		for _, e := range top {
			if e.Refinement != "" {
				sameBehaviour(t, p, apply(t, p, edit.Inline{Model: "G", Event: e.ID}))
			}
		}
	})
}

func TestInlineLosesNoTexts(t *testing.T) {
	p := of(graph("G", "[>a:H a>]"), graph("H", "[>x x>y y>]"))
	p.Graphs[0].Events[0].Requirements, p.Graphs[0].Events[0].Expect, p.Graphs[1].Notes = []string{"R1"}, "Signed in", "About H"
	g := apply(t, p, edit.Inline{Model: "G", Event: "a"}).Graphs[0]
	if g.Notes != "About H" || g.Events[0].Notes != "Signed in" || !slices.Equal(g.Events[1].Requirements, []string{"R1"}) {
		t.Errorf("got %+v", g)
	}
}
