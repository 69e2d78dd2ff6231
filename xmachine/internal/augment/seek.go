package augment

import (
	"math"
	"slices"

	"eventour/xmachine/expr"
	"eventour/xmachine/internal/core"
	"eventour/xmachine/internal/search"
	"eventour/xmachine/memetic"
)

// searchedStates is in how many of a goal's states the memetic search is tried.
const searchedStates = 3

// Seek adds a test that meets the goal, unless one does. Where it finds none at which the condition decides the guard,
// it settles for one at which it is masked.
func (w *Work) Seek(g *Goal) {
	if g.Outcome == Met {
		return
	}
	if len(g.Deciding) > 0 {
		if r := w.find(g.States, w.needOf(g.Input, g.claims())); r != nil {
			w.Add(r)
		}
		if g.Outcome >= Masked {
			return
		}
	}
	n := w.needOf(g.Input, []expr.Claim{g.Claim})
	r, closest := w.evolve(g.States, n)
	proved := false
	if r == nil {
		r, proved = w.reach(g.States, n)
	}
	if g.Closest = closest; r != nil && g.Restores {
		w.Add(w.tour(r))
	} else if r != nil {
		w.Add(r)
	} else if proved {
		g.Outcome = Impossible
	}
}

// tour continues a run through other transitions that no test fires, while they are near, since a test for each would
// walk the same way many times.
func (w *Work) tour(r *search.Run) *search.Run {
	const longest, near = 100, 4
	for detour := max(r.Length, near); ; {
		for _, step := range r.Steps() {
			if step.Arc != nil {
				w.fired[step.Arc.ID] = true
			}
		}
		next := w.Onward(r, min(detour, longest-r.Length), func(arc *core.Arc) bool { return !w.fired[arc.ID] })
		if next == nil {
			return r
		}
		r = next
	}
}

// find returns a run whose last step meets a need in one of the states, or nil. It does not try to prove that there is
// none, so it spares the long search where other arguments are all that could help.
func (w *Work) find(states []int32, n need) *search.Run {
	if w.Machine.Inputs[n.input].Refute(nil, n.claims...) {
		return nil
	}
	r, _ := w.evolve(states, n)
	if r == nil && (len(n.variables) == 0 || w.accumulates(n)) {
		r, _ = w.reach(states[:min(len(states), searchedStates)], n)
	}
	return r
}

// accumulates reports whether a variable that the need depends on is set other than by storing arguments.
func (w *Work) accumulates(n need) bool {
	return slices.ContainsFunc(w.Machine.Functions, func(f *core.Function) bool {
		return slices.ContainsFunc(f.Updates, func(u core.Update) bool {
			return slices.Contains(n.variables, u.Variable) && (len(u.Value.Memory) > 0 || len(u.Value.Params) == 0)
		})
	})
}

// Paths returns the ways worth a search to a step in one of the states, at which the claims hold.
func (w *Work) Paths(states []int32, input int32, claims []expr.Claim) (paths []*Path) {
	n, most := w.needOf(input, claims), searchedStates
	if len(n.variables) == 0 {
		most = 1
	}
	states = w.nearestFirst(states)
	for _, state := range states[:min(len(states), most)] {
		paths = append(paths, w.paths(state, n)...)
	}
	return paths
}

// evolve runs the memetic search on each path. It returns a run, or else the least cost that it saw.
func (w *Work) evolve(states []int32, n need) (*search.Run, float64) {
	closest := math.Inf(1)
	for _, p := range w.Paths(states, n.input, n.claims) {
		if w.Cancelled() {
			break
		}
		trial := &memetic.Trial{Problem: p.Problem}
		if memetic.Search(trial, w.random); trial.Solved() {
			if r := p.run(trial.Best.Values); r != nil {
				return r, 0
			}
		}
		closest = min(closest, trial.Best.Cost.Value())
	}
	return nil, closest
}

// nearestFirst returns those of the states that a known run reaches.
func (w *Work) nearestFirst(states []int32) []int32 {
	states = slices.DeleteFunc(slices.Clone(states), func(state int32) bool { return len(w.shortest(state)) == 0 })
	slices.SortStableFunc(states, func(a, b int32) int { return w.shortest(a)[0].Length - w.shortest(b)[0].Length })
	return states
}

// reach asks the input search, which finds the long runs that counters need and can prove that there is no run.
func (w *Work) reach(states []int32, n need) (r *search.Run, impossible bool) {
	impossible = true
	goal := w.NewGoal(n.input, n.claims...)
	for _, state := range states {
		if w.dead[state] {
			continue
		}
		a := w.Reach(state, goal)
		if a.Verdict == search.Found {
			if r = w.Try(a.Run, a.Call); r != nil {
				return r, false
			}
		}
		impossible = impossible && a.Verdict == search.Impossible
	}
	return nil, impossible
}
