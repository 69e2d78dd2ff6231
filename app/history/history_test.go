package history

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"eventour/app/store"
	"eventour/prioritize/suite"
)

// suiteOf makes the tests T1, T2 and so on, each of one step.
func suiteOf(steps ...string) *suite.Suite {
	s := &suite.Suite{Model: "M"}
	for i, name := range steps {
		s.Steps, s.Tests = append(s.Steps, suite.Step{Name: name}), append(s.Tests, suite.Test{ID: fmt.Sprint("T", i+1), Steps: []int32{int32(i)}})
	}
	return s
}

var firstDay = time.Date(2026, 3, 1, 9, 0, 0, 0, time.UTC)

// runOf makes a run from a letter for each test: Passed, Failed, Error, Blocked, or - for not run.
func runOf(s *suite.Suite, day int, build, letters string) *store.Run {
	var results []suite.Result
	for i, letter := range letters {
		status := map[rune]suite.Status{'P': suite.Passed, 'F': suite.Failed, 'E': suite.Error, 'B': suite.Skipped, '-': suite.Skipped}[letter]
		results = append(results, suite.Result{ID: s.Tests[i].ID, Status: status, Blocked: letter == 'B', System: suite.Real, Seconds: float64(day + 1)})
	}
	return NewRun(store.Heading{Date: firstDay.AddDate(0, 0, day), Build: build, Tester: "Tester"}, s, results)
}

// historyOf takes runs such as "1.0:PF".
func historyOf(s *suite.Suite, runs ...string) (h *History) {
	for day, text := range runs {
		build, letters, _ := strings.Cut(text, ":")
		h = h.With(runOf(s, day, build, letters))
	}
	return h
}

func statuses(records Records) (all []string) {
	for i := range records {
		all = append(all, records[i].Status())
	}
	return all
}

func TestAResultFollowsItsSteps(t *testing.T) {
	h := historyOf(suiteOf("a", "b", "c", "d"), ":PFPP", ":-P-B")
	edited := suiteOf("b", "a", "changed", "d", "new")
	if got := statuses(h.Records(edited, true)); !slices.Equal(got, []string{"passed", "passed", "outdated", "blocked", "never run"}) {
		t.Errorf("in a model's suite: %q", got)
	}
	if got := statuses(h.Records(edited, false)); !slices.Equal(got, []string{"outdated", "outdated", "outdated", "blocked", "never run"}) {
		t.Errorf("in an imported suite: %q", got)
	}
	if r := h.Records(edited, true)[0]; r.Failed != 1 || r.Latest().Result().ID != "T2" || h.Records(edited, true).Latest()[0].ID != "T1" {
		t.Errorf("T1, which was T2, has %+v", r)
	}
}

func TestFlakyAndNewlyFailing(t *testing.T) {
	s := suiteOf("steady", "mended", "broken", "old", "on one build", "restless", "adapter")
	h := historyOf(s, "1:PPPFPPP", "2:PFPFPFE", "2:PFPFFFP", "3:PPFFPPE", "4:PPFFPFP")
	for since, want := range map[string]string{"": "build 3 [T6] [T5 T6]", "2": "build 2 [T3 T6] [T5 T6]", "4": "build 4 [] [T5 T6]"} {
		if o, err := h.Overview("M", h.Records(s, true), since); err != nil || fmt.Sprint(o.Since, " ", o.NewlyFailing, o.Flaky) != want {
			t.Errorf("since %q: %+v, %v", since, o, err)
		}
	}
	if _, err := h.Since("9"); err == nil || !strings.Contains(err.Error(), `["1" "2" "3" "4"]`) {
		t.Error(err)
	}
	once := runOf(s, 0, "", "F")
	if once.Results[0].Flaky = true; !(*History)(nil).With(once).Records(s, true)[0].Flaky() {
		t.Error("a failure that did not repeat is not flaky")
	}
	if !historyOf(s, ":P", ":F", ":P").Records(s, true)[0].Flaky() {
		t.Error("there and back without a build is not flaky")
	}
}

func TestASimulatedRunHidesNoRealFailure(t *testing.T) {
	s := suiteOf("a", "b")
	simulated := runOf(s, 1, "", "PP")
	simulated.System = suite.Simulated
	h := historyOf(s, ":F-").With(simulated)
	if got := statuses(h.Records(s, true)); !slices.Equal(got, []string{"failed", "never run"}) {
		t.Errorf("got %q", got)
	}
}

func TestRunsComeBackWithoutSecretsAndWithAttachments(t *testing.T) {
	s, dir := suiteOf("a", "b"), t.TempDir()
	folder, shot, private := store.Folder(filepath.Join(dir, "m.eventour")), filepath.Join(dir, "shot.png"), filepath.Join(t.TempDir(), "key")
	for _, path := range []string{shot, private} {
		if err := os.WriteFile(path, []byte(path), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	results := []suite.Result{{ID: "T2", Status: suite.Error, Step: 1, Message: "it ended" + suite.LogIntroduction + "token=hunter2",
		Attachments: []suite.Attachment{{Step: 1, Path: "shot.png"}, {Path: private}}}}
	if warnings := OwnAttachments(results, dir); len(warnings) != 1 {
		t.Errorf("warnings: %q", warnings)
	}
	if _, err := folder.WriteRun(NewRun(store.Heading{}, s, results)); err != nil || os.Remove(shot) != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(folder.RunPath("merged"), []byte("{\n\"format\": 1,\n<<<<<<< ours\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	h, _ := Load(t.Context(), folder)
	got := h.Records(s, true).Latest()[1]
	if copied, _ := os.ReadFile(got.Attachments[0].Path); got.Message != "it ended" || len(got.Attachments) != 1 || string(copied) != shot {
		t.Errorf("got %+v", got)
	}
	if h.Damage == nil || !strings.Contains(h.Damage.Error(), "merged.json: line 3, column 1: a merge left a conflict") {
		t.Error(h.Damage)
	}
}

func TestDurationsAreMeasuredOrElseGiven(t *testing.T) {
	s := suiteOf("measured", "given", "unknown")
	s.Steps[0].Minutes, s.Steps[1].Minutes = new(9.0), new(2.0)
	if got := historyOf(s, ":P", ":P", ":P", ":F").Records(s, true).Durations(s); fmt.Sprint(got) != "[2s 2m0s 2s]" {
		t.Error(got)
	}
	if got := (*History)(nil).Records(s, true).Durations(s); fmt.Sprint(got) != "[9m0s 2m0s 5m30s]" {
		t.Error(got)
	}
}

func TestWhatFitsCoversTheCriticalStepsFirst(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := suiteOf("a", "b", "c", "d", "e", "f")
		critical := rapid.IntRange(0, 5).Draw(t, "critical")
		s.Steps[critical].Priority = "critical"
		durations := rapid.SliceOfN(rapid.SampledFrom([]time.Duration{1, 2, 5, 9}), 6, 6).Draw(t, "durations")
		limit := time.Duration(rapid.IntRange(0, 30).Draw(t, "limit"))
		c := Fit(s, durations, limit)
		if fits := durations[critical] <= limit; c.Takes > limit || fits != (len(c.Missed) == 0) || fits && c.Positions[0] != critical {
			t.Fatalf("got %+v", c)
		}
		for i, d := range durations {
			if !slices.Contains(c.Positions, i) && c.Takes+d <= limit {
				t.Fatalf("test %d would fit beside %+v", i, c)
			}
		}
	})
}

// BenchmarkOpen1000Runs reads 1,000 runs of 1,000 tests, and finds each test's latest result.
func BenchmarkOpen1000Runs(b *testing.B) {
	var names []string
	for i := range 1000 {
		names = append(names, fmt.Sprint("step ", i))
	}
	s, folder := suiteOf(names...), store.Folder(b.TempDir())
	for day := range 1000 {
		letters := []byte(strings.Repeat("P", 1000))
		for i := day % 20; i < 1000; i += 20 {
			letters[i] = 'F'
		}
		if _, err := folder.WriteRun(runOf(s, day, fmt.Sprint(day), string(letters))); err != nil {
			b.Fatal(err)
		}
	}
	for b.Loop() {
		h, err := Load(b.Context(), folder)
		if err != nil || h.Damage != nil || len(h.Records(s, true).Latest()) != 1000 {
			b.Fatal(err, h.Damage)
		}
	}
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	b.ReportMetric(float64(memory.Sys)/(1<<20), "MB")
}
