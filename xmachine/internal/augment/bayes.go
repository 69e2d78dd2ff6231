package augment

import (
	"cmp"
	"slices"
)

// start is the node of the call graph that every test leaves first.
const start = -1

// A callGraph counts how often each function followed each other one.
type callGraph map[[2]int32]int

// priors weights each edge by its share of the executions that leave its tail. A function's prior is the weight that
// arrives at it, as a share of all weight.
func (g callGraph) priors(functions int) []float64 {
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

// orderTargets sets each target's probability of being at fault, and sorts the new ones first and then the likeliest.
// The likelihood is that of a failure, failed / (passed + failed). Where no target has failed the priors stand.
func orderTargets(targets []*Target, priors []float64) {
	failures := slices.ContainsFunc(targets, func(t *Target) bool { return t.Failed > 0 && priors[t.Function] > 0 })
	total := 0.0
	for _, t := range targets {
		t.Probability = priors[t.Function]
		if failures {
			t.Probability *= float64(t.Failed) / float64(max(1, t.Passed+t.Failed))
		}
		total += t.Probability
	}
	for _, t := range targets {
		if total > 0 {
			t.Probability /= total
		}
	}
	rank := map[bool]int{true: -1}
	slices.SortStableFunc(targets, func(a, b *Target) int {
		return cmp.Or(rank[a.Why == New]-rank[b.Why == New], cmp.Compare(b.Probability, a.Probability),
			b.Failed-a.Failed, cmp.Compare(priors[b.Function], priors[a.Function]))
	})
}
