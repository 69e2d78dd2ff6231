package layered

import (
	"context"
	"math"
	"slices"

	"eventour/app/diagram/internal/geom"
)

// NodeGap is the least distance between two nodes.
const NodeGap = 32.0

// The least distances beside a passing edge, between columns and between folded rows.
const (
	edgeGap   = 9.0
	columnGap = 52.0
	foldGap   = 64.0
)

// align moves each cell towards the median height of its neighbours, which makes chains straight.
func (l *layers) align(ctx context.Context) error {
	var wishes, heights []float64
	const rounds = 11
	for round := range rounds {
		err := l.sweep(ctx, round, func(column []int, side int) {
			wishes = wishes[:0]
			for _, v := range column {
				c := &l.cells[v]
				heights = heights[:0]
				for s, neighbours := range c.sides {
					// The middle rounds heed both sides; the last one straightens what they leave askew.
					if s == side || round >= 3 && round < rounds-1 || round > 0 && len(c.sides[side]) == 0 {
						for _, w := range neighbours {
							heights = append(heights, l.cells[w].y)
						}
					}
				}
				if len(heights) == 0 {
					heights = append(heights, c.y)
				}
				slices.Sort(heights)
				wishes = append(wishes, (heights[(len(heights)-1)/2]+heights[len(heights)/2])/2)
			}
			l.settle(column, wishes)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// settle puts a column's cells as near their wished heights as their order and their gaps allow, in the sense of least
// squares, by pooling adjacent cells that press on each other. Stand-ins give way to nodes.
func (l *layers) settle(column []int, wishes []float64) {
	type pool struct {
		first       int
		sum, weight float64
	}
	pools, depth := make([]pool, 0, len(column)), 0.0
	for row, v := range column {
		if row > 0 {
			gap := edgeGap
			for _, w := range column[row-1 : row+1] {
				if w < len(l.Nodes) {
					gap += (NodeGap - edgeGap) / 2
				}
			}
			depth += l.cells[column[row-1]].Below + gap + l.cells[v].Above
		}
		l.cells[v].y = depth
		weight := 1.0
		if v >= len(l.Nodes) {
			weight = 0.02
		}
		p := pool{row, (wishes[row] - depth) * weight, weight}
		for len(pools) > 0 {
			above := pools[len(pools)-1]
			if above.sum/above.weight <= p.sum/p.weight {
				break
			}
			p, pools = pool{above.first, above.sum + p.sum, above.weight + p.weight}, pools[:len(pools)-1]
		}
		pools = append(pools, p)
	}
	end := len(column)
	for _, p := range slices.Backward(pools) {
		for _, v := range column[p.first:end] {
			l.cells[v].y += p.sum / p.weight
		}
		end = p.first
	}
}

// A strip is the room that a column takes. Its gap lies between it and the column before.
type strip struct {
	width, gap, top, bottom float64
	through                 int // the edges that cross the gap, but for those of First and Last
	short                   int // the edges that cross this gap alone, and need room to fan out in it
}

// thin is the number of edges that a fold can cut without making a knot.
const thin = 4

func (l *layers) strips() []strip {
	strips := slices.Repeat([]strip{{gap: columnGap, top: math.Inf(1), bottom: math.Inf(-1)}}, len(l.columns))
	for _, c := range l.cells[:len(l.Nodes)] {
		s := &strips[c.column]
		s.width, s.top, s.bottom = max(s.width, c.Width), min(s.top, c.y-c.Above), max(s.bottom, c.y+c.Below)
	}
	change := make([]int, len(strips)+1)
	for _, e := range l.Edges {
		from, to := &l.cells[e.From], &l.cells[e.To]
		if left, right := min(from.column, to.column)+1, max(from.column, to.column)+1; e.From != l.First && e.To != l.Last {
			change[left]++
			change[right]--
		}
		if from.column-to.column == 1 || to.column-from.column == 1 {
			// A steep edge needs a wider gap, or it grazes the nodes above and below its ends.
			s := &strips[max(from.column, to.column)]
			s.short++
			s.gap = max(s.gap, e.Label.X+columnGap, min(0.3*math.Abs(from.y-to.y), 3*columnGap))
		}
	}
	for i := 1; i < len(strips); i++ {
		strips[i].through = strips[i-1].through + change[i]
		strips[i].gap = max(strips[i].gap, min(6*float64(strips[i].short), 6*columnGap))
	}
	return strips
}

// layouts returns the layout in one row, and folded into several if it is much wider than a screen.
func (l *layers) layouts() [][]geom.Point {
	strips, width, area := l.strips(), 0.0, 0.0
	for _, s := range strips {
		width += s.width + s.gap
		area += (s.width + s.gap) * (s.bottom - s.top + foldGap)
	}
	layouts := [][]geom.Point{l.fold(strips, math.Inf(1))}
	if rows := math.Round(width / max(1000, math.Sqrt(1.3*Aspect*area))); rows >= 2 {
		layouts = append(layouts, l.fold(strips, width/rows))
	}
	return layouts
}

// fold sets the columns out in rows of about that width. Rows run right and left in turn, each starting under the end
// of the last, so that the edges between them are short. A row runs on, within reason, to a gap that few edges cross.
func (l *layers) fold(strips []strip, width float64) []geom.Point {
	origins := make([]geom.Point, len(strips))
	x, floor, direction := 0.0, 0.0, 1.0
	for first := 0; first < len(strips); direction = -direction {
		end, top, bottom := first, math.Inf(1), math.Inf(-1)
		for ; end < len(strips); end++ {
			s := strips[end]
			if end > first {
				next := x + direction*(strips[end-1].width/2+s.gap+s.width/2)
				beyond := direction*(next-width/2) - width/2 - s.width/2
				if (beyond > 0 && s.through <= thin || beyond > width/2) && end < len(strips)-1 {
					break
				}
				x = next
			}
			origins[end].X, top, bottom = x, min(top, s.top), max(bottom, s.bottom)
		}
		for ; first < end; first++ {
			origins[first].Y = floor - top
		}
		floor += bottom - top + foldGap
	}
	centres := make([]geom.Point, len(l.Nodes))
	for v := range centres {
		centres[v] = origins[l.cells[v].column].Add(geom.Pt(0, l.cells[v].y)).Round()
	}
	return centres
}
