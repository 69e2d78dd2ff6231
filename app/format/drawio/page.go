package drawio

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"eventour/app/format/internal/drawing"
	"eventour/app/format/internal/source"
	"eventour/app/internal/names"
	"eventour/app/internal/xmltree"
)

// A pageReader says what the shapes and arrows of one page are.
type pageReader struct {
	*reader
	*drawing.Page
	shapes []*cell
	arrows []*arrow
}

func (r *reader) readPage(sheet *xmltree.Element, page *drawing.Page, f *source.File) error {
	model, err := r.model(sheet)
	if err != nil {
		return err
	}
	shapes, cells, byID, err := r.cells(model)
	if err != nil {
		return err
	}
	findHolders(shapes)
	p := &pageReader{reader: r, Page: page, shapes: shapes, arrows: readArrows(cells, shapes, byID)}
	p.arrows = slices.DeleteFunc(p.arrows, p.takeLine)
	followArrows(p.arrows, &r.searched)
	p.countArrows()
	p.takeTexts()
	p.States = f.As == "machine" || f.As != "graph" && p.seemsStates(f.Name())
	p.addNodes()
	p.addEdges()
	p.joinReferences()
	return nil
}

// takeLine puts the text of a line, and of a note that it leads to, among the notes. It reports false for an arrow.
func (p *pageReader) takeLine(a *arrow) bool {
	if !a.isLine() {
		return false
	}
	note, about := a.tail.shape, a.head.shape
	if about != nil && (about.style.isNote() || about.style.isText()) {
		note, about = about, note
	}
	switch {
	case note == nil || about == nil || note == about:
	case note.style.isNote() || note.style.isText():
		drawing.AddNote(&about.notes, note.text)
		note.text = ""
	default:
		p.report.Add("dashed lines without an arrowhead are no arcs", fmt.Sprint(note, " to ", about))
	}
	drawing.AddNote(&p.Notes, a.text)
	return true
}

func (p *pageReader) countArrows() {
	mark := func(c *cell) {
		for ; c != nil && !c.joins; c = c.holder {
			c.joins = true
		}
	}
	for _, a := range p.arrows {
		if mark(a.tail.shape); a.tail.shape != nil {
			a.tail.shape.leaves++
		}
		if mark(a.head.shape); a.head.shape != nil {
			a.head.shape.arrives++
		}
	}
}

// takeTexts finds the place of each shape without arrows: it names or annotates the shape that it is in, labels an
// arrow beside it, or is a note of the page.
func (p *pageReader) takeTexts() {
	inner := map[*cell]bool{}
	for _, c := range p.shapes {
		inner[c.holder] = inner[c.holder] || c.joins
	}
	for _, c := range p.shapes {
		if c.holds = inner[c]; c.joins || c.text == "" {
			continue
		}
		holder := c.holder
		for holder != nil && !holder.joins {
			holder = holder.holder
		}
		// A container's title runs along its top.
		titles := holder != nil && c.style.isText() && c.box.y-holder.box.y < reach && (!inner[holder] || c.box.width > holder.box.width/2)
		switch {
		case holder != nil && holder.text == "" && (!inner[holder] || titles):
			holder.text = c.text
		case holder != nil && (!inner[holder] || titles || c.element.Attr("connectable") == "0"):
			drawing.AddNote(&holder.notes, c.text)
		case c.style.isText() && p.label(c):
		default:
			if drawing.AddNote(&p.Notes, names.Paragraphs(c.text, c.notes)); !c.style.isText() && !c.style.isNote() {
				p.report.Add("shapes without an arrow are no steps, and became notes", c.String())
			}
		}
	}
}

// label makes a loose text that of an arrow beside it which has none.
func (p *pageReader) label(text *cell) bool {
	if utf8.RuneCountInString(text.text) > 80 {
		return false
	}
	a := nearestArrow(p.arrows, text.box, reach/2, &p.searched, func(a *arrow) bool { return a.text == "" })
	if a != nil {
		a.text = text.text
		p.report.Add("loose texts were taken as the labels of the arrows beside them", text.String())
	}
	return a != nil
}

var statesTitle = regexp.MustCompile(`(?i)state[ _-]?(machine|diagram|chart|transition)|\bfsm\b`)

// seemsStates tells a state diagram by its shapes or its name, or since its arrows say what happens and not its boxes.
func (p *pageReader) seemsStates(file string) bool {
	named, dots, circles, steps := statesTitle.MatchString(file+" "+p.Name), 0, 0, 0
	for _, c := range p.shapes {
		switch named = named || c.style.is("umlState") || c.holds && statesTitle.MatchString(c.text); {
		case c.arrives+c.leaves == 0 || c.style.isDiamond():
		case c.kind(true) != drawing.Step:
			dots++
		case c.style.isCircle():
			circles, steps = circles+1, steps+1
		default:
			steps++
		}
	}
	labelled, all := 0, 0
	for _, a := range p.arrows {
		if from := a.tail.shape; from != nil && from.kind(true) == drawing.Step {
			if all++; a.text != "" {
				labelled++
			}
		}
	}
	return named || 2*labelled > all && (dots > 0 || 2*circles > steps)
}

// pseudoState matches the names of the points that UML tools and StateSmith draw: history, entry and exit.
var pseudoState = regexp.MustCompile(`^(\$HC?|H\*?|(entry|exit) ?: ?\w+|\$choice.*)$`)

func (c *cell) kind(states bool) drawing.Kind {
	s := c.style
	small := max(c.box.width, c.box.height) <= 60
	event := strings.HasPrefix(s["shape"], "mxgraph.bpmn") && s.isCircle()
	// A text that does not show names nothing.
	mark := s.is("startState", "endState") || s["noLabel"] == "1" && s.isCircle() || c.text == "" && s.isCircle() && (small || event)
	switch gate := strings.ToLower(s["gwType"] + s["symbol"]); {
	case c.holds:
		return drawing.Step
	case s.isDiamond() && strings.HasPrefix(gate, "parallel"), c.text == "" && (s.is("line") || min(c.box.width, c.box.height) <= 12 && !small):
		return drawing.Parallel
	case s.isDiamond() && s["outline"] == "end" && s["symbol"] == "general":
		return drawing.Inclusive
	case s.isDiamond(), s.isText() && c.arrives == 1 && c.leaves == 1 && c.text != "" && utf8.RuneCountInString(c.text) <= 3:
		return drawing.Decision
	case (mark || event) && c.arrives == 0:
		return drawing.Start
	case (mark || event) && c.leaves == 0:
		return drawing.End
	case mark, states && small && s.isCircle() && pseudoState.MatchString(c.text), c.text == "" && (s.isText() || max(c.box.width, c.box.height) <= reach && c.box.area() > 0):
		return drawing.Connector
	}
	return drawing.Step
}

func (p *pageReader) addNodes() {
	ids := names.Set{}
	folded := slices.ContainsFunc(p.shapes, func(c *cell) bool { return c.holds && c.is("collapsed") })
	for _, c := range p.shapes {
		if !c.joins {
			continue
		}
		n := &drawing.Node{ID: ids.Unique(c.id, "-"), Name: c.text, Notes: c.notes, Kind: c.kind(p.States), Calls: c.link,
			Round: c.style.isCircle() || c.style.is("terminator", "terminal") || c.style["rounded"] == "1"}
		// What is inside folded containers lies on top of one another.
		if !folded && c.box.area() > 0 {
			n.At = new(c.box.centre())
		}
		if c.style["noLabel"] == "1" && n.Kind != drawing.Step {
			n.Name = ""
		}
		if title, rest, _ := strings.Cut(c.text, "\n"); p.States && behaviour.MatchString(rest) {
			n.Name, n.Notes = title, names.Paragraphs(rest, n.Notes)
		}
		if n.Kind == drawing.Connector && history.MatchString(c.text) {
			p.report.Add("a history state remembers nothing here, and leads to its default in", fmt.Sprint(cmp.Or(c.holder, c)))
		}
		c.node = p.Add(n)
	}
	for _, c := range p.shapes {
		if c.node != nil && c.holder != nil {
			c.node.Parent = c.holder.node
		}
	}
}

var (
	behaviour = regexp.MustCompile(`(?i)^(entry|enter|exit|do) ?/`)
	history   = regexp.MustCompile(`^\$?H`)
	viaPoint  = regexp.MustCompile(`\s*\bvia (entry|exit) (\w+)`)
)

func (p *pageReader) addEdges() {
	points := map[*drawing.Node]map[string]*drawing.Node{}
	for _, n := range p.Nodes {
		if points[n.Parent] == nil {
			points[n.Parent] = map[string]*drawing.Node{}
		}
		points[n.Parent][strings.ReplaceAll(n.Name, " ", "")] = n
	}
	started := slices.ContainsFunc(p.Nodes, func(n *drawing.Node) bool { return n.Kind == drawing.Start })
	for _, a := range p.arrows {
		if a.tail.shape == nil && a.head.shape != nil && p.States && !started {
			// An arrow from nowhere marks an automaton's first state.
			p.Connect(&drawing.Edge{From: p.Add(&drawing.Node{ID: a.id, Kind: drawing.Start}), To: a.head.shape.node})
			started = true
			continue
		} else if a.tail.shape == nil || a.head.shape == nil {
			p.Doubt(cmp.Or(a.tail.shape, a.head.shape, &cell{}).node, "%s", a.looseDoubt())
			continue
		}
		e := &drawing.Edge{From: a.tail.shape.node, To: a.head.shape.node, Notes: a.notes, Via: a.line[1 : len(a.line)-1], Doubt: a.doubt()}
		e.Label = viaPoint.ReplaceAllStringFunc(a.text, func(via string) string {
			part, end := viaPoint.FindStringSubmatch(via), &e.To
			if part[1] == "exit" {
				end = &e.From
			}
			if point := points[*end][part[1]+":"+part[2]]; point != nil {
				*end = point
				return ""
			}
			return via
		})
		if p.Connect(e); a.headless {
			p.report.Add("lines without an arrowhead run the way that they were drawn", fmt.Sprint(e.From, " to ", e.To))
		}
		if a.both && e.From != e.To {
			p.Connect(&drawing.Edge{From: e.To, To: e.From, Label: e.Label})
		}
	}
}

// joinReferences joins the marks, such as a circled A, by which a flowchart goes on in another place.
func (p *pageReader) joinReferences() {
	isReference := func(c *cell) bool {
		return c.node != nil && c.node.Kind == drawing.Step && !c.holds && !p.States && c.text != "" &&
			(c.style.is("offPageConnector", "off-page_reference") || c.style.isCircle() && utf8.RuneCountInString(c.text) <= 2)
	}
	goesOn := map[string]*cell{}
	for _, c := range p.shapes {
		if isReference(c) && c.arrives == 0 {
			goesOn[c.text] = c
		}
	}
	for _, c := range p.shapes {
		if next := goesOn[c.text]; next != nil && c.leaves == 0 && isReference(c) {
			p.Connect(&drawing.Edge{From: c.node, To: next.node})
			c.node.Kind, next.node.Kind = drawing.Connector, drawing.Connector
		}
	}
}
