package learn

import (
	"cmp"
	"fmt"
	"strings"

	"eventour/app/internal/names"
	"eventour/app/model"
	"eventour/prioritize/suite"
)

// A reference is all that a model allows, as an automaton read off a suite that covers it. That serves every kind of model,
// and leaves out what its rules make impossible. A place is a machine's state, or the event of a graph that came last.
type reference struct {
	drawn model.Drawn
	suite *suite.Suite
	// goals are what can be covered: the pairs of a graph, or the transitions of a machine.
	goals   []goal
	numbers map[string]int32
	places  map[string]int32
	// exits gives the goal of ending at a place, or noGoal where that needs none. No test ends at a place that it lacks.
	exits map[int32]int32
	// wordings numbers the texts by which a step can be named. By wording, edges lists the steps from each place, and
	// targets the places that they lead to.
	wordings map[string]int32
	edges    map[[2]int32][]edge
	targets  [][]int32
	known    map[[3]int32]bool
}

const (
	start  = 0
	noGoal = -1
)

// A goal is the arcs or the transition that one step takes.
type goal struct{ moves []model.Move }

type edge struct {
	to, goal int32
	// step is a position in the reference suite.
	step int32
}

func newReference(drawn model.Drawn, s *suite.Suite) *reference {
	r := &reference{drawn: drawn, suite: s, numbers: map[string]int32{}, places: map[string]int32{}, exits: map[int32]int32{},
		wordings: map[string]int32{}, edges: map[[2]int32][]edge{}, known: map[[3]int32]bool{}}
	wordings := make([][]int32, len(s.Steps))
	for _, t := range s.Tests {
		goals, at := r.goalsOf(s, t), int32(start)
		for k, i := range t.Steps {
			step := &s.Steps[i]
			if step.Refused {
				continue
			}
			if k == 0 && step.From != "" {
				r.places[step.From] = start
			}
			if wordings[i] == nil {
				wordings[i] = r.addWordings(*step)
			}
			to := r.place(cmp.Or(step.To, step.ID))
			for _, w := range wordings[i] {
				r.addEdge(at, w, edge{to, goals[k], i})
			}
			if at = to; step.To != "" {
				r.exits[at] = noGoal
			}
		}
		if _, known := r.exits[at]; !known && !s.EndsRefused(t) {
			r.exits[at] = goals[len(t.Steps)]
		}
	}
	return r
}

func (r *reference) place(name string) int32 {
	if _, known := r.places[name]; !known {
		r.places[name] = int32(len(r.places) + 1)
	}
	return r.places[name]
}

func (r *reference) addEdge(from, wording int32, e edge) {
	if key := [3]int32{from, wording, e.goal}; !r.known[key] {
		r.known[key], r.edges[[2]int32{from, wording}] = true, append(r.edges[[2]int32{from, wording}], e)
	}
	if key := [3]int32{outside, wording, e.to}; !r.known[key] {
		r.known[key], r.targets[wording] = true, append(r.targets[wording], e.to)
	}
}

// goalsOf returns the goal of each step of a test of one of the model's suites, and then that of its end.
func (r *reference) goalsOf(s *suite.Suite, t suite.Test) []int32 {
	goals, moves := make([]int32, len(t.Steps)+1), r.drawn.Moves(s, t)
	var key []byte
	for k := range goals {
		n := 0
		for key, goals[k] = key[:0], noGoal; n < len(moves) && moves[n].Step == k; n++ {
			key = fmt.Appendf(key, "%q %q %d\n", moves[n].Model, moves[n].Within, moves[n].Edge)
		}
		if n > 0 && moves[n-1].Edge >= 0 {
			if _, known := r.numbers[string(key)]; !known {
				r.numbers[string(key)], r.goals = int32(len(r.goals)), append(r.goals, goal{moves[:n]})
			}
			goals[k] = r.numbers[string(key)]
		}
		moves = moves[n:]
	}
	return goals
}

func (r *reference) name(g goal) string {
	var parts []string
	for _, move := range g.moves {
		if move.Edge >= 0 {
			parts = append(parts, r.drawn.EdgeName(move))
		}
	}
	return strings.Join(parts, ", then ")
}

// wordingsOf returns the texts by which a step may be known, the most telling first.
func wordingsOf(s suite.Step) []string {
	t := textOf(s)
	fold := func(text string) string { return strings.ToLower(names.OneLine(text)) }
	all := []string{"id " + t.id, "both " + fold(t.action) + divider + fold(t.expect)}
	if t.id == "" {
		all = all[1:]
	}
	input, _, _ := strings.Cut(s.Call(), "(")
	texts := []string{t.action, s.Action, t.name, s.Name, s.Input, t.id}
	for _, text := range texts {
		if text != "" {
			all = append(all, "text "+fold(text))
		}
	}
	for _, text := range texts {
		if text != "" {
			all = append(all, "loose "+loose(text))
		}
	}
	if s.ID == "" {
		all = append(all, "input "+fold(input))
	}
	return all
}

func (r *reference) addWordings(s suite.Step) (numbers []int32) {
	for _, wording := range wordingsOf(s) {
		if _, known := r.wordings[wording]; !known {
			r.wordings[wording], r.targets = int32(len(r.targets)), append(r.targets, nil)
		}
		numbers = append(numbers, r.wordings[wording])
	}
	return numbers
}

// recognise returns the wordings of an observed step that the model has.
func (r *reference) recognise(s suite.Step) (numbers []int32) {
	for _, wording := range wordingsOf(s) {
		if number, known := r.wordings[wording]; known {
			numbers = append(numbers, number)
		}
	}
	return numbers
}
