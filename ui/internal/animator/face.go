package animator

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"eventour/app/animate"
	"eventour/app/model"
	"eventour/app/typed"
	"eventour/ui/internal/grid"
	"eventour/ui/internal/look"
	"eventour/ui/internal/parts"
	"eventour/ui/internal/session"
	"eventour/xmachine"
)

const (
	inputsPage = iota
	stepsPage
)

// face is the animator's widgets.
type face struct {
	frame                 *grid.Frame
	body                  *fyne.Container
	where, position, says *widget.Label
	back, next, restart   *widget.Button
	pages                 *grid.Pages
	inputs, steps, memory *grid.Table
	memoryBox             *fyne.Container
	entry                 *parts.Entry
	// byKey is true while an arrow key moves through the inputs, which sends none.
	byKey bool
}

func (a *animator) build() fyne.CanvasObject {
	a.where, a.position, a.says = parts.Heading(""), grid.Caption(""), parts.Paragraph("")
	a.position.Alignment = fyne.TextAlignTrailing
	a.back = widget.NewButtonWithIcon("", theme.NavigateBackIcon(), func() { a.stepBy(-1) })
	a.next = widget.NewButtonWithIcon("", theme.NavigateNextIcon(), func() { a.stepBy(1) })
	a.restart = widget.NewButtonWithIcon("Reset", theme.MediaReplayIcon(), a.reset)
	a.inputs, a.steps, a.memory = grid.NewTable(), grid.NewTable(), grid.NewTable()
	a.inputs.OnKey, a.inputs.OnSelected, a.inputs.Empty = a.inputKey, a.chooseInput, "The machine has no inputs yet."
	a.steps.OnKey, a.steps.Empty = a.stepKey, "No steps yet. Send an input."
	a.steps.OnSelected = func(row int) {
		if row != grid.None {
			a.goTo(row+1, true)
		}
	}
	a.pages = grid.NewPages()
	a.pages.Add("Inputs", a.inputs)
	a.pages.Add("Steps", a.steps)

	a.entry = parts.NewEntry("Or type an input and its values", 1)
	a.entry.OnSubmitted = func(string) { a.sendTyped() }
	template := &widget.Button{Icon: theme.MenuDropDownIcon(), Importance: widget.LowImportance}
	template.OnTapped = func() { a.offerTemplates(template) }
	typing := grid.Toolbar(nil, a.entry, container.NewHBox(template, widget.NewButton("Send", a.sendTyped)))

	// What is said has a fixed height, so that the inputs stay under the pointer.
	said := container.NewVScroll(container.New(layout.NewCustomPaddedLayout(-5, -5, 4, 4), a.says))
	said.SetMinSize(fyne.NewSize(0, 56))
	top := container.New(layout.NewCustomPaddedVBoxLayout(0),
		grid.Toolbar(nil, a.where, container.NewHBox(a.back, a.next, a.restart)), said, grid.Toolbar(a.pages.Buttons, a.position, nil))
	a.memoryBox = container.NewStack(a.memory)
	a.body = container.NewBorder(top, nil, nil, nil,
		container.New(share{a.memory}, container.NewBorder(nil, typing, nil, nil, a.pages.Content), a.memoryBox))
	a.frame = grid.NewFrame(a.body)
	return a.frame
}

// share is a layout that puts the memory below the rest, with the room for its rows up to two fifths of the height.
type share struct{ memory *grid.Table }

func (share) MinSize(objects []fyne.CanvasObject) fyne.Size { return objects[0].MinSize() }

func (s share) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	const gap = 4
	below := float32(0)
	if objects[1].Visible() {
		below = min(s.memory.FullHeight(), size.Height*0.4)
	}
	objects[0].Resize(size.SubtractWidthHeight(0, below+gap))
	objects[1].Move(fyne.NewPos(0, size.Height-below))
	objects[1].Resize(fyne.NewSize(size.Width, below))
}

func (a *animator) stepBy(by int) {
	if a.ready() {
		a.goTo(a.at()+by, true)
	}
}

func (a *animator) stepKey(key fyne.KeyName) bool {
	by := map[fyne.KeyName]int{fyne.KeyLeft: -1, fyne.KeyBackspace: -1, fyne.KeyRight: 1}[key]
	if by != 0 {
		a.stepBy(by)
	}
	return by != 0
}

func (a *animator) inputKey(key fyne.KeyName) bool {
	a.byKey = slices.Contains([]fyne.KeyName{fyne.KeyUp, fyne.KeyDown, fyne.KeyPageUp, fyne.KeyPageDown, fyne.KeyHome, fyne.KeyEnd}, key)
	return a.stepKey(key)
}

func (a *animator) chooseInput(row int) {
	if !a.byKey && row != grid.None {
		if err := a.send(a.offers[row].Call); err != nil {
			a.complain(err)
		}
		a.inputs.Select(grid.None)
	}
	a.byKey = false
}

// offerTemplates puts one of the offered calls in the field, to be changed before it is sent.
func (a *animator) offerTemplates(below fyne.CanvasObject) {
	var calls []string
	for _, offer := range a.offers {
		calls = append(calls, offer.Call.String())
	}
	c := a.s.Window.Canvas()
	parts.Choose(c, below, "Choose an input", calls, func(i int) {
		a.entry.SetText(calls[i])
		a.entry.CursorColumn = len([]rune(strings.TrimSuffix(calls[i], ")")))
		c.Focus(a.entry)
	})
}

func (a *animator) say(importance widget.Importance, text string) {
	a.says.Importance = importance
	a.says.SetText(parts.Shorten(text, 600))
}

func (a *animator) complain(err error) {
	a.say(widget.DangerImportance, "Not sent. "+session.Sentence(err))
}

func (a *animator) label(state string) string {
	states := a.run.Machine.States
	if i := slices.IndexFunc(states, func(s xmachine.State) bool { return s.ID == state }); i >= 0 {
		return states[i].Label()
	}
	return state
}

func (a *animator) fill() {
	if a.run == nil {
		a.offers = nil
		a.inputs.Set(nil, 0, nil)
		message := "Starting the machine…"
		if invalid, ok := errors.AsType[*model.InvalidError](a.err); ok {
			message = "The machine runs once its errors are mended.\n\n" + invalid.Problems[0].Message + " " + invalid.Problems[0].Remedy
		} else if a.err != nil {
			message = session.Sentence(a.err)
		}
		a.frame.Set(message, "")
		return
	}
	at := a.at()
	a.frame.Set("", "")
	a.where.SetText("In " + parts.OneLine(a.label(a.run.After(a.taken()).State())))
	position := ""
	if lines := len(a.run.Lines); lines > 0 {
		position = fmt.Sprintf("%s of %s", grid.Int(at).Text, grid.Count(lines, "step"))
	}
	if a.name != "" {
		position = a.name + ": " + position
	}
	a.position.SetText(position)
	a.say(a.story(at))
	parts.SetEnabled(a.back, at > 0)
	parts.SetEnabled(a.next, at < a.last())
	parts.SetEnabled(a.restart, len(a.run.Lines) > 0)
	a.fillSteps()
	a.fillMemory()
}

// story says what happened on the way to a place in the run.
func (a *animator) story(at int) (widget.Importance, string) {
	switch {
	case len(a.run.Lines) == 0:
		return widget.LowImportance, "Click an input to send it, and see what the system should answer."
	case at == 0:
		return widget.LowImportance, "At the start. Step forward with the arrow, or send another input."
	case at > len(a.run.Steps):
		if invalid, ok := errors.AsType[*xmachine.InvalidError](a.run.Stopped); ok {
			return widget.DangerImportance, invalid.Error()
		}
		return widget.WarningImportance, fmt.Sprintf("%s no longer fits the machine: %v.", a.run.Lines[at-1].Call, a.run.Stopped)
	}
	step, importance := a.run.Steps[at-1], widget.MediumImportance
	text := fmt.Sprintf("%s fired %s. The answer is %s.", step.Call, step.Function, animate.Answer(step))
	if step.Refused() {
		importance, text = widget.WarningImportance, fmt.Sprintf("%s is refused. %s", step.Call, animate.WhyRefused(a.run.Machine, step))
	} else if animate.Answer(step) == "" {
		text = fmt.Sprintf("%s fired %s, which has no output.", step.Call, step.Function)
	}
	if a.run.Differs(at - 1) {
		text += " Before your edits it was " + a.run.Lines[at-1].Was + "."
	}
	return importance, text
}

func (a *animator) fillOffers() {
	if a.run == nil {
		return
	}
	offers, leads := a.offers, make([]string, len(a.offers))
	for i, offer := range offers {
		leads[i] = strings.TrimPrefix(offer.Function, offer.Call.Input+"/") + " → " + a.label(offer.To)
	}
	a.inputs.Set([]grid.Column{{Title: "Send", Unsorted: true}, {Title: "Fires", Unsorted: true}}, len(offers), func(row, column int) grid.Cell {
		if offers[row].Refused() {
			return grid.Cell{Text: []string{typed.Brief(offers[row].Call), "Refused"}[column], Ink: look.Muted}
		}
		return []grid.Cell{{Text: typed.Brief(offers[row].Call), Ink: theme.ColorNamePrimary}, {Text: leads[row], KeepEnd: true}}[column]
	})
}

func (a *animator) fillSteps() {
	run, at := a.run, a.at()
	columns := []grid.Column{{Title: "#", Number: true, Unsorted: true}, {Title: "Input", Unsorted: true}, {Title: "Answer", Unsorted: true}}
	a.steps.Set(columns, len(run.Lines), func(row, column int) grid.Cell {
		var answer grid.Cell
		switch {
		case row == len(run.Steps):
			answer = grid.Cell{Text: "Stops here", Ink: theme.ColorNameError}
		case row > len(run.Steps):
		case run.Differs(row):
			answer = grid.Cell{Text: animate.Answer(run.Steps[row]) + ", was " + run.Lines[row].Was, Bold: true}
		case run.Steps[row].Refused():
			answer = grid.Cell{Text: "Refused", Ink: theme.ColorNameWarning}
		default:
			answer.Text = animate.Answer(run.Steps[row])
		}
		cell := []grid.Cell{{Text: fmt.Sprint(row + 1), Ink: look.Muted}, grid.Text(typed.Brief(run.Lines[row].Call)), answer}[column]
		if row >= at && row != len(run.Steps) {
			cell.Ink = look.Muted
		}
		return cell
	})
	a.steps.Select(at - 1)
}

func (a *animator) fillMemory() {
	variables, now := a.run.Machine.Memory, a.run.After(a.taken()).Memory()
	before := a.run.After(max(a.at()-1, 0)).Memory()
	columns := []grid.Column{{Title: "Memory"}, {Title: "Now"}, {Title: "Was", Hint: "The value before the last step, if that changed it."}}
	a.memory.Set(columns, len(variables), func(row, column int) grid.Cell {
		if now[row] == before[row] {
			return grid.Text([]string{variables[row].Name, string(now[row]), ""}[column])
		}
		return []grid.Cell{
			{Text: variables[row].Name, Bold: true}, {Text: string(now[row]), Bold: true, Ink: theme.ColorNamePrimary}, {Text: string(before[row]), Ink: look.Muted},
		}[column]
	})
	// A change may lie below the rows in view.
	for row := range now {
		if now[row] != before[row] {
			a.memory.Select(row)
			break
		}
	}
	a.memory.Select(grid.None)
	parts.SetVisible(a.memoryBox, len(variables) > 0)
	a.body.Refresh()
}
