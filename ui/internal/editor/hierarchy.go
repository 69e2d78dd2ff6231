package editor

import (
	"context"
	"slices"

	"eventour/app/diagram"
	"eventour/app/document"
	"eventour/app/edit"
	"eventour/app/task"
	"eventour/esg"
	"eventour/ui/internal/parts"
	"eventour/ui/internal/session"
)

// event returns the selected event if it is all that is selected, and otherwise nil.
func (e *Editor) event() *esg.Event {
	g, place := e.graph(), e.s.Place()
	if g == nil || len(place.Nodes) != 1 || len(place.Edges) > 0 {
		return nil
	}
	if i := slices.IndexFunc(g.Events, func(event esg.Event) bool { return event.ID == place.Nodes[0] }); i >= 0 {
		return &g.Events[i]
	}
	return nil
}

// refine goes into the selected event, and first gives it a new graph if it has none.
func (e *Editor) refine() {
	event := e.event()
	if event.Refinement == "" {
		if _, ok := e.s.Do(edit.Refine{Model: e.model(), Event: event.ID}); !ok {
			return
		}
	}
	e.enter(event.ID)
}

func (e *Editor) refineWithExisting() {
	p, model, id := e.s.Project(), e.model(), e.event().ID
	graphs := map[string]bool{}
	for _, g := range p.Graphs {
		if edit.CanRefine(p, model, g.Name) == nil {
			graphs[g.Name] = true
		}
	}
	if len(graphs) == 0 {
		e.s.Notify("No other graph can go inside this event. Refine it with a new one.")
		return
	}
	e.search("Refine with an existing graph", "Part of the graph's name", "Refine", func(query string) []document.Match {
		return slices.DeleteFunc(document.Find(p, query), func(m document.Match) bool { return !m.Empty() || !graphs[m.Model] })
	}, func(m document.Match) { e.s.Do(edit.Refine{Model: model, Event: id, With: m.Model}) })
}

func (e *Editor) detach() {
	plain := *e.event()
	plain.Refinement = ""
	e.s.Do(edit.SetEvent{Model: e.model(), ID: plain.ID, Event: plain})
}

func (e *Editor) extract() {
	extract := edit.Extract{Model: e.model(), Events: e.s.Place().Nodes}
	// Tried first, so that nobody types a name only to be refused.
	if _, err := edit.Apply(e.s.Project(), extract); e.s.Fail("Cannot extract these events", err) {
		return
	}
	parts.Prompt(e.window(), "Extract into a refinement", "One compound event of this name takes the place of the selected events. The tests stay the same.",
		"Part", "Extract", func(name string) error {
			extract.Name = name
			e.do(extract)
			return nil
		})
}

func (e *Editor) newModel(title, name string, add func(name string) edit.Edit) {
	parts.Prompt(e.window(), title, "Its name appears in the project tree and in exported suites.", name, "Add", func(name string) error {
		e.do(add(name))
		return nil
	})
}

func (e *Editor) renameModel() {
	model := e.model()
	parts.Prompt(e.window(), "Rename "+parts.Shorten(model, 40), "Whatever refers to it follows.", model, "Rename", func(name string) error {
		_, err := e.s.Type("", edit.RenameModel{Model: model, Name: name})
		return err
	})
}

func (e *Editor) deleteModel() {
	model := e.model()
	if _, ok := e.s.Do(edit.DeleteModel{Model: model}); ok {
		e.s.Notify("Deleted " + model + ". Undo brings it back.")
	}
}

// testAlone puts the graph shown at the top of the trail, which makes it the one tested.
func (e *Editor) testAlone() {
	e.s.GoTo(document.Follow(e.s.Project(), e.model(), nil), diagram.Selection{})
}

func (e *Editor) arrange() {
	p, model := e.s.Project(), e.model()
	e.arranging.Drop()
	e.arranging = session.Go(e.s, "Laying out", func(ctx context.Context, _ task.Progress) (edit.Layout, error) {
		return document.Arrange(ctx, p, model)
	}, func(layout edit.Layout, err error) {
		if e.s.Fail("Could not lay out the diagram", err) {
			return
		}
		if !edit.ArcsKept(p, e.s.Project(), model) {
			e.s.Notify("The diagram changed while it was being laid out, so it was left as it is.")
		} else if _, ok := e.s.Do(layout); ok && model == e.model() {
			e.Canvas.Fit()
		}
	})
}
