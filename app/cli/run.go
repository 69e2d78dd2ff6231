package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"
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

	Record bool `group:"History" help:"Add the run to the history beside FILE, and keep the suite as update does."`

	Label  recordFlags  `embed:""`
	Choice historyFlags `embed:""`
	Order  orderFlags   `embed:""`
}

func (runCommand) Help() string {
	return `An adapter is your own program, which reads one JSON object on each line and answers with one. A model's tests run in their ranked order, and a suite's in that of FILE unless --by names another. A sample also gets a verdict.

The exit status is 1 if a test fails or ends in an error, or if none was run. Ctrl+C or closing the terminal keeps the results so far.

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

func (r runCommand) options(c *call) (*run.Adapter, run.Options, error) {
	adapter := &run.Adapter{Command: r.Command, Timeout: time.Duration(r.Timeout), StartTimeout: time.Duration(r.StartTimeout)}
	o := run.Options{Jobs: int(r.Jobs)}
	if len(r.Command) == 0 {
		return nil, o, errors.New("name the adapter after --, as in: eventour run " + r.File + " -- python3 adapter.py")
	}
	if r.Verbose {
		adapter.Log = c.Stderr
	} else {
		o.Progress = func(done, total int) { c.bar.progress("Running", done, total) }
	}
	var err error
	o.Budget, err = run.ParseBudget(r.Budget)
	return adapter, o, err
}

// outliveTerminal makes a closed terminal stop the run as Ctrl+C does, so that its results are written. It lasts until
// the function that it returns is called, since a terminal hangs up more than once and a pipe to the log breaks with it.
func (c *call) outliveTerminal() (stop func()) {
	brokenPipes := make(chan os.Signal, 1)
	if !c.toStdout() {
		signal.Notify(brokenPipes, syscall.SIGPIPE)
	}
	stopHangups := func() {}
	if !signal.Ignored(syscall.SIGHUP) { // as under nohup
		c.ctx, stopHangups = signal.NotifyContext(c.ctx, syscall.SIGHUP)
	}
	return func() {
		stopHangups()
		signal.Stop(brokenPipes)
	}
}

func (r runCommand) Run(c *call) error {
	format, errFormat := c.format(resultFormats())
	adapter, options, errOptions := r.options(c)
	shard, errShard := run.ParseShard(r.Shard)
	if err := cmp.Or(errFormat, errOptions, errShard, c.checkWritable()); err != nil {
		return err
	}
	in, err := c.read(r.File)
	if err != nil {
		return err
	}
	a, err := c.suiteOf(in)
	if err == nil && (a.Options.Rank.By != "" || a.Project != nil) {
		a, err = c.rank(a, r.Order)
	}
	if err != nil {
		return err
	}
	cost, err := a.Cost()
	if err != nil {
		return err
	}
	tests, err := r.Choice.pick(c, a, a.Best())
	if err = cmp.Or(err, r.Label.check(a, r.Record)); err != nil {
		return err
	}
	tests = shard.Of(tests, cost)
	defer c.outliveTerminal()()
	results, err := run.Run(c.ctx, adapter, tests, options)
	interrupted := c.ctx.Err() != nil
	c.ctx = context.WithoutCancel(c.ctx)
	if err != nil && results == nil {
		return err
	}
	drawn := in.sample
	if shard.Count > 1 || r.Choice.any() {
		// A shard is not the sample; the verdict command judges them together.
		drawn = nil
	}
	var unrecorded error
	if r.Record {
		_, unrecorded = c.record(a, r.Label.heading("By an adapter"), tests, results)
	}
	if err = c.writeResults(format, a, tests, results, drawn); unrecorded != nil {
		return fmt.Errorf("the run is not recorded: %w", unrecorded)
	}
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
	if !c.toStdout() {
		c.sayFailures(results)
	}
	err = c.writeWithSummary(format, strings.Join(summary, "\n"), func(w io.Writer) error { return output.WriteResults(w, a, format, tests, results, fields...) })
	switch {
	case err != nil:
		return err
	case tally.Failed+tally.Errors > 0:
		return exitStatus(statusFailed)
	case tally.Passed == 0 && len(results) > 0: // one shard of many may rightly have no tests
		c.say("eventour: no test was run, so nothing has been shown")
		return exitStatus(statusFailed)
	}
	return nil
}

// maxFailuresSaid keeps a log readable when everything fails.
const maxFailuresSaid = 100

// sayFailures puts the failures and errors in the log, which may be all that a CI job shows.
func (c *call) sayFailures(results []suite.Result) {
	count := 0
	for _, r := range results {
		if r.Status != suite.Failed && r.Status != suite.Error {
			continue
		}
		if count++; count <= maxFailuresSaid {
			c.say("%s", strings.TrimSpace(fmt.Sprintf("%s  %s  %s", r.ID, r.Status, export.Explain(r))))
		}
	}
	if count > maxFailuresSaid {
		c.say("… and %d more", count-maxFailuresSaid)
	}
}
