package shell

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"eventour/esg"
	"eventour/ui/internal/parts"
	"eventour/ui/internal/problems"
	"eventour/ui/internal/session"
)

// A workspace is what the window shows of a document: the toolbar, and one of the four areas.
type workspace struct {
	sh              *Shell
	content, centre *fyne.Container

	area    session.Area
	buttons map[session.Area]*parts.Tab
	model   *modelArea
	// results are the other three areas.
	results map[session.Area]*resultArea
	// diagramHidden gives their tabs the diagram's room.
	diagramHidden bool
	// fresh is true from opening a document until it has been checked.
	fresh bool
}

func (sh *Shell) newWorkspace() *workspace {
	s := sh.s
	w := &workspace{sh: sh, centre: container.NewStack(), buttons: map[session.Area]*parts.Tab{}, results: map[session.Area]*resultArea{}}
	w.diagramHidden = sh.app.Preferences().Bool(diagramHiddenKey)
	w.model = w.newModelArea()
	for _, area := range session.Areas[1:] {
		w.results[area] = w.newResultArea(area)
	}
	w.content = container.New(column{tall: 3}, w.newToolbar(), widget.NewSeparator(), sh.banner.content, w.centre)
	sh.banner.parent = w.content
	sh.editor.BeforeEdit = func() { w.showArea(session.ModelArea) }

	sh.editor.ShowInspector = w.model.focus(func(fyne.Canvas) {})

	s.On(session.Opened, w.opened)
	s.On(session.Filed, w.remember)
	s.On(session.Checked, func() {
		if found := s.Problems(); w.fresh && len(found) > 0 && found[0].Severity == esg.Error && !sh.editor.Blank() {
			w.fresh = false
			w.showTab(problems.Title)
		}
	})
	s.On(session.Analysed, func() { w.fresh = w.fresh && s.Analysis() == nil && (s.Err() == nil || len(s.Problems()) == 0) })
	return w
}

// viewsIn lists the tabs of an area.
func (w *workspace) viewsIn(area session.Area) []*session.View {
	return slices.DeleteFunc(slices.Clone(w.sh.s.Tabs), func(v *session.View) bool { return v.In != area })
}

// opened goes to where the file was left, or else to the start of the work. It turns to the problems if there are errors.
func (w *workspace) opened() {
	w.leave()
	w.fresh, w.model.drawerOpen, w.model.alone = true, false, false
	if !w.sh.editor.Active {
		return
	}
	for _, r := range w.results {
		r.tabs.at = 0
	}
	for _, entry := range w.sh.app.Preferences().StringList(placesKey) {
		if title, name, _ := strings.Cut(entry, "\t"); name == w.documentName() && title != "" {
			w.showTab(title)
		}
	}
	if w.area == "" && w.sh.s.Project() == nil {
		w.showArea(session.TestsArea)
	} else if w.area == "" {
		w.showArea(session.ModelArea)
	}
}

// documentName tells documents apart from one visit to the next. A new project has none.
func (w *workspace) documentName() string {
	doc := w.sh.s.Document()
	if doc.Source() != "" {
		return doc.Source()
	}
	if w.sh.editor.Blank() {
		return ""
	}
	return doc.Project().Name
}

// remember notes the tab in view for the document, or that it is left in the model.
func (w *workspace) remember() {
	const most = 30
	name, preferences := w.documentName(), w.sh.app.Preferences()
	entries := slices.DeleteFunc(slices.Clone(preferences.StringList(placesKey)), func(entry string) bool { return strings.HasSuffix(entry, "\t"+name) })
	if r := w.results[w.area]; r != nil && r.tabs.current() != nil && name != "" {
		entries = slices.Insert(entries, 0, r.tabs.current().Title+"\t"+name)
	}
	preferences.SetStringList(placesKey, entries[:min(len(entries), most)])
}

// leave takes the area in view away.
func (w *workspace) leave() {
	w.sh.finishEditing()
	w.sh.Window.Canvas().Unfocus()
	w.model.hide()
	for _, r := range w.results {
		r.tabs.hide()
	}
	w.area = ""
}

// showArea goes to an area, as it was left. An imported suite has no model to go to.
func (w *workspace) showArea(area session.Area) {
	if area == w.area || area == session.ModelArea && w.sh.s.Project() == nil {
		return
	}
	w.leave()
	w.area = area
	for other, button := range w.buttons {
		button.SetChosen(other == area)
	}
	w.sh.editor.SetReadOnly(area != session.ModelArea)
	if r := w.results[area]; r != nil {
		w.setCentre(r.content)
		r.show(r.tabs.at)
	} else {
		w.setCentre(w.model.content)
		w.model.arrange()
	}
	w.remember()
	w.sh.updateMenus()
}

func (w *workspace) setCentre(o fyne.CanvasObject) {
	w.centre.Objects = []fyne.CanvasObject{o}
	// The theme may have changed while it was away.
	w.centre.Refresh()
}

// showTab brings a tab or an inspector into view, in whichever area it is.
func (w *workspace) showTab(title string) {
	for area, r := range w.results {
		if at := r.tabs.index(title); at >= 0 {
			if area != w.area {
				r.tabs.at = at
				w.showArea(area)
			} else if at != r.tabs.at {
				w.sh.Window.Canvas().Unfocus()
				r.show(at)
				w.remember()
			}
			return
		}
	}
	if w.showArea(session.ModelArea); w.area == session.ModelArea {
		w.model.showTab(title)
	}
}

// enter goes to an area and gives it the keyboard. From within the area, it goes to the next tab.
func (w *workspace) enter(area session.Area) {
	if r := w.results[area]; r != nil && area == w.area && len(r.tabs.views) > 1 {
		w.showTab(r.tabs.views[(r.tabs.at+1)%len(r.tabs.views)].Title)
	}
	w.showArea(area)
	w.focus()
}

// enterTab shows a tab and gives it the keyboard.
func (w *workspace) enterTab(title string) {
	if w.showTab(title); w.area == session.ModelArea {
		w.model.drawer.into.FocusNext(w.sh.Window.Canvas())
	} else {
		w.focus()
	}
}

// focus gives the keyboard to the area in view, unless a panel has taken it.
func (w *workspace) focus() {
	if r := w.results[w.area]; r == nil {
		w.sh.editor.Canvas.Focus()
	} else if c := w.sh.Window.Canvas(); c.Focused() == nil {
		r.tabs.into.FocusNext(c)
	}
}

// diagramInView reports whether the diagram is on the screen.
func (w *workspace) diagramInView() bool {
	r := w.results[w.area]
	return w.area == session.ModelArea || r != nil && r.hasDiagram(r.tabs.current())
}

// toggleRoom gives the whole area to what matters most in it, or shares it again: in the model that is the diagram,
// and elsewhere the tab.
func (w *workspace) toggleRoom() {
	if r := w.results[w.area]; r != nil {
		w.diagramHidden = !w.diagramHidden
		w.sh.app.Preferences().SetBool(diagramHiddenKey, w.diagramHidden)
		w.sh.Window.Canvas().Unfocus()
		r.show(r.tabs.at)
	} else {
		w.model.alone = !w.model.alone
		w.model.arrange()
	}
	w.focus()
}
