// Package sample draws part of a suite, says what running it would show, and judges the results.
//
// It follows Khan and Kausar, "Random Cluster Sampling on X-Machines Test Cases", and Chen, Tse and Yu,
// "Proportional Sampling Strategy: a Compendium and some Insights" (2001).
package sample

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"eventour/prioritize/internal/seeded"
	"eventour/prioritize/suite"
)

// A Sample is the record of a draw. It can be saved as JSON and judged later, without the suite.
type Sample struct {
	// Options are those that were used, with Size and Rounds as they came out.
	Options
	// Groups split the whole suite. A random sample has one.
	Groups []Group `json:"groups"`
	// Tests are listed once each: round by round, and within a round in the suite's order.
	Tests []Test `json:"tests"`
}

// A Group is a part of the suite with Size tests, of which Drawn are in the sample.
type Group struct {
	Name  string `json:"name"`
	Size  int    `json:"size"`
	Drawn int    `json:"drawn"`
}

// A Test is one that was drawn.
type Test struct {
	ID string `json:"id"`
	// Position is an index into the suite's tests, and Group into [Sample.Groups].
	Position int `json:"position"`
	Group    int `json:"group"`
	// Round is the first that drew it, counted from 1. Again lists the later independent rounds that did.
	Round int   `json:"round"`
	Again []int `json:"again,omitempty"`
}

// Rounds lists all that drew the test.
func (t Test) Rounds() []int { return append([]int{t.Round}, t.Again...) }

// Draw samples s. Unless the rounds are independent no test is drawn twice, so they end early when the suite is used up.
// Asking for more rounds leaves the earlier ones as they were.
//
// groups[i] names the group of test i. Proportional needs it; Refined, given it, keeps a group's tests side by side.
// A proportional round has a test from each group: a size from the formula is raised to that, and a given one refused.
func Draw(s *suite.Suite, groups []string, o Options) (*Sample, error) {
	o = o.WithDefaults()
	if err := o.check(); err != nil {
		return nil, err
	}
	total := len(s.Tests)
	if total == 0 {
		return nil, errors.New("the suite has no tests to draw from")
	}
	if (groups != nil || o.Method == Proportional) && len(groups) != total {
		return nil, fmt.Errorf("there are groups for %d tests, and the suite has %d", len(groups), total)
	}
	given := o.Size > 0
	if !given {
		o.Size, _ = Size(o.Confidence, o.Accuracy, o.Margin) // checked above
	}
	o.Size = min(o.Size, total)

	var parts []part
	switch o.Method {
	case Random:
		parts = byName(slices.Repeat([]string{"all tests"}, total))
	case Refined:
		parts = equalParts(s, groups, o.Size)
	case Proportional:
		parts = byName(groups)
		if given && o.Size < len(parts) {
			return nil, fmt.Errorf("a sample of %d cannot reach each of the %d groups; draw at least %[2]d tests, choose fewer groups, or sample by %s",
				o.Size, len(parts), Refined)
		}
		o.Size = max(o.Size, len(parts))
	}
	if !o.Independent {
		o.Rounds = min(o.Rounds, (total+o.Size-1)/o.Size)
	}
	return draw(s, parts, o), nil
}

func draw(s *suite.Suite, parts []part, o Options) *Sample {
	sample := &Sample{Options: o}
	for _, p := range parts {
		sample.Groups = append(sample.Groups, Group{Name: p.name, Size: len(p.tests)})
	}
	// Each pass starts from the whole suite.
	passes, draws := 1, min(o.Size*o.Rounds, len(s.Tests))
	if o.Independent {
		passes, draws = o.Rounds, o.Size
	}
	random, turns, listed := seeded.New(o.Seed, "sample"), maximin(sample.Groups, draws), map[int]int{}
	for pass := range passes {
		taken := make([]int, len(parts))
		for i, g := range turns {
			left, round := parts[g].tests[taken[g]:], 1+pass+i/o.Size
			other := random.IntN(len(left))
			left[0], left[other] = left[other], left[0]
			taken[g]++
			if at, again := listed[left[0]]; again {
				sample.Tests[at].Again = append(sample.Tests[at].Again, round)
				continue
			}
			listed[left[0]] = len(sample.Tests)
			sample.Groups[g].Drawn++
			sample.Tests = append(sample.Tests, Test{ID: s.Tests[left[0]].ID, Position: left[0], Group: g, Round: round})
		}
	}
	slices.SortFunc(sample.Tests, func(a, b Test) int { return cmp.Or(a.Round-b.Round, a.Position-b.Position) })
	return sample
}

// A part is a group with the positions of its tests.
type part struct {
	name  string
	tests []int
}

// byName lists the groups in the order of their first tests.
func byName(groups []string) []part {
	var parts []part
	numbers := map[string]int{}
	for position, name := range groups {
		if _, ok := numbers[name]; !ok {
			numbers[name], parts = len(parts), append(parts, part{name: name})
		}
		p := &parts[numbers[name]]
		p.tests = append(p.tests, position)
	}
	return parts
}

// equalParts cuts the suite into n parts whose sizes differ by one at most. Any cut is safe; one that keeps tests
// with the same beginning together does best, since those tend to fail together.
func equalParts(s *suite.Suite, groups []string, n int) []part {
	if groups == nil {
		groups = make([]string, len(s.Tests))
	}
	var sorted []int
	for _, p := range byName(groups) {
		slices.SortStableFunc(p.tests, func(a, b int) int { return slices.Compare(s.Tests[a].Steps, s.Tests[b].Steps) })
		sorted = append(sorted, p.tests...)
	}
	parts := make([]part, n)
	for i := range parts {
		parts[i] = part{"part " + strconv.Itoa(i+1), sorted[i*len(sorted)/n : (i+1)*len(sorted)/n]}
	}
	return parts
}

// Positions returns the drawn tests in running order, for [suite.Suite.Pick].
func (s *Sample) Positions() []int {
	positions := make([]int, len(s.Tests))
	for i, t := range s.Tests {
		positions[i] = t.Position
	}
	return positions
}

// Population returns the number of tests in the whole suite.
func (s *Sample) Population() int { return pooled(s.Groups).Size }

// pooled returns the groups as one, which is how plain random sampling sees them.
func pooled(groups []Group) (all Group) {
	for _, g := range groups {
		all.Size, all.Drawn = all.Size+g.Size, all.Drawn+g.Drawn
	}
	return all
}

// maxPopulation is the most tests that a suite can have.
const maxPopulation = 50_000_000

// Check returns an error unless the record is one that [Draw] could have made. Call it on one read from a file.
func (s *Sample) Check() error {
	if err := s.check(); err != nil {
		return err
	}
	drawn, seen := make([]int, len(s.Groups)), map[string]bool{}
	round := 1
	for i, t := range s.Tests {
		// An independent round may draw nothing new.
		if i > 0 && (t.Round == round+1 || s.Independent && t.Round > round) {
			round = t.Round
		}
		if t.Group < 0 || t.Group >= len(drawn) || t.Round != round || !s.couldDrawAgain(t) || seen[t.ID] {
			return fmt.Errorf("test %.60q is in the sample twice, or in a wrong group or round; draw the sample again", t.ID)
		}
		drawn[t.Group]++
		seen[t.ID] = true
	}
	for i, g := range s.Groups {
		if g.Drawn != drawn[i] || g.Drawn < 1 || g.Size < g.Drawn || g.Size > maxPopulation {
			return fmt.Errorf("the counts of group %.60q do not fit the sample's tests; draw the sample again", g.Name)
		}
	}
	if len(s.Tests) == 0 || round > s.Rounds || round < s.Rounds && !s.Independent || s.Population() > maxPopulation {
		return errors.New("the sample's tests do not fit its rounds and groups; draw the sample again")
	}
	return nil
}

func (s *Sample) couldDrawAgain(t Test) bool {
	last := t.Round
	for _, round := range t.Again {
		if !s.Independent || round <= last || round > s.Rounds {
			return false
		}
		last = round
	}
	return true
}
