package search

import (
	"go/types"
	"slices"

	"eventour/app/model/gocode/internal/instrument"
	"eventour/app/model/gocode/internal/probe"
	"eventour/app/model/gocode/internal/source"
)

const (
	maxDifferences = 5
	// repeats is how often a case must give the same. A small map has its usual order seven times in eight.
	repeats = 50
)

// A candidate is a run with what it does that the old tests do not.
type candidate struct {
	*run
	branches []instrument.Branch
	mutants  []instrument.Mutant
	// differs is true for one that is there to show a difference.
	differs bool
}

// before returns the old version's run of an input, or nil if that says nothing.
func (s *searcher) before(r *run) *run {
	if s.old == nil {
		return nil
	}
	// The old version's work counts against the same limit.
	began := s.old.work
	defer func() { s.work += s.old.work - began }()
	old := s.old.try(r.genes)
	if old.End == probe.Unbuilt {
		return nil
	}
	if old.End != probe.Returned {
		old.observed = &old.Response
	}
	s.old.observe(old)
	return old
}

// differs needs a usable run. An old version that is out of steps may only have been slower.
func (s *searcher) differs(r *run) bool {
	old := s.before(r)
	return old != nil && old.End != probe.Exhausted && differ(s.observe(r), old.observed, true)
}

// differences returns plain inputs on which the versions differ. If none of the inputs so far does, it searches among
// those that take a branch which the old version lacks, since a change may show only after further steps.
func (s *searcher) differences() []*run {
	if s.old == nil {
		return nil
	}
	if found := s.knownDifferences(); len(found) > 0 {
		return found
	}
	old, met := map[string]bool{}, false
	for _, f := range s.Old.Targets {
		for _, b := range f.Branches {
			old[s.Old.Code.Label(b)] = true
		}
	}
	var goals []goal
	for _, f := range s.New.Targets {
		for _, b := range f.Branches {
			if s.taken[b] == nil || old[s.code.Label(b)] {
				continue
			}
			goals = append(goals, goal{met: func() bool { return met }, guide: s.branchGoal(b).guide, rest: func(r *run) float64 {
				if !s.differs(r) {
					return 1 / float64(1+len(r.Readings)) // a run that does more is likelier to show it
				}
				met = true
				s.keep(r)
				return 0
			}})
		}
	}
	s.allow(differenceWork)
	s.pursue(goals, differenceRounds)
	if s.allow(finishWork); !met {
		return nil
	}
	return s.knownDifferences()
}

// knownDifferences returns those among the inputs so far, each by another pair of paths.
func (s *searcher) knownDifferences() (found []*run) {
	seen := map[[2]uint64]bool{}
	for _, input := range slices.Concat(s.pool, s.old.pool) {
		if len(found) == maxDifferences || len(seen) > 4*maxDifferences || s.spent() {
			break
		}
		r := s.try(input.genes)
		if !usable(&r.Response) || !s.differs(r) || seen[[2]uint64{r.path, s.before(r).path}] {
			continue
		}
		seen[[2]uint64{r.path, s.before(r).path}] = true
		end, oldEnd := r.End, s.before(r).End
		r = s.shrink(r, func(next *run) bool {
			return next.End == end && usable(&next.Response) && s.differs(next) && s.before(next).End == oldEnd
		})
		if !slices.ContainsFunc(found, func(other *run) bool { return other.path == r.path && s.before(other).path == s.before(r).path }) {
			found = append(found, r)
		}
	}
	return found
}

func (s *searcher) assess(r *run, differs bool) *candidate {
	c := &candidate{run: r, differs: differs}
	for _, f := range s.New.Targets {
		for _, b := range f.Branches {
			if !s.Covered[b] && r.readings().Took(b) {
				c.branches = append(c.branches, b)
			}
		}
	}
	for _, m := range s.Survivors {
		if s.killers[m.ID] == r || s.kills(r, m) {
			c.mutants = append(c.mutants, m)
		}
	}
	return c
}

// choose returns few and plain cases that show the differences, take the new branches and kill the mutants.
func (s *searcher) choose(differences []*run) []*candidate {
	var all []*candidate
	add := func(r *run, differs bool) {
		if r != nil && !slices.ContainsFunc(all, func(c *candidate) bool { return c.run == r }) {
			all = append(all, s.assess(r, differs))
		}
	}
	for _, r := range differences {
		add(r, true)
	}
	for _, f := range s.New.Targets {
		for _, b := range f.Branches {
			if !s.Covered[b] {
				add(s.taken[b], false)
			}
		}
	}
	for _, m := range s.Survivors {
		add(s.killers[m.ID], false)
	}
	chosen := cover(all)
	for i, c := range chosen {
		if c.differs {
			continue
		}
		chosen[i].run = s.shrink(c.run, func(next *run) bool {
			return next.End == c.End && usable(&next.Response) &&
				!slices.ContainsFunc(c.branches, func(b instrument.Branch) bool { return !next.readings().Took(b) }) &&
				!slices.ContainsFunc(c.mutants, func(m instrument.Mutant) bool { return !s.kills(next, m) })
		})
	}
	return chosen
}

// cover is a greedy set cover that starts with the differences. Each candidate that it returns lists only what it adds.
func cover(all []*candidate) (chosen []*candidate) {
	for len(all) > 0 {
		best := 0
		size := func(c *candidate) int { return len(c.branches) + len(c.mutants) }
		for i, c := range all {
			if !all[best].differs && size(c) > size(all[best]) {
				best = i
			}
		}
		taken := all[best]
		if !taken.differs && size(taken) == 0 {
			break
		}
		chosen, all = append(chosen, taken), slices.Delete(all, best, best+1)
		for _, c := range all {
			c.branches = slices.DeleteFunc(c.branches, func(b instrument.Branch) bool { return slices.Contains(taken.branches, b) })
			c.mutants = slices.DeleteFunc(c.mutants, func(m instrument.Mutant) bool { return slices.Contains(taken.mutants, m) })
		}
	}
	return chosen
}

// describe returns a run as a case.
func (s *searcher) describe(r *run, response probe.Response) Case {
	q, _ := s.request(r.genes)
	q.Describe = true
	c := Case{Response: response}
	c.Inputs = s.call(q).Inputs
	for _, call := range q.Setup {
		c.Setup = append(c.Setup, s.Setup[slices.IndexFunc(s.Setup, func(f *types.Func) bool { return source.FuncName(f) == call.Func })])
	}
	if old := s.before(r); old != nil {
		c.Old = old.observed
	}
	return c
}

// stableCases runs the candidates again and again in a new process, which shows up results that depend on earlier calls
// or on the order of a map.
func (s *searcher) stableCases(chosen []*candidate) (cases []Case, unstable int) {
	stable := func(x *explorer, r *run) bool {
		first := x.observe(r)
		for i := 0; i < repeats && (i < 2 || !s.spent()); i++ {
			if again := x.ask(r.genes, 0, callSteps); differ(first, &again, true) || differ(&again, first, true) {
				return false
			}
		}
		return true
	}
	for _, c := range chosen {
		s.observe(c.run)
	}
	s.driver.stop()
	for _, c := range slices.Backward(chosen) {
		if !stable(s.explorer, c.run) || !usable(c.observed) {
			unstable++
			continue
		}
		described := s.describe(c.run, *c.observed)
		described.Branches, described.Mutants = c.branches, c.mutants
		described.Differs = s.differs(c.run) && (s.before(c.run).End != probe.Returned || stable(s.old, s.before(c.run)))
		if described.Differs || len(c.branches)+len(c.mutants) > 0 {
			cases = append(cases, described)
		}
	}
	slices.Reverse(cases)
	return cases, unstable
}

// confirmFailures shrinks each failure, and runs it again in a new process and without a limit on its steps.
func (s *searcher) confirmFailures() (cases []Case) {
	const most = 10
	hangs := false
	for _, r := range slices.Clone(s.failures[:min(len(s.failures), most)]) {
		if hangs && (r.End == probe.Exhausted || r.End == probe.TimedOut) {
			continue
		}
		first := r
		r = s.shrink(r, func(next *run) bool {
			return next.End == first.End && next.Place == first.Place && !next.Deliberate && (next.End != probe.Crashed || next.Message == first.Message)
		})
		s.driver.stop()
		response := s.ask(r.genes, 0, 0)
		if usable(&response) || response.End == probe.Unbuilt {
			continue
		}
		hangs = hangs || r.End == probe.Exhausted || r.End == probe.TimedOut
		cases = append(cases, s.describe(r, response))
	}
	return cases
}
