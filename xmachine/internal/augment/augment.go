// Package augment adds tests to a machine's suite after a change. It picks target functions, orders them by past
// results, and searches for runs that exercise each condition of their guards both ways and at its boundary.
package augment

import (
	"context"
	"math/rand/v2"
	"slices"

	"eventour/xmachine/expr"
	"eventour/xmachine/internal/core"
	"eventour/xmachine/internal/mutate"
	"eventour/xmachine/internal/search"
)

// Why says what makes a function a target.
type Why string

// An Uncovered function has a transition that no old test fires any more. Only that transition is sought.
const (
	New       Why = "new"
	Changed   Why = "changed"
	Failed    Why = "failed"
	Uncovered Why = "uncovered"
)

// A Target is a function that the added tests aim at.
type Target struct {
	Function int32
	Why      Why
	// Arcs are those of its transitions that are aimed at.
	Arcs []core.Arc
	// Passed and Failed count the old tests through the function. Probability is its posterior among the targets.
	Passed, Failed int
	Probability    float64
	Goals          []*Goal
}

// A Probe is an input to send in a state where it has lost a transition or never had one.
type Probe struct {
	State, Input int32
	// Function is the one whose transition is gone, or -1.
	Function int32
}

// A Work is one augmentation.
type Work struct {
	// Space is what the machine is known to reach.
	*search.Space
	// Targets are in the order of the search, once [Work.Prepare] has been called.
	Targets []*Target
	// Old are the tests that were replayed, and Added the new ones.
	Old, Added []*search.Run

	// refusals says whether an added test may have a step that the machine refuses.
	refusals bool
	random   *rand.Rand
	// known holds the shortest runs to each state, once asked for, and dead the states that are proved out of reach.
	known [][]*search.Run
	dead  []bool
	// sent holds some of the tests' steps, by their state and input.
	sent map[[2]int32][]*search.Run
	// old holds each distinct beginning of an old test, by the state that it ends in.
	old   [][]*search.Run
	next  map[branch]*search.Run
	start *search.Run
	calls callGraph
	fired []bool
	// open lists the goals that a step might yet meet, by its state and input.
	open map[[2]int32][]*Goal
	// through lists the added tests that send each input in each state.
	through map[[2]int32][]*search.Run
	exposer *mutate.Exposer
}

type branch struct {
	from *search.Run
	call int32
}

// Begin explores the machine. Unless refusals is set, no added test will have a step that it refuses.
func Begin(ctx context.Context, m *core.Machine, seed uint64, refusals bool) *Work {
	w := &Work{Space: search.Explore(search.NewSolver(ctx, m, seed)), random: rand.New(rand.NewPCG(seed, 1)),
		known: make([][]*search.Run, len(m.Out)), sent: map[[2]int32][]*search.Run{}, old: make([][]*search.Run, len(m.Out)),
		next: map[branch]*search.Run{}, start: search.Start(m), calls: callGraph{}, fired: make([]bool, len(m.Arcs)), open: map[[2]int32][]*Goal{},
		through: map[[2]int32][]*search.Run{}, refusals: refusals}
	w.exposer = mutate.NewExposer(w.Space, refusals)
	w.old[m.Start.State] = []*search.Run{w.start}
	_, w.dead = w.Dead()
	return w
}

// Replay records an old test, given as positions in calls.
func (w *Work) Replay(calls []core.Call, test []int32) *search.Failure {
	r, last := w.start, int32(start)
	for _, call := range test {
		next := w.next[branch{r, call}]
		if next == nil {
			var failure *search.Failure
			if next, failure = w.Fire(r, calls[call]); failure != nil {
				return failure
			}
			w.next[branch{r, call}], w.old[next.Next.State] = next, append(w.old[next.Next.State], next)
			w.remember(next)
		}
		if r = next; r.Arc != nil {
			w.calls[[2]int32{last, r.Arc.Function}]++
			last, w.fired[r.Arc.ID] = r.Arc.Function, true
		}
	}
	w.Old = append(w.Old, r)
	return nil
}

// remember keeps a step to start searches from. Once there are many it takes the place of a random one.
func (w *Work) remember(step *search.Run) {
	if key := [2]int32{step.Before.Next.State, step.Call.Input}; len(w.sent[key]) < pooled {
		w.sent[key] = append(w.sent[key], step)
	} else {
		w.sent[key][w.random.IntN(pooled)] = step
	}
}

// Plan gives the targets their goals, and adds a goal for each other transition that the old tests do not fire.
func (w *Work) Plan(targets []*Target) {
	byFunction := map[int32]*Target{}
	for _, t := range targets {
		byFunction[t.Function] = t
		t.Goals = w.goalsOf(t)
	}
	for _, arc := range w.Machine.Distinct() {
		t := byFunction[arc.Function]
		if w.fired[arc.ID] || t != nil && slices.Contains(t.Arcs, arc) {
			continue
		}
		if t == nil {
			t = &Target{Function: arc.Function, Why: Uncovered}
			byFunction[arc.Function], targets = t, append(targets, t)
		}
		g := w.firing(arc)
		g.Restores, t.Goals = true, append(t.Goals, g)
	}
	w.Targets = targets
}

// Prepare orders the targets, whose results must be set, and finds which goals the old tests meet.
func (w *Work) Prepare(probes []Probe) (sent []*Goal) {
	orderTargets(w.Targets, w.calls.Priors(len(w.Machine.Functions)))
	for _, p := range probes {
		sent = append(sent, w.probing(p))
	}
	all := append(w.Goals(), sent...)
	for _, g := range all {
		for _, state := range g.States {
			w.open[[2]int32{state, g.Input}] = append(w.open[[2]int32{state, g.Input}], g)
		}
	}
	for _, runs := range w.old {
		for _, r := range runs {
			if r.Length > 0 && !w.Cancelled() {
				w.credit(r)
			}
		}
	}
	for _, g := range all {
		g.Before = g.Outcome
	}
	return sent
}

// Goals returns those of the targets, in order.
func (w *Work) Goals() (goals []*Goal) {
	for _, t := range w.Targets {
		goals = append(goals, t.Goals...)
	}
	return goals
}

// Add makes a run a new test, and credits the goals that it meets on its way.
func (w *Work) Add(r *search.Run) {
	if !w.refusals {
		r = w.accepted(r)
	}
	if r.Length == 0 {
		return
	}
	w.Added = append(w.Added, r)
	for _, step := range r.Steps() {
		w.remember(step)
		if key := [2]int32{step.Before.Next.State, step.Call.Input}; len(w.through[key]) == 0 || w.through[key][len(w.through[key])-1] != r {
			w.through[key] = append(w.through[key], r)
		}
		if w.credit(step); step.Arc != nil {
			w.fired[step.Arc.ID] = true
		}
	}
}

// accepted returns a run without its refused steps, which change nothing. It keeps those with an invalid argument.
func (w *Work) accepted(r *search.Run) *search.Run {
	kept := w.start
	for _, step := range r.Steps() {
		if step.Arc != nil || w.Machine.Inputs[step.Call.Input].Rejects(step.Call.Args) {
			kept = &search.Run{Before: kept, Length: kept.Length + 1, Call: step.Call, Result: step.Result}
		}
	}
	return kept
}

// Unfired counts the transitions that no test fires.
func (w *Work) Unfired() (n int) {
	for _, arc := range w.Machine.Distinct() {
		if !w.fired[arc.ID] {
			n++
		}
	}
	return n
}

// Tests returns the added runs, without those that another one repeats or continues.
func (w *Work) Tests() []*search.Run {
	type edge struct {
		from int
		call string
	}
	nodes, continued, ends := map[edge]int{}, map[int]bool{}, make([]int, len(w.Added))
	for i, r := range w.Added {
		for _, step := range r.Steps() {
			e := edge{ends[i], string(expr.AppendKey(expr.AppendKey(nil, expr.OfInt(int64(step.Call.Input))), step.Call.Args...))}
			if nodes[e] == 0 {
				nodes[e] = len(nodes) + 1
			}
			continued[e.from], ends[i] = true, nodes[e]
		}
	}
	var tests []*search.Run
	for i, r := range w.Added {
		if !continued[ends[i]] {
			continued[ends[i]], tests = true, append(tests, r)
		}
	}
	return tests
}
