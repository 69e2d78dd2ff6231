package session

import (
	"slices"

	"eventour/app/diagram"
	"eventour/app/document"
	"eventour/app/edit"
	"eventour/app/model/catalog"
	"eventour/app/project"
	"eventour/xmachine"
)

// A Place is a diagram and some of its elements.
type Place struct {
	// Model names a graph or a machine. Within lists the compound events around it, as in [model.Move]; when it is
	// left out, the shortest way down is taken.
	Model  string
	Within []string
	diagram.Selection
}

type position struct {
	trail     document.Trail
	selection diagram.Selection
	// Scroll is set by the window, and brings elements of the diagram shown into view.
	Scroll func(diagram.Selection)
	// Focus is set by the window, and gives the keyboard to the diagram.
	Focus func()
}

// Place returns the diagram shown and what is selected in it. Its Model is "" when there is no diagram.
func (s *Session) Place() Place { return Place{s.trail.End(), s.trail.Within, s.selection} }

// Machine returns the machine shown, or nil. It must not be written to.
func (s *Session) Machine() *xmachine.Machine { return s.doc.Project().Machine(s.trail.End()) }

// FocusDiagram takes the keyboard from a field, and gives it to the diagram if there is one.
func (s *Session) FocusDiagram() {
	if s.Window.Canvas().Unfocus(); s.Focus != nil {
		s.Focus()
	}
}

// Trail returns the way down to the diagram shown.
func (s *Session) Trail() document.Trail { return s.trail }

// Select changes the selection in the diagram shown.
func (s *Session) Select(selection diagram.Selection) { s.GoTo(s.trail, selection) }

// Reveal shows a diagram at any level, selects the elements and brings them into view.
func (s *Session) Reveal(p Place) { s.visit(p, true) }

// Show is Reveal without selecting, as when stepping through a test.
func (s *Session) Show(p Place) { s.visit(p, false) }

func (s *Session) visit(to Place, choose bool) {
	p, trail := s.doc.Project(), s.trail
	if exact := document.Follow(p, trail.Top(), to.Within); exact.End() == to.Model {
		trail = exact
	} else if trail.End() != to.Model {
		trail = document.TrailTo(p, trail.Top(), to.Model)
	}
	if len(trail.Models) == 0 {
		return
	}
	var selection diagram.Selection
	if choose {
		selection = diagram.Selection{Nodes: to.Nodes, Edges: to.Edges}
	} else if trail.End() == s.trail.End() {
		selection = s.selection
	}
	s.GoTo(trail, selection)
	if s.Scroll != nil && !to.Empty() {
		s.Scroll(to.Selection)
	}
}

// GoTo shows the diagram at the end of a trail, and tests the model at its top.
func (s *Session) GoTo(trail document.Trail, selection diagram.Selection) {
	topics := Selected
	if !sameTrail(trail, s.trail) {
		topics |= Overlaid
	}
	s.doc.EndSpell()
	s.trail, s.selection = trail, existing(s.doc.Project(), trail.End(), selection)
	s.announce(topics | s.catchUp())
}

func sameTrail(a, b document.Trail) bool {
	return slices.Equal(a.Models, b.Models) && slices.Equal(a.Within, b.Within)
}

// goHome goes to the model that the project's options choose, or else to the first.
func (s *Session) goHome() {
	p := *s.doc.Project()
	model, err := catalog.Chosen(&p)
	if err != nil {
		p.Options.Model = ""
		model, _ = catalog.Chosen(&p)
	}
	s.trail, s.selection = document.Follow(&p, model, nil), diagram.Selection{}
}

// keepPlace mends the trail and the selection after a change in model, and reports whether they changed.
func (s *Session) keepPlace(before *project.Project, model string, show bool) bool {
	p, old, selected := s.doc.Project(), s.trail, s.selection
	top, end := edit.Successor(before, p, old.Top()), edit.Successor(before, p, old.End())
	want := end
	if show && len(document.Follow(p, model, nil).Models) > 0 {
		want = model
	}
	s.trail = document.Follow(p, top, old.Within)
	if s.trail.End() != want && want != "" {
		s.trail = document.TrailTo(p, top, want)
	}
	if len(s.trail.Models) == 0 {
		s.goHome()
	}
	s.selection = diagram.Selection{}
	if s.trail.End() == end {
		s.selection = existing(p, end, selected)
		if edit.Arcs(before, old.End()) != edit.Arcs(p, end) {
			s.selection.Edges = nil
		}
	}
	return !sameTrail(old, s.trail) || len(selected.Nodes) != len(s.selection.Nodes) || len(selected.Edges) != len(s.selection.Edges)
}

func existing(p *project.Project, model string, s diagram.Selection) diagram.Selection {
	kept := edit.Selection{Nodes: s.Nodes, Arcs: s.Edges}.In(p, model)
	return diagram.Selection{Nodes: kept.Nodes, Edges: kept.Arcs}
}
