package graph

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"eventour/app/internal/words"
	"eventour/app/model"
	"eventour/app/project"
	"eventour/app/task"
	"eventour/esg"
	"eventour/prioritize/suite"
)

func libraryOptions(o project.GenerateOptions) esg.Options {
	bound, stretch := o.Bound()
	options := esg.Options{Length: o.Length, MaxLength: bound, Stretch: stretch, Layered: o.Layered, Faulty: o.Faulty, Limit: o.Limit}
	if o.Strength != nil {
		options.Strength, options.ArcsAlone = *o.Strength, *o.Strength == 0
	}
	return options
}

// Generate implements [model.Model].
func (g *Model) Generate(ctx context.Context, options project.Options, progress task.Progress) (*model.Generated, error) {
	progress.Begin("Generating")
	o := libraryOptions(options.Generate)
	made, err := g.compiled.Generate(ctx, o)
	if err != nil {
		return nil, projectError(g.project, err)
	}
	s, steps := &suite.Suite{Tests: make([]suite.Test, len(made.Tests)), Guarantee: guarantee(made, o), Gaps: gaps(made)}, newTable(g.compiled)
	for i, t := range made.Tests {
		s.Tests[i].ID = model.TestID(i + 1)
		if s.Tests[i].Steps, err = steps.add(t); cmp.Or(err, ctx.Err()) != nil {
			return nil, projectError(g.project, cmp.Or(err, ctx.Err()))
		}
	}
	s.Steps = steps.steps
	return &model.Generated{Suite: s}, nil
}

// stepTable makes a step for each plain event. A step covers the requirements of the compound events around it too.
func stepTable(compiled *esg.Model) []suite.Step {
	rows := compiled.Rows()
	steps := make([]suite.Step, compiled.Events())
	for v := range int32(len(steps)) {
		e := rows[compiled.Row(v)].Event
		step := suite.Step{ID: compiled.ID(v), Name: e.Label(), Action: e.Action, Expect: e.Expect}
		for _, row := range compiled.Path(v) {
			for _, requirement := range rows[row].Event.Requirements {
				if !slices.Contains(step.Requirements, requirement) {
					step.Requirements = append(step.Requirements, requirement)
				}
			}
		}
		steps[v] = step
	}
	return steps
}

func guarantee(s *esg.Suite, o esg.Options) string {
	size := model.Size(len(s.Tests), s.Steps)
	if o.Faulty && s.Ruled != nil {
		return fmt.Sprintf("%s, trying %s.", size, faultyGoal(s))
	} else if o.Faulty {
		return fmt.Sprintf("%s, one for each of the %s, by the shortest way to it.", size, words.Count(s.Covers, "faulty pair"))
	}
	goal := "all " + words.Count(s.Covers, "pair")
	switch length := cmp.Or(o.Length, 2); {
	case length == 1:
		goal = "all " + words.Count(s.Covers, "event")
	case length > 2:
		goal = fmt.Sprintf("all %s of %d events", words.Count(s.Covers, "sequence"), length)
	}
	if bound := boundClaim(s, o); bound != "" {
		size += ", " + bound
	}
	if s.Ruled != nil {
		return size + ", " + ruledGuarantee(goal, s, o)
	}
	over := func(steps int) float64 { return 100 * float64(s.Steps-steps) / float64(steps) }
	cost := ""
	if s.Unbounded > 0 && s.Steps > s.Unbounded {
		cost = fmt.Sprintf("; %.1f%% more than the %s that tests of any length need", over(s.Unbounded), words.Count(s.Unbounded, "step"))
	}
	switch s.Least {
	case 0:
		return fmt.Sprintf("%s, covering %s within each graph, though not every one across graphs%s.", size, goal, cost)
	case s.Steps:
		return fmt.Sprintf("%s, the fewest that cover %s.", size, goal)
	case s.Unbounded:
		return fmt.Sprintf("%s, covering %s%s.", size, goal, cost)
	}
	return fmt.Sprintf("%s, covering %s; at most %.1f%% more than the fewest.", size, goal, over(s.Least))
}

// boundClaim names the bound on a test's steps, unless it is the default and changed nothing.
func boundClaim(s *esg.Suite, o esg.Options) string {
	switch {
	case o.Stretch && s.MaxLength > o.MaxLength && !o.Faulty:
		return fmt.Sprintf("none longer than %s (%d is too few for this graph)", words.Number(s.MaxLength), o.MaxLength)
	case s.Unbounded > 0 || o.MaxLength > 0 && !o.Stretch:
		return "none longer than " + words.Number(o.MaxLength)
	}
	return ""
}
