package graphwalker

import (
	"cmp"
	"fmt"

	"eventour/app/project"
)

// A File is one of several that are read together.
type File struct {
	// Path starts the file's errors, and Name is for its unnamed models.
	Path, Name string
	// Data is GraphML as it was saved, or else JSON as UTF-8.
	Data    []byte
	GraphML bool
}

// ReadFiles reads the models of at least one file as if one file held them all, so that shared states join them.
// The project takes the name of the first.
func ReadFiles(files []File) (*project.Project, []string, error) {
	r := &report{}
	var all []*model
	for _, f := range files {
		read := readJSONModels
		if f.GraphML {
			read = readGraphMLModels
		}
		models, err := read(f.Data, r)
		if err != nil {
			return nil, nil, fmt.Errorf("%s: %w", f.Path, err)
		}
		for _, m := range models {
			m.name = cmp.Or(m.name, f.Name)
		}
		all = append(all, models...)
	}
	return convert(files[0].Name, all, r)
}
