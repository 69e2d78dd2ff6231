package triangle

import "testing"

func TestClassify(t *testing.T) {
	for _, tt := range []struct {
		a, b, c int
		want    Kind
	}{{4, 5, 6, Scalene}, {5, 5, 8, Isosceles}, {0, 1, 1, Invalid}} {
		if got := Classify(tt.a, tt.b, tt.c); got != tt.want {
			t.Errorf("%v: got %v", tt, got)
		}
	}
}
