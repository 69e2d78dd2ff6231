package running

import (
	"bufio"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"fyne.io/fyne/v2/test"

	"eventour/app"
	"eventour/app/diagram"
	"eventour/app/edit"
	"eventour/app/format/export"
	"eventour/app/project"
	"eventour/prioritize/suite"
	"eventour/ui/internal/sampling"
	"eventour/ui/internal/session"
	"eventour/ui/internal/session/sessiontest"
	"eventour/xmachine"
)

// TestMain lets the test's program be an adapter that hangs in its third test.
func TestMain(m *testing.M) {
	switch command := append(os.Args, "")[1]; command {
	case "hang":
		_ = os.WriteFile("started", nil, 0o600)
		resets := 0
		for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
			if resets += strings.Count(lines.Text(), "reset"); resets < 3 {
				fmt.Println(`{"ok": true}`)
			}
		}
	default:
		m.Run()
	}
}

type fixture struct {
	*sessiontest.Harness
	*tab
}

func open(t testing.TB, example string) (f fixture) {
	f.Harness = sessiontest.New(t, sampling.Install, func(s *session.Session) { f.tab = install(s) })
	f.OpenExample(example)
	if example == "microwave" {
		f.set(func(o *project.Options) { o.Generate.Method = "w" })
	}
	f.ShowTab(title)
	return f
}

func (f fixture) set(change func(*project.Options)) {
	o := f.Options()
	change(&o)
	f.SetOptions("", o)
	f.Settle()
}

func (f fixture) run(against system) {
	f.bar.against.SetSelected(systemLabels[against])
	test.Tap(f.bar.run)
	f.Settle()
}

func (f fixture) tally() export.Tally { return export.Count(f.LastRun().Results) }

// runFaulty runs the oven's tests against an oven whose TSET in DOOR_OPEN leads to IDLE, and returns that transition.
func (f fixture) runFaulty(t *testing.T) int {
	p, _ := app.OpenExample("microwave")
	transitions, path := p.Machines[0].Transitions, filepath.Join(t.TempDir(), "faulty.eventour.json")
	wrong := slices.IndexFunc(transitions, func(x xmachine.Transition) bool { return x.From == "DOOR_OPEN" && x.Function == "TSET" })
	transitions[wrong].To = "IDLE"
	if err := project.Save(path, p); err != nil {
		t.Fatal(err)
	}
	f.Answer(path, 0)
	f.run(otherModel)
	return wrong
}

func TestRunFindsTheWrongTransition(t *testing.T) {
	f := open(t, "microwave")
	if f.run(ownModel); f.tally() != (export.Tally{Passed: len(f.Analysis().Suite.Tests), Simulated: len(f.Analysis().Suite.Tests)}) || !strings.Contains(f.outcome.reasons.Text, "nothing of the real system") {
		t.Fatalf("against itself: %v, %q", f.tally(), f.outcome.reasons.Text)
	}
	wrong, o := f.runFaulty(t), &f.outcome
	if f.Overlay().EdgeMarks[wrong] != diagram.Failed || f.Overlay().NodeMarks["DOOR_OPEN"] != diagram.Warning {
		t.Errorf("the diagram has %+v", f.Overlay())
	}
	if got := []string{o.list.Cell(0, "Result").Text, o.list.Cell(0, "Title").Below[0].Text}; !slices.Equal(got, []string{"failed (simulated)", "Step 3, open: expected Refused, got DOpen"}) {
		t.Errorf("the first row is %q", got)
	}
	if test.Tap(o.lookFirst); !slices.Equal(f.Overlay().Lit.Edges, []int{wrong}) {
		t.Errorf("%q lit %v", o.lookFirst.Text, f.Overlay().Lit)
	}
	o.list.Choose(0)
	if f.Settle(); !slices.Equal(f.Overlay().Current.Nodes, []string{"DOOR_OPEN"}) {
		t.Errorf("the failed step is at %v", f.Overlay().Current)
	}
	f.Do(edit.SetPreconditions{Model: f.Options().Model, Text: "The oven is cold"})
	if f.Settle(); f.tally().Failed > 0 || !strings.Contains(o.list.Cell(0, "Title").Below[0].Text, "steps have changed") || f.Overlay().EdgeMarks[wrong] == diagram.Failed {
		t.Errorf("with other tests the tab says %q", o.frame.Says())
	}
}

func TestAdapterStartsOnlyAtRunAndStopKeepsResults(t *testing.T) {
	f, folder := open(t, "shop"), t.TempDir()
	f.set(func(o *project.Options) { o.Generate.Length = 3; o.Generate.MaxLength = new(20) })
	program, _ := os.Executable()
	command, path := strconv.Quote(program)+" hang", filepath.Join(folder, "shop.eventour.json")
	f.bar.command.SetText(command)
	f.bar.command.OnSubmitted(command)
	if err := f.Save(path); err != nil {
		t.Fatal(err)
	}
	if f.OpenExample("hotel"); f.bar.command.Text != "" {
		t.Errorf("another project offers the command %q", f.bar.command.Text)
	}
	f.bar.command.SetText("another")
	f.OpenFile(path)
	saved, _ := os.ReadFile(path)
	if _, err := os.Stat(filepath.Join(folder, "started")); err == nil || f.bar.command.Text != command || strings.Contains(string(saved), " hang") {
		t.Fatalf("the command %q was started, forgotten or saved in the project", f.bar.command.Text)
	}
	test.Tap(f.bar.run)
	f.Until(func() bool { return f.outcome.list.Rows() == 2 })
	if f.bar.run.Text != "Stop" || !strings.Contains(f.live.String(), "2 passed") {
		t.Errorf("under way it shows %q and %q", f.bar.run.Text, f.live)
	}
	test.Tap(f.bar.run)
	f.Settle()
	if want := (export.Tally{Passed: 2, Skipped: len(f.Analysis().Suite.Tests) - 2}); f.tally() != want || !strings.Contains(f.outcome.headline.Text, "does not hold") {
		t.Errorf("after Stop: %v, %q", f.tally(), f.outcome.headline.Text)
	}
	if _, err := os.Stat(filepath.Join(folder, "started")); err != nil {
		t.Error("the adapter did not run beside the project")
	}
	f.change(func(s *settings) { s.Budget, s.Timeout = "1", "5" })
	if f.run(adapter); f.tally().Passed != 1 {
		t.Errorf("with a budget of 1: %v", f.tally())
	}
	f.bar.command.SetText(filepath.Join(folder, "missing"))
	if f.run(adapter); f.tally().Passed != 1 || !strings.Contains(f.Said[len(f.Said)-1], "cannot be started") {
		t.Errorf("a missing adapter left %v and said %q", f.tally(), f.Said)
	}
}

func TestResultsReadBackAndJudgeAnOpenedSample(t *testing.T) {
	f, folder := open(t, "microwave"), t.TempDir()
	f.set(func(o *project.Options) { o.Sample.Size = 21 })
	f.runFaulty(t)
	// The failure comes first, even though the sample is accepted.
	want := f.tally()
	verdict, _, _ := strings.Cut(f.outcome.reasons.Text, "\n")
	if want.Passed+want.Failed != 21 || !strings.Contains(f.outcome.headline.Text, "disagree") || !strings.Contains(verdict, "Accepted: 1 of 21 tests failed, a fault rate") {
		t.Fatalf("%v: %q, %q", want, f.outcome.headline.Text, verdict)
	}
	names := []string{"r.xlsx", "r.xml", "r.json", "r.csv"}
	for kind, name := range names {
		f.Answer(filepath.Join(folder, name), kind)
		f.Command("Export results…")
	}
	f.Answer(filepath.Join(folder, "sample.json"), 0)
	f.Command("Export sample…")
	f.OpenFile(filepath.Join(folder, "sample.json"))
	read := func(name string) {
		f.Answer(filepath.Join(folder, name), 0)
		f.Command("Read results…")
	}
	for _, name := range names {
		if read(name); f.tally() != want || !strings.HasPrefix(f.outcome.reasons.Text, verdict) {
			t.Errorf("%s gave %v: %q", name, f.tally(), f.outcome.reasons.Text)
		}
	}
	for i, status := range []string{"pass", "FAIL"} {
		if err := os.WriteFile(filepath.Join(folder, status), []byte("test;status\n"+f.Sample().Suite.Tests[i].ID+";"+status), 0o600); err != nil {
			t.Fatal(err)
		}
		read(status)
	}
	if f.tally() != (export.Tally{Passed: 1, Failed: 1, Skipped: 19}) {
		t.Errorf("two shards gave %v", f.tally())
	}
}

// keys types into whatever has the focus.
func (f fixture) keys(text string) {
	for _, r := range text {
		f.Window.Canvas().Focused().TypedRune(r)
	}
	f.Settle()
}

func TestRunByHandIsKept(t *testing.T) {
	for _, example := range []string{"bank", "hotel"} {
		f, folder := open(t, example), t.TempDir()
		f.set(func(o *project.Options) { o.Sample.Size = 3 })
		f.run(byHand)
		if f.Overlay().Current.Empty() || f.hand.reset.Text == "" {
			t.Errorf("%s: the first step is not lit, or asks for no reset", example)
		}
		f.keys("sbnsticks")
		f.focusKeys()
		f.keys("FS")
		path, run := filepath.Join(folder, "model.eventour.json"), filepath.Join(folder, "run.json")
		if err := f.Save(path); err != nil {
			t.Fatal(err)
		}
		f.Answer(run, 0)
		f.saveAs()
		f.Settle()
		want := f.LastRun().Results
		if want[0].Status != suite.Failed || want[0].Step != 1 || want[0].Message != "sticks" || want[1].Step != 1 {
			t.Fatalf("%s: the marks gave %+v", example, want)
		}

		// Nothing is written on closing, so this is what a crash leaves too.
		if f.OpenFile(path); !strings.Contains(f.outcome.frame.Says(), "paused at test 3 of 3") {
			t.Fatalf("%s: opened again, the tab says %q", example, f.outcome.frame.Says())
		}
		test.Tap(f.bar.resume)
		if f.Settle(); !reflect.DeepEqual(f.LastRun().Results, want) || f.Overlay().Current.Empty() {
			t.Errorf("%s: resumed, it has %+v and lights %v", example, f.LastRun().Results, f.Overlay().Current)
		}
		for f.hand.active {
			f.keys("p")
		}
		if !strings.HasPrefix(f.outcome.headline.Text, "Rejected") || len(f.Overlay().EdgeMarks)+len(f.Overlay().NodeMarks) == 0 {
			t.Errorf("%s: at the end it says %q", example, f.outcome.headline.Text)
		}

		f.OpenExample("shop")
		f.Answer(run, 0)
		f.Command("Resume a saved run by hand…")
		if !reflect.DeepEqual(f.LastRun().Results, want) || !strings.Contains(f.hand.tally.Text, "earlier suite") || !f.Overlay().Lit.Empty() {
			t.Errorf("%s: beside another model it says %q", example, f.hand.tally.Text)
		}
	}
}

func TestResumingInTheMiddleOfATestSaysSo(t *testing.T) {
	f := open(t, "shop")
	f.run(byHand)
	f.keys("p")
	quiet := f.hand.reset.Text
	f.pause()
	test.Tap(f.bar.resume)
	warning := f.hand.reset.Text
	if f.keys("p"); quiet != "" || !strings.Contains(warning, "middle of a test") || f.hand.reset.Text != "" {
		t.Errorf("it says %q, %q and %q", quiet, warning, f.hand.reset.Text)
	}
}

// BenchmarkMark100000 times a mark in a run by hand of 100,000 tests, until it is on disk and shown.
func BenchmarkMark100000(b *testing.B) {
	f := open(b, "shop")
	f.OpenLarge(100_000)
	f.run(byHand)
	for b.Loop() {
		f.keys("p")
	}
}

// BenchmarkResults100000 times showing the results of 100,000 tests.
func BenchmarkResults100000(b *testing.B) {
	f := open(b, "shop")
	f.OpenLarge(100_000)
	ran := f.plan(f.Analysis())
	for i, t := range ran.Suite.Tests {
		ran.Results = append(ran.Results, suite.Result{ID: t.ID, Status: []suite.Status{suite.Passed, suite.Failed}[i%2]})
	}
	for b.Loop() {
		f.SetResults(new(ran))
	}
}
