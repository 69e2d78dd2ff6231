package tour

import (
	"context"
	"math"
	"math/rand/v2"
)

const (
	// maxRerouteSize bounds nodes times arcs, and so the time and memory for all shortest paths.
	maxRerouteSize = 2_000_000
	// rerouteWork bounds the gaps tried, so that the result does not depend on the machine's speed.
	rerouteWork   = 30_000_000
	roundsPerTask = 100
	// unitPrice is the price of one unit of cost, and temperature the mean rise in price that a round may make.
	unitPrice   = 1024
	temperature = unitPrice / 4
	// The penalty rises so many times from leastPenalty to more than a new route would cost.
	penaltyCycles, leastPenalty = 5, unitPrice / 10
	// A round tries swapsPerRound swaps of tails, and takes up to maxRun tasks out of each of up to maxRuined routes.
	swapsPerRound, maxRun, maxRuined = 6, 8, 3
)

// A route is the arcs that one walk is there to cover, its tasks. Shortest paths join them, so it is kept as the gaps
// before each task and before the sink. A route without tasks costs nothing.
type route struct {
	gaps []gap
	cost int
}

// A gap is a shortest path of the given cost, and the task that follows it, or -1 at the sink.
type gap struct{ from, to, cost, task int32 }

func (x route) tasks() int { return len(x.gaps) - 1 }

type router struct {
	*graph
	from []paths
	// to[w][v] is the distance from v to w, so that the distances to one node lie side by side.
	to     [][]int
	bound  int
	random *rand.Rand

	routes []route
	// total is the price of all routes, with penalty for each unit of cost beyond the bound.
	total, penalty int
	// before holds the routes that this round has changed as they were, and changed their numbers.
	before  []route
	changed []int
	removed []int32
	tail    []gap
	work    int
}

// reroute lowers the cost of a bounded tour by ruin and recreate: each round takes a few runs of arcs out of their
// routes and puts every arc back where it costs least (after Christiaens and Vanden Berghe, 2020). Full routes are
// hard to change, so they may pass the bound for a while, at a rising penalty.
func (g *graph) reroute(ctx context.Context, t Tour) (Tour, error) {
	r := router{graph: g, bound: t.Bound, random: rand.New(rand.NewPCG(1, 1))}
	if err := r.findPaths(ctx); err != nil {
		return Tour{}, err
	}
	tasks := r.start(t.Walks)
	best := r.snapshot(nil)
	t.Cost, _ = r.cost()
	// With less than a few rounds for each task there is no time to come back within the bound.
	relax, work := rerouteWork/tasks > 100*tasks, float64(rerouteWork)
	if !relax {
		work /= 8 // without that, the first rounds find nearly all that there is to gain
	}
	for round := 0; t.Cost > t.Least; round++ {
		done := max(float64(round)/float64(roundsPerTask*tasks), float64(r.work)/work)
		if done >= 1 {
			break
		}
		if round%32 == 0 {
			if err := ctx.Err(); err != nil {
				return Tour{}, err
			}
			phase := 1.0
			if relax {
				_, phase = math.Modf(done * penaltyCycles)
			}
			r.setPenalty(phase)
		}
		r.round()
		if cost, fits := r.cost(); fits && cost < t.Cost {
			best, t.Cost = r.snapshot(best[:0]), cost
		}
	}
	t.Walks = r.walks(best)
	return t, nil
}

func (r *router) round() {
	for range swapsPerRound {
		r.swapTails()
	}
	total := r.total
	allowed := total + int(temperature*r.random.ExpFloat64())
	r.changed = r.changed[:0]
	r.ruin()
	// Inserting never lowers the price, so a round is given up as soon as it is too dear.
	for i := 0; i < len(r.removed) && r.total <= allowed; i++ {
		r.insert(r.removed[i])
	}
	if r.total > allowed {
		r.undo(total)
	}
}

// setPenalty moves it geometrically from the least, at phase 0, to the greatest, at 1.
func (r *router) setPenalty(phase float64) {
	r.penalty = int(leastPenalty * math.Pow(2*unitPrice*float64(r.bound)/leastPenalty, phase))
	r.total = 0
	for _, x := range r.routes {
		r.total += r.price(x.cost)
	}
}

func (r *router) price(cost int) int { return unitPrice*cost + r.penalty*max(0, cost-r.bound) }

// cost returns that of all routes, and whether each keeps the bound.
func (r *router) cost() (cost int, fits bool) {
	longest := 0
	for _, x := range r.routes {
		cost, longest = cost+x.cost, max(longest, x.cost)
	}
	return cost, longest <= r.bound
}

func (r *router) findPaths(ctx context.Context) error {
	for range r.Nodes {
		r.to = append(r.to, make([]int, r.Nodes))
	}
	for v := range r.Nodes {
		if err := ctx.Err(); err != nil {
			return err
		}
		r.from = append(r.from, r.shortest([]int32{int32(v)}, false))
		for w, dist := range r.from[v].dist {
			r.to[w][v] = dist
		}
	}
	return nil
}

// start gives each arc to be covered to the first walk that has it, and returns how many there are.
func (r *router) start(walks [][]int32) (tasks int) {
	taken := make([]bool, len(r.Arcs))
	for _, walk := range walks {
		var gaps []gap
		v := r.Source
		for _, i := range walk {
			if a := r.Arcs[i]; a.Min > 0 && !taken[i] {
				taken[i] = true
				gaps, v = append(gaps, r.gap(v, a.From, i)), a.To
			}
		}
		tasks += len(gaps)
		r.routes = append(r.routes, route{gaps: append(gaps, r.gap(v, r.Sink, -1))})
		r.reprice(&r.routes[len(r.routes)-1])
	}
	return tasks
}

func (r *router) gap(from, to, task int32) gap {
	return gap{from, to, int32(r.from[from].dist[to]), task}
}

func (r *router) reprice(x *route) {
	r.total -= r.price(x.cost)
	x.cost = 0
	if x.tasks() > 0 {
		x.cost = int(x.gaps[x.tasks()].cost)
	}
	for _, g := range x.gaps[:x.tasks()] {
		x.cost += int(g.cost) + int(r.Arcs[g.task].Cost)
	}
	r.total += r.price(x.cost)
}

// snapshot appends the gaps of all routes that have tasks.
func (r *router) snapshot(gaps []gap) []gap {
	for _, x := range r.routes {
		if x.tasks() > 0 {
			gaps = append(gaps, x.gaps...)
		}
	}
	return gaps
}

func (r *router) walks(snapshot []gap) (walks [][]int32) {
	var walk []int32
	for _, g := range snapshot {
		walk = r.appendPath(walk, r.from[g.from], g.to)
		if g.task >= 0 {
			walk = append(walk, g.task)
		} else {
			walks, walk = append(walks, walk), nil
		}
	}
	return walks
}
