package cli

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"eventour/app/project"
)

const shrunkOven = "open; tset(minutes=0); close"

func TestAShrunkFailureIsShownOnceAndReplays(t *testing.T) {
	faulty, dir := faultyOven(t), t.TempDir()
	got := eventour(against(faulty, "run", "example:microwave", "-o", filepath.Join(dir, "results.xml"))...)
	if got.status != 1 || strings.Count(got.stderr, shrunkOven) != 1 || !strings.Contains(got.stderr, "3. close: expected DClose, got Refused") ||
		!strings.Contains(got.stderr, "Look first at TSET from DOOR_OPEN") {
		t.Fatalf("got %+v", got)
	}
	replay := regexp.MustCompile(`Replay: eventour (.*` + regexp.QuoteMeta(shrunkOven) + `.*)`).FindStringSubmatch(got.stderr)[1]
	if out, err := exec.Command("sh", "-c", `"$0" `+replay, os.Args[0]).Output(); err == nil || !strings.Contains(string(out), "Step 3, close: expected DClose, got Refused") {
		t.Errorf("%s gave %v: %s", replay, err, out)
	}
	succeed(t, against("example:microwave", "run", "example:microwave", "--steps", shrunkOven)...)

	// The form outlives each file, and the adapter's command gets into none.
	results := filepath.Join(dir, "results.xml")
	eventour("verdict", "example:microwave", results, "-o", filepath.Join(dir, "results.json"))
	succeed(t, "report", "example:microwave", "--results", filepath.Join(dir, "results.json"), "-o", filepath.Join(dir, "report.html"))
	for _, name := range []string{"results.xml", "results.json", "report.html"} {
		if text := readFile(t, filepath.Join(dir, name)); !strings.Contains(text, shrunkOven) || strings.Contains(text, faulty) {
			t.Errorf("%s lacks the form, or has the adapter", name)
		}
	}
	var file struct{ Results []struct{ Shrunk []jsonStep } }
	if err := json.Unmarshal([]byte(readFile(t, filepath.Join(dir, "results.json"))), &file); err != nil ||
		!slices.ContainsFunc(file.Results, func(r struct{ Shrunk []jsonStep }) bool { return len(r.Shrunk) == 3 && r.Shrunk[1].Input == "tset" }) {
		t.Errorf("the JSON has %+v, %v", file, err)
	}
	if got := eventour(against(faulty, "run", "example:microwave", "--no-shrink", "--format", "json")...); got.status != 1 || strings.Contains(got.stdout, "shrunk") {
		t.Errorf("with --no-shrink: %+v", got)
	}
}

func TestAFailedWalkFailsTheRunAndItsVerdict(t *testing.T) {
	faulty := changedExample(t, "microwave", func(p *project.Project) {
		p.Machines[0].Functions[2].Returns = "min(currentTime + minutes, 400)"
	})
	tour := []string{"example:microwave", "--method", "tour"}
	succeed(t, against(faulty, slices.Concat([]string{"run"}, tour)...)...)
	for _, name := range []string{"results.xml", "results.json"} {
		path := filepath.Join(t.TempDir(), name)
		ran := eventour(against(faulty, slices.Concat([]string{"run"}, tour, []string{"--explore", "1h", "--fail-fast", "-o", path})...)...)
		judged := eventour(slices.Concat([]string{"verdict"}, tour, []string{path})...)
		for _, got := range []outcome{ran, judged} {
			if text := got.stdout + got.stderr; got.status != 1 || !regexp.MustCompile(`Walk-\d+ fails in 5 steps`).MatchString(text) || strings.Contains(text, "warning") {
				t.Errorf("%s: %+v", name, got)
			}
		}
	}
}

func TestStepsAreKeptAsATest(t *testing.T) {
	for name, steps := range map[string]string{"microwave": shrunkOven + "; close", "shop": "browse; add; browse; add; login/enter", "checkout": "cart(amount=123); login/wrong"} {
		path := changedExample(t, name, func(*project.Project) {})
		added := regexp.MustCompile(`The steps are (T\d+)`)
		first, second := added.FindStringSubmatch(eventour("update", path, "--add-steps", steps).stderr), added.FindStringSubmatch(eventour("update", path, "--add-steps", steps).stderr)
		if first == nil || !slices.Equal(first, second) {
			t.Fatalf("%s: added as %q and then %q", name, first, second)
		}
		succeed(t, "update", path, "--tighten")
		if ran := runJSON(t, 0, against(path, "run", path, "--only", first[1])...); ran.Passed != 1 || len(ran.Results) != 1 {
			t.Errorf("%s: %+v", name, ran)
		}
	}
}

func TestWhatCannotBeRunIsRefused(t *testing.T) {
	suite := tempFile(t, "tests.txt", "a b\n")
	for want, args := range map[string][]string{
		`no test "T99"`:           {"example:shop", "--only", "T1,T99"},
		"no test is named":        {"example:shop", "--only", ""},
		"at step 2":               {"example:shop", "--steps", "browse; fly"},
		"--add-steps":             {"example:shop", "--steps", "browse", "--record"},
		"nothing can be explored": {suite, "--explore", "1s"},
		"give the model itself":   {suite, "--steps", "a"},
	} {
		if got := eventour(against("example:shop", append([]string{"run"}, args...)...)...); got.status != 2 || !strings.Contains(got.stderr, want) {
			t.Errorf("%q gave %+v", args, got)
		}
	}
}

func TestALeastMutationScore(t *testing.T) {
	score := asJSON[struct{ Score float64 }](t, "mutants", "example:shop").Score
	if score < 0.1 || score > 0.9 {
		t.Fatalf("the score %v does not suit this test", score)
	}
	exact, _ := json.Marshal(score)
	for least, status := range map[string]int{"10": 0, "0.1": 0, string(exact): 0, "91%": 1, "1": 1, "101": 2, "NaN": 2, "high": 2} {
		if got := eventour("mutants", "example:shop", "--min-score", least); got.status != status || status == 1 && !strings.Contains(got.stderr, "below the least") {
			t.Errorf("--min-score %s gave %d: %s", least, got.status, got.stderr)
		}
	}
}
