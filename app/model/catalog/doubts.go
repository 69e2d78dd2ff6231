package catalog

import (
	"eventour/app/model"
	"eventour/app/project"
	"eventour/esg"
)

// Unclear is the code of a problem that an import was unsure of.
const Unclear = "unclear-drawing"

// doubts lists those whose elements are still there.
func doubts(p *project.Project) (problems []model.Problem) {
	for _, s := range p.Sources {
		if len(s.Doubts) == 0 || !p.Has(s.Model) {
			continue
		}
		now := p.Outline(s.Model)
		// places has each edge's position, and -1 for a node and for the model itself.
		places := map[[2]string]int{{}: -1}
		for _, n := range now.Nodes {
			places[[2]string{n.ID}] = -1
		}
		for i, e := range now.Edges {
			places[[2]string{e.From, e.To}] = i
		}
		for _, d := range s.Doubts {
			edge, there := places[[2]string{d.From, d.To}]
			problem := model.Problem{Severity: esg.Warning, Code: Unclear, Model: s.Model, Edge: edge, Message: d.Message,
				Remedy: "Confirm that this is right, or change it here or in " + s.File + "."}
			if edge < 0 {
				problem.Node = d.From
			}
			if there && !d.Confirmed {
				problems = append(problems, problem)
			}
		}
	}
	return problems
}
