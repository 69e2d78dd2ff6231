package sample

import (
	"slices"

	"eventour/prioritize/suite"
)

// An Outcome says how a fault rate stands against the margin.
type Outcome string

// A sample is Undecided while the tests that have neither passed nor failed could tip it either way.
const (
	Accepted  Outcome = "accepted"
	Rejected  Outcome = "rejected"
	Undecided Outcome = "undecided"
)

// A Tally counts the results of a round, or of all rounds.
type Tally struct {
	Passed int `json:"passed"`
	Failed int `json:"failed"`
	// Open counts the tests that were skipped, ended in an error or have no result.
	Open int `json:"open"`
	// Rate is Failed ÷ (Passed + Failed), or 0 while there are none.
	Rate    float64 `json:"rate"`
	Outcome Outcome `json:"outcome"`
}

func (t *Tally) count(status suite.Status) {
	switch status {
	case suite.Passed:
		t.Passed++
	case suite.Failed:
		t.Failed++
	default:
		t.Open++
	}
}

func (t *Tally) settle(margin float64) {
	t.Rate = float64(t.Failed) / float64(max(1, t.Passed+t.Failed))
	switch allowed := tolerated(t.Passed+t.Failed+t.Open, margin); {
	case t.Failed > allowed:
		t.Outcome = Rejected
	case t.Failed+t.Open <= allowed:
		t.Outcome = Accepted
	default:
		t.Outcome = Undecided
	}
}

// A Verdict is the judgement on a sample that has been run.
type Verdict struct {
	// Tally is that of all rounds together. It decides, unless they are independent: its Outcome is then that of most of them.
	Tally
	Rounds []Tally `json:"rounds"`
	// Failures lists the ids of the failed tests. Each is a real disagreement with the model, even in an accepted sample.
	Failures []string `json:"failures"`
	// Low and High bound the fault rate of the whole suite, each at the sample's confidence or better. When every test
	// has passed, High is the one-sided bound of [Sample.Clean]. Otherwise they are the two-sided interval, which is
	// exact for a random sample, and errs on the wide side for one from groups. It rests on the rounds that were
	// begun, and allows for their open tests going either way.
	Low  float64 `json:"low"`
	High float64 `json:"high"`
}

// majority takes a tie for a rejection.
func majority(rounds []Tally) Outcome {
	count := map[Outcome]int{}
	for _, round := range rounds {
		count[round.Outcome]++
	}
	switch {
	case 2*count[Accepted] > len(rounds):
		return Accepted
	case 2*count[Rejected] >= len(rounds):
		return Rejected
	}
	return Undecided
}

// Judge gives the verdict. Results for other tests are ignored, and a test that failed once has failed.
func (s *Sample) Judge(results []suite.Result) (*Verdict, error) {
	if err := s.Check(); err != nil {
		return nil, err
	}
	statuses := map[string]suite.Status{}
	for _, r := range results {
		if r.Status == suite.Failed || r.Status == suite.Passed && statuses[r.ID] == "" {
			statuses[r.ID] = r.Status
		}
	}
	v := &Verdict{Rounds: make([]Tally, s.Rounds), Failures: []string{}}
	for _, t := range s.Tests {
		v.count(statuses[t.ID])
		for _, round := range t.Rounds() {
			v.Rounds[round-1].count(statuses[t.ID])
		}
		if statuses[t.ID] == suite.Failed {
			v.Failures = append(v.Failures, t.ID)
		}
	}
	v.settle(s.Margin)
	for i := range v.Rounds {
		v.Rounds[i].settle(s.Margin)
	}
	if s.Independent {
		v.Outcome = majority(v.Rounds)
	}
	if v.Passed == len(s.Tests) {
		v.High = s.Clean().Rate
		return v, nil
	}

	begun := slices.Clone(s.Groups)
	for _, t := range s.Tests {
		if round := v.Rounds[t.Round-1]; round.Passed+round.Failed == 0 {
			begun[t.Group].Drawn--
		}
	}
	all, tail := pooled(begun), (1-s.Confidence)/2
	// The fewest that fail follow from the most that pass.
	v.Low = float64(all.Size-mostFailing(begun, all.Drawn-v.Failed, tail)) / float64(all.Size)
	v.High = float64(mostFailing(begun, all.Drawn-v.Passed, tail)) / float64(all.Size)
	return v, nil
}
