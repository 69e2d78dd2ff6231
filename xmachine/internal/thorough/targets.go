package thorough

import (
	"slices"

	"eventour/xmachine/expr"
	"eventour/xmachine/internal/core"
	"eventour/xmachine/internal/search"
)

const (
	// mostPairs bounds the pairs of values that are sought, over all functions.
	mostPairs = 20_000
	// A function with up to fewStates transitions has its comparisons tried in each of their states.
	fewStates = 4
	// repeats is how often in a row a transition fires that piles nothing up in the memory.
	repeats = 5
	// fewestRepeats stand for those in a given test, since a guard or the bound may have ended them sooner.
	fewestRepeats = 2
)

// A target is a kind of step that some test should take, and then read the memory back.
type target struct {
	states []int32
	goal   *search.Goal
	pins   []pin
	// count is where the report counts it. A target without one is sought briefly and, unless it is essential, only
	// while the suite is small.
	count     *Count
	essential bool
	// name describes it to the user.
	name Miss
	// invalid, unless nil, replaces an argument of the step, which must then be refused.
	invalid []pin
	// fill asks for a memory with content to lose, and times for that many steps in a row.
	fill  bool
	times int
	// A target is met, or proved impossible, or was sought in vain.
	met, impossible, sought bool
}

func (t *target) settled() bool { return t.met || t.impossible || t.sought }

// aim adds a target for a step in one of the states at which the claims hold.
func (b *builder) aim(input int32, states []int32, claims ...expr.Claim) *target {
	t := &target{states: states, goal: b.NewGoal(input, claims...), times: 1}
	b.targets = append(b.targets, t)
	for _, state := range states {
		b.open[state] = append(b.open[state], t)
	}
	return t
}

// plan lists the targets, in the order in which they are sought.
func (b *builder) plan() {
	m := b.Machine
	b.open = make([][]*target, len(m.Out))
	byFunction, byInput := make([][]int32, len(m.Functions)), make([][]int32, len(m.Inputs))
	for _, arc := range b.arcs {
		byFunction[arc.Function] = append(byFunction[arc.Function], arc.From)
		if !slices.Contains(byInput[arc.Input], arc.From) {
			byInput[arc.Input] = append(byInput[arc.Input], arc.From)
		}
	}
	if len(m.Scope) > 0 || b.CheckStates {
		for _, arc := range b.arcs {
			b.aimAtMemory(arc.From, arc.Input, arc.Does, arc.Does.Enabled())
		}
	}
	for function, states := range byFunction {
		if len(states) > 0 && !b.Cancelled() {
			b.aimAtArguments(int32(function), states)
			b.aimAtComparisons(int32(function), states)
		}
	}
	// A value that no function takes is sent all the same.
	for input, states := range byInput {
		for pins := range combinations(m.Inputs[input], 1) {
			if len(states) > 0 {
				b.aimAtPins(int32(input), states, pins).count = &b.report.Values
			}
		}
	}
	b.aimAtInvalid()
	if len(m.Scope) > 0 {
		b.aimAtRepetition()
		b.aimAtRefusals()
	}
}

// aimAtMemory asks for a step while each variable has content to lose, and for each update to change its variable.
func (b *builder) aimAtMemory(state, input int32, f *core.Function, claims ...expr.Claim) {
	states := []int32{state}
	aim := func(more ...expr.Claim) { b.aim(input, states, slices.Concat(claims, more)...).fill = true }
	for v, filled := range b.filled {
		var changes []expr.Claim
		if update := f.Update(v); update != nil {
			changes = []expr.Claim{{Expr: expr.Same(update, b.Machine.Variable(v))}}
			aim(changes...)
		}
		for _, claim := range filled {
			if b.live[state][v] {
				aim(append(changes, claim)...)
			}
		}
	}
	aim()
}

func (b *builder) aimAtPins(input int32, states []int32, pins []pin, claims ...expr.Claim) *target {
	more, text := pinClaims(b.Machine.Inputs[input], pins)
	t := b.aim(input, states, append(more, claims...)...)
	t.pins, t.name.Text, t.goal.Args = pins, text, pinned(t.goal.Args, pins)
	t.goal.Within = narrowed(b.Machine.Inputs[input], pins)
	return t
}

// aimAtArguments asks for each notable value, and each combination of them up to the strength, at a step that fires the function.
func (b *builder) aimAtArguments(function int32, states []int32) {
	f := b.Machine.Functions[function]
	in := b.Machine.Inputs[f.Input]
	strength := min(b.Strength, len(in.Params))
	for _, row := range b.coveringRows(function, strength) {
		b.aimAtPins(f.Input, states, row, f.Enabled()).essential = true
	}
	left := countCombinations(in, strength)
	for pins := range combinations(in, strength) {
		if strength < 2 {
			break
		} else if b.pairs++; b.pairs > mostPairs {
			b.report.Pairs.Total += left
			break
		}
		left--
		t := b.aimAtPins(f.Input, states, pins, f.Enabled())
		t.count, t.name.Function = &b.report.Pairs, function
	}
	for pins := range combinations(in, 1) {
		b.aimAtPins(f.Input, states, pins, f.Enabled()).essential = true
	}
}

// aimAtInvalid asks for each invalid value in a step that would otherwise fire, and change the memory if any can.
func (b *builder) aimAtInvalid() {
	chosen := make([]*core.Arc, len(b.Machine.Inputs))
	for i, arc := range b.arcs {
		if old := chosen[arc.Input]; old == nil || len(old.Does.Updates) == 0 && len(arc.Does.Updates) > 0 {
			chosen[arc.Input] = &b.arcs[i]
		}
	}
	for input, arc := range chosen {
		for param, p := range b.Machine.Inputs[input].Params {
			for i := 0; i < len(p.Invalid) && arc != nil; i++ {
				t := b.aim(arc.Input, []int32{arc.From}, arc.Does.Enabled())
				t.invalid, t.count = []pin{{param, p.Invalid[i]}}, &b.report.Invalid
				t.name = Miss{arc.Function, p.Name.Name + " = " + p.Invalid[i].String()}
			}
		}
	}
}

// metBy reports whether a step is of the target's kind, however often it is taken.
func (b *builder) metBy(t *target, step *search.Run) bool {
	call := step.Call
	switch {
	case t.goal.Input != call.Input:
		return false
	case t.invalid != nil:
		return expr.Equal(call.Args[t.invalid[0].param], t.invalid[0].value)
	}
	return !b.Machine.Inputs[call.Input].Rejects(call.Args) && b.hold(t.goal.Claims, step.Before.Next.Memory, call.Args)
}

// aimAtComparisons asks for each case of each condition, at a step where it decides its expression if there is
// one, and else at any.
func (b *builder) aimAtComparisons(function int32, states []int32) {
	f := b.Machine.Functions[function]
	// Boundaries go first, since they meet the plain cases too.
	for _, c := range slices.Backward(f.Cases()) {
		decides := append(slices.Clip(c.Deciding), c.Claim)
		if len(states) <= fewStates && len(states) > 1 {
			for i := range states {
				b.aim(f.Input, states[i:i+1], decides...)
			}
		}
		t := b.aim(f.Input, states, decides...)
		if len(c.Deciding) > 0 {
			t.essential, t = true, b.aim(f.Input, states, append(reached(f, c), c.Claim)...)
		}
		t.count, t.name = &b.report.Comparisons, Miss{function, c.Text}
	}
}

// reached returns what must hold for a function to look at a case's expression at all.
func reached(f *core.Function, c expr.Case) []expr.Claim {
	if last := c.Deciding[len(c.Deciding)-1]; last == f.Enabled() {
		return []expr.Claim{last}
	}
	return nil
}

// aimAtRepetition asks for each loop several times in a row, and for as long as a test allows if it piles up.
func (b *builder) aimAtRepetition() {
	for _, arc := range b.arcs {
		if arc.From != arc.To {
			continue
		}
		t := b.aim(arc.Input, []int32{arc.From}, arc.Does.Enabled())
		if t.times = repeats; slices.ContainsFunc(arc.Does.Updates, func(u core.Update) bool { return slices.Contains(u.Value.Memory, u.Variable) }) {
			t.times, t.essential = b.MaxLength, true
		}
	}
}

// aimAtRefusals asks for each input to be refused in each state where it can be, since that must change nothing.
func (b *builder) aimAtRefusals() {
	for state := range int32(len(b.Machine.Out)) {
		if !b.Refusals || len(b.At[state]) == 0 || !slices.Contains(b.live[state], true) {
			continue
		}
		for input := range int32(len(b.Machine.Inputs)) {
			var claims []expr.Claim
			for _, arc := range b.Machine.On(state, input) {
				claims = append(claims, expr.Claim{Expr: arc.Does.Guard})
			}
			if len(claims) == 0 {
				b.aim(input, []int32{state}).fill = true
			} else if !b.Machine.Inputs[input].Refute(nil, claims...) {
				b.aimAtMemory(state, input, &core.Function{}, claims...)
			}
		}
	}
}

func (b *builder) countTargets() {
	for _, t := range b.targets {
		if t.count == nil || t.impossible {
			continue
		}
		if t.count.add(t.met); !t.met && t.count != &b.report.Values {
			b.report.Missed = append(b.report.Missed, t.name)
		}
	}
}
