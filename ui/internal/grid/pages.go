package grid

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"eventour/ui/internal/parts"
)

// Pages shows one of several views. Unlike tabs, its buttons can share a line with other controls.
type Pages struct {
	Buttons, Content *fyne.Container
	// OnShown follows each change of page.
	OnShown func()
	shown   int
}

// NewPages returns pages without any.
func NewPages() *Pages { return &Pages{Buttons: container.NewHBox(), Content: container.NewStack()} }

// Add appends a page, and returns its button. The first page is shown.
func (p *Pages) Add(title string, content fyne.CanvasObject) *widget.Button {
	page := len(p.Content.Objects)
	button := widget.NewButton(title, func() { p.Show(page) })
	p.Buttons.Add(button)
	p.Content.Add(content)
	p.arrange()
	return button
}

// Shown returns the number of the page in view, from 0.
func (p *Pages) Shown() int { return p.shown }

// Show brings a page into view.
func (p *Pages) Show(page int) {
	if page != p.shown {
		p.shown = page
		if p.arrange(); p.OnShown != nil {
			p.OnShown()
		}
	}
}

func (p *Pages) arrange() {
	for page, content := range p.Content.Objects {
		button := p.Buttons.Objects[page].(*widget.Button)
		if button.Importance = widget.LowImportance; page == p.shown {
			button.Importance = widget.MediumImportance
		}
		button.Refresh()
		parts.SetVisible(content, page == p.shown)
	}
	p.Content.Refresh()
}
