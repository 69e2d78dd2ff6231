package cluster

import (
	"fmt"
	"math"
	"slices"

	"eventour/prioritize/internal/kmeans"
)

// largest bounds a value, so that sums of squares stay finite.
const largest = 1e50

// rounding is the relative spread of a column that is constant but for rounding error, which scaling would blow up.
const rounding = 1e-11

// Scaling says how attributes become the values that are clustered.
type Scaling struct {
	// Raw leaves the values as they are, Reversed columns too. Weights still apply.
	Raw bool
	// Reversed lists the columns, from 0, whose least value becomes 1 and whose greatest becomes 0.
	Reversed []int
	// Weights multiply the scaled columns. Columns beyond the last weight have weight 1.
	Weights []float64
}

// Scale returns a copy of rows with each column scaled to [0, 1], a constant one to 0, and then weighted.
func Scale(rows [][]float64, s Scaling) ([][]float64, error) {
	if err := check(rows); err != nil || len(rows) == 0 {
		return nil, err
	}
	columns := len(rows[0])
	if len(s.Weights) > columns {
		return nil, fmt.Errorf("there are %d weights for %d attributes", len(s.Weights), columns)
	}
	for j, weight := range s.Weights {
		if !(weight >= 0 && weight <= largest) {
			return nil, fmt.Errorf("weight %d is %g; it must be from 0 to %g", j+1, weight, largest)
		}
	}
	return scale(rows, s), nil
}

func scale(rows [][]float64, s Scaling) [][]float64 {
	columns := len(rows[0])
	low, high := slices.Clone(rows[0]), slices.Clone(rows[0])
	for _, row := range rows {
		for j, v := range row {
			low[j], high[j] = min(low[j], v), max(high[j], v)
		}
	}
	scaled := kmeans.Table(len(rows), columns)
	for j := range columns {
		weight, reversed := 1.0, slices.Contains(s.Reversed, j)
		if j < len(s.Weights) {
			weight = s.Weights[j]
		}
		for i, row := range rows {
			switch {
			case s.Raw:
				scaled[i][j] = weight * row[j]
			case high[j]-low[j] <= rounding*math.Abs(high[j]):
			case reversed:
				scaled[i][j] = weight * ((high[j] - row[j]) / (high[j] - low[j]))
			default:
				scaled[i][j] = weight * ((row[j] - low[j]) / (high[j] - low[j]))
			}
		}
	}
	return scaled
}

func check(rows [][]float64) error {
	for i, row := range rows {
		if len(row) != len(rows[0]) {
			return fmt.Errorf("row %d has %d attributes, and the first has %d", i+1, len(row), len(rows[0]))
		}
		for j, v := range row {
			if !(math.Abs(v) <= largest) {
				return fmt.Errorf("attribute %d of row %d is %g; it must be a number within ±%g", j+1, i+1, v, largest)
			}
		}
	}
	return nil
}
