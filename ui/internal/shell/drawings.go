package shell

import (
	"context"
	"path/filepath"
	"slices"

	"eventour/app/diagram"
	"eventour/app/document"
	"eventour/app/edit"
	"eventour/app/format"
	"eventour/app/project"
	"eventour/app/reimport"
	"eventour/app/task"
	"eventour/ui/internal/parts"
	"eventour/ui/internal/picker"
	"eventour/ui/internal/session"
)

func drawingRequest(title string) picker.Request {
	return picker.Request{Title: title, Kinds: []picker.Kind{picker.Any("draw.io, BPMN and Mermaid", format.ReadsDrawings)}}
}

func (sh *Shell) pickDrawing() {
	sh.s.Pick(drawingRequest("Open a diagram"), func(path string, _ int) { sh.openFile(path) })
}

func (sh *Shell) hasDrawing() bool { return sh.hasProject() && len(sh.s.Project().Sources) > 0 }

// installDrawings adds the commands, and lets Paste take a diagram's text, on the welcome screen too.
func (sh *Shell) installDrawings() {
	sh.s.AddCommand(session.Command{Menu: session.FileMenu, Label: "Update from a newer diagram…", Enabled: sh.hasDrawing, Do: sh.pickNewer})
	paste := sh.editor.Paste
	sh.editor.Paste.Enabled = func() bool { return !sh.active() || paste.Possible() }
	sh.editor.Paste.Do = func() {
		if !sh.active() {
			sh.pasteMermaid()
		} else if edit.ParseClip(sh.app.Clipboard().Content()).Empty() {
			sh.pasteDrawing("There are no events or states on the clipboard, and no Mermaid diagram.")
		} else {
			paste.Do()
		}
	}
}

func (sh *Shell) pickNewer() {
	sh.s.Pick(drawingRequest("Update from a newer diagram"), func(path string, _ int) {
		sh.readDrawing(path, func(newer *format.Opened, err error) {
			if !sh.s.Fail("Could not open "+filepath.Base(path), err) {
				sh.update(filepath.Base(path), newer)
			}
		})
	})
}

func (sh *Shell) readDrawing(path string, done func(*format.Opened, error)) {
	sh.opening.Drop()
	sh.opening = session.Go(sh.s, "Opening "+filepath.Base(path), func(context.Context, task.Progress) (*format.Opened, error) {
		return format.OpenModel("", path)
	}, done)
}

// offer opens files that the tester has chosen or dropped. A newer version of the project's drawing may update it instead.
func (sh *Shell) offer(paths ...string) {
	open := func() { sh.guard(func() { sh.openFile(paths...) }) }
	if !sh.hasDrawing() || len(paths) > 1 || format.That(format.ReadsDrawings).ForPath(paths[0]) == nil {
		open()
		return
	}
	sh.readDrawing(paths[0], func(newer *format.Opened, err error) {
		if err != nil || !reimport.Related(sh.s.Project(), newer.Project) {
			open()
			return
		}
		sh.askToUpdate(filepath.Base(paths[0]), newer, parts.Choice{Label: "Open it on its own", Do: open})
	})
}

func (sh *Shell) askToUpdate(name string, newer *format.Opened, otherwise parts.Choice) {
	sh.ask("Update the project?", name+" is a version of the diagram that this project was made from. Updating takes its changes, "+
		"and keeps your actions, rules, data and test ids.",
		otherwise, parts.Choice{Label: "Cancel"}, parts.Choice{Label: "Update", Do: func() { sh.update(name, newer) }})
}

// mostChanges keeps the dialog readable; the Changes tab has them all.
const mostChanges = 30

func (sh *Shell) update(name string, newer *format.Opened) {
	sh.finishEditing()
	// Tests keep their ids only once they are kept.
	if a := sh.s.Analysis(); a != nil && !sh.s.Stale() {
		sh.s.Keep(a)
	}
	var changes []string
	sh.replace("Updating from "+name, func(ctx context.Context, ours *project.Project) (e edit.Replace, err error) {
		if e.Project, changes, err = reimport.Update(ours, newer.Project); err == nil {
			e.Project, err = diagram.Place(ctx, e.Project)
		}
		return e, err
	}, func() {
		sh.s.Document().Warnings = newer.Warnings
		if len(changes) > mostChanges {
			changes = append(slices.Clip(changes[:mostChanges]), "And more, which the Changes tab lists.")
		}
		if len(changes) == 0 {
			sh.s.Notify(name + " changes no step or arrow.")
		} else {
			sh.s.Tell("What "+name+" changed", changes...)
		}
	})
}

// replace works out another version of the project in the background, and makes it one edit.
func (sh *Shell) replace(title string, work func(context.Context, *project.Project) (edit.Replace, error), done func()) {
	ours := sh.s.Project()
	sh.opening.Drop()
	sh.opening = session.Go(sh.s, title, func(ctx context.Context, _ task.Progress) (edit.Replace, error) { return work(ctx, ours) },
		func(e edit.Replace, err error) {
			if sh.s.Project() != ours {
				// The tester went on drawing meanwhile.
				sh.replace(title, work, done)
			} else if !sh.s.Fail("Could not use the diagram", err) {
				if sh.s.Do(e); e.Model != "" {
					sh.s.Show(session.Place{Model: e.Model})
				}
				done()
			}
		})
}

func (sh *Shell) pasteMermaid() {
	sh.pasteDrawing("The clipboard holds no Mermaid flowchart or state diagram. Copy its text first.")
}

// isBlank reports whether the open project is a new one that nothing has been done to.
func (sh *Shell) isBlank() bool {
	doc := sh.s.Document()
	return doc.Source() == "" && !doc.Dirty() && doc.Project().Name == edit.Untitled
}

// pasteDrawing makes a project of the diagram on the clipboard, or adds it to the open one, or offers to update that.
// Without a diagram it says otherwise.
func (sh *Shell) pasteDrawing(otherwise string) {
	text := sh.app.Clipboard().Content()
	sh.opening.Drop()
	sh.opening = session.Go(sh.s, "Reading the clipboard", func(context.Context, task.Progress) (*format.Opened, error) {
		return format.Paste(text)
	}, func(pasted *format.Opened, err error) {
		switch {
		case sh.s.Fail("Could not paste", err):
		case pasted == nil && sh.active():
			sh.s.Notify(otherwise)
		case pasted == nil:
			sh.s.Tell("Nothing to paste", otherwise)
		case !sh.hasProject() || sh.isBlank():
			sh.load("the diagram", func(ctx context.Context) (*document.Document, error) { return document.Pasted(ctx, pasted) })
		case reimport.Related(sh.s.Project(), pasted.Project):
			sh.askToUpdate("The pasted text", pasted, parts.Choice{Label: "Add it as another", Do: func() { sh.addDrawing(pasted) }})
		default:
			sh.addDrawing(pasted)
		}
	})
}

func (sh *Shell) addDrawing(pasted *format.Opened) {
	sh.replace("Adding the diagram", func(ctx context.Context, ours *project.Project) (e edit.Replace, err error) {
		theirs, err := diagram.Spread(ctx, pasted.Project)
		if err == nil {
			e.Project, e.Model = reimport.Add(ours, theirs)
		}
		return e, err
	}, func() { sh.s.Warn("What the import left out or chose", pasted.Warnings) })
}
