package running

import (
	"context"
	"slices"

	"fyne.io/fyne/v2/theme"

	"eventour/app"
	"eventour/app/diagram"
	"eventour/app/model"
	"eventour/app/task"
	"eventour/app/trace"
	"eventour/prioritize/suite"
	"eventour/ui/internal/grid"
	"eventour/ui/internal/parts"
	"eventour/ui/internal/session"
)

// A fault is what the diagram shows of a run: where the fault may lie, and the way of one test.
type fault struct {
	locating *session.Job
	located
	// listed is the first of the suspects that the table holds.
	listed *trace.Suspect

	tracing  *session.Job
	followed *followed
	way      grid.Way
	step     int
}

type located struct {
	suspects []trace.Suspect
	marks    map[string]diagram.Overlay
}

// followed is a test of a suite of an analysis's model.
type followed struct {
	of    *app.Analysis
	suite *suite.Suite
	test  suite.Test
}

func (t *tab) locateFault() {
	f, ran := &t.fault, t.s.LastRun()
	f.locating.Drop()
	if f.located, f.locating = (located{}), nil; ran == nil {
		return
	}
	f.locating = session.Go(t.s, "Looking for the fault", func(ctx context.Context, _ task.Progress) (located, error) {
		suspects, err := trace.Suspects(ctx, ran.Of, ran.Results)
		if err != nil {
			return located{}, err
		}
		failures, err := trace.FailedAt(ctx, ran.Of, ran.Results)
		return located{suspects, marksOf(ran.Of, suspects, failures)}, err
	}, func(found located, err error) {
		t.s.Fail("Could not look for the fault", err)
		f.located, f.locating = found, nil
		t.update()
	})
}

// likeliest counts the suspects that share the first place.
func likeliest(suspects []trace.Suspect) int {
	if n := slices.IndexFunc(suspects, func(s trace.Suspect) bool { return s.Score < suspects[0].Score }); n >= 0 {
		return n
	}
	return len(suspects)
}

// marksOf marks where tests failed and, more strongly, the likeliest places, with the compound events around both.
func marksOf(a *app.Analysis, suspects []trace.Suspect, failures []model.Move) map[string]diagram.Overlay {
	if a.Project == nil {
		return nil
	}
	marks := map[string]diagram.Overlay{}
	in := func(model string) diagram.Overlay {
		if _, ok := marks[model]; !ok {
			marks[model] = diagram.Overlay{NodeMarks: map[string]diagram.Mark{}, EdgeMarks: map[int]diagram.Mark{}}
		}
		return marks[model]
	}
	around := func(m model.Move, mark diagram.Mark) {
		graph := a.Model.Name()
		for _, id := range m.Within {
			in(graph).NodeMarks[id] = mark
			events := a.Project.Graph(graph).Events
			for i := range events {
				if events[i].ID == id {
					graph = events[i].Refinement
				}
			}
		}
	}
	for _, m := range failures {
		around(m, diagram.Warning)
		if e := a.Model.(model.Drawn).StepElement(m); e.Node != "" {
			in(e.Model).NodeMarks[e.Node] = diagram.Warning
		} else {
			in(e.Model).EdgeMarks[e.Edge] = diagram.Warning
		}
	}
	for _, s := range suspects[:likeliest(suspects)] {
		around(s.Move, diagram.Failed)
		in(s.Model).EdgeMarks[s.Edge] = diagram.Failed
	}
	return marks
}

func (t *tab) fillSuspects() {
	o, f := &t.outcome, &t.fault
	suspects := f.suspects
	if t.live != nil {
		suspects = nil
	}
	if parts.SetVisible(o.verdict.Objects[1], len(suspects) > 0); len(suspects) == 0 {
		switch f.listed = nil; {
		case t.live != nil || f.locating != nil:
			o.suspectsFrame.Set("The likeliest places of a fault are listed once the run has ended.", "")
		case slices.ContainsFunc(o.rows, func(r *suite.Result) bool { return r.Status == suite.Failed }):
			o.suspectsFrame.Set("The tests failed before they took any arc or transition. Select one to see where.", "")
		default:
			o.suspectsFrame.Set("No test failed, so there is no fault to look for.", "")
		}
		return
	}
	if f.listed == &suspects[0] {
		return
	}
	f.listed = &suspects[0]
	first := likeliest(suspects)
	if o.lookFirst.Text = "Look first at " + parts.Shorten(suspects[0].Name, 60); first > 1 {
		o.lookFirst.Text += ", or " + grid.Count(first-1, "other")
	}
	o.verdict.Refresh()
	o.suspectsFrame.Set("", "")
	o.suspects.Set([]grid.Column{
		{Title: "Where the fault may lie", Stretch: true, Unsorted: true},
		{Title: "Failed", Number: true, Hint: "The failed tests that took it."},
		{Title: "Passed", Number: true, Hint: "The passed tests that took it."},
		{Title: "Suspicion", Number: true, Width: 84, Hint: "1 when every failed test took it, and no passed one did."},
	}, len(suspects), func(row, column int) grid.Cell {
		s := suspects[row]
		score := grid.Number(s.Score, 2)
		score.Tint, score.Bar = grid.Fade(theme.Color(theme.ColorNameError), 0.25), s.Score
		return []grid.Cell{{Text: s.Name, Bold: row < first}, grid.Int(s.Failed), grid.Int(s.Passed), score}[column]
	})
	o.suspects.Select(grid.None)
	o.suspects.ScrollToTop()
}

// drawn reports whether the diagram is that of an analysis's tests.
func (t *tab) drawn(a *app.Analysis) bool { return a.Project != nil && !t.s.Stale() && t.s.Current(a) }

// showSuspect lights a suspect alone, and goes there.
func (t *tab) showSuspect(row int) {
	o := &t.outcome
	o.list.Choose(grid.None)
	if row == grid.None {
		return
	}
	o.pages.Show(suspectsPage)
	if o.suspects.Select(row); t.drawn(o.shown.Of) {
		s := t.fault.suspects[row]
		t.fault.way = grid.WayOf([]model.Move{s.Move})
		t.light()
		t.s.Show(session.Place{Model: s.Model, Within: s.Within, Selection: diagram.Selection{Edges: []int{s.Edge}}})
	}
}

// follow lights the way of a test, or of none, and goes to one of its steps.
func (t *tab) follow(to *followed, step int) {
	f := &t.fault
	if to != nil && f.followed != nil && to.of == f.followed.of && to.suite == f.followed.suite && to.test.ID == f.followed.test.ID {
		t.goToStep(step)
		return
	}
	f.tracing.Drop()
	if f.followed, f.way, f.step = to, f.way.Frozen(), step; to == nil {
		f.way = grid.Way{}
		t.light()
		return
	}
	f.tracing = session.Go(t.s, "Following the test", func(context.Context, task.Progress) (grid.Way, error) {
		return grid.WayOf(to.of.WithSuite(to.suite).Moves(to.test)), nil
	}, func(way grid.Way, err error) {
		t.s.Fail("Could not follow the test", err)
		f.way = way
		t.goToStep(f.step)
	})
}

func (t *tab) goToStep(step int) {
	f := &t.fault
	f.step = step
	if t.light(); f.followed != nil && t.drawn(f.followed.of) {
		f.way.Show(t.s, step)
	}
}

// light sets the layers while the tab is in view and the results are those of the model as it is.
func (t *tab) light() {
	var marks, way session.Layer
	f, ran := &t.fault, t.results()
	if t.view.Visible() && ran != nil && t.drawn(ran.Of) {
		if way = f.way.Layer(f.step); t.live == nil && !t.hand.active {
			found := f.marks
			marks = func(model string, _ []string) diagram.Overlay { return found[model] }
		}
	}
	t.s.SetLayer("failures", marks)
	t.s.SetLayer("run", way)
}
