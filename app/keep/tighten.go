package keep

import (
	"context"
	"fmt"
	"slices"

	"eventour/app/internal/words"
	"eventour/app/model"
	"eventour/app/store"
	"eventour/app/task"
	"eventour/prioritize/suite"
)

// Tighten returns the pinned tests and the shortest suite that covers the rest. A test that both suites have keeps its id.
func (s *Suite) Tighten(ctx context.Context, progress task.Progress) (*Suite, error) {
	return s.remake(ctx, Request{Options: s.options, Progress: progress}, true, true, "It was dropped to tighten the suite.")
}

// Fresh returns the pinned tests and the shortest suite that covers the rest, under new ids.
func (s *Suite) Fresh(ctx context.Context, progress task.Progress) (*Suite, error) {
	return s.remake(ctx, Request{Options: s.options, Progress: progress}, true, false, "The suite was started afresh.")
}

// Other returns the suite that other options give, which is not for keeping. An id still means one test: those that the
// kept suite has keep theirs, and the rest are numbered after it.
func (s *Suite) Other(ctx context.Context, r Request) (*Suite, error) {
	other, err := s.remake(ctx, r, false, true, "")
	if err == nil {
		other.other = true
	}
	return other, err
}

// Keepable is false for a suite from [Suite.Other].
func (s *Suite) Keepable() bool { return !s.other }

func (s *Suite) remake(ctx context.Context, r Request, keepPinned, keepIDs bool, reason string) (*Suite, error) {
	r.Model, r.Project, r.Base = s.model, s.project, s.Record(true)
	next := r.start()
	pinned := slices.DeleteFunc(slices.Clone(r.Base.Tests), func(t store.Test) bool { return !t.Pinned || !keepPinned })
	var err error
	if len(pinned) > 0 {
		err = next.revise(ctx, pinned, false, r.Progress)
	} else {
		err = next.generate(ctx, r.Progress)
	}
	if err != nil {
		return nil, err
	}
	spare := map[string]int{}
	for i, fingerprint := range stepFingerprints(s.all) {
		if t := r.Base.Tests[i]; keepIDs && (!t.Pinned || !keepPinned) {
			spare[fingerprint] = i
		}
	}
	staying := map[string]bool{}
	for i, fingerprint := range stepFingerprints(next.all) {
		if at, same := spare[fingerprint]; same && next.lines[i].ID == "" {
			next.lines[i], next.all.Tests[i].Status = r.Base.Tests[at], model.StatusKept
			delete(spare, fingerprint)
		}
		staying[next.lines[i].ID] = true
	}
	for _, t := range r.Base.Tests {
		if !staying[t.ID] {
			next.drop(t, reason)
		}
	}
	next.Touched = nil
	return next.finish().after(s), nil
}

// stepFingerprints knows tests by their steps alone.
func stepFingerprints(s *suite.Suite) []string {
	plain := suite.Suite{Steps: s.Steps, Tests: make([]suite.Test, len(s.Tests))}
	for i, t := range s.Tests {
		plain.Tests[i].Steps = t.Steps
	}
	return plain.Fingerprints()
}

// Drift says in a sentence how far a suite is from its tightened form, and whether tightening would make it shorter.
func (s *Suite) Drift(tight *Suite) (text string, shorter bool) {
	now, least := s.all.Length(), tight.all.Length()
	if least >= now {
		return "Tightening would not make the suite shorter.", false
	}
	return fmt.Sprintf("The suite is %s longer than it need be: tightening gives %s, drops %s and adds %s.",
		words.Count(now-least, "step"), model.Size(len(tight.lines), least), words.Count(len(tight.dropped), "test"),
		words.Number(len(tight.lines)-len(s.lines)+len(tight.dropped))), true
}
