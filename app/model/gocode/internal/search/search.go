// Package search finds inputs for a Go function: those that take each branch, those that kill mutants, those on which an
// older version differs, and those that panic or hang. The search runs here, and the function in a child process.
package search

import (
	"cmp"
	"context"
	"go/types"
	"math/rand/v2"
	"slices"
	"time"

	"eventour/app/model/gocode/internal/instrument"
	"eventour/app/model/gocode/internal/probe"
	"eventour/xmachine/memetic"
)

// The work of each stage, in calls, and the rounds that a goal gets.
const (
	branchWork, branchRounds         = 60_000, 5
	oldWork, oldRounds               = 10_000, 3
	boundaryWork, boundaryRounds     = 10_000, 2
	mutantWork, mutantRounds         = 20_000, 3
	differenceWork, differenceRounds = 15_000, 4
	finishWork                       = 60_000
)

// A Version is what to search in one version of the code: Targets, by calls of Entry.
type Version struct {
	*Subject
	Entry   *Entry
	Targets []*instrument.Func
}

// A Job is the search through one entry.
type Job struct {
	New Version
	// Old has no Subject where there is nothing to compare with.
	Old Version
	// Covered holds the branches that the old tests take, and Survivors the targets' mutants that they do not kill.
	Covered   map[instrument.Branch]bool
	Survivors []instrument.Mutant
	// Recorded gives the receivers and arguments with which the old tests call a function.
	Recorded func(*types.Func) [][]probe.Value
	Seed     uint64
	// Time bounds the search, where calls are so slow that its count of them does not. Finishing may take as long again.
	Time time.Duration
	// Baseline, in experiments, takes the place of the search.
	Baseline func(*memetic.Trial, *rand.Rand)
}

// An Outcome is what a job found.
type Outcome struct {
	// Cases are few, and together do all that the search found a way to do.
	Cases []Case
	// Failures panic by accident, crash or hang.
	Failures []Case
	// Reached holds each branch that any call took.
	Reached map[instrument.Branch]bool
	Calls   int
	// Unstable counts the cases that were left out because their results vary. OutOfTime is true if the time ended the search.
	Unstable  int
	OutOfTime bool
}

// A Case is one call, with its inputs and observations.
type Case struct {
	probe.Response
	// Setup holds the methods that Inputs.Setup are the arguments of.
	Setup []*types.Func
	// Branches and Mutants are those that the case is needed for.
	Branches []instrument.Branch
	Mutants  []instrument.Mutant
	// Old is what the old version does with the inputs, or nil. Differs is true if that is something else.
	Old     *probe.Response
	Differs bool
}

type searcher struct {
	Job
	*explorer
	// old is nil without an old version.
	old *explorer
	// killers holds a run for each mutant that one kills.
	killers map[probe.Mutant]*run
}

// Run does a job. Its errors are ctx's, and that of a package which cannot be loaded.
func Run(ctx context.Context, job Job) (*Outcome, error) {
	clock, cancel := context.WithTimeout(ctx, job.Time)
	defer cancel()
	s, err := newSearcher(ctx, clock, job)
	if err != nil {
		return nil, err
	}
	defer s.driver.stop()
	seeds := s.fromOldTests(job.Recorded)
	s.cover(job.New.Targets, seeds, branchWork, branchRounds)
	if s.old != nil {
		defer s.old.driver.stop()
		// A branch that the change removed shows only in the old version.
		for _, r := range s.pool {
			seeds = append(seeds, r.genes)
		}
		s.old.cover(job.Old.Targets, seeds, oldWork, oldRounds)
		s.old.findBoundaries(job.Old.Targets)
	}
	s.findBoundaries(job.New.Targets)
	s.killMutants()

	o := &Outcome{Reached: s.reached, OutOfTime: clock.Err() != nil}
	s.clock, cancel = context.WithTimeout(ctx, job.Time)
	defer cancel()
	s.allow(finishWork)
	chosen := s.choose(s.differences())
	s.allow(finishWork)
	o.Failures = s.confirmFailures()
	o.Cases, o.Unstable = s.stableCases(chosen)
	o.Calls = s.calls
	return o, cmp.Or(ctx.Err(), s.err)
}

func newSearcher(ctx, clock context.Context, job Job) (*searcher, error) {
	h := &hints{}
	for _, v := range []Version{job.New, job.Old} {
		if v.Subject == nil {
			continue
		}
		funcs := slices.Clone(v.Targets)
		for _, f := range v.Entry.Funcs() {
			if instrumented := v.Code.Func(f); instrumented != nil {
				funcs = append(funcs, instrumented)
			}
		}
		h.addCode(v.Code, funcs)
	}
	for _, f := range job.New.Entry.Funcs() {
		for _, args := range job.Recorded(f) {
			h.addValue(probe.Value{Items: args})
		}
	}
	inputs, err := newSpace(job.New.Entry, h)
	if err != nil {
		return nil, err
	}
	newExplorer := func(subject *Subject, stream uint64) *explorer {
		return &explorer{space: inputs, ctx: ctx, clock: clock, code: subject.Code, driver: driver{binary: subject.binary},
			random: rand.New(rand.NewPCG(job.Seed, stream)), baseline: job.Baseline, cache: map[string]*run{}, paths: map[uint64]bool{},
			taken: map[instrument.Branch]*run{}, equal: map[int]*run{}, reached: map[instrument.Branch]bool{}, failed: map[failure]int{}}
	}
	s := &searcher{Job: job, explorer: newExplorer(job.New.Subject, 1), killers: map[probe.Mutant]*run{}}
	if job.Old.Subject != nil {
		s.old = newExplorer(job.Old.Subject, 2)
	}
	return s, nil
}

// cover searches for every branch of the targets. Those that the old tests take count too, as the way to differences and
// mutants, and the old tests' values mostly take them at once.
func (x *explorer) cover(targets []*instrument.Func, seeds [][]int64, work float64, rounds int) {
	x.allow(work)
	x.draw(seeds)
	var goals []goal
	for _, f := range targets {
		for _, b := range f.Branches {
			if x.taken[b] == nil {
				goals = append(goals, x.branchGoal(b))
			}
		}
	}
	x.pursue(goals, rounds)
}

// findBoundaries searches for equal operands at each comparison, and tries the inputs next to those.
func (x *explorer) findBoundaries(targets []*instrument.Func) {
	x.allow(boundaryWork)
	var points []int
	var goals []goal
	for _, f := range targets {
		for _, point := range f.Comparisons {
			points, goals = append(points, point), append(goals, goal{met: func() bool { return x.equal[point] != nil }, guide: x.pointGuide(point, true)})
		}
	}
	x.pursue(goals, boundaryRounds)
	x.allow(boundaryWork)
	for _, point := range points {
		r := x.equal[point]
		for i := 0; r != nil && i < 2*len(x.genes) && !x.spent(); i++ {
			if g := x.genes[i/2].wide; r.used[i/2] && !g.Unordered {
				genes := slices.Clone(r.genes)
				genes[i/2] = g.Clamp(genes[i/2] + int64(i%2*2-1))
				x.keep(x.try(genes))
			}
		}
	}
}

func (s *searcher) killMutants() {
	const tried = 100
	s.allow(mutantWork)
	var goals []goal
	for _, m := range s.Survivors {
		g := goal{met: func() bool { return s.killers[m.ID] != nil }, guide: s.pointGuide(m.Point, m.ID == probe.Shifted(m.Point)), rest: func(r *run) float64 {
			distance := s.killDistance(r, m)
			if distance == 0 {
				s.killers[m.ID] = r
			}
			return distance
		}}
		reachable, count := false, 0
		for _, r := range s.pool {
			if _, ok := r.readings().Of(m.Point); ok && usable(&r.Response) && count < tried && !g.met() && !s.spent() {
				if reachable = true; g.cost(r).Level == 0 {
					count++
				}
			}
		}
		if reachable {
			goals = append(goals, g)
		}
	}
	s.pursue(goals, mutantRounds)
}

// kills reports whether a test of the run would fail on a mutant.
func (s *searcher) kills(r *run, m instrument.Mutant) bool { return s.killDistance(r, m) == 0 }

// killDistance is 0 for a run that kills a mutant. Otherwise it is the less, the more points the mutant has an effect on.
func (s *searcher) killDistance(r *run, m instrument.Mutant) float64 {
	reading, ok := r.readings().Of(m.Point)
	if !ok || m.ID == probe.Shifted(m.Point) && reading.Equal != 0 || s.spent() {
		return 1
	}
	mutated := s.ask(r.genes, m.ID, 50*r.Steps+20_000)
	if differ(s.observe(r), &mutated, false) {
		return 0
	}
	affected := 0
	for _, reading := range mutated.Readings {
		if original, _ := r.readings().Of(reading.Point); original != reading {
			affected++
		}
	}
	return 1 / float64(1+affected)
}

// differ reports whether a test that records a would fail on b. Such a test checks only the state that a changes, unless
// it is to check both ways.
func differ(a, b *probe.Response, bothWays bool) bool {
	if a.End != b.End || usable(a) && a.Message != b.Message {
		return true
	}
	for i, o := range a.Results {
		if checkable := o.Source != "" || o.HasText; o.Nil != b.Results[i].Nil || checkable && !o.Same(b.Results[i]) {
			return true
		}
	}
	return slices.ContainsFunc(a.State, func(o probe.Observation) bool {
		i := slices.IndexFunc(b.State, func(other probe.Observation) bool { return other.Name == o.Name })
		return i >= 0 && o.Source != "" && (o.Changed || bothWays && b.State[i].Changed) && !o.Same(b.State[i])
	})
}
