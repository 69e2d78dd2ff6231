package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"eventour/app"
	"eventour/app/project"
	"eventour/app/sampling"
	"eventour/app/trace"
	"eventour/esg"
)

// TestMain lets the test binary stand in for eventour, so that simulate runs as a real adapter.
func TestMain(m *testing.M) {
	if len(os.Args) > 1 && (os.Args[1] == "simulate" || os.Args[1] == "run") {
		os.Exit(Program{Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr}.Run(context.Background(), os.Args[1:]))
	}
	os.Exit(m.Run())
}

func against(model string, args ...string) []string {
	return append(slices.Clone(args), "--", os.Args[0], "simulate", model)
}

// papersOven gives the 45 tests of Khan and others.
var papersOven = []string{"example:microwave", "--cover", "defined", "--w", "OPEN,CLOSE,RUN,TOUT,INTERRUPT", "--keep-prefixes"}

// changedExample saves an example after a change, and returns its path.
func changedExample(t *testing.T, name string, change func(*project.Project)) string {
	t.Helper()
	p, err := app.OpenExample(name)
	if err != nil {
		t.Fatal(err)
	}
	change(p)
	path := filepath.Join(t.TempDir(), name+project.Extension)
	if err := project.Save(path, p); err != nil {
		t.Fatal(err)
	}
	return path
}

func faultyOven(t *testing.T) string {
	return changedExample(t, "microwave", func(p *project.Project) {
		for i, transition := range p.Machines[0].Transitions {
			if transition.From == "DOOR_OPEN" && transition.Function == "TSET" {
				p.Machines[0].Transitions[i].To = "IDLE"
			}
		}
	})
}

type jsonRun struct {
	Passed, Failed int
	Results        []struct {
		ID, Status string
		Step       int
	}
	Verdict *struct {
		Outcome         string
		Rate, Low, High float64
	}
}

func runJSON(t *testing.T, status int, args ...string) (result jsonRun) {
	t.Helper()
	got := eventour(append([]string{args[0], "--format", "json"}, args[1:]...)...)
	if err := json.Unmarshal([]byte(got.stdout), &result); err != nil || got.status != status {
		t.Fatalf("eventour %q gave %+v, want status %d", args, got, status)
	}
	return result
}

func TestTheOvensFaultIsFoundAndPlaced(t *testing.T) {
	args := append([]string{"run"}, papersOven...)
	if got := runJSON(t, 0, against("example:microwave", args...)...); got.Passed != 45 || got.Failed != 0 {
		t.Errorf("the oven: %+v", got)
	}
	faulty := faultyOven(t)
	if got := runJSON(t, 1, against(faulty, args...)...); got.Passed != 42 || got.Failed != 3 {
		t.Errorf("the faulty oven: %+v", got)
	}
	saved := filepath.Join(t.TempDir(), "tests.json")
	succeed(t, append([]string{"generate", "-o", saved}, papersOven...)...)
	for _, args := range [][]string{args, {"run", saved}} {
		if got := eventour(against(faulty, args...)...); !strings.Contains(got.stdout, "Look first at TSET from DOOR_OPEN") {
			t.Errorf("eventour %q gave %s", args, got.stdout)
		}
	}
}

func TestEveryExamplePassesAgainstItself(t *testing.T) {
	for _, e := range app.Examples() {
		file := examplePrefix + e.Name
		if got := runJSON(t, 0, against(file, "run", file, "--jobs", "2")...); got.Passed == 0 || got.Passed != len(got.Results) {
			t.Errorf("%s: %d of %d passed", file, got.Passed, len(got.Results))
		}
	}
}

func TestOnlyFaultyPairsFindAnExtraArc(t *testing.T) {
	lax := changedExample(t, "shop", func(p *project.Project) {
		p.Graphs[0].Arcs = append(p.Graphs[0].Arcs, esg.Arc{From: "add", To: "pay"})
	})
	runJSON(t, 0, against(lax, "run", "example:shop")...)
	if got := runJSON(t, 1, against(lax, "run", "example:shop", "--faulty")...); got.Failed != 1 {
		t.Errorf("%d tests failed, want 1", got.Failed)
	}
}

func TestSampleSizes(t *testing.T) {
	for want, flags := range map[int][]string{
		23: {}, 28: {"--confidence", "87%", "--accuracy", "0,72", "--margin", "0.13"}, 45: {"--size", "99"},
		12: {"--size", "4", "--rounds", "3"}, 9: {"--by", "orps", "--size", "9"}, 20: {"--groups", "first-step", "--size", "20"},
	} {
		ids := asJSON[jsonSuite](t, slices.Concat([]string{"sample"}, papersOven, flags)...).ids()
		if slices.Sort(ids); len(ids) != want || len(slices.Compact(ids)) != want {
			t.Errorf("%q draws %v, want %d different tests", flags, ids, want)
		}
	}
	for _, g := range sampling.Groupings() {
		if got := asJSON[jsonSuite](t, "sample", "example:hotel", "--length", "3", "--by", "proportional", "--groups", g.Name, "--size", "20"); len(got.Tests) != 20 {
			t.Errorf("by %s, %d tests are drawn", g.Name, len(got.Tests))
		}
	}
}

func TestShardsOfASampleGiveItsVerdict(t *testing.T) {
	folder, faulty := t.TempDir(), faultyOven(t)
	drawn := filepath.Join(folder, "sample.json")
	succeed(t, slices.Concat([]string{"sample", "-o", drawn, "--size", "43", "--margin", "0.02"}, papersOven)...)
	whole := runJSON(t, 1, against(faulty, "run", drawn)...)
	if v := whole.Verdict; v == nil || v.Outcome != "rejected" || v.Rate != float64(whole.Failed)/43 || v.Low > 3.0/45 || v.High < 3.0/45 {
		t.Fatalf("got %+v", v)
	}
	parts := []string{"verdict", drawn}
	for i, name := range []string{"1.xml", "2.csv", "3.xlsx"} {
		parts = append(parts, filepath.Join(folder, name))
		eventour(against(faulty, "run", drawn, "--shard", fmt.Sprint(i+1, "/3"), "-o", parts[2+i])...)
	}
	if joined := runJSON(t, 1, parts...); joined.Passed != whole.Passed || *joined.Verdict != *whole.Verdict {
		t.Errorf("the shards give %+v, and the whole %+v", joined.Verdict, whole.Verdict)
	}
}

func TestVerdictNoticesAMissingShard(t *testing.T) {
	for _, extension := range []string{".xml", ".json", ".csv", ".xlsx"} {
		// The shop has three tests, so the last shard is empty.
		args := []string{"verdict", "example:shop"}
		for i := range 4 {
			args = append(args, filepath.Join(t.TempDir(), "results"+extension))
			succeed(t, against("example:shop", "run", "example:shop", "--shard", fmt.Sprint(i+1, "/4"), "-o", args[2+i])...)
		}
		if got := eventour(args[:5]...); got.status != 0 || got.stderr != "" {
			t.Errorf("%s: the shards with tests give %+v", extension, got)
		}
		succeed(t, args...)
		if got := eventour(slices.Delete(args, 2, 3)...); got.status != 1 || !strings.Contains(got.stderr, "no result for 1 of 3 tests") {
			t.Errorf("%s: without the first shard, got %+v", extension, got)
		}
	}
}

func TestRunRefusesBeforeItStarts(t *testing.T) {
	for want, args := range map[string][]string{
		"name the adapter":      {"run", "example:shop"},
		"no-such-adapter":       {"run", "example:shop", "--", "./no-such-adapter"},
		"is not a time":         against("example:shop", "run", "example:shop", "--timeout", "soon"),
		"shard":                 against("example:shop", "run", "example:shop", "--shard", "5/4"),
		"folder does not exist": against("example:shop", "run", "example:shop", "-o", filepath.Join(t.TempDir(), "no/results.xml")),
	} {
		if got := eventour(args...); got.status != 2 || !strings.Contains(got.stderr, want) {
			t.Errorf("eventour %q gave %+v, want status 2 and %q", args, got, want)
		}
	}
}

func TestRequirementsOfASample(t *testing.T) {
	model := changedExample(t, "shop", func(p *project.Project) {
		for i := range p.Graphs[0].Events {
			e := &p.Graphs[0].Events[i]
			e.Requirements = map[string][]string{"browse": {"R-10"}, "login": {"R-9"}, "pay": {"R-pay"}, "cancel": {"R-cancel"}}[e.ID]
		}
		for i := range p.Graphs[1].Events {
			p.Graphs[1].Events[i].Requirements = nil
		}
	})
	type traced struct {
		Requirements []trace.Requirement
		Uncovered    []string
	}
	all := asJSON[traced](t, "requirements", model)
	if r := all.Requirements; len(r) != 4 || r[0].Name != "R-9" || len(r[0].Tests) != 2 || len(r[1].Tests) != 3 || len(all.Uncovered) != 0 {
		t.Errorf("got %+v", all)
	}
	drawn := filepath.Join(t.TempDir(), "sample.json")
	succeed(t, "sample", model, "--size", "1", "-o", drawn)
	with, alone := asJSON[traced](t, "requirements", model, "--sample", drawn), asJSON[traced](t, "requirements", drawn)
	// No test both pays and cancels.
	if len(with.Uncovered) == 0 || !slices.Equal(with.Uncovered, alone.Uncovered) {
		t.Errorf("with the model %v are uncovered, and without it %v", with.Uncovered, alone.Uncovered)
	}
	if got := eventour("requirements", model, "--length", "3", "--sample", drawn); got.status != 2 || !strings.Contains(got.stderr, "another suite") {
		t.Errorf("got %+v", got)
	}
}

func TestARunThatShowsNothingFails(t *testing.T) {
	if got := eventour(against("example:shop", "run", "example:shop", "--budget", "1ns")...); got.status != 1 || !strings.Contains(got.stderr, "no test was run") {
		t.Errorf("got %+v", got)
	}
	succeed(t, against("example:shop", "run", "example:shop", "--budget", "1")...)
}

func TestFailuresReachTheLogBesideAFile(t *testing.T) {
	args := slices.Concat([]string{"run", "-o", filepath.Join(t.TempDir(), "r.xml")}, papersOven)
	if got := eventour(against(faultyOven(t), args...)...); strings.Count(got.stderr, "  failed  ") != 3 {
		t.Errorf("got %+v", got)
	}
}
