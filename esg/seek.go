package esg

import (
	"slices"

	"eventour/esg/internal/plan"
	"eventour/xmachine/data"
	"eventour/xmachine/expr"
)

// The budgets of the search for what a survey misses, in steps evaluated.
const (
	steeringWork = 3_000_000
	seekingWork  = 3_000_000
	focusingWork = 1_000_000
	// boundaryWork is for the boundaries that only other paths lead to, which are often none.
	boundaryWork = 100_000
	// fewMoves is the size up to which a program is explored, which proves more but can take long.
	fewMoves = 200
	// mostRounds bounds the surveys of one space.
	mostRounds = 200
)

// A seeker drives a model as a machine, to what its own arguments do not lead to.
type seeker struct {
	*data.Search
	program  *program
	explored bool
	// The work spent on each budget.
	steering, seeking, boundaries, focusing int
}

// An aim is one place at which a goal can be met: after a plain event and some further moves.
type aim struct {
	event int32
	// moves is nil if the goal's move is that of the event itself.
	moves []int32
	data.Goal
}

// A target is a goal with its aims.
type target struct {
	goal int32
	aims func() []aim
}

func (s *space) seeker() *seeker {
	if s.search == nil {
		p := s.program()
		s.search = &seeker{Search: data.NewSearch(s.ctx, p.Program), program: p}
	}
	return s.search
}

// exact reports whether the survey went through all that the model can do.
func (s *space) exact() bool {
	return s.planner.Whole && !slices.ContainsFunc(s.sites, func(at *site) bool { return !at.whole })
}

// explore surveys the space, and searches for the goals that it misses and for test data that can be used, until
// nothing more is found.
func (s *space) explore() error {
	if len(s.allWays) > fewMoves && slices.ContainsFunc(s.live, func(live varSet) bool { return live != 0 }) {
		s.seeker().Prepare()
	}
	thorough := false
	for round := 0; ; round++ {
		s.survey(thorough)
		if err := s.ctx.Err(); err != nil {
			return err
		}
		if round == mostRounds {
			return nil
		}
		known := len(s.goals)
		missing := s.missing()
		steered := s.pursue(missing, s.steer)
		if focused := s.focus(missing); s.pin() || steered || focused || len(s.goals) > known {
			continue
		}
		if s.steerOut() {
			continue
		}
		if !thorough && !s.planner.Whole && len(s.allWays) <= fewMoves && s.unsettled(missing) {
			thorough = true
			continue
		}
		if s.pursue(missing, s.seek) || len(s.goals) > known {
			continue
		}
		for _, at := range s.sites {
			if err := s.replaceRows(at); err != nil {
				return err
			}
		}
		if len(s.goals) == known {
			s.ruleOutUnreached()
			return nil
		}
	}
}

// ruleOutUnreached marks the ways that only ways which are ruled out lead to.
func (s *space) ruleOutUnreached() {
	next := make([][]int32, s.exit()+1)
	for i, w := range s.allWays {
		if s.mayOpen(&s.allWays[i]) {
			next[w.from] = append(next[w.from], w.to)
		}
	}
	fromEntry := distances(next, s.entry())
	for _, w := range s.allWays {
		if fromEntry[w.from] < 0 {
			s.goals[s.firstOf[wayGoal]+w.id].verdict = data.Impossible
		}
	}
}

// pin makes the next survey meet the goals that were found outside the last. It reports whether there are any.
func (s *space) pin() (pinned bool) {
	for id, g := range s.goals {
		if g.first != nil && !s.planner.Seen(int32(id)) && s.planner.Pin(g.first.From) {
			pinned = true
		}
	}
	return pinned
}

// unsettled reports whether some way is on no known complete walk, and is not ruled out.
func (s *space) unsettled(missing []target) bool {
	for _, w := range s.allWays {
		if g := s.firstOf[wayGoal] + w.id; s.planner.Seen(g) && s.planner.Steps(g) == 0 {
			return true
		}
	}
	return slices.ContainsFunc(missing, func(t target) bool {
		return s.goals[t.goal].kind != caseGoal && s.goals[t.goal].verdict != data.Impossible
	})
}

// missing lists the ways, rules and boundaries that the survey and the tests that exist do not have.
func (s *space) missing() (targets []target) {
	if s.exact() {
		return nil
	}
	add := func(goal int32, aims func() []aim) {
		if g := s.goals[goal]; !s.planner.Seen(goal) && g.had == 0 && g.verdict == data.Unknown {
			targets = append(targets, target{goal, aims})
		}
	}
	for i := range s.allWays {
		add(s.firstOf[wayGoal]+int32(i), func() []aim { return s.aimsAlong(&s.allWays[i], -1) })
	}
	for _, at := range s.sites {
		for r, rule := range at.rules {
			for k, to := range rule.then {
				add(at.ruleGoals[r]+int32(k), func() (aims []aim) {
					for _, v := range at.events {
						for i, w := range s.ways[v] {
							if w.hops[0].to == to {
								aims = append(aims, s.aimsAlong(&s.ways[v][i], int32(r))...)
							}
						}
					}
					return aims
				})
			}
		}
		for i := range at.boundaries {
			add(at.boundaries[i].goal, func() []aim { return s.aimsAt(at, &at.boundaries[i]) })
		}
	}
	return targets
}

// openings returns the moves that can begin a way under a rule, or under any for -1.
func (c chain) openings(rule int32) (openings [][]int32) {
	if c.rules == nil {
		return [][]int32{{}}
	}
	for r, move := range c.rules {
		if move >= 0 && (rule < 0 || int32(r) == rule) {
			openings = append(openings, []int32{move})
		}
	}
	return openings
}

// aimsAlong returns the aims of taking a way.
func (s *space) aimsAlong(w *way, rule int32) (aims []aim) {
	p := s.seeker().program
	c := p.chains[w.id]
	last := c.moves[len(c.moves)-1]
	for _, opening := range c.openings(rule) {
		aims = append(aims, aim{w.from, append(opening, c.moves[:len(c.moves)-1]...),
			data.Goal{Move: last, Claims: []expr.Claim{{Expr: p.Moves[last].Guard, Want: true}}}})
	}
	return aims
}

// aimsAt returns the aims of meeting a boundary.
func (s *space) aimsAt(at *site, b *boundary) (aims []aim) {
	p := s.seeker().program
	if b.hop == nil {
		for _, v := range at.events {
			if move := p.performs[v][0]; b.before {
				aims = append(aims, aim{v, nil, data.Goal{Move: move, Claims: append(slices.Clip(b.claims), expr.Claim{Expr: p.Moves[move].Guard, Want: true})}})
			} else {
				aims = append(aims, s.aimAfter(v, b.claims))
			}
		}
		return aims
	}
	for i := range s.allWays {
		w, c := &s.allWays[i], p.chains[i]
		switch k := slices.Index(w.hops, b.hop); {
		case k == 0 && !slices.ContainsFunc(aims, func(a aim) bool { return a.event == w.from }):
			aims = append(aims, s.aimAfter(w.from, b.claims))
		case k > 0:
			for _, opening := range c.openings(-1) {
				aims = append(aims, aim{w.from, append(opening, c.moves[:c.guards[k]]...), data.Goal{Move: c.moves[c.guards[k]], Claims: b.claims}})
			}
		}
	}
	return aims
}

// aimAfter returns the aim that the claims hold right after a plain event.
func (s *space) aimAfter(v int32, claims []expr.Claim) aim {
	c := s.seeker().program.chains[s.ways[v][0].id]
	return aim{v, []int32{}, data.Goal{Move: append(c.openings(-1)[0], c.moves...)[0], Claims: claims}}
}

// pursue tries to find each of the targets that is still missing, and reports whether it found any.
func (s *space) pursue(targets []target, find func(t target, aims []aim, at [][]*plan.Node) []data.Call) (found bool) {
	if len(targets) == 0 {
		return false
	}
	at := s.surveyedAt()
	for _, t := range targets {
		if g := &s.goals[t.goal]; g.first != nil || g.verdict != data.Unknown || s.ctx.Err() != nil {
			continue
		}
		aims := slices.DeleteFunc(t.aims(), func(a aim) bool { return s.search.Refutes(a.Goal) })
		if len(aims) == 0 {
			s.goals[t.goal].verdict = data.Impossible
		} else if calls := find(t, aims, at); calls != nil {
			s.adopt(calls)
			s.goals[t.goal].verdict, found = data.Found, true
		}
	}
	return found
}

// surveyedAt returns the surveyed nodes at each plain event and the entry, nearest first.
func (s *space) surveyedAt() [][]*plan.Node {
	at := make([][]*plan.Node, s.exit())
	for _, n := range s.planner.Nodes {
		at[n.Place] = append(at[n.Place], n)
	}
	return at
}

// spread returns a few of the nodes: the first two, and others up to the last.
func spread(nodes []*plan.Node) []*plan.Node {
	if len(nodes) <= 4 {
		return nodes
	}
	return []*plan.Node{nodes[0], nodes[1], nodes[len(nodes)/2], nodes[len(nodes)-1]}
}

// steer looks for other arguments along a few of the known paths.
func (s *space) steer(t target, aims []aim, at [][]*plan.Node) []data.Call {
	g, known := &s.goals[t.goal], 0
	for _, a := range aims {
		known += len(at[a.event])
	}
	if known <= 2*g.tried || !slices.ContainsFunc(s.sites, func(at *site) bool { return !at.whole }) {
		return nil
	}
	g.tried = known
	if g.kind == caseGoal && len(s.allWays) > fewMoves {
		return s.steerTo(aims, at, boundaryWork/10)
	}
	return s.steerTo(aims, at, steeringWork/20)
}

// steerTo starts no further attempt once it has spent the budget.
func (s *space) steerTo(aims []aim, at [][]*plan.Node, budget int) []data.Call {
	k := s.search
	defer func(before int) { k.steering += k.Spent() - before }(k.Spent())
	end := k.Spent() + min(steeringWork-k.steering, budget)
	for _, a := range aims {
		performs := []int32{-1}
		if a.moves != nil && a.event != s.entry() {
			performs = slices.DeleteFunc(slices.Clone(k.program.performs[a.event]), func(move int32) bool { return move < 0 })
		}
		for _, n := range spread(at[a.event]) {
			for _, perform := range performs {
				if k.Spent() > end {
					return nil
				}
				calls := s.callsTo(n)
				for _, move := range append([]int32{perform}, a.moves...) {
					if move >= 0 {
						calls = append(calls, data.Call{Move: move})
					}
				}
				if calls = k.Steer(calls, a.Goal); calls != nil {
					return calls
				}
			}
		}
	}
	return nil
}

// seek looks for any path, once, and records a proof that there is none.
func (s *space) seek(t target, aims []aim, at [][]*plan.Node) []data.Call {
	k, g := s.search, &s.goals[t.goal]
	spent, budget := &k.seeking, seekingWork
	if g.kind == caseGoal {
		spent, budget = &k.boundaries, boundaryWork
	}
	reached := slices.ContainsFunc(aims, func(a aim) bool { return len(at[a.event]) > 0 })
	if g.sought || !reached || *spent > budget || g.kind == caseGoal && len(k.program.Moves) > fewMoves {
		return nil
	}
	g.sought = true
	defer func(before int) { *spent += k.Spent() - before }(k.Spent())
	if g.kind != caseGoal && !k.explored && len(k.program.Moves) <= fewMoves {
		k.explored = true
		k.Explore()
	}
	calls, verdict := s.seekAny(aims, at)
	if verdict == data.Impossible {
		g.verdict = verdict
	}
	return calls
}

// seekAny tries the first few aims, and says Impossible only if those are all.
func (s *space) seekAny(aims []aim, at [][]*plan.Node) ([]data.Call, data.Verdict) {
	const mostAims = 4
	k, outcome := s.search, data.Impossible
	for i, a := range aims {
		if i == mostAims {
			return nil, data.Unknown
		}
		for _, n := range spread(at[a.event]) {
			calls := s.callsTo(n)
			if a.event != s.entry() {
				calls = append(calls, data.Call{Move: k.program.performs[a.event][0], Args: s.siteAt[a.event].sample()})
			}
			for _, move := range a.moves {
				calls = append(calls, data.Call{Move: move})
			}
			k.Know(calls)
		}
		switch calls, verdict := k.Seek(a.Goal); verdict {
		case data.Found:
			return calls, verdict
		case data.Unknown:
			outcome = verdict
		}
	}
	return nil, outcome
}
