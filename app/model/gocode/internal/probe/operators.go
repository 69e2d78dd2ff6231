package probe

import (
	"cmp"
	"math"
)

type integer interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr
}

type number interface {
	integer | ~float32 | ~float64
}

// farthest stands for a distance that is infinite or no number.
const farthest = 1e300

// Compare stands for a comparison of numbers.
func Compare[T number](id int, op string, a, b T) bool {
	gap := math.Abs(float64(a) - float64(b))
	if gap == 0 && a != b { // large integers round to the same float
		gap = float64(max(a, b) - min(a, b))
	}
	if !(gap < farthest) {
		gap = farthest
	}
	return compare(id, op, a, b, gap)
}

// CompareText stands for a comparison of strings.
func CompareText[T ~string](id int, op string, a, b T) bool {
	return compare(id, op, a, b, textDistance(a, b))
}

func compare[T cmp.Ordered](id int, op string, a, b T, gap float64) bool {
	if a == b {
		gap = 0
	}
	if p := &points[id]; gap < p.Equal {
		if p.Equal = gap; gap == 0 && log != nil {
			writeEvent(Event{Point: id, Equal: true})
		}
	}
	var outcome bool
	switch op {
	case "==":
		outcome = a == b
	case "!=":
		outcome = a != b
	case "<":
		outcome = a < b
	case "<=":
		outcome = a <= b
	case ">":
		outcome = a > b
	default:
		outcome = a >= b
	}
	// The constant keeps the distance above 0 where the operands are equal, and is small beside the gaps of floats.
	return decide(id, outcome, gap+1e-12) != (mutant == Shifted(id) && a == b)
}

// maxCompared bounds the work that the distance of two texts takes.
const maxCompared = 256

// textDistance counts 1 for each byte that one text lacks, and less than 1 for each that differs.
func textDistance[T ~string | ~[]byte](a, b T) float64 {
	distance := math.Abs(float64(len(a) - len(b)))
	for i := range min(len(a), len(b), maxCompared) {
		gap := math.Abs(float64(a[i]) - float64(b[i]))
		distance += gap / (1 + gap)
	}
	return distance
}

// Match stands for a call of the named function of package strings or bytes, such as HasPrefix.
func Match[T string | []byte](id int, name string, match func(T, T) bool, text, part T) bool {
	if match(text, part) {
		return decide(id, true, 1)
	}
	size := min(len(text), len(part))
	distance := textDistance(text[:size], part)
	switch name {
	case "HasSuffix":
		distance = textDistance(text[len(text)-size:], part)
	case "Contains":
		for i := range min(len(text)-size+1, maxCompared/8) {
			distance = min(distance, textDistance(text[i:i+size], part))
		}
	case "Equal", "EqualFold":
		distance = textDistance(text, part)
	}
	return decide(id, false, distance+1e-12)
}

// Replacement returns the operator that a mutant puts in the place of an arithmetic one.
func Replacement(op string) string {
	switch op {
	case "+":
		return "-"
	case "-":
		return "+"
	case "*":
		return "/"
	}
	return "*"
}

// Calculate stands for +, -, * and /.
func Calculate[T number](id int, op string, a, b T) T {
	if On(id) {
		op = Replacement(op)
	}
	switch op {
	case "+":
		return a + b
	case "-":
		return a - b
	case "*":
		return a * b
	}
	return a / b
}

// Remainder stands for %.
func Remainder[T integer](id int, a, b T) T {
	if On(id) {
		return a * b
	}
	return a % b
}
