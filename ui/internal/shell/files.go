package shell

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"eventour/app"
	"eventour/app/document"
	"eventour/app/edit"
	"eventour/app/format"
	"eventour/app/project"
	"eventour/app/task"
	"eventour/ui/internal/learning"
	"eventour/ui/internal/parts"
	"eventour/ui/internal/picker"
	"eventour/ui/internal/session"
)

// recentFiles is how many files are remembered.
const recentFiles = 10

// guard calls next once unsaved work is saved or given up, and not at all if the tester cancels or saving fails.
func (sh *Shell) guard(next func()) {
	sh.finishEditing()
	doc := sh.s.Document()
	if !doc.Dirty() {
		next()
		return
	}
	sh.ask("Save your changes?", doc.Title()+" has changes that are lost unless you save them.",
		parts.Choice{Label: "Don't save", Do: next}, parts.Choice{Label: "Cancel"}, parts.Choice{Label: "Save", Do: func() { sh.save(next) }})
}

func (sh *Shell) quit() {
	if sh.Window.Canvas().Overlays().Top() != nil && sh.s.Document().Dirty() {
		sh.s.Notify("Answer or cancel the open question first.")
		return
	}
	sh.guard(func() {
		sh.keeper.Keep(nil)
		sh.rememberSize()
		sh.Window.Close()
	})
}

// load reads a document in the background and shows it. The old one stays if that fails.
func (sh *Shell) load(name string, read func(context.Context) (*document.Document, error)) {
	given := sh.s.Document().Project()
	sh.opening.Drop()
	sh.opening = session.Go(sh.s, "Opening "+name, func(ctx context.Context, _ task.Progress) (*document.Document, error) {
		return read(ctx)
	}, func(doc *document.Document, err error) {
		switch {
		case sh.s.Fail("Could not open "+name, err):
		case sh.s.Document().Project() != given:
			// The tester went on drawing while the file was read.
			sh.guard(func() { sh.show(doc) })
		default:
			sh.show(doc)
		}
		sh.opened()
	})
}

func (sh *Shell) opened() {
	if f := sh.whenOpened; f != nil {
		sh.whenOpened = nil
		f()
	}
}

func (sh *Shell) show(doc *document.Document) {
	sh.setScreen(true, sh.work.content)
	sh.s.Open(doc)
	sh.remember(doc.Sources()...)
	sh.work.focus()
	if len(doc.Warnings) > 0 {
		sh.showWarnings()
	}
}

func (sh *Shell) setScreen(active bool, content fyne.CanvasObject) {
	sh.editor.Active, sh.status.active = active, active
	// A question still open is about the document that is going.
	for overlays := sh.Window.Canvas().Overlays(); overlays.Top() != nil; {
		overlays.Remove(overlays.Top())
	}
	sh.Window.Canvas().Unfocus()
	sh.banner.hide()
	sh.screen.Objects = []fyne.CanvasObject{content}
	sh.screen.Refresh()
}

func (sh *Shell) showWarnings() {
	doc := sh.s.Document()
	sh.s.Tell("What the import of "+doc.Title()+" left out or chose", doc.Warnings...)
}

func (sh *Shell) closeDocument() {
	sh.opening.Drop()
	sh.setScreen(false, sh.newWelcome())
	sh.s.Open(document.Empty())
}

// openFile opens one file, or several of GraphWalker's together.
func (sh *Shell) openFile(paths ...string) {
	sh.load(filepath.Base(paths[len(paths)-1]), func(ctx context.Context) (*document.Document, error) { return document.Open(ctx, paths...) })
}

func (sh *Shell) openExample(name string) {
	sh.load("the example", func(ctx context.Context) (*document.Document, error) {
		p, err := app.OpenExample(name)
		if err != nil {
			return nil, err
		}
		return document.New(ctx, p)
	})
}

func (sh *Shell) newProject(p *project.Project) {
	sh.opening.Drop()
	if doc, err := document.New(context.Background(), p); !sh.s.Fail("Could not start a project", err) {
		sh.show(doc)
	}
}

func (sh *Shell) newGraphProject()   { sh.guard(func() { sh.newProject(edit.Blank()) }) }
func (sh *Shell) newMachineProject() { sh.guard(func() { sh.newProject(edit.BlankMachine()) }) }

func (sh *Shell) drawFromTests() { sh.guard(func() { learning.Draw(sh.s, sh.show) }) }

func (sh *Shell) openAction() parts.Action {
	request := picker.Request{Title: "Open", Kinds: []picker.Kind{picker.Any("Models and suites", format.ReadsModels|format.ReadsSuites)}}
	return parts.Action{Label: "Open…", Shortcut: parts.Ctrl(fyne.KeyO), Do: func() {
		if sh.hasDrawing() {
			// Unsaved work is safe if the file turns out to update the project.
			sh.s.Pick(request, func(path string, _ int) { sh.offer(path) })
			return
		}
		sh.guard(func() { sh.s.Pick(request, func(path string, _ int) { sh.openFile(path) }) })
	}}
}

func (sh *Shell) openCodeAction() parts.Action {
	request := picker.Request{Title: "Open a folder of Go code", Folder: true, Kinds: []picker.Kind{{Label: "Go code", Extensions: []string{".go", "go.mod"}}}}
	return parts.Action{Label: "Open a folder of Go code…", Do: func() {
		sh.guard(func() { sh.s.Pick(request, func(path string, _ int) { sh.openCode(path) }) })
	}}
}

// openCode takes the folder of a file that was chosen in it.
func (sh *Shell) openCode(path string) {
	if info, err := os.Stat(path); err == nil && !info.IsDir() {
		path = filepath.Dir(path)
	}
	sh.load(filepath.Base(path), func(ctx context.Context) (*document.Document, error) { return document.OpenCode(ctx, path) })
}

func (sh *Shell) dropped(_ fyne.Position, files []fyne.URI) {
	if len(files) == 0 || sh.Window.Canvas().Overlays().Top() != nil {
		return
	}
	var paths []string
	for _, file := range files {
		paths = append(paths, file.Path())
	}
	sh.offer(paths...)
}

func (sh *Shell) hasProject() bool { return sh.editor.Active && sh.s.Project() != nil }

func (sh *Shell) saveAction() parts.Action {
	return parts.Action{Label: "Save", Shortcut: parts.Ctrl(fyne.KeyS), Enabled: sh.hasProject, Do: func() { sh.save(func() {}) }}
}

// save writes the project to its file, asking for one if it has none, and calls saved if that succeeds.
func (sh *Shell) save(saved func()) {
	sh.finishEditing()
	switch doc := sh.s.Document(); {
	case doc.Path() == "":
		sh.saveAs(saved)
	case doc.ChangedOnDisk():
		sh.ask("The file has changed on disk", "Something else has changed "+doc.Path()+" since you opened or saved it. Overwriting it loses those changes.",
			parts.Choice{Label: "Overwrite", Do: func() { sh.write(doc.Path(), saved) }}, parts.Choice{Label: "Cancel"},
			parts.Choice{Label: "Save as…", Do: func() { sh.saveAs(saved) }})
	default:
		sh.write(doc.Path(), saved)
	}
}

func (sh *Shell) saveAs(saved func()) {
	sh.finishEditing()
	sh.s.Pick(picker.Request{
		Title: "Save the project", Save: true, Name: sh.s.Document().Stem(),
		Kinds: []picker.Kind{{Label: "Eventour project", Extensions: []string{project.Extension, ".json"}}},
	}, func(path string, _ int) { sh.write(path, saved) })
}

func (sh *Shell) write(path string, saved func()) {
	p := sh.s.Project()
	unnamed := p.Name == edit.Untitled
	if unnamed {
		sh.s.Do(edit.SetProject{Name: document.StemOf(path), Notes: p.Notes})
	}
	if err := sh.s.Save(path); err != nil {
		if sh.s.Project() != p && unnamed {
			sh.s.Undo()
		}
		sh.ask("Could not save", session.Sentence(err)+"\n\nNo file was changed, and your work is still here.",
			parts.Choice{Label: "Cancel"}, parts.Choice{Label: "Save elsewhere…", Do: func() { sh.saveAs(saved) }})
		return
	}
	sh.banner.hide()
	sh.remember(path)
	saved()
}

// watchFile warns once that something else has changed the document's file.
func (sh *Shell) watchFile() {
	doc := sh.s.Document()
	if sh.s.WatchPast(); !doc.NewlyChangedOnDisk() {
		return
	}
	sh.banner.show(doc.Title()+" has been changed by something else.",
		parts.Choice{Label: "Reload", Do: sh.reload}, parts.Choice{Label: "Keep what I have", Do: func() {
			doc.KeepOverDisk()
			sh.banner.hide()
		}})
}

func (sh *Shell) reload() {
	doc := sh.s.Document()
	if !doc.Dirty() {
		sh.openFile(doc.Sources()...)
		return
	}
	sh.s.Confirm("Reload the file?", "Your unsaved changes to "+doc.Title()+" are lost.", "Reload", func() { sh.openFile(doc.Sources()...) })
}

func (sh *Shell) recent() []string { return sh.app.Preferences().StringList(recentKey) }

func (sh *Shell) remember(paths ...string) {
	if len(paths) == 0 {
		return
	}
	entry := strings.Join(paths, pathSeparator)
	if recent := sh.recent(); len(recent) == 0 || recent[0] != entry {
		recent = append([]string{entry}, slices.DeleteFunc(slices.Clone(recent), func(old string) bool { return old == entry })...)
		sh.app.Preferences().SetStringList(recentKey, recent[:min(len(recent), recentFiles)])
		sh.buildMenus()
	}
	sh.app.Preferences().SetString(folderKey, filepath.Dir(paths[0]))
}

// offerRecovery asks about the newest work left unsaved, and then about the next unless it is recovered.
func (sh *Shell) offerRecovery(orphans []document.Orphan) {
	if len(orphans) == 0 {
		return
	}
	o := orphans[0]
	next := func() { sh.offerRecovery(orphans[1:]) }
	sh.ask("Recover unsaved work?", "Eventour ended before your changes to "+o.Title+" were saved. They are from "+o.Time.Format("2 January 2006 at 15:04")+".",
		parts.Choice{Label: "Discard", Do: func() {
			if !sh.s.Fail("Could not discard the work", o.Discard()) {
				next()
			}
		}},
		parts.Choice{Label: "Later", Do: next},
		parts.Choice{Label: "Recover", Do: func() { sh.guard(func() { sh.recover(o) }) }})
}

func (sh *Shell) recover(o document.Orphan) {
	sh.opening.Drop()
	if doc, err := sh.keeper.Recover(context.Background(), o); !sh.s.Fail("Could not recover the work", err) {
		sh.show(doc)
	}
}
