package board

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"eventour/app/diagram"
	"eventour/esg"
)

func TestTheSelectionFollowsTheScene(t *testing.T) {
	d := newDesk(t, sample())
	d.Select(diagram.Selection{Nodes: []string{"c", "b", "gone"}, Edges: []int{0, 2, 7}})
	next := sample()
	next.Nodes, next.Edges = slices.Delete(next.Nodes, 2, 3), next.Edges[1:]
	d.SetScene(next)
	d.wantSelected("{[b] [1]}")
}

func TestADragOutlastsNewResults(t *testing.T) {
	d := newDesk(t, sample())
	d.down(Primary, pt(300, 400))
	d.Move(pt(350, 450), bare)
	results := sample()
	results.Overlay.Counts = []int{1, 1, 1}
	d.SetScene(results)
	d.Release(Primary)
	d.want("move map[c:{350 450}]")
}

func TestEachDiagramKeepsItsView(t *testing.T) {
	d := newDesk(t, sample())
	d.SetZoom(2)
	first := d.view
	d.SwitchTo("second", sample())
	d.Resize(pt(400, 300))
	if all := d.figure.Bounds(); !d.view.Visible().Contains(all.Min) || !d.view.Visible().Contains(all.Max) {
		t.Errorf("a new diagram shows as %+v", d.view)
	}
	d.Resize(first.Size)
	if d.SwitchTo("first", sample()); d.view != first {
		t.Errorf("came back to %+v, want %+v", d.view, first)
	}
	d.Forget()
	if d.SwitchTo("first", sample()); d.view.Zoom != 1 {
		t.Errorf("a forgotten view came back as %+v", d.view)
	}
}

func TestAVastDiagramOpensWholeAndRevealsEachPart(t *testing.T) {
	s := sample()
	s.Nodes[4].At = pt(9000, 3000)
	d := newDesk(t, sample())
	d.SwitchTo("vast", s)
	if !d.view.Visible().Contains(s.Nodes[3].At) || !d.view.Visible().Contains(s.Nodes[4].At) {
		t.Errorf("it opens as %+v", d.view)
	}
	for _, id := range []string{"]", "c", "b"} {
		if d.ScrollTo(oneNode(id)); d.view.Zoom != readingZoom || !d.view.Visible().Contains(s.Nodes[d.figure.Find(id)].At) {
			t.Errorf("%s is shown by %+v", id, d.view)
		}
		if id == "c" {
			d.Fit()
		}
	}
}

// Whatever is done, in whatever order, the board draws; and a read-only one asks for no change.
func TestAnyInput(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := newDesk(nil, sample())
		d.Resize(pt(900, 500))
		readOnly := rapid.Bool().Draw(t, "read-only")
		d.SetReadOnly(readOnly)
		held := rapid.SampledFrom([]Modifiers{bare, bare, shift, ctrl, alt})
		places := rapid.SampledFrom([]point{pt(300, 200), pt(344, 200), pt(450, 200), pt(569, 200), pt(300, 400), pt(100, 200), pt(800, 470), pt(-9, 0)})
		button := rapid.SampledFrom([]Button{Primary, Primary, Primary, Secondary, Middle})
		t.Repeat(map[string]func(*rapid.T){
			"press":   func(t *rapid.T) { d.Press(places.Draw(t, "at"), button.Draw(t, "button"), held.Draw(t, "held"), d.now) },
			"move":    func(t *rapid.T) { d.Move(places.Draw(t, "to"), held.Draw(t, "held")) },
			"drag":    func(t *rapid.T) { d.down(Primary, places.Draw(t, "at")); d.Move(places.Draw(t, "to"), bare) },
			"release": func(t *rapid.T) { d.Release(button.Draw(t, "button")) },
			"key":     func(t *rapid.T) { d.Key(Key(rapid.IntRange(0, int(KeyF10)).Draw(t, "key")), held.Draw(t, "held")) },
			"rune":    func(t *rapid.T) { d.Rune(rapid.RuneFrom([]rune("nchtlsamo+-0")).Draw(t, "rune"), bare) },
			"name":    func(*rapid.T) { d.CloseField("new", true) },
			"all":     func(*rapid.T) { d.SelectAll() },
			"tick":    func(*rapid.T) { d.Tick(time.Second) },
			"scene": func(t *rapid.T) {
				d.SetScene(rapid.SampledFrom([]*diagram.Scene{nil, sample(), sample()}).Draw(t, "scene"))
			},
			"": func(*rapid.T) { d.Draw(180, 100, diagram.Light) },
		})
		for _, note := range d.notes {
			if verb, _, _ := strings.Cut(note, " "); readOnly && verb != "menu" && verb != "open" && verb != "leave" {
				t.Fatalf("a read-only board asked to %s", note)
			}
		}
	})
}

// application returns n events in screens of twenty, with three arcs for each event; one arc in twenty leads anywhere.
func application(b *testing.B, n int) *diagram.Scene {
	random, g := rand.New(rand.NewPCG(1, 2)), esg.Graph{Arcs: []esg.Arc{{From: esg.Entry, To: "0"}}}
	for i := range n {
		g.Events = append(g.Events, esg.Event{ID: fmt.Sprint(i), Name: fmt.Sprint("Press button ", i)})
		for _, to := range []int{(i + 1) % n, i/20*20 + random.IntN(20), i/20*20 + random.IntN(20)} {
			if random.IntN(20) == 0 {
				to = random.IntN(n)
			}
			g.Arcs = append(g.Arcs, esg.Arc{From: fmt.Sprint(i), To: fmt.Sprint(to)})
		}
	}
	g, err := diagram.ArrangeGraph(b.Context(), g)
	if err != nil {
		b.Fatal(err)
	}
	return diagram.FromGraph(&g)
}

// BenchmarkFrame times a move of the pointer and the 1280x800 frame that follows. A redraw is a frame with nothing
// kept from the last, as when zooming or at the start of a drag.
func BenchmarkFrame(b *testing.B) {
	for _, n := range []int{2000, 10_000} {
		s := application(b, n)
		for _, view := range []string{"natural", "fitted"} {
			for _, gesture := range []string{"pan", "drag", "redraw"} {
				b.Run(fmt.Sprint(n, "/", view, "/", gesture), func(b *testing.B) {
					d := newDesk(b, s)
					if d.setView(d.view.Centred(s.Nodes[n/2].At)); view == "fitted" {
						d.Fit()
					}
					start, button := d.view.ToScreen(s.Nodes[n/2].At), Middle
					if gesture == "drag" {
						button = Primary
					}
					d.down(button, start)
					frames := 0
					step := func() {
						frames++
						d.Move(start.Add(pt(12, 7).Mul(float64(max(frames%20, 20-frames%20)-9))), bare)
						d.shown = d.shown && gesture != "redraw"
						d.Draw(1280, 800, diagram.Light)
					}
					step()
					if _, dragging := d.gesture.(*moving); dragging != (gesture == "drag") {
						b.Fatalf("the gesture is a %T", d.gesture)
					}
					for b.Loop() {
						for range 20 {
							step()
						}
					}
					b.ReportMetric(b.Elapsed().Seconds()*1000/float64(frames-1), "ms/frame")
				})
			}
		}
	}
}
