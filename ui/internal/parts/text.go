package parts

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"
)

// Line returns a label that is cut short where it lacks room.
func Line(text string) *widget.Label {
	return &widget.Label{Text: text, Truncation: fyne.TextTruncateEllipsis}
}

// Heading is [Line] in bold.
func Heading(text string) *widget.Label {
	l := Line(text)
	l.TextStyle.Bold = true
	return l
}

// Paragraph returns a label that wraps.
func Paragraph(text string) *widget.Label {
	return &widget.Label{Text: text, Wrapping: fyne.TextWrapWord}
}

// Hint is [Paragraph] in grey.
func Hint(text string) *widget.Label {
	l := Paragraph(text)
	l.Importance = widget.LowImportance
	return l
}

// Empty returns what a view shows when it has nothing else, and the label in its middle that says what to do next.
func Empty(text string) (fyne.CanvasObject, *widget.Label) {
	l := Hint(text)
	l.Alignment = fyne.TextAlignCenter
	return container.NewVBox(layout.NewSpacer(), l, layout.NewSpacer()), l
}

// Pad puts a margin round o.
func Pad(margin float32, o fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedLayout(margin, margin, margin, margin), o)
}

// OneLine joins the lines of a name, for a row of a list.
func OneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// SetVisible shows or hides o, and does nothing if it is so already.
func SetVisible(o fyne.CanvasObject, visible bool) {
	if visible && !o.Visible() {
		o.Show()
	} else if !visible && o.Visible() {
		o.Hide()
	}
}

// SetEnabled enables or disables w, and does nothing if it is so already.
func SetEnabled(w fyne.Disableable, enabled bool) {
	if enabled && w.Disabled() {
		w.Enable()
	} else if !enabled && !w.Disabled() {
		w.Disable()
	}
}

// Shorten returns text on one line, cut to at most limit characters.
func Shorten(text string, limit int) string {
	if runes := []rune(OneLine(text)); len(runes) > limit {
		return string(runes[:limit-1]) + "…"
	}
	return OneLine(text)
}

// SplitList reads items between commas, semicolons or line breaks, each once.
func SplitList(text string) []string {
	var items []string
	for item := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' || r == ';' || r == '\n' }) {
		if item = strings.TrimSpace(item); item != "" && !slices.Contains(items, item) {
			items = append(items, item)
		}
	}
	return items
}

// SetError makes a label say in red what is wrong.
func SetError(l *widget.Label, text string) {
	l.Importance = widget.DangerImportance
	l.SetText(text)
}
