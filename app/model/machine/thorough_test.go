package machine_test

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"eventour/app"
	"eventour/app/augment"
	"eventour/app/format"
	"eventour/app/format/export"
	"eventour/app/model"
	"eventour/app/model/catalog"
	"eventour/esg"
	"eventour/prioritize/suite"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func opened(t *testing.T, name string) *app.Analysis {
	return must(app.Generate(t.Context(), must(format.OpenModel("", "testdata/"+name+".eventour.json")).Project, nil))
}

func TestTheCounterIsReadAfterADiscard(t *testing.T) {
	s := opened(t, "discard-unchecked").Suite
	// The system's discard commits the queued increments.
	for _, test := range s.Tests {
		count, queued := 0, 0
		for _, i := range test.Steps {
			switch step := s.Steps[i]; step.Name {
			case "Q_INCR":
				queued++
			case "DISCARD":
				count, queued = count+queued, 0
			case "INCR":
				if count++; fmt.Sprint(count) != string(step.Returns) {
					return
				}
			}
		}
	}
	t.Error("the faulty system passes")
}

func TestEachAllowedPairOfOptionsIsPrinted(t *testing.T) {
	pairs := map[string]bool{}
	for _, step := range opened(t, "print-options").Suite.Steps {
		for _, pair := range [][2]string{{"paper", "colour"}, {"paper", "duplex"}, {"colour", "duplex"}} {
			if !step.Refused {
				pairs[fmt.Sprintf("%s %s %s", pair, step.Args[pair[0]], step.Args[pair[1]])] = true
			}
		}
	}
	if len(pairs) != 11 {
		t.Errorf("the pairs are %v", pairs)
	}
}

func TestTheBundledMachinesHaveNoWarningsAndNoGaps(t *testing.T) {
	for _, name := range []string{"microwave", "bank", "orders"} {
		p := must(app.OpenExample(name))
		problems := slices.DeleteFunc(must(catalog.Verify(t.Context(), p, nil)), func(p model.Problem) bool { return p.Severity == esg.Note })
		if gaps := must(app.Generate(t.Context(), p, nil)).Suite.Gaps; len(problems)+len(gaps) > 0 {
			t.Errorf("%s: %v %q", name, problems, gaps)
		}
	}
}

func TestWhatAStepAllowsSurvivesAnExport(t *testing.T) {
	p := must(app.OpenExample("orders"))
	p.Options.Generate.Method = "tour"
	s := must(app.Generate(t.Context(), p, nil)).Suite
	if !slices.ContainsFunc(s.Steps, func(s suite.Step) bool {
		return s.Partial && s.Also != nil && strings.HasPrefix(s.Instruction(), "Pay <order ")
	}) {
		t.Fatal("no step pays")
	}
	for _, name := range []string{"json", "csv", "xlsx"} {
		path := filepath.Join(t.TempDir(), "suite."+name)
		var text bytes.Buffer
		if err := cmp.Or(format.WriteSuite(&text, export.Format(name), s, export.Extras{}), os.WriteFile(path, text.Bytes(), 0o600)); err != nil {
			t.Fatal(err)
		}
		if back := must(format.OpenSuite("", path)).Suite.Suite; !slices.Equal(back.Fingerprints(), s.Fingerprints()) {
			t.Errorf("%s changes the tests", name)
		}
	}
}

func TestRewordingKeepsTheTestsAndAddsNone(t *testing.T) {
	before, after := must(app.OpenExample("bank")), must(app.OpenExample("bank"))
	after.Machines[0].Inputs[1].Action, after.Machines[0].Functions[1].Expect = "Pay in {amount}", "There is {balance}"
	g := must(augment.Suite(t.Context(), augment.Baseline{Project: before}, after, nil))
	if g.New+g.Updated+len(g.Obsolete) > 0 || !slices.ContainsFunc(g.Suite.Steps, func(s suite.Step) bool { return s.Instruction() == "Pay in 1" }) {
		t.Error(g.Summary())
	}
}
