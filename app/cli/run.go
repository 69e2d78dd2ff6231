package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"eventour/app"
	"eventour/app/format/export"
	"eventour/app/output"
	"eventour/app/run"
	"eventour/app/sampling"
	"eventour/app/trace"
	"eventour/prioritize/suite"
)

type runCommand struct {
	File         string   `arg:"" help:"A model, a suite or a sample."`
	Command      []string `arg:"" optional:"" help:"The adapter and its arguments, after --."`
	Timeout      duration `placeholder:"TIME" help:"How long the adapter may take over one answer. By default 30s."`
	StartTimeout duration `placeholder:"TIME" help:"How long it may take over its first answer. By default the same, and at least 10s."`
	Jobs         count    `short:"j" default:"1" placeholder:"N" help:"How many adapters run side by side. By default 1."`
	Shard        string   `placeholder:"I/N" help:"Run only the I-th of N parts of about equal cost."`
	Budget       string   `placeholder:"TIME|N" help:"Start no test after this time, such as 10m, or after this many tests."`
	Verbose      bool     `short:"v" help:"Show what the adapter writes to its standard error."`

	Order orderFlags `embed:""`
}

func (runCommand) Help() string {
	return `An adapter is your own program, which reads one JSON object on each line and answers with one. The tests run in the order of FILE, or in the one that --by or the project names. A sample also gets a verdict.

The exit status is 1 if a test fails or ends in an error. Ctrl+C keeps the results so far.

Examples:

  eventour run example:microwave -- eventour simulate example:microwave

With files of your own:

  eventour run sample.json --timeout 5s -o results.xml -- python3 adapter.py
  eventour run shop.mxe --by gain --budget 10m --shard 2/4 -- ./adapter --headless`
}

// A duration is above 0, and is in seconds when it has no unit.
type duration time.Duration

func (d *duration) UnmarshalText(text []byte) error {
	value, err := run.ParseTime(string(text))
	*d = duration(value)
	return err
}

func resultFormats() []export.Format { return append(slices.Clone(tableFormats), export.JUnit) }

func (r runCommand) options(c *call) (run.Options, error) {
	o := run.Options{Command: r.Command, Jobs: int(r.Jobs), Timeout: cmp.Or(time.Duration(r.Timeout), run.DefaultTimeout)}
	o.StartTimeout = cmp.Or(time.Duration(r.StartTimeout), max(o.Timeout, run.LeastStartTimeout))
	if len(r.Command) == 0 {
		return o, errors.New("name the adapter after --, as in: eventour run " + r.File + " -- python3 adapter.py")
	}
	if r.Verbose {
		o.Log = c.Stderr
	} else {
		o.Progress = func(done, total int) { c.bar.progress("Running", done, total) }
	}
	var err error
	o.Budget, err = run.ParseBudget(r.Budget)
	return o, err
}

func (r runCommand) Run(c *call) error {
	format, errFormat := c.format(resultFormats())
	options, errOptions := r.options(c)
	shard, errShard := run.ParseShard(r.Shard)
	if err := cmp.Or(errFormat, errOptions, errShard, c.checkWritable()); err != nil {
		return err
	}
	in, err := c.read(r.File)
	if err != nil {
		return err
	}
	a, err := c.suiteOf(in)
	if err == nil && a.Options.Rank.By != "" {
		a, err = c.rank(a, r.Order)
	}
	if err != nil {
		return err
	}
	cost, err := a.Cost()
	if err != nil {
		return err
	}
	tests := shard.Of(a.Best(), cost)
	results, err := run.Run(c.ctx, tests, options)
	interrupted := c.ctx.Err() != nil
	if err != nil && (!interrupted || results == nil) {
		return err
	}
	c.ctx = context.WithoutCancel(c.ctx)
	drawn := in.sample
	if shard.Count > 1 {
		// A shard is not the sample; the verdict command judges them together.
		drawn = nil
	}
	err = c.writeResults(format, a, tests, results, drawn)
	if interrupted && wasWritten(err) {
		c.say("eventour: interrupted; the tests that had not ended count as skipped")
		return exitStatus(statusInterrupted)
	}
	return err
}

// wasWritten reports whether writeResults got as far as the exit status.
func wasWritten(err error) bool {
	_, isStatus := errors.AsType[exitStatus](err)
	return isStatus || err == nil
}

// writeResults writes the results of tests, with the verdict if they are a sample, and gives the exit status.
func (c *call) writeResults(format export.Format, a *app.Analysis, tests *suite.Suite, results []suite.Result, drawn *sampling.Sample) (err error) {
	var fields []export.Field
	var summary []string
	if drawn != nil {
		verdict, err := drawn.Verdict(results)
		if err != nil {
			return err
		}
		summary, fields = verdict.Summary, verdict.Fields()
	}
	suspects, err := trace.Suspects(c.ctx, a, results)
	if err != nil {
		return err
	}
	if len(suspects) > 0 {
		summary = append(summary, fmt.Sprintf("Look first at %s.", suspects[0]))
	}
	tally := export.Count(results)
	if format != export.Aligned {
		summary = append([]string{tally.String() + "."}, summary...)
	}
	err = c.writeWithSummary(format, strings.Join(summary, "\n"), func(w io.Writer) error { return output.WriteResults(w, a, format, tests, results, fields...) })
	if err == nil && tally.Failed+tally.Errors > 0 {
		return exitStatus(statusFailed)
	}
	return err
}
