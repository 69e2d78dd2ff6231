package esg

import (
	"context"
	"maps"
	"slices"
	"strconv"
)

// StandardAttributes is the number of attributes that every event has, x1 to x13.
const StandardAttributes = 13

// Attributes is a table with a row for each of [Model.Rows], unscaled.
type Attributes struct {
	// Names are x1 to x13, then the tester's own attributes in alphabetical order.
	Names  []string
	Values [][]float64
}

// The columns of the standard attributes.
const (
	distanceFromEntry = iota
	degree
	reachable
	beneath
	balance
	faultyPairs
	latestInWalk
	occurrences
	frequencyInWalks
	frequencyInTests
	graphNumber
	levelsBelow
	earliestInTest
)

// Attributes computes the 13 attributes of Gökçe, Belli, Eminli and Dinçer (2015) for a suite of the model.
// Those that depend on the suite are 0 for an event that no test holds.
func (m *Model) Attributes(ctx context.Context, tests []Test) (*Attributes, error) {
	own := map[string]bool{}
	for _, r := range m.rows {
		for name := range r.Event.Attributes {
			own[name] = true
		}
	}
	a := &Attributes{Values: make([][]float64, len(m.rows))}
	for x := range StandardAttributes {
		a.Names = append(a.Names, "x"+strconv.Itoa(x+1))
	}
	a.Names = append(a.Names, slices.Sorted(maps.Keys(own))...)
	cells := make([]float64, len(m.rows)*len(a.Names))
	for i, r := range m.rows {
		a.Values[i], cells = cells[:len(a.Names):len(a.Names)], cells[len(a.Names):]
		for x := StandardAttributes; x < len(a.Names); x++ {
			a.Values[i][x] = r.Event.Attributes[a.Names[x]]
		}
	}
	below := m.eventsBeneath()
	for number, l := range m.layers {
		reach, err := reachCounts(ctx, l.local)
		if err != nil {
			return nil, err
		}
		for v, dist := range distances(l.next, l.entry())[:l.entry()] {
			x := a.Values[int(l.firstRow)+v]
			in, out := len(l.previous[v]), len(l.next[v])
			x[distanceFromEntry], x[degree], x[balance] = float64(dist), float64(in+out), float64(in-out)
			x[reachable], x[faultyPairs] = float64(reach[v]), float64(l.faultyPairs(int32(v)))
			x[graphNumber], x[levelsBelow] = float64(number+1), float64(l.levels)
			if child := l.child[v]; child >= 0 {
				x[beneath] = float64(below[child])
			}
		}
	}
	return a, m.tally(ctx, tests, a.Values)
}

// faultyPairs counts the ordered pairs of events without an arc that v is part of.
func (l local) faultyPairs(v int32) int {
	pairs := 2*int(l.entry()) - 1
	for _, w := range l.next[v] {
		if w != l.exit() {
			pairs--
		}
	}
	for _, w := range l.previous[v] {
		if w != l.entry() && w != v {
			pairs--
		}
	}
	return pairs
}

// eventsBeneath counts for each layer the events in it and in the layers beneath it, each layer once.
func (m *Model) eventsBeneath() []int {
	totals, seen := make([]int, len(m.layers)), make([]int, len(m.layers))
	children := make([][]int32, len(m.layers))
	for i := range m.layers {
		children[i] = m.layers[i].children()
	}
	for top := 1; top < len(m.layers); top++ {
		for queue := []int32{int32(top)}; len(queue) > 0; queue = queue[1:] {
			totals[top] += len(m.layers[queue[0]].child)
			for _, child := range children[queue[0]] {
				if seen[child] != top {
					seen[child] = top
					queue = append(queue, child)
				}
			}
		}
	}
	return totals
}

// tally fills the columns that depend on the suite.
func (m *Model) tally(ctx context.Context, tests []Test, values [][]float64) error {
	inWalks, inTests := newFrequency(len(values)), newFrequency(len(values))
	// open holds the unfinished walk at each depth.
	var open [MaxLevels][]int32
	closeFrom := func(depth int32) {
		for ; depth < MaxLevels && len(open[depth]) > 0; depth++ {
			inWalks.add(open[depth])
			open[depth] = open[depth][:0]
		}
	}
	var visits []Visit
	var rows []int32
	for _, t := range tests {
		if err := ctx.Err(); err != nil {
			return err
		}
		visits, rows = m.Expand(visits[:0], t.Events), rows[:0]
		for i, v := range visits {
			closeFrom(v.Depth + 1)
			open[v.Depth], rows = append(open[v.Depth], v.Row), append(rows, v.Row)
			x := values[v.Row]
			x[latestInWalk] = max(x[latestInWalk], float64(len(open[v.Depth])))
			if x[occurrences]++; x[occurrences] == 1 || float64(i+1) < x[earliestInTest] {
				x[earliestInTest] = float64(i + 1)
			}
		}
		closeFrom(0)
		inTests.add(rows)
	}
	for row, x := range values {
		x[frequencyInWalks], x[frequencyInTests] = inWalks.mean(row), inTests.mean(row)
	}
	return nil
}

// A frequency gathers, for each row, the mean of occurrences ÷ length over the sequences that contain it.
type frequency struct {
	rows      []share
	sequences int
}

type share struct {
	sum                  float64
	containing, lastSeen int
}

func newFrequency(rows int) *frequency { return &frequency{rows: make([]share, rows)} }

func (f *frequency) add(sequence []int32) {
	f.sequences++
	for _, row := range sequence {
		s := &f.rows[row]
		if s.sum += 1 / float64(len(sequence)); s.lastSeen != f.sequences {
			s.lastSeen = f.sequences
			s.containing++
		}
	}
}

func (f *frequency) mean(row int) float64 {
	return f.rows[row].sum / float64(max(f.rows[row].containing, 1))
}
