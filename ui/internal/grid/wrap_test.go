package grid

import (
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"pgregory.net/rapid"
)

func wrapping(t *testing.T, rows int, text func(row int) string) *Table {
	test.NewTempApp(t)
	table := NewTable()
	table.Several = true
	table.Resize(fyne.NewSize(200, 300))
	table.Set([]Column{{Title: "Text", Wrap: true}}, rows, func(row, _ int) Cell { return Text(text(row)) })
	return table
}

func TestWrappingLosesNoLetterAndFitsTheWidth(t *testing.T) {
	table := wrapping(t, 0, nil)
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOfN(rapid.RuneFrom([]rune("aiWm.é  ")), 0, 120, -1).Draw(t, "text")
		lines, whole := table.lines(Text(text), 150)
		var letters string
		for _, line := range lines {
			if letters += line.Text; cut(line, 150-2*margin, textSize) != strings.Join(strings.Fields(line.Text), " ") {
				t.Fatalf("%q is too wide", line.Text)
			}
		}
		if !whole || strings.ReplaceAll(letters, " ", "") != strings.ReplaceAll(text, " ", "") {
			t.Fatalf("%q became %+v", text, lines)
		}
	})
}

func TestEachRowOfAnyHeightComesWhollyIntoView(t *testing.T) {
	table := wrapping(t, 40, func(row int) string { return strings.Repeat("line\n", 1+row%7) })
	for row := range 40 {
		table.Select(row)
		var height float32
		for y := float32(0); y < 300; y++ {
			if table.placeAt(y) == row {
				height++
			}
		}
		if want := table.heightAt(row, table.edges()); height != want {
			t.Errorf("%v of the %v of row %d are in view", height, want, row)
		}
	}
}

func TestShiftExtendsAndCtrlToggles(t *testing.T) {
	table := wrapping(t, 9, func(int) string { return "row" })
	for _, step := range []struct {
		place int
		held  fyne.KeyModifier
		want  []int
	}{
		{2, 0, []int{2}}, {4, fyne.KeyModifierShift, []int{4, 2, 3}}, {1, fyne.KeyModifierShift, []int{1, 2}},
		{7, fyne.KeyModifierShortcutDefault, []int{7, 1, 2}}, {1, fyne.KeyModifierShortcutDefault, []int{7, 2}}, {5, 0, []int{5}},
	} {
		if table.chooseWith(step.place, step.held); !slices.Equal(table.AllSelected(), step.want) {
			t.Fatalf("after %+v, %v are selected", step, table.AllSelected())
		}
	}
}
