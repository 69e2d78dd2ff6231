package ui

import (
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"

	"eventour/ui/internal/parts"
	"eventour/ui/internal/shell"
)

func TestMenusFitTheScreenAndTakeNoShortcutTwiceOrFromTextFields(t *testing.T) {
	taken := map[string]string{}
	for _, key := range []fyne.KeyName{fyne.KeyA, fyne.KeyC, fyne.KeyD, fyne.KeyV, fyne.KeyX, fyne.KeyY, fyne.KeyZ, fyne.KeyLeft, fyne.KeyRight} {
		taken[parts.Ctrl(key).ShortcutName()] = "text fields and the diagram"
	}
	var check func(*fyne.Menu)
	check = func(menu *fyne.Menu) {
		if height := widget.NewMenu(menu).MinSize().Height; height > 770 {
			t.Errorf("the menu with %s is %v high", menu.Items[0].Label, height)
		}
		for _, item := range menu.Items {
			if item.ChildMenu != nil {
				check(item.ChildMenu)
			}
			if _, local := item.Shortcut.(parts.Local); item.Shortcut != nil && !local {
				if other := taken[item.Shortcut.ShortcutName()]; other != "" {
					t.Errorf("%s takes the shortcut of %s", item.Label, other)
				}
				taken[item.Shortcut.ShortcutName()] = item.Label
			}
		}
	}
	s := shell.New(test.NewTempApp(t), shell.Config{Drafts: t.TempDir(), Post: func(func()) {}, Plugins: plugins})
	defer s.Close()
	for _, menu := range s.Window.MainMenu().Items {
		check(menu)
	}
	if taken[parts.Ctrl(fyne.KeyE).ShortcutName()] != "Export suite…" {
		t.Error("Ctrl+E, which the toolbar's button follows, does not export the suite")
	}
}
