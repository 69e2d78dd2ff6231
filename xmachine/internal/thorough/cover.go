package thorough

import (
	"slices"

	"eventour/xmachine/internal/core"
	"eventour/xmachine/internal/search"
)

const (
	// stepsPerTransition bounds what the targets that are not essential may add to the suite.
	stepsPerTransition = 60
	// shortSearch is the budget of one search for a way to a target.
	shortSearch = 2000
	// nearbyTargets is how many of a state's open targets are tried before a test moves on.
	nearbyTargets = 300
	// cheapRead is the most steps that are spent on reading back what an earlier test has.
	cheapRead = 2
)

// cover writes tests that meet the targets. A test takes every target that it can where it stands, goes on to the
// next in the plan if that is near, and ends when the bound leaves only room to read the memory back.
func (b *builder) cover() {
	b.plan()
	b.credit()
	b.stepLimit = b.steps - b.givenSteps + b.MaxLength*10 + stepsPerTransition*len(b.arcs)
	for _, t := range b.targets {
		for b.wanted(t) && b.current.run.Length > 0 && b.takeNearby() {
		}
		if b.wanted(t) {
			b.pursue(t)
			t.sought = true
		}
	}
	b.finish()
}

func (b *builder) wanted(t *target) bool {
	affordable := (b.steps < b.stepLimit || b.changed(t.goal.Input)) && !b.overspent()
	return !t.settled() && !b.Cancelled() && (t.count != nil || t.essential || affordable)
}

// takeNearby meets a target with the next step if it can, and leaves until last those that empty a variable.
func (b *builder) takeNearby() bool {
	r := b.current.run
	open := slices.DeleteFunc(b.open[r.Next.State], func(t *target) bool { return !b.wanted(t) })
	b.open[r.Next.State] = open
	before, _ := b.fullness(r.Next.Memory)
	var chosen *target
	for _, t := range open[:min(len(open), nearbyTargets)] {
		args, ok := b.Meet(t.goal, r.Next.Memory)
		if !ok || t.times > repeats {
			continue
		}
		step := b.try(r, core.Call{Input: t.goal.Input, Args: args})
		if step == nil {
			continue
		}
		if after, _ := b.fullness(step.Next.Memory); after >= before && step.Next.State == r.Next.State {
			chosen = t
			break
		} else if chosen == nil {
			chosen = t
		}
	}
	return chosen != nil && b.continueTo(chosen, 0)
}

// pursue meets a target in the current test if it is near, and otherwise in a new one.
func (b *builder) pursue(t *target) {
	states := slices.DeleteFunc(slices.Clone(t.states), func(state int32) bool { return b.Refuted(state, t.goal) })
	if len(states) == 0 {
		t.impossible = true
		return
	}
	t.states = states
	a := b.approach(t)
	if a.Verdict != search.Found {
		t.impossible = a.Verdict == search.Impossible
		return
	}
	if b.current.run.Length > 0 && t.times <= repeats && b.continueTo(t, a.Run.Length+1) {
		return
	}
	// A draft that is too long is tried with fewer repeats, and at last is cut short in its reading back.
	for times := t.times; ; times -= 1 + times/8 {
		step := b.perform(t, a, times)
		if step == nil {
			// Only a step that is not allowed meets the target.
			t.impossible = true
			return
		}
		if d := b.doubtAfter(draft{run: step}, t); times <= 1 || b.fits(d) {
			b.finish()
			b.accept(d, t, a.Run)
			return
		}
	}
}

// approach finds a way to a target from the start.
func (b *builder) approach(t *target) search.Approach {
	if t.fill {
		if a := b.filledApproach(t.states, t.goal); a.Verdict == search.Found {
			return a
		}
	}
	a := b.shortApproach(t.states, t.goal)
	if a.Verdict == search.Found || t.count == nil && (!t.essential || t.pins != nil) || b.overspent() {
		return a
	}
	verdict := search.Impossible
	for _, state := range t.states {
		if a = b.Seek(state, t.goal); a.Verdict == search.Found {
			return a
		} else if b.overspent() {
			return search.Approach{}
		} else if a.Verdict == search.Unknown {
			verdict = search.Unknown
		}
	}
	return search.Approach{Verdict: verdict}
}

// shortApproach searches briefly from the start, and from a known way into each state.
func (b *builder) shortApproach(states []int32, g *search.Goal) search.Approach {
	budget := shortSearch
	if b.overspent() {
		budget = 0
	}
	a := b.Towards(b.start, states, g, b.MaxLength, budget)
	for _, state := range states[:min(len(states), fewStates)] {
		if runs := b.At[state]; a.Verdict != search.Found && len(runs) > 0 && runs[0].Length > 0 {
			a = b.Towards(runs[0], states, g, b.MaxLength, budget/2)
		}
	}
	return a
}

// filledApproach is a way to a goal that first fills the memory, at the start and again where it arrives.
func (b *builder) filledApproach(states []int32, g *search.Goal) search.Approach {
	r := b.fill(b.start)
	a := b.Towards(r, states, g, b.MaxLength/2-r.Length, shortSearch)
	if a.Verdict != search.Found {
		return a
	}
	if fuller := b.Towards(b.fill(a.Run), states, g, 0, 0); fuller.Verdict == search.Found {
		return fuller
	}
	return a
}

// continueTo meets a target in the current test, after at most most other steps, if that fits. What those steps would
// overwrite is read back first.
func (b *builder) continueTo(t *target, most int) bool {
	d := b.current
	for attempt := 0; ; attempt++ {
		a := b.Towards(d.run, t.states, t.goal, min(most+2*attempt, b.MaxLength-d.run.Length), shortSearch)
		if a.Verdict != search.Found {
			return false
		}
		step := b.perform(t, a, t.times)
		if step == nil {
			return false
		}
		next, lost := b.advance(d, step)
		if len(lost) > 0 && attempt < 2 {
			d = b.readBack(d, lost, b.MaxLength)
			continue
		}
		if next = b.doubtAfter(next, t); !b.fits(next) {
			return false
		}
		b.accept(next, t, a.Run)
		return true
	}
}

// perform takes the step of an approach, with fresh arguments that meet other targets too, and repeats it.
func (b *builder) perform(t *target, a search.Approach, times int) *search.Run {
	at, input := a.Run.Next, t.goal.Input
	args := a.Call.Args
	for range 4 {
		if fresh := pinned(b.Machine.Inputs[input].Draw(b.random), t.pins); b.hold(t.goal.Claims, at.Memory, fresh) {
			args = fresh
			break
		}
	}
	if t.invalid != nil {
		return b.Try(a.Run, core.Call{Input: input, Args: pinned(args, t.invalid)})
	}
	step := b.try(a.Run, core.Call{Input: input, Args: b.pack(t, b.open[at.State], at.Memory, args)})
	if step == nil {
		step = b.try(a.Run, a.Call)
	}
	if step == nil || times <= 1 {
		return step
	}
	return b.repeat(step, times-1)
}

// repeat sends the input of a step again, with new data but the same choices, such as the key to store under. It stops
// after the first step that the guard holds back.
func (b *builder) repeat(first *search.Run, times int) *search.Run {
	in, r := b.Machine.Inputs[first.Call.Input], first
	chooses := make([]bool, len(in.Params))
	for _, c := range first.Arc.Does.Cases() {
		for _, param := range c.Expr.Params {
			chooses[param] = in.Params[param].Values != nil
		}
	}
	guard := b.Enabling(first.Arc.Function).Claims
	for ; times > 0 && r.Arc == first.Arc; times-- {
		args := in.Draw(b.random)
		for param, same := range chooses {
			if same {
				args[param] = first.Call.Args[param]
			}
		}
		if !b.hold(guard, r.Next.Memory, args) {
			if solved, verdict := b.Solve(r.Next.Memory, []search.Leg{{Input: first.Call.Input, Claims: guard, Args: args}}); verdict == search.Found {
				args = solved[0]
			}
		}
		next := b.try(r, core.Call{Input: first.Call.Input, Args: args})
		if next == nil {
			break
		}
		r = next
	}
	return r
}

// doubtAfter doubts the memory after a target's step. A variable that takes long to read back is left out if that was
// done after this transition before, unless the step stores its arguments there or was repeated.
func (b *builder) doubtAfter(d draft, t *target) draft {
	f := &core.Function{}
	if d.run.Arc != nil {
		f = d.run.Arc.Does
	}
	return b.doubt(d, func(v, cost int) bool {
		update := f.Update(v)
		return cost <= cheapRead || !b.checked[checkAt(d.run, v)] || update != nil && len(update.Params) > 0 || t.times > repeats
	})
}

// accept makes a draft the current one, and marks the targets that its step after the run before meets.
func (b *builder) accept(d draft, t *target, before *search.Run) {
	b.current, t.met = d, true
	step := d.run.Steps()[before.Length]
	for _, other := range b.open[before.Next.State] {
		if !other.met && other.times == 1 && b.metBy(other, step) {
			other.met = true
		}
	}
}
