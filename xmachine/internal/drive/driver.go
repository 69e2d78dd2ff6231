package drive

import (
	"slices"

	"eventour/xmachine/expr"
	"eventour/xmachine/internal/core"
	"eventour/xmachine/internal/search"
)

// A Driver is the test function: it finds an enabling input for each function of a sequence.
type Driver struct {
	*Tree
	Gaps []*Gap
	// Confused lists the pairs of functions that some step of a test does not tell apart.
	Confused [][2]int32

	space    *search.Space
	refusals bool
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

// A level is how far a sequence has come. The run is nil after a function that no detour reaches either; the
// state is still known, so the next function gets a detour of its own.
type level struct {
	state int32
	run   *search.Run
	gap   *Gap
}

// NewDriver returns a driver that adds tests to a tree. Unless refusals is set, they will have no step that is refused.
func NewDriver(space *search.Space, tree *Tree, refusals bool) *Driver {
	return &Driver{Tree: tree, space: space, refusals: refusals,
		levels: []level{{state: space.Machine.Start.State, run: search.Start(space.Machine)}}, twins: space.Machine.Twins(),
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
	function := sequence[len(sequence)-1]
	next, enabling := level{state: l.state, gap: l.gap}, d.space.Enabling(function)
	if arc := d.transition(l.state, function); arc != nil {
		next.state = arc.To
	} else if !d.refusals {
		return l, nil
	}
	var a search.Approach
	if l.run != nil {
		if a = d.space.Revise(l.run, d.distinguishing(function)); a.Verdict != search.Found {
			a = d.space.Revise(l.run, enabling)
		}
	}
	if a.Verdict != search.Found && l.run != nil {
		// The input is sent all the same, which tests that the guard holds it back.
		attempt, failure := d.space.Fire(l.run, core.Call{Input: enabling.Input, Args: enabling.Args})
		if failure != nil {
			return l, failure
		}
		d.add(attempt)
	}
	if verdict := a.Verdict; verdict != search.Found {
		if a = d.detour(l.state, function); next.gap == nil {
			next.gap = &Gap{Functions: slices.Clone(sequence), Proved: verdict == search.Impossible, Detour: a.Verdict == search.Found}
			d.Gaps = append(d.Gaps, next.gap)
		}
	}
	var failure *search.Failure
	if a.Verdict == search.Found {
		next.run, failure = d.space.Fire(a.Run, a.Call)
	}
	return next, failure
}

func (d *Driver) transition(state, function int32) *core.Arc {
	arcs := d.space.Machine.On(state, d.space.Machine.Functions[function].Input)
	if i := slices.IndexFunc(arcs, func(arc core.Arc) bool { return arc.Function == function }); i >= 0 {
		return &arcs[i]
	}
	return nil
}

// distinguishing returns the goal that a function is enabled, and that no other would show the same.
func (d *Driver) distinguishing(function int32) *search.Goal {
	if len(d.twins[function]) == 1 {
		return d.space.Enabling(function)
	}
	if d.distinct[function] == nil {
		functions := d.space.Machine.Functions
		f := functions[function]
		claims := []expr.Claim{f.Enabled()}
		for _, twin := range d.twins[function] {
			// Nothing can be done about a twin that always looks the same.
			if mimics := functions[twin].Mimics(f); twin != function && mimics != nil {
				claims = append(claims, expr.Claim{Expr: mimics})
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
	if arc := d.transition(state, function); arc == nil {
		a = d.space.Seek(state, d.space.Enabling(function))
	} else if r := d.space.Fired[arc.ID]; r != nil {
		a = search.Approach{Run: r.Before, Call: r.Call, Verdict: search.Found}
	}
	d.detours[[2]int32{state, function}] = a
	return a
}

// add makes a run a test, and notes where another function could pass for the one that fires.
func (d *Driver) add(r *search.Run) {
	if !d.refusals && r.Arc == nil && r.Length > 0 {
		r = r.Before
	}
	var e expr.Env
	for _, step := range d.Require(r) {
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
