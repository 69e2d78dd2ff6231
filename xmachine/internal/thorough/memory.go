package thorough

import (
	"slices"
	"strings"

	"eventour/xmachine/expr"
	"eventour/xmachine/internal/core"
	"eventour/xmachine/internal/mutate"
	"eventour/xmachine/internal/search"
)

// memory is what the builder knows about reading a machine's variables back.
type memory struct {
	exposer *mutate.Exposer
	// intact is the machine as a mutant without changes, to run from wrong configurations.
	intact *mutate.Mutant
	// live says for each state and variable whether a test may be able to read it from there.
	live [][]bool
	// filled has for each declared variable the claims that it has content to lose.
	filled [][]expr.Claim
	// checked holds what the tests added so far read back.
	checked map[check]bool
	// misses counts, by kind of doubt, the searches that found no way to read it back.
	misses map[[2]int]int
}

// A check is the reading back of a variable, or of the state, after a transition or a refusal.
type check struct {
	arc      int32
	variable int
}

// These stand for a transition and for a variable in a check.
const refusal, theState = -1, -1

func checkAt(step *search.Run, variable int) check {
	if step.Arc == nil {
		return check{refusal, variable}
	}
	return check{step.Arc.ID, variable}
}

func newMemory(s *search.Space, refusals bool) memory {
	m := s.Machine
	mem := memory{exposer: mutate.NewExposer(s, refusals), intact: mutate.New(m),
		checked: map[check]bool{}, misses: map[[2]int]int{}}
	for _, distances := range mem.exposer.Distances {
		live := make([]bool, len(distances))
		for v, distance := range distances {
			live[v] = distance > 0
		}
		mem.live = append(mem.live, live)
	}
	for v, name := range m.Scope[:m.Declared()] {
		filled := []expr.Claim{{Expr: expr.Same(m.Variable(v), expr.Constant(m.Start.Memory[v]))}}
		several := map[expr.Kind]string{expr.List: "len($) > 1 && $[0] != $[-1]", expr.Object: "len($) > 1"}[name.Type.Kind]
		if several != "" && name.Type.Fields() == nil {
			x, _ := expr.Compile(strings.ReplaceAll(several, "$", name.Name), expr.Scope{Memory: m.Scope}, expr.Type{}) // It suits the type.
			filled = append(filled, expr.Claim{Expr: x, Want: true})
		}
		mem.filled = append(mem.filled, filled)
	}
	return mem
}

// wrongValues returns what a faulty system might hold in a variable after a step: the value from before the step, the
// initial one, or a slip. A position holds no value where it has none to offer.
func (b *builder) wrongValues(step *search.Run, v int) []expr.Value {
	values := append([]expr.Value{step.Before.Next.Memory[v], b.Machine.Start.Memory[v]}, expr.Slips(step.Next.Memory[v], b.Machine.Scope[v].Type)...)
	for i, value := range values {
		same := func(other expr.Value) bool { return expr.Equal(value, other) }
		if same(step.Next.Memory[v]) || slices.ContainsFunc(values[:i], same) {
			values[i] = expr.Value{}
		}
	}
	return values
}

// fullness measures how much a memory has to lose. Variables with equal values count for a little less, since a
// system could confuse them unnoticed.
func (b *builder) fullness(memory []expr.Value) (filled, distinct int) {
	b.env.Memory = memory
	for v, claims := range b.filled {
		for _, claim := range claims {
			if claim.Holds(&b.env) {
				filled++
			}
		}
		if !slices.ContainsFunc(memory[:v], func(other expr.Value) bool { return expr.Equal(memory[v], other) }) {
			distinct++
		}
	}
	return filled, distinct
}

// fill extends a run, within its state and to a third of the bound, by the steps that give most variables content.
func (b *builder) fill(r *search.Run) *search.Run {
	stays := func(arc *core.Arc) bool { return arc.From == arc.To && len(arc.Does.Updates) > 0 }
	for r.Length < b.MaxLength/3 {
		calls := b.Calls(r.Next, stays)
		b.random.Shuffle(len(calls), func(i, j int) { calls[i], calls[j] = calls[j], calls[i] })
		before, _ := b.fullness(r.Next.Memory)
		best, most := r, 0
		for _, call := range calls {
			next := b.Try(r, call)
			if next == nil || next.Next.State != r.Next.State {
				continue
			}
			filled, distinct := b.fullness(next.Next.Memory)
			if score := 2*filled + distinct; filled > before && score > most {
				best, most = next, score
			}
		}
		if best == r {
			break
		}
		r = best
	}
	return r
}

// checksOf lists what a test could read back after a transition.
func (b *builder) checksOf(arc core.Arc) []check {
	var checks []check
	for v, live := range b.live[arc.To] {
		if live {
			checks = append(checks, check{arc.ID, v})
		}
	}
	return checks
}

// checkRemaining gives tests of their own to the checks that did not fit beside others.
func (b *builder) checkRemaining() {
	for _, arc := range b.arcs {
		for _, c := range b.checksOf(arc) {
			if b.checked[c] || b.overspent() {
				continue
			}
			step := b.Fired[arc.ID]
			if !b.checkAfter(step, c) {
				if a := b.filledApproach([]int32{arc.From}, b.Enabling(arc.Function)); a.Verdict == search.Found {
					b.checkAfter(b.try(a.Run, a.Call), c)
				}
			}
		}
	}
}

// checkAfter adds a test that makes a check after a step, and as many other open ones as the bound allows.
func (b *builder) checkAfter(step *search.Run, c check) bool {
	if step == nil {
		return false
	}
	d := b.doubt(draft{run: step}, func(v, _ int) bool { return v == c.variable })
	if len(d.doubts) == 0 {
		return false
	}
	d = b.doubt(d, func(v, _ int) bool { return v != c.variable && !b.checked[check{c.arc, v}] })
	d = b.readBack(d, d.doubts[:1], step.Length+unbounded)
	b.commit(b.readBack(d, d.doubts, b.MaxLength))
	return b.checked[c]
}

func (b *builder) countChecks() {
	for _, arc := range b.arcs {
		for _, c := range b.checksOf(arc) {
			if arc.Does.Update(c.variable) != nil {
				b.report.Updates.add(b.checked[c])
			} else {
				b.report.Unchanged.add(b.checked[c])
			}
		}
	}
}
