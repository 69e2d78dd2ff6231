package picker

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"eventour/app/format"
	"eventour/ui/internal/parts"
)

// doubleClick is the longest time between two clicks that choose a file.
const doubleClick = 500 * time.Millisecond

type picker struct {
	Request
	canvas fyne.Canvas
	done   func(path string, kind int)

	folder string
	kind   int
	items  []item
	// typed is the name to save under, which outlasts a walk through the folders.
	typed     string
	clicked   int
	clickedAt time.Time

	dialog         *parts.Dialog
	rows           *parts.List
	name           *parts.Entry
	where, trouble *widget.Label
}

// Show asks for a file, starting in folder or else the working one, and calls done unless the tester cancels.
func Show(c fyne.Canvas, folder string, r Request, done func(path string, kind int)) {
	verb := "Save"
	if !r.Save {
		verb = "Open"
	}
	offered := len(r.Kinds)
	if !r.Save || offered == 0 {
		r.Kinds = append(slices.Clip(r.Kinds), Kind{Label: "All files"})
	}
	p := &picker{Request: r, canvas: c, done: func(path string, kind int) { done(path, min(kind, max(offered-1, 0))) }}
	p.dialog = parts.ShowDialog(c, r.Title, p.build(), fyne.NewSize(680, 520),
		parts.Choice{Label: "Cancel"}, parts.Choice{Label: verb, Do: p.accept, Stay: true})
	if !isFolder(folder) {
		folder, _ = filepath.Abs(".")
	}
	p.enter(folder)
	if r.Save {
		name, _ := r.complete(r.Name, 0)
		p.name.SetText(name)
		p.name.SelectAll()
	} else if r.Folder {
		p.name.SetText(".")
		p.name.SelectAll()
	}
}

func (p *picker) build() fyne.CanvasObject {
	p.where, p.trouble = parts.Line(""), parts.Line("")
	p.trouble.Importance = widget.DangerImportance
	p.name = parts.NewEntry("A name, or a whole path", 1)
	p.name.OnKey = func(key fyne.KeyName) bool { return p.dialog.Escape(key) || p.rows.Step(key) }
	p.name.OnSubmitted = func(string) { p.accept() }
	p.name.OnChanged = func(text string) {
		if p.trouble.SetText(""); p.Save && !strings.ContainsAny(text, `/\`) && !isFolder(resolve(p.folder, text)) && p.Kinds[p.kind].lists(text) {
			p.typed = text
		}
	}
	p.rows = parts.NewList(func() int { return len(p.items) }, func(i int) parts.RowContent {
		if p.items[i].folder {
			return parts.RowContent{Icon: theme.NewPrimaryThemedResource(theme.FolderIcon()), Text: p.items[i].name}
		}
		return parts.RowContent{Icon: theme.FileIcon(), Text: p.items[i].name}
	})
	p.rows.OnClicked, p.rows.Keeper = p.click, p.name
	p.rows.OnChosen = func(i int) {
		p.name.SetText(p.items[i].name)
		p.name.SelectAll()
	}

	var labels []string
	for _, k := range p.Kinds {
		// A longer list would widen the dialog.
		if n := len(k.Extensions); n > 0 && n <= 6 {
			k.Label += " (" + strings.Join(k.Extensions, ", ") + ")"
		}
		labels = append(labels, k.Label)
	}
	kinds := &widget.Select{Options: labels, Selected: labels[0]}
	kinds.OnChanged = func(string) { p.choose(kinds.SelectedIndex()) }

	up := widget.NewButtonWithIcon("Up", theme.MoveUpIcon(), func() { p.enter(filepath.Dir(p.folder)) })
	home := widget.NewButtonWithIcon("Home", theme.HomeIcon(), func() { p.enter(resolve(p.folder, "~")) })
	form := widget.NewForm(widget.NewFormItem("Name", p.name), widget.NewFormItem("Kind", kinds))
	return container.NewBorder(
		container.NewVBox(container.NewBorder(nil, nil, container.NewHBox(up, home), nil, p.where), widget.NewSeparator()),
		container.NewVBox(widget.NewSeparator(), form, p.trouble), nil, nil, p.rows)
}

func (p *picker) enter(folder string) {
	items, err := list(folder, p.Kinds[p.kind])
	p.folder, p.items, p.clicked = folder, items, -1
	p.where.SetText(folder)
	p.rows.Mark(-1)
	p.rows.Refresh()
	p.rows.ScrollToTop()
	p.trouble.SetText("")
	if err != nil {
		p.trouble.SetText("This folder cannot be read: " + errors.Unwrap(err).Error() + ".")
	}
	p.canvas.Focus(p.name)
}

func (p *picker) choose(kind int) {
	name := p.name.Text
	name = name[:len(name)-len(p.Kinds[p.kind].extension(name))]
	if p.kind = kind; p.Save && name != "" {
		name, _ = Request{Kinds: p.Kinds[kind : kind+1]}.complete(name, 0)
		p.name.SetText(name)
	}
	p.enter(p.folder)
}

func (p *picker) click(i int) {
	again := i == p.clicked && time.Since(p.clickedAt) < doubleClick
	p.clicked, p.clickedAt = i, time.Now()
	if again && p.Folder && p.items[i].folder {
		p.name.SetText(".")
		p.enter(filepath.Join(p.folder, p.items[i].name))
	} else if again {
		p.accept()
	}
}

func (p *picker) accept() {
	if strings.TrimSpace(p.name.Text) == "" {
		p.trouble.SetText("Choose a file, or type its name.")
		return
	}
	path, kind := resolve(p.folder, p.name.Text), p.kind
	if isFolder(path) && !p.Folder {
		p.name.SetText(p.typed)
		p.enter(path)
		p.name.SelectAll()
		return
	}
	if p.Save {
		path, kind = p.complete(path, kind)
	}
	finish := func() {
		p.dialog.Close()
		p.done(path, kind)
	}
	switch _, err := os.Stat(path); {
	case !isFolder(filepath.Dir(path)):
		p.trouble.SetText("There is no folder " + filepath.Dir(path) + ".")
	case !p.Save && errors.Is(err, os.ErrNotExist):
		p.trouble.SetText("There is no file " + path + ".")
	case p.Save && err == nil && !p.Folder:
		warning := path + " already exists."
		if work := format.WorkIn(path); work != "" {
			warning += " It holds " + work + ", which would be lost."
		}
		parts.ShowDialog(p.canvas, "Replace the file?", parts.Paragraph(warning), fyne.NewSize(440, 0),
			parts.Choice{Label: "Cancel"}, parts.Choice{Label: "Replace", Do: finish})
	default:
		finish()
	}
}
