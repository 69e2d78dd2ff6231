package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"eventour/app/format/export"
	"eventour/app/internal/words"
	"eventour/app/model"
	"eventour/app/model/gocode/augment"
)

type augmentCodeFlags struct {
	Since  string   `placeholder:"REVISION" help:"Take the old version from git. Then name one folder, or none for the current one."`
	Allow  []string `placeholder:"LIST" help:"Functions, as Save or Store.Load, that may be called with invented arguments although they can reach files, the network, other processes or the clock."`
	Budget duration `placeholder:"TIME" help:"End the search after this time. The functions likeliest to be at fault come first."`
}

func (u augmentCommand) codeRequest(c *call) (augment.Request, error) {
	o, err := c.options(input{})
	q := augment.Request{Old: u.Old, New: u.New, Since: u.Code.Since, Allow: u.Code.Allow, Budget: time.Duration(u.Code.Budget), Seed: o.SeedOrDefault()}
	if !c.toStdout() {
		q.Output = c.Output
	}
	switch name := export.Format(strings.ToLower(c.Format)); {
	case u.Suite != "" || u.Results != "":
		return q, errors.New("--suite and --results are for models; a Go package has its own tests, and they are run")
	case name != "" && name != export.JSON && name != export.Aligned:
		return q, fmt.Errorf("this report cannot be written as %q; --format takes %s or %s", name, export.Aligned, export.JSON)
	case q.Since != "" && u.New != "":
		return q, errors.New("--since takes the place of the old version, so name only the new one's folder")
	case q.Since != "":
		q.Old, q.New = "", cmp.Or(u.Old, ".")
	case u.New == "":
		return q, errors.New("name the old version's folder and the new one's, or add --since REVISION")
	}
	return q, cmp.Or(err, c.given.fit(q.New, model.Code), c.checkWritable())
}

// augmentCode writes the tests to -o and the report to standard output. Without -o the tests go there, and the report to
// standard error; a report in JSON holds both.
func (u augmentCommand) augmentCode(c *call) error {
	q, err := u.codeRequest(c)
	if err != nil {
		return err
	}
	report, err := augment.Run(c.ctx, q, c.bar.progress)
	if err != nil {
		return err
	}
	c.warn(report.Warnings...)
	asJSON := export.Format(strings.ToLower(c.Format)) == export.JSON
	var text strings.Builder
	if err := report.WriteText(&text); err != nil {
		return err
	}
	toStdout := *c
	switch toStdout.Output = ""; {
	case asJSON:
		err = writeResult(&toStdout, export.JSON, "", report)
	case c.toStdout():
		c.say("%s", text.String())
	default:
		c.bar.clear()
		_, err = io.WriteString(c.Stdout, printable(text.String()))
	}
	if report.Source == "" && len(report.Targets) > 0 {
		c.say("There are no tests to add, so none were written.")
	}
	if err != nil || report.Source == "" || asJSON && c.toStdout() {
		return err
	}
	err = c.write("", func(w io.Writer) error {
		_, err := io.WriteString(w, report.Source)
		return err
	})
	if err == nil && !c.toStdout() {
		c.say("Wrote %s, with %s. They record what the code does now, right or wrong.", c.Output, words.Count(report.Cases, "new case"))
	}
	return err
}
