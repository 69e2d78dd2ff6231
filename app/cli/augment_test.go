package cli

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

type jsonAugmented struct {
	jsonSuite
	Obsolete []struct{ ID, Reason string }
	Mutation struct{ Mutants, KilledBefore, KilledAfter int }
}

func (s jsonAugmented) statuses() string {
	var all []string
	for _, t := range s.Tests {
		all = append(all, t.ID+" "+t.Status)
	}
	for _, t := range s.Obsolete {
		all = append(all, t.ID+" obsolete")
	}
	return strings.Join(all, ", ")
}

// fan returns a graph with a test of one step for each event.
func fan(t *testing.T, events ...string) string {
	text := "digraph G {"
	for _, e := range events {
		text += `"[" -> ` + e + ` -> "]";`
	}
	return tempFile(t, "g.dot", text+"}")
}

func TestAugmentReadsAndWritesEveryFormat(t *testing.T) {
	changed := filepath.Join(t.TempDir(), "shop.eventour.json")
	succeed(t, "convert", "example:shop", changed)
	changed = tempFile(t, "new.eventour.json", strings.NewReplacer(`"cancel"`, `"leave"`, "Cancel the order", "Leave").Replace(readFile(t, changed)))
	want := asJSON[jsonAugmented](t, "augment", "example:shop", changed)
	if len(want.Obsolete) != 1 || !strings.Contains(want.Obsolete[0].Reason, "Cancel the order") || want.Tests[0].Status != "new" ||
		want.Mutation.KilledBefore >= want.Mutation.KilledAfter {
		t.Fatalf("got %+v", want)
	}
	for format, extension := range map[string]string{"json": ".json", "csv": ".csv", "xlsx": ".xlsx", "testrail": ".csv", "azure": ".csv"} {
		path := filepath.Join(t.TempDir(), "tests"+extension)
		succeed(t, "generate", "example:shop", "--format", format, "-o", path)
		if got := asJSON[jsonAugmented](t, "augment", "example:shop", changed, "--suite", path); got.statuses() != want.statuses() {
			t.Errorf("from %s: %s, want %s", format, got.statuses(), want.statuses())
		}
	}
	for _, format := range slices.DeleteFunc(suiteFormats().Names(), func(f string) bool { return f == "xlsx" }) {
		got := eventour("augment", "example:shop", changed, "--format", format)
		if got.status != 0 || !strings.Contains(got.stdout, "Leave") || !strings.Contains(got.stdout+got.stderr, "was removed") {
			t.Errorf("as %s: %+v", format, got)
		}
	}
}

func TestAnIdIsNeverUsedAgain(t *testing.T) {
	first, second, third := fan(t, "a", "b", "c"), fan(t, "a"), fan(t, "a", "d")
	tests := tempFile(t, "tests.csv", "id,steps\nT1,a\nT2,b\nT3,c\n")
	for _, name := range []string{"next.json", "next.xlsx"} {
		next := filepath.Join(t.TempDir(), name)
		succeed(t, "augment", first, second, "--suite", tests, "-o", next)
		if got := asJSON[jsonAugmented](t, "augment", second, third, "--suite", next).statuses(); got != "T4 new, T1 kept" {
			t.Errorf("through %s: %s", name, got)
		}
	}
	if got := eventour("augment", first, second, "--suite", tests, "--format", "csv"); !strings.Contains(got.stderr, "up to T3 are taken") {
		t.Errorf("got %+v", got)
	}
}

func TestAugmentPutsFailedTestsBeforeTheRest(t *testing.T) {
	results := tempFile(t, "results.csv", "test,status\nT1,passed\nT2,passed\nT3,failed\n")
	got := asJSON[jsonAugmented](t, "augment", fan(t, "a", "b", "c"), fan(t, "a", "b", "c", "d"), "--results", results).statuses()
	if got != "T4 new, T3 kept, T1 kept, T2 kept" {
		t.Error(got)
	}
}

func TestAugmentKeepsTheSuitesCoverageUnlessAFlagSaysOtherwise(t *testing.T) {
	path := filepath.Join(t.TempDir(), "tests.json")
	succeed(t, "generate", "example:shop", "--length", "1", "-o", path)
	args := []string{"augment", "example:shop", "example:shop", "--suite", path}
	if got := asJSON[jsonAugmented](t, args...).statuses(); strings.Contains(got, "new") {
		t.Errorf("without a change: %s", got)
	}
	if got := asJSON[jsonAugmented](t, append(args, "--length", "3")...).statuses(); !strings.Contains(got, "new") {
		t.Errorf("with longer sequences: %s", got)
	}
}

func TestAugmentRefusesWhatDoesNotBelongTogether(t *testing.T) {
	foreign := tempFile(t, "tests.txt", "x y\n")
	for want, args := range map[string][]string{
		"neither version knows":      {"example:shop", "example:shop", "--suite", foreign},
		"would overwrite":            {"example:shop", "example:shop", "--suite", foreign, "-o", foreign},
		"the old version has none":   {"example:microwave", "example:shop"},
		"not a model":                {foreign, "example:shop"},
		"old version gives no suite": {tempFile(t, "u.eventour.json", unfinished), "example:shop"},
	} {
		if got := eventour(append([]string{"augment"}, args...)...); got.status != 2 || !strings.Contains(got.stderr, want) {
			t.Errorf("augment %q gave %+v, want %q", args, got, want)
		}
	}
}
