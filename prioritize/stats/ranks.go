// Package stats has the rank tests and summaries by which orders are compared. Values must not be NaN.
package stats

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"
)

// ranks returns each value's rank from 1, equal values sharing the mean of theirs, and the sum of t³ − t over the
// groups of t equal values.
func ranks(values []float64) (of []float64, ties float64) {
	sorted, of := slices.Sorted(slices.Values(values)), make([]float64, len(values))
	for i, v := range values {
		first, _ := slices.BinarySearch(sorted, v)
		equal, _ := slices.BinarySearchFunc(sorted[first:], v, func(a, b float64) int { return cmp.Or(cmp.Compare(a, b), -1) })
		of[i] = float64(first) + float64(equal+1)/2
		ties += float64(equal*equal - 1)
	}
	return of, ties
}

// A Difference is how one sample compares with another.
type Difference struct {
	// U counts the pairs in which the first sample has the greater value, a tie as a half.
	U float64
	// A12 is Vargha and Delaney's effect size: U as a share of all pairs.
	A12 float64
	// P is two-sided, from the normal approximation with corrections for ties and continuity.
	P float64
}

// MannWhitney compares two independent samples. Where there is nothing to tell them apart by, P is 1.
func MannWhitney(x, y []float64) Difference {
	pairs, n := float64(len(x)*len(y)), float64(len(x)+len(y))
	if pairs == 0 {
		return Difference{A12: 0.5, P: 1}
	}
	all, ties := ranks(slices.Concat(x, y))
	u := floats.Sum(all[:len(x)]) - float64(len(x)*(len(x)+1)/2)
	d := Difference{U: u, A12: u / pairs, P: 1}
	if away := math.Abs(u-pairs/2) - 0.5; away > 0 {
		d.P = 2 * distuv.UnitNormal.CDF(-away/math.Sqrt(pairs/12*(n+1-ties/(n*(n-1)))))
	}
	return d
}

// Ranked is the result of Friedman's test.
type Ranked struct {
	// Statistic is corrected for ties, and has DF degrees of freedom.
	Statistic float64
	DF        int
	// P is the chance of ranks this uneven if all treatments were alike.
	P float64
	// MeanRanks has an entry for each treatment; the least value of a block has rank 1.
	MeanRanks []float64
	Blocks    int
}

// Friedman compares treatments measured on the same blocks: blocks[b][t] is treatment t in block b. All blocks must
// be equally long.
func Friedman(blocks [][]float64) Ranked {
	if len(blocks) == 0 {
		return Ranked{P: 1}
	}
	treatments := len(blocks[0])
	r := Ranked{DF: max(0, treatments-1), P: 1, MeanRanks: make([]float64, treatments), Blocks: len(blocks)}
	n, k, ties, scatter := float64(len(blocks)), float64(treatments), 0.0, 0.0
	for _, block := range blocks {
		within, tied := ranks(block)
		floats.Add(r.MeanRanks, within)
		ties += tied
	}
	for t, sum := range r.MeanRanks {
		scatter += (sum - n*(k+1)/2) * (sum - n*(k+1)/2)
		r.MeanRanks[t] = sum / n
	}
	if scatter > 0 {
		r.Statistic = 12 * scatter / (n*k*(k+1) - ties/(k-1))
		r.P = distuv.ChiSquared{K: k - 1}.Survival(r.Statistic)
	}
	return r
}

// Tukey returns the p-value for treatments a and b being alike, allowing for all the pairs that can be compared.
// It is Tukey's honestly significant difference on the mean ranks, also known as Nemenyi's test.
func (r Ranked) Tukey(a, b int) float64 {
	return 1 - RangeCDF(math.Abs(r.MeanRanks[a]-r.MeanRanks[b])/r.unit(), len(r.MeanRanks))
}

// CriticalDifference returns how far apart two mean ranks must be for [Ranked.Tukey] to fall below alpha.
func (r Ranked) CriticalDifference(alpha float64) float64 {
	return RangeQuantile(1-alpha, len(r.MeanRanks)) * r.unit()
}

func (r Ranked) unit() float64 {
	k := len(r.MeanRanks)
	return math.Sqrt(float64(k*(k+1)) / float64(12*max(1, r.Blocks)))
}
