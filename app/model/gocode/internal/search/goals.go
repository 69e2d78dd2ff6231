package search

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"eventour/app/model/gocode/internal/instrument"
	"eventour/xmachine/memetic"
)

const (
	// Each goal gets firstEffort in the first round, and twice as much in each further one.
	firstEffort = 400
	// maxFree is how many genes one attempt varies, since the local search is quadratic in them.
	maxFree = 24
	// nearest is how many known runs an attempt starts from.
	nearest = 4
)

// A goal is something to search for. The pool is sorted by guide, which makes no calls. rest, if it is set, gives the
// distance from 0 to 1 that is left for a run which satisfies guide.
type goal struct {
	met   func() bool
	guide func(*run) memetic.Cost
	rest  func(*run) float64
}

func (g goal) cost(r *run) memetic.Cost {
	switch cost := g.guide(r); {
	case cost != memetic.Cost{}:
		cost.Level++
		return cost
	case !usable(&r.Response):
		return memetic.Cost{Distance: 2}
	case g.rest != nil:
		return memetic.Cost{Distance: g.rest(r)}
	}
	return memetic.Cost{}
}

func (x *explorer) branchGoal(b instrument.Branch) goal {
	approach := x.code.Approach(b)
	return goal{met: func() bool { return x.taken[b] != nil }, guide: func(r *run) memetic.Cost {
		if r.readings().Took(b) {
			return memetic.Cost{}
		}
		return approach.Cost(r.readings())
	}}
}

// pointGuide leads to a point, and with equal to equal operands there.
func (x *explorer) pointGuide(point int, equal bool) func(*run) memetic.Cost {
	approach := x.code.ApproachPoint(point)
	return func(r *run) memetic.Cost {
		reading, ok := r.readings().Of(point)
		if !ok {
			cost := approach.Cost(r.readings())
			cost.Level++
			return cost
		}
		if equal {
			return memetic.Cost{Distance: reading.Equal}
		}
		return memetic.Cost{}
	}
}

// pursue gives each open goal an attempt, round after round with more effort. The rounds search the narrow ranges and
// the wide ones in turn.
func (x *explorer) pursue(goals []goal, rounds int) {
	for round := range rounds {
		for _, g := range goals {
			effort, wide := float64(int(firstEffort)<<round), round%2 == 1
			if x.baseline != nil {
				x.attempt(g, effort, wide, x.baseline)
				continue
			}
			// Where there is a list, or no distance to follow, edits do more than the memetic search.
			share := 0.25
			if len(x.lists) > 0 || g.rest != nil {
				share = 0.5
			}
			x.attempt(g, (1-share)*effort, wide, memetic.Search)
			x.wander(g, share*effort)
		}
	}
}

// wander edits the runs nearest to a goal at random, and goes on from each edit that is no worse.
func (x *explorer) wander(g goal, effort float64) {
	const steps = 100
	end := x.work + effort
	open := func() bool { return x.work < end && !g.met() && !x.spent() }
	for open() {
		r := x.nearestRuns(g)[0]
		first := g.cost(r)
		cost := first
		for step := 0; step < steps && open(); step++ {
			donor := x.pool[x.random.IntN(len(x.pool))].genes
			if step%2 == 0 {
				donor = x.randomGenes(x.random)
			}
			next := x.try(x.edit(r, donor, x.random))
			if nextCost := g.cost(next); nextCost.Compare(cost) <= 0 {
				r, cost = next, nextCost
			}
		}
		if cost != first {
			x.keep(r)
		}
	}
}

// attempt runs a search from the runs nearest to a goal. Where there are many genes, it takes a few at a time.
func (x *explorer) attempt(g goal, effort float64, wide bool, search func(*memetic.Trial, *rand.Rand)) {
	const leastEffort = 1000
	end := min(x.limit, x.work+effort)
	for x.work < end && !g.met() && !x.spent() {
		known := x.nearestRuns(g)
		free, stop := x.freeGenes(known[0]), end
		if len(free) == 0 {
			return
		}
		if len(free) < len(x.genes) {
			stop = min(end, x.work+leastEffort)
		}
		trial := &memetic.Trial{Problem: memetic.Problem{Budget: int(effort/repeatCost) + 1}}
		for _, i := range free {
			if trial.Genes = append(trial.Genes, x.genes[i].narrow); wide {
				trial.Genes[len(trial.Genes)-1] = x.genes[i].wide
			}
		}
		for _, r := range known {
			values := make([]int64, len(free))
			for k, i := range free {
				values[k] = r.genes[i]
			}
			trial.Known = append(trial.Known, values)
		}
		whole := func(values []int64) []int64 {
			genes := slices.Clone(known[0].genes)
			for k, i := range free {
				genes[i] = values[k]
			}
			return genes
		}
		trial.Cost = func(values []int64) memetic.Cost {
			cost := g.cost(x.try(whole(values)))
			if x.work >= stop || x.spent() {
				trial.Budget = 0
			}
			return cost
		}
		search(trial, x.random)
		x.keep(x.try(whole(trial.Best.Values)))
	}
}

// nearestRuns returns those of the pool that come nearest to a goal. Chance settles ties.
func (x *explorer) nearestRuns(g goal) (runs []*run) {
	type ranked struct {
		*run
		cost memetic.Cost
	}
	var all []ranked
	for _, i := range x.random.Perm(len(x.pool)) {
		all = append(all, ranked{x.pool[i], g.guide(x.pool[i])})
	}
	slices.SortStableFunc(all, func(a, b ranked) int { return a.cost.Compare(b.cost) })
	for _, r := range all[:min(len(all), nearest)] {
		runs = append(runs, r.run)
	}
	return runs
}

// freeGenes chooses the genes of an attempt: those that a run depends on, and those that come next after them, which a
// longer text or list would use.
func (x *explorer) freeGenes(base *run) []int {
	gaps, gap := make([]float64, len(x.genes)), 0.0
	for i, used := range base.used {
		if gap++; used {
			gap = 0
		}
		gaps[i] = (1 + gap/4) * x.random.Float64()
		if !used {
			gaps[i] += 0.25
		}
	}
	free := x.random.Perm(len(x.genes))
	slices.SortFunc(free, func(a, b int) int { return cmp.Compare(gaps[a], gaps[b]) })
	free = free[:min(len(free), maxFree)]
	slices.Sort(free)
	return free
}
