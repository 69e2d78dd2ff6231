package xmachine

import (
	"cmp"
	"context"
	"fmt"

	"eventour/xmachine/internal/drive"
	"eventour/xmachine/internal/mutate"
	"eventour/xmachine/internal/search"
	"eventour/xmachine/internal/thorough"
)

// A Count says how many of some things a suite checks, and how many there are that are not proved impossible.
type Count struct{ Checked, Total int }

// A DataCoverage says what a [Thorough] suite checks beyond the diagram.
type DataCoverage struct {
	// Values counts the listed values and the ends of ranges, and Pairs their combinations in each function, of
	// as many parameters as [Options.Strength] says.
	Values, Pairs Count
	// Invalid counts the values that must be refused.
	Invalid Count
	// Comparisons counts the cases of the conditions: true, false, and below, at and above their boundary.
	Comparisons Count
	// Updates and Unchanged count the variables that are read back after a transition that updates them, and after one
	// that must leave them alone. A variable that nothing can read from there is not counted.
	Updates, Unchanged Count
	// Mutants counts those of the guards, updates and results.
	Mutants Count
	// Walks counts the random tests, and WalkSteps their steps.
	Walks, WalkSteps int
	// Missed describes the cases and the pairs for which no inputs were found, and Survivors the mutants that pass.
	// Either may be impossible, without a proof.
	Missed, Survivors []string
}

// mostRivalSteps is the largest suite by another method that is tried for the guarantee.
const mostRivalSteps = 100_000

// thorough makes the smallest complete suite that has the guarantee, or else the smallest, and adds to it.
func (g *generator) thorough(ctx context.Context) error {
	a, err := g.automaton(ctx, g.solver)
	if err != nil {
		return err
	}
	plan, err := g.plan(ctx, a, Short, nil)
	if err != nil {
		return err
	}
	space, err := g.explore()
	if err != nil {
		return err
	}
	tree, err := g.tests(ctx, a, plan, space)
	if err != nil {
		return err
	}
	if tree, err = g.reuseGiven(ctx, a, space, tree); err != nil {
		return err
	}
	// Guards can block the long sequences of Short where they let shorter ones through.
	for _, method := range []Method{HSI, Wp} {
		if g.suite.driven() {
			break
		}
		if tree, err = g.challenge(ctx, a, space, tree, method, nil); err != nil {
			return err
		}
	}
	if !g.Quick {
		if err := g.addDataTests(ctx, space, tree); err != nil {
			return err
		}
	}
	return g.keep(tree)
}

// driven reports whether every sequence of functions became a test that shows which functions fire.
func (s *Suite) driven() bool { return len(s.Gaps) == 0 && len(s.Confused) == 0 }

func (g *generator) addDataTests(ctx context.Context, space *search.Space, tree *drive.Tree) error {
	mutants := g.functionMutants(ctx)
	machines := make([]*mutate.Mutant, len(mutants))
	for i, u := range mutants {
		machines[i] = u.machine
	}
	o := thorough.Options{MaxLength: g.MaxLength, Refusals: !g.suite.NoRefusals && !g.DefinedOnly, Seed: g.Seed,
		Strength: cmp.Or(g.Strength, 2), Given: g.given, Changed: g.changed,
		CheckStates: !g.suite.driven() || g.suite.NoRefusals, Progress: g.Progress}
	r := thorough.Extend(ctx, space, tree, machines, o)
	if err := g.failures(space); err != nil {
		return err
	}
	data := &DataCoverage{Values: Count(r.Values), Invalid: Count(r.Invalid), Pairs: Count(r.Pairs),
		Comparisons: Count(r.Comparisons), Updates: Count(r.Updates),
		Unchanged: Count(r.Unchanged), Mutants: Count(r.Mutants), Walks: r.Walks, WalkSteps: r.WalkSteps}
	for _, miss := range r.Missed {
		data.Missed = append(data.Missed, fmt.Sprintf("%s with %s", g.functionName(miss.Function), miss.Text))
	}
	for _, i := range r.Survivors {
		data.Survivors = append(data.Survivors, mutants[i].Description)
	}
	g.suite.Data = data
	return nil
}
