package xmachine

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// fataler is what tests and property tests have in common.
type fataler interface {
	Helper()
	Fatalf(format string, args ...any)
}

func example(t testing.TB, name string) *Machine {
	t.Helper()
	data, err := os.ReadFile("../assets/examples/" + name + ".eventour.json")
	var project struct{ Machines []Machine }
	if err != nil || json.Unmarshal(data, &project) != nil {
		t.Fatalf("cannot read the example %s: %v", name, err)
	}
	return &project.Machines[0]
}

// sketch builds a machine from lines such as these. The first state is the initial one.
//
//	var balance 0
//	input pay amount:int:0:100
//	fn PAY pay | amount > 0 | Paid | balance | balance = balance + amount
//	idle PAY idle
//
// A function's fields are its guard, output, result and updates. Its output defaults to its name, and its input is
// declared if need be.
func sketch(text string) *Machine {
	m := &Machine{Name: "M"}
	for line := range strings.Lines(strings.TrimSpace(text)) {
		switch words := strings.Fields(line); words[0] {
		case "var":
			m.Memory = append(m.Memory, Variable{Name: words[1], Initial: Literal(words[2])})
		case "input":
			in := Input{Name: words[1]}
			for _, word := range words[2:] {
				p := append(strings.Split(word, ":"), "", "")
				in.Params = append(in.Params, Param{Name: p[0], Type: p[1], Min: Literal(p[2]), Max: Literal(p[3])})
			}
			m.Inputs = append(m.Inputs, in)
		case "fn":
			m.sketchFunction(words[1], words[2], append(strings.Split(strings.TrimSpace(line), " | ")[1:], "", "", ""))
		default:
			for _, id := range []string{words[0], words[2]} {
				if !slices.ContainsFunc(m.States, func(s State) bool { return s.ID == id }) {
					m.States = append(m.States, State{ID: id})
				}
			}
			m.Initial, m.Transitions = m.States[0].ID, append(m.Transitions, Transition{From: words[0], Function: words[1], To: words[2]})
		}
	}
	return m
}

func (m *Machine) sketchFunction(name, input string, fields []string) {
	f := Function{Name: name, Input: input, Guard: fields[0], Output: strings.TrimSpace(fields[1]), Returns: fields[2], Update: map[string]string{}}
	if f.Output == "" {
		f.Output = name
	}
	for _, update := range fields[3:] {
		if variable, value, ok := strings.Cut(update, " = "); ok {
			f.Update[variable] = value
		}
	}
	if !slices.ContainsFunc(m.Inputs, func(in Input) bool { return in.Name == input }) {
		m.Inputs = append(m.Inputs, Input{Name: input})
	}
	m.Functions = append(m.Functions, f)
}

func mustCompile(t fataler, m *Machine) *Model {
	t.Helper()
	model, err := Compile(m)
	if err != nil {
		t.Fatalf("Compile: %v", err)
	}
	return model
}

func mutantsOf(t fataler, m *Model, seed uint64) []Mutant {
	t.Helper()
	mutants, err := m.Mutants(context.Background(), seed)
	if err != nil {
		t.Fatalf("Mutants: %v", err)
	}
	return mutants
}

// generate returns a suite and its tests, having checked its counts and that the stepper agrees with every step.
func generate(t fataler, m *Model, o Options) (*Suite, [][]int32) {
	t.Helper()
	s, err := m.Generate(context.Background(), o)
	if err != nil {
		t.Fatalf("Generate: %v", err)
	}
	var tests [][]int32
	length := 0
	err = s.Each(context.Background(), func(test []int32) bool {
		tests, length = append(tests, slices.Clone(test)), length+len(test)
		return true
	})
	if err != nil || len(tests) != s.Tests || length != s.Length {
		t.Fatalf("got %d tests of %d steps (%v), but the suite says %d of %d", len(tests), length, err, s.Tests, s.Length)
	}
	for _, test := range tests {
		replay(t, m, stepsOf(s, test))
	}
	return s, tests
}

func stepsOf(s *Suite, test []int32) []Step {
	steps := make([]Step, len(test))
	for i, step := range test {
		steps[i] = s.Steps[step]
	}
	return steps
}

// replay checks that the machine takes these steps, and returns where they end.
func replay(t fataler, m *Model, steps []Step) Config {
	t.Helper()
	at := m.Start()
	for _, want := range steps {
		got, next, err := at.Fire(want.Call)
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("replaying %+v gave %+v, %v", want, got, err)
		}
		at = next
	}
	return at
}

// fails reports whether a system shows anything but what the steps expect.
func fails(system *Model, steps []Step) bool {
	at := system.Start()
	for _, want := range steps {
		got, next, err := at.Fire(want.Call)
		if err != nil || !looksAlike(got, want) {
			return true
		}
		at = next
	}
	return false
}

func looksAlike(a, b Step) bool {
	return a.Refused() == b.Refused() && a.Output == b.Output && a.Returns == b.Returns
}

// firedBy returns the transitions that the tests fire.
func firedBy(s *Suite, tests [][]int32) map[int]bool {
	fired := map[int]bool{}
	for _, step := range slices.Concat(tests...) {
		if !s.Steps[step].Refused() {
			fired[s.Steps[step].Transition] = true
		}
	}
	return fired
}

// problemOf returns the first problem of an [*InvalidError].
func problemOf(t fataler, err error) Problem {
	t.Helper()
	invalid, ok := errors.AsType[*InvalidError](err)
	if !ok {
		t.Fatalf("want an error in the model, got %v", err)
	}
	return invalid.Problems[0]
}
