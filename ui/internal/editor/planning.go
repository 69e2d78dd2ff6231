package editor

import (
	"fyne.io/fyne/v2/container"

	"eventour/app/edit"
	"eventour/esg"
	"eventour/ui/internal/parts"
)

// addPlanning adds an event's priority and minutes, side by side.
func (in *inspector) addPlanning(p *page) {
	priority := parts.NewPrioritySelect(func(chosen esg.Priority) {
		if in.event() != nil {
			in.s.Do(in.setEvent(func(e *esg.Event) { e.Priority = chosen }))
		}
	})
	minutes := p.entry("It takes", 1)
	minutes.Validator = func(typed string) error {
		_, err := esg.ParseMinutes(typed)
		return err
	}
	minutes.OnChanged = func(typed string) {
		if m, err := esg.ParseMinutes(typed); err == nil {
			p.typed("Minutes", func() edit.Edit { return in.setEvent(func(e *esg.Event) { e.Minutes = m }) })
		}
	}
	minutes.OnLeft = func() { in.s.Document().EndSpell() }
	p.add(container.NewGridWithColumns(2, parts.Caption("Priority"), parts.Caption("Minutes")))
	p.add(container.NewGridWithColumns(2, priority.Select, minutes))
	p.updates = append(p.updates, func() {
		priority.Fill(in.event().Priority)
		minutes.Fill(in.event().Minutes.String())
	})
}
