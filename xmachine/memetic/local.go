package memetic

import "slices"

// A move is a direction: it changes one gene, or two of them together.
type move []struct {
	gene int
	by   int64
}

// descend improves an individual one gene at a time. Where that sticks it moves two together, which keeps their
// difference or their sum while it mends something else, and then tries long steps.
func (s *search) descend(x Individual) Individual {
	for !s.Done() {
		before := x.Cost
		for i, g := range s.Genes {
			if !g.Unordered {
				x = s.slide(x, move{{i, 1}})
				continue
			}
			for v := g.Low; v <= g.High && !s.Done(); v++ {
				x, _ = s.step(x, move{{i, 1}}, v-x.Values[i])
			}
		}
		if x.Cost == before {
			x = s.slidePairs(x)
		}
		if x.Cost == before {
			x = s.leap(x)
		}
		if x.Cost == before {
			break
		}
	}
	return x
}

func (s *search) slidePairs(x Individual) Individual {
	for i, a := range s.Genes {
		for j, b := range s.Genes[:i] {
			if !a.Unordered && !b.Unordered && !s.Done() {
				x = s.slide(s.slide(x, move{{i, 1}, {j, 1}}), move{{i, 1}, {j, -1}})
			}
		}
	}
	return x
}

// leap crosses the plateaus that rounding makes.
func (s *search) leap(x Individual) Individual {
	for i, g := range s.Genes {
		for size := (g.High - g.Low) / 8; size > 1 && !s.Done(); size /= 16 {
			x, _ = s.step(x, move{{i, 1}}, size)
			x, _ = s.step(x, move{{i, 1}}, -size)
		}
	}
	return x
}

// slide tries a step of 1 each way, doubles the one that helps while it does, and then closes in by halves.
func (s *search) slide(x Individual, m move) Individual {
	size := int64(1)
	x, helps := s.step(x, m, size)
	if !helps {
		size = -1
		x, helps = s.step(x, m, size)
	}
	for helps && max(size, -size) < 1<<61 {
		size *= 2
		x, helps = s.step(x, m, size)
	}
	for size /= 2; size != 0; size /= 2 {
		if x, helps = s.step(x, m, size); !helps {
			x, _ = s.step(x, m, -size)
		}
	}
	return x
}

// step returns the individual moved if that lowers its cost, and else as it was.
func (s *search) step(x Individual, m move, size int64) (Individual, bool) {
	values := slices.Clone(x.Values)
	for _, part := range m {
		values[part.gene] = s.Genes[part.gene].Clamp(values[part.gene] + size*part.by)
	}
	if !slices.Equal(values, x.Values) {
		if y := s.Evaluate(values); y.Cost.Compare(x.Cost) < 0 {
			return y, true
		}
	}
	return x, false
}
