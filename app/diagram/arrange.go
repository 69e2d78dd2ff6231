package diagram

import (
	"context"
	"math"
	"slices"

	"eventour/app/diagram/internal/geom"
	"eventour/app/diagram/internal/layered"
)

// mostJudged is the number of routes up to which layouts are compared as they would be drawn, crossings and all.
const mostJudged = 500

// arrange lays d out afresh: it tries several layered layouts, and keeps the one that reads best.
func arrange(ctx context.Context, d draft) (bool, error) {
	f := outline(d.Scene)
	f.straighten()
	layouts, err := layered.Layouts(ctx, f.layeredGraph())
	if err != nil {
		return false, err
	}
	var best []Point
	least, judged := math.Inf(1), len(f.routes) <= mostJudged
	for _, centres := range layouts {
		f.moveNodes(centres)
		faults := 0.0
		if judged {
			if err := f.reroute(ctx); err != nil {
				return false, err
			}
			faults = f.faults()
		}
		if cost := f.cost(faults); cost < least {
			best, least = centres, cost
		}
	}
	if len(d.Nodes) == 2 && d.Nodes[0].Shape == Entry { // an empty graph, with room to draw in
		best = []Point{{}, {X: 640}}
	}
	// Labels that find no room get it by stretching, within reason.
	for stretches := 0; ; stretches++ {
		f.moveNodes(best)
		if err := f.reroute(ctx); err != nil || !judged || stretches == 4 || f.crowded() == 0 {
			return len(d.Nodes) > 0, err
		}
		for i, p := range best {
			best[i] = geom.Pt(p.X*1.06, p.Y*1.18).Round()
		}
	}
}

// straighten takes every bend out of a figure that is being laid out.
func (f *Figure) straighten() {
	for i := range f.scene.Edges {
		f.scene.Edges[i].Bend = 0
	}
	f.gatherRoutes()
}

func (f *Figure) moveNodes(centres []Point) {
	for i, at := range centres {
		f.scene.Nodes[i].At = at
		f.boxes[i].moveTo(at)
	}
}

// reroute chooses every bend anew.
func (f *Figure) reroute(ctx context.Context) error {
	f.straighten()
	if _, err := f.bendRound(ctx); err != nil {
		return err
	}
	if len(f.routes) <= mostJudged {
		f.trace()
	}
	return ctx.Err()
}

// layeredGraph gives each node room for its loops, and for a share of the labels on either side.
func (f *Figure) layeredGraph() *layered.Graph {
	g := &layered.Graph{Nodes: make([]layered.Node, len(f.boxes)), First: -1, Last: -1}
	for i := range f.boxes {
		b := &f.boxes[i]
		g.Nodes[i] = layered.Node{Width: b.Size().X, Above: b.Size().Y / 2, Below: b.Size().Y / 2}
		switch b.shape {
		case Entry, InitialState:
			g.First = i
		case Exit:
			g.Last = i
		}
	}
	labels := make([]float64, len(f.boxes))
	for _, r := range f.routes {
		var size Point
		if r.label != nil {
			size = r.label.Size()
		}
		if r.from == r.to {
			n := &g.Nodes[r.from]
			n.Width, n.Above = max(n.Width, size.X), max(n.Above, f.boxes[r.from].Size().Y/2+r.bend+size.Y-8)
			continue
		}
		g.Edges = append(g.Edges, layered.Edge{From: r.from, To: r.to, Label: size})
		labels[r.from] += size.Y
		labels[r.to] += size.Y
	}
	for i, height := range labels {
		g.Nodes[i].Below += min(height/3, 90)
	}
	return g
}

// cost judges a layout by its faults, by its edges' length and direction, and by how far one must zoom out to see it.
func (f *Figure) cost(faults float64) float64 {
	cost, bounds := faults+float64(len(f.boxes)), Rect{}
	for i := range f.boxes {
		bounds = bounds.Union(f.boxes[i].Rect)
	}
	for _, r := range f.routes {
		way := f.boxes[r.to].Centre().Sub(f.boxes[r.from].Centre())
		if cost += (way.Len() + 2*math.Abs(r.bend)) / 250; way.X <= 0 {
			cost += 0.6
		}
	}
	return cost * math.Sqrt(max(1, bounds.Size().X/1100, bounds.Size().Y*layered.Aspect/1100))
}

// faults weighs the crossings, the routes through nodes and the labels without room of a traced figure.
func (f *Figure) faults() float64 {
	faults := 2 * float64(f.crowded())
	lines := make([][]Point, len(f.routes))
	for i := range f.routes {
		r := &f.routes[i]
		lines[i] = r.curve.Flatten(nil, 8)
		for j := range f.routeIndex.Within(f.routeIndex.Rect(i)) {
			if j < i && geom.Cross(lines[i], lines[j]) {
				faults += 0.7
			}
		}
		for n := range f.boxIndex.Within(f.routeIndex.Rect(i)) {
			if n != r.from && n != r.to && r.curve.Meets(f.boxes[n].Rect) {
				faults += 4
			}
		}
	}
	return faults
}

func (f *Figure) crowded() int {
	return len(slices.DeleteFunc(slices.Clone(f.routes), func(r route) bool { return r.label == nil || !r.label.crowded }))
}
