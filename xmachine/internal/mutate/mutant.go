// Package mutate runs machines that differ from a model in a few transitions, beside the model itself.
package mutate

import (
	"cmp"
	"slices"

	"eventour/xmachine/expr"
	"eventour/xmachine/internal/core"
)

// A Mutant is a machine with other transitions at some sites. It may have one extra state, numbered after the
// others, which behaves as the state that it copies except at its own sites.
type Mutant struct {
	machine *core.Machine
	sites   []site
	copied  int32
}

// A site is a state and an input, with the transitions that the mutant has there, in order of precedence.
type site struct {
	state, input int32
	arcs         []core.Arc
}

// New returns a mutant without changes.
func New(m *core.Machine) *Mutant { return &Mutant{machine: m} }

func (u *Mutant) find(state, input int32) (int, bool) {
	return slices.BinarySearchFunc(u.sites, site{state: state, input: input}, func(a, b site) int {
		return cmp.Or(cmp.Compare(a.state, b.state), cmp.Compare(a.input, b.input))
	})
}

// on returns the mutant's transitions for a state and an input.
func (u *Mutant) on(state, input int32) []core.Arc {
	if i, ok := u.find(state, input); ok {
		return u.sites[i].arcs
	} else if int(state) == len(u.machine.Out) {
		state = u.copied
	}
	return u.machine.On(state, input)
}

// Replace takes the transition with old's id away from old's state and input, if it is there, and puts the given
// ones before the others.
func (u *Mutant) Replace(old core.Arc, with ...core.Arc) *Mutant {
	rest := slices.DeleteFunc(slices.Clone(u.on(old.From, old.Input)), func(arc core.Arc) bool { return arc.ID == old.ID })
	i, ok := u.find(old.From, old.Input)
	if !ok {
		u.sites = slices.Insert(u.sites, i, site{state: old.From, input: old.Input})
	}
	u.sites[i].arcs = slices.Concat(with, rest)
	return u
}

// Copy gives the mutant its extra state, and returns it.
func (u *Mutant) Copy(state int32) int32 {
	u.copied = state
	return int32(len(u.machine.Out))
}

// step reports false if the mutant meets a fault, which a system would show by failing.
func (u *Mutant) step(e *expr.Env, at core.Config, call core.Call) (core.Result, bool) {
	if u.machine.Inputs[call.Input].Rejects(call.Args) {
		return core.Result{Next: at}, true
	}
	result, fault := core.Fire(e, at, u.on(at.State, call.Input), call.Args, true)
	return result, fault == nil
}
