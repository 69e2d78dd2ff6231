package cli

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"eventour/app"
	"eventour/app/project"
)

// A flag that is not given is nil or empty, and leaves the option that is saved with the project.

type sharedFlags struct {
	Model  string  `placeholder:"NAME" help:"The graph or machine to use. By default, the first."`
	Seed   *uint64 `placeholder:"N" help:"The seed of every random choice. By default 1."`
	Format string  `short:"f" placeholder:"FORMAT" values:"table,json,csv,markdown,xlsx,gherkin,junit,testrail,xray,azure" help:"table, json, csv, markdown or xlsx; for suites also gherkin, junit, testrail, xray or azure. By default a table, or what the extension of -o says."`
	Output string  `short:"o" placeholder:"FILE" help:"Write the result to this file."`
	As     string  `placeholder:"KIND" values:"graph,machine" help:"Read a DOT file as a graph or as a machine, whatever its labels suggest."`
}

// optionFlags are flags that stand for a project's options.
type optionFlags interface {
	apply(o *project.Options) error
}

func (f sharedFlags) apply(o *project.Options) error {
	if f.Model != "" {
		o.Model = f.Model
	}
	if f.Seed != nil {
		o.Seed = f.Seed
	}
	return nil
}

type generateFlags struct {
	Graph   graphFlags   `embed:"" group:"For graphs"`
	Machine machineFlags `embed:"" group:"For machines"`
	Limit   *int         `placeholder:"STEPS" help:"The most steps that the suite may have. By default 50,000,000."`
}

type graphFlags struct {
	Length    *int  `placeholder:"K" help:"Cover every sequence of K events. By default 2, which is every arc."`
	MaxLength *int  `placeholder:"N" help:"Keep each test to at most N steps; 0 for no bound."`
	Faulty    *bool `help:"Test instead that each pair of events without an arc is refused."`
	Layered   *bool `help:"Cover each graph on its own. Smaller where a refinement is reused."`
}

type machineFlags struct {
	Method       *string `placeholder:"METHOD" values:"w,wp,hsi,short,tour" help:"w (the default), wp, hsi, short or tour."`
	ExtraStates  *int    `placeholder:"K" help:"Allow the system K more states than the machine. By default 0."`
	W            *string `name:"w" placeholder:"LIST" help:"Your own characterisation set: sequences between commas, their functions between spaces."`
	Cover        *string `placeholder:"COVER" values:"full,defined" help:"full (the default) tries every function in every state; defined only the transitions drawn."`
	KeepPrefixes *bool   `help:"Keep tests that are the beginning of another."`
}

func (f generateFlags) apply(options *project.Options) error {
	o := &options.Generate
	if set(&o.Faulty, f.Graph.Faulty); f.Graph.Faulty != nil && o.Faulty {
		// Saved options that do not go with faulty pairs give way.
		o.Length, o.MaxLength, o.Layered = 0, 0, false
	}
	set(&o.Layered, f.Graph.Layered)
	set(&o.KeepPrefixes, f.Machine.KeepPrefixes)
	setWord(&o.Method, f.Machine.Method)
	setWord(&o.Cover, f.Machine.Cover)
	if f.Machine.W != nil {
		o.W = splitList(*f.Machine.W)
	}
	return cmp.Or(
		setAtLeast(&o.Length, f.Graph.Length, 1, "--length"), setAtLeast(&o.MaxLength, f.Graph.MaxLength, 0, "--max-length"),
		setAtLeast(&o.ExtraStates, f.Machine.ExtraStates, 0, "--extra-states"), setAtLeast(&o.Limit, f.Limit, 1, "--limit"))
}

// fit refuses flags that would have no effect on the model.
func (f generateFlags) fit(name string, kind app.Kind) error {
	what := map[app.Kind]string{app.KindGraph: "a graph", app.KindMachine: "a machine", app.KindAuto: "a suite already"}[kind]
	switch {
	case kind != app.KindGraph && f.Graph != graphFlags{}:
		return fmt.Errorf("--length, --max-length, --faulty and --layered are for graphs, and %s is %s", name, what)
	case kind != app.KindMachine && f.Machine != machineFlags{}:
		return fmt.Errorf("--method, --extra-states, --w, --cover and --keep-prefixes are for machines, and %s is %s", name, what)
	}
	return nil
}

type clusterFlags struct {
	Clusters *int    `group:"Clustering" placeholder:"C" help:"The number of clusters. By default the validity index chooses."`
	Scale    *string `group:"Clustering" placeholder:"SCALE" values:"minmax,none" help:"minmax (the default) brings each attribute into 0 to 1; none leaves them."`
	Weights  string  `group:"Clustering" placeholder:"LIST" help:"Weights of attributes, such as x8=2,risk=3, or a number for each in order. By default 1."`
}

func (f clusterFlags) apply(options *project.Options) error {
	o := &options.Cluster
	setWord(&o.Scale, f.Scale)
	if f.Weights != "" {
		weights, err := parseWeights(f.Weights)
		if err != nil {
			return fmt.Errorf("--weights: %w", err)
		}
		o.Weights = weights
	}
	return setAtLeast(&o.Clusters, f.Clusters, 1, "--clusters")
}

func parseWeights(list string) (map[string]float64, error) {
	items := splitList(list)
	named := strings.Contains(list, "=")
	if !named && len(items) < 13 {
		return nil, fmt.Errorf("give a number for each of the 13 attributes, not %d, or name them, as in x8=2,x13=0", len(items))
	}
	weights := map[string]float64{}
	for i, item := range items {
		name, number := fmt.Sprint("x", i+1), item
		if named {
			at := strings.LastIndex(item, "=")
			if at < 0 {
				return nil, fmt.Errorf("%q names no attribute; write each weight like x8=1.5", item)
			}
			name, number = strings.TrimSpace(item[:at]), strings.TrimSpace(item[at+1:])
		}
		weight, err := strconv.ParseFloat(number, 64)
		if err != nil || !(weight >= 0) || math.IsInf(weight, 0) {
			return nil, fmt.Errorf("the weight of %s is %q; it must be a number, 0 or more", name, number)
		}
		if _, twice := weights[name]; twice {
			return nil, fmt.Errorf("%s has two weights", name)
		}
		weights[name] = weight
	}
	return weights, nil
}

// orderFlags are what the orders need, beside the clusters of events.
type orderFlags struct {
	Coverage     string   `group:"Ordering" placeholder:"FILE" help:"What each test covers, a line of words for each, for total and additional. By default its steps."`
	TestClusters *int     `group:"Ordering" placeholder:"K" help:"The number of clusters of tests, for mo-means, mo-medoids and dm. By default a tenth of the tests."`
	StartCost    *float64 `group:"Ordering" placeholder:"COST" help:"What it costs to start a test. By default 1."`
	StepCost     *float64 `group:"Ordering" placeholder:"COST" help:"What each step costs. By default 1."`
}

func (f orderFlags) apply(options *project.Options) error {
	o := &options.Rank
	if f.StartCost != nil {
		o.StartCost = f.StartCost
	}
	if f.StepCost != nil {
		o.StepCost = f.StepCost
	}
	return setAtLeast(&o.TestClusters, f.TestClusters, 1, "--test-clusters")
}

func orderNames() string {
	var names []string
	for _, o := range app.Orders() {
		names = append(names, o.Name)
	}
	return strings.Join(names, ", ")
}

// splitList splits at commas and semicolons, and drops spaces around the items and empty items.
func splitList(list string) []string {
	var items []string
	for item := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' || r == ';' }) {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}

func set[T any](option, flag *T) {
	if flag != nil {
		*option = *flag
	}
}

// setWord takes a keyword in any letter case.
func setWord(option, flag *string) {
	if flag != nil {
		*option = strings.ToLower(strings.TrimSpace(*flag))
	}
}

func setAtLeast(option, flag *int, least int, name string) error {
	if flag != nil && *flag < least {
		return fmt.Errorf("%s must be at least %d, not %d", name, least, *flag)
	}
	set(option, flag)
	return nil
}
