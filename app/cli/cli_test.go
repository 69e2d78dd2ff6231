package cli

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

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

func TestExamplesInHelpParse(t *testing.T) {
	example := regexp.MustCompile(`(?m)^ {4}eventour(.*)$`)
	for _, name := range strings.Fields(succeed(t, completeWord)) {
		lines := example.FindAllStringSubmatch(succeed(t, name, "--help"), -1)
		if len(lines) == 0 {
			t.Errorf("the help of %s has no example", name)
		}
		for _, line := range lines {
			words, _, _ := strings.Cut(line[1], "|")
			if _, err := kong.Must(&commands{}, kong.Vars{"version": "", "orders": ""}).Parse(strings.Fields(words)); err != nil {
				t.Errorf("%s: %v", line[0], err)
			}
		}
	}
}

func TestCompletion(t *testing.T) {
	for typed, want := range map[string][]string{
		"ran":                         {"rank"},
		"rank x --by ga":              {"gain"},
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
