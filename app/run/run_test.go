package run

import (
	"context"
	"errors"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"eventour/app/model"

	"eventour/prioritize/suite"
)

func TestFailuresNameTheStepAndKeepTheAdapter(t *testing.T) {
	a, ended := puppets(t)
	var o Options
	s := &suite.Suite{
		Steps: []suite.Step{adding(2, 2), adding(3, 5), adding(3, 6), {Name: "refuse"}, {Name: "refuse", Refused: true},
			{Name: "go", Refused: true}, {Name: "fail no cart", Expect: "A cart"}, {Name: "crash"}},
		Tests: []suite.Test{{ID: "sum", Steps: []int32{0, 1}}, {ID: "wrong sum", Steps: []int32{0, 2, 7}},
			{ID: "refused", Steps: []int32{3}}, {ID: "rightly refused", Steps: []int32{4, 0}},
			{ID: "accepted", Steps: []int32{5}}, {ID: "broken", Steps: []int32{6}}, {ID: "empty"}},
	}
	want := []suite.Result{
		{ID: "sum", Status: suite.Passed},
		{ID: "wrong sum", Status: suite.Failed, Step: 2, Expected: "Sum(6)", Actual: "Sum(5)"},
		{ID: "refused", Status: suite.Failed, Step: 1, Expected: "Accepted", Actual: "Refused"},
		{ID: "rightly refused", Status: suite.Passed},
		{ID: "accepted", Status: suite.Failed, Step: 1, Expected: "Refused", Actual: "Accepted"},
		{ID: "broken", Status: suite.Failed, Step: 1, Expected: "A cart", Actual: "Failure", Message: "no cart"},
		{ID: "empty", Status: suite.Passed},
	}
	var live []suite.Result
	var done, total int
	o.OnResult = func(position int, r suite.Result) { live = append(live[:position], r) }
	o.Progress = func(_ string, d, n int) { done, total = d, n }
	if got := mustRun(t, a, s, o); !reflect.DeepEqual(outcomes(got), want) || !reflect.DeepEqual(live, got) || done != 7 || total != 7 {
		t.Errorf("got %+v\nlive %+v\n%d of %d", got, live, done, total)
	}
	if n := ended(); n != 1 {
		t.Errorf("%d adapters were started", n)
	}
}

func TestAMisbehavingAdapterIsAnErrorAndIsRestarted(t *testing.T) {
	for name, c := range map[string]struct{ event, message string }{
		"crashes":              {"crash", "(exit status 3). Its standard error ends:\nout of cheese"},
		"quits":                {"quit", "ended without answering (exit status 0)"},
		"closes its output":    {"close", "closed its standard input or output"},
		"hangs":                {"sleep 1m", "no answer within 1s"},
		"omits the line break": {`say {"ok":true}`, "no line break within 1s"},
		"floods one line":      {"flood x", "longer than the limit of 1 MB"},
		"floods lines":         {"flood y\n", "`y`, which is not a JSON object"},
		"floods answers":       {"flood {\"ok\":true}\n", "exactly one line"},
		"floods blank lines":   {"flood \n", "no answer within 1s"},
		"floods its log":       {"babble z", "no answer within 1s"},
		"answers bytes":        {"say \x00\x1b\n", "not a JSON object"},
		"answers a list":       {"say [true]\n", "not a JSON object"},
		"answers nothing":      {"say {}\n", "an event needs"},
		"answers a wrong type": {"say {\"ok\":\"yes\"}\n", `"ok" must be true or false`},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			a, ended := puppets(t)
			if strings.Contains(c.message, "within") {
				a.Timeout = time.Second
			}
			results := mustRun(t, a, script([]string{"spawn", c.event}, []string{"go"}), Options{})
			wantStatuses(t, results, "error passed")
			if r := results[0]; r.Step != 2 || !strings.Contains(r.Message, c.message) || len(r.Message) > 2500 {
				t.Errorf("step %d: %.3000s", r.Step, r.Message)
			}
			if n := ended(); n < 3 {
				t.Errorf("%d processes ran; want two adapters, and one that the first started", n)
			}
		})
	}
}

func TestADetachedProcessIsKilledWithItsAdapter(t *testing.T) {
	a, ended := puppets(t)
	wantStatuses(t, mustRun(t, a, script([]string{"detach", "say ?\n"}), Options{}), "error")
	if n := ended(); n != 2 {
		t.Errorf("%d processes ran", n)
	}
}

func TestAFailedResetIsAnError(t *testing.T) {
	t.Parallel()
	a, _ := puppets(t)
	results := mustRun(t, a, script([]string{"jam"}, []string{"go"}, []string{"go"}), Options{})
	wantStatuses(t, results, "passed error passed")
	if r := results[1]; r.Step != 0 || r.Message != "at the reset: the door is jammed" {
		t.Errorf("%+v", r)
	}
}

func TestAnAdapterThatNeverWorksIsGivenUp(t *testing.T) {
	results := mustRun(t, &Adapter{Command: []string{os.Args[0], "broken"}}, script(make([][]string, 7)...), Options{})
	wantStatuses(t, results, "error error error error error error error")
	if !strings.Contains(results[4].Message, "SyntaxError") || !strings.HasPrefix(results[5].Message, "not run") {
		t.Errorf("%+v", results)
	}
}

func TestAnAdapterCleansUpAndItsLogIsPassedOn(t *testing.T) {
	a, ended := puppets(t)
	var log strings.Builder
	a.Log = &log
	wantStatuses(t, mustRun(t, a, script([]string{"spawn", "log hello, "}), Options{}), "passed")
	if n := ended(); n != 2 || log.String() != "hello, cleaned up" {
		t.Errorf("%d processes, log %q", n, log.String())
	}
}

func TestAnAdapterThatWillNotEndIsKilled(t *testing.T) {
	t.Parallel()
	a, _ := puppets(t)
	a.Command[1] = "stubborn"
	wantStatuses(t, mustRun(t, a, script([]string{"go"}), Options{}), "passed")
}

func TestWrongOptions(t *testing.T) {
	self := os.Args[:1]
	for message, c := range map[string]struct {
		*Adapter
		Options
	}{
		"no adapter":       {&Adapter{}, Options{}},
		"check its name":   {&Adapter{Command: []string{"./no-such-adapter"}}, Options{Jobs: 2}},
		"check the folder": {&Adapter{Command: self, Dir: "no-such-folder"}, Options{}},
		"timeout":          {&Adapter{Command: self, Timeout: -1}, Options{}},
		"jobs":             {&Adapter{Command: self}, Options{Jobs: -1}},
		"budget":           {&Adapter{Command: self}, Options{Budget: Budget{Tests: -1}}},
	} {
		results, err := Run(t.Context(), c.Adapter, script(nil, nil), c.Options)
		if results != nil || err == nil || !strings.Contains(err.Error(), message) {
			t.Errorf("%s: %v, %v", message, results, err)
		}
	}
}

func TestCancellationKeepsTheResultsSoFar(t *testing.T) {
	a, _ := puppets(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	a.Timeout, a.Log = time.Hour, writerFunc(cancel)
	results, err := Run(ctx, a, script([]string{"spawn"}, []string{"fail"}, []string{"log now", "sleep 1h"}, []string{"go"}), Options{})
	wantStatuses(t, results, "passed failed skipped skipped")
	if !errors.Is(err, context.Canceled) || !strings.Contains(results[2].Message, "stopped") {
		t.Errorf("%v, %+v", err, results)
	}
}

type writerFunc func()

func (f writerFunc) Write(p []byte) (int, error) {
	f()
	return len(p), nil
}

func TestJobsRunEachTestOnceAndKeepTheOrder(t *testing.T) {
	a, ended := puppets(t)
	var o Options
	s := script(slices.Repeat([][]string{{"sleep 20ms"}, {"fail"}, {"crash"}}, 10)...)
	seen := make([]int, len(s.Tests))
	o.Jobs, o.OnResult = 4, func(position int, _ suite.Result) { seen[position]++ }
	wantStatuses(t, mustRun(t, a, s, o), strings.TrimSpace(strings.Repeat("passed failed error ", 10)))
	if n := ended(); slices.Min(seen) != 1 || slices.Max(seen) != 1 || n < 10 {
		t.Errorf("%d adapters, results %v", n, seen)
	}
}

func TestJobsRunSideBySide(t *testing.T) {
	a, _ := puppets(t)
	var o Options
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	o.Jobs, o.OnResult = 2, func(int, suite.Result) { cancel() }
	results, _ := Run(ctx, a, script([]string{"sleep 1h"}, []string{"go"}), o)
	wantStatuses(t, results, "skipped passed")
}

func TestBudgets(t *testing.T) {
	a, _ := puppets(t)
	var o Options
	o.Jobs, o.Budget = 3, Budget{Tests: 2}
	wantStatuses(t, mustRun(t, a, script(nil, nil, nil), o), "passed passed skipped")
	o.Jobs, o.Budget = 1, Budget{Time: 300 * time.Millisecond}
	results := mustRun(t, a, script([]string{"sleep 300ms", "go"}, nil), o)
	wantStatuses(t, results, "passed skipped")
	if !strings.Contains(results[1].Message, "budget") {
		t.Errorf("%+v", results)
	}
}

func TestParseBudget(t *testing.T) {
	for text, want := range map[string]Budget{"": {}, "200": {Tests: 200}, "5 Tests": {Tests: 5}, "90s": {Time: 90 * time.Second},
		" 10 min ": {Time: 10 * time.Minute}, "1 hour 30 minutes": {Time: 90 * time.Minute}, "1.5H": {Time: 90 * time.Minute}} {
		if got, err := ParseBudget(text); got != want || err != nil {
			t.Errorf("%q: %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"0", "-3", "0s", "-1m", "1.5", "soon", "10%"} {
		if got, err := ParseBudget(text); err == nil {
			t.Errorf("%q: %v", text, got)
		}
	}
}

func TestResultsSayWhatRanAndAgainstWhat(t *testing.T) {
	served, _ := puppets(t)
	s := script([]string{"sleep 20ms"}, []string{"refuse"}, []string{"go"})
	for name, c := range map[string]struct {
		system System
		want   suite.System
	}{
		"an adapter":               {chatty(), suite.Real},
		"a simulator in a program": {served, suite.Simulated},
		"a model":                  {Model(func() model.Simulation { return &puppet{} }), suite.Simulated},
	} {
		results := mustRun(t, c.system, s, Options{Budget: Budget{Tests: 2}})
		wantStatuses(t, results, "passed failed skipped")
		for i, r := range results {
			if r.System != c.want || r.Fingerprint != s.Fingerprints()[i] {
				t.Errorf("%s: %+v", name, r)
			}
		}
		if results[0].Seconds < 0.02 || results[1].Seconds == 0 || results[2].Seconds != 0 {
			t.Errorf("%s: the durations are wrong in %+v", name, results)
		}
	}
}

// BenchmarkRun takes 100,000 steps through a real child process that uses [Serve].
func BenchmarkRun(b *testing.B) {
	a, _ := puppets(b)
	s, test := &suite.Suite{}, suite.Test{}
	for i := range 10 {
		s.Steps, test.Steps = append(s.Steps, adding(1, i+1)), append(test.Steps, int32(i))
	}
	s.Tests = slices.Repeat([]suite.Test{test}, 10_000)
	for b.Loop() {
		if slices.ContainsFunc(mustRun(b, a, s, Options{}), func(r suite.Result) bool { return r.Status != suite.Passed }) {
			b.Fatal("a test did not pass")
		}
	}
	b.ReportMetric(float64(b.N*s.Length())/b.Elapsed().Seconds(), "steps/s")
}
