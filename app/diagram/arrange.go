package diagram

import "context"

func (d draft) settled() *Scene {
	_, _ = place(context.Background(), d)
	return d.Scene
}

func place(ctx context.Context, d draft) (changed bool, err error) {
	for i, placed := range d.placed {
		if !placed {
			d.Nodes[i].At, changed = Point{X: float64(i%5) * 170, Y: float64(i/5) * 90}, true
		}
	}
	return changed, ctx.Err()
}

func spread(ctx context.Context, d draft) (bool, error) { return place(ctx, d) }

func arrange(ctx context.Context, d draft) (bool, error) {
	clear(d.placed)
	return place(ctx, d)
}
