package esg

import (
	"slices"

	"eventour/esg/internal/plan"
	"eventour/esg/tour"
	"eventour/xmachine/data"
	"eventour/xmachine/expr"
)

// route sets the task's routes and its least steps, from the cheapest tour that pays no heed to the rules. It raises the
// bound where that tour needs more.
func (s *space) route(task *plan.Task, o *Options, suite *Suite) error {
	if o.Layered && len(s.layers) > 1 {
		return nil
	}
	n := s.outline(task.Demand, false)
	// Among many states the rules upset the routes so often that polishing them is wasted.
	n.Rough = !s.planner.Whole
	t, err := o.tour(s.ctx, n.Network, 0)
	if err != nil {
		return err
	}
	task.Least, o.MaxLength, suite.Unbounded = t.Least, max(o.MaxLength, t.Bound), t.Unbounded
	for _, walk := range t.Walks {
		var route []int32
		for _, arc := range walk {
			if n.ways[arc] != noWay {
				route = append(route, n.ways[arc])
			}
		}
		task.Routes = append(task.Routes, route)
	}
	if slices.ContainsFunc(s.sites, func(at *site) bool { return at.spare > 0 }) {
		t, err = tour.Cover(s.ctx, s.outline(task.Demand, true).Network, o.Limit)
		task.Least = t.Least
	}
	return err
}

// An outline is a network of the ways that tests may be able to take. Every suite is a tour of it.
type outline struct {
	tour.Network
	// ways has that of each arc, or noWay.
	ways []int32
}

const noWay = -2

// add makes an arc that must be walked so many times, as that many side by side.
func (n *outline) add(from, to, cost, times, way int32) {
	for i := range max(times, 1) {
		n.Arcs, n.ways = append(n.Arcs, tour.Arc{From: from, To: to, Cost: cost, Min: min(1, times-i)}), append(n.ways, way)
	}
}

// gate adds a node after another, which so many walks must go on to.
func (n *outline) gate(from, times int32) int32 {
	n.Nodes++
	n.add(from, int32(n.Nodes-1), 0, times, noWay)
	return int32(n.Nodes - 1)
}

// outline returns the network that asks for what is in demand. If least, it asks only for as many rows of test data as are
// proved to be needed.
func (s *space) outline(demand []int32, least bool) *outline {
	if s.window != nil {
		return s.outlineOfSequences(demand)
	}
	n, exact := &outline{Network: tour.Network{Nodes: int(s.exit()) + 1, Source: s.entry(), Sink: s.exit()}}, s.exact()
	for v := range s.exit() {
		at := s.siteAt[v]
		// A step leaves from valid or from invalid as its arguments are, and from either where that does not matter.
		valid, invalid, either := v, int32(-1), v
		if s.options.Length == 1 && v != s.entry() && !s.options.Layered {
			valid = n.gate(v, demand[s.firstOf[eventGoal]+v])
			either = valid
		}
		if len(at.Params) > 0 {
			valid, invalid, either = n.addRows(at, either, demand, least)
		}
		for i := range s.ways[v] {
			w, from := &s.ways[v][i], valid
			if invalid >= 0 {
				withValid, withInvalid := s.opensWith(w)
				if withInvalid && withValid {
					from = either
				} else if withInvalid {
					from = invalid
				}
			}
			if g := s.firstOf[wayGoal] + w.id; s.goals[g].first != nil || !exact && s.goals[g].verdict != data.Impossible {
				n.add(from, w.to, min(1, s.exit()-w.to), max(demand[g], s.rulesAlong(at, w, demand)), w.id)
			}
		}
	}
	return n
}

// addRows leads from the node before an event to those after it, as often as it has rows to test.
func (n *outline) addRows(at *site, before int32, demand []int32, least bool) (valid, invalid, either int32) {
	var validRows, invalidRows int32
	for _, c := range at.classes {
		switch {
		case len(at.events) > 1:
		case at.Invalid(c.rows[0]) < 0:
			validRows += demand[c.goal]
		default:
			invalidRows += demand[c.goal]
		}
	}
	if least {
		validRows = max(0, validRows-int32(at.spare))
	}
	valid = n.gate(before, validRows)
	if !at.takesInvalid() {
		return valid, -1, valid
	}
	invalid, either = n.gate(before, invalidRows), n.gate(valid, 0)
	n.add(invalid, either, 0, 0, noWay)
	return valid, invalid, either
}

// opensWith reports whether a way may be open after valid arguments and after an invalid one.
func (s *space) opensWith(w *way) (valid, invalid bool) {
	h := w.hops[0]
	if !h.namesValid || len(h.guard.Memory) > 1 {
		return true, h.namesValid || h.byTable && h.source.takesInvalid()
	}
	memory := slices.Clone(s.layout.initial)
	valid = s.holds(h.source, h.guard, memory, true)
	memory[s.layout.variables] = expr.OfBool(false)
	return valid, s.holds(h.source, h.guard, memory, true)
}

func (s *space) outlineOfSequences(demand []int32) *outline {
	n := &outline{Network: tour.Network{Nodes: s.window.Nodes, Source: s.window.Source, Sink: s.window.Sink}}
	exact := s.exact()
	for i, a := range s.window.Arcs {
		if g := s.firstOf[sequenceGoal] + int32(i); s.goals[g].first != nil {
			n.add(a.From, a.To, a.Cost, demand[g], s.goals[g].first.Arc)
		} else if !exact {
			n.add(a.From, a.To, a.Cost, 0, noWay)
		}
	}
	return n
}

// rulesAlong counts the rules in demand that only this way can test.
func (s *space) rulesAlong(at *site, w *way, demand []int32) (count int32) {
	first := w.hops[0]
	if !first.byTable || len(at.events) > 1 || slices.ContainsFunc(s.ways[w.from], func(o way) bool { return o.id != w.id && o.hops[0].to == first.to }) {
		return 0
	}
	for r, rule := range at.rules {
		if k := slices.Index(rule.then, first.to); k >= 0 {
			count += demand[at.ruleGoals[r]+int32(k)]
		}
	}
	return count
}
