package gocode_test

import (
	"path/filepath"
	"strings"
	"testing"

	"eventour/app"
	"eventour/app/evaluate"
	"eventour/app/format/suitefile"
	"eventour/app/model"
	"eventour/app/model/gocode"
	"eventour/app/model/gocode/internal/codetest"
	"eventour/app/project"
	"eventour/app/run"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// BenchmarkGoOrders gives each order's mean APFD on two modules that Eventour depends on, against the default number of
// mutants. total and additional go by the tests' calls, and then by their measured coverage.
func BenchmarkGoOrders(b *testing.B) {
	for _, version := range []string{"github.com/tdewolff/parse/v2@v2.25.0", "github.com/google/jsonschema-go@v0.4.3"} {
		b.Run(strings.Split(strings.Split(version, "/")[2], "@")[0], func(b *testing.B) {
			m := must(gocode.Open(b.Context(), filepath.Join(codetest.Module(b, version), "...")))
			faults := &suitefile.Matrix{Tests: must(m.Mutate(b.Context(), m.Suite, m.DefaultMutants(), 1, nil)).Kills}
			report := func(a *app.Analysis, suffix string, orders ...string) {
				e := must(evaluate.Orders(b.Context(), a, evaluate.Options{Faults: faults, Orders: orders}, nil))
				for i, order := range e.Orders {
					b.ReportMetric(e.Mean(i, must(evaluate.MetricNamed("apfd", model.Code))), order.Name+suffix)
				}
				b.ReportMetric(float64(e.Tests), "tests")
				b.ReportMetric(float64(e.Faults), "killed")
			}
			a := app.FromSuite(m.Suite, project.Options{})
			report(a, "")
			report(must(a.WithCoverage(suitefile.MatrixOf(m.Suite, must(run.Coverage(b.Context(), m, m.Suite, nil))))), "+coverage", "total", "additional")
		})
	}
}
