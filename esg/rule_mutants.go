package esg

import (
	"context"
	"fmt"
	"slices"

	"eventour/xmachine/data"
	"eventour/xmachine/expr"
)

// The system has a slightly different guard, condition or update, makes no update, or mistakes a valid value for an
// invalid one or the other way round.
const (
	ChangedGuard  MutantKind = "changed guard"
	ChangedUpdate MutantKind = "changed update"
	MissingUpdate MutantKind = "missing update"
	RefusedValue  MutantKind = "refused value"
	AcceptedValue MutantKind = "accepted value"
)

// A change is a fault in the rules of one source.
type change struct {
	source *source
	// original is replaced by mutated. An update that is mutated to nil is left out.
	original, mutated *expr.Expr
	// value, unless it is none, is one of the parameter param whose validity is mistaken.
	param int
	value expr.Value
	text  string
}

func (m *Model) ruleMutants() (mutants []Mutant) {
	if !m.ruled {
		return nil
	}
	// A fault of a source lies at the first plain event whose ways it is on.
	first := map[*source]int32{}
	for _, w := range slices.Backward(m.allWays) {
		for _, h := range w.hops {
			if first[h.source] = w.from; w.from == m.entry() || h.source.event == nil {
				first[h.source] = w.to
			}
		}
	}
	for _, l := range m.layers {
		for _, s := range l.sources {
			s.changes(m.layout, func(kind MutantKind, c change) {
				c.source, c.text = s, string(kind)+" "+c.text
				mutants = append(mutants, Mutant{kind, first[s], first[s], &c})
			})
		}
	}
	return mutants
}

// changes calls add for each fault that the rules of a source can have.
func (s *source) changes(l *layout, add func(MutantKind, change)) {
	vary := func(kind MutantKind, x *expr.Expr, scope expr.Scope, where string) {
		for _, text := range x.Variants() {
			if mutated, err := expr.Compile(text, scope, x.Type()); err == nil {
				add(kind, change{original: x, mutated: mutated, text: fmt.Sprintf("%s: %s instead of %s", where, oneLine(text), oneLine(x.Source))})
			}
		}
	}
	for _, h := range s.hops {
		if h.guard != nil {
			vary(ChangedGuard, h.guard, s.guardScope, "on "+s.graph.arcName(h.arc))
		}
	}
	for _, c := range s.conditions {
		if c.holds != nil {
			vary(ChangedGuard, c.holds, s.guardScope, "in the table of "+s.name())
		}
	}
	for _, u := range s.updates {
		where := "of " + l.names[u.Variable].Name + " in " + s.name()
		vary(ChangedUpdate, u.Value, l.before(s.Params), where)
		add(MissingUpdate, change{original: u.Value, text: where})
	}
	for i, p := range s.Params {
		values := p.Values
		if values == nil {
			values = slices.CompactFunc([]expr.Value{p.Min, p.Max}, expr.Equal)
		}
		for k, v := range slices.Concat(values, p.Invalid) {
			kind := RefusedValue
			if k >= len(values) {
				kind = AcceptedValue
			}
			add(kind, change{param: i, value: v, text: fmt.Sprintf("%s of %s in %s", v, p.Name.Name, s.name())})
		}
	}
}

// changesBySource returns the positions of the mutants of each source's rules.
func changesBySource(mutants []Mutant) map[*source][]int32 {
	changes := map[*source][]int32{}
	for i, u := range mutants {
		if u.change != nil {
			changes[u.change.source] = append(changes[u.change.source], int32(i))
		}
	}
	return changes
}

// killedChanges returns the mutants of the rules that fail a test: they accept or refuse otherwise, or show other values.
func (m *Model) killedChanges(t Test, mutants []Mutant, changes map[*source][]int32) (killed []int32) {
	if t.Choices == nil {
		return nil
	}
	var met []*source
	meet := func(ways []way) {
		for _, w := range ways {
			for _, h := range w.hops {
				met = append(met, h.source)
			}
		}
	}
	from := m.entry()
	for _, v := range t.Events {
		meet(m.between(from, v))
		met, from = append(met, m.sourceOf(v)), v
	}
	meet(m.between(from, m.exit()))
	expected, _ := m.Steps(t) // A test whose update fails expects nothing.
	done := map[*source]bool{}
	for _, s := range met {
		if done[s] {
			continue
		}
		done[s] = true
		for _, i := range changes[s] {
			r := runner{Model: m, change: *mutants[i].change}
			if r.value.Kind() != expr.Unknown && !m.gives(t, r.change) {
				continue
			}
			dead := !r.passes(t)
			if !dead && mutants[i].Kind != ChangedGuard {
				shown, err := r.steps(m.start(), t)
				dead = err == nil && !slices.EqualFunc(shown, expected, func(a, b Step) bool { return a.Expect == b.Expect })
			}
			if dead {
				killed = append(killed, i)
			}
		}
	}
	return killed
}

// gives reports whether a test has the value that a change mistakes.
func (m *Model) gives(t Test, c change) bool {
	for k, v := range t.Events {
		if m.sourceOf(v) == c.source && expr.Equal(t.Choices[k].Args[c.param], c.value) {
			return true
		}
	}
	return false
}

// Equivalent reports for each mutant whether it is proved to behave as the model does, because the rules never lead to its fault.
func (m *Model) Equivalent(ctx context.Context, mutants []Mutant) ([]bool, error) {
	proved := make([]bool, len(mutants))
	if !m.ruled {
		return proved, nil
	}
	s, err := m.newSpace(ctx, Options{Length: 2, Strength: 1})
	if err == nil {
		err = s.explore()
	}
	if err != nil {
		return nil, err
	}
	exact := s.exact()
	never := func(w way) bool {
		g := s.goals[s.firstOf[wayGoal]+w.id]
		return g.first == nil && (exact || g.verdict == data.Impossible)
	}
	for i, u := range mutants {
		from, to := m.nodes(u.From, u.To)
		switch u.Kind {
		case MissingArc, ExtraEvent:
			proved[i] = !slices.ContainsFunc(m.between(from, to), func(w way) bool { return !never(w) })
		case MissingEvent:
			proved[i] = !slices.ContainsFunc(m.allWays, func(w way) bool { return w.to == to && !never(w) })
		case ChangedGuard:
			proved[i] = ctx.Err() == nil && s.agrees(*u.change, exact)
		}
	}
	return proved, ctx.Err()
}

// agrees reports whether a changed guard or condition is proved to have the original's value wherever it is read.
func (s *space) agrees(c change, exact bool) bool {
	if !exact {
		for _, want := range []bool{true, false} {
			b := boundary{claims: []expr.Claim{{Expr: c.original, Want: want}, {Expr: c.mutated, Want: !want}}}
			for _, h := range c.source.hops {
				if h.guard == c.original {
					b.hop = h
				}
			}
			if slices.ContainsFunc(s.aimsAt(s.siteOf[c.source], &b), func(a aim) bool { return !s.search.Refutes(a.Goal) }) {
				return false
			}
		}
		return true
	}
	same := true
	s.revisit(func(h *hop) bool { return h.source == c.source }, func(h *hop, memory []expr.Value, _ bool) {
		s.env.Memory = memory
		same = same && data.Holds(expr.Claim{Expr: c.original, Want: true}, &s.env) == data.Holds(expr.Claim{Expr: c.mutated, Want: true}, &s.env)
	})
	return same
}
