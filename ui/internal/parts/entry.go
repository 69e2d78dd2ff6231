package parts

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
)

// An Entry is a text field that can be filled without an echo, lets Tab move on, and shares its keys.
type Entry struct {
	widget.Entry
	// OnKey sees each key first, and returns true to keep it from the field.
	OnKey func(fyne.KeyName) bool
	// OnEntered and OnLeft are called when the field gains and loses the focus.
	OnEntered, OnLeft func()
	// TakesTab, if set, says when Tab goes to OnKey. OnPaste, if set, returns true to keep a text from the field.
	TakesTab func() bool
	OnPaste  func(text string) bool
	// Finish, if set, accepts a text that is not yet part of the project, as before saving.
	Finish func()
}

// NewEntry returns a field of one line, or one of several rows that wraps.
func NewEntry(placeHolder string, rows int) *Entry {
	e := &Entry{}
	e.ExtendBaseWidget(e)
	e.PlaceHolder, e.Wrapping = placeHolder, fyne.TextWrap(fyne.TextTruncateClip)
	if rows > 1 {
		e.MultiLine, e.Wrapping = true, fyne.TextWrapWord
		e.SetMinRowsVisible(rows)
	}
	return e
}

// Fill sets the text without calling OnChanged, and leaves the cursor alone if the text is the same.
func (e *Entry) Fill(text string) {
	if text != e.Text {
		changed := e.OnChanged
		e.OnChanged = nil
		e.SetText(text)
		e.OnChanged = changed
	}
}

// SelectAll selects the text, so that typing replaces it.
func (e *Entry) SelectAll() { e.TypedShortcut(&fyne.ShortcutSelectAll{}) }

// AcceptsTab implements [fyne.Tabbable].
func (e *Entry) AcceptsTab() bool { return e.TakesTab != nil && e.TakesTab() }

// TypedKey implements [fyne.Focusable].
func (e *Entry) TypedKey(key *fyne.KeyEvent) {
	if e.OnKey == nil || !e.OnKey(key.Name) {
		e.Entry.TypedKey(key)
	}
}

// TypedShortcut implements [fyne.Shortcutable], and adds Ctrl+Shift+Z to Fyne's Ctrl+Y.
func (e *Entry) TypedShortcut(s fyne.Shortcut) {
	if paste, ok := s.(*fyne.ShortcutPaste); ok && e.OnPaste != nil && e.OnPaste(paste.Clipboard.Content()) {
		return
	} else if s.ShortcutName() == CtrlShift(fyne.KeyZ).ShortcutName() {
		s = &fyne.ShortcutRedo{}
	}
	e.Entry.TypedShortcut(s)
}

// FocusGained implements [fyne.Focusable].
func (e *Entry) FocusGained() {
	e.Entry.FocusGained()
	if e.OnEntered != nil {
		e.OnEntered()
	}
}

// FocusLost implements [fyne.Focusable].
func (e *Entry) FocusLost() {
	e.Entry.FocusLost()
	if e.OnLeft != nil {
		e.OnLeft()
	}
}
