package running

import (
	"cmp"
	"fmt"
	"unicode"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"eventour/app/run"
	"eventour/ui/internal/grid"
	"eventour/ui/internal/parts"
)

// A sheet is what the tester sees of a run by hand: the step to mark, beside the rest of its test.
type sheet struct {
	content, card                             *fyne.Container
	where, tally                              *widget.Label
	reset, do, expect                         *widget.Label
	note                                      *parts.Entry
	pass, fail, block, skip, undo, attachment *markButton
	steps                                     *grid.Table
}

// A markButton takes the letters for all the marks while it has the focus.
type markButton struct {
	widget.Button
	typed func(rune)
}

func (b *markButton) TypedRune(r rune) { b.typed(unicode.ToLower(r)) }

func (b *markButton) TypedKey(e *fyne.KeyEvent) {
	if e.Name == fyne.KeyReturn || e.Name == fyne.KeyEnter {
		e = &fyne.KeyEvent{Name: fyne.KeySpace}
	}
	b.Button.TypedKey(e)
}

func (t *tab) buildHand() fyne.CanvasObject {
	h := &t.hand.sheet
	keys := map[rune]func(){'n': func() { t.s.Window.Canvas().Focus(h.note) }}
	button := func(key rune, label string, icon fyne.Resource, do func()) *markButton {
		b := &markButton{typed: func(r rune) {
			if do := keys[r]; do != nil {
				do()
			}
		}}
		b.ExtendBaseWidget(b)
		b.Text, b.Icon, b.OnTapped, keys[key] = fmt.Sprintf("%s (%c)", label, unicode.ToUpper(key)), icon, do, do
		return b
	}
	h.pass = button('p', "Pass", theme.NewSuccessThemedResource(theme.ConfirmIcon()), func() { t.mark((*run.Manual).Pass) })
	h.fail = button('f', "Fail", theme.NewErrorThemedResource(theme.CancelIcon()), func() { t.mark((*run.Manual).Fail) })
	h.skip = button('s', "Skip test", theme.MediaSkipNextIcon(), func() { t.mark((*run.Manual).Skip) })
	h.block = button('x', "Blocked", theme.NewWarningThemedResource(theme.WarningIcon()), func() { t.mark((*run.Manual).Block) })
	h.attachment = button('a', "Attach…", theme.MailAttachmentIcon(), t.attach)
	h.undo = button('b', "Back", theme.NavigateBackIcon(), t.back)
	h.note = parts.NewEntry("Note (N): what you saw. Type it before you mark the step.", 1)
	h.note.OnKey = func(key fyne.KeyName) bool {
		leaves := key == fyne.KeyReturn || key == fyne.KeyEnter || key == fyne.KeyEscape
		if leaves {
			t.focusKeys()
		}
		return leaves
	}
	h.where, h.tally, h.reset, h.do, h.expect = widget.NewLabel(""), grid.Caption(""), parts.Line(""), parts.Paragraph(""), parts.Paragraph("")
	h.where.TextStyle.Bold, h.do.TextStyle.Bold = true, true
	h.do.SizeName, h.expect.SizeName = theme.SizeNameSubHeadingText, theme.SizeNameSubHeadingText
	h.reset.Importance = widget.WarningImportance
	h.steps = grid.NewTable()
	h.steps.OnSelected = func(int) {
		t.fillHand()
		t.focusKeys()
	}
	h.card = container.New(layout.NewCustomPaddedVBoxLayout(-4), h.reset, h.do, h.expect)
	marks := container.NewVBox(container.NewBorder(nil, nil, nil, h.attachment, h.note), container.NewHBox(h.pass, h.fail, h.block, h.skip, h.undo))
	split := parts.NewSplit(parts.Pad(4, container.NewBorder(nil, marks, nil, nil, container.NewVScroll(h.card))), h.steps, parts.Right, func(whole float32) float32 { return 0.38 * whole })
	toolbar := grid.Toolbar(h.where, h.tally, container.NewHBox(
		widget.NewButtonWithIcon("Save as…", theme.DocumentSaveIcon(), t.saveAs), widget.NewButtonWithIcon("Pause", theme.MediaPauseIcon(), t.pause)))
	h.content = container.NewBorder(toolbar, nil, nil, nil, split)
	return h.content
}

func (t *tab) focusKeys() {
	if c := t.s.Window.Canvas(); t.view.Visible() && t.hand.active && c.Overlays().Top() == nil {
		if t.hand.run.Done() {
			c.Focus(t.hand.undo)
		} else {
			c.Focus(t.hand.pass)
		}
	}
}

func (t *tab) fillHand() {
	h, m := &t.hand, t.hand.run
	defer h.content.Refresh()
	h.tally.Text, h.tally.Importance = fmt.Sprintf("%d passed, %d failed so far. Every mark is kept, even if you close the window.", h.count.Passed, h.count.Failed), widget.LowImportance
	if h.unsafe {
		h.tally.Text, h.tally.Importance = "The marks are not being kept. Save the run before you close the window.", widget.DangerImportance
	} else if !t.s.Current(h.of) {
		h.tally.Text, h.tally.Importance = "These tests are of an earlier suite, so they are not lit on the diagram. You can still finish them.", widget.WarningImportance
	}
	for _, w := range []fyne.Disableable{h.pass, h.fail, h.block, h.skip, h.note, h.attachment} {
		parts.SetEnabled(w, !m.Done())
	}
	if h.attachment.Text = "Attach… (A)"; m.Attached() > 0 {
		h.attachment.Text = fmt.Sprintf("%d attached (A)", m.Attached())
	}
	parts.SetEnabled(h.undo, m.Marks() > 0)
	if m.Done() {
		h.where.Text, h.reset.Text, h.do.Text, h.expect.Text = "Finished", "", "Every test has been marked.", "Press Pause to see the verdict, or go back to change a mark."
		h.steps.Set(nil, 0, nil)
		t.follow(nil, grid.None)
		return
	}
	position, at := m.Position()
	test, step := m.Suite().Tests[position], m.Step()
	h.where.Text = fmt.Sprintf("Test %s of %s (%s), step %d of %d", grid.Int(position+1).Text, grid.Int(len(m.Suite().Tests)).Text, parts.Shorten(test.ID, 30), at+1, len(test.Steps))
	if h.reset.Text = ""; at == 0 {
		h.reset.Text = "A new test: reset the system first."
	} else if h.resumed {
		h.reset.Text = "You are in the middle of a test. If the system has been used since, reset it and repeat the green steps."
	}
	h.do.Text, h.expect.Text = "Do: "+step.Instruction(), "Expect: "+cmp.Or(step.Expected(), "the system accepts it")
	columns, cell := grid.StepColumns(m.Suite(), test, "Step")
	h.steps.Set(columns, len(test.Steps), func(row, column int) grid.Cell {
		c := cell(row, column)
		if row < at {
			c.Ink = theme.ColorNameSuccess
		}
		return c
	})
	// The step after it is brought into view too.
	h.steps.Select(min(at+1, len(test.Steps)-1))
	h.steps.Select(at)
	t.follow(&followed{h.of, h.tests, h.tests.Tests[position]}, at)
}
