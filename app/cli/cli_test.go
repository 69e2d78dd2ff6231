package cli

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/alecthomas/kong"
)

const unfinished = `{"format": 1, "name": "U", "graphs": [{"name": "U", "events": [{"id": "a"}, {"id": "lost"}],
	"arcs": [{"from": "[", "to": "a"}, {"from": "a", "to": "]"}]}]}`

func TestWrongUsageSaysWhy(t *testing.T) {
	suite := tempFile(t, "tests.txt", "a b\nb c\n")
	out := func(name string) string { return filepath.Join(t.TempDir(), name) }
	for want, args := range map[string][]string{
		"the commands are":         {"genrate", "example:shop"},
		`named "rnak"`:             {"rnak"},
		"generate --help":          {"generate"},
		"no such file":             {"rank", "missing.mxe"},
		"the examples are":         {"rank", "example:nothing"},
		"write example:hotel":      {"rank", "hotel"},
		`"1,5" is not a whole`:     {"rank", "example:shop", "--length", "1,5"},
		"value must follow":        {"rank", "example:shop", "--length"},
		"--model: a value must":    {"rank", "example:shop", "--model"},
		"--timeout: a value must":  {"run", "example:shop", "--timeout"},
		"--output: a value must":   {"rank", "example:shop", "-o", "--by", "gain"},
		"put -- before":            {"run", "example:shop", "./adapter", "--headless"},
		"is no project":            {"generate", "example:shop", "-o", out("shop.eventour.json")},
		"no order named":           {"rank", "example:shop", "--by", "best"},
		"no model named":           {"rank", "example:shop", "--model", "Shoe"},
		"--length must be":         {"generate", "example:shop", "--length", "0"},
		"--clusters must be":       {"cluster", "example:shop", "--clusters", "-2"},
		"are for machines":         {"generate", "example:shop", "--method", "wp"},
		"a suite already":          {"rank", suite, "--length", "3"},
		"each of the 13":           {"rank", "example:shop", "--weights", "1,2"},
		"0 or more":                {"rank", "example:shop", "--weights", "x1=NaN"},
		"the attributes are":       {"rank", "example:shop", "--weights", "x99=1"},
		"--format takes":           {"attributes", "example:shop", "--format", "gherkin"},
		"names no format":          {"rank", "example:shop", "-o", out("tests.pdf")},
		"would overwrite":          {"rank", suite, "-o", suite},
		"only a model":             {"convert", suite, out("tests.dot")},
		"folder does not exist":    {"rank", "example:shop", "-o", out("no/tests.csv")},
		"limit":                    {"generate", "example:hotel", "--limit", "10"},
		"window takes no flags":    {"example:shop", "-o", out("tests.csv")},
		"commands work without it": {},
	} {
		got := eventour(args...)
		if got.status != 2 || got.stdout != "" || !strings.Contains(got.stderr, want) {
			t.Errorf("eventour %q gave %+v, want status 2 and %q", args, got, want)
		}
	}
	if readFile(t, suite) != "a b\nb c\n" {
		t.Error("the input was changed")
	}
}

func TestModelWithErrors(t *testing.T) {
	path := tempFile(t, "u.eventour.json", unfinished)
	if got := eventour("check", path); got.status != 1 || !strings.Contains(got.stdout, `"lost"`) {
		t.Errorf("check gave %+v", got)
	}
	target := tempFile(t, "tests.csv", "old")
	if got := eventour("rank", path, "-o", target); got.status != 1 || !strings.Contains(got.stderr, `"lost"`) || readFile(t, target) != "old" {
		t.Errorf("rank gave %+v", got)
	}
	// An unfinished model can still be converted.
	copied := filepath.Join(t.TempDir(), "u.dot")
	succeed(t, "convert", path, copied)
	if got := eventour("check", copied, "--format", "json"); got.status != 1 || !strings.Contains(got.stdout, `"node": "lost"`) {
		t.Errorf("check of the copy gave %+v", got)
	}
}

func TestWithoutAWindowTheTestsArePrinted(t *testing.T) {
	got := eventour("example:hotel")
	if got.status != 0 || !strings.Contains(got.stderr, "window cannot open") || got.stdout != succeed(t, "rank", "example:hotel") {
		t.Errorf("got %+v", got)
	}
}

func TestInterruptLeavesNoFile(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	folder := t.TempDir()
	got := eventourWith(ctx, "", "rank", "example:hotel", "-o", filepath.Join(folder, "tests.csv"))
	if left, _ := os.ReadDir(folder); got.status != 130 || len(left) > 0 {
		t.Errorf("got %+v, and files %v", got, left)
	}
}

func TestVersion(t *testing.T) {
	if got := succeed(t, "--version"); got != "eventour 9.8.7\n" {
		t.Errorf("got %q", got)
	}
}

// Examples run in order in an empty folder. Those that need the reader's own files or a window are only parsed.
func TestExamplesInHelp(t *testing.T) {
	example := regexp.MustCompile(`(?m)^ {4}eventour([^|\n]*)`)
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range strings.Fields(succeed(t, completeWord)) {
		help := succeed(t, name, "--help")
		for _, line := range example.FindAllStringSubmatch(help, -1) {
			if _, err := kong.Must(&commands{}, formatVars(), optionFlags(new(settings)), kong.Vars{"version": "", "orders": ""}).Parse(strings.Fields(line[1])); err != nil {
				t.Errorf("%s: %v", line[0], err)
			}
		}
		help, _, _ = strings.Cut(help, "With files of your own:")
		lines := example.FindAllStringSubmatch(help, -1)
		if len(lines) == 0 {
			t.Errorf("the help of %s has no example", name)
		}
		t.Chdir(t.TempDir())
		for _, line := range lines {
			args := strings.Fields(line[1])
			if at := slices.Index(args, "--"); at >= 0 {
				args[at+1] = self
			}
			if name != "open" && name != "evaluate" && name != "mutants" {
				succeed(t, args...)
			}
		}
	}
}

func TestInterruptDoesNotWaitForTheReader(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	_, err := load(&call{ctx: ctx, bar: &progressBar{}}, func() (int, error) {
		cancel()
		<-t.Context().Done()
		return 0, nil
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestNumbersAsPeopleTypeThem(t *testing.T) {
	want := succeed(t, "generate", "example:hotel", "--max-length", "16")
	if succeed(t, "generate", "example:hotel", "--max-length", "016", "--limit", "1,000") != want {
		t.Error("016 is not read as 16")
	}
}

func TestUnusedCoverageIsNamed(t *testing.T) {
	coverage := tempFile(t, "coverage.txt", "f\ng\nf g\n")
	for by, warned := range map[string]bool{"fcm": true, "total": false} {
		if got := eventour("rank", "example:shop", "--coverage", coverage, "--by", by); strings.Contains(got.stderr, "no notice") != warned {
			t.Errorf("%s gave %+v", by, got)
		}
	}
}

func TestLongRowsWrapUnderTheirColumn(t *testing.T) {
	const table = "T1  12  open → 日本語 → pay now\nabc  1  2  3  4  5  6  7  8\n\nA summary of rather many words.\n"
	const want = "T1  12  open →\n        日本語 → pay\n        now\nabc  1  2  3  4  5  6  7  8\n\nA summary of rather\nmany words.\n"
	var got strings.Builder
	if _, err := io.Copy(&wrapper{w: &got, width: 20}, iotest.OneByteReader(strings.NewReader(table))); err != nil || got.String() != want {
		t.Errorf("got %v and\n%s", err, &got)
	}
}

func TestCompletion(t *testing.T) {
	for typed, want := range map[string][]string{
		"ran":                         {"rank"},
		"rank x --by ga":              {"gain"},
		"rank x --by=ga":              {"--by=gain"},
		"help ran":                    {"rank"},
		"rank x -f j":                 {"json", "junit"},
		"generate --max":              {"--max-length"},
		"generate --faulty example:s": {"example:shop"},
		"completion z":                {"zsh"},
		"rank -o ":                    {},
	} {
		got := strings.Fields(succeed(t, append([]string{completeWord}, strings.Split(typed, " ")...)...))
		if !slices.Equal(got, want) {
			t.Errorf("%q completes to %q, want %q", typed, got, want)
		}
	}
}
