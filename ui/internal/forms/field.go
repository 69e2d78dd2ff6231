package forms

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"eventour/app/edit"
	"eventour/app/model"
	"eventour/app/project"
	"eventour/ui/internal/parts"
)

// A Field edits as one types. Each text is applied to the project as it was when the typing began, so one visit is one
// undo step, and a text that is refused changes nothing.
type Field struct {
	*parts.Entry
	form  *Form
	label string
	// row has the field and the controls beside it.
	row    fyne.CanvasObject
	remark *remark
	set    func(typed string) (edit.Edit, error)

	before, after *project.Project
	// expression is nil unless the field holds one.
	expression *expression
	busy       bool
	refusal    error
}

// A Spec describes a field. Label, Get and either Set or Parse are needed.
type Spec struct {
	Label, Advice string
	// Rows is 0 for one line. A field that Grows takes more lines as its text does, and Enter adds none.
	Rows  int
	Grows bool
	Get   func() string
	Set   func(typed string) edit.Edit
	Parse func(typed string) (edit.Edit, error)
	// About picks the problems to show under the field.
	About func(model.Problem) bool
}

// Field adds a field under its label, with controls beside it.
func (f *Form) Field(s Spec, controls ...fyne.CanvasObject) *Field {
	x := f.NewField(s)
	if x.row = x.Entry; len(controls) > 0 {
		x.row = Beside(x.Entry, controls...)
	}
	f.Add(parts.Caption(s.Label), x.row, x.remark.box)
	return x
}

// Pair adds two fields side by side.
func (f *Form) Pair(left, right Spec) (*Field, *Field) {
	a, b := f.NewField(left), f.NewField(right)
	f.Add(container.NewGridWithColumns(2, parts.Caption(a.label), parts.Caption(b.label)), container.NewGridWithColumns(2, a.Entry, b.Entry), a.Remark(), b.Remark())
	return a, b
}

// NewField leaves it to the caller to add the field and its remark.
func (f *Form) NewField(s Spec) *Field {
	x := &Field{Entry: parts.NewEntry(s.Advice, s.Rows), form: f, label: s.Label, set: s.Parse}
	if s.Parse == nil {
		x.set = func(typed string) (edit.Edit, error) { return s.Set(typed), nil }
	}
	x.remark = f.newRemark(s.About, x)
	x.OnChanged, x.OnLeft = x.changed, x.left
	x.OnEntered = x.entered
	x.OnKey = func(key fyne.KeyName) bool {
		if x.expression != nil && x.expression.key(key) {
			return true
		}
		done := key == fyne.KeyEscape || s.Rows == 0 && (key == fyne.KeyReturn || key == fyne.KeyEnter)
		if done && (x.refusal == nil || key == fyne.KeyEscape) {
			f.session().FocusDiagram()
		}
		return done
	}
	if s.Grows {
		x.MultiLine, x.Wrapping = true, fyne.TextWrapWord
	}
	rows := 0
	f.fields = append(f.fields, x)
	f.updates = append(f.updates, func() {
		if !x.typing() {
			x.after, x.refusal = nil, nil
			x.Fill(s.Get())
		}
		if need := x.rowsNeeded(); s.Grows && need != rows {
			rows = need
			x.SetMinRowsVisible(rows)
		}
	})
	return x
}

func (x *Field) rowsNeeded() int {
	const most, controls = 6, 85
	if len(x.Text) > 400 {
		return most
	}
	width := fyne.MeasureText(parts.OneLine(x.Text), theme.TextSize(), fyne.TextStyle{}).Width
	return min(1+strings.Count(x.Text, "\n")+int(width/max(x.form.pane.scroll.Size().Width-controls, 160)), most)
}

// Remark returns what is said under the field, for a caller of [Form.NewField] to add.
func (x *Field) Remark() fyne.CanvasObject { return x.remark.box }

// Says returns the remark's text, or "".
func (x *Field) Says() string {
	if !x.remark.box.Visible() {
		return ""
	}
	return x.remark.text.Text
}

// Enter gives the field the keyboard, with its text selected.
func (x *Field) Enter() {
	x.form.canvas().Focus(x.Entry)
	x.SelectAll()
}

// Replace sets the text, as one undo step.
func (x *Field) Replace(text string) {
	x.form.canvas().Focus(x.Entry)
	x.SetText(text)
	x.moveTo(len([]rune(text)))
	if x.expression != nil {
		x.expression.dismiss()
	}
	x.left()
}

func (x *Field) focused() bool { return x.form.canvas().Focused() == x.Entry }

// entered puts away the offers of other fields. They outlast the focus, since a click on one takes that.
func (x *Field) entered() {
	for _, other := range x.form.fields {
		if other != x && other.expression != nil && len(other.expression.offers) > 0 {
			other.expression.dismiss()
			x.form.Update()
		}
	}
	parts.Reveal(x.form.pane.scroll, x.Entry)
}

func (x *Field) typing() bool {
	return x.busy || x.after != nil && x.after == x.form.session().Project()
}

func (x *Field) changed(typed string) {
	s := x.form.session()
	if x.form.pane.form != x.form {
		return
	}
	if !x.typing() {
		s.Document().EndSpell()
		x.before = s.Project()
	}
	retype := func(e edit.Edit) error {
		_, err := s.Type("field", edit.Retype{Model: s.Place().Model, Before: x.before, Edit: e})
		return err
	}
	if x.busy = true; x.expression != nil {
		x.expression.offer()
	}
	e, err := x.set(typed)
	if err == nil {
		err = retype(e)
	}
	if err != nil {
		_ = retype(edit.Batch{}) // never refused
	}
	x.busy, x.after, x.refusal = false, s.Project(), err
	x.form.pane.refresh()
}

func (x *Field) left() {
	if x.after == nil {
		return
	}
	sh := x.form.pane
	if sh.s.Document().EndSpell(); x.refusal != nil {
		sh.s.Notify("Not changed. " + x.refusal.Error())
	}
	if x.after, x.refusal = nil, nil; sh.form == x.form {
		sh.refresh()
	}
}

// moveTo puts the cursor before a character. The field's own rows and columns depend on how it wraps.
func (x *Field) moveTo(character int) {
	for x.CursorRow, x.CursorColumn = 0, 0; x.CursorRow < character; x.CursorRow++ {
		start := x.CursorTextOffset()
		x.CursorRow++
		next := x.CursorTextOffset()
		if x.CursorRow--; next <= start || next > character {
			break
		}
	}
	x.CursorColumn = min(character, len([]rune(x.Text))) - x.CursorTextOffset()
	x.Refresh()
}

// Insert types text at the cursor, and leaves that between any brackets that the text ends with.
func (x *Field) Insert(text string) {
	x.form.canvas().Focus(x.Entry)
	x.TypedShortcut(&fyne.ShortcutPaste{Clipboard: snippet(text)})
	if strings.HasSuffix(text, "()") || strings.HasSuffix(text, "[]") {
		x.TypedKey(&fyne.KeyEvent{Name: fyne.KeyLeft})
	}
}

// A snippet is a clipboard that leaves the real one alone.
type snippet string

func (s snippet) Content() string { return string(s) }
func (snippet) SetContent(string) {}
