package order

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"eventour/prioritize/suite"
)

const (
	// gainWork bounds the features looked at for the first place; the nth place gets an nth of it.
	gainWork = 8_000_000
	// minGainLooks is the fewest tests that are looked at for a place.
	minGainLooks = 4
	// chancy is the share of faults that a test with the right feature may still miss.
	chancy = 0.1
	// ownShare is the part of the least chance to fail that stays with a test, so that one without features has a score.
	ownShare = 0.001
)

// GainInput is what [Gain] knows beside the tests. Each field may be left empty.
type GainInput struct {
	// Importance has a weight above 0 for each step of the suite's table. By default all weigh the same.
	Importance []float64
	// Costs has what each test costs, above 0 and in any unit. By default all cost the same.
	Costs []float64
	// Emphasis favours some tests over others. By default it is that of the priorities in the suite.
	Emphasis *Emphasis
	// Usage makes the steps and pairs that real users take most weigh most.
	Usage Usage
	// History brings forward the tests that are likely to fail, and gives their real durations in place of Costs.
	History *History
	// Changed marks each test that touches a change, which makes it likelier to fail.
	Changed []bool
}

// Gain repeatedly takes the test that adds the most for its cost, and then applies the emphasis.
//
// It supposes that a fault hangs on one feature of a test: a step, a pair of consecutive steps, or a part of a step.
// A feature adds its whole weight to the first test that has it, a thirtieth to the second, and ever less after that.
// A test's score is the sum, divided by the mean of 1 and its cost relative to the mean cost. That serves a budget
// counted in tests as well as one counted in time. It uses the option Progress.
//
// With a history or changes, each test has a chance to fail. The least of these stands for the faults that nothing foretells,
// and is what the features of an average test are worth; the rest is the test's own. Real durations count in full.
//
// Memory is linear. The first places are exact. Later ones in a suite of thousands go to the best of a bounded number
// of tests, those that were best when last looked at.
func Gain(ctx context.Context, s *suite.Suite, in GainInput, o Options) (Ranking, error) {
	if err := in.check(s); err != nil {
		return Ranking{}, err
	}
	sets, table, err := weightedFeatures(ctx, s, in.Importance, in.Usage)
	if err != nil {
		return Ranking{}, err
	}
	work := 0
	for _, set := range sets {
		work += len(set) + heapWork
	}
	firstLooks := gainWork / max(1, work/max(1, len(sets)))
	p := picker{sets: sets, weights: table.weights, costs: relativeCosts(in.Costs), share: gainShare,
		looks: func(place int) int { return max(minGainLooks, firstLooks/(place+1)) }}
	why := &gainReason{costs: in.Costs, emphasis: in.Emphasis, text: s.IsText(), used: len(in.Usage) > 0}
	if past := cmp.Or(in.History, &History{}); len(sets) > 0 && (len(past.byID) > 0 || slices.Contains(in.Changed, true)) {
		why.outlooks = past.outlooks(s, in.Changed)
		p.expect(why.outlooks)
		if why.seconds = expectedSeconds(why.outlooks, in.Costs); why.seconds != nil {
			p.costs = shareOfMean(why.seconds)
		}
	}
	ranking, err := p.rank(ctx, tieOrder(s), o)
	if err != nil {
		return Ranking{}, err
	}
	if why.emphasis == nil {
		why.emphasis = stepEmphasis(s)
	}
	if ranking, err = why.emphasis.apply(ctx, ranking); err != nil {
		return Ranking{}, err
	}
	why.follow(ranking.Positions, sets, table.family)
	return ranking.because(why), nil
}

// expect gives each test what its chance to fail has above the least, in the unit of the features' weights.
func (p *picker) expect(outlooks []outlook) {
	least, mean := math.Inf(1), 0.0
	for test, o := range outlooks {
		least = min(least, o.odds)
		for _, feature := range p.sets[test] {
			mean += p.weights[feature] / float64(len(outlooks))
		}
	}
	p.own = make([]float64, len(outlooks))
	for test, o := range outlooks {
		if p.own[test] = mean * (o.odds/least - 1 + ownShare); mean == 0 {
			p.own[test] = o.odds / least
		}
	}
}

// gainShare is the share of a feature's weight that is left once k tests have had it.
func gainShare(k int32) float64 {
	if k == 0 {
		return 1
	}
	return chancy * firstToFind(k) / firstToFind(0)
}

// relativeCosts returns the mean of 1 and each cost as a share of the mean cost.
func relativeCosts(costs []float64) []float64 {
	relative := shareOfMean(costs)
	for i, share := range relative {
		relative[i] = (1 + share) / 2
	}
	return relative
}

func shareOfMean(costs []float64) []float64 {
	mean := 0.0
	for _, cost := range costs {
		mean += cost / float64(len(costs))
	}
	shares := slices.Clone(costs)
	for i := range shares {
		shares[i] /= mean
	}
	return shares
}

func (in GainInput) check(s *suite.Suite) error {
	if err := checkPositive("importance", in.Importance, "step", len(s.Steps)); err != nil {
		return err
	}
	if err := checkPositive("cost", in.Costs, "test", len(s.Tests)); err != nil {
		return err
	}
	if in.Changed != nil && len(in.Changed) != len(s.Tests) {
		return fmt.Errorf("the changes are given for %d tests, and the suite has %d", len(in.Changed), len(s.Tests))
	}
	return cmp.Or(in.Usage.check(len(s.Steps)), in.Emphasis.check(len(s.Tests)))
}

// checkPositive accepts nil, or a finite number above 0 for each of count items.
func checkPositive(name string, values []float64, item string, count int) error {
	if values != nil && len(values) != count {
		return fmt.Errorf("the %s is given for %d %ss, and the suite has %d", name, len(values), item, count)
	}
	for i, value := range values {
		if !(value > 0) || math.IsInf(value, 0) {
			return fmt.Errorf("the %s of %s %d is %g; it must be a number above 0", name, item, i+1, value)
		}
	}
	return nil
}
