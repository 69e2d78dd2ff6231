package scaffold

import (
	"encoding/json"
	"go/token"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"eventour/app"
	"eventour/app/internal/testfiles"
	"eventour/app/project"
	"eventour/prioritize/suite"
)

func contents(t *testing.T, dir string) map[string]string {
	files := map[string]string{}
	check(t, filepath.WalkDir(dir, func(path string, entry os.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[filepath.ToSlash(path[len(dir)+1:])] = string(testfiles.Read(t, path))
		}
		return err
	}))
	return files
}

func TestOnlyGeneratedFilesAreReplaced(t *testing.T) {
	a := example(t, "bank")
	for _, language := range languages {
		dir := t.TempDir()
		scaffold(t, a, language.Name, dir)
		want := contents(t, dir)
		for _, f := range language.files {
			if isGenerated([]byte(want[f.path])) == f.own {
				t.Errorf("%s is marked wrongly", f.path)
			}
			write(t, filepath.Join(dir, f.path), want[f.path]+"\n")
			if f.own {
				want[f.path] += "\n"
			}
		}
		delete(want, "README.md")
		check(t, os.Remove(filepath.Join(dir, "README.md")))
		if report := scaffold(t, a, language.Name, dir); report.Fresh || report.Stubs != "" || report.Unused != nil {
			t.Errorf("%s: %+v", language.Name, report)
		}
		if !maps.Equal(contents(t, dir), want) || LanguageIn(dir) != language {
			t.Errorf("%s: the second scaffold differs, or is not recognised", language.Name)
		}
	}
}

func TestAFileInTheWayStopsEverything(t *testing.T) {
	dir := t.TempDir()
	write(t, filepath.Join(dir, "test_model.py"), "def test_mine(): pass\n")
	_, err := Write(t.Context(), example(t, "shop"), languages[0], dir)
	testfiles.Refused(t, err, "test_model.py", "not generated")
	if files := contents(t, dir); len(files) != 1 || !strings.Contains(files["test_model.py"], "mine") {
		t.Errorf("the folder now has %q", files)
	}
}

func TestStepsInsideAModuleGetNoneOfTheirOwn(t *testing.T) {
	dir := t.TempDir()
	write(t, filepath.Join(dir, "go.mod"), "module shop\n")
	scaffold(t, example(t, "shop"), "go", filepath.Join(dir, "a", "b"))
	if _, made := contents(t, dir)["a/b/go.mod"]; made {
		t.Error("there is a second go.mod")
	}
}

func TestAChangeOfTheModelIsReported(t *testing.T) {
	before := example(t, "bank")
	text, err := json.Marshal(before.Project)
	check(t, err)
	var changed project.Project
	check(t, json.Unmarshal([]byte(strings.NewReplacer("enquire", "showBalance", "pin", "code").Replace(string(text))), &changed))
	after, err := app.Generate(t.Context(), &changed, nil)
	check(t, err)
	for _, language := range languages {
		dir := t.TempDir()
		scaffold(t, before, language.Name, dir)
		r := scaffold(t, after, language.Name, dir)
		got := strings.ToLower(strings.Join(slices.Concat(r.Missing, []string{"|"}, r.Changed, []string{"|"}, r.Unused), " "))
		if strings.ReplaceAll(got, "_", "") != "showbalance | open unlock | enquire" {
			t.Errorf("%s: %s", language.Name, got)
		}
	}
}

func TestAStubHasTheModelsWordsAndTypes(t *testing.T) {
	for name, wanted := range map[string][]string{
		"shop": {"def add_to_cart(self) -> None:", "Expect: The cart shows one more item", "def enter_credentials("},
		"bank": {"def withdraw(self, amount: int) -> Answer:", `"Paid" with balance - amount, if amount <= balance`, "1 to 1000000"},
	} {
		dir := t.TempDir()
		scaffold(t, example(t, name), "python", dir)
		for _, want := range wanted {
			if steps := contents(t, dir)["steps.py"]; !strings.Contains(steps, want) || strings.Contains(steps, "def log_in") {
				t.Errorf("%q is not in %s", want, steps)
			}
		}
	}
}

func TestIdentifiersAreValidDistinctAndIndependentOfOrder(t *testing.T) {
	golang, err := LanguageNamed("Go")
	check(t, err)
	text := rapid.OneOf(rapid.StringMatching(`[aAb1 _ßǅ]{0,3}`), rapid.String(), rapid.SampledFrom([]string{"set up", "SetUpStep", "step 1", "1"}))
	thing := rapid.Custom(func(t *rapid.T) named {
		return named{text.Draw(t, "name"), text.Draw(t, "graph"), text.Draw(t, "id")}
	})
	rapid.Check(t, func(t *rapid.T) {
		things := rapid.SliceOfDistinct(thing, rapid.ID).Draw(t, "things")
		names, seen := golang.functions.identifiers(things), map[string]bool{"SetUp": true}
		for _, name := range names {
			if seen[name] || !token.IsIdentifier(name) || !token.IsExported(name) {
				t.Fatalf("%q among %q", name, names)
			}
			seen[name] = true
		}
		slices.Reverse(things)
		slices.Reverse(names)
		if reversed := golang.functions.identifiers(things); !slices.Equal(reversed, names) {
			t.Fatalf("%q in the other order are %q", names, reversed)
		}
	})
}

func TestWhatALanguageCannotHoldIsRefused(t *testing.T) {
	one := func(step suite.Step, tests, length int) *app.Analysis {
		s := &suite.Suite{Steps: []suite.Step{step}, Tests: slices.Repeat([]suite.Test{{ID: "T1", Steps: make([]int32, length)}}, tests)}
		return app.FromSuite(s, project.Options{})
	}
	for _, c := range []struct {
		language, want string
		a              *app.Analysis
	}{
		{"python", "limit for a test project", one(suite.Step{Name: "a"}, maxTests+1, 1)},
		{"python", "has no tests", one(suite.Step{Name: "a"}, 0, 1)},
		{"java", "limit in Java", one(suite.Step{Name: "a"}, 1, maxJavaTestSteps+1)},
		{"java", "limit in Java", one(echoes(raw(strings.Repeat("a", maxJavaString)), nil), 1, 1)},
		{"typescript", "9007199254740993", one(returning("[9007199254740993]", "0"), 1, 1)},
	} {
		language, err := LanguageNamed(c.language)
		check(t, err)
		_, err = Write(t.Context(), c.a, language, t.TempDir())
		testfiles.Refused(t, err, c.want)
	}
}
