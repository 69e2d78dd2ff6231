package drawing

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"eventour/app/format/internal/drawing/drawingtest"
	"eventour/app/format/internal/source"
	"eventour/app/internal/testfiles"
	"eventour/esg"
)

// A block is a part of a process with one way in and one way out. runs has the steps of each way through it.
type block struct {
	in, out *Node
	runs    []string
}

func concatenated(a, b []string) (runs []string) {
	for _, x := range a {
		for _, y := range b {
			runs = append(runs, x+y)
		}
	}
	return runs
}

func randomBlock(t *rapid.T, p *Page, depth int) block {
	kind := rapid.SampledFrom([]Kind{Step, Connector, Decision, Parallel, Inclusive}).Draw(t, "kind")
	if kind == Step || depth == 0 {
		n := p.Add(&Node{ID: fmt.Sprint(len(p.Nodes)), Name: fmt.Sprint(len(p.Nodes))})
		return block{n, n, []string{n.Name + " "}}
	}
	a, b := randomBlock(t, p, depth-1), randomBlock(t, p, depth-1)
	if kind == Connector {
		p.Connect(&Edge{From: a.out, To: b.in})
		return block{a.in, b.out, concatenated(a.runs, b.runs)}
	}
	whole := block{in: p.Add(&Node{Kind: kind}), out: p.Add(&Node{Kind: kind})}
	for _, branch := range []block{a, b} {
		p.Connect(&Edge{From: whole.in, To: branch.in})
		p.Connect(&Edge{From: branch.out, To: whole.out})
	}
	if kind != Parallel {
		whole.runs = slices.Concat(a.runs, b.runs)
	}
	if kind != Decision {
		whole.runs = append(whole.runs, concatenated(a.runs, b.runs)...)
	}
	return whole
}

func paths(g *esg.Graph, from string) (all []string) {
	for _, a := range g.Arcs {
		if a.From == from && a.To == esg.Exit {
			all = append(all, "")
		} else if a.From == from {
			id, _, _ := strings.Cut(a.To, "-")
			all = append(all, concatenated([]string{id + " "}, paths(g, a.To))...)
		}
	}
	return all
}

// stepSets ignores the order, which may differ where a join lets another branch go first.
func stepSets(runs []string) (sets []string) {
	for _, run := range runs {
		sets = append(sets, fmt.Sprint(slices.Sorted(strings.FieldsSeq(run))))
	}
	return slices.Compact(slices.Sorted(slices.Values(sets)))
}

func TestPathsAreTheRunsOfAProcess(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		page := &Page{Formal: true}
		whole := randomBlock(t, page, 3)
		page.Connect(&Edge{From: page.Add(&Node{Kind: Start}), To: whole.in})
		page.Connect(&Edge{From: whole.out, To: page.Add(&Node{Kind: End})})
		p, _, err := Project(source.New("p", nil, ""), []*Page{page}, &Report{})
		if err != nil || drawingtest.Problems(p) != "" {
			t.Fatal(err, drawingtest.Problems(p))
		}
		got := paths(&p.Graphs[0], esg.Entry)
		if !slices.Equal(stepSets(got), stepSets(whole.runs)) {
			t.Fatalf("the paths are %q, and the runs %q", got, whole.runs)
		}
		for _, path := range got {
			steps := strings.Fields(path)
			for i := 1; i < len(steps); i++ {
				var earlier, later int
				_, _ = fmt.Sscan(steps[i-1]+" "+steps[i], &earlier, &later)
				if _, leads := ranks([]*Node{page.Nodes[later]})[page.Nodes[earlier]]; leads {
					t.Fatalf("%q has %d after %d, which it leads to", path, later, earlier)
				}
			}
		}
	})
}

func TestBranchesThatMultiplyBecomeAChoice(t *testing.T) {
	page := &Page{Formal: true}
	a, fork, b := page.Add(&Node{ID: "a", Name: "a"}), page.Add(&Node{Kind: Parallel}), page.Add(&Node{ID: "b", Name: "b"})
	for _, ends := range [][2]*Node{{page.Add(&Node{Kind: Start}), a}, {a, fork}, {fork, a}, {fork, b}} {
		page.Connect(&Edge{From: ends[0], To: ends[1]})
	}
	p, _, err := Project(source.New("p", nil, ""), []*Page{page}, &Report{})
	if err != nil || drawingtest.Arrows(p, "p") != "[ > a, a > a, a > b, b > ]" || !strings.Contains(drawingtest.Problems(p), "can multiply") {
		t.Errorf("%+v, %v", p, err)
	}
}

func TestALadderOfDecisionsIsRefused(t *testing.T) {
	page := &Page{}
	last := page.Add(&Node{ID: "a", Name: "a"})
	for range 40 {
		next := page.Add(&Node{Kind: Decision, Name: "More?"})
		page.Connect(&Edge{From: last, To: next, Label: "yes"})
		page.Connect(&Edge{From: last, To: next, Label: "no"})
		last = next
	}
	_, _, err := Project(source.New("p", nil, ""), []*Page{page}, &Report{})
	testfiles.Refused(t, err, "too many ways")
}

// TestAnyDrawingGivesASoundProject joins shapes of every kind in every way.
func TestAnyDrawingGivesASoundProject(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		for range 10 {
			page := &Page{States: rapid.Bool().Draw(r, "states"), Formal: rapid.Bool().Draw(r, "formal")}
			for i := range rapid.IntRange(1, 8).Draw(r, "nodes") {
				n := &Node{ID: fmt.Sprint(i), Name: rapid.SampledFrom([]string{"", "a", "b", "Start", "End"}).Draw(r, "name"),
					Kind: Kind(max(0, rapid.IntRange(-5, int(Inclusive)).Draw(r, "kind")))}
				if parent := rapid.IntRange(-6, i-1).Draw(r, "parent"); parent >= 0 && page.Nodes[parent].Kind == Step {
					n.Parent = page.Nodes[parent]
				}
				page.Add(n)
			}
			for range rapid.IntRange(0, 9).Draw(r, "edges") {
				node := rapid.SampledFrom(page.Nodes)
				page.Connect(&Edge{From: node.Draw(r, "from"), To: node.Draw(r, "to"), Label: rapid.SampledFrom([]string{"", "x", "y/z"}).Draw(r, "label")})
			}
			if p, _, err := Project(source.New("p", nil, ""), []*Page{page}, &Report{}); err == nil {
				drawingtest.Sound(r, p)
			}
		}
	})
}
