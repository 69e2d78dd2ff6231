package evaluate

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"eventour/app"
	"eventour/app/format/suitefile"
	"eventour/app/internal/subset"
	"eventour/app/project"
	"eventour/prioritize/effect"
)

// judgementOf judges orders, named a, b and so on, that had these APFDs in their runs.
func judgementOf(runs ...[]float64) *Judgement {
	c := &effect.Comparison{Faults: 7}
	for i, values := range runs {
		o := effect.Outcome{Name: string(rune('a' + i))}
		for _, v := range values {
			o.Runs = append(o.Runs, effect.Measures{APFD: v})
		}
		c.Orders = append(c.Orders, o)
	}
	return (&Evaluation{Comparison: c}).Judge(Metrics()[0])
}

func TestTheVerdictClaimsNoMoreThanTheRunsShow(t *testing.T) {
	always := func(v float64) []float64 { return slices.Repeat([]float64{v}, 30) }
	about := func(v float64) []float64 { return slices.Repeat([]float64{v - 0.05, v, v + 0.05}, 10) }
	for want, j := range map[string]*Judgement{
		"b is best here: 0.800, against 0.600 for a. The lead is real":         judgementOf(about(0.6), about(0.8)),
		"The lead could be luck: no order is shown to be worse.":               judgementOf(always(0.81), slices.Repeat([]float64{0.7, 0.9}, 15)),
		"The lead over b could be luck; that over the rest is real.":           judgementOf(always(0.81), slices.Repeat([]float64{0.7, 0.9}, 15), about(0.3)),
		"Neither of the first two varies between runs":                         judgementOf(always(0.8), always(0.7)),
		"0.8004, against 0.8001 for b. The lead over b is steady but under 1%": judgementOf(always(0.8004), always(0.8001)),
		"a and c are equally best here":                                        judgementOf(always(0.8), about(0.5), always(0.8)),
		"the order makes no difference here: each scores 0.500.":               judgementOf(always(0.5), always(0.5)),
		"With only 1 run, the lead could be luck. This rests on only 7 faults": judgementOf([]float64{0.9}, []float64{0.1}),
		"a scores 0.700. Choose more orders":                                   judgementOf(about(0.7)),
	} {
		if got := j.Verdict(); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q in it", got, want)
		}
	}
	if p := judgementOf(always(0.8), always(0.7)).pair(0, 1); p.A12 != 1 || p.MannWhitney != nil || p.Tukey != nil {
		t.Errorf("two orders without spread are compared as %+v", p)
	}
}

func TestALargeSuiteIsEvaluatedInPartAndSaysSo(t *testing.T) {
	a := exampleSuite(t, "hotel", project.GenerateOptions{Faulty: true})
	e, err := Orders(t.Context(), a, Options{Runs: 2, Tests: 200}, nil)
	if err != nil {
		t.Fatal(err)
	}
	j := e.Judge(Metrics()[0])
	notes := strings.Join(j.Summary(), " ")
	if e.Tests != 200 || len(e.Orders) != 7 || !strings.Contains(notes, "dm and art are slow") || !strings.Contains(notes, "on 200 of the") {
		t.Errorf("%d tests, %d orders: %s", e.Tests, len(e.Orders), notes)
	}
	j.UseTitles = true
	if notes = strings.Join(j.Summary(), " "); !strings.Contains(notes, "and Adaptive random are slow") || !strings.Contains(notes, "for Random") {
		t.Errorf("with titles: %s", notes)
	}
	if whole := mutated(t, a, 0); e.Mutation.Killed != whole.Killed || e.Faults >= whole.Killed {
		t.Errorf("the score counts %d and the part finds %d, of the whole suite's %d", e.Mutation.Killed, e.Faults, whole.Killed)
	}
}

func TestAnOrderIsJudgedAsItIsAdopted(t *testing.T) {
	a := exampleSuite(t, "hotel", project.GenerateOptions{})
	e, err := Orders(t.Context(), a, Options{Orders: []string{"fcm", "gain"}, Runs: 3}, nil)
	if err != nil {
		t.Fatal(err)
	}
	for i, outcome := range e.Orders {
		o := a.Options
		o.Rank.By = outcome.Name
		ranked, err := a.With(o).Rank(t.Context(), nil)
		if err != nil || !e.Fits(ranked) {
			t.Fatalf("%s does not fit: %v", outcome.Name, err)
		}
		want, err := effect.Measure(ranked.Ranked, mutated(t, a.WithSuite(ranked.Ranked), 0).kills, effect.Options{})
		if got := e.Mean(i, Metrics()[1]); err != nil || got != want.APFDc {
			t.Errorf("%s: evaluated at %v, adopted at %v (%v)", outcome.Name, got, want.APFDc, err)
		}
	}
	o := a.Options
	o.Rank.StartCost = new(50.0)
	if e.Fits(a.With(o)) || e.Fits(exampleSuite(t, "hotel", project.GenerateOptions{Length: 3})) {
		t.Error("an evaluation fits other costs or other tests")
	}
}

// With one fault in one test, the first failure is that test's place. An order that heeded the fault would move the
// test, and the places of all the tests would not make up one order.
func TestNoOrderSeesTheFaults(t *testing.T) {
	a := exampleSuite(t, "bank", project.GenerateOptions{})
	a = a.WithSuite(a.Suite.Pick([]int{0, 1, 2, 3, 5, 8, 13, 21}))
	evaluate := func(faults *suitefile.Matrix) []effect.Outcome {
		e, err := Orders(t.Context(), a, Options{Faults: faults, Runs: 1}, nil)
		if err != nil {
			t.Fatal(err)
		}
		return e.Orders
	}
	tests, orders := len(a.Suite.Tests), map[string][]int{}
	for _, o := range app.Orders() {
		orders[o.Name] = slices.Repeat([]int{-1}, tests)
	}
	for test := range tests {
		faults := &suitefile.Matrix{Tests: make([][]int32, tests)}
		faults.Tests[test] = []int32{0}
		for _, o := range evaluate(faults) {
			orders[o.Name][o.Runs[0].FirstFailure-1] = test
		}
	}
	kills := mutated(t, a, 0).kills
	for _, o := range evaluate(nil) {
		positions := orders[o.Name]
		if slices.Contains(positions, -1) {
			t.Fatalf("%s follows the fault: %v", o.Name, positions)
		}
		if want, err := effect.Measure(a.Suite.Pick(positions), subset.Pick(kills, positions), effect.Options{AllStepsCatch: true}); err != nil || o.Runs[0] != want {
			t.Errorf("%s has another order against mutants: got %+v, want %+v (%v)", o.Name, o.Runs[0], want, err)
		}
	}
}

func TestEvaluateStops(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	ranked := 0
	_, err := Orders(ctx, exampleSuite(t, "shop", project.GenerateOptions{}), Options{}, func(stage string, done, _ int) {
		if stage == "Comparing the orders" {
			if ranked = done; done == 5 {
				cancel()
			}
		}
	})
	if !errors.Is(err, context.Canceled) || ranked != 5 {
		t.Errorf("got %v after %d rankings", err, ranked)
	}
}
