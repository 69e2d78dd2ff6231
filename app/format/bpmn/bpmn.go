// Package bpmn reads the processes of BPMN 2.0, whichever tool wrote them.
package bpmn

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"eventour/app/format/internal/drawing"
	"eventour/app/format/internal/sniff"
	"eventour/app/format/internal/source"
	"eventour/app/internal/names"
	"eventour/app/internal/xmltree"
	"eventour/app/project"
	"eventour/esg"
)

// Match reports whether a file is BPMN. WSDL and DMN have a root of the same name.
func Match(f *source.File) bool {
	return strings.EqualFold(sniff.XMLRoot(f.Head), "definitions") && bytes.Contains(f.Head, []byte("/BPMN/"))
}

// Read returns a graph for each process and sub-process, and warnings about what it left out or had to choose.
func Read(f *source.File) (*project.Project, []string, error) {
	r := &reader{byID: map[string]*xmltree.Element{}, centres: map[string]*esg.Point{}, corners: map[string][]esg.Point{},
		notes: map[string]string{}, pools: map[string]string{}, variables: names.Set{}}
	root, err := r.budget.Parse(f.Data)
	if err != nil {
		return nil, nil, err
	}
	r.index(root)
	r.annotate(root)
	var pages []*drawing.Page
	for _, e := range root.Children {
		if e.Name != "process" && e.Name != "choreography" {
			continue
		}
		name := cmp.Or(r.pools[e.Attr("id")], nameOf(e))
		if pages, err = r.addProcess(pages, e, name); err != nil {
			return nil, nil, err
		}
	}
	if len(pages) == 0 && root.First("process") == nil {
		return nil, nil, errors.New("this file holds no BPMN process")
	} else if len(pages) == 0 {
		pages = []*drawing.Page{{ID: root.First("process").Attr("id"), Formal: true}}
	}
	return drawing.Project(f, pages, &r.report)
}

type reader struct {
	budget drawing.Budget
	report drawing.Report
	// These are all by an element's id. pools has the name of each process's pool.
	byID         map[string]*xmltree.Element
	centres      map[string]*esg.Point
	corners      map[string][]esg.Point
	notes, pools map[string]string
	variables    names.Set
}

func nameOf(e *xmltree.Element) string { return names.OneLine(e.Attr("name")) }

func textOf(e *xmltree.Element) string {
	if e == nil {
		return ""
	}
	return strings.TrimSpace(string(e.Text))
}

// resolve returns the id that a reference stands for, which may have a namespace's prefix before it.
func (r *reader) resolve(reference string) string {
	if reference = strings.TrimSpace(reference); r.byID[reference] != nil {
		return reference
	}
	return reference[strings.IndexByte(reference, ':')+1:]
}

// index finds the elements by their ids. A vendor's extensions may use the same names and ids for other things.
func (r *reader) index(e *xmltree.Element) {
	// The schema also allows <flowElement xsi:type="tUserTask"> for <userTask>.
	if kind := e.Attr("type"); slices.Contains([]string{"rootElement", "flowElement", "eventDefinition", "artifact"}, e.Name) && len(kind) > 2 {
		kind = strings.TrimPrefix(kind[strings.IndexByte(kind, ':')+1:], "t") + " "
		e.Name = strings.TrimSpace(strings.ToLower(kind[:1]) + kind[1:])
	}
	if id := e.Attr("id"); id != "" && r.byID[id] == nil {
		r.byID[id] = e
	}
	for _, child := range e.Children {
		if child.Name != "extensionElements" && child.Name != "BPMNDiagram" {
			r.index(child)
		}
	}
}

func (r *reader) note(id, text string) {
	notes := r.notes[id]
	drawing.AddNote(&notes, text)
	r.notes[id] = notes
}

// annotate gathers what other elements say of the nodes: their places, lanes, annotations, messages and data.
func (r *reader) annotate(e *xmltree.Element) {
	from, to := r.resolve(e.Attr("sourceRef")), r.resolve(e.Attr("targetRef"))
	switch e.Name {
	case "extensionElements":
		return
	case "BPMNShape":
		if b, id := e.First("Bounds"), r.resolve(e.Attr("bpmnElement")); b != nil && r.centres[id] == nil {
			r.centres[id] = &esg.Point{X: b.Number("x") + b.Number("width")/2, Y: b.Number("y") + b.Number("height")/2}
		}
	case "BPMNEdge":
		if points, id := e.All("waypoint"), r.resolve(e.Attr("bpmnElement")); len(points) > 2 && len(points) <= drawing.MaxCorners && r.corners[id] == nil {
			for _, p := range points[1 : len(points)-1] {
				r.corners[id] = append(r.corners[id], esg.Point{X: p.Number("x"), Y: p.Number("y")})
			}
		}
	case "participant":
		if process := r.resolve(e.Attr("processRef")); process != "" {
			r.pools[process] = cmp.Or(r.pools[process], nameOf(e))
		} else if nameOf(e) != "" {
			r.report.Add("these pools have no steps, and are left out", fmt.Sprintf("%.80q", nameOf(e)))
		}
	case "lane":
		for _, member := range e.All("flowNodeRef") {
			if nameOf(e) != "" {
				r.note(r.resolve(textOf(member)), fmt.Sprintf("In %.200s", nameOf(e)))
			}
		}
	case "association":
		if r.byID[to] != nil && r.byID[to].Name == "textAnnotation" {
			from, to = to, from
		}
		r.note(to, textOf(r.byID[from].First("text")))
	case "messageFlow":
		message := cmp.Or(nameOf(e), nameOf(r.byID[r.resolve(e.Attr("messageRef"))]), "a message")
		r.note(from, fmt.Sprintf("Sends %.200s to %.200s", message, cmp.Or(nameOf(r.byID[to]), to)))
		r.note(to, fmt.Sprintf("Receives %.200s from %.200s", message, cmp.Or(nameOf(r.byID[from]), from)))
		r.report.Add("each pool is tested on its own, and the messages between them became notes", fmt.Sprintf("%.80q", message))
	}
	for _, child := range e.Children {
		r.annotate(child)
	}
}

// notesOf returns an element's documentation, and all that others say of it.
func (r *reader) notesOf(e *xmltree.Element) (notes string) {
	for _, text := range e.All("documentation") {
		drawing.AddNote(&notes, drawing.Text(textOf(text)))
	}
	for _, link := range [][3]string{{"dataInputAssociation", "sourceRef", "Reads "}, {"dataOutputAssociation", "targetRef", "Writes "}} {
		for _, association := range e.All(link[0]) {
			if name := nameOf(r.byID[r.resolve(textOf(association.First(link[1])))]); name != "" {
				drawing.AddNote(&notes, link[2]+name)
			}
		}
	}
	return names.Paragraphs(notes, r.notes[e.Attr("id")])
}
