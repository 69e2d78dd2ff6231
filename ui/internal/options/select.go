// Package options has controls that show the session's options and change them at once, each change an undo step.
package options

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"eventour/app/option"
	"eventour/app/project"
	"eventour/ui/internal/grid"
	"eventour/ui/internal/session"
)

// A Select is a menu for one option, as wide as its longest label.
type Select struct {
	widget.Select
	choices []option.Choice
	narrow  bool
}

// NewSelect returns a menu that passes the value chosen to set. It is empty until [Select.Fill].
func NewSelect(s *session.Session, set func(o *project.Options, value string)) *Select {
	m := &Select{}
	m.ExtendBaseWidget(m)
	m.PlaceHolder = " "
	m.OnChanged = func(string) {
		o := s.Options()
		set(&o, m.choices[m.SelectedIndex()].Value)
		s.SetOptions("", o)
	}
	return m
}

// For returns a menu that sets an option to the keyword chosen.
func For(s *session.Session, opt *option.Option) *Select {
	return NewSelect(s, func(o *project.Options, keyword string) { _ = opt.Set(o, keyword) }) // any keyword is taken
}

// Fill sets the choices and the value without changing an option. The value may be in any letter case, and "" stands
// for the first choice. One that is not among them, as a file may hold, leaves the menu blank.
func (m *Select) Fill(choices []option.Choice, value string) {
	selected := ""
	if i := slices.IndexFunc(choices, func(c option.Choice) bool { return value == "" || strings.EqualFold(c.Value, value) }); i >= 0 {
		selected = choices[i].Label
	}
	if selected == m.Selected && slices.Equal(choices, m.choices) {
		return
	}
	m.choices, m.Options, m.Selected = choices, nil, selected
	for _, c := range choices {
		m.Options = append(m.Options, c.Label)
	}
	m.Refresh()
}

// Narrow makes the menu take the width that it is given, and returns it.
func (m *Select) Narrow() *Select {
	m.narrow = true
	return m
}

// MinSize implements [fyne.Widget].
func (m *Select) MinSize() fyne.Size {
	if m.narrow {
		return m.Select.MinSize()
	}
	return grid.Widen(m.Select.MinSize(), m.Options)
}
