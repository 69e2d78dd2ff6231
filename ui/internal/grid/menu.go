package grid

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// A Menu is a choice by position that is none of the project's options. It is as wide as its longest label.
type Menu struct {
	widget.Select
	// OnKey sees each key first, and returns true to keep it from the menu.
	OnKey func(fyne.KeyName) bool
}

// NewMenu returns a menu that is empty until [Menu.Fill].
func NewMenu(chosen func(position int)) *Menu {
	m := &Menu{}
	m.ExtendBaseWidget(m)
	m.PlaceHolder, m.OnChanged = " ", func(string) { chosen(m.SelectedIndex()) }
	return m
}

// Fill sets the labels and the position without calling back.
func (m *Menu) Fill(position int, labels ...string) {
	if m.Selected != labels[position] || !slices.Equal(m.Options, labels) {
		m.Options, m.Selected = labels, labels[position]
		m.Refresh()
	}
}

// TypedKey implements [fyne.Focusable].
func (m *Menu) TypedKey(e *fyne.KeyEvent) {
	if m.OnKey == nil || !m.OnKey(e.Name) {
		m.Select.TypedKey(e)
	}
}

// MinSize implements [fyne.Widget].
func (m *Menu) MinSize() fyne.Size { return Widen(m.Select.MinSize(), m.Options) }

// Widen adds the width of the longest label to a size.
func Widen(size fyne.Size, labels []string) fyne.Size {
	var widest float32
	for _, label := range labels {
		widest = max(widest, fyne.MeasureText(label, theme.TextSize(), fyne.TextStyle{}).Width)
	}
	return size.AddWidthHeight(widest, 0)
}
