package mxe

import (
	"cmp"
	"slices"
	"strings"

	"eventour/app/internal/names"
	"eventour/app/internal/xmltree"
	"eventour/esg"
)

// annotation is the role of a group's frame or a loose text.
const annotation = "annotation"

func vertexName(cell *xmltree.Element) string {
	return strings.TrimSpace(cmp.Or(cell.First("EventNode").Attr("name"), cell.Attr("value")))
}

// roles gives each vertex that is no event its role, by cell id: [esg.Entry], [esg.Exit] or annotation.
func (r *reader) roles(g *esg.Graph, cells []*xmltree.Element) map[string]string {
	var vertices []*xmltree.Element
	sources, targets, parents := map[string]bool{}, map[string]bool{}, map[string]bool{}
	for _, cell := range cells {
		parents[cell.Attr("parent")] = true
		if isSet(cell, "edge") {
			sources[cell.Attr("source")], targets[cell.Attr("target")] = true, true
		} else if isSet(cell, "vertex") {
			vertices = append(vertices, cell)
		}
	}
	roles := map[string]string{}
	for _, cell := range vertices {
		id := cell.Attr("id")
		style, _, _ := strings.Cut(cell.Attr("style"), ";")
		frameOrText := parents[id] || style == "group" || style == "text" || style == "edgeLabel"
		if frameOrText && cell.First("EventNode") == nil && !sources[id] && !targets[id] {
			roles[id] = annotation
		}
	}
	// A name such as "core[" will do when no vertex has the bracket alone, and no edge speaks against it.
	mark := func(bracket, role string, ruledOut map[string]bool) {
		exact := slices.ContainsFunc(vertices, func(cell *xmltree.Element) bool { return vertexName(cell) == bracket })
		for _, cell := range vertices {
			id, name := cell.Attr("id"), vertexName(cell)
			if name == bracket {
				roles[id] = bracket
			} else if !exact && roles[id] == "" && !ruledOut[id] && names.HasUnmatched(name, bracket) {
				roles[id] = bracket
				r.warn(cell, g, "no vertex is named %s, so %q is the %s", bracket, name, role)
			}
		}
	}
	mark(esg.Entry, "entry", targets)
	mark(esg.Exit, "exit", sources)
	return roles
}
