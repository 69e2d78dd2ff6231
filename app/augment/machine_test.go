package augment

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"eventour/app/model"
	"eventour/app/model/machine"
	"eventour/app/project"
	"eventour/assets"
	"eventour/prioritize/suite"
	"eventour/xmachine"
)

// ovenWith returns the microwave example with some of its text replaced.
func ovenWith(t *testing.T, replacements ...string) *project.Project {
	t.Helper()
	data, _ := assets.Examples.ReadFile("examples/microwave" + project.Extension)
	p, err := project.Parse([]byte(strings.NewReplacer(replacements...).Replace(string(data))))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// writtenTests returns a suite as another tool would hold it: calls as text, without expected results.
func writtenTests(tests ...string) *suite.Suite {
	s := &suite.Suite{}
	for i, text := range tests {
		test := suite.Test{ID: model.TestID(i + 1)}
		for call := range strings.FieldsSeq(text) {
			test.Steps, s.Steps = append(test.Steps, int32(len(s.Steps))), append(s.Steps, suite.Step{Name: call})
		}
		s.Tests = append(s.Tests, test)
	}
	return s
}

// failing counts the tests that a system which behaves as the machine does would fail.
func failing(t *testing.T, s *suite.Suite, p *project.Project) (n int) {
	t.Helper()
	compiled, err := xmachine.Compile(&p.Machines[0])
	if err != nil {
		t.Fatal(err)
	}
	for _, test := range s.Tests {
		at := compiled.Start()
		if slices.ContainsFunc(test.Steps, func(i int32) bool {
			var step xmachine.Step
			step, at, err = at.Fire(machine.Call(s.Steps[i]))
			return err != nil || machine.Steps(&p.Machines[0], []xmachine.Step{step})[0].Expected() != s.Steps[i].Expected()
		}) {
			n++
		}
	}
	return n
}

func TestWhatMachineChangesDoToTests(t *testing.T) {
	tests := writtenTests("open close", "tset(minutes=95) run", "tset(minutes=5) run tout", "tset(minutes=110)")
	for want, replace := range map[string][]string{
		"kept kept kept kept":             {"IDLE", "READY", "TSET", "SET", "currentTime", "clock"},
		"kept updated updated updated":    {"minutes", "time"},
		"updated kept kept kept":          {"DOpen", "Ajar"},
		"kept obsolete kept kept":         {"minutes < 100", "minutes < 90"},
		"kept kept kept updated":          {"minutes < 100", "minutes < 115"},
		"kept kept kept obsolete":         {"120", "105"},
		"kept kept updated kept":          {"setTime == currentTime", "setTime == 0"},
		"kept updated updated kept":       {`"returns": "currentTime + minutes"`, `"returns": "60 * minutes"`},
		"kept obsolete obsolete obsolete": {`"max": 120}`, `"max": 120}, {"name": "loud", "type": "bool"}`},
	} {
		g := mustAugment(t, Baseline{Project: ovenWith(t), Suite: tests}, ovenWith(t, replace...))
		got := make([]string, len(tests.Tests))
		for _, test := range g.Suite.Tests {
			if test.Status != model.StatusNew {
				got[model.TestNumber(test.ID)-1] = test.Status
			}
		}
		for _, o := range g.Obsolete {
			got[model.TestNumber(o.ID)-1] = "obsolete"
		}
		if strings.Join(got, " ") != want {
			t.Errorf("replacing %q gave %v, want %s; %v", replace, got, want, g.Obsolete)
		}
	}
}

func TestAnAugmentedSuiteTellsTheNewMachineFromTheOld(t *testing.T) {
	for _, replace := range [][]string{
		{"minutes < 100", "minutes <= 100"},
		{"setTime < 100", "setTime < 99"},
		{`"setTime": "minutes"`, `"setTime": "minutes + 1"`},
		{`"TOUT", "to": "IDLE"`, `"TOUT", "to": "DOOR_OPEN"`},
		{`{"from": "COOKING", "function": "TSET", "to": "COOKING"},`, ""},
		{`"transitions": [`, `"transitions": [{"from": "COOKING", "function": "OPEN", "to": "DOOR_OPEN"},`},
		{`"currentTime", "initial": 0`, `"currentTime", "initial": 1`},
	} {
		before, after := ovenWith(t), ovenWith(t, replace...)
		g := mustAugment(t, Baseline{Project: before, Suite: writtenTests("open")}, after)
		if failing(t, g.Suite, after) > 0 || failing(t, g.Suite, before) == 0 || g.Mutation.After <= g.Mutation.Before {
			t.Errorf("replacing %q: %d tests fail the new machine and %d the old. %v", replace, failing(t, g.Suite, after), failing(t, g.Suite, before), g.Mutation)
		}
		if _, err := g.Complete(context.Background(), nil); err != nil {
			t.Errorf("replacing %q: ranking: %v", replace, err)
		}
	}
}

func TestAnUnchangedMachineGetsTestsOnlyForWhatFailed(t *testing.T) {
	p := ovenWith(t)
	s := mustGenerate(t, p)
	if g := mustAugment(t, Baseline{Project: p, Suite: s}, p); g.Kept != len(s.Tests) || g.New+g.Touching+len(g.Targets) != 0 {
		t.Errorf("%s The targets are %v.", g.Summary(), g.Targets)
	} else if g.Suite.Guarantee != strings.Replace(s.Guarantee, "; include random walks", "", 1) {
		t.Errorf("the guarantee became %q", g.Suite.Guarantee)
	}
	results := []suite.Result{{ID: "T1", Status: suite.Failed, Step: 1}, {ID: "T2", Status: suite.Passed}, {ID: "T3", Status: suite.Skipped}}
	g := mustAugment(t, Baseline{p, writtenTests("tset(minutes=5) run", "tset(minutes=6) tset(minutes=7)", "tset(minutes=8)"), results}, p)
	var aimed []string
	for _, target := range g.Targets {
		if target.Why != "uncovered" {
			aimed = append(aimed, fmt.Sprint(target.Function, " ", target.Why, " ", target.Passed, target.Failed))
		}
	}
	if len(aimed) != 1 || aimed[0] != "TSET failed 1 1" || !slices.ContainsFunc(g.Suite.Steps, func(s suite.Step) bool { return s.Call() == "tset(minutes=100)" }) {
		t.Errorf("the targets are %q", aimed)
	}
}

func TestLostCoverageIsRestoredByFewTests(t *testing.T) {
	p := ovenWith(t)
	p.Options.Generate.Method = "tour"
	g := mustAugment(t, Baseline{Project: p, Suite: writtenTests("open")}, p)
	if g.New > 2 || !strings.Contains(g.Suite.Guarantee, "firing all 8 transitions") {
		t.Errorf("%s %s", g.Summary(), g.Suite.Guarantee)
	}
}
