package diagram

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"eventour/app/project"
	"eventour/assets"
	"eventour/esg"
	"eventour/xmachine"
)

// chain returns n events in a row, with extra arcs between events at most reach apart.
func chain(n, extra, reach int) esg.Graph {
	g, previous, random := esg.Graph{Name: "Chain"}, esg.Entry, rand.New(rand.NewPCG(1, uint64(n+extra)))
	for i := range n {
		e := esg.Event{ID: fmt.Sprint(i), Name: fmt.Sprint("Step ", i, strings.Repeat(" and more", i%3))}
		g.Events, g.Arcs, previous = append(g.Events, e), append(g.Arcs, esg.Arc{From: previous, To: e.ID}), e.ID
	}
	g.Arcs = append(g.Arcs, esg.Arc{From: previous, To: esg.Exit})
	for range extra {
		from := random.IntN(n)
		to := min(max(from+random.IntN(2*reach+1)-reach, 0), n-1)
		g.Arcs = append(g.Arcs, esg.Arc{From: g.Events[from].ID, To: g.Events[to].ID})
	}
	return g
}

// someGraph returns an unfinished graph: arcs may be repeated, dangle, or meet the entry and exit the wrong way.
func someGraph(t *rapid.T) esg.Graph {
	var g esg.Graph
	ids := []string{esg.Entry, esg.Exit, "gone"}
	for i := range rapid.IntRange(0, 7).Draw(t, "events") {
		g.Events = append(g.Events, esg.Event{ID: fmt.Sprint(i), Name: rapid.StringMatching(`[aW日 \n]{0,40}`).Draw(t, "name")})
		ids = append(ids, fmt.Sprint(i))
	}
	for range rapid.IntRange(0, 12).Draw(t, "arcs") {
		g.Arcs = append(g.Arcs, esg.Arc{From: rapid.SampledFrom(ids).Draw(t, "from"), To: rapid.SampledFrom(ids).Draw(t, "to")})
	}
	return g
}

func requireApart(t rapid.TB, f *Figure) {
	t.Helper()
	for i := range f.boxes {
		for j := range i {
			if f.boxes[i].Overlaps(f.boxes[j].Rect) {
				t.Fatalf("%v overlaps %v", f.scene.Nodes[i], f.scene.Nodes[j])
			}
		}
	}
}

// requireClear walks along every route in small steps.
func requireClear(t *testing.T, f *Figure) {
	t.Helper()
	for _, r := range f.routes {
		for step := range 200 {
			if n := f.NodeAt(r.path.At(float64(step)/200), 0); n >= 0 && n != r.from && n != r.to {
				t.Fatalf("in %s, %v runs through %v", f.scene.Name, f.scene.Edges[r.edges[0]], f.scene.Nodes[n])
			}
		}
	}
}

func arranged(t rapid.TB, g esg.Graph) esg.Graph {
	t.Helper()
	g, err := ArrangeGraph(context.Background(), g)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestArrangingAnyGraphKeepsNodesApart(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := someGraph(t)
		requireApart(t, Measure(FromGraph(&g)))
		laid := arranged(t, g)
		requireApart(t, Measure(FromGraph(&laid)))
		if g.Entry != nil || len(g.Events) > 0 && g.Events[0].X != nil {
			t.Fatal("the original was changed")
		}
	})
}

func TestArrangingAgainChangesNothing(t *testing.T) {
	for _, g := range []esg.Graph{chain(9, 8, 9), chain(400, 800, 400)} {
		laid := arranged(t, g)
		if requireApart(t, Measure(FromGraph(&laid))); !reflect.DeepEqual(laid, arranged(t, laid)) {
			t.Errorf("the layout of %d events depends on the one before", len(g.Events))
		}
	}
}

func TestAShortChainIsStraightAndALongOneFolded(t *testing.T) {
	short := arranged(t, chain(4, 0, 0))
	for i, e := range short.Events {
		if *e.Y != short.Entry.Y || *e.X <= short.Entry.X || i > 0 && *e.X <= *short.Events[i-1].X {
			t.Errorf("event %d is at %v, %v", i, *e.X, *e.Y)
		}
	}
	f := Measure(FromGraph(new(arranged(t, chain(300, 0, 0)))))
	if size := f.Bounds().Size(); size.X > 4*size.Y || size.Y > size.X {
		t.Errorf("300 events take %v", size)
	}
	for _, r := range f.routes {
		if f.span(&r) > 250 {
			t.Errorf("%v is %v long", f.scene.Edges[r.edges[0]], f.span(&r))
		}
	}
	requireClear(t, f)
}

func TestTheExamplesReadWell(t *testing.T) {
	files, _ := assets.Examples.ReadDir("examples")
	for _, file := range files {
		data, _ := assets.Examples.ReadFile("examples/" + file.Name())
		p, err := project.Parse(data)
		if err != nil {
			t.Fatal(err)
		}
		var scenes []*Scene
		for _, g := range p.Graphs {
			scenes = append(scenes, FromGraph(new(arranged(t, g))))
		}
		for _, m := range p.Machines {
			m, _ = ArrangeMachine(t.Context(), m)
			scenes = append(scenes, FromMachine(&m))
		}
		for _, s := range scenes {
			f := Measure(s)
			requireApart(t, f)
			if requireClear(t, f); f.crowded() > 0 {
				t.Errorf("%s has labels without room", s.Name)
			}
		}
	}
}

func TestPlaceKeepsPositionsAndSpreadEndsOverlaps(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := someGraph(t)
		for i := range g.Events {
			if i == 0 || rapid.Bool().Draw(t, "placed") {
				g.Events[i].X, g.Events[i].Y = new(rapid.Float64Range(0, 400).Draw(t, "x")), new(rapid.Float64Range(0, 200).Draw(t, "y"))
			}
		}
		p := &project.Project{Graphs: []esg.Graph{g}}
		placed, _ := Place(t.Context(), p)
		for i, e := range placed.Graphs[0].Events {
			if was := g.Events[i]; e.X == nil || was.X != nil && (*was.X != *e.X || *was.Y != *e.Y) {
				t.Fatalf("event %d was moved or left out", i)
			}
		}
		if again, _ := Place(t.Context(), placed); again != placed {
			t.Fatal("a placed project was copied")
		}
		spread, _ := Spread(t.Context(), p)
		requireApart(t, Measure(FromGraph(&spread.Graphs[0])))
	})
}

func TestSpreadKeepsRowsAndBendsRoundNodes(t *testing.T) {
	g := chain(5, 0, 0)
	g.Entry, g.Exit = &esg.Point{X: -70}, &esg.Point{X: 350}
	for i := range g.Events {
		g.Events[i].X, g.Events[i].Y = new(70*float64(i)), new(0.0)
	}
	g.Arcs = append(g.Arcs, esg.Arc{From: "4", To: "0"}, esg.Arc{From: "1", To: "3"}, esg.Arc{From: "3", To: "1"})
	p, _ := Spread(t.Context(), &project.Project{Graphs: []esg.Graph{g}})
	f := Measure(FromGraph(&p.Graphs[0]))
	for i := 1; i < 5; i++ {
		if f.Box(i).Centre().Y != 0 || f.Box(i).Min.X < f.Box(i-1).Max.X+10 {
			t.Errorf("event %d is at %v, after %v", i, f.Box(i), f.Box(i-1))
		}
	}
	requireClear(t, f)
}

func TestLayoutStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	p := &project.Project{Graphs: []esg.Graph{chain(50, 50, 5)}}
	_, placing := Place(ctx, p)
	_, spreading := Spread(ctx, p)
	_, arranging := ArrangeMachine(ctx, xmachine.Machine{States: []xmachine.State{{ID: "a"}}})
	for _, err := range []error{placing, spreading, arranging} {
		if !errors.Is(err, context.Canceled) {
			t.Errorf("got the error %v", err)
		}
	}
}

func BenchmarkLayout(b *testing.B) {
	for _, n := range []int{1000, 10_000} {
		for _, shape := range []struct {
			name string
			g    esg.Graph
		}{{"chain", chain(n, 0, 0)}, {"local", chain(n, 2*n, 20)}, {"tangled", chain(n, 2*n, n)}} {
			b.Run(fmt.Sprint("arrange/", shape.name, "/", n), func(b *testing.B) {
				for b.Loop() {
					arranged(b, shape.g)
				}
			})
		}
		b.Run(fmt.Sprint("unplaced/", n), func(b *testing.B) {
			g := chain(n, 2*n, n)
			for b.Loop() {
				FromGraph(&g)
			}
		})
		b.Run(fmt.Sprint("measure/", n), func(b *testing.B) {
			g := arranged(b, chain(n, 2*n, 20))
			for b.Loop() {
				Measure(FromGraph(&g))
			}
		})
	}
}
