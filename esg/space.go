package esg

import (
	"context"
	"encoding/binary"
	"math/bits"
	"slices"

	"eventour/esg/internal/plan"
	"eventour/xmachine/expr"
)

// A space is the graph of a model's states: each is a plain event that comes next, and the live variables. An edge
// performs that event with a class of arguments and takes a way. It serves one goroutine.
type space struct {
	runner
	ctx     context.Context
	options Options
	planner *plan.Planner
	live    []varSet
	states  []*state
	// byKey finds a state by its valuation and its place, or its node in the window.
	byKey       map[uint64]int32
	valuations  map[string]*valuation
	key         []byte
	spareStates []state
	spareEdges  []plan.Edge
	// window is the network whose arcs are the goals where those are sequences of three or more events.
	window *network

	// sites has one for each source, in the order of the layers, and siteOf finds it.
	sites  []*site
	siteOf map[*source]*site
	// siteAt has that of each plain event and the entry.
	siteAt []*site
	// met holds the boundaries of the step whose edges are being made.
	met   []*boundary
	goals []goal
	// firstOf is the first goal of each kind that is numbered like the model's own parts.
	firstOf [numberedKinds]int32
	search  *seeker
}

// A state is a node of the space. Its place is the event that comes next.
type state struct {
	plan.Node
	valuation *valuation
	memory    []expr.Value
	// window is its node in the space's window, and steps counts those before it, up to the length of a sequence.
	window, steps int32
	edges         []*plan.Edge
	// classes counts those that it has edges for. With the class stuck, a valid step has no way on; else that is -1.
	classes, stuck int32
	// refused has the choices with which the step is refused for an invalid argument.
	refused [][2]int32
}

// The two choices of an edge.
const (
	chosenClass = iota
	chosenRule
)

// newSpace prepares the goals and the arguments that the options ask for.
func (m *Model) newSpace(ctx context.Context, o Options) (*space, error) {
	s := &space{runner: runner{Model: m}, ctx: ctx, options: o, byKey: map[uint64]int32{}, valuations: map[string]*valuation{}, siteOf: map[*source]*site{}}
	var after []varSet
	s.live, after = m.liveness()
	first := &state{memory: m.layout.initial, stuck: -1}
	if o.Length > 2 {
		var err error
		if s.window, err = newNetwork(ctx, m.next, o.Length); err != nil {
			return nil, err
		}
		first.window = s.window.Source
	}
	s.states = []*state{first, {stuck: -1}}
	first.Place, s.states[1].ID, s.states[1].Place = m.entry(), 1, m.exit()
	s.planner = plan.New(ctx, m.next, &first.Node, &s.states[1].Node, s.edges)
	s.numberGoals()
	return s, s.prepareSites(after)
}

// edges returns those of a node, and makes the ones for the classes that are new to it.
func (s *space) edges(n *plan.Node) []*plan.Edge {
	from := s.states[n.ID]
	if n.Place == s.exit() {
		return nil
	}
	at := s.siteAt[n.Place]
	if from.edges == nil {
		from.edges = make([]*plan.Edge, 0, min(64, len(s.ways[n.Place])*len(at.classes)))
	}
	for ; int(from.classes) < len(at.classes); from.classes++ {
		c := at.classes[from.classes]
		after := s.perform(at.source, from.memory, c.rows[0])
		if after == nil {
			continue
		}
		s.planner.Charge(len(s.ways[n.Place]))
		s.met = s.boundariesMet(s.met[:0], at, from.memory, c.rows[0], after)
		for _, rule := range s.applying(at.source, after) {
			before := len(from.edges)
			for i := range s.ways[n.Place] {
				s.addEdge(from, c, after, rule, &s.ways[n.Place][i])
			}
			switch {
			case len(from.edges) > before:
			case !s.valid(after):
				from.refused = append(from.refused, [2]int32{from.classes, rule})
			case from.stuck < 0 && (rule >= 0 && len(at.rules[rule].then) > 0 || len(at.rules) == 0):
				from.stuck = from.classes
			}
		}
	}
	return from.edges
}

func (s *space) addEdge(from *state, c *class, after []expr.Value, rule int32, w *way) {
	memory := s.travel(w, after, rule, nil)
	if memory == nil {
		return
	}
	e := next(&s.spareEdges)
	*e = plan.Edge{From: &from.Node, Arc: w.id, Choice: [2]int32{from.classes, rule}, Goals: s.goalsOf(from, c, after, rule, w)}
	window, steps := int32(0), int32(0)
	if s.window != nil {
		window, steps = s.window.Arcs[s.windowArc(from, w)].To, min(from.steps+1, int32(s.options.Length))
	}
	if e.To = s.intern(w.to, window, steps, memory, from); e.To.Origin == nil {
		e.To.Origin = e
	}
	from.edges = append(from.edges, s.note(e))
}

// windowArc returns the arc of the window that a way takes.
func (s *space) windowArc(from *state, w *way) int32 {
	k, _ := slices.BinarySearch(s.next[w.from], w.to)
	return s.window.first[from.window] + int32(k)
}

// note records the first edge that has each goal.
func (s *space) note(e *plan.Edge) *plan.Edge {
	for _, g := range e.Goals {
		if s.goals[g].first == nil {
			s.goals[g].first = e
		}
	}
	return e
}

// intern returns the node for an event that comes next. Like is a state that may have the same memory.
func (s *space) intern(v, window, steps int32, memory []expr.Value, like *state) *plan.Node {
	if v == s.exit() {
		return &s.states[1].Node
	}
	known := like.valuation
	if known == nil || s.live[v] != s.live[like.Place] || &memory[0] != &like.memory[0] {
		known = s.valuationOf(memory, s.live[v])
	}
	key := uint64(known.id)<<32 | uint64(v)
	if s.window != nil {
		key = uint64(known.id)<<32 | uint64(window*(maxSequence+1)+steps)
	}
	if id, ok := s.byKey[key]; ok {
		return &s.states[id].Node
	}
	made := next(&s.spareStates)
	*made = state{Node: plan.Node{ID: int32(len(s.states)), Place: v, Facts: known.facts}, valuation: known, memory: known.memory, window: window, steps: steps, stuck: -1}
	if s.window != nil {
		made.Facts = append(slices.Clip(made.Facts), hash(uint32(key), nil))
	}
	s.byKey[key], s.states = made.ID, append(s.states, made)
	return &made.Node
}

// A valuation is the values of some live variables, and one memory that has them.
type valuation struct {
	id     int32
	memory []expr.Value
	// facts has a hash for each.
	facts []uint32
}

func (s *space) valuationOf(memory []expr.Value, live varSet) *valuation {
	s.key = binary.AppendUvarint(s.key[:0], uint64(live))
	for i, value := range memory[:s.layout.variables] {
		if live&bit(i) != 0 {
			s.key = expr.AppendKey(s.key, value)
		}
	}
	if known, ok := s.valuations[string(s.key)]; ok {
		return known
	}
	made := &valuation{id: int32(len(s.valuations)), memory: memory, facts: make([]uint32, 0, bits.OnesCount64(uint64(live)))}
	s.valuations[string(s.key)] = made
	for i, value := range memory[:s.layout.variables] {
		if live&bit(i) != 0 {
			s.key = expr.AppendKey(s.key[:0], value)
			made.facts = append(made.facts, hash(uint32(i), s.key))
		}
	}
	return made
}

// next hands out the elements of a slab, which is cheaper than making each on its own.
func next[T any](slab *[]T) *T {
	if len(*slab) == 0 {
		*slab = make([]T, 64)
	}
	element := &(*slab)[0]
	*slab = (*slab)[1:]
	return element
}

// hash is FNV-1a from a seed, with the high bits folded into the low.
func hash(seed uint32, bytes []byte) uint32 {
	h := (seed + 1) * 2654435761
	for _, b := range bytes {
		h = (h ^ uint32(b)) * 16777619
	}
	return h ^ h>>15
}

// follow returns the edges that a test takes, as far as the space has them.
func (s *space) follow(t Test) (walk plan.Walk) {
	at := &s.states[0].Node
	class, rule := int32(0), int32(-1)
	for k := 0; k <= len(t.Events); k++ {
		way := t.Exit
		if k < len(t.Events) {
			way = t.Choices[k].Way
		}
		e := s.edge(at, class, rule, way)
		if e == nil {
			break
		}
		if walk, at = append(walk, e), e.To; k < len(t.Events) {
			class, rule = s.classOf(s.siteAt[t.Events[k]], t.Choices[k].Args), t.Choices[k].Rule
		}
	}
	return walk
}

// edge returns the node's edge with the choices, or nil.
func (s *space) edge(n *plan.Node, class, rule, way int32) *plan.Edge {
	for _, e := range s.edges(n) {
		if e.Arc == way && e.Choice == [2]int32{class, rule} {
			return e
		}
	}
	return nil
}

// test turns edges from the start into a test, whose last event is still to come unless they reach the end. Args gives
// the arguments of each step.
func (s *space) test(walk plan.Walk, args func(*class) []expr.Value) Test {
	t := Test{Exit: -1}
	for k, e := range walk[1:] {
		c := s.siteAt[e.From.Place].classes[e.Choice[chosenClass]]
		t.Events = append(t.Events, e.From.Place)
		t.Choices = append(t.Choices, Choice{Way: walk[k].Arc, Rule: e.Choice[chosenRule], Args: args(c)})
	}
	if last := walk[len(walk)-1]; last.To.Place == s.exit() {
		t.Exit = last.Arc
	}
	return t
}

// testThrough returns the shortest test that is known to lead to a node, with a step at that node as its last.
func (s *space) testThrough(n *plan.Node, c Choice) Test {
	path := s.planner.PathTo(n)
	if len(path) == 0 {
		return Test{Exit: -1}
	}
	t := s.test(path, firstRow)
	c.Way = path[len(path)-1].Arc
	t.Events, t.Choices = append(t.Events, n.Place), append(t.Choices, c)
	return t
}

// survey is [plan.Planner.Survey], and also finds the nearest state at which each class is refused.
func (s *space) survey(thorough bool) {
	s.planner.Survey(len(s.goals), thorough)
	for _, at := range s.sites {
		for _, c := range at.classes {
			c.refusedAt = nil
		}
	}
	for _, n := range slices.Backward(s.planner.Nodes) {
		for _, choice := range slices.Backward(s.states[n.ID].refused) {
			c := s.siteAt[n.Place].classes[choice[chosenClass]]
			c.refusedAt, c.refusedUnder = n, choice[chosenRule]
		}
	}
}

func firstRow(c *class) []expr.Value { return c.rows[0] }
