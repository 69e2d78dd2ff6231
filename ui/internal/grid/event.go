package grid

import (
	"cmp"
	"slices"

	"eventour/app"
	"eventour/app/diagram"
	"eventour/app/model"
	"eventour/ui/internal/look"
	"eventour/ui/internal/session"
)

// EventColumns returns the columns that name the rows of [app.Analysis.Events], and a function for their cells.
// The graph has a column only where there are several.
func EventColumns(a *app.Analysis) ([]Column, func(event, column int) Cell) {
	columns := []Column{{Title: a.Model.Kind().EventTitle}}
	if slices.ContainsFunc(a.Events, func(e model.Event) bool { return e.Graph != a.Events[0].Graph }) {
		columns = append(columns, Column{Title: "Graph"})
	}
	return columns, func(event, column int) Cell {
		if column > 0 {
			return Cell{Text: a.Events[event].Graph, Ink: look.Muted}
		}
		return Text(cmp.Or(a.Events[event].Name, a.Events[event].ID))
	}
}

// ClusterCell returns a cluster's number, counted from 1, on its colour.
func ClusterCell(theme diagram.Theme, number int) Cell {
	cell := Int(number)
	cell.Tint = theme.ClusterFill(number)
	return cell
}

// RevealEvent selects a row of [app.Analysis.Events] in its diagram. It does nothing for None, or without a model.
func RevealEvent(s *session.Session, a *app.Analysis, event int) {
	if event == None || a == nil || a.Project == nil {
		return
	}
	e := a.Events[event]
	place := session.Place{Model: e.Graph, Selection: diagram.Selection{Nodes: []string{e.ID}}}
	if e.Transition >= 0 {
		place.Selection = diagram.Selection{Edges: []int{e.Transition}}
	}
	if now := s.Place(); now.Model == e.Graph {
		place.Within = now.Within
	}
	s.Reveal(place)
}

// selectedEvent returns the row of [app.Analysis.Events] that is selected, alone, in the diagram, or None.
func selectedEvent(s *session.Session, a *app.Analysis) int {
	place := s.Place()
	if len(place.Nodes)+len(place.Edges) != 1 {
		return None
	}
	return slices.IndexFunc(a.Events, func(e model.Event) bool {
		if e.Transition >= 0 {
			return e.Graph == place.Model && slices.Contains(place.Edges, e.Transition)
		}
		return e.Graph == place.Model && slices.Contains(place.Nodes, e.ID)
	})
}

// FollowSelection makes a table whose rows are [app.Analysis.Events] select what the diagram does.
func (t *Table) FollowSelection(s *session.Session, a *app.Analysis) {
	if event := selectedEvent(s, a); event != t.Selected() && a.Project != nil {
		t.Select(event)
	}
}
