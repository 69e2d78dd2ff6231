package tests

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"eventour/prioritize/suite"
	"eventour/ui/internal/grid"
	"eventour/ui/internal/look"
	"eventour/ui/internal/options"
	"eventour/ui/internal/parts"
	"eventour/ui/internal/session"
)

// A list is the table of the tests that pass the filter, in running order.
type list struct {
	table   *grid.Table
	frame   *grid.Frame
	count   *widget.Label
	actions *widget.Button
	// rows has each row's position in the suite.
	rows []int
	// selecting is true while the table's own selection is announced.
	selecting bool
}

func (t *tab) buildList() fyne.CanvasObject {
	l := &t.list
	l.table, l.count = grid.NewTable(), grid.Caption("")
	l.table.Several, l.table.OnSelected, l.table.OnKey = true, func(int) { t.selected() }, t.stepKey
	l.table.OnMenu = func(at fyne.Position) {
		widget.ShowPopUpMenuAtPosition(parts.MenuOf("", t.actions(), nil), t.s.Window.Canvas(), at)
	}
	l.actions = &widget.Button{Icon: theme.MenuDropUpIcon(), IconPlacement: widget.ButtonIconTrailingText, Importance: widget.LowImportance}
	l.actions.OnTapped = func() { parts.DropMenu(t.s.Window.Canvas(), l.actions, t.actions()) }
	l.frame = grid.NewFrame(l.table)

	t.goal, t.method, t.order = options.NewSelect(t.s, setGoal), options.For(t.s, methodOption), options.For(t.s, orderOption)
	t.choices = container.NewGridWithRows(1, container.NewStack(t.goal.Narrow(), t.method.Narrow()),
		container.NewBorder(nil, nil, &widget.Label{Text: "Order", Importance: widget.LowImportance}, nil, t.order.Narrow()))
	head := parts.Pad(4, container.NewVBox(t.choices, t.buildFilter()))
	foot := container.NewVBox(widget.NewSeparator(), container.NewBorder(nil, nil, nil, container.NewHBox(t.buildCoverage(), l.actions), l.count))
	// The table comes first, so that the keyboard enters the tab there.
	return container.NewBorder(head, foot, nil, nil, l.frame)
}

// actions are the commands for the selected tests.
func (t *tab) actions() (actions []parts.Action) {
	for _, c := range t.s.Commands {
		if c.OnTests {
			actions = append(actions, parts.Action{Label: c.Label, Do: c.Do, Enabled: c.Enabled, Checked: c.Checked})
		}
	}
	return actions
}

// A column is a column of the list with its cells, by the tests' positions in the suite.
type column struct {
	grid.Column
	cell func(position int) grid.Cell
}

func (t *tab) fillList() {
	l := &t.list
	if t.a == nil {
		l.rows = nil
		l.table.Set(nil, 0, nil)
		t.describeList()
		return
	}
	s, badges := t.a.Best(), t.badges()
	l.rows = t.filter.apply(s, badges)
	columns := t.columns(s, badges)
	heads := make([]grid.Column, len(columns))
	for i, c := range columns {
		heads[i] = c.Column
	}
	if l.table.Empty = "No test matches."; len(s.Tests) == 0 {
		l.table.Empty = "This suite has no tests. Choose something else to cover."
	}
	l.table.Set(heads, len(l.rows), func(row, i int) grid.Cell {
		cell := columns[i].cell(l.rows[row])
		if t.budget.n > 0 && l.rows[row] >= t.budget.n {
			cell.Ink, cell.Tint = theme.ColorNameDisabled, nil
		}
		return cell
	})
	t.followSelection()
}

func (t *tab) columns(s *suite.Suite, badges badges) (columns []column) {
	if t.a.Ranked != nil {
		columns = append(columns, column{grid.Column{Title: "#", Number: true, Hint: "The order in which to run the tests."}, func(i int) grid.Cell {
			cell := grid.Int(i + 1)
			cell.Ink = look.Muted
			return cell
		}})
	}
	outline := grid.Outlines(s)
	columns = append(columns,
		column{grid.Column{Title: "Test"}, func(i int) grid.Cell { return grid.Cell{Text: s.Tests[i].ID, Bold: true} }},
		column{grid.Column{Title: "Title", Stretch: true, Wrap: true}, func(i int) grid.Cell { return outline(s.Tests[i]) }})
	if len(t.filter.badges) > 0 {
		columns = append(columns, column{grid.Column{Title: "Status", Wrap: true, Width: 82}, func(i int) grid.Cell { return badges.cell(&s.Tests[i]) }})
	}
	return slices.Concat(columns, t.clusterColumn(), []column{
		{grid.Column{Title: "Steps", Number: true}, func(i int) grid.Cell { return grid.Int(len(s.Tests[i].Steps)) }},
	})
}

// clusterColumn says, for the orders that cluster tests, which cluster each is in and which test stands for it.
func (t *tab) clusterColumn() []column {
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
	head := grid.Column{Title: "Cluster", Number: true, Hint: "Like tests share a cluster, and the clusters take turns. A dot marks the most typical test of each."}
	return []column{{head, func(i int) grid.Cell {
		id := a.Ranked.Tests[i].ID
		cell := grid.ClusterCell(t.s.Theme(), clusterOf[id]+1)
		if a.Suite.Tests[a.TestClusters[clusterOf[id]].Medoid].ID == id {
			cell.Text = "• " + cell.Text
		}
		return cell
	}}}
}

// selected shares the table's selection.
func (t *tab) selected() {
	var ids []string
	for _, row := range t.list.table.AllSelected() {
		ids = append(ids, t.a.Best().Tests[t.list.rows[row]].ID)
	}
	// Back from wherever stepping has led.
	if t.detail.steps.Selected() != grid.None && t.a.Project != nil {
		t.s.Show(session.Place{Model: t.a.Model.Name()})
	}
	t.list.selecting = true
	t.s.SelectTests(ids...)
	t.list.selecting = false
	if t.showCurrent(); len(ids) > 0 && t.detail.pages.Shown() != rankPage {
		t.detail.pages.Show(stepsPage)
	}
}

// selectedRows returns the rows of the session's selected tests, in its order.
func (t *tab) selectedRows() []int {
	ids := t.s.SelectedTests()
	at := make(map[string]int, len(ids))
	for i, id := range ids {
		at[id] = i
	}
	rows := slices.Repeat([]int{grid.None}, len(ids))
	for row, position := range t.list.rows {
		if i, ok := at[t.a.Best().Tests[position].ID]; ok {
			rows[i] = row
		}
	}
	return slices.DeleteFunc(rows, func(row int) bool { return row == grid.None })
}

// followSelection selects the session's tests. Those that the filter hides are dropped, so that no command reaches a
// test out of sight, and the first row stands in if none is left.
func (t *tab) followSelection() {
	l, rows := &t.list, t.selectedRows()
	if len(rows) == 0 && len(l.rows) > 0 {
		rows = []int{l.table.RowAt(0)}
	}
	l.table.SelectSeveral(rows)
	ids := make([]string, len(rows))
	for i, row := range rows {
		ids[i] = t.a.Best().Tests[l.rows[row]].ID
	}
	l.selecting = true
	t.s.SelectTests(ids...)
	l.selecting = false
	t.showCurrent()
}

// revealSelection follows a selection made elsewhere, and lifts a filter that hides it.
func (t *tab) revealSelection() {
	if t.list.selecting || t.list.table == nil {
		return
	}
	if t.filter.on() {
		t.filter.clear()
	}
	if t.view.Visible() {
		t.fillList()
	}
}

// showCurrent shows the steps of the current row.
func (t *tab) showCurrent() {
	var test *suite.Test
	if row := t.list.table.Selected(); row != grid.None {
		test = &t.a.Best().Tests[t.list.rows[row]]
	}
	t.choose(test)
	t.describeList()
}

func (t *tab) describeList() {
	l, text := &t.list, ""
	if t.a != nil {
		if text = grid.Count(len(t.a.Suite.Tests), "test"); t.filter.on() {
			text = grid.Int(len(l.rows)).Text + " of " + text
		}
	}
	l.count.SetText(text)
	selected := len(l.table.AllSelected())
	l.actions.SetText(grid.Int(selected).Text + " selected")
	parts.SetEnabled(l.actions, selected > 0)
}
