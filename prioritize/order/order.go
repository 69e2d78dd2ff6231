// Package order puts the tests of any suite into the order most worth running.
//
// Where an order does not draw lots, ties go to the shorter test, then to the id in natural order: T2 before T10.
package order

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"eventour/prioritize/internal/seeded"
	"eventour/prioritize/suite"
)

// A Ranking is an order of a suite's tests.
type Ranking struct {
	// Positions are indexes into the suite's tests, in running order.
	Positions []int
	// Scores[i] is the score of the test at Positions[i]. It is nil for an order without scores.
	Scores []float64
	// Clusters are set by the orders that cluster tests, in the order in which they take turns.
	Clusters []Cluster

	reason reason
}

// Apply returns the suite in this order, with ranks, scores and any clusters, and with name as its order.
func (r Ranking) Apply(s *suite.Suite, name string) *suite.Suite {
	ranked := s.Pick(r.Positions)
	ranked.Order = name
	for i := range ranked.Tests {
		test := &ranked.Tests[i]
		test.Rank, test.Score, test.Cluster, test.Medoid, test.Why = i+1, 0, 0, "", ""
		if c, ok := r.reason.(clusterReason); ok {
			k := c.cluster[r.Positions[i]]
			test.Cluster, test.Medoid = k+1, s.Tests[r.Clusters[k].Medoid].ID
		}
		if r.Scores != nil {
			test.Score = r.Scores[i]
		}
	}
	return ranked
}

func (r *Ranking) add(position int, score float64) {
	r.Positions, r.Scores = append(r.Positions, position), append(r.Scores, score)
}

// Options are what the orders can be given. Each order says which it uses.
type Options struct {
	Seed uint64
	// Clusters is the number of test clusters, or 0 for a tenth of the tests, up to [MaxClusters].
	Clusters int
	Progress func(done, total int)
}

// report passes on progress, and returns an error if the work is to stop.
func (o Options) report(ctx context.Context, done, total int) error {
	if o.Progress != nil && (done == total || done%(total/200+1) == 0) {
		o.Progress(done, total)
	}
	return ctx.Err()
}

// Random shuffles the tests. It gives no scores.
func Random(s *suite.Suite, seed uint64) Ranking {
	return Ranking{Positions: seeded.New(seed, "random order").Perm(len(s.Tests))}
}

// Preference orders tests by falling preference degree, their score: the sum of the weights of their events.
// expanded[i] lists the events of test i as indexes into weights; nil stands for the tests' own steps.
func Preference(s *suite.Suite, expanded [][]int32, weights []float64) (Ranking, error) {
	expanded, err := sequences(s, expanded, weights)
	if err != nil {
		return Ranking{}, err
	}
	weights = onGrid(weights)
	degrees := make([]float64, len(expanded))
	for i, events := range expanded {
		for _, e := range events {
			degrees[i] += weights[e]
		}
	}
	return falling(s, degrees).because(scoreReason("The importance of its events adds up to %s, and tests with a greater sum come first.")), nil
}

// sequences returns events, or the tests' steps if that is nil, having checked that each event has a weight.
func sequences(s *suite.Suite, events [][]int32, weights []float64) ([][]int32, error) {
	if events == nil {
		for _, t := range s.Tests {
			events = append(events, t.Steps)
		}
	}
	if len(events) != len(s.Tests) {
		return nil, fmt.Errorf("there are events for %d tests, and the suite has %d", len(events), len(s.Tests))
	}
	for e, w := range weights {
		if !(w >= 0) || math.IsInf(w, 0) {
			return nil, fmt.Errorf("event %d has weight %g; it must be a number, 0 or more", e, w)
		}
	}
	for i, sequence := range events {
		for _, e := range sequence {
			if e < 0 || int(e) >= len(weights) {
				return nil, fmt.Errorf("test %s has event %d, and there are weights for %d", s.Tests[i].ID, e, len(weights))
			}
		}
	}
	return events, nil
}

// onGrid rounds weights to 36 bits of the greatest. Their sums are then exact, so that tests with the same events
// in another order tie.
func onGrid(weights []float64) []float64 {
	rounded := slices.Clone(weights)
	if len(weights) > 0 {
		_, exponent := math.Frexp(slices.Max(weights))
		for i, w := range weights {
			rounded[i] = math.Ldexp(math.Round(math.Ldexp(w, 36-exponent)), exponent-36)
		}
	}
	return rounded
}

// falling orders the tests by the given scores.
func falling(s *suite.Suite, scores []float64) Ranking {
	r := Ranking{Positions: tieOrder(s), Scores: make([]float64, len(scores))}
	slices.SortStableFunc(r.Positions, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
	for i, p := range r.Positions {
		r.Scores[i] = scores[p]
	}
	return r
}

// tieOrder returns the positions of the tests by length, then by id.
func tieOrder(s *suite.Suite) []int {
	positions := upTo(len(s.Tests))
	slices.SortFunc(positions, func(a, b int) int {
		x, y := &s.Tests[a], &s.Tests[b]
		if len(x.Steps) != len(y.Steps) {
			return len(x.Steps) - len(y.Steps)
		}
		return cmp.Or(natural(x.ID, y.ID), strings.Compare(x.ID, y.ID), a-b)
	})
	return positions
}

func upTo(n int) []int {
	numbers := make([]int, n)
	for i := range numbers {
		numbers[i] = i
	}
	return numbers
}

// natural compares texts with each run of digits taken as a number.
func natural(a, b string) int {
	for a != "" && b != "" {
		i, j := digits(a), digits(b)
		var order int
		if i > 0 && j > 0 {
			x, y := strings.TrimLeft(a[:i], "0"), strings.TrimLeft(b[:j], "0")
			order = cmp.Or(len(x)-len(y), strings.Compare(x, y))
		} else {
			i, j, order = 1, 1, cmp.Compare(a[0], b[0])
		}
		if order != 0 {
			return order
		}
		a, b = a[i:], b[j:]
	}
	return len(a) - len(b)
}

func digits(text string) (n int) {
	for n < len(text) && '0' <= text[n] && text[n] <= '9' {
		n++
	}
	return n
}
