package running

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"eventour/app"
	"eventour/app/history"
	"eventour/app/run"
	"eventour/prioritize/suite"
	"eventour/ui/internal/grid"
	"eventour/ui/internal/session"
)

// A scope is a choice of tests to run.
type scope int

const (
	theSample scope = iota
	wholeSuite
	theSelection
	theFailures
	neverRun
	whatFits
)

const defaultFit = "30m"

// An offer is a scope that has tests.
type offer struct {
	scope scope
	label string
	plan  session.Results
}

// offers returns the scopes that have tests, the usual one first. A sample file is all sample.
func (t *tab) offers(a *app.Analysis) (offers []offer) {
	all := a.Best()
	add := func(s scope, label string, positions []int) {
		if len(positions) == 0 {
			return
		}
		tests := all.Pick(positions)
		if len(positions) < len(all.Tests) {
			tests.Guarantee = session.OnlySome
		}
		offers = append(offers, offer{s, label + ", " + grid.Count(len(positions), "test"), session.Results{Of: a, Suite: tests}})
	}
	if drawn := t.s.Sample(); drawn != nil && t.s.Current(drawn.Of) {
		offers = append(offers, offer{theSample, "the sample, " + grid.Count(len(drawn.Suite.Tests), "test"), session.Results{Of: a, Suite: drawn.Suite, Sample: drawn.Record}})
		if drawn.Suite == a.Suite {
			return offers
		}
	}
	offers = append(offers, offer{wholeSuite, "the whole suite, " + grid.Count(len(all.Tests), "test"), session.Results{Of: a, Suite: all}})
	records, selected := t.records(a), map[string]bool{}
	for _, id := range t.s.SelectedTests() {
		selected[id] = true
	}
	add(theSelection, "the selection", records.Where(func(r *history.Record) bool { return selected[r.Test.ID] }))
	add(theFailures, "the failures", records.Where((*history.Record).Failing))
	if len(a.History.Runs()) > 0 {
		add(neverRun, "the never run", records.Where((*history.Record).NeverRun))
	}
	if limit, err := run.ParseTime(cmp.Or(t.settings.Fit, defaultFit)); err == nil {
		choice := history.Fit(all, records.Durations(all), limit)
		label := "what fits in " + minutes(limit)
		if len(choice.Missed) > 0 {
			label += " without " + grid.Count(len(choice.Missed), "critical step")
		}
		add(whatFits, label, choice.Positions)
	}
	return offers
}

func minutes(d time.Duration) string {
	if d%time.Minute == 0 {
		return grid.Count(int(d.Minutes()), "minute")
	}
	return fmt.Sprint(d)
}

// recorded holds the records of some tests, for as long as they and the history stay the same.
type recorded struct {
	tests   *suite.Suite
	history *history.History
	records history.Records
}

func (t *tab) records(a *app.Analysis) history.Records {
	if r := &t.recorded; r.tests != a.Best() || r.history != a.History {
		*r = recorded{a.Best(), a.History, a.Records(a.Best())}
	}
	return t.recorded.records
}

// chosen returns the position of the tester's scope among the offers, or else that of the usual one.
func (t *tab) chosen(offers []offer) int {
	return max(0, slices.IndexFunc(offers, func(o offer) bool { return o.scope == t.scope }))
}

// plan returns the tests that the toolbar chooses, without results yet.
func (t *tab) plan(a *app.Analysis) session.Results {
	offers := t.offers(a)
	return offers[t.chosen(offers)].plan
}

func (t *tab) fillScope() {
	if t.offered = nil; t.s.Analysis() == nil {
		t.bar.scope.Fill(0, "the whole suite")
		return
	}
	offers := t.offers(t.s.Analysis())
	var labels []string
	for _, o := range offers {
		labels, t.offered = append(labels, o.label), append(t.offered, o.scope)
	}
	t.bar.scope.Fill(t.chosen(offers), labels...)
}

func (t *tab) chooseScope(position int) {
	if position < len(t.offered) {
		t.scope = t.offered[position]
	}
}

// offerSelection shows the tab with the selected tests chosen. Nothing starts until the tester presses Run.
func (t *tab) offerSelection() {
	t.scope = theSelection
	t.s.ShowTab(title)
	t.update()
	t.s.Window.Canvas().Focus(t.bar.run)
}
