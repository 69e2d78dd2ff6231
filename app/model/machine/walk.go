package machine

import (
	"context"
	"fmt"

	"eventour/app/model"
	"eventour/prioritize/suite"
	"eventour/xmachine"
)

// Start implements [model.Walkable].
func (m *Model) Start() model.Position {
	return position{m, requirementsOf(m.compiled.Machine()), m.compiled.Start()}
}

type position struct {
	model        *Model
	requirements requirements
	at           xmachine.Config
}

func (p position) Take(r model.Request) (suite.Step, model.Position, error) {
	step, next, err := p.at.Fire(Call(suite.Step{Input: r.Input, Args: r.Args}))
	if err != nil {
		return suite.Step{}, nil, err
	}
	p.at = next
	return p.requirements.convert([]xmachine.Step{step})[0], p, nil
}

func (p position) Ways(ctx context.Context) (ways []model.Way) {
	enabled, _ := p.at.Enabled(ctx) // the caller sees the cancellation
	for i, example := range p.requirements.convert(enabled) {
		if step, next, err := p.Take(model.RequestOf(&example)); err == nil && !step.Refused {
			ways = append(ways, model.Way{Step: step, Next: next, Weight: p.model.compiled.Machine().Transitions[enabled[i].Transition].Weight})
		}
	}
	return ways
}

func (position) Ends() bool { return true }

func (p position) Place() string { return p.at.State() }

func (p position) Memory() string { return fmt.Sprint(p.at.Memory()) }
