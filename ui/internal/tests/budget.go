package tests

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"eventour/app/chart"
	"eventour/app/model"
	"eventour/app/task"
	"eventour/app/trace"
	"eventour/ui/internal/grid"
	"eventour/ui/internal/look"
	"eventour/ui/internal/session"
)

// A budget is a choice of the first n tests, and what they cover.
type budget struct {
	// n is 0 for all the tests, so that it grows with the suite.
	n int
	// growth has what the first n tests cover for each n, and is nil while that is worked out.
	growth []trace.Covered
	// pairs is the percentage of the pairs in growth.
	pairs []float64
	job   *session.Job

	slider *widget.Slider
	export *widget.Button
	table  *grid.Table
	plot   *grid.Plot
	frame  *grid.Frame
}

func (t *tab) buildBudget() fyne.CanvasObject {
	b := &t.budget
	b.slider, b.table, b.plot = widget.NewSlider(0, 1), grid.NewTable(), grid.NewPlot()
	b.slider.OnChanged = func(value float64) { t.setBudget(int(value)) }
	b.slider.OnChangeEnded = func(float64) { t.count() }
	b.export = widget.NewButton("Export these…", func() { exportFirst(t.s, b.n) })
	b.frame = grid.NewFrame(container.NewBorder(grid.Toolbar(widget.NewLabel("With time for only the first"), b.slider, b.export), nil, nil, nil,
		container.New(besideOrBelow{}, b.table, b.plot)))
	return b.frame
}

// besideOrBelow puts the chart beside the figures in a low tab, and below them in a tall one.
type besideOrBelow struct{}

func (besideOrBelow) MinSize(objects []fyne.CanvasObject) fyne.Size {
	return objects[1].MinSize().AddWidthHeight(objects[0].MinSize().Width, 0)
}

func (besideOrBelow) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	const width, height, leastChart = 320, 140, 200
	figures, at := fyne.NewSize(min(width, size.Width/2), size.Height), fyne.NewPos(min(width, size.Width/2), 0)
	if size.Height > height+leastChart {
		figures, at = fyne.NewSize(size.Width, height), fyne.NewPos(0, height)
	}
	objects[0].Resize(figures)
	objects[1].Move(at)
	objects[1].Resize(size.SubtractWidthHeight(at.X, at.Y))
}

func (t *tab) measureBudget() {
	b, a := &t.budget, t.a
	if b.job.Drop(); a == nil {
		return
	}
	b.slider.Disable()
	b.job = session.Go(t.s, "Measuring the budget", func(ctx context.Context, _ task.Progress) ([]trace.Covered, error) {
		return trace.Growth(ctx, a, a.Best())
	}, func(growth []trace.Covered, err error) {
		switch {
		case errors.Is(err, context.Canceled):
			b.frame.Set("Cancelled. Tests > Work out again measures the budget.", "")
		case err != nil:
			b.frame.Set(session.Sentence(err), "")
		case len(growth) == 1:
			b.frame.Set("There are no tests to choose from.", "")
		default:
			b.frame.Set("", "")
			t.setGrowth(growth)
		}
	})
}

func (t *tab) setGrowth(growth []trace.Covered) {
	b, all := &t.budget, growth[len(growth)-1]
	b.growth, b.pairs = growth, make([]float64, len(growth))
	for n, c := range growth {
		b.pairs[n] = 100 * float64(c.Pairs) / float64(max(all.Pairs, 1))
	}
	// From 0, since a slider whose ends meet cannot be drawn.
	b.slider.Max = float64(all.Tests)
	b.slider.Enable()
	t.setBudget(cmp.Or(b.n, all.Tests))
}

func (t *tab) setBudget(n int) {
	b := &t.budget
	all := b.growth[len(b.growth)-1]
	n = min(max(n, 1), all.Tests)
	b.n, b.slider.Value = n%all.Tests, float64(n)
	b.slider.Refresh()
	t.list.table.Refresh()
	b.fill(b.growth[n], all, t.a.Model.Kind())
	b.plot.Set(chart.Part("Number of tests", "% of pairs", b.pairs, n))
}

func (b *budget) fill(first, all trace.Covered, kind model.Kind) {
	type measure struct {
		name       string
		first, all float64
		ink        fyne.ThemeColorName
	}
	gain := func(name string, first, all int) measure {
		return measure{name, float64(first), float64(all), theme.ColorNameSuccess}
	}
	measures := []measure{
		{"Steps", float64(first.Steps), float64(all.Steps), look.Muted},
		{"Cost", first.Cost, all.Cost, look.Muted},
		gain(kind.EventTitle+"s", first.Events, all.Events),
		gain("Pairs", first.Pairs, all.Pairs),
	}
	if all.Requirements > 0 {
		measures = append(measures, gain("Requirements", first.Requirements, all.Requirements))
	}
	heading := "First " + grid.Count(first.Tests, "test")
	if first.Tests == all.Tests {
		heading = "All " + grid.Count(all.Tests, "test")
	}
	b.table.Set([]grid.Column{
		{Title: heading, Unsorted: true, Stretch: true}, {Title: "Amount", Number: true, Unsorted: true},
		{Title: "Share", Number: true, Unsorted: true, Width: 70, Hint: "Of what the whole suite costs or covers."},
	}, len(measures), func(row, column int) grid.Cell {
		m, share := measures[row], 1.0
		if m.all > 0 {
			share = m.first / m.all
		}
		// Rounded down, so that 100% means all.
		percent := grid.Cell{Text: fmt.Sprintf("%.0f%%", math.Floor(100*share+1e-9))}
		if share > 0 {
			percent.Tint, percent.Bar = grid.Fade(theme.Color(m.ink), 0.28), share
		}
		return []grid.Cell{grid.Text(m.name), grid.Text(grid.Number(m.first, 0).Text + " of " + grid.Number(m.all, 0).Text), percent}[column]
	})
}
