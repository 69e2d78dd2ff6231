package graphwalker

import (
	"fmt"
	"slices"
)

// maxJumps bounds the jumps of one machine, which grow with the square of the vertices that share a state.
const maxJumps = 100_000

// sharedStates returns the vertices of each shared state, in the order of the models.
func sharedStates(models []*model) [][]*vertex {
	var states [][]*vertex
	index := map[string]int{}
	for _, m := range models {
		for _, v := range m.vertices {
			if v.shared == "" {
				continue
			}
			if _, known := index[v.shared]; !known {
				index[v.shared], states = len(states), append(states, nil)
			}
			states[index[v.shared]] = append(states[index[v.shared]], v)
		}
	}
	return states
}

func inSeveralModels(vertices []*vertex) bool {
	return slices.ContainsFunc(vertices, func(v *vertex) bool { return v.model != vertices[0].model })
}

// twins maps each vertex to an earlier one that it is one state with. A jump between shared vertices checks the target
// and runs its actions, so it does nothing where the names are the same and there are no actions.
func twins(shared [][]*vertex) map[*vertex]*vertex {
	twinOf := map[*vertex]*vertex{}
	for _, vertices := range shared {
		byName := map[string][]*vertex{}
		for _, v := range vertices {
			if distinct(v.actions) == nil {
				byName[v.name] = append(byName[v.name], v)
			}
		}
		for _, alike := range byName {
			if inSeveralModels(alike) {
				for _, v := range alike[1:] {
					twinOf[v] = alike[0]
				}
			}
		}
	}
	return twinOf
}

func jumpTo(v *vertex) *edge { return &edge{element: element{model: v.model}, to: v, jump: true} }

// jumps returns a step from each state to each other that has a vertex of the same shared state. As in GraphWalker,
// there is none within one model.
func (b *builder) jumps(shared [][]*vertex) ([]step, error) {
	var steps []step
	for _, vertices := range shared {
		name := vertices[0].shared
		if !inSeveralModels(vertices) {
			b.add("no other model has these shared states, so they join nothing; if another file has them, open the files together",
				name+" of "+vertices[0].model.name)
			continue
		}
		// A state stands under the model of its vertex, or under nil if it has vertices of several.
		var states []*vertex
		owner := map[int]*model{}
		for _, v := range vertices {
			if _, known := owner[b.stateOf[v]]; known {
				owner[b.stateOf[v]] = nil
			} else {
				owner[b.stateOf[v]], states = v.model, append(states, v)
			}
		}
		if len(steps)+len(states)*(len(states)-1) > maxJumps {
			return nil, fmt.Errorf("%d different vertices have the shared state %q, and the limit is %d jumps between shared vertices; give those that are the same one name",
				len(states), name, maxJumps)
		}
		for _, from := range states {
			for _, to := range states {
				if m := owner[b.stateOf[from]]; from != to && (m == nil || m != owner[b.stateOf[to]]) {
					jump := jumpTo(to)
					jump.from = from
					steps = append(steps, step{jump, b.state(from).ID})
				}
			}
		}
	}
	return steps, nil
}
