package cli

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const (
	teamTests = "ID,Title,Steps\nC1,Buy,\"1. Open\n2. Add\n3. Pay\"\nC2,Buy two,\"1. Open\n2. Add\n3. Add\n4. Pay\"\nC3,Look,\"1. Open\n2. Leave\"\n"
	teamLog   = "case,activity,timestamp\n1,Open,1\n1,Leave,2\n2,Open,1\n2,Leave,2\n3,Open,1\n3,Pay,2\n"
)

func TestLearntTestsKeepTheirIDsAndTheLogOrdersThem(t *testing.T) {
	tests, log := tempFile(t, "team.csv", teamTests), tempFile(t, "log.csv", "case,activity\n1,Open\n1,Leave\n")
	out := filepath.Join(t.TempDir(), "team.eventour.json")
	if said := succeed(t, "learn", tests, log, "-o", out); !strings.Contains(said, "1 of 3 tests (C1)") || !strings.Contains(said, "2 tests of 6 steps in place of 3 tests of 9") {
		t.Error(said)
	}
	if ids := asJSON[jsonSuite](t, "generate", out).ids(); !slices.Equal(ids, []string{"C1", "C2", "C3"}) {
		t.Errorf("the project has the tests %q", ids)
	}
	if first := asJSON[jsonSuite](t, "rank", out).ids()[0]; first != "C3" {
		t.Errorf("%s comes before the test that the users take", first)
	}
	succeed(t, "update", out, "--check")
	if again := eventour("learn", tests, "-o", out); again.status != statusUsage || !strings.Contains(again.stderr, "--force") {
		t.Errorf("a project was replaced: %+v", again)
	}
	succeed(t, "learn", log, "-o", out, "--force")
	if _, err := os.Stat(strings.TrimSuffix(out, ".json") + ".old"); err != nil || len(asJSON[jsonSuite](t, "generate", out).Tests) != 1 {
		t.Errorf("the earlier tests were not set aside: %v", err)
	}
}

func TestLearnAgainstAModel(t *testing.T) {
	tests, log, folder := tempFile(t, "team.csv", teamTests), tempFile(t, "log.csv", teamLog), t.TempDir()
	model, gap, copied := filepath.Join(folder, "m.eventour.json"), filepath.Join(folder, "gap.json"), filepath.Join(folder, "copy.eventour.json")
	succeed(t, "learn", tests, "-o", model)
	found := asJSON[struct {
		FittingCases int
		Forbidden    []struct{ What string }
		Uncovered    []struct{ Name string }
	}](t, "learn", log, model, "--gap", gap)
	if found.FittingCases != 2 || len(found.Forbidden) != 1 || len(found.Uncovered) != 3 || asJSON[jsonSuite](t, "generate", gap).steps() != 4 {
		t.Errorf("got %+v", found)
	}
	if out := eventour("learn", log, model, "--check"); out.status != statusFailed || !strings.Contains(out.stdout, "“Pay” follows “Open”") {
		t.Errorf("got %+v", out)
	}
	more := tempFile(t, "more.feature", "Feature: F\n@TC-9\nScenario: Three\nWhen open\nAnd add\nAnd add\nAnd add\nAnd pay\n")
	succeed(t, "learn", model, log, more, "-o", copied)
	if strings.Contains(readFile(t, model), "usage") {
		t.Error("the model was changed, and not its copy")
	}
	succeed(t, "learn", model, log, more, tests, "--update")
	for _, path := range []string{model, copied} {
		if ids := asJSON[jsonSuite](t, "generate", path).ids(); !slices.Equal(ids, []string{"C1", "C2", "C3", "TC-9"}) || !strings.Contains(readFile(t, path), `"usage": 3`) {
			t.Errorf("%s has the tests %q and reads %s", path, ids, readFile(t, path))
		}
	}
}

func TestLearnSaysWhatIsWrongWithItsFlags(t *testing.T) {
	tests := tempFile(t, "team.csv", teamTests)
	for want, args := range map[string][]string{
		"also name the tests": {"example:shop"},
		"both models":         {tests, "example:shop", "example:hotel"},
		"need a model":        {tests, "--update"},
		"are for drawing":     {tests, "example:shop", "--merge"},
		"no project file":     {tests, "example:shop", "--update"},
		"would overwrite":     {tests, "example:shop", "--gap", tests},
	} {
		if out := eventour(append([]string{"learn"}, args...)...); out.status != statusUsage || !strings.Contains(out.stderr, want) {
			t.Errorf("%q: got %+v", args, out)
		}
	}
}

func TestAFolderOfFeaturesOpensWithItsSubfolders(t *testing.T) {
	top := tempFile(t, "login.feature", "Feature: A\nScenario: One\nWhen a\n")
	below := filepath.Join(filepath.Dir(top), "cart")
	if err := errors.Join(os.Mkdir(below, 0o700), os.WriteFile(filepath.Join(below, "pay.feature"), []byte("Feature: B\nScenario: Two\nWhen b\n"), 0o600)); err != nil {
		t.Fatal(err)
	}
	if ids := asJSON[jsonSuite](t, "generate", filepath.Dir(top)).ids(); !slices.Equal(ids, []string{"login-1", "pay-1"}) {
		t.Errorf("got %q", ids)
	}
}
