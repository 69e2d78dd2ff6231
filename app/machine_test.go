package app_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"eventour/app"
	"eventour/app/format"
	"eventour/app/model"
	"eventour/app/model/catalog"
	"eventour/app/model/machine"
	"eventour/app/project"
	"eventour/esg"
	"eventour/xmachine"
)

func TestMachineGuarantees(t *testing.T) {
	for _, c := range []struct {
		example   string
		options   project.GenerateOptions
		says, gap string
	}{
		{"microwave", project.GenerateOptions{Method: "Wp", ExtraStates: 1}, "Any system with correct functions and at most 4 states", ""},
		{"microwave", project.GenerateOptions{Cover: "defined", W: []string{"OPEN", "CLOSE", "RUN", "TOUT", "INTERRUPT"}, KeepPrefixes: true}, "45 tests, 110 steps, firing all 8 transitions. A system that passes may still differ", ""},
		{"microwave", project.GenerateOptions{W: []string{"OPEN"}}, "does not tell all states apart", `"DOOR_OPEN", "COOKING"`},
		{"microwave", project.GenerateOptions{Method: "tour", ExtraStates: 2}, "the fewest that fire all 8 transitions.", ""},
		{"microwave", project.GenerateOptions{Method: "tour", MaxLength: new(2)}, "firing all 8 transitions in tests of at most 2 steps", ""},
		{"microwave", project.GenerateOptions{}, "find all 37 small faults put into guards, updates and results; include random walks. Any system with correct functions", ""},
		{"microwave", project.GenerateOptions{Cover: "full"}, "steps. Any system with correct functions", ""},
		{"microwave", project.GenerateOptions{Method: "thorough", Cover: "defined"}, "read back all 12 updates", ""},
		{"bank", project.GenerateOptions{}, "find all 74 small faults", ""},
		{"bank", project.GenerateOptions{Method: "w"}, "function sequences could not be driven", "No inputs can drive OPEN → WITHDRAW"},
		{"bank", project.GenerateOptions{Method: "tour"}, "firing all 10 transitions with the detours that guards need", ""},
	} {
		p := openBundled(t, c.example)
		p.Options.Generate = c.options
		a, err := app.Generate(t.Context(), p, nil)
		if err != nil {
			t.Fatal(err)
		}
		if gaps := strings.Join(a.Suite.Gaps, "\n"); !strings.Contains(a.Suite.Guarantee, c.says) || !strings.Contains(gaps, c.gap) || (gaps == "") != (c.gap == "") {
			t.Errorf("%s with %+v: %s\n%s", c.example, c.options, a.Suite.Guarantee, gaps)
		}
	}
}

func TestAMachinesSuiteIsRankedAndFollowsItsDiagram(t *testing.T) {
	p := openBundled(t, "bank")
	a, err := app.Analyze(t.Context(), p, nil)
	if err != nil {
		t.Fatal(err)
	}
	m := &p.Machines[0]
	if a.Model.Kind() != model.Machine || len(a.Events) != len(m.Transitions) {
		t.Fatalf("got the kind %q and %d events", a.Model.Kind(), len(a.Events))
	}
	for _, test := range a.Ranked.Tests {
		at, moves, events := a.Model.(*machine.Model).Compiled().Start(), a.Moves(test), a.Expanded(test)
		for i, position := range test.Steps {
			step := a.Suite.Steps[position]
			fired, next, err := at.Fire(machine.Call(step))
			if err != nil || fired.Output != step.Output || string(fired.Returns) != string(step.Returns) ||
				moves[i].Edge != fired.Transition || moves[i].From != at.State() || moves[i].To != next.State() {
				t.Fatalf("%s: the step %+v and the move %+v, but the machine gives %+v, %v", test.ID, step, moves[i], fired, err)
			}
			if at = next; step.Refused != (len(step.Requirements) == 0) {
				t.Errorf("%+v has the wrong requirements", step)
			} else if !step.Refused {
				if a.Events[events[0]].Transition != fired.Transition {
					t.Errorf("%s: step %d is the event %+v", test.ID, i, a.Events[events[0]])
				}
				events = events[1:]
			}
		}
	}
}

func TestMachineProblemsAndLimits(t *testing.T) {
	p := openBundled(t, "bank")
	p.Options.Generate.ExtraStates = 15
	_, err := app.Generate(t.Context(), p, nil)
	if _, ok := errors.AsType[*xmachine.LimitError](err); !ok || len(catalog.Check(p)) > 0 {
		t.Errorf("want a limit error and no problems, got %v and %v", err, catalog.Check(p))
	}

	p.Options.Generate.ExtraStates, p.Machines[0].Functions[3].Guard = 0, "amount >= balance && declined < 2"
	problems, err := catalog.Verify(t.Context(), p, nil)
	if err != nil || problems[0].Severity != esg.Error || problems[0].Edge != 3 || len(problems[0].Witness) != 3 || len(catalog.Check(p)) > 0 {
		t.Errorf("only Verify should find the overlap, after a deposit: %+v, %v", problems, err)
	}
	_, err = app.Generate(t.Context(), p, nil)
	if invalid, ok := errors.AsType[*model.InvalidError](err); !ok || invalid.Problems[0].Code != "nondeterministic" {
		t.Errorf("Generate gave %v", err)
	}

	p.Machines[0].Functions[3].Guard = "amount >"
	problems, err = catalog.Verify(t.Context(), p, nil)
	if err != nil || len(problems) != 1 || problems[0].Model != "Bank account" || problems[0].Place.Field != "guard" {
		t.Errorf("got %+v, %v", problems, err)
	}
}

func sharedMachine(t testing.TB, path string, o project.GenerateOptions) *project.Project {
	t.Helper()
	path = filepath.Join("..", "..", "shared", "data", path)
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		t.Skipf("%s is absent", path)
	}
	opened, err := format.OpenModel("", path)
	if err != nil {
		t.Fatal(err)
	}
	opened.Project.Options.Generate = o
	return opened.Project
}

func TestToursOfGraphWalkerModelsFireEveryTransition(t *testing.T) {
	for _, file := range []string{"Login.json", "Login.graphml", "PetClinic.json", "ShoppingCart.json", "ShoppingCart.graphml", "SuperLarge.json"} {
		a, err := app.Generate(t.Context(), sharedMachine(t, "graphwalker/"+file, project.GenerateOptions{Method: "tour", MaxLength: new(0)}), nil)
		if err != nil {
			t.Fatal(err)
		}
		var fired []int
		for _, test := range a.Suite.Tests {
			at := a.Model.(*machine.Model).Compiled().Start()
			for _, i := range test.Steps {
				step, next, err := at.Fire(machine.Call(a.Suite.Steps[i]))
				if err != nil || step.Refused() {
					t.Fatalf("%s: %+v, %v", file, step, err)
				}
				at, fired = next, append(fired, step.Transition)
			}
		}
		slices.Sort(fired)
		if len(slices.Compact(fired)) != len(a.Model.(*machine.Model).Compiled().Machine().Transitions) || a.Suite.Length() > 1820 {
			t.Errorf("%s: %s", file, a.Suite.Guarantee)
		}
	}
}

func BenchmarkMachines(b *testing.B) {
	for _, c := range []struct {
		path, method string
		extra        int
		rank         bool
	}{
		{path: "graphwalker/SuperLarge.json", method: "tour"},
		{path: "mealy/tcp_server_ubuntu_trans.dot", method: "wp", extra: 1},
		{path: "mealy/esm-0.dot", method: "short"},
		{path: "mealy/esm-0.dot", method: "hsi", rank: true},
	} {
		stage, run := "generate", app.Generate
		if c.rank {
			stage, run = "rank", app.Analyze
		}
		b.Run(stage+"/"+filepath.Base(c.path)+"/"+c.method, func(b *testing.B) {
			p := sharedMachine(b, c.path, project.GenerateOptions{Method: c.method, ExtraStates: c.extra})
			b.ReportAllocs()
			for b.Loop() {
				a, err := run(b.Context(), p, nil)
				if err != nil {
					b.Fatal(err)
				}
				b.ReportMetric(float64(a.Suite.Length()), "steps")
			}
		})
	}
}
