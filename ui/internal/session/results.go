package session

import (
	"slices"

	"eventour/app"
	"eventour/prioritize/suite"
)

// In returns the results as those of an analysis that has the same tests, going by their ids and fingerprints. If it has
// others, In returns r itself.
func (r *Results) In(a *app.Analysis) *Results {
	if r == nil || a == nil || r.Of.Suite == a.Suite {
		return r
	}
	size := len(r.Suite.Tests)
	if r.Sample != nil {
		size = r.Sample.Population()
	}
	// An opened sample is only a part of its population.
	if a.Project != nil && len(a.Suite.Tests) != size {
		return r
	}
	moved := *r
	if moved.Of, moved.Suite = a, within(a.Suite, r.Suite); moved.Suite == nil {
		return r
	}
	if r.Sample != nil {
		moved.Sample = new(*r.Sample)
		moved.Sample.Suite = moved.Suite
	}
	return &moved
}

// within returns part with the table of steps of whole, or nil if whole lacks one of its tests.
func within(whole, part *suite.Suite) *suite.Suite {
	type key struct{ id, fingerprint string }
	steps := make(map[key][]int32, len(whole.Tests))
	for i, fingerprint := range whole.Fingerprints() {
		steps[key{whole.Tests[i].ID, fingerprint}] = whole.Tests[i].Steps
	}
	moved := *part
	moved.Steps, moved.Tests = whole.Steps, slices.Clone(part.Tests)
	for i, fingerprint := range part.Fingerprints() {
		var found bool
		if moved.Tests[i].Steps, found = steps[key{part.Tests[i].ID, fingerprint}]; !found {
			return nil
		}
	}
	return &moved
}

// followAnalysis moves the results to the latest analysis if it has their tests, and returns what there is to announce.
func (s *Session) followAnalysis() Topic {
	before := s.results
	if s.results = before.In(s.analysis); s.results == before {
		return 0
	}
	return Ran
}
