package editor

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"eventour/ui/internal/parts"
	"eventour/ui/internal/session"
)

// crumbs is how many levels the breadcrumb shows besides the top one.
const crumbs = 2

// NewBreadcrumb returns the way down to the diagram shown, on which a click leads back up.
func (e *Editor) NewBreadcrumb() fyne.CanvasObject {
	above, here := container.NewHBox(), parts.Heading("")
	row := container.NewBorder(nil, nil, above, nil, container.NewVBox(here))
	var shown []string
	e.s.On(session.Selected, func() {
		models := e.s.Trail().Models
		if slices.Equal(models, shown) {
			return
		}
		shown, above.Objects, here.Text = models, nil, parts.OneLine(e.model())
		for depth := range len(models) - 1 {
			label := parts.Shorten(models[depth], 18)
			if hidden := len(models) - crumbs - depth; depth > 0 && hidden > 1 {
				continue
			} else if depth > 0 && hidden == 1 {
				label = "…"
			}
			up := &widget.Button{Text: label, Importance: widget.LowImportance, OnTapped: func() {
				e.climb(depth)
				e.Canvas.Focus()
			}}
			above.Objects = append(above.Objects, up, widget.NewIcon(theme.NewDisabledResource(theme.MenuExpandIcon())))
		}
		row.Refresh()
	})
	// Scrolled, so that long names never widen the window.
	return container.NewHScroll(row)
}
