// Package raster draws the few shapes of a diagram, smoothed, onto an opaque image.
//
// A pixel's coverage is worked out from its distance to the shape. The cost is thus that of the pixels touched,
// where a path rasteriser pays for a long edge's whole bounding box; and a part of a picture can be drawn alone.
package raster

import (
	"encoding/binary"
	"image"
	"image/color"
	"math"

	"eventour/app/diagram/internal/geom"
	"eventour/app/diagram/internal/typeset"
)

// A Surface draws in a diagram's coordinates. Colours are not premultiplied; one with no alpha draws nothing.
type Surface struct {
	img    *image.RGBA
	clip   image.Rectangle
	scale  float64
	offset geom.Point
	setter typeset.Setter
	points []geom.Point
}

// Aim makes s draw within clip on img, whose origin is (0, 0), with a point p at the pixel p*scale + offset.
func (s *Surface) Aim(img *image.RGBA, clip image.Rectangle, scale float64, offset image.Point) {
	s.img, s.clip, s.scale = img, clip.Intersect(img.Rect), scale
	s.offset = geom.Pt(float64(offset.X), float64(offset.Y))
}

// Visible returns the part of the diagram that s draws.
func (s *Surface) Visible() geom.Rect {
	r := s.window().Add(s.offset.Mul(-1))
	return geom.Rect{Min: r.Min.Mul(1 / s.scale), Max: r.Max.Mul(1 / s.scale)}
}

func (s *Surface) window() geom.Rect {
	return geom.Rect{Min: geom.Pt(float64(s.clip.Min.X), float64(s.clip.Min.Y)), Max: geom.Pt(float64(s.clip.Max.X), float64(s.clip.Max.Y))}
}

func (s *Surface) pixel(p geom.Point) geom.Point { return p.Mul(s.scale).Add(s.offset) }

// touched returns the pixels within the clip that r touches.
func (s *Surface) touched(r geom.Rect) image.Rectangle {
	w := s.window()
	if !r.Overlaps(w) {
		return image.Rectangle{}
	}
	return image.Rect(int(max(r.Min.X, w.Min.X)), int(max(r.Min.Y, w.Min.Y)),
		int(math.Ceil(min(r.Max.X, w.Max.X))), int(math.Ceil(min(r.Max.Y, w.Max.Y))))
}

// An ink is a colour with its channels spread over a word, so that one multiplication blends them all.
type ink struct {
	channels uint64
	strength float64 // 256 when opaque
}

const lanes = 0x00ff00ff00ff00ff

func spreadOut(v uint32) uint64 { return (uint64(v) | uint64(v)<<24) & lanes }

func inkOf(c color.RGBA) ink {
	return ink{spreadOut(uint32(c.R) | uint32(c.G)<<8 | uint32(c.B)<<16 | 0xff<<24), float64(c.A) * 256 / 255}
}

// blend mixes alpha 256ths of the channels into the pixel that starts pix.
func blend(pix []byte, channels, alpha uint64) {
	v := (spreadOut(binary.LittleEndian.Uint32(pix))*(256-alpha) + channels*alpha) >> 8 & lanes
	binary.LittleEndian.PutUint32(pix, uint32(v|v>>24))
}

// plot inks the pixel at that index of Pix. Coverage is clamped to between 0 and 1.
func (s *Surface) plot(index int, k ink, coverage float64) {
	if coverage > 0 {
		if coverage > 1 {
			coverage = 1
		}
		blend(s.img.Pix[index:], k.channels, uint64(int(coverage*k.strength)))
	}
}

// span inks the pixels of row y from x0 up to x1.
func (s *Surface) span(y, x0, x1 int, k ink) {
	if x0 >= x1 || k.strength == 0 {
		return
	}
	row := s.img.Pix[y*s.img.Stride+4*x0 : y*s.img.Stride+4*x1]
	if k.strength < 256 {
		for i := 0; i < len(row); i += 4 {
			blend(row[i:], k.channels, uint64(k.strength))
		}
		return
	}
	blend(row, k.channels, 256)
	for done := 4; done < len(row); done *= 2 {
		copy(row[done:], row[:done])
	}
}

// Clear fills the clip with a colour.
func (s *Surface) Clear(c color.RGBA) {
	for y := s.clip.Min.Y; y < s.clip.Max.Y; y++ {
		s.span(y, s.clip.Min.X, s.clip.Max.X, inkOf(c))
	}
}

// Dots draws a square of side pixels wherever both coordinates are multiples of step.
func (s *Surface) Dots(step float64, side int, c color.RGBA) {
	area, k := s.Visible().Grow(step), inkOf(c)
	for row := math.Ceil(area.Min.Y / step); row*step < area.Max.Y; row++ {
		for column := math.Ceil(area.Min.X / step); column*step < area.Max.X; column++ {
			p := geom.Pt(column, row).Mul(step * s.scale).Round().Add(s.offset)
			dot := image.Rect(int(p.X), int(p.Y), int(p.X)+side, int(p.Y)+side).Intersect(s.clip)
			for y := dot.Min.Y; y < dot.Max.Y; y++ {
				s.span(y, dot.Min.X, dot.Max.X, k)
			}
		}
	}
}

// smallestText is the size in pixels below which a line of text is drawn as a bar.
const smallestText = 4.5

// Text draws a line centred on at.
func (s *Surface) Text(line string, at geom.Point, size float64, c color.RGBA) {
	pixels := size * s.scale
	if pixels < 1.5 {
		return
	}
	if pixels < smallestText {
		half := geom.Pt(typeset.Width(line, size)/2, 0)
		c.A /= 3
		s.segment(s.pixel(at.Sub(half)), s.pixel(at.Add(half)), pixels*0.5, inkOf(c))
		return
	}
	k, base := inkOf(c), math.Floor((at.Y+0.36*size)*s.scale+0.5)+s.offset.Y
	if base+pixels < float64(s.clip.Min.Y) || base-2*pixels > float64(s.clip.Max.Y) {
		return
	}
	s.setter.Set(line, pixels, s.pixel(at).X, int(base), func(mask *image.Alpha, origin image.Point) {
		area := mask.Rect.Add(origin).Intersect(s.clip)
		for y := area.Min.Y; y < area.Max.Y; y++ {
			row := s.img.Pix[s.img.PixOffset(area.Min.X, y):]
			for x, a := range mask.Pix[mask.PixOffset(area.Min.X-origin.X, y-origin.Y):][:area.Dx()] {
				if a > 0 {
					blend(row[4*x:], k.channels, uint64(a)*uint64(k.strength)/255)
				}
			}
		}
	})
}
