package machine

import (
	"eventour/app/edit"
	"eventour/esg"
	"eventour/ui/internal/parts"
	"eventour/xmachine"
)

// planning adds a function's priority and minutes.
func (f *form) planning(function func() xmachine.Function, replace func(xmachine.Function) edit.Edit) {
	priority := parts.NewPrioritySelect(func(chosen esg.Priority) {
		next := function()
		next.Priority = chosen
		f.sheet.s.Do(replace(next))
	})
	f.add(parts.Caption("Priority"), priority.Select)
	f.updates = append(f.updates, func() { priority.Fill(function().Priority) })
	f.field(spec{label: "Minutes", advice: "How long the step takes", get: func() string { return function().Minutes.String() },
		parse: func(typed string) (_ edit.Edit, err error) {
			next := function()
			next.Minutes, err = esg.ParseMinutes(typed)
			return replace(next), err
		}})
}
