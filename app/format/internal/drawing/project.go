package drawing

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"eventour/app/format/internal/source"
	"eventour/app/internal/names"
	"eventour/app/project"
	"eventour/esg"
)

// A builder makes one project of a file's pages.
type builder struct {
	project *project.Project
	report  *Report
	file    string
	taken   names.Set
	// graphs has the name of the graph that each page and each container became.
	graphs map[scope]string
	calls  []call
	work   int
}

// A scope is what one graph is made of: a container, or the page itself for nil.
type scope struct {
	page      *Page
	container *Node
}

// A call is an event that another graph refines, once that one has a name.
type call struct {
	graph, event int
	page         *Page
	node         *Node
}

// Project makes a graph of each flowchart and a machine of each state diagram, unless the user has asked for one kind.
// It returns the report's warnings along with its own, and uses up the pages.
func Project(f *source.File, pages []*Page, report *Report) (*project.Project, []string, error) {
	name := strings.TrimSuffix(f.Name(), ".drawio")
	b := &builder{project: &project.Project{Format: project.Format, Name: name}, report: report, file: filepath.Base(f.Path),
		taken: names.Set{}, graphs: map[scope]string{}}
	for _, p := range pages {
		p.Name = cmp.Or(names.OneLine(p.Name), name)
		err := p.nest()
		if err == nil && (f.As == "machine" || p.States && f.As != "graph") {
			err = b.addMachine(p)
		} else if err == nil {
			err = b.addGraphs(p)
		}
		if err != nil {
			return nil, nil, err
		}
	}
	b.refine(pages)
	return b.project, report.warnings(), nil
}

func (b *builder) spend(work int) error {
	if b.work += work; b.work > maxWork {
		return errTooLong
	}
	return nil
}

// record notes what the drawing gave to a model, and returns that record.
func (b *builder) record(model, page string, doubts []project.Doubt) project.Source {
	s := b.project.Outline(model)
	s.File, s.Page = b.file, page
	said := map[string]bool{}
	for _, d := range doubts {
		if !said[d.Message] {
			s.Doubts, said[d.Message] = append(s.Doubts, d), true
		}
	}
	b.project.Sources = append(b.project.Sources, s)
	return s
}

// refine gives the compound events their graphs, and puts the graphs that refine none first.
func (b *builder) refine(pages []*Page) {
	type key struct {
		page *Page
		id   string
	}
	byID := map[key]string{}
	for s, name := range b.graphs {
		if s.container != nil {
			byID[key{s.page, s.container.ID}] = name
		}
	}
	for _, p := range slices.Backward(pages) {
		byID[key{nil, p.ID}] = b.graphs[scope{p, nil}]
	}
	graphs, beneath, used := b.project.Graphs, map[string][]string{}, map[string]bool{}
	for _, c := range b.calls {
		g := &graphs[c.graph]
		name := cmp.Or(b.graphs[scope{c.page, c.node}], byID[key{c.page, c.node.Calls}], byID[key{nil, c.node.Calls}])
		switch {
		case name == "":
			b.report.Add("these steps call a flow that the file does not draw, and are plain events", c.node.String())
		case leadsTo(beneath, name, g.Name, map[string]bool{}):
			b.report.Add("these steps call a flow that they are part of, and are plain events", c.node.String())
		default:
			g.Events[c.event].Refinement, beneath[g.Name], used[name] = name, append(beneath[g.Name], name), true
		}
	}
	slices.SortStableFunc(graphs, func(a, b esg.Graph) int { return oneIf(used[a.Name]) - oneIf(used[b.Name]) })
}

func oneIf(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

func leadsTo(next map[string][]string, from, to string, seen map[string]bool) bool {
	if from == to || seen[from] {
		return from == to
	}
	seen[from] = true
	return slices.ContainsFunc(next[from], func(name string) bool { return leadsTo(next, name, to, seen) })
}

// nameSteps names the steps that have no text.
func (b *builder) nameSteps(p *Page, noun string) {
	count := 0
	for _, n := range p.Nodes {
		if n.Name = names.OneLine(n.Name); n.Kind == Step && n.Name == "" && (len(n.children) == 0 || len(n.in)+len(n.out) > 0) {
			count++
			n.Name = fmt.Sprint("Unnamed ", noun, " ", count)
			b.report.Add("shapes without text were given names", n.String())
		}
	}
	for _, e := range p.Edges {
		e.Label = names.OneLine(e.Label)
	}
}

// idOf returns the node's id as a model may have it.
func idOf(n *Node) string {
	if id := strings.ReplaceAll(strings.TrimSpace(n.ID), "/", "_"); id != "" && id != esg.Entry && id != esg.Exit {
		return id
	}
	return "shape"
}
