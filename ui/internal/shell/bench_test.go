package shell

import (
	"fmt"
	"testing"

	"fyne.io/fyne/v2/test"

	"eventour/app/diagram"
	"eventour/app/project"
	"eventour/esg"
)

// large opens a chain of 1,000 events.
func large(b *testing.B) *rig {
	g, from := esg.Graph{Name: "Main", Entry: &esg.Point{X: -150}, Exit: &esg.Point{Y: -100}}, esg.Entry
	for i := range 1000 {
		g.Events = append(g.Events, esg.Event{ID: fmt.Sprint("e", i), X: new(150 * float64(i%40)), Y: new(80 * float64(i/40))})
		g.Arcs, from = append(g.Arcs, esg.Arc{From: from, To: g.Events[i].ID}), g.Events[i].ID
	}
	g.Arcs = append(g.Arcs, esg.Arc{From: from, To: esg.Exit})
	r := newRig(b)
	r.newProject(&project.Project{Format: project.Format, Graphs: []esg.Graph{g}})
	r.s.Select(diagram.Selection{Nodes: []string{"e0"}})
	r.settle()
	return r
}

const repeats = 50

// BenchmarkSelectEvent times what the window's goroutine does when another event is selected, without the frame.
func BenchmarkSelectEvent(b *testing.B) {
	r := large(b)
	for b.Loop() {
		for i := range repeats {
			r.s.Select(diagram.Selection{Nodes: []string{fmt.Sprint("e", i+1)}})
		}
	}
	b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N*repeats), "ms/selection")
}

// BenchmarkTypeInInspector is BenchmarkSelectEvent for a letter typed into an event's action.
func BenchmarkTypeInInspector(b *testing.B) {
	r := large(b)
	field := r.field("What the tester does")
	for b.Loop() {
		for range repeats {
			test.Type(field, "a")
		}
	}
	b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N*repeats), "ms/letter")
}
