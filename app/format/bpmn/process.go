package bpmn

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"eventour/app/format/internal/drawing"
	"eventour/app/internal/names"
	"eventour/app/internal/xmltree"
)

// A process is one that is being read, with its sub-processes.
type process struct {
	*reader
	*drawing.Page
	nodes    map[string]*drawing.Node
	elements map[*drawing.Node]*xmltree.Element
	flows    []*xmltree.Element
	// handlers are the event sub-processes, which run beside the flow.
	handlers []*xmltree.Element
	// conditional marks the edges of flows that have a condition.
	conditional map[*drawing.Edge]bool
}

// addProcess adds the page of a process, if it has any step, and those of its event sub-processes.
func (r *reader) addProcess(pages []*drawing.Page, e *xmltree.Element, name string) (_ []*drawing.Page, err error) {
	p := &process{reader: r, Page: &drawing.Page{ID: e.Attr("id"), Name: name, Notes: r.notesOf(e), Formal: true},
		nodes: map[string]*drawing.Node{}, elements: map[*drawing.Node]*xmltree.Element{}, conditional: map[*drawing.Edge]bool{}}
	if err := p.addNodes(e, nil, 0); err != nil {
		return nil, err
	}
	if slices.ContainsFunc(p.Nodes, func(n *drawing.Node) bool { return n.Kind == drawing.Step }) {
		p.addFlows()
		p.joinLinks()
		p.addImpliedForks()
		p.addBoundaries()
		p.addImpliedStarts()
		pages = append(pages, p.Page)
	} else if name != "" {
		r.report.Add("these pools have no steps, and are left out", fmt.Sprintf("%.80q", name))
	}
	for _, handler := range p.handlers {
		name := cmp.Or(nameOf(handler), "Event sub-process")
		r.report.Add("these event sub-processes can start at any time, and are tested on their own", fmt.Sprintf("%.80q", name))
		if pages, err = r.addProcess(pages, handler, name); err != nil {
			return nil, err
		}
	}
	return pages, nil
}

var gateways = map[string]drawing.Kind{
	"startEvent": drawing.Start, "endEvent": drawing.End, "exclusiveGateway": drawing.Decision, "eventBasedGateway": drawing.Decision,
	"parallelGateway": drawing.Parallel, "inclusiveGateway": drawing.Inclusive, "complexGateway": drawing.Inclusive,
}

var step = regexp.MustCompile(`^(task|\w+Task|callActivity|\w+Choreography|subProcess|adHocSubProcess|transaction|intermediate\w+Event|boundaryEvent)$`)

func (p *process) addNodes(container *xmltree.Element, parent *drawing.Node, depth int) error {
	if depth > drawing.MaxDepth {
		return drawing.ErrTooDeep
	}
	for _, e := range container.Children {
		var err error
		switch _, isGateway := gateways[e.Name]; {
		case e.Name == "sequenceFlow":
			p.flows, err = append(p.flows, e), p.budget.Count(0, 1)
		case isTrue(e, "triggeredByEvent"):
			p.handlers, err = append(p.handlers, e), p.budget.Count(1, 0)
		case isTrue(e, "isForCompensation") || e.Name == "boundaryEvent" && trigger(e) == "compensate":
			drawing.AddNote(&p.Notes, "Compensation: "+cmp.Or(nameOf(e), e.Attr("id")))
			p.report.Add("compensation lies outside the flow, and became notes", fmt.Sprintf("%.80q", cmp.Or(nameOf(e), e.Attr("id"))))
		case isGateway || step.MatchString(e.Name):
			if err = p.budget.Count(1, 0); err == nil {
				err = p.addNodes(e, p.addNode(e, parent), depth+1)
			}
		case e.Name == "textAnnotation":
			drawing.AddNote(&p.Notes, textOf(e.First("text")))
		case strings.HasPrefix(e.Name, "dataObject") || e.Name == "dataStoreReference":
			if note := "Data: " + nameOf(e); nameOf(e) != "" && !strings.Contains(p.Notes, note) {
				drawing.AddNote(&p.Notes, note)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func isTrue(e *xmltree.Element, attribute string) bool {
	return e.Attr(attribute) == "true" || e.Attr(attribute) == "1"
}

// definition returns the element that says what kind an event is, or nil.
func definition(e *xmltree.Element) *xmltree.Element {
	for _, child := range e.Children {
		if strings.HasSuffix(child.Name, "EventDefinition") {
			return child
		}
	}
	return nil
}

// trigger returns an event's kind, such as "timer", or "".
func trigger(e *xmltree.Element) string {
	if d := definition(e); d != nil {
		return strings.TrimSuffix(d.Name, "EventDefinition")
	}
	return ""
}

func (p *process) addNode(e *xmltree.Element, parent *drawing.Node) *drawing.Node {
	id := e.Attr("id")
	n := p.Add(&drawing.Node{ID: id, Name: nameOf(e), Notes: p.notesOf(e), Kind: gateways[e.Name], At: p.centres[id], Parent: parent, Process: true})
	if called := p.resolve(e.Attr("calledElement")); e.Name == "callActivity" && (p.byID[called] == nil || p.byID[called].Name == "process") {
		n.Calls, n.Name = called, cmp.Or(n.Name, nameOf(p.byID[called]))
	}
	switch kind := trigger(e); {
	case kind == "link":
		n.Kind = drawing.Connector
	case kind != "" && n.Kind == drawing.Step && n.Name == "":
		n.Name = cmp.Or(nameOf(p.byID[p.resolve(definition(e).Attr(kind+"Ref"))]), strings.ToUpper(kind[:1])+kind[1:]+" event")
	}
	if e.First("standardLoopCharacteristics") != nil || e.First("multiInstanceLoopCharacteristics") != nil {
		drawing.AddNote(&n.Notes, "The process may repeat this step.")
		p.report.Add("these steps may repeat, and a test does them once", n.String())
	}
	if p.nodes[id] != nil {
		p.Doubt(n, "%s has the id of %s, so the flows all go to that one.", n, p.nodes[id])
	} else if id != "" {
		p.nodes[id] = n
	}
	p.elements[n] = e
	return n
}

func (p *process) addFlows() {
	// Some tools name a flow's ends only in the nodes.
	listed := map[[2]string]*drawing.Node{}
	for _, n := range p.Nodes {
		for _, child := range p.elements[n].Children {
			listed[[2]string{child.Name, p.resolve(textOf(child))}] = n
		}
	}
	for _, flow := range p.flows {
		id := flow.Attr("id")
		from := cmp.Or(p.nodes[p.resolve(flow.Attr("sourceRef"))], listed[[2]string{"outgoing", id}])
		to := cmp.Or(p.nodes[p.resolve(flow.Attr("targetRef"))], listed[[2]string{"incoming", id}])
		if from == nil || to == nil {
			at := cmp.Or(from, to, &drawing.Node{})
			p.Doubt(cmp.Or(from, to), "The flow %.80q at %s has nothing at its other end, and is left out.", cmp.Or(nameOf(flow), id), at)
			continue
		}
		e := p.Connect(&drawing.Edge{From: from, To: to, Label: nameOf(flow), Notes: p.notesOf(flow), Via: p.corners[id],
			Default: id != "" && p.resolve(p.elements[from].Attr("default")) == id})
		condition := names.OneLine(textOf(flow.First("conditionExpression")))
		if p.conditional[e] = e.Default || flow.First("conditionExpression") != nil; condition != "" && condition != e.Label && condition != "true" {
			drawing.AddNote(&e.Notes, "Condition: "+condition)
			e.Label = cmp.Or(e.Label, condition)
		}
	}
	// A gateway's name is a question only where its flows give answers.
	for _, n := range p.Nodes {
		asks := len(n.Out()) > 1 && (strings.HasSuffix(n.Name, "?") || slices.ContainsFunc(n.Out(), func(e *drawing.Edge) bool { return e.Label != "" }))
		if (n.Kind == drawing.Decision || n.Kind == drawing.Inclusive) && !asks && n.Name != "" {
			n.Name, n.Notes = "", names.Paragraphs("Through: "+n.Name, n.Notes)
		}
	}
}

// joinLinks leads each link event that throws to the one of its name that catches.
func (p *process) joinLinks() {
	type link struct {
		in   *drawing.Node
		name string
	}
	links := func(n *drawing.Node) []link {
		return []link{{n.Parent, nameOf(definition(p.elements[n]))}, {n.Parent, n.Name}, {n.Parent, ""}}
	}
	catches := map[link]*drawing.Node{}
	for _, n := range p.Nodes {
		if n.Kind == drawing.Connector && p.elements[n].Name == "intermediateCatchEvent" {
			for _, l := range links(n) {
				// Without a name, a link goes to the only one that there is.
				if _, taken := catches[l]; taken && l.name == "" && catches[l] != n {
					catches[l] = nil
				} else if !taken {
					catches[l] = n
				}
			}
		}
	}
	for _, n := range p.Nodes {
		if n.Kind != drawing.Connector || p.elements[n].Name == "intermediateCatchEvent" {
			continue
		}
		for _, l := range links(n) {
			if catches[l] != nil && len(n.Out()) == 0 {
				p.Connect(&drawing.Edge{From: n, To: catches[l]})
			}
		}
	}
}

// addImpliedForks adds the gateway that several flows out of one step or start stand for.
func (p *process) addImpliedForks() {
	for _, n := range p.Nodes {
		if n.Kind != drawing.Step && n.Kind != drawing.Start || len(n.Out()) < 2 {
			continue
		}
		fork := p.Add(&drawing.Node{Kind: drawing.Parallel, At: n.At, Parent: n.Parent})
		for _, e := range n.Out() {
			// People who write conditions or answers there mean a choice.
			if e.SetFrom(fork); p.conditional[e] || e.Label != "" {
				fork.Kind = drawing.Decision
			}
		}
		if p.Connect(&drawing.Edge{From: n, To: fork}); fork.Kind == drawing.Decision {
			p.report.Add("a test takes one of the named or conditional flows out of these steps", n.String())
		}
	}
}

// addImpliedStarts starts everything without a flow into it, in a process or sub-process that has no start event.
func (p *process) addImpliedStarts() {
	started, loose := map[*drawing.Node]bool{}, map[*drawing.Node][]*drawing.Node{}
	for _, n := range p.Nodes {
		if started[n.Parent] = started[n.Parent] || n.Kind == drawing.Start; len(n.In()) == 0 && n.Kind != drawing.End {
			loose[n.Parent] = append(loose[n.Parent], n)
		}
	}
	for _, container := range append([]*drawing.Node{nil}, p.Nodes...) {
		if started[container] || len(loose[container]) < 2 {
			continue
		}
		fork := p.Add(&drawing.Node{Kind: drawing.Parallel, Parent: container})
		p.Connect(&drawing.Edge{From: p.Add(&drawing.Node{Kind: drawing.Start, Parent: container}), To: fork})
		for _, n := range loose[container] {
			p.Connect(&drawing.Edge{From: fork, To: n})
		}
	}
}
