package keep

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"eventour/app/model"
	"eventour/app/project"
	"eventour/app/store"
	"eventour/app/task"
	"eventour/prioritize/suite"
)

// Empty returns a kept suite without tests, to which some can be added before the rest are made.
func Empty(p *project.Project, name string) *store.Suite {
	return &store.Suite{Model: name, NextID: 1, Seed: p.Options.SeedOrDefault(), Options: p.Options.Generate, MadeFor: snapshot(p, name)}
}

// Add returns the suite with more tests, pinned, and their ids. Each keeps its title and preconditions, and its own id
// unless that is empty or has been used. One whose steps the model does not allow becomes obsolete when the suite is
// carried over.
func Add(base *store.Suite, more *suite.Suite) (*store.Suite, []string) {
	next := *base
	next.Steps, next.Tests, next.Complete = slices.Clip(base.Steps), slices.Clip(base.Tests), false
	next.NextID = nextID(base)
	numbered, used := next.NextID, map[string]bool{"": true}
	for _, t := range slices.Concat(base.Tests, base.Obsolete) {
		used[strings.ToUpper(t.ID)] = true
	}
	for _, t := range more.Tests {
		next.NextID = max(next.NextID, model.TestNumber(t.ID)+1)
	}
	steps := newStepCopier(more.Steps, &next.Steps)
	var ids []string
	for _, t := range more.Tests {
		line := lineOf(t)
		if n := model.TestNumber(t.ID); used[strings.ToUpper(t.ID)] || n > 0 && n < numbered {
			line.ID, next.NextID = model.TestID(next.NextID), next.NextID+1
		}
		line.Steps, line.Pinned, used[strings.ToUpper(line.ID)] = steps.copy(t.Steps), true, true
		next.Tests, ids = append(next.Tests, line), append(ids, line.ID)
	}
	return &next, ids
}

// Edit returns the suite after a change to its record, such as [Rename], [Edit] and [Add] make.
func (s *Suite) Edit(ctx context.Context, change func(*store.Suite) (*store.Suite, error)) (*Suite, error) {
	edited, err := change(s.Record(true))
	if err != nil {
		return nil, err
	}
	next, err := Carry(ctx, Request{Model: s.model, Project: s.project, Options: s.options, Base: edited})
	if err != nil {
		return nil, err
	}
	return next.after(s), nil
}

// after adds the changes that led to s's base, which is the record of the earlier suite.
func (s *Suite) after(earlier *Suite) *Suite {
	titles := map[string]string{}
	for _, line := range s.lines {
		titles[line.ID] = line.Title
	}
	var changes []Change
	for _, c := range earlier.Changes {
		if title, stays := titles[c.ID]; stays || c.Status == StatusObsolete {
			c.Title = cmp.Or(title, c.Title)
			changes = append(changes, c)
		}
	}
	s.Changes, s.first = append(changes, s.Changes...), earlier.Base == nil || earlier.first
	return s
}

// Edit returns the suite with a change made to the tests that have these ids, in any letter case.
func Edit(base *store.Suite, ids []string, change func(*store.Test)) (*store.Suite, error) {
	next := *base
	next.Tests = slices.Clone(base.Tests)
	positions := make(map[string]int, len(base.Tests))
	for i, t := range base.Tests {
		positions[strings.ToUpper(t.ID)] = i
	}
	for _, id := range ids {
		i, ok := positions[strings.ToUpper(strings.TrimSpace(id))]
		if !ok {
			return nil, fmt.Errorf("the suite has no test %.60q", id)
		}
		change(&next.Tests[i])
	}
	return &next, nil
}

// Rename gives a test a title that no other has. An empty one brings back a title made from its steps.
func Rename(base *store.Suite, id, title string) (*store.Suite, error) {
	title = strings.Join(strings.Fields(title), " ")
	for _, t := range base.Tests {
		if title != "" && strings.EqualFold(t.Title, title) && !strings.EqualFold(t.ID, id) {
			return nil, fmt.Errorf("%s has that title already", t.ID)
		}
	}
	return Edit(base, []string{id}, func(t *store.Test) { t.Title, t.Named = title, title != "" })
}

// with returns a copy of a map with one entry set, or removed if the value is empty.
func with(m map[string]string, key, value string) map[string]string {
	next := map[string]string{key: value}
	for k, v := range m {
		if k != key {
			next[k] = v
		}
	}
	maps.DeleteFunc(next, func(_, v string) bool { return v == "" })
	return next
}

// WithScenario returns the record of the suite with the one test of scenario added, pinned, and that test's id.
// With onlyTheRest, the tests that are not pinned make way for the fewest that cover what the pinned ones do not.
func (s *Suite) WithScenario(ctx context.Context, scenario *suite.Suite, onlyTheRest bool, progress task.Progress) (*store.Suite, string, error) {
	record := s.Record(true)
	if s.Base == nil && onlyTheRest {
		record = Empty(s.project, s.model.Name()) // no id has been handed out yet
	}
	if title := scenario.Tests[0].Title; title != "" && slices.ContainsFunc(record.Tests, func(t store.Test) bool { return strings.EqualFold(t.Title, title) }) {
		return nil, "", fmt.Errorf("another test has the title %q", title)
	}
	record, ids := Add(record, scenario)
	next, err := Carry(ctx, Request{Model: s.model, Project: s.project, Options: s.options, Base: record, Progress: progress})
	if err == nil && onlyTheRest && s.Base != nil {
		next, err = next.Tighten(ctx, progress)
	}
	if err != nil {
		return nil, "", err
	}
	return next.Record(true), ids[0], nil
}
