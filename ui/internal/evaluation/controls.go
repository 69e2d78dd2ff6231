package evaluation

import (
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"eventour/app"
	"eventour/app/evaluate"
	"eventour/ui/internal/grid"
	"eventour/ui/internal/parts"
)

const (
	defaultRuns = 30
	// The lines of the menu of faults, beside the name of the file in use.
	useMutants, useFile = "Against mutants", "Faults file…"
)

var runChoices = []int{10, defaultRuns, 100, 300, 1000}

// settings are the choices that take another evaluation when they change.
type settings struct {
	// orders is nil for the default ones, and faults is "" for the mutants.
	orders []string
	faults string
	runs   int
}

func (s settings) equal(other settings) bool {
	return s.faults == other.faults && s.runs == other.runs && slices.Equal(s.orders, other.orders)
}

type controls struct {
	run, orders          *widget.Button
	faults, runs, metric *widget.Select
}

func (t *tab) buildControls() fyne.CanvasObject {
	c := &t.controls
	c.run = widget.NewButton("", func() {
		if t.job != nil {
			t.job.Cancel()
		} else {
			t.evaluate()
		}
	})
	c.orders = widget.NewButtonWithIcon("", theme.SettingsIcon(), t.chooseOrders)
	c.faults = widget.NewSelect(nil, t.chooseFaults)
	c.runs = widget.NewSelect(nil, func(string) {
		t.asked.runs = runChoices[c.runs.SelectedIndex()]
		t.refresh()
	})
	for _, n := range runChoices {
		c.runs.Options = append(c.runs.Options, grid.Count(n, "run"))
	}
	c.metric = widget.NewSelect(nil, func(string) {
		t.metric = evaluate.Metrics()[c.metric.SelectedIndex()].Name
		t.refresh()
	})
	for _, m := range evaluate.Metrics() {
		c.metric.Options = append(c.metric.Options, "By "+m.Phrase)
	}
	wide := func(width parts.Width, o fyne.CanvasObject) fyne.CanvasObject { return container.New(width, o) }
	return container.NewHBox(wide(100, c.run), c.orders, wide(160, c.faults), wide(115, c.runs), wide(215, c.metric))
}

func (t *tab) fillControls() {
	c := &t.controls
	c.run.Text, c.run.Icon, c.run.Importance = "Evaluate", theme.MediaPlayIcon(), widget.HighImportance
	if t.job != nil {
		c.run.Text, c.run.Icon, c.run.Importance = "Cancel", theme.CancelIcon(), widget.MediumImportance
	} else if t.current() && t.asked.equal(t.used) {
		c.run.Importance = widget.MediumImportance
	}
	c.run.Refresh()
	c.orders.SetText(grid.Count(len(t.chosenOrders()), "order") + "…")

	faults := useFile
	if c.faults.Options = nil; t.hasMutants() {
		c.faults.Options, faults = []string{useMutants}, useMutants
	}
	if t.asked.faults != "" {
		// The space keeps a file's name apart from the other lines.
		faults = parts.Shorten(filepath.Base(t.asked.faults), 40) + " "
		c.faults.Options = append(c.faults.Options, faults)
	}
	c.faults.Options = append(c.faults.Options, useFile)
	for menu, selected := range map[*widget.Select]string{c.faults: faults, c.runs: grid.Count(t.asked.runs, "run"), c.metric: "By " + t.chosenMetric().Phrase} {
		menu.Selected = selected
		menu.Refresh()
	}
}

func (t *tab) hasMutants() bool { return t.s.Project() != nil || t.s.Document().Code != nil }

func (t *tab) chooseFaults(line string) {
	if line == useMutants {
		t.asked.faults, t.failure = "", nil
	}
	if t.refresh(); line == useFile {
		t.pickFaults()
	}
}

func (t *tab) chosenMetric() evaluate.Metric {
	m, _ := evaluate.MetricNamed(t.metric, t.s.Kind()) // the name is one of its own
	return m
}

func (t *tab) chosenOrders() []string {
	if t.asked.orders != nil {
		return t.asked.orders
	}
	tests := 0
	if a := t.s.Analysis(); a != nil {
		tests = len(a.Suite.Tests)
	}
	return evaluate.DefaultOrders(tests)
}

func (t *tab) chooseOrders() {
	orders, rows := app.Orders(), container.New(layout.NewFormLayout())
	checks := make([]*widget.Check, len(orders))
	for i, o := range orders {
		checks[i] = &widget.Check{Text: o.Title, Checked: slices.Contains(t.chosenOrders(), o.Name)}
		rows.Add(checks[i])
		rows.Add(grid.Caption(o.When))
	}
	tickAll := func(on bool) func() {
		return func() {
			for _, check := range checks {
				check.SetChecked(on)
			}
		}
	}
	const width, foot = 780, 110
	var dialog *parts.Dialog
	accept := func() {
		var names []string
		for i, check := range checks {
			if check.Checked {
				names = append(names, orders[i].Name)
			}
		}
		if len(names) == 0 {
			t.s.Notify("Tick at least one order.")
			return
		}
		dialog.Close()
		t.asked.orders = names
		t.evaluate()
	}
	dialog = parts.ShowDialog(t.s.Window.Canvas(), "Orders to compare", container.NewVScroll(rows), fyne.NewSize(width, rows.MinSize().Height+foot),
		parts.Choice{Label: "All", Stay: true, Do: tickAll(true)}, parts.Choice{Label: "None", Stay: true, Do: tickAll(false)},
		parts.Choice{Label: "Cancel"}, parts.Choice{Label: "Compare", Stay: true, Do: accept})
}

// adopt makes the offered order the one in force.
func (t *tab) adopt() {
	o, j, order := t.s.Options(), t.results.shown, t.results.offered()
	o.Rank.By = j.Orders[order].Name
	t.s.SetOptions("", o)
	t.s.Notify("The order in the Tests tab is now " + j.Name(order) + ".")
}

// inForce reports whether the tests are ranked by the named order.
func (t *tab) inForce(name string) bool {
	a := t.s.Analysis()
	return a != nil && a.Ranked != nil && strings.EqualFold(a.Ranked.Order, name)
}
