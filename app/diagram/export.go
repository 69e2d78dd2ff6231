package diagram

import (
	"bufio"
	"fmt"
	"html"
	"image"
	"image/color"
	"image/png"
	"io"
	"math"
	"strconv"

	"eventour/app/diagram/internal/geom"
	"eventour/app/diagram/internal/raster"
	"eventour/app/diagram/internal/typeset"
)

// The limits of a PNG picture, which keep it within what viewers open.
const (
	mostPixels  = 32e6
	longestSide = 16000
)

// page returns the part of the diagram that an exported picture shows.
func (f *Figure) page() Rect {
	r := f.bounds.Grow(28)
	return Rect{Min: r.Min.Round(), Max: r.Max.Round()}
}

func (f *Figure) paintAll(to surface, theme Theme, zoom float64) {
	l := f.looks(f.scene.Overlay, Selection{})
	p := f.painter(to, theme, &l, zoom)
	p.paint(f.within(f.page(), nil))
}

// WritePNG writes s with its overlay at twice its size, or smaller where that would be too many pixels.
func WritePNG(w io.Writer, s *Scene, theme Theme) error {
	f := Measure(s)
	size := f.page().Size()
	scale := min(2, math.Sqrt(mostPixels/(size.X*size.Y)), longestSide/max(size.X, size.Y))
	img := image.NewRGBA(image.Rect(0, 0, max(1, int(size.X*scale)), max(1, int(size.Y*scale))))
	var pixels raster.Surface
	pixels.Aim(img, img.Rect, scale, wholePixels(f.page().Min.Mul(-scale)))
	pixels.Clear(palettes[theme].paper)
	f.paintAll(&pixels, theme, min(scale, 1))
	return png.Encode(w, img)
}

// WriteSVG writes s with its overlay as one svg element, which can stand alone or inside an HTML page.
func WriteSVG(w io.Writer, s *Scene, theme Theme) error {
	f, out := Measure(s), svg{bufio.NewWriter(w)}
	page := f.page()
	// The built-in font has nearly the widths of Arial and Helvetica.
	fmt.Fprintf(out, `<svg xmlns="http://www.w3.org/2000/svg" role="img" width="%[3]s" height="%[4]s" viewBox="%[1]s %[2]s %[3]s %[4]s"`+
		` font-family="Arial, Helvetica, 'Liberation Sans', sans-serif" text-anchor="middle" stroke="none">`+"\n",
		short(page.Min.X), short(page.Min.Y), short(page.Size().X), short(page.Size().Y))
	fmt.Fprintf(out, "<title>%s</title>\n", html.EscapeString(typeset.Shorten(s.Name, 1, 200)))
	out.Box(page, 0, palettes[theme].paper, pen{})
	f.paintAll(out, theme, 1)
	fmt.Fprint(out, "</svg>\n")
	return out.Flush()
}

// svg is the surface that writes elements. It uses no ids or styles, so that several can share a page.
type svg struct{ *bufio.Writer }

func (s svg) Box(r Rect, radius float64, fill color.RGBA, border pen) {
	r, radius = r.Grow(-border.Width/2), max(0, radius-border.Width/2)
	fmt.Fprintf(s, `<rect x="%s" y="%s" width="%s" height="%s" rx="%s"%s%s/>`+"\n",
		short(r.Min.X), short(r.Min.Y), short(r.Size().X), short(r.Size().Y), short(radius), colored("fill", fill), stroked(border))
}

func (s svg) Path(path geom.Path, p pen) {
	fmt.Fprintf(s, `<path d="M%s`, pair(path.Start()))
	for _, c := range path {
		fmt.Fprintf(s, "C%s %s %s", pair(c[1]), pair(c[2]), pair(c[3]))
	}
	fmt.Fprintf(s, `" fill="none"%s/>`+"\n", stroked(p))
}

func (s svg) Triangle(corners [3]Point, c color.RGBA) {
	fmt.Fprintf(s, `<polygon points="%s %s %s"%s/>`+"\n", pair(corners[0]), pair(corners[1]), pair(corners[2]), colored("fill", c))
}

func (s svg) Text(line string, centre Point, size float64, c color.RGBA) {
	fmt.Fprintf(s, `<text x="%s" y="%s" font-size="%s"%s>%s</text>`+"\n",
		short(centre.X), short(centre.Y+0.36*size), short(size), colored("fill", c), html.EscapeString(line))
}

func short(v float64) string { return strconv.FormatFloat(math.Round(v*10)/10+0, 'f', -1, 64) }

func pair(p Point) string { return short(p.X) + "," + short(p.Y) }

func colored(attribute string, c color.RGBA) string {
	if c.A == 0 {
		return " " + attribute + `="none"`
	}
	text := fmt.Sprintf(` %s="#%02x%02x%02x"`, attribute, c.R, c.G, c.B)
	if c.A < 0xff {
		text += fmt.Sprintf(` %s-opacity="%.2f"`, attribute, float64(c.A)/0xff)
	}
	return text
}

func stroked(p pen) string {
	if p.Width == 0 {
		return ""
	}
	text := colored("stroke", p.Color) + ` stroke-width="` + short(p.Width) + `"`
	if p.Dash > 0 {
		text += ` stroke-dasharray="` + pair(geom.Pt(raster.DashShare, 1-raster.DashShare).Mul(p.Dash)) + `"`
	}
	return text
}
