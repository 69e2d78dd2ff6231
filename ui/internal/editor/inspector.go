package editor

import (
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"eventour/app/diagram"
	"eventour/app/edit"
	"eventour/esg"
	"eventour/ui/internal/about"
	"eventour/ui/internal/grid"
	"eventour/ui/internal/parts"
	"eventour/ui/internal/session"
)

// An inspector shows the fields of whatever is selected in a graph, and edits them as one types.
type inspector struct {
	*Editor
	title *widget.Label
	body  *container.Scroll

	eventPage, arcPage, modelPage, groupPage, endPage *page
	shown                                             *page
	// typing is true while a field's own edit is announced.
	typing bool
}

// NewInspector returns the inspector for graphs.
func (e *Editor) NewInspector() fyne.CanvasObject {
	in := &inspector{Editor: e, title: parts.Heading(""), body: container.NewVScroll(container.NewStack())}
	in.eventPage, in.arcPage, in.modelPage = in.newEventPage(), in.newArcPage(), in.newModelPage()
	in.groupPage = in.newPage().button(e.Extract).button(e.Duplicate).button(e.Delete)
	in.endPage = in.newPage()
	in.endPage.add(parts.Hint("Every test starts at the entry of the top graph and ends at its exit. " +
		"In a refinement, they say which events may come first and last.\n\nDrag from the + beside a node to connect it."))
	e.s.On(session.Edited|session.Selected, in.refresh)
	return container.NewBorder(in.title, nil, nil, nil, in.body, parts.Wheel(in.body))
}

func (in *inspector) refresh() {
	if in.typing || in.model() == "" && in.shown == nil {
		return
	}
	title, next := in.choose()
	if in.title.Text != title {
		in.title.SetText(title)
	}
	for _, update := range next.updates {
		update()
	}
	if next != in.shown {
		in.shown, in.body.Content = next, parts.Pad(4, next.box)
		in.body.ScrollToTop()
		in.body.Refresh()
	} else {
		next.box.Layout.Layout(next.box.Objects, next.box.Size())
	}
}

func (in *inspector) choose() (title string, p *page) {
	place, event := in.s.Place(), in.event()
	switch size := len(place.Nodes) + len(place.Edges); {
	case in.model() == "":
		return "", in.newPage()
	case size == 0 || in.OnMachine():
		return parts.OneLine(in.model()), in.modelPage
	case size > 1:
		return fmt.Sprint(size, " selected"), in.groupPage
	case len(place.Edges) == 1:
		return "Arc", in.arcPage
	case event != nil && event.Refinement != "":
		return "Event, refined by " + parts.OneLine(event.Refinement), in.eventPage
	case event != nil:
		return "Event", in.eventPage
	case place.Nodes[0] == esg.Entry:
		return "Entry", in.endPage
	}
	return "Exit", in.endPage
}

// setEvent returns the edit that change makes to the selected event.
func (in *inspector) setEvent(change func(*esg.Event)) edit.Edit {
	event := *in.event()
	id := event.ID
	change(&event)
	return edit.SetEvent{Model: in.model(), ID: id, Event: event}
}

func (in *inspector) newEventPage() *page {
	p := in.newPage()
	text := func(label, advice string, rows int, of func(*esg.Event) *string) {
		p.field(label, advice, rows, func() string { return *of(in.event()) }, func(typed string) edit.Edit {
			return in.setEvent(func(e *esg.Event) { *of(e) = typed })
		})
	}
	text("Name", "Shown in the diagram and the tests", 1, func(e *esg.Event) *string { return &e.Name })
	text("Action", "What the tester does", 2, func(e *esg.Event) *string { return &e.Action })
	text("Expected result", "What should happen", 2, func(e *esg.Event) *string { return &e.Expect })
	p.field("Requirements", "Such as REQ-1, REQ-7", 1, func() string { return strings.Join(in.event().Requirements, ", ") },
		func(typed string) edit.Edit {
			return in.setEvent(func(e *esg.Event) { e.Requirements = parts.SplitList(typed) })
		})
	in.addPlanning(p)
	text("Notes", "", 2, func(e *esg.Event) *string { return &e.Notes })
	in.addAttributes(p)
	p.caption("Refinement")
	p.button(in.Enter).button(in.Refine).button(in.RefineWith).button(in.Inline).button(in.Detach)
	p.name("Id, by which adapters know it", func() string { return in.event().ID }, func(id string) error {
		id = strings.TrimSpace(id)
		_, err := in.s.Type("", in.setEvent(func(e *esg.Event) { e.Name, e.ID = e.Label(), id }))
		if err == nil {
			in.s.Select(diagram.Selection{Nodes: []string{id}})
		}
		return err
	})
	return p
}

func (in *inspector) newArcPage() *page {
	p := in.newPage()
	arc := func() int { return in.s.Place().Edges[0] }
	p.note(func() string {
		a := in.graph().Arcs[arc()]
		return fmt.Sprintf("From %s to %s.", edit.Label(in.graph(), a.From), edit.Label(in.graph(), a.To))
	})
	p.field("Notes", "", 3, func() string { return in.graph().Arcs[arc()].Notes },
		func(typed string) edit.Edit { return edit.SetArcNotes{Model: in.model(), Arc: arc(), Notes: typed} })
	return p.button(in.Straighten).button(in.Delete)
}

// newModelPage sums up the diagram while nothing is selected.
func (in *inspector) newModelPage() *page {
	p := in.newPage()
	p.hint(func() string {
		g := in.graph()
		if g == nil {
			return ""
		}
		return grid.Count(len(g.Events), "event") + " and " + grid.Count(len(g.Arcs), "arc") + ". Select one to see its details."
	})
	p.note(func() string { return about.Text(in.s) })
	return p.button(about.Action(in.s))
}
