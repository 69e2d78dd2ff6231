package cover

import (
	"errors"
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"eventour/app/animate"
	"eventour/app/diagram"
	"eventour/app/model"
	"eventour/app/model/machine"
	"eventour/app/typed"
	"eventour/ui/internal/grid"
	"eventour/ui/internal/look"
	"eventour/ui/internal/parts"
	"eventour/ui/internal/session"
	"eventour/xmachine"
)

const (
	coverPage = iota
	wPage
	guaranteePage
)

// face is the panel's widgets.
type face struct {
	pages                          *grid.Pages
	frame, stepsFrame, guaranteeIn *grid.Frame
	states, w, steps               *grid.Table
	after, animate                 *widget.Button
	caption                        *widget.Label
	guarantee                      *fyne.Container
	// current is what stands out in the diagram.
	current diagram.Selection
}

func explanation(text string) fyne.CanvasObject {
	label := parts.Hint(text)
	label.SizeName = theme.SizeNameCaptionText
	return container.New(layout.NewCustomPaddedLayout(-3, -5, 1, 0), label)
}

func (p *panel) build() fyne.CanvasObject {
	p.pages, p.states, p.w, p.steps, p.caption = grid.NewPages(), grid.NewTable(), grid.NewTable(), grid.NewTable(), grid.Caption("")
	p.states.OnSelected = func(row int) {
		if row != grid.None && row != p.from {
			p.probe(row)
		}
		p.choose()
	}
	p.w.OnSelected, p.w.Empty = func(int) { p.choose() }, "There are no two states to tell apart."
	p.steps.OnSelected, p.steps.Empty = func(int) { p.show() }, "The machine starts here."
	p.after = &widget.Button{Icon: theme.MenuDropDownIcon(), IconPlacement: widget.ButtonIconTrailingText, OnTapped: p.chooseState}
	p.animate = widget.NewButtonWithIcon("Animate", theme.MediaPlayIcon(), func() {
		trial, _ := p.chosen()
		p.s.Replay([]string{"Cover", "W"}[p.pages.Shown()], machine.Steps(p.basis.model.Machine(), trial.Steps), p.steps.Selected()+1)
	})
	p.pages.Add("State cover", container.NewBorder(explanation("The shortest way to each state. Tests start with these."), nil, nil, nil, p.states))
	p.pages.Add("W", container.NewBorder(grid.Toolbar(nil, explanation("Each state answers these in its own way. Shown for:"), container.NewCenter(p.after)), nil, nil, nil, p.w))
	p.pages.Add("Guarantee", container.NewStack())
	p.stepsFrame = grid.NewFrame(container.NewBorder(grid.Toolbar(nil, p.caption, p.animate), nil, nil, nil, p.steps))
	p.frame = grid.NewFrame(parts.NewSplit(p.pages.Content, p.stepsFrame, parts.Bottom, func(whole float32) float32 { return 0.45 * whole }))
	p.guarantee = container.New(layout.NewCustomPaddedVBoxLayout(-4))
	p.guaranteeIn = grid.NewFrame(container.NewVScroll(p.guarantee))
	p.guaranteeIn.Hide()
	root := container.NewBorder(grid.Toolbar(p.pages.Buttons, container.NewStack(), nil), nil, nil, nil, p.frame, p.guaranteeIn)
	p.pages.OnShown = func() {
		parts.SetVisible(p.frame, p.pages.Shown() != guaranteePage)
		parts.SetVisible(p.guaranteeIn, p.pages.Shown() == guaranteePage)
		root.Refresh()
		p.choose()
	}
	return root
}

func (p *panel) chooseState() {
	b := p.basis
	names := make([]string, len(b.States))
	for i, id := range b.States {
		names[i] = b.labels[id]
	}
	parts.Choose(p.s.Window.Canvas(), p.after, "Choose the state", names, func(row int) {
		if b == p.basis {
			p.states.Choose(row)
		}
	})
}

func sequence(names []string) grid.Cell {
	return grid.Cell{Text: strings.Join(names, " → "), KeepEnd: true}
}

func (p *panel) fill() {
	b := p.basis
	if b == nil {
		message := "Finding the state cover and W…"
		if _, invalid := errors.AsType[*model.InvalidError](p.err); invalid {
			message = "No state cover until the machine's errors are mended. The Problems tab says how."
		} else if p.err != nil {
			message = session.Sentence(p.err)
		}
		p.frame.Set(message, "")
		p.states.Set(nil, 0, nil)
		p.w.Set(nil, 0, nil)
		return
	}
	p.frame.Set("", "")
	p.states.Set([]grid.Column{{Title: "State"}, {Title: "Reached by"}}, len(b.States), func(row, column int) grid.Cell {
		if column == 0 {
			return grid.Cell{Text: b.labels[b.States[row]], Bold: true}
		} else if len(b.Cover[row]) == 0 {
			return grid.Cell{Text: "Starting", Ink: look.Muted}
		}
		return sequence(b.Cover[row])
	})
	p.choose()
}

func (p *panel) fillW() {
	b, answers := p.basis, make([]grid.Cell, len(p.basis.W))
	for i, trial := range p.probes {
		var texts []string
		for _, step := range p.ownSteps(trial) {
			if texts = append(texts, animate.Answer(step)); step.Refused() {
				answers[i].Ink = theme.ColorNameWarning
			}
		}
		if trial.Stuck {
			texts, answers[i].Ink = append(texts, "No inputs found"), look.Muted
		}
		answers[i].Text, answers[i].KeepEnd = strings.Join(texts, " → "), true
	}
	p.after.SetText(parts.Shorten(b.labels[b.States[p.from]], 14))
	p.w.Set([]grid.Column{{Title: "Sequence"}, {Title: "Expect"}}, len(b.W), func(row, column int) grid.Cell {
		return []grid.Cell{sequence(b.W[row]), answers[row]}[column]
	})
	if p.pages.Shown() == wPage {
		p.choose()
	}
}

// choose shows the steps of the chosen sequence.
func (p *panel) choose() {
	trial, own := p.chosen()
	if p.steps.Select(grid.None); trial == nil {
		p.steps.Set(nil, 0, nil)
		p.stepsFrame.Set("Select a row to see its inputs, and its path in the diagram.", "")
		p.light()
		return
	}
	p.stepsFrame.Set("", "")
	p.caption.SetText(describe(trial))
	parts.SetVisible(p.animate, p.s.Replay != nil && len(trial.Steps) > 0)
	labels := p.basis.labels
	columns := []grid.Column{{Title: "Input", Unsorted: true}, {Title: "Expect", Unsorted: true}, {Title: "Then in", Unsorted: true}}
	p.steps.Set(columns, len(trial.Steps), func(row, column int) grid.Cell {
		step := trial.Steps[row]
		cell := grid.Text([]string{typed.Brief(step.Call), animate.Answer(step), labels[step.To]}[column])
		if row < len(trial.Steps)-own {
			cell.Ink = look.Muted
		} else if step.Refused() {
			cell.Ink = theme.ColorNameWarning
		}
		return cell
	})
	// The way to the state may be long, and what the row is about comes after it.
	if p.steps.ScrollToTop(); own < len(trial.Steps) {
		p.steps.Select(len(trial.Steps) - 1)
		p.steps.Select(grid.None)
	}
	p.show()
}

func describe(t *xmachine.Trial) string {
	switch steps := grid.Count(len(t.Steps), "step"); {
	case t.Stuck:
		return fmt.Sprint(steps, "; no inputs lead on")
	case t.Direct < len(t.Steps):
		return steps + ", with a detour"
	default:
		return steps
	}
}

func (p *panel) show() {
	if p.light(); p.s.Scroll != nil && !p.current.Empty() {
		p.s.Scroll(diagram.Selection{Nodes: p.current.Nodes})
	}
}

func (p *panel) fillGuarantee() {
	a := p.s.Analysis()
	if p.guaranteeIn.Follow(p.s, a != nil); a == nil {
		return
	}
	icons := map[model.Standing]fyne.Resource{
		model.Met:     theme.NewSuccessThemedResource(theme.ConfirmIcon()),
		model.Unmet:   theme.NewWarningThemedResource(theme.WarningIcon()),
		model.Assumed: theme.NewDisabledResource(theme.QuestionIcon()),
	}
	rows, heading := []fyne.CanvasObject{parts.Paragraph(a.Suite.Guarantee)}, ""
	for _, c := range a.Conditions {
		if next := map[bool]string{false: "Checked on the suite", true: "Assumed of the system"}[c.Standing == model.Assumed]; next != heading {
			heading, rows = next, append(rows, parts.Heading(next))
		}
		rows = append(rows, container.NewBorder(nil, nil, container.NewVBox(parts.Pad(5, widget.NewIcon(icons[c.Standing]))), nil,
			container.New(layout.NewCustomPaddedLayout(0, 0, -10, 4), parts.Paragraph(c.Text))))
	}
	p.guarantee.Objects = rows
	p.guaranteeIn.Refresh()
}
