package app

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"eventour/app/internal/words"
	"eventour/esg"
	"eventour/prioritize/suite"
)

// A Suspect is an arc or a transition that failed tests took, up to and including the step where they failed.
type Suspect struct {
	// Move is the first taking of it.
	Move
	// Name says which it is in words.
	Name string
	// Failed and Passed count the tests that took it, and Stopped those that failed at it.
	Failed, Passed, Stopped int
	// Score is Ochiai's: 1 when all the failed tests took it and no passed one did.
	Score float64
}

func (s Suspect) String() string {
	return fmt.Sprintf("%s, taken by %s and %s", s.Name, words.Count(s.Failed, "failed test"), words.Count(s.Passed, "passed test"))
}

// Suspects lists where the fault may lie, the likeliest first. A transition to the wrong state shows only at a later
// step, so the place of a failure is not enough. It is empty without failures or without a model.
func (a *Analysis) Suspects(ctx context.Context, results []suite.Result) ([]Suspect, error) {
	failures := 0
	byID := make(map[string]suite.Result, len(results))
	for _, r := range results {
		if byID[r.ID] = r; r.Status == suite.Failed {
			failures++
		}
	}
	if failures == 0 || a.Project == nil {
		return nil, nil
	}
	type edge struct {
		model string
		index int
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
		for _, move := range a.Moves(t) {
			if move.Edge < 0 || r.Status == suite.Failed && r.Step > 0 && move.Step >= r.Step {
				continue
			}
			i, known := numbers[edge{move.Model, move.Edge}]
			if !known {
				i, all = len(all), append(all, Suspect{Move: move})
				numbers[edge{move.Model, move.Edge}] = i
			}
			if r.Status == suite.Failed && move.Step == r.Step-1 {
				all[i].Stopped++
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
	name := a.edgeNamer()
	for i := range all {
		s := &all[i]
		s.Name, s.Score = name(s.Move), float64(s.Failed)/math.Sqrt(float64(failures)*float64(s.Failed+s.Passed))
	}
	slices.SortStableFunc(all, func(x, y Suspect) int { return cmp.Or(cmp.Compare(y.Score, x.Score), y.Stopped-x.Stopped) })
	return all, nil
}

// edgeNamer returns what puts a move's arc or transition into words.
func (a *Analysis) edgeNamer() func(Move) string {
	labels := map[[2]string]string{}
	if a.Kind == KindMachine {
		m := a.Project.Machine(a.Model)
		for _, s := range m.States {
			labels[[2]string{m.Name, s.ID}] = s.Label()
		}
		return func(move Move) string {
			return fmt.Sprintf("%s from %s to %s", m.Transitions[move.Edge].Function, labels[[2]string{m.Name, move.From}], labels[[2]string{m.Name, move.To}])
		}
	}
	for _, g := range a.Project.Graphs {
		labels[[2]string{g.Name, esg.Entry}], labels[[2]string{g.Name, esg.Exit}] = "the entry", "the exit"
		for _, e := range g.Events {
			labels[[2]string{g.Name, e.ID}] = fmt.Sprintf("%q", e.Label())
		}
	}
	return func(move Move) string {
		return fmt.Sprintf("the arc from %s to %s in %s", labels[[2]string{move.Model, move.From}], labels[[2]string{move.Model, move.To}], move.Model)
	}
}
