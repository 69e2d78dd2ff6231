// Package subset takes a part of a list.
package subset

import (
	"math/rand/v2"
	"slices"
)

// Draw returns at most so many of the items, chosen by the seed, in their old order.
func Draw[T any](items []T, most int, seed uint64) []T {
	if len(items) <= most {
		return items
	}
	positions := rand.New(rand.NewPCG(seed, uint64(len(items)))).Perm(len(items))[:most]
	slices.Sort(positions)
	return Pick(items, positions)
}

// Pick returns the items at some positions.
func Pick[T any](items []T, positions []int) []T {
	picked := make([]T, len(positions))
	for i, p := range positions {
		picked[i] = items[p]
	}
	return picked
}
