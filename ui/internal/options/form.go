package options

import (
	"errors"
	"math"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"eventour/app/model"
	"eventour/app/option"
	"eventour/app/project"
	"eventour/ui/internal/parts"
	"eventour/ui/internal/session"
)

// A Form is a dialog with a line for each option: its name, its control, and what it does. Results follow as one types.
type Form struct {
	s       *session.Session
	rows    *fyne.Container
	outcome *widget.Label
	dialog  *parts.Dialog
	// fills put the options into the controls, apart from the one that is being typed in.
	fills  []func(project.Options)
	typing *parts.Entry
	first  *parts.Entry
}

// NewForm returns an empty form. Its owner calls [Form.Refresh] after the topics Edited and Analysed.
func NewForm(s *session.Session) *Form {
	return &Form{s: s, rows: container.New(layout.NewFormLayout()), outcome: parts.Paragraph("")}
}

// Show opens the form, with a button that passes the options to reset.
func (f *Form) Show(title string, reset func(*project.Options)) {
	const width, foot = 900, 130
	status := container.NewVScroll(f.outcome)
	status.SetMinSize(fyne.NewSize(0, 46))
	content := container.NewBorder(nil, container.NewVBox(widget.NewSeparator(), status), nil, nil, container.NewVScroll(f.rows))
	// Twice, since wrapped hints know their height only once they have a width.
	for range 2 {
		f.rows.Resize(fyne.NewSize(width-30, f.rows.MinSize().Height))
	}
	f.dialog = parts.ShowDialog(f.s.Window.Canvas(), title, content, fyne.NewSize(width, f.rows.MinSize().Height+foot+24),
		parts.Choice{Label: "Defaults", Stay: true, Do: func() {
			f.change("", reset)
			f.Refresh()
		}}, parts.Choice{Label: "Close"})
	if f.Refresh(); f.first != nil {
		f.s.Window.Canvas().Focus(f.first)
		f.first.SelectAll()
	}
}

// Refresh shows the options in force, and what has come of them. It does nothing to a nil form.
func (f *Form) Refresh() {
	if f == nil {
		return
	}
	for _, fill := range f.fills {
		fill(f.s.Options())
	}
	if f.outcome.Importance = widget.MediumImportance; f.s.Err() != nil {
		f.outcome.Importance = widget.DangerImportance
	}
	text := f.s.Why()
	if text == "" {
		text = f.s.Analysis().Suite.Guarantee
	}
	f.outcome.SetText(text)
}

func (f *Form) change(spell string, set func(*project.Options)) {
	o := f.s.Options()
	set(&o)
	f.s.SetOptions(spell, o)
}

// Heading starts a group of lines.
func (f *Form) Heading(text string) {
	f.rows.Add(&widget.Label{Text: text, TextStyle: fyne.TextStyle{Bold: true}})
	f.rows.Add(widget.NewLabel(""))
}

// Add appends a line with any control, and returns the label of its hint.
func (f *Form) Add(name, hint string, control fyne.CanvasObject) *widget.Label {
	const controlWidth = 160
	caption := parts.Hint(hint)
	f.rows.Add(widget.NewLabel(name))
	f.rows.Add(container.NewBorder(nil, nil, container.NewGridWrap(fyne.NewSize(controlWidth, control.MinSize().Height), control), nil, caption))
	return caption
}

// A Field is the line of an option that is typed. Blank is what holds while the field is empty.
type Field struct{ Name, Blank, Hint string }

// Text appends a field. An error from set stands in place of the hint, and leaves the options as they were.
func (f *Form) Text(field Field, get func(project.Options) string, set func(*project.Options, string) error) {
	entry := parts.NewEntry(field.Blank, 1)
	hint := f.Add(field.Name, field.Hint, entry)
	say := func(importance widget.Importance, text string) {
		hint.Importance = importance
		hint.SetText(text)
	}
	entry.OnChanged = func(text string) {
		o := f.s.Options()
		f.typing = entry
		if err := set(&o, strings.TrimSpace(text)); err != nil {
			say(widget.DangerImportance, session.Sentence(err))
			return
		}
		say(widget.LowImportance, field.Hint)
		f.s.SetOptions("option "+field.Name, o)
	}
	entry.OnLeft = func() {
		f.typing = nil
		f.Refresh()
	}
	entry.OnKey = func(key fyne.KeyName) bool {
		closes := key == fyne.KeyEscape || (key == fyne.KeyReturn || key == fyne.KeyEnter) && hint.Importance != widget.DangerImportance
		if closes {
			f.dialog.Close()
		}
		return closes
	}
	f.fills = append(f.fills, func(o project.Options) {
		if f.typing != entry && entry.Text != get(o) {
			entry.Fill(get(o))
			say(widget.LowImportance, field.Hint)
		}
	})
	if f.first == nil {
		f.first = entry
	}
}

// Amount appends a field for a number that is not negative, and is nil while the field is empty.
func (f *Form) Amount(field Field, get func(project.Options) *float64, set func(*project.Options, *float64)) {
	f.Text(field, func(o project.Options) string {
		if get(o) == nil {
			return ""
		}
		return strconv.FormatFloat(*get(o), 'f', -1, 64)
	}, func(o *project.Options, text string) error {
		if text == "" {
			set(o, nil)
			return nil
		}
		x, err := strconv.ParseFloat(text, 64)
		if err != nil || !(x >= 0) || math.IsInf(x, 0) {
			return errors.New("type a number that is 0 or more, such as 1.5, or nothing")
		}
		set(o, &x)
		return nil
	})
}

// Options appends a line for each option of the groups that has a title and fits the kind of model.
func (f *Form) Options(kind model.Kind, groups ...option.Group) {
	for _, opt := range option.In(groups...) {
		switch {
		case opt.Title == "" || !opt.Fits(kind):
		case opt.Switch:
			f.check(opt)
		case opt.Choices != nil:
			menu := For(f.s, opt)
			f.Add(opt.Title, opt.Help, menu)
			f.fills = append(f.fills, func(o project.Options) { menu.Fill(opt.Choices, opt.Text(o)) })
		default:
			f.Text(Field{Name: opt.Title, Blank: opt.Default, Hint: opt.Help}, opt.Text, opt.Set)
		}
	}
}

func (f *Form) check(opt *option.Option) {
	check := widget.NewCheck("", func(on bool) {
		f.change("", func(o *project.Options) { _ = opt.Set(o, strconv.FormatBool(on)) }) // either is valid
	})
	f.Add(opt.Title, opt.Help, check)
	f.fills = append(f.fills, func(o project.Options) {
		check.Checked = opt.Text(o) != ""
		check.Refresh()
	})
}
