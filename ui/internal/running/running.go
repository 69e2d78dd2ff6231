// Package running is the Run tab: running tests through an adapter, against a model or by hand, and what came of it.
package running

import (
	"path/filepath"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"eventour/app/format/export"
	"eventour/app/store"
	"eventour/ui/internal/grid"
	"eventour/ui/internal/parts"
	"eventour/ui/internal/session"
)

const title = "Run"

type tab struct {
	s    *session.Session
	view *session.View
	// store is the document's, and changes when it is saved under another name.
	store    store.Settings
	settings settings
	// scope is the tester's choice of tests, and offered what the menu lists.
	scope    scope
	offered  []scope
	recorded recorded
	// live is the run under way, or nil.
	live *live
	// read is the latest results that came from files, and files names those.
	read  *session.Results
	files []string

	bar     bar
	outcome outcome
	fault   fault
	hand    hand

	automatic fyne.CanvasObject
	root      *fyne.Container
}

// bar is the toolbar.
type bar struct {
	run, options, read, export, other, resume *widget.Button
	scope, against                            *grid.Menu
	command                                   *parts.Entry
	hint                                      *widget.Label
	progress                                  *widget.ProgressBar
	content                                   *fyne.Container
}

// Install adds the tab and its commands.
func Install(s *session.Session) { install(s) }

func install(s *session.Session) *tab {
	t := &tab{s: s}
	s.On(session.Opened, func() {
		t.store = s.Document().Settings()
		t.settings, t.scope, t.live, t.fault = t.loadSettings(), theSample, nil, fault{}
		t.findKept()
	})
	s.On(session.Filed, func() {
		from := t.store
		if t.store = s.Document().Settings(); t.store != from {
			t.saveSettings()
			t.followDocument()
		}
	})
	s.On(session.Recorded, t.bringOver)
	s.On(session.Ran, t.locateFault)
	s.On(session.Working, func() {
		if t.live != nil && t.view.Visible() {
			t.bar.progress.Refresh()
		}
	})
	s.On(session.Analysed, t.rematch)
	t.view = s.AddTab(session.Panel{
		Title: title, In: session.RunArea, Build: t.build, Refresh: t.refresh, Topics: session.Analysed | session.Sampled | session.Ran | session.TestsSelected,
		Shown: func(shown bool) {
			if t.light(); shown && t.hand.active {
				s.Post(t.focusKeys)
			}
		},
		Alarm: true,
		Count: func() int {
			tally := export.Count(s.Tested().Results)
			return tally.Failed + tally.Errors
		},
	})
	idle := func() bool { return t.live == nil && !t.hand.active }
	s.AddCommand(session.Command{Menu: session.FileMenu, Label: "Export results…", Do: t.export, Enabled: func() bool { return s.Results() != nil }})
	s.AddCommand(session.Command{Menu: session.TestsMenu, Label: "Run by hand", Enabled: idle, Do: func() {
		s.ShowTab(title)
		t.change(func(s *settings) { s.Against = byHand })
		t.runOrStop()
	}})
	s.AddCommand(session.Command{Menu: session.TestsMenu, Label: "Read results…", Do: t.readResults, Enabled: idle})
	s.AddCommand(session.Command{Menu: session.TestsMenu, Label: "Resume a saved run by hand…", Do: t.openSaved, Enabled: idle})
	s.AddCommand(session.Command{Menu: session.TestsMenu, Label: "Run the selected tests…", OnTests: true, Do: t.offerSelection,
		Enabled: func() bool { return idle() && len(s.SelectedTests()) > 0 }})
	return t
}

func (t *tab) build() fyne.CanvasObject {
	b := &t.bar
	b.run = widget.NewButton("", t.runOrStop)
	b.scope = grid.NewMenu(t.chooseScope)
	b.against = grid.NewMenu(func(position int) {
		t.change(func(s *settings) { s.Against = t.systems()[position] })
	})
	b.command = parts.NewEntry("The adapter's command, such as: python3 adapter.py", 1)
	b.command.OnChanged = func(text string) { t.change(func(s *settings) { s.Command = text }) }
	// Enter leads to the button and starts nothing itself.
	b.command.OnSubmitted = func(string) { t.s.Window.Canvas().Focus(b.run) }
	b.hint, b.progress = grid.Caption(""), widget.NewProgressBar()
	b.progress.TextFormatter = func() string { return t.live.String() }
	b.other = widget.NewButtonWithIcon("Choose…", theme.FolderOpenIcon(), func() { t.chooseModel(func() {}) })
	b.resume = &widget.Button{Icon: theme.HistoryIcon(), OnTapped: t.resume}
	b.options = widget.NewButtonWithIcon("Options…", theme.SettingsIcon(), t.showOptions)
	b.read = widget.NewButtonWithIcon("Read results…", theme.UploadIcon(), t.readResults)
	b.export = widget.NewButtonWithIcon("Export…", theme.DownloadIcon(), t.export)
	b.content = grid.Toolbar(container.NewHBox(container.New(parts.Width(80), b.run), b.scope, b.against, b.other),
		container.NewStack(b.command, b.hint, b.progress),
		container.NewHBox(b.options, b.resume, widget.NewSeparator(), b.read, b.export))
	t.automatic = container.NewBorder(b.content, nil, nil, nil, t.buildOutcome())
	t.root = container.NewStack(t.automatic, t.buildHand())
	return t.root
}

// update is refresh for a change that the session does not announce.
func (t *tab) update() {
	if t.view.Visible() {
		t.refresh()
	}
}

func (t *tab) refresh() {
	if t.automatic.Visible() == t.hand.active || t.hand.content.Visible() != t.hand.active {
		parts.SetVisible(t.automatic, !t.hand.active)
		parts.SetVisible(t.hand.content, t.hand.active)
		t.root.Refresh()
	}
	if t.hand.active {
		t.fillHand()
	} else {
		t.fillBar()
		t.fillOutcome()
	}
	t.light()
}

// systems lists what tests can be run against. A suite that was opened has no model of its own.
func (t *tab) systems() []system {
	if t.s.Document().Code != nil {
		return []system{ownCode}
	}
	if t.s.Project() == nil {
		return []system{adapter, otherModel, byHand}
	}
	return []system{adapter, ownModel, otherModel, byHand}
}

func (t *tab) against() system {
	if systems := t.systems(); !slices.Contains(systems, t.settings.Against) {
		return systems[0]
	}
	return t.settings.Against
}

func (t *tab) fillBar() {
	b, against, idle := &t.bar, t.against(), t.live == nil
	t.fillScope()
	var labels []string
	position := 0
	for i, s := range t.systems() {
		if labels = append(labels, systemLabels[s]); s == against {
			position = i
		}
	}
	b.against.Fill(position, labels...)
	b.command.Fill(t.settings.Command)
	b.hint.Text = t.hint()
	if b.run.Text, b.run.Icon, b.run.Importance = "Run", theme.MediaPlayIcon(), widget.HighImportance; !idle {
		b.run.Text, b.run.Icon, b.run.Importance = "Stop", theme.MediaStopIcon(), widget.DangerImportance
		b.progress.Value = t.live.share()
	}
	if b.options.Text = "Options…"; t.settings.Budget != "" {
		b.options.Text = "Budget " + parts.Shorten(t.settings.Budget, 12) + "…"
	}
	if b.resume.Text = "Resume the run by hand"; t.hand.run != nil && t.hand.run.Done() {
		b.resume.Text = "Last run by hand"
	}
	parts.SetVisible(b.command, idle && against == adapter)
	parts.SetVisible(b.hint, idle && against != adapter)
	parts.SetVisible(b.progress, !idle)
	parts.SetVisible(b.other, against == otherModel)
	parts.SetVisible(b.resume, idle && t.hand.run != nil)
	for _, w := range []fyne.Disableable{b.scope, b.against, b.other, b.options, b.read} {
		parts.SetEnabled(w, idle)
	}
	parts.SetEnabled(b.export, idle && t.s.Results() != nil)
	b.content.Refresh()
}

func (t *tab) hint() string {
	switch against := t.against(); {
	case against == ownModel:
		return "To try a run: the model stands in for the system."
	case against == ownCode:
		return "Run builds the tests, and runs the code in this folder."
	case against == byHand:
		return "You are shown one step at a time, and mark it."
	case t.settings.Model == "":
		return "Such as an earlier version, or one with a fault put in."
	}
	return parts.OneLine(filepath.Base(t.settings.Model)) + " stands in for the system."
}
