package learn

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"eventour/app/diagram"
	"eventour/app/internal/names"
	"eventour/app/internal/words"
	"eventour/app/keep"
	"eventour/app/model/catalog"
	"eventour/app/project"
	"eventour/app/task"
	"eventour/esg"
	"eventour/prioritize/suite"
)

// The limits of a drawn graph.
const (
	maxEvents = 10_000
	maxArcs   = 100_000
)

// Options say how a graph is drawn. By default each distinct step is an event, and each pair that was seen an arc.
type Options struct {
	// MinCount hides the arcs seen less often, unless the rest need them to reach the entry or the exit.
	MinCount int
	// Merges are some of [Observed.Merges].
	Merges []Merge
}

// A Drawing is a graph made from tests and logs.
type Drawing struct {
	// Project is laid out, and has the one graph.
	Project *project.Project `json:"-"`
	// Kept has the tests, pinned. It is nil without any.
	Kept *keep.Suite `json:"-"`
	// Levels are the values of MinCount that give different graphs, from 1 up.
	Levels   []int    `json:"-"`
	Warnings []string `json:"-"`

	Model string `json:"model"`
	Read  Counts `json:"read"`
	// Events and Arcs are those of the graph, without the hidden ones.
	Events       int `json:"events"`
	Arcs         int `json:"arcs"`
	HiddenEvents int `json:"hiddenEvents"`
	HiddenArcs   int `json:"hiddenArcs"`
	// FittingCases counts the cases of the logs that take no hidden arc.
	FittingCases int `json:"fittingCases"`

	Pinned   int        `json:"pinned"`
	Unpinned []Unpinned `json:"unpinned"`
	// Redundant lists pinned tests that could all go without a pair or a value going untested.
	Redundant []Redundancy `json:"redundant"`
	// Existing is the size of the pinned tests that expect no refusal, and Equal that of the shortest suite with their pairs.
	Existing Size `json:"existing"`
	Equal    Size `json:"equal"`
}

// An Unpinned test is one that the graph does not allow.
type Unpinned struct {
	ID     string `json:"id"`
	Title  string `json:"title"`
	Reason string `json:"reason"`
}

// A Size is that of a suite.
type Size struct {
	Tests int `json:"tests"`
	Steps int `json:"steps"`
}

func sizeOf(s *suite.Suite) Size { return Size{len(s.Tests), s.Length()} }

func (s Size) String() string {
	return words.Count(s.Tests, "test") + " of " + words.Count(s.Steps, "step")
}

// A TooLargeError says that the graph would pass a limit, and which values of MinCount there are to try.
type TooLargeError struct {
	events, arcs int
	Levels       []int
}

func (e *TooLargeError) Error() string {
	return fmt.Sprintf("the graph would have %s and %s, and the limits are %s and %s; merge the steps that differ in a value, or hide rare paths",
		words.Count(e.events, "event"), words.Count(e.arcs, "arc"), words.Number(maxEvents), words.Number(maxArcs))
}

// Draw makes a graph of what was observed, in time that grows linearly with that, apart from the layout.
func Draw(ctx context.Context, o Observed, options Options, progress task.Progress) (*Drawing, error) {
	progress.Begin("Drawing")
	table := newEventTable(o, options.Merges)
	if len(table.events) == 0 {
		return nil, errors.New("these tests have no steps to draw")
	}
	all, closed := closeDeadEnds(o.arcs(table.of), len(table.events))
	d := &Drawing{Model: cmp.Or(o.paths.Model, "Model"), Read: o.Counts(), Levels: levels(all), Unpinned: []Unpinned{}, Redundant: []Redundancy{}}
	if options.MinCount > 1 && !slices.ContainsFunc(all, func(a arc) bool { return a.seen >= options.MinCount }) {
		return nil, fmt.Errorf("no pair of steps was seen %s; ask for fewer", words.Count(options.MinCount, "time"))
	}
	shown := common(all, len(table.events), options.MinCount)
	if events := eventsOf(shown); events > maxEvents || len(shown) > maxArcs {
		return nil, &TooLargeError{events, len(shown), d.Levels}
	}
	table.name()
	g := table.graph(d.Model, shown)
	d.Events, d.Arcs, d.HiddenEvents, d.HiddenArcs = len(g.Events), len(g.Arcs), len(table.events)-len(g.Events), len(all)-len(shown)
	if closed != nil {
		var ends []string
		for _, e := range closed {
			ends = append(ends, fmt.Sprintf("%.60q", table.events[e].Name))
		}
		d.Warnings = append(d.Warnings, "only tests that end in a refusal reach these events, so each got an arc to the exit: "+names.Few(ends))
	}
	progress.Begin("Laying out")
	g, err := diagram.ArrangeGraph(ctx, g)
	if err != nil {
		return nil, err
	}
	d.Project = &project.Project{Format: project.Format, Name: d.Model, Graphs: []esg.Graph{g}}
	return d, d.pin(ctx, o, table, d.fittingTests(o, table, shown), progress)
}

func (table *eventTable) graph(name string, arcs []arc) esg.Graph {
	g, reached := esg.Graph{Name: name}, make([]bool, len(table.events))
	id := func(e int32, otherwise string) string {
		if e == outside {
			return otherwise
		}
		reached[e] = true
		return table.events[e].ID
	}
	for _, a := range arcs {
		g.Arcs = append(g.Arcs, esg.Arc{From: id(a.from, esg.Entry), To: id(a.to, esg.Exit), Usage: float64(a.used)})
	}
	for i, e := range table.events {
		if reached[i] {
			g.Events = append(g.Events, e)
		}
	}
	return g
}

// fittingTests returns the positions of the tests that the graph allows. It lists the others, and counts the cases.
func (d *Drawing) fittingTests(o Observed, table *eventTable, arcs []arc) (positions []int) {
	shown := make(map[pair]bool, len(arcs))
	for _, a := range arcs {
		shown[a.pair] = true
	}
	for i, t := range o.paths.Tests {
		fits := true
		if d.HiddenArcs > 0 {
			o.walk(t.Steps, table.of, func(p pair) { fits = fits && shown[p] })
		}
		reason := "It takes a path that is hidden."
		switch {
		case !t.Pinned && fits:
			d.FittingCases += o.cases[i]
			continue
		case !t.Pinned:
			continue
		case len(t.Steps) == 0:
			reason = "It has no steps."
		case slices.ContainsFunc(t.Steps, func(step int32) bool { return table.of[step] < 0 }):
			reason = "It expects the refusal of a step that is never accepted, and so is no event."
		case fits:
			positions = append(positions, i)
			continue
		}
		d.Unpinned = append(d.Unpinned, Unpinned{t.ID, t.Title, reason})
	}
	return positions
}

// pin makes the kept suite of the tests at those positions, and measures them.
func (d *Drawing) pin(ctx context.Context, o Observed, table *eventTable, positions []int, progress task.Progress) error {
	if len(positions) == 0 {
		return nil
	}
	tests := o.paths.Pick(positions)
	tests.Steps = make([]suite.Step, len(o.paths.Steps))
	for i, e := range table.of {
		if e >= 0 {
			tests.Steps[i] = suite.Step{ID: table.events[e].ID, Name: table.events[e].Name, Args: table.args[i], Refused: o.paths.Steps[i].Refused}
		}
	}
	m, err := catalog.Compile(ctx, d.Project, d.Model)
	if err != nil {
		return err
	}
	progress.Begin("Pinning the tests")
	base, _ := keep.Add(keep.Empty(d.Project, d.Model), tests)
	if d.Kept, err = keep.Carry(ctx, keep.Request{Model: m, Project: d.Project, Base: base, Progress: progress}); err != nil {
		return err
	}
	obsolete := map[string]bool{}
	for _, c := range d.Kept.Changes {
		if c.Status == keep.StatusObsolete {
			d.Unpinned, obsolete[c.ID] = append(d.Unpinned, Unpinned{c.ID, c.Title, c.Reason}), true
		}
	}
	tests.Tests = slices.DeleteFunc(tests.Tests, func(t suite.Test) bool { return obsolete[t.ID] })
	d.Pinned, d.Redundant = len(tests.Tests), Redundant(tests)
	tests.Tests = slices.DeleteFunc(tests.Tests, tests.EndsRefused)
	d.Existing = sizeOf(tests)
	d.Equal, err = equalSuite(ctx, table, tests)
	return err
}

// equalSuite returns the size of the suite that covers just what the tests do, or their own if that is no shorter.
func equalSuite(ctx context.Context, table *eventTable, tests *suite.Suite) (Size, error) {
	if len(tests.Tests) == 0 {
		return Size{}, nil
	}
	alone := Observed{paths: *tests, cases: make([]int, len(tests.Tests))}
	p := &project.Project{Graphs: []esg.Graph{table.graph("Tests", alone.arcs(table.of))}}
	m, err := catalog.Compile(ctx, p, "Tests")
	if err != nil {
		return Size{}, err
	}
	made, err := m.Generate(ctx, project.Options{}, nil)
	if err != nil || made.Suite.Length() >= tests.Length() {
		return sizeOf(tests), err
	}
	return sizeOf(made.Suite), nil
}
