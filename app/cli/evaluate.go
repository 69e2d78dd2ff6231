package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"eventour/app/evaluate"
	"eventour/app/format/export"
	"eventour/app/format/suitefile"
	"eventour/app/option"
	"eventour/prioritize/effect"
)

type evaluateCommand struct {
	File    string  `arg:"" help:"A model, or a suite with --faults."`
	By      *string `placeholder:"LIST" values:"${orders}" help:"The orders to compare, between commas, of ${orders}; or all. By default all, without the slow ones on a large suite."`
	Faults  string  `placeholder:"FILE" help:"Which tests find which faults: CSV or a workbook with the columns test and fault. By default the model's mutants."`
	Runs    count   `placeholder:"N" help:"The number of shuffled runs. By default 30."`
	Metric  string  `placeholder:"METRIC" values:"apfd,apfdc,first-failure,found,tests-to-all,cost-to-all,tcp9,tcp10,tcp11" help:"What decides the best order: apfd, apfdc, first-failure, found, tests-to-all, cost-to-all, or the clustering paper's tcp9, tcp10 or tcp11. By default apfdc for a model and apfd for a suite."`
	After   count   `placeholder:"N" help:"Count the faults found after N tests. By default a tenth of them."`
	Tests   count   `placeholder:"N" help:"Compare the orders on at most N tests, drawn by the seed. By default up to 10000."`
	Mutants count   `placeholder:"N" help:"Use at most N mutants, drawn by the seed. By default 10000."`

	Order orderFlags `embed:""`
}

func (evaluateCommand) Help() string {
	return `Each run shuffles the tests and lets every order rank them; no order sees the faults. The table has the means over the runs, and compares each order with the best: A12 is its chance of winning a run, and p is Mann-Whitney's. CSV holds that table alone.

Examples:

  eventour evaluate example:hotel
  eventour evaluate shop.mxe --by gain,fcm,random --runs 100 -o orders.xlsx
  eventour evaluate my-tests.txt --faults faults.csv --coverage functions.txt`
}

func (e evaluateCommand) options() (o evaluate.Options, err error) {
	if e.By != nil {
		list := strings.ToLower(strings.TrimSpace(*e.By))
		if list == "all" {
			list = orderNames()
		}
		if o.Orders = option.SplitList(strings.ReplaceAll(list, " ", ",")); len(o.Orders) == 0 {
			return o, fmt.Errorf("--by names no order; choose among %s", orderNames())
		}
	}
	if e.Runs > effect.MaxRuns {
		return o, fmt.Errorf("--runs must be at most %d, not %d", effect.MaxRuns, e.Runs)
	}
	if e.Mutants > 0 && e.Faults != "" {
		return o, errors.New("--faults takes the place of the mutants, so --mutants has no effect")
	}
	o.Runs, o.After, o.Tests, o.Mutants = int(e.Runs), int(e.After), int(e.Tests), int(e.Mutants)
	return o, nil
}

func (e evaluateCommand) Run(c *call) error {
	format, err := c.format(tableFormats)
	if err != nil {
		return err
	}
	o, err := e.options()
	if err = cmp.Or(err, c.reads(e.Faults), c.checkWritable()); err != nil {
		return err
	}
	a, err := c.readSuite(e.File)
	if err != nil {
		return err
	}
	metric, err := evaluate.MetricNamed(strings.TrimSpace(e.Metric), a.Model.Kind())
	if err != nil {
		return err
	}
	if a, err = c.withCoverage(a, e.Order.Coverage); err != nil {
		return err
	}
	if e.Faults != "" {
		var warnings []string
		if o.Faults, warnings, err = suitefile.ReadFaults(e.Faults, a.Suite); err != nil {
			return err
		}
		c.warn(warnings...)
	}
	evaluation, err := evaluate.Orders(c.ctx, a, o, c.bar.progress)
	if errors.Is(err, evaluate.ErrNoModel) {
		return fmt.Errorf("%s is a suite without a model, so there are no mutants to judge the orders by; "+
			"add --faults FILE, a table with the columns test and fault, or evaluate the model itself", e.File)
	} else if err != nil {
		return err
	}
	j := evaluation.Judge(metric)
	summary := strings.Join(j.Summary(), "\n")
	c.sayBesideCSV(format, summary)
	return c.writeWithSummary(format, summary, func(w io.Writer) error { return j.Write(w, format) })
}

// sayBesideCSV gives a summary that would otherwise go unsaid, with what it tells of parts left out.
func (c *call) sayBesideCSV(format export.Format, summary string) {
	if format == export.CSV && c.toStdout() {
		c.say("%s", summary)
	}
}
