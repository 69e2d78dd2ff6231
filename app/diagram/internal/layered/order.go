package layered

import (
	"cmp"
	"context"
	"slices"
)

// layers holds the graph with each long edge cut into a chain of stand-ins, one in each column that it passes.
// Cells below len(Graph.Nodes) are the nodes themselves.
type layers struct {
	*Graph
	cells   []cell
	columns [][]int
}

type cell struct {
	Node
	column, row int
	// sides holds the neighbours in the column to the left, and those in the column to the right.
	sides [2][]int
	y     float64
}

// mostStandIns bounds the stand-ins for each node. The longest edges get none, and have no say in the order.
const mostStandIns = 4

func layersOf(g *Graph, column []int) *layers {
	l := &layers{Graph: g, columns: make([][]int, slices.Max(column)+1)}
	for v, n := range g.Nodes {
		l.add(n, column[v])
	}
	type link struct{ left, right int }
	var links []link
	labels := map[link]float64{}
	for _, e := range g.Edges {
		k := link{e.From, e.To}
		if column[k.left] > column[k.right] {
			k = link{e.To, e.From}
		}
		if _, seen := labels[k]; !seen && column[k.left] != column[k.right] {
			links = append(links, k)
		}
		labels[k] += e.Label.Y
	}
	span := func(k link) int { return column[k.right] - column[k.left] }
	slices.SortStableFunc(links, func(a, b link) int { return cmp.Compare(span(a), span(b)) })
	for _, k := range links {
		if len(l.cells)+span(k) > (1+mostStandIns)*len(g.Nodes)+500 {
			break
		}
		previous := k.left
		for c := column[k.left] + 1; c <= column[k.right]; c++ {
			next := k.right
			if c < column[k.right] {
				half := min(labels[k]/2, 20)
				next = l.add(Node{Above: half, Below: half}, c)
			}
			l.cells[previous].sides[1] = append(l.cells[previous].sides[1], next)
			l.cells[next].sides[0] = append(l.cells[next].sides[0], previous)
			previous = next
		}
	}
	return l
}

func (l *layers) add(n Node, column int) int {
	l.cells = append(l.cells, cell{Node: n, column: column, row: len(l.columns[column])})
	l.columns[column] = append(l.columns[column], len(l.cells)-1)
	return len(l.cells) - 1
}

// sweep calls visit for each column and the side on which its neighbour has just been visited:
// from left to right in even rounds, and back in odd ones.
func (l *layers) sweep(ctx context.Context, round int, visit func(column []int, side int)) error {
	for i := range l.columns {
		if round%2 == 1 {
			i = len(l.columns) - 1 - i
		}
		visit(l.columns[i], round%2)
	}
	return ctx.Err()
}

// untangle sorts each column by the mean row of its neighbours and swaps adjacent cells where that helps,
// to and fro, and keeps the order with the fewest crossings.
func (l *layers) untangle(ctx context.Context) error {
	best, fewest := make([]int, len(l.cells)), -1
	keys := make([]float64, len(l.cells))
	for round := range min(24, 4+100_000/len(l.cells)) {
		if err := l.sweep(ctx, round, func(column []int, side int) { l.sortColumn(column, side, keys) }); err != nil {
			return err
		}
		for pass := range 2 {
			if err := l.sweep(ctx, pass, func(column []int, _ int) { l.swapNeighbours(column, round%4 >= 2) }); err != nil {
				return err
			}
		}
		if crossings := l.crossings(); fewest < 0 || crossings < fewest {
			fewest = crossings
			for v := range l.cells {
				best[v] = l.cells[v].row
			}
		}
		if fewest == 0 {
			break
		}
	}
	for v, row := range best {
		l.cells[v].row, l.columns[l.cells[v].column][row] = row, v
	}
	return nil
}

// sortColumn leaves cells without neighbours on that side where they are.
func (l *layers) sortColumn(column []int, side int, keys []float64) {
	var moving []int
	for _, v := range column {
		if neighbours := l.cells[v].sides[side]; len(neighbours) > 0 {
			sum := 0
			for _, w := range neighbours {
				sum += l.cells[w].row
			}
			keys[v], moving = float64(sum)/float64(len(neighbours)), append(moving, v)
		}
	}
	slices.SortFunc(moving, func(v, w int) int { return cmp.Or(cmp.Compare(keys[v], keys[w]), l.cells[v].row-l.cells[w].row) })
	for row, v := range column {
		if len(l.cells[v].sides[side]) > 0 {
			column[row], moving = moving[0], moving[1:]
			l.cells[column[row]].row = row
		}
	}
}

// swapNeighbours also makes swaps that change nothing if onTies is set, which leads out of local minima.
func (l *layers) swapNeighbours(column []int, onTies bool) {
	for row := 1; row < len(column); row++ {
		upper, lower := &l.cells[column[row-1]], &l.cells[column[row]]
		gain, crossed := 0, false
		for side := range 2 {
			if len(upper.sides[side])*len(lower.sides[side]) > 400 {
				continue
			}
			for _, v := range upper.sides[side] {
				for _, w := range lower.sides[side] {
					order := cmp.Compare(l.cells[v].row, l.cells[w].row)
					gain, crossed = gain+order, crossed || order > 0
				}
			}
		}
		if gain > 0 || gain == 0 && crossed && onTies {
			column[row-1], column[row], upper.row, lower.row = column[row], column[row-1], row, row-1
		}
	}
}

// crossings counts the pairs of edges that cross between adjacent columns, as inversions in a Fenwick tree.
func (l *layers) crossings() int {
	total := 0
	for c := 1; c < len(l.columns); c++ {
		tree, entered := make([]int, len(l.columns[c])+1), 0
		for _, v := range l.columns[c-1] {
			for _, w := range l.cells[v].sides[1] {
				total += entered
				for i := l.cells[w].row + 1; i > 0; i &= i - 1 {
					total -= tree[i]
				}
			}
			for _, w := range l.cells[v].sides[1] {
				entered++
				for i := l.cells[w].row + 1; i < len(tree); i += i & -i {
					tree[i]++
				}
			}
		}
	}
	return total
}
