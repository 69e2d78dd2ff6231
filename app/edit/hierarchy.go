package edit

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"eventour/app/project"
	"eventour/app/typed"
	"eventour/esg"
)

// terminalGap is how far the entry and exit of an extracted graph lie beside its events.
const terminalGap = 150

// refines reports whether some event of g has that refinement.
func refines(g *esg.Graph, refinement string) bool {
	return slices.ContainsFunc(g.Events, func(e esg.Event) bool { return e.Refinement == refinement })
}

// beneath returns the names of all graphs under some events, at any depth.
func beneath(p *project.Project, events []esg.Event) map[string]bool {
	found := map[string]bool{}
	for todo := [][]esg.Event{events}; len(todo) > 0; todo = todo[1:] {
		for _, e := range todo[0] {
			if e.Refinement == "" || found[e.Refinement] {
				continue
			}
			found[e.Refinement] = true
			if g := p.Graph(e.Refinement); g != nil {
				todo = append(todo, g.Events)
			}
		}
	}
	return found
}

// CanRefine says why an event of graph may not be refined by the graph named with, if that is so.
func CanRefine(p *project.Project, graph, with string) error {
	g := p.Graph(with)
	if g == nil {
		return fmt.Errorf("There is no graph named %q.", with)
	}
	if with == graph || beneath(p, g.Events)[graph] {
		return fmt.Errorf("%s cannot refine an event of %s: it would be inside itself.", with, graph)
	}
	return nil
}

// Refine makes an event compound, With an existing graph or, when that is empty, a new one named after the event. An
// event with parameters becomes the first of the new graph, with all that may read them.
type Refine struct{ Model, Event, With string }

func (e Refine) apply(d *draft) error {
	_, event, err := d.event(e.Model, e.Event)
	if err != nil {
		return err
	}
	if event.Table != nil || len(event.Params) > 0 && e.With != "" {
		return fmt.Errorf("An event with a refinement can have no values or decision table, and %q has. Extract it into a refinement instead.", event.Label())
	}
	if e.With != "" {
		event.Refinement = e.With
		return CanRefine(d.Project, e.Model, e.With)
	}
	event.Refinement = d.freeName(event.Label(), "Graph")
	inner := blankGraph(event.Refinement)
	if len(event.Params) > 0 {
		first := esg.Event{
			ID: event.ID, Name: event.Name, X: new(inner.Exit.X / 2), Y: new(0.0), Action: event.Action, Expect: event.Expect,
			Params: event.Params, Constraint: event.Constraint, Combine: event.Combine, Update: event.Update,
		}
		inner.Events, inner.Arcs = []esg.Event{first}, []esg.Arc{{From: esg.Entry, To: first.ID}, {From: first.ID, To: esg.Exit}}
		event.Action, event.Expect, event.Params, event.Constraint, event.Combine, event.Update = "", "", nil, "", nil, nil
	}
	d.Project.Graphs = append(d.Project.Graphs, inner)
	return nil
}

// Extract moves some events into a new graph and puts one compound event in their place, keeping every complete
// sequence. That is possible just when all arcs into them come from the same events, and all arcs out of them
// go to the same events; otherwise the error names an arc that would appear.
type Extract struct {
	Model  string
	Events []string
	Name   string
}

func (e Extract) apply(d *draft) error {
	parent, err := d.graph(e.Model)
	if err != nil {
		return err
	}
	g := graphSheet{parent}
	inner := blankGraph(d.freeName(e.Name, "Part"))
	chosen := setOf(e.Events)
	inner.Events = without(slices.Clone(g.Events), func(_ int, e esg.Event) bool { return !chosen[e.ID] })
	if len(inner.Events) == 0 {
		return errors.New("Select the events to extract first.")
	}
	inside := map[string]bool{}
	for _, e := range inner.Events {
		inside[e.ID] = true
	}
	var entering, leaving []esg.Arc
	var outer arcList
	for _, a := range g.Arcs {
		switch from, to := inside[a.From], inside[a.To]; {
		case from && to:
			inner.Arcs = append(inner.Arcs, a)
		case to:
			entering = append(entering, a)
		case from:
			leaving = append(leaving, a)
		default:
			outer.arcs = append(outer.arcs, a)
		}
	}
	// Guards and labels stay in this graph where they can.
	in, err := g.cross(entering, true)
	if err != nil {
		return err
	}
	out, err := g.cross(leaving, false)
	if err != nil {
		return err
	}

	box := boundsOf(inner.Events)
	centre := box.centre()
	at := &centre
	inner.Entry = &esg.Point{X: round(box.min.X - terminalGap), Y: round(centre.Y)}
	inner.Exit = &esg.Point{X: round(box.max.X + terminalGap), Y: round(centre.Y)}
	if !box.any {
		at, inner.Entry, inner.Exit = nil, nil, nil
	}
	id := g.add(inner.Name, at)
	g.event(id).Refinement = inner.Name
	var ends arcList
	for _, a := range in.arcs {
		first, second := in.halves(a, id, esg.Entry)
		first.Notes = a.Notes
		outer.add(first)
		ends.add(second)
		redirectRules(g.event(a.From), replacing(a.To, id))
	}
	for _, a := range out.arcs {
		first, second := out.halves(a, esg.Exit, id)
		second.Notes = a.Notes
		ends.add(first)
		outer.add(second)
		redirectRules(graphSheet{&inner}.event(a.From), replacing(a.To, esg.Exit))
	}
	inner.Arcs, g.Arcs = append(inner.Arcs, ends.arcs...), outer.arcs
	g.remove(inside, nil)
	d.Project.Graphs = append(d.Project.Graphs, inner)
	d.Made = Selection{Nodes: []string{id}}
	return nil
}

// Inline replaces a compound event by the events of its refinement, keeping every complete sequence. They take over
// its requirements and priority, and the first of them its texts. The refinement is deleted if nothing else uses it.
type Inline struct{ Model, Event string }

func (e Inline) apply(d *draft) error {
	g, event, err := d.event(e.Model, e.Event)
	if err != nil {
		return err
	}
	compound := *event
	inner := d.Project.Graph(compound.Refinement)
	if compound.Refinement == "" || inner == nil || len(inner.Events) == 0 {
		return fmt.Errorf("%s has no events inside it to inline.", g.label(e.Event))
	}
	if err := CanRefine(d.Project, e.Model, inner.Name); err != nil {
		return err
	}
	if len(compound.Params)+len(compound.Update) > 0 || compound.Table != nil || compound.Ends {
		return fmt.Errorf("%s has rules or data of its own, which the events inside could not take over. Move them first.", g.label(e.Event))
	}
	renamed := g.adopt(inner.Events, g.makeRoom(compound, boundsOf(inner.Events)))
	added := g.Events[len(g.Events)-len(inner.Events):]
	d.Made = Selection{}
	for i := range added {
		d.Made.Nodes = append(d.Made.Nodes, added[i].ID)
		added[i].Priority = added[i].Priority.Within(compound.Priority)
		for _, r := range compound.Requirements {
			if !slices.Contains(added[i].Requirements, r) {
				added[i].Requirements = append(slices.Clip(added[i].Requirements), r)
			}
		}
	}
	added[0].Notes = joinNotes(added[0].Notes, compound.Action, compound.Expect, compound.Notes)

	var arcs arcList
	var firsts, lasts []esg.Arc
	for _, a := range inner.Arcs {
		entering, leaving := a.From == esg.Entry, a.To == esg.Exit
		switch a.From, a.To = renamed[a.From], renamed[a.To]; {
		case entering && a.To != "":
			firsts = append(firsts, a)
		case leaving && a.From != "":
			lasts = append(lasts, a)
		case a.From != "" && a.To != "":
			a.Via = nil // its ends have moved
			arcs.add(a)
		default:
			return fmt.Errorf("%s has an arc that no test can take. Mend its problems first.", inner.Name)
		}
	}
	// after has what follows the compound event, and so the rules that led to the exit.
	var after []string
	for _, a := range g.Arcs {
		if a.From != e.Event && a.To != e.Event {
			continue
		}
		froms, tos := []esg.Arc{{From: a.From}}, []esg.Arc{{To: a.To}}
		if a.From == e.Event {
			froms = lasts
		}
		if a.To == e.Event {
			tos = firsts
		}
		for _, from := range froms {
			for _, to := range tos {
				arcs.add(esg.Arc{
					From: from.From, To: to.To, Guard: typed.Joined("and", from.Guard, a.Guard, to.Guard),
					Label: strings.ReplaceAll(joinNotes(from.Label, a.Label, to.Label), "\n", ", "), Notes: joinNotes(from.Notes, a.Notes, to.Notes),
				})
			}
		}
		if a.From == e.Event {
			after = append(after, namesOf(tos, arcTarget)...)
		} else {
			redirectRules(g.event(a.From), replacing(e.Event, namesOf(firsts, arcTarget)...))
		}
	}
	for i := range added {
		redirectRules(&added[i], replacing(esg.Exit, after...))
	}
	g.remove(map[string]bool{e.Event: true}, nil)
	g.Arcs = append(g.Arcs, arcs.arcs...)

	if slices.ContainsFunc(d.Project.Graphs, func(g esg.Graph) bool { return refines(&g, inner.Name) }) {
		return nil
	}
	g.Notes = joinNotes(g.Notes, inner.Notes)
	err = DeleteModel{inner.Name}.apply(d)
	d.Model = e.Model
	return err
}

// makeRoom pushes the other nodes away from a compound event until box fits there, and returns how far the box
// must move to lie on the event.
func (g graphSheet) makeRoom(compound esg.Event, box bounds) esg.Point {
	if compound.X == nil || compound.Y == nil {
		return esg.Point{}
	}
	const level = 30 // Nodes this near the event's row or column stay in it.
	away := func(v, from, by float64) float64 {
		switch {
		case v > from+level:
			return v + by/2
		case v < from-level:
			return v - by/2
		}
		return v
	}
	centres := map[string]esg.Point{}
	push := func(id string, x, y float64) {
		centres[id] = esg.Point{X: away(x, *compound.X, box.max.X-box.min.X), Y: away(y, *compound.Y, box.max.Y-box.min.Y)}
	}
	for _, e := range g.Events {
		if e.X != nil && e.Y != nil {
			push(e.ID, *e.X, *e.Y)
		}
	}
	for id, at := range map[string]*esg.Point{esg.Entry: g.Entry, esg.Exit: g.Exit} {
		if at != nil {
			push(id, at.X, at.Y)
		}
	}
	g.place(centres)
	return esg.Point{X: *compound.X - box.centre().X, Y: *compound.Y - box.centre().Y}
}

func arcTarget(a esg.Arc) string { return a.To }

// An arcList holds each pair of ends once for each guard and label, with the notes of all the arcs added for it.
type arcList struct {
	arcs []esg.Arc
	at   map[[4]string]int
}

func (l *arcList) add(a esg.Arc) {
	key := [4]string{a.From, a.To, a.Guard, a.Label}
	if i, ok := l.at[key]; ok {
		l.arcs[i].Notes = joinNotes(l.arcs[i].Notes, a.Notes)
		return
	}
	if l.at == nil {
		l.at = map[[4]string]int{}
	}
	l.at[key] = len(l.arcs)
	l.arcs = append(l.arcs, a)
}

func joinNotes(notes ...string) string {
	return strings.Join(slices.Compact(slices.DeleteFunc(notes, func(n string) bool { return n == "" })), "\n")
}
