package run

import (
	"bytes"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"eventour/app/format/suitefile"
	"eventour/app/internal/safefile"
	"eventour/prioritize/suite"
)

func byHand() *Manual {
	s := script([]string{"a", "b"}, nil, []string{"c", "d", "e"}, []string{"f", "g"}, []string{"h", "i"}, []string{"j"})
	s.Steps[3].Expect = "A cart"
	return NewManual(s)
}

func TestARunByHand(t *testing.T) {
	m, shown := byHand(), ""
	for n, mark := range []func(string){m.Pass, m.Pass, m.Pass, m.Fail, m.Skip, m.Pass} {
		shown += m.Step().Name
		mark([]string{"", "", "slow", " no cart ", "no printer", ""}[n])
	}
	want := []suite.Result{
		{ID: "T1", Status: suite.Passed},
		{ID: "T2", Status: suite.Skipped, Message: "not run"},
		{ID: "T3", Status: suite.Failed, Step: 2, Expected: "A cart", Message: "no cart; step 1: slow"},
		{ID: "T4", Status: suite.Skipped, Step: 1, Message: "no printer"},
		{ID: "T5", Status: suite.Skipped, Message: "not finished"},
		{ID: "T6", Status: suite.Skipped, Message: "not run"},
	}
	if got := m.Results(); shown != "abcdfh" || !reflect.DeepEqual(outcomes(got), want) || m.Done() {
		t.Fatalf("%s: %+v", shown, got)
	}
	if r := m.Results()[0]; r.System != suite.Manual || r.Fingerprint != m.Suite().Fingerprints()[0] || r.Seconds == 0 {
		t.Errorf("a person's result is %+v", r)
	}
	m.Back()
	if note, ok := m.Back(); note != "no printer" || !ok || m.Step().Name != "f" {
		t.Errorf("back gave %q, and led to %s", note, m.Step().Name)
	}
	for range 10 {
		m.Pass("")
	}
	wantStatuses(t, m.Results(), "passed skipped failed passed passed passed")
	if test, _ := m.Position(); !m.Done() || test != 6 {
		t.Error("the run is not done")
	}
}

func TestARunResumesAsItWasPausedAndUndoesToTheStart(t *testing.T) {
	path := filepath.Join(t.TempDir(), "Lauf ä.json")
	rapid.Check(t, func(t *rapid.T) {
		m := byHand()
		var history [][]suite.Result
		for n := rapid.IntRange(0, 10).Draw(t, "marks"); n > 0 && !m.Done(); n-- {
			history = append(history, m.Results())
			[]func(string){m.Pass, m.Pass, m.Fail, m.Skip}[rapid.IntRange(0, 3).Draw(t, "mark")](rapid.String().Draw(t, "note"))
		}
		if err := safefile.Write(path, m.Write); err != nil {
			t.Fatal(err)
		}
		later, err := OpenManual(path)
		if err != nil || later.Step().Name != m.Step().Name || !reflect.DeepEqual(later.Results(), m.Results()) {
			t.Fatalf("%+v, %v", later, err)
		}
		if results, _, err := suitefile.ReadResults(path, m.Suite()); !reflect.DeepEqual(results, m.Results()) {
			t.Fatalf("as results: %+v, %v", results, err)
		}
		for _, want := range slices.Backward(history) {
			if _, ok := later.Back(); !ok || !reflect.DeepEqual(later.Results(), want) {
				t.Fatalf("back gave %+v", later.Results())
			}
		}
		if _, ok := later.Back(); ok || later.Step().Name != "a" {
			t.Fatal("not at the start")
		}
	})
}

func TestAChangedFileIsRefused(t *testing.T) {
	m, path := byHand(), filepath.Join(t.TempDir(), "run.json")
	m.Pass("")
	if err := safefile.Write(path, m.Write); err != nil {
		t.Fatal(err)
	}
	saved, _ := os.ReadFile(path)
	for message, edit := range map[string][2]string{"not a saved run": {`"marks"`, `"other"`},
		"does not come next": {`"test": "T1"`, `"test": "T3"`}, "has the status": {`"passed"`, `"fine"`}} {
		if err := os.WriteFile(path, bytes.ReplaceAll(saved, []byte(edit[0]), []byte(edit[1])), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := OpenManual(path); err == nil || !strings.Contains(err.Error(), message) {
			t.Errorf("%s: %v", message, err)
		}
	}
}
