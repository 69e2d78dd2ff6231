package tour

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
)

const (
	// maxRerouteNodes keeps the table of all shortest paths within about 50 MB.
	maxRerouteNodes = 2000
	// rerouteWork bounds the places tried for an arc, so that the result does not depend on the machine's speed.
	rerouteWork   = 150_000_000
	roundsPerTask = 200
)

// A route is the arcs that one walk is there to cover; shortest paths join them.
type route struct {
	tasks []int32
	cost  int
}

type router struct {
	*graph
	from   []paths
	bound  int
	random *rand.Rand
}

// reroute lowers the cost of bounded walks by simulated annealing. Each round takes a few runs of arcs out of their
// routes and puts every arc back where it costs least (after Christiaens and Vanden Berghe, 2020).
func (g *graph) reroute(ctx context.Context, walks [][]int32, bound int) ([][]int32, int, error) {
	r := router{graph: g, bound: bound, random: rand.New(rand.NewPCG(1, 1))}
	for v := range g.Nodes {
		if err := ctx.Err(); err != nil {
			return nil, 0, err
		}
		r.from = append(r.from, g.shortest([]int32{int32(v)}, false))
	}
	var current []route
	taken := make([]bool, len(g.Arcs))
	count := 0
	for _, walk := range walks {
		var tasks []int32
		for _, i := range walk {
			if g.Arcs[i].Min > 0 && !taken[i] {
				taken[i] = true
				tasks = append(tasks, i)
			}
		}
		count += len(tasks)
		current = append(current, r.route(tasks))
	}
	best := current
	rounds := min(roundsPerTask*count, rerouteWork/(12*count))
	for round := range rounds {
		if err := ctx.Err(); err != nil {
			return nil, 0, err
		}
		next := slices.Clone(current)
		for _, task := range r.ruin(next) {
			next = r.insert(next, task)
		}
		next = slices.DeleteFunc(next, func(x route) bool { return len(x.tasks) == 0 })
		temperature := 1.5 * math.Pow(0.1, float64(round)/float64(rounds))
		if float64(total(next)-total(current)) <= temperature*r.random.ExpFloat64() {
			current = next
		}
		if total(current) < total(best) {
			best = current
		}
	}
	walks = nil
	for _, x := range best {
		if len(x.tasks) > 0 {
			walks = append(walks, r.walk(x))
		}
	}
	return walks, total(best), nil
}

func total(routes []route) int {
	sum := 0
	for _, x := range routes {
		sum += x.cost
	}
	return sum
}

func (r *router) route(tasks []int32) route {
	if len(tasks) == 0 {
		return route{}
	}
	x, v := route{tasks: tasks}, r.Source
	for _, i := range tasks {
		x.cost += r.from[v].dist[r.Arcs[i].From] + int(r.Arcs[i].Cost)
		v = r.Arcs[i].To
	}
	x.cost += r.toSink.dist[v]
	return x
}

func (r *router) walk(x route) []int32 {
	var walk []int32
	v := r.Source
	for _, i := range x.tasks {
		walk = append(r.appendPath(walk, r.from[v], r.Arcs[i].From), i)
		v = r.Arcs[i].To
	}
	return r.appendPath(walk, r.toSink, v)
}

// ruin takes a run of tasks out of each of a few routes that pass near one another, and returns them in random order.
func (r *router) ruin(routes []route) []int32 {
	var removed []int32
	var centre paths
	for want, tries := 1+r.random.IntN(4), 0; want > 0 && tries < 40; tries++ {
		x := &routes[r.random.IntN(len(routes))]
		if len(x.tasks) == 0 {
			continue
		}
		at := r.random.IntN(len(x.tasks))
		v := r.Arcs[x.tasks[at]].From
		if len(removed) == 0 {
			centre = r.from[v]
		} else if centre.dist[v] > 1+tries/8 {
			continue
		}
		size := 1 + r.random.IntN(min(len(x.tasks), 10))
		start := min(max(at-r.random.IntN(size), 0), len(x.tasks)-size)
		removed = append(removed, x.tasks[start:start+size]...)
		*x = r.route(slices.Concat(x.tasks[:start], x.tasks[start+size:]))
		want--
	}
	r.random.Shuffle(len(removed), func(i, j int) { removed[i], removed[j] = removed[j], removed[i] })
	return removed
}

// insert puts the task where it adds least, in a route of its own if need be. It never writes into a route's tasks.
func (r *router) insert(routes []route, task int32) []route {
	a := r.Arcs[task]
	onward := r.from[a.To].dist
	least, where, at, ties := r.through(a)+1, -1, 0, 0
	for k, x := range routes {
		room := r.bound - x.cost
		for position, v := 0, r.Source; position <= len(x.tasks) && len(x.tasks) > 0; position++ {
			next := Arc{From: r.Sink}
			if position < len(x.tasks) {
				next = r.Arcs[x.tasks[position]]
			}
			dist := r.from[v].dist
			v = next.To
			added := dist[a.From] + int(a.Cost) + onward[next.From] - dist[next.From]
			if added > least || added > room {
				continue
			}
			if added < least {
				ties = 0
			}
			if ties++; r.random.IntN(ties) == 0 {
				least, where, at = added, k, position
			}
		}
	}
	if where < 0 {
		return append(routes, r.route([]int32{task}))
	}
	x := routes[where]
	routes[where] = route{slices.Concat(x.tasks[:at], []int32{task}, x.tasks[at:]), x.cost + least}
	return routes
}
