// Package keep carries a kept suite over to its model as it is now. A valid test keeps its id and its steps, an id is
// never used again, and new tests make the coverage whole.
package keep

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"eventour/app/compare"
	"eventour/app/internal/jsonfile"
	"eventour/app/internal/words"
	"eventour/app/model"
	"eventour/app/model/catalog"
	"eventour/app/project"
	"eventour/app/store"
	"eventour/app/task"
	"eventour/prioritize/suite"
	"eventour/xmachine"
)

// A Suite is the tests of a model as it is now, and how they differ from the kept ones. It is never changed.
type Suite struct {
	// Base is the kept suite that this one comes from, or nil while there is none.
	Base *store.Suite
	// Tests are those in use, without the excluded ones.
	Tests      *suite.Suite
	Conditions []model.Condition
	// Diff leads from the base's model to the present one. It is nil without a base.
	Diff    *compare.Diff
	Changes []Change
	// Touched holds the ids of the tests that pass through a change.
	Touched map[string]bool
	// Targets are what the search for new tests worked on.
	Targets []xmachine.Target

	model   model.Model
	project *project.Project
	options project.Options
	// all has the excluded tests too, and lines what is kept of each, apart from its steps.
	all   *suite.Suite
	lines []store.Test
	// dropped are the base's tests that have just become obsolete.
	dropped []store.Test
	nextID  int
	// first is set where the base has never been kept either, and other for a suite that is not for keeping.
	first, other bool
}

// A Change is what has become of one test since the suite was kept.
type Change struct {
	ID     string `json:"id"`
	Title  string `json:"title"`
	Status string `json:"status"`
	Reason string `json:"reason,omitempty"`
}

// The statuses of a change, beside [model.StatusNew] and [model.StatusUpdated].
const (
	StatusObsolete   = "obsolete"
	statusRenumbered = "renumbered"
)

// Options returns the options of p, with those that the kept suite was made with unless p's have changed since.
// Base may be nil.
func Options(p *project.Project, base *store.Suite) project.Options {
	o := p.Options
	if base != nil && sameOptions(o, base.MadeFor.Options) {
		o.Generate = base.Options
		o.Generate.Limit = p.Options.Generate.Limit
		if base.Seed != o.SeedOrDefault() {
			o.Seed = &base.Seed
		}
	}
	return o
}

func sameOptions(a, b project.Options) bool {
	return a.SeedOrDefault() == b.SeedOrDefault() && bytes.Equal(a.Generate.Record(), b.Generate.Record())
}

// A Request asks for the tests of a model of a project.
type Request struct {
	Model   model.Model
	Project *project.Project
	// Options may differ from the project's, as flags make them.
	Options project.Options
	// Base may be nil, for a new suite.
	Base     *store.Suite
	Progress task.Progress
}

func (r Request) start() *Suite {
	s := &Suite{Base: r.Base, model: r.Model, project: r.Project, options: r.Options, nextID: 1}
	if r.Base != nil {
		s.nextID = nextID(r.Base)
	}
	return s
}

// Carry returns the base's valid tests and whatever else the model needs. It searches for nothing while the model and
// the options are those that the base was made for, so a newer Eventour leaves a kept suite as it is.
func Carry(ctx context.Context, r Request) (*Suite, error) {
	s := r.start()
	if r.Base == nil {
		if err := s.generate(ctx, r.Progress); err != nil {
			return nil, err
		}
		return s.finish(), nil
	}
	made := project.Options{Seed: &r.Base.Seed, Generate: r.Base.Options}
	complete := r.Base.Complete && sameOptions(made, r.Options) && sameModel(r.Base.MadeFor, snapshot(r.Project, r.Model.Name()))
	if err := s.revise(ctx, s.distinctTests(), complete, r.Progress); err != nil {
		return nil, err
	}
	return s.finish(), nil
}

// snapshot returns what of a project the tests of one model depend on.
func snapshot(p *project.Project, name string) *project.Project {
	only := catalog.Only(p, name).Stripped()
	only.Schema, only.Format, only.Name, only.Notes = "", project.Format, "", ""
	only.Options = project.Options{Seed: p.Options.Seed, Generate: p.Options.Generate}
	return only
}

func sameModel(a, b *project.Project) bool {
	text := func(p project.Project) []byte {
		p.Options = project.Options{}
		text, _ := jsonfile.Compact(p) // a model that compiles has no value that JSON lacks
		return text
	}
	return bytes.Equal(text(*a), text(*b))
}

// generate makes a new suite, numbered from the next free id.
func (s *Suite) generate(ctx context.Context, progress task.Progress) error {
	made, err := s.model.Generate(ctx, s.options, progress)
	if err != nil {
		return err
	}
	s.all, s.Conditions, s.lines = made.Suite, made.Conditions, make([]store.Test, len(made.Suite.Tests))
	for i, t := range s.all.Tests {
		if s.lines[i] = lineOf(t); s.Base != nil {
			s.lines[i].ID = ""
		}
	}
	return nil
}

func lineOf(t suite.Test) store.Test {
	return store.Test{ID: t.ID, Title: t.Title, Named: t.Title != "", Pinned: t.Pinned, Preconditions: t.Preconditions, Data: t.Data,
		Priority: t.Priority, External: t.External}
}

// revise replays some of the base's tests and, unless they are known to be complete, adds what is missing.
func (s *Suite) revise(ctx context.Context, lines []store.Test, complete bool, progress task.Progress) (err error) {
	base := s.Base
	old := model.Baseline{Model: s.model, Suite: &suite.Suite{Steps: base.Steps}, Complete: complete, Unscored: true}
	if s.Diff, err = compare.Models(ctx, base.MadeFor, catalog.Only(s.project, s.model.Name()), s.model.Name()); err != nil {
		return err
	}
	if old.Diff = s.Diff; !complete {
		if old.Model, err = catalog.Compile(ctx, base.MadeFor, base.Model); err != nil {
			return cmp.Or(ctx.Err(), fmt.Errorf("the model that the kept suite was made for gives no suite: %s", err.Error()))
		}
	}
	byID := make(map[string]store.Test, len(lines))
	for _, line := range lines {
		byID[line.ID], old.Suite.Tests = line, append(old.Suite.Tests, suite.Test{ID: line.ID, Steps: line.Steps})
	}
	revised, err := s.model.(model.Revisable).Revise(ctx, old, s.options, progress)
	if err != nil {
		return err
	}
	s.all, s.Conditions, s.Targets = revised.Suite, revised.Conditions, revised.Targets
	if complete {
		s.all.Guarantee, s.all.Gaps, s.Conditions = base.Guarantee, base.Gaps, nil
		for _, c := range base.Conditions {
			s.Conditions = append(s.Conditions, model.Condition{Standing: model.Standing(c.Standing), Text: c.Text})
		}
	}
	renamed := slices.DeleteFunc(slices.Clone(s.Diff.Changes), func(c compare.Change) bool { return c.Was == "" })
	s.Touched = map[string]bool{}
	for _, t := range revised.Tests {
		line := byID[t.ID]
		if t.Status == model.StatusNew {
			line = lineOf(t.Test)
			line.ID = ""
		} else if s.Touched[t.ID] = t.Touches; !line.Named && namesAnOldName(line.Title, renamed) {
			line.Title = ""
		}
		s.all.Tests, s.lines = append(s.all.Tests, t.Test), append(s.lines, line)
	}
	for _, o := range revised.Obsolete {
		s.drop(byID[o.ID], o.Reason)
	}
	return nil
}

func namesAnOldName(title string, renamed []compare.Change) bool {
	return slices.ContainsFunc(renamed, func(c compare.Change) bool { return strings.Contains(strings.ToLower(title), strings.ToLower(c.Was)) })
}

func (s *Suite) drop(line store.Test, reason string) {
	line.Reason = reason
	s.dropped = append(s.dropped, line)
}

// finish numbers and titles the tests, and leaves out the excluded ones.
func (s *Suite) finish() *Suite {
	all, shared := s.all, s.project.Preconditions(s.model.Name())
	all.Model, all.Seed, all.Options = s.model.Name(), s.options.SeedOrDefault(), s.options.Generate.Record()
	statuses := make([]string, len(all.Tests))
	for i := range all.Tests {
		t, line := &all.Tests[i], &s.lines[i]
		if statuses[i] = t.Status; line.ID == "" {
			line.ID, statuses[i] = s.newID(), model.StatusNew
			if s.Touched != nil {
				s.Touched[line.ID] = s.Diff.Matters()
			}
		}
		*t = suite.Test{ID: line.ID, Title: line.Title, Preconditions: strings.TrimSpace(shared + "\n" + line.Preconditions), Data: line.Data,
			Priority: line.Priority, Pinned: line.Pinned, External: line.External, Steps: t.Steps, Objects: t.Objects}
	}
	all.FillTitles()
	var used []int
	for i, t := range all.Tests {
		if s.lines[i].Title = t.Title; !s.lines[i].Excluded {
			used = append(used, i)
		}
		if statuses[i] == model.StatusNew || statuses[i] == model.StatusUpdated {
			s.Changes = append(s.Changes, Change{ID: t.ID, Title: t.Title, Status: statuses[i]})
		}
	}
	for _, line := range s.dropped {
		s.Changes = append(s.Changes, Change{line.ID, line.Title, StatusObsolete, line.Reason})
	}
	if s.Tests = all; s.Base != nil {
		all.NextID = s.nextID
	}
	if excluded := len(all.Tests) - len(used); excluded > 0 {
		s.Tests = all.Pick(used)
		s.Tests.Guarantee = fmt.Sprintf("%s, without %s. What only those check is not checked. With them: %s",
			model.Size(len(used), s.Tests.Length()), words.Count(excluded, "excluded test"), all.Guarantee)
	}
	return s
}

// Names returns the model's name, and those that it has had.
func (s *Suite) Names() []string {
	if s.Base == nil {
		return []string{s.model.Name()}
	}
	return append([]string{s.model.Name(), s.Base.Model}, s.Base.Formerly...)
}

// Excluded returns the tests that are left out, with the table of steps of those in use.
func (s *Suite) Excluded() *suite.Suite {
	var positions []int
	for i, line := range s.lines {
		if line.Excluded {
			positions = append(positions, i)
		}
	}
	return s.all.Pick(positions)
}

// Dropped counts the base's tests that the suite lacks.
func (s *Suite) Dropped() int { return len(s.dropped) }

// Count returns how many changes have a status.
func (s *Suite) Count(status string) (n int) {
	for _, c := range s.Changes {
		if c.Status == status {
			n++
		}
	}
	return n
}

// Summary says what has become of the base's tests.
func (s *Suite) Summary() string {
	added, updated := s.Count(model.StatusNew), s.Count(model.StatusUpdated)
	if s.Base == nil || s.first {
		added = len(s.lines)
	}
	return fmt.Sprintf("%s kept, %s updated, %s new, %s obsolete.", words.Count(len(s.lines)-added-updated, "test"), words.Number(updated),
		words.Number(added), words.Number(s.Count(StatusObsolete)))
}
