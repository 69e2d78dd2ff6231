package diagram

import (
	"bytes"
	"encoding/xml"
	"image"
	"image/color"
	"image/png"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"eventour/app/diagram/internal/geom"
)

func frame(f *Figure, o Overlay, v View, theme Theme) *image.RGBA {
	var d Display
	d.Show(f, o, Selection{})
	return d.Draw(int(v.Size.X), int(v.Size.Y), v, theme, Aids{})
}

// unlike counts the channels in which two pictures differ visibly.
func unlike(a, b *image.RGBA) (count int) {
	for i := range a.Pix {
		if d := int(a.Pix[i]) - int(b.Pix[i]); d > 12 || d < -12 {
			count++
		}
	}
	return count
}

func TestPanningDrawsWhatAFreshFrameDoes(t *testing.T) {
	s := FromGraph(new(arranged(t, chain(20, 25, 6))))
	s.Nodes[2].Shape, s.Edges[1].Label = Compound, "label"
	f, o := Measure(s), Overlay{Clusters: map[string]int{"1": 2}, Counts: []int{1, 0, 500}, EdgeMarks: map[int]Mark{3: Removed}}
	rapid.Check(t, func(t *rapid.T) {
		var d Display
		d.Show(f, o, Selection{})
		v := View{Size: geom.Pt(300, 200), Zoom: rapid.Float64Range(0.1, 4).Draw(t, "zoom")}.Centred(s.Nodes[1].At)
		var panned *image.RGBA
		for range 4 {
			v.Offset = v.Offset.Add(geom.Pt(rapid.Float64Range(-150, 150).Draw(t, "x"), rapid.Float64Range(-250, 250).Draw(t, "y")))
			panned = d.Draw(300, 200, v, Light, Aids{})
		}
		if n := unlike(panned, frame(f, o, v, Light)); n > 30 {
			t.Fatalf("%d channels differ", n)
		}
	})
}

func TestADragShowsWhatItsResultWill(t *testing.T) {
	s, v := pairOfNodes(Edge{From: "a", To: "b"}, Edge{From: "b", To: "b"}), View{Size: geom.Pt(600, 300), Offset: geom.Pt(60, 100), Zoom: 1}
	f := Measure(s)
	var d Display
	d.Show(f, Overlay{}, Selection{})
	d.Draw(600, 300, v, Dark, Aids{})
	lift := f.LiftNodes([]int{1})
	lift.Move(geom.Pt(-70, 120))
	moved := pairOfNodes(s.Edges...)
	moved.Nodes[1].At = geom.Pt(330, 120)
	if n := unlike(d.Draw(600, 300, v, Dark, Aids{Lift: lift}), frame(Measure(moved), Overlay{}, v, Dark)); n > 30 {
		t.Errorf("%d channels differ", n)
	}
}

func TestEveryOverlayShowsInItsOwnWay(t *testing.T) {
	f, v := Measure(pairOfNodes(Edge{From: "a", To: "b"})), View{Size: geom.Pt(520, 100), Offset: geom.Pt(60, 50), Zoom: 1}
	a, arc := Selection{Nodes: []string{"a"}}, Selection{Edges: []int{0}}
	overlays := []Overlay{
		{}, {Lit: a}, {Lit: arc}, {Lit: a, Current: a}, {Lit: arc, Current: arc}, {Counts: []int{0}}, {Counts: []int{7}},
		{Clusters: map[string]int{"a": 1}}, {Clusters: map[string]int{"a": 13}},
	}
	for mark := Warning; mark <= Removed; mark++ {
		overlays = append(overlays, Overlay{NodeMarks: map[string]Mark{"a": mark}}, Overlay{EdgeMarks: map[int]Mark{0: mark}})
	}
	for _, theme := range []Theme{Light, Dark} {
		var frames []*image.RGBA
		for i, o := range overlays {
			frames = append(frames, frame(f, o, v, theme))
			for j := range i {
				if unlike(frames[i], frames[j]) < 20 {
					t.Errorf("%+v looks like %+v", o, overlays[j])
				}
			}
		}
		absent := Overlay{Lit: Selection{Nodes: []string{"x"}, Edges: []int{-1, 9}}, NodeMarks: map[string]Mark{"x": Error}}
		if unlike(frame(f, absent, v, theme), frames[0]) > 0 {
			t.Error("an overlay of absent elements shows")
		}
	}
}

func TestNamesStayTextInSVG(t *testing.T) {
	s := &Scene{Name: "<b>&", Edges: []Edge{{From: "a", To: "a", Label: "</text>"}}}
	for i, name := range []string{"=SUM(A1)", "<script>", `a "b", c`, "Größe", "日本語", "line\nbreak", "bell\a\xff"} {
		s.Nodes = append(s.Nodes, Node{ID: "a", Label: name, At: geom.Pt(200*float64(i), 0)})
	}
	var out bytes.Buffer
	if err := WriteSVG(&out, s, Light); err != nil {
		t.Fatal(err)
	}
	var read struct {
		Title string   `xml:"title"`
		Texts []string `xml:"text"`
	}
	if err := xml.Unmarshal(out.Bytes(), &read); err != nil {
		t.Fatal(err)
	}
	want := []string{"</text>", "=SUM(A1)", "<script>", `a "b", c`, "Größe", "日本語", "line", "break", "bell \ufffd"}
	if read.Title != s.Name || !slices.Equal(read.Texts, want) {
		t.Errorf("read back %q", read)
	}
}

func TestPNGHoldsTheWholeSceneWithinItsLimits(t *testing.T) {
	far := pairOfNodes(Edge{From: "a", To: "b"})
	far.Nodes[1].At.X = 1e7
	for width, s := range map[int]*Scene{112: {}, 1032: pairOfNodes(Edge{From: "a", To: "b", Bend: 90}), longestSide: far} {
		var out bytes.Buffer
		if err := WritePNG(&out, s, Dark); err != nil {
			t.Fatal(err)
		}
		img, err := png.Decode(&out)
		if err != nil {
			t.Fatal(err)
		}
		if got := img.Bounds().Dx(); got > width || got < width-1 {
			t.Errorf("the picture is %d wide, want %d", got, width)
		}
		for x := 0; x < width && s != far; x++ {
			if color.RGBAModel.Convert(img.At(x, 10)) != palettes[Dark].paper {
				t.Fatalf("something reaches the top margin at %d", x)
			}
		}
	}
}
