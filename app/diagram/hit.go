package diagram

import (
	"slices"

	"eventour/app/diagram/internal/geom"
)

// NodeAt returns the index of the topmost node at p, or else of the nearest within slack of it, or -1.
func (f *Figure) NodeAt(p Point, slack float64) int {
	found, nearest := -1, slack
	for i := range f.boxIndex.Within(Rect{Min: p, Max: p}.Grow(slack + 1)) {
		if d := max(0, f.boxes[i].Distance(p, f.boxes[i].radius)); d < nearest || d == nearest && i > found {
			found, nearest = i, d
		}
	}
	return found
}

// EdgesAt returns the edge whose label is at p, or else the nearest within slack of it, or none.
// There are several where p is on a line or a row that stands for several.
func (f *Figure) EdgesAt(p Point, slack float64) []int {
	var found []int
	for i := range f.routeIndex.Within(Rect{Min: p, Max: p}.Grow(slack + 1)) {
		r := &f.routes[i]
		switch l := r.label; {
		case l == nil:
		case l.crowded && r.chip().Contains(p), !l.crowded && l.Contains(p) && len(r.edges) == 1:
			return slices.Clone(r.edges)
		case !l.crowded && l.Contains(p):
			row := min(max(int((p.Y-l.Min.Y-2)/labelLeading), 0), len(l.lines)-1)
			if row == len(l.lines)-1 {
				return slices.Clone(r.edges[row:])
			}
			return []int{r.edges[row]}
		}
		if d := min(r.path.Distance(p), p.DistanceTo(r.path.End(), r.tip)); d <= slack {
			found, slack = r.edges, d
		}
	}
	return slices.Clone(found)
}

// NodesIn returns the indexes of the nodes that overlap r, in order.
func (f *Figure) NodesIn(r Rect) []int { return slices.Sorted(f.boxIndex.Within(r)) }

// EdgesIn returns the edges whose two ends lie in r, in order.
func (f *Figure) EdgesIn(r Rect) []int {
	var edges []int
	for i := range f.routeIndex.Within(r) {
		if route := &f.routes[i]; r.Contains(route.path.Start()) && r.Contains(route.tip) {
			edges = append(edges, route.edges...)
		}
	}
	slices.Sort(edges)
	return edges
}

// FreePlace returns the centre nearest to p where a node with a name of usual length would stand clear of the others.
func (f *Figure) FreePlace(p Point) Point {
	shift, _ := f.boxIndex.FreeNear(geom.Around(p, geom.Pt(170, 100)), geom.Pt(60, 40), 40)
	return p.Add(shift)
}
