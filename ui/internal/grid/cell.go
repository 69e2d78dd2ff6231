// Package grid shows results: a [Table] of any length, a [Plot] of a chart, and a [Frame] that says when there is
// nothing to show or what is shown is out of date.
//
//	table := grid.NewTable()
//	table.OnSelected = func(row int) { … }
//	table.Set([]grid.Column{{Title: "Steps", Number: true}, {Title: "Test"}}, len(tests), func(row, column int) grid.Cell { … })
package grid

import (
	"image/color"
	"math"

	"fyne.io/fyne/v2"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// A Column describes one column of a [Table]. Only Title is needed.
type Column struct {
	// Note is a second line of the header, in grey. Hint appears when the pointer rests on the header.
	Title, Note, Hint string
	// Number aligns the column to the right, and sorts it by its cells' values.
	Number bool
	// Width is 0 to fit the contents, in at least Least.
	Width, Least float32
	// Stretch gives the column a share of whatever room is left. Without any such column the last one has it, unless it is a Number.
	Stretch  bool
	Unsorted bool
	// Wrap shows the whole text, on as many lines as it takes.
	Wrap bool
}

// A Cell is what a table shows in one place. Its text is put on one line, and cut with an ellipsis where it lacks room.
type Cell struct {
	Text  string
	Value float64
	// Ink is the colour of the text, if not the usual one.
	Ink  fyne.ThemeColorName
	Bold bool
	// KeepEnd cuts the text in its middle, for texts that often start alike.
	KeepEnd bool
	// Tint, unless nil, lies behind the text. Bar, unless 0, is the share of the cell's width that it fills.
	Tint color.Color
	Bar  float64
	// Below has further texts for a column that wraps, each from a new line.
	Below []Cell
	// Segments make the cell a bar of several colours.
	Segments []Segment
}

// A Segment fills a share of a cell's width. Its text is shown where it fits.
type Segment struct {
	Share float64
	Tint  color.Color
	Text  string
}

// Text returns a cell of plain text.
func Text(text string) Cell { return Cell{Text: text} }

// Int returns a cell with a whole number.
func Int(n int) Cell { return Number(float64(n), 0) }

// Number returns a cell with so many decimals and with thousands separators. NaN gives an empty cell.
func Number(x float64, decimals int) Cell {
	if math.IsNaN(x) {
		return Cell{Value: math.Inf(-1)}
	}
	return Cell{Text: message.NewPrinter(language.English).Sprintf("%.*f", decimals, x), Value: x}
}

// Count writes n before a noun whose plural ends in s, as in "1 test" and "3,008 steps".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Int(n).Text + " " + noun
}

// Fade returns c with only a share of its opacity, for a tint that shows a value's strength.
func Fade(c color.Color, share float64) color.Color {
	faded := color.NRGBAModel.Convert(c).(color.NRGBA)
	faded.A = uint8(float64(faded.A) * min(max(share, 0), 1))
	return faded
}
