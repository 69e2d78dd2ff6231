package tour

import "context"

// push moves as much surplus to the shortages as the edges of zero reduced cost allow.
func (r *residual) push(ctx context.Context) error {
	r.tight.items = r.tight.items[:0]
	for v := range r.excess {
		for i := r.start[v]; i < r.start[v+1]; i++ {
			if e := &r.edges[i]; e.cost+r.potential[v] == r.potential[e.to] && int(e.to) != v {
				r.tight.items = append(r.tight.items, i)
			}
		}
		r.tight.start[v+1] = int32(len(r.tight.items))
	}
	var reached, path []int32
	for {
		reached = r.label(reached[:0])
		copy(r.next, r.tight.start)
		moved := false
		for _, v := range reached {
			for r.excess[v] > 0 && r.level[v] >= 0 {
				if err := ctx.Err(); err != nil {
					return err
				}
				path = r.augment(v, path[:0])
				moved = true
			}
		}
		if !moved {
			return nil
		}
	}
}

// label sets each node's level to its number of tight edges from a shortage, or -1. It returns the nodes nearest first.
func (r *residual) label(queue []int32) []int32 {
	for v, e := range r.excess {
		r.level[v] = -1
		if e < 0 {
			r.level[v] = 0
			queue = append(queue, int32(v))
		}
	}
	for head := 0; head < len(queue); head++ {
		v := queue[head]
		for _, i := range r.tight.at(v) {
			if e := &r.edges[i]; r.level[e.to] < 0 && r.edges[e.twin].room > 0 {
				r.level[e.to] = r.level[v] + 1
				queue = append(queue, e.to)
			}
		}
	}
	return queue
}

// augment sends surplus down the levels along one path. Nodes that lead nowhere lose their level.
func (r *residual) augment(from int32, path []int32) []int32 {
	v := from
	for r.excess[v] >= 0 {
		if i, ok := r.descend(v); ok {
			path = append(path, i)
			v = r.edges[i].to
			continue
		}
		r.level[v] = -1
		if len(path) == 0 {
			return path
		}
		v = r.edges[r.edges[path[len(path)-1]].twin].to
		path = path[:len(path)-1]
	}
	amount := min(r.excess[from], -r.excess[v])
	for _, i := range path {
		amount = min(amount, r.edges[i].room)
	}
	for _, i := range path {
		r.edges[i].room -= amount
		r.edges[r.edges[i].twin].room += amount
	}
	r.excess[from] -= amount
	r.excess[v] += amount
	return path
}

// descend returns an edge with room from v to the level below.
func (r *residual) descend(v int32) (int32, bool) {
	for ; r.level[v] > 0 && r.next[v] < r.tight.start[v+1]; r.next[v]++ {
		i := r.tight.items[r.next[v]]
		if e := &r.edges[i]; e.room > 0 && r.level[e.to] == r.level[v]-1 {
			return i, true
		}
	}
	return 0, false
}
