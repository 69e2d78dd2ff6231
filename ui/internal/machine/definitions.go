package machine

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"eventour/app/diagram"
	"eventour/app/edit"
	"eventour/app/model"
	"eventour/ui/internal/forms"
	"eventour/ui/internal/grid"
	"eventour/ui/internal/parts"
	"eventour/ui/internal/problems"
	"eventour/xmachine"
)

// A kind is one of the lists of definitions.
type kind struct {
	part         xmachine.Part
	title, empty string
}

var kinds = []kind{
	{xmachine.FunctionPart, "Functions", "A function says how the system answers an input. Each transition that you draw gets one."},
	{xmachine.InputPart, "Inputs", "An input is something that a tester does to the system. Each new function gets one."},
	{xmachine.VariablePart, "Memory", "A variable is a value that the system remembers, such as a balance. Guards read it, and functions update it."},
}

// definitions is the inspector that lists the functions, inputs and variables, and opens one at a time.
type definitions struct {
	*plugin
	*forms.Pane
	pages           *grid.Pages
	root            *fyne.Container
	listing, opened fyne.CanvasObject
	filter          *parts.Entry
	list            *parts.List
	frame           *grid.Frame
	heading         *widget.Label

	// rows are the positions of the definitions that pass the filter, and marks the signs of their problems.
	rows  []int
	marks map[int]fyne.Resource
	// current is the open definition, unless its Part is "". It was last seen in the machine of, with that name.
	current edit.Definition
	of      *xmachine.Machine
	visible bool
}

func (d *definitions) build() fyne.CanvasObject {
	d.pages = grid.NewPages()
	for page, k := range kinds {
		d.pages.Add(k.title, container.NewStack()).OnTapped = func() { d.browse(page) }
	}
	d.list = parts.NewList(func() int { return len(d.rows) }, d.row)
	enter := func(row int) { d.open(edit.Definition{Part: d.kind().part, Index: d.rows[row]}) }
	d.list.OnClicked = enter
	d.list.OnKey = func(key fyne.KeyName) {
		if row := d.list.At(); row >= 0 && row < len(d.rows) && slices.Contains([]fyne.KeyName{fyne.KeyReturn, fyne.KeyEnter, fyne.KeySpace}, key) {
			enter(row)
			d.s.Window.Canvas().Focus(d.Form().Labelled("Name").Entry)
		}
	}
	d.filter, d.frame, d.heading = parts.NewEntry("Find by name", 1), grid.NewFrame(d.list), parts.Heading("")
	d.filter.OnChanged = func(string) {
		d.update()
		d.list.ScrollToTop()
	}
	d.listing = container.NewBorder(parts.Pad(3, d.filter), nil, nil, nil, d.frame)
	back := &widget.Button{Icon: theme.NavigateBackIcon(), Importance: widget.LowImportance, OnTapped: func() { d.browse(d.pages.Shown()) }}
	remove := &widget.Button{Text: "Delete", Icon: theme.DeleteIcon(), Importance: widget.LowImportance, OnTapped: func() { d.remove(d.current) }}
	d.opened = container.NewBorder(grid.Toolbar(back, d.heading, remove), nil, nil, nil, d.Build())
	add := widget.NewButtonWithIcon("Add", theme.ContentAddIcon(), func() { d.ask(edit.Define{Part: d.kind().part}, d.open) })
	d.root = container.NewBorder(grid.Toolbar(d.pages.Buttons, container.NewStack(), add), nil, nil, nil, d.listing, d.opened)
	return d.root
}

func (d *definitions) kind() kind { return kinds[d.pages.Shown()] }

func (d *definitions) reset() {
	d.Drop()
	if d.current, d.of = (edit.Definition{}), nil; d.filter != nil {
		d.filter.Fill("")
	}
}

func (d *definitions) shown(visible bool) {
	d.visible = visible
	d.Blur()
	d.light()
}

// browse shows one of the lists.
func (d *definitions) browse(page int) {
	d.s.ShowTab(definitionsTitle)
	if d.current = (edit.Definition{}); page != d.pages.Shown() {
		d.filter.Fill("")
		d.list.Mark(-1)
		d.list.ScrollToTop()
	}
	d.pages.Show(page)
	d.update()
}

// open shows the form of a definition.
func (d *definitions) open(def edit.Definition) {
	d.browse(slices.IndexFunc(kinds, func(k kind) bool { return k.part == def.Part }))
	if d.current = def; d.s.Window.Canvas().Focused() == d.list {
		d.s.Window.Canvas().Unfocus()
	}
	d.update()
}

// follow keeps the same definition open when an undo renumbers them, and closes one that is gone.
func (d *definitions) follow(m *xmachine.Machine) {
	old := d.of
	if d.of = m; d.current.Part == "" || old == m {
		return
	}
	if old == nil || m == nil || old.Name != m.Name {
		d.current = edit.Definition{}
	} else if names := d.current.Names(m); len(names) != len(d.current.Names(old)) {
		name, _ := d.current.Name(old)
		if d.current.Index = slices.Index(names, name); d.current.Index < 0 {
			d.current = edit.Definition{}
		}
	}
}

func (d *definitions) update() {
	m := d.s.Machine()
	d.follow(m)
	open := d.current.Part != ""
	if open != d.opened.Visible() || open == d.listing.Visible() {
		parts.SetVisible(d.opened, open)
		parts.SetVisible(d.listing, !open)
		d.root.Refresh()
	}
	if open {
		d.showCurrent(m)
	} else if d.Drop(); m != nil {
		d.showList(m)
	}
	d.light()
}

func (d *definitions) showList(m *xmachine.Machine) {
	const few = 10
	names := edit.Definition{Part: d.kind().part}.Names(m)
	d.rows, d.marks = parts.Matching(names, d.filter.Text), map[int]fyne.Resource{}
	for _, p := range slices.Backward(d.s.Problems()) {
		if p.Model == m.Name && p.Place.Part == d.kind().part {
			d.marks[p.Place.Index] = problems.Icon(p.Severity)
		}
	}
	parts.SetVisible(d.listing.(*fyne.Container).Objects[1], len(names) > few || d.filter.Text != "")
	if d.frame.Set("", ""); len(names) == 0 {
		d.frame.Set(d.kind().empty, "")
	} else if len(d.rows) == 0 {
		d.frame.Set("No name has all those words.", "")
	}
	d.listing.Refresh()
}

func (d *definitions) row(row int) parts.RowContent {
	m, def := d.s.Machine(), edit.Definition{Part: d.kind().part, Index: d.rows[row]}
	if m == nil {
		return parts.RowContent{}
	}
	name, ok := def.Name(m)
	aside := ""
	switch {
	case !ok:
	case def.Part == xmachine.VariablePart:
		aside = "starts as " + string(m.Memory[def.Index].Initial)
	case def.Part == xmachine.InputPart:
		aside = strings.Join(edit.Definition{Part: edit.ParameterPart, Index: def.Index}.Names(m), ", ")
	case !strings.Contains(name, "/"):
		aside = m.Functions[def.Index].Input + " / " + m.Functions[def.Index].Output
	}
	return parts.RowContent{Text: name, Aside: parts.Shorten(aside, 22), Badge: d.marks[def.Index]}
}

func (d *definitions) showCurrent(m *xmachine.Machine) {
	def, shape := d.current, ""
	switch def.Part {
	case xmachine.FunctionPart:
		shape = functionShape(m, def.Index)
	case xmachine.InputPart:
		shape = inputShape(m.Inputs[def.Index])
	}
	d.heading.SetText(strings.ToUpper(string(def.Part[:1])) + string(def.Part[1:]))
	d.show(d.Pane, fmt.Sprint(def), shape, func(f *form) {
		f.Field(f.renaming("Name", def, func(p model.Problem) bool {
			return p.Place.Part == def.Part && p.Place.Index == def.Index && p.Place.Field == "name" && p.Place.Key == ""
		}))
		f.Hint(func() string { return usage(f.machine(), def) })
		switch def.Part {
		case xmachine.FunctionPart:
			f.functionFields(func() int { return def.Index })
		case xmachine.InputPart:
			f.inputFields(def.Index)
		default:
			f.variableFields(def.Index)
		}
	})
}

// light shows in the diagram the transitions that the open definition bears on.
func (d *definitions) light() {
	m := d.s.Machine()
	var lit diagram.Selection
	if d.visible && d.current.Part != "" && m != nil && m == d.of {
		for _, arc := range transitionsUsing(m, d.current) {
			lit.Edges, lit.Nodes = append(lit.Edges, arc), append(lit.Nodes, m.Transitions[arc].From, m.Transitions[arc].To)
		}
	}
	d.s.Light("definition", lit, diagram.Selection{})
}
