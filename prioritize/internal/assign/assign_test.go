package assign

import (
	"testing"

	"pgregory.net/rapid"
)

func bruteForce(gains [][]float32, used int) float64 {
	if len(gains) == 0 {
		return 0
	}
	best := bruteForce(gains[1:], used)
	for j, gain := range gains[0] {
		if used>>j&1 == 0 {
			best = max(best, float64(gain)+bruteForce(gains[1:], used|1<<j))
		}
	}
	return best
}

func TestMostEqualsBruteForce(t *testing.T) {
	var solver Solver
	rapid.Check(t, func(t *rapid.T) {
		columns := rapid.IntRange(0, 6).Draw(t, "columns")
		gain := rapid.Map(rapid.IntRange(0, 16), func(n int) float32 { return float32(n) / 8 })
		gains := rapid.SliceOfN(rapid.SliceOfN(gain, columns, columns), 0, 6).Draw(t, "gains")
		if got, want := solver.Most(gains), bruteForce(gains, 0); got != want {
			t.Fatalf("got %g, want %g", got, want)
		}
	})
}
