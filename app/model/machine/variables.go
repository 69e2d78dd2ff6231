package machine

import "eventour/prioritize/suite"

// Variables implements [model.Stateful]. The values end at a step that the machine cannot take.
func (m *Model) Variables(s *suite.Suite, t suite.Test) (names []string, values [][]string) {
	for _, v := range m.compiled.Machine().Memory {
		names = append(names, v.Name)
	}
	if names == nil {
		return nil, nil
	}
	at := m.compiled.Start()
	for i := 0; ; i++ {
		now := make([]string, len(names))
		for k, value := range at.Memory() {
			now[k] = string(value)
		}
		if values = append(values, now); i == len(t.Steps) {
			return names, values
		}
		step, next, err := at.Fire(Call(s.Steps[t.Steps[i]]))
		if err != nil {
			return names, values
		} else if !step.Refused() {
			at = next
		}
	}
}
