package layered

import (
	"math"
	"slices"
)

// A network is a graph's edges by node, but for those into First or at Last, whose columns are fixed.
type network struct {
	*Graph
	out, in [][]int
	roots   []int // every node, in the order in which searches start from them
}

func networkOf(g *Graph) *network {
	n := &network{Graph: g, out: make([][]int, len(g.Nodes)), in: make([][]int, len(g.Nodes))}
	for _, e := range g.Edges {
		if e.To != g.First && e.From != g.Last && e.To != g.Last {
			n.out[e.From], n.in[e.To] = append(n.out[e.From], e.To), append(n.in[e.To], e.From)
		}
	}
	if g.First >= 0 {
		n.roots = append(n.roots, g.First)
	}
	for _, sources := range []bool{true, false} {
		for v := range g.Nodes {
			if v != g.First && (len(n.in[v]) == 0) == sources {
				n.roots = append(n.roots, v)
			}
		}
	}
	return n
}

// depthOrder lists the nodes in reverse postorder, in which only edges that close a cycle lead backwards.
func (n *network) depthOrder() []int {
	var order, stack []int
	seen, done := make([]bool, len(n.Nodes)), make([]int, len(n.Nodes))
	for _, root := range n.roots {
		if !seen[root] {
			seen[root], stack = true, append(stack, root)
		}
		for len(stack) > 0 {
			v := stack[len(stack)-1]
			if done[v] == len(n.out[v]) {
				order, stack = append(order, v), stack[:len(stack)-1]
				continue
			}
			w := n.out[v][done[v]]
			if done[v]++; !seen[w] {
				seen[w], stack = true, append(stack, w)
			}
		}
	}
	slices.Reverse(order)
	return order
}

// patientOrder lists each node after all its predecessors where it can. Where a cycle forbids that, it goes on with
// the node that was reached first, which keeps the layout shallow.
func (n *network) patientOrder() []int {
	var order, ready, reached []int
	listed, arrived := make([]bool, len(n.Nodes)), make([]int, len(n.Nodes))
	for _, v := range n.roots {
		if len(n.in[v]) == 0 {
			ready = append(ready, v)
		}
	}
	for roots := n.roots; len(order) < len(n.Nodes); {
		queue := &roots
		if len(ready) > 0 {
			queue = &ready
		} else if len(reached) > 0 {
			queue = &reached
		}
		v := (*queue)[0]
		if *queue = (*queue)[1:]; listed[v] {
			continue
		}
		listed[v], order = true, append(order, v)
		for _, w := range n.out[v] {
			if arrived[w]++; arrived[w] == len(n.in[w]) {
				ready = append(ready, w)
			} else if arrived[w] == 1 {
				reached = append(reached, w)
			}
		}
	}
	return order
}

// columns puts each node to the right of its neighbours that come earlier in order, and then draws it towards the
// later ones where they are more.
func (n *network) columns(order []int) []int {
	place, column := make([]int, len(order)), make([]int, len(order))
	for i, v := range order {
		place[v] = i
	}
	later, earlier := make([][]int, len(order)), make([]int, len(order))
	for _, v := range order {
		if v != n.First {
			column[v] = max(column[v], 1)
		}
		for _, w := range slices.Concat(n.out[v], n.in[v]) {
			if place[w] > place[v] {
				later[v], column[w] = append(later[v], w), max(column[w], column[v]+1)
				earlier[w]++
			}
		}
	}
	for _, v := range slices.Backward(order) {
		if len(later[v]) > earlier[v] && v != n.First {
			column[v] = math.MaxInt
			for _, w := range later[v] {
				column[v] = min(column[v], column[w]-1)
			}
		}
	}
	return column
}

// distances gives each node its distance from the start as its column. Edges may then lie within a column.
func (n *network) distances() []int {
	column := make([]int, len(n.Nodes))
	for _, root := range n.roots {
		if column[root] > 0 {
			continue
		}
		if column[root] = 2; root == n.First {
			column[root] = 1
		}
		for queue := []int{root}; len(queue) > 0; queue = queue[1:] {
			for _, w := range n.out[queue[0]] {
				if column[w] == 0 {
					column[w], queue = column[queue[0]]+1, append(queue, w)
				}
			}
		}
	}
	return column
}

// finish sets First and Last apart, splits columns that are too tall, and numbers the columns from 0 without gaps.
func (n *network) finish(column []int) []int {
	end := slices.Max(column) + 1
	if n.First >= 0 {
		column[n.First] = 0
	}
	if n.Last >= 0 {
		column[n.Last] = end
	}
	members := make([][]int, end+1)
	for v, c := range column {
		members[c] = append(members[c], v)
	}
	tallest, next := max(16, int(1.5*math.Sqrt(float64(len(column))))), 0
	for _, nodes := range members {
		parts := (len(nodes) + tallest - 1) / tallest
		for i, v := range nodes {
			column[v] = next + i*parts/len(nodes)
		}
		next += parts
	}
	return column
}
