package app

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"eventour/app/export"
	"eventour/app/suitefile"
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
	Covers Covered `json:"covers"`
	Whole  Covered `json:"whole"`
	// Uncovered lists the requirements that no drawn test covers.
	Uncovered []string `json:"uncoveredRequirements"`
	// Measures suppose that just too many tests fail for the margin. Bound is what a run without a failure shows.
	Measures sample.Comparison `json:"measures"`
	Bound    sample.Bound      `json:"cleanRun"`
}

// Sample draws tests as the options say. Which are drawn does not depend on the ranking, though their order does.
func (a *Analysis) Sample(ctx context.Context, progress Progress) (*Sample, error) {
	o, s := a.Options.Sample, &Sample{}
	method := cmp.Or(sample.Method(o.By), sample.Random)
	var groups []string
	if method == sample.Proportional || method == sample.Refined && o.Groups != "" {
		grouping, err := groupingNamed(o.Groups)
		if err != nil {
			return nil, err
		}
		if groups, err = grouping.groups(ctx, a, progress); err != nil {
			return nil, err
		}
		s.Grouping = grouping.Name
	}
	progress.begin("Sampling")
	drawn, err := sample.Draw(a.Suite, groups, sample.Options{Method: method, Size: o.Size, Confidence: o.Confidence,
		Accuracy: o.Accuracy, Margin: o.Margin, Rounds: o.Rounds, Seed: a.Options.SeedOrDefault()})
	if err != nil {
		return nil, err
	}
	s.Sample, s.Measures, s.Bound = *drawn, drawn.Compare(0), drawn.Clean()
	s.Suite = a.inRunningOrder(drawn)
	s.Suite.Seed = drawn.Seed
	if s.Covers, err = a.covered(ctx, s.Suite); err != nil {
		return nil, err
	}
	if s.Whole, err = a.covered(ctx, a.Suite); err != nil {
		return nil, err
	}
	s.Uncovered = a.Trace(s.Suite, nil).Uncovered()
	// What the whole suite guarantees does not hold for a part of it.
	s.Suite.Guarantee = s.drawing() + " " + s.promise()
	return s, nil
}

func (a *Analysis) inRunningOrder(drawn *sample.Sample) *suite.Suite {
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

// SampleIn returns the sample that a suite file is, or nil if it is a plain suite.
func SampleIn(file *suitefile.File) (*Sample, error) {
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
	return export.Extras{Fields: []export.Field{jsonField(sampleField, s)}, Tables: s.Tables()}
}

// jsonField is for the product's own records, whose numbers are finite and which therefore always marshal.
func jsonField[T any](name string, value T) export.Field {
	text, _ := json.Marshal(value)
	return export.Field{Name: name, Value: text}
}

// IsFrom reports whether whole has as many tests as the sample was drawn from, and holds each drawn one.
func (s *Sample) IsFrom(whole *suite.Suite) bool {
	if len(whole.Tests) != s.Population() {
		return false
	}
	byID := make(map[string]suite.Test, len(whole.Tests))
	for _, t := range whole.Tests {
		byID[t.ID] = t
	}
	for _, t := range s.Suite.Tests {
		original, ok := byID[t.ID]
		if !ok || !slices.EqualFunc(t.Steps, original.Steps, func(i, j int32) bool { return s.Suite.Steps[i].Call() == whole.Steps[j].Call() }) {
			return false
		}
	}
	return true
}
