package tests

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"eventour/app/option"
	"eventour/app/project"
	"eventour/ui/internal/options"
)

const (
	faulty    = "faulty"
	arcLength = 2
)

// goals returns what a graph's suite can cover, and the one that the options ask for.
func goals(o project.GenerateOptions) ([]option.Choice, string) {
	choices := []option.Choice{{Value: "1", Label: "Every event"}, {Value: "2", Label: "Every arc"}}
	length := cmp.Or(o.Length, arcLength)
	for _, k := range slices.Compact([]int{3, 4, max(length, 4)}) {
		choices = append(choices, option.Choice{Value: strconv.Itoa(k), Label: fmt.Sprintf("Every %d in a row", k)})
	}
	choices = append(choices, option.Choice{Value: faulty, Label: "Faulty pairs"})
	if o.Faulty {
		return choices, faulty
	}
	return choices, strconv.Itoa(length)
}

var (
	lengthOption = option.Named(option.Generating, "length")
	faultyOption = option.Named(option.Generating, "faulty")
	methodOption = option.Named(option.Generating, "method")
	orderOption  = option.Named(option.RankBy, "by")
)

func setGoal(o *project.Options, goal string) {
	length := goal
	if goal == faulty || goal == strconv.Itoa(arcLength) {
		length = ""
	}
	// The menu holds only valid values.
	_ = lengthOption.Set(o, length)
	_ = faultyOption.Set(o, strconv.FormatBool(goal == faulty))
}

func (t *tab) showOptions() {
	f, kind := options.NewForm(t.s), t.s.Kind()
	if t.s.Project() != nil {
		f.Heading("Making the tests")
		f.Options(kind, option.Generating)
	}
	f.Heading("Ordering them")
	f.Options(kind, option.Ordering, option.Shared)
	t.form = f
	f.Show("Options for the tests", func(o *project.Options) {
		o.Seed, o.Generate, o.Rank = nil, project.GenerateOptions{}, project.RankOptions{By: o.Rank.By}
	})
}
