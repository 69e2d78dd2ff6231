package instrument

import (
	"slices"
	"testing"

	"eventour/app/internal/testfiles"
	"eventour/app/model/gocode/internal/codetest"
	"eventour/app/model/gocode/internal/source"
	"eventour/app/model/gocode/internal/testbin"
	"eventour/prioritize/suite"
)

func instrumented(t *testing.T) (code *Code, named func(string) *Func) {
	t.Helper()
	program, err := source.Load(t.Context(), codetest.Unpack(t, testfiles.Read(t, "testdata/syntax.txtar")), source.OwnModule)
	if err != nil {
		t.Fatal(err)
	}
	code = Instrument(program, nil)
	return code, func(name string) *Func {
		return code.Funcs[slices.IndexFunc(code.Funcs, func(f *Func) bool { return f.Name() == name })]
	}
}

func TestInstrumentedCodeDoesTheSameUntilAMutantIsOn(t *testing.T) {
	code, named := instrumented(t)
	binary, err := code.Build(t.Context(), code.Program.Dir, testbin.PathIn(t.TempDir(), 0), nil)
	if err != nil {
		t.Fatal(err)
	}
	var trace *Trace
	for _, name := range []string{"TestAll", "TestEither"} {
		if trace, err = RunTraced(t.Context(), binary, name); err != nil || trace.Result.Status != suite.Passed {
			t.Fatalf("%s: %+v, %v", name, trace, err)
		}
	}
	var taken, survivors []string
	for _, b := range named("Either").Branches {
		if trace.Taken[b] {
			taken = append(taken, code.Label(b))
		}
	}
	for _, m := range named("Either").Mutants {
		if killed, err := trace.Kills(t.Context(), m); err != nil || !killed {
			survivors = append(survivors, m.Description)
		}
	}
	if want := []string{"Either is called", "a is false", "a is false", "second() is true"}; !slices.Equal(taken, want) {
		t.Errorf("taken: %q, want %q", taken, want)
	}
	// With a false, && never comes to its second operand.
	if want := []string{"syntax.go:91: second() negated"}; !slices.Equal(survivors, want) {
		t.Errorf("survivors: %q, want %q", survivors, want)
	}
}

func TestCostFallsOnTheWayToABranch(t *testing.T) {
	code, named := instrumented(t)
	point := map[string]int{}
	for _, b := range named("Nested").Branches {
		point[code.Points[b.Point].Text] = b.Point
	}
	a, b, c, near := point["a == 100"], point["b > 50"], point["c < -50"], point["near"]
	runs := []Readings{
		{},
		{{Point: a, True: 90}},
		{{Point: a, True: 1}},
		{{Point: a, False: 1}, {Point: b, True: 40}, {Point: near, True: 1}},
		{{Point: a, False: 1}, {Point: b, True: 2}, {Point: near, True: 1}},
		{{Point: a, False: 1}, {Point: b, False: 1}, {Point: c, True: 900}, {Point: near, True: 1}},
		{{Point: a, False: 1}, {Point: b, False: 1}, {Point: c, True: 3}, {Point: near, True: 1}},
	}
	approach := code.Approach(Branch{near, true})
	for i := 1; i < len(runs); i++ {
		if before, after := approach.Cost(runs[i-1]), approach.Cost(runs[i]); after.Compare(before) >= 0 {
			t.Errorf("run %d costs %v, and the one before it %v", i, after, before)
		}
	}
}
