// Package memetictest has the searches that experiments compare the memetic search with. Each gets the same costs, budget
// and nearest old tests.
package memetictest

import (
	"math"
	"math/rand/v2"
	"slices"

	"eventour/xmachine/memetic"
)

// A Search runs until the trial is done.
type Search func(*memetic.Trial, *rand.Rand)

// firstPopulation is the nearest old tests, filled up at random.
func firstPopulation(t *memetic.Trial, random *rand.Rand, size int) (population []memetic.Individual) {
	for _, values := range t.Known {
		population = append(population, t.Evaluate(values))
	}
	for len(population) < size && !t.Done() {
		values := make([]int64, len(t.Genes))
		for i, g := range t.Genes {
			values[i] = g.Draw(random)
		}
		population = append(population, t.Evaluate(values))
	}
	return population
}

// Random draws every vector afresh.
func Random(t *memetic.Trial, random *rand.Rand) { firstPopulation(t, random, t.Budget) }

// Genetic keeps its best individual and selects by tournaments of two. It crosses at one point, and mutates each
// gene with a chance of one in their number, by a normal step of a random order of size.
func Genetic(size int) Search {
	byCost := func(a, b memetic.Individual) int { return a.Cost.Compare(b.Cost) }
	return func(t *memetic.Trial, random *rand.Rand) {
		for population := firstPopulation(t, random, size); !t.Done(); {
			pick := func() []int64 {
				return slices.MinFunc([]memetic.Individual{population[random.IntN(size)], population[random.IntN(size)]}, byCost).Values
			}
			next := []memetic.Individual{slices.MinFunc(population, byCost)}
			for len(next) < size {
				values := slices.Clone(pick())
				if cut := random.IntN(len(values)); random.Float64() < 0.8 {
					copy(values[cut:], pick()[cut:])
				}
				for i, g := range t.Genes {
					if random.IntN(len(values)) == 0 {
						step := random.NormFloat64() * math.Pow(float64(g.High-g.Low), random.Float64())
						values[i] = g.Clamp(values[i] + int64(math.Round(step)))
					}
				}
				next = append(next, t.Evaluate(values))
			}
			population = next
		}
	}
}

// Swarm is particle swarm optimisation with Clerc's constriction. A swarm that has stalled is drawn afresh.
func Swarm(size int) Search {
	const inertia, pull, patience = 0.7298, 1.49618, 20
	return func(t *memetic.Trial, random *rand.Rand) {
		for ; !t.Done(); t.Known = nil {
			own := firstPopulation(t, random, size)
			best := slices.MinFunc(own, func(a, b memetic.Individual) int { return a.Cost.Compare(b.Cost) })
			at, speed := make([][]float64, len(own)), make([][]float64, len(own))
			for k, x := range own {
				for i, g := range t.Genes {
					at[k], speed[k] = append(at[k], float64(x.Values[i])), append(speed[k], float64(g.Draw(random)-x.Values[i])/2)
				}
			}
			for stalled := 0; stalled < patience && !t.Done(); stalled++ {
				for k := range own {
					values := make([]int64, len(t.Genes))
					for i, g := range t.Genes {
						speed[k][i] = inertia*speed[k][i] + pull*random.Float64()*(float64(own[k].Values[i])-at[k][i]) +
							pull*random.Float64()*(float64(best.Values[i])-at[k][i])
						at[k][i] = max(float64(g.Low), min(at[k][i]+speed[k][i], float64(g.High)))
						values[i] = int64(math.Round(at[k][i]))
					}
					x := t.Evaluate(values)
					if x.Cost.Compare(own[k].Cost) <= 0 {
						own[k] = x
					}
					if x.Cost.Compare(best.Cost) < 0 {
						best, stalled = x, 0
					}
				}
			}
		}
	}
}
