package scaffold

import (
	"encoding/json"
	"fmt"
	"maps"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"eventour/app"
	"eventour/app/internal/testfiles"
	"eventour/app/project"
	"eventour/prioritize/suite"
)

// hostile has what ends a string or a comment, or starts code, in any of the languages.
const hostile = "\"\"\" ''' ` ${1} {x} */ \\u000a \\\n\r\u2028\u202e\ufeff\x00 é 日本 😀 %s </x> & \\"

var awkwardNames = []string{hostile, "class", "self", "set up", "constructor", "toString", "wait", "1st", "+", "-", "a b", "a-b", "注文する", "ßx", "page"}

// A script is a suite with what each of its tests must end in. The input say answers with its argument, which is JSON,
// and echo returns its argument.
type script struct {
	suite.Suite
	// failsAt is 0 for a test that passes, and message is a part of a failure's.
	failsAt []int
	message []string
}

func (s *script) add(failsAt int, message string, steps ...suite.Step) {
	test := suite.Test{ID: fmt.Sprint("T", len(s.Tests)+1), Title: hostile, Preconditions: hostile}
	for _, step := range steps {
		test.Steps, s.Steps = append(test.Steps, int32(len(s.Steps))), append(s.Steps, step)
	}
	s.Tests, s.failsAt, s.message = append(s.Tests, test), append(s.failsAt, failsAt), append(s.message, message)
}

func raw(value any) json.RawMessage {
	text, _ := json.Marshal(value)
	return text
}

// says makes a step one that is answered with reply.
func says(reply string, step suite.Step) suite.Step {
	step.Name, step.Input, step.Args = "say", "say", map[string]json.RawMessage{"reply": raw(reply)}
	return step
}

func echoes(value, returns json.RawMessage) suite.Step {
	return suite.Step{Name: "echo", Input: "echo", Args: map[string]json.RawMessage{"value": value}, Output: "echo", Returns: returns}
}

func returning(want, got string) suite.Step {
	return says(`{"output": "ok", "returns": `+got+`}`, suite.Step{Output: "ok", Returns: json.RawMessage(want)})
}

// addMatchCases adds the cases that define [suite.Bindings]. A step that must fail ends a test of its own.
func (s *script) addMatchCases(t *testing.T) {
	var cases []struct {
		Steps []struct {
			Step    suite.Step
			Sent    map[string]json.RawMessage
			Output  string
			Returns json.RawMessage
			Matches bool
		}
	}
	check(t, json.Unmarshal(testfiles.Read(t, "../../prioritize/suite/testdata/matches.json"), &cases))
	for _, c := range cases {
		var passing []suite.Step
		for _, given := range c.Steps {
			for _, name := range slices.Sorted(maps.Keys(given.Sent)) {
				echo := echoes(given.Step.Args[name], given.Sent[name])
				echo.IDs = given.Step.IDs
				passing = append(passing, echo)
			}
			step := says(string(raw(map[string]any{"output": given.Output, "returns": given.Returns})), given.Step)
			if given.Matches {
				passing = append(passing, step)
			} else {
				s.add(len(passing)+1, "", append(slices.Clip(passing), step)...)
			}
		}
		if passing != nil {
			s.add(0, "", passing...)
		}
	}
}

func scripted(t *testing.T) *script {
	s := &script{Suite: suite.Suite{Model: hostile, Guarantee: hostile}}
	var events []suite.Step
	for i, name := range awkwardNames {
		events = append(events, suite.Step{ID: name + strconv.Itoa(i), Name: name, Action: hostile, Expect: hostile})
	}
	events[0].Args = map[string]json.RawMessage{"class": raw(1), "self": raw(2.5), "__proto__": raw(true), "ü": raw(hostile)}
	s.add(0, "", events...)
	// The reply is escaped once more than the rest, so a literal that is written wrongly cannot agree with itself.
	s.add(0, "", says(string(raw(map[string]any{"output": hostile, "returns": []string{hostile}})), suite.Step{Output: hostile, Returns: raw([]string{hostile})}),
		echoes(raw(hostile), raw(hostile)), echoes(raw(true), raw(true)), returning("5", "5.0"), returning("0.3", "0.30000000000000004"),
		returning(`{"a": [1, null], "b": {}}`, `{"b": {}, "a": [1, null]}`), says(`{"refused": true}`, suite.Step{Refused: true}),
		says(`{"output": "any", "returns": 1}`, suite.Step{}), says(`{"output": "ok", "returns": null}`, suite.Step{Output: "ok"}))
	s.add(2, "", events[1], says(`{"output": "no", "attach": "README.md"}`, suite.Step{Output: "ok"}), events[2])
	s.add(1, "", says(`{"refused": true}`, suite.Step{Output: "ok"}))
	s.add(1, "", suite.Step{ID: events[1].ID, Name: events[1].Name, Refused: true})
	s.add(1, "broken", says(`{"message": "broken"}`, suite.Step{Refused: true}))
	for _, pair := range [][2]string{{"1", "true"}, {"5", `"5"`}, {"10000000001", "10000000002"}, {"0.5", "0.5001"}, {"[1]", "[1, 2]"}, {"", "0"}, {"0", "null"}} {
		s.add(1, "", returning(pair[0], pair[1]))
	}
	s.addMatchCases(t)
	s.add(1, "not written yet", suite.Step{Name: "unwritten", Refused: true})
	s.add(2, "Paste this", events[1], suite.Step{Name: "added"})
	return s
}

// writeSteps fills in every stub but that of the event "unwritten".
func writeSteps(t *testing.T, a *app.Analysis, language *Language, dir string) {
	p, err := newPlan(a, language)
	check(t, err)
	fw, path := frameworks[language.Name], filepath.Join(dir, language.StepsFile)
	unwritten := regexp.MustCompile(strings.Replace(fw.unwritten, "()", `\(\)`, 1))
	for _, f := range p.Functions {
		body := map[string]string{"say": fw.say, "echo": fw.echo, "": fw.event}[f.Input]
		if f.Label != "unwritten" {
			edit(t, path, f.Stub, unwritten.ReplaceAllLiteralString(f.Stub, body))
		}
	}
	edit(t, path, fw.imports[0], fw.imports[1])
}

func TestEachFrameworkJudgesAsTheRunnerDoes(t *testing.T) {
	for _, language := range languages {
		t.Run(language.Name, func(t *testing.T) {
			t.Parallel()
			dir, s := t.TempDir(), scripted(t)
			// The model gains its last step after the steps were written.
			earlier := s.Suite
			earlier.Steps, earlier.Tests = s.Steps[:len(s.Steps)-1], s.Tests[:len(s.Tests)-1]
			first := app.FromSuite(&earlier, project.Options{})
			scaffold(t, first, language.Name, dir)
			writeSteps(t, first, language, dir)
			report := scaffold(t, app.FromSuite(&s.Suite, project.Options{}), language.Name, dir)
			if len(report.Missing) != 1 || !strings.EqualFold(report.Missing[0], "added") || report.Changed != nil || report.Unused != nil {
				t.Errorf("after the change: %+v", report)
			}

			adapter := frameworks[language.Name].test(t, dir)
			tested, served := readBack(t, dir, &s.Suite), runAdapter(t, dir, adapter, &s.Suite)
			for n := range s.Tests {
				want := map[bool]suite.Status{true: suite.Passed, false: suite.Failed}[s.failsAt[n] == 0]
				for how, r := range map[string]suite.Result{"as a test": tested[n], "as an adapter": served[n]} {
					if r.Status != want || r.Step != s.failsAt[n] || !strings.Contains(r.Message, s.message[n]) || r.System != suite.Real {
						t.Errorf("%s: got %+v, want %s at step %d with %q", how, r, want, s.failsAt[n], s.message[n])
					}
				}
			}
			if r := tested[2]; r.Expected != "ok" || r.Actual != "no" {
				t.Errorf("a failure was read back as %+v", r)
			}
			if got := tested[2].Attachments; language.Name == "typescript" && !strings.Contains(fmt.Sprint(got), "README") {
				t.Errorf("the attachments were read back as %v", got)
			}
			if got := served[2].Attachments; !slices.Equal(got, []suite.Attachment{{Step: 2, Path: filepath.Join(dir, "README.md")}}) {
				t.Errorf("the attachments are %v", got)
			}
			for _, r := range []suite.Result{tested[len(tested)-1], served[len(served)-1]} {
				if !strings.HasSuffix(strings.Join(strings.Fields(r.Message), " "), strings.Join(strings.Fields(report.Stubs), " ")) {
					t.Errorf("a missing step's message does not end in its stub: %q", r.Message)
				}
			}
		})
	}
}

func failed(results []suite.Result) (failures []string) {
	for _, r := range results {
		if r.Status != suite.Passed {
			failures = append(failures, fmt.Sprint(r.ID, " ", r.Status, " at ", r.Step))
		}
	}
	return failures
}

func copyExample(t *testing.T, name, dir string) {
	check(t, os.CopyFS(dir, os.DirFS(filepath.Join("..", "run", "example", name))))
}

func TestTheBankPassesInPytest(t *testing.T) {
	t.Parallel()
	dir, a := t.TempDir(), example(t, "bank")
	copyExample(t, "bank", dir)
	if report := scaffold(t, a, "python", dir); report.Stubs != "" {
		t.Errorf("the example's steps lack %s", report.Stubs)
	}
	adapter := frameworks["python"].test(t, dir)
	if failures := failed(slices.Concat(readBack(t, dir, a.Ranked), runAdapter(t, dir, adapter, a.Ranked))); failures != nil {
		t.Error(failures)
	}
	var order, want []string
	for _, found := range regexp.MustCompile(`name="test_(T\d+)_`).FindAllSubmatch(testfiles.Read(t, filepath.Join(dir, "results.xml")), -1) {
		order = append(order, string(found[1]))
	}
	for _, test := range a.Ranked.Tests {
		want = append(want, test.ID)
	}
	if !slices.Equal(order, want) {
		t.Errorf("pytest ran %q, want %q", order, want)
	}
}

func TestTheOrdersAPIPassesAndItsFaultsAreFound(t *testing.T) {
	t.Parallel()
	dir, a := t.TempDir(), example(t, "orders")
	copyExample(t, "orders", dir)
	if report := scaffold(t, a, "python", dir); report.Stubs != "" {
		t.Errorf("the example's steps lack %s", report.Stubs)
	}
	adapter := frameworks["python"].test(t, dir)
	if failures := failed(slices.Concat(readBack(t, dir, a.Ranked), runAdapter(t, dir, adapter, a.Ranked))); failures != nil {
		t.Error(failures)
	}
	for _, fault := range []string{"delete", "pay"} {
		if failed(runAdapter(t, dir, append([]string{"env", "ORDERS_FAULT=" + fault}, adapter...), a.Ranked)) == nil {
			t.Errorf("the fault %s passes", fault)
		}
	}
}

func TestTheShopsFaultIsFoundInChromium(t *testing.T) {
	need(t, "/usr/bin/chromium")
	dir, a := t.TempDir(), example(t, "shop")
	copyExample(t, "webshop", dir)
	scaffold(t, a, "typescript", dir)
	edit(t, filepath.Join(dir, "playwright.config.ts"), "// webServer: { command: 'npm start'", "webServer: { command: 'node shop.mjs'")
	free, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	check(t, free.Close())
	t.Setenv("BASE_URL", "http://"+free.Addr().String())

	t.Setenv("SHOP_FAULT", "1")
	adapter := frameworks["typescript"].test(t, dir)
	var want []string
	for _, test := range a.Ranked.Tests {
		at := func(id string) int {
			return slices.IndexFunc(test.Steps, func(i int32) bool { return a.Suite.Steps[i].ID == id })
		}
		if at("login/reject") >= 0 {
			want = append(want, fmt.Sprint(test.ID, " failed at ", at("login/accept")+1))
		}
	}
	if got := failed(readBack(t, dir, a.Ranked)); len(want) == 0 || !slices.Equal(got, want) {
		t.Errorf("with the fault: got %q, want %q", got, want)
	}

	t.Setenv("SHOP_FAULT", "")
	if results := runAdapter(t, dir, adapter, a.Ranked); failed(results) != nil {
		t.Errorf("without the fault: %+v", results)
	}
}

func TestGoTestRepeatsNoCachedPass(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	s := &suite.Suite{Steps: []suite.Step{{Name: "a"}}, Tests: []suite.Test{{ID: "T1", Steps: []int32{0}}}}
	scaffold(t, app.FromSuite(s, project.Options{}), "go", dir)
	edit(t, filepath.Join(dir, "steps.go"), "return ErrUnwritten", "return nil")
	if out, err := command(t, dir, "gofmt", "-l", "."); err != nil || out != "" {
		t.Errorf("gofmt: %s %v", out, err)
	}
	for range 2 {
		if out, err := command(t, dir, "go", "test", "-vet=off", "./..."); err != nil || strings.Contains(out, "cached") {
			t.Fatalf("%v: %s", err, out)
		}
	}
}
