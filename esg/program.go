package esg

import (
	"slices"

	"eventour/esg/internal/plan"
	"eventour/xmachine/data"
	"eventour/xmachine/expr"
)

// A program is a model in the form that the machines' search takes. State 2v comes before the plain event v, and 2v+1
// after it. A way is a chain of moves: the choice of a rule, then the updates and guards of its hops.
type program struct {
	data.Program
	// performs has the moves of each plain event: with valid arguments, then with an invalid one for each parameter, or -1.
	performs [][]int32
	chains   []chain
	// roles says what each move stands for.
	roles []role
}

// A chain is the moves of a way.
type chain struct {
	// rules has the move that chooses each rule, or -1. It is nil for a way that no table decides.
	rules []int32
	moves []int32
	// guards has for each hop the position in moves of its guard, or -1.
	guards []int
}

// A role is that of performing an event, of choosing a rule, or of ending a way. The others are -1.
type role struct{ event, rule, way int32 }

func (p *program) add(move data.Move, r role) int32 {
	if move.To < 0 {
		move.To = p.States
		p.States++
	}
	p.Moves, p.roles = append(p.Moves, move), append(p.roles, r)
	return int32(len(p.Moves) - 1)
}

func (m *Model) program() *program {
	l := m.layout
	p := &program{Program: data.Program{States: 2 * (m.exit() + 1), Start: 2*m.entry() + 1, Names: l.names, Memory: l.initial}}
	valid, _ := expr.Compile(Valid, expr.Scope{Memory: l.names}, boolType) // Every layout has the name.
	performs := map[*source][]data.Move{}
	for v := range m.entry() {
		s := m.sourceOf(v)
		if performs[s] == nil {
			performs[s] = l.performs(s)
		}
		var ids []int32
		for i, move := range performs[s] {
			if move.From, move.To = 2*v, 2*v+1; i == 0 || move.Params != nil {
				ids = append(ids, p.add(move, role{v, -1, -1}))
			} else {
				ids = append(ids, -1)
			}
		}
		p.performs = append(p.performs, ids)
	}
	for i := range m.allWays {
		p.addChain(l, &m.allWays[i], valid)
	}
	return p
}

// performs returns the moves of an event. That for a parameter's invalid values is empty unless they can lead anywhere.
func (l *layout) performs(s *source) []data.Move {
	var constraint *expr.Expr
	for _, x := range s.constraints {
		constraint = expr.Both(constraint, x)
	}
	var stores []data.Update
	for i, slot := range s.slots {
		if slot >= 0 {
			x, _ := expr.Compile(s.Params[i].Name.Name, l.before(s.Params), expr.Type{}) // The name was checked.
			stores = append(stores, data.Update{Variable: slot, Value: x})
		}
	}
	flag := func(valid bool) []data.Update {
		return []data.Update{{Variable: l.variables, Value: expr.Constant(expr.OfBool(valid))}}
	}
	moves := []data.Move{{Params: s.Params, Guard: constraint, Updates: slices.Concat(s.updates, stores, flag(true))}}
	for i, param := range s.Params {
		if moves = append(moves, data.Move{}); len(param.Invalid) > 0 && s.takesInvalid() {
			moves[i+1] = data.Move{Params: s.With(i, param.Invalid...).Params, Guard: constraint, Updates: slices.Concat(stores, flag(false))}
		}
	}
	return moves
}

// takesInvalid reports whether an arc may be open after an invalid argument.
func (s *source) takesInvalid() bool {
	return slices.ContainsFunc(s.hops, func(h *hop) bool { return h.namesValid }) || slices.ContainsFunc(s.rules, func(r rule) bool { return r.namesValid })
}

func (p *program) addChain(l *layout, w *way, valid *expr.Expr) {
	var c chain
	first, at := w.hops[0], 2*w.from+1
	s := first.source
	// demand adds to a guard that the arguments were valid, where they can be otherwise.
	demand := func(guard *expr.Expr, namesValid bool) *expr.Expr {
		if namesValid || !s.takesInvalid() {
			return guard
		}
		return expr.Both(valid, guard)
	}
	if first.byTable {
		c.rules, at = slices.Repeat([]int32{-1}, len(s.rules)), p.States
		p.States++
		for i, r := range s.rules {
			if slices.Contains(r.then, first.to) {
				guard := demand(s.ruleGuard(r), first.namesValid || r.namesValid)
				c.rules[i] = p.add(data.Move{From: 2*w.from + 1, To: at, Guard: guard}, role{-1, int32(i), -1})
			}
		}
	}
	add := func(move data.Move) {
		move.From, move.To = at, -1
		c.moves = append(c.moves, p.add(move, role{-1, -1, -1}))
		at = p.States - 1
	}
	for k, h := range w.hops {
		if k > 0 && len(h.source.updates) > 0 {
			add(data.Move{Updates: h.source.updates})
		}
		move := data.Move{Guard: h.guard}
		if k == 0 {
			move.Guard = demand(h.guard, h.namesValid || h.byTable)
			// Clearing the slots keeps states that differ only in them from multiplying.
			for _, slot := range s.slots {
				if slot >= 0 {
					move.Updates = append(move.Updates, data.Update{Variable: slot, Value: expr.Constant(l.initial[slot])})
				}
			}
		}
		if c.guards = append(c.guards, -1); k == 0 || h.guard != nil {
			c.guards[k] = len(c.moves)
			add(move)
		}
	}
	last := c.moves[len(c.moves)-1]
	p.Moves[last].To, p.roles[last].way = 2*w.to, w.id
	p.States--
	p.chains = append(p.chains, c)
}

// ruleGuard is the condition that a rule's computed conditions are met, or nil.
func (s *source) ruleGuard(r rule) (guard *expr.Expr) {
	for k, c := range s.conditions {
		switch r.when[k] {
		case Yes:
			guard = expr.Both(guard, c.holds)
		case No:
			guard = expr.Both(guard, c.fails)
		}
	}
	return guard
}

// callsTo returns the calls that lead to a surveyed node.
func (s *space) callsTo(n *plan.Node) []data.Call { return s.callsOf(s.planner.PathTo(n)) }

func (s *space) callsOf(path plan.Walk) (calls []data.Call) {
	p := s.search.program
	for _, e := range path {
		if v := e.From.Place; v != s.entry() {
			from := s.sourceOf(v)
			args := s.siteOf[from].classes[e.Choice[chosenClass]].rows[0]
			calls = append(calls, data.Call{Move: p.performs[v][1+from.Invalid(args)], Args: args})
		}
		c := p.chains[e.Arc]
		if c.rules != nil {
			calls = append(calls, data.Call{Move: c.rules[e.Choice[chosenRule]]})
		}
		for _, move := range c.moves {
			calls = append(calls, data.Call{Move: move})
		}
	}
	return calls
}

// adopt adds the arguments and the states of a path that the search found to the space.
func (s *space) adopt(calls []data.Call) {
	p, at := s.search.program, &s.states[0].Node
	class, rule := int32(0), int32(-1)
	for _, call := range calls {
		switch r := p.roles[call.Move]; {
		case r.event >= 0:
			class, rule = s.classOf(s.siteAt[r.event], call.Args), -1
		case r.rule >= 0:
			rule = r.rule
		case r.way >= 0:
			edges := s.edges(at)
			i := slices.IndexFunc(edges, func(e *plan.Edge) bool {
				return e.Arc == r.way && e.Choice[chosenClass] == class && (rule < 0 || e.Choice[chosenRule] == rule)
			})
			if i < 0 || edges[i].To.Place == s.exit() {
				return
			}
			at = edges[i].To
			s.planner.Pin(at)
		}
	}
	s.edges(at)
}
