// Package sampling draws a part of a suite, and judges a run of it.
package sampling

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"

	"eventour/app"
	"eventour/app/format/export"
	"eventour/app/format/suitefile"
	"eventour/app/output"
	"eventour/app/project"
	"eventour/app/task"
	"eventour/app/trace"
	"eventour/prioritize/sample"
	"eventour/prioritize/suite"
)

// sampleField is where a JSON suite records that it is a sample.
const sampleField = "sample"

// A Sample is some tests of a suite, with the record of how they were drawn.
type Sample struct {
	// Suite has the drawn tests round by round, and within a round in running order.
	Suite *suite.Suite `json:"-"`
	sample.Sample
	// Grouping is the name of the [Grouping], if one was used.
	Grouping string `json:"grouping,omitempty"`
	// Covers is what the sample covers, and Whole what the suite that it was drawn from does.
	Covers trace.Covered `json:"covers"`
	Whole  trace.Covered `json:"whole"`
	// Uncovered lists the requirements that no drawn test covers.
	Uncovered []string `json:"uncoveredRequirements"`
	// Measures suppose that just too many tests fail for the margin. Bound is what a run without a failure shows.
	Measures sample.Comparison `json:"measures"`
	Bound    sample.Bound      `json:"cleanRun"`
	// WithReplacement is what it would come to if tests were put back.
	WithReplacement sample.Replacement `json:"withReplacement"`
}

// Draw draws tests of the analysis's suite. Which are drawn does not depend on the ranking, though their order does.
func Draw(ctx context.Context, a *app.Analysis, o project.SampleOptions, progress task.Progress) (*Sample, error) {
	under, s, seed := *a, &Sample{}, a.Options.SeedOrDefault()
	under.Options.Sample = o
	method := cmp.Or(sample.Method(o.By), sample.Random)
	var groups []string
	if method == sample.Proportional || method == sample.Refined && o.Groups != "" {
		grouping, err := groupingNamed(o.Groups)
		if err != nil {
			return nil, err
		}
		if groups, err = grouping.groups(ctx, &under, progress); err != nil {
			return nil, err
		}
		s.Grouping = grouping.Name
	}
	progress.Begin("Sampling")
	drawn, err := sample.Draw(a.Suite, groups, sample.Options{Method: method, Size: o.Size, Confidence: o.Confidence,
		Accuracy: o.Accuracy, Margin: o.Margin, Rounds: o.Rounds, Independent: o.Independent, Seed: *cmp.Or(o.Seed, &seed)})
	if err != nil {
		return nil, err
	}
	s.Sample, s.Measures, s.Bound = *drawn, drawn.Compare(0), drawn.Clean()
	s.WithReplacement = s.Replacement(s.Measures.Failing)
	s.Suite = inRunningOrder(a, drawn)
	s.Suite.Seed = seed
	if s.Covers, err = trace.Total(ctx, a, s.Suite); err != nil {
		return nil, err
	}
	if s.Whole, err = trace.Total(ctx, a, a.Suite); err != nil {
		return nil, err
	}
	s.Uncovered = trace.Requirements(a, s.Suite, nil).Uncovered()
	// What the whole suite guarantees does not hold for a part of it.
	s.Suite.Guarantee = s.drawing() + " " + s.Promise()
	return s, nil
}

func inRunningOrder(a *app.Analysis, drawn *sample.Sample) *suite.Suite {
	if a.Ranked == nil {
		return a.Suite.Pick(drawn.Positions())
	}
	rounds := make(map[string]int, len(drawn.Tests))
	for _, t := range drawn.Tests {
		rounds[t.ID] = t.Round
	}
	var positions []int
	for i, t := range a.Ranked.Tests {
		if rounds[t.ID] > 0 {
			positions = append(positions, i)
		}
	}
	picked := a.Ranked.Pick(positions)
	slices.SortStableFunc(picked.Tests, func(x, y suite.Test) int { return rounds[x.ID] - rounds[y.ID] })
	return picked
}

// In returns the sample that a suite file is, or nil if it is a plain suite.
func In(file *suitefile.File) (*Sample, error) {
	record := file.Fields[sampleField]
	if record == nil {
		return nil, nil
	}
	s := &Sample{Suite: file.Suite}
	err := json.Unmarshal(record, s)
	if err == nil {
		err = s.Check()
	}
	if err == nil && !s.holdsItsTests() {
		err = errors.New("the file's tests are not those that were drawn")
	}
	if err != nil {
		return nil, fmt.Errorf("its %q field does not describe it: %w; draw the sample again, or delete that field", sampleField, err)
	}
	// An older file has none.
	s.WithReplacement = s.Replacement(min(max(s.Measures.Failing, 1), s.Population()))
	return s, nil
}

func (s *Sample) holdsItsTests() bool {
	drawn := make(map[string]bool, len(s.Tests))
	for _, t := range s.Tests {
		drawn[t.ID] = true
	}
	return len(drawn) == len(s.Suite.Tests) && !slices.ContainsFunc(s.Suite.Tests, func(t suite.Test) bool { return !drawn[t.ID] })
}

// Extras returns the sample's record, to be written along with its suite.
func (s *Sample) Extras() export.Extras {
	return export.Extras{Fields: []export.Field{export.NewField(sampleField, s)}, Tables: s.Tables()}
}

// Write writes a sample with as much of its record as the format can hold.
func Write(w io.Writer, a *app.Analysis, format export.Format, s *Sample) error {
	if err := output.WriteSuite(w, a, format, s.Suite, s.Extras()); err != nil || format != export.Aligned && format != export.Markdown {
		return err
	}
	if format == export.Aligned {
		fmt.Fprintf(w, "\n%s\n", strings.Join(append(s.Summary(), s.Repeats()), "\n"))
	}
	fmt.Fprintln(w)
	return export.WriteTables(w, format, s.Tables()...)
}

// IsFrom reports whether whole has as many tests as the sample was drawn from, and holds each drawn one.
func (s *Sample) IsFrom(whole *suite.Suite) bool {
	return len(whole.Tests) == s.Population() && Contains(whole, s.Suite)
}

// Contains reports whether whole has each test of part, under the same id and with the same steps.
func Contains(whole, part *suite.Suite) bool {
	byID := make(map[string]suite.Test, len(whole.Tests))
	for _, t := range whole.Tests {
		byID[t.ID] = t
	}
	// like remembers, from 1, a step of whole that each of part's is the same as.
	like := make([]int32, len(part.Steps))
	same := func(i, j int32) bool {
		if x, y := &part.Steps[i], &whole.Steps[j]; like[i] != j+1 && x.Call() == y.Call() && x.Expected() == y.Expected() {
			like[i] = j + 1
		}
		return like[i] == j+1
	}
	for _, t := range part.Tests {
		original, ok := byID[t.ID]
		if !ok || !slices.EqualFunc(t.Steps, original.Steps, same) {
			return false
		}
	}
	return true
}

// SameDraw reports whether both samples hold the same tests for the same reasons, in whatever order. Either may be nil.
func (s *Sample) SameDraw(other *Sample) bool {
	return s == other || s != nil && other != nil && reflect.DeepEqual(s.Sample, other.Sample)
}
