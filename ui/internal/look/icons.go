package look

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
)

// An Icon is one of the window's own, as the shapes of an SVG 24 units square.
type Icon string

// Fyne recolours fills and not strokes, so the outlines are filled paths.
const (
	GraphIcon    Icon = `<path d="M2 4h9v6H2zM13 14h9v6h-9zM5.7 10h1.6v6.2H13v1.6H5.7z"/>`
	MachineIcon  Icon = `<circle cx="6.5" cy="7" r="4"/><circle cx="17.5" cy="17" r="4"/><path d="M8 9.5l1.1-1.2 7 6.3-1.1 1.2z"/>`
	ConnectIcon  Icon = `<circle cx="5" cy="19" r="3"/><path d="M5.5 17.1l10.4-10.4L13 4h7v7l-2.7-2.9L6.9 18.5z"/>`
	RefineIcon   Icon = `<path d="M2 4h5v2H4v3H2zM9.5 4h5v2h-5zM17 4h5v5h-2V6h-3zM2 15h2v3h3v2H2zM9.5 18h5v2h-5zM20 15h2v5h-5v-2h3zM8 9h8v6H8z"/>`
	TestsIcon    Icon = `<path d="M10 5h12v2H10zM10 11h12v2H10zM10 17h12v2H10zM2 6l1.2-1.2L4.6 6.2 7.4 3.4 8.6 4.6 4.6 8.6zM2 12l1.2-1.2 1.4 1.4 2.8-2.8 1.2 1.2-4 4zM3.5 16.5h3v3h-3z"/>`
	RunIcon      Icon = `<path d="M6 4l14 8-14 8z"/>`
	AnalysisIcon Icon = `<path d="M3 12h4.5v8H3zM9.75 4h4.5v16h-4.5zM16.5 9H21v11h-4.5z"/>`
	ArrangeIcon  Icon = `<path d="M2 9.5h6v5H2zM16 3h6v5h-6zM16 16h6v5h-6zM8 11.2h3.2V4.7H16v1.6h-3.2v11.4H16v1.6h-4.8v-6.5H8z"/>`
)

// Resource returns the icon in the colour of the theme's text.
func (i Icon) Resource() fyne.Resource {
	svg := `<svg xmlns="http://www.w3.org/2000/svg" width="24" height="24" viewBox="0 0 24 24">` + string(i) + `</svg>`
	// Fyne caches a picture by its name, so each needs its own.
	return theme.NewThemedResource(fyne.NewStaticResource(string(i)+".svg", []byte(svg)))
}
