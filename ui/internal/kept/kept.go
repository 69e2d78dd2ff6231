// Package kept is what a tester can do to the tests of the kept suite: rename, pin and exclude them, add some, and
// keep them in step with another tool.
package kept

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2/theme"

	"eventour/app"
	"eventour/app/format/suitefile"
	"eventour/app/keep"
	"eventour/app/model"
	"eventour/app/store"
	"eventour/app/task"
	"eventour/prioritize/suite"
	"eventour/ui/internal/grid"
	"eventour/ui/internal/parts"
	"eventour/ui/internal/picker"
	"eventour/ui/internal/session"
)

type commands struct{ s *session.Session }

// Install adds the commands, the badges and the Scenario tab.
func Install(s *session.Session) { install(s) }

func install(s *session.Session) *scenarioTab {
	c := commands{s}
	one, some := func() bool { return len(c.selected()) == 1 }, func() bool { return len(c.selected()) > 0 }
	hasModel := func() bool { return s.Project() != nil }
	for _, command := range []session.Command{
		{Label: "Rename the test…", Do: c.rename, Enabled: one, OnTests: true},
		{Label: "Preconditions of the test…", Do: c.setPreconditions, Enabled: some, OnTests: true},
		{Label: "Id in another tool…", Do: c.setExternalID, Enabled: one, OnTests: true},
		{Label: "Pin the tests", Do: c.togglePins, Enabled: some, Checked: c.allPinned, OnTests: true},
		{Label: "Exclude the tests", Do: c.exclude, Enabled: some, OnTests: true},
		{Label: "Include an excluded test…", Do: c.include, Enabled: func() bool { return len(c.excluded()) > 0 }},
		{Label: "Add tests from a file…", Do: c.addFile, Enabled: hasModel},
		{Label: "Read ids from TestRail, Xray or Azure…", Do: c.link, Enabled: hasModel},
	} {
		command.Menu = session.TestsMenu
		s.AddCommand(command)
	}
	s.AddCommand(session.Command{Menu: session.FileMenu, Label: "Export what changed…", Do: c.exportChanged, Enabled: hasModel})
	s.AddBadge(session.BadgeSource{Of: pinBadges})
	s.AddBadge(session.BadgeSource{Topics: session.Recorded, Of: changeBadges})
	return installScenario(s)
}

func pinBadges(a *app.Analysis) func(*suite.Test) session.Badge {
	if !slices.ContainsFunc(a.Suite.Tests, func(t suite.Test) bool { return t.Pinned }) {
		return nil
	}
	return func(t *suite.Test) session.Badge {
		if t.Pinned {
			return session.Badge{Text: "pinned", Ink: theme.ColorNamePrimary}
		}
		return session.Badge{}
	}
}

func changeBadges(a *app.Analysis) func(*suite.Test) session.Badge {
	if a.Kept == nil || len(a.Kept.Changes) == 0 {
		return nil
	}
	badges := map[string]session.Badge{}
	for _, change := range a.Kept.Changes {
		if badges[change.ID] = (session.Badge{Text: change.Status, Ink: theme.ColorNameWarning}); change.Status == model.StatusNew {
			badges[change.ID] = session.Badge{Text: change.Status, Ink: theme.ColorNameSuccess}
		}
	}
	return func(t *suite.Test) session.Badge { return badges[t.ID] }
}

// selected returns the selected tests of a model's current suite.
func (c commands) selected() (tests []suite.Test) {
	a, ids := c.s.Analysis(), map[string]bool{}
	for _, id := range c.s.SelectedTests() {
		ids[id] = true
	}
	if a == nil || a.Kept == nil || c.s.Stale() || len(ids) == 0 {
		return nil
	}
	for _, t := range a.Suite.Tests {
		if ids[t.ID] {
			tests = append(tests, t)
		}
	}
	return tests
}

func (c commands) excluded() []suite.Test {
	if a := c.s.Analysis(); a != nil && a.Kept != nil {
		return a.Kept.Excluded().Tests
	}
	return nil
}

func (c commands) edit(tests []suite.Test, change func(*store.Test)) error {
	var ids []string
	for _, t := range tests {
		ids = append(ids, t.ID)
	}
	return c.s.EditTests(func(s *store.Suite) (*store.Suite, error) { return keep.Edit(s, ids, change) })
}

func (c commands) rename() {
	test := c.selected()[0]
	parts.Prompt(c.s.Window.Canvas(), "Rename "+test.ID, "Leave it empty for a title made from the test's steps.", test.Title, "Rename", func(title string) error {
		return c.s.EditTests(func(s *store.Suite) (*store.Suite, error) { return keep.Rename(s, test.ID, title) })
	})
}

func (c commands) setPreconditions() {
	tests := c.selected()
	own := strings.TrimPrefix(tests[0].Preconditions, strings.TrimSpace(c.s.Project().Preconditions(c.s.Options().Model)))
	parts.Prompt(c.s.Window.Canvas(), "Preconditions of "+grid.Count(len(tests), "test"),
		"What must hold before the first step, beside the model's own. Earlier results no longer count once this changes.", strings.TrimSpace(own), "OK",
		func(text string) error {
			return c.edit(tests, func(t *store.Test) { t.Preconditions = strings.TrimSpace(text) })
		})
}

func (c commands) allPinned() bool {
	tests := c.selected()
	return len(tests) > 0 && !slices.ContainsFunc(tests, func(t suite.Test) bool { return !t.Pinned })
}

func (c commands) togglePins() {
	pinned := !c.allPinned()
	c.s.Fail("Could not pin the tests", c.edit(c.selected(), func(t *store.Test) { t.Pinned = pinned }))
}

func (c commands) exclude() {
	tests := c.selected()
	if !c.s.Fail("Could not exclude the tests", c.edit(tests, func(t *store.Test) { t.Excluded = true })) {
		c.s.Notify(grid.Count(len(tests), "test") + " left out of every run and export. Tests > Include an excluded test brings one back.")
	}
}

func (c commands) include() {
	tests := c.excluded()
	var names []string
	for _, t := range tests {
		names = append(names, t.ID+"  "+t.Title)
	}
	parts.Search(c.s.Window.Canvas(), "Include an excluded test", "Its id or a part of its title", "Include",
		func(query string) []int { return parts.Matching(names, query) }, func(i int) parts.RowContent { return parts.RowContent{Text: names[i]} },
		func(i int) {
			c.s.Fail("Could not include the test", c.edit(tests[i:i+1], func(t *store.Test) { t.Excluded = false }))
		})
}

// readFile asks for a file, reads it in the background, and changes the kept suite by what it holds.
func readFile[T any](c commands, title string, read func(a *app.Analysis, path string) (T, []string, error), change func(*store.Suite, T) (*store.Suite, error)) {
	c.s.WhenReady(func(a *app.Analysis) {
		c.s.Pick(picker.Request{Title: title}, func(path string, _ int) {
			name := filepath.Base(path)
			var warnings []string
			session.Go(c.s, "Reading "+name, func(context.Context, task.Progress) (found T, err error) {
				found, warnings, err = read(a, path)
				return found, err
			}, func(found T, err error) {
				if err == nil {
					err = c.s.EditTests(func(s *store.Suite) (*store.Suite, error) { return change(s, found) })
				}
				if !c.s.Fail("Could not read "+name, err) {
					c.s.Warn("About "+name, warnings)
				}
			})
		})
	})
}

func (c commands) addFile() {
	readFile(c, "Add the tests of a suite, pinned", func(a *app.Analysis, path string) (*suite.Suite, []string, error) {
		file, err := suitefile.ReadSuite(path)
		if err != nil {
			return nil, nil, err
		}
		return file.Suite, file.Warnings, nil
	}, func(s *store.Suite, more *suite.Suite) (*store.Suite, error) {
		s, _ = keep.Add(s, more)
		return s, nil
	})
}
