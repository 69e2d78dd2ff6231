package parts

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
)

// An Action is something a menu, a button or a key does. The zero Action is a separator.
type Action struct {
	Label    string
	Shortcut fyne.KeyboardShortcut
	Do       func()
	// Enabled and Checked may be nil.
	Enabled, Checked func() bool
	// InDialogs lets a menu do it while a dialog is open.
	InDialogs bool
	// Children make a submenu.
	Children []Action
}

// Ctrl is a shortcut that works wherever the focus is. On a Mac it takes Cmd.
func Ctrl(key fyne.KeyName) fyne.KeyboardShortcut {
	return &desktop.CustomShortcut{KeyName: key, Modifier: fyne.KeyModifierShortcutDefault}
}

// CtrlShift is [Ctrl] with Shift.
func CtrlShift(key fyne.KeyName) fyne.KeyboardShortcut {
	return &desktop.CustomShortcut{KeyName: key, Modifier: fyne.KeyModifierShortcutDefault | fyne.KeyModifierShift}
}

// A Local is a shortcut that a menu shows and leaves to whatever has the focus. Fyne serves a menu's own shortcuts
// first, which would take copy and undo from text fields.
type Local struct {
	Name     fyne.KeyName
	Modifier fyne.KeyModifier
}

// ShortcutName is that of no key press.
func (Local) ShortcutName() string { return "Local" }

// Key implements [fyne.KeyboardShortcut].
func (l Local) Key() fyne.KeyName { return l.Name }

// Mod implements [fyne.KeyboardShortcut].
func (l Local) Mod() fyne.KeyModifier { return l.Modifier }

// Possible reports whether the action is enabled.
func (a Action) Possible() bool { return a.Enabled == nil || a.Enabled() }

// Try does the action if it is enabled.
func (a Action) Try() {
	if a.Possible() {
		a.Do()
	}
}

// MenuOf makes a menu of actions. Each, if not nil, sees every item that is made.
func MenuOf(label string, actions []Action, each func(Action, *fyne.MenuItem)) *fyne.Menu {
	menu := fyne.NewMenu(label)
	for _, a := range actions {
		if a.Label == "" {
			if n := len(menu.Items); n > 0 && !menu.Items[n-1].IsSeparator {
				menu.Items = append(menu.Items, fyne.NewMenuItemSeparator())
			}
			continue
		}
		item := &fyne.MenuItem{Label: a.Label, Disabled: !a.Possible(), Checked: a.Checked != nil && a.Checked()}
		if a.Shortcut != nil {
			item.Shortcut = a.Shortcut
		}
		if a.Do != nil {
			item.Action = a.Try
		} else if len(a.Children) > 0 {
			item.ChildMenu = MenuOf("", a.Children, each)
		} else {
			item.Disabled = true
		}
		if each != nil {
			each(a, item)
		}
		menu.Items = append(menu.Items, item)
	}
	if n := len(menu.Items); n > 0 && menu.Items[n-1].IsSeparator {
		menu.Items = menu.Items[:n-1]
	}
	return menu
}
