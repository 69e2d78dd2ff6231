// Package attributes is the Attributes tab: a table of what has been measured of each event.
package attributes

import (
	"math"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"eventour/app"
	"eventour/app/format/export"
	"eventour/app/output"
	"eventour/esg"
	"eventour/ui/internal/grid"
	"eventour/ui/internal/session"
)

type tab struct {
	s *session.Session
	// a is the analysis on show, and nil while there is none with attributes.
	a       *app.Analysis
	table   *grid.Table
	frame   *grid.Frame
	caption *widget.Label
}

// Install adds the tab and its command.
func Install(s *session.Session) { install(s) }

func install(s *session.Session) *tab {
	t := &tab{s: s}
	s.AddTab(session.Panel{Title: "Attributes", Build: t.build, Topics: session.Analysed | session.Selected, Refresh: t.refresh})
	s.AddCommand(session.Command{Menu: session.FileMenu, Label: "Export attributes…", Do: t.export})
	return t
}

func measured(a *app.Analysis) bool { return a != nil && a.Attributes != nil }

func (t *tab) export() {
	grid.Export(t.s, "attributes", measured, func(a *app.Analysis) []export.Table { return []export.Table{output.AttributeTable(a)} })
}

func (t *tab) build() fyne.CanvasObject {
	t.table, t.caption = grid.NewTable(), grid.Caption("")
	t.table.OnSelected = func(row int) { grid.RevealEvent(t.s, t.a, row) }
	t.frame = grid.NewFrame(t.table)
	toolbar := grid.Toolbar(nil, t.caption, widget.NewButtonWithIcon("Export…", theme.UploadIcon(), t.export))
	return container.NewBorder(toolbar, nil, nil, nil, t.frame)
}

func (t *tab) refresh() {
	a := t.s.Analysis()
	if t.frame.Follow(t.s, measured(a)); !measured(a) {
		t.a = nil
		t.caption.SetText("")
		return
	}
	if a != t.a {
		t.a = a
		t.fill(a)
	}
	t.table.FollowSelection(t.s, a)
}

func (t *tab) fill(a *app.Analysis) {
	columns, name := grid.EventColumns(a)
	columns[0].Stretch = true
	first := len(columns)
	t.caption.SetText(grid.Count(len(a.Events), strings.ToLower(columns[0].Title)) +
		", measured for clustering. Rest the pointer on a heading for its meaning, and click it to sort.")
	scales := make([]scale, len(a.Attributes.Names))
	for i, attribute := range a.Columns() {
		column := grid.Column{Title: attribute.Name, Number: true, Hint: attribute.Name + ": " + attribute.Meaning + "."}
		if i < esg.StandardAttributes {
			column.Hint += " Files call it " + attribute.Key + "."
		}
		columns, scales[i] = append(columns, column), scaleOf(a.Attributes.Values, i)
	}
	t.table.Set(columns, len(a.Events), func(row, column int) grid.Cell {
		if column < first {
			return name(row, column)
		}
		return scales[column-first].cell(a.Attributes.Values[row][column-first])
	})
}

// A scale is how one column is written and shaded.
type scale struct {
	least, greatest float64
	decimals        int
}

func scaleOf(rows [][]float64, column int) scale {
	s := scale{least: math.Inf(1), greatest: math.Inf(-1)}
	for _, row := range rows {
		x := row[column]
		if s.least, s.greatest = min(s.least, x), max(s.greatest, x); x != math.Trunc(x) {
			s.decimals = 3
		}
	}
	return s
}

func (s scale) cell(x float64) grid.Cell {
	cell := grid.Number(x, s.decimals)
	if x > s.least {
		cell.Tint = grid.Fade(theme.Color(theme.ColorNamePrimary), 0.26*(x-s.least)/(s.greatest-s.least))
	}
	return cell
}
