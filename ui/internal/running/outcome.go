package running

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"eventour/app/format/export"
	"eventour/app/model"
	"eventour/prioritize/sample"
	"eventour/prioritize/suite"
	"eventour/ui/internal/grid"
	"eventour/ui/internal/look"
	"eventour/ui/internal/parts"
	"eventour/ui/internal/session"
)

// The pages beside the results.
const (
	verdictPage = iota
	formsPage
	suspectsPage
	testPage
)

// An outcome is the list of results, and the pages beside it.
type outcome struct {
	frame *grid.Frame
	list  *grid.Table
	// shown is what the list holds, with count results. Rows has them with the failures first.
	shown *session.Results
	count int
	rows  []*suite.Result
	// suite is that of shown, with its random walks.
	suite *suite.Suite
	tests map[string]*suite.Test
	// chosen is the result that is selected, or nil.
	chosen *suite.Result

	pages             *grid.Pages
	tally             *widget.Label
	headline, reasons *widget.Label
	verdict           *fyne.Container
	lookFirst         *widget.Button

	forms      *fyne.Container
	formsFrame *grid.Frame

	suspects, steps          *grid.Table
	suspectsFrame, testFrame *grid.Frame
	message                  *widget.Label
	said                     *container.Scroll
}

func (t *tab) buildOutcome() fyne.CanvasObject {
	o := &t.outcome
	o.list, o.suspects, o.steps, o.pages = grid.NewTable(), grid.NewTable(), grid.NewTable(), grid.NewPages()
	o.list.Empty, o.list.OnSelected = "Waiting for the first test to end…", t.choose
	o.suspects.OnSelected = t.showSuspect
	o.steps.OnSelected = func(step int) { t.goToStep(step) }
	o.tally, o.headline, o.reasons, o.message = grid.Caption(""), parts.Paragraph(""), parts.Paragraph(""), parts.Paragraph("")
	o.headline.TextStyle.Bold, o.tally.Alignment, o.message.Selectable = true, fyne.TextAlignTrailing, true
	o.lookFirst = &widget.Button{Icon: theme.SearchIcon(), OnTapped: func() { t.showSuspect(0) }}
	o.verdict = container.New(layout.NewCustomPaddedVBoxLayout(-2), o.headline, parts.Pad(2, container.NewHBox(o.lookFirst)), o.reasons)
	o.said = container.NewVScroll(o.message)
	o.suspectsFrame, o.testFrame = grid.NewFrame(o.suspects), grid.NewFrame(container.NewBorder(o.said, nil, nil, nil, o.steps))
	o.pages.Add("Verdict", container.NewScroll(o.verdict))
	o.forms = container.NewVBox()
	o.formsFrame = grid.NewFrame(container.NewVScroll(o.forms))
	o.pages.Add("Shrunk", o.formsFrame)
	o.pages.Add("Where to look", o.suspectsFrame)
	o.pages.Add("Steps", o.testFrame)
	split := parts.NewSplit(o.list, container.NewBorder(grid.Toolbar(o.pages.Buttons, o.tally, nil), nil, nil, nil, o.pages.Content), parts.Right, func(whole float32) float32 { return 0.5 * whole })
	o.frame = grid.NewFrame(split)
	return o.frame
}

// results returns those of the run under way, or else the latest, or nil.
func (t *tab) results() *session.Results {
	if t.live != nil {
		return &t.live.Results
	}
	return t.s.LastRun()
}

func (t *tab) fillOutcome() {
	o, ran := &t.outcome, t.results()
	switch {
	case ran == nil:
		o.frame.Set(t.invitation(), "")
		o.shown, o.chosen = nil, nil
		return
	case !t.s.Current(ran.Of):
		o.frame.Set("", "These results are of an earlier suite, so they are not marked on the diagram. Run the tests again.")
	case t.live == nil && t.hand.run != nil && !t.hand.run.Done():
		o.frame.Set("", t.invitation())
	default:
		o.frame.Follow(t.s, true)
	}
	if ran != o.shown || len(ran.Results) != o.count {
		fresh := ran != o.shown
		t.fillList(ran)
		t.fillVerdict(ran)
		if forms := t.fillForms(ran); len(forms) > 0 && fresh && ran.Sample == nil {
			o.pages.Show(formsPage)
			t.showForm(ran.Of, forms[0])
		}
	}
	t.fillSuspects()
}

// invitation says what to do next while there are no results.
func (t *tab) invitation() string {
	switch m := t.hand.run; {
	case m != nil && !m.Done():
		test, _ := m.Position()
		return fmt.Sprintf("A run by hand was paused at test %d of %d. Press “Resume the run by hand” to go on with it.", test+1, len(m.Suite().Tests))
	case t.s.Stale():
		return t.s.Why()
	case t.against() == adapter:
		return "Type the command of your adapter, the small program that drives the real system, and press Run.\n" +
			"No adapter yet? File > Export > Test project writes one. Or choose Tests > Run by hand, or try a run “against the model itself”."
	}
	return "Press Run. Failures are listed here, and marked on the diagram."
}

func (t *tab) fillList(ran *session.Results) {
	o := &t.outcome
	if ran != o.shown {
		o.suite = ran.Suite.WithWalks(ran.Results)
		o.tests = make(map[string]*suite.Test, len(o.suite.Tests))
		for i := range o.suite.Tests {
			o.tests[o.suite.Tests[i].ID] = &o.suite.Tests[i]
		}
		o.list.ScrollToTop()
		o.pages.Show(verdictPage)
		o.chosen = nil
		t.fillTest()
	}
	o.shown, o.count, o.rows = ran, len(ran.Results), make([]*suite.Result, 0, len(ran.Results))
	for _, status := range []suite.Status{suite.Failed, suite.Error, suite.Passed, suite.Skipped} {
		for i := range ran.Results {
			if ran.Results[i].Status == status {
				o.rows = append(o.rows, &ran.Results[i])
			}
		}
	}
	rows, tests, all := o.rows, o.tests, o.suite
	o.list.Set([]grid.Column{{Title: "Test"}, {Title: "Result", Number: true}, {Title: "Title", Stretch: true, Wrap: true}},
		len(rows), func(row, column int) grid.Cell {
			r, test := rows[row], *tests[rows[row].ID]
			title := grid.Text(cmp.Or(test.Title, all.Synopsis(test)))
			if outcome := export.ExplainIn(all, test, *r); outcome != "" {
				title.Below = []grid.Cell{{Text: parts.Shorten(outcome, 200), Ink: look.Muted}}
			}
			return []grid.Cell{{Text: r.ID, Bold: true}, grid.ResultCell(r), title}[column]
		})
	if row := slices.IndexFunc(rows, func(r *suite.Result) bool { return o.chosen != nil && r.ID == o.chosen.ID }); row != o.list.Selected() {
		o.list.Select(row)
	}
}

func (t *tab) fillVerdict(ran *session.Results) {
	o, tally := &t.outcome, export.Count(ran.Results)
	lines, importance := []string{"Running…"}, widget.MediumImportance
	if t.live == nil {
		lines, importance = judge(ran, tally)
	}
	if tally.Failed > 0 && t.live == nil && ran.Of.Project != nil {
		lines = append(lines, "In the diagram, × marks the likeliest place of the fault, and ! where a test failed.")
	}
	o.tally.SetText(tally.String())
	o.headline.Text, o.headline.Importance = lines[0], importance
	o.reasons.Text = strings.Join(append(lines[1:], ran.Origin), "\n")
	o.verdict.Refresh()
}

// judge puts results into words, the gist first.
func judge(ran *session.Results, tally export.Tally) (lines []string, importance widget.Importance) {
	verdict, err := verdictOn(ran)
	all := grid.Count(len(ran.Results), "test")
	disagreement := grid.Int(tally.Failed).Text + " of " + all + " failed: the system and the model disagree."
	if _, code := ran.Of.Model.(model.Runnable); code {
		disagreement = grid.Int(tally.Failed).Text + " of " + all + " failed."
	}
	switch importance = widget.WarningImportance; {
	case tally.Errors > 0 && tally.Passed+tally.Failed == 0:
		lines = []string{"No test could be judged."}
	case err != nil:
		lines = []string{session.Sentence(err)}
	case verdict != nil && verdict.Outcome == sample.Accepted && verdict.Failed > 0:
		// “Accepted” alone would read as a system without a fault.
		lines = append([]string{disagreement}, verdict.Summary...)
	case verdict != nil:
		if lines = verdict.Summary; verdict.Outcome == sample.Rejected {
			importance = widget.DangerImportance
		} else if verdict.Outcome == sample.Accepted {
			importance = widget.SuccessImportance
		}
	case tally.Failed > 0:
		lines, importance = []string{disagreement}, widget.DangerImportance
	case tally.Passed == len(ran.Results):
		lines, importance = []string{"Every test passed, " + all + " in all."}, widget.SuccessImportance
		if ran.Suite.Guarantee != "" {
			lines = append(lines, ran.Suite.Guarantee)
		}
	default:
		lines = []string{"No test failed, but only " + grid.Int(tally.Passed).Text + " of " + all + " passed, so the suite's guarantee does not hold yet."}
	}
	if slices.ContainsFunc(ran.Results, func(r suite.Result) bool { return r.System == suite.Simulated }) {
		lines = slices.Concat([]string{"Simulated. " + lines[0]}, lines[1:], []string{"A model stood in for the system, so this says nothing of the real system."})
		if importance == widget.SuccessImportance {
			importance = widget.MediumImportance
		}
	}
	if i := slices.IndexFunc(ran.Results, func(r suite.Result) bool { return r.Status == suite.Error }); i >= 0 {
		lines = append(lines, fmt.Sprintf("%s ended in an error. The first was %s: %s", grid.Count(tally.Errors, "test"), ran.Results[i].ID,
			parts.Shorten(cmp.Or(export.Explain(ran.Results[i]), "no cause was given"), 600)))
	}
	return lines, importance
}

// choose shows the result in a row, or None, and goes to the step where it went wrong.
func (t *tab) choose(row int) {
	o := &t.outcome
	if o.chosen = nil; row != grid.None {
		o.chosen = o.rows[row]
		o.pages.Show(testPage)
	}
	t.fillTest()
}

// fillTest shows the chosen test's steps, under its whole message.
func (t *tab) fillTest() {
	o := &t.outcome
	r := o.chosen
	if r == nil {
		o.testFrame.Set("Select a result to see the test's steps, and its path in the diagram.", "")
		t.follow(nil, grid.None)
		return
	}
	o.testFrame.Set("", "")
	test := o.tests[r.ID]
	message := export.Explain(*r)
	for _, a := range r.Attachments {
		message += "\nAttached: " + a.Path
	}
	o.message.SetText(message)
	// An error's message ends with the adapter's last lines.
	o.said.SetMinSize(fyne.NewSize(0, map[bool]float32{true: 100, false: 32}[r.Status == suite.Error || r.Attachments != nil]))
	parts.SetVisible(o.said, r.Message != "" || r.Flaky || r.Attachments != nil)
	columns, cell := grid.StepColumns(o.suite, *test, "Step")
	o.steps.Set(columns, len(test.Steps), func(row, column int) grid.Cell {
		c := cell(row, column)
		if row+1 == r.Step && r.Status == suite.Failed {
			c.Ink, c.Bold = theme.ColorNameError, true
		} else if r.Step > 0 && row >= r.Step {
			c.Ink = theme.ColorNameDisabled
		}
		return c
	})
	o.steps.ScrollToTop()
	o.steps.Select(r.Step - 1)
	o.testFrame.Refresh()
	t.follow(&followed{o.shown.Of, o.suite, *test}, r.Step-1)
}
