package augment

import (
	"slices"

	"eventour/xmachine/bayes"
)

// A machine's call graph counts how often each function followed each other one.
type callGraph = bayes.CallGraph

const start = bayes.Start

// orderTargets sets each target's probability of being at fault, and sorts the new ones first and then the likeliest.
func orderTargets(targets []*Target, priors []float64) {
	evidence := make([]bayes.Evidence, len(targets))
	for i, t := range targets {
		evidence[i] = bayes.Evidence{New: t.Why == New, Passed: t.Passed, Failed: t.Failed, Prior: priors[t.Function]}
	}
	order, probabilities := bayes.Order(evidence)
	unsorted := slices.Clone(targets)
	for place, i := range order {
		targets[place] = unsorted[i]
		targets[place].Probability = probabilities[i]
	}
}
