package learn

import (
	"context"
	"fmt"
	"slices"

	"eventour/app/model"
	"eventour/app/task"
	"eventour/prioritize/suite"
)

// A filler is a test that could help to fill the gap, with the goal of each step.
type filler struct {
	from  *suite.Suite
	steps []int32
	goals []int32
}

// fillGap sets the tests that cover what is uncovered. The model works out what the fitting paths lack, which for a graph
// without rules is the fewest steps. Cases that fit only in part cover more than it knows, so a choice from its own suite
// may still be shorter.
func (c *comparer) fillGap(ctx context.Context, progress task.Progress) error {
	whole := c.fillers(c.suite, c.suite.Tests)
	best := c.choose(nil, whole)
	if len(c.Uncovered) > 0 && len(c.baseline.Suite.Tests) > 0 {
		progress.Begin("Filling the gap")
		revised, err := c.revisable.Revise(ctx, c.baseline, c.options, nil)
		if err != nil {
			return err
		}
		var added []suite.Test
		for _, t := range revised.Tests {
			if t.Status == model.StatusNew {
				added = append(added, t.Test)
			}
		}
		if other := c.choose(c.fillers(revised.Suite, added), whole); length(other) <= length(best) {
			best = other
		}
	}
	c.Gap = &suite.Suite{Model: c.Model, Seed: c.options.SeedOrDefault()}
	offsets := map[*suite.Suite]int32{}
	for i, f := range best {
		if _, known := offsets[f.from]; !known {
			offsets[f.from], c.Gap.Steps = int32(len(c.Gap.Steps)), append(c.Gap.Steps, f.from.Steps...)
		}
		t := suite.Test{ID: fmt.Sprint("G", i+1)}
		for _, step := range f.steps {
			t.Steps = append(t.Steps, step+offsets[f.from])
		}
		c.Gap.Tests = append(c.Gap.Tests, t)
	}
	c.Gap.FillTitles()
	c.Gap.Guarantee = model.Size(len(best), length(best)) + ", covering what the tests or the log that were read never do."
	return nil
}

func length(fillers []filler) (steps int) {
	for _, f := range fillers {
		steps += len(f.steps)
	}
	return steps
}

func (c *comparer) fillers(s *suite.Suite, tests []suite.Test) (all []filler) {
	for _, t := range tests {
		all = append(all, filler{s, t.Steps, c.goalsOf(s, t)})
	}
	return all
}

// choose takes, of the first tests and then of the spare ones, each that covers something new, and drops those that
// later ones make needless. A test that may end anywhere ends at its last new goal.
func (c *comparer) choose(first, spare []filler) (chosen []filler) {
	uses := make([]int, c.Goals)
	open := func(g int32) bool { return g != noGoal && int(g) < c.Goals && !c.covered[g] }
	count := func(f filler, by int) {
		for _, g := range slices.Compact(slices.Sorted(slices.Values(f.goals))) {
			if open(g) {
				uses[g] += by
			}
		}
	}
	needed := func(f filler) (steps int) {
		for k, g := range f.goals {
			if open(g) && uses[g] == 0 {
				steps = k + 1
			}
		}
		return steps
	}
	for _, f := range slices.Concat(first, spare) {
		if needed(f) > 0 {
			chosen = append(chosen, f)
			count(f, 1)
		}
	}
	slices.SortStableFunc(chosen, func(a, b filler) int { return len(b.steps) - len(a.steps) })
	kept := chosen[:0]
	for _, f := range chosen {
		count(f, -1)
		steps := needed(f)
		if steps == 0 {
			continue
		}
		if f.from.Steps[f.steps[0]].To != "" {
			f.steps, f.goals = f.steps[:steps], f.goals[:steps]
		}
		kept = append(kept, f)
		count(f, 1)
	}
	return kept
}
