package cluster

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"eventour/prioritize/internal/kmeans"
	"eventour/prioritize/internal/parallel"
)

const (
	// nearZero is added to squared distances, so that a row on a centre belongs to it without a special case.
	nearZero = 1e-100
	// blockQuads is the size of a piece of parallel work. It is fixed so that sums do not depend on the cores.
	blockQuads = 1024
)

// A quad holds one value for each of four rows. Working on four at once keeps the processor's adders busy.
type quad struct{ a, b, c, d float64 }

func (x quad) times(y quad) quad { return quad{x.a * y.a, x.b * y.b, x.c * y.c, x.d * y.d} }

func (x quad) power(y float64) quad {
	return quad{power(x.a, y), power(x.b, y), power(x.c, y), power(x.d, y)}
}

// power is [math.Pow] for a positive x, at a third of the cost.
func power(x, y float64) float64 {
	if y == 2 {
		return x * x
	}
	return math.Exp(y * math.Log(x))
}

// packed is points laid out for fuzzy c-means. The last quad is filled up with rows that count for nothing.
type packed struct {
	kmeans.Points
	columns int
	values  []quad
	counts  []quad
}

func pack(points kmeans.Points) *packed {
	n := len(points.Rows)
	p := &packed{Points: points, columns: len(points.Rows[0])}
	p.values = make([]quad, 0, (n+3)/4*p.columns)
	for i := 0; i < n; i += 4 {
		var counts [4]float64
		copy(counts[:], points.Counts[i:])
		p.counts = append(p.counts, quad{counts[0], counts[1], counts[2], counts[3]})
		a, b, c, d := points.Rows[i], points.Rows[min(i+1, n-1)], points.Rows[min(i+2, n-1)], points.Rows[min(i+3, n-1)]
		for j := range a {
			p.values = append(p.values, quad{a[j], b[j], c[j], d[j]})
		}
	}
	return p
}

// sums is what one block of rows adds to an iteration.
type sums struct {
	centres, weights []float64
	objective        float64
}

func (p *packed) newSums(c int) []sums {
	all := make([]sums, (len(p.counts)+blockQuads-1)/blockQuads)
	for i := range all {
		// The spare capacity keeps two cores off the same cache line.
		space := make([]float64, c*p.columns+c, c*p.columns+c+16)
		all[i] = sums{centres: space[c:], weights: space[:c]}
	}
	return all
}

// iterate sets next to the centres that follow from the memberships in v, and returns the objective at v.
// Memberships are never stored.
func (p *packed) iterate(ctx context.Context, next, v []float64, m float64, blocks []sums) float64 {
	if parallel.For(ctx, len(blocks), func(i int) { p.add(&blocks[i], i*blockQuads, v, m) }) != nil {
		return 0
	}
	total := &blocks[0]
	for _, block := range blocks[1:] {
		floats.Add(total.centres, block.centres)
		floats.Add(total.weights, block.weights)
		total.objective += block.objective
	}
	copy(next, v)
	for k, weight := range total.weights {
		for j := k * p.columns; j < (k+1)*p.columns && weight > 0; j++ {
			next[j] = total.centres[j] / weight
		}
	}
	return total.objective
}

// add fills s from the block that starts at the given quad.
func (p *packed) add(s *sums, start int, v []float64, m float64) {
	clear(s.centres)
	clear(s.weights)
	var space [2 * MaxClusters]quad
	c, n, objective, exponent := len(s.weights), p.columns, 0.0, 1/(m-1)
	nearness, weights := space[:c], space[c:2*c]
	for q := start; q < min(start+blockQuads, len(p.counts)); q++ {
		rows := p.values[q*n:][:n]
		var nearest, sum quad
		for k := range nearness {
			d := inverseSquared(rows, v[k*n:])
			nearness[k] = d
			nearest = quad{max(nearest.a, d.a), max(nearest.b, d.b), max(nearest.c, d.c), max(nearest.d, d.d)}
		}
		// With r a centre's nearness over the greatest, so that no power overflows, a membership is r^exponent ÷ sum.
		// Its m-th power is then r^exponent · r ÷ sum^m, and the row adds least · sum ÷ sum^m to the objective.
		least := quad{1 / nearest.a, 1 / nearest.b, 1 / nearest.c, 1 / nearest.d}
		for k, d := range nearness {
			r := d.times(least)
			t := r
			if m != 2 {
				t = r.power(exponent)
			}
			weights[k], sum = t.times(r), quad{sum.a + t.a, sum.b + t.b, sum.c + t.c, sum.d + t.d}
		}
		scale := quad{1 / sum.a, 1 / sum.b, 1 / sum.c, 1 / sum.d}.power(m).times(p.counts[q])
		share := least.times(sum).times(scale)
		objective += (share.a + share.b) + (share.c + share.d)
		for k, w := range weights {
			w = w.times(scale)
			s.weights[k] += (w.a + w.b) + (w.c + w.d)
			centre := s.centres[k*n:][:len(rows)]
			for j := range rows {
				x := &rows[j]
				centre[j] += (w.a*x.a + w.b*x.b) + (w.c*x.c + w.d*x.d)
			}
		}
	}
	s.objective = objective
}

func inverseSquared(rows []quad, centre []float64) quad {
	centre = centre[:len(rows)]
	sum := quad{nearZero, nearZero, nearZero, nearZero}
	for j, v := range centre {
		x := &rows[j]
		a, b, c, d := x.a-v, x.b-v, x.c-v, x.d-v
		sum = quad{sum.a + a*a, sum.b + b*b, sum.c + c*c, sum.d + d*d}
	}
	return quad{1 / sum.a, 1 / sum.b, 1 / sum.c, 1 / sum.d}
}
