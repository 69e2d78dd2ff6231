package run

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"eventour/app/walk"
	"eventour/prioritize/suite"
)

// Of the walks that go wrong, the first walksPerSymptom with each symptom are kept. Exploring ends once mostWalksKept
// are, or after mostWalkErrors errors, each of which costs a start of the adapter.
const walksPerSymptom, mostWalksKept, mostWalkErrors = 3, 30, 10

// An Exploration counts the random walks of a run.
type Exploration struct {
	Walks int `json:"walks"`
	Steps int `json:"steps"`
	// Failed counts those that failed or ended in an error, whether or not they were kept.
	Failed int    `json:"failed"`
	Seed   uint64 `json:"seed"`
}

// A finding is a walk that went wrong, up to where it did.
type finding struct {
	number int
	steps  []suite.Step
	result suite.Result
}

type explorer struct {
	Options
	walker   *walk.Walker
	deadline time.Time

	mu sync.Mutex
	Exploration
	begun, errors int
	symptoms      map[symptom]int
	findings      []finding
}

// explore runs random walks until the deadline, and adds the results of those that go wrong to the outcome.
func (out *Outcome) explore(ctx context.Context, system System, walker *walk.Walker, deadline time.Time, o Options) {
	e := &explorer{Options: o, walker: walker, deadline: deadline, symptoms: map[symptom]int{}}
	var jobs sync.WaitGroup
	for range max(1, o.Jobs) {
		jobs.Go(func() { e.work(ctx, &prober{system: system}) })
	}
	jobs.Wait()
	slices.SortFunc(e.findings, func(a, b finding) int { return a.number - b.number })
	for _, f := range e.findings {
		r := f.result
		r.ID = fmt.Sprint("Walk-", f.number)
		setShrunk(&r, f.steps, f.result, o.Replay)
		r.Walk = true
		out.Results = append(out.Results, r)
	}
	e.Exploration.Seed = o.Seed
	out.Explored = &e.Exploration
}

func (e *explorer) work(ctx context.Context, p *prober) {
	var last finding
	for number, ok := e.take(ctx); ok; number, ok = e.take(ctx) {
		last = finding{number: number, steps: e.walker.Walk(ctx, number)}
		if len(last.steps) == 0 {
			break
		}
		last.result = p.run(ctx, last.steps)
		// After a cancellation, an error is not the system's fault.
		if last.result.Status != suite.Error || ctx.Err() == nil {
			e.note(last)
		}
	}
	if err := p.close(); err != nil && last.result.Status == suite.Passed {
		last.result = suite.Result{Status: suite.Error, Message: "in this walk or an earlier one, " + err.Error(), System: last.result.System}
		e.note(last)
	}
}

func (e *explorer) take(ctx context.Context) (number int, ok bool) {
	e.mu.Lock()
	defer e.mu.Unlock()
	left := time.Until(e.deadline)
	if left <= 0 || ctx.Err() != nil || len(e.findings) >= mostWalksKept || e.errors >= mostWalkErrors || e.FailFast && e.Failed > 0 {
		return 0, false
	}
	e.report(Exploring, int((e.Explore - left).Seconds()), int(e.Explore.Seconds()))
	e.begun++
	return e.begun, true
}

func (e *explorer) note(f finding) {
	e.mu.Lock()
	defer e.mu.Unlock()
	var shows symptom
	if f.result.Step > 0 {
		f.steps, shows = f.steps[:f.result.Step], symptomOf(&f.steps[f.result.Step-1], f.result)
	}
	if e.Walks, e.Steps = e.Walks+1, e.Steps+len(f.steps); f.result.Status == suite.Passed {
		return
	}
	if e.Failed++; f.result.Status == suite.Error {
		e.errors++
	}
	if e.symptoms[shows]++; e.symptoms[shows] <= walksPerSymptom {
		e.findings = append(e.findings, f)
	}
}

// settleWalk makes a walk's result that of its shrunk steps, which are all that is kept of it.
func settleWalk(r *suite.Result) {
	if r.Status == suite.Failed {
		r.Step, r.Expected, r.Actual, r.Message = len(r.Shrunk), r.ShrunkExpected, r.ShrunkActual, r.ShrunkMessage
	}
	for i := range r.Attachments {
		r.Attachments[i].Step = 0
	}
	r.Fingerprint = new(suite.Suite).With(suite.Test{}, r.Shrunk).Fingerprints()[0]
}
