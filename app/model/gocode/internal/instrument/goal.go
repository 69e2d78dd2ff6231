package instrument

import (
	"cmp"
	"go/token"
	"slices"

	"eventour/app/model/gocode/internal/probe"
	"eventour/xmachine/memetic"
)

// astray is the approach level of a run that met no condition which could have led to the goal.
const astray = 1000

// Readings are those of one run, by point.
type Readings []probe.Reading

// Of returns the reading of a point, if the run reached it.
func (r Readings) Of(point int) (probe.Reading, bool) {
	i, ok := slices.BinarySearchFunc(r, point, func(reading probe.Reading, point int) int { return cmp.Compare(reading.Point, point) })
	if !ok {
		return probe.Reading{}, false
	}
	return r[i], true
}

// Took reports whether the run took a branch.
func (r Readings) Took(b Branch) bool {
	reading, ok := r.Of(b.Point)
	return ok && distanceTo(reading, b.Outcome) == 0
}

func distanceTo(reading probe.Reading, outcome bool) float64 {
	if outcome {
		return reading.True
	}
	return reading.False
}

// An Approach measures how near runs come to one vertex of the control flow.
type Approach struct {
	code *Code
	// levels holds for each vertex the fewest conditions between it and the goal, or Astray.
	levels []int16
}

// Approach returns the measure for a branch.
func (c *Code) Approach(b Branch) Approach { return c.approach(b.vertex()) }

// ApproachPoint returns the measure for reaching a point.
func (c *Code) ApproachPoint(point int) Approach { return c.approach(reached(point)) }

func (c *Code) approach(goal int) Approach {
	levels := slices.Repeat([]int16{astray}, len(c.flow))
	levels[goal] = 0
	for queue := []int{goal}; len(queue) > 0; queue = queue[1:] {
		v := queue[0]
		level := levels[v]
		if v%3 == 0 && v/3 < len(c.Points) && c.Points[v/3].Condition {
			level++
		}
		for _, before := range c.flow[v] {
			if level < levels[before] {
				levels[before], queue = level, append(queue, before)
			}
		}
	}
	return Approach{c, levels}
}

// Cost is for a run that missed the goal. Of the branches that it could have taken and did not, it takes the one with
// the fewest conditions left before the goal, and gives their number and the branch distance.
func (a Approach) Cost(r Readings) memetic.Cost {
	best := memetic.Cost{Level: astray}
	for _, reading := range r {
		if !a.code.Points[reading.Point].Condition || reading.True == 0 && reading.False == 0 {
			continue
		}
		missed := Branch{reading.Point, reading.True != 0}
		if level := int(a.levels[missed.vertex()]); level <= best.Level && level < astray {
			if cost := (memetic.Cost{Level: level, Distance: a.code.distance(r, missed, 0)}); cost.Compare(best) < 0 {
				best = cost
			}
		}
	}
	return best
}

// distance is the branch distance of a condition that the run reached. A flag has that of the formula behind it.
func (c *Code) distance(r Readings, b Branch, depth int) float64 {
	const deepest = 6
	reading, _ := r.Of(b.Point)
	own := distanceTo(reading, b.Outcome)
	if cause := c.Points[b.Point].cause; own > 0 && cause != nil && depth < deepest {
		return 1e-12 + c.formulaDistance(r, cause, b.Outcome, depth+1)
	}
	return own
}

// formulaDistance adds the normalised distances under &&, and takes the least under ||. An operand that was cut short counts 1.
func (c *Code) formulaDistance(r Readings, f *formula, wanted bool, depth int) float64 {
	switch {
	case f == nil:
		return 0
	case f.op == token.NOT:
		return c.formulaDistance(r, f.x, !wanted, depth)
	case f.op == token.LAND || f.op == token.LOR:
		x, y := c.formulaDistance(r, f.x, wanted, depth), c.formulaDistance(r, f.y, wanted, depth)
		if (f.op == token.LAND) == wanted {
			return x + y
		}
		return min(x, y)
	}
	if _, ok := r.Of(f.point); !ok {
		return 1
	}
	d := c.distance(r, Branch{f.point, wanted}, depth)
	return d / (1 + d)
}
