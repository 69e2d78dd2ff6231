package xmachine

import "context"

// A Suite is a set of tests, and the facts that its guarantee rests on.
//
// Take a suite by a method other than [Tour], without [Options.DefinedOnly] or NoRefusals, that has no Gaps, Confused or Unseparated.
// Every deterministic system with correct functions and at most States + [Options.ExtraStates] states that passes it
// behaves as the machine does.
type Suite struct {
	// Steps are the distinct steps, which the tests refer to by position.
	Steps []Step
	// Tests and Length count the tests, and the steps in all of them together.
	Tests, Length int

	// States counts the reachable states, those that behave alike as one. It is 0 for a tour.
	States int
	// Sequences counts the sequences of functions or inputs that the method asks for, and Gaps lists those among them
	// that could not be driven.
	Sequences int
	Gaps      []Gap
	// Confused lists the pairs of functions that would show the same at some step of a test.
	Confused [][2]string
	// Unseparated lists, by id, the groups of states that [Options.W] fails to tell apart.
	Unseparated [][]string
	// NoRefusals says that the steps which must be refused were left out, as [Machine.NoRefusals] asks.
	NoRefusals bool

	// Transitions counts the machine's distinct transitions, and Unfired lists those that no known run fires.
	Transitions int
	Unfired     []Unfired
	// Least is a length that no tour of the other transitions can beat. It is 0 for the other methods, and
	// for a tour that only adds to other tests.
	Least int

	// Data is nil unless the method is [Thorough] and has more to do than [Short], and the work was not [Options.Quick].
	Data *DataCoverage

	each  func(ctx context.Context, yield func([]int32) bool) error
	basis func(ctx context.Context) (Basis, error)
}

// A Gap is the beginning of some sequences, whose last function could not be driven after the others.
type Gap struct {
	Functions []string
	// Sequences counts those that begin so.
	Sequences int
	// Proved says that no inputs can drive it; otherwise the search was cut short.
	Proved bool
	// Detour says that the suite tries the last function in the same state after other steps, and goes on from there.
	Detour bool
}

// An Unfired is a transition, by position, that no known run fires.
type Unfired struct {
	Transition int
	// Proved says that it cannot fire; otherwise the search was cut short.
	Proved bool
}

// Each calls yield with every test, as positions in Steps, until it returns false. The slice is reused between calls.
// A Mealy machine's tests by W, Wp or HSI are made as they are asked for. The only error is the context's.
func (s *Suite) Each(ctx context.Context, yield func(test []int32) bool) error {
	return s.each(ctx, yield)
}

// A Basis is what the W method builds a suite from, as names of functions or of a Mealy machine's inputs.
type Basis struct {
	// Cover has a sequence that leads to each of States, which are ids.
	States []string
	Cover  [][]string
	// W tells any two of those states apart, unless it was given.
	W [][]string
}

// Basis returns the state cover and the characterisation set. It is empty for a tour.
func (s *Suite) Basis(ctx context.Context) (Basis, error) {
	if s.basis == nil {
		return Basis{}, nil
	}
	return s.basis(ctx)
}
