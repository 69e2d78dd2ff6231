package esg

import "slices"

// components numbers the strongly connected components by Tarjan's algorithm, so that no arc leads to a higher number.
func components(next [][]int32) (component []int32, count int32) {
	component = slices.Repeat([]int32{-1}, len(next))
	low := make([]int32, len(next))
	var stack []int32
	var visit func(v int32)
	visit = func(v int32) {
		stack = append(stack, v)
		height := int32(len(stack))
		low[v] = height
		for _, w := range next[v] {
			if low[w] == 0 {
				visit(w)
			}
			if component[w] < 0 {
				low[v] = min(low[v], low[w])
			}
		}
		if low[v] == height {
			for _, w := range stack[height-1:] {
				component[w] = count
			}
			stack = stack[:height-1]
			count++
		}
	}
	for v := range next {
		if low[v] == 0 {
			visit(int32(v))
		}
	}
	return component, count
}
