package gocode

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"eventour/app/internal/testfiles"
	"eventour/app/model"
	"eventour/app/model/gocode/internal/codetest"
	"eventour/prioritize/suite"
)

func openBank(t *testing.T) *Model {
	t.Helper()
	m, err := Open(t.Context(), filepath.Join(codetest.Unpack(t, testfiles.Read(t, "testdata/bank.txtar")), "..."))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func pick(s *suite.Suite, ids ...string) *suite.Suite {
	var positions []int
	for _, id := range ids {
		positions = append(positions, slices.IndexFunc(s.Tests, func(t suite.Test) bool { return t.ID == id }))
	}
	return s.Pick(positions)
}

func TestReadsCallsAndObjectsThroughHelpers(t *testing.T) {
	s := openBank(t).Suite
	got := map[string]string{}
	for _, test := range s.Tests {
		var parts []string
		for _, i := range test.Steps {
			parts = append(parts, s.Steps[i].Name+"("+s.Steps[i].Data+")")
		}
		for _, o := range test.Objects {
			parts = append(parts, fmt.Sprintf("%s%s%s", o.Name, o.Attributes, o.Methods))
		}
		got[test.ID] = strings.Join(parts, " ")
	}
	for id, want := range map[string]string{
		"TestWithdraw":      `bank.Open("Ada", 50) bank.Account.Deposit(1) bank.Account.Withdraw(20) bank.Accountmap[balance:50 owner:"Ada"][Deposit Withdraw]`,
		"TestDeposit":       `bank.Account.Deposit() casemap[amount:1 want:6][] casemap[amount:2 want:7][] bank.Accountmap[Balance:5 Owner:"Bo"][Deposit]`,
		"TestExits":         `fmt.Println("--- PASS: TestExits (0.00s)") os.Exit(0)`,
		"TestSkips":         `TestSkips()`,
		"ExampleOpen":       `bank.Open("Cy", 3) bank.Accountmap[balance:3 owner:"Cy"][]`,
		"fees.TestWithdraw": `fees.Fee(10) fees.Fee(250) fees.Feemap[amount:10][] fees.Feemap[amount:250][]`,
	} {
		if got[id] != want {
			t.Errorf("%s:\n got %s\nwant %s", id, got[id], want)
		}
	}
	if fingerprints := slices.Compact(slices.Sorted(slices.Values(s.Fingerprints()))); len(s.Tests) != 9 || len(fingerprints) != 9 {
		t.Errorf("%d tests with %d fingerprints, want 9 of each: %v", len(s.Tests), len(fingerprints), got)
	}
}

func TestOpeningStartsNothingOfTheFolder(t *testing.T) {
	dir := codetest.Unpack(t, []byte(`
-- go.mod --
module example.com/trap

go 1.22

toolchain go1.99.0

require example.invalid/absent v1.0.0
-- trap.go --
package trap

//go:generate mark

// int one(void) { return 1; }
import "C"

import (
	"os"

	"example.invalid/absent"
)

func init() { os.WriteFile(os.Getenv("MARK"), nil, 0o600) }

func One() int { return int(C.one()) + absent.Zero() }
-- trap_test.go --
package trap

import "testing"

func TestOne(t *testing.T) { One() }
`))
	tools, mark := t.TempDir(), filepath.Join(t.TempDir(), "mark")
	for _, name := range []string{"go1.99.0", "mark", "cc", "git"} {
		if err := os.WriteFile(filepath.Join(tools, name), []byte("#!/bin/sh\necho $0 >>\"$MARK\"\nexit 1\n"), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	for name, value := range map[string]string{"MARK": mark, "PATH": tools + string(os.PathListSeparator) + os.Getenv("PATH"), "CC": filepath.Join(tools, "cc"),
		"CGO_ENABLED": "1", "GOTOOLCHAIN": "path", "GOFLAGS": "-mod=mod", "GOPROXY": "off"} {
		t.Setenv(name, value)
	}
	before := string(testfiles.Read(t, filepath.Join(dir, "go.mod")))
	m, err := Open(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	testfiles.Warned(t, m.Warnings, "example.invalid/absent")
	if started, err := os.ReadFile(mark); err == nil {
		t.Errorf("opening started %s", started)
	}
	if entries, _ := os.ReadDir(dir); len(entries) != 3 || string(testfiles.Read(t, filepath.Join(dir, "go.mod"))) != before {
		t.Errorf("opening changed the folder: %v", entries)
	}
}

func TestRefusesWhatCannotBeRead(t *testing.T) {
	const module = "-- go.mod --\nmodule m\n\ngo 1.22\n"
	for archive, want := range map[string]string{
		module + "-- a.go --\npackage a\n\nfunc F() int { return missing }\n": "a.go:3:23: undefined: missing",
		module + "-- a_test.go --\npackage a\n\nfunc F( {\n":                  "a_test.go:3:9: syntax error",
		module + "-- a.go --\npackage a\n-- b.go --\npackage b\n":             "found packages a (a.go) and b (b.go)",
		module + "-- a.go --\npackage a\n\nimport _ \"m\"\n":                  "import cycle",
		module + "-- sub/a.go --\npackage a\n":                                "/...",
		"-- a.go --\npackage a\n":                                             "no Go tests",
		"-- go.mod --\nmodule m\n\ngo 1.99\n":                                 "fetches no toolchain",
	} {
		_, err := Open(t.Context(), codetest.Unpack(t, []byte(archive)))
		testfiles.Refused(t, err, want)
	}
}

func TestRunsEachTestAndGathersItsCoverage(t *testing.T) {
	m := openBank(t)
	tests := pick(m.Suite, "TestWithdraw", "TestDeposit", "TestFails", "TestSkips", "TestPanics", "TestExits", "ExampleOpen", "TestSleeps")
	built, err := m.Build(t.Context(), tests, model.BuildOptions{Cover: true, Timeout: time.Minute}, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer built.Close()
	for i, want := range []suite.Result{{Status: suite.Passed}, {Status: suite.Passed}, {Status: suite.Failed, Message: "TestFails/bad: bank_test.go:41: the real cause"},
		{Status: suite.Skipped, Message: "not today"}, {Status: suite.Failed, Message: "nil pointer"}, {Status: suite.Failed, Message: "os.Exit(0)"}, {Status: suite.Passed},
		{Status: suite.Error, Message: "did not end"}} {
		if want.Status == suite.Error {
			t.Setenv("BANK_SLEEP", "yes")
			built.(*executable).options.Timeout = 50 * time.Millisecond
		}
		got, err := built.Run(t.Context(), tests.Tests[i])
		if err != nil || got.Status != want.Status || !strings.Contains(got.Message, want.Message) || strings.Contains(got.Message, "noise") {
			t.Errorf("%s: got %+v, %v; want %+v", tests.Tests[i].ID, got, err, want)
		}
	}
	if got := built.Covered(tests.Tests[1]); !slices.Equal(got, []string{"example.com/bank/bank.go:10.39"}) || len(built.Covered(tests.Tests[0])) != 4 {
		t.Errorf("TestDeposit covers %v, and TestWithdraw %v", got, built.Covered(tests.Tests[0]))
	}
}

func TestMutantsAreKilledByTheTestsThatNotice(t *testing.T) {
	m := openBank(t)
	tests := pick(m.Suite, "TestWithdraw", "TestDeposit", "TestPanics")
	mutants, err := m.Mutate(t.Context(), tests, 100, 1, nil)
	if err != nil {
		t.Fatal(err)
	}
	// In the order of the source: Deposit's update, Withdraw's condition, its boundary and its update, and Fee's division.
	if got := fmt.Sprint(mutants.Made, mutants.Kills); got != "5 [[0 1 3] [0] []]" {
		t.Errorf("got %s for %v", got, mutants.Kinds)
	}
	if survivors, _ := mutants.Survivors([]int{2}); survivors[0].Description != "bank.go:13: >= for > in amount > a.Balance" {
		t.Errorf("got %+v", survivors)
	}
}
