package learn

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"eventour/app/compare"
	"eventour/app/model"
	"eventour/app/model/catalog"
	"eventour/app/project"
	"eventour/app/task"
	"eventour/prioritize/suite"
)

// A Comparison holds tests and logs against a model.
type Comparison struct {
	Model string `json:"model"`
	Read  Counts `json:"read"`
	// FittingTests and FittingCases count those that the model allows from start to end.
	FittingTests int `json:"fittingTests"`
	FittingCases int `json:"fittingCases"`
	// Goals counts the pairs of a graph, or the transitions of a machine, that a test can take.
	Goals     int         `json:"goals"`
	Uncovered []Uncovered `json:"uncovered"`
	Forbidden []Forbidden `json:"forbidden"`
	// Redundant lists fitting tests that could all go.
	Redundant []Redundancy `json:"redundant"`

	// Gap has tests that cover all that is uncovered.
	Gap *suite.Suite `json:"-"`
	// Fitting has the tests that fit, in the model's steps.
	Fitting *suite.Suite `json:"-"`
	// Usage says how often the cases take each arc or transition, by its model and its position there.
	Usage map[string]map[int]int `json:"-"`
}

// An Uncovered goal is one that no test and no case takes.
type Uncovered struct {
	Name  string       `json:"name"`
	Moves []model.Move `json:"-"`
}

// Forbidden is something that happened, and that the model does not allow.
type Forbidden struct {
	Kind Kind   `json:"kind"`
	What string `json:"what"`
	// Tests and Cases count those in which it happened, and Examples has the ids of a few.
	Tests    int      `json:"tests"`
	Cases    int      `json:"cases"`
	Examples []string `json:"examples"`
}

// A Kind is a way to leave a model.
type Kind string

// The kinds. With BrokenRule the arcs or transitions are there, and a guard, a value or an output is at odds.
const (
	UnknownStep   Kind = "unknown step"
	ForbiddenStep Kind = "forbidden step"
	EarlyEnd      Kind = "early end"
	BrokenRule    Kind = "broken rule"
)

const mostExamples = 5

// A comparer is a comparison under way.
type comparer struct {
	*Comparison
	*follower
	observed  Observed
	revisable model.Revisable
	baseline  model.Baseline
	options   project.Options
	covered   []bool
	// positions finds what is forbidden by its text, and lastPath holds the latest path that did each.
	positions map[string]int
	lastPath  []int
}

// Compare holds what was observed against the model that the project's options choose. A step is known by its id, or
// else by its name or action in any spelling.
func Compare(ctx context.Context, o Observed, p *project.Project, progress task.Progress) (*Comparison, error) {
	progress.Begin("Comparing")
	m, err := catalog.CompileChosen(ctx, p)
	if err != nil {
		return nil, err
	}
	// Whatever else the project asks for, the measure is each pair or transition once.
	options := project.Options{Seed: p.Options.Seed, Generate: project.GenerateOptions{Method: "tour", MaxLength: p.Options.Generate.MaxLength, Limit: p.Options.Generate.Limit}}
	made, err := m.Generate(ctx, options, progress)
	if err != nil {
		return nil, err
	}
	only := catalog.Only(p, m.Name())
	same, err := compare.Models(ctx, only, only, m.Name())
	if err != nil {
		return nil, err
	}
	c := &comparer{
		Comparison: &Comparison{Model: m.Name(), Read: o.Counts(), Uncovered: []Uncovered{}, Forbidden: []Forbidden{}, Usage: map[string]map[int]int{}},
		follower:   newFollower(newReference(m.(model.Drawn), made.Suite), o.paths.Steps), observed: o, options: options, positions: map[string]int{},
		revisable: m.(model.Revisable), baseline: model.Baseline{Model: m, Diff: same, Unscored: true},
	}
	if !slices.ContainsFunc(c.stepWordings, func(w []int32) bool { return w != nil }) && len(o.paths.Steps) > 0 {
		return nil, fmt.Errorf("%q has none of these steps, such as %.60q; give its events or inputs the names that the tests or the log use", m.Name(), o.paths.Steps[0].Call())
	}
	c.Goals, c.covered = len(c.goals), make([]bool, len(c.goals))
	if err := c.judge(ctx); err != nil {
		return nil, err
	}
	for i, g := range c.goals[:c.Goals] {
		if !c.covered[i] {
			c.Uncovered = append(c.Uncovered, Uncovered{c.name(g), g.moves})
		}
	}
	slices.SortStableFunc(c.Forbidden, func(a, b Forbidden) int { return b.Tests + b.Cases - a.Tests - a.Cases })
	c.Redundant = Redundant(c.Fitting)
	return c.Comparison, c.fillGap(ctx, progress)
}

// A candidate is a path that keeps to the model's arcs or transitions, and has yet to be held against its rules.
type candidate struct {
	path int
	// guessed says that some of its arguments are not the observer's, so that it proves nothing by failing.
	guessed bool
}

// judge follows every path, and has the model replay those that keep to its arcs.
func (c *comparer) judge(ctx context.Context) error {
	walks, positions := &suite.Suite{}, map[[2]int32]int32{}
	candidates := map[string]candidate{}
	for i, t := range c.observed.paths.Tests {
		if err := ctx.Err(); err != nil {
			return err
		}
		if c.follow(t.Steps); len(c.strays) > 0 || len(t.Steps) == 0 {
			c.creditTaken(i)
			for _, s := range c.strays {
				c.forbid(i, s.kind, c.describe(s))
			}
			continue
		}
		walk, guessed := suite.Test{ID: fmt.Sprint(i), Steps: make([]int32, len(t.Steps))}, false
		for k, step := range t.Steps {
			key := [2]int32{step, c.taken[k].step}
			if _, known := positions[key]; !known {
				positions[key], walks.Steps = int32(len(walks.Steps)), append(walks.Steps, c.translate(step, c.taken[k].step))
			}
			walk.Steps[k] = positions[key]
			guessed = guessed || len(walks.Steps[walk.Steps[k]].Args) > len(c.steps[step].Args)
		}
		walks.Tests, candidates[walk.ID] = append(walks.Tests, walk), candidate{i, guessed}
	}
	c.baseline.Suite, c.Fitting = walks, &suite.Suite{Model: c.Model}
	if len(walks.Tests) == 0 {
		return nil
	}
	replay := c.baseline
	replay.Complete = true
	revised, err := c.revisable.Revise(ctx, replay, c.options, nil)
	if err != nil {
		return err
	}
	c.applyVerdicts(revised, candidates)
	return nil
}

// translate returns an observed step as the model knows it, given the reference's step that it was taken for, or -1.
func (c *comparer) translate(observed, reference int32) suite.Step {
	s := c.steps[observed]
	if reference < 0 {
		return s
	}
	known := c.suite.Steps[reference]
	if known.Input == "" {
		return suite.Step{ID: known.ID, Name: known.Name, Args: s.Args}
	}
	if s.Input != "" || strings.HasPrefix(s.Name, known.Input+"(") {
		return s
	}
	return suite.Step{Name: known.Input, Input: known.Input, Args: known.Args}
}

// A model words its reasons for a test that a change has made obsolete. Without the step's number, equal ones add up.
var (
	stepNumber = regexp.MustCompile(`^Step \d+: `)
	timeless   = strings.NewReplacer(" can no longer ", " cannot ", " may now ", " may ", " is now ", " is ")
)

func (c *comparer) applyVerdicts(revised *model.Revised, candidates map[string]candidate) {
	c.Fitting.Steps, c.baseline.Suite = revised.Suite.Steps, &suite.Suite{Steps: revised.Suite.Steps}
	reject := func(id, reason string) {
		path := candidates[id].path
		c.follow(c.observed.paths.Tests[path].Steps)
		if c.creditTaken(path); !candidates[id].guessed {
			c.forbid(path, BrokenRule, reason)
		}
	}
	for _, o := range revised.Obsolete {
		reject(o.ID, timeless.Replace(stepNumber.ReplaceAllString(o.Reason, "")))
	}
	for _, t := range revised.Tests {
		path := candidates[t.ID].path
		own := c.observed.paths.Tests[path]
		if reason := disagreement(c.steps, own.Steps, revised.Suite.Steps, t.Steps); reason != "" {
			reject(t.ID, reason)
			continue
		}
		for _, g := range c.goalsOf(revised.Suite, t.Test) {
			c.credit(path, g)
		}
		c.baseline.Suite.Tests = append(c.baseline.Suite.Tests, t.Test)
		if c.FittingCases += c.observed.cases[path]; own.Pinned {
			own.Steps, c.FittingTests = t.Steps, c.FittingTests+1
			c.Fitting.Tests = append(c.Fitting.Tests, own)
		}
	}
}

// disagreement says where the model, on the same inputs, refuses or answers otherwise than was observed.
func disagreement(observed []suite.Step, path []int32, modelled []suite.Step, replayed []int32) string {
	for k, i := range path {
		seen, due := observed[i], modelled[replayed[k]]
		switch {
		case due.Refused && !seen.Refused:
			return fmt.Sprintf("The model refuses “%s” in %s.", seen.Call(), due.From)
		case seen.Refused && !due.Refused, seen.Output != "" && !allows(due, seen):
			seen.Expect, due.Expect = "", ""
			return fmt.Sprintf("The model answers “%s” in %s with “%s”, and not with “%s”.", seen.Call(), due.From, due.Expected(), seen.Expected())
		}
	}
	return ""
}

// creditTaken counts what a case did within the model. A test that the model forbids covers nothing, as it cannot pass.
func (c *comparer) creditTaken(path int) {
	for i := 0; i < len(c.taken) && c.observed.cases[path] > 0; i++ {
		c.credit(path, c.taken[i].goal)
	}
}

func (c *comparer) credit(path int, goal int32) {
	if goal == noGoal || int(goal) >= c.Goals {
		return
	}
	c.covered[goal] = true
	for _, move := range c.goals[goal].moves {
		if cases := c.observed.cases[path]; cases > 0 && move.Edge >= 0 {
			if c.Usage[move.Model] == nil {
				c.Usage[move.Model] = map[int]int{}
			}
			c.Usage[move.Model][move.Edge] += cases
		}
	}
}

func (c *comparer) describe(s stray) string {
	name := func(step int32) string { return "“" + shortened(textOf(c.steps[step]).name, 120) + "”" }
	switch {
	case s.kind == UnknownStep:
		return "The model has no step " + name(s.step) + "."
	case s.kind == EarlyEnd:
		return "It ends after " + name(s.after) + "."
	case s.after == outside:
		return name(s.step) + " comes first."
	}
	return name(s.step) + " follows " + name(s.after) + "."
}

// forbid counts a path once for each thing that it does wrong.
func (c *comparer) forbid(path int, kind Kind, what string) {
	at, known := c.positions[what]
	if !known {
		at, c.Forbidden, c.lastPath = len(c.Forbidden), append(c.Forbidden, Forbidden{Kind: kind, What: what}), append(c.lastPath, -1)
		c.positions[what] = at
	}
	if c.lastPath[at] == path {
		return
	}
	f, t := &c.Forbidden[at], c.observed.paths.Tests[path]
	if c.lastPath[at], f.Cases = path, f.Cases+c.observed.cases[path]; t.Pinned {
		f.Tests++
	}
	if len(f.Examples) < mostExamples {
		f.Examples = append(f.Examples, cmp.Or(t.ID, t.Title))
	}
}

// allows reports whether an answer that was seen is one that a step expects. A result that was not recorded may be any.
func allows(due, seen suite.Step) bool {
	if len(seen.Returns) == 0 {
		due.Returns = nil
	}
	return new(suite.Bindings).Match(&due, seen.Output, seen.Returns)
}
