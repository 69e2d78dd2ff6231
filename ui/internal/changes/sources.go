package changes

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"eventour/app"
	"eventour/app/format/suitefile"
	"eventour/app/project"
	"eventour/app/task"
	"eventour/prioritize/suite"
	"eventour/ui/internal/parts"
	"eventour/ui/internal/picker"
	"eventour/ui/internal/session"
)

const (
	openedVersion   = "Since opening"
	acceptedVersion = "Since accepting"
	acceptedSuite   = "Accepted suite"
)

// A choice is what the tester compares with. Its zero value is the last save, the suite that it generates, and the
// results of the latest run if that was of those tests.
type choice struct {
	version *project.Project
	suite   *suite.Suite
	results *[]suite.Result

	versionName, suiteName, resultsName string
}

// A source is a menu of the things at hand, the file that was chosen instead, and an item to choose one.
type source struct {
	widget.Select
	ask, inUse string
	offers     []parts.Action
}

func newSource(ask string, pick func()) *source {
	s := &source{ask: ask}
	s.ExtendBaseWidget(s)
	s.OnChanged = func(item string) {
		if i := slices.Index(s.Options, item); i < len(s.offers) {
			s.offers[i].Do()
		} else if item == ask {
			// Until a file is chosen, the menu goes on showing what is in use.
			s.Selected = s.inUse
			s.Refresh()
			pick()
		}
	}
	return s
}

func (s *source) MinSize() fyne.Size { return s.Select.MinSize().Max(fyne.NewSize(170, 0)) }

// fill shows what was chosen, or else the first offer.
func (s *source) fill(chosen string, enabled bool, offers ...parts.Action) {
	s.offers, s.inUse, s.Options = offers, cmp.Or(chosen, offers[0].Label), nil
	for _, offer := range offers {
		s.Options = append(s.Options, offer.Label)
	}
	if s.Selected = s.inUse; !slices.Contains(s.Options, s.inUse) {
		s.Options = append(s.Options, s.inUse)
	}
	s.Options = append(s.Options, s.ask)
	parts.SetEnabled(s, enabled)
	s.Refresh()
}

// savedOver reports whether the project has been saved with changes since it was opened.
func (t *tab) savedOver() bool { return t.opened != nil && t.opened != t.s.Document().Saved() }

func (t *tab) fillSources() {
	has, results := t.s.Project() != nil, "No results"
	if t.s.Results() != nil {
		results = "Latest run"
	}
	offer := func(label string, c choice) parts.Action {
		return parts.Action{Label: label, Do: func() { t.choose(c) }}
	}
	versions := []parts.Action{offer("Since the last save", choice{})}
	if t.savedOver() {
		versions = append(versions, offer(openedVersion, choice{version: t.opened, versionName: openedVersion}))
	}
	if kept, ok := t.keptSuite(); ok {
		versions = append(versions, offer(acceptedVersion, kept))
	}
	plain := t.choice
	plain.results, plain.resultsName = nil, ""
	t.version.fill(t.choice.versionName, has, versions...)
	t.suite.fill(t.choice.suiteName, has, offer("Generated suite", choice{version: t.choice.version, versionName: t.choice.versionName}))
	t.results.fill(t.choice.resultsName, has && t.asked.old.Project != nil, offer(results, plain))
}

func (t *tab) choose(c choice) {
	t.choice, t.accepted = c, false
	t.s.ShowTab(title)
	t.refresh()
}

// open asks for a file, reads it in the background and chooses what read makes of it.
func (t *tab) open(title string, kind picker.Kind, read func(context.Context, string, task.Progress) (choice, []string, error)) {
	type outcome struct {
		choice   choice
		warnings []string
	}
	t.s.Pick(picker.Request{Title: title, Kinds: []picker.Kind{kind}}, func(path string, _ int) {
		name := filepath.Base(path)
		session.Go(t.s, "Reading "+name, func(ctx context.Context, progress task.Progress) (o outcome, err error) {
			o.choice, o.warnings, err = read(ctx, path, progress)
			return o, err
		}, func(o outcome, err error) {
			if t.s.Fail("Could not read "+name, err) {
				return
			}
			if t.choose(o.choice); len(o.warnings) > 0 {
				t.s.Tell("About "+name, o.warnings...)
			}
		})
	})
}

func (t *tab) pickVersion() {
	c := t.choice
	if c.suiteName == "" || c.suiteName == acceptedSuite {
		// These tests and their results belong to the version that is being replaced.
		c = choice{}
	}
	t.open("Compare with an earlier version", picker.Kind{Label: "Models", Extensions: []string{".json", ".mxe", ".dot", ".gv", ".graphml"}},
		func(_ context.Context, path string, _ task.Progress) (choice, []string, error) {
			opened, err := app.Open(path, app.KindAuto)
			if err != nil {
				return c, nil, err
			}
			c.version, c.versionName = opened.Project, "Since "+filepath.Base(path)
			return c, opened.Warnings, nil
		})
}

func (t *tab) pickSuite() {
	c := choice{version: t.choice.version, versionName: t.choice.versionName}
	t.open("The suite of the earlier version", picker.Kind{Label: "Suites", Extensions: []string{".json", ".csv", ".xlsx", ".txt"}},
		func(_ context.Context, path string, _ task.Progress) (choice, []string, error) {
			file, err := suitefile.ReadSuite(path)
			if err != nil {
				return c, nil, err
			}
			c.suite, c.suiteName = file.Suite, filepath.Base(path)
			return c, file.Warnings, nil
		})
}

func (t *tab) pickResults() {
	c := t.choice
	old, p := t.inputs()
	t.open("The results of the earlier suite", picker.Kind{Label: "Results", Extensions: []string{".json", ".xml", ".csv", ".xlsx"}},
		func(ctx context.Context, path string, progress task.Progress) (choice, []string, error) {
			warnings, err := old.ReadResults(ctx, path, p, progress)
			c.results, c.resultsName = &old.Results, filepath.Base(path)
			return c, warnings, err
		})
}
