package augment

import (
	"go/format"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/cover"

	"eventour/app/internal/testfiles"
	"eventour/app/model/gocode/internal/codetest"
)

func write(t testing.TB, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestAugmentsAChangedPackage(t *testing.T) {
	dir := codetest.Unpack(t, testfiles.Read(t, "testdata/shop.txtar"))
	now, mark := filepath.Join(dir, "new"), filepath.Join(t.TempDir(), "mark")
	t.Setenv("MARK", mark)
	r, err := Run(t.Context(), Request{Old: filepath.Join(dir, "old"), New: now, Allow: []string{"Touch"}, Seed: 1}, nil)
	if err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	_ = r.WriteText(&text)
	t.Log(text.String(), r.Source)

	if _, err := os.Stat(mark); err == nil {
		t.Error("a function that writes files was called")
	}
	if entries, _ := os.ReadDir(now); len(entries) != 3 {
		t.Errorf("the package's folder has changed: %v", entries)
	}
	var found []string
	for _, f := range r.Findings {
		found = append(found, f.Kind+" "+f.Call)
	}
	for _, want := range []string{"differs Shipping(100)", "differs Points(41152)", "panics Average(nil)", "panics Spin(9)", "hangs Spin(77)", "crashes Hoard(3)"} {
		if !slices.Contains(found, want) {
			t.Errorf("%q is not among %q", want, found)
		}
	}
	skipped := map[string]string{"Save": "os.WriteFile", "Year": "time.Now", "Drain": "chan int", "First": "generic", "Count": "vary"}
	var names []string
	for _, target := range r.Targets {
		names = append(names, target.Name)
		// Each of these has one branch that hangs, crashes or cannot be taken.
		untaken := map[string]int{"Spin": 1, "Hoard": 1, "Touch": 1}[target.Name]
		if want, ok := skipped[target.Name]; ok != (target.Skipped != "") || !strings.Contains(target.Skipped, want) || !ok && len(target.Untaken) != untaken {
			t.Errorf("%+v", target)
		}
	}
	// New functions come first, and then the one that a test fails on.
	if len(names) != 16 || !slices.Equal(names[14:], []string{"Shipping", "Points"}) || !slices.Equal(r.Failing, []string{"TestShipping"}) {
		t.Errorf("targets %v, failing %v", names, r.Failing)
	}

	if formatted, err := format.Source([]byte(r.Source)); err != nil || string(formatted) != r.Source {
		t.Errorf("the tests are not formatted: %v", err)
	}
	write(t, filepath.Join(now, "recorded_test.go"), r.Source)
	codetest.Command(t, now, "go", "test", "-run=Recorded|Points", "-coverprofile=cover.out")
	// The go command's own coverage agrees, up to Spin, which has the first branch that no test can take.
	profiles, err := cover.ParseProfiles(filepath.Join(now, "cover.out"))
	if err != nil {
		t.Fatal(err)
	}
	for _, block := range profiles[0].Blocks {
		if block.Count == 0 && block.StartLine < 70 {
			t.Errorf("go test does not cover line %d", block.StartLine)
		}
	}
}

func TestAugmentsSinceARevisionAndKeepsItsEarlierTests(t *testing.T) {
	const code = "package fee\n\nfunc Fee(n int) int {\n\tif n > 10 {\n\t\treturn 2\n\t}\n\treturn 1\n}\n"
	dir := codetest.Unpack(t, []byte("-- go.mod --\nmodule m\n\ngo 1.22\n-- fee/fee.go --\n"+code))
	for _, args := range [][]string{{"init"}, {"add", "."}, {"-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false", "commit", "-m", "First"}} {
		codetest.Command(t, dir, append([]string{"git"}, args...)...)
	}
	q := Request{New: filepath.Join(dir, "fee"), Since: "HEAD", Output: filepath.Join(dir, "fee", "fee_test.go")}
	if r, err := Run(t.Context(), q, nil); err != nil || len(r.Targets) > 0 {
		t.Fatalf("without a change: %+v, %v", r, err)
	}
	write(t, filepath.Join(q.New, "fee.go"), strings.Replace(code, "10", "11", 1))
	earlier := header + "package fee\n\nimport \"testing\"\n\nfunc TestFeeRecorded(t *testing.T) { Fee(0) }\n"
	write(t, q.Output, earlier)
	r, err := Run(t.Context(), q, nil)
	if err != nil {
		t.Fatal(err)
	}
	if len(r.Findings) != 1 || r.Findings[0] != (Finding{differs, "Fee", "Fee(11)", "returns 1", "returns 2"}) || r.Branches != (Score{3, 2, 3}) || r.Mutants != (Score{2, 0, 2}) ||
		!strings.HasPrefix(r.Source, earlier) || r.Targets[0].Test != "TestFeeRecorded2" {
		t.Errorf("got %+v", r)
	}

	for want, change := range map[string]func(*Request){
		"no revision":         func(q *Request) { q.Since = "--output=x" },
		"_test.go":            func(q *Request) { q.Output = "tests.go" },
		"one package":         func(q *Request) { q.New += "/..." },
		`no function "Fees"`:  func(q *Request) { q.Allow = []string{"Fees"} },
		"not written by augm": func(q *Request) { q.Output = filepath.Join(dir, "own_test.go"); write(t, q.Output, "package m\n") },
	} {
		changed := q
		change(&changed)
		_, err := Run(t.Context(), changed, nil)
		testfiles.Refused(t, err, want)
	}
}
