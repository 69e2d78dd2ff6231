package tour

import (
	"context"
	"slices"
)

// euler cuts an Euler tour of the flow into walks at the return arc, by Hierholzer's algorithm. Each node deals its
// arcs out in turn, so that repeated arcs are spread over the walks. The cost is linear in the tour's length.
func (g *graph) euler(ctx context.Context, f flow) ([][]int32, error) {
	back := int32(len(g.Arcs))
	left := append(slices.Clone(f.times), f.walks-1)
	open := make([][]int32, g.Nodes)
	total := 0
	for v := range open {
		open[v] = slices.DeleteFunc(slices.Clone(g.out.at(int32(v))), func(i int32) bool { return left[i] == 0 })
	}
	if left[back] > 0 {
		open[g.Sink] = append(open[g.Sink], back)
	}
	for _, times := range left {
		total += times
	}
	// The stack grows from the front of tour, and the finished part from its end.
	tour := make([]int32, total)
	top, done := 0, total
	turn := make([]int32, g.Nodes)
	for v, count := g.Source, 0; top > 0 || len(open[v]) > 0; count++ {
		if count%(1<<16) == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		arcs := open[v]
		if len(arcs) == 0 {
			top--
			done--
			tour[done] = tour[top]
			if v = g.Sink; tour[done] != back {
				v = g.Arcs[tour[done]].From
			}
			continue
		}
		k := turn[v] % int32(len(arcs))
		i := arcs[k]
		turn[v] = k + 1
		if left[i]--; left[i] == 0 {
			arcs[k] = arcs[len(arcs)-1]
			open[v] = arcs[:len(arcs)-1]
		}
		tour[top] = i
		top++
		if v = g.Source; i != back {
			v = g.Arcs[i].To
		}
	}
	walks := make([][]int32, 0, f.walks)
	for tour = tour[done:]; ; {
		end := slices.Index(tour, back)
		if end < 0 {
			return append(walks, tour), nil
		}
		walks = append(walks, tour[:end:end])
		tour = tour[end+1:]
	}
}
