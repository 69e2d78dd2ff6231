package reimport

import (
	"cmp"
	"reflect"
	"slices"

	"eventour/app/edit"
	"eventour/app/internal/jsonfile"
	"eventour/app/internal/names"
	"eventour/app/project"
	"eventour/esg"
	"eventour/xmachine"
)

// leftover spells what the tester had written on something that is gone, or gives "" if that is nothing.
func leftover[T any](what string, written T) []string {
	if reflect.ValueOf(written).IsZero() {
		return nil
	}
	text, _ := jsonfile.Compact(written) // It was read from JSON.
	return []string{"Gone from the drawing: " + what + ", which had " + string(text)}
}

// mergeGraph adds and changes, and returns the notes that it made of the tester's work on what is to be removed.
func (u *update) mergeGraph(g, theirs *esg.Graph, d *difference) (lost []string) {
	for _, c := range d.nodes {
		switch {
		case c.added() && c.ours < 0:
			e := theirs.Events[c.theirs]
			e.ID, e.Refinement, e.X, e.Y = d.ids[e.ID], u.names[e.Refinement], nil, nil
			g.Events = append(g.Events, e)
		case c.kept():
			e, was, now := &g.Events[c.ours], d.base.Nodes[c.base], theirs.Events[c.theirs]
			e.Name, e.Notes = follow(was.Name, e.Name, now.Name), followNotes(was.Notes, e.Notes, now.Notes)
			if e.Refinement = cmp.Or(e.Refinement, u.names[now.Refinement]); e.Update == nil {
				e.Update = now.Update
			}
		case c.removed():
			e := g.Events[c.ours]
			e.ID, e.Name, e.X, e.Y, e.Notes = "", "", nil, nil, followNotes(d.base.Nodes[c.base].Notes, e.Notes, "")
			lost = append(lost, leftover(d.nameOf(d.ours.Nodes[c.ours].ID), e)...)
		}
	}
	drawable := d.drawable()
	for i, c := range d.edges {
		switch {
		case c.theirs >= 0 && !drawable(d.theirs.Edges[c.theirs]):
			d.edges[i].theirs = -1
		case c.added() && c.ours < 0:
			a, e := theirs.Arcs[c.theirs], d.theirs.Edges[c.theirs]
			g.Arcs = append(g.Arcs, esg.Arc{From: e.From, To: e.To, Label: a.Label, Guard: a.Guard, Notes: a.Notes})
		case c.kept():
			a, was, now := &g.Arcs[c.ours], d.base.Edges[c.base], d.theirs.Edges[c.theirs]
			if a.From == now.From && a.To != now.To {
				redirectRules(g, a.From, a.To, now.To, d)
			}
			if a.From != now.From || a.To != now.To {
				a.From, a.To, a.Via, a.Bend = now.From, now.To, nil, 0
			}
			a.Label, a.Guard = follow(was.Label, a.Label, now.Label), cmp.Or(a.Guard, theirs.Arcs[c.theirs].Guard)
		}
	}
	gone := d.gone()
	for i, e := range d.ours.Edges {
		if a := g.Arcs[i]; slices.Contains(gone.Arcs, i) || slices.Contains(gone.Nodes, a.From) || slices.Contains(gone.Nodes, a.To) {
			if a.Guard != "" {
				lost = append(lost, leftover(d.edgeName(e), map[string]string{"guard": a.Guard})...)
			}
		}
	}
	g.Notes = names.Paragraphs(append([]string{followNotes(d.base.Notes, g.Notes, theirs.Notes)}, lost...)...)
	return lost
}

// redirectRules makes the rules of an event's table follow its arc to another target, unless a further arc leads to the old.
func redirectRules(g *esg.Graph, from, old, target string, d *difference) {
	i := slices.IndexFunc(g.Events, func(e esg.Event) bool { return e.ID == from })
	if i < 0 || g.Events[i].Table == nil || slices.ContainsFunc(d.theirs.Edges, func(e project.SourceEdge) bool { return e.From == from && e.To == old }) {
		return
	}
	table := *g.Events[i].Table
	table.Rules = slices.Clone(table.Rules)
	for r, rule := range table.Rules {
		if at := slices.Index(rule.Then, old); at >= 0 {
			table.Rules[r].Then = slices.Replace(slices.Clone(rule.Then), at, at+1, target)
		}
	}
	g.Events[i].Table = &table
}

// mergeMachine is mergeGraph for a machine.
func mergeMachine(m, theirs *xmachine.Machine, d *difference) (lost []string) {
	for _, c := range d.nodes {
		switch {
		case c.added() && c.ours < 0:
			s := theirs.States[c.theirs]
			s.ID, s.X, s.Y = d.ids[s.ID], nil, nil
			m.States = append(m.States, s)
		case c.kept():
			s, was, now := &m.States[c.ours], d.base.Nodes[c.base], theirs.States[c.theirs]
			s.Name, s.Notes = follow(was.Name, s.Name, now.Name), followNotes(was.Notes, s.Notes, now.Notes)
		case c.removed():
			s := m.States[c.ours]
			s.ID, s.Name, s.X, s.Y, s.Notes = "", "", nil, nil, followNotes(d.base.Nodes[c.base].Notes, s.Notes, "")
			lost = append(lost, leftover(d.nameOf(d.ours.Nodes[c.ours].ID), s)...)
		}
	}
	// An import lists the initial state first.
	if first := d.nodes; len(theirs.States) > 0 && first[0].base != 0 && (first[0].added() || first[0].kept()) {
		m.Initial = d.ids[theirs.Initial]
	}
	drawable := d.drawable()
	for i, c := range d.edges {
		switch {
		case c.theirs >= 0 && !drawable(d.theirs.Edges[c.theirs]):
			d.edges[i].theirs = -1
		case c.added() && c.ours < 0:
			e := d.theirs.Edges[c.theirs]
			f := theirs.Functions[functionAt(theirs, e.Label)]
			m.Transitions = append(m.Transitions, xmachine.Transition{From: e.From, To: e.To, Function: declare(m, f, "")})
		case c.kept():
			t, was, now := &m.Transitions[c.ours], d.base.Edges[c.base], d.theirs.Edges[c.theirs]
			if t.From != now.From || t.To != now.To {
				t.From, t.To, t.Via, t.Bend = now.From, now.To, nil, 0
			}
			if own := functionAt(m, t.Function); own >= 0 && (was.Input != now.Input || was.Output != now.Output) {
				f := m.Functions[own]
				f.Name, f.Input, f.Output = now.Label, follow(was.Input, f.Input, now.Input), follow(was.Output, f.Output, now.Output)
				t.Function = changeFunction(m, own, f)
			}
		}
	}
	m.Notes = names.Paragraphs(append([]string{followNotes(d.base.Notes, m.Notes, theirs.Notes)}, lost...)...)
	return lost
}

func functionAt(m *xmachine.Machine, name string) int {
	return slices.IndexFunc(m.Functions, func(f xmachine.Function) bool { return f.Name == name })
}

// changeFunction returns the name of a function like f, for one transition that had the function at own. The old one
// gives way unless it has other transitions.
func changeFunction(m *xmachine.Machine, own int, f xmachine.Function) string {
	old, uses := m.Functions[own], 0
	for _, t := range m.Transitions {
		uses += count(t.Function == old.Name)
	}
	if uses == 1 {
		m.Functions = slices.Delete(m.Functions, own, own+1)
	}
	name := declare(m, f, old.Input)
	if !slices.ContainsFunc(m.Functions, func(other xmachine.Function) bool { return other.Input == old.Input }) {
		m.Inputs = slices.DeleteFunc(m.Inputs, func(in xmachine.Input) bool { return in.Name == old.Input })
	}
	return name
}

// declare returns the name of the function with f's input and output, and adds f if there is none. A new input gets the
// parameters of the one named like.
func declare(m *xmachine.Machine, f xmachine.Function, like string) string {
	taken := names.Set{}
	for _, other := range m.Functions {
		if taken[other.Name] = 1; other.Input == f.Input && other.Output == f.Output && (like == "" || other.Guard == f.Guard) {
			return other.Name
		}
	}
	input := xmachine.Input{Name: f.Input}
	if i := slices.IndexFunc(m.Inputs, func(in xmachine.Input) bool { return in.Name == like }); i >= 0 {
		input = m.Inputs[i]
		input.Name = f.Input
	}
	if !slices.ContainsFunc(m.Inputs, func(in xmachine.Input) bool { return in.Name == f.Input }) {
		m.Inputs = append(m.Inputs, input)
	}
	f.Name = taken.Unique(f.Name, " ")
	m.Functions = append(m.Functions, f)
	return f.Name
}

// gone returns what is to be removed from our model.
func (d *difference) gone() (s edit.Selection) {
	for _, c := range d.nodes {
		if c.removed() {
			s.Nodes = append(s.Nodes, d.ours.Nodes[c.ours].ID)
		}
	}
	for _, c := range d.edges {
		if c.removed() && c.base >= 0 {
			s.Arcs = append(s.Arcs, c.ours)
		}
	}
	return s
}

// remove deletes as the tester would, so that whatever refers to those parts follows.
func (u *update) remove(model string, d *difference) error {
	if d.gone().Empty() {
		return nil
	}
	change, err := edit.Apply(u.project, edit.Delete{Model: model, Selection: d.gone()})
	if err == nil {
		u.project = change.Project
	}
	return err
}
