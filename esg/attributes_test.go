package esg

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// test reads a test from the last parts of its step ids.
func test(m *Model, text string) Test {
	var t Test
	for word := range strings.FieldsSeq(text) {
		for v := range int32(m.Events()) {
			if strings.HasSuffix("/"+m.ID(v), "/"+word) {
				t.Events = append(t.Events, v)
			}
		}
	}
	return t
}

func TestAttributesOfTheShopWorkedOutByHand(t *testing.T) {
	graphs := shop()
	graphs[0].Events[3].Attributes = map[string]float64{"risk": 5}
	m := compile(t, graphs...)
	a, err := m.Attributes(t.Context(), []Test{
		test(m, "browse browse add enter reject enter accept pay"), test(m, "browse add enter accept cancel"), test(m, "browse add browse"),
	})
	if err != nil {
		t.Fatal(err)
	}
	want := map[string][]float64{
		"browse": {1, 6, 5, 0, 0, 6, 3, 5, 0.4389, 0.3519, 1, 2, 1, 0},
		"add":    {2, 3, 5, 0, -1, 6, 3, 3, 0.2611, 0.2037, 1, 2, 2, 0},
		"login":  {3, 3, 2, 3, -1, 6, 4, 2, 0.2250, 0.1389, 1, 2, 3, 0},
		"pay":    {4, 2, 0, 0, 0, 8, 5, 1, 0.2000, 0.1111, 1, 2, 9, 5},
		"cancel": {4, 2, 0, 0, 0, 8, 4, 1, 0.2500, 0.1667, 1, 2, 6, 0},
		"enter":  {1, 4, 3, 0, 0, 2, 3, 3, 0.5000, 0.1944, 2, 1, 4, 0},
		"reject": {2, 2, 3, 0, 0, 3, 2, 1, 0.2500, 0.1111, 2, 1, 6, 0},
		"accept": {2, 2, 0, 0, 0, 4, 4, 2, 0.3750, 0.1389, 2, 1, 5, 0},
	}
	if len(a.Values) != len(want) || a.Names[13] != "risk" {
		t.Fatalf("%d rows with columns %v", len(a.Values), a.Names)
	}
	for i, r := range m.Rows() {
		if !slices.EqualFunc(a.Values[i], want[r.Event.ID], func(x, y float64) bool { return math.Abs(x-y) < 5e-5 }) {
			t.Errorf("%s: got %v, want %v", r.Event.ID, a.Values[i], want[r.Event.ID])
		}
	}
}

func TestAStepStaysInItsRefinementWhenItCan(t *testing.T) {
	m := compile(t, graph("A", "[ c:B c ]"), graph("B", "[ x y x ]", "y ]"))
	var got []string
	for _, v := range m.Expand(nil, test(m, "x y x x").Events) {
		got = append(got, m.Rows()[v.Row].Event.ID)
	}
	if want := strings.Fields("c x y x c x"); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestReachCountsEqualASearchFromEachEvent(t *testing.T) {
	// More events than one block of bits holds, in a chain with a few short arcs back.
	const n = 1300
	random := rand.New(rand.NewPCG(1, 2))
	g := Graph{Name: "A"}
	for i := range n {
		id := fmt.Sprint(i)
		g.Events = append(g.Events, Event{ID: id})
		g.Arcs = append(g.Arcs, Arc{From: Entry, To: id}, Arc{From: id, To: Exit})
		for range 2 {
			g.Arcs = append(g.Arcs, Arc{From: id, To: fmt.Sprint(min(max(i+random.IntN(30)-8, 0), n-1))})
		}
	}
	l := compile(t, g).layers[0].local
	got, err := reachCounts(context.Background(), l)
	if err != nil {
		t.Fatal(err)
	}
	for v := range l.entry() {
		// A copy of v reaches v itself only over a cycle.
		want := 0
		for _, dist := range distances(append(slices.Clip(l.next), l.next[v]), n+2)[:n] {
			if dist > 0 {
				want++
			}
		}
		if got[v] != want {
			t.Fatalf("event %d reaches %d, want %d", v, got[v], want)
		}
	}
}
