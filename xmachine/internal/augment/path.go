package augment

import (
	"cmp"
	"fmt"
	"slices"

	"eventour/xmachine/expr"
	"eventour/xmachine/internal/core"
	"eventour/xmachine/internal/search"
	"eventour/xmachine/memetic"
)

const (
	// freeSteps is how many steps before a goal may get other arguments.
	freeSteps = 12
	// pooled is the most runs to a state that are looked at, of the old tests and of those found by exploring.
	pooled = 300
	// nearestOld is how many old tests join the first population.
	nearestOld = 3
	// budget is the most evaluations for one path, and visits the most for each combination of its arguments.
	budget, visits = 3000, 20
)

// A Path is a way to a goal whose arguments are to be found: a fixed run, some transitions, and the goal's own step.
type Path struct {
	w      *Work
	from   *search.Run
	arcs   []*core.Arc
	calls  []core.Call
	claims []expr.Claim
	// genes say which argument of which call each is.
	genes []gene
	env   expr.Env
	memetic.Problem
}

type gene struct {
	code
	call, param int
}

// A sample is a run, and a call after it that comes within some distance of a goal.
type sample struct {
	run      *search.Run
	call     core.Call
	distance float64
	old      bool
}

// A need is some claims about one step, and what they depend on.
type need struct {
	input  int32
	claims []expr.Claim
	// variables can influence the claims, or the guards on the way.
	variables, params []int
}

func (w *Work) needOf(input int32, claims []expr.Claim) need {
	n := need{input: input, claims: claims}
	for _, c := range claims {
		if c.Expr != nil {
			n.variables, n.params = append(n.variables, c.Expr.Memory...), append(n.params, c.Expr.Params...)
		}
	}
	if len(n.variables) > 0 {
		n.variables = core.Influences(w.Machine.Functions, n.variables...)
	}
	return n
}

// stores reports whether a step's arguments can reach the need through the memory.
func (n need) stores(step *search.Run) bool {
	return step.Arc != nil && slices.ContainsFunc(step.Arc.Does.Updates, func(u core.Update) bool {
		return len(u.Value.Params) > 0 && slices.Contains(n.variables, u.Variable)
	})
}

// free splits a run into a fixed beginning and the steps whose arguments are worth changing, which are all accepted.
func (n need) free(r *search.Run) (from *search.Run, steps []*search.Run) {
	from = r
	for at := r; at.Arc != nil && r.Length-at.Length < freeSteps && len(n.variables) > 0; at = at.Before {
		if n.stores(at) {
			from = at.Before
		}
	}
	steps = make([]*search.Run, r.Length-from.Length)
	for at := r; at != from; at = at.Before {
		steps[at.Length-from.Length-1] = at
	}
	return from, steps
}

// samples measures the known runs to a state, and the old steps that send the input there. The nearest come first.
func (w *Work) samples(state int32, n need) []sample {
	var samples []sample
	var e expr.Env
	add := func(r *search.Run, args []expr.Value, old bool) {
		e.Memory, e.Args = r.Next.Memory, args
		samples = append(samples, sample{r, core.Call{Input: n.input, Args: args}, distance(&e, n.claims...), old})
	}
	args := w.NewGoal(n.input).Args
	for _, r := range w.shortest(state) {
		add(r, args, false)
	}
	for _, r := range w.sent[[2]int32{state, n.input}] {
		add(r.Before, r.Call.Args, true)
	}
	slices.SortStableFunc(samples, func(a, b sample) int { return cmp.Or(cmp.Compare(a.distance, b.distance), a.run.Length-b.run.Length) })
	return samples
}

// shortest returns the first of the known runs to a state.
func (w *Work) shortest(state int32) []*search.Run {
	if w.known[state] == nil {
		runs := w.Runs(state)
		if len(runs) == 0 {
			runs = w.old[state]
		}
		w.known[state] = runs[:min(len(runs), pooled)]
	}
	return w.known[state]
}

// paths returns the ways to a need in a state that are worth a search: the shortest, the shortest that stores
// arguments through the most functions, and the one that comes nearest as it is.
func (w *Work) paths(state int32, n need) (paths []*Path) {
	samples := w.samples(state, n)
	if len(samples) == 0 {
		return nil
	}
	breadth := func(s sample) int {
		var functions []int32
		for at := s.run; at.Arc != nil && s.run.Length-at.Length < freeSteps; at = at.Before {
			if n.stores(at) && !slices.Contains(functions, at.Arc.Function) {
				functions = append(functions, at.Arc.Function)
			}
		}
		return len(functions)
	}
	chosen := []sample{slices.MinFunc(samples, func(a, b sample) int { return a.run.Length - b.run.Length })}
	if len(n.variables) > 0 {
		chosen = append(chosen, slices.MinFunc(samples, func(a, b sample) int { return cmp.Or(breadth(b)-breadth(a), a.run.Length-b.run.Length) }), samples[0])
	}
	seen := map[string]bool{}
	for _, s := range chosen {
		p := w.newPath(s, n)
		if key := fmt.Sprint(p.arcs) + string(p.from.Next.AppendKey(nil, n.variables)); !seen[key] {
			seen[key] = true
			p.know(samples, n)
			paths = append(paths, p)
		}
	}
	return paths
}

func (w *Work) newPath(s sample, n need) *Path {
	p := &Path{w: w, claims: n.claims}
	var steps []*search.Run
	p.from, steps = n.free(s.run)
	add := func(call core.Call, free func(param int) bool) {
		for i := range call.Args {
			if c := codeOf(&w.Machine.Inputs[call.Input].Params[i]); free(i) {
				p.genes, p.Genes = append(p.genes, gene{c, len(p.calls), i}), append(p.Genes, c.Gene)
			}
		}
		p.calls = append(p.calls, core.Call{Input: call.Input, Args: slices.Clone(call.Args)})
	}
	for _, step := range steps {
		p.arcs = append(p.arcs, step.Arc)
		add(step.Call, func(int) bool { return n.stores(step) || step.Arc.Does.Guard != nil })
	}
	add(s.call, func(param int) bool { return slices.Contains(n.params, param) })
	worth := float64(visits)
	for _, g := range p.Genes {
		worth *= float64(g.High-g.Low) + 1
	}
	p.Cost, p.Budget = p.cost, int(min(worth, budget))
	if s.distance == 0 {
		p.Known = [][]int64{p.encode(p.calls)}
	}
	return p
}

// know adds the arguments of the nearest old tests that take the path's transitions.
func (p *Path) know(samples []sample, n need) {
	for _, s := range samples {
		if len(p.Known) >= nearestOld {
			return
		}
		if _, steps := n.free(s.run); s.old && slices.EqualFunc(steps, p.arcs, func(r *search.Run, arc *core.Arc) bool { return r.Arc == arc }) {
			var calls []core.Call
			for _, step := range steps {
				calls = append(calls, step.Call)
			}
			if values := p.encode(append(calls, s.call)); !slices.ContainsFunc(p.Known, func(v []int64) bool { return slices.Equal(v, values) }) {
				p.Known = append(p.Known, values)
			}
		}
	}
}

func (p *Path) encode(calls []core.Call) []int64 {
	values := make([]int64, len(p.genes))
	for i, g := range p.genes {
		values[i] = g.encode(calls[g.call].Args[g.param])
	}
	return values
}

func (p *Path) set(values []int64) {
	for i, g := range p.genes {
		p.calls[g.call].Args[g.param] = g.decode(values[i])
	}
}

// cost follows the path as far as its guards allow.
func (p *Path) cost(values []int64) memetic.Cost {
	p.set(values)
	p.env.Memory = p.from.Next.Memory
	for i, arc := range p.arcs {
		p.env.Args = p.calls[i].Args
		if d := arc.Does.Enabled().Distance(&p.env); d > 0 {
			return memetic.Cost{Level: len(p.arcs) - i, Distance: d}
		}
		_, memory, fault := arc.Does.Apply(&p.env)
		if p.env.Memory = memory; fault != nil {
			return memetic.Cost{Level: len(p.arcs) - i, Distance: 1}
		}
	}
	p.env.Args = p.calls[len(p.arcs)].Args
	return memetic.Cost{Distance: distance(&p.env, p.claims...)}
}

// run carries the path out with the values. It is nil if a step meets a fault.
func (p *Path) run(values []int64) *search.Run {
	p.set(values)
	r := p.from
	for _, call := range p.calls {
		if r = p.w.Try(r, core.Call{Input: call.Input, Args: slices.Clone(call.Args)}); r == nil {
			break
		}
	}
	return r
}
