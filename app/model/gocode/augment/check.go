package augment

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"eventour/app/model/gocode/internal/instrument"
	"eventour/app/model/gocode/internal/probe"
	"eventour/app/model/gocode/internal/reach"
	"eventour/app/model/gocode/internal/source"
	"eventour/app/model/gocode/internal/testbin"
	"eventour/prioritize/suite"
)

// The mutants of all targets together are bounded in number and in time, since each costs a run of the tests that reach it.
const (
	maxMutants  = 500
	scoringTime = time.Minute
)

// scoreBefore draws the mutants, and finds those that the existing tests miss. Functions that can reach outside get none.
func (a *augmenter) scoreBefore(ctx context.Context) error {
	var all []instrument.Mutant
	for _, t := range a.targets {
		if t.Func != nil && a.now.effects.Judge(t.object).Effect < reach.Outside {
			all = append(all, t.Mutants...)
		}
	}
	rand.New(rand.NewPCG(a.Seed, 0)).Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	drawn := all[:min(len(all), maxMutants)]
	limited, cancel := context.WithTimeout(ctx, min(scoringTime, cmp.Or(a.Budget, scoringTime)))
	defer cancel()
	count, killed := testbin.Counter(len(drawn), a.progress.Begin("Running the existing tests against mutants")), map[probe.Mutant]bool{}
	for _, m := range drawn {
		alive, err := survivors(limited, []instrument.Mutant{m}, a.traces)
		if err != nil {
			break
		}
		killed[m.ID] = len(alive) == 0
		count()
	}
	if len(killed) < len(all) {
		a.warn("the mutation score is that of %d of the %d mutants, drawn by the seed; the rest would take too long", len(killed), len(all))
	}
	for _, t := range a.targets {
		for i := 0; t.Func != nil && i < len(t.Mutants); i++ {
			if dead, scored := killed[t.Mutants[i].ID]; scored {
				if t.mutants++; !dead {
					t.survivors = append(t.survivors, t.Mutants[i])
				}
			}
		}
		t.left = t.survivors
	}
	return ctx.Err()
}

// survivors runs the quickest tests first, one at a time, since they may share files.
func survivors(ctx context.Context, mutants []instrument.Mutant, traces []*instrument.Trace) (alive []instrument.Mutant, err error) {
	traces = slices.SortedFunc(slices.Values(traces), func(a, b *instrument.Trace) int { return cmp.Compare(a.Result.Seconds, b.Result.Seconds) })
	for _, m := range mutants {
		killed := false
		for i := 0; i < len(traces) && !killed; i++ {
			if killed, err = traces[i].Kills(ctx, m); err != nil {
				return nil, err
			}
		}
		if !killed {
			alive = append(alive, m)
		}
	}
	return alive, nil
}

// writeAndCheck makes the file, without any table that does not compile or pass, and measures what it adds.
func (a *augmenter) writeAndCheck(ctx context.Context) (err error) {
	a.progress.Begin("Checking the new tests")
	for _, e := range a.entries {
		if e.outcome == nil {
			continue
		}
		if e.table, err = a.file.newTable(e, a.now.code); err != nil {
			e.skip(err.Error())
		}
	}
	for {
		written := slices.DeleteFunc(slices.Clone(a.entries), func(e *entry) bool { return e.table == nil })
		if len(written) == 0 {
			return nil
		}
		text, err := a.file.write(written)
		if err != nil {
			return err
		}
		traces, err := a.check(ctx, text, written)
		if err != nil {
			return err
		}
		if len(traces) < len(written) {
			continue
		}
		a.report.Source, a.added = string(text), traces
		for _, t := range a.targets {
			if t.left, err = survivors(ctx, t.survivors, traces); err != nil {
				return err
			}
		}
		return nil
	}
}

// check runs the new tests on the code as it is, and then instrumented. It skips the entries whose tests fail, and
// returns the traces of the others.
func (a *augmenter) check(ctx context.Context, text []byte, written []*entry) (traces []*instrument.Trace, err error) {
	pkg := a.now.program.Roots[0]
	overlay, dir := source.Overlay{a.file.path: text}, pkg.Dir
	// The package's TestMain may need its folder, but a function that can write files must not run there.
	if len(a.Allow) > 0 {
		if dir, err = os.MkdirTemp(a.scratch, ""); err != nil {
			return nil, err
		}
	}
	plain, traced := testbin.Binary{Path: testbin.PathIn(a.scratch, 3), Dir: dir}, testbin.Binary{Path: testbin.PathIn(a.scratch, 4), Dir: dir}
	var errPlain, errTraced error
	err = testbin.InParallel(ctx, 2, 2, nil, func(ctx context.Context, i int) error {
		if i == 0 {
			errPlain = a.now.program.Build(ctx, pkg.Dir, plain.Path, overlay, "-ldflags=-s -w")
		} else {
			_, errTraced = a.now.code.Build(ctx, pkg.Dir, traced.Path, overlay)
		}
		return ctx.Err()
	})
	if err == nil && errPlain != nil {
		return nil, a.skipUncompiled(errPlain, text, written)
	}
	if err = cmp.Or(err, errTraced); err != nil {
		return nil, err
	}
	for _, e := range written {
		result, err := plain.Run(ctx, e.table.name, testbin.Options{Flags: []string{"-test.count=3"}})
		if err != nil {
			return nil, err
		}
		if result.Status != suite.Passed {
			line, _, _ := strings.Cut(result.Message, "\n")
			e.skip("its tests do not pass among the package's own: " + line)
			continue
		}
		trace, err := instrument.RunTraced(ctx, traced, e.table.name)
		if err != nil {
			return nil, err
		}
		traces = append(traces, trace)
	}
	return traces, nil
}

// skipUncompiled skips the entry whose table the compiler's first message is about, as where the package has a name
// that the test needs. A message about the imports goes to the last table.
func (a *augmenter) skipUncompiled(failure error, text []byte, written []*entry) error {
	found := regexp.MustCompile(regexp.QuoteMeta(filepath.Base(a.file.path)) + `:(\d+):\d+: (.*)`).FindStringSubmatch(failure.Error())
	if found == nil {
		return fmt.Errorf("%s cannot be built:\n%w", a.New, failure)
	}
	line, _ := strconv.Atoi(found[1]) // it is digits
	lines := strings.Split(string(text), "\n")
	above, culprit := strings.Join(lines[:min(line, len(lines))], "\n"), written[len(written)-1]
	for _, e := range written {
		if strings.Contains(above, "func "+e.table.name+"(") {
			culprit = e
		}
	}
	culprit.skip("its tests do not compile: " + found[2])
	return nil
}
