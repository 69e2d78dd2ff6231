package xmachine

import (
	"fmt"
	"math/rand/v2"
	"testing"
)

func BenchmarkGenerate(b *testing.B) {
	for _, c := range []struct {
		name    string
		machine *Machine
		options Options
	}{
		{"oven", example(b, "microwave"), Options{}},
		{"oven/3 extra states", example(b, "microwave"), Options{ExtraStates: 3}},
		{"bank", example(b, "bank"), Options{}},
		{"bank/3 extra states", example(b, "bank"), Options{ExtraStates: 3}},
		{"bank/tour", example(b, "bank"), Options{Method: Tour}},
	} {
		b.Run(c.name, func(b *testing.B) {
			m := mustCompile(b, c.machine)
			for b.Loop() {
				s, err := m.Generate(b.Context(), c.options)
				if err != nil {
					b.Fatal(err)
				}
				b.ReportMetric(float64(s.Length), "steps")
			}
		})
	}
}

func BenchmarkVerify(b *testing.B) {
	for _, name := range []string{"microwave", "bank"} {
		b.Run(name, func(b *testing.B) {
			m := mustCompile(b, example(b, name))
			for b.Loop() {
				if _, err := m.Verify(b.Context(), nil); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkCheck(b *testing.B) {
	m := example(b, "bank")
	for b.Loop() {
		Check(m)
	}
}

// largeMealy draws a complete machine with few outputs, so that its states are hard to tell apart.
func largeMealy(states, inputs int) *Machine {
	m, random := &Machine{Name: "Large", Initial: "0"}, rand.New(rand.NewPCG(1, 0))
	for i := range inputs {
		m.Inputs = append(m.Inputs, Input{Name: fmt.Sprint("i", i)})
		for output := range 2 {
			m.Functions = append(m.Functions, Function{Name: fmt.Sprint("i", i, "/", output), Input: m.Inputs[i].Name, Output: fmt.Sprint(output)})
		}
	}
	for s := range states {
		m.States = append(m.States, State{ID: fmt.Sprint(s)})
		for i := range inputs {
			m.Transitions = append(m.Transitions, Transition{From: m.States[s].ID, Function: m.Functions[2*i+random.IntN(2)].Name, To: fmt.Sprint(random.IntN(states))})
		}
	}
	return m
}

func BenchmarkKills(b *testing.B) {
	for _, states := range []int{50, 500} {
		b.Run(fmt.Sprint(states, " states"), func(b *testing.B) {
			m := mustCompile(b, largeMealy(states, 40))
			s, tests := generate(b, m, Options{Method: HSI})
			for b.Loop() {
				mutants := mutantsOf(b, m, 1)
				if _, err := m.Kills(b.Context(), mutants, callsOf(s), tests, nil); err != nil {
					b.Fatal(err)
				}
				b.ReportMetric(float64(len(mutants)), "mutants")
				b.ReportMetric(float64(s.Length), "steps")
			}
		})
	}
}
