package tour

import "slices"

// edit returns a route to be changed, having saved it for undo.
func (r *router) edit(k int) *route {
	if n := len(r.changed); !slices.Contains(r.changed, k) {
		if n == len(r.before) {
			r.before = append(r.before, route{})
		}
		r.before[n] = route{append(r.before[n].gaps[:0], r.routes[k].gaps...), r.routes[k].cost}
		r.changed = append(r.changed, k)
	}
	return &r.routes[k]
}

func (r *router) undo(total int) {
	for i, k := range r.changed {
		r.routes[k], r.before[i] = r.before[i], r.routes[k]
	}
	r.total = total
}

// ruin takes a run of tasks out of each of a few routes that pass near one another, and lists them in random order.
func (r *router) ruin() {
	r.removed = r.removed[:0]
	var centre paths
	for want, tries := 1+r.random.IntN(maxRuined), 0; want > 0 && tries < 40; tries++ {
		k := r.random.IntN(len(r.routes))
		tasks := r.routes[k].tasks()
		if tasks == 0 {
			continue
		}
		at := r.random.IntN(tasks)
		v := r.routes[k].gaps[at].to
		if len(r.removed) == 0 {
			centre = r.from[v]
		} else if centre.dist[v] > 1+tries/8 {
			continue
		}
		size := 1 + r.random.IntN(min(tasks, maxRun))
		start := min(max(at-r.random.IntN(size), 0), tasks-size)
		x := r.edit(k)
		for _, g := range x.gaps[start : start+size] {
			r.removed = append(r.removed, g.task)
		}
		after := x.gaps[start+size]
		x.gaps = slices.Replace(x.gaps, start, start+size+1, r.gap(x.gaps[start].from, after.to, after.task))
		r.reprice(x)
		want--
	}
	r.random.Shuffle(len(r.removed), func(i, j int) { r.removed[i], r.removed[j] = r.removed[j], r.removed[i] })
}

// insert puts the task where it adds least, in a route of its own if need be. The search starts at a random route,
// which breaks ties, and ends at a gap that takes the task for nothing.
func (r *router) insert(task int32) {
	a := r.Arcs[task]
	before, onward := r.to[a.From], r.from[a.To].dist
	least, where, at, empty := r.price(r.through(a))+1, -1, 0, -1
	k := r.random.IntN(len(r.routes))
	for left := len(r.routes); left > 0 && least > 0; left-- {
		if k++; k == len(r.routes) {
			k = 0
		}
		x := &r.routes[k]
		if x.tasks() == 0 {
			empty = k
			continue
		}
		r.work += len(x.gaps)
		shortest, place := least/unitPrice+1-int(a.Cost), -1
		for i, g := range x.gaps {
			if detour := before[g.from] + onward[g.to] - int(g.cost); detour < shortest {
				shortest, place = detour, i
			}
		}
		if added := r.price(x.cost+shortest+int(a.Cost)) - r.price(x.cost); place >= 0 && added < least {
			least, where, at = added, k, place
		}
	}
	if where < 0 {
		if where = empty; empty < 0 {
			where, r.routes = len(r.routes), append(r.routes, route{gaps: []gap{r.gap(r.Source, r.Sink, -1)}})
		}
	}
	x := r.edit(where)
	g := x.gaps[at]
	x.gaps = slices.Replace(x.gaps, at, at+1, r.gap(g.from, a.From, task), r.gap(a.To, g.to, g.task))
	r.reprice(x)
}

// swapTails makes two routes trade their ends, if it finds a place where that costs nothing.
func (r *router) swapTails() {
	x, y := &r.routes[r.random.IntN(len(r.routes))], &r.routes[r.random.IntN(len(r.routes))]
	if x == y || x.tasks() == 0 || y.tasks() == 0 {
		return
	}
	i := r.random.IntN(len(x.gaps))
	g, headX, headY := x.gaps[i], 0, 0
	for _, g := range x.gaps[:i] {
		headX += int(g.cost + r.Arcs[g.task].Cost)
	}
	tailX := x.cost - headX - int(g.cost)
	for j, h := range y.gaps {
		tailY := y.cost - headY - int(h.cost)
		costX, costY := headX+r.from[g.from].dist[h.to]+tailY, headY+r.to[g.to][h.from]+tailX
		if costX < far && costY < far && r.price(costX)+r.price(costY) <= r.price(x.cost)+r.price(y.cost) && i+j > 0 {
			r.tail = append(r.tail[:0], x.gaps[i+1:]...)
			x.gaps = append(append(x.gaps[:i], r.gap(g.from, h.to, h.task)), y.gaps[j+1:]...)
			y.gaps = append(append(y.gaps[:j], r.gap(h.from, g.to, g.task)), r.tail...)
			r.reprice(x)
			r.reprice(y)
			return
		}
		if h.task >= 0 {
			headY += int(h.cost + r.Arcs[h.task].Cost)
		}
	}
}
