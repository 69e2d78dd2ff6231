package format

import (
	"fmt"
	"io"

	"eventour/app/format/dot"
	"eventour/app/format/graphwalker"
	"eventour/app/format/internal/source"
	"eventour/app/project"
)

// isProject also claims a .json file that is broken, so that the error says where, whatever it was meant to be.
func isProject(f *source.File) bool {
	if f.HasField("graphs", "machines") || f.HasField("format") && !f.HasField("tests", "results") {
		return true
	}
	if f.Extension() != ".json" {
		return false
	}
	_, err := f.Fields()
	return err != nil && !graphwalker.Match(f) && !isWorkbook(f)
}

func readProject(files []*source.File) (*project.Project, []string, error) {
	text, err := files[0].Text()
	if err != nil {
		return nil, nil, files[0].Wrap(err)
	}
	p, err := project.Parse(text)
	return p, nil, files[0].Wrap(err)
}

// writeProject writes every model, since the options say which is chosen.
func writeProject(w io.Writer, p *project.Project, _ string) error {
	data, err := project.Marshal(p)
	if err == nil {
		_, err = w.Write(data)
	}
	return err
}

// writeDOT writes a machine, or a graph with the graphs beneath it, so that it reads back to the same model.
func writeDOT(w io.Writer, p *project.Project, model string) error {
	if model == "" {
		return dot.Write(w, p)
	}
	part := project.Project{Name: p.Name, Notes: p.Notes}
	if g := p.Graph(model); g != nil {
		part.Graphs = append(part.Graphs, *g)
	} else if m := p.Machine(model); m != nil {
		part.Machines = append(part.Machines, *m)
	} else {
		return fmt.Errorf("the project has no graph or machine named %q", model)
	}
	for i := 0; i < len(part.Graphs); i++ {
		for _, e := range part.Graphs[i].Events {
			if e.Refinement == "" || part.Graph(e.Refinement) != nil {
				continue
			}
			if g := p.Graph(e.Refinement); g != nil {
				part.Graphs = append(part.Graphs, *g)
			}
		}
	}
	return dot.Write(w, &part)
}
