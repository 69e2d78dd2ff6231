// Package changes is the Changes tab: how the model differs from the one that its tests were kept for, what that adds
// and drops, and how far the suite has drifted from the shortest.
package changes

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"eventour/app"
	"eventour/app/compare"
	"eventour/app/format"
	"eventour/app/keep"
	"eventour/app/project"
	"eventour/app/task"
	"eventour/prioritize/suite"
	"eventour/ui/internal/grid"
	"eventour/ui/internal/parts"
	"eventour/ui/internal/picker"
	"eventour/ui/internal/session"
)

const title = "Changes"

type tab struct {
	s    *session.Session
	view *session.View
	state

	against       *grid.Menu
	pages         *grid.Pages
	tables        [pageCount]*grid.Table
	buttons       [pageCount]*widget.Button
	frame         *grid.Frame
	summary       *widget.Label
	keep, tighten *widget.Button
}

// state is what the tab knows of one document.
type state struct {
	// opened is the project as it was opened, and other the version that the tester has chosen to compare with.
	opened, other *project.Project
	otherName     string

	// compared is what diff is of, or is being worked out for while comparing is set.
	compared  comparison
	comparing *session.Job
	diff      *compare.Diff
	err       error

	// tight is the tightened form of the tests in tightened, or nil while that is being worked out.
	tightened  *suite.Suite
	tightening *session.Job
	tight      *keep.Suite
}

// A comparison is all that a diff depends on. Projects never change, so their addresses tell.
type comparison struct {
	before, now *project.Project
	model       string
}

// Install adds the tab and its commands.
func Install(s *session.Session) { install(s) }

func install(s *session.Session) *tab {
	t := &tab{s: s}
	s.On(session.Opened, func() { t.state = state{opened: s.Document().Saved()} })
	t.view = s.AddTab(session.Panel{
		Title: title, In: session.TestsArea, Build: t.build, Refresh: t.refresh, Shown: func(bool) { t.mark() },
		Topics: session.Edited | session.Filed | session.Analysed | session.Recorded,
		Count: func() int {
			if kept := t.kept(); kept != nil {
				return len(kept.Changes)
			}
			return 0
		},
	})
	hasModel := func() bool { return s.Project() != nil }
	s.AddCommand(session.Command{Menu: session.ModelMenu, Label: "Compare with an earlier version…", Do: t.pickVersion, Enabled: hasModel})
	s.AddCommand(session.Command{Menu: session.TestsMenu, Label: "Tighten the suite…", Do: func() { t.remake(false) }, Enabled: hasModel})
	s.AddCommand(session.Command{Menu: session.TestsMenu, Label: "Start the suite afresh…", Do: func() { t.remake(true) }, Enabled: hasModel})
	return t
}

// kept returns the current tests of a model, or nil.
func (t *tab) kept() *keep.Suite {
	if a := t.s.Analysis(); a != nil && !t.s.Stale() {
		return a.Kept
	}
	return nil
}

func (t *tab) build() fyne.CanvasObject {
	t.against = grid.NewMenu(t.chooseVersion)
	t.keep = widget.NewButton("Keep now", func() { t.s.WhenReady(t.s.Keep) })
	t.tighten = widget.NewButton("Tighten…", func() { t.remake(false) })
	t.summary = parts.Paragraph("")
	t.buildPages()
	t.frame = grid.NewFrame(t.pages.Content)
	top := container.NewVBox(grid.Toolbar(t.against, widget.NewLabel(""), container.NewHBox(t.tighten, t.keep)), t.summary, container.NewHBox(t.pages.Buttons))
	return container.NewBorder(top, nil, nil, nil, t.frame)
}

// before returns the version to compare with, and what to call the usual one.
func (t *tab) before() (*project.Project, string) {
	usual, name := t.s.Document().Saved(), "Since the last save"
	if base, _ := t.s.Document().Past().Suites.Of(t.s.Project(), t.s.Options().Model); base != nil {
		usual, name = base.MadeFor, "Since the tests were kept"
	}
	return cmp.Or(t.other, usual), name
}

func (t *tab) chooseVersion(position int) {
	switch position {
	case 0:
		t.other = nil
	case 1:
		t.other, t.otherName = t.opened, ""
	case 2:
		t.pickVersion()
	}
	t.refresh()
}

func (t *tab) pickVersion() {
	t.s.Pick(picker.Request{Title: "Compare with an earlier version", Kinds: []picker.Kind{picker.Any("Models", format.ReadsModels)}}, func(path string, _ int) {
		name := filepath.Base(path)
		session.Go(t.s, "Reading "+name, func(context.Context, task.Progress) (*format.Opened, error) {
			return format.OpenModel("", path)
		}, func(opened *format.Opened, err error) {
			if !t.s.Fail("Could not read "+name, err) {
				t.other, t.otherName = opened.Project, name
				t.s.Warn("About "+name, opened.Warnings)
				t.s.ShowTab(title)
				t.refresh()
			}
		})
	})
}

func (t *tab) refresh() {
	if t.s.Project() != nil {
		t.compare()
		t.measureDrift()
	}
	t.show()
}

func (t *tab) compare() {
	before, _ := t.before()
	c := comparison{before, t.s.Project(), t.s.Options().Model}
	if c == t.compared {
		return
	}
	t.comparing.Drop()
	if t.compared, t.comparing, t.err = c, nil, nil; before == nil {
		t.diff = nil
		return
	}
	t.comparing = session.Go(t.s, "Comparing", func(ctx context.Context, _ task.Progress) (*compare.Diff, error) {
		return compare.Models(ctx, c.before, c.now, c.model)
	}, func(diff *compare.Diff, err error) {
		t.comparing, t.diff, t.err = nil, diff, err
		t.show()
	})
}

func (t *tab) measureDrift() {
	kept := t.kept()
	if kept == nil || kept.Tests == t.tightened {
		return
	}
	t.tightening.Drop()
	if t.tightened, t.tight = kept.Tests, nil; kept.Base == nil {
		return
	}
	t.tightening = session.Go(t.s, "Looking for a shorter suite", kept.Tighten, func(tight *keep.Suite, _ error) {
		t.tight = tight // Tightening reports an error when it is asked for.
		t.show()
	})
}

func (t *tab) show() {
	if !t.view.Visible() {
		return
	}
	kept := t.kept()
	t.fillVersions()
	t.fillPages(kept)
	parts.SetEnabled(t.keep, kept != nil && (kept.Base == nil || len(kept.Changes) > 0))
	parts.SetEnabled(t.tighten, kept != nil && kept.Base != nil)
	if t.frame.Set("", ""); t.s.Project() == nil {
		t.frame.Set("An imported suite has no model to compare.", "")
	}
	t.summary.SetText(t.standing(kept))
	t.mark()
}

func (t *tab) fillVersions() {
	if parts.SetEnabled(t.against, t.s.Project() != nil); t.s.Project() == nil {
		return
	}
	_, usual := t.before()
	labels, position := []string{usual, "Since opening", "Since an earlier file…"}, 0
	if t.other != nil && t.otherName == "" {
		position = 1
	} else if t.other != nil {
		labels, position = append(labels, "Since "+parts.Shorten(t.otherName, 30)), 3
	}
	t.against.Fill(position, labels...)
}

// standing says how the tests stand to the kept ones.
func (t *tab) standing(kept *keep.Suite) string {
	switch {
	case t.s.Project() == nil:
		return ""
	case kept == nil:
		return t.s.Why()
	case kept.Base == nil:
		return "The tests are made afresh after each edit until you save, export or run them. From then on each keeps its id and its steps."
	}
	text := "The tests are as they were kept."
	if len(kept.Changes) > 0 {
		text = kept.Summary() + " Saving, exporting or running keeps this."
	}
	if t.tight != nil {
		drift, _ := kept.Drift(t.tight)
		text += " " + drift
	}
	return text
}

// remake replaces the tests that are not pinned by the shortest suite, once the tester has seen what that drops.
func (t *tab) remake(fresh bool) {
	t.s.WhenReady(func(a *app.Analysis) {
		work, question, verb := a.Kept.Tighten, "Tighten the suite?", "Tighten"
		if fresh {
			work, question, verb = a.Kept.Fresh, "Start the suite afresh?", "Start afresh"
		}
		session.Go(t.s, "Looking for a shorter suite", work, func(next *keep.Suite, err error) {
			if t.s.Fail("Could not make the suite", err) {
				return
			} else if next.Dropped() == 0 {
				t.s.Notify("The suite is as short as it can be made.")
				return
			}
			t.s.Confirm(question, fmt.Sprintf("The suite goes from %s to %s. That drops %s, whose ids are never used again. Pinned tests stay.",
				grid.Count(a.Suite.Length(), "step"), grid.Int(next.Tests.Length()).Text, grid.Count(next.Dropped(), "test")), verb, func() {
				if t.s.Current(a) && !t.s.Stale() {
					t.s.ReplaceTests(next.Record(true))
				} else {
					t.s.Notify("The tests have changed meanwhile, so nothing was dropped.")
				}
			})
		})
	})
}
