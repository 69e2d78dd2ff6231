package xmachine

import (
	"errors"
	"fmt"
)

// A Scenario is a test given by hand. It holds only the calls, so what it expects follows the machine.
type Scenario struct {
	Name  string `json:"name"`  // the test's title
	Steps []Call `json:"steps"` // from the initial state
}

// Rejects reports whether a call has one of its parameters' invalid values, and so must be refused in every state.
func (m *Model) Rejects(call Call) bool {
	compiled, err := m.compileCall(call)
	return err == nil && m.core.Inputs[compiled.Input].Rejects(compiled.Args)
}

// Follow returns the steps that the machine takes in a scenario. It fails at a call that does not fit the inputs or
// cannot be carried out, and at a refusal if the machine has [Machine.NoRefusals]; the steps are then those before it.
func (m *Model) Follow(s Scenario) ([]Step, error) {
	if len(s.Steps) == 0 {
		return nil, errors.New("it has no steps")
	}
	var steps []Step
	at := m.Start()
	for i, call := range s.Steps {
		step, next, err := at.Fire(call)
		if err == nil && step.Refused() && m.source.NoRefusals && !m.Rejects(call) {
			err = fmt.Errorf("no transition takes %s in %s", call, m.stateName(at.at.State))
		}
		if err != nil {
			return steps, fmt.Errorf("at step %d, %w", i+1, err)
		}
		steps, at = append(steps, step), next
	}
	return steps, nil
}
