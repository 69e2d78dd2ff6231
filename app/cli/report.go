package cli

import (
	"errors"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"eventour/app/report"
)

type reportCommand struct {
	File   string      `arg:"" help:"A model, a suite or a sample."`
	Tested testedFlags `embed:""`
	Order  orderFlags  `embed:""`
}

func (reportCommand) Help() string {
	return `The page has the diagrams, the guarantee, the ranked tests, the requirements, the clusters, and any sample and results. It needs nothing but a browser, and prints well.

Examples:

  eventour report example:hotel -o report.html

With files of your own:

  eventour report oven.eventour.json --sample sample.json --results results.json -o report.html`
}

func (r reportCommand) Run(c *call) error {
	extension := strings.ToLower(filepath.Ext(c.Output))
	if !strings.EqualFold(c.Format, "html") && (c.Format != "" || !slices.Contains([]string{"", ".html", ".htm"}, extension)) {
		return errors.New("a report is an HTML page; write it with -o report.html")
	}
	if c.toStdout() && isTerminal(c.Stdout) {
		return errors.New("name a file for the page, as in -o report.html")
	}
	in, err := c.read(r.File)
	if err == nil {
		in, err = c.spread(in)
	}
	if err != nil {
		return err
	}
	a, err := c.suiteOf(in)
	if err != nil {
		return err
	}
	tested, err := c.readTested(in, a, r.Tested)
	if err != nil {
		return err
	}
	if clustered, err := a.Cluster(c.ctx, c.bar.progress); err == nil {
		a = clustered
	} else if c.ctx.Err() == nil {
		c.warn("the report has no clusters: " + err.Error())
	}
	// A suite that is ranked already keeps its order unless another is asked for.
	if c.given.has("by") || a.Suite.Order == "" && (a.Clusters != nil || a.Options.Rank.By != "") {
		if a, err = c.rank(a, r.Order); err != nil {
			return err
		}
	}
	return c.writeWithSummary("", "", func(w io.Writer) error { return report.Write(c.ctx, w, a, tested) })
}
