package grid

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"eventour/ui/internal/parts"
)

// Toolbar returns a line with controls at either end, which may be nil, and a caption that takes the rest.
func Toolbar(left, caption, right fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedLayout(2, 0, 4, 4), container.NewBorder(nil, nil, left, right, caption))
}

// Caption returns a line of grey text.
func Caption(text string) *widget.Label {
	l := parts.Line(text)
	l.Importance = widget.LowImportance
	return l
}
