package diagram

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"eventour/app/diagram/internal/geom"
	"eventour/app/diagram/internal/typeset"
)

// A label is the text of a route: the wrapped label of one edge, or a row for each edge of a bundle.
type label struct {
	Rect
	lines []string
	spot  spot
	// crowded says that there was no room, so that only a chip is drawn until the edge is singled out.
	crowded bool
}

// A spot is a place by a route: t of the way along it, and on its left (1), on its right (-1) or across it (0).
type spot struct{ t, side float64 }

const (
	labelSize    = 11.5
	labelLeading = 15.0
	rowWidth     = 230.0
	// mostRows is the height of a bundle's label, whose last row then counts the edges left out.
	mostRows = 8
	// mostTries bounds the search for free spots in one figure; labels after that get one try each.
	mostTries = 60_000
)

func labelOf(all []Edge, edges []int) *label {
	var lines []string
	switch {
	case len(edges) > 1:
		for _, e := range edges[:min(len(edges), mostRows)] {
			lines = append(lines, typeset.Shorten(all[e].Label, labelSize, rowWidth))
		}
		if len(edges) > mostRows {
			lines[mostRows-1] = fmt.Sprintf("and %d more", len(edges)-mostRows+1)
		}
	case all[edges[0]].Label != "":
		lines = typeset.Wrap(all[edges[0]].Label, labelSize, rowWidth/1.5, 3)
	default:
		return nil
	}
	return labelFor(lines)
}

func labelFor(lines []string) *label {
	size := geom.Pt(math.Ceil(typeset.Widest(lines, labelSize))+10, float64(len(lines))*labelLeading+4)
	return &label{Rect: Rect{Max: size}, lines: lines}
}

// row returns the middle of a row, or of the whole label for -1.
func (l *label) row(i int) Point {
	if i < 0 || l.crowded {
		return l.Centre()
	}
	return geom.Pt(l.Centre().X, l.Min.Y+2+(float64(i)+0.5)*labelLeading)
}

// rowOf returns the row of a bundle's label that stands for an edge, and -1 where the route is no bundle.
func (r *route) rowOf(edge int) int {
	if len(r.edges) == 1 {
		return -1
	}
	return min(slices.Index(r.edges, edge), mostRows-1)
}

// chip is what is drawn of a crowded label.
func (r *route) chip() Rect { return geom.Around(r.curve.At(r.label.spot.t), geom.Pt(20, 14)) }

// labelAt returns where the route's label would be at a spot.
func (r *route) labelAt(s spot) Rect {
	size, normal := r.label.Size(), r.curve.Tangent(s.t).Unit().Left()
	clearance := (math.Abs(normal.X)*size.X+math.Abs(normal.Y)*size.Y)/2 + 2
	return geom.Around(r.curve.At(s.t).Add(normal.Mul(s.side*clearance)), size)
}

// spots appends the places for the route's label, best first.
func (r *route) spots(list []spot) []spot {
	outer := math.Copysign(1, r.bend)
	if r.from == r.to {
		return append(list, spot{0.55, outer}, spot{0.3, outer}, spot{0.8, outer}, spot{0.2, outer}, spot{0.9, outer})
	}
	// A label across a short edge would hide it.
	chord, size := r.curve[3].Sub(r.curve[0]), r.label.Size()
	short := math.Abs(chord.X) < size.X+36 && math.Abs(chord.Y) < size.Y+36
	for _, t := range [...]float64{0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74, 0.18, 0.82} {
		if !short {
			list = append(list, spot{t, 0})
		}
		list = append(list, spot{t, outer}, spot{t, -outer})
	}
	return list
}

// placeLabels gives each label the best spot that covers no node and no earlier label. Short routes, which have the
// least choice, go first. In a small figure, labels also keep off other routes.
func (f *Figure) placeLabels() {
	var labelled []*route
	for i := range f.routes {
		if f.routes[i].label != nil {
			labelled = append(labelled, &f.routes[i])
		}
	}
	span := func(r *route) float64 { return r.tip.Sub(r.curve[0]).Len() }
	slices.SortStableFunc(labelled, func(a, b *route) int { return cmp.Compare(span(a), span(b)) })
	var others []route
	if len(f.routes) <= 150 {
		others = f.routes
	}
	var taken geom.Index
	var spots []spot
	tries := 0
	for _, r := range labelled {
		if spots = r.spots(spots[:0]); tries > mostTries {
			spots = spots[:1]
		}
		best, least := spots[0], math.Inf(1)
		for rank, s := range spots {
			cost := float64(rank)/12 + math.Abs(s.side)*0.6
			if s.side*r.bend < 0 { // inside the bow, it could be taken for the label of the opposite edge
				cost += 1.2
			}
			if cost >= least {
				continue
			}
			tries++
			if at := r.labelAt(s); taken.Free(at.Grow(1)) && f.boxIndex.Free(at.Grow(1)) {
				if cost += r.hiddenBy(at, others); cost < least {
					best, least = s, cost
				}
			}
		}
		r.label.spot, r.label.Rect, r.label.crowded = best, r.labelAt(best), math.IsInf(least, 1)
		if r.label.crowded {
			taken.Add(r.chip())
		} else {
			taken.Add(r.label.Rect)
		}
	}
}

// hiddenBy returns the harm that r's label would do at a place: covering another line, or worse, an arrowhead.
func (r *route) hiddenBy(at Rect, routes []route) (harm float64) {
	for i := range routes {
		switch other := &routes[i]; {
		case at.Grow(3).Contains(other.curve[3]):
			harm += 3
		case other != r && other.curve.Bounds().Grow(1).Overlaps(at) && other.curve.Meets(at):
			harm += 0.8
		}
	}
	return harm
}
