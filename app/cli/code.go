package cli

import (
	"errors"
	"io"
	"time"

	"eventour/app"
	"eventour/app/format/suitefile"
	"eventour/app/model"
	"eventour/app/model/gocode"
	"eventour/app/output"
	"eventour/app/run"
	"eventour/prioritize/suite"
)

// readCode reads the tests of Go packages, and runs none of their code.
func (c *call) readCode(path string) (input, error) {
	c.bar.progress("Reading", 0, 0)
	code, err := gocode.Open(c.ctx, path)
	if err != nil {
		return input{}, err
	}
	c.warn(code.Warnings...)
	return input{path: path, suite: &suitefile.File{Suite: code.Suite}, code: code}, nil
}

type runCodeFlags struct {
	Code         string `placeholder:"DIR" help:"The Go code whose tests FILE holds, as a saved order or sample."`
	SaveCoverage string `placeholder:"FILE" help:"Gather what each test covers, and write it here for --coverage."`
}

func (r runCommand) runsCode() bool { return r.Go.Code != "" || gocode.Holds(r.File) }

// checkSystem refuses flags that are for the other sort of system.
func (r runCommand) checkSystem(c *call) error {
	switch {
	case !r.runsCode() && len(r.Command) == 0:
		return errors.New("name the adapter after --, as in: eventour run " + r.File + " -- python3 adapter.py")
	case !r.runsCode() && r.Go.SaveCoverage != "":
		return errors.New("--save-coverage is for the tests of Go code")
	case r.runsCode() && (len(r.Command) > 0 || r.StartTimeout > 0):
		return errors.New("Go tests need no adapter; name one folder, with /... after it for the packages beneath")
	case r.Go.SaveCoverage == "":
		return nil
	}
	coverage := *c
	coverage.Output = r.Go.SaveCoverage
	return errors.Join(coverage.protectWork(), coverage.checkWritable())
}

// read opens FILE, and the code that --code names.
func (r runCommand) read(c *call) (input, error) {
	in, err := c.read(r.File)
	if err != nil || r.Go.Code == "" {
		return in, err
	}
	if in.suite == nil || in.code != nil {
		return in, errors.New("--code is for a file that holds a suite or a sample of that code's tests")
	}
	code, err := c.readCode(r.Go.Code)
	in.code = code.code
	return in, err
}

// investigate runs the tests through the adapter, unless they are programs themselves.
func (r runCommand) investigate(c *call, a *app.Analysis, tests *suite.Suite, adapter *run.Adapter, o run.Options) (*run.Outcome, error) {
	runnable, ok := a.Model.(model.Runnable)
	if !ok {
		return run.Investigate(c.ctx, adapter, a.Model, tests, o)
	}
	built, err := runnable.Build(c.ctx, tests, model.BuildOptions{Timeout: time.Duration(r.Timeout), Cover: r.Go.SaveCoverage != "", Log: adapter.Log}, c.bar.progress)
	if err != nil {
		return nil, err
	}
	defer built.Close()
	out, err := run.Investigate(c.ctx, run.Code{Executable: built}, a.Model, tests, o)
	if err != nil || r.Go.SaveCoverage == "" {
		return out, err
	}
	// Only the tests that were started have a line, so the files of shards can be joined.
	var ran []int
	var covered [][]string
	for position, result := range out.Results {
		if result.Seconds > 0 {
			ran, covered = append(ran, position), append(covered, built.Covered(tests.Tests[position]))
		}
	}
	write := func(w io.Writer) error { return suitefile.WriteCoverage(w, tests.Pick(ran), covered) }
	if err := output.WriteFile(c.ctx, r.Go.SaveCoverage, "", write); err != nil {
		c.warn("the coverage is not saved: " + err.Error())
	}
	return out, nil
}
