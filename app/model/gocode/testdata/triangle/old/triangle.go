// Package triangle classifies triangles by their sides.
package triangle

type Kind int

const (
	Invalid Kind = iota
	Scalene
	Isosceles
	Equilateral
)

// Classify takes sides from 1 to 100.
func Classify(a, b, c int) Kind {
	if !inRange(a) || !inRange(b) || !inRange(c) {
		return Invalid
	}
	if a+b <= c || a+c <= b || b+c <= a {
		return Invalid
	}
	if a == b && b == c {
		return Equilateral
	}
	if a == b || b == c || a == c {
		return Isosceles
	}
	return Scalene
}

func inRange(side int) bool { return side >= 1 && side <= 100 }
