package cli

import (
	"fmt"
	"slices"
	"strings"

	"eventour/app/keep"
	"eventour/app/model"
	"eventour/app/store"
	"eventour/app/walk"
)

// testEdits are what a tester can say of the tests of a kept suite.
type testEdits struct {
	Pin           []string `placeholder:"IDS" help:"Keep these tests even when the suite is tightened."`
	Unpin         []string `placeholder:"IDS" help:"Undo --pin."`
	Exclude       []string `placeholder:"IDS" help:"Leave these tests out of every run and export. They keep their ids."`
	Include       []string `placeholder:"IDS" help:"Undo --exclude."`
	Title         []string `placeholder:"ID=TEXT" sep:"none" help:"Rename a test. Without a text it gets a title made from its steps."`
	Preconditions []string `placeholder:"ID=TEXT" sep:"none" help:"Say what must hold before a test's first step."`
	Link          []string `placeholder:"FILE" sep:"none" help:"Read the tests' ids from an export of TestRail, Xray or Azure, so that the next import updates those cases."`
	External      []string `placeholder:"ID=THEIRS" sep:"none" help:"Give one test its id in such a tool, as in T1=C12."`
	Add           []string `placeholder:"FILE" sep:"none" help:"Add the tests of a suite as pinned ones, under their own ids and titles."`
	AddSteps      []string `placeholder:"STEPS" sep:"none" help:"Add a pinned test of these steps, written as for run --steps, such as a shrunk failure."`
}

func (e testEdits) any() bool {
	return len(slices.Concat(e.Pin, e.Unpin, e.Exclude, e.Include, e.Title, e.Preconditions, e.Link, e.External, e.Add, e.AddSteps)) > 0
}

// carry carries the suite over with the edits made. Its changes are all those since the request's base.
func (e testEdits) carry(c *call, r keep.Request) (*keep.Suite, error) {
	for _, path := range e.Add {
		file, err := c.readSuiteFile(path)
		if err != nil {
			return nil, err
		}
		if r.Base == nil {
			r.Base = keep.Empty(r.Project, r.Model.Name())
		}
		r.Base, _ = keep.Add(r.Base, file.Suite)
	}
	s, err := keep.Carry(c.ctx, r)
	if err != nil || !e.any() {
		return s, err
	}
	for _, path := range e.Link {
		found, warnings, err := keep.ReadLinks(path, s.Tests)
		if c.warn(warnings...); err != nil {
			return nil, err
		}
		if s, err = s.Edit(c.ctx, func(kept *store.Suite) (*store.Suite, error) { return keep.Link(kept, found) }); err != nil {
			return nil, err
		}
	}
	for _, text := range e.AddSteps {
		if s, err = addSteps(c, r.Model, s, text); err != nil {
			return nil, fmt.Errorf("--add-steps: %w", err)
		}
	}
	return s.Edit(c.ctx, e.apply)
}

func addSteps(c *call, m model.Model, s *keep.Suite, text string) (*keep.Suite, error) {
	steps, err := parseSteps(m, text)
	if err != nil {
		return nil, err
	}
	test, err := walk.Test(c.ctx, m, steps)
	if err != nil {
		return nil, err
	}
	return s.Edit(c.ctx, func(kept *store.Suite) (*store.Suite, error) {
		kept, id := keep.AddOnce(kept, s.Tests, test)
		c.say("The steps are %s.", id)
		return kept, nil
	})
}

func (e testEdits) apply(s *store.Suite) (_ *store.Suite, err error) {
	for _, edit := range []struct {
		ids    []string
		change func(*store.Test)
	}{
		{e.Pin, func(t *store.Test) { t.Pinned = true }}, {e.Unpin, func(t *store.Test) { t.Pinned = false }},
		{e.Exclude, func(t *store.Test) { t.Excluded = true }}, {e.Include, func(t *store.Test) { t.Excluded = false }},
	} {
		if s, err = keep.Edit(s, edit.ids, edit.change); err != nil {
			return nil, err
		}
	}
	for n, typed := range slices.Concat(e.Title, e.External, e.Preconditions) {
		id, text, ok := strings.Cut(typed, "=")
		switch {
		case !ok:
			err = fmt.Errorf("%.60q names no test; write its id first, as in T1=%.60s", typed, typed)
		case n < len(e.Title):
			s, err = keep.Rename(s, id, text)
		case n < len(e.Title)+len(e.External):
			s, err = keep.Link(s, keep.Links{id: text})
		default:
			s, err = keep.Edit(s, []string{id}, func(t *store.Test) { t.Preconditions = strings.TrimSpace(text) })
		}
		if err != nil {
			return nil, err
		}
	}
	return s, nil
}
