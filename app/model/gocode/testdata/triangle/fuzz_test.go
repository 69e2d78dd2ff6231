package triangle

import "testing"

func Fuzz(f *testing.F) {
	f.Add(4, 5, 6)
	f.Add(5, 5, 8)
	f.Add(0, 1, 1)
	f.Fuzz(func(_ *testing.T, a, b, c int) { Classify(a, b, c) })
}
