package running

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"eventour/app/document"
	"eventour/app/format"
	"eventour/app/history"
	"eventour/app/run"
	"eventour/ui/internal/grid"
	"eventour/ui/internal/parts"
	"eventour/ui/internal/picker"
	"eventour/ui/internal/session"
)

// A system is what tests are run against.
type system string

const (
	adapter    system = ""
	ownModel   system = "model"
	otherModel system = "other"
	byHand     system = "hand"
	ownCode    system = "code"
)

var systemLabels = map[system]string{adapter: "through my adapter", ownModel: "against the model itself", otherModel: "against another model", byHand: "by hand",
	ownCode: "as Go tests"}

// settings say how to run, as they were typed. They are the user's preferences and never part of a project, so that a
// file from someone else cannot suggest a command.
type settings struct {
	Against                                            system
	Command, Model, Folder, Timeout, Jobs, Budget, Fit string
	Explore                                            string
	NoShrink, FailFast                                 bool
	Build, Tester                                      string
	// Notes are for the runs of one sitting.
	Notes string `json:"-"`
}

// sharedSettings is the preference in which the last release kept one command for all projects. With a store's key
// after it, it names a project's own.
const sharedSettings = "run"

// loadSettings gives none to a document without a file, since nothing tells it from another of the same title.
func (t *tab) loadSettings() (s settings) {
	preferences := fyne.CurrentApp().Preferences()
	if preferences.String(sharedSettings) != "" {
		preferences.RemoveValue(sharedSettings)
	}
	if t.s.Document().Source() != "" {
		_ = json.Unmarshal([]byte(preferences.String(sharedSettings+"-"+t.store.Key())), &s) // there may be none
	}
	return s
}

func (t *tab) saveSettings() {
	if t.s.Document().Source() != "" {
		text, _ := json.Marshal(t.settings) // strings always marshal
		fyne.CurrentApp().Preferences().SetString(sharedSettings+"-"+t.store.Key(), string(text))
	}
}

func (t *tab) change(set func(*settings)) {
	set(&t.settings)
	t.saveSettings()
	t.update()
}

// home is where an adapter runs unless the settings say otherwise: beside the open file, or else in the working folder.
func home(doc *document.Document) string {
	folder, _ := filepath.Abs(filepath.Dir(doc.Source())) // without a working folder, starting the adapter says so
	return folder
}

// options reads all but the command.
func (s settings) options(doc *document.Document) (program *run.Adapter, o run.Options, err error) {
	if program = (&run.Adapter{Dir: s.Folder}); !filepath.IsAbs(s.Folder) {
		program.Dir = filepath.Join(home(doc), s.Folder)
	}
	if program.Timeout, err = run.ParseTime(cmp.Or(s.Timeout, run.DefaultTimeout.String())); err != nil {
		return nil, o, err
	}
	if o.Jobs, err = strconv.Atoi(cmp.Or(s.Jobs, "1")); err != nil || o.Jobs < 1 {
		return nil, o, fmt.Errorf("%q is not a number of adapters; give 1 or more", s.Jobs)
	}
	if _, err = run.ParseTime(cmp.Or(s.Fit, defaultFit)); err != nil {
		return nil, o, err
	}
	if o.Explore, err = run.ParseTime(s.Explore); err != nil && s.Explore != "" {
		return nil, o, err
	}
	o.NoShrink, o.FailFast = s.NoShrink, s.FailFast
	o.Budget, err = run.ParseBudget(s.Budget)
	return program, o, err
}

func (t *tab) showOptions() {
	var dialog *parts.Dialog
	typed, rows, trouble := t.settings, container.New(layout.NewFormLayout()), parts.Line("")
	trouble.Importance = widget.DangerImportance
	accept := func() {
		if _, _, err := typed.options(t.s.Document()); err != nil {
			trouble.SetText(session.Sentence(err))
			return
		}
		dialog.Close()
		t.change(func(s *settings) { *s = typed })
	}
	add := func(name, blank, hint string, value *string) *parts.Entry {
		entry := parts.NewEntry(blank, 1)
		entry.Text, entry.OnSubmitted = *value, func(string) { accept() }
		entry.OnChanged = func(text string) { *value = strings.TrimSpace(text) }
		entry.OnKey = func(key fyne.KeyName) bool { return dialog.Escape(key) }
		if rows.Add(widget.NewLabel(name)); hint == "" {
			rows.Add(entry)
		} else {
			rows.Add(container.NewBorder(nil, nil, container.New(parts.Width(110), entry), nil, grid.Caption(hint)))
		}
		return entry
	}
	first := add("Build", "The version of the system that you test", "", &typed.Build)
	add("Tester", history.Tester(), "", &typed.Tester)
	add("Notes", "", "", &typed.Notes)
	add("Time to fit", defaultFit, "For the choice “what fits”, which covers the critical steps first.", &typed.Fit)
	code := t.against() == ownCode
	if code {
		add("Timeout", "10m", "How long one test may take.", &typed.Timeout)
		add("Jobs", "1", "Tests side by side. They must then share no files or ports.", &typed.Jobs)
	} else {
		add("Folder to run in", home(t.s.Document()), "", &typed.Folder)
		add("Timeout", run.DefaultTimeout.String(), "How long the adapter may take over one answer, such as 2m.", &typed.Timeout)
		add("Jobs", "1", "Adapters side by side. Each needs a system of its own.", &typed.Jobs)
	}
	add("Budget", "none", "A time, such as 10m, or a number of tests. The rest are skipped.", &typed.Budget)
	checks := container.NewHBox(&widget.Check{Text: "Stop at the first failure", Checked: typed.FailFast, OnChanged: func(on bool) { typed.FailFast = on }})
	if !code {
		add("Explore", "no", "How long to go on with random walks after the tests, such as 1m.", &typed.Explore)
		checks.Add(&widget.Check{Text: "Shrink failures", Checked: !typed.NoShrink, OnChanged: func(on bool) { typed.NoShrink = !on }})
	}
	rows.Add(layout.NewSpacer())
	rows.Add(checks)
	note := parts.Hint("The build, the tester and the notes go into the history. The rest and the command stay on this computer.")
	dialog = parts.ShowDialog(t.s.Window.Canvas(), "Options for the run", container.NewVBox(rows, note, trouble), fyne.NewSize(680, 0),
		parts.Choice{Label: "Cancel"}, parts.Choice{Label: "OK", Do: accept, Stay: true})
	t.s.Window.Canvas().Focus(first)
}

func (t *tab) chooseModel(chosen func()) {
	t.s.Pick(picker.Request{Title: "Choose the model to run against", Kinds: []picker.Kind{picker.Any("Models", format.ReadsModels)}}, func(path string, _ int) {
		t.change(func(s *settings) { s.Model = path })
		chosen()
	})
}
