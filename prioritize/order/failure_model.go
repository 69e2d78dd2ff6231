package order

import "math"

// The signals that are known of a test before a run, each from 0 to 1.
const (
	isNew = iota
	isChanged
	failedLast
	recentRate
	overallRate
	// These two are the share of tests that failed in its last run, if it failed there and if it passed. They let a team's
	// history show that a failure among many says less, or that a pass among many failures does.
	failedAmong
	passedAmong
	signalCount
)

type signals [signalCount]float64

// usualWeights hold until a history says otherwise. A test that alone has failed its only run is about 7 times as likely to
// fail as one that passed it, and a new or changed one over 4 times.
var usualWeights = signals{isNew: 1.5, isChanged: 1.5, failedLast: 1, recentRate: 1, overallRate: 0.5, failedAmong: -0.5, passedAmong: 1}

// mostEvidence is the most failures that one run counts as, since those of one run often share a cause.
const mostEvidence = 10

// signals works on nil, the record of a new test.
func (r *record) signals(changed bool) (x signals) {
	if changed {
		x[isChanged] = 1
	}
	if r == nil {
		x[isNew] = 1
		return x
	}
	x[recentRate], x[overallRate] = r.recent, float64(r.failures)/float64(r.runs+1)
	if r.failed {
		x[failedLast], x[failedAmong] = 1, r.around
	} else {
		x[passedAmong] = r.around
	}
	return x
}

// A failureModel says which of a run's tests its failures fall on: each in proportion to the exponential of its weighted
// signals. That is a conditional logit, so a run in which everything fails teaches nothing. The weights have a normal prior
// of variance 1 around [usualWeights], and each run updates them by one Newton step (Laplace's approximation).
type failureModel struct {
	// shift is how far the weights have moved, and certainty how much the precision of their estimate has grown.
	shift     signals
	certainty [signalCount]signals
}

func (m *failureModel) odds(x signals) float64 {
	sum := 0.0
	for i, value := range x {
		sum += (usualWeights[i] + m.shift[i]) * value
	}
	return math.Exp(sum)
}

// learn takes the signals that the tests had before a run, and which of them then failed.
func (m *failureModel) learn(seen []signals, failed []bool) {
	var ofFailed, expected signals
	var products [signalCount]signals
	failures, total := 0.0, 0.0
	for test, x := range seen {
		odds := m.odds(x)
		if total += odds; failed[test] {
			failures++
		}
		for i, value := range x {
			if value == 0 {
				continue
			}
			if expected[i] += odds * value; failed[test] {
				ofFailed[i] += value
			}
			for j, other := range x {
				products[i][j] += odds * value * other
			}
		}
	}
	if failures == 0 || int(failures) == len(seen) {
		return
	}
	evidence := failures * mostEvidence / (failures + mostEvidence)
	var gradient signals
	for i := range signalCount {
		gradient[i] = evidence * (ofFailed[i]/failures - expected[i]/total)
		for j := range signalCount {
			m.certainty[i][j] += evidence * (products[i][j]/total - expected[i]/total*expected[j]/total)
		}
	}
	for i, step := range m.newtonStep(gradient) {
		// Far from the best weights a whole step overshoots. And to fail, be new or change never counts in a test's favour.
		if m.shift[i] += min(max(step, -1), 1); usualWeights[i] > 0 {
			m.shift[i] = max(m.shift[i], -usualWeights[i])
		}
	}
}

// newtonStep divides the gradient by the precision, which is positive definite and so needs no pivoting.
func (m *failureModel) newtonStep(step signals) signals {
	precision := m.certainty
	for i := range signalCount {
		precision[i][i]++
	}
	for i := range signalCount {
		for row := range signalCount {
			if row == i {
				continue
			}
			factor := precision[row][i] / precision[i][i]
			step[row] -= factor * step[i]
			for j := range signalCount {
				precision[row][j] -= factor * precision[i][j]
			}
		}
	}
	for i := range step {
		step[i] /= precision[i][i]
	}
	return step
}
