package tests

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"eventour/app"
	"eventour/app/project"
	"eventour/ui/internal/options"
	"eventour/ui/internal/session"
)

// kindOf says what is being tested, even while it has no analysis.
func kindOf(s *session.Session) app.Kind {
	switch p := s.Project(); {
	case p == nil:
		return app.KindAuto
	case p.Machine(s.Options().Model) != nil:
		return app.KindMachine
	}
	return app.KindGraph
}

const (
	faulty    = "faulty"
	arcLength = 2
)

var methods = []options.Choice{
	{Value: "w", Label: "W: the textbook suite"},
	{Value: "wp", Label: "Wp: smaller than W"},
	{Value: "hsi", Label: "HSI: short tests"},
	{Value: "short", Label: "Short: the fewest steps"},
	{Value: "tour", Label: "Tour: each transition once"},
}

// goals returns what a graph's suite can cover, and the one that the options ask for.
func goals(o project.GenerateOptions) ([]options.Choice, string) {
	choices := []options.Choice{{Value: "1", Label: "Every event"}, {Value: "2", Label: "Every arc"}}
	length := cmp.Or(o.Length, arcLength)
	for _, k := range slices.Compact([]int{3, 4, max(length, 4)}) {
		choices = append(choices, options.Choice{Value: strconv.Itoa(k), Label: fmt.Sprintf("Every %d in a row", k)})
	}
	choices = append(choices, options.Choice{Value: faulty, Label: "Faulty pairs"})
	if o.Faulty {
		return choices, faulty
	}
	return choices, strconv.Itoa(length)
}

func setGoal(o *project.Options, goal string) {
	length, _ := strconv.Atoi(goal)
	setLength(o, length)
	setFaulty(o, goal == faulty)
}

// setLength, setLayered and setFaulty each turn off what does not go with them.
func setLength(o *project.Options, length int) {
	if o.Generate.Length = length; length == arcLength {
		o.Generate.Length = 0
	}
	o.Generate.Faulty = o.Generate.Faulty && o.Generate.Length == 0
}

func setLayered(o *project.Options, on bool) {
	o.Generate.Layered, o.Generate.Faulty = on, o.Generate.Faulty && !on
}

func setFaulty(o *project.Options, on bool) {
	if o.Generate.Faulty = on; on {
		o.Generate.Length, o.Generate.Layered = 0, false
	}
}

func orderChoices() []options.Choice {
	var choices []options.Choice
	for _, o := range app.Orders() {
		choices = append(choices, options.Choice{Value: o.Name, Label: o.Title})
	}
	return choices
}

// orderNamed returns the zero order for a name that is none.
func orderNamed(name string) app.Order {
	for _, o := range app.Orders() {
		if name == "" || strings.EqualFold(o.Name, name) {
			return o
		}
	}
	return app.Order{}
}

func (t *tab) showOptions() {
	f, kind := options.NewForm(t.s), kindOf(t.s)
	switch kind {
	case app.KindGraph:
		graphOptions(f)
	case app.KindMachine:
		machineOptions(f)
	}
	if kind != app.KindAuto {
		f.Whole(options.Field{Name: "Most steps in all", Blank: "50,000,000", Hint: "A larger suite is refused before it is made."}, 1, math.MaxInt32,
			func(o project.Options) int { return o.Generate.Limit }, func(o *project.Options, n int) { o.Generate.Limit = n })
	}
	orderOptions(f)
	t.form = f
	f.Show("Options for the tests", func(o *project.Options) {
		o.Seed, o.Generate, o.Rank = nil, project.GenerateOptions{}, project.RankOptions{By: o.Rank.By}
	})
}

func graphOptions(f *options.Form) {
	f.Heading("Making the tests")
	f.Whole(options.Field{Name: "Longest test", Blank: "any length", Hint: "In steps. Shorter tests are easier to run by hand and to rank."}, 0, math.MaxInt32,
		func(o project.Options) int { return o.Generate.MaxLength }, func(o *project.Options, n int) { o.Generate.MaxLength = n })
	f.Whole(options.Field{Name: "Events in a row", Blank: "2", Hint: "Every sequence of so many events is covered; 2 is every arc."}, 1, math.MaxInt32,
		func(o project.Options) int { return o.Generate.Length }, func(o *project.Options, n int) {
			setLength(o, n)
			o.Generate.Length = n
		})
	f.Check("Layered", "Covers each graph on its own: fewer steps where a graph is reused.",
		func(o project.Options) bool { return o.Generate.Layered }, setLayered)
	f.Check("Faulty pairs", "Tests instead that the system refuses whatever has no arc.",
		func(o project.Options) bool { return o.Generate.Faulty }, setFaulty)
}

func machineOptions(f *options.Form) {
	f.Heading("Making the tests")
	f.Whole(options.Field{Name: "Extra states", Blank: "0", Hint: "How many more the system may have. Each one multiplies the tests."}, 0, math.MaxInt32,
		func(o project.Options) int { return o.Generate.ExtraStates }, func(o *project.Options, n int) { o.Generate.ExtraStates = n })
	f.Text(options.Field{Name: "Your own W", Blank: "worked out", Hint: "Sequences that tell the states apart, such as: OPEN RUN, CLOSE"},
		func(o project.Options) string { return strings.Join(o.Generate.W, ", ") },
		func(o *project.Options, text string) error {
			o.Generate.W = nil
			for sequence := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' || r == ';' }) {
				if sequence = strings.TrimSpace(sequence); sequence != "" {
					o.Generate.W = append(o.Generate.W, sequence)
				}
			}
			return nil
		})
	f.Check("Only drawn transitions", "Fewer tests, but an extra transition in the system may go unnoticed.",
		func(o project.Options) bool { return o.Generate.Cover == "defined" }, func(o *project.Options, on bool) {
			if o.Generate.Cover = ""; on {
				o.Generate.Cover = "defined"
			}
		})
	f.Check("Keep prefixes", "Keeps the tests that are only the beginning of another.",
		func(o project.Options) bool { return o.Generate.KeepPrefixes }, func(o *project.Options, on bool) { o.Generate.KeepPrefixes = on })
}

func orderOptions(f *options.Form) {
	f.Heading("Ordering them")
	f.Amount(options.Field{Name: "Cost to start a test", Blank: "1", Hint: "In any unit, such as minutes. For Gain and for the budget."},
		func(o project.Options) *float64 { return o.Rank.StartCost }, func(o *project.Options, x *float64) { o.Rank.StartCost = x })
	f.Amount(options.Field{Name: "Cost of a step", Blank: "1", Hint: "In the same unit."},
		func(o project.Options) *float64 { return o.Rank.StepCost }, func(o *project.Options, x *float64) { o.Rank.StepCost = x })
	f.Whole(options.Field{Name: "Clusters of tests", Blank: "a tenth of them", Hint: "For the orders that take a test from each cluster in turn."}, 1, math.MaxInt32,
		func(o project.Options) int { return o.Rank.TestClusters }, func(o *project.Options, n int) { o.Rank.TestClusters = n })
	f.Text(options.Field{Name: "Seed", Blank: "1", Hint: "The same seed gives the same random choices."},
		func(o project.Options) string {
			if o.Seed == nil {
				return ""
			}
			return strconv.FormatUint(*o.Seed, 10)
		}, func(o *project.Options, text string) error {
			if o.Seed = nil; text == "" {
				return nil
			}
			seed, err := strconv.ParseUint(text, 10, 64)
			if err != nil {
				return errors.New("type a whole number that is 0 or more, or nothing")
			}
			o.Seed = &seed
			return nil
		})
}
