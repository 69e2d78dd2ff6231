// Package project is the project file: a tester's graphs and machines, and the options chosen for them.
package project

import (
	"eventour/esg"
	"eventour/xmachine"
	"eventour/xmachine/data"
)

// Format is the version of the file format that is written, and the newest that is read.
const Format = 1

// Extension ends the name of every project file.
const Extension = ".eventour.json"

// A Project is the content of a project file, NAME.eventour.json. It may be unfinished.
//
// Background work reads it without locks, so an edit makes a new Project that shares
// the unchanged parts, and never writes into the old one's slices or maps.
type Project struct {
	// Schema is the address of a JSON schema, for text editors. It is kept and never fetched.
	Schema string `json:"$schema,omitempty"`
	Format int    `json:"format"` // the version of the file format
	Name   string `json:"name" optional:""`
	Notes  string `json:"notes,omitempty"`
	// Variables are shared by all the graphs.
	Variables []data.Variable    `json:"variables,omitempty"`
	Graphs    []esg.Graph        `json:"graphs,omitempty"`
	Machines  []xmachine.Machine `json:"machines,omitempty"`
	// Sources record the drawings that models were imported from.
	Sources []Source `json:"sources,omitempty"`
	Options Options  `json:"options,omitzero"`
}

// Graph returns the graph of that name, or nil.
func (p *Project) Graph(name string) *esg.Graph {
	for i := range p.Graphs {
		if p.Graphs[i].Name == name {
			return &p.Graphs[i]
		}
	}
	return nil
}

// Machine returns the machine of that name, or nil.
func (p *Project) Machine(name string) *xmachine.Machine {
	for i := range p.Machines {
		if p.Machines[i].Name == name {
			return &p.Machines[i]
		}
	}
	return nil
}

// Has reports whether the project has a graph or a machine of that name.
func (p *Project) Has(name string) bool { return p.Graph(name) != nil || p.Machine(name) != nil }

// Preconditions returns those of the named graph or machine.
func (p *Project) Preconditions(name string) string {
	if g := p.Graph(name); g != nil {
		return g.Preconditions
	} else if m := p.Machine(name); m != nil {
		return m.Preconditions
	}
	return ""
}
