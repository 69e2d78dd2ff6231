package parts

import (
	"cmp"

	"fyne.io/fyne/v2/widget"

	"eventour/esg"
)

const normalPriority = "normal"

// A PrioritySelect chooses the priority of an event or a function.
type PrioritySelect struct{ *widget.Select }

// NewPrioritySelect calls chosen when the user chooses. Normal is given as "", which leaves it out of the file.
func NewPrioritySelect(chosen func(esg.Priority)) PrioritySelect {
	var names []string
	for _, p := range esg.Priorities() {
		names = append(names, string(p))
	}
	return PrioritySelect{widget.NewSelect(names, func(name string) {
		if name == normalPriority {
			name = ""
		}
		chosen(esg.Priority(name))
	})}
}

// Fill shows a priority without calling back.
func (s PrioritySelect) Fill(p esg.Priority) {
	if name := cmp.Or(string(p), normalPriority); s.Selected != name {
		s.Selected = name
		s.Refresh()
	}
}
