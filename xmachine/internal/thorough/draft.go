package thorough

import (
	"slices"

	"eventour/xmachine/expr"
	"eventour/xmachine/internal/core"
	"eventour/xmachine/internal/search"
)

// A draft is a test being written. It never changes, so an extension that turns out too long is simply dropped.
type draft struct {
	run *search.Run
	// doubts are still to be read back, and checked is what has been.
	doubts  []doubt
	checked []check
}

// A doubt is a configuration that a faulty system might be in, though it has passed the draft so far. A step whose
// answer would differ there settles it, and so makes its checks.
type doubt struct {
	at core.Config
	// id tells it from the draft's other doubts, and kind is the variable and the position of its wrong value.
	id     [2]int
	kind   [2]int
	checks []check
}

// mostDoubtedStates is the size of machine up to which every other state is doubted after a transition.
const mostDoubtedStates = 30

// doubt adds the doubts about the last step of a draft that can be read back. Wanted is asked about each variable,
// first with a cost of 0 and then with the number of steps that reading it back would take.
func (b *builder) doubt(d draft, wanted func(variable, cost int) bool) draft {
	return b.suspect(d, func(v int) bool { return wanted(v, 0) }, func(x doubt) bool {
		shown := b.expose(d.run, x)
		return shown != nil && wanted(x.kind[0], shown.Length-d.run.Length)
	})
}

// suspect adds the doubts about the last step of a draft whose variable is wanted, and that are worth following.
func (b *builder) suspect(d draft, wanted func(variable int) bool, worth func(doubt) bool) draft {
	step := d.run
	d.doubts = slices.Clone(d.doubts)
	raise := func(at core.Config, variable, variant int) {
		c := checkAt(step, variable)
		if i := slices.IndexFunc(d.doubts, func(other doubt) bool { return other.at.Equal(at) }); i >= 0 {
			d.doubts[i].checks = append(slices.Clip(d.doubts[i].checks), c)
			return
		}
		if x := (doubt{at: at, id: [2]int{step.Length, len(d.doubts)}, kind: [2]int{variable, variant}, checks: []check{c}}); worth(x) {
			d.doubts = append(d.doubts, x)
		}
	}
	for v, live := range b.live[step.Next.State] {
		if !live || !wanted(v) {
			continue
		}
		for variant, value := range b.wrongValues(step, v) {
			if value.Kind() != expr.Unknown {
				at := core.Config{State: step.Next.State, Memory: slices.Clone(step.Next.Memory)}
				at.Memory[v] = value
				raise(at, v, variant)
			}
		}
	}
	if !b.CheckStates || b.checked[checkAt(step, theState)] || !wanted(theState) {
		return d
	}
	for state := range int32(len(b.Machine.Out)) {
		if state != step.Next.State && (len(b.Machine.Out) <= mostDoubtedStates || state == step.Before.Next.State) {
			raise(core.Config{State: state, Memory: step.Next.Memory}, theState, int(state))
		}
	}
	return d
}

// expose returns a continuation of the run that settles a doubt, or nil. It spends less on kinds that often cannot be.
func (b *builder) expose(r *search.Run, x doubt) *search.Run {
	const most, least = 4000, 100
	budget := max(least, most/(1+b.misses[x.kind]/2))
	if b.overspent() {
		budget = least
	}
	shown := b.exposer.Continue(b.intact, r, x.at, b.MaxLength, budget)
	if shown == nil {
		b.misses[x.kind]++
	}
	return shown
}

// advance extends a draft to a continuation of its run. It also returns the doubts, as they were, that are lost on the
// way because a step overwrites the wrong value unseen.
func (b *builder) advance(d draft, to *search.Run) (next draft, lost []doubt) {
	next = draft{run: to, checked: slices.Clip(d.checked)}
	steps := to.Steps()[d.run.Length:]
doubts:
	for _, x := range d.doubts {
		moved := x
		for _, step := range steps {
			var settled bool
			if moved.at, settled = b.exposer.Follow(b.intact, moved.at, step); settled {
				next.checked = append(next.checked, x.checks...)
				continue doubts
			} else if !b.differ(moved.at, step.Next) {
				lost = append(lost, x)
				continue doubts
			}
		}
		next.doubts = append(next.doubts, moved)
	}
	return next, lost
}

// differ reports whether two configurations differ in the state or in a live variable.
func (b *builder) differ(x, y core.Config) bool {
	if x.State != y.State {
		return true
	}
	for v, live := range b.live[x.State] {
		if live && !expr.Equal(x.Memory[v], y.Memory[v]) {
			return true
		}
	}
	return false
}

// readBack extends a draft, to at most bound steps, until the given doubts are settled or out of reach. It prefers
// the steps that lose no other doubt.
func (b *builder) readBack(d draft, doubts []doubt, bound int) draft {
	const mostCompared = 4
	todo := map[[2]int]bool{}
	for _, x := range doubts {
		todo[x.id] = true
	}
	for {
		var best draft
		fewest, compared := 0, 0
		for _, x := range d.doubts {
			if !todo[x.id] {
				continue
			}
			shown := b.expose(d.run, x)
			if shown == nil || shown.Length > bound {
				delete(todo, x.id)
				continue
			}
			next, lost := b.advance(d, shown)
			if best.run == nil || len(lost) < fewest {
				best, fewest = next, len(lost)
			}
			if compared++; fewest == 0 || compared == mostCompared {
				break
			}
		}
		if best.run == nil {
			return d
		}
		d = best
	}
}

// fits reports whether a draft stays within the bound once all its doubts are read back.
func (b *builder) fits(d draft) bool {
	return d.run.Length <= b.MaxLength && b.readBack(d, d.doubts, d.run.Length+unbounded).run.Length <= b.MaxLength
}

// commit makes a draft a test as it stands.
func (b *builder) commit(d draft) {
	b.add(d.run)
	for _, c := range d.checked {
		b.checked[c] = true
	}
}

// finish reads back the current draft, makes it a test, and begins another.
func (b *builder) finish() {
	b.commit(b.readBack(b.current, b.current.doubts, b.MaxLength))
	b.current = draft{run: b.start}
}
