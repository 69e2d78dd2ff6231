package tests

import (
	"context"

	"fyne.io/fyne/v2"

	"eventour/app"
	"eventour/app/model"
	"eventour/app/task"
	"eventour/ui/internal/grid"
	"eventour/ui/internal/session"
)

// A path is the way that the chosen test takes through the diagrams.
type path struct {
	job *session.Job
	grid.Way
	variables variables
}

// trace works out the chosen test's way and score in the background, since a test can have millions of steps.
func (t *tab) trace() {
	t.path.job.Drop()
	// The names stay, so that their column does not come and go.
	t.path.variables.values = nil
	if t.detail.test == nil {
		t.traced(grid.Way{}, nil)
		return
	}
	type found struct {
		way       grid.Way
		shares    []app.Share
		variables variables
	}
	// The old path stays lit meanwhile, or the diagram would flash; but it is not stepped through.
	a, test := t.a, *t.detail.test
	t.path.Way = t.path.Frozen()
	t.fillScore(nil)
	t.path.job = session.Go(t.s, "Following the test", func(context.Context, task.Progress) (f found, _ error) {
		if f.way = grid.WayOf(a.Moves(test)); scoredByEvents(a) {
			f.shares = a.Shares(test)
		}
		if stateful, ok := a.Model.(model.Stateful); ok {
			f.variables.names, f.variables.values = stateful.Variables(a.Suite, test)
		}
		return f, nil
	}, func(f found, err error) {
		t.s.Fail("Could not follow the test", err)
		t.path.variables = f.variables
		t.fillSteps()
		t.traced(f.way, f.shares)
	})
}

func (t *tab) traced(w grid.Way, shares []app.Share) {
	t.path.Way = w
	t.fillScore(shares)
	t.showStep()
}

// light shows the path while the tab is in view and its tests are those of the model as it is.
func (t *tab) light() {
	var layer session.Layer
	if t.view.Visible() && !t.s.Stale() && t.a == t.s.Analysis() {
		layer = t.path.Layer(t.detail.steps.Selected())
	}
	t.s.SetLayer("path", layer)
}

// showStep goes to the selected step, at whatever level it is.
func (t *tab) showStep() {
	t.light()
	t.describe()
	if !t.s.Stale() {
		t.path.Show(t.s, t.detail.steps.Selected())
	}
}

func (t *tab) stepBy(by int) {
	if steps := t.detail.steps; t.detail.test != nil && steps.Rows() > 0 {
		t.detail.pages.Show(stepsPage)
		steps.Choose(min(max(steps.Selected()+by, 0), steps.Rows()-1))
	}
}

func (t *tab) stepKey(key fyne.KeyName) bool {
	by, ok := map[fyne.KeyName]int{fyne.KeyLeft: -1, fyne.KeyRight: 1}[key]
	if ok = ok && t.list.table.Selected() != grid.None; ok {
		t.stepBy(by)
	}
	return ok
}
