package effect

import (
	"cmp"
	"slices"

	"eventour/prioritize/stats"
)

// significance is the p-value below which a difference counts as real.
const significance = 0.05

// A Metric is one of the [Measures], by its name in JSON.
type Metric string

// More is better for all but FirstFailure, TestsToAll and CostToAll.
const (
	APFD         Metric = "apfd"
	APFDc        Metric = "apfdc"
	Found        Metric = "found"
	FirstFailure Metric = "firstFailure"
	TestsToAll   Metric = "testsToAll"
	CostToAll    Metric = "costToAll"

	UniqueCatchers   Metric = "uniqueCatchers"
	RepeatedCatchers Metric = "repeatedCatchers"
	FaultsAlone      Metric = "faultsAlone"
)

// Metrics lists them all.
func Metrics() []Metric {
	return []Metric{APFD, APFDc, Found, FirstFailure, TestsToAll, CostToAll, UniqueCatchers, RepeatedCatchers, FaultsAlone}
}

// MoreIsBetter reports which way the metric points.
func (m Metric) MoreIsBetter() bool { return m != FirstFailure && m != TestsToAll && m != CostToAll }

// Of picks the metric out. An unknown one stands for APFD.
func (m Metric) Of(run Measures) float64 {
	switch m {
	case APFDc:
		return run.APFDc
	case Found:
		return float64(run.Found)
	case FirstFailure:
		return float64(run.FirstFailure)
	case TestsToAll:
		return float64(run.TestsToAll)
	case CostToAll:
		return run.CostToAll
	case UniqueCatchers:
		return run.UniqueCatchers
	case RepeatedCatchers:
		return run.RepeatedCatchers
	case FaultsAlone:
		return run.FaultsAlone
	}
	return run.APFD
}

// Values returns the metric of each run.
func (o Outcome) Values(m Metric) []float64 {
	values := make([]float64, len(o.Runs))
	for i, run := range o.Runs {
		values[i] = m.Of(run)
	}
	return values
}

// A Standing compares the orders by one metric. Its lists follow [Comparison.Orders].
type Standing struct {
	Boxes []stats.Box
	// Friedman takes the runs as blocks. The best order of a run has rank 1.
	Friedman stats.Ranked
	// Pairs[a][b] compares order a with order b. An A12 above 0.5 says that a is the better, whichever way the
	// metric points.
	Pairs [][]stats.Difference
	// Places lists the orders from the best mean to the worst.
	Places []int
	// Rivals lists, best first, the other orders that the best has not been shown to beat at the 5% level. The test is
	// Mann-Whitney's, with Bonferroni's correction for all the pairs, since the best was picked after the fact.
	Rivals []int
}

// Standing compares the orders by a metric.
func (c *Comparison) Standing(m Metric) Standing {
	var s Standing
	if len(c.Orders) == 0 {
		return s
	}
	sign := 1.0 // turns a value into a loss
	if m.MoreIsBetter() {
		sign = -1
	}
	losses, blocks := make([][]float64, len(c.Orders)), make([][]float64, len(c.Orders[0].Runs))
	for i, outcome := range c.Orders {
		values := outcome.Values(m)
		s.Boxes, s.Places = append(s.Boxes, stats.Summarize(values)), append(s.Places, i)
		for run, v := range values {
			losses[i], blocks[run] = append(losses[i], sign*v), append(blocks[run], sign*v)
		}
	}
	s.Friedman, s.Pairs = stats.Friedman(blocks), make([][]stats.Difference, len(losses))
	for a := range losses {
		for b := range losses {
			s.Pairs[a] = append(s.Pairs[a], stats.MannWhitney(losses[b], losses[a]))
		}
	}
	slices.SortStableFunc(s.Places, func(a, b int) int { return cmp.Compare(sign*s.Boxes[a].Mean, sign*s.Boxes[b].Mean) })
	pairs := float64(len(losses) * (len(losses) - 1) / 2)
	for _, other := range s.Places[1:] {
		if d := s.Pairs[s.Places[0]][other]; d.P*pairs >= significance || d.A12 < 0.5 {
			s.Rivals = append(s.Rivals, other)
		}
	}
	return s
}
