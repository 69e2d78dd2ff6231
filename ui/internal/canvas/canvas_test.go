package canvas

import (
	"image/color"
	"slices"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/theme"

	"eventour/app/diagram"
)

func shown(t *testing.T, on Callbacks) (*Canvas, fyne.Canvas) {
	test.NewTempApp(t)
	c := New(on)
	w := test.NewTempWindow(t, c)
	w.Resize(fyne.NewSize(600, 400))
	c.SwitchTo("", &diagram.Scene{Nodes: []diagram.Node{{ID: "a", Label: "Old"}}})
	return c, w.Canvas()
}

func TestNamesAreTypedInPlace(t *testing.T) {
	var names []string
	c, window := shown(t, Callbacks{
		Rename: func(_, name string) { names = append(names, name) },
		Add:    func(name string, _ diagram.Point, _ string) string { names = append(names, "+"+name); return "" },
	})
	c.Select(diagram.Selection{Nodes: []string{"a"}})
	for _, step := range []struct {
		begin func()
		text  string
		end   fyne.KeyName
	}{
		{c.BeginRename, "Größe", fyne.KeyReturn}, {c.BeginRename, "dropped", fyne.KeyEscape},
		{c.BeginAdd, "", fyne.KeyTab}, {c.BeginAdd, "New", fyne.KeyEnter},
	} {
		step.begin()
		for _, r := range step.text {
			window.Focused().TypedRune(r)
		}
		window.Focused().TypedKey(&fyne.KeyEvent{Name: step.end})
		if window.Focused() != fyne.Focusable(c) || c.field.Visible() {
			t.Errorf("%s did not lead back to the canvas", step.end)
		}
	}
	c.BeginAdd()
	window.Focused().TypedRune('x')
	window.Unfocus()
	if want := []string{"Größe", "+New", "+x"}; !slices.Equal(names, want) {
		t.Errorf("got %q, want %q", names, want)
	}
}

func TestOtherShortcutsGoToTheWindow(t *testing.T) {
	var passed []fyne.Shortcut
	c, _ := shown(t, Callbacks{Shortcut: func(s fyne.Shortcut) { passed = append(passed, s) }})
	others := []fyne.Shortcut{&fyne.ShortcutUndo{}, &desktop.CustomShortcut{KeyName: fyne.KeyPageDown, Modifier: fyne.KeyModifierControl}}
	for _, s := range append(others, &fyne.ShortcutSelectAll{}, &desktop.CustomShortcut{KeyName: fyne.KeyRight, Modifier: fyne.KeyModifierControl}) {
		c.TypedShortcut(s)
	}
	if !slices.Equal(passed, others) || c.Selection().Empty() {
		t.Errorf("passed on %v, selected %v", passed, c.Selection())
	}
}

type variant struct {
	fyne.Theme
	fyne.ThemeVariant
}

func (v variant) Color(name fyne.ThemeColorName, _ fyne.ThemeVariant) color.Color {
	return v.Theme.Color(name, v.ThemeVariant)
}

func TestThePaperFollowsTheTheme(t *testing.T) {
	c, _ := shown(t, Callbacks{})
	for _, v := range []fyne.ThemeVariant{theme.VariantLight, theme.VariantDark} {
		fyne.CurrentApp().Settings().SetTheme(variant{theme.DefaultTheme(), v})
		if red, _, _, _ := c.draw(600, 400).At(3, 3).RGBA(); red < 0x8000 != (v == theme.VariantDark) {
			t.Errorf("variant %d has paper with a red of %#x", v, red)
		}
	}
}
