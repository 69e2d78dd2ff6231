package graphwalker

import (
	"bytes"
	"cmp"

	"eventour/app/format/internal/sniff"
	"eventour/app/format/internal/source"
	"eventour/app/project"
)

// Match reports whether a file is GraphML, or JSON that seems to be GraphWalker's.
func Match(f *source.File) bool {
	if sniff.XMLRoot(f.Head) == "graphml" {
		return true
	}
	if start := bytes.TrimSpace(f.Head); len(start) == 0 || start[0] != '{' && start[0] != '/' {
		return false
	}
	text, _ := f.Text()
	return isJSON(text) && !f.HasField("graphs", "machines", "tests", "results")
}

// Read returns the machines of some files, each JSON or GraphML, as one project: shared states join models across
// files. A model without a name takes its file's, and the project the first file's. Errors start with a path.
func Read(files []*source.File) (*project.Project, []string, error) {
	r := &report{}
	var all []*model
	for _, f := range files {
		models, err := modelsOf(f, r)
		if err != nil {
			return nil, nil, f.Wrap(err)
		}
		for _, m := range models {
			m.name = cmp.Or(m.name, f.Name())
		}
		all = append(all, models...)
	}
	p, warnings, err := convert(files[0].Name(), all, r)
	return p, warnings, files[0].Wrap(err)
}

func modelsOf(f *source.File, r *report) ([]*model, error) {
	start := bytes.TrimSpace(f.Head)
	if bytes.HasPrefix(start, []byte("<")) || f.Extension() == ".graphml" && !bytes.HasPrefix(start, []byte("{")) {
		return readGraphMLModels(f.Data, r)
	}
	text, err := f.Text()
	if err != nil {
		return nil, err
	}
	return readJSONModels(text, r)
}
