package machine

import (
	"maps"
	"slices"

	"eventour/app/compare"
	"eventour/xmachine"
)

// revisionOf says what the search should aim at.
func revisionOf(d *compare.Diff, before, after *xmachine.Machine) xmachine.Revision {
	r := xmachine.Revision{Passed: map[string]int{}, Failed: map[string]int{}}
	fresh := map[[2]string]bool{}
	for _, c := range d.Changes {
		switch added := c.Kind == compare.Added; {
		case !added && c.Kind != compare.Changed:
		case c.Element == "function" && added:
			r.New = append(r.New, c.Name)
		case c.Element == "function" && slices.ContainsFunc(before.Functions, func(f xmachine.Function) bool { return f.Name == c.Name && behavesAsBefore(f, after) }):
		case c.Element == "function":
			r.Changed = append(r.Changed, c.Name)
		case c.Element == "variable":
			r.Variables = append(r.Variables, c.Name)
		case c.Element == "transition":
			r.Transitions = append(r.Transitions, c.Edges...)
		case c.Element == "state":
			fresh[[2]string{"state", c.Nodes[0]}] = true
		case c.Element == "input" && added:
			fresh[[2]string{"input", c.Name}] = true
		case c.Element == "input":
			for _, f := range after.Functions {
				if f.Input == c.Name {
					r.Changed = append(r.Changed, f.Name)
				}
			}
		}
	}
	drawn, inputOf := map[[2]string]bool{}, inputsOfFunctions(before)
	for _, t := range after.Transitions {
		drawn[[2]string{t.From, t.Function}] = true
	}
	for _, t := range before.Transitions {
		p := xmachine.Probe{State: d.States[t.From], Input: d.Inputs[inputOf[t.Function]], Function: d.Functions[t.Function]}
		if p.State != "" && p.Input != "" && !drawn[[2]string{p.State, p.Function}] {
			r.Probes = append(r.Probes, p)
		}
	}
	for _, s := range after.States {
		for _, in := range after.Inputs {
			if fresh[[2]string{"state", s.ID}] || fresh[[2]string{"input", in.Name}] {
				r.Probes = append(r.Probes, xmachine.Probe{State: s.ID, Input: in.Name})
			}
		}
	}
	return r
}

// behavesAsBefore reports whether a machine has a function as it was, but for what it says to people.
func behavesAsBefore(was xmachine.Function, m *xmachine.Machine) bool {
	return slices.ContainsFunc(m.Functions, func(f xmachine.Function) bool {
		return f.Name == was.Name && f.Input == was.Input && f.Guard == was.Guard && f.Output == was.Output && f.Returns == was.Returns &&
			maps.Equal(f.Update, was.Update) && slices.Equal(f.Also, was.Also) && f.Partial == was.Partial
	})
}

func inputsOfFunctions(m *xmachine.Machine) map[string]string {
	inputs := map[string]string{}
	for _, f := range m.Functions {
		inputs[f.Name] = f.Input
	}
	return inputs
}

// changedPlaces holds the transitions that are new or changed, or whose function is, and the states and inputs at which
// the machine chooses among them or has lost one.
type changedPlaces struct {
	transitions map[int]bool
	choices     map[[2]string]bool
}

func changedParts(m *xmachine.Machine, r xmachine.Revision) changedPlaces {
	c, functions, inputOf := changedPlaces{map[int]bool{}, map[[2]string]bool{}}, map[string]bool{}, inputsOfFunctions(m)
	for _, name := range slices.Concat(r.New, r.Changed) {
		functions[name] = true
	}
	for _, i := range r.Transitions {
		c.transitions[i] = true
	}
	for i, t := range m.Transitions {
		if functions[t.Function] || c.transitions[i] {
			c.transitions[i], c.choices[[2]string{t.From, inputOf[t.Function]}] = true, true
		}
	}
	for _, p := range r.Probes {
		c.choices[[2]string{p.State, p.Input}] = true
	}
	return c
}

// weighs reports whether a step has the machine choose where it has changed, whichever way it goes.
func (c changedPlaces) weighs(step *xmachine.Step) bool {
	return c.choices[[2]string{step.From, step.Call.Input}]
}
