package effect

import (
	"context"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"eventour/prioritize/order"
	"eventour/prioritize/suite"
)

func TestMeasuresFollowTheirFormulas(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := ofLines(rapid.StringMatching(`((a ){0,4}\n){1,8}`).Draw(t, "tests"))
		n := len(s.Tests)
		faults := rapid.SliceOfN(rapid.SliceOfN(rapid.Int32Range(-2, 5), 0, 3), n, n).Draw(t, "faults")
		o := Options{Cost: order.Cost{Start: 3, Step: 0.5}, After: 2}
		first, from := map[int32]int{}, make([]float64, n+1) // from[i] is the cost of test i and all after it
		for i, test := range slices.Backward(s.Tests) {
			from[i] = from[i+1] + 3 + 0.5*float64(len(test.Steps))
			for _, fault := range faults[i] {
				first[fault] = i
			}
		}
		m := float64(len(first))
		want := Measures{APFD: 1 + 0.5/float64(n), FirstFailure: n}
		for _, i := range first {
			want.APFD -= float64(i+1) / float64(n) / m
			want.APFDc += (from[i] + from[i+1]) / 2 / from[0] / m
			want.FirstFailure, want.TestsToAll = min(want.FirstFailure, i+1), max(want.TestsToAll, i+1)
			if i < 2 {
				want.Found++
			}
		}
		want.CostToAll = from[0] - from[want.TestsToAll]
		got, err := Measure(s, faults, o)
		if (err != nil) != (m == 0) {
			t.Fatal(err)
		}
		for _, metric := range Metrics()[:6] {
			if err == nil && math.Abs(metric.Of(got)-metric.Of(want)) > 1e-12 {
				t.Fatalf("got %+v, want %+v", got, want)
			}
		}
	})
}

// needle has 20 equal tests, of which the first finds the only fault.
func needle() (*suite.Suite, [][]int32) {
	return ofLines(strings.Repeat("a\n", 20)), append([][]int32{{1}}, make([][]int32, 19)...)
}

// oracle cheats, to give a known result.
var oracle = Contender{"oracle", func(_ context.Context, t Trial) (r order.Ranking, _ error) {
	for origin := range t.Origins {
		r.Positions = append(r.Positions, slices.Index(t.Origins, origin))
	}
	return r, nil
}}

func TestNeitherPlaceNorIDGivesTheFileOrderAway(t *testing.T) {
	s, faults := needle()
	byID := contender("total", func(ctx context.Context, s *suite.Suite, _ order.Options) (order.Ranking, error) {
		return order.Total(ctx, s, nil)
	})
	c, err := Compare(t.Context(), s, faults, []Contender{byID, byChance}, Options{Runs: 1000})
	if err != nil {
		t.Fatal(err)
	}
	for i, box := range c.Standing(APFD).Boxes {
		if o := c.Orders[i]; math.Abs(box.Mean-0.5) > 0.03 || math.Abs(o.ByTests[5]-0.25) > 0.05 || o.ByCost[costSteps/4] != o.ByTests[5] {
			t.Errorf("%s: APFD %g, curve %v", o.Name, box.Mean, o.ByTests)
		}
	}
}

func TestStandingAndCurves(t *testing.T) {
	s, faults := needle()
	c, err := Compare(t.Context(), s, faults, []Contender{byChance, oracle, oracle}, Options{Seed: 3})
	if err != nil {
		t.Fatal(err)
	}
	for _, metric := range Metrics()[:6] {
		got := c.Standing(metric)
		if !slices.Equal(got.Places, []int{1, 2, 0}) || !slices.Equal(got.Rivals, []int{2}) || got.Pairs[1][0].A12 < 0.8 ||
			got.Friedman.P > 1e-6 || got.Friedman.MeanRanks[1] > 2 || got.Friedman.Tukey(0, 1) > 1e-3 {
			t.Errorf("%s: %+v", metric, got)
		}
	}
	if o := c.Orders[1]; len(o.Runs) != 30 || o.ByTests[0] != 0 || o.ByTests[1] != 1 || o.ByCost[9] != 0 || o.ByCost[10] != 1 || c.After != 2 {
		t.Errorf("%+v", o)
	}
	if alone, _ := Compare(t.Context(), s, faults, []Contender{byChance}, Options{Seed: 3}); !reflect.DeepEqual(alone.Orders[0], c.Orders[0]) {
		t.Error("an order's results depend on the others")
	}
}

func TestRefusals(t *testing.T) {
	s, faults := needle()
	twice := Contender{"twice", func(context.Context, Trial) (order.Ranking, error) {
		return order.Ranking{Positions: make([]int, 20)}, nil
	}}
	try := func(faults [][]int32, o Options, contenders ...Contender) error {
		_, err := Compare(t.Context(), s, faults, contenders, o)
		return err
	}
	for want, err := range map[string]error{
		"each test once": try(faults, Options{}, twice), "no orders": try(faults, Options{}), "-1 runs": try(faults, Options{Runs: -1}, oracle),
		"faults for 19": try(faults[1:], Options{}, oracle), "after -1": try(faults, Options{After: -1}, oracle),
		"no test finds": try(make([][]int32, 20), Options{}, oracle),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if _, err := Compare(ctx, s, faults, []Contender{oracle}, Options{Progress: func(int, int) { cancel() }}); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelling gave %v", err)
	}
}

func ExampleCompare() {
	s := &suite.Suite{Steps: []suite.Step{{Name: "compress"}, {Name: "verify"}}}
	faults := make([][]int32, 50)
	for range faults {
		s.Tests = append(s.Tests, suite.Test{Steps: []int32{0}})
	}
	s.Tests[7].Steps, faults[7] = []int32{1}, []int32{1} // the one odd test finds the one fault

	c, err := Compare(context.Background(), s, faults, []Contender{
		{"random", func(_ context.Context, t Trial) (order.Ranking, error) { return order.Random(t.Suite, t.Seed), nil }},
		{"diverse", func(ctx context.Context, t Trial) (order.Ranking, error) {
			return order.Diverse(ctx, t.Suite, order.Options{Seed: t.Seed})
		}},
	}, Options{Seed: 1})
	if err != nil {
		fmt.Println(err)
		return
	}
	standing := c.Standing(APFD)
	best := standing.Places[0]
	fmt.Printf("%s is best, with APFD %.2f and %d rivals\n", c.Orders[best].Name, standing.Boxes[best].Mean, len(standing.Rivals))
	// Output: diverse is best, with APFD 0.97 and 0 rivals
}
