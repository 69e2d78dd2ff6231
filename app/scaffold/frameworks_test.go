package scaffold

import (
	"bytes"
	"encoding/xml"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jstemmer/go-junit-report/v2/junit"
	"github.com/jstemmer/go-junit-report/v2/parser/gotest"

	"eventour/app"
	"eventour/app/format/suitefile"
	"eventour/app/internal/testfiles"
	"eventour/app/run"
	"eventour/prioritize/suite"
)

// A framework runs a project with the real tool.
type framework struct {
	// test runs the tests in a folder, and leaves results.xml there, which says whether they fail. It returns the adapter's command.
	test func(t *testing.T, dir string) (adapter []string)
	// unwritten is the body of a stub. The others are bodies to put in its place; see [scripted].
	unwritten, event, say, echo string
	// imports replaces its first string in the steps file by its second.
	imports [2]string
}

var frameworks = map[string]framework{
	"python": {
		test: func(t *testing.T, dir string) []string {
			need(t, "/usr/bin/pytest-3")
			_, _ = command(t, dir, "/usr/bin/pytest-3", "--junitxml=results.xml")
			return []string{"/usr/bin/python3", "eventour.py"}
		},
		unwritten: "raise Unwritten",
		event:     `print("noise")`,
		echo:      `return Answer("echo", value)`,
		say: `r = json.loads(reply)
        if "attach" in r: attach(r["attach"])
        if "refused" in r: raise Refused
        assert "message" not in r, r["message"]
        return Answer(r["output"], r.get("returns"))`,
		imports: [2]string{"from typing", "import json\nfrom typing"},
	},
	"typescript": {
		test: func(t *testing.T, dir string) []string {
			linkNodeModules(t, dir)
			if out, err := command(t, dir, "node_modules/.bin/tsc"); err != nil {
				t.Errorf("the types are wrong: %s", out)
			}
			_, _ = command(t, dir, "node_modules/.bin/playwright", "test")
			return []string{"node", "eventour/adapter.mjs"}
		},
		unwritten: "throw new Unwritten();",
		event:     `console.log('noise');`,
		echo:      `return { output: 'echo', returns: value };`,
		say: `const r = JSON.parse(reply);
    if (r.attach) attach(r.attach);
    if (r.refused) throw new Refused();
    expect.soft(r.message, r.message).toBeUndefined();
    return { output: r.output ?? '', returns: r.returns };`,
		imports: [2]string{"constructor(readonly page: Page) {}", ""},
	},
	"go": {
		test: func(t *testing.T, dir string) []string {
			out, _ := command(t, dir, "go", "test", "-v")
			report, err := gotest.NewParser().Parse(strings.NewReader(out))
			check(t, err)
			text, err := xml.Marshal(junit.CreateFromReport(report, ""))
			check(t, err)
			write(t, filepath.Join(dir, "results.xml"), string(text))
			return []string{"go", "run", "."}
		},
		unwritten: "return (Answer{}, )?ErrUnwritten",
		event:     `fmt.Println("noise"); return nil`,
		echo:      `return Answer{"echo", value}, nil`,
		say: `var r struct { Output, Message, Attach string; Refused bool; Returns json.RawMessage }
	if err := json.Unmarshal([]byte(reply), &r); err != nil { return Answer{}, err }
	if r.Attach != "" { Attach(r.Attach) }
	if r.Refused { return Answer{}, fmt.Errorf("no: %w", ErrRefused) }
	if r.Message != "" { panic(r.Message) }
	if r.Returns == nil { return Answer{Output: r.Output}, nil }
	return Answer{r.Output, r.Returns}, nil`,
		imports: [2]string{"package main", "package main\nimport (\"encoding/json\"; \"fmt\")"},
	},
	"java": {
		test: func(t *testing.T, dir string) []string {
			need(t, "/usr/share/java/junit-platform-console.jar", "/usr/share/java/gson.jar")
			path := "classes:src/test/resources"
			for name := range strings.FieldsSeq("gson junit-jupiter-api junit-jupiter-engine junit-platform-commons junit-platform-console " +
				"junit-platform-engine junit-platform-launcher junit-platform-reporting opentest4j opentest4j-reporting-events " +
				"opentest4j-reporting-schema picocli apiguardian-api") {
				path += ":/usr/share/java/" + name + ".jar"
			}
			const quickStart = "-XX:TieredStopAtLevel=1"
			if out, err := command(t, dir, "javac", "-J"+quickStart, "-encoding", "UTF-8", "-cp", path, "-d", "classes",
				javaDir+"Eventour.java", javaDir+"ModelTest.java", javaDir+"Steps.java"); err != nil {
				t.Fatalf("javac: %v: %s", err, out)
			}
			_, _ = command(t, dir, "java", quickStart, "-cp", path, "org.junit.platform.console.ConsoleLauncher", "-c", "eventour.ModelTest", "--reports-dir", ".")
			check(t, os.Rename(filepath.Join(dir, "TEST-junit-jupiter.xml"), filepath.Join(dir, "results.xml")))
			return []string{"java", quickStart, "-cp", path, "eventour.Eventour"}
		},
		unwritten: "throw new Unwritten();",
		event:     `System.out.println("noise");`,
		echo:      `return new Answer("echo", value);`,
		say: `var r = com.google.gson.JsonParser.parseString(reply).getAsJsonObject();
        if (r.has("attach")) Eventour.attach(java.nio.file.Path.of(r.get("attach").getAsString()));
        if (r.has("refused")) throw new Refused();
        assert !r.has("message") : r.get("message");
        return new Answer(r.get("output").getAsString(), r.get("returns"));`,
	},
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, path, content string) {
	t.Helper()
	check(t, os.WriteFile(path, []byte(content), 0o600))
}

// edit replaces the first of some text in a file.
func edit(t *testing.T, path, old, replacement string) {
	t.Helper()
	text := testfiles.Read(t, path)
	if !bytes.Contains(text, []byte(old)) {
		t.Fatalf("%s lacks %q", path, old)
	}
	write(t, path, strings.Replace(string(text), old, replacement, 1))
}

func need(t *testing.T, paths ...string) {
	t.Helper()
	for _, path := range paths {
		if _, err := os.Stat(path); err != nil {
			t.Skipf("%s is missing; make test installs it", path)
		}
	}
}

func linkNodeModules(t *testing.T, dir string) {
	t.Helper()
	cache, err := os.UserCacheDir()
	check(t, err)
	modules := filepath.Join(cache, "eventour", "npm", "node_modules")
	need(t, filepath.Join(modules, "@playwright", "test"))
	check(t, os.Symlink(modules, filepath.Join(dir, "node_modules")))
}

// command returns all that a program writes, which is logged if the test fails.
func command(t *testing.T, dir, name string, args ...string) (string, error) {
	cmd := exec.CommandContext(t.Context(), name, args...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	t.Cleanup(func() {
		if t.Failed() {
			t.Logf("%s: %v\n%s", name, err, out[max(0, len(out)-3000):])
		}
	})
	return string(out), err
}

func scaffold(t *testing.T, a *app.Analysis, language, dir string) *Report {
	t.Helper()
	l, err := LanguageNamed(language)
	check(t, err)
	report, err := Write(t.Context(), a, l, dir)
	check(t, err)
	return report
}

func example(t *testing.T, name string) *app.Analysis {
	t.Helper()
	p, err := app.OpenExample(name)
	check(t, err)
	a, err := app.Analyze(t.Context(), p, nil)
	check(t, err)
	return a
}

// readBack fails unless the results of all the tests are read with no doubt about any.
func readBack(t *testing.T, dir string, s *suite.Suite) []suite.Result {
	t.Helper()
	results, warnings, err := suitefile.ReadResults(filepath.Join(dir, "results.xml"), s)
	if err != nil || len(warnings) > 0 {
		t.Fatalf("reading the results: %v %q", err, warnings)
	}
	return results
}

func runAdapter(t *testing.T, dir string, adapter []string, s *suite.Suite) []suite.Result {
	t.Helper()
	results, err := run.Run(t.Context(), &run.Adapter{Command: adapter, Dir: dir, Timeout: 4 * run.DefaultTimeout}, s, run.Options{})
	check(t, err)
	return results
}
