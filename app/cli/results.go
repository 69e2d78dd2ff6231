package cli

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"eventour/app"
	"eventour/app/format/export"
	"eventour/app/output"
	"eventour/app/run"
	"eventour/app/sampling"
	"eventour/app/trace"
	"eventour/prioritize/suite"
)

// wasWritten reports whether writeResults got as far as the exit status.
func wasWritten(err error) bool {
	_, isStatus := errors.AsType[exitStatus](err)
	return isStatus || err == nil
}

// writeResults writes the results of tests, with the verdict if they are a sample, and gives the exit status.
// The adapter's command, which may be nil, is shown in the log and put in no file.
func (c *call) writeResults(format export.Format, a *app.Analysis, tests *suite.Suite, out *run.Outcome, drawn *sampling.Sample, adapter []string) (err error) {
	var fields []export.Field
	results, summary := out.Results, out.Notes()
	if out.Explored != nil {
		fields = append(fields, export.NewField("explored", out.Explored))
	}
	if drawn != nil {
		verdict, err := drawn.Verdict(results)
		if err != nil {
			return err
		}
		summary, fields = append(summary, verdict.Summary...), append(fields, verdict.Fields()...)
	}
	suspects, err := trace.Suspects(c.ctx, a.WithSuite(tests), results)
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
		c.sayFailures(run.WithAdapter(results, adapter))
	} else if format == export.Aligned {
		results = run.WithAdapter(results, adapter)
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
	sayLine := func(r suite.Result) {
		c.say("%s", strings.TrimSpace(fmt.Sprintf("%s  %s  %s", r.ID, r.Status, export.Explain(r))))
	}
	count := 0
	for _, r := range results {
		if r.Status != suite.Failed && r.Status != suite.Error || len(r.Shrunk) > 0 {
			continue
		}
		if count++; count <= maxFailuresSaid {
			sayLine(r)
		}
	}
	if count > maxFailuresSaid {
		c.say("… and %d more", count-maxFailuresSaid)
	}
	for _, form := range suite.Forms(results) {
		sayLine(export.Brief(form.Result))
		c.say("%s", export.StoryOf(form))
	}
}
