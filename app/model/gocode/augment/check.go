package augment

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"eventour/app/model/gocode/internal/instrument"
	"eventour/app/model/gocode/internal/source"
	"eventour/app/model/gocode/internal/testbin"
	"eventour/prioritize/suite"
)

// scoreBefore finds the mutants that the existing tests miss.
func (a *augmenter) scoreBefore(ctx context.Context) (err error) {
	count := testbin.Counter(len(a.targets), a.progress.Begin("Running the existing tests against mutants"))
	for _, t := range a.targets {
		if t.survivors, err = survivors(ctx, t.mutants, a.traces); err != nil {
			return err
		}
		t.left = t.survivors
		count()
	}
	return nil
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
