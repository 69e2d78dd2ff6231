package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"eventour/app/store"
)

const (
	shopFile  = "shop.eventour.json"
	shopSuite = "shop.eventour/suites/Shop.json"
)

// inShop goes to an empty folder with the shop's project.
func inShop(t *testing.T) {
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	t.Chdir(t.TempDir())
	succeed(t, "convert", "example:shop", shopFile)
}

func replaceIn(t *testing.T, path, old, new string) {
	t.Helper()
	text := readFile(t, path)
	if !strings.Contains(text, old) {
		t.Fatalf("%s lacks %s", path, old)
	}
	if err := os.WriteFile(path, []byte(strings.Replace(text, old, new, 1)), 0o600); err != nil {
		t.Fatal(err)
	}
}

func addArcAfter(t *testing.T, line, from, to string) {
	replaceIn(t, shopFile, line, fmt.Sprintf("{\"from\": %q, \"to\": %q},\n%s", from, to, line))
}

type keptTest struct {
	ID, Title, Fingerprint string
}

func keptTests(t *testing.T, args ...string) map[string]keptTest {
	tests := map[string]keptTest{}
	for _, test := range asJSON[struct{ Tests []keptTest }](t, args...).Tests {
		tests[test.ID] = test
	}
	return tests
}

func TestEveryCommandUsesTheKeptSuite(t *testing.T) {
	inShop(t)
	if got := eventour("update", shopFile, "--check"); got.status != 1 || store.Beside(shopFile).Exists() {
		t.Fatalf("before any update: %+v", got)
	}
	succeed(t, "update", shopFile, "--title", "t2=The usual purchase")
	var formatted bytes.Buffer
	if json.Indent(&formatted, []byte(readFile(t, shopSuite)), "", "\t") != nil || os.WriteFile(shopSuite, formatted.Bytes(), 0o600) != nil {
		t.Fatal("the suite cannot be formatted")
	}
	succeed(t, "update", shopFile, "--check")
	before, file := keptTests(t, "generate", shopFile), readFile(t, shopSuite)
	addArcAfter(t, `{"from": "browse", "to": "add"`, "add", "]")
	for _, command := range []string{"generate", "rank"} {
		after := keptTests(t, command, shopFile, "--seed", "5")
		if len(after) != 4 || after["T1"] != before["T1"] || after["T2"].Title != "The usual purchase" || after["T3"] != before["T3"] {
			t.Errorf("%s gives %v after %v", command, after, before)
		}
	}
	if got := eventour("update", shopFile, "--check"); got.status != 1 || !strings.Contains(got.stdout, "1 new") || readFile(t, shopSuite) != file {
		t.Errorf("after the edit: %+v", got)
	}
	for id := range keptTests(t, "generate", shopFile, "--faulty") {
		if _, taken := before[id]; taken {
			t.Errorf("a faulty test is called %s", id)
		}
	}
	succeed(t, "update", shopFile, "--length", "3")
	succeed(t, "update", shopFile, "--check")
	succeed(t, "update", shopFile, "--fresh")
	for id := range keptTests(t, "generate", shopFile) {
		if _, taken := before[id]; taken {
			t.Errorf("%s is used again", id)
		}
	}
}

type jsonHistory struct {
	Runs []struct {
		Build  string
		Failed int
	}
	Tests        []struct{ ID, Status string }
	NewlyFailing []string
}

func recordShop(t *testing.T, build, table string) {
	if err := os.WriteFile("results.csv", []byte("test,status\n"+table), 0o600); err != nil {
		t.Fatal(err)
	}
	succeed(t, "record", shopFile, "results.csv", "--build", build)
}

func TestTheHistoryChoosesTestsAndJudgesRequirements(t *testing.T) {
	inShop(t)
	if got := eventour(against(shopFile, "run", shopFile, "--failed")...); got.status != 2 {
		t.Errorf("--failed without a history: %+v", got)
	}
	recordShop(t, "1", "T1,passed\nT2,passed\n")
	recordShop(t, "2", "T1,passed\nT2,failed\n")
	if h := asJSON[jsonHistory](t, "history", shopFile); fmt.Sprint(h) != "{[{1 0} {2 1}] [{T1 passed} {T2 failed} {T3 never run}] [T2]}" {
		t.Errorf("got %v", h)
	}
	for flags, want := range map[string]string{"--failed": "T2", "--never-run": "T3", "--failed --never-run": "T2 T3"} {
		var got []string
		for _, r := range asJSON[struct{ Results []keptTest }](t, against(shopFile, append([]string{"run", shopFile}, strings.Fields(flags)...)...)...).Results {
			got = append(got, r.ID)
		}
		if slices.Sort(got); strings.Join(got, " ") != want {
			t.Errorf("%s ran %v", flags, got)
		}
	}
	succeed(t, against(shopFile, "run", shopFile, "--record")...)
	recordShop(t, "3", "T3,passed\n")
	replaceIn(t, shopFile, `"name": "Cancel the order"`, `"name": "Cancel the order", "expect": "The cart is empty"`)
	h := asJSON[jsonHistory](t, "history", shopFile)
	if outdated := strings.Count(fmt.Sprint(h.Tests), "outdated"); len(h.Runs) != 4 || outdated != 1 {
		t.Errorf("after an edit: %v", h)
	}
	succeed(t, "update", shopFile)
	recordShop(t, "4", "T1,passed\nT2,passed\nT3,passed\n")
	if got := succeed(t, "requirements", shopFile); !strings.Contains(got, "passed") {
		t.Errorf("the requirements are %s", got)
	}
}

func git(t *testing.T, args ...string) error {
	cmd := exec.Command("git", append([]string{"-c", "user.name=Tester", "-c", "user.email=tester@example.com", "-c", "merge.conflictStyle=merge"}, args...)...)
	if out, err := cmd.CombinedOutput(); err != nil && args[0] != "merge" {
		t.Fatalf("git %q: %s", args, out)
	} else if err != nil {
		return err
	}
	return nil
}

func TestTwoBranchesMerge(t *testing.T) {
	inShop(t)
	commit := func() {
		_ = git(t, "add", "shop.eventour", shopFile)
		_ = git(t, "commit", "-m", "Work")
	}
	_ = git(t, "init", "-b", "main")
	succeed(t, "update", shopFile)
	commit()
	_ = git(t, "checkout", "-b", "other")
	addArcAfter(t, `{"from": "browse", "to": "add"`, "add", "]")
	recordShop(t, "theirs", "T4,failed\n")
	commit()
	_ = git(t, "checkout", "main")
	addArcAfter(t, `{"from": "enter", "to": "accept"`, "reject", "reject")
	recordShop(t, "ours", "T4,passed\n")
	commit()
	if git(t, "merge", "other") == nil {
		t.Fatal("the suites merged without a conflict")
	}
	conflicted := readFile(t, shopSuite)
	for _, command := range []string{"update", "generate", "history"} {
		if got := eventour(command, shopFile); got.status != 2 || !strings.Contains(got.stderr, "Shop.json: line ") || readFile(t, shopSuite) != conflicted {
			t.Fatalf("%s on a conflict: %+v", command, got)
		}
	}
	both := slices.DeleteFunc(strings.SplitAfter(conflicted, "\n"), func(line string) bool { return strings.IndexAny(line, "<=>") == 0 })
	if err := os.WriteFile(shopSuite, []byte(strings.Join(both, "")), 0o600); err != nil {
		t.Fatal(err)
	}
	if got := succeed(t, "update", shopFile); !strings.Contains(got, "renumbered") {
		t.Error(got)
	}
	if h := asJSON[jsonHistory](t, "history", shopFile); len(h.Runs) != 2 || fmt.Sprint(h.Tests[3:]) != "[{T4 passed} {T5 failed}]" {
		t.Errorf("got %v", h)
	}
}

func TestTheSuiteThatVersion1AcceptedIsBroughtOver(t *testing.T) {
	accepted := readFile(t, "../store/testdata/settings-1.0/accepted.json")
	inShop(t)
	path, _ := filepath.Abs(shopFile)
	model, _, _ := strings.Cut(strings.TrimPrefix(accepted, `{"project": `), `, "suite": `)
	folder := filepath.Join(store.SettingsRoot(), "accepted", store.SettingsOf("", path).Key())
	if os.MkdirAll(folder, 0o700) != nil || os.WriteFile(filepath.Join(folder, "a.json"), []byte(accepted), 0o600) != nil || os.WriteFile(shopFile, []byte(model), 0o600) != nil {
		t.Fatal("the settings cannot be written")
	}
	want := keptTests(t, "generate", shopFile)
	succeed(t, "update", shopFile)
	if got := keptTests(t, "generate", shopFile); len(got) != 3 || got["T4"].ID == "" || fmt.Sprint(got) != fmt.Sprint(want) || !strings.Contains(readFile(t, shopSuite), "Cancel the order") {
		t.Errorf("got %v and %s", got, readFile(t, shopSuite))
	}
}

func TestASecondExportUpdatesCasesAndCanHoldOnlyWhatChanged(t *testing.T) {
	inShop(t)
	succeed(t, "update", shopFile)
	succeed(t, "rank", shopFile, "-f", "testrail", "-o", "first.csv")
	theirs := "Cases of all projects\n\nid;TITLE\nC5;T1: Another suite's test\n"
	for id, test := range keptTests(t, "generate", shopFile) {
		theirs += fmt.Sprintf("C10%s;%s: %s\n", id[1:], id, test.Title)
	}
	if err := os.WriteFile("theirs.csv", []byte(theirs), 0o600); err != nil {
		t.Fatal(err)
	}
	succeed(t, "update", shopFile, "--link", "theirs.csv", "--external", "T1=SHOP-7", "--external", "T2=4711")
	for format, want := range map[string]string{"testrail": ",C101\r\n", "xray": ",SHOP-7\r\n", "azure": "\n4711,Test Case,"} {
		if got := strings.ReplaceAll(succeed(t, "rank", shopFile, "-f", format), "\r\n", "\n"); !strings.Contains(got, strings.ReplaceAll(want, "\r", "")) {
			t.Errorf("%s lacks %q: %s", format, want, got)
		}
	}
	replaceIn(t, shopFile, `"name": "Cancel the order"`, `"name": "Cancel the order", "expect": "The cart is empty"`)
	succeed(t, "update", shopFile)
	recordShop(t, "from the tool", "C101,passed\nC102,passed\nC103,passed\n")
	if h := asJSON[jsonHistory](t, "history", shopFile); strings.Count(fmt.Sprint(h.Tests), "passed") != 2 {
		t.Errorf("a pass of the steps that the tool still has counts: %v", h.Tests)
	}
	for _, want := range []int{1, 0} {
		succeed(t, "rank", shopFile, "-f", "testrail", "--changed", "-o", "next.csv")
		if got := readFile(t, "next.csv"); strings.Count(got, "Functional") != want || strings.Count(got, ",C10") != want {
			t.Errorf("want %d cases in %s", want, got)
		}
	}
	if got := eventour("update", shopFile, "--external", "T2=C101"); got.status != 2 || !strings.Contains(got.stderr, "both") {
		t.Errorf("got %+v", got)
	}
}

func TestTheFolderOfFormat1OpensWhole(t *testing.T) {
	const path = "../store/testdata/format1/shop.eventour.json"
	succeed(t, "update", path, "--check")
	tests := keptTests(t, "generate", path)
	if len(tests) != 3 || tests["T2"].Title != "The usual purchase" || tests["T4"].ID == "" {
		t.Errorf("the tests are %v", tests)
	}
	if h := asJSON[jsonHistory](t, "history", path); fmt.Sprint(h) != "{[{1.0 0} {1.1 1}] [{T1 blocked} {T2 failed} {T4 passed}] [T2]}" {
		t.Errorf("the history is %v", h)
	}
	if page := succeed(t, "report", path); !strings.Contains(page, "Newly failing since build 1.0: T2") || !strings.Contains(page, "On the staging server") {
		t.Error("the report lacks the history")
	}
}
