package diagram

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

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
	// mostLines is the number of routes up to which labels keep off the lines of others.
	mostLines = 400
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
		lines = typeset.Wrap(all[edges[0]].Label, labelSize, rowWidth/1.5, 4)
	default:
		return nil
	}
	return labelFor(lines)
}

func fitsARow(text string) bool {
	return text != "" && !strings.Contains(text, "\n") && typeset.Width(text, labelSize) <= rowWidth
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
func (r *route) chip() Rect { return geom.Around(r.path.At(r.label.spot.t), geom.Pt(20, 14)) }

// labelAt returns where the route's label would be at a spot.
func (r *route) labelAt(s spot) Rect {
	size, normal := r.label.Size(), r.path.Tangent(s.t).Unit().Left()
	clearance := (math.Abs(normal.X)*size.X+math.Abs(normal.Y)*size.Y)/2 + 2
	return geom.Around(r.path.At(s.t).Add(normal.Mul(s.side*clearance)), size)
}

// spots appends the places for the route's label, best first.
func (r *route) spots(list []spot) []spot {
	outer := math.Copysign(1, r.bend)
	if r.isLoop() {
		return append(list, spot{0.55, outer}, spot{0.3, outer}, spot{0.8, outer}, spot{0.2, outer}, spot{0.9, outer})
	}
	// A label across a short edge would hide it.
	chord, size := r.path.End().Sub(r.path.Start()), r.label.Size()
	short := len(r.via) == 0 && math.Abs(chord.X) < size.X+36 && math.Abs(chord.Y) < size.Y+36
	for _, t := range [...]float64{0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74, 0.18, 0.82, 0.12, 0.88} {
		if !short {
			list = append(list, spot{t, 0})
		}
		list = append(list, spot{t, outer}, spot{t, -outer})
	}
	for _, t := range r.path.Corners() {
		list = append(list, spot{t, 0})
	}
	return list
}

// placeLabels gives each label the best spot that covers no node and no earlier label. In a small figure, labels also
// keep off other routes.
func (f *Figure) placeLabels() {
	var labelled []int
	for i := range f.routes {
		if f.routes[i].label != nil {
			labelled = append(labelled, i)
		}
	}
	if len(labelled) == 0 {
		return
	}
	l := labeller{Figure: f}
	if len(f.routes) <= mostLines {
		l.lines = f.flatRoutes()
	}
	for _, i := range f.shortestFirst(labelled) {
		l.choose(i)
		l.reserve(&f.routes[i])
	}
}

// shortestFirst sorts routes by the distance between their nodes: the short ones have the least choice.
func (f *Figure) shortestFirst(routes []int) []int {
	spans := make([]float64, len(f.routes))
	for _, i := range routes {
		spans[i] = f.span(&f.routes[i])
	}
	slices.SortStableFunc(routes, func(a, b int) int { return cmp.Compare(spans[a], spans[b]) })
	return routes
}

func (f *Figure) flatRoutes() []geom.Polyline {
	lines := make([]geom.Polyline, len(f.routes))
	for i := range f.routes {
		lines[i] = f.routes[i].path.Flat()
	}
	return lines
}

// A labeller places the labels of a figure one by one.
type labeller struct {
	*Figure
	lines []geom.Polyline // by route, or none
	// loose, unless empty, marks the routes that may yet move out of a label's way.
	loose []bool
	taken geom.Index
	spots []spot
	tries int
}

// The costs of a label's spot, beside those of its rank and side, which come to less than 5.
const (
	lineHarm      = 5.0
	arrowheadHarm = 9.0
)

// choose puts a route's label at its best spot.
func (l *labeller) choose(route int) {
	r := &l.routes[route]
	if l.spots = r.spots(l.spots[:0]); l.tries > mostTries {
		l.spots = l.spots[:1]
	}
	best, least := l.spots[0], math.Inf(1)
	for rank, s := range l.spots {
		cost := float64(rank)/16 + math.Abs(s.side)*1.2
		if s.side*r.bend < 0 { // inside the bow, it could be taken for the label of the opposite edge
			cost += 1.2
		}
		if cost >= least {
			continue
		}
		l.tries++
		if at := r.labelAt(s); l.taken.Free(at.Grow(1)) && l.boxIndex.Free(at.Grow(1)) {
			if cost += l.harm(route, at, least-cost); cost < least {
				best, least = s, cost
			}
		}
	}
	r.label.spot, r.label.Rect, r.label.crowded = best, r.labelAt(best), math.IsInf(least, 1)
}

func (l *labeller) reserve(r *route) {
	if r.label.crowded {
		l.taken.Add(r.chip())
	} else {
		l.taken.Add(r.label.Rect)
	}
}

// harm returns the cost of what a route's label would cover at a place: other lines, or worse, arrowheads.
// It stops counting at enough.
func (l *labeller) harm(route int, at Rect, enough float64) (harm float64) {
	near := at.Grow(3)
	for i := 0; i < len(l.lines) && harm < enough; i++ {
		switch line := &l.lines[i]; {
		case near.Contains(line.Points[len(line.Points)-1]):
			harm += arrowheadHarm
		case i == route || !line.Meets(at):
		case l.loose != nil && l.loose[i]:
			harm += lineHarm / 2
		default:
			harm += lineHarm
		}
	}
	return harm
}
