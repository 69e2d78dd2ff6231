// Package machine is the inspector of a machine: the details of what is selected, and the definitions of its functions,
// inputs and memory. Every field edits as one types, and shows the problems that are about it.
package machine

import (
	"reflect"

	"eventour/app/diagram"
	"eventour/app/edit"
	"eventour/app/model"
	"eventour/ui/internal/forms"
	"eventour/ui/internal/session"
	"eventour/xmachine"
)

const (
	detailsTitle     = "Details"
	definitionsTitle = "Definitions"
)

type plugin struct {
	s           *session.Session
	details     details
	definitions definitions
}

// Install adds the two inspectors, and lets the Problems tab lead to their fields.
func Install(s *session.Session) { install(s) }

func install(s *session.Session) *plugin {
	p := &plugin{s: s}
	p.details.plugin, p.details.Pane = p, forms.NewPane(s, p.details.update)
	p.definitions.plugin, p.definitions.Pane = p, forms.NewPane(s, p.definitions.update)
	const topics = session.Edited | session.Selected | session.Checked
	s.On(session.Opened, func() {
		p.details.Drop()
		p.definitions.reset()
	})
	s.AddInspector(session.Panel{
		Title: detailsTitle, Build: p.details.build, Topics: topics, Refresh: p.details.update, Shown: func(bool) { p.details.Blur() },
	})
	view := s.AddInspector(session.Panel{
		Title: definitionsTitle, Build: p.definitions.build, Topics: topics, Refresh: p.definitions.update, Shown: p.definitions.shown,
	})
	var selected diagram.Selection
	s.On(session.Selected, func() {
		before := selected
		if selected = s.Place().Selection; view.Visible() && !selected.Empty() && !reflect.DeepEqual(before, selected) {
			s.ShowTab(detailsTitle)
		}
	})
	s.OnInspect(p.inspect)
	for page, kind := range kinds {
		s.AddCommand(session.Command{
			Menu: session.ModelMenu, Label: kind.title, Enabled: func() bool { return s.Machine() != nil },
			Do: func() { p.definitions.browse(page) },
		})
	}
	return p
}

func (p *plugin) model() string { return p.s.Place().Model }

func (p *plugin) inspect(problem model.Problem, focus bool) {
	m, at := p.s.Machine(), problem.Place
	if m == nil || m.Name != problem.Model || at.Part == "" {
		return
	}
	// A problem may be of the machine as it was a moment ago.
	d := edit.Definition{Part: at.Part, Index: at.Index}
	if name, ok := d.Name(m); ok && name == at.Name {
		p.definitions.open(d)
		p.definitions.Form().Lead(problem, focus)
	} else {
		if at.Field == "invariants" {
			p.s.Select(diagram.Selection{})
		}
		p.s.ShowTab(detailsTitle)
	}
}

// labels returns the name that each state goes by.
func labels(m *xmachine.Machine) map[string]string {
	byID := make(map[string]string, len(m.States))
	for _, s := range m.States {
		byID[s.ID] = s.Label()
	}
	return byID
}
