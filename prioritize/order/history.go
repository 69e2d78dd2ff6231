package order

import (
	"math"
	"slices"

	"eventour/prioritize/suite"
)

// latestShare is how much the latest result counts in a test's recent failure rate and in its duration.
const latestShare = 0.5

// A History is what past runs say about which tests fail and how long they take. The zero value has seen no run.
// Its memory grows with the tests, not with the runs. Once all runs are added, any goroutine may use it.
type History struct {
	byID, byFingerprint map[string]*record
	model               failureModel
}

// A record sums up the results of one test.
type record struct {
	fingerprint    string
	runs, failures int
	// failed is its latest result, and around the share of tests that failed in that run.
	failed bool
	around float64
	// recent is its failure rate, with later results counting more.
	recent float64
	// seconds is 0 while unknown. It is whole once it comes from a pass, since a failure cuts a test short or hangs.
	seconds float64
	whole   bool
}

// Add learns from one more run. Runs must come oldest first. An error counts as a failure; a skipped test or a simulated one
// does not count. The results may be of any tests, also of those that no longer exist. The time is linear in them.
func (h *History) Add(run []suite.Result) {
	if h.byID == nil {
		h.byID, h.byFingerprint = map[string]*record{}, map[string]*record{}
	}
	results := make([]*suite.Result, 0, len(run))
	for i := range run {
		status := run[i].Status
		if (status == suite.Passed || status == suite.Failed || status == suite.Error) && run[i].System != suite.Simulated {
			results = append(results, &run[i])
		}
	}
	// All are looked up before any is changed, since two tests may have swapped their ids.
	records, seen, failed, failures := make([]*record, len(results)), make([]signals, len(results)), make([]bool, len(results)), 0.0
	for i, result := range results {
		r, changed := h.find(result.ID, result.Fingerprint)
		if seen[i], records[i] = r.signals(changed), r; changed {
			records[i] = new(*r) // its old steps may live on under another id
		}
		if failed[i] = result.Status != suite.Passed; failed[i] {
			failures++
		}
	}
	h.model.learn(seen, failed)
	for i, result := range results {
		r := records[i]
		if r == nil {
			if r = h.byID[result.ID]; r == nil || r.fingerprint != result.Fingerprint {
				r = &record{}
			}
		}
		r.note(failed[i], failures/float64(len(results)), result.Seconds)
		if h.byID[result.ID] = r; result.Fingerprint != "" {
			r.fingerprint, h.byFingerprint[result.Fingerprint] = result.Fingerprint, r
		}
	}
}

// find returns a test's record, or nil. A test is known by its steps, and else by its id; it has then changed.
func (h *History) find(id, fingerprint string) (r *record, changed bool) {
	r = h.byID[id]
	if r != nil && (r.fingerprint == fingerprint || r.fingerprint == "" || fingerprint == "") {
		return r, false
	}
	if same := h.byFingerprint[fingerprint]; same != nil {
		return same, false
	}
	return r, r != nil
}

func (r *record) note(failed bool, around, seconds float64) {
	outcome := 0.0
	if failed {
		outcome = 1
		r.failures++
	}
	if r.runs == 0 {
		r.recent = outcome / 2
	}
	r.runs++
	r.failed, r.around, r.recent = failed, around, r.recent+latestShare*(outcome-r.recent)
	switch {
	case !(seconds > 0) || math.IsInf(seconds, 0):
	case !r.whole:
		r.seconds, r.whole = seconds, !failed
	case !failed:
		r.seconds += latestShare * (seconds - r.seconds)
	}
}

// An outlook is what a history expects of one test of a suite.
type outlook struct {
	// past is nil for a test that has never run, which is news only if others have.
	past           *record
	changed, isNew bool
	// odds is its chance to fail, relative to those of the other tests.
	odds float64
}

// outlooks takes the tests that touch a change, or nil.
func (h *History) outlooks(s *suite.Suite, touched []bool) []outlook {
	fingerprints := make([]string, len(s.Tests))
	if len(h.byFingerprint) > 0 {
		fingerprints = s.Fingerprints()
	}
	all := make([]outlook, len(s.Tests))
	for i, t := range s.Tests {
		if len(t.Steps) == 0 {
			fingerprints[i] = "" // all such tests would be one
		}
		r, changed := h.find(t.ID, fingerprints[i])
		changed = changed || touched != nil && touched[i]
		if all[i] = (outlook{changed: changed, isNew: r == nil && len(h.byID) > 0, odds: h.model.odds(r.signals(changed))}); r != nil {
			all[i].past = new(*r) // a later run must not change what a ranking says
		}
	}
	return all
}

// expectedSeconds returns how long each test is expected to take, or nil if none was ever timed. costs has what the tests cost
// in any unit, or is nil where all cost the same. One that was never timed takes as long for its cost as the others do.
func expectedSeconds(outlooks []outlook, costs []float64) []float64 {
	if costs == nil {
		costs = slices.Repeat([]float64{1}, len(outlooks))
	}
	seconds, timed, theirCost := make([]float64, len(outlooks)), 0.0, 0.0
	for i, o := range outlooks {
		if o.past != nil && o.past.seconds > 0 {
			seconds[i] = min(max(o.past.seconds, leastCost), 1/leastCost/leastCost)
			timed, theirCost = timed+seconds[i], theirCost+costs[i]
		}
	}
	if timed == 0 {
		return nil
	}
	for i := range seconds {
		if seconds[i] == 0 {
			seconds[i] = costs[i] * timed / theirCost
		}
	}
	return seconds
}
