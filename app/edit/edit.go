// Package edit changes projects: edits as plain values, and their undo history.
//
// An edit never writes into the project it is given. It makes a new one that shares the unchanged parts, so that
// background work can keep the old one.
package edit

import (
	"fmt"
	"slices"
	"strconv"

	"eventour/app/project"
	"eventour/esg"
	"eventour/xmachine"
)

// An Edit is one change to a project. Its Model field, where it has one, names a graph or a machine.
type Edit interface{ apply(*draft) error }

// A Selection is some nodes of one diagram, by id, and some of its arcs or transitions, by position.
type Selection struct {
	Nodes []string
	Arcs  []int
}

// Empty reports whether nothing is selected.
func (s Selection) Empty() bool { return len(s.Nodes)+len(s.Arcs) == 0 }

// A Change is the outcome of an edit.
type Change struct {
	Project *project.Project
	// Model names the graph or machine that was changed or made; it is empty if there is no such one.
	Model string
	// Made is what the edit added to that model.
	Made Selection
}

// Apply returns p with the edit made, or an error that tells the tester why it cannot be.
// It takes time in proportion to the graph or machine edited.
func Apply(p *project.Project, e Edit) (Change, error) {
	next := *p
	next.Graphs, next.Machines = slices.Clone(p.Graphs), slices.Clone(p.Machines)
	d := draft{Change{Project: &next}}
	if err := e.apply(&d); err != nil {
		return Change{}, err
	}
	return d.Change, nil
}

// A Batch makes several edits as one: all of them, or none.
type Batch []Edit

func (b Batch) apply(d *draft) error {
	for _, e := range b {
		if err := e.apply(d); err != nil {
			return err
		}
	}
	return nil
}

// cosmetic reports whether an edit changes only how a diagram looks, and so no result.
func cosmetic(e Edit) bool {
	switch e := e.(type) {
	case Move, Bend, Layout:
		return true
	case Batch:
		return !slices.ContainsFunc(e, func(e Edit) bool { return !cosmetic(e) })
	}
	return false
}

// A draft is a project under change. Its lists of graphs and machines are its own; what they hold is shared
// until graph or machine has been called.
type draft struct{ Change }

// graph returns the named graph with lists that may be written to.
func (d *draft) graph(name string) (*esg.Graph, error) {
	g := d.Project.Graph(name)
	if g == nil {
		return nil, fmt.Errorf("There is no graph named %q.", name)
	}
	g.Events, g.Arcs = slices.Clone(g.Events), slices.Clone(g.Arcs)
	d.Model = name
	return g, nil
}

// machine returns the named machine with lists that may be written to.
func (d *draft) machine(name string) (*xmachine.Machine, error) {
	m := d.Project.Machine(name)
	if m == nil {
		return nil, fmt.Errorf("There is no machine named %q.", name)
	}
	m.States, m.Transitions = slices.Clone(m.States), slices.Clone(m.Transitions)
	m.Functions, m.Inputs, m.Memory = slices.Clone(m.Functions), slices.Clone(m.Inputs), slices.Clone(m.Memory)
	d.Model = name
	return m, nil
}

// A sheet is what graphs and machines have in common as diagrams.
type sheet interface {
	has(node string) bool
	add(name string, at *esg.Point) (id string)
	rename(node, name string) error
	place(centres map[string]esg.Point)
	connect(from, to, function string) (arc int, err error)
	reattach(arc int, from, to string) error
	arcs() int
	bend(arc int, by float64, via []esg.Point)
	remove(nodes map[string]bool, arcs map[int]bool)
	paste(d *draft, c Clip, by esg.Point) error
}

// sheet returns the named graph or machine, once it is sure to hold all of need.
func (d *draft) sheet(name string, need Selection) (s sheet, err error) {
	if d.Project.Graph(name) == nil && d.Project.Machine(name) != nil {
		m, _ := d.machine(name)
		s = machineSheet{m}
	} else {
		g, err := d.graph(name)
		if err != nil {
			return nil, err
		}
		s = graphSheet{g}
	}
	for _, node := range need.Nodes {
		if !s.has(node) {
			return nil, fmt.Errorf("%s has no %q.", name, node)
		}
	}
	for _, arc := range need.Arcs {
		if arc < 0 || arc >= s.arcs() {
			return nil, fmt.Errorf("%s has no arc number %d.", name, arc+1)
		}
	}
	return s, nil
}

// numbered returns the first of prefix+from, prefix+(from+1), … that is not taken.
func numbered(prefix string, from int, taken func(string) bool) string {
	for n := from; ; n++ {
		if name := prefix + strconv.Itoa(n); !taken(name) {
			return name
		}
	}
}

// unused returns name or, when that is taken, name with sep and a number after it.
func unused(name, sep string, taken func(string) bool) string {
	if !taken(name) {
		return name
	}
	return numbered(name+sep, 2, taken)
}

func setOf[T comparable](items []T) map[T]bool {
	set := make(map[T]bool, len(items))
	for _, item := range items {
		set[item] = true
	}
	return set
}

// without returns the items that drop does not pick, reusing their array.
func without[T any](items []T, drop func(i int, item T) bool) []T {
	kept := items[:0]
	for i, item := range items {
		if !drop(i, item) {
			kept = append(kept, item)
		}
	}
	return kept
}
