package tests

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"eventour/app"
	"eventour/app/format/export"
	"eventour/prioritize/suite"
	"eventour/ui/internal/grid"
	"eventour/ui/internal/parts"
	"eventour/ui/internal/session"
)

// The pages beside the list.
const (
	stepsPage = iota
	rankPage
	budgetPage
	gapsPage
)

// A detail is what stands beside the list: the chosen test's steps and score, the budget and the gaps.
type detail struct {
	pages *grid.Pages
	// heading has the title, and remark what to know before the steps or how the test went.
	heading, caption, remark, why, variables *widget.Label
	content, variablesBar                    *fyne.Container
	// test is the chosen one, or nil.
	test *suite.Test

	steps, score        *grid.Table
	stepsFrame          *grid.Frame
	stepping            *fyne.Container
	back, next, animate *widget.Button
	shares              []app.Share

	gaps       *widget.Label
	gapsButton *widget.Button
}

func (t *tab) buildDetail() fyne.CanvasObject {
	d := &t.detail
	d.pages, d.caption, d.steps, d.score, d.gaps = grid.NewPages(), grid.Caption(""), grid.NewTable(), grid.NewTable(), parts.Paragraph("")
	d.stepsFrame = grid.NewFrame(d.steps)
	d.steps.OnSelected, d.steps.OnKey, d.steps.Empty = func(int) { t.showStep() }, t.stepKey, "This test has no steps."
	d.score.OnSelected = func(row int) {
		if row != grid.None {
			grid.RevealEvent(t.s, t.a, d.shares[row].Event)
		}
	}
	d.back = &widget.Button{Icon: theme.NavigateBackIcon(), OnTapped: func() { t.stepBy(-1) }}
	d.next = &widget.Button{Text: "Step", Icon: theme.NavigateNextIcon(), IconPlacement: widget.ButtonIconTrailingText, OnTapped: func() { t.stepBy(1) }}
	d.animate = widget.NewButtonWithIcon("Animate", theme.MediaPlayIcon(), t.animate)
	d.stepping = container.NewHBox(d.animate, d.back, d.next)
	d.heading, d.remark, d.why = parts.Paragraph(""), parts.Paragraph(""), parts.Paragraph("")
	d.variables = parts.Paragraph("")
	d.variablesBar = container.NewStack(parts.NewFill(theme.ColorNameHeaderBackground, 0), d.variables)
	d.heading.TextStyle.Bold, d.heading.SizeName = true, theme.SizeNameSubHeadingText
	d.pages.Add("Steps", container.NewBorder(d.remark, d.variablesBar, nil, nil, d.stepsFrame))
	d.pages.Add("Why this rank", container.NewBorder(d.why, nil, nil, nil, d.score))
	d.pages.Add("Budget", t.buildBudget())
	d.gapsButton = d.pages.Add("Gaps", container.NewVScroll(d.gaps))
	d.gapsButton.Icon = theme.NewWarningThemedResource(theme.WarningIcon())
	d.pages.OnShown = t.describe
	bar := grid.Toolbar(d.pages.Buttons, d.caption, d.stepping)
	d.content = container.NewBorder(container.New(layout.NewCustomPaddedVBoxLayout(0), d.heading, bar), nil, nil, nil, d.pages.Content)
	return d.content
}

// choose shows a test, or none. The one on show stays at its step, even when the suite is worked out again.
func (t *tab) choose(test *suite.Test) {
	d := &t.detail
	old := d.test
	if d.test = test; old == nil || test == nil || old.ID != test.ID || len(old.Steps) != len(test.Steps) {
		d.steps.Select(grid.None)
		d.steps.ScrollToTop()
	}
	if old != test {
		t.trace()
	}
	t.fillSteps()
	t.describe()
}

// result returns the latest of the test on show, or nil.
func (t *tab) result() *suite.Result {
	if ran := t.s.Results(); ran != nil && ran.Of.Suite == t.a.Suite {
		if i := slices.IndexFunc(ran.Results, func(r suite.Result) bool { return r.ID == t.detail.test.ID }); i >= 0 {
			return &ran.Results[i]
		}
	}
	return nil
}

func (t *tab) fillSteps() {
	d := &t.detail
	heading, remarks, importance := "No test is selected", []string(nil), widget.MediumImportance
	if d.test == nil {
		d.steps.Set(nil, 0, nil)
		d.variablesBar.Hide()
		d.stepsFrame.Set("Select a test to see its steps, and its path in the diagram.", "")
	} else {
		d.stepsFrame.Set("", "")
		heading, remarks = strings.TrimSuffix(d.test.ID+": "+d.test.Title, ": "), d.test.Details()
		result := t.result()
		if result != nil && result.Status != suite.Passed && export.Explain(*result) != "" {
			if remarks = append(remarks, session.Sentence(errors.New(export.Explain(*result)))); result.Status != suite.Skipped {
				importance = widget.DangerImportance
			}
		}
		heads, stepCell := grid.StepColumns(t.a.Suite, *d.test, "Step")
		own := len(heads)
		if len(t.path.variables.names) > 0 {
			heads = append(heads, grid.Column{Title: "Variables", Unsorted: true, Wrap: true, Width: 160, Hint: "Those that the step changes."})
		}
		d.steps.Set(heads, len(d.test.Steps), func(row, column int) grid.Cell {
			if column == own {
				return t.path.variables.changes(row)
			}
			cell := stepCell(row, column)
			if result != nil && result.Step == row+1 {
				cell.Ink, cell.Bold = theme.ColorNameError, true
			}
			return cell
		})
	}
	const longestHeading, longestRemark = 160, 400
	d.heading.SetText(parts.Shorten(heading, longestHeading))
	d.remark.Importance, d.remark.Hidden = importance, len(remarks) == 0
	d.remark.SetText(parts.Shorten(strings.Join(remarks, "  ·  "), longestRemark))
	parts.Relayout(d.content)
}

func (t *tab) fillGaps() {
	const most = 100
	var gaps []string
	if t.a != nil {
		gaps = t.a.Suite.Gaps
	}
	d, text := &t.detail, strings.Join(gaps[:min(len(gaps), most)], "\n")
	if len(gaps) > most {
		text += "\nAnd " + grid.Int(len(gaps)-most).Text + " more. An export as JSON or Markdown lists them all."
	}
	d.gaps.SetText(text)
	d.gapsButton.SetText(grid.Count(len(gaps), "gap"))
	if parts.SetVisible(d.gapsButton, len(gaps) > 0); len(gaps) == 0 && d.pages.Shown() == gapsPage {
		d.pages.Show(stepsPage)
	}
}

// describe fits the line above the pages to the page in view.
func (t *tab) describe() {
	d, page := &t.detail, t.detail.pages.Shown()
	parts.SetVisible(d.stepping, page == stepsPage && d.test != nil)
	switch {
	case page == gapsPage:
		d.caption.SetText("What should have been tested, and could not be.")
	case d.test == nil || page == budgetPage:
		d.caption.SetText("")
		d.why.SetText("")
	case page == rankPage:
		d.caption.SetText("")
		d.why.SetText(t.whyThisRank())
		parts.Relayout(d.content)
	default:
		d.caption.SetText(t.stepsCaption())
		if len(t.path.variables.names) == 0 || t.path.variables.values != nil {
			d.variables.SetText(t.path.variables.all(d.steps.Selected()))
			parts.SetVisible(d.variablesBar, d.variables.Text != "")
			parts.Relayout(d.content)
		}
		d.steps.Select(d.steps.Selected())
		parts.SetVisible(d.animate, t.a.Project != nil && t.a.Project.Machine(t.a.Model.Name()) != nil && t.s.Replay != nil)
		parts.SetEnabled(d.back, d.steps.Selected() > 0)
		parts.SetEnabled(d.next, d.steps.Selected() < d.steps.Rows()-1)
	}
}

// animate hands the chosen test to the animator, in which other inputs can be tried from any step.
func (t *tab) animate() {
	test := t.detail.test
	steps := make([]suite.Step, len(test.Steps))
	for i, step := range test.Steps {
		steps[i] = t.a.Suite.Steps[step]
	}
	t.s.Replay("Test "+parts.OneLine(test.ID), steps, t.detail.steps.Selected()+1)
}

func (t *tab) stepsCaption() string {
	test := t.detail.test
	text := grid.Count(len(test.Steps), "step") + "."
	if step := t.detail.steps.Selected(); step != grid.None {
		text = fmt.Sprintf("Step %d of %d.", step+1, len(test.Steps))
	}
	return text
}
