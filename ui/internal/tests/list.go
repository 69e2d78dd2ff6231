package tests

import (
	"errors"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"eventour/app"
	"eventour/prioritize/suite"
	"eventour/ui/internal/grid"
	"eventour/ui/internal/look"
	"eventour/ui/internal/session"
)

// A list is the table of tests. Its rows are the tests in running order.
type list struct {
	table *grid.Table
	// results are those of this suite, by test.
	results map[string]*suite.Result
}

func (t *tab) buildList() fyne.CanvasObject {
	table := grid.NewTable()
	table.Empty = "This suite has no tests. Choose something else to cover."
	table.OnSelected = func(row int) {
		// Back from wherever stepping has led.
		if t.detail.steps.Selected() != grid.None && t.a.Project != nil {
			t.s.Show(session.Place{Model: t.a.Model.Name()})
		}
		if t.choose(row); row != grid.None && t.detail.pages.Shown() != scorePage {
			t.detail.pages.Show(stepsPage)
		}
	}
	table.OnKey = t.stepKey
	t.list.table = table
	return table
}

// A column is a column of the list with its cells.
type column struct {
	grid.Column
	cell func(row int) grid.Cell
}

func (t *tab) fillList() {
	if t.list.results = nil; t.a == nil {
		t.list.table.Set(nil, 0, nil)
		return
	}
	s := t.a.Best()
	outline := grid.Outlines(s)
	columns := slices.Concat(rankColumns(t.a), t.clusterColumns(), t.markColumns(s), []column{
		{grid.Column{Title: "Steps", Number: true}, func(row int) grid.Cell { return grid.Int(len(s.Tests[row].Steps)) }},
		{grid.Column{Title: "Path", Unsorted: true}, func(row int) grid.Cell { return outline(s.Tests[row]) }},
	})
	heads := make([]grid.Column, len(columns))
	for i, c := range columns {
		heads[i] = c.Column
	}
	t.list.table.Set(heads, len(s.Tests), func(row, i int) grid.Cell {
		cell := columns[i].cell(row)
		if t.budget.n > 0 && row >= t.budget.n {
			cell.Ink, cell.Tint = theme.ColorNameDisabled, nil
		}
		return cell
	})
}

func rankColumns(a *app.Analysis) []column {
	tests := a.Best().Tests
	name := column{grid.Column{Title: "Test"}, func(row int) grid.Cell { return grid.Cell{Text: tests[row].ID, Bold: true} }}
	if a.Ranked == nil {
		return []column{name}
	}
	columns := []column{{grid.Column{Title: "Rank", Number: true, Hint: "The order in which to run the tests."}, func(row int) grid.Cell {
		cell := grid.Int(row + 1)
		cell.Ink = look.Muted
		return cell
	}}, name}
	if order, _ := app.OrderNamed(a.Ranked.Order); order.Score != "" {
		greatest := 0.0
		for i := range tests {
			greatest = max(greatest, tests[i].Score)
		}
		columns = append(columns, column{grid.Column{Title: "Score", Number: true, Width: 84, Hint: session.Sentence(errors.New(order.Score))},
			func(row int) grid.Cell { return bar(tests[row].Score, greatest) }})
	}
	return columns
}

// clusterColumns says, for the orders that cluster tests, which cluster each is in and which test stands for it.
func (t *tab) clusterColumns() []column {
	a := t.a
	if a.TestClusters == nil {
		return nil
	}
	clusterOf := make(map[string]int, len(a.Suite.Tests))
	for k, c := range a.TestClusters {
		for _, member := range c.Members {
			clusterOf[a.Suite.Tests[member].ID] = k
		}
	}
	return []column{
		{grid.Column{Title: "Cluster", Number: true, Hint: "Like tests share a cluster, and the clusters take turns."}, func(row int) grid.Cell {
			return grid.ClusterCell(t.s.Theme(), clusterOf[a.Ranked.Tests[row].ID]+1)
		}},
		{grid.Column{Title: "Medoid", Hint: "The most typical test of the cluster. In its own row it has a dot."}, func(row int) grid.Cell {
			id := a.Ranked.Tests[row].ID
			medoid := a.Suite.Tests[a.TestClusters[clusterOf[id]].Medoid].ID
			if medoid == id {
				return grid.Cell{Text: medoid + " •", Bold: true}
			}
			return grid.Cell{Text: medoid, Ink: look.Muted}
		}},
	}
}

// bar shows a score in figures, and as a length beside the greatest.
func bar(score, greatest float64) grid.Cell {
	decimals := 2
	if greatest >= 10_000 {
		decimals = 0
	}
	cell := grid.Number(score, decimals)
	if score > 0 {
		cell.Tint, cell.Bar = grid.Fade(theme.Color(theme.ColorNamePrimary), 0.2), score/greatest
	}
	return cell
}

// markColumns returns a column for each of the sample, the results and the changes that there are for this suite.
func (t *tab) markColumns(s *suite.Suite) []column {
	var columns []column
	if slices.ContainsFunc(s.Tests, func(test suite.Test) bool { return test.Status != "" }) {
		columns = append(columns, column{grid.Column{Title: "Change", Width: 70}, func(row int) grid.Cell { return grid.Text(s.Tests[row].Status) }})
	}
	if sample := t.s.Sample(); sample != nil && sample.Of.Suite == t.a.Suite {
		drawn := make(map[string]bool, len(sample.Suite.Tests))
		for _, test := range sample.Suite.Tests {
			drawn[test.ID] = true
		}
		columns = append(columns, column{grid.Column{Title: "Sample", Number: true}, func(row int) grid.Cell {
			if drawn[s.Tests[row].ID] {
				return grid.Cell{Text: "drawn", Value: 1, Ink: theme.ColorNamePrimary}
			}
			return grid.Cell{}
		}})
	}
	if ran := t.s.Results(); ran != nil && ran.Of.Suite == t.a.Suite {
		results := grid.ResultsByID(ran.Results)
		t.list.results = results
		columns = append(columns, column{grid.Column{Title: "Result", Number: true, Width: 66}, func(row int) grid.Cell { return grid.ResultCell(results[s.Tests[row].ID]) }})
	}
	return columns
}
