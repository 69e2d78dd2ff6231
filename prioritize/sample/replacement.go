package sample

import "math"

// Distinct returns the expected number of different tests among so many draws from a suite, each put back: d − d(1 − 1/d)^n.
func Distinct(tests int, draws float64) float64 {
	if tests == 1 {
		return min(draws, 1)
	}
	return -float64(tests) * math.Expm1(draws*math.Log1p(-1/float64(tests)))
}

// Draws is the inverse of [Distinct]: log(1 − n/d) ÷ log(1 − 1/d). It is infinite for all of two or more tests.
func Draws(tests, distinct int) float64 {
	if tests == 1 {
		return float64(distinct)
	}
	return math.Log1p(-float64(distinct)/float64(tests)) / math.Log1p(-1/float64(tests))
}

// A Conversion says what a sample of n different tests would come to if each test were put back after its draw.
type Conversion struct {
	// Distinct is the expected number of different tests in n draws.
	Distinct float64 `json:"distinct"`
	// Draws is the number of draws that gives n different tests on average. It is 0 where no number does, since a whole group is drawn.
	Draws float64 `json:"draws,omitempty"`
}

// A Replacement sets a sample's conversion beside that of a plain random one, after sections 5.2 and 5.3 of Chen, Tse and Yu.
type Replacement struct {
	Sample Conversion `json:"sample"`
	Random Conversion `json:"random"`
	// P is the P-measure of Random.Draws draws. It is never above the Q-measure of the random sample, and close to it
	// in a suite of more than about 150 tests.
	P float64 `json:"p"`
}

// Replacement converts the sample, supposing that so many tests of the suite fail.
func (s *Sample) Replacement(failing int) Replacement {
	all := pooled(s.Groups)
	r := Replacement{Sample: convert(s.Groups), Random: convert([]Group{all})}
	r.P = 1 - math.Pow(1-float64(failing)/float64(all.Size), Draws(all.Size, all.Drawn))
	return r
}

func convert(groups []Group) (c Conversion) {
	for _, g := range groups {
		c.Distinct, c.Draws = c.Distinct+Distinct(g.Size, float64(g.Drawn)), c.Draws+Draws(g.Size, g.Drawn)
	}
	if math.IsInf(c.Draws, 0) {
		c.Draws = 0
	}
	return c
}
