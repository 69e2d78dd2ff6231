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
	"eventour/xmachine"
)

// A Model is a root graph with the graphs beneath it.
type Model struct {
	project  *project.Project
	compiled *esg.Model
	arcs     func() arcIndex
	// events finds a plain event by its id.
	events func() map[string]int32
	// labels names each event, by its graph and its id.
	labels func() map[[2]string]string
}

// Compile returns the model of the named graph. One with errors gives a [*model.InvalidError].
func Compile(ctx context.Context, p *project.Project, name string) (*Model, error) {
	compiled, err := await.Result(ctx, func() (*esg.Model, error) { return esg.Compile(p.Graphs, name, p.Variables...) })
	if err != nil {
		return nil, projectError(p, err)
	}
	return &Model{project: p, compiled: compiled, arcs: newArcIndex(p), labels: newLabels(p), events: newEventIndex(compiled)}, nil
}

// projectError turns a graph's errors into those of the project, and leaves any other error as it is.
func projectError(p *project.Project, err error) error {
	if invalid, ok := errors.AsType[*esg.InvalidError](err); ok {
		return &model.InvalidError{Problems: problemsOf(p, invalid.Problems)}
	}
	return err
}

// Name implements [model.Model].
func (g *Model) Name() string { return g.compiled.Name() }

// Kind implements [model.Model].
func (g *Model) Kind() model.Kind { return model.Graph }

// View implements [model.Model].
func (g *Model) View(s *suite.Suite) (*model.View, error) {
	v := &model.View{Graph: g.compiled, Attributes: g.compiled.Attributes, EventOf: make([]int32, len(s.Steps))}
	for i := range v.EventOf {
		v.EventOf[i] = g.events()[s.Steps[i].ID]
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

// Verify lists the problems that show only by running the graphs' rules.
func Verify(ctx context.Context, p *project.Project) ([]model.Problem, error) {
	found, err := esg.Verify(ctx, p.Graphs, p.Variables...)
	return problemsOf(p, found), err
}

func problemsOf(p *project.Project, found []esg.Problem) []model.Problem {
	var problems []model.Problem
	arcs := newArcIndex(p)
	for _, f := range found {
		problem := model.Problem{Severity: f.Severity, Code: f.Code, Model: f.Graph, Node: f.Event, Edge: -1, Message: f.Message, Remedy: f.Remedy,
			Place: xmachine.Place{Field: f.Field, Key: f.Key, From: f.From, To: f.To}, Unknown: f.Unknown}
		if f.Arc != nil {
			problem.Edge = arcs().positions[f.Arc]
		}
		problems = append(problems, problem)
	}
	return problems
}
