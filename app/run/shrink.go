package run

import (
	"context"
	"slices"
	"time"

	"eventour/app/model"
	"eventour/app/run/internal/shrink"
	"eventour/app/walk"
	"eventour/prioritize/suite"
)

const (
	// Shrinking may take as long as the tests did, within these bounds.
	leastShrinkTime, mostShrinkTime = time.Minute, 5 * time.Minute
	// It ends after mostShrunk failures, or once they have mostForms different forms.
	mostShrunk, mostForms = 200, 20
	// A shrunk form must fail again leastRepeats times, and up to mostRepeats while that has taken under repeatTime.
	leastRepeats, mostRepeats, repeatTime = 2, 10, time.Second
)

// A failure is a failed result with the steps that led to it.
type failure struct {
	result *suite.Result
	// test and steps end at the step that failed.
	test    suite.Test
	steps   []suite.Step
	symptom symptom
	// turn counts the failures with this symptom that are shrunk before it.
	turn int
}

// failuresOf returns the failures in the order to shrink them: one of each symptom in turn, the shortest first.
func failuresOf(s *suite.Suite, results []suite.Result) (failures []failure) {
	for position, r := range results {
		if r.Status == suite.Failed && r.Step > 0 {
			test := suite.Test{Steps: s.Tests[position].Steps[:r.Step]}
			failures = append(failures, failure{result: &results[position], test: test, symptom: symptomOf(&s.Steps[test.Steps[r.Step-1]], r)})
		}
	}
	slices.SortStableFunc(failures, func(a, b failure) int { return a.result.Step - b.result.Step })
	turns := map[symptom]int{}
	for i, f := range failures {
		failures[i].turn = turns[f.symptom]
		turns[f.symptom]++
	}
	slices.SortStableFunc(failures, func(a, b failure) int { return a.turn - b.turn })
	failures = failures[:min(len(failures), mostShrunk)]
	for i, f := range failures {
		failures[i].steps = s.StepsOf(f.test)
	}
	return failures
}

// A shrinking is the work on one run's failures.
type shrinking struct {
	prober
	shrinker *shrink.Shrinker
	// tried has the result of each sequence, and confirmed that of each form that has been repeated, by [walk.Format].
	tried, confirmed map[string]suite.Result
}

// shrinkFailures fills in the results' shrunk forms, or marks them flaky. It starts no test after the deadline but to
// confirm the form at hand, and reports whether that cut it short.
func shrinkFailures(ctx context.Context, system System, m model.Walkable, failures []failure, deadline time.Time, o Options) (cutShort bool) {
	s := shrinking{prober{system: system}, shrink.New(m), map[string]suite.Result{}, map[string]suite.Result{}}
	defer func() { _ = s.close() }() // what is reported comes from sessions whose end was checked
	for i, f := range failures {
		left := time.Until(deadline)
		if left <= 0 || ctx.Err() != nil || len(s.confirmed) >= mostForms {
			return left <= 0 || cutShort
		}
		if i+1 < len(failures) && failures[i+1].turn == 0 {
			left /= 2 // the rest is for the other symptoms
		}
		o.report(Shrinking, i, len(failures))
		search, stop := context.WithTimeout(ctx, left)
		s.explain(ctx, search, f, o.Replay)
		cutShort = cutShort || search.Err() != nil
		stop()
	}
	return cutShort
}

// explain searches until search ends. Only the end of ctx interrupts the system.
func (s *shrinking) explain(ctx, search context.Context, f failure, replay []string) {
	trial := func(steps []suite.Step) int {
		key := walk.Format(steps)
		if _, known := s.tried[key]; !known {
			s.tried[key] = s.run(ctx, steps)
		}
		return f.repeatedBy(steps, s.tried[key])
	}
	forms := [][]suite.Step{f.steps}
	if trial(f.steps) == len(f.steps) {
		// What an earlier test has left behind can make a short form fail that would pass on its own.
		forms = [][]suite.Step{s.shrinker.Shrink(search, f.steps, trial), f.steps}
	} else if r := s.tried[walk.Format(f.steps)]; r.Status != suite.Error {
		f.result.Flaky = true
		return
	}
	for _, steps := range forms {
		r := s.confirm(ctx, f, steps)
		if f.result.Flaky = r.Status == suite.Passed; r.Status == suite.Failed {
			setShrunk(f.result, steps, r, replay)
			return
		}
	}
}

// setShrunk gives a result a shrunk form, from a run of those steps. The attachments of its last step join the result's.
func setShrunk(r *suite.Result, steps []suite.Step, ran suite.Result, replay []string) {
	r.Shrunk, r.ShrunkExpected, r.ShrunkActual, r.ShrunkMessage = steps, ran.Expected, ran.Actual, ran.PublicMessage()
	r.Replay = replayCommand(replay, steps)
	for _, a := range ran.Attachments {
		if a.Step == len(steps) && !slices.ContainsFunc(r.Attachments, func(b suite.Attachment) bool { return a.Path == b.Path }) {
			r.Attachments = append(r.Attachments, suite.Attachment{Path: a.Path})
		}
	}
}

// repeatedBy returns the step at which a result of some steps failed as f did, or 0.
func (f failure) repeatedBy(steps []suite.Step, r suite.Result) int {
	if r.Status != suite.Failed || !symptomOf(&steps[r.Step-1], r).like(f.symptom) {
		return 0
	}
	return r.Step
}

// confirm repeats steps in a new session, as their replay will. The result has failed if they fail as f did each time,
// has passed if they do not, and is an error if that could not be judged.
func (s *shrinking) confirm(ctx context.Context, f failure, steps []suite.Step) (r suite.Result) {
	key := walk.Format(steps)
	if r, known := s.confirmed[key]; known && (r.Status != suite.Failed || f.repeatedBy(steps, r) > 0) {
		return r
	}
	_ = s.close()
	var seconds float64
	for n := 0; n < leastRepeats || n < mostRepeats && seconds < repeatTime.Seconds(); n++ {
		if r = s.run(ctx, steps); r.Status != suite.Error && f.repeatedBy(steps, r) != len(steps) {
			r.Status = suite.Passed
		}
		if seconds += r.Seconds; r.Status != suite.Failed {
			break
		}
	}
	if s.close() != nil {
		r.Status = suite.Error
	}
	s.confirmed[key] = r
	return r
}
