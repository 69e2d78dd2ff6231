package augment

import (
	"slices"

	"eventour/xmachine/internal/mutate"
	"eventour/xmachine/internal/search"
)

// Hunt adds a test that kills the mutant, unless an added one does. It searches for a step at which the mutant parts
// from the machine, and then for steps that make that show: meeting a goal alone shows no wrong update or target.
func (w *Work) Hunt(u *mutate.Mutant) {
	kills := func(r *search.Run) bool {
		failed, _ := w.exposer.Replay(u, r)
		return failed != nil
	}
	infections := u.Infections()
	for _, at := range infections {
		if slices.ContainsFunc(w.through[[2]int32{at.State, at.Input}], kills) {
			return
		}
	}
	const mostTried = 8
	tried := 0
	for _, infection := range infections {
		if w.dead[infection.State] || w.Machine.Inputs[infection.Input].Refute(nil, infection.Claims...) {
			continue
		}
		states, n := []int32{infection.State}, w.needOf(infection.Input, infection.Claims)
		r, _ := w.evolve(states, n)
		if r == nil && len(n.variables) == 0 {
			r, _ = w.reach(states, n)
		}
		if r != nil {
			if r = w.exposer.Expose(u, r); r != nil {
				w.Add(r)
				return
			}
		}
		if tried++; tried == mostTried {
			return
		}
	}
}
