// Package graphwalker imports the models of GraphWalker and AltWalker, from JSON and from yEd's GraphML, as machines.
package graphwalker

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"eventour/app/internal/names"
	"eventour/app/project"
	"eventour/esg"
)

// A model is what both file formats come to. Its ids and variables are its own.
type model struct {
	name, notes string
	// start is the id that the file gives for the start, which may be that of nothing in this model.
	start string
	// origin is yEd's Start. It is not among the vertices, and its edges have no source.
	origin *vertex
	// path holds the ids of the edges of the predefined path.
	path     []string
	actions  []string
	vertices []*vertex
	edges    []*edge
}

// An element is what vertices and edges have in common.
type element struct {
	id, name, notes string
	actions         []string
	requirements    []string
	blocked, starts bool
	model           *model
}

type vertex struct {
	element
	shared string
	at     *esg.Point
}

type edge struct {
	element
	guard, source, target string
	weight                float64
	// from and to are the vertices that source and target name. An edge from nowhere can only start the model.
	from, to *vertex
	// jump marks a move to a vertex along no edge of the file.
	jump bool
	// original is the edge of which this is the copy that begins a test.
	original *edge
}

func (el *element) label() string { return cmp.Or(el.name, el.id) }

func (e *edge) String() string {
	if e.jump {
		return fmt.Sprintf("the jump to %s of %s", e.to.label(), e.model.name)
	}
	return fmt.Sprintf("%s (id %s of %s)", cmp.Or(e.name, "the unnamed edge"), e.id, e.model.name)
}

// steer takes an edge's weight and dependency as the file writes them. 0 stands for none.
func (e *edge) steer(weight, dependency string, r *report) {
	chance, err := strconv.ParseFloat(cmp.Or(weight, "0"), 64)
	if err == nil && chance >= 0 && chance <= 1 {
		e.weight = chance
	} else {
		e.notes = names.Paragraphs(e.notes, note("weight", weight))
		r.add("weights that are not numbers from 0 to 1 are kept as notes", e.label())
	}
	if strings.Trim(dependency, "0.") != "" {
		e.notes = names.Paragraphs(e.notes, note("dependency", dependency))
		r.add("dependencies steer only GraphWalker's own generators, so they are kept as notes")
	}
}

// A report gathers the elements that each warning is about, so that a large model gives few warnings.
type report struct {
	messages []string
	about    map[string][]string
}

func (r *report) add(message string, about ...string) {
	if r.about == nil {
		r.about = map[string][]string{}
	}
	if _, known := r.about[message]; !known {
		r.messages = append(r.messages, message)
	}
	r.about[message] = append(r.about[message], about...)
}

func (r *report) warnings() []string {
	var warnings []string
	for _, message := range r.messages {
		if about := distinct(r.about[message]); about != nil {
			message += ": " + names.Few(about)
		}
		warnings = append(warnings, message)
	}
	return warnings
}

// convert makes one machine of each set of models that shared states join.
func convert(name string, models []*model, r *report) (*project.Project, []string, error) {
	taken := names.Set{}
	for _, m := range models {
		m.name = taken.Unique(cmp.Or(names.OneLine(m.name), name), " ")
		if err := m.link(r); err != nil {
			return nil, nil, err
		}
	}
	p := &project.Project{Format: project.Format, Name: name}
	for _, group := range joined(models) {
		machine, err := build(group, models, r)
		if err != nil {
			return nil, nil, err
		}
		p.Machines = append(p.Machines, machine)
	}
	return p, r.warnings(), nil
}

// link gives the edges their vertices, and leaves out what is blocked or loose. As in GraphWalker, a source that
// is no vertex counts as none.
func (m *model) link(r *report) error {
	byID := map[string]*vertex{}
	for _, v := range m.vertices {
		if v.id == "" {
			return fmt.Errorf("the vertex %q of %q has no id; give it one", v.name, m.name)
		} else if byID[v.id] != nil {
			return fmt.Errorf("two vertices of %q have the id %q, so their edges cannot be told apart", m.name, v.id)
		}
		v.model, byID[v.id] = m, v
		v.starts = v.starts || v.id == m.start
	}
	m.vertices = slices.DeleteFunc(m.vertices, func(v *vertex) bool {
		if v.blocked {
			r.add("blocked vertices are left out, with their edges", v.label())
		}
		return v.blocked
	})
	m.edges = slices.DeleteFunc(m.edges, func(e *edge) bool {
		e.model, e.from, e.to = m, byID[e.source], byID[e.target]
		e.starts = e.starts || e.id == m.start && e.id != ""
		switch {
		case e.blocked:
			r.add("blocked edges are left out", e.String())
		case e.to == nil:
			r.add("edges that lead to no vertex of their model are left out", e.String())
		case !e.to.blocked && (e.from == nil || !e.from.blocked):
			return false
		}
		return true
	})
	return nil
}

// joined groups the models that share states, directly or through others, in the order of the file.
func joined(models []*model) [][]*model {
	sharers := map[string][]int{}
	for i, m := range models {
		for _, v := range m.vertices {
			if v.shared != "" {
				sharers[v.shared] = append(sharers[v.shared], i)
			}
		}
	}
	var groups [][]*model
	groupOf := make([]int, len(models)) // from 1
	for i, m := range models {
		if groupOf[i] == 0 {
			groups = append(groups, nil)
			groupOf[i] = len(groups)
			for queue := []int{i}; len(queue) > 0; queue = queue[1:] {
				for _, v := range models[queue[0]].vertices {
					for _, other := range sharers[v.shared] {
						if groupOf[other] == 0 {
							groupOf[other], queue = len(groups), append(queue, other)
						}
					}
					delete(sharers, v.shared)
				}
			}
		}
		groups[groupOf[i]-1] = append(groups[groupOf[i]-1], m)
	}
	return groups
}

// distinct returns the texts that are not blank, trimmed and each once.
func distinct(texts []string) []string {
	var kept []string
	seen := map[string]bool{"": true}
	for _, text := range texts {
		if text = strings.TrimSpace(text); !seen[text] {
			seen[text], kept = true, append(kept, text)
		}
	}
	return kept
}
