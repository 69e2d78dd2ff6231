// Package bayes orders the functions that a change calls for tests of, by their probability of being at fault, after
// Wang, Gao and Sun, "Search-Based Hierarchical Regression Test Suite Augmentation Method".
package bayes

import (
	"cmp"
	"slices"
)

// Start is the node of the call graph that every test leaves first.
const Start = -1

// A CallGraph counts how often each function led to each other one.
type CallGraph map[[2]int32]int

// Priors weights each edge by its share of the executions that leave its tail. A function's prior is the weight that
// arrives at it, as a share of all weight.
func (g CallGraph) Priors(functions int) []float64 {
	leaving, edges := map[int32]int{}, make([][2]int32, 0, len(g))
	for edge, n := range g {
		leaving[edge[0]] += n
		edges = append(edges, edge)
	}
	slices.SortFunc(edges, func(a, b [2]int32) int { return slices.Compare(a[:], b[:]) })
	priors := make([]float64, functions)
	for _, edge := range edges {
		priors[edge[1]] += float64(g[edge]) / float64(leaving[edge[0]]) / float64(len(leaving))
	}
	return priors
}

// Evidence is what is known of a function. Passed and Failed count the tests that ran it.
type Evidence struct {
	New            bool
	Passed, Failed int
	Prior          float64
}

// Order returns the functions' positions, the new ones first and then the likeliest, and each one's probability of being
// at fault. The likelihood is that of a failure, failed / (passed + failed). Where none has failed the priors stand.
func Order(functions []Evidence) (order []int, probabilities []float64) {
	failures := slices.ContainsFunc(functions, func(f Evidence) bool { return f.Failed > 0 && f.Prior > 0 })
	total := 0.0
	for i, f := range functions {
		if failures {
			f.Prior *= float64(f.Failed) / float64(max(1, f.Passed+f.Failed))
		}
		order, probabilities, total = append(order, i), append(probabilities, f.Prior), total+f.Prior
	}
	for i := 0; total > 0 && i < len(probabilities); i++ {
		probabilities[i] /= total
	}
	rank := map[bool]int{true: -1}
	slices.SortStableFunc(order, func(i, j int) int {
		a, b := functions[i], functions[j]
		return cmp.Or(rank[a.New]-rank[b.New], cmp.Compare(probabilities[j], probabilities[i]), b.Failed-a.Failed, cmp.Compare(b.Prior, a.Prior))
	})
	return order, probabilities
}
