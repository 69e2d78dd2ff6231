package report

import (
	"slices"

	"eventour/app"
	"eventour/app/chart"
	"eventour/app/history"
)

// runsShown is how many of the latest runs the page lists.
const runsShown = 20

type historySection struct {
	Summary []string
	Chart   *figure
	Runs    []history.RunRow
}

func newHistory(a *app.Analysis, h *history.History) (*historySection, error) {
	if len(h.Runs()) == 0 {
		return nil, nil
	}
	overview, err := h.Overview(a.Suite.Model, a.WithRuns(h).Records(a.Suite), "")
	if err != nil {
		return nil, err
	}
	section := &historySection{Summary: overview.Summary(), Runs: overview.Runs[max(0, len(overview.Runs)-runsShown):]}
	slices.Reverse(section.Runs)
	if rates := overview.PassRates(); len(rates) > 1 {
		drawn, err := chartFigure("The share of tests that passed in each run", chart.PassRates(rates))
		section.Chart = &drawn
		return section, err
	}
	return section, nil
}
