package memetic

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestArraysAreOrthogonal(t *testing.T) {
	for columns := 1; columns <= 70; columns++ {
		array := Orthogonal(leastRows, columns)
		if len(array) < leastRows || len(array) > max(leastRows, 2*columns) {
			t.Fatalf("%d columns get %d rows", columns, len(array))
		}
		for a := range columns {
			for b := range a {
				counts := map[[2]bool]int{}
				for _, row := range array {
					counts[[2]bool{row[a], row[b]}]++
				}
				for levels, n := range counts {
					if 4*n != len(array) {
						t.Fatalf("of %d columns, %d and %d show %v in %d of %d rows", columns, a, b, levels, n, len(array))
					}
				}
			}
		}
	}
}

func TestRouletteFollowsFitness(t *testing.T) {
	// The fitnesses are 1 + 1/2, 1/4 and 1/4.
	population := []Individual{{Cost: Cost{0, 1}}, {Cost: Cost{1, 3}}, {Cost: Cost{1, 3}}}
	random, first := rand.New(rand.NewPCG(1, 0)), 0
	for range 10_000 {
		first += 1 - Roulette(population, random).Cost.Level
	}
	if first < 7300 || first > 7700 {
		t.Errorf("the best was drawn %d times in 10,000, want about 7,500", first)
	}
}

func TestSearchFindsANeedleInAHugeRange(t *testing.T) {
	wide := Gene{Low: -1 << 61, High: 1 << 61}
	for seed := range uint64(20) {
		trial := &Trial{Problem: Problem{Genes: []Gene{wide, {High: 4, Unordered: true}}, Budget: 5000, Cost: func(v []int64) Cost {
			if v[1] != 3 {
				return Cost{1, 1}
			}
			return Cost{Distance: math.Abs(float64(v[0] - 123_456_789))}
		}}}
		if Search(trial, rand.New(rand.NewPCG(seed, 0))); !trial.Solved() || trial.Best.Values[0] != 123_456_789 {
			t.Errorf("seed %d: the best is %v", seed, trial.Best)
		}
	}
}

func TestSearchKeepsToItsBudgetAndItsRanges(t *testing.T) {
	calls := 0
	trial := &Trial{Problem: Problem{Genes: []Gene{{Low: 5, High: 900}, {Low: 7, High: 7}}, Budget: 333, Cost: func(v []int64) Cost {
		calls++
		return Cost{Distance: float64(v[0] + v[1])}
	}}}
	if Search(trial, rand.New(rand.NewPCG(1, 0))); calls != 333 || trial.Best.Cost.Distance != 12 {
		t.Errorf("%d calls, and the best is %v", calls, trial.Best)
	}
}
