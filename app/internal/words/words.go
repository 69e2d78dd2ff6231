// Package words writes numbers into sentences.
package words

import "strconv"

// Number writes n, which is not negative, with thousands separators.
func Number(n int) string {
	digits := strconv.Itoa(n)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// Count writes n before a noun whose plural ends in s, as in "1 test" and "3,008 steps".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Number(n) + " " + noun
}
