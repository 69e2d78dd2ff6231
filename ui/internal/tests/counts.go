package tests

import (
	"context"

	"eventour/app/diagram"
	"eventour/app/edit"
	"eventour/app/task"
	"eventour/app/trace"
	"eventour/ui/internal/session"
)

// counts puts on each arc how often the tests within the budget walk it, whichever tab is in view.
type counts struct {
	on  bool
	job *session.Job
}

func (t *tab) showCounts(on bool) {
	t.counts.on = on
	t.count()
}

func (t *tab) count() {
	const layer = "walks"
	t.counts.job.Drop()
	a := t.s.Analysis()
	if !t.counts.on || t.s.Stale() || a == nil || a.Project == nil {
		t.s.SetLayer(layer, nil)
		return
	}
	tests := a.First(t.budget.n).Tests
	t.counts.job = session.Go(t.s, "Counting walks", func(ctx context.Context, _ task.Progress) (map[string]map[int]int, error) {
		return trace.EdgeCounts(ctx, a, tests)
	}, func(walked map[string]map[int]int, err error) {
		if t.s.Fail("Could not count the walks", err) {
			t.showCounts(false)
			return
		}
		t.s.SetLayer(layer, func(model string, _ []string) diagram.Overlay {
			counts := make([]int, edit.Arcs(a.Project, model))
			for edge, times := range walked[model] {
				counts[edge] = times
			}
			return diagram.Overlay{Counts: counts}
		})
	})
}
