package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// goPackage has a test that covers both branches of Sign, one that covers one, and one that fails.
func goPackage(t *testing.T) string {
	dir := filepath.Dir(tempFile(t, "go.mod", "module example.com/sign\n\ngo 1.22\n"))
	for name, text := range map[string]string{
		"sign.go": "package sign\n\nfunc Sign(n int) int {\n\tif n < 0 {\n\t\treturn -1\n\t}\n\treturn 1\n}\n",
		"sign_test.go": `package sign

import "testing"

func TestOne(t *testing.T) { Sign(1); Sign(2); Sign(3) }

func TestWrong(t *testing.T) { t.Error("Sign(0) =", Sign(0)) }

func TestBoth(t *testing.T) {
	for n := -1; n < 1; n++ {
		Sign(n)
	}
}
`} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestGoTestsAreRunRecordedAndRankedByCoverage(t *testing.T) {
	dir, coverage, saved := goPackage(t), filepath.Join(t.TempDir(), "coverage.txt"), filepath.Join(t.TempDir(), "order.json")
	got := eventour("run", dir+"/...", "--record", "--save-coverage", coverage)
	if got.status != statusFailed || !strings.Contains(got.stdout, "Sign(0) = 1") || !strings.Contains(got.stdout, "2 passed") {
		t.Fatalf("got %+v", got)
	}
	if ids := asJSON[jsonSuite](t, "rank", dir, "--by", "additional", "--coverage", coverage).ids(); ids[0] != "TestBoth" {
		t.Errorf("by coverage: %v", ids)
	}
	succeed(t, "rank", dir, "-o", saved)
	if ids := asJSON[jsonSuite](t, "rank", dir).ids(); ids[0] != "TestWrong" {
		t.Errorf("by the history: %v", ids)
	}
	got = eventour("run", saved, "--code", dir, "--fail-fast")
	if got.status != statusFailed || !strings.Contains(got.stdout, "2 skipped") {
		t.Errorf("got %+v", got)
	}
	for want, args := range map[string][]string{
		"need no adapter":     {"run", dir, "--", "python3"},
		"tests of Go code":    {"run", saved, "--save-coverage", coverage, "--", "python3"},
		"--since":             {"augment", dir},
		"are for models":      {"augment", dir, dir, "--suite", saved},
		"for Go packages":     {"augment", "example:shop", "example:shop", "--allow", "F"},
		"does not have these": {"run", tempFile(t, "other.txt", "a b\n"), "--code", dir},
	} {
		if got := eventour(args...); got.status != statusUsage || !strings.Contains(got.stderr, want) {
			t.Errorf("%v: got %+v", args, got)
		}
	}
}
