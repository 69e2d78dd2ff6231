package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"eventour/app/model/gocode"
	"eventour/app/run"
)

type runCommand struct {
	File         string   `arg:"" help:"A model, a suite, a sample, or a folder of Go code."`
	Command      []string `arg:"" optional:"" help:"The adapter and its arguments, after --."`
	Timeout      duration `placeholder:"TIME" help:"How long the adapter may take over one answer, or a Go test in all. By default 30s, or 10m."`
	StartTimeout duration `placeholder:"TIME" help:"How long it may take over its first answer. By default the same, and at least 10s."`
	Jobs         count    `short:"j" default:"1" placeholder:"N" help:"How many adapters or Go tests run side by side. By default 1."`
	Shard        string   `placeholder:"I/N" help:"Run only the I-th of N parts of about equal cost."`
	Budget       string   `placeholder:"TIME|N" help:"Start no test after this time, such as 10m, or after this many tests."`
	FailFast     bool     `help:"Start no test after one has gone wrong."`
	Explore      duration `placeholder:"TIME" help:"After the tests, go on with random walks for this long. --seed decides them."`
	NoShrink     bool     `help:"Leave failures long, and run no test a second time."`
	Verbose      bool     `short:"v" help:"Show what the adapter writes to its standard error, or what Go tests print."`

	Record bool `group:"History" help:"Add the run to the history beside FILE, and keep the suite as update does."`

	Named  choiceFlags  `embed:""`
	Label  recordFlags  `embed:""`
	Choice historyFlags `embed:""`
	Order  orderFlags   `embed:""`
	Go     runCodeFlags `embed:"" group:"For Go packages"`
}

func (runCommand) Help() string {
	return `An adapter is the steps of a project that scaffold wrote, or any program that answers one JSON object on each line. A model's tests run in their ranked order, and a suite's in that of FILE unless --by names another. With a flag of sampling, only a sample is run. A sample also gets a verdict.

A failure of a model's test is then shrunk to the fewest and simplest steps that fail in the same way, and shown with the command that replays them.

The tests of Go code need no adapter. They are built once, and run in their ranked order, each in a process of its own.

The exit status is 1 if a test fails or ends in an error, or if none was run. Ctrl+C or closing the terminal keeps the results so far.

Examples:

  eventour run example:microwave -- eventour simulate example:microwave
  eventour run example:microwave --only T1,T3-T5 -- eventour simulate example:microwave
  eventour run example:microwave --rounds 3 --independent -- eventour simulate example:microwave

With files of your own:

  eventour run bank.eventour.json --explore 1m -- python3 tests/eventour.py
  eventour run sample.json --timeout 5s -o results.xml -- python3 adapter.py
  eventour run shop.mxe --budget 10m --shard 2/4 -- ./adapter --headless
  eventour run ./... --budget 2m --fail-fast --record`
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
	o := run.Options{Jobs: int(r.Jobs), FailFast: r.FailFast, Explore: time.Duration(r.Explore), NoShrink: r.NoShrink || r.Named.Steps != nil}
	if r.Verbose {
		adapter.Log = c.Stderr
	} else {
		o.Progress = c.bar.progress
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
	if err := cmp.Or(errFormat, r.checkSystem(c), errOptions, errShard, r.Named.check(r), c.checkWritable()); err != nil {
		return err
	}
	in, err := r.read(c)
	if err != nil {
		return err
	}
	a, err := c.suiteOf(in)
	if err == nil && (a.Options.Rank.By != "" || a.Project != nil || gocode.Holds(r.File)) {
		a, err = c.rank(a, r.Order)
	}
	if err != nil {
		return err
	}
	cost, err := a.Cost()
	if err != nil {
		return err
	}
	tests, err := r.Named.pick(a)
	drawn := in.sample
	if err == nil && c.given.sample() {
		if drawn != nil || r.Named.any() {
			return errors.New("the tests are a sample already, or are named; leave out the flags of sampling, or sample the model or suite")
		}
		if drawn, err = c.draw(a); err == nil {
			tests = drawn.Suite
			c.say("%s", tests.Guarantee)
		}
	}
	if err == nil {
		tests, err = r.Choice.pick(c, a, tests)
	}
	if err = cmp.Or(err, r.Label.check(a, r.Record)); err != nil {
		return err
	}
	tests = shard.Of(tests, cost)
	options.Seed, options.Replay = a.Options.SeedOrDefault(), c.replayStart(r.File, a)
	options.Seed += uint64(max(shard.Index-1, 0)) // so that shards make different walks
	defer c.outliveTerminal()()
	out, err := r.investigate(c, a, tests, adapter, options)
	interrupted := c.ctx.Err() != nil
	c.ctx = context.WithoutCancel(c.ctx)
	if out == nil {
		return err
	}
	if shard.Count > 1 || r.Choice.any() || r.Named.any() {
		// A shard is not the sample; the verdict command judges them together.
		drawn = nil
	}
	var unrecorded error
	if r.Record {
		_, unrecorded = c.record(a, r.Label.heading(map[bool]string{false: "By an adapter", true: run.CodeSource}[r.runsCode()]), tests, out.Results)
	}
	if err = c.writeResults(format, a, tests, out, drawn, r.Command); unrecorded != nil {
		return fmt.Errorf("the run is not recorded: %w", unrecorded)
	}
	if interrupted && wasWritten(err) {
		c.say("eventour: interrupted; the tests that had not ended count as skipped")
		return exitStatus(statusInterrupted)
	}
	return err
}
