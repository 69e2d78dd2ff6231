// Package search finds inputs that make a machine's guards hold: for one step, for a whole path by revising its
// earlier arguments, or anywhere that the machine can reach. All budgets count evaluations, never time, so the same
// seed gives the same inputs.
package search

import (
	"context"
	"math/rand/v2"
	"slices"

	"eventour/xmachine/expr"
	"eventour/xmachine/internal/core"
)

// A Verdict is how a search ended.
type Verdict uint8

// Unknown means that the search was cut short. Impossible is proved.
const (
	Unknown Verdict = iota
	Found
	Impossible
)

// The most combinations of arguments that are all tried before a guided search, and after one that failed.
const (
	tryAllFirst = 256
	tryAllLast  = 20_000
)

// A Solver serves one goroutine. Once its context is cancelled its searches end as [Unknown].
type Solver struct {
	Machine *core.Machine
	// Spent counts the steps evaluated so far.
	Spent int

	ctx    context.Context
	random *rand.Rand
	env    expr.Env
	key    []byte
	// enabling holds the goal of each function, once asked for.
	enabling map[int32]*Goal
}

// NewSolver returns a solver whose random choices follow from the seed.
func NewSolver(ctx context.Context, m *core.Machine, seed uint64) *Solver {
	return &Solver{Machine: m, ctx: ctx, random: rand.New(rand.NewPCG(seed, 0)), enabling: map[int32]*Goal{}}
}

// Cancelled reports whether the context is done, so that no verdict should be trusted.
func (s *Solver) Cancelled() bool { return s.ctx.Err() != nil }

// A Leg is one step of a path: claims about the memory and the arguments of an input, and then a function to apply.
type Leg struct {
	Input  int32
	Claims []expr.Claim
	// Then is nil where nothing follows.
	Then *core.Function
	// Args are where the search starts.
	Args []expr.Value
	// Within, unless nil, is a part of the input's domain, outside which the claims never hold.
	Within *core.Input
}

// domain returns the arguments that a search for a leg's may take.
func (s *Solver) domain(leg Leg) core.Input {
	if leg.Within != nil {
		return *leg.Within
	}
	return s.Machine.Inputs[leg.Input]
}

// Solve looks for arguments that make the claims of all legs hold, starting from a memory. It changes only the
// arguments that the failing claims depend on, and returns a list for each leg.
func (s *Solver) Solve(memory []expr.Value, legs []Leg) ([][]expr.Value, Verdict) {
	p := s.newPath(memory, legs)
	if p.measure() == 0 {
		return p.args, Found
	}
	puzzles, ok := p.puzzles()
	if !ok {
		return nil, p.noSolution()
	}
	for _, z := range puzzles {
		p.genes, p.weights = z.genes, z.weights
		if verdict := p.solve(); verdict != Found {
			return nil, verdict
		}
	}
	// A fault in one puzzle's steps can hide behind another's claims.
	if p.measure(); slices.Max(p.distances) > 0 {
		return nil, Unknown
	}
	return p.args, Found
}

// solve changes the genes until the cost is 0.
func (p *path) solve() Verdict {
	combinations := 1.0
	for _, g := range p.genes {
		combinations *= g.Count()
	}
	if combinations > tryAllFirst && p.climb(min(2000+1000*len(p.genes), 20_000, 400_000/len(p.legs))) {
		return Found
	}
	if combinations > tryAllLast || combinations*float64(len(p.legs)) > 20*tryAllLast {
		return Unknown
	}
	if p.tryAll(p.genes) {
		return Found
	}
	return p.noSolution()
}

// A path is the state of one search.
type path struct {
	*Solver
	memory []expr.Value
	legs   []Leg
	args   [][]expr.Value
	// distances and weights have an entry for each claim of each leg, and cost is their weighted sum.
	distances, weights []float64
	cost               float64
	genes              []gene
	// left is the number of evaluations that a guided search may still make.
	left    int
	faulted bool
}

// A gene is an argument that the search may change.
type gene struct {
	*core.Param
	value *expr.Value
}

func (s *Solver) newPath(memory []expr.Value, legs []Leg) *path {
	p := &path{Solver: s, memory: memory, legs: legs, args: make([][]expr.Value, len(legs))}
	claims := 0
	for i, leg := range legs {
		p.args[i] = slices.Clone(leg.Args)
		claims += len(leg.Claims)
	}
	p.distances, p.weights = make([]float64, claims), slices.Repeat([]float64{1}, claims)
	return p
}

// unreached is the distance of the claims after a fault.
const unreached = 1e30

// measure returns the cost of the current arguments. Every function is applied whether or not its claims hold, so
// that later claims guide the search from the start.
func (p *path) measure() float64 {
	p.left--
	p.env.Memory = p.memory
	total, k, broken := 0.0, 0, false
	for i, leg := range p.legs {
		p.env.Args = p.args[i]
		for _, claim := range leg.Claims {
			if p.distances[k] = unreached; !broken {
				p.distances[k] = min(claim.Distance(&p.env), unreached)
			}
			total += float64(p.weights[k] * p.distances[k])
			k++
		}
		if p.Spent++; leg.Then != nil && !broken {
			p.Spent += leg.Then.Weight
			_, memory, fault := leg.Then.Apply(&p.env)
			p.env.Memory, broken = memory, fault != nil
		}
	}
	p.faulted = p.faulted || broken
	return total
}

// noSolution is the verdict once nothing is left to try. A fault may depend on arguments that were never varied.
func (p *path) noSolution() Verdict {
	if p.faulted || p.Cancelled() {
		return Unknown
	}
	return Impossible
}

// tryAll goes through every combination of the genes, each starting from a random place in its domain.
func (p *path) tryAll(genes []gene) bool {
	if len(genes) == 0 {
		return p.measure() == 0
	}
	count := uint64(genes[0].Count())
	first := p.random.Uint64N(count)
	for i := uint64(0); i < count && !p.Cancelled(); i++ {
		if *genes[0].value = genes[0].At((first + i) % count); p.tryAll(genes[1:]) {
			return true
		}
	}
	return false
}
