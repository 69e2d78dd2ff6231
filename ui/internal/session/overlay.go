package session

import (
	"maps"
	"slices"

	"eventour/app/diagram"
	"eventour/app/edit"
	"eventour/app/project"
	"eventour/esg"
)

// A Layer gives its part of the overlay for a diagram, named as in [Place]. It is called after every edit and each
// move to another diagram, so it should look up what was worked out before.
type Layer func(model string, within []string) diagram.Overlay

type layer struct {
	name string
	draw Layer
	// of is the project that the layer's edges are counted in.
	of *project.Project
}

// SetLayer puts a named layer over the others, or takes it away when l is nil. Where layers disagree, the one set last
// wins. A layer's edges are left out once an edit has renumbered them, until it is set again.
func (s *Session) SetLayer(name string, l Layer) {
	s.layers = slices.DeleteFunc(s.layers, func(old layer) bool { return old.name == name })
	if l != nil {
		s.layers = append(s.layers, layer{name, l, s.doc.Project()})
	}
	s.announce(Overlaid)
}

// Light is SetLayer for a layer that only lights some of the diagram shown. Empty selections take it away.
func (s *Session) Light(name string, lit, current diagram.Selection) {
	if shown := s.trail.End(); !lit.Empty() || !current.Empty() {
		s.SetLayer(name, func(model string, _ []string) (o diagram.Overlay) {
			if model == shown {
				o.Lit, o.Current = lit, current
			}
			return o
		})
	} else if slices.ContainsFunc(s.layers, func(l layer) bool { return l.name == name }) {
		s.SetLayer(name, nil)
	}
}

// Overlay merges the marks of the problems and all the layers, for the diagram shown.
func (s *Session) Overlay() diagram.Overlay {
	merged := diagram.Overlay{NodeMarks: map[string]diagram.Mark{}, EdgeMarks: map[int]diagram.Mark{}}
	model := s.trail.End()
	for _, l := range append([]layer{{draw: s.problemMarks, of: s.checked}}, s.layers...) {
		if l.of == nil {
			continue
		}
		o := l.draw(model, s.trail.Within)
		if !edit.ArcsKept(l.of, s.doc.Project(), model) {
			o.Lit.Edges, o.Current.Edges, o.Counts, o.EdgeMarks, o.EdgeClusters = nil, nil, nil, nil, nil
		}
		if len(o.Clusters)+len(o.EdgeClusters) > 0 {
			merged.Clusters, merged.EdgeClusters = o.Clusters, o.EdgeClusters
		}
		if !o.Lit.Empty() || !o.Current.Empty() {
			merged.Lit, merged.Current = o.Lit, o.Current
		}
		if len(o.Counts) > 0 {
			merged.Counts = o.Counts
		}
		maps.Copy(merged.NodeMarks, o.NodeMarks)
		maps.Copy(merged.EdgeMarks, o.EdgeMarks)
	}
	return merged
}

// problemMarks marks the elements with problems, and the compound events whose refinement has some.
func (s *Session) problemMarks(model string, _ []string) diagram.Overlay {
	o := diagram.Overlay{NodeMarks: map[string]diagram.Mark{}, EdgeMarks: map[int]diagram.Mark{}}
	worst := map[string]diagram.Mark{}
	for _, p := range s.problems {
		mark := diagram.Warning
		if p.Severity == esg.Error {
			mark = diagram.Error
		}
		worst[p.Model] = max(worst[p.Model], mark)
		if p.Model == model && p.Edge >= 0 {
			o.EdgeMarks[p.Edge] = max(o.EdgeMarks[p.Edge], mark)
		} else if p.Model == model && p.Node != "" {
			o.NodeMarks[p.Node] = max(o.NodeMarks[p.Node], mark)
		}
	}
	if g := s.checked.Graph(model); g != nil {
		for _, e := range g.Events {
			if mark := worst[e.Refinement]; e.Refinement != "" && mark > o.NodeMarks[e.ID] {
				o.NodeMarks[e.ID] = mark
			}
		}
	}
	return o
}
