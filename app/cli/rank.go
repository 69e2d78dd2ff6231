package cli

import (
	"fmt"
	"slices"
	"strings"

	"eventour/app"
	"eventour/app/format/suitefile"
	"eventour/app/project"
)

type rankCommand struct {
	File     string        `arg:"" help:"A model or a suite."`
	Rank     rankFlags     `embed:""`
	Generate generateFlags `embed:""`
}

// rankFlags choose one order and all that it needs.
type rankFlags struct {
	By      *string      `placeholder:"ORDER" values:"${orders}" help:"One of ${orders}. Ranking is by fcm unless the project names another."`
	Order   orderFlags   `embed:""`
	Cluster clusterFlags `embed:""`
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
  eventour rank example:hotel --by gain -o tests.xlsx
  eventour rank tests.xlsx --by diverse --format testrail -o import.csv`
}

func (f rankFlags) apply(o *project.Options) error {
	setWord(&o.Rank.By, f.By)
	if slices.Contains([]string{"mo-means", "mo-medoids", "dm"}, o.Rank.By) && f.Order.TestClusters == nil {
		// The only clusters that these orders have are of tests.
		f.Order.TestClusters, f.Cluster.Clusters = f.Cluster.Clusters, nil
	}
	if err := f.Order.apply(o); err != nil {
		return err
	}
	return f.Cluster.apply(o)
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
	a, err := c.suiteOf(in, r.Generate, r.Rank)
	if err != nil {
		return err
	}
	if a, err = c.rank(a, r.Rank); err != nil {
		return err
	}
	summary := strings.TrimSpace(fmt.Sprintf("%s Ranked by %s.", a.Suite.Guarantee, a.Ranked.Order))
	return c.writeSuite(format, a, summary, in.extras())
}

// rank orders a suite that was made under the same flags.
func (c *call) rank(a *app.Analysis, f rankFlags) (*app.Analysis, error) {
	a, err := c.withCoverage(a, f.Order.Coverage)
	if err != nil {
		return nil, err
	}
	if a, err = a.Rank(c.ctx, c.bar.progress); err != nil {
		return nil, err
	}
	heeded := func(o app.Order) bool { return o.UsesCoverage && o.Name == a.Ranked.Order }
	if f.Order.Coverage != "" && !slices.ContainsFunc(app.Orders(), heeded) {
		c.warn(fmt.Sprintf("the order %s takes no notice of --coverage; add --by additional or --by total", a.Ranked.Order))
	}
	c.warnOfFewerClusters(a)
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
