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
	return []string{s.drawing(), covers, s.Promise(), s.chance()}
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
	if s.Rounds > 1 {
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

func (s *Sample) chance() string {
	m := s.Measures
	if s.Method == sample.Random {
		return fmt.Sprintf("With %s in the suite, the chance that the sample holds one is %s.", words.Count(m.Failing, "failing test"), words.Percent(m.Random.Q))
	}
	return fmt.Sprintf("With %s in the suite, the chance that the sample holds one is at least %s; for a random sample it is %s.",
		words.Count(m.Failing, "failing test"), words.Percent(m.Worst.Q), words.Percent(m.Random.Q))
}

// Tables returns the sample's measures beside those of plain random sampling and, unless it is random, its allocation.
func (s *Sample) Tables() []export.Table {
	measures := export.Table{Name: "Measures", Header: []string{"with " + words.Count(s.Measures.Failing, "failing test"),
		"P-measure", "E-measure", "Q-measure"}}
	add := func(name string, m sample.Measures) {
		measures.Rows = append(measures.Rows, append(export.Texts(name), export.Numbers(m.P, m.E, m.Q)...))
	}
	add("this sample, at worst", s.Measures.Worst)
	if s.Method != sample.Random {
		add("this sample, if they are alike", s.Measures.Together)
	}
	add("plain random sampling", s.Measures.Random)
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
