// Package memetic minimises a cost over vectors of integers, by a genetic algorithm whose best individual is improved
// by local search, after Wang, Gao and Sun, "Search-Based Hierarchical Regression Test Suite Augmentation Method".
package memetic

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
)

// A Gene ranges from Low to High inclusive, which are at most 2^62 apart.
type Gene struct {
	Low, High int64
	// Unordered is for a choice among a few values, where a neighbour is no more alike than any other.
	Unordered bool
}

// Draw returns a random value of the gene.
func (g Gene) Draw(random *rand.Rand) int64 { return g.Low + random.Int64N(g.High-g.Low+1) }

// Clamp returns the gene's value nearest to v.
func (g Gene) Clamp(v int64) int64 { return max(g.Low, min(v, g.High)) }

// A Cost is the number of steps by which a run fell short of its goal, and the branch distance where it turned away.
// The zero Cost is a solution.
type Cost struct {
	Level    int
	Distance float64
}

// Value is the approach level plus the normalised distance.
func (c Cost) Value() float64 { return float64(c.Level) + c.Distance/(1+c.Distance) }

// Compare orders costs as their values do, without the rounding that makes large distances alike.
func (c Cost) Compare(d Cost) int {
	return cmp.Or(cmp.Compare(c.Level, d.Level), cmp.Compare(c.Distance, d.Distance))
}

// A Problem is one goal to search for.
type Problem struct {
	Genes []Gene
	Cost  func([]int64) Cost
	// Known are vectors that come near, such as the arguments of old tests.
	Known [][]int64
	// Budget is the most calls of Cost.
	Budget int
}

// An Individual is a vector and its cost.
type Individual struct {
	Values []int64
	Cost   Cost
}

// A Trial evaluates vectors within a problem's budget, and keeps the best.
type Trial struct {
	Problem
	Best        Individual
	Evaluations int
}

// Done reports whether the problem is solved or its budget spent.
func (t *Trial) Done() bool { return t.Solved() || t.Evaluations >= t.Budget }

// Solved reports whether Best is a solution.
func (t *Trial) Solved() bool { return t.Evaluations > 0 && t.Best.Cost == Cost{} }

// Evaluate keeps the values, which must not change afterwards. Once the trial is done, their cost is the worst there is.
func (t *Trial) Evaluate(values []int64) Individual {
	if t.Done() {
		return Individual{values, Cost{Level: math.MaxInt32}}
	}
	x := Individual{values, t.Cost(values)}
	if t.Evaluations++; t.Evaluations == 1 || x.Cost.Compare(t.Best.Cost) < 0 {
		t.Best = x
	}
	return x
}

const (
	leastRows = 8
	crossover = 0.8
	cooling   = 0.9
	// patience is the number of generations without a better individual, after which the population is drawn afresh.
	patience = 3
)

type search struct {
	*Trial
	random     *rand.Rand
	population []Individual
}

// Search runs until the trial is done.
func Search(t *Trial, random *rand.Rand) {
	if len(t.Genes) == 0 {
		t.Evaluate(nil)
		return
	}
	s := search{Trial: t, random: random}
	for known := t.Known; !t.Done(); known = nil {
		s.populate(known)
		best := s.improveBest(nil)
		for stale, heat := 0, 1.0; stale < patience && !t.Done(); heat *= cooling {
			s.breed(heat)
			next := s.improveBest(best.Values)
			if stale++; next.Cost.Compare(best.Cost) < 0 {
				stale = 0
			}
			best = next
		}
	}
}

// populate joins the known vectors and the rows of an orthogonal array, whose levels are the halves of each range.
func (s *search) populate(known [][]int64) {
	s.population = s.population[:0]
	for _, values := range known {
		s.population = append(s.population, s.Evaluate(values))
	}
	for _, row := range Orthogonal(leastRows, len(s.Genes)) {
		values := make([]int64, len(row))
		for i, g := range s.Genes {
			if middle := g.Low + (g.High-g.Low)/2; row[i] {
				g.Low = min(middle+1, g.High)
			} else {
				g.High = middle
			}
			values[i] = g.Draw(s.random)
		}
		s.population = append(s.population, s.Evaluate(values))
	}
}

// improveBest moves the best individual to the front and improves it, unless it is the one that was improved last.
func (s *search) improveBest(last []int64) Individual {
	slices.SortStableFunc(s.population, func(a, b Individual) int { return a.Cost.Compare(b.Cost) })
	if !slices.Equal(s.population[0].Values, last) {
		s.population[0] = s.descend(s.population[0])
	}
	return s.population[0]
}

// breed lets a child of two parents challenge each individual but the best, by the Metropolis rule. The temperature
// follows the spread of the costs, which normalising makes tiny where the distances are large.
func (s *search) breed(heat float64) {
	parents := slices.Clone(s.population)
	worst := parents[len(parents)-1].Cost
	temperature := heat * (worst.Value() - parents[len(parents)/2].Cost.Value())
	for i := 1; i < len(parents); i++ {
		values := slices.Clone(Roulette(parents, s.random).Values)
		if len(values) > 1 && s.random.Float64() < crossover {
			cut := 1 + s.random.IntN(len(values)-1)
			copy(values[cut:], Roulette(parents, s.random).Values[cut:])
		}
		s.mutate(values)
		child := s.Evaluate(values)
		if child.Cost.Compare(parents[i].Cost) <= 0 || s.random.Float64() < math.Exp((parents[i].Cost.Value()-child.Cost.Value())/temperature) {
			s.population[i] = child
		}
	}
}

// Roulette draws an individual with a chance in proportion to how far its cost is below the next whole level above all.
func Roulette(population []Individual, random *rand.Rand) Individual {
	top, total := 0, 0.0
	for _, x := range population {
		top = max(top, x.Cost.Level)
	}
	fitness := func(x Individual) float64 { return float64(top-x.Cost.Level) + 1/(1+x.Cost.Distance) }
	for _, x := range population {
		total += fitness(x)
	}
	spin := random.Float64() * total
	for _, x := range population {
		if spin -= fitness(x); spin < 0 {
			return x
		}
	}
	return population[0]
}

// mutate changes at least one gene: to any value, to an end of its range, or by a step of any order of size.
func (s *search) mutate(values []int64) {
	for again := true; again; again = s.random.IntN(3) == 0 {
		i := s.random.IntN(len(values))
		switch g, way := s.Genes[i], s.random.IntN(4); {
		case way == 0 || g.Unordered:
			values[i] = g.Draw(s.random)
		case way == 1:
			values[i] = []int64{g.Low, g.High}[s.random.IntN(2)]
		default:
			step := int64(math.Pow(float64(g.High-g.Low), s.random.Float64()))
			values[i] = g.Clamp(values[i] + step*int64(2*way-5))
		}
	}
}
