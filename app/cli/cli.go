// Package cli is the command line. It reads flags and writes results; package app does the work.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"

	"eventour/app/model"
	"eventour/app/option"

	"github.com/alecthomas/kong"
)

// A Program is the command line's surroundings.
type Program struct {
	Version        string
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	// Window shows files, or else an example, or else the welcome screen, and returns when the window closes.
	// Where no window can be shown, its error wraps [ErrNoWindow] and says why.
	Window func(paths []string, example string) error
}

// ErrNoWindow means that there is no display, or that the program was built without the window.
var ErrNoWindow = errors.New("the window cannot open")

// The exit statuses, beside 0.
const (
	statusFailed      = 1 // a model with errors, or a failed test
	statusUsage       = 2 // wrong usage, or input that cannot be read
	statusInterrupted = 130
)

// An exitStatus ends a command that has said all there is to say.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprint("exit status ", int(s)) }

// The tag options names the groups of package option whose flags a command takes.
type commands struct {
	Open         openCommand         `cmd:"" default:"withargs" help:"Open the window. This is what happens when no command is given."`
	Check        checkCommand        `cmd:"" help:"List a model's problems, and how to mend them."`
	Learn        learnCommand        `cmd:"" help:"Draw a graph from tests or an event log, or hold them against a model."`
	Generate     generateCommand     `cmd:"" options:"generating" help:"Make a suite from a graph or a machine."`
	Update       updateCommand       `cmd:"" options:"generating" help:"Keep a model's suite beside it, and carry it over when the model changes."`
	Attributes   attributesCommand   `cmd:"" options:"generating" help:"Show the 13 attributes of each event."`
	Cluster      clusterCommand      `cmd:"" options:"cluster-by clustering generating" help:"Group the events by their attributes."`
	Rank         rankCommand         `cmd:"" options:"rank-by ordering clustering generating" help:"Put the tests in the order most worth running."`
	Sample       sampleCommand       `cmd:"" options:"sampling clustering generating" help:"Draw a part of a suite, and say what running it would show."`
	Scaffold     scaffoldCommand     `cmd:"" options:"rank-by ordering clustering generating" help:"Write a test project for pytest, Playwright Test, go test or JUnit 5."`
	Run          runCommand          `cmd:"" options:"rank-by ordering sample-size clustering generating" help:"Run tests against the real system, through your adapter."`
	Verdict      verdictCommand      `cmd:"" options:"generating" help:"Join results from elsewhere, and judge a sample by them."`
	Record       recordCommand       `cmd:"" options:"generating" help:"Add results from elsewhere to the history."`
	History      historyCommand      `cmd:"" options:"generating" help:"Show the recorded runs, and each test's record."`
	Simulate     simulateCommand     `cmd:"" help:"Be an adapter that behaves as a model does."`
	Evaluate     evaluateCommand     `cmd:"" options:"ordering clustering generating" help:"Compare how soon each order finds faults."`
	Mutants      mutantsCommand      `cmd:"" options:"generating" help:"Show which faulty versions of a model its suite catches."`
	Augment      augmentCommand      `cmd:"" options:"generating" help:"Keep a suite when its model changes, and add only what is missing."`
	Requirements requirementsCommand `cmd:"" options:"generating" help:"Show which tests cover each requirement."`
	Report       reportCommand       `cmd:"" options:"rank-by ordering clustering generating" help:"Write one HTML page about a suite, for a reader without Eventour."`
	Convert      convertCommand      `cmd:"" options:"generating" help:"Turn a model into another format or a picture, or a suite into another format."`
	Examples     examplesCommand     `cmd:"" help:"List the bundled examples."`
	Completion   completionCommand   `cmd:"" help:"Print a script that lets a shell complete commands and flags."`

	Shared  sharedFlags      `embed:""`
	Version kong.VersionFlag `help:"Show the version."`
}

const description = `Eventour makes test suites from event sequence graphs and stream X-machines, and ranks, samples and runs them.

FILE is a project, a model from another tool, a suite, or example:NAME for a bundled example. Several GraphWalker files in a row open as one project.

Examples:

  eventour example:hotel
  eventour rank example:hotel --by gain
  eventour rank example:shop -o tests.xlsx`

// A call is one run of a command.
type call struct {
	Program
	sharedFlags
	given    settings
	together together
	// replaceable is the output file, once it is known to hold no work.
	replaceable string
	ctx         context.Context
	bar         *progressBar
}

// Run carries out a command line, without the program's name, and returns the exit status.
func (p Program) Run(ctx context.Context, args []string) int {
	var line commands
	var given settings
	joined := together{}
	exited := -1
	parser := kong.Must(&line, optionFlags(&given), joined.collect(), kong.Name("eventour"), kong.Description(description), kong.Writers(p.Stdout, p.Stderr),
		kong.Vars{"version": "eventour " + p.Version, "orders": orderNames()}, formatVars(),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, FlagsLast: true, WrapUpperBound: 110}),
		kong.Exit(func(status int) { exited = status }))
	if len(args) > 0 && args[0] == completeWord {
		if printCompletions(p.Stdout, parser, args[1:]) != nil {
			return statusUsage
		}
		return 0
	}
	if len(args) > 0 && args[0] == "help" {
		args = append(args[1:len(args):len(args)], "--help")
	}
	parsed, err := parser.Parse(args)
	if exited >= 0 {
		return exited
	}
	if err != nil {
		fmt.Fprintf(p.Stderr, "eventour: %s\n", explainUsage(parser, args, err))
		return statusUsage
	}
	c := &call{Program: p, sharedFlags: line.Shared, given: given, together: joined, ctx: ctx, bar: newProgressBar(p.Stderr)}
	return c.finish(parsed.Run(c))
}

// finish reports how a command ended.
func (c *call) finish(err error) int {
	c.bar.clear()
	if status, ok := errors.AsType[exitStatus](err); ok || err == nil {
		return int(status)
	}
	if c.ctx.Err() != nil {
		c.say("eventour: interrupted")
		return statusInterrupted
	}
	if invalid, ok := errors.AsType[*model.InvalidError](err); ok {
		writeProblems(c.Stderr, invalid.Problems)
		c.say("eventour: the model has errors, so no suite can be made from it")
		return statusFailed
	}
	c.say("eventour: %s", option.Spell(err.Error(), func(opt *option.Option) string { return "--" + opt.Flag }))
	return statusUsage
}

// say writes a line to standard error.
func (c *call) say(format string, args ...any) {
	c.bar.clear()
	fmt.Fprintln(c.Stderr, printable(fmt.Sprintf(format, args...)))
}

func (c *call) warn(warnings ...string) {
	for _, w := range warnings {
		c.say("warning: %s", w)
	}
}
