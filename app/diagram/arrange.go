package diagram

import (
	"cmp"
	"context"
	"slices"

	"eventour/app/diagram/internal/geom"
	"eventour/app/diagram/internal/layered"
	"eventour/app/diagram/internal/mesh"
)

// polishWork is shared out among the tries at polishing, each of which costs about the square of the diagram's size.
const polishWork = 1_500_000

// mostMeshed is the number of nodes up to which a graph that reads badly in columns is tried as a mesh.
const mostMeshed = 80

// arrange lays d out afresh.
func arrange(ctx context.Context, d draft) (bool, error) {
	if len(d.Nodes) == 0 {
		return false, ctx.Err()
	}
	f := outline(d.Scene)
	f.straighten()
	g := f.layeredGraph()
	centres, err := f.bestLayout(ctx, g)
	if err == nil && len(f.boxes) <= mostMeshed && len(f.routes) <= mostLines {
		centres, err = f.orMesh(ctx, g, centres)
	}
	if err != nil {
		return false, err
	}
	return true, f.finish(ctx, centres)
}

// orMesh returns a mesh in place of a layout in columns that has many faults, if it reads better.
func (f *Figure) orMesh(ctx context.Context, g *layered.Graph, columns []Point) ([]Point, error) {
	cost, err := f.judge(ctx, columns)
	if err != nil || f.faults() < float64(max(12, 2*len(f.boxes))) {
		return columns, err
	}
	meshed, err := mesh.Layout(ctx, g)
	if err != nil {
		return nil, err
	}
	if other, err := f.judge(ctx, meshed); err != nil || other < cost {
		return meshed, err
	}
	return columns, nil
}

// finish puts the nodes at centres and routes the edges. It stretches the layout, within reason, while much collides.
func (f *Figure) finish(ctx context.Context, centres []Point) error {
	rounds := untangleWork / (len(f.routes) + 1)
	for stretches := 0; ; stretches++ {
		f.moveNodes(centres)
		if err := f.reroute(ctx); err != nil || len(f.routes) > mostJudged {
			return err
		}
		// A large figure can afford to be untangled only once, so that waits until it has room.
		few := rounds < 2*untangleRounds
		roomy := f.crowded() <= len(f.routes)/8+1 && (!few || stretches >= 2 || f.collisions().labels <= len(f.routes)/4)
		if len(f.routes) <= mostLines && (roomy || stretches == 4) {
			if _, err := f.untangle(ctx, true); err != nil || few {
				return err
			}
			rounds -= untangleRounds
		}
		if c := f.collisions(); stretches == 4 || c.crowded == 0 && (c.labels <= len(f.routes)/12 || len(f.routes) > mostLines) {
			return nil
		}
		for i, p := range centres {
			centres[i] = stretched(p, geom.Pt(1.06, 1.18)).Round()
		}
	}
}

// bestLayout polishes the layered layouts, the most promising first, and returns the one that then reads best.
func (f *Figure) bestLayout(ctx context.Context, g *layered.Graph) ([]Point, error) {
	if len(f.boxes) == 2 && f.boxes[0].shape == Entry { // an empty graph, with room to draw in
		return []Point{{}, {X: 640}}, nil
	}
	layouts, err := layered.Layouts(ctx, g)
	if err != nil {
		return nil, err
	}
	type candidate struct {
		centres []Point
		cost    float64
	}
	candidates := make([]candidate, len(layouts))
	for i, centres := range layouts {
		candidates[i].centres = centres
		if candidates[i].cost, err = f.judge(ctx, centres); err != nil {
			return nil, err
		}
	}
	byCost := func(a, b candidate) int { return cmp.Compare(a.cost, b.cost) }
	slices.SortStableFunc(candidates, byCost)
	size := len(f.boxes) + len(f.routes) + 20
	p := polisher{f, g.Nodes, polishWork / size / size}
	for i := 0; i < min(len(candidates), 3) && p.tries >= len(f.boxes); i++ {
		c := &candidates[i]
		if c.centres, c.cost, err = p.polish(ctx, c.centres, c.cost); err != nil {
			return nil, err
		}
	}
	return slices.MinFunc(candidates, byCost).centres, nil
}

// straighten takes every bend out of a figure that is being laid out.
func (f *Figure) straighten() {
	for i := range f.scene.Edges {
		f.scene.Edges[i].Bend, f.scene.Edges[i].Via = 0, nil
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
