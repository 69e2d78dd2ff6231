package main

import (
	"os"
	"slices"
	"strings"
	"testing"

	"eventour/app"
	"eventour/app/run"
	"eventour/prioritize/suite"
)

// TestMain lets the test binary be the adapter.
func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == "adapter" {
		os.Args = os.Args[1:]
		main()
		return
	}
	m.Run()
}

func runShop(t *testing.T, length int, faultyPairs bool, flags ...string) (*suite.Suite, []suite.Result) {
	t.Helper()
	p, err := app.OpenExample("shop")
	if err != nil {
		t.Fatal(err)
	}
	p.Options.Generate.Length, p.Options.Generate.Faulty = length, faultyPairs
	a, err := app.Generate(t.Context(), p, nil)
	if err != nil {
		t.Fatal(err)
	}
	results, err := run.Run(t.Context(), &run.Adapter{Command: append([]string{os.Args[0], "adapter"}, flags...)}, a.Suite, run.Options{})
	if err != nil || len(results) < 3 {
		t.Fatalf("%d results, %v", len(results), err)
	}
	return a.Suite, results
}

func TestTheSoundShopPassesEverySuite(t *testing.T) {
	_, pairs := runShop(t, 2, false)
	_, fours := runShop(t, 4, false)
	_, refusals := runShop(t, 2, true)
	for _, r := range slices.Concat(pairs, fours, refusals) {
		if r.Status != suite.Passed {
			t.Errorf("%+v", r)
		}
	}
}

func TestTheFaultFailsJustTheTestsWithAWrongPassword(t *testing.T) {
	s, results := runShop(t, 2, false, "--fault")
	failed := 0
	for n, r := range results {
		at := func(id string) int {
			return 1 + slices.IndexFunc(s.Tests[n].Steps, func(i int32) bool { return s.Steps[i].ID == id })
		}
		if at("login/reject") == 0 {
			if r.Status != suite.Passed {
				t.Errorf("%+v", r)
			}
			continue
		}
		failed++
		if r.Status != suite.Failed || r.Step != at("login/accept") || !strings.Contains(r.Message, `does not show "Welcome"`) {
			t.Errorf("%+v", r)
		}
	}
	if failed == 0 {
		t.Error("no test gives a wrong password")
	}
}
