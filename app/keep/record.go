package keep

import (
	"slices"

	"eventour/app/store"
	"eventour/prioritize/suite"
)

// Record returns the suite as it is to be kept. While the model is not saved, the tests that it has made obsolete stay
// among the tests, so that giving up the edit brings them back under their ids.
func (s *Suite) Record(modelSaved bool) *store.Suite {
	name := s.model.Name()
	kept := &store.Suite{Model: name, NextID: s.nextID, Guarantee: s.all.Guarantee, Gaps: s.all.Gaps, Seed: s.options.SeedOrDefault(),
		Options: s.options.Generate, MadeFor: snapshot(s.project, name), Complete: modelSaved || len(s.dropped) == 0,
		Steps: make([]suite.Step, len(s.all.Steps)), Tests: slices.Clone(s.lines)}
	kept.Options.Limit = 0
	for _, c := range s.Conditions {
		kept.Conditions = append(kept.Conditions, store.Condition{Standing: string(c.Standing), Text: c.Text})
	}
	for i, step := range s.all.Steps {
		kept.Steps[i] = store.Essence(step)
	}
	inUse := map[string]bool{}
	for i, fingerprint := range s.all.Fingerprints() {
		t := &kept.Tests[i]
		t.Fingerprint, t.Steps, t.Reason, inUse[t.ID] = fingerprint, s.all.Tests[i].Steps, "", true
	}
	if s.Base != nil {
		s.recordPast(kept, inUse, modelSaved)
	}
	kept.NextID = nextID(kept)
	return kept
}

// recordPast adds the model's earlier names and the obsolete tests.
func (s *Suite) recordPast(kept *store.Suite, inUse map[string]bool, modelSaved bool) {
	kept.Formerly = slices.DeleteFunc(append(slices.Clone(s.Base.Formerly), s.Base.Model), func(name string) bool { return name == kept.Model })
	steps := newStepCopier(s.Base.Steps, &kept.Steps)
	for n, t := range slices.Concat(s.Base.Obsolete, s.dropped) {
		switch {
		case inUse[t.ID]:
			continue
		case n >= len(s.Base.Obsolete) && !modelSaved:
			t.Steps, t.Reason = steps.copy(t.Steps), ""
			kept.Tests = append(kept.Tests, t)
		case t.Pinned || t.Named:
			// A tester made or chose it, so its steps are worth having.
			t.Steps = steps.copy(t.Steps)
			kept.Obsolete = append(kept.Obsolete, t)
		default:
			t.Steps = nil
			kept.Obsolete = append(kept.Obsolete, t)
		}
		inUse[t.ID] = true
	}
}

// A stepCopier moves tests from one table of steps to the end of another.
type stepCopier struct {
	from      []suite.Step
	to        *[]suite.Step
	positions map[int32]int32
}

func newStepCopier(from []suite.Step, to *[]suite.Step) stepCopier {
	return stepCopier{from, to, map[int32]int32{}}
}

func (c stepCopier) copy(steps []int32) []int32 {
	copied := make([]int32, len(steps))
	for k, i := range steps {
		if _, ok := c.positions[i]; !ok {
			c.positions[i], *c.to = int32(len(*c.to)), append(*c.to, store.Essence(c.from[i]))
		}
		copied[k] = c.positions[i]
	}
	return copied
}

// Kept returns the same tests once record has become their kept suite.
func (s *Suite) Kept(record *store.Suite) *Suite {
	next := *s
	next.Base, next.Diff, next.Changes, next.Targets, next.dropped = record, nil, nil, nil, nil
	next.lines, next.nextID = record.Tests[:len(s.lines)], record.NextID
	for _, t := range record.Tests[len(s.lines):] {
		reason := s.dropped[slices.IndexFunc(s.dropped, func(d store.Test) bool { return d.ID == t.ID })].Reason
		next.drop(t, reason)
		next.Changes = append(next.Changes, Change{t.ID, t.Title, StatusObsolete, reason})
	}
	return &next
}
