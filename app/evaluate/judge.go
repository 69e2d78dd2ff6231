package evaluate

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"eventour/app"
	"eventour/app/internal/words"
	"eventour/app/model"
	"eventour/prioritize/effect"
)

const (
	// significance is the level of Friedman's test and its post-hoc comparison, as it is of [effect.Standing.Rivals].
	significance = 0.05
	// slight is the share of the best mean below which a lead is not worth a change of order.
	slight = 0.01
	// Below fewRuns hardly any lead can be shown, and below fewFaults one fault can turn the result.
	fewRuns, fewFaults = 10, 20
)

// A Metric is a measure by which orders are judged.
type Metric struct {
	effect.Metric
	// Name is the value of --metric, Title heads a column, and Phrase names it in a sentence.
	Name, Title, Phrase string
	// Description explains it in a sentence.
	Description string
	// Decimals is how many are worth reading.
	Decimals int
}

// Metrics lists them all.
func Metrics() []Metric { return append(usualMetrics(), paperMetrics()...) }

// Peers returns the metrics that are read together with this one, which is among them.
func (m Metric) Peers() []Metric {
	if slices.ContainsFunc(paperMetrics(), func(p Metric) bool { return p.Name == m.Name }) {
		return paperMetrics()
	}
	return usualMetrics()
}

// paperMetrics are the criteria by which Gökçe and others judge an order.
func paperMetrics() []Metric {
	const ideal = " It is 1 when the tests with the most come first."
	return []Metric{
		{effect.UniqueCatchers, "tcp9", "TCP9", "fault-catching events (TCP9)",
			"TCP9 counts each test's different events that catch faults." + ideal, 3},
		{effect.RepeatedCatchers, "tcp10", "TCP10", "fault-catching steps (TCP10)",
			"TCP10 counts every occurrence in a test of an event that catches faults." + ideal, 3},
		{effect.FaultsAlone, "tcp11", "TCP11", "faults of each test (TCP11)",
			"TCP11 counts the faults that each test would find if it ran first." + ideal, 3},
	}
}

func usualMetrics() []Metric {
	return []Metric{
		{effect.APFD, "apfd", "APFD", "APFD",
			"APFD runs from 0 to 1: the fewer tests it takes to find the faults, the higher.", 3},
		{effect.APFDc, "apfdc", "APFDc", "cost-weighted APFD",
			"Cost-weighted APFD (APFDc) runs from 0 to 1: the less it costs to find the faults, the higher.", 3},
		{effect.FirstFailure, "first-failure", "First failure", "tests to the first failure",
			"The fewer tests run up to the first that fails, the better.", 1},
		{effect.Found, "found", "Found", "faults found early",
			"The more faults the first tests find, the better.", 1},
		{effect.TestsToAll, "tests-to-all", "Tests to all", "tests to find all faults",
			"The fewer tests it takes to find every fault, the better.", 1},
		{effect.CostToAll, "cost-to-all", "Cost to all", "cost to find all faults",
			"The less it costs to find every fault, the better.", 0},
	}
}

// MetricNamed finds a metric by its name, or by that in JSON. The default, for "", is the cost-weighted APFD for a
// model's suite and the plain one for an imported suite or code, whose steps may say nothing of its cost.
func MetricNamed(name string, kind model.Kind) (Metric, error) {
	if name == "" {
		name = "apfd"
		if kind != model.Imported && kind != model.Code {
			name = "apfdc"
		}
	}
	var names []string
	for _, m := range Metrics() {
		if strings.EqualFold(name, m.Name) || strings.EqualFold(name, string(m.Metric)) {
			return m, nil
		}
		names = append(names, m.Name)
	}
	return Metric{}, fmt.Errorf("there is no metric named %q; choose one of %s", name, strings.Join(names, ", "))
}

// A Judgement is an evaluation read by one metric.
type Judgement struct {
	*Evaluation
	effect.Standing
	Metric Metric
	// UseTitles calls the orders by their titles, as the window does, and not by their values of --by.
	UseTitles bool
}

// Judge ranks the orders by a metric.
func (e *Evaluation) Judge(m Metric) *Judgement {
	if m.Metric == effect.Found {
		m.Phrase = "faults found after " + words.Count(e.After, "test")
	}
	return &Judgement{Evaluation: e, Standing: e.Standing(m.Metric), Metric: m}
}

// Name returns what an order is called in sentences and tables.
func (j *Judgement) Name(order int) string { return j.call(j.Orders[order].Name) }

func (j *Judgement) call(name string) string {
	if by, err := app.OrderNamed(name); j.UseTitles && err == nil {
		return by.Title
	}
	return name
}

// Mean returns an order's mean over the runs, by any metric.
func (e *Evaluation) Mean(order int, m Metric) float64 {
	values, sum := e.Orders[order].Values(m.Metric), 0.0
	for _, v := range values {
		sum += v - values[0] // exact where the runs agree
	}
	return values[0] + sum/float64(len(values))
}

// Runs returns how many there were.
func (e *Evaluation) Runs() int { return len(e.Orders[0].Runs) }

// fixed reports whether an order has the same result in every run. With one run that is not known.
func (j *Judgement) fixed(order int) bool {
	values := j.Orders[order].Values(j.Metric.Metric)
	return len(values) > 1 && slices.Min(values) == slices.Max(values)
}

func (j *Judgement) ties(order int) bool {
	return slices.Equal(j.Orders[order].Values(j.Metric.Metric), j.Orders[j.Places[0]].Values(j.Metric.Metric))
}

// The ways in which an order can stand to the best.
const (
	standsBest    = "best"
	standsSame    = "same"
	standsUnclear = "unclear"
	standsWorse   = "worse"
)

// Stands says how an order compares with the best: it is the "best", the "same" in every run, "worse" beyond luck, or
// that is "unclear".
func (j *Judgement) Stands(order int) string {
	switch {
	case order == j.Places[0]:
		return standsBest
	case j.ties(order):
		return standsSame
	case slices.Contains(j.Rivals, order):
		return standsUnclear
	}
	return standsWorse
}

// Verdict says which order is best, whether its lead is real, and how far that holds.
func (j *Judgement) Verdict() string {
	stand := map[string][]int{}
	for _, order := range j.Places {
		stand[j.Stands(order)] = append(stand[j.Stands(order)], order)
	}
	leaders, score := slices.Concat(stand[standsBest], stand[standsSame]), j.figure(j.Places[0], j.Metric.Decimals)
	behind := slices.DeleteFunc(slices.Clone(j.Places), func(order int) bool { return slices.Contains(leaders, order) })
	switch {
	case len(j.Orders) == 1:
		return fmt.Sprintf("By %s, %s scores %s. Choose more orders to compare it with.", j.Metric.Phrase, j.Name(0), score)
	case len(behind) == 0:
		return fmt.Sprintf("By %s, the order makes no difference here: each scores %s.", j.Metric.Phrase, score)
	}
	return strings.Join([]string{j.lead(leaders, behind), j.reality(behind[0], stand[standsUnclear], len(stand[standsWorse])), j.reach()}, " ")
}

func (j *Judgement) figure(order, decimals int) string {
	return fmt.Sprintf("%.*f", decimals, j.Mean(order, j.Metric))
}

func (j *Judgement) names(orders []int) (names []string) {
	for _, order := range orders {
		names = append(names, j.Name(order))
	}
	return names
}

// lead compares the best with the next and with a random order.
func (j *Judgement) lead(leaders, behind []int) string {
	decimals, next := j.Metric.Decimals, behind[0]
	if j.figure(leaders[0], decimals) == j.figure(next, decimals) {
		decimals++
	}
	verb := "is best"
	if len(leaders) > 1 {
		verb = "are equally best"
	}
	text := fmt.Sprintf("By %s, %s %s here: %s, against %s for %s", j.Metric.Phrase, words.And(j.names(leaders)), verb,
		j.figure(leaders[0], decimals), j.figure(next, decimals), j.Name(next))
	if i := slices.Index(j.names(behind), j.call("random")); i > 0 {
		text += fmt.Sprintf(" and %s for %s", j.figure(behind[i], decimals), j.Name(behind[i]))
	}
	return text + "."
}

// reality says whether luck can explain the lead. Runs that repeat one result are no evidence, however small their p.
func (j *Judgement) reality(next int, unclear []int, beaten int) string {
	best := j.Places[0]
	top, second := j.Mean(best, j.Metric), j.Mean(next, j.Metric)
	switch {
	case len(unclear) > 0 && j.Runs() < fewRuns:
		return fmt.Sprintf("With only %s, the lead could be luck.", words.Count(j.Runs(), "run"))
	case len(unclear) > 0 && beaten == 0:
		return "The lead could be luck: no order is shown to be worse."
	case len(unclear) > 0:
		return fmt.Sprintf("The lead over %s could be luck; that over the rest is real.", words.And(j.names(unclear)))
	case math.Abs(top-second) < slight*top:
		return fmt.Sprintf("The lead over %s is steady but under 1%%, so either will do.", j.Name(next))
	case !j.Testable(best, next):
		return "Neither of the first two varies between runs, so the lead is one result, and no test of luck applies."
	}
	return fmt.Sprintf("The lead is real: over %s, the luck of the shuffle does not explain it.", words.Count(j.Runs(), "run"))
}

// reach says what the result is about.
func (j *Judgement) reach() string {
	switch {
	case j.Mutation != nil:
		return fmt.Sprintf("This holds for %s; real faults may lie elsewhere.", words.Count(j.Faults, "killed mutant"))
	case j.Faults < fewFaults:
		return fmt.Sprintf("This rests on only %s; the next may lie elsewhere.", words.Count(j.Faults, "fault"))
	}
	return fmt.Sprintf("This holds for these %s; the next may lie elsewhere.", words.Count(j.Faults, "fault"))
}

// notes say what was left out to save time.
func (j *Judgement) notes() (notes []string) {
	var slow []string
	for _, name := range j.slow {
		slow = append(slow, j.call(name))
	}
	if slow != nil {
		notes = append(notes, fmt.Sprintf("Beyond %s, %s are slow, and take part only when chosen.", words.Count(manyTests, "test"), words.And(slow)))
	}
	if all := len(j.Of.Suite.Tests); j.Tests < all {
		notes = append(notes, fmt.Sprintf("The orders were compared on %s of the %s, drawn by the seed.", words.Number(j.Tests), words.Count(all, "test")))
	}
	return notes
}

// friedmanText gives Friedman's test in a sentence, or "" where there is nothing to test.
func (j *Judgement) friedmanText() string {
	if len(j.Orders) < 2 || j.Runs() < 2 {
		return ""
	}
	if !slices.ContainsFunc(j.Places, func(order int) bool { return !j.fixed(order) }) {
		return "No order varies between runs, so the p-values say nothing."
	}
	f, p := j.Friedman, ""
	if f.P < 0.001 {
		p = "p < 0.001"
	}
	return fmt.Sprintf("Friedman's test over %s: chi-squared %.1f with %s of freedom, %s. Mean ranks differ when more than %.2f apart.",
		words.Count(j.Runs(), "run"), f.Statistic, words.Count(f.DF, "degree"), cmp.Or(p, fmt.Sprintf("p = %.3f", f.P)), f.CriticalDifference(significance))
}
