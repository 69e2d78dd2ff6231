package kept

import (
	"context"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"eventour/app"
	"eventour/app/diagram"
	"eventour/app/model"
	"eventour/app/scenario"
	"eventour/app/store"
	"eventour/app/task"
	"eventour/prioritize/suite"
	"eventour/ui/internal/grid"
	"eventour/ui/internal/parts"
	"eventour/ui/internal/session"
)

const scenarioTitle = "New scenario"

// A scenarioTab lets the tester click a test together, on the diagram or in the list of possible steps.
type scenarioTab struct {
	s    *session.Session
	view *session.View
	job  *session.Job
	// steps are positions in the steps of of's suite, and draft is what they make, or nil while that is worked out.
	of    *app.Analysis
	steps []int32
	draft *scenario.Draft
	// offered is the draft's next steps, or those of them that the last click leaves.
	offered []scenario.Choice

	frame           *grid.Frame
	hint            *widget.Label
	title           *parts.Entry
	sofar, next     *grid.Table
	back, take, add *widget.Button
	replace         *widget.Check
}

func installScenario(s *session.Session) *scenarioTab {
	t := &scenarioTab{s: s}
	t.view = s.AddTab(session.Panel{Title: scenarioTitle, In: session.TestsArea, Build: t.build, Refresh: t.refresh, Topics: session.Analysed,
		Shown: func(bool) { t.light() }})
	s.On(session.Selected, t.clicked)
	s.AddCommand(session.Command{Menu: session.TestsMenu, Label: "Click a scenario together", Do: func() { s.ShowTab(scenarioTitle) },
		Enabled: func() bool { return s.Project() != nil }})
	return t
}

func (t *scenarioTab) build() fyne.CanvasObject {
	t.hint, t.title, t.sofar, t.next = grid.Caption(""), parts.NewEntry("Its title, or leave that to Eventour", 1), grid.NewTable(), grid.NewTable()
	t.sofar.Empty, t.next.Empty = "No step yet.", "Nothing can follow."
	take := func() {
		if row := t.next.Selected(); row != grid.None && row < len(t.offered) {
			t.set(append(slices.Clip(t.steps), t.offered[row].Step))
		}
	}
	t.take = widget.NewButtonWithIcon("Take this step", theme.NavigateNextIcon(), take)
	t.next.OnSelected = func(row int) { parts.SetEnabled(t.take, row != grid.None) }
	t.next.OnKey = func(key fyne.KeyName) bool {
		if key == fyne.KeyReturn || key == fyne.KeyEnter {
			take()
		}
		return key == fyne.KeyReturn || key == fyne.KeyEnter
	}
	t.back = widget.NewButtonWithIcon("Back", theme.NavigateBackIcon(), t.stepBack)
	t.add = &widget.Button{Text: "Add as a pinned test", Importance: widget.HighImportance, OnTapped: t.keep}
	t.replace = widget.NewCheck("Generate only the rest", nil)
	t.frame = grid.NewFrame(container.NewBorder(
		container.NewVBox(grid.Toolbar(container.NewHBox(t.back, t.take), t.title, container.NewHBox(t.replace, t.add)), t.hint), nil, nil, nil,
		container.NewGridWithColumns(2, t.sofar, t.next)))
	return t.frame
}

// refresh starts over when the tests have changed, since the steps are theirs.
func (t *scenarioTab) refresh() {
	a := t.s.Analysis()
	switch {
	case t.s.Project() == nil:
		t.frame.Set("An imported suite has no model to click on.", "")
	case a == nil || t.s.Stale():
		t.frame.Set(t.s.Why(), "")
	case t.of == nil || !t.s.Current(t.of):
		t.of = a
		// Replacing tests is harmless until they have been run or exported.
		t.replace.SetChecked(len(a.History.Runs()) == 0 && !a.Kept.WasExported())
		t.set(nil)
	default:
		t.frame.Set("", "")
	}
}

func (t *scenarioTab) set(steps []int32) {
	a := t.of
	t.job.Drop()
	t.steps, t.draft, t.offered = steps, nil, nil
	t.job = session.Go(t.s, "Finding the next steps", func(ctx context.Context, _ task.Progress) (*scenario.Draft, error) {
		return scenario.Of(ctx, a, steps)
	}, func(d *scenario.Draft, err error) {
		if !t.s.Fail("Could not find the next steps", err) {
			t.draft = d
			t.offer(d.Next)
		}
	})
}

func (t *scenarioTab) stepBack() {
	if len(t.offered) < len(t.draft.Next) {
		t.offer(t.draft.Next)
	} else {
		t.set(t.steps[:len(t.steps)-1])
	}
}

// offer lists the choices, and shows the diagram in which they part.
func (t *scenarioTab) offer(choices []scenario.Choice) {
	d, table := t.draft, t.of.Suite.Steps
	t.offered = choices
	t.frame.Set("", "")
	columns, cell := grid.StepColumns(d.Suite, d.Suite.Tests[0], "Step")
	t.sofar.Set(columns, len(t.steps), cell)
	t.sofar.Select(len(t.steps) - 1)
	t.next.Set([]grid.Column{{Title: "Can come next"}}, len(choices), func(row, _ int) grid.Cell { return grid.Text(table[choices[row].Step].Instruction()) })
	t.next.Select(min(0, len(choices)-1))
	parts.SetEnabled(t.take, len(choices) > 0)
	parts.SetEnabled(t.back, len(t.steps) > 0 || len(choices) < len(d.Next))
	parts.SetEnabled(t.add, d.Finished)
	hint := "Click a marked node or arc in the diagram, or choose a step on the right and press Enter."
	if len(t.steps) > 0 && !d.Finished {
		hint += " A test cannot end here."
	}
	t.hint.SetText(hint)
	if fork := scenario.Fork(choices); t.view.Visible() && len(fork) > 0 {
		t.s.Show(session.Place{Model: fork[0].Model, Within: fork[0].Within})
	}
	t.light()
}

// light marks where the scenario has been, and where it can go.
func (t *scenarioTab) light() {
	if !t.view.Visible() || t.draft == nil {
		t.s.SetLayer(scenarioTitle, nil)
		return
	}
	var taken []model.Move
	if len(t.steps) > 0 {
		taken = slices.DeleteFunc(t.of.Moves(suite.Test{Steps: t.steps}), func(m model.Move) bool { return m.Step == len(t.steps) })
	}
	offered := t.offered
	t.s.SetLayer(scenarioTitle, func(name string, within []string) diagram.Overlay {
		o := diagram.Overlay{NodeMarks: map[string]diagram.Mark{}, EdgeMarks: map[int]diagram.Mark{}}
		here := func(m model.Move) bool { return m.Model == name && slices.Equal(m.Within, within) }
		for _, m := range taken {
			if here(m) {
				o.Current.Nodes, o.Current.Edges = []string{m.To}, append(o.Current.Edges, m.Edge)
			}
		}
		for _, c := range offered {
			for _, m := range c.Moves {
				if here(m) {
					o.NodeMarks[m.To] = diagram.Added
				}
			}
		}
		return o
	})
}

// clicked takes a selection in the diagram for the choice of a step.
func (t *scenarioTab) clicked() {
	place := t.s.Place()
	if !t.view.Visible() || t.draft == nil || t.s.Stale() || len(place.Nodes)+len(place.Edges) != 1 {
		return
	}
	left := scenario.Through(t.offered, place.Model, place.Nodes, place.Edges)
	// Later, since this is called in the middle of the click. The same node can then be clicked again.
	t.s.Post(func() {
		t.s.Select(diagram.Selection{})
		switch {
		case t.draft == nil:
		case len(left) == 0:
			t.s.Notify("That cannot come next. The nodes marked + can.")
		case len(left) == 1:
			t.set(append(slices.Clip(t.steps), left[0].Step))
		default:
			t.offer(left)
		}
	})
}

func (t *scenarioTab) keep() {
	made, replace := *t.draft.Suite, t.replace.Checked
	made.Tests = []suite.Test{{Title: strings.TrimSpace(t.title.Text), Steps: made.Tests[0].Steps}}
	a := t.s.Analysis()
	var id string
	session.Go(t.s, "Adding the scenario", func(ctx context.Context, progress task.Progress) (record *store.Suite, err error) {
		record, id, err = a.Kept.WithScenario(ctx, &made, replace, progress)
		return record, err
	}, func(record *store.Suite, err error) {
		if t.s.Fail("Could not add the scenario", err) || t.s.Stale() || !t.s.Current(a) {
			return
		}
		t.title.SetText("")
		t.s.ReplaceTests(record)
		t.s.SelectTests(id)
		t.s.ShowTab("Tests")
	})
}
