// Package history reads a project's runs, and says what they show of each test. A result belongs to the steps that
// were run, so an edit outdates only the tests whose steps it changes.
package history

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"slices"
	"sync"
	"unique"

	"golang.org/x/sync/errgroup"

	"eventour/app/store"
	"eventour/prioritize/suite"
)

// A History is some runs, oldest first. It is never changed in place, and may be nil for none.
type History struct {
	runs []*Run
	// Damage names the files that could not be read. Their runs are missing.
	Damage error
}

// A Run is a run of the history. It holds 16 bytes for each result, and reads the rest from its file when asked.
type Run struct {
	store.Heading
	Passed, Failed, Errors, Blocked int
	// Seconds is the time that its tests took together.
	Seconds float64

	marks   []mark
	results func() ([]suite.Result, error)
}

// A mark is the gist of a result.
type mark struct {
	test    unique.Handle[testKey]
	seconds float32
	outcome Outcome
	// detailed is set where the result says more than this, and flaky where a failure did not repeat in its own run.
	detailed, flaky bool
}

type testKey struct{ id, fingerprint string }

// An Outcome is how a test ended in one run.
type Outcome uint8

// A Blocked test had a step that could not be carried out, and a Skipped one was passed over with a note.
const (
	Skipped Outcome = iota
	Passed
	Failed
	Error
	Blocked
)

var outcomeNames = [...]string{"skipped", "passed", "failed", "error", "blocked"}

func (o Outcome) String() string { return outcomeNames[o] }

// MarshalText makes an outcome a word in JSON.
func (o Outcome) MarshalText() ([]byte, error) { return []byte(o.String()), nil }

func (o Outcome) isFailure() bool { return o == Failed || o == Error }

// OutcomeOf returns the outcome of a result.
func OutcomeOf(r *suite.Result) Outcome {
	if r.Blocked {
		return Blocked
	}
	return Outcome(max(slices.Index(outcomeNames[:], string(r.Status)), 0))
}

func summarize(file *store.Run) *Run {
	run := &Run{Heading: file.Heading, marks: make([]mark, len(file.Results))}
	var counts [len(outcomeNames)]int
	for i := range file.Results {
		r := &file.Results[i]
		outcome := OutcomeOf(r)
		run.marks[i] = mark{unique.Make(testKey{r.ID, r.Fingerprint}), float32(r.Seconds), outcome,
			outcome != Passed || r.Message != "" || len(r.Attachments) > 0 || r.System != file.System, r.Flaky}
		counts[outcome]++
		run.Seconds += r.Seconds
	}
	run.Passed, run.Failed, run.Errors, run.Blocked = counts[Passed], counts[Failed], counts[Error], counts[Blocked]
	return run
}

// File returns a copy of the run in full, whose results must not be written to. It may read the file.
func (r *Run) File() (*store.Run, error) {
	results, err := r.results()
	return &store.Run{Heading: r.Heading, Results: results}, err
}

// gist returns a result without its details.
func (r *Run) gist(m mark) suite.Result {
	key, status := m.test.Value(), suite.Status(m.outcome.String())
	if m.outcome == Blocked {
		status = suite.Skipped
	}
	return suite.Result{ID: key.id, Fingerprint: key.fingerprint, Status: status, Blocked: m.outcome == Blocked, System: r.System,
		Seconds: float64(int64(m.seconds*1000+0.5)) / 1000}
}

// PassRate is the share of the tests that were judged or blocked that passed.
func (r *Run) PassRate() float64 {
	return float64(r.Passed) / float64(max(r.Passed+r.Failed+r.Errors+r.Blocked, 1))
}

// Load reads the runs of a folder on all cores. Its only error is the context's; see [History.Damage].
func Load(ctx context.Context, folder store.Folder) (*History, error) {
	names, damage := folder.RunNames()
	runs, failures := make([]*Run, len(names)), make([]error, len(names))
	var readers errgroup.Group
	readers.SetLimit(runtime.GOMAXPROCS(0))
	for i, name := range names {
		readers.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			runs[i], failures[i] = load(folder, name)
			return nil
		})
	}
	if err := readers.Wait(); err != nil {
		return nil, err
	}
	h := sorted(slices.DeleteFunc(runs, func(r *Run) bool { return r == nil }))
	h.Damage = errors.Join(damage, errors.Join(failures...))
	return h, nil
}

func load(folder store.Folder, name string) (*Run, error) {
	file, err := folder.ReadRun(name)
	if err != nil {
		return nil, err
	}
	run := summarize(file)
	run.results = sync.OnceValues(func() ([]suite.Result, error) {
		file, err := folder.ReadRun(name)
		if err != nil {
			return nil, err
		}
		return file.Results, nil
	})
	return run, nil
}

func sorted(runs []*Run) *History {
	slices.SortFunc(runs, func(a, b *Run) int { return cmp.Or(a.Date.Compare(b.Date), cmp.Compare(a.Name, b.Name)) })
	return &History{runs: runs}
}

// Runs returns the runs, oldest first.
func (h *History) Runs() []*Run {
	if h == nil {
		return nil
	}
	return h.runs
}

func (h *History) filter(keep func(*Run) bool) *History {
	next := &History{runs: slices.DeleteFunc(slices.Clone(h.Runs()), func(r *Run) bool { return !keep(r) })}
	if h != nil {
		next.Damage = h.Damage
	}
	return next
}

// Named returns the run of that name, or nil.
func (h *History) Named(name string) *Run {
	if i := slices.IndexFunc(h.Runs(), func(r *Run) bool { return r.Name == name }); i >= 0 {
		return h.runs[i]
	}
	return nil
}

// Without returns the history without the run of that name.
func (h *History) Without(name string) *History {
	return h.filter(func(r *Run) bool { return r.Name != name })
}

// With returns the history with a run, in place of any that has its name.
func (h *History) With(file *store.Run) *History {
	run, rest := summarize(file), h.Without(file.Name)
	run.results = func() ([]suite.Result, error) { return file.Results, nil }
	next := sorted(append(rest.runs, run))
	next.Damage = rest.Damage
	return next
}

// Of returns the runs of a model, which has had these names.
func (h *History) Of(names ...string) *History {
	return h.filter(func(r *Run) bool { return slices.Contains(names, r.Model) })
}

// Simulated reports whether there are runs, and all were against a model.
func (h *History) Simulated() bool {
	return len(h.Runs()) > 0 && !slices.ContainsFunc(h.runs, func(r *Run) bool { return r.System != suite.Simulated })
}

// Counted returns the runs that make the tests' records. Those against a model count only until there is another.
func (h *History) Counted() []*Run {
	if h.Simulated() {
		return h.runs
	}
	return h.filter(func(r *Run) bool { return r.System != suite.Simulated }).runs
}

// Gists yields the results of each of the latest counted runs without their details, oldest first. The list is reused.
func (h *History) Gists(most int, yield func([]suite.Result)) {
	runs := h.Counted()
	var results []suite.Result
	for _, run := range runs[max(0, len(runs)-most):] {
		results = results[:0]
		for _, m := range run.marks {
			results = append(results, run.gist(m))
		}
		yield(results)
	}
}
