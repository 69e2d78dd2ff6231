// Package words writes numbers into sentences.
package words

import (
	"strconv"
	"strings"
)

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

// List joins the first few items with commas, and says how many more there are.
func List(items []string, most int) string {
	if len(items) <= most {
		return strings.Join(items, ", ")
	}
	return strings.Join(items[:most], ", ") + " and " + Number(len(items)-most) + " more"
}

// Percent writes a share with at most one decimal, never rounding it to none or to all.
func Percent(share float64) string {
	switch {
	case share > 0 && share < 0.0005:
		return "under 0.1%"
	case share < 1 && share >= 0.9995:
		return "over 99.9%"
	}
	return strings.TrimSuffix(strconv.FormatFloat(100*share, 'f', 1, 64), ".0") + "%"
}

// And lists names as in "a, b and c".
func And(names []string) string {
	last := len(names) - 1
	if last < 1 {
		return strings.Join(names, "")
	}
	return strings.Join(names[:last], ", ") + " and " + names[last]
}
