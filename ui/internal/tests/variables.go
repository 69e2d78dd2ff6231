package tests

import (
	"strings"

	"eventour/ui/internal/grid"
	"eventour/ui/internal/look"
	"eventour/ui/internal/parts"
)

// variables are what the model remembers along the chosen test. Values has a list for the start, and one after each step.
type variables struct {
	names  []string
	values [][]string
}

// longestValue keeps a long list or text from filling the view.
const longestValue = 80

func (v variables) text(after, i int) string {
	return v.names[i] + " = " + parts.Shorten(v.values[after][i], longestValue)
}

// changes lists what a step changes.
func (v variables) changes(step int) (cell grid.Cell) {
	for i := 0; i < len(v.names) && step+1 < len(v.values); i++ {
		if v.values[step][i] != v.values[step+1][i] {
			cell.Below = append(cell.Below, grid.Cell{Text: v.text(step+1, i), Ink: look.Muted})
		}
	}
	return cell
}

// all gives every variable after a step, or at the start for None.
func (v variables) all(step int) string {
	const longest = 400
	if len(v.names) == 0 || step+1 >= len(v.values) {
		return ""
	}
	texts := make([]string, len(v.names))
	for i := range texts {
		texts[i] = v.text(step+1, i)
	}
	when := "After step " + grid.Int(step+1).Text
	if step == grid.None {
		when = "At the start"
	}
	return parts.Shorten(when+": "+strings.Join(texts, " · "), longest)
}
