package drive

import (
	"slices"

	"eventour/xmachine/internal/core"
	"eventour/xmachine/internal/lang"
	"eventour/xmachine/internal/search"
)

// A Driver is the test function: it finds an enabling input for each function of a sequence.
type Driver struct {
	*Tree
	Gaps []*Gap
	// Confused lists the pairs of functions that some step of a test does not tell apart.
	Confused [][2]int32

	space *search.Space
	// levels[i] drives the first i functions of the last sequence.
	sequence []int32
	levels   []level
	twins    [][]int32
	distinct map[int32]*search.Goal
	detours  map[[2]int32]search.Approach
	confused map[[2]int32]bool
}

// A Gap is a beginning whose last function could not be driven.
type Gap struct {
	Functions []int32
	// Sequences counts those that begin so.
	Sequences int
	// Proved says that no inputs drive it. Detour says that its last function was reached in the same state by
	// another way, and the rest of each sequence driven from there.
	Proved, Detour bool
}

// A level is how far a sequence has come. The run is nil once it can go no further.
type level struct {
	run *search.Run
	gap *Gap
}

// NewDriver returns a driver without tests.
func NewDriver(space *search.Space) *Driver {
	return &Driver{Tree: NewTree(), space: space, levels: []level{{run: search.Start(space.Machine)}}, twins: space.Machine.Twins(),
		distinct: map[int32]*search.Goal{}, detours: map[[2]int32]search.Approach{}, confused: map[[2]int32]bool{}}
}

// Drive adds the test for a sequence of functions, of which only the last may have no transition. Sequences should
// come in lexical order, since the work on a beginning is shared only with the one before.
func (d *Driver) Drive(sequence []int32) *search.Failure {
	shared := 0
	for shared < min(len(sequence), len(d.sequence)) && sequence[shared] == d.sequence[shared] {
		shared++
	}
	d.sequence, d.levels = append(d.sequence[:0], sequence...), d.levels[:shared+1]
	for i := shared; i < len(sequence); i++ {
		next, failure := d.extend(d.levels[i], sequence[:i+1])
		if failure != nil {
			d.sequence = d.sequence[:i]
			return failure
		}
		d.levels = append(d.levels, next)
	}
	last := d.levels[len(sequence)]
	if last.gap != nil {
		last.gap.Sequences++
	}
	if last.run != nil {
		d.add(last.run)
	}
	return nil
}

// extend drives the last function of a sequence whose others have come as far as l.
func (d *Driver) extend(l level, sequence []int32) (level, *search.Failure) {
	if l.run == nil {
		return l, nil
	}
	function := sequence[len(sequence)-1]
	enabling := d.space.Enabling(function)
	a := d.space.Revise(l.run, d.distinguishing(function))
	if a.Verdict != search.Found {
		a = d.space.Revise(l.run, enabling)
	}
	if a.Verdict != search.Found {
		// The input is sent all the same, which tests that the guard holds it back.
		attempt, failure := d.space.Fire(l.run, core.Call{Input: enabling.Input, Args: enabling.Args})
		if failure != nil {
			return l, failure
		}
		d.add(attempt)
		detour := d.detour(l.run.Next.State, function)
		if l.gap == nil {
			l.gap = &Gap{Functions: slices.Clone(sequence), Proved: a.Verdict == search.Impossible, Detour: detour.Verdict == search.Found}
			d.Gaps = append(d.Gaps, l.gap)
		}
		if a = detour; a.Verdict != search.Found {
			return level{gap: l.gap}, nil
		}
	}
	run, failure := d.space.Fire(a.Run, a.Call)
	return level{run, l.gap}, failure
}

// distinguishing returns the goal that a function is enabled, and that no other would show the same.
func (d *Driver) distinguishing(function int32) *search.Goal {
	if len(d.twins[function]) == 1 {
		return d.space.Enabling(function)
	}
	if d.distinct[function] == nil {
		functions := d.space.Machine.Functions
		f := functions[function]
		claims := []lang.Claim{f.Enabled()}
		for _, twin := range d.twins[function] {
			// Nothing can be done about a twin that always looks the same.
			if mimics := functions[twin].Mimics(f); twin != function && mimics != nil {
				claims = append(claims, lang.Claim{Expr: mimics})
			}
		}
		d.distinct[function] = d.space.NewGoal(f.Input, claims...)
	}
	return d.distinct[function]
}

// detour returns any way to enable a function in a state.
func (d *Driver) detour(state, function int32) search.Approach {
	a, ok := d.detours[[2]int32{state, function}]
	if ok {
		return a
	}
	goal := d.space.Enabling(function)
	arcs := d.space.Machine.On(state, goal.Input)
	if i := slices.IndexFunc(arcs, func(arc core.Arc) bool { return arc.Function == function }); i < 0 {
		a = d.space.Reach(state, goal)
	} else if r := d.space.Fired[arcs[i].ID]; r != nil {
		a = search.Approach{Run: r.Before, Call: r.Call, Verdict: search.Found}
	}
	d.detours[[2]int32{state, function}] = a
	return a
}

// add makes a run a test, and notes where another function could pass for the one that fires.
func (d *Driver) add(r *search.Run) {
	var e lang.Env
	for _, step := range d.Add(r) {
		if step.Arc == nil {
			continue
		}
		for _, twin := range d.twins[step.Arc.Function] {
			pair := [2]int32{min(twin, step.Arc.Function), max(twin, step.Arc.Function)}
			if twin == step.Arc.Function || d.confused[pair] {
				continue
			}
			instead := []core.Arc{{Does: d.space.Machine.Functions[twin]}}
			if result, _ := core.Fire(&e, step.Before.Next, instead, step.Call.Args, false); result.Shows(step.Result) {
				d.confused[pair], d.Confused = true, append(d.Confused, pair)
			}
		}
	}
}
