package thorough

import (
	"slices"

	"eventour/xmachine/internal/core"
	"eventour/xmachine/internal/search"
)

// The walks fill the suite up to fullSteps for each function, but have from leastSteps for each to mostWalkSteps in
// all. A machine without arguments or results has less to find, and gets a third.
const fullSteps, leastSteps, mostWalkSteps = 90, 25, 5000

// A walker writes random tests, for the faults that no target or mutant resembles.
type walker struct {
	*builder
	arguments *arguments
	// weights says how much the current walk favours each input.
	weights []float64
	// seen counts the steps that had each feature.
	seen map[feature]int
}

// A feature is something about a step that a fault could depend on: its transition together with the one
// before, with the rough contents of the memory, or with the size of an argument.
type feature struct {
	arc, kind int32
	value     uint64
}

// walkBudget returns the number of steps for the walks. Given tests count towards it, but not for a changed function.
func (b *builder) walkBudget() int {
	functions, changed, data := map[int32]bool{}, map[int32]bool{}, false
	for _, arc := range b.arcs {
		if functions[arc.Function] = true; b.changed(arc.Input) {
			changed[arc.Function] = true
		}
		data = data || arc.Does.Returns != nil || len(b.Machine.Inputs[arc.Input].Params) > 0
	}
	budget := min(max(fullSteps*len(functions)-(b.steps-b.givenSteps), leastSteps*len(functions)), mostWalkSteps)
	if !data || len(b.Machine.Scope) == 0 {
		budget = min(budget, fullSteps*len(functions)/3)
	}
	return max(budget-b.givenSteps, min(budget, leastSteps*len(changed)))
}

// walks adds the random tests, and returns them.
func (b *builder) walks() []*search.Run {
	budget := b.walkBudget()
	w := &walker{builder: b, arguments: newArguments(b.Machine, b.random), seen: map[feature]int{}}
	var walks []*search.Run
	for attempt := 0; b.report.WalkSteps < budget && attempt < budget && !b.Cancelled(); attempt++ {
		w.favour(attempt)
		if r := w.walk(); len(b.tree.Add(r)) > 0 {
			walks, b.report.Walks, b.report.WalkSteps = append(walks, r), b.report.Walks+1, b.report.WalkSteps+r.Length
		}
	}
	return walks
}

// favour chooses the inputs of a walk. Walks take turns at all inputs, at those around one variable, and at a random
// half: with fewer inputs a walk goes deeper, since less undoes what it has built up.
func (w *walker) favour(walk int) {
	const rarely = 0.05
	m := w.Machine
	w.weights = slices.Repeat([]float64{1}, len(m.Inputs))
	switch {
	case walk%3 == 1 && len(m.Scope) > 0:
		focus := []int{walk / 3 % len(m.Scope)}
		w.weights = slices.Repeat([]float64{rarely}, len(m.Inputs))
		for _, arc := range w.arcs {
			if arc.Does.Writes(focus) {
				w.weights[arc.Input] = 1
			} else if arc.From != arc.To || arc.Does.Reads(focus) {
				w.weights[arc.Input] = max(w.weights[arc.Input], 0.4)
			}
		}
	case walk%3 == 2:
		for i := range w.weights {
			w.weights[i] = []float64{rarely, 1}[w.random.IntN(2)]
		}
	}
	for input := range w.weights {
		if w.changed(int32(input)) {
			w.weights[input] = 3
		}
	}
}

// walk writes one test. It mostly reads a variable back before overwriting it, and ends by reading back all.
func (w *walker) walk() *search.Run {
	end := max(1, w.MaxLength-min(len(w.Machine.Scope), w.MaxLength/3))
	d := draft{run: w.start}
	w.arguments.forget()
	for moves := 0; d.run.Length < end && moves < 2*end && len(w.Machine.Out[d.run.Next.State]) > 0; moves++ {
		r := w.move(d.run, end)
		if r == d.run {
			continue
		}
		next, lost := w.advance(d, r)
		if len(lost) > 0 && w.random.IntN(3) > 0 {
			if read := w.readBack(d, lost, w.MaxLength); read.run != d.run {
				d = read
				continue
			}
		}
		steps := r.Steps()[d.run.Length:]
		for _, step := range steps {
			w.arguments.remember(step.Call)
			for _, f := range w.features(step) {
				w.seen[f]++
			}
		}
		d = w.doubt(next, func(v, cost int) bool {
			return cost <= cheapRead && slices.ContainsFunc(steps, func(s *search.Run) bool { return s.Arc != nil && s.Arc.Does.Update(v) != nil })
		})
	}
	if d.run.Length > 0 {
		d = w.doubt(d, func(v, _ int) bool { return v != theState })
	}
	return w.readBack(d, d.doubts, w.MaxLength).run
}

// move extends a run, to at most end steps, by one step, by one input several times, or by its last steps once more.
func (w *walker) move(r *search.Run, end int) *search.Run {
	send := func(call core.Call) bool {
		next := w.try(r, call)
		if next == nil || next.Length > end {
			return false
		}
		r = next
		return r.Arc != nil
	}
	choice := w.random.IntN(100)
	if choice < 8 && r.Length >= 2 {
		last := r.Steps()[max(0, r.Length-2-w.random.IntN(3)):]
		for _, step := range slices.Repeat(last, 1+w.random.IntN(2)) {
			if !send(step.Call) {
				break
			}
		}
		return r
	}
	step := w.novel(r)
	if step == nil {
		return r
	}
	r = step
	if step.Arc == nil || choice >= 35 || len(step.Arc.Does.Updates) == 0 && choice >= 12 {
		return r
	}
	times := 1 + w.random.IntN(3)
	if w.random.IntN(4) == 0 {
		times += w.random.IntN(8)
	}
	for ; times > 0 && r.Arc == step.Arc && send(w.arguments.vary(r.Call, r.Next.Memory)); times-- {
	}
	return r
}

// novel draws a few steps after a run, and returns the one whose features are rarest.
func (w *walker) novel(r *search.Run) *search.Run {
	const candidates = 3
	var best *search.Run
	most := 0.0
	for range candidates {
		step := w.try(r, w.call(r.Next))
		if step == nil {
			continue
		}
		score := 0.0
		for _, f := range w.features(step) {
			score += 1 / float64(1+w.seen[f])
		}
		if step.Arc == nil || len(w.Machine.Out[step.Next.State]) == 0 {
			score /= 4
		}
		if score > most {
			best, most = step, score
		}
	}
	return best
}

// call draws a call for one of a state's transitions, or now and then for any input.
func (w *walker) call(at core.Config) core.Call {
	if w.Refusals && w.random.IntN(20) == 0 {
		return w.arguments.draw(w.random.Int32N(int32(len(w.Machine.Inputs))), at.Memory)
	}
	var arc core.Arc
	total := 0.0
	for _, other := range w.Machine.Out[at.State] {
		weight := w.weights[other.Input] / float64(len(w.Machine.On(at.State, other.Input)))
		if total += weight; float64(w.random.Float64()*total) <= weight {
			arc = other
		}
	}
	call, g := w.arguments.draw(arc.Input, at.Memory), w.Enabling(arc.Function)
	if borders := w.Borders(arc.Function); len(borders) > 0 && w.random.IntN(6) == 0 {
		g = borders[w.random.IntN(len(borders))]
	}
	for tries := 0; tries < 3 && !w.hold(g.Claims, at.Memory, call.Args); tries++ {
		call = w.arguments.draw(arc.Input, at.Memory)
	}
	if !w.hold(g.Claims, at.Memory, call.Args) && !w.overspent() {
		if args, ok := w.Meet(g, at.Memory); ok {
			call.Args = args
		}
	}
	return call
}

func (w *walker) features(step *search.Run) []feature {
	id := func(r *search.Run) int32 {
		if r == nil || r.Arc == nil {
			return -1
		}
		return r.Arc.ID
	}
	var filled uint64
	w.env.Memory = step.Before.Next.Memory
	for v, claims := range w.filled {
		if step.Arc != nil && (step.Arc.Does.Update(v) != nil || step.Arc.Does.Reads([]int{v})) {
			filled = filled*131 + magnitude(w.env.Memory[v])
		} else if claims[0].Holds(&w.env) {
			filled = filled*131 + 1
		} else {
			filled *= 131
		}
	}
	arc := id(step)
	features := []feature{{arc, -1, uint64(id(step.Before))}, {arc, -2, filled}}
	for param, value := range step.Call.Args {
		features = append(features, feature{arc, int32(param), magnitude(value)})
	}
	return features
}
