package fsm

import (
	"context"
	"errors"
	"slices"
)

const (
	// maxChained is the largest suite, in steps, that Short improves on in memory. Beyond it Short streams the smaller
	// of the Wp and HSI suites.
	maxChained = 8_000_000
	// chainingWork is the number of steps that Short may spend on further trials.
	chainingWork = 2_000_000
	maxTrials    = 48
	// oneTrialSteps is the length of the frontier from which a single trial is made first.
	oneTrialSteps = 500_000
)

// short returns the smallest of the Wp suite, the HSI suite and several chained suites.
func (a *Analysis) short(ctx context.Context, p *product) (*Suite, error) {
	wp, hsi := *p, *p
	wp.Limit, hsi.Limit = max(p.Limit, maxChained), max(p.Limit, maxChained)
	ids, err := a.useHarmonised(ctx, &hsi)
	if err != nil {
		return nil, err
	}
	if s, err := p.chainOnce(ctx, ids); s != nil || err != nil {
		return s, err
	}
	w, err := a.useW(ctx, &wp)
	if err != nil {
		return nil, err
	}
	best, err := smaller(ctx, &hsi, &wp)
	if large := (*TooLargeError)(nil); errors.As(err, &large) {
		large.Limit = p.Limit
	}
	if err != nil {
		return nil, err
	}
	if best.Steps <= maxChained {
		families := []family{ids}
		if len(p.W) == 0 {
			families = append(families, p.harmonisedFrom(w))
		}
		if best, err = a.improve(ctx, p, best, families); err != nil {
			return nil, err
		}
	}
	if err := tooLarge(float64(best.Steps), p.Limit); err != nil {
		return nil, err
	}
	return best, nil
}

// chainOnce returns the first chained suite of a large machine, if it is shorter than the frontier alone. No Wp or HSI
// suite is, so W need not be worked out, and further trials seldom gain at that size.
func (p *product) chainOnce(ctx context.Context, ids family) (*Suite, error) {
	least := p.frontier.total().steps
	if least < oneTrialSteps || least > maxChained/2 {
		return nil, nil
	}
	tests, err := p.chain(ctx, ids, p.proofOrder(ids, 0), func(done, total int) {
		if p.Progress != nil {
			p.Progress(done, total)
		}
	})
	if err != nil {
		return nil, err
	}
	if s := stored(tests); float64(s.Steps) <= least && s.Steps <= p.Limit {
		return s, nil
	}
	return nil, nil
}

// smaller returns the suite with fewer steps. The second is counted only as far as it might win.
func smaller(ctx context.Context, first, second *product) (*Suite, error) {
	var large, larger *TooLargeError
	best, err := first.suite(ctx)
	if err == nil {
		second.Limit = best.Steps - 1
	} else if !errors.As(err, &large) {
		return nil, err
	}
	rival, err := second.suite(ctx)
	switch {
	case !errors.As(err, &larger):
		return rival, err
	case best != nil:
		return best, nil
	}
	return nil, &TooLargeError{Steps: min(large.Steps, larger.Steps), Limit: large.Limit}
}

// improve looks for a chained suite shorter than best. The cheapest identifiers do not always chain best, so it spends
// up to two thirds of its trials on other families, and the rest on other orders of proof for the family that won.
func (a *Analysis) improve(ctx context.Context, p *product, best *Suite, families []family) (*Suite, error) {
	trials := int(min(maxTrials, int64(len(p.next)+1), 1+chainingWork/(best.Steps+1)))
	wanted := max(1, 2*trials/3)
	if len(p.W) == 0 {
		families = append(families, a.identifying(p).variants(ctx, wanted-len(families))...)
	}
	families = families[:min(len(families), wanted)]
	var winner family
	var least int64
	for i := range trials {
		ids, variant := winner, i+1-len(families)
		if i < len(families) {
			ids, variant = families[i], 0
		}
		tests, err := p.chain(ctx, ids, p.proofOrder(ids, variant), func(done, total int) {
			if p.Progress != nil {
				p.Progress(i*total+done, trials*total)
			}
		})
		if err != nil {
			return nil, err
		}
		s := stored(tests)
		if i == 0 || s.Steps < least {
			winner, least = ids, s.Steps
		}
		if s.Steps < best.Steps {
			best = s
		}
	}
	return best, nil
}

// stored makes a suite of the tests, without duplicates and proper prefixes.
func stored(tests [][]int32) *Suite {
	slices.SortFunc(tests, slices.Compare)
	s, kept := &Suite{}, tests[:0]
	for i, test := range tests {
		if i+1 == len(tests) || !slices.Equal(test, tests[i+1][:min(len(test), len(tests[i+1]))]) {
			kept = append(kept, test)
			s.Tests++
			s.Steps += int64(len(test))
		}
	}
	s.each = func(ctx context.Context, yield func([]int32) bool) error {
		var buffer []int32
		for _, test := range kept {
			if buffer = append(buffer[:0], test...); ctx.Err() != nil || !yield(buffer) {
				break
			}
		}
		return ctx.Err()
	}
	return s
}
