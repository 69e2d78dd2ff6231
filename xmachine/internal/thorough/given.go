package thorough

import (
	"slices"

	"eventour/xmachine/internal/search"
)

// credit marks the targets that the given tests meet, and the checks that they make.
func (b *builder) credit() {
	for _, r := range b.Given {
		d, steps := draft{run: b.start}, r.Steps()
		for i, step := range steps {
			if b.Cancelled() {
				return
			}
			b.creditTargets(step, steps[i+1:])
			d, _ = b.advance(d, step)
			for _, c := range d.checked {
				b.checked[c] = true
			}
			d.checked = nil
			d = b.suspect(d, func(v int) bool { return !b.checked[checkAt(step, v)] }, func(doubt) bool { return true })
		}
	}
}

// creditTargets leaves open what asks for the memory to be read back after a changed input, since the given tests were
// made to read what it did before.
func (b *builder) creditTargets(step *search.Run, later []*search.Run) {
	times := 1 + len(later)
	if i := slices.IndexFunc(later, func(r *search.Run) bool { return r.Call.Input != step.Call.Input }); i >= 0 {
		times = 1 + i
	}
	state := step.Before.Next.State
	b.open[state] = slices.DeleteFunc(b.open[state], func(t *target) bool {
		if !t.met && times >= min(t.times, fewestRepeats) && (!t.fill || !b.changed(t.goal.Input)) {
			t.met = b.metBy(t, step)
		}
		return t.met
	})
}
