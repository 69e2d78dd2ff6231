package augment

import (
	"cmp"
	"math"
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

// logLikelihood is that of h^passed (1-h)^failed, with h at its most likely, passed / (passed + failed).
func logLikelihood(passed, failed int) float64 {
	total := 0.0
	for _, n := range []int{passed, failed} {
		if n > 0 {
			total += float64(float64(n) * math.Log(float64(n)/float64(passed+failed)))
		}
	}
	return total
}

// orderTargets sets each target's probability, and sorts the new ones first and then by falling probability.
// It works in logarithms, since a few thousand results would round the likelihood to 0.
func orderTargets(targets []*Target, priors []float64) {
	logs, top := make(map[*Target]float64, len(targets)), math.Inf(-1)
	for _, t := range targets {
		logs[t] = math.Log(priors[t.Function]) + logLikelihood(t.Passed, t.Failed)
		top = max(top, logs[t])
	}
	total := 0.0
	for _, t := range targets {
		if priors[t.Function] > 0 {
			t.Probability = math.Exp(logs[t] - top)
			total += t.Probability
		}
	}
	for _, t := range targets {
		t.Probability /= max(total, 1)
	}
	rank := map[bool]int{true: -1}
	slices.SortStableFunc(targets, func(a, b *Target) int {
		return cmp.Or(rank[a.Why == New]-rank[b.Why == New], cmp.Compare(logs[b], logs[a]))
	})
}
