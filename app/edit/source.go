package edit

import (
	"slices"

	"eventour/app/project"
)

// Confirm takes what an import was unsure of for right, so that it is a problem no longer.
type Confirm struct{ Model, Message string }

func (e Confirm) apply(d *draft) error {
	d.Project.Sources = slices.Clone(d.Project.Sources)
	s := d.Project.Source(e.Model)
	if s == nil {
		return errNoModel(e.Model)
	}
	s.Doubts = slices.Clone(s.Doubts)
	for i, doubt := range s.Doubts {
		s.Doubts[i].Confirmed = doubt.Confirmed || doubt.Message == e.Message
	}
	d.Model = e.Model
	return nil
}

// Replace puts another version in the project's place. Model names the one to show, and may be empty.
type Replace struct {
	Project *project.Project
	Model   string
}

func (e Replace) apply(d *draft) error {
	*d.Project, d.Model = *e.Project, e.Model
	d.Project.Graphs, d.Project.Machines = slices.Clone(e.Project.Graphs), slices.Clone(e.Project.Machines)
	return nil
}

// redirectSource makes the record of a model's drawing follow it to another name, or go with it.
func (d *draft) redirectSource(old, name string) {
	if d.Project.Source(old) == nil {
		return
	}
	d.Project.Sources = slices.Clone(d.Project.Sources)
	d.Project.Source(old).Model = name
	d.Project.Sources = slices.DeleteFunc(d.Project.Sources, func(s project.Source) bool { return s.Model == "" })
}
