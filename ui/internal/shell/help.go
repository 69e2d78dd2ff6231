package shell

import (
	"runtime"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"eventour/ui/internal/canvas"
	"eventour/ui/internal/parts"
)

const tagline = "Draw how a system should behave, and get its tests in the order most worth running."

func (sh *Shell) showAbout() {
	sh.s.Tell(strings.TrimSpace("Eventour "+sh.app.Metadata().Version), tagline,
		"All that the window works out can also be had from the command line: see eventour --help.")
}

func keysText(keys fyne.KeyboardShortcut) string {
	var text string
	for _, m := range []struct {
		bit  fyne.KeyModifier
		name string
	}{{fyne.KeyModifierControl, "Ctrl+"}, {fyne.KeyModifierSuper, "Cmd+"}, {fyne.KeyModifierAlt, "Alt+"}, {fyne.KeyModifierShift, "Shift+"}} {
		if keys.Mod()&m.bit != 0 {
			text += m.name
		}
	}
	return text + string(keys.Key())
}

// bindings lists the canvas's keys and gestures, and then those of the menus that are not among them.
func (sh *Shell) bindings() []canvas.Binding {
	all := canvas.Bindings()
	if runtime.GOOS == "darwin" {
		for i := range all {
			all[i].Keys = strings.ReplaceAll(all[i].Keys, "Ctrl", "Cmd")
		}
	}
	own := slices.Clone(all)
	var add func(group string, actions []parts.Action)
	add = func(group string, actions []parts.Action) {
		for _, a := range actions {
			if a.Label != sh.editor.AddConnected.Label {
				add(group, a.Children)
			}
			if a.Shortcut == nil || a.Shortcut.Mod() == 0 {
				continue
			}
			keys := keysText(a.Shortcut)
			if !slices.ContainsFunc(own, func(b canvas.Binding) bool { return slices.Contains(strings.Split(b.Keys, " or "), keys) }) {
				all = append(all, canvas.Binding{Group: group + " menu", Action: strings.TrimSuffix(a.Label, "…"), Keys: keys})
			}
		}
	}
	for _, m := range sh.menuBar() {
		add(m.label, m.actions)
	}
	return append(all, canvas.Binding{Group: "Anywhere", Action: "Open the menu bar", Keys: "Alt"},
		canvas.Binding{Group: "Anywhere", Action: "Go to the next or previous control", Keys: "Tab, Shift+Tab"})
}

func (sh *Shell) showKeys() {
	rows, group := container.New(column{tall: 0}, container.NewStack()), ""
	for _, b := range sh.bindings() {
		if b.Group != group {
			group = b.Group
			rows.Objects = append(rows.Objects, container.NewStack(parts.NewFill(theme.ColorNameHeaderBackground, 0), parts.Heading(group)))
		}
		rows.Objects = append(rows.Objects, container.NewGridWithColumns(3, parts.Line(b.Action), parts.Line(b.Keys), parts.Line(b.Mouse)))
	}
	scroll := container.NewVScroll(rows)
	parts.ShowDialog(sh.Window.Canvas(), "Keys and gestures", scroll, fyne.NewSize(860, 720), parts.Choice{Label: "Close"}).Scrolls(scroll)
}
