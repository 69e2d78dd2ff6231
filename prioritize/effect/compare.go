package effect

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"eventour/prioritize/internal/parallel"
	"eventour/prioritize/internal/seeded"
	"eventour/prioritize/order"
	"eventour/prioritize/suite"
)

const (
	// MaxRuns is the most runs that can be asked for.
	MaxRuns = 10_000
	// costSteps is the number of equal parts into which [Outcome.ByCost] cuts the suite's cost.
	costSteps = 200
)

// A Trial is all that an order is given in one run. It has no faults, and no trace of the order in the file:
// the tests are shuffled, and renumbered because ties go to the id.
type Trial struct {
	Suite *suite.Suite
	// Origins has each test's position in the original suite, only for looking up its coverage and the like.
	Origins []int
	Seed    uint64
}

// A Contender is an order to be compared. Rank is called once for each run, never concurrently.
type Contender struct {
	Name string
	Rank func(ctx context.Context, t Trial) (order.Ranking, error)
}

// A Comparison holds how each order did.
type Comparison struct {
	// Faults counts those that some test finds, and After is the n of [Measures.Found].
	Tests, Faults, After int
	// Cost is that of the whole suite.
	Cost   float64
	Orders []Outcome
}

// An Outcome is how one order did.
type Outcome struct {
	Name string
	// Runs has the measures of each run. The same run of every order had the same trial.
	Runs []Measures
	// ByTests[n] is the mean share of the faults found by the first n tests, for n from 0 to all of them.
	ByTests []float64
	// ByCost is the same for the tests that fit into a budget, which rises in equal steps from 0 to the whole cost.
	ByCost []float64
}

// Compare runs every contender on the same shuffles of s, and judges it by faults, which are as for [Measure].
// An order's results do not depend on which others take part.
func Compare(ctx context.Context, s *suite.Suite, faults [][]int32, contenders []Contender, o Options) (*Comparison, error) {
	runs := cmp.Or(o.Runs, 30)
	if runs < 1 || runs > MaxRuns {
		return nil, fmt.Errorf("%d runs were asked for; give 1 to %d", runs, MaxRuns)
	}
	if len(contenders) == 0 {
		return nil, errors.New("there are no orders to compare")
	}
	j, err := newJudge(s, faults, o)
	if err != nil {
		return nil, err
	}
	c := &Comparison{Tests: len(s.Tests), Faults: j.count, After: j.after, Cost: j.total}
	for _, contender := range contenders {
		c.Orders = append(c.Orders, Outcome{Name: contender.Name, ByTests: make([]float64, c.Tests+1), ByCost: make([]float64, costSteps+1)})
	}
	seeds, tick := seeded.New(o.Seed, "runs"), parallel.Counter(runs*len(contenders), o.Progress)
	for range runs {
		trial := newTrial(s, seeds.Uint64())
		for i, contender := range contenders {
			positions, err := trial.play(ctx, contender)
			if err != nil {
				return nil, err
			}
			c.Orders[i].record(j, positions)
			tick()
		}
	}
	for _, outcome := range c.Orders {
		accumulate(outcome.ByTests, runs*j.count)
		accumulate(outcome.ByCost, runs*j.count)
	}
	return c, nil
}

func newTrial(s *suite.Suite, seed uint64) Trial {
	origins := seeded.New(seed, "shuffle").Perm(len(s.Tests))
	shuffled := s.Pick(origins)
	shuffled.Order = ""
	for i, t := range shuffled.Tests {
		shuffled.Tests[i] = suite.Test{ID: strconv.Itoa(i + 1), Priority: t.Priority, Steps: t.Steps, Objects: t.Objects}
	}
	return Trial{shuffled, origins, seed}
}

// play returns the contender's order as positions in the original suite.
func (t Trial) play(ctx context.Context, c Contender) ([]int, error) {
	ranking, err := c.Rank(ctx, t)
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return nil, fmt.Errorf("order %s: %w", c.Name, err)
	}
	unused, positions := slices.Clone(t.Origins), make([]int, 0, len(t.Origins))
	for _, p := range ranking.Positions {
		if p >= 0 && p < len(unused) && unused[p] >= 0 {
			positions, unused[p] = append(positions, unused[p]), -1
		}
	}
	if len(positions) != len(unused) || len(ranking.Positions) != len(unused) {
		return nil, fmt.Errorf("order %s does not give each test once", c.Name)
	}
	return positions, nil
}

// record adds a run. Until the last, the curves count the faults first found at each point.
func (o *Outcome) record(j *judge, positions []int) {
	m, news := j.run(positions)
	o.Runs = append(o.Runs, m)
	spent := 0.0
	for i, test := range positions[:m.TestsToAll] {
		spent += j.costs[test]
		o.ByTests[i+1] += float64(news[i])
		o.ByCost[min(costSteps, int(math.Ceil(spent*costSteps/j.total)))] += float64(news[i])
	}
}

func accumulate(curve []float64, whole int) {
	sum := 0.0
	for i, count := range curve {
		sum += count
		curve[i] = sum / float64(whole)
	}
}
