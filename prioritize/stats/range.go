package stats

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// RangeCDF returns the chance that k standard normal values lie within q of each other: the studentized range
// distribution with infinite degrees of freedom.
func RangeCDF(q float64, k int) float64 {
	if q <= 0 || k < 2 {
		return 0
	}
	// One value is the greatest, at z, and the others lie within q below it. The integrand is smooth and dies away
	// at both ends, where the trapezoid rule is exact to rounding.
	const step, reach = 0.0625, 9
	normal, sum := distuv.UnitNormal, 0.0
	for z := float64(-reach); z <= reach; z += step {
		sum += normal.Prob(z) * math.Pow(normal.CDF(z)-normal.CDF(z-q), float64(k-1))
	}
	return min(1, float64(k)*sum*step)
}

// RangeQuantile is the inverse of [RangeCDF].
func RangeQuantile(p float64, k int) float64 {
	low, high := 0.0, 32.0
	for range 48 {
		if middle := (low + high) / 2; RangeCDF(middle, k) < p {
			low = middle
		} else {
			high = middle
		}
	}
	return high
}
