package report

import (
	"cmp"
	"context"
	"fmt"
	"html/template"
	"io"
	"slices"
	"strings"

	"eventour/app"
	"eventour/app/chart"
	"eventour/app/diagram"
	"eventour/app/internal/words"
	"eventour/app/model/catalog"
	"eventour/app/trace"
	"eventour/esg"
	"eventour/xmachine"
)

// Past these sizes a diagram cannot be read on a page.
const (
	mostNodes    = 400
	mostEdges    = 2000
	mostDiagrams = 100
)

// diagrams draws the model's graphs or its machine, with the events' clusters and the places of failures.
func diagrams(ctx context.Context, a *app.Analysis, suspects []trace.Suspect) ([]figure, error) {
	if a.Project == nil {
		return nil, nil
	}
	p := catalog.Only(a.Project, a.Model.Name())
	var figures, omitted []figure
	fits := func(name string, nodes, edges int) bool {
		if nodes <= mostNodes && edges <= mostEdges {
			return true
		}
		omitted = append(omitted, figure{Caption: name, Note: fmt.Sprintf("Too large to draw here: %s and %s.", words.Count(nodes, "node"), words.Count(edges, "arrow"))})
		return false
	}
	p.Graphs = slices.DeleteFunc(p.Graphs, func(g esg.Graph) bool { return !fits(g.Name, len(g.Events), len(g.Arcs)) })
	p.Machines = slices.DeleteFunc(p.Machines, func(m xmachine.Machine) bool { return !fits(m.Name, len(m.States), len(m.Transitions)) })
	if more := len(p.Graphs) - mostDiagrams; more > 0 {
		p.Graphs, omitted = p.Graphs[:mostDiagrams], append(omitted, figure{Caption: "And " + words.Count(more, "more graph"), Note: "Too many to draw here."})
	}
	p, err := diagram.Place(ctx, p)
	if err != nil {
		return nil, err
	}
	var scenes []*diagram.Scene
	for i := range p.Graphs {
		scenes = append(scenes, diagram.FromGraph(&p.Graphs[i]))
	}
	for i := range p.Machines {
		scenes = append(scenes, diagram.FromMachine(&p.Machines[i]))
	}
	for _, scene := range scenes {
		scene.Overlay = overlay(a, scene.Name, suspects)
		svg, err := inline(func(w io.Writer) error { return diagram.WriteSVG(w, scene, diagram.Light) })
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		figures = append(figures, figure{Caption: scene.Name, SVG: svg})
	}
	return append(figures, omitted...), nil
}

func overlay(a *app.Analysis, model string, suspects []trace.Suspect) diagram.Overlay {
	o := diagram.Overlay{Clusters: map[string]int{}, EdgeMarks: map[int]diagram.Mark{}}
	if a.Clusters != nil {
		for row, e := range a.Events {
			if e.Graph == model && e.Transition < 0 {
				o.Clusters[e.ID] = a.Clusters.Cluster[row] + 1
			}
		}
	}
	for _, s := range suspects {
		if s.Model == model && s.Score == suspects[0].Score {
			o.EdgeMarks[s.Edge] = diagram.Failed
		} else if s.Model == model && s.Stopped > 0 {
			o.EdgeMarks[s.Edge] = diagram.Warning
		}
	}
	return o
}

// inline is the only way that markup enters the page unescaped. The SVG writers escape all text themselves.
func inline(write func(io.Writer) error) (template.HTML, error) {
	var svg strings.Builder
	err := write(&svg)
	return template.HTML(svg.String()), err
}

func chartFigure(caption string, c chart.Chart) (figure, error) {
	svg, err := inline(func(w io.Writer) error { return c.WriteSVG(w, 480, 260, diagram.Light) })
	return figure{Caption: caption, SVG: svg}, err
}
