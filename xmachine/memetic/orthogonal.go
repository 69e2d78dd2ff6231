package memetic

import "math/bits"

// Orthogonal returns a two-level orthogonal array with the given number of columns and at least the given number of
// rows: any two columns show each pair of levels equally often. It is a Sylvester Hadamard matrix without its first
// column, where the entry of row r and column c is negative, here true, when r and c share an odd number of bits.
func Orthogonal(rows, columns int) [][]bool {
	order := 1 << bits.Len(uint(max(rows-1, columns)))
	// The columns numbered by a power of two go first, so that few columns still give rows that all differ.
	var chosen []int
	for _, basic := range []bool{true, false} {
		for c := 1; c < order; c++ {
			if (c&(c-1) == 0) == basic {
				chosen = append(chosen, c)
			}
		}
	}
	array := make([][]bool, order)
	for r := range array {
		array[r] = make([]bool, columns)
		for k := range columns {
			array[r][k] = bits.OnesCount(uint(r&chosen[k]))%2 == 1
		}
	}
	return array
}
