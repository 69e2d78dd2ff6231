// Package reimport brings a project up to date with a newer version of the drawing that it came from.
//
// It compares the new version with the record of the last one, and makes just those changes in the project. So what the
// tester has added, removed or written since stays, and so do the ids by which tests know their steps.
package reimport

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"eventour/app/internal/names"
	"eventour/app/project"
	"eventour/xmachine/data"
)

// errUnrelated refuses a drawing that has nothing in common with the project.
var errUnrelated = errors.New("this is no version of a draw.io, Mermaid or BPMN drawing that the project was made from")

// Related reports whether a project that was just imported is a version of one of ours's drawings.
func Related(ours, theirs *project.Project) bool { return len(pairModels(ours, theirs)) > 0 }

// Update returns ours with the changes that theirs, the drawing's new version, has made, and a sentence for each.
// New events and states have no position yet.
func Update(ours, theirs *project.Project) (*project.Project, []string, error) {
	pairs := pairModels(ours, theirs)
	if len(pairs) == 0 {
		return nil, nil, errUnrelated
	}
	u := newUpdate(ours, theirs, pairs)
	files, paired := map[string]bool{}, map[string]bool{}
	for _, name := range pairs {
		files[ours.Source(name).File], paired[name] = true, true
	}
	for _, s := range theirs.Sources {
		if pairs[s.Model] == "" {
			u.add(s)
			u.say(u.names[s.Model], "this model is new.")
		} else if err := u.merge(s); err != nil {
			return nil, nil, err
		}
	}
	for _, s := range ours.Sources {
		if files[s.File] && !paired[s.Model] {
			u.say(s.Model, "this model is no longer in the drawing, and stays until you delete it.")
		}
	}
	return u.project, u.changes, nil
}

// Add returns ours with the models of another drawing beside its own, and the name of the first of them.
func Add(ours, theirs *project.Project) (_ *project.Project, first string) {
	u := newUpdate(ours, theirs, nil)
	for _, s := range theirs.Sources {
		u.add(s)
		first = cmp.Or(first, u.names[s.Model])
	}
	return u.project, first
}

// An update is a project under change. Its lists are its own, and a model's are once it has been merged.
type update struct {
	project, theirs *project.Project
	// names has the project's name for each of their models.
	names   map[string]string
	changes []string
}

func newUpdate(ours, theirs *project.Project, pairs map[string]string) *update {
	p := *ours
	p.Graphs, p.Machines, p.Sources = slices.Clone(p.Graphs), slices.Clone(p.Machines), slices.Clone(p.Sources)
	u := &update{project: &p, theirs: theirs, names: map[string]string{}}
	taken := names.Set{}
	for _, g := range p.Graphs {
		taken.Unique(g.Name, " ")
	}
	for _, m := range p.Machines {
		taken.Unique(m.Name, " ")
	}
	for _, s := range theirs.Sources {
		if u.names[s.Model] = pairs[s.Model]; pairs[s.Model] == "" {
			u.names[s.Model] = taken.Unique(s.Model, " ")
		}
	}
	for _, v := range theirs.Variables {
		if !slices.ContainsFunc(p.Variables, func(own data.Variable) bool { return own.Name == v.Name }) {
			p.Variables = append(slices.Clip(p.Variables), v)
		}
	}
	return u
}

func (u *update) say(model, format string, args ...any) {
	u.changes = append(u.changes, model+": "+fmt.Sprintf(format, args...))
}

// add copies one of their models.
func (u *update) add(s project.Source) {
	name := u.names[s.Model]
	if g := u.theirs.Graph(s.Model); g != nil {
		copied := *g
		copied.Name, copied.Events = name, slices.Clone(g.Events)
		for i := range copied.Events {
			copied.Events[i].Refinement = u.names[copied.Events[i].Refinement]
		}
		u.project.Graphs = append(u.project.Graphs, copied)
	} else {
		copied := *u.theirs.Machine(s.Model)
		copied.Name = name
		u.project.Machines = append(u.project.Machines, copied)
	}
	s.Model = name
	u.project.Sources = append(u.project.Sources, s)
}

// pairModels returns our name for each of their models that we have a version of: one of the same kind that shares half of
// its steps' names, or else the same page of the same file with any step in common.
func pairModels(ours, theirs *project.Project) map[string]string {
	type candidate struct {
		ours, theirs string
		score        float64
	}
	var candidates []candidate
	for _, old := range ours.Sources {
		had := map[string]bool{}
		for _, n := range old.Nodes {
			had[strings.ToLower(n.Name)], had["\x00"+cmp.Or(n.Shape, n.ID)] = true, true
		}
		for _, s := range theirs.Sources {
			if (ours.Graph(old.Model) == nil || theirs.Graph(s.Model) == nil) && (ours.Machine(old.Model) == nil || theirs.Machine(s.Model) == nil) {
				continue
			}
			named, kept := 0, 0
			for _, n := range s.Nodes {
				named, kept = named+count(had[strings.ToLower(n.Name)]), kept+count(had["\x00"+cmp.Or(n.Shape, n.ID)])
			}
			// A short id, such as Mermaid's "1" for a block or "A" for a node, may be any drawing's.
			samePage := s.Page == old.Page && (len(s.Page) > 8 && named+kept > 0 || s.File == old.File && named > 0)
			share := float64(named) / float64(max(1, len(s.Nodes), len(old.Nodes)))
			if samePage || share >= 0.5 {
				candidates = append(candidates, candidate{old.Model, s.Model, share + float64(count(samePage)+count(s.Model == old.Model))/4})
			}
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.score, a.score) })
	pairs, taken := map[string]string{}, map[string]bool{}
	for _, c := range candidates {
		if pairs[c.theirs] == "" && !taken[c.ours] {
			pairs[c.theirs], taken[c.ours] = c.ours, true
		}
	}
	return pairs
}

func count(yes bool) int {
	if yes {
		return 1
	}
	return 0
}

// merge makes the changes of one of their models in ours.
func (u *update) merge(s project.Source) error {
	name := u.names[s.Model]
	d := compare(*u.project.Source(name), u.project.Outline(name), s)
	d.describe(func(format string, args ...any) { u.say(name, format, args...) })
	var lost []string
	if g := u.project.Graph(name); g != nil {
		g.Events, g.Arcs = slices.Clone(g.Events), slices.Clone(g.Arcs)
		lost = u.mergeGraph(g, u.theirs.Graph(s.Model), d)
	} else {
		m := u.project.Machine(name)
		m.States, m.Transitions = slices.Clone(m.States), slices.Clone(m.Transitions)
		m.Functions, m.Inputs = slices.Clone(m.Functions), slices.Clone(m.Inputs)
		lost = mergeMachine(m, u.theirs.Machine(s.Model), d)
	}
	if lost != nil {
		u.say(name, "what you had written on the parts that are gone is now in the model's notes.")
	}
	*u.project.Source(name) = d.record()
	return u.remove(name, d)
}
