package search

import (
	"encoding/binary"
	"slices"

	"eventour/xmachine/expr"
	"eventour/xmachine/internal/core"
)

// A Goal is a set of claims about one step. It remembers what was found for it, and belongs to one solver.
type Goal struct {
	Leg
	// reads are the variables that the claims depend on.
	reads []int
	// answers are keyed by the values of those variables, and failures by the functions along a path.
	answers  map[string]answer
	failures map[string]Verdict
	// settled holds, for each verdict asked about, whether it is proved to be the verdict at every memory.
	settled map[Verdict]bool
	// hopeless counts the long searches for the goal that found nothing.
	hopeless int
}

type answer struct {
	args    []expr.Value
	verdict Verdict
}

// NewGoal returns the goal that all the claims hold for the arguments of an input.
func (s *Solver) NewGoal(input int32, claims ...expr.Claim) *Goal {
	g := &Goal{Leg: Leg{Input: input, Args: s.Machine.Inputs[input].Draw(s.random)}}
	for _, claim := range slices.Concat(claims, s.Machine.Inputs[input].Made) {
		if claim.Expr != nil {
			g.reads = append(g.reads, claim.Expr.Memory...)
		}
		if claim.Expr != nil || !claim.Want {
			g.Claims = append(g.Claims, claim.Parts()...)
		}
	}
	return g
}

// Enabling returns the goal that a function's guard holds.
func (s *Solver) Enabling(function int32) *Goal {
	if s.enabling[function] == nil {
		f := s.Machine.Functions[function]
		s.enabling[function] = s.NewGoal(f.Input, f.Enabled())
	}
	return s.enabling[function]
}

// Args looks for arguments that meet the goal at a memory. They must not be changed.
func (s *Solver) Args(g *Goal, memory []expr.Value) ([]expr.Value, Verdict) {
	if len(g.Claims) == 0 {
		return g.Args, Found
	}
	s.key = core.Config{Memory: memory}.AppendKey(s.key[:0], g.reads)
	s.Spent += 1 + len(s.key)/16
	a, ok := g.answers[string(s.key)]
	if !ok {
		args, verdict := s.Solve(memory, []Leg{g.Leg})
		if a.verdict = verdict; verdict == Found {
			a.args = args[0]
		}
		if g.answers == nil {
			g.answers = map[string]answer{}
		}
		g.answers[string(s.key)] = a
	}
	return a.args, a.verdict
}

// A Run is a sequence of steps from the start, held by its last. Runs share their beginnings and never change.
type Run struct {
	// Before is nil, and Length 0, at the start.
	Before *Run
	Length int
	Call   core.Call
	core.Result
}

// Start returns the run of no steps.
func Start(m *core.Machine) *Run { return &Run{Result: core.Result{Next: m.Start}} }

// Steps returns the runs that end at each of r's steps.
func (r *Run) Steps() []*Run {
	steps := make([]*Run, r.Length)
	for ; r.Length > 0; r = r.Before {
		steps[r.Length-1] = r
	}
	return steps
}

// A Failure is a fault, and the run whose last step meets it.
type Failure struct {
	*core.Fault
	Run *Run
}

// Fire extends a run by one step, which the machine may refuse.
func (s *Solver) Fire(r *Run, call core.Call) (*Run, *Failure) {
	s.Spent++
	call = s.Machine.Sendable(r.Next.Memory, call)
	result, fault := s.Machine.Step(&s.env, r.Next, call)
	if result.Arc != nil {
		s.Spent += result.Arc.Does.Weight
	}
	next := &Run{r, r.Length + 1, call, result}
	if fault != nil {
		return nil, &Failure{fault, next}
	}
	return next, nil
}

// An Approach is a run, and a call that meets a goal after it. They are set only when the verdict is [Found].
type Approach struct {
	Run     *Run
	Call    core.Call
	Verdict Verdict
}

// After looks for arguments that meet the goal right after a run.
func (s *Solver) After(r *Run, g *Goal) Approach {
	args, verdict := s.Args(g, r.Next.Memory)
	return Approach{r, core.Call{Input: g.Input, Args: args}, verdict}
}

// Revise is [Solver.After], but where it must it changes the arguments of the run, which has no refused step.
// The run that it returns takes the same transitions.
func (s *Solver) Revise(r *Run, g *Goal) Approach {
	if a := s.After(r, g); a.Verdict == Found || len(g.reads) == 0 || r.Length == 0 {
		return a
	}
	steps := r.Steps()
	var key []byte
	legs := make([]Leg, 0, len(steps)+1)
	for _, step := range steps {
		enabling := s.Enabling(step.Arc.Function)
		legs = append(legs, Leg{Input: step.Call.Input, Claims: enabling.Claims, Then: step.Arc.Does, Args: step.Call.Args})
		if len(enabling.reads) > 0 || len(step.Arc.Does.Updates) > 0 {
			key = binary.AppendUvarint(key, uint64(step.Arc.Function))
		}
	}
	s.Spent += len(steps)
	if verdict, ok := g.failures[string(key)]; ok {
		return Approach{Verdict: verdict}
	}
	var args [][]expr.Value
	verdict := Impossible
	if legs = append(legs, g.Leg); !s.blocked(legs) {
		args, verdict = s.Solve(s.Machine.Start.Memory, legs)
	}
	if verdict != Found {
		if g.failures == nil {
			g.failures = map[string]Verdict{}
		}
		g.failures[string(key)] = verdict
		return Approach{Verdict: verdict}
	}
	revised := steps[0].Before
	for i, step := range steps {
		if step.Before == revised && slices.Equal(step.Call.Args, args[i]) {
			revised = step
		} else if revised, _ = s.Fire(revised, core.Call{Input: step.Call.Input, Args: args[i]}); revised == nil {
			return Approach{}
		}
	}
	return Approach{revised, core.Call{Input: g.Input, Args: args[len(steps)]}, Found}
}
