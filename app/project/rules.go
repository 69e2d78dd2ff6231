package project

import (
	"slices"

	"eventour/esg"
)

// HasRules reports whether any graph has guards, data or decision tables, whose problems show only by running it.
func (p *Project) HasRules() bool {
	return len(p.Variables) > 0 || slices.ContainsFunc(p.Graphs, func(g esg.Graph) bool {
		return slices.ContainsFunc(g.Arcs, func(a esg.Arc) bool { return a.Guard != "" }) ||
			slices.ContainsFunc(g.Events, func(e esg.Event) bool { return len(e.Params) > 0 || e.Table != nil || e.Ends })
	})
}
