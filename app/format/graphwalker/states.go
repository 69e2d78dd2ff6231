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
	// models are those of this machine, and all those of the project.
	models, all []*model
	machine     xmachine.Machine
	memory      *memory
	// stateOf gives the index of each vertex's state.
	stateOf  map[*vertex]int
	stateIDs names.Set
	// shifts say how far down each model is moved, if it was drawn at all.
	shifts map[*model]float64
	// first is the vertex that tests start at, or nil when they start along an edge.
	first *vertex
	// via gives, for each state that can be reached, the last edge of a route to it.
	via map[string]*edge
}

// A step is an edge that leaves a state.
type step struct {
	*edge
	source string
}

func build(models, all []*model, r *report) (xmachine.Machine, error) {
	b := &builder{report: r, models: models, all: all, stateOf: map[*vertex]int{}, stateIDs: names.Set{},
		shifts: map[*model]float64{}, via: map[string]*edge{}}
	lead := models[max(slices.IndexFunc(models, func(m *model) bool { return m.entries() != nil }), 0)]
	// A GraphWalker model says what can be done, and nothing of what must be refused.
	b.machine.Name, b.machine.NoRefusals = lead.name, true
	var joinedNames, notes []string
	for _, m := range models {
		joinedNames, notes = append(joinedNames, m.name), append(notes, m.notes)
	}
	if len(models) > 1 {
		r.add("models that share states are joined into the machine "+lead.name, joinedNames...)
	}
	b.machine.Notes = names.Paragraphs(distinct(notes)...)
	shared := sharedStates(models)
	b.addStates(twins(shared))
	var steps []step
	for _, m := range models {
		for _, e := range m.edges {
			if e.from != nil {
				steps = append(steps, step{e, b.state(e.from).ID})
			}
		}
	}
	jumps, err := b.jumps(shared)
	if err != nil {
		return b.machine, err
	}
	steps = b.start(lead, append(steps, jumps...))
	translations := b.translate(steps)
	inputs := b.inputs(steps, translations)
	b.addTransitions(steps, inputs, translations)
	if i := b.closedStartEdge(steps); i >= 0 {
		steps, inputs = slices.Delete(steps, i, i+1), slices.Delete(inputs, i, i+1)
		b.addTransitions(steps, inputs, slices.Delete(translations, i, i+1))
	}
	b.addScenarios(steps, inputs)
	return b.machine, nil
}

func (b *builder) state(v *vertex) *xmachine.State { return &b.machine.States[b.stateOf[v]] }

// gap is the room left between the drawings of two models, and before the first state.
const gap = 200

func (b *builder) addStates(twinOf map[*vertex]*vertex) {
	bottom := math.Inf(-1)
	for _, m := range b.models {
		if top, placed := m.top(); placed {
			b.shifts[m] = max(bottom+gap-top, 0) // each model was drawn on a sheet of its own
		}
		for _, v := range m.vertices {
			if twin := twinOf[v]; twin != nil {
				b.stateOf[v] = b.stateOf[twin]
				s := b.state(v)
				s.Requirements = append(s.Requirements, v.requirements...)
				if v.notes != twin.notes {
					s.Notes = names.Paragraphs(s.Notes, v.notes)
				}
				continue
			}
			s := xmachine.State{ID: b.stateIDs.Unique(v.label(), "_"), Notes: v.notes, Requirements: v.requirements}
			if s.ID != v.label() {
				s.Name = v.label()
			}
			if b.place(&s, v); s.Y != nil {
				bottom = max(bottom, *s.Y)
			}
			b.stateOf[v], b.machine.States = len(b.machine.States), append(b.machine.States, s)
		}
	}
	for i := range b.machine.States {
		b.machine.States[i].Requirements = distinct(b.machine.States[i].Requirements)
	}
}

func (b *builder) place(s *xmachine.State, v *vertex) {
	if shift, placed := b.shifts[v.model]; placed && v.at != nil {
		s.X, s.Y = new(v.at.X), new(v.at.Y+shift)
	}
}

// top returns the least y of the vertices. They were never placed if they all lie on one spot.
func (m *model) top() (y float64, placed bool) {
	var first *vertex
	y = math.Inf(1)
	for _, v := range append(slices.Clip(m.vertices), m.origin) {
		if v != nil && v.at != nil {
			first = cmp.Or(first, v)
			y, placed = min(y, v.at.Y), placed || *v.at != *first.at
		}
	}
	return y, placed || len(m.vertices) == 1
}
