package esg

import "slices"

// A Visit is one item of a test's expanded form, which names each compound event before the steps inside it.
type Visit struct {
	// Row is the event's position in [Model.Rows].
	Row int32
	// Depth is the number of compound events around it.
	Depth int32
	// Step is the position in the test of the plain event, or of the first one inside a compound event.
	Step int32
}

// Expand appends the expanded form of a sequence of plain events to visits.
func (m *Model) Expand(visits []Visit, events []int32) []Visit {
	if len(m.layers) == 1 {
		for i, v := range events {
			visits = append(visits, Visit{Row: v, Step: int32(i)})
		}
		return visits
	}
	var buffer [MaxLevels]int32
	for i, v := range events {
		stay := 0
		if i > 0 {
			stay = m.stays(events[i-1], v)
		}
		for depth, row := range m.appendPath(buffer[:0], v)[stay:] {
			visits = append(visits, Visit{Row: row, Depth: int32(stay + depth), Step: int32(i)})
		}
	}
	return visits
}

// stays returns how many compound events a step from one plain event to another stays inside.
// Without an arc, as in a faulty pair, it stays inside all that hold both.
func (m *Model) stays(from, to int32) int {
	if k, ok := slices.BinarySearch(m.next[from], to); ok {
		return int(m.stay[from][k])
	}
	a, b := m.Path(from), m.Path(to)
	shared := 0
	for shared < min(len(a), len(b))-1 && a[shared] == b[shared] {
		shared++
	}
	return shared
}
