package edit

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"eventour/esg"
	"eventour/xmachine"
)

type machineSheet struct{ *xmachine.Machine }

func (m machineSheet) state(id string) int {
	return slices.IndexFunc(m.States, func(s xmachine.State) bool { return s.ID == id })
}

func (m machineSheet) function(name string) int {
	return slices.IndexFunc(m.Functions, func(f xmachine.Function) bool { return f.Name == name })
}

func (m machineSheet) input(name string) int {
	return slices.IndexFunc(m.Inputs, func(in xmachine.Input) bool { return in.Name == name })
}

func (m machineSheet) fires(function string) bool {
	return slices.ContainsFunc(m.Transitions, func(t xmachine.Transition) bool { return t.Function == function })
}

func (m machineSheet) has(id string) bool { return m.state(id) >= 0 }
func (m machineSheet) arcs() int          { return len(m.Transitions) }

func (m machineSheet) bend(arc int, by float64, via []esg.Point) {
	m.Transitions[arc].Bend, m.Transitions[arc].Via = by, via
}

func (m machineSheet) add(name string, at *esg.Point) string {
	s := xmachine.State{ID: newID(name, "s", m.has), Name: name}
	s.X, s.Y = coordinates(at)
	m.States = append(m.States, s)
	m.Initial = cmp.Or(m.Initial, s.ID)
	return s.ID
}

func (m machineSheet) rename(id, name string) error {
	m.States[m.state(id)].Name = name
	return nil
}

func (m machineSheet) place(centres map[string]esg.Point) {
	moves := moves{}
	for i := range m.States {
		if at, ok := centres[m.States[i].ID]; ok {
			moves.add(m.States[i].ID, m.States[i].X, m.States[i].Y, at)
			m.States[i].X, m.States[i].Y = coordinates(&at)
		}
	}
	for i, t := range m.Transitions {
		m.Transitions[i].Via = moves.carry(t.From, t.To, t.Via)
	}
}

func (m machineSheet) allow(t xmachine.Transition, except int) error {
	for i, other := range m.Transitions {
		if i != except && other.From == t.From && other.Function == t.Function {
			return fmt.Errorf("%s already fires in that state, and can lead to only one place.", t.Function)
		}
	}
	return nil
}

// define adds a function, unless there is one of that name, with an input and an output named after it.
func (m machineSheet) define(name string) {
	if m.function(name) >= 0 {
		return
	}
	m.Functions = append(m.Functions, newFunction(name))
	if m.input(name) < 0 {
		m.Inputs = append(m.Inputs, xmachine.Input{Name: name})
	}
}

func newFunction(name string) xmachine.Function {
	return xmachine.Function{Name: name, Input: name, Output: name}
}

// prune removes a function that no longer fires anywhere, if it is still just as define made it.
func (m machineSheet) prune(name string) {
	i := m.function(name)
	if i < 0 || m.fires(name) {
		return
	}
	if !reflect.DeepEqual(m.Functions[i], newFunction(name)) {
		return
	}
	m.Functions = slices.Delete(m.Functions, i, i+1)
	shared := slices.ContainsFunc(m.Functions, func(f xmachine.Function) bool { return f.Input == name })
	if in := m.input(name); in >= 0 && !shared && len(m.Inputs[in].Params) == 0 {
		m.Inputs = slices.Delete(m.Inputs, in, in+1)
	}
}

func (m machineSheet) connect(from, to, function string) (int, error) {
	if function == "" {
		function = numbered("f", 1, func(name string) bool { return m.function(name) >= 0 || m.input(name) >= 0 || m.fires(name) })
	}
	t := xmachine.Transition{From: from, Function: function, To: to}
	if err := m.allow(t, -1); err != nil {
		return 0, err
	}
	m.define(function)
	m.Transitions = append(m.Transitions, t)
	return len(m.Transitions) - 1, nil
}

func (m machineSheet) reattach(arc int, from, to string) error {
	t := &m.Transitions[arc]
	t.From, t.To, t.Via = from, to, nil
	return m.allow(*t, arc)
}

func (m machineSheet) remove(nodes map[string]bool, arcs map[int]bool) {
	var dropped []string
	m.States = without(m.States, func(_ int, s xmachine.State) bool { return nodes[s.ID] })
	m.Transitions = without(m.Transitions, func(i int, t xmachine.Transition) bool {
		drop := arcs[i] || nodes[t.From] || nodes[t.To]
		if drop {
			dropped = append(dropped, t.Function)
		}
		return drop
	})
	for name := range setOf(dropped) {
		m.prune(name)
	}
	if nodes[m.Initial] {
		m.Initial = ""
	}
}

// SetState replaces every field of the state with that ID. Transitions follow a changed id.
type SetState struct {
	Model, ID string
	State     xmachine.State
}

func (e SetState) apply(d *draft) error {
	m, err := d.machineWith(e.Model, Selection{Nodes: []string{e.ID}})
	if err != nil {
		return err
	}
	if id := e.State.ID; id != e.ID {
		if strings.TrimSpace(id) == "" || m.has(id) {
			return errors.New("A state needs an id that no other has.")
		}
		follow(e.ID, id, &m.Initial)
		for i := range m.Transitions {
			follow(e.ID, id, &m.Transitions[i].From, &m.Transitions[i].To)
		}
	}
	m.States[m.state(e.ID)] = e.State
	return nil
}

// SetInitial chooses the state that a machine starts in.
type SetInitial struct{ Model, State string }

func (e SetInitial) apply(d *draft) error {
	m, err := d.machineWith(e.Model, Selection{Nodes: []string{e.State}})
	if err == nil {
		m.Initial = e.State
	}
	return err
}

// SetFunction makes a transition fire the function of that name. If there is none, the transition's own function
// takes the name when it fires nowhere else, and otherwise a new one is made.
type SetFunction struct {
	Model    string
	Arc      int
	Function string
}

func (e SetFunction) apply(d *draft) error {
	m, err := d.machineWith(e.Model, Selection{Arcs: []int{e.Arc}})
	if err != nil {
		return err
	}
	name := strings.TrimSpace(e.Function)
	if name == "" {
		return errors.New("A transition needs a function.")
	}
	t := &m.Transitions[e.Arc]
	old := t.Function
	t.Function = name
	m.prune(old)
	if i := m.function(old); i >= 0 && !m.fires(old) && m.function(name) < 0 {
		m.Functions[i].Name = name
	}
	m.define(name)
	return m.allow(*t, e.Arc)
}

func (d *draft) machineWith(name string, need Selection) (machineSheet, error) {
	s, err := d.sheet(name, need)
	m, ok := s.(machineSheet)
	if err == nil && !ok {
		err = fmt.Errorf("%s is not a machine.", name)
	}
	return m, err
}
