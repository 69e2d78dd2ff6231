package app

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"eventour/app/project"
	"eventour/app/run"
	"eventour/esg"
	"eventour/prioritize/suite"
	"eventour/xmachine"
)

// Simulate returns a system that behaves as the project's chosen model does. It refuses an event or an input that the
// model lacks, so that the tests of one model can be run against another.
func Simulate(p *project.Project) (run.System, error) {
	name, err := ChosenModel(p)
	if err != nil {
		return nil, err
	}
	if p.Graph(name) == nil {
		model, err := CompileMachine(p.Machine(name))
		if err != nil {
			return nil, err
		}
		inputs := map[string]bool{}
		for _, in := range model.Machine().Inputs {
			inputs[in.Name] = true
		}
		return &machineSystem{model: model, inputs: inputs}, nil
	}
	model, err := compileGraph(context.Background(), p, name)
	if err != nil {
		return nil, err
	}
	events := make(map[string]int32, model.Events())
	for v := range int32(model.Events()) {
		events[model.ID(v)] = v
	}
	return &graphSystem{model: model, events: events}, nil
}

// RunAgainst is [run.Run] with a model in place of the system. The adapter is this program's own simulate command, on
// a copy of p, which therefore need not be saved. Of p's models it takes the namesake of the analysis's, if there is one.
func (a *Analysis) RunAgainst(ctx context.Context, p project.Project, s *suite.Suite, o run.Options) ([]suite.Result, error) {
	if p.Graph(a.Model) != nil || p.Machine(a.Model) != nil {
		p.Options.Model = a.Model
	}
	if _, err := Simulate(&p); err != nil {
		return nil, err
	}
	program, err := os.Executable()
	if err != nil {
		return nil, err
	}
	folder, err := os.MkdirTemp("", "eventour-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(folder) }() // at worst the system clears it
	path := filepath.Join(folder, "model"+project.Extension)
	if err := project.Save(path, &p); err != nil {
		return nil, err
	}
	o.Command, o.Dir = []string{program, "simulate", path}, ""
	return run.Run(ctx, s, o)
}

type graphSystem struct {
	model  *esg.Model
	events map[string]int32
	// at is the latest event, or -1 at the entry.
	at int32
}

func (g *graphSystem) Reset() { g.at = -1 }

func (g *graphSystem) Do(r run.Request) (run.Answer, error) {
	if r.Event == "" {
		return run.Answer{}, fmt.Errorf("%s is a graph, which takes events and not inputs", g.model.Name())
	}
	next, known := g.events[r.Event]
	if !known || !g.model.Follows(g.at, next) {
		return run.Answer{Refused: true}, nil
	}
	g.at = next
	return run.Answer{}, nil
}

type machineSystem struct {
	model  *xmachine.Model
	inputs map[string]bool
	at     xmachine.Config
}

func (m *machineSystem) Reset() { m.at = m.model.Start() }

func (m *machineSystem) Do(r run.Request) (run.Answer, error) {
	machine := m.model.Machine()
	if r.Event != "" {
		return run.Answer{}, fmt.Errorf("%s is a machine, which takes inputs and not events", machine.Name)
	}
	if !m.inputs[r.Input] {
		return run.Answer{Refused: true}, nil
	}
	call := xmachine.Call{Input: r.Input, Args: make(map[string]xmachine.Literal, len(r.Args))}
	for name, value := range r.Args {
		call.Args[name] = xmachine.Literal(value)
	}
	step, next, err := m.at.Fire(call)
	if err != nil || step.Refused() {
		return run.Answer{Refused: err == nil}, err
	}
	m.at = next
	return run.Answer{Output: step.Output, Returns: json.RawMessage(step.Returns)}, nil
}
