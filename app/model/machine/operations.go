package machine

import "eventour/app/model"

// Operations implements [model.Operable].
func (m *Model) Operations() []model.Operation {
	machine := m.compiled.Machine()
	outcomes := map[string][]model.Outcome{}
	for _, f := range machine.Functions {
		for _, output := range append([]string{f.Output}, f.Also...) {
			outcomes[f.Input] = append(outcomes[f.Input], model.Outcome{Output: output, Guard: f.Guard, Returns: f.Returns})
		}
	}
	operations := make([]model.Operation, len(machine.Inputs))
	for i, in := range machine.Inputs {
		operations[i] = model.Operation{Name: in.Name, Input: in.Name, Params: in.Params, Action: in.Action, Outcomes: outcomes[in.Name]}
	}
	return operations
}
