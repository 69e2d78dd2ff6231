package sampling

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"eventour/app/format/export"
	"eventour/app/internal/words"
	"eventour/prioritize/sample"
	"eventour/prioritize/suite"
)

// A Verdict is the judgement on a sample that has been run, with its reasons in plain words.
type Verdict struct {
	sample.Verdict
	Confidence float64 `json:"confidence"`
	Margin     float64 `json:"margin"`
	// Simulated is set if any of the results comes from the model itself.
	Simulated bool     `json:"simulated,omitempty"`
	Summary   []string `json:"summary"`
}

// Verdict judges the sample by the results so far.
func (s *Sample) Verdict(results []suite.Result) (*Verdict, error) {
	// A random walk was not drawn with the sample.
	results = slices.DeleteFunc(slices.Clone(results), func(r suite.Result) bool { return r.Walk })
	judged, err := s.Judge(results)
	if err != nil {
		return nil, err
	}
	v := &Verdict{Verdict: *judged, Confidence: s.Confidence, Margin: s.Margin}
	v.Summary = []string{v.decision()}
	if s.Independent && len(v.Rounds) > 1 && v.Passed+v.Failed > 0 {
		v.Summary[0] = v.vote()
	}
	if v.Simulated = export.Count(results).Simulated > 0; v.Simulated {
		v.Summary[0] += " The run was simulated, so this says nothing of the real system."
	}
	if v.Passed+v.Failed > 0 {
		v.Summary = append(v.Summary, v.interval(s.Population()))
	}
	if len(v.Rounds) > 1 {
		v.Summary = append(v.Summary, v.rounds())
	}
	if v.Failed > 0 {
		v.Summary = append(v.Summary, "A failed test is a real disagreement with the model, whatever the verdict: "+words.List(v.Failures, 12)+".")
	}
	return v, nil
}

// Fields returns the verdict, which may be nil, to be written along with the results.
func (v *Verdict) Fields() []export.Field {
	if v == nil {
		return nil
	}
	return []export.Field{export.NewField("verdict", v)}
}

func (v *Verdict) decision() string {
	run, margin := v.Passed+v.Failed, words.Percent(v.Margin)
	if run == 0 {
		return "Undecided: no test of the sample has passed or failed."
	}
	rate := fmt.Sprintf("%s of %s failed, a fault rate of %s", words.Number(v.Failed), words.Count(run, "test"), words.Percent(v.Rate))
	switch v.Outcome {
	case sample.Accepted:
		return fmt.Sprintf("Accepted: %s, within the margin of %s.", rate, margin)
	case sample.Rejected:
		return fmt.Sprintf("Rejected: %s, above the margin of %s.", rate, margin)
	}
	return fmt.Sprintf("Undecided: %s, and %s more could tip it either side of the margin of %s.", rate, words.Number(v.Open), margin)
}

// vote is the decision of independent rounds.
func (v *Verdict) vote() string {
	count := map[sample.Outcome]int{}
	for _, round := range v.Rounds {
		count[round.Outcome]++
	}
	outcome := map[sample.Outcome]string{sample.Accepted: "Accepted", sample.Rejected: "Rejected", sample.Undecided: "Undecided"}[v.Outcome]
	return fmt.Sprintf("%s: of %d independent rounds, %d kept within the margin of %s and %d went above it. In all, %s of %s failed.", outcome, len(v.Rounds),
		count[sample.Accepted], words.Percent(v.Margin), count[sample.Rejected], words.Number(v.Failed), words.Count(v.Passed+v.Failed, "different test"))
}

func (v *Verdict) interval(population int) string {
	count := func(share float64) string { return words.Number(int(math.Round(share * float64(population)))) }
	if v.Low == v.High && v.Passed+v.Failed == population {
		return "The whole suite has run, so that rate is exact."
	}
	return fmt.Sprintf("With %s confidence, between %s and %s of the whole suite would fail: %s to %s of its %s.", words.Percent(v.Confidence),
		words.Percent(v.Low), words.Percent(v.High), count(v.Low), count(v.High), words.Count(population, "test"))
}

func (v *Verdict) rounds() string {
	var parts []string
	for i, round := range v.Rounds {
		parts = append(parts, fmt.Sprintf("round %d %s, with %d of %d failed", i+1, round.Outcome, round.Failed, round.Passed+round.Failed))
	}
	return "On their own: " + strings.Join(parts, "; ") + "."
}
