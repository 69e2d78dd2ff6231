package running

import (
	"context"
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"eventour/app"
	"eventour/app/format/export"
	"eventour/app/keep"
	"eventour/app/run"
	"eventour/app/store"
	"eventour/app/task"
	"eventour/app/walk"
	"eventour/prioritize/suite"
	"eventour/ui/internal/grid"
	"eventour/ui/internal/parts"
	"eventour/ui/internal/session"
)

// mostForms keeps the page short when it has results from many runs.
const mostForms = 20

// fillForms lists each shrunk failure once, and returns them.
func (t *tab) fillForms(ran *session.Results) []suite.Form {
	o := &t.outcome
	adapter, _ := run.SplitCommand(t.settings.Command) // without one, the command says where it goes
	forms := suite.Forms(run.WithAdapter(ran.Results, adapter))
	o.forms.Objects = nil
	for _, form := range forms[:min(len(forms), mostForms)] {
		o.forms.Add(t.formCard(ran, form))
	}
	switch {
	case len(forms) > 0:
		o.formsFrame.Set("", "")
	case t.live != nil:
		o.formsFrame.Set("Failures are shrunk once the tests have ended.", "")
	default:
		o.formsFrame.Set("When a test of a model fails, the fewest steps that fail in the same way are shown here.", "")
	}
	o.forms.Refresh()
	return forms
}

func (t *tab) formCard(ran *session.Results, form suite.Form) fyne.CanvasObject {
	story := export.StoryOf(form)
	var lines []string
	for n, step := range story.Steps {
		lines = append(lines, fmt.Sprintf("%d. %s", n+1, parts.Shorten(step, 600)))
	}
	heading, last := parts.Paragraph(parts.Shorten(story.Heading, 1000)), parts.Paragraph(lines[len(lines)-1])
	heading.TextStyle.Bold, last.Importance, last.Selectable = true, widget.DangerImportance, true
	card := container.New(layout.NewCustomPaddedVBoxLayout(-12), heading)
	if len(lines) > 1 {
		card.Add(parts.Paragraph(strings.Join(lines[:len(lines)-1], "\n")))
	}
	card.Add(last)
	buttons := container.NewHBox()
	if _, err := walk.Of(ran.Of.Model); err == nil {
		buttons.Add(widget.NewButtonWithIcon("Keep as a test", theme.ContentAddIcon(), func() { t.keepForm(form) }))
		buttons.Add(widget.NewButtonWithIcon("Show the path", theme.SearchIcon(), func() { t.showForm(ran.Of, form) }))
	}
	if story.Replay != "" {
		buttons.Add(widget.NewButtonWithIcon("Copy the replay command", theme.ContentCopyIcon(), func() {
			fyne.CurrentApp().Clipboard().SetContent(story.Replay)
			t.s.Notify("Copied: " + parts.Shorten(story.Replay, 300))
		}))
	}
	return container.NewVBox(card, parts.Pad(4, buttons), widget.NewSeparator())
}

// showForm lights the way of a shrunk failure.
func (t *tab) showForm(a *app.Analysis, form suite.Form) {
	s := a.Suite.Pick(nil).With(suite.Test{}, form.Shrunk)
	t.follow(&followed{a, s, s.Tests[0]}, len(form.Shrunk)-1)
}

// keepForm adds a shrunk failure to the kept suite as a pinned test, for the model as it is now.
func (t *tab) keepForm(form suite.Form) {
	const failure = "Could not keep the test"
	t.s.WhenReady(func(a *app.Analysis) {
		session.Go(t.s, "Keeping the test", func(ctx context.Context, _ task.Progress) (*suite.Suite, error) {
			return walk.Test(ctx, a.Model, form.Shrunk)
		}, func(test *suite.Suite, err error) {
			var id string
			if t.s.Fail(failure, err) || t.s.Fail(failure, t.s.EditTests(func(kept *store.Suite) (*store.Suite, error) {
				kept, id = keep.AddOnce(kept, a.Suite, test)
				return kept, nil
			})) {
				return
			}
			t.s.Notify(fmt.Sprintf("These %s are kept as %s, which is pinned.", grid.Count(test.Length(), "step"), id))
		})
	})
}
