package augment

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"eventour/app/model/gocode/internal/codetest"
)

func measure(b *testing.B, old, now string) *Report {
	b.ResetTimer()
	r, err := Run(b.Context(), Request{Old: old, New: now, Seed: 1}, nil)
	if err != nil {
		b.Fatal(err)
	}
	differences := len(slices.DeleteFunc(slices.Clone(r.Findings), func(f Finding) bool { return f.Kind != differs }))
	for unit, n := range map[string]int{"branches": r.Branches.Total, "taken-before": r.Branches.Before, "taken-after": r.Branches.After,
		"mutants": r.Mutants.Total, "killed-before": r.Mutants.Before, "killed-after": r.Mutants.After,
		"rows": r.Cases, "differences": differences, "failures": len(r.Findings) - differences} {
		b.ReportMetric(float64(n), unit)
	}
	return r
}

// BenchmarkGoAugment times all of augment on the paper's subjects, with the builds and the mutants.
func BenchmarkGoAugment(b *testing.B) {
	for _, name := range codetest.Subjects {
		b.Run(name, func(b *testing.B) {
			r := measure(b, filepath.Join("../testdata", name, "old"), filepath.Join("../testdata", name, "new"))
			b.ReportMetric(float64(len(slices.DeleteFunc(r.Targets[0].Untaken, codetest.Impossible))), "feasible-missed")
		})
	}
}

// BenchmarkGoAugmentReal augments across published versions of two modules that Eventour depends on.
func BenchmarkGoAugmentReal(b *testing.B) {
	for _, m := range []struct{ module, pkg, old, now string }{
		{"github.com/tdewolff/parse/v2", "strconv", "v2.7.15", "v2.25.0"},
		{"github.com/mattn/go-runewidth", "", "v0.0.24", "v0.0.31"},
	} {
		b.Run(strings.Split(m.module, "/")[2], func(b *testing.B) {
			r := measure(b, filepath.Join(codetest.Module(b, m.module+"@"+m.old), m.pkg), filepath.Join(codetest.Module(b, m.module+"@"+m.now), m.pkg))
			b.ReportMetric(float64(len(r.Targets)), "targets")
			b.ReportMetric(float64(len(slices.DeleteFunc(r.Targets, func(t Target) bool { return t.Skipped == "" }))), "skipped")
		})
	}
}
