package changes

import (
	"slices"

	"eventour/app/compare"
	"eventour/app/diagram"
	"eventour/app/project"
	"eventour/prioritize/suite"
	"eventour/ui/internal/grid"
	"eventour/ui/internal/session"
)

// marksOf colours the changes in each diagram. What is gone cannot be drawn, so the nodes that lost it count as
// changed, and so do the compound events with a change beneath them.
func marksOf(p *project.Project, changes []compare.Change) map[string]diagram.Overlay {
	overlays := map[string]diagram.Overlay{}
	var in func(model string) diagram.Overlay
	// What is both added and changed is added.
	merge := func(old, mark diagram.Mark) diagram.Mark {
		if old == diagram.Added {
			return old
		}
		return mark
	}
	in = func(model string) diagram.Overlay {
		o, ok := overlays[model]
		if ok {
			return o
		}
		o = diagram.Overlay{NodeMarks: map[string]diagram.Mark{}, EdgeMarks: map[int]diagram.Mark{}}
		overlays[model] = o
		for _, g := range p.Graphs {
			for _, e := range g.Events {
				if e.Refinement == model {
					marks := in(g.Name).NodeMarks
					marks[e.ID] = merge(marks[e.ID], diagram.Changed)
				}
			}
		}
		return o
	}
	for _, c := range changes {
		mark := diagram.Changed
		if c.Kind == compare.Renamed {
			continue
		} else if c.Kind == compare.Added {
			mark = diagram.Added
		}
		o := in(c.Model)
		for _, id := range c.Nodes {
			o.NodeMarks[id] = merge(o.NodeMarks[id], mark)
		}
		for _, edge := range c.Edges {
			o.EdgeMarks[edge] = merge(o.EdgeMarks[edge], mark)
		}
	}
	return overlays
}

// mark shows the changes while the tab is in view, and the way of the test that is chosen.
func (t *tab) mark() {
	if !t.view.Visible() || t.diff == nil || t.s.Project() == nil {
		t.s.SetLayer(title, nil)
		return
	}
	if t.comparing != nil {
		// The layer that is there knows which project its edges are counted in.
		return
	}
	overlays := marksOf(t.compared.now, t.diff.Changes)
	if test, ok := t.chosenTest(); ok {
		for _, move := range t.s.Analysis().Moves(test) {
			o := overlays[move.Model]
			if o.Lit.Nodes = append(o.Lit.Nodes, move.From, move.To); move.Edge >= 0 {
				o.Lit.Edges = append(o.Lit.Edges, move.Edge)
			}
			overlays[move.Model] = o
		}
	}
	t.s.SetLayer(title, func(model string, _ []string) diagram.Overlay { return overlays[model] })
}

// chosenTest returns the new or updated test that is selected.
func (t *tab) chosenTest() (suite.Test, bool) {
	if kept, row := t.kept(), t.tables[testsPage].Selected(); kept != nil && t.pages.Shown() == testsPage && row != grid.None && row < len(kept.Changes) {
		if i := slices.IndexFunc(kept.Tests.Tests, func(test suite.Test) bool { return test.ID == kept.Changes[row].ID }); i >= 0 {
			return kept.Tests.Tests[i], true
		}
	}
	return suite.Test{}, false
}

// reveal shows a row of a page in the diagram.
func (t *tab) reveal(page, row int) {
	switch {
	case page == testsPage:
		t.mark()
	case row == grid.None || t.comparing != nil:
	case page == changesPage:
		c := t.diff.Changes[row]
		t.s.Reveal(session.Place{Model: c.Model, Selection: diagram.Selection{Nodes: c.Nodes, Edges: c.Edges}})
	case page == targetsPage && t.kept() != nil:
		place := session.Place{Model: t.compared.model}
		for i, transition := range t.compared.now.Machine(place.Model).Transitions {
			if transition.Function == t.kept().Targets[row].Function {
				place.Edges = append(place.Edges, i)
			}
		}
		t.s.Reveal(place)
	}
}
