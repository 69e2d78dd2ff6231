package sampling

import (
	"fmt"
	"slices"

	"eventour/app/format/export"
	"eventour/app/internal/words"
	"eventour/prioritize/sample"
	"eventour/prioritize/suite"
)

// Summary says in plain words how the sample was drawn, what it covers and what a clean run of it would show.
func (s *Sample) Summary() []string {
	noun := "event"
	if slices.ContainsFunc(s.Suite.Steps, func(step suite.Step) bool { return step.Input != "" }) {
		noun = "transition"
	}
	covers := fmt.Sprintf("It takes %s of %s, and covers %s of %s and %s of %s.",
		words.Number(s.Covers.Steps), words.Count(s.Whole.Steps, "step"), words.Number(s.Covers.Events),
		words.Count(s.Whole.Events, noun), words.Number(s.Covers.Pairs), words.Count(s.Whole.Pairs, "pair"))
	if len(s.Uncovered) > 0 {
		covers += fmt.Sprintf(" It leaves out %s: %s.", words.Count(len(s.Uncovered), "requirement"), words.List(s.Uncovered, 12))
	} else if s.Covers.Requirements > 0 {
		covers += " It covers every requirement."
	}
	return []string{s.drawing(), covers, s.Promise(), s.Chance()}
}

func (s *Sample) drawing() string {
	how := "at random"
	grouping, _ := groupingNamed(s.Grouping)
	switch s.Method {
	case sample.Proportional:
		how = fmt.Sprintf("in proportion from %s by %s", words.Count(len(s.Groups), "group"), grouping.Title)
	case sample.Refined:
		how = "evenly from " + words.Count(len(s.Groups), "equal group")
	}
	if s.Rounds > 1 && s.Independent {
		how += fmt.Sprintf(", in %d independent rounds of %s,", s.Rounds, words.Number(s.Size))
	} else if s.Rounds > 1 {
		how += fmt.Sprintf(", in %d rounds,", s.Rounds)
	}
	return fmt.Sprintf("A sample of %s of %s, drawn %s with seed %d.", words.Number(len(s.Tests)), words.Count(s.Population(), "test"), how, s.Seed)
}

// Promise says what a run without a failure would show.
func (s *Sample) Promise() string {
	if len(s.Tests) == s.Population() {
		return "It is the whole suite, so a run leaves nothing to chance."
	}
	if s.Bound.Failing == 0 {
		return fmt.Sprintf("If all pass, then with %s confidence the others would too.", words.Percent(s.Confidence))
	}
	return fmt.Sprintf("If all pass, then with %s confidence at most %s of the %s (%s) would fail.", words.Percent(s.Confidence),
		words.Number(s.Bound.Failing), words.Count(s.Population(), "test"), words.Percent(s.Bound.Rate))
}

// Chance says in plain words what the measures do.
func (s *Sample) Chance() string {
	m := s.Measures
	supposed := "If " + words.Count(m.Failing, "test") + " of the suite failed, just too many for the margin, "
	if s.Method == sample.Random {
		return supposed + fmt.Sprintf("this sample would catch at least one with a chance of %s.", words.Percent(m.Random.Q))
	}
	return supposed + fmt.Sprintf("this sample would catch at least one with a chance of %s or more, wherever they lie; a random sample with %s.",
		words.Percent(m.Worst.Q), words.Percent(m.Random.Q))
}

// Repeats says in plain words what [Sample.WithReplacement] does.
func (s *Sample) Repeats() string {
	c, n := s.WithReplacement.Sample, words.Number(len(s.Tests))
	text := fmt.Sprintf("If each test were put back after its draw, %s would give %.1f different tests on average", words.Count(len(s.Tests), "draw"), c.Distinct)
	if c.Draws == 0 {
		return text + "."
	}
	return text + fmt.Sprintf(", and it would take %.1f draws to get %s.", c.Draws, n)
}

// Tables returns the sample's measures beside those of plain random sampling and, unless it is random, its allocation.
func (s *Sample) Tables() []export.Table {
	measures := export.Table{Name: "Measures", Header: []string{"with " + words.Count(s.Measures.Failing, "failing test"),
		"P-measure", "E-measure", "Q-measure", "different tests if put back", "draws for as many"}}
	add := func(name string, m sample.Measures, c sample.Conversion) {
		var draws export.Cell
		if c.Draws > 0 {
			draws = export.Number(c.Draws)
		}
		measures.Rows = append(measures.Rows, slices.Concat(export.Texts(name), export.Numbers(m.P, m.E, m.Q, c.Distinct), []export.Cell{draws}))
	}
	add("this sample, at worst", s.Measures.Worst, s.WithReplacement.Sample)
	if s.Method != sample.Random {
		add("this sample, if they are alike", s.Measures.Together, s.WithReplacement.Sample)
	}
	add("plain random sampling", s.Measures.Random, s.WithReplacement.Random)
	if s.Method == sample.Random {
		return []export.Table{measures}
	}
	allocation := export.Table{Name: "Allocation", Header: []string{"group", "name", "tests", "drawn", "exact share"}}
	for i, g := range s.Groups {
		allocation.Rows = append(allocation.Rows, []export.Cell{export.Int(i + 1), export.Text(g.Name), export.Int(g.Size), export.Int(g.Drawn),
			export.Number(float64(g.Size) * float64(len(s.Tests)) / float64(s.Population()))})
	}
	return []export.Table{measures, allocation}
}
