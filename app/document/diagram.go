package document

import (
	"context"
	"slices"
	"strings"

	"eventour/app/diagram"
	"eventour/app/edit"
	"eventour/app/project"
	"eventour/esg"
)

// Arrange returns the edit that lays a graph or a machine out afresh. Its only error is ctx's.
func Arrange(ctx context.Context, p *project.Project, model string) (edit.Layout, error) {
	scene := &diagram.Scene{}
	if g := p.Graph(model); g != nil {
		arranged, err := diagram.ArrangeGraph(ctx, *g)
		if err != nil {
			return edit.Layout{}, err
		}
		scene = diagram.FromGraph(&arranged)
	} else if m := p.Machine(model); m != nil {
		arranged, err := diagram.ArrangeMachine(ctx, *m)
		if err != nil {
			return edit.Layout{}, err
		}
		scene = diagram.FromMachine(&arranged)
	}
	layout := edit.Layout{Model: model, To: make(map[string]esg.Point, len(scene.Nodes))}
	for _, node := range scene.Nodes {
		layout.To[node.ID] = esg.Point(node.At)
	}
	for _, edge := range scene.Edges {
		layout.Bends, layout.Vias = append(layout.Bends, edge.Bend), append(layout.Vias, diagram.ModelPoints(edge.Via))
	}
	return layout, nil
}

// A Match is a model, or an event, state or transition of one, that a search found.
type Match struct {
	Model, Label string
	diagram.Selection
}

// Find returns what holds all the words of query, in any letter case, in its name, id, texts or requirements.
// Matches by name come first.
func Find(p *project.Project, query string) []Match {
	words := strings.Fields(strings.ToLower(query))
	holds := func(text string) bool {
		text = strings.ToLower(text)
		return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
	}
	var byName, byText []Match
	try := func(m Match, texts ...string) {
		if holds(m.Label) {
			byName = append(byName, m)
		} else if holds(m.Label + " " + strings.Join(texts, " ")) {
			byText = append(byText, m)
		}
	}
	node := func(id string) diagram.Selection { return diagram.Selection{Nodes: []string{id}} }
	for _, g := range p.Graphs {
		for _, e := range g.Events {
			try(Match{g.Name, e.Label(), node(e.ID)}, e.ID, e.Action, e.Expect, e.Notes, strings.Join(e.Requirements, " "))
		}
	}
	for _, m := range p.Machines {
		for _, s := range m.States {
			try(Match{m.Name, s.Label(), node(s.ID)}, s.ID, s.Notes, strings.Join(s.Requirements, " "))
		}
		for i, t := range m.Transitions {
			try(Match{m.Name, t.Function + " from " + t.From, diagram.Selection{Edges: []int{i}}})
		}
	}
	for _, h := range Outline(p) {
		try(Match{Model: h.Model, Label: h.Model})
	}
	return append(byName, byText...)
}

// AttributeNames lists the tester's own attributes in the whole project, by name.
func AttributeNames(p *project.Project) []string {
	var names []string
	for _, g := range p.Graphs {
		for _, e := range g.Events {
			for name := range e.Attributes {
				if i, found := slices.BinarySearch(names, name); !found {
					names = slices.Insert(names, i, name)
				}
			}
		}
	}
	return names
}
