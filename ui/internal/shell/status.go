package shell

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"eventour/app"
	"eventour/app/model"
	"eventour/esg"
	"eventour/ui/internal/grid"
	"eventour/ui/internal/parts"
	"eventour/ui/internal/problems"
	"eventour/ui/internal/session"
)

// patience is how long a job runs before the status line shows it, so that quick ones do not flicker.
const patience = 300 * time.Millisecond

// mostGaps is how many of a suite's gaps a dialog lists.
const mostGaps = 100

// status is the bottom line: what the suite guarantees, and the work under way.
type status struct {
	s       *session.Session
	content fyne.CanvasObject
	row     *fyne.Container

	icon        *widget.Icon
	text, stage *widget.Label
	bar         *widget.ProgressBar
	work        *fyne.Container

	more *widget.Hyperlink

	active bool
	advice string
	// whole is the text before it is fitted to the line.
	whole   string
	waiting bool
}

func newStatus(s *session.Session) *status {
	st := &status{s: s, icon: widget.NewIcon(nil), text: parts.Line(""), stage: widget.NewLabel(""), bar: widget.NewProgressBar()}
	cancel := &widget.Button{Text: "Cancel", Icon: theme.CancelIcon(), Importance: widget.LowImportance, OnTapped: st.cancel}
	st.work = container.NewHBox(st.stage, container.New(parts.Width(140), st.bar), cancel)
	st.work.Hide()
	st.more = &widget.Hyperlink{Text: "More…", OnTapped: st.explain}
	st.more.Hide()
	st.row = container.NewBorder(nil, nil, container.NewHBox(container.New(parts.Width(2), container.NewStack()), st.icon), st.work,
		container.New(sentences{st}, st.text, newTapArea(st.explain), st.more))
	// This keeps the line as high while the button for cancelling is away.
	height := container.NewGridWrap(fyne.NewSize(0, cancel.MinSize().Height))
	st.content = container.NewStack(parts.NewFill(theme.ColorNameHeaderBackground, 0), height, st.row)
	s.On(session.Analysed|session.Checked, st.showGuarantee)
	s.On(session.Working, st.showWork)
	return st
}

// advise shows a line in place of the guarantee, until it is given "".
func (st *status) advise(text string) {
	st.advice = text
	st.showGuarantee()
}

func (st *status) showGuarantee() {
	icon, text, importance := st.guarantee()
	if text != st.whole || importance != st.text.Importance {
		st.whole, st.text.Importance = text, importance
		st.icon.SetResource(icon)
		st.row.Refresh()
	}
}

// sentences is the layout that shows as many whole sentences of the status as fit, or else clauses,
// and then a link to the rest.
type sentences struct{ *status }

func (l sentences) MinSize([]fyne.CanvasObject) fyne.Size { return l.text.MinSize() }

func (l sentences) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	width := func(text string) float32 {
		return fyne.MeasureText(text, theme.TextSize(), fyne.TextStyle{}).Width + 2*theme.InnerPadding() + 2
	}
	const longest = 600 // bytes, which no screen shows on a line
	text, room := l.whole, size.Width
	if l.more.Hidden = l.advice != "" || len(text) < longest && width(text) <= room; !l.more.Hidden {
		room -= l.more.MinSize().Width
		for _, end := range []string{". ", "; ", ", "} {
			for (len(text) >= longest || width(text) > room) && strings.Contains(text, end) {
				text = text[:strings.LastIndex(text, end)+1]
			}
		}
		room = min(room, width(text))
	}
	l.text.Text = text
	l.text.Resize(fyne.NewSize(room, size.Height))
	l.text.Refresh()
	objects[1].Resize(size)
	l.more.Move(fyne.NewPos(room-theme.InnerPadding(), 0))
	l.more.Resize(l.more.MinSize())
}

func (st *status) guarantee() (fyne.Resource, string, widget.Importance) {
	switch a := st.s.Analysis(); {
	case st.advice != "":
		return theme.InfoIcon(), st.advice, widget.MediumImportance
	case !st.active:
		return nil, "", widget.MediumImportance
	case st.firstError() != "":
		return problems.Icon(esg.Error), st.firstError(), widget.MediumImportance
	case st.s.Err() != nil:
		return theme.NewWarningThemedResource(theme.WarningIcon()), parts.OneLine(st.s.Why()), widget.MediumImportance
	case a == nil:
		return theme.HistoryIcon(), st.s.Why(), widget.LowImportance
	default:
		text := cmp.Or(a.Suite.Guarantee, fmt.Sprintf("%s. Without a model, nothing is known of what they cover.", grid.Count(len(a.Suite.Tests), "imported test")))
		if st.s.Stale() {
			return theme.HistoryIcon(), "Out of date; working it out again. " + text, widget.LowImportance
		}
		if len(a.Suite.Gaps) > 0 {
			return theme.NewWarningThemedResource(theme.WarningIcon()), text, widget.MediumImportance
		}
		return theme.NewSuccessThemedResource(theme.ConfirmIcon()), text, widget.MediumImportance
	}
}

// firstError says what to mend first, while errors keep the model from giving tests.
func (st *status) firstError() string {
	found := st.s.Problems()
	if _, invalid := errors.AsType[*model.InvalidError](st.s.Err()); !invalid || len(found) == 0 || found[0].Severity != esg.Error {
		return ""
	}
	return parts.OneLine("No tests yet. " + found[0].Message + " " + found[0].Remedy)
}

// explain gives the guarantee in full, since the line may cut it short, and what it leaves out.
func (st *status) explain() {
	if !st.active {
		return
	} else if st.firstError() != "" {
		st.s.ShowTab(problems.Title)
		return
	}
	st.s.WhenReady(func(a *app.Analysis) {
		_, text, _ := st.guarantee()
		if gaps := a.Suite.Gaps; len(gaps) > 0 {
			text += "\n\nLeft out:\n" + strings.Join(gaps[:min(len(gaps), mostGaps)], "\n")
			if len(gaps) > mostGaps {
				text += fmt.Sprintf("\nand %d more, which the suite lists when exported as JSON or Markdown.", len(gaps)-mostGaps)
			}
		}
		st.s.Tell("What the suite guarantees", text)
	})
}

// A tapArea makes what lies under it clickable.
type tapArea struct {
	widget.Icon
	tapped func()
}

func newTapArea(tapped func()) *tapArea {
	a := &tapArea{tapped: tapped}
	a.ExtendBaseWidget(a)
	return a
}

func (a *tapArea) Tapped(*fyne.PointEvent) { a.tapped() }

// shown returns the newest job that has run long enough to be shown, or nil.
func (st *status) shown() (job *session.Job) {
	for _, j := range st.s.Jobs() {
		if time.Since(j.Started) >= patience {
			job = j
		}
	}
	return job
}

func (st *status) cancel() { st.shown().Cancel() }

func (st *status) showWork() {
	job := st.shown()
	if jobs := st.s.Jobs(); len(jobs) > 0 && job != jobs[len(jobs)-1] && !st.waiting {
		st.waiting = true
		time.AfterFunc(patience, func() {
			st.s.Post(func() {
				st.waiting = false
				st.showWork()
			})
		})
	}
	if job == nil && !st.work.Visible() {
		return
	}
	if parts.SetVisible(st.work, job != nil); job != nil {
		stage, done, total := job.Progress()
		st.stage.Text = parts.Shorten(cmp.Or(stage, job.Title), 48) + "…"
		st.bar.Value = float64(done) / float64(max(total, 1))
		parts.SetVisible(st.work.Objects[1], total > 0)
	}
	st.row.Refresh()
}
