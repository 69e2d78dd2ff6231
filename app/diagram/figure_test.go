package diagram

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"eventour/app/diagram/internal/geom"
)

func pairOfNodes(edges ...Edge) *Scene {
	return &Scene{Nodes: []Node{{ID: "a", Label: "A"}, {ID: "b", Label: "B", At: geom.Pt(400, 0)}}, Edges: edges}
}

func TestArrowsRunFromBorderToBorder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		bend := rapid.Float64Range(-200, 200).Draw(t, "bend")
		s := pairOfNodes(Edge{From: "a", To: "b", Bend: bend}, Edge{From: "b", To: "b", Bend: bend})
		sin, cos := math.Sincos(rapid.Float64Range(0, 7).Draw(t, "angle"))
		s.Nodes[1] = Node{"b", strings.Repeat("name ", rapid.IntRange(0, 30).Draw(t, "words")), geom.Pt(cos, sin).Mul(400), Shape(rapid.IntRange(0, 5).Draw(t, "shape"))}
		f := Measure(s)
		for edge, r := range f.routes {
			c, _ := f.Course(edge)
			from, to := f.boxes[r.from], f.boxes[r.to]
			if tail, head := from.Distance(c.Tail, from.radius), to.Distance(c.Head, to.radius); math.Abs(tail) > 0.5 || head < 0 || head > 1.5 {
				t.Fatalf("edge %d ends %v and %v from the borders", edge, tail, head)
			}
		}
		if loop, _ := f.Course(1); f.Box(1).Distance(loop.Label, 0) < 14 {
			t.Fatalf("the loop's middle %v is hidden by %v", loop.Label, f.Box(1))
		}
	})
}

func TestABendIsToTheLeft(t *testing.T) {
	c, _ := Measure(pairOfNodes(Edge{From: "a", To: "b", Bend: 50})).Course(0)
	if math.Abs(c.Label.Y+50) > 1 || c.Outward != geom.Pt(0, -1) {
		t.Errorf("got %+v", c)
	}
}

func TestEveryEdgeCanBePointedAt(t *testing.T) {
	for _, label := range []string{"", "go"} {
		for n := 1; n <= mostRows; n++ {
			var edges []Edge
			for range n {
				edges = append(edges, Edge{From: "a", To: "b", Label: label}, Edge{From: "b", To: "a", Label: label}, Edge{From: "a", To: "a", Label: label})
			}
			f := Measure(pairOfNodes(edges...))
			for e := range edges {
				if c, _ := f.Course(e); !slices.Equal(f.EdgesAt(c.Label, 3), []int{e}) {
					t.Errorf("with %d each way labelled %q, at edge %d lie %v", n, label, e, f.EdgesAt(c.Label, 3))
				}
			}
		}
	}
}

func TestLabelsCoverNeitherNodesNorEachOther(t *testing.T) {
	s := &Scene{}
	for i := range 9 {
		s.Nodes = append(s.Nodes, Node{ID: fmt.Sprint(i), At: geom.Pt(float64(i%3*260), float64(i/3*190)), Shape: State})
		for input := range 30 {
			s.Edges = append(s.Edges, Edge{From: fmt.Sprint(i), To: fmt.Sprint((i + input*input) % 9), Label: fmt.Sprint("input ", input, "/output")})
		}
	}
	f := Measure(s)
	var taken []Rect
	for _, b := range f.boxes {
		taken = append(taken, b.Rect)
	}
	for _, r := range f.routes {
		if len(r.label.lines) > mostRows || !r.label.crowded && slices.ContainsFunc(taken, r.label.Overlaps) {
			t.Errorf("the label %q is in the way", r.label.lines)
		}
		if !r.label.crowded {
			taken = append(taken, r.label.Rect)
		}
	}
	if len(f.routes) != 36 || f.crowded() > 18 {
		t.Errorf("270 transitions make %d arrows, %d without room for a label", len(f.routes), f.crowded())
	}
}

func TestBrokenScenesAreMeasured(t *testing.T) {
	s := pairOfNodes(Edge{From: "a", To: "gone"}, Edge{From: "a", To: "c", Bend: math.NaN()}, Edge{From: "a", To: "b", Bend: 1e300})
	s.Nodes = append(s.Nodes, Node{ID: "a", At: geom.Pt(0, 99)}, Node{ID: "c", At: geom.Pt(math.Inf(1), 0)})
	f := Measure(s)
	if _, drawn := f.Course(0); drawn || f.Find("a") != 0 || !(f.Bounds().Size().Len() < 1000) {
		t.Errorf("drawn %v, a is node %d, bounds %v", drawn, f.Find("a"), f.Bounds())
	}
}
