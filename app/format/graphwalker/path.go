package graphwalker

import (
	"fmt"
	"slices"
	"strings"

	"eventour/app/internal/names"
	"eventour/xmachine"
)

// addScenarios makes a scenario of each model's predefined path. Steps and transitions have the same positions.
func (b *builder) addScenarios(steps []step, inputs []string) {
	var compiled *xmachine.Model
	for _, m := range b.models {
		if len(m.path) == 0 {
			continue
		}
		if compiled == nil {
			compiled, _ = xmachine.Compile(&b.machine) // The paths of a machine with errors are taken on trust.
		}
		walk, err := b.walk(m, steps)
		scenario := xmachine.Scenario{Name: "Predefined path of " + m.name}
		for _, i := range walk {
			scenario.Steps = append(scenario.Steps, xmachine.Call{Input: inputs[i]})
		}
		if err == nil && compiled != nil {
			err = replay(compiled, scenario, walk, steps)
		}
		if err != nil {
			b.add(fmt.Sprintf("the predefined path of %s is kept as a note and is no test, since %v", m.name, err))
			b.machine.Notes = names.Paragraphs(b.machine.Notes, note(scenario.Name, strings.Join(m.path, ", ")))
			continue
		}
		b.machine.Scenarios = append(b.machine.Scenarios, scenario)
	}
}

// walk returns the positions of the steps that lead from the initial state to a model's predefined path, and along it.
func (b *builder) walk(m *model, steps []step) ([]int, error) {
	position := make(map[*edge]int, len(steps))
	byID := map[string]int{}
	for i, s := range steps {
		position[s.edge] = i
		if s.model == m && !s.jump {
			byID[s.id] = i // An edge from its source comes after its entry, and so replaces it.
		}
	}
	var path []int
	for _, id := range m.path {
		i, ok := byID[id]
		if !ok {
			return nil, fmt.Errorf("it has the edge %q, which is missing or left out", id)
		}
		path = append(path, i)
	}
	first := steps[path[0]].edge
	entry := slices.IndexFunc(steps, func(s step) bool { return s.original == first })
	if entry >= 0 && first.from != first.to {
		path[0], first = entry, steps[entry].edge
	}
	var route []int
	for e := first; e.from != nil; {
		if e = b.via[b.state(e.from).ID]; e == nil {
			return nil, fmt.Errorf("nothing leads to its first edge, %s", first)
		}
		if i, ok := position[e]; ok { // The jump to an initial state is no step.
			route = append(route, i)
		}
	}
	slices.Reverse(route)
	return append(route, path...), nil
}

// replay checks that a scenario takes the steps of the walk, and not others that share their inputs.
func replay(m *xmachine.Model, scenario xmachine.Scenario, walk []int, steps []step) error {
	taken, _ := m.Follow(scenario) // It stops short where it fails.
	for k, i := range walk {
		if k == len(taken) || taken[k].Transition != i {
			return fmt.Errorf("%s cannot be taken at step %d", steps[i].edge, k+1)
		}
	}
	return nil
}
