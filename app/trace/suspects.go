package trace

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"eventour/app"
	"eventour/app/internal/words"
	"eventour/app/model"
	"eventour/prioritize/suite"
)

// A Suspect is an arc or a transition that failed tests took, up to and including the step where they failed.
type Suspect struct {
	// Move is the first taking of it. Without a model it has no Model, and its Edge only tells it from the others.
	model.Move
	// Name says which it is in words.
	Name string
	// Failed and Passed count the tests that took it, and Stopped those that failed at it.
	Failed, Passed, Stopped int
	// Score is Ochiai's: 1 when all the failed tests took it and no passed one did.
	Score float64
	// lead is the fewest steps from it to the end of a failed test.
	lead int
}

func (s Suspect) String() string {
	return fmt.Sprintf("%s, taken by %s and %s", s.Name, words.Count(s.Failed, "failed test"), words.Count(s.Passed, "passed test"))
}

// Suspects lists where the fault may lie, the likeliest first. A transition to the wrong state shows only at a later
// step, so the place of a failure is not enough. It is empty without failures.
func Suspects(ctx context.Context, a *app.Analysis, results []suite.Result) ([]Suspect, error) {
	failures := 0
	byID := make(map[string]suite.Result, len(results))
	for _, r := range results {
		if byID[r.ID] = r; r.Status == suite.Failed {
			failures++
		}
	}
	if failures == 0 {
		return nil, nil
	}
	type edge struct {
		diagram string
		index   int
	}
	a = a.WithSuite(withShrunk(a.Suite, byID, results))
	moves, name := bareMoves(a.Suite)
	if drawn, ok := a.Model.(model.Drawn); ok {
		moves, name = a.Moves, drawn.EdgeName
	}
	var all []Suspect
	numbers, countedIn := map[edge]int{}, map[int]int{}
	for n, t := range a.Suite.Tests {
		r := byID[t.ID]
		if r.Status != suite.Failed && r.Status != suite.Passed {
			continue
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for _, move := range moves(t) {
			if move.Edge < 0 || r.Status == suite.Failed && r.Step > 0 && move.Step >= r.Step {
				continue
			}
			i, known := numbers[edge{move.Model, move.Edge}]
			if !known {
				i, all = len(all), append(all, Suspect{Move: move, lead: math.MaxInt})
				numbers[edge{move.Model, move.Edge}] = i
			}
			if r.Status == suite.Failed && move.Step == r.Step-1 {
				all[i].Stopped++
			}
			if r.Status == suite.Failed {
				all[i].lead = min(all[i].lead, cmp.Or(r.Step, len(t.Steps))-move.Step)
			}
			if countedIn[i] == n+1 {
				continue
			}
			if countedIn[i] = n + 1; r.Status == suite.Failed {
				all[i].Failed++
			} else {
				all[i].Passed++
			}
		}
	}
	all = slices.DeleteFunc(all, func(s Suspect) bool { return s.Failed == 0 })
	for i := range all {
		s := &all[i]
		s.Name, s.Score = name(s.Move), float64(s.Failed)/math.Sqrt(float64(failures)*float64(s.Failed+s.Passed))
	}
	// The first steps of a short failure only lead to the fault, so of two that are as likely the later comes first.
	slices.SortStableFunc(all, func(x, y Suspect) int {
		return cmp.Or(cmp.Compare(y.Score, x.Score), y.Stopped-x.Stopped, x.lead-y.lead)
	})
	return all, nil
}

// withShrunk returns the suite with the shrunk steps of each failure in place of its test's, since they leave out most
// of what has no part in the fault. It moves the failures in byID to their last steps.
func withShrunk(s *suite.Suite, byID map[string]suite.Result, results []suite.Result) *suite.Suite {
	var whole []int
	for position, t := range s.Tests {
		if len(byID[t.ID].Shrunk) == 0 {
			whole = append(whole, position)
		}
	}
	s = s.Pick(whole)
	for _, form := range suite.Forms(results) {
		s = s.With(suite.Test{}, form.Shrunk)
		steps := s.Tests[len(s.Tests)-1].Steps
		s.Tests = s.Tests[:len(s.Tests)-1]
		for _, id := range form.IDs {
			s.Tests, byID[id] = append(s.Tests, suite.Test{ID: id, Steps: steps}), suite.Result{Status: form.Status, Step: len(steps)}
		}
	}
	return s
}

// FailedAt returns the move that arrived at the step of each failure, for the results that name their step.
func FailedAt(ctx context.Context, a *app.Analysis, results []suite.Result) ([]model.Move, error) {
	steps := map[string]int{}
	for _, r := range results {
		if r.Status == suite.Failed && r.Step > 0 {
			steps[r.ID] = r.Step
		}
	}
	var at []model.Move
	a = a.WithSuite(a.Suite.WithWalks(results))
	for _, t := range a.Suite.Tests {
		if steps[t.ID] == 0 {
			continue
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for _, move := range slices.Backward(a.Moves(t)) {
			if move.Step == steps[t.ID]-1 {
				at = append(at, move)
				break
			}
		}
	}
	return at, nil
}

// bareMoves reads moves from the steps of a suite that has no model: a machine step is a transition, and any other
// takes an arc from the step before it.
func bareMoves(s *suite.Suite) (moves func(suite.Test) []model.Move, name func(model.Move) string) {
	var names []string
	numbers := map[[3]string]int{}
	moves = func(t suite.Test) []model.Move {
		way, before := make([]model.Move, 0, len(t.Steps)), &suite.Step{}
		for i, index := range t.Steps {
			step := &s.Steps[index]
			if step.Refused {
				continue
			}
			key := [3]string{step.From, step.Name, step.To}
			if step.From == "" {
				key[0], key[2] = cmp.Or(before.ID, before.Name), step.ID
			}
			if _, known := numbers[key]; !known {
				numbers[key], names = len(names), append(names, bareName(before, step))
			}
			way, before = append(way, model.Move{Edge: numbers[key], Step: i}), step
		}
		return way
	}
	return moves, func(m model.Move) string { return names[m.Edge] }
}

func bareName(before, step *suite.Step) string {
	switch {
	case step.From != "":
		return fmt.Sprintf("%s from %s to %s", step.Name, step.From, step.To)
	case before.Name == "":
		return fmt.Sprintf("%q as the first step", step.Name)
	}
	return fmt.Sprintf("%q after %q", step.Name, before.Name)
}
