package drawing

import (
	"regexp"
	"slices"
)

// The words that only mark where a flow starts or ends, and those that do so in a round shape.
var (
	startWord  = regexp.MustCompile(`(?i)^\W*(start|begin|anfang|beginn|début|in[ií]cio|inizio|начало|开始|開始|시작)\W*$`)
	endWord    = regexp.MustCompile(`(?i)^\W*(end|stop|ende|fin|fim|fine|конец|结束|終了|종료)\W*$`)
	roundStart = regexp.MustCompile(`(?i)^\W*(start( (here|event|process|of .*))?|(process|flow) starts?|entry)\W*$`)
	roundEnd   = regexp.MustCompile(`(?i)^\W*(end( (event|process|of .*))?|(process|flow) ends?|the end|finish(ed)?|done|exit)\W*$`)
)

// markEnds finds the start and the end by their names, unless that leaves no step.
func (p *Page) markEnds() {
	kinds, steps := map[*Node]Kind{}, 0
	for _, n := range ofKind(p.Nodes, Step) {
		plain := len(n.children) == 0 && n.Calls == ""
		switch {
		case plain && len(n.out) > 0 && (len(n.in) == 0 || n.Round) && (startWord.MatchString(n.Name) || n.Round && roundStart.MatchString(n.Name)):
			kinds[n] = Start
		case plain && len(n.out) == 0 && len(n.in) > 0 && (endWord.MatchString(n.Name) || n.Round && roundEnd.MatchString(n.Name)):
			kinds[n] = End
		default:
			steps++
		}
	}
	for n, kind := range kinds {
		if steps > 0 {
			n.Kind = kind
		}
	}
}

// flatten leaves only the containers that can be compound events: those that arrows reach, and none cross.
func (p *Page) flatten(report *Report) {
	gone := map[*Node]bool{}
	for _, n := range p.Nodes {
		if len(n.children) > 0 && len(n.in)+len(n.out) == 0 && !n.Process {
			gone[n] = true
		}
	}
	p.dissolve(gone)

	crossed := map[*Node]bool{}
	for _, e := range p.Edges {
		common := commonContainer(e.From, e.To)
		for _, end := range []*Node{e.From, e.To} {
			for n := end.Parent; n != common; n = n.Parent {
				crossed[n] = true
			}
		}
	}
	// A container without steps has nothing to test.
	for _, n := range p.Nodes {
		if len(n.children) > 0 && len(ofKind(n.children, Step)) == 0 && !crossed[n] {
			for _, child := range n.children {
				AddNote(&n.Notes, child.Name)
				child.Parent = nil
				gone[child] = true
			}
			n.children = nil
		}
	}
	p.Nodes = slices.DeleteFunc(p.Nodes, func(n *Node) bool { return gone[n] })
	// An outer container goes first, since opening it gives arrows to those inside.
	for _, n := range slices.SortedStableFunc(slices.Values(p.Nodes), func(a, b *Node) int { return a.depth() - b.depth() }) {
		if crossed[n] {
			report.Add("arrows cross the border of these containers, so their steps join the flow around them", n.String())
			p.open(n)
		}
	}
	p.dissolve(crossed)
}

// open leads the arrows at a container to where the flow inside starts, and from where it ends.
func (p *Page) open(container *Node) {
	inner := container.children
	if len(container.in) > 0 {
		starts := ofKind(inner, Start)
		for _, n := range starts {
			n.Kind = Connector
		}
		if len(starts) == 0 {
			starts = sources(inner)
		}
		if len(starts) == 0 {
			starts = inner[:1]
		}
		gate := p.Add(&Node{Kind: Connector, Parent: container})
		for _, e := range container.in {
			e.To, gate.in = gate, append(gate.in, e)
		}
		for _, n := range starts {
			p.Connect(&Edge{From: gate, To: n})
		}
	}
	if len(container.out) > 0 {
		ends := slices.DeleteFunc(slices.Clone(inner), func(n *Node) bool {
			return slices.ContainsFunc(n.out, func(e *Edge) bool { return e.To != n && e.To.Within(container) })
		})
		if len(ends) == 0 {
			ends = inner[len(inner)-1:]
		}
		gate := p.Add(&Node{Kind: Connector, Parent: container})
		for _, e := range container.out {
			e.From, gate.out = gate, append(gate.out, e)
		}
		for _, n := range ends {
			if p.Connect(&Edge{From: n, To: gate}); n.Kind == End {
				n.Kind = Connector
			}
		}
	}
	container.in, container.out = nil, nil
}
