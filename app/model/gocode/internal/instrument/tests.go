package instrument

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"time"

	"eventour/app/model/gocode/internal/probe"
	"eventour/app/model/gocode/internal/source"
	"eventour/app/model/gocode/internal/testbin"
	"eventour/prioritize/suite"
)

// Build writes to path the instrumented tests of the package in dir, with further files from an overlay.
func (c *Code) Build(ctx context.Context, dir, path string, further source.Overlay) (testbin.Binary, error) {
	overlay := maps.Clone(c.Overlay)
	maps.Copy(overlay, further)
	// The probe races by design. Without symbols, linking takes half the time.
	return testbin.Binary{Path: path, Dir: dir}, c.Program.Build(ctx, dir, path, overlay, "-race=false", "-ldflags=-s -w")
}

// A Trace is what one test did in instrumented code.
type Trace struct {
	Name   string
	Result suite.Result
	Taken  map[Branch]bool
	// Counts says how often each point was passed, to within a tenth.
	Counts map[int]int64
	// Args holds the first receivers and arguments of each recorded function, by its start.
	Args map[int][][]probe.Value

	binary testbin.Binary
	// equal holds the comparisons that had equal operands. No other can tell < from <=.
	equal map[int]bool
	// steps is at least half of the points passed.
	steps int64
}

// RunTraced runs a test of an instrumented binary.
func RunTraced(ctx context.Context, binary testbin.Binary, name string) (*Trace, error) {
	log, err := os.CreateTemp("", "eventour-trace-")
	if err != nil {
		return nil, err
	}
	defer func() {
		_ = log.Close()
		_ = os.Remove(log.Name())
	}()
	t := &Trace{Name: name, binary: binary, equal: map[int]bool{}, Taken: map[Branch]bool{}, Counts: map[int]int64{}, Args: map[int][][]probe.Value{}}
	if t.Result, err = binary.Run(ctx, name, testbin.Options{Env: []string{probe.LogVariable + "=" + log.Name()}}); err != nil {
		return nil, err
	}
	for decoder := json.NewDecoder(log); ; {
		var e probe.Event
		switch err := decoder.Decode(&e); {
		case err != nil: // the end, which a crash may have cut
			return t, nil //nolint:nilerr
		case e.Steps > 0:
			t.steps = max(t.steps, e.Steps)
		case e.Equal:
			t.equal[e.Point] = true
		case e.Count > 0:
			t.Taken[Branch{e.Point, e.Outcome}], t.Counts[e.Point] = true, max(t.Counts[e.Point], e.Count)
		default:
			t.Args[e.Point] = append(t.Args[e.Point], e.Args)
		}
	}
}

// Kills runs the test against a mutant, and reports whether it fails or hangs. A test that does not pass without the
// mutant, or never reaches it, kills nothing and is not run.
func (t *Trace) Kills(ctx context.Context, m Mutant) (bool, error) {
	if t.Result.Status != suite.Passed || t.Counts[m.Point] == 0 || m.ID == probe.Shifted(m.Point) && !t.equal[m.Point] {
		return false, nil
	}
	const slower, leastSteps, leastTime = 10, 2_000_000, 5 * time.Second
	result, err := t.binary.Run(ctx, t.Name, testbin.Options{
		Timeout: leastTime + slower*time.Duration(t.Result.Seconds*float64(time.Second)),
		Env:     []string{fmt.Sprint(probe.MutantVariable, "=", m.ID), fmt.Sprint(probe.StepsVariable, "=", leastSteps+slower*t.steps)},
		Flags:   []string{"-test.failfast"},
	})
	return result.Status == suite.Failed || result.Status == suite.Error, err
}
