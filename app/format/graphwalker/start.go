package graphwalker

import (
	"context"
	"slices"
	"strings"

	"eventour/app/internal/names"
	"eventour/xmachine"
)

// entries returns the edges that a walk begins with when the model starts it, or nil if the model names no start.
// Each is a copy without a source. A start at a vertex is a jump to it.
func (m *model) entries() []*edge {
	if i := slices.IndexFunc(m.vertices, func(v *vertex) bool { return v.starts }); i >= 0 {
		return []*edge{jumpTo(m.vertices[i])}
	}
	var entries []*edge
	for _, e := range m.edges {
		if e.starts {
			entries = append(entries, e.asEntry())
		}
	}
	if len(entries) == 1 && entries[0].guard != "" {
		// GraphWalker takes its start edge without asking the guard.
		e := entries[0]
		e.guard, e.notes = "", names.Paragraphs(e.notes, note("Guard, which does not apply at the start", e.guard))
	}
	return entries
}

func (e *edge) asEntry() *edge {
	entry := *e
	entry.from, entry.weight, entry.original = nil, 0, e
	return &entry
}

// guessEntries chooses a start for models that name none.
func (b *builder) guessEntries(lead *model) []*edge {
	var entries []*edge
	var vertices []*vertex
	for _, m := range b.models {
		if m.start != "" {
			b.add("a start element that is blocked or is no part of its model is passed over", m.start+" of "+m.name)
		}
		for _, e := range m.edges {
			if e.from == nil {
				entries = append(entries, e.asEntry())
			}
		}
		vertices = append(vertices, m.vertices...)
	}
	if entries != nil || vertices == nil {
		return entries
	}
	i := slices.IndexFunc(vertices, func(v *vertex) bool { return strings.EqualFold(v.name, "Start") })
	if i < 0 {
		i = 0
		b.add("nothing says where " + lead.name + " starts, so its initial state is its first vertex, " + vertices[0].label())
	}
	return []*edge{jumpTo(vertices[i])}
}

// chooseEntries returns the ways to begin a test, and fills b.via. As in GraphWalker, the lead model starts the walk,
// and another model's start is used only if the walk does not get there through shared states.
func (b *builder) chooseEntries(lead *model, out map[string][]step) []*edge {
	entries := lead.entries()
	if entries == nil {
		entries = b.guessEntries(lead)
	}
	for _, e := range entries {
		b.explore(e, out)
	}
	for _, m := range b.models {
		if m == lead {
			continue
		}
		for _, e := range m.entries() {
			if b.via[b.state(e.to).ID] != nil {
				b.add("tests begin in "+lead.name+", the first model with a start, and not at the start of", m.name)
				continue
			}
			entries = append(entries, e)
			b.explore(e, out)
		}
	}
	return entries
}

// explore records in b.via a shortest route to each new state that an entry leads to, whatever the guards.
func (b *builder) explore(entry *edge, out map[string][]step) {
	for queue := []step{{edge: entry}}; len(queue) > 0; queue = queue[1:] {
		if target := b.state(queue[0].to).ID; b.via[target] == nil {
			b.via[target] = queue[0].edge
			queue = append(queue, out[target]...)
		}
	}
}

// start sets the initial state, and returns the steps with those that begin a test put first.
func (b *builder) start(lead *model, steps []step) []step {
	out := map[string][]step{}
	for _, s := range steps {
		out[s.source] = append(out[s.source], s)
	}
	entries := b.chooseEntries(lead, out)
	isEntry := map[*edge]bool{}
	for _, e := range entries {
		isEntry[e.original] = true
	}
	for _, m := range b.models {
		for _, e := range m.edges {
			if e.from == nil && !isEntry[e] {
				b.add("edges without a source are left out, since the walk starts elsewhere", e.String())
			}
		}
	}
	if len(entries) == 0 {
		return steps
	}
	first := entries[0]
	if len(entries) == 1 && first.jump {
		b.first, b.machine.Initial = first.to, b.state(first.to).ID
		return steps
	}
	// A start edge whose source is never reached is taken at the start alone.
	startOnly := func(s step) bool { return isEntry[s.edge] && b.via[s.source] == nil }
	if !first.jump && first.original.from != nil {
		source := b.state(first.original.from).ID
		if len(out[source]) == 1 && startOnly(out[source][0]) {
			b.machine.Initial = source
		}
	}
	if b.machine.Initial == "" {
		b.addStartState(lead.origin, b.state(first.to))
	}
	var firstSteps []step
	for _, e := range entries {
		firstSteps = append(firstSteps, step{e, b.machine.Initial})
	}
	return append(firstSteps, slices.DeleteFunc(steps, startOnly)...)
}

// maxVerified bounds the steps of a machine that closedStartEdge searches.
const maxVerified = 2000

// closedStartEdge returns the position of the step that takes the start edge again from its source, if its guard is
// proved never to let it, and otherwise -1. Models use such a guard to make the edge run only once.
func (b *builder) closedStartEdge(steps []step) int {
	i := slices.IndexFunc(steps, func(s step) bool { return s.edge == steps[0].original && s.guard != "" })
	if i < 0 || len(steps) > maxVerified {
		return -1
	}
	compiled, err := xmachine.Compile(&b.machine)
	if err != nil {
		return -1
	}
	problems, _ := compiled.Verify(context.Background(), nil) // The only error is the context's.
	if slices.ContainsFunc(problems, func(p xmachine.Problem) bool { return p.Code == "never-fires" && !p.Unknown && p.Place.Index == i }) {
		return i
	}
	return -1
}

// addStartState adds an initial state for the entries to leave. It lies where yEd's Start was drawn, if there is such
// an origin, or else left of all others and level with the first target.
func (b *builder) addStartState(origin *vertex, target *xmachine.State) {
	s := xmachine.State{ID: b.stateIDs.Unique("Start", "_")}
	if origin != nil {
		s.Notes, s.Requirements = origin.notes, origin.requirements
		b.place(&s, origin)
	}
	if s.X == nil && target.X != nil {
		s.X, s.Y = new(*target.X), new(*target.Y)
		for _, other := range b.machine.States {
			if other.X != nil {
				*s.X = min(*s.X, *other.X-gap)
			}
		}
	}
	b.machine.Initial, b.machine.States = s.ID, append(b.machine.States, s)
}
