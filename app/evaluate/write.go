package evaluate

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"

	"eventour/app/format/export"
	"eventour/prioritize/effect"
)

// Summary returns all that the judgement says in words, with the verdict last.
func (j *Judgement) Summary() []string {
	var lines []string
	if j.Mutation != nil {
		lines = append(lines, j.Mutation.Summary())
	}
	lines = append(append(lines, j.notes()...), j.friedmanText(), j.Verdict())
	return slices.DeleteFunc(lines, func(line string) bool { return line == "" })
}

// Write writes the judgement as a table, JSON, CSV, Markdown or a workbook. CSV holds the orders alone.
func (j *Judgement) Write(w io.Writer, format export.Format) error {
	if format == export.JSON {
		encoder := json.NewEncoder(w)
		encoder.SetEscapeHTML(false)
		encoder.SetIndent("", "  ")
		return encoder.Encode(j.record())
	}
	return export.WriteTables(w, format, j.tables(format)...)
}

func (j *Judgement) tables(format export.Format) []export.Table {
	const brief = 5
	var mutants []export.Table
	switch m := j.Mutation; {
	case format == export.CSV || format == export.Aligned && m == nil:
		return []export.Table{j.orderTable()}
	case format == export.Aligned && len(m.Survivors) == 0:
		return []export.Table{m.kindTable(), j.orderTable()}
	case format == export.Aligned:
		return []export.Table{m.kindTable(), m.survivorTable(brief), j.orderTable()}
	case m != nil:
		mutants = []export.Table{m.kindTable(), m.survivorTable(0)}
	}
	tables := append([]export.Table{j.orderTable(), sentenceTable(j.Summary()), j.pairTable()}, mutants...)
	if format == export.XLSX {
		tables = append(tables, j.runTable(), j.curveTable())
	}
	return tables
}

// TitleOf heads a metric's column.
func (e *Evaluation) TitleOf(m Metric) string {
	if m.Metric == effect.Found {
		return fmt.Sprint("Found in ", e.After)
	}
	return m.Title
}

func (j *Judgement) titles(metrics []Metric) (titles []string) {
	for _, m := range metrics {
		titles = append(titles, j.TitleOf(m))
	}
	return titles
}

// orderTable has each order's means, best first, and how it compares with the best.
func (j *Judgement) orderTable() export.Table {
	t := export.Table{Name: "Orders", Header: slices.Concat([]string{"Order"}, j.titles(usualMetrics()),
		[]string{"Mean rank", "A12", "p", "Tukey p", "Stands"}, j.titles(paperMetrics()))}
	for place, order := range j.Places {
		means := func(metrics []Metric) (cells []export.Cell) {
			for _, m := range metrics {
				cells = append(cells, export.Number(j.Mean(order, m)))
			}
			return cells
		}
		against := make([]export.Cell, 3)
		if place > 0 {
			against = j.pair(order, j.Places[0]).cells()
		}
		t.Rows = append(t.Rows, slices.Concat(export.Texts(j.Name(order)), means(usualMetrics()),
			export.Numbers(j.Friedman.MeanRanks[order]), against, export.Texts(j.Stands(order)), means(paperMetrics())))
	}
	return t
}

// An orderPair compares two orders. Its p-values are nil where neither order varies, since they would only count runs.
type orderPair struct {
	Order       string   `json:"order"`
	Against     string   `json:"against"`
	A12         float64  `json:"a12"`
	MannWhitney *float64 `json:"mannWhitneyP"`
	Tukey       *float64 `json:"tukeyP"`
}

func (j *Judgement) pair(a, b int) orderPair {
	p := orderPair{Order: j.Name(a), Against: j.Name(b), A12: j.Pairs[a][b].A12}
	if j.Testable(a, b) {
		p.MannWhitney, p.Tukey = new(j.Pairs[a][b].P), new(j.Friedman.Tukey(a, b))
	}
	return p
}

// Testable reports whether a p-value for two orders means anything, which takes one of them to vary between runs.
func (j *Judgement) Testable(a, b int) bool { return !j.fixed(a) || !j.fixed(b) }

func (p orderPair) cells() []export.Cell {
	if p.MannWhitney == nil {
		return []export.Cell{export.Number(p.A12), {}, {}}
	}
	return []export.Cell{export.Number(p.A12), export.Number(*p.MannWhitney), export.Number(*p.Tukey)}
}

// pairs has every two orders, the better first.
func (j *Judgement) pairs() []orderPair {
	pairs := []orderPair{}
	for place, a := range j.Places {
		for _, b := range j.Places[place+1:] {
			pairs = append(pairs, j.pair(a, b))
		}
	}
	return pairs
}

func (j *Judgement) pairTable() export.Table {
	t := export.Table{Name: "Pairs by " + j.Metric.Title, Header: []string{"Order", "Against", "A12", "Mann-Whitney p", "Tukey p"}}
	for _, p := range j.pairs() {
		t.Rows = append(t.Rows, append([]export.Cell{export.Text(p.Order), export.Text(p.Against)}, p.cells()...))
	}
	return t
}

func (j *Judgement) runTable() export.Table {
	t := export.Table{Name: "Runs", Header: append([]string{"Order", "Run"}, j.titles(Metrics())...)}
	for _, order := range j.Places {
		for i, run := range j.Orders[order].Runs {
			row := []export.Cell{export.Text(j.Name(order)), export.Int(i + 1)}
			for _, m := range Metrics() {
				row = append(row, export.Number(m.Of(run)))
			}
			t.Rows = append(t.Rows, row)
		}
	}
	return t
}

// curveTable has the mean share of the faults that is found after each number of tests.
func (j *Judgement) curveTable() export.Table {
	t := export.Table{Name: "Share found", Header: append([]string{"Tests"}, j.names(j.Places)...)}
	for n := range j.Tests + 1 {
		row := []export.Cell{export.Int(n)}
		for _, order := range j.Places {
			row = append(row, export.Number(j.Orders[order].ByTests[n]))
		}
		t.Rows = append(t.Rows, row)
	}
	return t
}

type evaluationRecord struct {
	Model    string          `json:"model"`
	Seed     uint64          `json:"seed"`
	Tests    int             `json:"tests"`
	Faults   int             `json:"faults"`
	Runs     int             `json:"runs"`
	After    int             `json:"after"`
	Metric   effect.Metric   `json:"metric"`
	Best     string          `json:"best"`
	Verdict  string          `json:"verdict"`
	Notes    []string        `json:"notes,omitempty"`
	Orders   []orderRecord   `json:"orders"`
	Pairs    []orderPair     `json:"pairs"`
	Friedman *friedmanRecord `json:"friedman,omitempty"`
	Mutation *Mutation       `json:"mutation,omitempty"`
}

type orderRecord struct {
	Name             string            `json:"name"`
	Place            int               `json:"place"`
	Stands           string            `json:"stands"`
	APFD             float64           `json:"apfd"`
	APFDc            float64           `json:"apfdc"`
	FirstFailure     float64           `json:"firstFailure"`
	Found            float64           `json:"found"`
	TestsToAll       float64           `json:"testsToAll"`
	CostToAll        float64           `json:"costToAll"`
	UniqueCatchers   float64           `json:"uniqueCatchers"`
	RepeatedCatchers float64           `json:"repeatedCatchers"`
	FaultsAlone      float64           `json:"faultsAlone"`
	MeanRank         float64           `json:"meanRank"`
	Runs             []effect.Measures `json:"runs"`
}

type friedmanRecord struct {
	Statistic          float64 `json:"statistic"`
	DF                 int     `json:"df"`
	P                  float64 `json:"p"`
	CriticalDifference float64 `json:"criticalDifference"`
}

// record keeps the orders as they were asked for.
func (j *Judgement) record() evaluationRecord {
	r := evaluationRecord{Model: j.Of.Model.Name(), Seed: j.Of.Options.SeedOrDefault(), Tests: j.Tests, Faults: j.Faults, Runs: j.Runs(), After: j.After,
		Metric: j.Metric.Metric, Best: j.Name(j.Places[0]), Verdict: j.Verdict(), Notes: j.notes(), Pairs: j.pairs(), Mutation: j.Mutation}
	for i, o := range j.Orders {
		mean := func(m effect.Metric) float64 { return j.Mean(i, Metric{Metric: m}) }
		r.Orders = append(r.Orders, orderRecord{
			j.Name(i), slices.Index(j.Places, i) + 1, j.Stands(i), mean(effect.APFD), mean(effect.APFDc), mean(effect.FirstFailure),
			mean(effect.Found), mean(effect.TestsToAll), mean(effect.CostToAll),
			mean(effect.UniqueCatchers), mean(effect.RepeatedCatchers), mean(effect.FaultsAlone), j.Friedman.MeanRanks[i], o.Runs,
		})
	}
	if f := j.Friedman; len(j.Orders) > 1 {
		r.Friedman = &friedmanRecord{f.Statistic, f.DF, f.P, f.CriticalDifference(significance)}
	}
	return r
}
