package machine

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"eventour/app/edit"
	"eventour/app/project"
	"eventour/ui/internal/parts"
	"eventour/xmachine"
)

// A field edits as one types. Each text is applied to the project as it was when the typing began, so one visit is one
// undo step, and a text that is refused changes nothing.
type field struct {
	*parts.Entry
	form   *form
	label  string
	remark *remark
	set    func(typed string) (edit.Edit, error)

	before, after *project.Project
	busy          bool
	refusal       error
}

// A spec describes a field. Label, get and either set or parse are needed.
type spec struct {
	label, advice string
	// rows is 0 for one line. A field that grows takes more lines as its text does, and Enter adds none.
	rows  int
	grows bool
	get   func() string
	set   func(typed string) edit.Edit
	parse func(typed string) (edit.Edit, error)
	// about picks the problems to show under the field.
	about func(xmachine.Place) bool
}

// field adds a field under its label, with controls beside it.
func (f *form) field(s spec, controls ...fyne.CanvasObject) *field {
	x := f.newField(s)
	var row fyne.CanvasObject = x.Entry
	if len(controls) > 0 {
		row = beside(row, controls...)
	}
	f.add(parts.Caption(s.label), row, x.remark.box)
	return x
}

// newField leaves it to the caller to add the field and its remark.
func (f *form) newField(s spec) *field {
	x := &field{Entry: parts.NewEntry(s.advice, s.rows), form: f, label: s.label, set: s.parse}
	if s.parse == nil {
		x.set = func(typed string) (edit.Edit, error) { return s.set(typed), nil }
	}
	x.remark = f.newRemark(s.about, x)
	x.OnChanged, x.OnLeft = x.changed, x.left
	x.OnEntered = func() { parts.Reveal(f.sheet.scroll, x.Entry) }
	x.OnKey = func(key fyne.KeyName) bool {
		done := key == fyne.KeyEscape || s.rows == 0 && (key == fyne.KeyReturn || key == fyne.KeyEnter)
		if done && (x.refusal == nil || key == fyne.KeyEscape) {
			f.sheet.s.FocusDiagram()
		}
		return done
	}
	if s.grows {
		x.MultiLine, x.Wrapping = true, fyne.TextWrapWord
	}
	rows := 0
	f.fields = append(f.fields, x)
	f.updates = append(f.updates, func() {
		if !x.typing() {
			x.after, x.refusal = nil, nil
			x.Fill(s.get())
		}
		if need := x.rowsNeeded(); s.grows && need != rows {
			rows = need
			x.SetMinRowsVisible(rows)
		}
	})
	return x
}

func (x *field) rowsNeeded() int {
	const most, controls = 6, 85
	if len(x.Text) > 400 {
		return most
	}
	width := fyne.MeasureText(parts.OneLine(x.Text), theme.TextSize(), fyne.TextStyle{}).Width
	return min(1+strings.Count(x.Text, "\n")+int(width/max(x.form.sheet.scroll.Size().Width-controls, 160)), most)
}

func (x *field) typing() bool { return x.busy || x.after != nil && x.after == x.form.sheet.s.Project() }

func (x *field) changed(typed string) {
	s := x.form.sheet.s
	if x.form.sheet.form != x.form {
		return
	}
	if !x.typing() {
		s.Document().EndSpell()
		x.before = s.Project()
	}
	retype := func(e edit.Edit) error {
		_, err := s.Type("machine field", edit.Retype{Model: x.form.model(), Before: x.before, Edit: e})
		return err
	}
	x.busy = true
	e, err := x.set(typed)
	if err == nil {
		err = retype(e)
	}
	if err != nil {
		_ = retype(edit.Batch{}) // never refused
	}
	x.busy, x.after, x.refusal = false, s.Project(), err
	x.form.sheet.refresh()
}

func (x *field) left() {
	if x.after == nil {
		return
	}
	sh := x.form.sheet
	if sh.s.Document().EndSpell(); x.refusal != nil {
		sh.s.Notify("Not changed. " + x.refusal.Error())
	}
	if x.after, x.refusal = nil, nil; sh.form == x.form {
		sh.refresh()
	}
}

// moveTo puts the cursor before a character. The field's own rows and columns depend on how it wraps.
func (x *field) moveTo(character int) {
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

// insert types text at the cursor, and leaves that between any brackets that the text ends with.
func (x *field) insert(text string) {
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

// chooser returns a button that offers names, and makes the edit for the one chosen.
func (f *form) chooser(title string, of edit.Definition, choose func(name string) edit.Edit) fyne.CanvasObject {
	b := f.button("", theme.MenuDropDownIcon(), nil)
	b.OnTapped = func() {
		names := of.Names(f.machine())
		parts.Choose(f.canvas(), b, title, names, func(i int) { f.sheet.s.Do(choose(names[i])) })
	}
	return b
}

// annotations adds the requirements and the notes of a state or a function.
func (f *form) annotations(get func() ([]string, string), set func(requirements []string, notes string) edit.Edit) {
	requirements := func() []string { r, _ := get(); return r }
	notes := func() string { _, n := get(); return n }
	f.field(spec{label: "Requirements", advice: "Such as REQ-1, REQ-7", get: func() string { return strings.Join(requirements(), ", ") },
		set: func(typed string) edit.Edit { return set(parts.SplitList(typed), notes()) }})
	f.field(spec{label: "Notes", rows: 2, get: notes, set: func(typed string) edit.Edit { return set(requirements(), typed) }})
}
