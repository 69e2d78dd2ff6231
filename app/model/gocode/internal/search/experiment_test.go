package search

import (
	"context"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"eventour/app/model/gocode/internal/codetest"
	"eventour/app/model/gocode/internal/instrument"
	"eventour/app/model/gocode/internal/probe"
	"eventour/app/model/gocode/internal/source"
	"eventour/app/model/gocode/internal/testbin"
	"eventour/xmachine/memetic"
	"eventour/xmachine/memetic/memetictest"
)

const experimentTime = 10 * time.Second

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// An experiment is the exported function of one subject, with its existing test.
type experiment struct {
	code     *instrument.Code
	target   *instrument.Func
	feasible []instrument.Branch
}

func newExperiment(b *testing.B, dir string) experiment {
	code := instrument.Instrument(must(source.Load(b.Context(), dir, source.OwnModule)), func(*types.Func) bool { return true })
	e := experiment{code: code, target: code.Funcs[slices.IndexFunc(code.Funcs, func(f *instrument.Func) bool { return f.Object.Exported() })]}
	e.feasible = slices.DeleteFunc(slices.Clone(e.target.Branches), func(branch instrument.Branch) bool { return codetest.Impossible(code.Describe(branch)) })
	return e
}

func (e experiment) trace(b *testing.B, test string) *instrument.Trace {
	return must(instrument.RunTraced(b.Context(), must(e.code.Build(b.Context(), e.code.Program.Dir, testbin.PathIn(b.TempDir(), 0), nil)), test))
}

// BenchmarkGoSearch gives each method the same first inputs, costs and limits, until it has taken every feasible branch
// of a subject. The figures are means over the seeds.
func BenchmarkGoSearch(b *testing.B) {
	const seeds = 3
	for _, name := range codetest.Subjects {
		b.Run(name, func(b *testing.B) {
			e := newExperiment(b, filepath.Join("../../testdata", name, "new"))
			old := e.trace(b, e.code.Program.Roots[0].Tests()[0].Name)
			entry := must(NewEntry(e.target.Object, nil))
			job := Job{Recorded: func(*types.Func) [][]probe.Value { return old.Args[e.target.Start] },
				New: Version{must(Build(b.Context(), e.code, []*Entry{entry}, testbin.PathIn(b.TempDir(), 0))), entry, []*instrument.Func{e.target}}}
			e.target.Branches = e.feasible
			for _, method := range []struct {
				name   string
				search memetictest.Search
			}{{"ours", nil}, {"memetic-alone", memetic.Search}, {"random", memetictest.Random}, {"genetic", memetictest.Genetic(20)}, {"swarm", memetictest.Swarm(20)}} {
				b.Run(method.name, func(b *testing.B) {
					calls, missed, complete, longest := 0, 0, 0, time.Duration(0)
					for job.Baseline, job.Seed = method.search, 1; job.Seed <= seeds; job.Seed++ {
						began := time.Now()
						clock, cancel := context.WithTimeout(b.Context(), experimentTime)
						s := must(newSearcher(b.Context(), clock, job))
						s.cover(job.New.Targets, s.fromOldTests(job.Recorded), branchWork, branchRounds)
						s.driver.stop()
						cancel()
						left := len(slices.DeleteFunc(slices.Clone(e.feasible), func(branch instrument.Branch) bool { return s.taken[branch] != nil }))
						calls, missed, complete, longest = calls+s.calls, missed+left, complete+1-min(1, left), max(longest, time.Since(began))
					}
					b.ReportMetric(0, "ns/op")
					b.ReportMetric(float64(calls)/seeds, "calls")
					b.ReportMetric(float64(missed)/seeds, "missed")
					b.ReportMetric(float64(len(e.feasible)), "branches")
					b.ReportMetric(float64(complete)/seeds, "complete")
					b.ReportMetric(longest.Seconds(), "longest-s")
				})
			}
		})
	}
}

// BenchmarkGoFuzz starts go test -fuzz from the existing test's values, and counts the branches that its corpus misses.
func BenchmarkGoFuzz(b *testing.B) {
	for _, name := range codetest.Subjects {
		b.Run(name, func(b *testing.B) {
			dir := codetest.Copy(b, filepath.Join("../../testdata", name, "new"))
			if err := os.WriteFile(filepath.Join(dir, "fuzz_test.go"), must(os.ReadFile(filepath.Join("../../testdata", name, "fuzz_test.go"))), 0o600); err != nil {
				b.Fatal(err)
			}
			codetest.Command(b, dir, "go", "test", "-c", "-fuzz=Fuzz", "-o", "fuzz.test")
			codetest.Command(b, dir, "./fuzz.test", "-test.fuzz=Fuzz", "-test.fuzztime="+experimentTime.String(), "-test.fuzzminimizetime=0", "-test.fuzzcachedir=testdata/fuzz")
			e := newExperiment(b, dir)
			corpus := e.trace(b, "Fuzz")
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(len(e.feasible)), "branches")
			b.ReportMetric(float64(len(slices.DeleteFunc(e.feasible, func(branch instrument.Branch) bool { return corpus.Taken[branch] }))), "missed")
		})
	}
}
