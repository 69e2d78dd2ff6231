package evaluation

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"eventour/app/chart"
	"eventour/app/diagram"
	"eventour/app/evaluate"
	"eventour/prioritize/effect"
	"eventour/ui/internal/grid"
	"eventour/ui/internal/look"
	"eventour/ui/internal/parts"
	"eventour/ui/internal/session"
)

const (
	curvesPage = iota
	boxesPage
	survivorsPage
)

// results are the words, the table of orders, and the pages beside it. The survivors take the table's room too.
type results struct {
	// shown is what they hold, or nil.
	shown *evaluate.Judgement

	words             *widget.Label
	adopt             *widget.Button
	orders, survivors *grid.Table
	curves, boxes     *grid.Plot
	pages             *grid.Pages
	comparison        fyne.CanvasObject
	survivorsButton   *widget.Button
}

func (t *tab) buildResults() fyne.CanvasObject {
	r := &t.results
	r.words, r.adopt = parts.Paragraph(""), widget.NewButton("", t.adopt)
	r.orders, r.survivors, r.curves, r.boxes = grid.NewTable(), grid.NewTable(), grid.NewPlot(), grid.NewPlot()
	r.orders.OnSelected = func(int) {
		r.fillCurves()
		t.fillAdopt()
	}
	r.survivors.OnSelected = t.reveal
	r.pages = grid.NewPages()
	r.pages.Add("Curves", r.curves)
	r.pages.Add("Box plots", r.boxes)
	r.survivorsButton = r.pages.Add("Survivors", container.NewStack())
	r.pages.OnShown = t.fillResults
	r.comparison = container.New(chartRoom{r.orders}, r.orders, r.pages.Content)
	side := container.NewBorder(nil, parts.Pad(4, r.adopt), nil, nil, container.NewVScroll(r.words))
	return parts.NewSplit(container.NewStack(r.comparison, r.survivors), side, parts.Left, func(whole float32) float32 { return whole * 0.25 })
}

// chartRoom gives the chart what the table leaves below it, or where that is little, a part of its width.
type chartRoom struct{ table *grid.Table }

func (l chartRoom) MinSize([]fyne.CanvasObject) fyne.Size { return l.table.MinSize() }

func (l chartRoom) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	const leastHeight, scrollBar, tableShare = 220, 12, 0.53
	corner := fyne.NewPos(0, l.table.FullHeight()+scrollBar)
	if size.Height-corner.Y >= leastHeight {
		l.table.Resize(fyne.NewSize(size.Width, corner.Y))
	} else {
		corner = fyne.NewPos(float32(int(size.Width*tableShare)), 0)
		l.table.Resize(fyne.NewSize(corner.X, size.Height))
	}
	objects[1].Move(corner)
	objects[1].Resize(size.Subtract(corner))
}

func (t *tab) fillResults() {
	r := &t.results
	if parts.SetVisible(r.pages.Buttons, t.result != nil); t.result == nil {
		r.shown = nil
		return
	}
	if r.shown == nil || r.shown.Evaluation != t.result || r.shown.Metric.Name != t.chosenMetric().Name {
		r.shown = t.judged()
		r.fillOrders()
		r.fillCurves()
		r.fillBoxes()
		r.fillSurvivors()
	}
	j, mutants := r.shown, r.pages.Shown() == survivorsPage
	if parts.SetVisible(r.survivorsButton, j.Mutation != nil); mutants && j.Mutation == nil {
		r.pages.Show(curvesPage)
		return
	}
	parts.SetVisible(r.comparison, !mutants)
	parts.SetVisible(r.survivors, mutants)
	parts.SetVisible(r.adopt, !mutants)
	if mutants {
		r.words.SetText(j.Mutation.Summary() + "\n\n" + advice(j.Mutation))
		return
	}
	// The verdict ends the summary, and here it must be seen without scrolling.
	summary := j.Summary()
	last := len(summary) - 1
	r.words.SetText(strings.Join(slices.Concat(summary[last:], []string{j.Metric.Description}, summary[:last]), "\n\n"))
	t.fillAdopt()
}

// advice says what the survivors are, and what to do about them.
func advice(m *evaluate.Mutation) string {
	text := "A mutant is a copy of the model with one fault, and a test kills it by failing on it."
	if len(m.Survivors) > 0 {
		text += " These pass every test. Click one to see its place in the diagram."
	}
	if m.Survived > 0 {
		text += " Another kind of suite, chosen in the Tests tab, may kill them."
	}
	return text
}

// offered returns the order that is selected, or else the best.
func (r *results) offered() int {
	if place := r.orders.Selected(); place != grid.None {
		return r.shown.Places[place]
	}
	return r.shown.Places[0]
}

func (t *tab) fillAdopt() {
	r := &t.results
	order := r.offered()
	used := t.inForce(r.shown.Orders[order].Name)
	r.adopt.Text, r.adopt.Importance = "Rank by "+r.shown.Name(order), widget.HighImportance
	if used {
		r.adopt.Text = "Ranked by " + r.shown.Name(order)
	}
	parts.SetEnabled(r.adopt, !used)
	r.adopt.Refresh()
}

// fillOrders has a row for each place, and puts the deciding metric first.
func (r *results) fillOrders() {
	j := r.shown
	best := j.Places[0]
	columns := []grid.Column{{Title: "Order", Stretch: true}}
	cells := []func(order int) grid.Cell{func(order int) grid.Cell { return grid.Cell{Text: j.Name(order), Bold: order == best} }}
	add := func(column grid.Column, cell func(order int) grid.Cell) {
		columns, cells = append(columns, column), append(cells, cell)
	}
	mean := func(m evaluate.Metric) {
		add(grid.Column{Title: j.TitleOf(m), Number: true, Hint: "The mean over the runs. " + m.Description}, func(order int) grid.Cell { return grid.Number(j.Mean(order, m), m.Decimals) })
	}
	versus := func(title, hint string, cell func(order int) grid.Cell) {
		add(grid.Column{Title: title, Hint: hint, Number: true}, func(order int) grid.Cell {
			if order == best {
				return grid.Cell{}
			}
			return cell(order)
		})
	}
	mean(j.Metric)
	add(grid.Column{Title: "Stands", Hint: "Against the best: the same in every run, worse beyond luck, or unclear"}, func(order int) grid.Cell { return grid.Text(j.Stands(order)) })
	// There is no room for all; an export has them.
	for _, m := range j.Metric.Peers() {
		if m.Name != j.Metric.Name {
			mean(m)
		}
	}
	versus("A12", "Its chance of beating the best order in a run", func(order int) grid.Cell { return grid.Number(j.Pairs[order][best].A12, 2) })
	versus("p", "Mann-Whitney's p against the best; empty where neither varies", func(order int) grid.Cell { return pValue(j.Pairs[order][best].P, j.Testable(order, best)) })
	versus("Tukey p", "The post-hoc comparison of its mean rank with the best's", func(order int) grid.Cell { return pValue(j.Friedman.Tukey(order, best), j.Testable(order, best)) })
	r.orders.Select(grid.None)
	r.orders.Set(columns, len(j.Places), func(row, column int) grid.Cell { return cells[column](j.Places[row]) })
	r.orders.ScrollToTop()
	r.comparison.Refresh()
}

func pValue(p float64, meaningful bool) grid.Cell {
	switch {
	case !meaningful:
		return grid.Cell{}
	case p < 0.001:
		return grid.Cell{Text: "< 0.001", Value: p}
	}
	return grid.Number(p, 3)
}

// fillCurves draws only the first three, random and the one selected, since more cannot be told apart.
func (r *results) fillCurves() {
	const first = 3
	j := r.shown
	var orders []int
	for place, order := range j.Places {
		if place < first || j.Orders[order].Name == "random" {
			orders = append(orders, order)
		}
	}
	// Last, so that the others keep their colours.
	if !slices.Contains(orders, r.offered()) {
		orders = append(orders, r.offered())
	}
	r.curves.Set(chart.Detection(j.Comparison, orders, j.Name, j.Metric.Metric == effect.APFDc || j.Metric.Metric == effect.CostToAll))
}

func (r *results) fillBoxes() {
	j := r.shown
	var series []chart.Series
	for _, order := range j.Places {
		series = append(series, chart.Series{Name: j.Name(order), Y: j.Orders[order].Values(j.Metric.Metric)})
	}
	better := map[bool]string{true: "higher", false: "lower"}[j.Metric.MoreIsBetter()]
	r.boxes.Set(chart.Boxes(j.TitleOf(j.Metric)+" in each run; "+better+" is better", series))
}

func (r *results) fillSurvivors() {
	m := r.shown.Mutation
	if m == nil {
		return
	}
	r.survivorsButton.SetText(fmt.Sprintf("Survivors (%s)", grid.Int(m.Survived).Text))
	r.survivors.Empty = "The tests kill every mutant."
	r.survivors.Set([]grid.Column{{Title: "Kind"}, {Title: "Why"}, {Title: "Mutant"}}, len(m.Survivors), func(row, column int) grid.Cell {
		s := m.Survivors[row]
		cell := grid.Text([]string{s.Kind, s.Why(), s.Description}[column])
		if s.Equivalent {
			cell.Ink = look.Muted
		}
		return cell
	})
}

// reveal shows a survivor's place in the diagram, unless an edit may have moved it.
func (t *tab) reveal(row int) {
	if row == grid.None || t.s.Stale() || !t.s.Current(t.result.Of) {
		return
	}
	s := t.result.Mutation.Survivors[row]
	t.s.Reveal(session.Place{Model: s.Model, Within: s.Within, Selection: diagram.Selection{Nodes: s.Nodes, Edges: s.Edges}})
}
