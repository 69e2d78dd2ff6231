package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"eventour/app/internal/await"
	"eventour/app/internal/words"
	"eventour/app/project"
	"eventour/esg"
	"eventour/prioritize/suite"
)

// A graphSource made a suite whose step i is event i. In a faulty suite the same events follow once more, refused.
type graphSource struct {
	model *esg.Model
	arcs  func() arcIndex
}

func compileGraph(ctx context.Context, p *project.Project, name string) (*esg.Model, error) {
	model, err := await.Result(ctx, func() (*esg.Model, error) { return esg.Compile(p.Graphs, name) })
	if invalid, ok := errors.AsType[*esg.InvalidError](err); ok {
		return nil, &InvalidError{graphProblems(p, invalid.Problems)}
	}
	return model, err
}

func graphOptions(o project.GenerateOptions) esg.Options {
	return esg.Options{Length: o.Length, MaxLength: o.MaxLength, Layered: o.Layered, Faulty: o.Faulty, Limit: o.Limit}
}

func (a *Analysis) generateFromGraph(ctx context.Context) error {
	model, err := compileGraph(ctx, a.Project, a.Model)
	if err != nil {
		return err
	}
	o := graphOptions(a.Options.Generate)
	made, err := model.Generate(ctx, o)
	if err != nil {
		return err
	}
	a.source = graphSource{model, newArcIndex(a.Project)}
	a.Suite = &suite.Suite{Steps: graphSteps(model, o.Faulty), Tests: make([]suite.Test, len(made.Tests)), Guarantee: graphGuarantee(made, o)}
	for i, t := range made.Tests {
		if t.Faulty {
			t.Events[len(t.Events)-1] += int32(model.Events())
		}
		a.Suite.Tests[i] = suite.Test{ID: testID(i + 1), Steps: t.Events}
	}
	return nil
}

func testID(number int) string { return "T" + strconv.Itoa(number) }

// graphSteps makes the step table. A step covers the requirements of the compound events around it too.
func graphSteps(model *esg.Model, faulty bool) []suite.Step {
	rows := model.Rows()
	steps := make([]suite.Step, model.Events())
	for v := range int32(len(steps)) {
		e := rows[model.Row(v)].Event
		step := suite.Step{ID: model.ID(v), Name: e.Label(), Action: e.Action, Expect: e.Expect}
		for _, row := range model.Path(v) {
			for _, requirement := range rows[row].Event.Requirements {
				if !slices.Contains(step.Requirements, requirement) {
					step.Requirements = append(step.Requirements, requirement)
				}
			}
		}
		steps[v] = step
	}
	if faulty {
		for _, step := range steps {
			steps = append(steps, suite.Step{ID: step.ID, Name: step.Name, Action: step.Action, Refused: true})
		}
	}
	return steps
}

// sizeOf starts a guarantee.
func sizeOf(tests, steps int) string {
	return words.Count(tests, "test") + ", " + words.Count(steps, "step")
}

func graphGuarantee(s *esg.Suite, o esg.Options) string {
	size := sizeOf(len(s.Tests), s.Steps)
	if o.Faulty {
		return fmt.Sprintf("%s, one for each of the %s, by the shortest way to it.", size, words.Count(s.Covers, "faulty pair"))
	}
	goal := "all " + words.Count(s.Covers, "pair")
	switch length := cmp.Or(o.Length, 2); {
	case length == 1:
		goal = "all " + words.Count(s.Covers, "event")
	case length > 2:
		goal = fmt.Sprintf("all %s of %d events", words.Count(s.Covers, "sequence"), length)
	}
	if o.MaxLength > 0 {
		size += fmt.Sprintf(", none longer than %d", o.MaxLength)
	}
	over := 100 * float64(s.Steps-s.Least) / float64(max(s.Least, 1))
	switch {
	case s.Least == 0:
		return fmt.Sprintf("%s, covering %s within each graph, though not every one across graphs.", size, goal)
	case s.Least == s.Steps:
		return fmt.Sprintf("%s, the fewest that cover %s.", size, goal)
	case o.MaxLength > 0:
		return fmt.Sprintf("%s, covering %s; %.1f%% more than the %s that tests of any length need.", size, goal, over, words.Count(s.Least, "step"))
	}
	return fmt.Sprintf("%s, covering %s; at most %.1f%% more than the fewest.", size, goal, over)
}

func (g graphSource) view(s *suite.Suite) (*view, error) {
	v := &view{model: g.model, eventOf: make([]int32, len(s.Steps))}
	for i := range v.eventOf {
		v.eventOf[i] = int32(i % g.model.Events())
	}
	return v, nil
}
