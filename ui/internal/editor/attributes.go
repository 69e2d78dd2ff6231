package editor

import (
	"errors"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"eventour/app/document"
	"eventour/app/edit"
	"eventour/esg"
	"eventour/ui/internal/parts"
)

// attributes has a field for each of the tester's attributes in the project, so that a name is typed only once.
type attributes struct {
	*page
	names  []string
	fields []*parts.Entry
	grid   *fyne.Container
}

func (in *inspector) addAttributes(p *page) {
	a := &attributes{page: p, grid: container.New(layout.NewFormLayout())}
	p.caption("Your own attributes, for clustering")
	p.add(a.grid)
	p.add(parts.NewButton(in.body, "Add an attribute…", a.ask))
	p.updates = append(p.updates, a.update)
}

func (a *attributes) update() {
	if names := document.AttributeNames(a.in.s.Project()); !slices.Equal(names, a.names) {
		a.names, a.fields, a.grid.Objects = names, nil, nil
		for _, name := range names {
			field := a.entry("none", 1)
			field.Validator = func(text string) error {
				_, _, err := number(text)
				return err
			}
			field.OnChanged = func(text string) {
				if value, given, err := number(text); err == nil {
					a.typed("attribute "+name, func() edit.Edit { return a.set(name, value, given) })
				}
			}
			a.fields = append(a.fields, field)
			a.grid.Objects = append(a.grid.Objects, widget.NewLabel(parts.Shorten(name, 16)), field)
		}
		a.box.Refresh()
	}
	for i, name := range a.names {
		text := ""
		if value, given := a.in.event().Attributes[name]; given {
			text = strconv.FormatFloat(value, 'g', -1, 64)
		}
		a.fields[i].Fill(text)
	}
}

func (a *attributes) set(name string, value float64, given bool) edit.Edit {
	return a.in.setEvent(func(e *esg.Event) {
		values := map[string]float64{}
		maps.Copy(values, e.Attributes)
		if values[name] = value; !given {
			delete(values, name)
		}
		if e.Attributes = values; len(values) == 0 {
			e.Attributes = nil
		}
	})
}

func (a *attributes) ask() {
	parts.Prompt(a.in.window(), "Add an attribute", "A number that any event can have, such as its risk or how often it is used. This event starts with 1.",
		"risk", "Add", func(name string) error {
			if name = parts.OneLine(name); name == "" || slices.Contains(a.names, name) {
				return errors.New("Give it a name that no other attribute has.")
			}
			_, err := a.in.s.Type("", a.set(name, 1, true))
			return err
		})
}

// number reads a value with a decimal point or comma. An empty text gives none.
func number(text string) (value float64, given bool, err error) {
	if text = strings.TrimSpace(text); text == "" {
		return 0, false, nil
	}
	value, err = strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
		return 0, false, errors.New("not a number")
	}
	return value, true, nil
}
