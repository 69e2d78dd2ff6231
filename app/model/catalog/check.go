package catalog

import (
	"context"
	"slices"

	"eventour/app/model"
	"eventour/app/model/graph"
	"eventour/app/model/machine"
	"eventour/app/project"
	"eventour/app/task"
	"eventour/esg"
)

// Check lists the problems that show without running anything, errors first. It is quick enough for every edit.
func Check(p *project.Project) []model.Problem {
	problems := graph.Check(p)
	for i := range p.Machines {
		problems = append(problems, machine.Check(&p.Machines[i])...)
	}
	return errorsFirst(append(problems, doubts(p)...))
}

// Verify lists the problems of [Check], and those that show only by running each model that has no errors, errors
// first. It can take seconds. The only error is the context's.
func Verify(ctx context.Context, p *project.Project, progress task.Progress) ([]model.Problem, error) {
	found, err := graph.Verify(ctx, p)
	if err != nil {
		return nil, err
	}
	problems := append(Check(p), found...)
	for i := range p.Machines {
		found, err := machine.Verify(ctx, &p.Machines[i], progress)
		if err != nil {
			return nil, err
		}
		problems = append(problems, found...)
	}
	return errorsFirst(problems), nil
}

func errorsFirst(problems []model.Problem) []model.Problem {
	weight := map[esg.Severity]int{esg.Error: -1, esg.Note: 1}
	slices.SortStableFunc(problems, func(a, b model.Problem) int { return weight[a.Severity] - weight[b.Severity] })
	return problems
}
