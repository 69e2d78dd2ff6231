package editor

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"eventour/app/model"
	"eventour/esg"
	"eventour/ui/internal/forms"
	"eventour/ui/internal/grid"
	"eventour/ui/internal/parts"
	"eventour/ui/internal/session"
)

// An inspector shows the fields of whatever is selected in a graph, and edits them as one types.
type inspector struct {
	*Editor
	title *widget.Label
	pane  *forms.Pane
}

// NewInspector returns the inspector for graphs.
func (e *Editor) NewInspector() fyne.CanvasObject {
	in := &inspector{Editor: e, title: parts.Heading("")}
	in.pane = forms.NewPane(e.s, in.refresh)
	e.inspector = in
	e.s.On(session.Opened, in.pane.Drop)
	e.s.On(session.Edited|session.Selected|session.Checked, in.refresh)
	e.s.OnInspect(func(p model.Problem, focus bool) {
		if f := in.pane.Form(); f != nil && p.Model == in.model() {
			f.Lead(p, focus)
		}
	})
	return container.NewBorder(in.title, nil, nil, nil, in.pane.Build())
}

func (in *inspector) refresh() {
	// Out of view it waits, so that stepping through a test builds no forms.
	if in.readOnly {
		in.pane.Drop()
		return
	}
	if title := in.show(); in.title.Text != title {
		in.title.SetText(title)
	}
}

// show chooses the form, and returns its title.
func (in *inspector) show() string {
	place, event, g := in.s.Place(), in.event(), in.graph()
	switch size := len(place.Nodes) + len(place.Edges); {
	case g == nil:
		in.pane.Show("nothing", "", func(*forms.Form) {})
		return ""
	case size == 0:
		in.pane.Show("graph", fmt.Sprint(len(place.Within)), in.ofGraph)
		return parts.OneLine(g.Name)
	case size > 1:
		in.pane.Show("several", "", func(f *forms.Form) { f.Actions(in.Extract, in.Duplicate, in.Delete) })
		return grid.Int(size).Text + " selected"
	case len(place.Edges) == 1:
		in.pane.Show(fmt.Sprint("arc ", place.Edges[0]), "", in.ofArc)
		return "Arc"
	case event != nil:
		in.pane.Show("event "+event.ID, in.eventShape(), in.ofEvent)
		if event.Refinement != "" {
			return "Event, refined by " + parts.OneLine(event.Refinement)
		}
		return "Event"
	}
	in.pane.Show("end", "", func(f *forms.Form) {
		f.Advice("Every test starts at the entry of the top graph and ends at its exit. " +
			"In a refinement, they say which events may come first and last.\n\nDrag from the + beside a node to connect it.")
	})
	if place.Nodes[0] == esg.Entry {
		return "Entry"
	}
	return "Exit"
}

func (in *inspector) ofGraph(f *forms.Form) {
	f.Hint(func() string {
		g := in.graph()
		return grid.Count(len(g.Events), "event") + " and " + grid.Count(len(g.Arcs), "arc") + ". Select one to see its details."
	})
	f.Overview(func() string { return in.graph().Preconditions })
}
