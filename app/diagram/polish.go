package diagram

import (
	"context"
	"math"
	"slices"

	"eventour/app/diagram/internal/geom"
	"eventour/app/diagram/internal/layered"
)

// A polisher improves a small layout by moving one node at a time, judging each move on the drawing itself.
// That mends what layering cannot foresee, since most edges are drawn as one bow and not through each column.
type polisher struct {
	*Figure
	rooms []layered.Node
	// tries is how many more layouts may be judged. A count, unlike a time limit, gives the same result everywhere.
	tries int
}

// polish returns the improved centres and their cost.
func (p *polisher) polish(ctx context.Context, centres []Point, cost float64) ([]Point, float64, error) {
	for improved := true; improved; {
		improved = false
		for v := range centres {
			for _, moved := range p.moves(centres, v) {
				if p.tries <= 0 {
					return centres, cost, nil
				}
				p.tries--
				c, err := p.judge(ctx, moved)
				if err != nil {
					return nil, 0, err
				}
				if c < cost-0.01 {
					centres, cost, improved = moved, c, true
				}
			}
		}
	}
	return centres, cost, nil
}

// moves returns the layouts in which v, within its column, is level with a neighbour, has changed places with
// another node, or lies beyond the rest; and those in which its whole level chain has moved along with it.
func (p *polisher) moves(centres []Point, v int) (layouts [][]Point) {
	at := centres[v]
	try := func(change func(moved []Point)) {
		moved := slices.Clone(centres)
		if change(moved); p.roomy(centres, moved) && !slices.ContainsFunc(layouts, func(l []Point) bool { return slices.Equal(l, moved) }) {
			layouts = append(layouts, moved)
		}
	}
	chain := p.levelChain(centres, v)
	top, bottom := at.Y-p.rooms[v].Above, at.Y+p.rooms[v].Below
	for w, other := range centres {
		if w != v && other.X == at.X {
			top, bottom = min(top, other.Y-p.rooms[w].Above), max(bottom, other.Y+p.rooms[w].Below)
			try(func(moved []Point) { moved[v], moved[w] = other, at })
		}
	}
	heights := []float64{top - p.rooms[v].Below - layered.NodeGap, bottom + p.rooms[v].Above + layered.NodeGap}
	for _, r := range p.routes {
		if r.from == v || r.to == v {
			heights = append(heights, centres[r.from+r.to-v].Y)
		}
	}
	for _, y := range heights {
		if y = math.Round(y); y != at.Y {
			try(func(moved []Point) { moved[v].Y = y })
			try(func(moved []Point) {
				for _, w := range chain {
					moved[w].Y = y
				}
			})
		}
	}
	return layouts
}

// levelChain returns v and the nodes joined to it by level edges.
func (p *polisher) levelChain(centres []Point, v int) []int {
	chain := []int{v}
	for i := 0; i < len(chain); i++ {
		for _, r := range p.routes {
			if w := r.from + r.to - chain[i]; (r.from == chain[i] || r.to == chain[i]) && centres[w].Y == centres[v].Y && !slices.Contains(chain, w) {
				chain = append(chain, w)
			}
		}
	}
	return chain
}

// roomy reports whether each node that has moved keeps its distance from the others.
func (p *polisher) roomy(before, after []Point) bool {
	room := func(v int) Rect {
		r := p.rooms[v]
		return Rect{Min: geom.Pt(-r.Width/2, -r.Above), Max: geom.Pt(r.Width/2, r.Below)}.Add(after[v]).Grow(layered.NodeGap/2 - 1)
	}
	for v := range after {
		for w := 0; w < len(after) && after[v] != before[v]; w++ {
			if w != v && room(v).Overlaps(room(w)) {
				return false
			}
		}
	}
	return true
}
