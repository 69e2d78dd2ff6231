package edit

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"eventour/esg"
)

// A crossing is the arcs that enter, or those that leave, events that are being extracted. Each becomes two: one from
// its source and one to its target, with the border between them. One of the two keeps the guard and the label.
type crossing struct {
	arcs []esg.Arc
	// atSource is true if the first keeps them.
	atSource bool
}

// condition is what tells parallel arcs apart.
type condition struct{ guard, label string }

// cross finds the half that can keep the conditions, or says why the arcs cannot pass through one point.
func (g graphSheet) cross(arcs []esg.Arc, preferSource bool) (crossing, error) {
	conditions := map[[2]string]map[condition]bool{}
	var froms, tos []string
	for _, a := range arcs {
		ends := [2]string{a.From, a.To}
		if conditions[ends] == nil {
			conditions[ends] = map[condition]bool{}
		}
		conditions[ends][condition{a.Guard, a.Label}] = true
		froms, tos = append(froms, a.From), append(tos, a.To)
	}
	froms, tos = slices.Compact(slices.Sorted(slices.Values(froms))), slices.Compact(slices.Sorted(slices.Values(tos)))
	atSource, atTarget := true, true
	// This takes linear time, since each pair that it finds joined is a different arc.
	for _, from := range froms {
		source := g.event(from)
		if source != nil && source.Table != nil && len(tos) > 1 {
			return crossing{}, fmt.Errorf("The decision table of %s must stay beside the events that it chooses among.", g.label(from))
		}
		for _, to := range tos {
			own := conditions[[2]string{from, to}]
			if own == nil {
				return crossing{}, fmt.Errorf("These events cannot become one without changing the behaviour: %s could then be followed by %s, "+
					"and now it cannot. Add that arc, or select events that are all entered from the same events and left to the same events.",
					g.label(from), g.label(to))
			}
			plain := len(own) == 1 && own[condition{}]
			atSource = atSource && maps.Equal(own, conditions[[2]string{from, tos[0]}])
			// Beyond the border a guard could not read the source's parameters.
			atTarget = atTarget && maps.Equal(own, conditions[[2]string{froms[0], to}]) && (plain || source == nil || len(source.Params) == 0)
		}
	}
	if !atSource && !atTarget {
		return crossing{}, errors.New("These events cannot become one without changing the behaviour: the arcs across their border " +
			"have guards or labels that depend on both ends. Select the events on both ends of those arcs too.")
	}
	return crossing{arcs, atSource && (preferSource || !atTarget)}, nil
}

// halves returns the two arcs that one becomes: from its source to end, and from start to its target.
func (c crossing) halves(a esg.Arc, end, start string) (first, second esg.Arc) {
	first, second = esg.Arc{From: a.From, To: end}, esg.Arc{From: start, To: a.To}
	if c.atSource {
		first.Guard, first.Label = a.Guard, a.Label
	} else {
		second.Guard, second.Label = a.Guard, a.Label
	}
	return first, second
}
