package data

import (
	"context"
	"math"
	"slices"

	"eventour/xmachine/expr"
	"eventour/xmachine/internal/core"
	"eventour/xmachine/internal/search"
)

// A Verdict is how a search ended.
type Verdict = search.Verdict

// Unknown means that the search was cut short. Impossible is proved.
const (
	Unknown    = search.Unknown
	Found      = search.Found
	Impossible = search.Impossible
)

// An Update gives a variable its next value.
type Update = core.Update

// A Program is states joined by moves, which read and change a memory. Unlike a machine's transitions, any number of
// moves may be open at once.
type Program struct {
	States, Start int32
	Names         []expr.Name
	Memory        []expr.Value
	Moves         []Move
}

// A Move can be made with arguments for which its guard, if it has one, holds.
type Move struct {
	From, To int32
	Params   []Domain
	Guard    *expr.Expr
	Updates  []Update
}

// A Call is a move, by its position, with its arguments.
type Call struct {
	Move int32
	Args []expr.Value
}

// A Goal is claims about the memory before a move and about its arguments.
type Goal struct {
	Move   int32
	Claims []expr.Claim
}

// A Search finds calls that lead a program to a goal, by the searches that drive machines. It serves one goroutine.
type Search struct {
	solver *search.Solver
	space  *search.Space
}

// NewSearch returns a search that knows only the program's start.
func NewSearch(ctx context.Context, p Program) *Search {
	m := &core.Machine{Start: core.Config{State: p.Start, Memory: p.Memory}, Scope: p.Names, Out: make([][]core.Arc, p.States)}
	for i, move := range p.Moves {
		id := int32(i)
		f := &core.Function{Input: id, Guard: move.Guard, Updates: move.Updates}
		arc := core.Arc{ID: id, From: move.From, Input: id, Function: id, To: move.To, Does: f}
		m.Inputs, m.Functions = append(m.Inputs, core.Input{Params: move.Params}), append(m.Functions, f)
		m.Arcs, m.Out[move.From] = append(m.Arcs, arc), append(m.Out[move.From], arc)
	}
	solver := search.NewSolver(ctx, m, 1)
	return &Search{solver, search.Unexplored(solver)}
}

// Spent returns the number of steps evaluated so far.
func (s *Search) Spent() int { return s.solver.Spent }

// Explore goes through what the program can reach, which lets [Search.Seek] prove more. It takes up to a few tenths of
// a second for each move that is hard to make.
func (s *Search) Explore() { s.space = search.Explore(s.solver) }

// Prepare starts to work out the bounds on the variables on another core. That ends early if the context is cancelled.
func (s *Search) Prepare() { go s.space.FindInvariants() }

// Refutes reports whether the bounds on the variables rule out the goal. It runs nothing.
func (s *Search) Refutes(g Goal) bool {
	return s.space.Refuted(s.solver.Machine.Arcs[g.Move].From, s.solver.NewGoal(g.Move, g.Claims...))
}

// Steer looks for arguments with which the moves of a path from the start, and then the goal's, meet the goal. It
// starts from the path's own arguments. It returns nil if it finds none.
func (s *Search) Steer(path []Call, g Goal) []Call {
	legs := make([]search.Leg, 0, len(path)+1)
	for _, call := range path {
		leg := s.solver.Enabling(call.Move).Leg
		if leg.Then = s.solver.Machine.Functions[call.Move]; call.Args != nil {
			leg.Args = call.Args
		}
		legs = append(legs, leg)
	}
	legs = append(legs, s.solver.NewGoal(g.Move, g.Claims...).Leg)
	args, verdict := s.solver.Solve(s.solver.Machine.Start.Memory, legs)
	if verdict != Found {
		return nil
	}
	for i := range legs {
		legs[i].Args = args[i]
	}
	s.round(legs)
	path = append(slices.Clone(path), Call{Move: g.Move})
	for i := range path {
		path[i].Args = args[i]
	}
	return path
}

// round gives floats two decimals where the claims still hold then, so that tests are easy to read.
func (s *Search) round(legs []search.Leg) {
	for _, leg := range legs {
		for k, exact := range leg.Args {
			cents := exact.Float() * 100
			if exact.Kind() != expr.Float || math.Abs(cents-math.Round(cents)) < 1e-6 {
				continue
			}
			for _, rounded := range []float64{math.Floor(cents), math.Ceil(cents)} {
				if leg.Args[k] = expr.OfFloat(rounded / 100); s.solver.Machine.Inputs[leg.Input].Params[k].Holds(leg.Args[k]) && s.meets(legs) {
					break
				}
				leg.Args[k] = exact
			}
		}
	}
}

// meets reports whether the claims of the legs hold with their own arguments.
func (s *Search) meets(legs []search.Leg) bool {
	env := &expr.Env{Memory: s.solver.Machine.Start.Memory}
	for _, leg := range legs {
		if env.Args = leg.Args; slices.ContainsFunc(leg.Claims, func(c expr.Claim) bool { return c.Distance(env) > 0 }) {
			return false
		}
		if leg.Then != nil {
			_, memory, fault := leg.Then.Apply(env)
			if env.Memory = memory; fault != nil {
				return false
			}
		}
	}
	return true
}

// Know tells the search a path from the start, from which [Search.Seek] can set out.
func (s *Search) Know(path []Call) {
	r := search.Start(s.solver.Machine)
	for _, call := range path {
		next, failure := s.solver.Fire(r, core.Call{Input: call.Move, Args: call.Args})
		if failure != nil || next.Arc == nil {
			break
		}
		r = next
	}
	s.space.Admit(r)
}

// Seek looks for any path from the start whose last call meets the goal.
func (s *Search) Seek(g Goal) ([]Call, Verdict) {
	found := s.space.Seek(s.solver.Machine.Arcs[g.Move].From, s.solver.NewGoal(g.Move, g.Claims...))
	if found.Verdict != Found {
		return nil, found.Verdict
	}
	var path []Call
	for _, step := range found.Run.Steps() {
		path = append(path, Call{step.Call.Input, step.Call.Args})
	}
	return append(path, Call{g.Move, found.Call.Args}), Found
}
