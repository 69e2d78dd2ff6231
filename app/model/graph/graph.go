// Package graph makes event sequence graphs a [model.Model].
package graph

import (
	"context"
	"errors"

	"eventour/app/internal/await"
	"eventour/app/model"
	"eventour/app/project"
	"eventour/esg"
	"eventour/prioritize/suite"
)

// A Model is a root graph with the graphs beneath it. In its suites step i is event i; in a faulty suite the same events
// follow once more, refused.
type Model struct {
	project  *project.Project
	compiled *esg.Model
	arcs     func() arcIndex
	// labels names each event, by its graph and its id.
	labels func() map[[2]string]string
}

// Compile returns the model of the named graph. One with errors gives a [*model.InvalidError].
func Compile(ctx context.Context, p *project.Project, name string) (*Model, error) {
	compiled, err := await.Result(ctx, func() (*esg.Model, error) { return esg.Compile(p.Graphs, name, p.Variables...) })
	if invalid, ok := errors.AsType[*esg.InvalidError](err); ok {
		return nil, &model.InvalidError{Problems: problemsOf(p, invalid.Problems)}
	} else if err != nil {
		return nil, err
	}
	return &Model{project: p, compiled: compiled, arcs: newArcIndex(p), labels: newLabels(p)}, nil
}

// Name implements [model.Model].
func (g *Model) Name() string { return g.compiled.Name() }

// Kind implements [model.Model].
func (g *Model) Kind() model.Kind { return model.Graph }

// View implements [model.Model].
func (g *Model) View(s *suite.Suite) (*model.View, error) {
	v := &model.View{Graph: g.compiled, Attributes: g.compiled.Attributes, EventOf: make([]int32, len(s.Steps))}
	for i := range v.EventOf {
		v.EventOf[i] = int32(i % g.compiled.Events())
	}
	for _, r := range g.compiled.Rows() {
		v.Events = append(v.Events, model.Event{Graph: r.Graph, ID: r.Event.ID, Name: r.Event.Label(), Transition: -1})
	}
	return v, nil
}

// Check lists the problems of all the project's graphs.
func Check(p *project.Project) []model.Problem {
	return problemsOf(p, esg.Check(p.Graphs, p.Variables...))
}

func problemsOf(p *project.Project, found []esg.Problem) []model.Problem {
	var problems []model.Problem
	arcs := newArcIndex(p)
	for _, f := range found {
		problem := model.Problem{Severity: f.Severity, Code: f.Code, Model: f.Graph, Node: f.Event, Edge: -1, Message: f.Message, Remedy: f.Remedy}
		if f.Arc != nil {
			problem.Edge = arcs().find(f.Graph, f.Arc.From, f.Arc.To)
		}
		problems = append(problems, problem)
	}
	return problems
}
