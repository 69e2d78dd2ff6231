package app

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"eventour/app/format/export"
	"eventour/app/format/suitefile"
	"eventour/app/project"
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
	return a.SampleWith(ctx, a.Options.Sample, progress)
}

// SampleWith is [Analysis.Sample] under other options for sampling.
func (a *Analysis) SampleWith(ctx context.Context, o project.SampleOptions, progress Progress) (*Sample, error) {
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
	progress.begin("Sampling")
	drawn, err := sample.Draw(a.Suite, groups, sample.Options{Method: method, Size: o.Size, Confidence: o.Confidence,
		Accuracy: o.Accuracy, Margin: o.Margin, Rounds: o.Rounds, Seed: *cmp.Or(o.Seed, &seed)})
	if err != nil {
		return nil, err
	}
	s.Sample, s.Measures, s.Bound = *drawn, drawn.Compare(0), drawn.Clean()
	s.Suite = a.inRunningOrder(drawn)
	s.Suite.Seed = seed
	if s.Covers, err = a.covered(ctx, s.Suite); err != nil {
		return nil, err
	}
	if s.Whole, err = a.covered(ctx, a.Suite); err != nil {
		return nil, err
	}
	s.Uncovered = a.Trace(s.Suite, nil).Uncovered()
	// What the whole suite guarantees does not hold for a part of it.
	s.Suite.Guarantee = s.drawing() + " " + s.Promise()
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

// WriteSample writes a sample with as much of its record as the format can hold.
func (a *Analysis) WriteSample(w io.Writer, format export.Format, s *Sample) error {
	if err := a.WriteSuite(w, format, s.Suite, s.Extras()); err != nil || format != export.Aligned && format != export.Markdown {
		return err
	}
	if format == export.Aligned {
		fmt.Fprintf(w, "\n%s\n", strings.Join(s.Summary(), "\n"))
	}
	fmt.Fprintln(w)
	return export.WriteTables(w, format, s.Tables()...)
}

// jsonField is for the product's own records, whose numbers are finite and which therefore always marshal.
func jsonField[T any](name string, value T) export.Field {
	text, _ := json.Marshal(value)
	return export.Field{Name: name, Value: text}
}

// IsFrom reports whether whole has as many tests as the sample was drawn from, and holds each drawn one.
func (s *Sample) IsFrom(whole *suite.Suite) bool {
	return len(whole.Tests) == s.Population() && Holds(whole, s.Suite)
}

// Holds reports whether whole has each test of part, under the same id and with the same steps.
func Holds(whole, part *suite.Suite) bool {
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
	return s == other || s != nil && other != nil && s.Options == other.Options && slices.Equal(s.Tests, other.Tests) && slices.Equal(s.Groups, other.Groups)
}

// ParseShare reads a number above 0 and below 1, which may be typed as a percentage or with a decimal comma.
func ParseShare(text string) (float64, error) {
	digits, percent := strings.CutSuffix(strings.TrimSpace(text), "%")
	digits = strings.Replace(strings.TrimSpace(digits), ",", ".", 1)
	if percent {
		digits += "e-2"
	}
	value, err := strconv.ParseFloat(digits, 64)
	if err != nil || !(value > 0 && value < 1) {
		return 0, fmt.Errorf("%q is not above 0 and below 1; write it like 0.95 or 95%%", text)
	}
	return value, nil
}
