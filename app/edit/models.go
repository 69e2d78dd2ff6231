package edit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"eventour/app/project"
	"eventour/esg"
	"eventour/xmachine"
)

// Untitled is the name of a new project until it takes that of its file.
const Untitled = "Untitled"

// Blank returns a new project with one empty graph.
func Blank() *project.Project {
	return &project.Project{Format: project.Format, Name: Untitled, Graphs: []esg.Graph{blankGraph("Main")}}
}

// BlankMachine returns a new project with one empty machine.
func BlankMachine() *project.Project {
	return &project.Project{Format: project.Format, Name: Untitled, Machines: []xmachine.Machine{{Name: "Machine"}}}
}

// blankGraph leaves room for a few events between the entry and the exit.
func blankGraph(name string) esg.Graph {
	return esg.Graph{Name: name, Entry: &esg.Point{}, Exit: &esg.Point{X: 680}}
}

// named reports whether a graph or a machine has that name. They share one set of names, as --model does.
func (d *draft) named(name string) bool {
	return d.Project.Graph(name) != nil || d.Project.Machine(name) != nil
}

// freeName returns name on one line, or else fallback, with a number after it if that is taken.
func (d *draft) freeName(name, fallback string) string {
	return unused(cmp.Or(strings.Join(strings.Fields(name), " "), fallback), " ", d.named)
}

func errNoModel(name string) error { return fmt.Errorf("There is no graph or machine named %q.", name) }

// AddGraph adds an empty graph. A name that is taken gets a number.
type AddGraph struct{ Name string }

func (e AddGraph) apply(d *draft) error {
	d.Model = d.freeName(e.Name, "Graph")
	d.Project.Graphs = append(d.Project.Graphs, blankGraph(d.Model))
	return nil
}

// AddMachine adds an empty machine. A name that is taken gets a number.
type AddMachine struct{ Name string }

func (e AddMachine) apply(d *draft) error {
	d.Model = d.freeName(e.Name, "Machine")
	d.Project.Machines = append(d.Project.Machines, xmachine.Machine{Name: d.Model})
	return nil
}

// RenameModel renames a graph or a machine, and whatever refers to it.
type RenameModel struct{ Model, Name string }

func (e RenameModel) apply(d *draft) error {
	name := strings.TrimSpace(e.Name)
	switch {
	case !d.named(e.Model):
		return errNoModel(e.Model)
	case name == "":
		return errors.New("A graph or machine needs a name.")
	case name != e.Model && d.named(name):
		return fmt.Errorf("The project already has a graph or machine named %q.", name)
	}
	if g := d.Project.Graph(e.Model); g != nil {
		g.Name = name
	} else {
		d.Project.Machine(e.Model).Name = name
	}
	d.redirect(e.Model, name)
	return nil
}

// redirect makes whatever referred to one model refer to another, or to none.
func (d *draft) redirect(old, name string) {
	follow(old, name, &d.Project.Options.Model)
	d.redirectSource(old, name)
	for i := range d.Project.Graphs {
		if g := &d.Project.Graphs[i]; refines(g, old) {
			g.Events = slices.Clone(g.Events)
			for j := range g.Events {
				follow(old, name, &g.Events[j].Refinement)
			}
		}
	}
	d.Model = name
}

// DuplicateModel adds a copy of a graph or a machine. A copied graph shares its refinements with the original.
type DuplicateModel struct{ Model string }

func (e DuplicateModel) apply(d *draft) error {
	d.Model = d.freeName(e.Model+" copy", "")
	if g := d.Project.Graph(e.Model); g != nil {
		twin := *g
		twin.Name = d.Model
		d.Project.Graphs = append(d.Project.Graphs, twin)
	} else if m := d.Project.Machine(e.Model); m != nil {
		twin := *m
		twin.Name = d.Model
		d.Project.Machines = append(d.Project.Machines, twin)
	} else {
		return errNoModel(e.Model)
	}
	return nil
}

// DeleteModel removes a graph or a machine. The events that it refined become plain.
type DeleteModel struct{ Model string }

func (e DeleteModel) apply(d *draft) error {
	p := d.Project
	if i := slices.IndexFunc(p.Graphs, func(g esg.Graph) bool { return g.Name == e.Model }); i >= 0 {
		p.Graphs = slices.Delete(p.Graphs, i, i+1)
	} else if i := slices.IndexFunc(p.Machines, func(m xmachine.Machine) bool { return m.Name == e.Model }); i >= 0 {
		p.Machines = slices.Delete(p.Machines, i, i+1)
	} else {
		return errNoModel(e.Model)
	}
	d.redirect(e.Model, "")
	return nil
}

// SetNotes sets the notes of a graph or a machine.
type SetNotes struct{ Model, Notes string }

func (e SetNotes) apply(d *draft) error {
	d.Model = e.Model
	if g := d.Project.Graph(e.Model); g != nil {
		g.Notes = e.Notes
	} else if m := d.Project.Machine(e.Model); m != nil {
		m.Notes = e.Notes
	} else {
		return errNoModel(e.Model)
	}
	return nil
}

// SetPreconditions says what must hold before each test of a graph or a machine.
type SetPreconditions struct{ Model, Text string }

func (e SetPreconditions) apply(d *draft) error {
	d.Model = e.Model
	if g := d.Project.Graph(e.Model); g != nil {
		g.Preconditions = e.Text
	} else if m := d.Project.Machine(e.Model); m != nil {
		m.Preconditions = e.Text
	} else {
		return errNoModel(e.Model)
	}
	return nil
}

// SetProject sets the project's own name and notes.
type SetProject struct{ Name, Notes string }

func (e SetProject) apply(d *draft) error {
	d.Project.Name, d.Project.Notes = e.Name, e.Notes
	return nil
}

// SetOptions replaces the options that are saved with the project.
type SetOptions struct{ Options project.Options }

func (e SetOptions) apply(d *draft) error {
	d.Project.Options = e.Options
	return nil
}
