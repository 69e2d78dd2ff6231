package stats

import (
	"slices"

	"gonum.org/v1/gonum/stat"
)

// A Box summarises values for a box plot.
type Box struct {
	Mean float64
	// The quartiles are interpolated, as in R and in spreadsheets.
	Q1, Median, Q3 float64
	// Low and High end the whiskers: the extreme values within 1.5 times the box's height of the box.
	Low, High float64
	// Outliers are the other values, in rising order.
	Outliers []float64
}

// Summarize returns the box of the values, or the zero box if there are none.
func Summarize(values []float64) Box {
	if len(values) == 0 {
		return Box{}
	}
	sorted := slices.Sorted(slices.Values(values))
	quartile := func(q int) float64 {
		at, part := q*(len(sorted)-1)/4, q*(len(sorted)-1)%4
		return sorted[at] + float64(part)/4*(sorted[min(at+1, len(sorted)-1)]-sorted[at])
	}
	b := Box{Mean: stat.Mean(sorted, nil), Q1: quartile(1), Median: quartile(2), Q3: quartile(3)}
	b.Low, b.High = b.Q1, b.Q3
	reach := 1.5 * (b.Q3 - b.Q1)
	for _, v := range sorted {
		if v < b.Q1-reach || v > b.Q3+reach {
			b.Outliers = append(b.Outliers, v)
		} else {
			b.Low, b.High = min(b.Low, v), max(b.High, v)
		}
	}
	return b
}
