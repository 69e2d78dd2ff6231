package cli

import (
	"encoding/json"
	"encoding/xml"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"eventour/app"
	"eventour/app/trace"
	"eventour/prioritize/suite"
)

var resultFiles = []string{"r.json", "r.xml", "r.csv", "r.xlsx"}

type jsonResults struct {
	Results []suite.Result `json:"results"`
}

// outcomes spells what verdict makes of some results, as in "T1 failed, T2 passed", without the tests that did not run.
func outcomes(t *testing.T, model string, files ...string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "joined.json")
	if out := eventour(slices.Concat([]string{"verdict", model, "-o", path}, files)...); out.status == statusUsage {
		return out.stderr
	}
	var spelled []string
	for _, r := range decoded[jsonResults](t, readFile(t, path)).Results {
		if r.Status != suite.Skipped {
			spelled = append(spelled, strings.TrimSpace(fmt.Sprint(r.ID, " ", r.Status, " ", r.System)))
		}
	}
	return strings.Join(spelled, ", ")
}

func requirementsOf(t *testing.T, args ...string) map[string]trace.Requirement {
	t.Helper()
	byName := map[string]trace.Requirement{}
	for _, r := range asJSON[struct{ Requirements trace.Trace }](t, append([]string{"requirements"}, args...)...).Requirements {
		byName[r.Name] = r
	}
	return byName
}

// passedShop writes a result of the given system for each test of the shop.
func passedShop(t *testing.T, name string, system suite.System) string {
	t.Helper()
	text := "test,status,system,seconds\n"
	for _, id := range asJSON[jsonSuite](t, "generate", "example:shop").ids() {
		text += id + ",passed," + string(system) + ",1.5\n"
	}
	path := filepath.Join(t.TempDir(), name)
	succeed(t, "verdict", "example:shop", tempFile(t, "marks.csv", text), "-o", path)
	return path
}

func TestAResultCountsOnlyForTheStepsThatRan(t *testing.T) {
	const changed = "testdata/shop-with-refund.eventour.json"
	for _, name := range resultFiles {
		path := passedShop(t, name, suite.Real)
		if r := requirementsOf(t, "example:shop", "--results", path)["PAY-1"]; r.Passed == 0 {
			t.Errorf("%s gives its own model %+v", name, r)
		}
		out := eventour("requirements", changed, "--results", path)
		if regexp.MustCompile(`REFUND-1 +passed`).MatchString(out.stdout) || !strings.Contains(out.stderr, "other steps") {
			t.Errorf("%s gives the changed model %+v", name, out)
		}
		if out := eventour("verdict", "example:hotel", path); out.status != statusUsage || !strings.Contains(out.stderr, `"Shop"`) {
			t.Errorf("%s gives another model %+v", name, out)
		}
	}
}

func TestOtherToolsResults(t *testing.T) {
	for file, want := range map[string][2]string{
		"results-foreign-ids.csv":       {"example:hotel", "T6 passed, T13 failed"},
		"results-two-columns.csv":       {"example:shop", "T1 failed, T2 passed, T3 passed"},
		"results-error-and-skipped.xml": {"example:hotel", "T1 error"},
	} {
		if got := outcomes(t, want[0], "testdata/"+file); got != want[1] {
			t.Errorf("%s gives %s", file, got)
		}
	}
}

func TestSimulatedRunsAreMarkedAndCountForNoRequirement(t *testing.T) {
	for _, name := range append([]string{"r.md", "r.txt"}, resultFiles...) {
		path := filepath.Join(t.TempDir(), name)
		if out := eventour(against("example:shop", "run", "example:shop", "-o", path)...); out.status != 0 {
			t.Fatalf("%+v", out)
		}
		if !slices.Contains(resultFiles, name) {
			if text := readFile(t, path); !strings.Contains(text, "passed (simulated)") {
				t.Errorf("%s is %s", name, text)
			}
			continue
		}
		if got := outcomes(t, "example:shop", path); strings.Count(got, "passed simulated") != 3 {
			t.Errorf("%s reads back as %s", name, got)
		}
		if r := requirementsOf(t, "example:shop", "--results", path)["PAY-1"]; r.Status() != "covered" || r.Simulated != len(r.Tests) {
			t.Errorf("%s gives %+v", name, r)
		}
		if page := succeed(t, "report", "example:shop", "--results", path); strings.Count(page, ">simulated<") != 3 {
			t.Errorf("the report of %s does not mark each test", name)
		}
	}
}

func TestRequirementsFollowTheSteps(t *testing.T) {
	tests := tempFile(t, "steps.csv", "test,step,requirements\nT1,open,\"BEFORE,AROUND\"\nT1,pay,AT\nT1,leave,\"AFTER,AROUND\"\n")
	for result, want := range map[string]string{
		"failed,2":  "AFTER 0/0/1, AROUND 0/0/1, AT 0/1/0, BEFORE 1/0/0",
		"failed,":   "AFTER 0/1/0, AROUND 0/1/0, AT 0/1/0, BEFORE 0/1/0",
		"blocked,2": "AFTER 0/0/1, AROUND 0/0/1, AT 0/0/1, BEFORE 1/0/0",
		"error,2":   "AFTER 0/0/1, AROUND 0/0/1, AT 0/0/1, BEFORE 0/0/1",
		"passed,":   "AFTER 1/0/0, AROUND 1/0/0, AT 1/0/0, BEFORE 1/0/0",
	} {
		var got []string
		for _, r := range requirementsOf(t, tests, "--results", tempFile(t, "r.csv", "test,status,failed step\nT1,"+result)) {
			got = append(got, fmt.Sprintf("%s %d/%d/%d", r.Name, r.Passed, r.Failed, r.NotRun))
		}
		if slices.Sort(got); strings.Join(got, ", ") != want {
			t.Errorf("%s gives %s", result, got)
		}
	}
}

func TestWorkIsNotReplacedWithoutForce(t *testing.T) {
	folder := t.TempDir()
	mine, plain := filepath.Join(folder, "mine.eventour.json"), filepath.Join(folder, "mine.json")
	succeed(t, "convert", "example:hotel", mine)
	succeed(t, "convert", "example:hotel", plain)
	commands := [][]string{{"convert", "example:shop", mine}, {"convert", "example:shop", plain}, {"rank", "example:shop", "-o", plain},
		{"rank", "example:shop", "-o", tempFile(t, "merged.json", "{\n<<<<<<< ours\n\"graphs\": [")}}
	for _, name := range append([]string{"r.md", "r.txt"}, resultFiles...) {
		commands = append(commands, []string{"rank", "example:shop", "-o", passedShop(t, name, suite.Manual)})
	}
	for _, args := range commands {
		path := args[len(args)-1]
		before := readFile(t, path)
		if out := eventour(args...); out.status != statusUsage || !strings.Contains(out.stderr, "--force") || readFile(t, path) != before {
			t.Errorf("%q gives %+v", args, out)
		}
		if succeed(t, append(args, "--force")...); readFile(t, path) == before {
			t.Errorf("%q --force leaves the file", args)
		}
		if err := os.WriteFile(path, []byte(before), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, f := range suiteFormats() {
		args := []string{"rank", "example:shop", "-f", string(f.Name), "-o", filepath.Join(folder, "export"+f.Extensions[0])}
		succeed(t, args...)
		succeed(t, args...)
	}
}

func TestResultsAreCarriedOver(t *testing.T) {
	filled := filepath.Join(t.TempDir(), "filled.xlsx")
	eventour("verdict", "example:shop", tempFile(t, "marks.csv", "test,status,system\nT1,failed,manual\nT3,passed,simulated\n"), "-o", filled)
	const want = "T1 failed manual, T3 passed simulated"
	for _, name := range resultFiles {
		copied := filepath.Join(t.TempDir(), name)
		if succeed(t, "rank", filled, "-o", copied); outcomes(t, "example:shop", copied) != want {
			t.Errorf("%s has %s", name, outcomes(t, "example:shop", copied))
		}
		if name == "r.xml" {
			continue
		}
		again := filepath.Join(t.TempDir(), "again.json")
		if succeed(t, "convert", copied, again); outcomes(t, "example:shop", again) != want {
			t.Errorf("a copy of %s has %s", name, outcomes(t, "example:shop", again))
		}
	}
	if out := eventour("rank", filled, "-f", "gherkin"); !strings.Contains(out.stderr, "no place for the results") {
		t.Errorf("%+v", out)
	}
}

func TestEveryExamplesTablesReadBackToTheSameSteps(t *testing.T) {
	type fingerprints struct {
		Tests []struct{ ID, Fingerprint string }
	}
	for _, example := range app.Examples() {
		saved := filepath.Join(t.TempDir(), "tests.json")
		succeed(t, "generate", examplePrefix+example.Name, "-o", saved)
		want := decoded[fingerprints](t, readFile(t, saved))
		for _, name := range []string{"tests.csv", "tests.xlsx"} {
			path := filepath.Join(t.TempDir(), name)
			succeed(t, "convert", saved, path)
			if out := eventour("generate", path, "-f", "json"); out.stderr != "" || !slices.Equal(decoded[fingerprints](t, out.stdout).Tests, want.Tests) {
				t.Errorf("%s reads back from %s with other steps: %s", example.Name, name, out.stderr)
			}
		}
	}
}

func TestWhatIsNoSuiteIsRefused(t *testing.T) {
	files := map[string]string{
		"testdata/CartTest.java": "Java", "testdata/xml-without-declaration.xml": "seems to be",
		tempFile(t, "cover.out", "mode: set\na/b.go:3.10,5.2 1 1\n"):                  "cover profile",
		tempFile(t, "tests.md", succeed(t, "rank", "example:shop", "-f", "markdown")): "Markdown export",
		tempFile(t, "tests.txt", succeed(t, "rank", "example:shop")):                  "table for reading",
	}
	for path, want := range files {
		if out := eventour("rank", path); out.status != statusUsage || !strings.Contains(out.stderr, want) {
			t.Errorf("%s gives %+v", path, out)
		}
	}
}

type xmlElement struct {
	XMLName    xml.Name
	Attributes []xml.Attr   `xml:",any,attr"`
	Children   []xmlElement `xml:",any"`
}

// junit10 has what the schema junit-10.xsd lets each element that we write hold. It requires the attributes before "|".
var junit10 = map[string]struct{ attributes, children string }{
	"testsuites": {"| name time tests failures errors", "testsuite"},
	"testsuite":  {"name tests failures errors | time skipped timestamp", "testsuite properties testcase system-out system-err"},
	"properties": {"|", "property"},
	"property":   {"name value |", ""},
	"testcase":   {"name time | classname", "skipped error failure system-out system-err"},
	"failure":    {"| type message", ""}, "error": {"| type message", ""}, "skipped": {"| type message", ""}, "system-out": {"|", ""},
}

func TestJUnitKeepsToItsSchema(t *testing.T) {
	marks := tempFile(t, "marks.csv", "test,status,failed step,seconds\nT1,failed,1,1234.5\nT2,error,,0.25\nT3,passed,,2\n")
	text := eventour("verdict", "example:hotel", marks, "-f", "junit").stdout
	var root xmlElement
	if err := xml.Unmarshal([]byte(text), &root); err != nil || !strings.Contains(text, `time="1234.5"`) || !strings.Contains(text, `time="1236.750"`) {
		t.Fatalf("%v in %s", err, text)
	}
	var check func(xmlElement)
	check = func(e xmlElement) {
		rule := junit10[e.XMLName.Local]
		required, _, _ := strings.Cut(rule.attributes, "|")
		missing := strings.Fields(required)
		for _, a := range e.Attributes {
			if missing = slices.DeleteFunc(missing, func(name string) bool { return name == a.Name.Local }); !slices.Contains(strings.Fields(rule.attributes), a.Name.Local) {
				t.Errorf("%s has the attribute %s", e.XMLName.Local, a.Name.Local)
			}
		}
		if len(missing) > 0 {
			t.Errorf("%s lacks %s", e.XMLName.Local, missing)
		}
		for _, child := range e.Children {
			if check(child); !slices.Contains(strings.Fields(rule.children), child.XMLName.Local) {
				t.Errorf("%s holds %s", e.XMLName.Local, child.XMLName.Local)
			}
		}
	}
	check(root)
}

func decoded[T any](t *testing.T, text string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatal(err)
	}
	return value
}
