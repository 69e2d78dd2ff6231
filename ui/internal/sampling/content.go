package sampling

import (
	"fmt"
	"image/color"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"eventour/app/chart"
	"eventour/app/sampling"
	"eventour/prioritize/sample"
	"eventour/ui/internal/grid"
	"eventour/ui/internal/look"
	"eventour/ui/internal/parts"
	"eventour/ui/internal/session"
)

// content is the suite with the drawn tests marked, and the pages beside it.
type content struct {
	frame *grid.Frame
	// shown is the sample that the widgets hold.
	shown *session.Sample

	tests     *grid.Table
	onlyDrawn *widget.Check

	pages                    *grid.Pages
	promise, summary         *widget.Label
	chance, repeats          *widget.Label
	measures, groups         *grid.Table
	plot                     *grid.Plot
	measuresRoom, allocation *fyne.Container
}

func (t *tab) buildContent() fyne.CanvasObject {
	c := &t.content
	c.tests, c.measures, c.groups, c.plot = grid.NewTable(), grid.NewTable(), grid.NewTable(), grid.NewPlot()
	c.summary, c.chance, c.repeats, c.pages = parts.Paragraph(""), parts.Paragraph(""), parts.Hint(""), grid.NewPages()
	c.promise = parts.Paragraph("")
	c.promise.TextStyle.Bold = true
	c.onlyDrawn = widget.NewCheck("Only the drawn tests", func(bool) {
		c.fillTests()
		c.tests.ScrollToTop()
	})
	c.allocation = container.NewGridWithColumns(1, c.groups, c.plot)
	c.measuresRoom = container.NewStack(canvas.NewRectangle(color.Transparent), c.measures)
	c.pages.Add("Summary", container.NewVScroll(container.New(layout.NewCustomPaddedVBoxLayout(-4), c.promise, c.summary)))
	c.pages.Add("Measures", container.NewVBox(c.chance, c.measuresRoom, c.repeats))
	c.pages.Add("Allocation", c.allocation)
	split := parts.NewSplit(container.NewBorder(nil, c.onlyDrawn, nil, nil, c.tests), c.pages.Content, parts.Right, func(whole float32) float32 { return 0.46 * whole })
	c.frame = grid.NewFrame(split)
	return c.frame
}

func (t *tab) fillContent() {
	c, drawn := &t.content, t.s.Sample()
	switch {
	case t.err != nil:
		c.frame.Set(session.Sentence(t.err), "")
	case drawn == nil && t.s.Stale():
		c.frame.Set(t.s.Why(), "")
	case drawn == nil:
		c.frame.Set(fmt.Sprintf("No time for all %s? Press Draw for a sample, and see what running only that would show.\n"+
			"Its size follows from the three percentages, unless you type one.", grid.Count(len(t.s.Analysis().Suite.Tests), "test")), "")
	case !t.drawn():
		c.frame.Set("", "This sample is of an earlier suite. Press Draw to sample the tests as they are now.")
	default:
		c.frame.Follow(t.s, true)
	}
	if drawn == c.shown {
		return
	}
	if c.shown = drawn; drawn != nil {
		parts.SetVisible(c.onlyDrawn, t.opened == nil)
		promise := drawn.Record.Promise()
		c.promise.SetText(promise)
		c.summary.SetText(strings.Join(slices.DeleteFunc(drawn.Record.Summary(), func(line string) bool { return line == promise }), "\n"))
		c.pages.Content.Refresh()
		c.fillTests()
		c.fillMeasures(drawn.Record)
		c.fillAllocation(drawn.Record)
	}
}

func (c *content) fillTests() {
	record, listed := c.shown.Record, c.shown.Of.Best()
	if c.onlyDrawn.Checked {
		listed = record.Suite
	}
	drawn := make(map[string]sample.Test, len(record.Tests))
	for _, t := range record.Tests {
		drawn[t.ID] = t
	}
	columns := []grid.Column{{Title: "Test"}, {Title: "Sample", Number: true, Width: 70}, {Title: "Group"}, {Title: "Title", Unsorted: true, Stretch: true, Wrap: true}}
	if record.Method != sample.Proportional {
		columns = slices.Delete(columns, 2, 3)
	}
	if record.Independent {
		columns[1].Width = 110
	}
	outline := grid.Outlines(listed)
	c.tests.Set(columns, len(listed.Tests), func(row, column int) (cell grid.Cell) {
		test := listed.Tests[row]
		d, in := drawn[test.ID]
		switch title := columns[column].Title; {
		case title == "Test":
			cell = grid.Cell{Text: test.ID, Bold: in}
		case title == "Title" && test.Title != "":
			cell = grid.Text(test.Title)
		case title == "Title":
			cell = outline(test)
		case in && title == "Group":
			cell = grid.Text(record.Groups[d.Group].Name)
		case in:
			cell = drawnCell(d, record.Rounds)
		}
		if !in {
			cell.Ink = look.Muted
		}
		return cell
	})
}

// drawnCell's value puts the first round first.
func drawnCell(t sample.Test, rounds int) grid.Cell {
	cell := grid.Cell{Text: "drawn", Value: float64(rounds + 1 - t.Round), Ink: theme.ColorNamePrimary, Tint: grid.Fade(theme.Color(theme.ColorNamePrimary), 0.15)}
	if rounds > 1 {
		cell.Text = "round " + strings.ReplaceAll(strings.Trim(fmt.Sprint(t.Rounds()), "[]"), " ", ", ")
	}
	return cell
}

func (c *content) fillMeasures(record *sampling.Sample) {
	m := record.Measures
	names, rows := []string{"This sample, at worst", "If they are alike", "A random sample"}, []sample.Measures{m.Worst, m.Together, m.Random}
	if record.Method == sample.Random {
		names, rows = []string{"This random sample"}, rows[2:]
	}
	chance := func(p float64) grid.Cell { return grid.Text(grid.Number(100*p, 1).Text + "%") }
	c.measures.Set([]grid.Column{
		{Title: "With " + grid.Count(m.Failing, "failing test"), Unsorted: true, Stretch: true},
		{Title: "Finds one", Note: "Q-measure", Number: true, Unsorted: true, Hint: "The chance that the sample holds a failing test."},
		{Title: "If put back", Note: "P-measure", Number: true, Unsorted: true, Hint: "The same chance if a test could be drawn twice, as the theory assumes."},
		{Title: "Failures found", Note: "E-measure", Number: true, Unsorted: true, Hint: "How many failing tests the sample holds on average."},
	}, len(rows), func(row, column int) grid.Cell {
		return []grid.Cell{grid.Text(names[row]), chance(rows[row].Q), chance(rows[row].P), grid.Number(rows[row].E, 2)}[column]
	})
	c.measuresRoom.Objects[0].(*canvas.Rectangle).SetMinSize(fyne.NewSize(0, c.measures.FullHeight()))
	c.chance.SetText(record.Chance())
	c.repeats.SetText(record.Repeats())
	parts.Relayout(c.pages.Content)
}

// fillAllocation lists the groups only where they have names; otherwise the chart shows the spread over the suite.
func (c *content) fillAllocation(record *sampling.Sample) {
	if record.Method != sample.Proportional {
		c.plot.Set(chart.Spread(&record.Sample))
		c.allocation.Layout, c.groups.Hidden = layout.NewStackLayout(), true
		c.allocation.Refresh()
		return
	}
	c.plot.Set(chart.Allocation(&record.Sample))
	c.groups.Set([]grid.Column{{Title: "#", Number: true}, {Title: "Group", Stretch: true}, {Title: "Tests", Number: true}, {Title: "Drawn", Number: true}},
		len(record.Groups), func(row, column int) grid.Cell {
			g := record.Groups[row]
			return []grid.Cell{grid.Int(row + 1), grid.Text(g.Name), grid.Int(g.Size), grid.Int(g.Drawn)}[column]
		})
	c.allocation.Layout, c.groups.Hidden = layout.NewGridLayoutWithColumns(1), false
	c.allocation.Refresh()
}
