package esg

import (
	"slices"

	"eventour/esg/internal/plan"
	"eventour/xmachine/data"
	"eventour/xmachine/expr"
)

// steerOut looks for arguments that lead on to the exit from the goals that are reached and on no complete walk. It
// reports whether it found any.
func (s *space) steerOut() (found bool) {
	if !slices.ContainsFunc(s.sites, func(at *site) bool { return !at.whole }) {
		return false
	}
	known := len(s.goals)
	var toExit []int32
	for id := range int32(known) {
		g := &s.goals[id]
		if g.kind != wayGoal && g.kind != ruleGoal || g.steeredOut || g.first == nil || s.covered(id) {
			continue
		}
		s.planner.Pin(g.first.From)
		if !s.planner.Surveyed(g.first.From) {
			found = true
			continue
		}
		if g.steeredOut = true; toExit == nil {
			toExit = s.distancesToExit()
		}
		k, first := s.seeker(), g.first
		for _, onward := range s.waysOut(first.To.Place, toExit) {
			if k.steering > steeringWork || s.ctx.Err() != nil {
				break
			}
			if s.steerAlong(append(s.planner.PathTo(first.From), first), onward) {
				// The new arguments may serve the other goals too.
				return true
			}
		}
	}
	return found
}

// steerAlong looks for arguments with which some edges from the start and then some ways can be taken, and adopts them.
func (s *space) steerAlong(edges plan.Walk, onward []*way) bool {
	k := s.seeker()
	calls, before := s.callsOf(edges), k.Spent()
	for _, w := range onward {
		if w.from != s.entry() {
			calls = append(calls, data.Call{Move: k.program.performs[w.from][0], Args: s.siteAt[w.from].sample()})
		}
		c := k.program.chains[w.id]
		for _, move := range append(c.openings(-1)[0], c.moves...) {
			calls = append(calls, data.Call{Move: move})
		}
	}
	last := calls[len(calls)-1].Move
	calls = k.Steer(calls[:len(calls)-1], data.Goal{Move: last, Claims: []expr.Claim{{Expr: k.program.Moves[last].Guard, Want: true}}})
	if k.steering += k.Spent() - before; calls != nil {
		s.adopt(calls)
	}
	return calls != nil
}

func (s *space) mayOpen(w *way) bool {
	return s.goals[s.firstOf[wayGoal]+w.id].verdict != data.Impossible
}

// distancesToExit returns the fewest ways that are not ruled out from each node to the exit, or -1.
func (s *space) distancesToExit() []int32 {
	previous := make([][]int32, s.exit()+1)
	for i, w := range s.allWays {
		if s.mayOpen(&s.allWays[i]) {
			previous[w.to] = append(previous[w.to], w.from)
		}
	}
	return distances(previous, s.exit())
}

// waysOut returns some of the shortest sequences of ways from a plain event to the exit.
func (s *space) waysOut(from int32, toExit []int32) (paths [][]*way) {
	const most, mostDetour = 24, 4
	work := 5000
	var extend func(path []*way, at, left int32)
	extend = func(path []*way, at, left int32) {
		if work--; at == s.exit() && left == 0 {
			paths = append(paths, slices.Clone(path))
		}
		if at == s.exit() {
			return
		}
		for i := range s.ways[at] {
			if w := &s.ways[at][i]; s.mayOpen(w) && toExit[w.to] >= 0 && toExit[w.to] < left && len(paths) < most && work > 0 {
				extend(append(path, w), w.to, left-1)
			}
		}
	}
	for detour := range int32(mostDetour + 1) {
		extend(nil, from, toExit[from]+detour)
	}
	return paths
}
