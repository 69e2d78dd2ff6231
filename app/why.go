package app

import (
	"slices"
	"strings"

	"eventour/app/internal/words"
	"eventour/prioritize/suite"
)

// Why says in one plain sentence why the test of that id stands where it does. It is "" before [Analysis.Rank].
func (a *Analysis) Why(id string) string {
	if a.Ranked == nil {
		return ""
	}
	place := slices.IndexFunc(a.ranking.Positions, func(test int) bool { return a.Suite.Tests[test].ID == id })
	if place < 0 {
		return ""
	}
	return a.why(place)
}

// WhyFirst is [Analysis.Why] for the first test, which it names.
func (a *Analysis) WhyFirst() string {
	if a.Ranked == nil || len(a.Ranked.Tests) < 2 {
		return ""
	}
	id := a.Ranked.Tests[0].ID
	return id + " is first: " + lowerFirst(a.Why(id))
}

// Explained returns the ranked analysis with [suite.Test.Why] set for each test.
func (a *Analysis) Explained() *Analysis {
	why := make(map[string]string, len(a.Suite.Tests))
	for place, test := range a.ranking.Positions {
		why[a.Suite.Tests[test].ID] = a.why(place)
	}
	next, ranked := *a, *a.Ranked
	next.Ranked, ranked.Tests = &ranked, slices.Clone(ranked.Tests)
	for i := range ranked.Tests {
		ranked.Tests[i].Why = why[ranked.Tests[i].ID]
	}
	return &next
}

// why takes a place in the ranking, before any urgent tests were moved.
func (a *Analysis) why(place int) string {
	test, why := a.Suite.Tests[a.ranking.Positions[place]], a.ranking.Why(place)
	if by, _ := OrderNamed(a.Ranked.Order); by.Score == preferenceDegree {
		why = strings.TrimSuffix(why, ".") + a.greatestShares(test) + "."
	}
	if a.Urgent[test.ID] {
		return "Tests that touch a change come first, as this one does; beyond that, " + lowerFirst(why)
	}
	return why
}

// greatestShares names the events that add the most to a test's preference degree.
func (a *Analysis) greatestShares(t suite.Test) string {
	const named = 2
	var names []string
	shares := a.Shares(t)
	for _, share := range shares[:min(named, len(shares))] {
		names = append(names, a.quoted(share.Event))
	}
	if names == nil {
		return ""
	}
	return "; the most comes from " + words.And(names)
}

// lowerFirst takes a sentence of our own, which starts with an ASCII letter.
func lowerFirst(sentence string) string { return strings.ToLower(sentence[:1]) + sentence[1:] }
