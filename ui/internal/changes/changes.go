// Package changes is the Changes tab: what differs from an earlier version of the model, and the old suite brought up
// to date with it, to review and accept.
package changes

import (
	"context"
	"errors"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"eventour/app/augment"
	"eventour/app/compare"
	"eventour/app/model"
	"eventour/app/project"
	"eventour/ui/internal/grid"
	"eventour/ui/internal/parts"
	"eventour/ui/internal/session"
)

const title = "Changes"

type tab struct {
	s    *session.Session
	view *session.View
	state
	shelf shelf

	version, suite, results *source
	pages                   *grid.Pages
	tables                  [pageCount]*grid.Table
	buttons                 [pageCount]*widget.Button
	frame                   *grid.Frame
	summary                 *widget.Label
	progress                *widget.ProgressBar
	accept, export          *widget.Button
}

// state is what the tab knows of one document.
type state struct {
	choice choice
	// opened is the project as it was opened, or nil.
	opened *project.Project
	// asked is what the latest work was started for. It gives diff first, and then made or err.
	asked request
	job   *session.Job
	diff  *compare.Diff
	made  *augment.Augmentation
	err   error
	// comparing says that diff is of an earlier project, and accepted that the session has the suite of made.
	comparing, accepted bool
}

// Install adds the tab and its commands.
func Install(s *session.Session) {
	install(s, func() string { return fyne.CurrentApp().Storage().RootURI().Path() })
}

func install(s *session.Session, folder func() string) *tab {
	t := &tab{s: s, shelf: shelf{root: folder}}
	s.On(session.Opened, func() {
		t.state = state{opened: s.Document().Saved()}
		t.findKept()
	})
	s.On(session.Filed, t.followDocument)
	s.On(session.Analysed, t.followSession)
	t.view = s.AddTab(session.Panel{
		Title: title, Build: t.build, Refresh: t.refresh, Shown: t.shown,
		Topics: session.Edited | session.Filed | session.Analysed | session.Ran,
	})
	s.On(session.Working, t.showProgress)
	s.AddCommand(session.Command{Menu: session.ModelMenu, Label: "Compare with an earlier version…", Do: t.pickVersion,
		Enabled: func() bool { return s.Project() != nil }})
	s.AddCommand(session.Command{Menu: session.TestsMenu, Label: "Forget the accepted suite…", Do: t.forget,
		Enabled: func() bool { _, ok := t.keptSuite(); return ok }})
	return t
}

func (t *tab) build() fyne.CanvasObject {
	t.version = newSource("Earlier file…", t.pickVersion)
	t.suite = newSource("Suite file…", t.pickSuite)
	t.results = newSource("Results file…", t.pickResults)
	t.accept = &widget.Button{Text: "Accept", Icon: theme.ConfirmIcon(), Importance: widget.HighImportance, OnTapped: t.acceptSuite}
	t.export = widget.NewButtonWithIcon("Export…", theme.DownloadIcon(), t.exportSuite)
	t.summary, t.progress = parts.Line(""), widget.NewProgressBar()
	t.buildPages()
	t.frame = grid.NewFrame(t.pages.Content)
	toolbar := grid.Toolbar(container.NewHBox(t.version, t.suite, t.results), widget.NewLabel(""), container.NewHBox(t.pages.Buttons, t.export, t.accept))
	return container.NewBorder(toolbar, container.NewStack(t.summary, t.progress), nil, nil, t.frame)
}

// shown takes the marks away with the tab. They come back with its refresh, once its tables are filled.
func (t *tab) shown(shown bool) {
	if !shown {
		t.mark()
	}
}

func (t *tab) refresh() {
	if !t.accepted {
		t.start()
	}
	t.show()
}

func (t *tab) show() {
	if !t.view.Visible() {
		return
	}
	t.fillSources()
	t.fillPages()
	t.frame.Set(t.message(), "")
	ready := t.made != nil && t.job == nil
	parts.SetEnabled(t.export, ready)
	parts.SetEnabled(t.accept, ready && !t.accepted)
	t.accept.SetText(map[bool]string{false: "Accept", true: "Accepted"}[t.accepted])
	t.summary.Importance = widget.MediumImportance
	switch {
	case t.diff == nil:
		t.summary.SetText("")
	case t.err != nil:
		t.summary.Importance = widget.WarningImportance
		t.summary.SetText(t.trouble())
	case ready:
		standing := map[bool]string{false: "If you accept: ", true: "Accepted: "}[t.accepted]
		t.summary.SetText(strings.TrimSpace(standing + t.made.Summary() + " " + t.made.Mutation.String()))
	default:
		t.summary.SetText("Bringing the suite up to date…")
	}
	t.showProgress()
	t.mark()
}

// message returns what stands in place of the tables, or "".
func (t *tab) message() string {
	switch {
	case t.s.Project() == nil:
		return "An imported suite has no model to compare. Open the model, and choose this suite here."
	case t.asked.old.Project == nil:
		return "There is no saved version to compare with. Choose an earlier file."
	case t.diff == nil && t.err != nil:
		return t.trouble()
	case t.diff == nil:
		return "Comparing…"
	}
	return ""
}

func (t *tab) trouble() string {
	if _, invalid := errors.AsType[*model.InvalidError](t.err); invalid {
		return "The suite cannot be brought up to date until the model's errors are mended. " + t.err.Error()
	} else if errors.Is(t.err, context.Canceled) {
		return "Cancelled. Tests > Work out again (Ctrl+R) starts afresh."
	}
	return session.Sentence(t.err)
}

// showProgress puts a bar in place of the summary while the search can count its steps.
func (t *tab) showProgress() {
	if !t.view.Visible() {
		return
	}
	var stage string
	var done, total int
	if t.job != nil {
		stage, done, total = t.job.Progress()
	}
	parts.SetVisible(t.progress, total > 0)
	parts.SetVisible(t.summary, total == 0)
	if total > 0 {
		t.progress.TextFormatter = func() string { return stage + ": " + grid.Int(done).Text + " of " + grid.Int(total).Text }
		t.progress.SetValue(float64(done) / float64(total))
	}
}
