package cli

import (
	"fmt"
	"strings"

	"eventour/app"
	"eventour/app/format/suitefile"
	"eventour/app/option"
	"eventour/prioritize/suite"
)

type rankCommand struct {
	File    string       `arg:"" help:"A model or a suite."`
	Results []string     `group:"Ordering" placeholder:"FILE" sep:"none" help:"The results of a past run, for the default order to learn from. Give it once for each run, oldest first."`
	Why     bool         `help:"Say for each test why it stands where it does."`
	Order   orderFlags   `embed:""`
	Choice  historyFlags `embed:""`
	Changed bool         `group:"History" help:"For testrail, xray or azure: only the tests of the kept suite that are new or changed since the last such export."`
}

// orderFlags name the files that some orders take.
type orderFlags struct {
	Coverage string `group:"Ordering" placeholder:"FILE" help:"What each test covers, a line of words for each, for total and additional. By default its steps."`
}

func (rankCommand) Help() string {
	var help strings.Builder
	help.WriteString("The orders, and when to choose each:\n\n")
	for _, o := range app.Orders() {
		fmt.Fprintf(&help, "  %-11s %s\n", o.Name, o.When)
	}
	return help.String() + `
Examples:

  eventour rank example:hotel
  eventour rank example:hotel --why
  eventour rank example:hotel --by fcm -o tests.xlsx
  eventour rank tests.xlsx --by diverse --format testrail -o import.csv

With files of your own:

  eventour rank my-tests.csv --results monday.xml --results tuesday.xml`
}

func (r rankCommand) Run(c *call) error {
	format, err := c.format(suiteFormats())
	if err != nil {
		return err
	}
	in, err := c.read(r.File)
	if err != nil {
		return err
	}
	a, err := c.suiteOf(in)
	if err != nil {
		return err
	}
	runs, err := c.readPastRuns(a.Suite, r.Results)
	if err != nil {
		return err
	}
	if a, err = c.rank(a.WithResults(runs), r.Order); err != nil {
		return err
	}
	if by, _ := app.OrderNamed(a.Ranked.Order); len(r.Results) > 0 && !by.UsesHistory {
		c.warn(fmt.Sprintf("the order %s takes no notice of --results; add --by gain", by.Name))
	}
	if r.Why {
		a = a.Explained()
	}
	tests, err := r.Choice.pick(c, a, a.Best())
	if err == nil && r.Changed {
		tests, err = c.changedSinceExport(a, format, tests)
	}
	if err != nil {
		return err
	}
	extras := in.extras()
	if len(tests.Tests) < len(a.Suite.Tests) {
		extras.Fields, extras.Tables = nil, nil // a part of a sample is no sample
	}
	summary := strings.TrimSpace(fmt.Sprintf("%s Ranked by %s.", tests.Guarantee, a.Ranked.Order))
	if why := a.WhyFirst(); why != "" && len(tests.Tests) > 0 && tests.Tests[0].Rank == 1 {
		summary += " " + why
	}
	return c.writeTests(format, a, tests, summary, extras)
}

// readPastRuns reads each file as one run.
func (c *call) readPastRuns(s *suite.Suite, paths []string) ([][]suite.Result, error) {
	if len(paths) == 0 {
		return nil, nil
	}
	var warnings []string
	runs, err := load(c, func() (runs [][]suite.Result, err error) {
		runs, warnings, err = suitefile.ReadPastRuns(s, paths...)
		return runs, err
	}, paths...)
	if err == nil {
		c.warn(warnings...)
	}
	return runs, err
}

// rank orders a suite that was made under the same flags.
func (c *call) rank(a *app.Analysis, f orderFlags) (*app.Analysis, error) {
	a, err := c.withCoverage(a, f.Coverage)
	if err != nil {
		return nil, err
	}
	by, _ := app.OrderNamed(a.Options.Rank.By)
	if by.UsesHistory {
		if a, err = c.withRuns(a, false); err != nil {
			return nil, err
		}
	}
	if by.ClustersTests && c.given.has("clusters") && !c.given.has("test-clusters") {
		// The only clusters that these orders have are of tests.
		o := a.Options
		o.Rank.TestClusters, o.Cluster.Clusters = o.Cluster.Clusters, 0
		a = a.With(o)
	}
	if a, err = a.Rank(c.ctx, c.bar.progress); err != nil {
		return nil, err
	}
	if f.Coverage != "" && !by.UsesCoverage {
		c.warn(fmt.Sprintf("the order %s takes no notice of --coverage; add --by additional or --by total", a.Ranked.Order))
	}
	c.warnOfClusters(a)
	return a, nil
}

// withCoverage reads the coverage file, if one is named.
func (c *call) withCoverage(a *app.Analysis, path string) (*app.Analysis, error) {
	if path == "" {
		return a, nil
	}
	var warnings []string
	coverage, err := load(c, func() (m *suitefile.Matrix, err error) {
		m, warnings, err = suitefile.ReadCoverage(path, a.Suite)
		return m, err
	}, path)
	if err != nil {
		return nil, err
	}
	c.warn(warnings...)
	return a.WithCoverage(coverage)
}

func orderNames() string {
	return strings.Join(keywordsOf(option.Named(option.RankBy, "by").Choices), ", ")
}
