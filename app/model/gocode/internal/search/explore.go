package search

import (
	"context"
	"encoding/binary"
	"hash/fnv"
	"math/rand/v2"

	"eventour/app/model/gocode/internal/instrument"
	"eventour/app/model/gocode/internal/probe"
	"eventour/xmachine/memetic"
)

// Work is counted in calls, so that the same seed gives the same tests on any computer.
const (
	// callSteps is how many points a call may pass, and stepsPerCall how many of them cost as much as one more call.
	callSteps, stepsPerCall = 2_000_000, 5000
	// A crash costs a new process, and a call that times out costs its time. A repeated input costs only its decoding.
	crashCost, timeoutCost, repeatCost = 300, 20_000, 0.05

	// draws is how many inputs are tried before any is searched for.
	draws = 300

	maxPaths, maxCached = 600, 4000
)

// A run is one input, and what the code did with it.
type run struct {
	genes []int64
	used  []bool
	probe.Response
	// path is a hash of the branches taken.
	path uint64
	// observed is the response with its observations, once they have been asked for.
	observed *probe.Response
	pooled   bool
}

func (r *run) readings() instrument.Readings { return r.Readings }

// usable reports whether a test can record the run: it returns, or panics on purpose.
func usable(r *probe.Response) bool {
	return r.End == probe.Returned || r.End == probe.Panicked && r.Deliberate && r.Message != ""
}

// An explorer runs the inputs of one entry on one subject, and keeps those that show something new.
type explorer struct {
	*space
	ctx    context.Context
	code   *instrument.Code
	driver driver
	random *rand.Rand
	// baseline, if it is set, takes the place of the memetic search and the edits.
	baseline func(*memetic.Trial, *rand.Rand)

	pool  []*run
	cache map[string]*run
	paths map[uint64]bool
	// taken and equal hold a usable run for each branch, and for each comparison whose operands were equal. reached has
	// the branches of all runs.
	taken   map[instrument.Branch]*run
	equal   map[int]*run
	reached map[instrument.Branch]bool
	// failures holds a few runs that are not usable, and failed how many there are of each sort.
	failures []*run
	failed   map[failure]int

	calls int
	// work grows with each call. The present stage ends when it comes to limit, or with clock.
	work, limit float64
	clock       context.Context
	err         error
}

type failure struct {
	end   probe.End
	place string
}

// allow starts a stage with so much work.
func (x *explorer) allow(work float64) { x.limit = x.work + work }

func (x *explorer) spent() bool { return x.work >= x.limit || x.err != nil || x.clock.Err() != nil }

func (x *explorer) call(q probe.Request) probe.Response {
	if x.err == nil {
		x.err = x.ctx.Err()
	}
	if x.err != nil {
		return probe.Response{End: probe.Unbuilt}
	}
	var r probe.Response
	if r, x.err = x.driver.call(x.ctx, q); x.err != nil {
		r.End = probe.Unbuilt
	}
	x.calls++
	x.work += 1 + float64(r.Steps)/stepsPerCall
	if r.End == probe.TimedOut {
		x.work += timeoutCost
	} else if x.driver.process == nil {
		x.work += crashCost
	}
	return r
}

// try runs an input, unless it has been run lately.
func (x *explorer) try(genes []int64) *run {
	q, used := x.request(genes)
	var key []byte
	for i, value := range genes {
		if used[i] {
			key = binary.AppendVarint(key, value)
		}
	}
	if r := x.cache[string(key)]; r != nil {
		x.work += repeatCost
		return r
	}
	if len(x.cache) == maxCached {
		clear(x.cache)
	}
	q.Steps = callSteps
	r := &run{genes: genes, used: used, Response: x.call(q)}
	x.cache[string(key)] = r
	x.note(r)
	return r
}

func (x *explorer) keep(r *run) {
	if !r.pooled {
		r.pooled, x.pool = true, append(x.pool, r)
	}
}

func (x *explorer) note(r *run) {
	path, ok := fnv.New64a(), usable(&r.Response)
	for _, reading := range r.Readings {
		for i, distance := range []float64{reading.False, reading.True} {
			b := instrument.Branch{Point: reading.Point, Outcome: i == 1}
			if distance != 0 {
				continue
			}
			_, _ = path.Write(binary.AppendUvarint(nil, uint64(2*b.Point+i))) // a hash takes everything
			if ok && x.taken[b] == nil {
				x.taken[b] = r
				x.keep(r)
			}
			if r.End != probe.Unbuilt {
				x.reached[b] = true
			}
		}
		if ok && reading.Equal == 0 && x.equal[reading.Point] == nil {
			x.equal[reading.Point] = r
			x.keep(r)
		}
	}
	if r.path = path.Sum64(); x.paths[r.path] && ok {
		return
	}
	fresh := !x.paths[r.path]
	if fresh && len(x.paths) < maxPaths {
		x.paths[r.path] = true
		x.keep(r)
	}
	// A run that is out of steps may only be long, so a few are kept in the hope of one that hangs.
	sort := failure{r.End, r.Place}
	if r.End == probe.Crashed {
		sort.place = r.Message
	}
	if !ok && r.End != probe.Unbuilt && (x.failed[sort] == 0 || r.End == probe.Exhausted && fresh && x.failed[sort] < 3) {
		x.failed[sort]++
		x.failures = append(x.failures, r)
	}
}

// draw tries the plainest input, those of the old tests, and some at random.
func (x *explorer) draw(old [][]int64) {
	for _, genes := range append([][]int64{x.plain()}, old...) {
		if !x.spent() {
			x.keep(x.try(genes))
		}
	}
	for i := 0; i < draws && !x.spent(); i++ {
		x.keep(x.try(x.randomGenes(x.random)))
	}
}

// observe returns what a run returns and changes.
func (x *explorer) observe(r *run) *probe.Response {
	if r.observed == nil {
		response := x.ask(r.genes, 0, callSteps)
		r.observed = &response
	}
	return r.observed
}

func (x *explorer) ask(genes []int64, mutant probe.Mutant, steps int64) probe.Response {
	q, _ := x.request(genes)
	q.Mutant, q.Steps, q.Observe = mutant, steps, true
	return x.call(q)
}
