package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"eventour/app/run"
)

// manualPages returns the text of each page, by its absolute path.
func manualPages(t *testing.T) map[string]string {
	root, _ := filepath.Abs("../..")
	paths, _ := filepath.Glob(filepath.Join(root, "docs", "*.md"))
	pages := map[string]string{}
	for _, path := range append(paths, filepath.Join(root, "README.md"), filepath.Join(root, "CHANGELOG.md")) {
		pages[path] = readFile(t, path)
	}
	return pages
}

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	link, heading, punctuation := regexp.MustCompile(`\]\(([^):#\s]*)(?:#([^)]+))?\)`), regexp.MustCompile(`(?m)^#+ (.*)`), regexp.MustCompile(`[^\pL\d _-]`)
	pages, linked := manualPages(t), map[string]bool{}
	for path, text := range pages {
		for _, found := range link.FindAllStringSubmatch(text, -1) {
			target := path
			if found[1] != "" {
				target = filepath.Join(filepath.Dir(path), found[1])
			}
			linked[target] = linked[target] || filepath.Base(path) == "README.md"
			_, err := os.Stat(target)
			if err != nil || found[2] != "" && !slices.ContainsFunc(heading.FindAllStringSubmatch(pages[target], -1), func(h []string) bool {
				return strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(h[1]), ""), " ", "-") == found[2]
			}) {
				t.Errorf("%s links to %s", filepath.Base(path), found[0][1:])
			}
		}
	}
	for path := range pages {
		if !linked[path] && filepath.Base(path) != "README.md" {
			t.Errorf("the README does not list %s", filepath.Base(path))
		}
	}
}

// Each page's commands run in order in a folder of its own, with small stand-ins for the reader's files and adapter.
func TestTheManualsCommandsRun(t *testing.T) {
	command := regexp.MustCompile(`(?m)^ {4}eventour ([^#|\n]*)`)
	bundled := map[string]string{
		"returns.drawio":      readFile(t, "../format/drawio/testdata/returns.drawio"),
		"redis.eventour.json": readFile(t, "../run/example/redis/redis.eventour.json"),
	}
	for path, text := range manualPages(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			r := reader{t, bundled}
			t.Chdir(t.TempDir())
			for _, line := range command.FindAllStringSubmatch(text, -1) {
				args, err := run.SplitCommand(strings.ReplaceAll(strings.ReplaceAll(line[1], "../", ""), "--explore 10s", "--explore 0.1s"))
				if err != nil {
					t.Fatal(err)
				}
				got := eventour(r.prepare(args)...)
				// The stand-ins have no kept suite, mutants that survive, and an arrow to mend.
				mayFail := slices.ContainsFunc(args, func(arg string) bool { return arg == "--check" || arg == "--min-score" || arg == "returns.drawio" })
				if got.status != 0 && (got.status != statusFailed || !mayFail) {
					t.Errorf("eventour %s: status %d: %s", line[1], got.status, got.stderr)
				}
			}
		})
	}
}

// A reader has the files that the manual speaks of.
type reader struct {
	*testing.T
	bundled map[string]string
}

// prepare makes the files that a command reads, and puts the model itself in place of an adapter.
func (r reader) prepare(args []string) []string {
	end := slices.Index(append(args, "--"), "--")
	model := args[min(1, end-1)]
	if slices.ContainsFunc(args, func(arg string) bool { return arg == "./..." || arg == "calendar" }) {
		r.makeModule()
	}
	for i, arg := range args[:end] {
		switch {
		case i == 0:
		case args[i-1] == "-o" || args[0] == "convert" && i == 2:
			if !strings.HasSuffix(arg, "tests") {
				_ = os.Remove(arg)
			}
		case args[i-1] != "--save-coverage":
			r.makeFile(arg, args)
		}
	}
	if end == len(args) {
		return args
	} else if model == "sample.json" {
		model = "example:microwave"
	}
	return against(model, args[:end]...)
}

func (r reader) write(name, text string) {
	if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil || os.WriteFile(name, []byte(text), 0o600) != nil {
		r.Fatal(name, "cannot be written")
	}
}

var readersTexts = map[string]string{
	"tests.txt":    "open pay\nopen cancel\nopen open pay\n",
	"tests.csv":    "id,steps\nA,open; pay\nB,open; cancel\n",
	"faults.csv":   "test,fault\n1,f1\n2,f2\n3,f1\n",
	"coverage.txt": "a b\na c\na b d\n",
	"visits.csv":   "case,activity,timestamp\n1,Browse the catalogue,2026-03-01 10:00\n2,Browse the catalogue,2026-03-01 11:00\n",
}

var readersModels = map[string]string{"shop": "shop", "old": "shop", "new": "shop", "bank": "bank", "oven": "microwave", "microwave": "microwave",
	"checkout": "checkout", "orders": "orders"}

func (r reader) makeFile(name string, args []string) {
	_, err := os.Stat(name)
	there, plain := err == nil, strings.TrimPrefix(name, "my-")
	switch example := readersModels[strings.TrimSuffix(name, ".eventour.json")]; {
	case name == "sample.json" && args[1] != name:
		succeed(r.T, "sample", args[1], "-o", name, "--force")
	case slices.Contains([]string{"results.xml", "results.json", "run.json", "filled-in.xlsx", "monday.xml", "tuesday.xml"}, name):
		tested := args[1]
		if slices.Contains(args, "--sample") {
			tested = "sample.json"
		}
		marks := "test,status\n"
		for _, test := range asJSON[jsonSuite](r.T, "rank", tested).Tests {
			marks += fmt.Sprintf("%q,passed\n", test.ID)
		}
		r.write("marks.csv", marks)
		succeed(r.T, "verdict", tested, "marks.csv", "-o", name, "--force")
	case there:
	case example != "" && strings.HasSuffix(name, ".eventour.json"):
		succeed(r.T, "convert", "example:"+example, name)
	case name == "tests.json" || name == "tests.xlsx":
		succeed(r.T, "generate", "example:shop", "-o", name)
	case r.bundled[name] != "":
		r.write(name, r.bundled[name])
	case readersTexts[plain] != "":
		r.write(name, readersTexts[plain])
	}
}

// makeModule has an old version of a package both in a folder and in git.
func (r reader) makeModule() {
	if _, err := os.Stat("go.mod"); err == nil {
		return
	}
	const code = "package calendar\n\nfunc Leap(year int) bool { return year%%4 == 0%s }\n"
	r.write("go.mod", "module example.com/m\n\ngo 1.26\n")
	r.write("calendar/calendar.go", fmt.Sprintf(code, ""))
	r.write("calendar/calendar_test.go", "package calendar\n\nimport \"testing\"\n\nfunc TestLeap(t *testing.T) {\n\tif !Leap(2024) {\n\t\tt.Fail()\n\t}\n}\n")
	for _, args := range [][]string{{"init", "-b", "main"}, {"add", "."}, {"commit", "-m", "Start"}} {
		_ = git(r.T, args...)
	}
	r.write("old/calendar/calendar.go", fmt.Sprintf(code, ""))
	r.write("calendar/calendar.go", fmt.Sprintf(code, " && year != 1900"))
}
