package order

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"eventour/prioritize/suite"
)

const (
	// Each level of priority doubles a score levelBoost times.
	levelBoost = 3
	// A test's score doubles for each riskPerBoost of risk that its events have on average.
	riskPerBoost = 2
	// maxRiskBoost bounds the doublings from one event's risk, and maxShownBoost those that a score shows.
	maxRiskBoost, maxShownBoost = 10, 30
	// leastScore stands in for a score of 0, which no factor could raise.
	leastScore = 1e-30
)

// An Emphasis favours some tests after [Gain] has ordered them.
//
// Whatever a mark adds, it adds to every test that reaches it. Those tests therefore keep their order among themselves
// and can only overtake others, which is why raising a priority or a risk moves none of them later.
type Emphasis struct {
	// Boosts says for each test how often its score is doubled, or halved if negative. It may be nil.
	Boosts []float64
	// Critical lists for each test the critical events that it reaches, by any numbers. It may be nil.
	Critical [][]int32
}

// A Mark is what the tester says about one event or function.
type Mark struct {
	Priority suite.Priority
	Risk     float64
}

// NewEmphasis returns the emphasis of the marks that each test reaches by an accepted step, and of the tests' own
// priorities. marksOf[i] lists the marks that step i of the suite's table reaches, as indexes into marks. It must list
// those that say nothing too, since a risk is spread over the number of marks that a test has on average.
func NewEmphasis(s *suite.Suite, marks []Mark, marksOf [][]int32) *Emphasis {
	e := &Emphasis{Boosts: make([]float64, len(s.Tests)), Critical: make([][]int32, len(s.Tests))}
	for i, t := range s.Tests {
		own := suite.ParsePriority(t.Priority)
		e.Boosts[i] = levelBoost * float64(own)
		if own == suite.Critical {
			e.Critical[i] = []int32{int32(len(marks) + i)}
		}
	}
	if !slices.ContainsFunc(marks, func(m Mark) bool { return m != Mark{} }) {
		return e
	}
	var reached numbering[int32]
	reached.reserve(len(marks))
	sets, total := make([][]int32, len(s.Tests)), 0
	for i, t := range s.Tests {
		for _, step := range t.Steps {
			if !s.Steps[step].Refused {
				reached.includeAll(marksOf[step])
			}
		}
		sets[i] = reached.set()
		total += len(sets[i])
	}
	perRisk := float64(len(sets)) / float64(riskPerBoost*max(total, 1))
	for i, set := range sets {
		for _, number := range set {
			m := marks[number]
			e.Boosts[i] += levelBoost*float64(m.Priority) + exact(min(max(m.Risk*perRisk, -maxRiskBoost), maxRiskBoost))
			if m.Priority == suite.Critical {
				e.Critical[i] = append(e.Critical[i], number)
			}
		}
	}
	return e
}

// stepEmphasis returns the emphasis of the priorities that the suite itself holds.
func stepEmphasis(s *suite.Suite) *Emphasis {
	if !slices.ContainsFunc(s.Steps, func(step suite.Step) bool { return step.Priority != "" }) {
		return NewEmphasis(s, nil, nil)
	}
	methodOf, count := methods(s)
	marks, marksOf := slices.Repeat([]Mark{{Priority: suite.Low}}, count), make([][]int32, len(s.Steps))
	for i, method := range methodOf {
		marks[method].Priority = max(marks[method].Priority, suite.ParsePriority(s.Steps[i].Priority))
		marksOf[i] = methodOf[i : i+1]
	}
	return NewEmphasis(s, marks, marksOf)
}

// exact rounds to a multiple of 2^-20. Sums of such numbers have no rounding error, which could swap two tests.
func exact(x float64) float64 { return math.Round(x*(1<<20)) / (1 << 20) }

func (e *Emphasis) check(tests int) error {
	switch {
	case e == nil:
	case e.Boosts != nil && len(e.Boosts) != tests, e.Critical != nil && len(e.Critical) != tests:
		return fmt.Errorf("the emphasis is not of the suite's %d tests", tests)
	case slices.ContainsFunc(e.Boosts, func(boost float64) bool { return math.IsNaN(boost) || math.IsInf(boost, 0) }):
		return errors.New("a boost of the emphasis is not a finite number")
	}
	return nil
}

// apply sorts a ranking by its boosted scores, and brings the critical events forward.
func (e *Emphasis) apply(ctx context.Context, plain Ranking) (Ranking, error) {
	keys, scores := make([]float64, len(plain.Positions)), make([]float64, len(plain.Positions))
	// Where looks were bounded a score can exceed an earlier one, and must not undo the order.
	lowest := math.Inf(1)
	for place, test := range plain.Positions {
		lowest = min(lowest, plain.Scores[place])
		boost := 0.0
		if e.Boosts != nil {
			boost = exact(e.Boosts[test])
		}
		keys[test] = exact(math.Log2(max(lowest, leastScore))) + boost
		scores[test] = lowest * math.Exp2(min(boost, maxShownBoost))
	}
	positions := slices.Clone(plain.Positions)
	slices.SortStableFunc(positions, func(a, b int) int { return cmp.Compare(keys[b], keys[a]) })
	positions, err := advanceCritical(ctx, positions, plain.Positions, e.Critical)
	if err != nil {
		return Ranking{}, err
	}
	var r Ranking
	for _, test := range positions {
		r.add(test, scores[test])
	}
	return r, nil
}
