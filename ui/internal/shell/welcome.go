package shell

import (
	"path/filepath"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"eventour/app"
	"eventour/assets"
	"eventour/ui/internal/look"
	"eventour/ui/internal/parts"
)

// recentOnWelcome is how many recent files the welcome screen has room for.
const recentOnWelcome = 6

func (sh *Shell) newWelcome() fyne.CanvasObject {
	logo := canvas.NewImageFromResource(fyne.NewStaticResource("icon.png", assets.Icon))
	logo.FillMode = canvas.ImageFillContain
	logo.SetMinSize(fyne.NewSquareSize(64))
	name := parts.Heading("Eventour")
	name.SizeName = theme.SizeNameHeadingText
	header := container.NewBorder(nil, nil, parts.Pad(4, logo), nil, container.New(column{tall: 1}, name, parts.Hint(tagline)))

	button := func(text string, icon fyne.Resource, do func()) *widget.Button {
		return &widget.Button{Text: text, Icon: icon, Alignment: widget.ButtonAlignLeading, OnTapped: do}
	}
	first := button("Draw an event sequence graph", look.GraphIcon.Resource(), sh.newGraphProject)
	first.Importance = widget.HighImportance
	start := container.NewVBox(parts.Heading("Start"), first,
		button("Draw a state machine", look.MachineIcon.Resource(), sh.newMachineProject),
		button("Open a draw.io or BPMN diagram…", theme.FileImageIcon(), sh.pickDrawing),
		button("Paste a Mermaid diagram", theme.ContentPasteIcon(), sh.pasteMermaid),
		button("Draw from tests or a log…", theme.ListIcon(), sh.drawFromTests),
		button("Open a model or a suite…", theme.FolderOpenIcon(), sh.openAction().Do),
		parts.Hint("Or drop a file on this window: a project, a diagram, another tool's model, or a suite."))
	recent := sh.recent()
	if len(recent) > 0 {
		start.Add(parts.Heading("Recent"))
	}
	for _, entry := range recent[:min(len(recent), recentOnWelcome)] {
		b := button(parts.Shorten(recentLabel(entry, filepath.Base), 34), theme.FileIcon(), func() { sh.openRecent(entry) })
		b.Importance = widget.LowImportance
		start.Add(b)
	}

	cards := container.NewGridWithColumns(2)
	for _, example := range app.Examples() {
		cards.Add(parts.Pad(2, card(example, func() { sh.openExample(example.Name) })))
	}
	examples := container.New(parts.Width(660), container.NewVBox(parts.Heading("Examples"), cards))
	body := container.NewHBox(parts.Pad(8, container.New(parts.Width(290), start)), parts.Pad(8, examples))
	return container.NewScroll(container.NewCenter(container.NewVBox(parts.Pad(8, header), body)))
}

// card lays an example's title and description over a button.
func card(example app.Example, open func()) fyne.CanvasObject {
	text := container.New(column{tall: 1}, parts.Heading(example.Title), parts.Hint(parts.Shorten(example.Description, 170)))
	return container.NewStack(parts.NewFill(theme.ColorNameInputBackground, 6), &widget.Button{Importance: widget.LowImportance, OnTapped: open}, parts.Pad(6, text))
}
