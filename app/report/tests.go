package report

import (
	"fmt"
	"slices"
	"strconv"

	"eventour/app"
	"eventour/app/format/export"
	"eventour/app/internal/words"
	"eventour/app/sampling"
	"eventour/prioritize/suite"
)

// A browser slows to a halt on a page with many more tests or steps than these.
const (
	mostTests = 2000
	mostSteps = 40_000
)

type testsSection struct {
	Order, WhyFirst, Note string
	Scored, Results       bool
	Rows                  []testRow
}

type testRow struct {
	Rank              int
	ID, Score, Change string
	Title             string
	Details           []string
	Drawn             bool
	Status            suite.Status
	Simulated         bool
	Problem           string
	Steps             []stepText
	// MoreSteps counts those that are not shown.
	MoreSteps int
}

type stepText struct {
	Do, Expect string
	Failed     bool
}

// newTests lists the tests in running order. Where there are too many, those that failed or were drawn have precedence.
func newTests(a *app.Analysis, tested sampling.Tested) testsSection {
	s, section := a.Best(), testsSection{WhyFirst: a.WhyFirst(), Results: tested.Results != nil}
	for _, o := range app.Orders() {
		if o.Name == s.Order {
			section.Order, section.Scored = fmt.Sprintf("In the order %s (%s).", o.Name, o.Title), o.Score != ""
			if section.Scored {
				section.Order += " A test's score is the " + o.Score + "."
			}
		}
	}
	results, drawn := map[string]suite.Result{}, map[string]bool{}
	for _, r := range tested.Results {
		results[r.ID] = r
	}
	if tested.Sample != nil && tested.Sample.Population() == len(s.Tests) {
		for _, t := range tested.Sample.Tests {
			drawn[t.ID] = true
		}
	}
	precedence := func(position int) int {
		switch id := s.Tests[position].ID; {
		case results[id].Status == suite.Failed || results[id].Status == suite.Error:
			return 0
		case drawn[id]:
			return 1
		}
		return 2
	}
	shown := make([]int, len(s.Tests))
	for i := range shown {
		shown[i] = i
	}
	slices.SortStableFunc(shown, func(i, j int) int { return precedence(i) - precedence(j) })
	room := mostSteps
	for i, position := range shown {
		if i == mostTests || room <= 0 {
			shown = shown[:i]
			section.Note = fmt.Sprintf("This page has room for %s of the %s; an export holds them all.", words.Number(i), words.Count(len(s.Tests), "test"))
			break
		}
		room -= len(s.Tests[position].Steps)
	}
	slices.Sort(shown)
	for _, position := range shown {
		t := s.Tests[position]
		section.Rows = append(section.Rows, newTestRow(s, t, position+1, drawn[t.ID], results[t.ID]))
	}
	return section
}

func newTestRow(s *suite.Suite, t suite.Test, rank int, drawn bool, r suite.Result) testRow {
	row := testRow{Rank: rank, ID: t.ID, Score: strconv.FormatFloat(t.Score, 'f', 2, 64), Change: t.Status, Drawn: drawn,
		Title: t.Title, Details: s.Details(t), Status: r.Status, Simulated: r.System == suite.Simulated, Problem: export.Explain(r), MoreSteps: max(0, len(t.Steps)-mostSteps)}
	for i, step := range t.Steps[:len(t.Steps)-row.MoreSteps] {
		row.Steps = append(row.Steps, stepText{s.Steps[step].Instruction(), s.Steps[step].Expected(), i+1 == r.Step && r.Status != suite.Passed})
	}
	return row
}
