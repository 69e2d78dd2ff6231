package chart

import (
	"bytes"
	"encoding/xml"
	"image"
	"image/color"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/plot"
	"pgregory.net/rapid"

	"eventour/app/diagram"
	"eventour/prioritize/cluster"
	"eventour/prioritize/effect"
)

func charts(t *testing.T, rows [][]float64) []Chart {
	found, err := cluster.Find(t.Context(), rows, cluster.Options{Seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	scattered, err := Scatter(rows, found)
	if err != nil {
		t.Fatal(err)
	}
	series := []Series{{Name: "<b>", Y: rows[0]}, {Name: "second", Y: rows[len(rows)-1]}, {Name: "empty"}}
	return []Chart{scattered.NameAxes(rows, []string{"first"}).Chart(), Validity(found), Curves("x", "y", series), Boxes("x", series), Bars("x", "y", series)}
}

var sixRows = [][]float64{{0, 1, 3}, {0, 2, 3}, {5, 5, 0}, {5, 6, 1}, {9, 0, 0}, {9, 1, 4}}

func holds(picture image.Image, want color.RGBA) bool {
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			if color.RGBAModel.Convert(picture.At(x, y)) == want {
				return true
			}
		}
	}
	return false
}

func TestImagesShowTheirSeries(t *testing.T) {
	const boxes = 3 // of which only the first is in colour
	for i, c := range charts(t, sixRows) {
		picture := c.Image(400, 200, 2, diagram.Dark)
		if picture.Bounds().Size() != image.Pt(800, 400) || holds(picture, diagram.Dark.ClusterColor(2)) == (i == boxes) || !holds(picture, diagram.Dark.ClusterColor(1)) {
			t.Errorf("chart %d is %v, or has the wrong colours", i, picture.Bounds())
		}
	}
}

func TestDetectionEndsWhereTheCurvesFlatten(t *testing.T) {
	c := &effect.Comparison{Orders: []effect.Outcome{
		{ByTests: slices.Concat([]float64{0, 0.5}, slices.Repeat([]float64{1}, 99))},
		{ByTests: slices.Concat([]float64{0, 0.2, 0.4, 0.6, 0.8}, slices.Repeat([]float64{0.95}, 95), []float64{1})},
	}}
	p := plot.New()
	Detection(c, []int{0, 1}, strconv.Itoa, false).fill(p, diagram.Light)
	if p.X.Max != 6 || p.Y.Max != 100 {
		t.Errorf("the axes end at %v tests and %v%%", p.X.Max, p.Y.Max)
	}
}

func TestOddDataGivesSoundSVG(t *testing.T) {
	for _, rows := range [][][]float64{sixRows, {{1, 1}}, {{0, 0}, {0, 0}}} {
		for i, c := range charts(t, rows) {
			var svg bytes.Buffer
			if err := c.WriteSVG(&svg, 400, 200, diagram.Light); err != nil {
				t.Fatal(err)
			}
			err := xml.Unmarshal(svg.Bytes(), new(struct{}))
			if text := svg.String(); err != nil || !strings.HasPrefix(text, "<svg") || strings.Contains(text, "NaN") || strings.Contains(text, "<b>") {
				t.Errorf("chart %d of %v: %v in %s", i, rows, err, text)
			}
		}
	}
}

func TestTicksAreFewDistinctAndInRange(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		low, span := rapid.Float64Range(-1e4, 1e4).Draw(t, "low"), rapid.Float64Range(1e-3, 1e6).Draw(t, "span")
		var labels []string
		for _, tick := range (roundTicks{}).Ticks(low, low+span) {
			if tick.Value < low-span/1e6 || tick.Value > low+span+span/1e6 || slices.Contains(labels, tick.Label) {
				t.Fatalf("tick %v after %v", tick, labels)
			}
			labels = append(labels, tick.Label)
		}
		if len(labels) < 2 || len(labels) > 7 {
			t.Fatalf("ticks %v", labels)
		}
	})
}

func TestDotsLieWhereTheyAreDrawn(t *testing.T) {
	rows := [][]float64{{0, 0}, {1, 0}, {0, 1}, {9, 5}, {8, 5}, {9, 6}}
	found, err := cluster.Find(t.Context(), rows, cluster.Options{Clusters: 2})
	if err != nil {
		t.Fatal(err)
	}
	scattered, err := Scatter(rows, found)
	if err != nil {
		t.Fatal(err)
	}
	scattered = scattered.NameAxes(rows, []string{"a", "b"})
	picture := scattered.Chart().Image(400, 300, 1, diagram.Light)
	for row, dot := range scattered.Dots(400, 300) {
		r, g, b, _ := picture.At(int(dot.X), int(dot.Y)).RGBA()
		if wantR, wantG, wantB, _ := diagram.Light.ClusterColor(found.Cluster[row] + 1).RGBA(); r != wantR || g != wantG || b != wantB {
			t.Errorf("row %d is not drawn at %+v", row, dot)
		}
	}
}
