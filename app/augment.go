package app

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"eventour/app/compare"
	"eventour/app/format/suitefile"
	"eventour/app/project"
	"eventour/prioritize/suite"
	"eventour/xmachine"
)

// The statuses of the tests of an augmented suite.
const (
	statusKept    = "kept"
	statusUpdated = "updated"
	statusNew     = "new"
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
	*Analysis
	Diff *compare.Diff
	// Kept, Updated and New count the tests of each status, and Touching those that touch the change.
	Kept, Updated, New, Touching int
	Obsolete                     []Obsolete
	// Targets are what the search worked on, in its order. Only a machine has any.
	Targets  []xmachine.Target
	Mutation MutationScore

	last map[string]suite.Result
}

// An Obsolete test cannot be run on the new model.
type Obsolete struct {
	ID     string `json:"id"`
	Reason string `json:"reason"`
}

// A MutationScore counts faulty versions of the new model, and how many of them fail a test: Before a kept or updated
// one, and After any.
type MutationScore struct {
	xmachine.Score
	// OfTargets counts only the mutants of a machine's targets, and Survivors describes those of them that pass every
	// test. Some may be equivalent to the machine.
	OfTargets xmachine.Score `json:"ofTargets,omitzero"`
	Survivors []string       `json:"survivors,omitempty"`
}

// A draft is a test on its way into an augmented suite. A new one has no id yet.
type draft struct {
	suite.Test
	touches bool
}

// Augment keeps what it can of the baseline's suite, and adds what the model chosen in p needs under p's options.
// [SuiteOptions] gives those that a suite was made with. A new model with errors gives an [*InvalidError].
func Augment(ctx context.Context, old Baseline, p *project.Project, progress Progress) (*Augmentation, error) {
	name, err := ChosenModel(p)
	if err != nil {
		return nil, err
	}
	g := &Augmentation{Analysis: &Analysis{Project: p, Options: p.Options, Model: name}, last: map[string]suite.Result{}}
	if g.Diff, err = compare.Models(ctx, old.Project, p, name); err != nil {
		return nil, err
	}
	if old.Suite == nil {
		if err := old.generateSuite(ctx, g.Diff.Old, p, progress); err != nil {
			return nil, err
		}
	}
	var ids map[string]string
	old.Suite, ids = withoutTitles(old.Suite)
	for _, r := range old.Results {
		g.last[ids[r.ID]] = r
	}
	progress.begin("Replaying the old tests")
	var drafts []draft
	if p.Graph(name) != nil {
		drafts, err = g.augmentGraph(ctx, old)
	} else {
		drafts, err = g.augmentMachine(ctx, old, progress)
	}
	if err != nil {
		return nil, err
	}
	g.assemble(drafts, nextID(old.Suite))
	g.Suite.Options = recorded(p.Options.Generate)
	return g, nil
}

// ReadResults sets the baseline's results from a file, and its suite if it has none. p is as for [Augment].
func (b *Baseline) ReadResults(ctx context.Context, path string, p *project.Project, progress Progress) (warnings []string, err error) {
	if err = b.needSuite(ctx, p, progress); err == nil {
		b.Results, warnings, err = suitefile.ReadResults(path, b.Suite)
	}
	return warnings, err
}

// WithRun returns the baseline with the results of a run, if that was of its suite or, where it has none, of a model
// that behaves as its own does. Otherwise it returns the baseline as it is.
func (b Baseline) WithRun(ctx context.Context, of *Analysis, results []suite.Result) Baseline {
	if b.Suite == nil && of.Project != nil {
		if diff, err := compare.Models(ctx, b.Project, of.Project, of.Model); err == nil && !diff.Matters() {
			b.Suite = of.Suite
		}
	}
	if b.Suite == of.Suite {
		b.Results = results
	}
	return b
}

// needSuite gives a baseline without a suite that of the forerunner of the model chosen in p.
func (b *Baseline) needSuite(ctx context.Context, p *project.Project, progress Progress) error {
	if b.Suite != nil {
		return nil
	}
	name, err := ChosenModel(p)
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
func (b *Baseline) generateSuite(ctx context.Context, name string, p *project.Project, progress Progress) error {
	old := *b.Project
	old.Options, old.Options.Model = p.Options, name
	if len(b.Project.Options.Generate.W) > 0 && len(p.Options.Generate.W) > 0 {
		// Each version's own characterisation set names its own functions.
		old.Options.Generate.W = b.Project.Options.Generate.W
	}
	a, err := Generate(ctx, &old, progress)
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
		if id, _, _ := strings.Cut(t.ID, ": "); idNumber(id) > 0 && !taken[id] {
			plain.Tests[i].ID, taken[id] = id, true
		}
		ids[t.ID] = plain.Tests[i].ID
	}
	return &plain, ids
}

// idNumber returns the number of an id such as T7, in any letter case since results are matched so, and else 0.
func idNumber(id string) int {
	digits, ok := strings.CutPrefix(strings.ToUpper(id), "T")
	if n, err := strconv.Atoi(digits); ok && err == nil && n < math.MaxInt/2 {
		return n
	}
	return 0
}

// nextID returns the number of the first id that neither a suite nor its forerunners have used.
func nextID(s *suite.Suite) int {
	next := max(s.NextID, 1)
	for _, t := range s.Tests {
		next = max(next, idNumber(t.ID)+1)
	}
	return next
}

// assemble numbers the new tests and puts all in running order.
func (g *Augmentation) assemble(drafts []draft, next int) {
	counts := map[string]int{}
	g.first = map[string]bool{}
	for i := range drafts {
		t := &drafts[i]
		if t.Rank, t.Score = 0, 0; t.Status == statusNew {
			t.ID, next = testID(next), next+1
		}
		if counts[t.Status]++; t.touches {
			g.first[t.ID] = true
		}
	}
	urgency := func(t draft) int {
		n := slices.Index([]string{statusNew, statusUpdated, statusKept}, t.Status)
		if t.Status == statusKept && g.last[t.ID].Status != suite.Failed {
			n++
		}
		if !t.touches {
			n += 4
		}
		return n
	}
	slices.SortStableFunc(drafts, func(a, b draft) int { return urgency(a) - urgency(b) })
	s := g.Suite
	s.Model, s.Seed, s.NextID = g.Model, g.Options.SeedOrDefault(), next
	for _, t := range drafts {
		s.Tests = append(s.Tests, t.Test)
	}
	g.Kept, g.Updated, g.New, g.Touching = counts[statusKept], counts[statusUpdated], counts[statusNew], len(g.first)
}

// changeFirst moves the tests that touch a change to the front of a ranking, each part staying in its order.
func (a *Analysis) changeFirst(ranked *suite.Suite) {
	if len(a.first) == 0 {
		return
	}
	part := map[bool]int{true: -1}
	slices.SortStableFunc(ranked.Tests, func(s, t suite.Test) int { return part[a.first[s.ID]] - part[a.first[t.ID]] })
	for i := range ranked.Tests {
		ranked.Tests[i].Rank = i + 1
	}
}

// Touches reports whether the test with this id passes through something that is new or has changed.
func (g *Augmentation) Touches(id string) bool { return g.first[id] }

// brokenOldVersion does not wrap its cause, since an [*InvalidError] would be taken to be about the new version.
func brokenOldVersion(cause error) error {
	return fmt.Errorf("the old version gives no suite: %s", cause.Error())
}

// checkBelongs refuses a suite of which the models know no step.
func checkBelongs(s *suite.Suite, known int, model string) error {
	if known == 0 && len(s.Steps) > 0 && len(s.Tests) > 0 {
		return fmt.Errorf("the suite is not one of %q: neither version knows any of its steps, such as %.60q; give the suite that was made from the old version",
			model, s.Steps[0].Call())
	}
	return nil
}
