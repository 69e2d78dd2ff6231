// Package augment keeps a suite across a change of its model.
package augment

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"eventour/app"
	"eventour/app/compare"
	"eventour/app/format/suitefile"
	"eventour/app/model"
	"eventour/app/model/catalog"
	"eventour/app/project"
	"eventour/app/task"
	"eventour/prioritize/suite"
	"eventour/xmachine"
)

// A Baseline is an earlier version of a project and what is known of its tests.
type Baseline struct {
	Project *project.Project
	// Suite may be nil, for the suite that the old model gives under the new project's options.
	Suite *suite.Suite
	// Results are the outcomes of Suite's tests, if they have been run.
	Results []suite.Result
}

// An Augmentation is an old suite brought up to date with a changed model.
type Augmentation struct {
	// Analysis holds the suite: first the tests that touch the change, then those that failed, then the rest.
	*app.Analysis
	Diff *compare.Diff
	// Kept, Updated and New count the tests of each status, and Touching those that touch the change.
	Kept, Updated, New, Touching int
	Obsolete                     []model.Obsolete
	// Targets are what the search worked on, in its order. Only a machine has any.
	Targets  []xmachine.Target
	Mutation model.MutationScore
}

// Suite keeps what it can of the baseline's suite, and adds what the model chosen in p needs under p's options.
// [SuiteOptions] gives those that a suite was made with. A new model with errors gives an [*model.InvalidError].
func Suite(ctx context.Context, old Baseline, p *project.Project, progress task.Progress) (*Augmentation, error) {
	name, err := catalog.Chosen(p)
	if err != nil {
		return nil, err
	}
	diff, err := compare.Models(ctx, old.Project, p, name)
	if err != nil {
		return nil, err
	}
	if old.Suite == nil {
		if err := old.generateSuite(ctx, diff.Old, p, progress); err != nil {
			return nil, err
		}
	}
	tests, ids := withoutTitles(old.Suite)
	baseline := model.Baseline{Diff: diff, Suite: tests, Results: map[string]suite.Result{}}
	for _, r := range old.Results {
		baseline.Results[ids[r.ID]] = r
	}
	progress.Begin("Replaying the old tests")
	m, err := catalog.Compile(ctx, p, name)
	if err != nil {
		return nil, err
	}
	if baseline.Model, err = catalog.Compile(ctx, old.Project, diff.Old); err != nil {
		return nil, cmp.Or(ctx.Err(), brokenOldVersion(err))
	}
	revised, err := m.(model.Revisable).Revise(ctx, baseline, p.Options, progress)
	if err != nil {
		return nil, err
	}
	g := &Augmentation{Analysis: &app.Analysis{Project: p, Options: p.Options, Model: m, Suite: revised.Suite}, Diff: diff,
		Obsolete: revised.Obsolete, Targets: revised.Targets, Mutation: revised.Mutation}
	g.assemble(revised.Tests, baseline.Results, nextID(tests))
	g.Suite.Options = p.Options.Generate.Record()
	return g, nil
}

// ReadResults sets the baseline's results from a file, and its suite if it has none. p is as for [Suite].
func (b *Baseline) ReadResults(ctx context.Context, path string, p *project.Project, progress task.Progress) (warnings []string, err error) {
	if err = b.needSuite(ctx, p, progress); err == nil {
		b.Results, warnings, err = suitefile.ReadResults(path, b.Suite)
	}
	return warnings, err
}

// needSuite gives a baseline without a suite that of the forerunner of the model chosen in p.
func (b *Baseline) needSuite(ctx context.Context, p *project.Project, progress task.Progress) error {
	if b.Suite != nil {
		return nil
	}
	name, err := catalog.Chosen(p)
	if err != nil {
		return err
	}
	diff, err := compare.Models(ctx, b.Project, p, name)
	if err != nil {
		return err
	}
	return b.generateSuite(ctx, diff.Old, p, progress)
}

// generateSuite gives the baseline the suite that its model of this name has under p's options.
func (b *Baseline) generateSuite(ctx context.Context, name string, p *project.Project, progress task.Progress) error {
	old := *b.Project
	old.Options, old.Options.Model = p.Options, name
	if len(b.Project.Options.Generate.W) > 0 && len(p.Options.Generate.W) > 0 {
		// Each version's own characterisation set names its own functions.
		old.Options.Generate.W = b.Project.Options.Generate.W
	}
	a, err := app.Generate(ctx, &old, progress)
	if err != nil {
		return cmp.Or(ctx.Err(), brokenOldVersion(err))
	}
	b.Suite = a.Suite
	return nil
}

// withoutTitles gives back their ids to tests that were exported under titles such as "T1: Log in, then Pay".
// It also returns each test's id by what it was read as.
func withoutTitles(s *suite.Suite) (*suite.Suite, map[string]string) {
	plain, ids, taken := *s, map[string]string{}, map[string]bool{}
	plain.Tests = slices.Clone(s.Tests)
	for _, t := range s.Tests {
		taken[t.ID] = true
	}
	for i, t := range s.Tests {
		if id, _, _ := strings.Cut(t.ID, ": "); model.TestNumber(id) > 0 && !taken[id] {
			plain.Tests[i].ID, taken[id] = id, true
		}
		ids[t.ID] = plain.Tests[i].ID
	}
	return &plain, ids
}

// nextID returns the number of the first id that neither a suite nor its forerunners have used.
func nextID(s *suite.Suite) int {
	next := max(s.NextID, 1)
	for _, t := range s.Tests {
		next = max(next, model.TestNumber(t.ID)+1)
	}
	return next
}

// assemble numbers the new tests and puts all in running order.
func (g *Augmentation) assemble(tests []model.RevisedTest, last map[string]suite.Result, next int) {
	counts := map[string]int{}
	g.Urgent = map[string]bool{}
	for i := range tests {
		t := &tests[i]
		if t.Rank, t.Score = 0, 0; t.Status == model.StatusNew {
			t.ID, next = model.TestID(next), next+1
		}
		if counts[t.Status]++; t.Touches {
			g.Urgent[t.ID] = true
		}
	}
	urgency := func(t model.RevisedTest) int {
		n := slices.Index([]string{model.StatusNew, model.StatusUpdated, model.StatusKept}, t.Status)
		if t.Status == model.StatusKept && last[t.ID].Status != suite.Failed {
			n++
		}
		if !t.Touches {
			n += 4
		}
		return n
	}
	slices.SortStableFunc(tests, func(a, b model.RevisedTest) int { return urgency(a) - urgency(b) })
	s := g.Suite
	s.Model, s.Seed, s.NextID = g.Model.Name(), g.Options.SeedOrDefault(), next
	for _, t := range tests {
		s.Tests = append(s.Tests, t.Test)
	}
	g.Kept, g.Updated, g.New, g.Touching = counts[model.StatusKept], counts[model.StatusUpdated], counts[model.StatusNew], len(g.Urgent)
}

// brokenOldVersion does not wrap its cause, since an [*model.InvalidError] would be taken to be about the new version.
func brokenOldVersion(cause error) error {
	return fmt.Errorf("the old version gives no suite: %s", cause.Error())
}

// SuiteOptions returns the options that a suite was made with. Where it does not record them they are o, unless its
// tests are plainly those of faulty pairs.
func SuiteOptions(s *suite.Suite, o project.GenerateOptions) project.GenerateOptions {
	if made := (project.GenerateOptions{Limit: o.Limit}); json.Unmarshal(s.Options, &made) == nil {
		return made
	}
	if len(s.Tests) > 0 && !slices.ContainsFunc(s.Tests, func(t suite.Test) bool { return !s.EndsRefused(t) }) {
		o.Faulty, o.Length, o.MaxLength, o.Layered = true, 0, nil, false
	}
	return o
}
