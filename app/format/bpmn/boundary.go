package bpmn

import (
	"cmp"
	"fmt"
	"slices"

	"eventour/app/format/internal/drawing"
	"eventour/xmachine/data"
)

// addBoundaries makes each boundary event a further way out of its step.
func (p *process) addBoundaries() {
	var hosts []*drawing.Node
	ways := map[*drawing.Node][]*drawing.Edge{}
	for _, n := range p.Nodes {
		e := p.elements[n]
		if e == nil || e.Name != "boundaryEvent" {
			continue
		}
		host := p.nodes[p.resolve(e.Attr("attachedToRef"))]
		if host == nil || host == n || host.Kind != drawing.Step {
			p.Doubt(n, "The boundary event %s is attached to no step.", n)
			continue
		}
		if len(host.Out()) == 0 {
			p.Connect(&drawing.Edge{From: host, To: p.Add(&drawing.Node{Kind: drawing.End, Parent: host.Parent})})
		}
		if ways[host] == nil {
			hosts = append(hosts, host)
		}
		n.Parent, ways[host] = host.Parent, append(ways[host], p.Connect(&drawing.Edge{From: host, To: n}))
		if e.Attr("cancelActivity") == "false" {
			p.report.Add("these boundary events do not interrupt their step, but a test follows only one of the two ways on", n.String())
		}
	}
	ends := map[*drawing.Node][]*drawing.Node{}
	for _, n := range p.Nodes {
		if n.Kind == drawing.End && p.elements[n] != nil {
			ends[n.Parent] = append(ends[n.Parent], n)
		}
	}
	for _, host := range hosts {
		p.routeThrows(host, ends[host], ways[host])
	}
}

// catches reports whether a boundary event takes what an end event throws, and whether it names just that.
func (p *process) catches(boundary, end *drawing.Node) (takes, named bool) {
	kind := trigger(p.elements[end])
	if kind != trigger(p.elements[boundary]) || !slices.Contains([]string{"error", "escalation", "cancel"}, kind) {
		return false, false
	}
	code := func(n *drawing.Node) string { return p.resolve(definition(p.elements[n]).Attr(kind + "Ref")) }
	return code(boundary) == "" || code(end) == "" || code(boundary) == code(end), code(boundary) == code(end)
}

// routeThrows makes a sub-process go on by a boundary event just when it has ended by throwing to that event. A variable
// carries the event's number out of the refinement, and the end that throws becomes the step that sets it.
func (p *process) routeThrows(host *drawing.Node, ends []*drawing.Node, ways []*drawing.Edge) {
	variable := ""
	for _, end := range ends {
		var way *drawing.Edge
		for _, candidate := range ways {
			if takes, named := p.catches(candidate.To, end); takes && (way == nil || named) {
				way = candidate
			}
		}
		if way == nil {
			continue
		}
		if variable == "" {
			variable = p.variables.Unique("thrown", "")
			p.Variables = append(p.Variables, data.Variable{Name: variable, Initial: data.Literal("0")})
			for _, e := range host.Out() {
				e.Guard = variable + " == 0"
			}
		}
		number := fmt.Sprint(1 + slices.Index(ways, way))
		end.Kind, end.Update = drawing.Step, map[string]string{variable: number}
		end.Name = cmp.Or(end.Name, "Throw "+trigger(p.elements[end]))
		way.Guard, way.To.Update = variable+" == "+number, map[string]string{variable: "0"}
		p.report.Add("these ends throw to a boundary event, and became steps that set a variable for its guard", end.String())
	}
}
