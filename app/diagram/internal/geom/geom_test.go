package geom

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func somePoint(t *rapid.T) Point {
	return Pt(float64(rapid.IntRange(-3000, 3000).Draw(t, "x")), float64(rapid.IntRange(-3000, 3000).Draw(t, "y")))
}

func someRect(t *rapid.T) Rect {
	side := rapid.OneOf(rapid.Float64Range(1, 250), rapid.Float64Range(1, 250), rapid.Float64Range(1, 9000))
	return Around(somePoint(t), Pt(side.Draw(t, "width"), side.Draw(t, "height")))
}

func TestIndexFindsWhatLookingAtEachFinds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var ix Index
		var want []int
		query := someRect(t)
		for i := range rapid.IntRange(0, 300).Draw(t, "count") {
			r := someRect(t)
			if ix.Add(r); r.Overlaps(query) {
				want = append(want, i)
			}
		}
		if got := slices.Sorted(ix.Within(query)); !slices.Equal(got, want) {
			t.Fatalf("found %v, want %v", got, want)
		}
		if shift, ok := ix.FreeNear(query, Pt(300, 200), 5); ok && !ix.Free(query.Add(shift)) {
			t.Fatalf("the place shifted by %v is taken", shift)
		}
	})
}

func TestRiseIsTheHeightOfABow(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		length := rapid.Float64Range(20, 5000).Draw(t, "length")
		bow := Bow(Point{}, Pt(length, 0), 100)
		p := bow.At(rapid.Float64Range(0, 1).Draw(t, "t"))
		if got := -100 * Rise(p.X, length); math.Abs(got-p.Y) > 1 {
			t.Fatalf("at %v the rise gives %v", p, got)
		}
	})
}

func TestPartAndFlattenStayOnTheCurve(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		bow := Bow(somePoint(t), somePoint(t), rapid.Float64Range(-400, 400).Draw(t, "bend"))
		part := bow.Part(0.2, 0.7)
		if d := part.At(0.4).Sub(bow.At(0.4)).Len(); d > 1e-6 {
			t.Fatalf("the part strays by %v", d)
		}
		if d := (Path{bow}).Distance(bow.At(rapid.Float64Range(0, 1).Draw(t, "t"))); d > 1 {
			t.Fatalf("a point of the curve is %v from it", d)
		}
	})
}
