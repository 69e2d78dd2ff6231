package order

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
)

// Outside stands in a [Pair] for the entry before a test's first step, or the exit after its last.
const Outside = edge

// A Pair is two consecutive steps, as indexes into a suite's table of steps.
type Pair struct{ From, To int32 }

// Usage says how often real users take each pair, in any unit. One that is left out is never taken.
type Usage map[Pair]float64

func (u Usage) sorted() []Pair {
	return slices.SortedFunc(maps.Keys(u), func(a, b Pair) int { return cmp.Or(cmp.Compare(a.From, b.From), cmp.Compare(a.To, b.To)) })
}

func (u Usage) check(steps int) error {
	for _, p := range u.sorted() {
		if min(p.From, p.To) < Outside || int(max(p.From, p.To)) >= steps {
			return fmt.Errorf("there is a usage for the steps %d and %d, and the suite has %d", p.From+1, p.To+1, steps)
		}
		if !(u[p] >= 0) || math.IsInf(u[p], 0) {
			return fmt.Errorf("the usage of the steps %d and %d is %g; it must be a number, 0 or more", p.From+1, p.To+1, u[p])
		}
	}
	return nil
}

// unusedShare is the part of a weight that does not follow the usage, so that what nobody takes is still tested.
const unusedShare = 0.25

// weighByUsage scales each pair by how often it is taken, and each step by how often it is arrived at, relative to the mean.
func (f *weightedTable) weighByUsage(u Usage, kindOf, methodOf []int32) {
	if len(u) == 0 {
		return
	}
	method := func(step int32) int32 {
		if step == Outside {
			return edge
		}
		return methodOf[step]
	}
	most := slices.Max(slices.Collect(maps.Values(u)))
	if most == 0 {
		return
	}
	used := make([]float64, len(f.weights))
	for _, p := range u.sorted() {
		if feature, ok := f.numbers[pair(method(p.From), method(p.To))]; ok {
			used[feature] += u[p] / most
		}
		if p.To != Outside {
			used[kindOf[p.To]] += u[p] / most
		}
	}
	var totals [families]float64
	for feature, family := range f.family {
		if f.weights[feature] > 0 {
			totals[family] += used[feature]
		}
	}
	sizes := f.sizes()
	for feature, family := range f.family {
		if totals[family] > 0 {
			f.weights[feature] *= unusedShare + (1-unusedShare)*used[feature]*sizes[family]/totals[family]
		}
	}
}
