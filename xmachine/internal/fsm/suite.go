package fsm

import (
	"context"
	"errors"
	"fmt"
	"slices"
)

// Method is a way to make a complete suite. All give the same guarantee.
type Method int

const (
	W     Method = iota // the whole characterisation set after every sequence
	Wp                  // after the longest sequences, only the part of it that identifies the state reached
	HSI                 // harmonised identifiers from an adaptive experiment
	Short               // the smallest suite that this package can find
)

const (
	// defaultLimit is the most steps in a suite unless Options.Limit says otherwise.
	defaultLimit = 50_000_000
	// maxExtraStates bounds the work of sizing a suite. Only a machine with next to no choices fits a limit near it.
	maxExtraStates = 1000
)

// Options choose a suite. The zero value is the W method with no extra states.
type Options struct {
	Method      Method
	ExtraStates int
	// W, unless empty, replaces the computed characterisation set; HSI and Short then draw their identifiers from it.
	// The guarantee holds only if [Analysis.Unseparated] finds nothing.
	W [][]int32
	// DefinedOnly extends the state cover by defined inputs alone, so an extra transition may go unnoticed.
	DefinedOnly bool
	// KeepPrefixes keeps the tests that are proper prefixes of others. Duplicates are dropped regardless, and Short
	// has no prefixes to keep.
	KeepPrefixes bool
	// Given are sequences that are run anyway, which Short may rely on and then leaves out. For an [Acceptor] only
	// the last input of each can be undefined.
	Given [][]int32
	// MaxLength, unless 0, keeps Short from chaining tests to more steps than that.
	MaxLength int
	// Limit is the most steps allowed; 0 means DefaultLimit.
	Limit int64
	// Progress, unless nil, is called as Plan searches for a Short suite.
	Progress func(done, total int)
}

// TooLargeError refuses a suite that has more steps than the limit.
type TooLargeError struct {
	Steps int64 // a lower bound, which saturates at math.MaxInt64
	Limit int64
}

func (e *TooLargeError) Error() string {
	return fmt.Sprintf("the suite would have at least %d steps and the limit is %d; "+
		"allow fewer extra states, choose a method with shorter suites, or raise the limit", e.Steps, e.Limit)
}

// Suite is a suite whose size is known and whose tests are made on demand.
type Suite struct {
	Tests, Steps int64 // exact
	each         func(ctx context.Context, yield func([]int32) bool) error
}

// Each calls yield with every test, in lexical order, until it returns false. The slice is reused between calls. A test
// is never empty, and for an [Acceptor] only its last input can be undefined. The only error is the context's.
func (s *Suite) Each(ctx context.Context, yield func(test []int32) bool) error {
	return s.each(ctx, yield)
}

// Plan prepares a suite and counts it. It returns a [*TooLargeError] exactly when the suite exceeds the limit, and does
// so from arithmetic alone unless the call is close.
func (a *Analysis) Plan(ctx context.Context, o Options) (*Suite, error) {
	if err := a.validate(o); err != nil {
		return nil, err
	}
	if o.Limit <= 0 {
		o.Limit = defaultLimit
	}
	o.KeepPrefixes = o.KeepPrefixes && o.Method != Short
	p := &product{table: a.minimal.table, cover: &a.cover, Options: o}
	if err := p.precheck(ctx); err != nil {
		return nil, err
	}
	var err error
	switch o.Method {
	case Short:
		return a.short(ctx, p)
	case HSI:
		_, err = a.useHarmonised(ctx, p)
	default:
		_, err = a.useW(ctx, p)
	}
	if err != nil {
		return nil, err
	}
	return p.suite(ctx)
}

// useW gives p the identifiers of the W method if that is its method, and else those of Wp. It returns the W it used.
func (a *Analysis) useW(ctx context.Context, p *product) (w [][]int32, err error) {
	if w = p.W; len(w) == 0 {
		if w, err = a.W(ctx); err != nil {
			return nil, err
		}
	}
	p.inner = slices.Repeat([]*trie{newTrie(w)}, p.states)
	p.outer = p.inner
	if p.Method != W {
		ids, err := p.identifiersFrom(ctx, w, p.frontier.meanLength())
		if err != nil {
			return nil, err
		}
		p.outer = tries(ids)
	}
	return w, nil
}

// useHarmonised gives p the identifiers of the HSI method, and returns them.
func (a *Analysis) useHarmonised(ctx context.Context, p *product) (ids family, err error) {
	if len(p.W) > 0 {
		ids = p.harmonisedFrom(p.W)
	} else if ids, err = a.identifying(p).harmonised(ctx); err != nil {
		return nil, err
	}
	p.inner = tries(ids)
	p.outer = p.inner
	return ids, nil
}

// identifying returns a splitter that weighs each state by how often p has to identify it.
func (a *Analysis) identifying(p *product) *splitter {
	weight := make([]float64, p.states)
	for s, arriving := range p.frontier.byState {
		weight[s] = arriving.tests + 1
	}
	return newSplitter(a.minimal, weight, p.frontier.meanLength())
}

func (a *Analysis) validate(o Options) error {
	if o.Method < W || o.Method > Short {
		return fmt.Errorf("there is no method %d", o.Method)
	}
	if o.ExtraStates < 0 || o.ExtraStates > maxExtraStates {
		return fmt.Errorf("the number of extra states is %d; choose one from 0 to %d", o.ExtraStates, maxExtraStates)
	}
	for _, seq := range o.W {
		if slices.ContainsFunc(seq, func(x int32) bool { return x < 0 || int(x) >= a.minimal.inputs }) {
			return errors.New("W has an input that the machine lacks")
		}
	}
	return nil
}
