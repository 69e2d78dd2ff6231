package run

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"eventour/app/model"
	"eventour/app/model/catalog"
	"eventour/app/project"
	"eventour/prioritize/suite"
)

// A Model is a [System] that starts no program. It makes a simulation for each session.
type Model func() model.Simulation

// ModelOf returns the system that behaves as the named model of p does. Where p has none of that name, it takes the one
// that p's options choose.
func ModelOf(ctx context.Context, p project.Project, name string) (Model, error) {
	if p.Has(name) {
		p.Options.Model = name
	}
	m, err := catalog.CompileChosen(ctx, &p)
	if err != nil {
		return nil, err
	}
	simulator, ok := m.(model.Simulator)
	if !ok {
		return nil, fmt.Errorf("%s cannot stand in for a system", m.Name())
	}
	return simulator.Simulate, nil
}

// Kind is [suite.Simulated].
func (Model) Kind() suite.System { return suite.Simulated }

// Start never fails.
func (m Model) Start(ctx context.Context, s *suite.Suite) (Session, error) {
	return &modelSession{ctx, s, m()}, nil
}

type modelSession struct {
	ctx       context.Context
	suite     *suite.Suite
	simulator model.Simulation
}

func (m *modelSession) Run(position int) (suite.Result, error) {
	began := time.Now()
	m.simulator.Reset()
	result, err := runSteps(m.suite, position, func(q question) (reply, error) { return simulate(m.simulator, q), m.ctx.Err() })
	result.Seconds = seconds(time.Since(began))
	return result, err
}

func (*modelSession) Close() error { return nil }

func simulate(simulator model.Simulation, q question) reply {
	if q.Reset {
		simulator.Reset()
		return reply{OK: new(true), Simulated: json.RawMessage("true")}
	}
	a, err := simulator.Do(q.Request)
	switch {
	case err != nil:
		return failedReply(err)
	case a.Refused:
		return reply{Refused: true}
	case q.Input == "":
		return reply{OK: new(true)}
	}
	return reply{Output: &a.Output, Returns: a.Returns}
}

func failedReply(err error) reply { return reply{OK: new(false), Message: err.Error()} }
