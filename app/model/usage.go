package model

import (
	"eventour/esg"
	"eventour/prioritize/order"
	"eventour/prioritize/suite"
)

// Usage returns how often real users take each pair of steps in s, by the arc of the graphs that leads from one to the
// other. It is nil where no arc says.
func (v *View) Usage(graphs []esg.Graph, s *suite.Suite) order.Usage {
	type arc struct{ graph, from, to string }
	given := map[arc]float64{}
	for _, g := range graphs {
		for _, a := range g.Arcs {
			if a.Usage > 0 {
				given[arc{g.Name, a.From, a.To}] += a.Usage
			}
		}
	}
	if len(given) == 0 {
		return nil
	}
	// Steps that differ only in their values take one arc, which counts once.
	seen, rows := map[[2]int32]bool{}, v.Graph.Rows()
	var usage order.Usage
	note := func(from, to int32) {
		events := [2]int32{v.eventOrOutside(from), v.eventOrOutside(to)}
		if seen[events] || events == [2]int32{order.Outside, order.Outside} {
			return
		}
		seen[events] = true
		taken := arc{from: esg.Entry, to: esg.Exit}
		depth := 0
		if events[0] >= 0 && events[1] >= 0 {
			depth = int(v.Graph.Expand(nil, events[:])[len(v.Graph.Path(events[0]))].Depth)
		}
		for i, id := range []*string{&taken.from, &taken.to} {
			if events[i] >= 0 {
				row := rows[v.Graph.Path(events[i])[depth]]
				taken.graph, *id = row.Graph, row.Event.ID
			}
		}
		if given[taken] > 0 {
			if usage == nil {
				usage = order.Usage{}
			}
			usage[order.Pair{From: from, To: to}] = given[taken]
		}
	}
	for _, t := range s.Tests {
		from := int32(order.Outside)
		for _, step := range t.Steps {
			if !s.Steps[step].Refused {
				note(from, step)
				from = step
			}
		}
		note(from, order.Outside)
	}
	return usage
}

func (v *View) eventOrOutside(step int32) int32 {
	if step == order.Outside {
		return order.Outside
	}
	return v.EventOf[step]
}
