package app

import (
	"context"

	"eventour/app/project"
	"eventour/xmachine"
)

// Verify lists the problems of [Check], and those that show only by running each machine that has no errors, errors
// first. It can take seconds. The only error is the context's.
func Verify(ctx context.Context, p *project.Project, progress Progress) ([]Problem, error) {
	problems := Check(p)
	for i := range p.Machines {
		m := &p.Machines[i]
		if model, invalid := xmachine.Compile(m); invalid == nil {
			found, err := model.Verify(ctx, progress.begin("Checking "+m.Name))
			if err != nil {
				return nil, err
			}
			problems = append(problems, machineProblems(m, found)...)
		}
	}
	return errorsFirst(problems), nil
}

func checkMachines(p *project.Project) []Problem {
	var problems []Problem
	for i := range p.Machines {
		problems = append(problems, machineProblems(&p.Machines[i], xmachine.Check(&p.Machines[i]))...)
	}
	return problems
}

func machineProblems(m *xmachine.Machine, found []xmachine.Problem) []Problem {
	var problems []Problem
	covered := requirementsOf(m)
	for _, f := range found {
		problem := Problem{Severity: f.Severity, Code: f.Code, Model: m.Name, Edge: -1, Message: f.Message, Remedy: f.Remedy, Place: f.Place, Unknown: f.Unknown}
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
