package diagram

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"testing"

	"pgregory.net/rapid"

	"eventour/app/diagram/internal/geom"
	"eventour/app/format/dot"
	"eventour/app/project"
	"eventour/assets/shareddata"
	"eventour/esg"
	"eventour/xmachine"
)

// walk counts, in small steps along each route and without the layout's own geometry, the routes that run through a
// node and those that run through another's label. It also counts the labels that overlap a node or one another.
func walk(f *Figure) (throughNodes, throughLabels, overlaps int) {
	var labels []Rect
	var owners []int
	for i, r := range f.routes {
		if r.label != nil && !r.label.crowded {
			overlaps += len(f.NodesIn(r.label.Rect))
			for _, other := range labels {
				if other.Overlaps(r.label.Rect) {
					overlaps++
				}
			}
			labels, owners = append(labels, r.label.Rect), append(owners, i)
		}
	}
	for i, r := range f.routes {
		node, label := 0, 0
		for step := range 500 {
			p := r.path.At(float64(step) / 500)
			if n := f.NodeAt(p, 0); n >= 0 && n != r.from && n != r.to {
				node = 1
			}
			for j, l := range labels {
				if owners[j] != i && l.Grow(-2).Contains(p) {
					label = 1
				}
			}
		}
		throughNodes, throughLabels = throughNodes+node, throughLabels+label
	}
	return throughNodes, throughLabels, overlaps
}

func requireReadable(t *testing.T, m xmachine.Machine) {
	t.Helper()
	m, err := ArrangeMachine(t.Context(), m)
	if err != nil {
		t.Fatal(err)
	}
	f := Measure(FromMachine(&m))
	requireApart(t, f)
	nodes, labels, overlaps := walk(f)
	report := fmt.Sprintf("%s: of %d arrows %d run through a node and %d through a label; %d labels overlap and %d lack room; size %.0f",
		m.Name, len(f.routes), nodes, labels, overlaps, f.crowded(), f.Bounds().Size())
	if t.Log(report); nodes+overlaps+f.crowded() > 0 || labels > len(f.routes)/10 {
		t.Error(report)
	}
}

func TestAProtocolWithAHubReadsWell(t *testing.T) {
	const states = 12
	m, random := xmachine.Machine{Name: "Protocol", Initial: "0"}, rand.New(rand.NewPCG(3, 4))
	for s := range states {
		m.States = append(m.States, xmachine.State{ID: fmt.Sprint(s)})
		for input, to := range []int{1, 1, s, s, s, (s + 1) % states, random.IntN(states), random.IntN(states)} {
			m.Transitions = append(m.Transitions, xmachine.Transition{From: fmt.Sprint(s), To: fmt.Sprint(to), Function: fmt.Sprint("REQUEST_", input, "/ANSWER(", to, ")")})
		}
	}
	requireReadable(t, m)
}

func TestRealProtocolsReadWell(t *testing.T) {
	for _, name := range []string{"TCP_Linux_Client", "OpenSSL_1.0.2_server_regular", "JSSE_1.8.0_25_server_regular"} {
		requireReadable(t, protocol(t, name))
	}
}

func protocol(t testing.TB, name string) xmachine.Machine {
	t.Helper()
	data, err := os.ReadFile(shareddata.Path(t, "mealy/"+name+".dot"))
	if err != nil {
		t.Fatal(err)
	}
	p, _, err := dot.Read(data, name, dot.Auto)
	if err != nil {
		t.Fatal(err)
	}
	return p.Machines[0]
}

func TestAnEdgePassesItsWaypoints(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		via := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) Point {
			return geom.Pt(float64(rapid.IntRange(-100, 500).Draw(t, "x")), float64(rapid.IntRange(-200, 200).Draw(t, "y")))
		}), 1, 5).Draw(t, "via")
		f := Measure(pairOfNodes(Edge{From: "a", To: rapid.SampledFrom([]string{"a", "b"}).Draw(t, "to"), Label: "go", Via: via}))
		r := f.routes[0]
		for _, p := range via {
			hidden := f.Box(r.from).Grow(4).Contains(p) || f.Box(r.to).Grow(4).Contains(p)
			if d := r.path.Distance(p); !hidden && !(d < 8) {
				t.Fatalf("the edge stays %v from %v", d, p)
			}
		}
		if head := f.boxes[r.to].Distance(r.tip, f.boxes[r.to].radius); !(head >= 0 && head < 1.5) || math.IsNaN(f.Bounds().Size().Len()) {
			t.Fatalf("the head is %v from its node, within %v", head, f.Bounds())
		}
	})
}

func TestRightAnglesStayRight(t *testing.T) {
	c, _ := Measure(pairOfNodes(Edge{From: "a", To: "b", Via: []Point{{X: 12, Y: -90}, {X: 390, Y: -90}}})).Course(0)
	if math.Abs(c.Tail.X-12) > 0.01 || math.Abs(c.Head.X-390) > 0.01 {
		t.Errorf("the edge runs from %v to %v", c.Tail, c.Head)
	}
}

func TestSpreadTakesAnArcRoundAWall(t *testing.T) {
	g := esg.Graph{Entry: &esg.Point{X: -110}, Exit: &esg.Point{X: 110}, Arcs: []esg.Arc{{From: esg.Entry, To: esg.Exit}}}
	for i := range 5 {
		g.Events = append(g.Events, esg.Event{ID: fmt.Sprint(i), Name: "One\nof\nthe\nwall", X: new(0.0), Y: new(112*float64(i) - 224)})
	}
	g.Entry.Y, g.Exit.Y = 5, 5
	p, _ := Spread(t.Context(), &project.Project{Graphs: []esg.Graph{g}})
	requireClear(t, Measure(FromGraph(&p.Graphs[0])))
}

func TestAnArcShowsItsLabelGuardAndUsage(t *testing.T) {
	g := chain(2, 0, 0)
	g.Arcs[0].Label, g.Arcs[1].Guard = "Guest", "tries < 3"
	g.Arcs[2].Label, g.Arcs[2].Guard = "Paid", "valid"
	g.Arcs[0].Usage, g.Arcs[1].Usage = 400, 4
	f := Measure(FromGraph(new(arranged(t, g))))
	for i, want := range []string{`["Guest"]`, `["[tries < 3]"]`, `["Paid" "[valid]"]`} {
		if l := f.route(i).label; fmt.Sprintf("%q", l.lines) != want || l.crowded {
			t.Errorf("arc %d shows %+v, want %s", i, l, want)
		}
	}
	if most, rare, never := f.route(0).width(), f.route(1).width(), f.route(2).width(); most != widestEdge || rare >= 2 || rare <= never {
		t.Errorf("the widths are %v, %v and %v", most, rare, never)
	}
}

func BenchmarkArrangeProtocol(b *testing.B) {
	for _, name := range []string{"TCP_Linux_Client", "OpenSSH", "tcp_server_ubuntu_trans"} {
		b.Run(name, func(b *testing.B) {
			m := protocol(b, name)
			for b.Loop() {
				m, _ = ArrangeMachine(b.Context(), m)
			}
			f := Measure(FromMachine(&m))
			c := f.collisions()
			b.ReportMetric(float64(len(f.routes)), "arrows")
			b.ReportMetric(float64(c.nodes), "through-nodes")
			b.ReportMetric(float64(c.labels), "through-labels")
			b.ReportMetric(float64(c.crowded), "labels-without-room")
		})
	}
}
