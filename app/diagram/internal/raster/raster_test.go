package raster

import (
	"image"
	"image/color"
	"math"
	"testing"

	"eventour/app/diagram/internal/geom"
)

func TestShapesInkTheirArea(t *testing.T) {
	white := color.RGBA{255, 255, 255, 255}
	box := geom.Around(geom.Pt(100, 100), geom.Pt(120, 60))
	rounded := func(w, h, r float64) float64 { return w*h - (4-math.Pi)*r*r }
	line := geom.Line(geom.Pt(20, 30), geom.Pt(140, 190))
	for name, c := range map[string]struct {
		draw func(*Surface)
		area float64
	}{
		"box":      {func(s *Surface) { s.Box(box, 20, white, Pen{}) }, rounded(120, 60, 20)},
		"border":   {func(s *Surface) { s.Box(box, 20, color.RGBA{}, Pen{white, 2, 0}) }, rounded(120, 60, 20) - rounded(116, 56, 18)},
		"triangle": {func(s *Surface) { s.Triangle([3]geom.Point{{X: 10, Y: 10}, {X: 110, Y: 10}, {X: 40, Y: 90}}, white) }, 4000},
		"line":     {func(s *Surface) { s.Path(geom.Path{line}, Pen{white, 1.5, 0}) }, 200 * 1.5},
		"dashes":   {func(s *Surface) { s.Path(geom.Path{line}, Pen{white, 1.5, 200.0 / 11}) }, 200 * 1.5 * DashShare},
		"thick":    {func(s *Surface) { s.Path(geom.Path{line}, Pen{white, 8, 0}) }, 200*8 + math.Pi*16},
		"clipped":  {func(s *Surface) { s.Path(geom.Path{geom.Line(geom.Pt(-1e9, 50), geom.Pt(1e9, 50))}, Pen{white, 3, 0}) }, 200 * 3},
	} {
		img := image.NewRGBA(image.Rect(0, 0, 200, 200))
		var s Surface
		s.Aim(img, img.Rect, 1, image.Point{})
		c.draw(&s)
		inked := 0.0
		for i := 0; i < len(img.Pix); i += 4 {
			inked += float64(img.Pix[i]) / 255
		}
		if math.Abs(inked-c.area) > 0.03*c.area {
			t.Errorf("the %s inks %.1f pixels, want %.1f", name, inked, c.area)
		}
	}
}
