package history

import (
	"cmp"
	"slices"
	"time"

	"eventour/prioritize/suite"
)

// guessedStep is how long a step is taken to last where neither a run nor the model says.
const guessedStep = time.Minute

// Durations returns how long each test of s takes: as measured, or else by its steps' minutes. A step without minutes
// takes the mean time of the measured steps, or else of those with minutes, or else one minute.
func (records Records) Durations(s *suite.Suite) []time.Duration {
	var measured, given mean
	for i := range records {
		if seconds := records[i].Seconds(); seconds > 0 {
			measured.add(seconds, len(s.Tests[i].Steps))
		}
	}
	for _, step := range s.Steps {
		if step.Minutes != nil {
			given.add(60**step.Minutes, 1)
		}
	}
	usual := cmp.Or(measured.value(), given.value(), guessedStep.Seconds())
	durations := make([]time.Duration, len(records))
	for i, t := range s.Tests {
		seconds := records[i].Seconds()
		if seconds == 0 {
			for _, step := range t.Steps {
				if minutes := s.Steps[step].Minutes; minutes != nil {
					seconds += 60 * *minutes
				} else {
					seconds += usual
				}
			}
		}
		const longest = 1e6 // seconds, so that sums cannot overflow
		durations[i] = time.Duration(min(seconds, longest) * float64(time.Second))
	}
	return durations
}

type mean struct {
	sum   float64
	count int
}

func (m *mean) add(sum float64, count int) { m.sum, m.count = m.sum+sum, m.count+count }
func (m mean) value() float64              { return m.sum / float64(max(m.count, 1)) }

// A Choice is the tests that fit in some time.
type Choice struct {
	// Positions are in the suite's order, with the tests for critical steps first.
	Positions []int
	Takes     time.Duration
	// Missed names the critical steps that no test which fits has.
	Missed []string
}

// Fit chooses tests of s that take no longer than limit together. It first covers the critical steps, the most for
// their time first, and then takes each further test that still fits, in the suite's order.
func Fit(s *suite.Suite, durations []time.Duration, limit time.Duration) (c Choice) {
	kinds, _ := s.Kinds()
	// A critical test of an imported suite counts as a step of its own, numbered below 0.
	critical, wanted := make([][]int32, len(s.Tests)), map[int32]string{}
	for i, t := range s.Tests {
		if suite.ParsePriority(t.Priority) == suite.Critical {
			critical[i], wanted[int32(-1-i)] = append(critical[i], int32(-1-i)), t.ID
		}
		for _, n := range t.Steps {
			if step := &s.Steps[n]; step.Priority != "" && !step.Refused && suite.ParsePriority(step.Priority) == suite.Critical && !slices.Contains(critical[i], kinds[n]) {
				critical[i], wanted[kinds[n]] = append(critical[i], kinds[n]), step.Name
			}
		}
	}
	chosen := make([]bool, len(s.Tests))
	take := func(i int) { chosen[i], c.Takes, c.Positions = true, c.Takes+durations[i], append(c.Positions, i) }
	for len(wanted) > 0 {
		best, bestRate := -1, 0.0
		for i := range critical {
			critical[i] = slices.DeleteFunc(critical[i], func(kind int32) bool { _, ok := wanted[kind]; return !ok })
			if rate := float64(len(critical[i])) / float64(durations[i]+1); rate > bestRate && c.Takes+durations[i] <= limit {
				best, bestRate = i, rate
			}
		}
		if best < 0 {
			break
		}
		take(best)
		for _, kind := range critical[best] {
			delete(wanted, kind)
		}
	}
	slices.Sort(c.Positions)
	for i := range s.Tests {
		if !chosen[i] && c.Takes+durations[i] <= limit {
			take(i)
		}
	}
	for _, name := range wanted {
		c.Missed = append(c.Missed, name)
	}
	slices.Sort(c.Missed)
	c.Missed = slices.Compact(c.Missed)
	return c
}
