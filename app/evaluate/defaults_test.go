package evaluate

import (
	"cmp"
	"encoding/csv"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"eventour/app"
	"eventour/app/format"
	"eventour/app/format/suitefile"
	"eventour/app/project"
	"eventour/assets/shareddata"
	"eventour/prioritize/order"
	"eventour/prioritize/suite"
	"eventour/xmachine"
)

// These measure how soon the default order finds faults in other people's systems, beside a random order.

// must takes a call that cannot fail on the outside data.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func rankedBy(t testing.TB, a *app.Analysis, by string, seed uint64) *suite.Suite {
	o := a.Options
	o.Rank.By, o.Seed = by, &seed
	return must(a.With(o).Rank(t.Context(), nil)).Ranked
}

// meanOver gives an order's mean by a metric over shuffled runs.
func meanOver(t testing.TB, a *app.Analysis, faults *suitefile.Matrix, by, metric string, runs int) float64 {
	e := must(Orders(t.Context(), a, Options{Orders: []string{by}, Faults: faults, Runs: runs}, nil))
	return e.Mean(0, must(MetricNamed(metric, a.Model.Kind())))
}

// A mealy gives, for a state and an input, the output and the next state.
type mealy struct {
	initial string
	inputs  []string
	next    map[[2]string][2]string
}

func mealyOf(m *xmachine.Machine) mealy {
	system, functions := mealy{initial: m.Initial, next: map[[2]string][2]string{}}, map[string]xmachine.Function{}
	for _, f := range m.Functions {
		functions[f.Name], system.inputs = f, append(system.inputs, f.Input)
	}
	for _, t := range m.Transitions {
		system.next[[2]string{t.From, functions[t.Function].Input}] = [2]string{functions[t.Function].Output, t.To}
	}
	slices.Sort(system.inputs)
	system.inputs = slices.Compact(system.inputs)
	return system
}

// firstFailure counts the steps and resets up to the first wrong answer, and gives 0 if there is none.
func (m mealy) firstFailure(s *suite.Suite) (spent int) {
	for _, test := range s.Tests {
		state := m.initial
		spent++
		for _, i := range test.Steps {
			spent++
			answer, defined := m.next[[2]string{state, s.Steps[i].Input}]
			if defined == s.Steps[i].Refused || answer[0] != s.Steps[i].Output {
				return spent
			}
			state = cmp.Or(answer[1], state)
		}
	}
	return 0
}

// differs searches the product of two machines for a different answer.
func (m mealy) differs(other mealy) bool {
	start := [2]string{m.initial, other.initial}
	seen, open := map[[2]string]bool{start: true}, [][2]string{start}
	for ; len(open) > 0; open = open[1:] {
		for _, input := range m.inputs {
			a, b := m.next[[2]string{open[0][0], input}], other.next[[2]string{open[0][1], input}]
			if a[0] != b[0] {
				return true
			}
			if to := [2]string{cmp.Or(a[1], open[0][0]), cmp.Or(b[1], open[0][1])}; !seen[to] {
				seen[to], open = true, append(open, to)
			}
		}
	}
	return false
}

// protocolPairs takes each implementation as the model of every other that has its inputs and behaves differently.
// It returns the geometric mean of the steps and resets to the first failure.
func protocolPairs(t testing.TB, by string, seeds uint64) (mean float64, pairs, missed int) {
	var analyses []*app.Analysis
	var systems []mealy
	for _, path := range must(filepath.Glob(filepath.Join(shareddata.Path(t, "versions"), "*.dot"))) {
		p := must(format.OpenModel("", path)).Project
		analyses, systems = append(analyses, must(app.Generate(t.Context(), p, nil))), append(systems, mealyOf(&p.Machines[0]))
	}
	for i, a := range analyses {
		for seed := range seeds {
			ranked := rankedBy(t, a, by, seed+1)
			for _, system := range systems {
				if !slices.Equal(system.inputs, systems[i].inputs) || !system.differs(systems[i]) {
					continue
				}
				spent := system.firstFailure(ranked)
				if pairs++; spent == 0 {
					missed, spent = missed+1, ranked.Length()+len(ranked.Tests)
				}
				mean += math.Log(float64(spent))
			}
		}
	}
	return math.Exp(mean / float64(pairs)), pairs / int(seeds), missed
}

var (
	programs   = []string{"gzip", "sed", "flex"}
	realGraphs = []string{"edit-profile", "elevator", "email-two-levels", "iselta", "specials", "syngo-via", "tesla"}
)

func programAPFD(t testing.TB, program, by string, runs int) float64 {
	folder := shareddata.Path(t, "suites/"+program)
	s := must(suitefile.ReadSuite(filepath.Join(folder, "tests.txt"))).Suite
	faults, _, err := suitefile.ReadFaults(filepath.Join(folder, "faults.csv"), s)
	return meanOver(t, app.FromSuite(s, project.Options{}), must(faults, err), by, "apfd", runs)
}

func graphAPFDc(t testing.TB, graph, by string, runs int) float64 {
	p := must(format.OpenModel("", shareddata.Path(t, "esg/"+graph+".mxe"))).Project
	return meanOver(t, must(app.Generate(t.Context(), p, nil)), nil, by, "apfdc", runs)
}

// realRuns reads a CI history. Of a test's several results in one run the worst counts.
func realRuns(t testing.TB) (runs [][]suite.Result) {
	text := must(os.ReadFile(shareddata.Path(t, "history/iofrol.csv")))
	last := ""
	for _, row := range must(csv.NewReader(strings.NewReader(string(text))).ReadAll())[1:] {
		if row[0] != last {
			runs, last = append(runs, nil), row[0]
		}
		run := &runs[len(runs)-1]
		r := suite.Result{ID: row[1], Status: suite.Status(row[2]), Seconds: must(strconv.ParseFloat(row[3], 64))}
		if i := slices.IndexFunc(*run, func(other suite.Result) bool { return other.ID == r.ID }); i < 0 {
			*run = append(*run, r)
		} else if r.Status == suite.Failed && (*run)[i].Status != suite.Failed {
			(*run)[i] = r
		}
	}
	return runs
}

// timedAPFDc takes each failure for a fault of its own, and the real durations for the costs.
func timedAPFDc(run []suite.Result) float64 {
	spent, before, failures := 0.0, 0.0, 0.0
	for _, r := range run {
		if r.Status == suite.Failed {
			before, failures = before+spent+r.Seconds/2, failures+1
		}
		spent += r.Seconds
	}
	return 1 - before/failures/spent
}

// replay gives the mean cost-weighted APFD over the runs of 20 or more tests with mixed results. predict puts the
// results of a run in order by their ids, and learn is told each run afterwards.
func replay(runs [][]suite.Result, predict func(ids []string) []string, learn func([]suite.Result)) (mean float64, judged int) {
	for n, run := range runs {
		byID, statuses := map[string]suite.Result{}, map[suite.Status]bool{}
		var ids []string
		for _, i := range order.Random(&suite.Suite{Tests: make([]suite.Test, len(run))}, uint64(n)).Positions {
			byID[run[i].ID], statuses[run[i].Status], ids = run[i], true, append(ids, run[i].ID)
		}
		if len(run) >= 20 && len(statuses) > 1 {
			var ordered []suite.Result
			for _, id := range predict(ids) {
				ordered = append(ordered, byID[id])
			}
			mean, judged = mean+timedAPFDc(ordered), judged+1
		}
		learn(run)
	}
	return mean / float64(judged), judged
}

func historyAPFDc(t testing.TB, by string) float64 {
	var past [][]suite.Result
	mean, _ := replay(realRuns(t), func(ids []string) (ranked []string) {
		s := &suite.Suite{}
		for i, id := range ids {
			s.Steps, s.Tests = append(s.Steps, suite.Step{Name: id}), append(s.Tests, suite.Test{ID: id, Steps: []int32{int32(i)}})
		}
		for _, test := range rankedBy(t, app.FromSuite(s, project.Options{}).WithResults(past), by, 1).Tests {
			ranked = append(ranked, test.ID)
		}
		return ranked
	}, func(run []suite.Result) { past = append(past, run) })
	return mean
}

// decayingRateAPFDc is that of the usual rule: a decaying failure rate over the last duration, with new tests at a half.
func decayingRateAPFDc(t testing.TB) float64 {
	rate, seconds, total, count := map[string]float64{}, map[string]float64{}, 1.0, 1.0
	score := func(id string) float64 {
		if _, known := rate[id]; !known {
			return 0.5 / (total / count)
		}
		return (rate[id] + 0.05) / seconds[id]
	}
	mean, _ := replay(realRuns(t), func(ids []string) []string {
		slices.SortStableFunc(ids, func(a, b string) int { return cmp.Compare(score(b), score(a)) })
		return ids
	}, func(run []suite.Result) {
		for _, r := range run {
			if rate[r.ID] /= 2; r.Status == suite.Failed {
				rate[r.ID] += 0.5
			}
			seconds[r.ID], total, count = r.Seconds, total+r.Seconds, count+1
		}
	})
	return mean
}

// BenchmarkFaultsFound gives the manual's table of faults found by default.
func BenchmarkFaultsFound(b *testing.B) {
	const runs = 30
	row := func(name string, measure func(b *testing.B, by string) float64) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				for _, by := range []string{"gain", "fcm", "diverse", "additional", "random"} {
					b.ReportMetric(measure(b, by), by)
				}
			}
			b.ReportMetric(0, "ns/op")
		})
	}
	row("protocols", func(b *testing.B, by string) float64 {
		seeds := uint64(1)
		if by == "random" {
			seeds = runs
		}
		mean, pairs, missed := protocolPairs(b, by, seeds)
		b.ReportMetric(float64(pairs), "pairs")
		b.ReportMetric(float64(missed), "missed")
		return mean
	})
	for _, program := range programs {
		row(program, func(b *testing.B, by string) float64 { return programAPFD(b, program, by, runs) })
	}
	for _, graph := range realGraphs {
		row(graph, func(b *testing.B, by string) float64 { return graphAPFDc(b, graph, by, runs) })
	}
	row("history", func(b *testing.B, by string) float64 {
		b.ReportMetric(decayingRateAPFDc(b), "decaying-rate")
		return historyAPFDc(b, by)
	})
}

func TestTheDefaultOrderFindsRealFaultsSooner(t *testing.T) {
	if mean, pairs, missed := protocolPairs(t, "", 1); mean > 20 || pairs == 0 || missed > 0 {
		t.Errorf("%d pairs of implementations take %.1f steps to a failure, and %d are missed", pairs, mean, missed)
	}
	mean := 0.0
	for _, program := range programs {
		mean += programAPFD(t, program, "gain", 5) / float64(len(programs))
	}
	if mean < 0.955 {
		t.Errorf("the mean APFD on real programs is %.4f", mean)
	}
	for _, graph := range realGraphs {
		if got, random := graphAPFDc(t, graph, "gain", 2), graphAPFDc(t, graph, "random", 30); got < random+0.02 {
			t.Errorf("%s: %.3f, against %.3f at random", graph, got, random)
		}
	}
	if got, usual := historyAPFDc(t, ""), decayingRateAPFDc(t); got <= usual {
		t.Errorf("a real history gives %.4f, and a decaying failure rate %.4f", got, usual)
	}
}
