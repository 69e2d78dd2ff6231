package graphwalker

import (
	"cmp"
	"math"
	"slices"

	"eventour/app/internal/names"
	"eventour/xmachine"
)

// A builder makes one machine of models that share states.
type builder struct {
	*report
	models  []*model
	machine xmachine.Machine
	memory  *memory
	// stateOf gives the index of each vertex's state.
	stateOf  map[*vertex]int
	stateIDs names.Set
	// first is the vertex that tests start at, or nil when they start along an edge.
	first *vertex
}

// A step is an edge that leaves a state.
type step struct {
	*edge
	source string
}

func build(models []*model, r *report) xmachine.Machine {
	b := &builder{report: r, models: models, stateOf: map[*vertex]int{}, stateIDs: names.Set{}}
	lead := models[max(slices.IndexFunc(models, (*model).starts), 0)]
	b.machine.Name = lead.name
	var joinedNames, notes []string
	for _, m := range models {
		joinedNames, notes = append(joinedNames, m.name), append(notes, m.notes)
	}
	if len(models) > 1 {
		r.add("models that share states are joined into the machine "+lead.name, joinedNames...)
	}
	b.machine.Notes = names.Paragraphs(distinct(notes)...)
	b.addStates()
	steps := b.start(lead)
	for _, m := range models {
		for _, e := range m.edges {
			if e.from != nil {
				steps = append(steps, step{e, b.state(e.from).ID})
			}
		}
	}
	b.addTransitions(steps, b.translate(steps))
	return b.machine
}

func (b *builder) state(v *vertex) *xmachine.State { return &b.machine.States[b.stateOf[v]] }

// gap is the room left between the drawings of two models, and before the first state.
const gap = 200

func (b *builder) addStates() {
	shared := map[string]*vertex{}
	bottom := math.Inf(-1)
	for _, m := range b.models {
		top, placed := m.top()
		shift := max(bottom+gap-top, 0) // each model was drawn on a sheet of its own
		for _, v := range m.vertices {
			if twin := shared[v.shared]; twin != nil {
				b.stateOf[v] = b.stateOf[twin]
				s := b.state(v)
				s.Requirements = append(s.Requirements, v.requirements...)
				if v.notes != twin.notes {
					s.Notes = names.Paragraphs(s.Notes, v.notes)
				}
				if !slices.Equal(distinct(v.actions), distinct(twin.actions)) || v.model != twin.model && distinct(v.actions) != nil {
					b.add("a step into a shared state runs only the actions of the vertex that its edge was drawn to", v.shared)
				}
				continue
			}
			if v.shared != "" {
				shared[v.shared] = v
			}
			s := xmachine.State{ID: b.stateIDs.Unique(v.label(), "_"), Notes: v.notes, Requirements: v.requirements}
			if s.ID != v.label() {
				s.Name = v.label()
			}
			if v.at != nil && placed {
				s.X, s.Y = new(v.at.X), new(v.at.Y+shift)
				bottom = max(bottom, *s.Y)
			}
			b.stateOf[v], b.machine.States = len(b.machine.States), append(b.machine.States, s)
		}
	}
	for i := range b.machine.States {
		b.machine.States[i].Requirements = distinct(b.machine.States[i].Requirements)
	}
}

// top returns the least y of the vertices. They were never placed if they all lie on one spot.
func (m *model) top() (y float64, placed bool) {
	var first *vertex
	y = math.Inf(1)
	for _, v := range m.vertices {
		if v.at != nil {
			first = cmp.Or(first, v)
			y, placed = min(y, v.at.Y), placed || *v.at != *first.at
		}
	}
	return y, placed || len(m.vertices) == 1
}

// startElement returns the vertex or the edge that the model names as its start, if it has that one.
func (m *model) startElement() (*vertex, *edge) {
	if i := slices.IndexFunc(m.vertices, func(v *vertex) bool { return v.id == m.start }); i >= 0 {
		return m.vertices[i], nil
	} else if i := slices.IndexFunc(m.edges, func(e *edge) bool { return e.id == m.start && e.id != "" }); i >= 0 {
		return nil, m.edges[i]
	}
	return nil, nil
}

func (m *model) starts() bool {
	v, e := m.startElement()
	return v != nil || e != nil
}

// start sets the initial state. A model that starts along an edge gets a state named Start, so that every test takes
// that edge first; start returns the steps from there.
func (b *builder) start(lead *model) []step {
	var named *edge
	b.first, named = lead.startElement()
	var edges []*edge
	if named != nil {
		edges = append(edges, named)
	}
	for _, m := range b.models {
		if m != lead && m.starts() {
			b.add("a machine has one initial state, so "+lead.name+" starts it and not", m.name)
		}
		if m.start != "" && !lead.starts() {
			b.add("a start element that is blocked or is no part of its model is passed over", m.start+" of "+m.name)
		}
		for _, e := range m.edges {
			if e.from == nil && b.first != nil {
				b.add("edges without a source are left out, since the model starts at a vertex", e.String())
			} else if e.from == nil && e != named {
				edges = append(edges, e)
			}
		}
	}
	if edges == nil {
		if b.first == nil && len(lead.vertices) > 0 {
			b.first = lead.vertices[0]
			b.add("nothing says where " + lead.name + " starts, so its initial state is its first vertex, " + b.first.label())
		}
		if b.first != nil {
			b.machine.Initial = b.state(b.first).ID
		}
		return nil
	}
	s := xmachine.State{ID: b.stateIDs.Unique("Start", "_")}
	if target := b.state(edges[0].to); target.X != nil {
		s.X, s.Y = new(*target.X), new(*target.Y)
		for _, other := range b.machine.States {
			if other.X != nil {
				*s.X = min(*s.X, *other.X-gap)
			}
		}
	}
	b.machine.Initial, b.machine.States = s.ID, append(b.machine.States, s)
	var steps []step
	for _, e := range edges {
		steps = append(steps, step{e, s.ID})
	}
	return steps
}
