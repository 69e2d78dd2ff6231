// Package trace relates tests to their model: the requirements and edges that they cover, and where a fault may lie.
package trace

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"math"
	"slices"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"eventour/app"
	"eventour/app/format/export"
	"eventour/app/internal/words"
	"eventour/app/model"
	"eventour/prioritize/suite"
)

// A Requirement is one that the model or the suite names, with the tests that cover it.
type Requirement struct {
	Name string `json:"name"`
	// Tests are the ids of the tests that cover it, in running order.
	Tests []string `json:"tests"`
	// Passed, Failed and NotRun count those tests by how the steps that name the requirement went.
	Passed int `json:"passed"`
	Failed int `json:"failed"`
	NotRun int `json:"notRun"`
	// Simulated counts those of NotRun that ran against the model itself.
	Simulated int `json:"simulated,omitempty"`
	// begun is set if a test passed some of those steps and did not reach the others.
	begun bool
}

// count adds a test whose steps from first to last, counted from 1, include all that name the requirement. atStop says
// whether the step at which it stopped is one of them.
func (r *Requirement) count(result suite.Result, first, last int, atStop bool) {
	// An error leaves in doubt which answer belonged to which step.
	stopped := result.Step > 0 && result.Status != suite.Error
	switch {
	case result.System == suite.Simulated:
		r.NotRun++
		r.Simulated++
	case result.Status == suite.Failed && (result.Step == 0 || atStop):
		r.Failed++
	case result.Status == suite.Passed || stopped && last < result.Step:
		r.Passed++
	default:
		r.NotRun++
		r.begun = r.begun || stopped && first < result.Step
	}
}

// Status says in a word or two how the requirement stands.
func (r Requirement) Status() string {
	switch {
	case len(r.Tests) == 0:
		return "not covered"
	case r.Failed > 0:
		return "failed"
	case r.Passed == len(r.Tests):
		return "passed"
	case r.Passed > 0 || r.begun:
		return "partly run"
	}
	return "covered"
}

// A Trace lists requirements by name, with REQ-9 before REQ-10.
type Trace []Requirement

// Requirements says which tests of s cover each requirement of the model. S is the analysis's suite or a part of it, such as
// a sample, and results may be nil. A refused step covers nothing.
// More names requirements to list that the model and the suites may not name.
func Requirements(a *app.Analysis, s *suite.Suite, results []suite.Result, more ...string) Trace {
	byName := map[string]*Requirement{}
	add := func(names []string) {
		for _, name := range names {
			if byName[name] == nil {
				byName[name] = &Requirement{Name: name, Tests: []string{}}
			}
		}
	}
	add(more)
	for _, names := range named(a) {
		add(names)
	}
	for _, step := range slices.Concat(a.Suite.Steps, s.Steps) {
		add(step.Requirements)
	}
	if len(byName) == 0 {
		return Trace{}
	}
	byID := make(map[string]suite.Result, len(results))
	for _, r := range results {
		byID[r.ID] = r
	}
	type span struct {
		first, last int
		atStop      bool
	}
	spans := map[string]span{}
	for _, t := range s.Tests {
		clear(spans)
		result := byID[t.ID]
		for n, i := range t.Steps {
			if s.Steps[i].Refused {
				continue
			}
			for _, name := range s.Steps[i].Requirements {
				spans[name] = span{cmp.Or(spans[name].first, n+1), n + 1, spans[name].atStop || n+1 == result.Step}
			}
		}
		for name, span := range spans {
			r := byName[name]
			r.Tests = append(r.Tests, t.ID)
			r.count(result, span.first, span.last, span.atStop)
		}
	}
	names := slices.Sorted(maps.Keys(byName))
	slices.SortStableFunc(names, collate.New(language.Und, collate.Numeric).CompareString)
	trace := make(Trace, len(names))
	for i, name := range names {
		trace[i] = *byName[name]
	}
	return trace
}

// ElementsOf returns the events and states that name a requirement, and the transitions whose function does.
func ElementsOf(a *app.Analysis, requirement string) []model.Element {
	var found []model.Element
	for e, names := range named(a) {
		if slices.Contains(names, requirement) && (e.Node != "" || e.Edge >= 0) {
			found = append(found, e)
		}
	}
	return found
}

// named yields the elements of the model with their requirements, and nothing for a model that is not drawn.
func named(a *app.Analysis) iter.Seq2[model.Element, []string] {
	if drawn, ok := a.Model.(model.Drawn); ok {
		return drawn.Requirements()
	}
	return func(func(model.Element, []string) bool) {}
}

// Uncovered returns the requirements that no test covers.
func (t Trace) Uncovered() []string {
	names := []string{}
	for _, r := range t {
		if len(r.Tests) == 0 {
			names = append(names, r.Name)
		}
	}
	return names
}

// Summary says how many requirements are covered, and names the first of those that are not.
func (t Trace) Summary() string {
	if slices.ContainsFunc(t, func(r Requirement) bool { return r.Simulated > 0 }) {
		return t.coverage() + " Simulated results count for no requirement."
	}
	return t.coverage()
}

func (t Trace) coverage() string {
	switch uncovered := t.Uncovered(); {
	case len(t) == 0:
		return "No event, state or function names a requirement."
	case len(uncovered) == 0:
		return fmt.Sprintf("Every requirement is covered, %s in all.", words.Number(len(t)))
	default:
		return fmt.Sprintf("The tests cover %s of %s. Not covered: %s.", words.Number(len(t)-len(uncovered)),
			words.Count(len(t), "requirement"), words.List(uncovered, 12))
	}
}

// Table has a row for each requirement. It names at most most of the tests.
func (t Trace) Table(most int) export.Table {
	table := export.Table{Name: "Requirements", Header: []string{"requirement", "status", "tests", "passed", "failed", "covered by", "not run"}}
	for _, r := range t {
		table.Rows = append(table.Rows, []export.Cell{export.Text(r.Name), export.Text(r.Status()),
			export.Int(len(r.Tests)), export.Int(r.Passed), export.Int(r.Failed), export.Text(words.List(r.Tests, most)), export.Int(r.NotRun)})
	}
	return table
}

// TableFor is [Trace.Table] with as many tests named as suit the format.
func (t Trace) TableFor(format export.Format) export.Table {
	return t.Table(map[export.Format]int{export.Aligned: 10, export.Markdown: 10, export.XLSX: 2000, export.CSV: math.MaxInt}[format])
}
