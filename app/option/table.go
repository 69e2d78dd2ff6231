package option

import (
	"cmp"

	"eventour/app"
	"eventour/app/model"
	"eventour/app/project"
	"eventour/app/sampling"
)

type options = project.Options

var (
	forGraphs   = []model.Kind{model.Graph}
	forMachines = []model.Kind{model.Machine}

	generating, clustering, ordering, drawing = []Group{Generating}, []Group{Clustering}, []Group{Ordering}, []Group{Sampling}
	sizing                                    = []Group{Sampling, SampleSize}
)

var table = []*Option{
	{Groups: []Group{Shared}, Flag: "model", Placeholder: "NAME", Default: "the first",
		Help:  "The graph or machine to use.",
		Value: name(func(o *options) *string { return &o.Model })},

	{Groups: generating, Flag: "max-length", Placeholder: "N", Title: "Longest test", Default: "30, or more if needed",
		Help:  "The most steps in a test of a graph or a tour. 0 lifts the bound, for the fewest steps in all.",
		Value: optional(func(o *options) **int { return &o.Generate.MaxLength }, Whole(0))},
	{Groups: generating, Kinds: forGraphs, Flag: "length", Placeholder: "K", Title: "Events in a row", Default: "2",
		Help:     "Covers every sequence of so many events; 2 is every arc.",
		Value:    whole(1, func(o *options) *int { return &o.Generate.Length }),
		displace: func(o *options) { o.Generate.Faulty = o.Generate.Faulty && cmp.Or(o.Generate.Length, 2) == 2 }},
	{Groups: generating, Flag: "strength", Placeholder: "T", Title: "Values together", Default: "2",
		Help:  "Covers every allowed combination of the values of so many of a step's parameters. With 0 a graph's tests cover only its arcs.",
		Value: optional(func(o *options) **int { return &o.Generate.Strength }, Whole(0))},
	{Groups: generating, Kinds: forGraphs, Flag: "layered", Title: "Layered",
		Help:     "Covers each graph on its own: fewer steps where a graph is reused.",
		Value:    toggle(func(o *options) *bool { return &o.Generate.Layered }),
		displace: func(o *options) { o.Generate.Faulty = o.Generate.Faulty && !o.Generate.Layered }},
	{Groups: generating, Kinds: forGraphs, Flag: "faulty", Title: "Faulty pairs",
		Help:  "Tests instead that the system refuses whatever has no arc.",
		Value: toggle(func(o *options) *bool { return &o.Generate.Faulty }),
		displace: func(o *options) {
			if g := &o.Generate; g.Faulty {
				g.Length, g.MaxLength, g.Layered = 0, nil, false
			}
		}},

	{Groups: generating, Kinds: forMachines, Flag: "method", Placeholder: "METHOD",
		Help: "How the tests are made. With --w, --cover or --keep-prefixes the default is w.",
		Choices: []Choice{{"thorough", "Thorough: states and data"}, {"w", "W: the textbook suite"}, {"wp", "Wp: smaller than W"}, {"hsi", "HSI: short tests"},
			{"short", "Short: the fewest steps"}, {"tour", "Tour: each transition once"}},
		Value: keyword(func(o *options) *string { return &o.Generate.Method })},
	{Groups: generating, Kinds: forMachines, Flag: "extra-states", Placeholder: "K", Title: "Extra states", Default: "0",
		Help:  "How many more the system may have than the machine. Each one multiplies the tests.",
		Value: whole(0, func(o *options) *int { return &o.Generate.ExtraStates })},
	{Groups: generating, Kinds: forMachines, Flag: "w", Placeholder: "LIST", Title: "Your own W", Default: "worked out",
		Help:  "Sequences of functions that tell the states apart, such as: OPEN RUN, CLOSE.",
		Value: list(func(o *options) *[]string { return &o.Generate.W })},
	{Groups: generating, Kinds: forMachines, Flag: "cover", Placeholder: "COVER", Title: "Try in each state",
		Help:    "Trying only what is drawn gives fewer tests, but an extra transition may go unnoticed.",
		Choices: []Choice{{"full", "Everything"}, {"defined", "What is drawn"}},
		Value:   keyword(func(o *options) *string { return &o.Generate.Cover })},
	{Groups: generating, Kinds: forMachines, Flag: "keep-prefixes", Title: "Keep prefixes",
		Help:  "Keeps the tests that are only the beginning of another.",
		Value: toggle(func(o *options) *bool { return &o.Generate.KeepPrefixes })},
	{Groups: generating, Kinds: forMachines, Flag: "refusals", Title: "Expect refusals",
		Help:  "Tests that the system refuses whatever has no transition, even for a GraphWalker model, which leaves that open.",
		Value: toggle(func(o *options) *bool { return &o.Generate.Refusals })},
	{Groups: generating, Flag: "limit", Placeholder: "STEPS", Title: "Most steps in all", Default: "50,000,000",
		Help:  "A suite with more steps is refused before it is made.",
		Value: whole(1, func(o *options) *int { return &o.Generate.Limit })},

	{Groups: []Group{ClusterBy}, Flag: "by", Placeholder: "METHOD",
		Help:    "Fuzzy c-means or adaptive competitive learning.",
		Choices: []Choice{{"fcm", "Fuzzy c-means"}, {"acl", "Competitive learning"}},
		Value:   keyword(func(o *options) *string { return &o.Cluster.By }),
		displace: func(o *options) {
			// An order that is named after the other method would overrule this.
			if o.Rank.By == "fcm" || o.Rank.By == "acl" {
				o.Rank.By = o.Cluster.By
			}
		}},
	{Groups: clustering, Flag: "clusters", Placeholder: "C", Default: "the validity index chooses",
		Help:  "The number of clusters.",
		Value: whole(1, func(o *options) *int { return &o.Cluster.Clusters })},
	{Groups: clustering, Flag: "fuzziness", Placeholder: "M", Default: "the greatest up to 2 that keeps the centres apart",
		Help:  "How far fuzzy clusters overlap: above 1, which is not at all.",
		Value: value(func(o *options) *float64 { return &o.Cluster.Fuzziness }, unlessZero, parseFuzziness)},
	{Groups: clustering, Flag: "scale", Placeholder: "SCALE",
		Help:    "Whether each attribute is brought into 0 to 1.",
		Choices: []Choice{{"minmax", "Scaled 0 to 1"}, {"none", "Not scaled"}},
		Value:   keyword(func(o *options) *string { return &o.Cluster.Scale })},
	{Groups: clustering, Flag: "weights", Placeholder: "LIST", Default: "1",
		Help:  "Weights of attributes, such as x8=2,risk=3, or a number for each in order.",
		Value: weights(func(o *options) *map[string]float64 { return &o.Cluster.Weights })},

	{Groups: []Group{RankBy}, Flag: "by", Placeholder: "ORDER",
		Help:    "The order of the tests.",
		Choices: orderChoices(),
		Value:   keyword(func(o *options) *string { return &o.Rank.By })},
	{Groups: ordering, Flag: "start-cost", Placeholder: "COST", Title: "Cost to start a test", Default: "1",
		Help:  "What it costs to start a test, in any unit, such as minutes.",
		Value: optional(func(o *options) **float64 { return &o.Rank.StartCost }, parseAmount)},
	{Groups: ordering, Flag: "step-cost", Placeholder: "COST", Title: "Cost of a step", Default: "1",
		Help:  "What each step costs, in the same unit.",
		Value: optional(func(o *options) **float64 { return &o.Rank.StepCost }, parseAmount)},
	{Groups: []Group{Ordering, Sampling}, Flag: "test-clusters", Placeholder: "K", Title: "Clusters of tests", Default: "a tenth of them",
		Help:  "For the orders and samples that group like tests. A sample has at most 8 unless told.",
		Value: whole(1, func(o *options) *int { return &o.Rank.TestClusters })},

	{Groups: drawing, Flag: "by", Placeholder: "METHOD",
		Help:    "Draws at random, from groups by their sizes, or one test from each of as many equal groups.",
		Choices: []Choice{{"random", "At random"}, {"proportional", "In proportion"}, {"orps", "Evenly spread"}},
		Value:   keyword(func(o *options) *string { return &o.Sample.By })},
	{Groups: drawing, Flag: "groups", Placeholder: "GROUPS",
		Help:    "What groups the tests.",
		Choices: groupingChoices(),
		Value:   keyword(func(o *options) *string { return &o.Sample.Groups }),
		displace: func(o *options) {
			if cmp.Or(o.Sample.By, "random") == "random" {
				o.Sample.By = "proportional"
			}
		}},
	{Groups: sizing, Flag: "confidence", Placeholder: "SHARE", Title: "How sure you want to be", Default: "95%",
		Help:  "How sure the size, the bounds and the verdict's interval are.",
		Value: share(func(o *options) *float64 { return &o.Sample.Confidence }), displace: clearSize},
	{Groups: sizing, Flag: "accuracy", Placeholder: "SHARE", Title: "Tests you expect to pass", Default: "98.5%",
		Help:  "The share of tests expected to pass.",
		Value: share(func(o *options) *float64 { return &o.Sample.Accuracy }), displace: clearSize},
	{Groups: sizing, Flag: "margin", Placeholder: "SHARE", Title: "Fault rate you can accept", Default: "5%",
		Help:  "The margin of error, and the greatest fault rate that is accepted.",
		Value: share(func(o *options) *float64 { return &o.Sample.Margin }), displace: clearSize},
	{Groups: sizing, Flag: "size", Placeholder: "N", Title: "Size of a round", Default: "it follows from the confidence, accuracy and margin",
		Help:  "The tests in a round.",
		Value: whole(1, func(o *options) *int { return &o.Sample.Size })},
	{Groups: sizing, Flag: "rounds", Placeholder: "N", Title: "Rounds", Default: "1",
		Help:  "How many rounds to draw. Unless they are independent, no test is drawn twice.",
		Value: whole(1, func(o *options) *int { return &o.Sample.Rounds })},
	{Groups: sizing, Flag: "independent", Title: "Independent rounds",
		Help:  "Draws each round from the whole suite, and lets most of the rounds decide.",
		Value: toggle(func(o *options) *bool { return &o.Sample.Independent })},
	{Groups: sizing, Flag: "sample-seed", Placeholder: "N", Title: "Seed", Default: "that of --seed",
		Help:  "The seed of the draw alone, as the window shows it.",
		Value: optional(func(o *options) **uint64 { return &o.Sample.Seed }, parseSeed)},

	{Groups: []Group{Shared}, Flag: "seed", Placeholder: "N", Title: "Seed", Default: "1",
		Help:  "The same seed gives the same random choices.",
		Value: optional(func(o *options) **uint64 { return &o.Seed }, parseSeed)},
}

// clearSize lets a saved size of the sample give way to the formula.
func clearSize(o *options) { o.Sample.Size = 0 }

func orderChoices() (choices []Choice) {
	for _, o := range app.Orders() {
		choices = append(choices, Choice{o.Name, o.Title})
	}
	return choices
}

func groupingChoices() (choices []Choice) {
	for _, g := range sampling.Groupings() {
		choices = append(choices, Choice{g.Name, "by " + g.Title})
	}
	return choices
}
