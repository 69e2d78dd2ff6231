package esg

import (
	"fmt"
	"slices"
	"strconv"

	"eventour/xmachine/expr"
)

// A runner carries out the rules of a model. It serves one goroutine, and never changes a memory that it is given.
type runner struct {
	*Model
	env expr.Env
	// change is the zero value unless the runner is a mutant.
	change
	// faults has one for each expression that could not be evaluated.
	faults []fault
}

type fault struct {
	source *source
	expr   *expr.Expr
	err    *expr.Error
}

func (r *runner) eval(s *source, x *expr.Expr) (expr.Value, bool) {
	if x == r.original {
		x = r.mutated
	}
	v, err := x.Eval(&r.env)
	if err != nil && !slices.ContainsFunc(r.faults, func(f fault) bool { return f.expr == x }) {
		r.faults = append(r.faults, fault{s, x, err})
	}
	return v, err == nil
}

// holds reports whether a guard or a condition has the value.
func (r *runner) holds(s *source, x *expr.Expr, memory []expr.Value, want bool) bool {
	r.env.Memory = memory
	v, ok := r.eval(s, x)
	return ok && v.Bool() == want
}

// valid reports whether the latest step's arguments were.
func (m *Model) valid(memory []expr.Value) bool { return memory[m.layout.variables].Bool() }

// perform returns the memory that the guards after a plain event read, or nil if the arguments break its constraint or
// an update fails.
func (r *runner) perform(s *source, memory, args []expr.Value) []expr.Value {
	r.env.Args = args
	for _, x := range s.constraints {
		if !r.holds(s, x, memory, true) {
			return nil
		}
	}
	valid := s.Invalid(args) < 0
	if s == r.source && r.value.Kind() != expr.Unknown && expr.Equal(args[r.param], r.value) {
		if valid {
			return nil
		}
		valid = true
	}
	var after []expr.Value
	switch {
	case valid && len(s.updates) > 0:
		if after = r.update(s, memory); after == nil {
			return nil
		}
	case valid != r.valid(memory) || len(args) > 0 && s.slots != nil:
		after = slices.Clone(memory)
	default:
		return memory
	}
	after[r.layout.variables] = expr.OfBool(valid)
	for i, slot := range s.slots {
		if slot >= 0 {
			after[slot] = args[i]
		}
	}
	return after
}

// update returns a new memory, or nil after a fault.
func (r *runner) update(s *source, memory []expr.Value) []expr.Value {
	r.env.Memory = memory
	after := slices.Clone(memory)
	for _, u := range s.updates {
		if u.Value == r.original && r.mutated == nil {
			continue
		}
		v, ok := r.eval(s, u.Value)
		if !ok {
			return nil
		}
		after[u.Variable] = v
	}
	return after
}

var noRule = []int32{-1}

// applying returns the positions of the rules whose computed conditions are met after an event, or else only -1.
func (r *runner) applying(s *source, after []expr.Value) (rules []int32) {
	for i, rule := range s.rules {
		met := true
		for k, c := range s.conditions {
			met = met && (c.holds == nil || rule.when[k] == Either || r.holds(s, c.holds, after, rule.when[k] == Yes))
		}
		if met {
			rules = append(rules, int32(i))
		}
	}
	if rules == nil {
		return noRule
	}
	return rules
}

// chooses reports whether a rule of the table, or -1, lets a step leave by the hop, whatever its guard.
func (h *hop) chooses(rule int32, valid bool) bool {
	if h.byTable && (rule < 0 || !slices.Contains(h.source.rules[rule].then, h.to)) {
		return false
	}
	return valid || h.namesValid || h.byTable && h.source.rules[rule].namesValid
}

// travel returns the memory at the end of a way, or nil if it is closed. Unless at is nil, it is called with the memory
// that each hop's guard reads, as far as the way goes.
func (r *runner) travel(w *way, memory []expr.Value, rule int32, at func(*hop, []expr.Value)) []expr.Value {
	for k, h := range w.hops {
		if k > 0 && len(h.source.updates) > 0 {
			if memory = r.update(h.source, memory); memory == nil {
				return nil
			}
		}
		if at != nil {
			at(h, memory)
		}
		if k == 0 && !h.chooses(rule, r.valid(memory)) || h.guard != nil && !r.holds(h.source, h.guard, memory, true) {
			return nil
		}
	}
	return memory
}

// stuck reports whether no way is open after a plain event.
func (r *runner) stuck(v int32, after []expr.Value, rule int32) bool {
	for i := range r.ways[v] {
		if r.travel(&r.ways[v][i], after, rule, nil) != nil {
			return false
		}
	}
	return true
}

// problem describes a fault.
func (f fault) problem() Problem {
	s := f.source
	p := Problem{Severity: Warning, Code: "fault", Graph: s.graph.Name, Field: "constraint",
		Remedy: "Keep the values from there with a guard or a constraint. No test takes such a step."}
	for _, h := range s.hops {
		if h.guard == f.expr {
			p.Field, p.Arc = "guard", h.arc
		}
	}
	if p.Arc == nil {
		p.Event = s.event.ID
	}
	for _, u := range s.updates {
		if u.Value == f.expr {
			p.Field = "update"
			for name, text := range s.event.Update {
				if text == u.Value.Source && (p.Key == "" || name < p.Key) {
					p.Key = name
				}
			}
		}
	}
	for k, c := range s.conditions {
		if c.holds == f.expr {
			p.Field, p.Key = "table", "C"+strconv.Itoa(k+1)
		}
	}
	if p.Field != "constraint" {
		p.From, p.To = f.err.From, f.err.To
	}
	p.Message = fmt.Sprintf("%s can fail: %s.", capital(s.graph.fieldName(p)), f.err.Message)
	return p
}
