package graph

import (
	"context"
	"fmt"
	"sync"

	"eventour/app/model"
	"eventour/esg"
	"eventour/prioritize/suite"
	"eventour/xmachine/data"
)

// Start implements [model.Walkable].
func (g *Model) Start() model.Position {
	return position{&walker{model: g, steps: stepTable(g.compiled), examples: map[int32][][]map[string]data.Literal{}}, g.compiled.Start(), esg.Entry}
}

// A walker is what the positions from one start share.
type walker struct {
	model *Model
	steps []suite.Step

	mu       sync.Mutex
	examples map[int32][][]map[string]data.Literal
}

func (w *walker) examplesOf(ctx context.Context, event int32) [][]map[string]data.Literal {
	w.mu.Lock()
	defer w.mu.Unlock()
	examples, known := w.examples[event]
	if !known {
		examples = w.model.compiled.Examples(ctx, event)
	}
	if ctx.Err() == nil {
		w.examples[event] = examples
	}
	return examples
}

type position struct {
	*walker
	esg.Position
	place string
}

func (p position) Take(r model.Request) (suite.Step, model.Position, error) {
	event, known := p.model.events()[r.Event]
	if !known {
		return suite.Step{}, nil, fmt.Errorf("the graph %q has no event %.60q", p.model.Name(), r.Event)
	}
	return p.take(event, literals(r.Args))
}

func (p position) take(event int32, args map[string]data.Literal) (suite.Step, model.Position, error) {
	words, next, accepted, err := p.Follow(event, args)
	if err != nil {
		return suite.Step{}, nil, err
	}
	step := p.steps[event]
	if !p.model.compiled.Plain() {
		step = worded(step, words, false)
	}
	if !accepted {
		return refused(step), p, nil
	}
	return step, position{p.walker, next, step.ID}, nil
}

func (p position) Ways(ctx context.Context) (ways []model.Way) {
	for _, event := range p.Next() {
		for _, examples := range p.examplesOf(ctx, event) {
			for _, args := range examples {
				if step, next, err := p.take(event, args); err == nil && !step.Refused {
					ways = append(ways, model.Way{Step: step, Next: next})
					break
				}
			}
		}
	}
	return ways
}

func (p position) Place() string { return p.place }
