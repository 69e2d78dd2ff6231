package machine

import (
	"context"
	"errors"

	"eventour/app/model"
	"eventour/app/task"
	"eventour/xmachine"
)

// Check lists the problems that show without running the machine.
func Check(m *xmachine.Machine) []model.Problem { return problemsOf(m, xmachine.Check(m)) }

// Verify lists the problems that show only by running the machine, and none if [Check] finds errors.
func Verify(ctx context.Context, m *xmachine.Machine, progress task.Progress) ([]model.Problem, error) {
	var found []xmachine.Problem
	var err error
	if compiled, invalid := xmachine.Compile(m); invalid == nil {
		found, err = compiled.Verify(ctx, progress.Begin("Checking "+m.Name))
		found = append(found, scenarioProblems(compiled)...)
	}
	return problemsOf(m, found), err
}

func problemsOf(m *xmachine.Machine, found []xmachine.Problem) []model.Problem {
	var problems []model.Problem
	covered := requirementsOf(m)
	for _, f := range found {
		problem := model.Problem{Severity: f.Severity, Code: f.Code, Model: m.Name, Edge: -1, Message: f.Message, Remedy: f.Remedy, Place: f.Place, Unknown: f.Unknown}
		switch f.Place.Part {
		case xmachine.StatePart:
			problem.Node = f.Place.Name
		case xmachine.TransitionPart:
			problem.Edge = f.Place.Index
		}
		if len(f.Witness) > 0 {
			problem.Witness = covered.convert(f.Witness)
		}
		problems = append(problems, problem)
	}
	return problems
}

// projectError turns a machine's errors into those of the project, and leaves any other error as it is.
func projectError(m *xmachine.Machine, err error) error {
	if invalid, ok := errors.AsType[*xmachine.InvalidError](err); ok {
		return &model.InvalidError{Problems: problemsOf(m, invalid.Problems)}
	}
	return err
}
