package project

import (
	"errors"
	"fmt"

	"eventour/app/internal/jsonfile"
	"eventour/app/internal/textfile"
)

// Parse reads a project file. The models in it may be unfinished, but the file must be exact: an unknown or
// repeated field is an error, which gives the line and column. Lists without items come back nil.
func Parse(data []byte) (*Project, error) {
	text, err := textfile.Decode(data)
	if err != nil {
		return nil, err
	}
	fields, err := jsonfile.Fields(text)
	if err != nil {
		return nil, err
	}
	// The format comes first, since a newer file is likely to have fields that are unknown here.
	var format float64
	if jsonfile.Decode(fields["format"], &format) == nil && format > Format {
		return nil, fmt.Errorf("the project is in format %v, and this Eventour reads format %d; install a newer Eventour to open it",
			format, Format)
	}
	var p Project
	if err := jsonfile.DecodeStrict(text, &p); err != nil {
		return nil, err
	}
	if p.Format != Format {
		return nil, errors.New(`a project needs the field "format": 1 at its top level`)
	}
	for i := range p.Graphs {
		g := &p.Graphs[i]
		g.Events, g.Arcs = nilIfEmpty(g.Events), nilIfEmpty(g.Arcs)
	}
	for i := range p.Machines {
		m := &p.Machines[i]
		m.States, m.Inputs = nilIfEmpty(m.States), nilIfEmpty(m.Inputs)
		m.Functions, m.Transitions = nilIfEmpty(m.Functions), nilIfEmpty(m.Transitions)
	}
	return &p, nil
}

func nilIfEmpty[T any](list []T) []T {
	if len(list) == 0 {
		return nil
	}
	return list
}
