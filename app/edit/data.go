package edit

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"eventour/app/project"
	"eventour/app/typed"
	"eventour/esg"
	"eventour/xmachine"
	"eventour/xmachine/data"
	"eventour/xmachine/expr"
)

// Variables returns those that a model reads: a machine's memory, or those that all graphs share.
func Variables(p *project.Project, model string) []data.Variable {
	if m := p.Machine(model); m != nil && p.Graph(model) == nil {
		return m.Memory
	}
	return p.Variables
}

// SetVariables replaces the [Variables] of a model. One that takes a new name in its position is renamed wherever it is
// used. One without a name is deleted with its updates; whatever else reads it shows as a problem.
type SetVariables struct {
	Model     string
	Variables []data.Variable
}

func (e SetVariables) apply(d *draft) error {
	name := func(v data.Variable) string { return v.Name }
	old, next := namesOf(Variables(d.Project, e.Model), name), namesOf(e.Variables, name)
	if err := checkNames("variable", old, next); err != nil {
		return err
	}
	for _, name := range next {
		if owner := paramOwner(d.Project, e.Model, name); owner != "" && !slices.Contains(old, name) {
			return fmt.Errorf("A parameter of %s is named %s, and would hide the variable.", owner, name)
		}
	}
	kept := without(slices.Clone(e.Variables), func(_ int, v data.Variable) bool { return v.Name == "" })
	m, err := d.machine(e.Model)
	if onGraphs := err != nil; onGraphs {
		for _, r := range renamings(old, next) {
			for i := range d.Project.Graphs {
				renameInGraph(&d.Project.Graphs[i], "", r.old, r.name)
			}
		}
		d.Project.Variables, d.Model = kept, e.Model
		return nil
	}
	for _, r := range renamings(old, next) {
		for i, f := range m.Functions {
			if r.name == "" {
				m.Functions[i].Update = Updated(f.Update, r.old, "")
			}
		}
		if r.name != "" {
			Definition{Part: xmachine.VariablePart}.redirect(m, r.old, r.name)
		}
	}
	m.Memory = kept
	return nil
}

// paramOwner names an event or an input that has a parameter of that name beside the model's variables, or returns "".
func paramOwner(p *project.Project, model, name string) string {
	has := func(params []data.Param) bool {
		return name != "" && slices.ContainsFunc(params, func(p data.Param) bool { return p.Name == name })
	}
	if m := p.Machine(model); m != nil {
		if i := slices.IndexFunc(m.Inputs, func(in xmachine.Input) bool { return has(in.Params) }); i >= 0 {
			return m.Inputs[i].Name
		}
		return ""
	}
	for _, g := range p.Graphs {
		if i := slices.IndexFunc(g.Events, func(e esg.Event) bool { return has(e.Params) }); i >= 0 {
			return fmt.Sprintf("%q", g.Events[i].Label())
		}
	}
	return ""
}

// A Step is what has parameters: the event of a graph with that id, or the input of a machine with that name.
type Step struct{ Model, ID string }

// Params returns the step's parameters, and whether there is such a step.
func (s Step) Params(p *project.Project) ([]data.Param, bool) {
	if e := s.event(p); e != nil {
		return e.Params, true
	} else if m := p.Machine(s.Model); m != nil {
		if i := (machineSheet{m}).input(s.ID); i >= 0 {
			return m.Inputs[i].Params, true
		}
	}
	return nil, false
}

// event returns nil unless the step is an event of a graph.
func (s Step) event(p *project.Project) *esg.Event {
	if g := p.Graph(s.Model); g != nil {
		return graphSheet{g}.event(s.ID)
	}
	return nil
}

// Compound reports whether the step is an event with a refinement, which can have no parameters.
func (s Step) Compound(p *project.Project) bool {
	return s.event(p) != nil && s.event(p).Refinement != ""
}

// Scope checks the expressions at an event, or at the entry.
func (s Step) Scope(p *project.Project) esg.Scope { return esg.NewScope(p.Variables, s.event(p)) }

// Terms returns what the expressions about the step can use.
func (s Step) Terms(p *project.Project) typed.Terms {
	params, _ := s.Params(p)
	terms := typed.TermsOf(params, Variables(p, s.Model))
	if m := p.Machine(s.Model); m != nil {
		return terms.WithScope(len(params), xmachine.Scope(m))
	}
	return terms
}

// SetParams replaces the parameters of a step, as [SetVariables] does variables.
type SetParams struct {
	Step
	To []data.Param
}

func (e SetParams) apply(d *draft) error {
	params, ok := e.Params(d.Project)
	if !ok {
		return fmt.Errorf("%s has no %q.", e.Model, e.ID)
	}
	name := func(p data.Param) string { return p.Name }
	old, next := namesOf(params, name), namesOf(e.To, name)
	if err := checkNames("parameter", old, next); err != nil {
		return err
	}
	for _, v := range Variables(d.Project, e.Model) {
		if slices.Contains(next, v.Name) && !slices.Contains(old, v.Name) {
			return fmt.Errorf("A variable is named %s, and the parameter would hide it.", v.Name)
		}
	}
	renamed := slices.DeleteFunc(renamings(old, next), func(r renaming) bool { return r.name == "" })
	kept := without(slices.Clone(e.To), func(_ int, p data.Param) bool { return p.Name == "" })
	if len(kept) == 0 {
		kept = nil
	}
	if m, err := d.machine(e.Model); err == nil {
		input := machineSheet{m}.input(e.ID)
		for _, r := range renamed {
			Definition{Part: ParameterPart, Index: input}.redirect(m, r.old, r.name)
		}
		m.Inputs[input].Params = kept
		return nil
	}
	g, event, err := d.event(e.Model, e.ID)
	if err != nil {
		return err
	}
	event.Params, event.Combine = kept, recombined(event.Combine, renamings(old, next))
	for _, r := range renamed {
		renameInGraph(g.Graph, e.ID, r.old, r.name)
	}
	return nil
}

// recombined makes combinations follow their parameters, and drops those that are left with fewer than two.
func recombined(old []esg.Combination, changes []renaming) (next []esg.Combination) {
	for _, c := range old {
		c.Params = slices.Clone(c.Params)
		for _, r := range changes {
			follow(r.old, r.name, fields(c.Params, func(name *string) *string { return name })...)
		}
		if c.Params = slices.DeleteFunc(c.Params, func(name string) bool { return name == "" }); len(c.Params) > 1 {
			c.Strength = min(c.Strength, len(c.Params))
			next = append(next, c)
		}
	}
	return next
}

func namesOf[T any](items []T, name func(T) string) []string {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = name(item)
	}
	return names
}

// checkNames refuses a name that is new and cannot be used. What was wrong before stays a problem.
func checkNames(noun string, old, next []string) error {
	for i, name := range next {
		switch {
		case name == "" || i < len(old) && old[i] == name:
		case name == typed.Valid:
			return errors.New("The name valid is taken: a guard asks by it whether the step had no invalid value.")
		case !expr.ValidName(name):
			return fmt.Errorf("No expression could refer to %q. %s", name, data.NameRemedy)
		case slices.Contains(next[:i], name) || slices.Contains(next[i+1:], name):
			return fmt.Errorf("Another %s is named %s.", noun, name)
		}
	}
	return nil
}

// A renaming has no name where the old one is deleted.
type renaming struct{ old, name string }

// renamings lists the names that are gone. One whose position has a name that is new has been renamed.
func renamings(old, next []string) (found []renaming) {
	for i, name := range old {
		if name == "" || slices.Contains(next, name) {
			continue
		}
		r := renaming{old: name}
		if i < len(next) && !slices.Contains(old, next[i]) {
			r.name = next[i]
		}
		found = append(found, r)
	}
	return found
}

// renameInGraph renames a parameter of one event or, if event is "", a variable. Without a new name, it only drops the
// variable's updates. It writes into copies.
func renameInGraph(g *esg.Graph, event, old, name string) {
	g.Events, g.Arcs = slices.Clone(g.Events), slices.Clone(g.Arcs)
	hidden := map[string]bool{}
	for i := range g.Events {
		e := &g.Events[i]
		if source, updates := e.Update[old]; updates && event == "" {
			if e.Update = Updated(e.Update, old, ""); name != "" {
				e.Update = Updated(e.Update, name, source)
			}
		}
		hidden[e.ID] = event == "" && slices.ContainsFunc(e.Params, func(p data.Param) bool { return p.Name == old })
		if name != "" && !hidden[e.ID] && (event == "" || event == e.ID) {
			renameInEvent(e, old, name)
		}
	}
	for i, a := range g.Arcs {
		if name != "" && !hidden[a.From] && (event == "" || event == a.From) {
			g.Arcs[i].Guard = expr.Rename(a.Guard, old, name)
		}
	}
}

func renameInEvent(e *esg.Event, old, name string) {
	e.Action, e.Expect = renameInText(e.Action, old, name), renameInText(e.Expect, old, name)
	e.Constraint, e.Update = expr.Rename(e.Constraint, old, name), maps.Clone(e.Update)
	for variable, source := range e.Update {
		e.Update[variable] = expr.Rename(source, old, name)
	}
	if e.Table != nil {
		e.Table = cloneTable(e.Table)
		for i, c := range e.Table.Conditions {
			e.Table.Conditions[i].Expression = expr.Rename(c.Expression, old, name)
		}
	}
}

// renameInText renames what stands for a value in a step's wording.
func renameInText(text, old, name string) string {
	return strings.ReplaceAll(text, "{"+old+"}", "{"+name+"}")
}

// Updated returns updates with another one of a variable, or with none if the expression is blank.
func Updated(updates map[string]string, variable, expression string) map[string]string {
	next := map[string]string{}
	maps.Copy(next, updates)
	if next[variable] = expression; strings.TrimSpace(expression) == "" {
		delete(next, variable)
	}
	if len(next) == 0 {
		return nil
	}
	return next
}

// uses reports whether an event reads or updates a variable.
func uses(e esg.Event, variable string) bool {
	renamed := e
	renameInEvent(&renamed, variable, variable+"_")
	_, updates := e.Update[variable]
	return updates || renamed.Action != e.Action || renamed.Expect != e.Expect || renamed.Constraint != e.Constraint ||
		!maps.Equal(renamed.Update, e.Update) || e.Table != nil && !slices.Equal(renamed.Table.Conditions, e.Table.Conditions)
}

// Using returns the events and the arcs of a graph that read or update a variable.
func Using(g *esg.Graph, variable string) (s Selection) {
	for _, e := range g.Events {
		if uses(e, variable) {
			s.Nodes = append(s.Nodes, e.ID)
		}
	}
	for i, a := range g.Arcs {
		if expr.Rename(a.Guard, variable, variable+"_") != a.Guard {
			s.Arcs = append(s.Arcs, i)
		}
	}
	return s
}
