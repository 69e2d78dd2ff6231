package order

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"eventour/prioritize/internal/seeded"
	"eventour/prioritize/suite"
)

func values(pairs ...string) map[string]json.RawMessage {
	all := map[string]json.RawMessage{}
	for pair := range slices.Chunk(pairs, 2) {
		all[pair[0]] = json.RawMessage(pair[1])
	}
	return all
}

func distances(s *suite.Suite, from int) []float32 {
	c, _ := newCatalogue(context.Background(), s)
	out := make([]float32, len(s.Tests))
	c.omiss()(context.Background(), from, upTo(len(out)), out)
	return out
}

func TestOMISSByHand(t *testing.T) {
	paper := ofLines("m3 m2 m1", "m4 m2 m1 m3 m5")
	paper.Tests[0].Objects = []suite.Object{{Name: "o"}}
	paper.Tests[1].Objects = paper.Tests[0].Objects
	two := func(a, b []int32, steps ...suite.Step) *suite.Suite {
		return &suite.Suite{Steps: steps, Tests: []suite.Test{{Steps: a}, {Steps: b}}}
	}
	set := func(minutes string) suite.Step {
		return suite.Step{Name: "TSET", Input: "tset", Args: values("minutes", minutes)}
	}
	declared := ofLines("a", "a")
	declared.Tests[0].Objects = []suite.Object{{Name: "cart", Attributes: values("kind", `"x"`, "paid", "true"), Methods: []string{"add", "pay"}}}
	declared.Tests[1].Objects = []suite.Object{{Name: "user"}, {Name: "cart", Attributes: values("kind", `"x"`), Methods: []string{"add"}}}
	for name, c := range map[string]struct {
		suite *suite.Suite
		want  float64
	}{
		"the paper's example": {paper, 2 + 0.4 + 1.0/3},
		"words":               {ofLines("a b", "a c"), 2 + 2.0/3 + 0.5},
		// The root's events are half the same, and the graph login is unpaired.
		"graphs": {two([]int32{0, 1}, []int32{0, 2}, suite.Step{ID: "a"}, suite.Step{ID: "b"}, suite.Step{ID: "login/c"}), 0.5 + 2 + 2.0/3 + 0.5},
		// 0 pairs with 2 and 10 with 10; the name is the other attribute.
		"arguments": {two([]int32{0, 1}, []int32{1, 2}, set("0"), set("10"), set("2")), 0.2 / 2},
		"declared":  {declared, 1.0/3 + 0.5 + 2},
	} {
		if got := distances(c.suite, 0); got[0] != 0 || math.Abs(float64(got[1])-c.want) > 1e-6 {
			t.Errorf("%s: got %v, want 0 and %g", name, got, c.want)
		}
	}
}

func cheapestPairing(c *catalogue, a, b []int32) float64 {
	if len(a) == 0 {
		return farthest * float64(len(b))
	}
	least := farthest + cheapestPairing(c, a[1:], b)
	for j, other := range b {
		apart := farthest - float64(likeness(&c.objects[a[0]], &c.objects[other]))
		least = min(least, apart+cheapestPairing(c, a[1:], slices.Delete(slices.Clone(b), j, j+1)))
	}
	return least
}

func TestPairingEqualsBruteForce(t *testing.T) {
	value := rapid.Map(rapid.SampledFrom([]string{"0", "1", "5", "1e308", "-1e308", `"a"`, "true"}), func(v string) json.RawMessage { return []byte(v) })
	letter := rapid.SampledFrom([]string{"a", "b", "c"})
	object := rapid.Custom(func(t *rapid.T) suite.Object {
		return suite.Object{Name: letter.Draw(t, "name"), Attributes: rapid.MapOfN(letter, value, 0, 2).Draw(t, "attributes"), Methods: rapid.SliceOfN(letter, 0, 3).Draw(t, "methods")}
	})
	rapid.Check(t, func(t *rapid.T) {
		s := ofLines("", "", "", "")
		for i := range s.Tests {
			s.Tests[i].Objects = rapid.SliceOfN(object, 0, 5).Draw(t, "objects")
		}
		c, _ := newCatalogue(context.Background(), s)
		for from := range s.Tests {
			for to, got := range distances(s, from) {
				if want := cheapestPairing(c, c.tests[from].objects, c.tests[to].objects); !(math.Abs(float64(got)-want) < 1e-5) {
					t.Fatalf("from %d to %d: got %g, want %g", from, to, got, want)
				}
			}
		}
	})
}

func TestMSamplingGoesFarthestFirstAndTakesTurns(t *testing.T) {
	p := partition{cluster: []int{0, 0, 1, 1, 1, 2, 3}, medoids: []int{0, 2, 5, 6}, centres: upTo(4), distance: euclidean([][]float64{{0}, {1}, {4}, {10}})}
	want := [][]int{{0, 3, 2, 1, 0, 1, 1}, {1, 3, 2, 0, 1, 0, 1}, {2, 3, 0, 1, 0, 1, 1}, {3, 0, 2, 1, 0, 1, 1}}
	firstTests := map[int]bool{}
	for seed := range uint64(100) {
		r := p.sample(t.Context(), seeded.New(seed, ""))
		var turns []int
		for _, test := range r.Positions {
			turns = append(turns, p.cluster[test])
		}
		if firstTests[r.Positions[0]] = true; !slices.Equal(turns, want[turns[0]]) {
			t.Fatalf("the clusters took turns as %v", turns)
		}
	}
	if len(firstTests) != len(p.cluster) {
		t.Errorf("only %v ever came first", firstTests)
	}
}

func TestClustersAreTheFamiliesOfTests(t *testing.T) {
	s := ofLines("a", "a b", "a b c", "x x x x x x x x x x x x", "x x x x x x x x x x x x x", "x x x x x x x x x x x x x x")
	for _, name := range []string{"mo-means", "mo-medoids", "dm"} {
		r, err := orders[name](t.Context(), s, Options{Clusters: 2})
		var got []string
		for _, c := range r.Clusters {
			got = append(got, fmt.Sprint(c.Medoid, slices.Sorted(slices.Values(c.Members))))
		}
		if slices.Sort(got); err != nil || !slices.Equal(got, []string{"1 [0 1 2]", "4 [3 4 5]"}) {
			t.Errorf("%s: %v, %v", name, got, err)
		}
		if r, _ = orders[name](t.Context(), walks(101, 50, 30), Options{}); len(r.Clusters) != 11 {
			t.Errorf("%s: %d clusters of 101 tests", name, len(r.Clusters))
		}
		for _, k := range []int{-1, MaxClusters + 1} {
			if _, err = orders[name](t.Context(), s, Options{Clusters: k}); err == nil {
				t.Errorf("%s accepted %d clusters", name, k)
			}
		}
	}
}
