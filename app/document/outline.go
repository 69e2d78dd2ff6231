package document

import (
	"slices"

	"eventour/app/model/catalog"
	"eventour/app/project"
	"eventour/esg"
)

// A Trail is a way down the hierarchy to one diagram.
type Trail struct {
	// Models names the graphs from the top down, or one machine. Within has the id of the compound event that leads
	// from each to the next.
	Models, Within []string
}

// Top returns the name of the first model, or "".
func (t Trail) Top() string {
	if len(t.Models) == 0 {
		return ""
	}
	return t.Models[0]
}

// End returns the name of the last model, or "".
func (t Trail) End() string {
	if len(t.Models) == 0 {
		return ""
	}
	return t.Models[len(t.Models)-1]
}

// Follow goes down from top through compound events, as far as they lead. It is empty if there is no such model.
func Follow(p *project.Project, top string, within []string) Trail {
	if p.Graph(top) == nil {
		if p.Machine(top) == nil {
			return Trail{}
		}
		within = nil
	}
	t := Trail{Models: []string{top}}
	for _, id := range within {
		events := p.Graph(t.End()).Events
		i := slices.IndexFunc(events, func(e esg.Event) bool { return e.ID == id })
		if i < 0 || events[i].Refinement == "" || p.Graph(events[i].Refinement) == nil {
			break
		}
		t.Models, t.Within = append(t.Models, events[i].Refinement), append(t.Within, id)
	}
	return t
}

// TrailTo returns the shortest way to a model from top or, failing that, from the first root above it.
func TrailTo(p *project.Project, top, model string) Trail {
	seen := map[string]bool{}
	for _, start := range slices.Concat([]string{top}, catalog.Names(p), []string{model}) {
		for todo := []Trail{Follow(p, start, nil)}; len(todo) > 0; todo = todo[1:] {
			t := todo[0]
			if t.End() == model && len(t.Models) > 0 {
				return t
			}
			g := p.Graph(t.End())
			if g == nil {
				continue
			}
			for _, e := range g.Events {
				if e.Refinement != "" && !seen[e.Refinement] && p.Graph(e.Refinement) != nil {
					seen[e.Refinement] = true
					todo = append(todo, Trail{append(slices.Clip(t.Models), e.Refinement), append(slices.Clip(t.Within), e.ID)})
				}
			}
		}
	}
	return Trail{}
}

// A Heading is a line of a project's outline.
type Heading struct {
	Model   string
	Depth   int
	Machine bool
}

// Outline lists every graph once, beneath the first graph that uses it, and then the machines.
func Outline(p *project.Project) []Heading {
	graphs := make(map[string]*esg.Graph, len(p.Graphs))
	for i, g := range slices.Backward(p.Graphs) {
		graphs[g.Name] = &p.Graphs[i]
	}
	var outline []Heading
	var list func(name string, depth int)
	list = func(name string, depth int) {
		g := graphs[name]
		if g == nil {
			return
		}
		delete(graphs, name)
		outline = append(outline, Heading{Model: name, Depth: depth})
		for _, e := range g.Events {
			if e.Refinement != "" {
				list(e.Refinement, depth+1)
			}
		}
	}
	for _, root := range esg.Roots(p.Graphs) {
		list(root, 0)
	}
	// Graphs that refine each other in a ring are under no root.
	for _, g := range p.Graphs {
		list(g.Name, 0)
	}
	for _, m := range p.Machines {
		outline = append(outline, Heading{Model: m.Name, Machine: true})
	}
	return outline
}
