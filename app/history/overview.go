package history

import (
	"fmt"
	"math"
	"strings"
	"time"

	"eventour/app/format/export"
	"eventour/app/internal/words"
	"eventour/prioritize/suite"
)

// DateLayout is how a run's date is shown to people.
const DateLayout = "2006-01-02 15:04"

// An Overview is the history of one suite, as the command line, the window and the report show it.
type Overview struct {
	Model string    `json:"model"`
	Runs  []RunRow  `json:"runs"`
	Tests []TestRow `json:"tests"`
	// Since names the build or the run after which NewlyFailing began to fail. It is empty if there is only one.
	Since        string   `json:"since,omitempty"`
	NewlyFailing []string `json:"newlyFailing"`
	Flaky        []string `json:"flaky"`
	// Simulated is set while the tests' records come from runs against a model.
	Simulated bool `json:"simulated,omitempty"`
}

// A RunRow sums up a run.
type RunRow struct {
	Name     string       `json:"name"`
	Date     time.Time    `json:"date"`
	Tester   string       `json:"tester"`
	Build    string       `json:"build,omitempty"`
	System   suite.System `json:"system,omitempty"`
	Source   string       `json:"source,omitempty"`
	Notes    string       `json:"notes,omitempty"`
	Passed   int          `json:"passed"`
	Failed   int          `json:"failed"`
	Errors   int          `json:"errors"`
	Blocked  int          `json:"blocked"`
	PassRate float64      `json:"passRate"`
	Seconds  float64      `json:"seconds"`
}

// A TestRow sums up a test's record.
type TestRow struct {
	ID      string     `json:"id"`
	Title   string     `json:"title,omitempty"`
	Status  string     `json:"status"`
	LastRun *time.Time `json:"lastRun,omitempty"`
	Passed  int        `json:"passed"`
	Failed  int        `json:"failed"`
	Recent  []Outcome  `json:"recent"`
	Seconds float64    `json:"seconds,omitempty"`
	// Flaky and NewlyFailing are as the overview lists them.
	Flaky        bool `json:"flaky"`
	NewlyFailing bool `json:"newlyFailing"`
}

// Overview sums up the history for a model's records. Build is as for [History.Since].
func (h *History) Overview(model string, records Records, build string) (*Overview, error) {
	since, err := h.Since(build)
	if err != nil {
		return nil, err
	}
	o := &Overview{Model: model, Runs: []RunRow{}, Tests: []TestRow{}, NewlyFailing: []string{}, Flaky: []string{}, Simulated: h.Simulated()}
	if since != nil {
		if o.Since = "build " + since.Build; since.Build == "" {
			o.Since = "the run of " + since.Date.Format(DateLayout)
		}
	}
	for _, r := range h.Runs() {
		o.Runs = append(o.Runs, RunRow{r.Name, r.Date, r.Tester, r.Build, r.System, r.Source, r.Notes, r.Passed, r.Failed, r.Errors, r.Blocked,
			r.PassRate(), milliseconds(r.Seconds)})
	}
	for i := range records {
		r := &records[i]
		row := TestRow{ID: r.Test.ID, Title: r.Test.Title, Status: r.Status(), Passed: r.Passed, Failed: r.Failed, Recent: []Outcome{},
			Seconds: milliseconds(r.Seconds()), Flaky: r.Flaky(), NewlyFailing: since != nil && r.NewlyFailing(since)}
		for _, e := range r.Recent {
			row.Recent, row.LastRun = append(row.Recent, e.Outcome), &e.Run.Date
		}
		if row.Flaky {
			o.Flaky = append(o.Flaky, row.ID)
		}
		if row.NewlyFailing {
			o.NewlyFailing = append(o.NewlyFailing, row.ID)
		}
		o.Tests = append(o.Tests, row)
	}
	return o, nil
}

func milliseconds(seconds float64) float64 { return math.Round(1000*seconds) / 1000 }

// Summary says in sentences where the tests stand.
func (o *Overview) Summary() []string {
	if len(o.Runs) == 0 {
		return []string{"No run has been recorded yet."}
	}
	counts := map[string]int{}
	for _, t := range o.Tests {
		counts[t.Status]++
	}
	var parts []string
	for _, status := range []string{"passed", "failed", "error", "blocked", "outdated", "never run"} {
		if counts[status] > 0 {
			parts = append(parts, words.Number(counts[status])+" "+status)
		}
	}
	lines := []string{fmt.Sprintf("%s. By their latest results, of %s: %s.", words.Count(len(o.Runs), "run"), words.Count(len(o.Tests), "test"), strings.Join(parts, ", "))}
	if o.Simulated {
		lines = append(lines, "Every run was simulated, so this says nothing of the real system.")
	}
	const named = 12
	if len(o.NewlyFailing) > 0 {
		lines = append(lines, fmt.Sprintf("Newly failing since %s: %s.", o.Since, words.List(o.NewlyFailing, named)))
	} else if o.Since != "" {
		lines = append(lines, fmt.Sprintf("Nothing newly fails since %s.", o.Since))
	}
	if len(o.Flaky) > 0 {
		lines = append(lines, fmt.Sprintf("Flaky: %s.", words.List(o.Flaky, named)))
	}
	return lines
}

// PassRates returns the percentage that passed in each run that counts, oldest first.
func (o *Overview) PassRates() (rates []float64) {
	for _, r := range o.Runs {
		if r.System != suite.Simulated || o.Simulated {
			rates = append(rates, 100*r.PassRate)
		}
	}
	return rates
}

// How says how a run came about.
func (r RunRow) How() string {
	if r.System == suite.Simulated {
		return "Simulated"
	}
	return r.Source
}

// Trail has a letter for each recent result, oldest first: P for passed, F, E, or B for blocked.
func (t TestRow) Trail() string {
	var letters []byte
	for _, outcome := range t.Recent {
		letters = append(letters, "SPFEB"[outcome])
	}
	return string(letters)
}

// Remark says whether the test is flaky or newly failing.
func (t TestRow) Remark() string {
	switch {
	case t.Flaky && t.NewlyFailing:
		return "flaky, newly failing"
	case t.Flaky:
		return "flaky"
	case t.NewlyFailing:
		return "newly failing"
	}
	return ""
}

// Tables returns those of the runs and of the tests.
func (o *Overview) Tables() []export.Table {
	runs := export.Table{Name: "Runs", Header: []string{"date", "build", "tester", "how", "passed", "failed", "errors", "blocked", "pass rate", "seconds", "notes"}}
	for _, r := range o.Runs {
		runs.Rows = append(runs.Rows, append(export.Texts(r.Date.Format(DateLayout), r.Build, r.Tester, r.How()), export.Int(r.Passed), export.Int(r.Failed),
			export.Int(r.Errors), export.Int(r.Blocked), export.Text(words.Percent(r.PassRate)), export.Number(r.Seconds), export.Text(r.Notes)))
	}
	tests := export.Table{Name: "Tests", Header: []string{"test", "latest", "recent", "passed", "failed", "seconds", "remark", "title"}}
	for _, t := range o.Tests {
		tests.Rows = append(tests.Rows, append(export.Texts(t.ID, t.Status, t.Trail()), export.Int(t.Passed), export.Int(t.Failed), export.Number(t.Seconds),
			export.Text(t.Remark()), export.Text(t.Title)))
	}
	return []export.Table{runs, tests}
}
