package fsm

import (
	"errors"
	"fmt"
	"testing"
)

// BenchmarkSuite times all the work from a machine to its last test. Each shape comes with a tenth of its size.
func BenchmarkSuite(b *testing.B) {
	for _, c := range []struct {
		shape       string
		machine     Machine
		extraStates int
	}{
		{"protocol", protocol(60, 12), 1},
		{"protocol", protocol(60, 80), 0},
		{"protocol", protocol(600, 80), 0},
		{"random", random(1, 1000, 10, 2, 0), 0},
		{"random", random(1, 10_000, 10, 2, 0), 0},
		{"counter", counter(100), 0},
		{"counter", counter(1000), 0},
	} {
		for method, name := range methodNames {
			b.Run(fmt.Sprintf("%s/%dx%d/k=%d/%s", c.shape, c.machine.States, c.machine.Inputs, c.extraStates, name), func(b *testing.B) {
				b.ReportAllocs()
				var inputs int
				for b.Loop() {
					suite, err := analyze(b, automaton{c.machine, Mealy}).Plan(b.Context(), Options{Method: Method(method), ExtraStates: c.extraStates})
					if err != nil {
						b.Fatal(err)
					}
					inputs = 0
					if err := suite.Each(b.Context(), func(test []int32) bool { inputs += len(test); return true }); err != nil {
						b.Fatal(err)
					}
				}
				b.ReportMetric(float64(inputs), "steps")
			})
		}
	}
}

func BenchmarkRefuseNineExtraStates(b *testing.B) {
	m := automaton{protocol(600, 80), Mealy}
	b.ReportAllocs()
	for b.Loop() {
		if _, err := analyze(b, m).Plan(b.Context(), Options{ExtraStates: 9}); !errors.As(err, new(*TooLargeError)) {
			b.Fatalf("got %v", err)
		}
	}
}
