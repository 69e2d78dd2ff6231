package xmachine

import (
	"fmt"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"eventour/esg"
)

func TestViewHasTheAttributesOfTheGraphDrawnInFull(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := mustCompile(t, randomMachine(t, testableFunctions))
		view, err := m.View()
		if (err != nil) != (len(fireable(m)) == 0) {
			t.Fatalf("View: %v", err)
		} else if err != nil {
			return
		}
		g := esg.Graph{Name: "G"}
		for _, i := range view.Transitions {
			id := fmt.Sprint(i)
			g.Events, g.Arcs = append(g.Events, esg.Event{ID: id}), append(g.Arcs, esg.Arc{From: id, To: esg.Exit})
			if m.source.Transitions[i].From == m.source.Initial {
				g.Arcs = append(g.Arcs, esg.Arc{From: esg.Entry, To: id})
			}
			for _, k := range view.Transitions {
				if m.source.Transitions[i].To == m.source.Transitions[k].From {
					g.Arcs = append(g.Arcs, esg.Arc{From: id, To: fmt.Sprint(k)})
				}
			}
		}
		full, err := esg.Compile([]esg.Graph{g}, "G")
		if err != nil {
			t.Fatal(err)
		}
		s, tests := generate(t, m, Options{Method: Tour})
		walks := make([]esg.Test, len(tests))
		for i, test := range tests {
			for _, step := range stepsOf(s, test) {
				walks[i].Events = append(walks[i].Events, int32(slices.Index(view.Transitions, step.Transition)))
			}
		}
		want, _ := full.Attributes(t.Context(), walks)
		if got, err := view.Attributes(t.Context(), walks); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("got %v, %v, want %v", got, err, want)
		}
	})
}
