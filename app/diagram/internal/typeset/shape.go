package typeset

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"io"
	"log"
	"math"
	"slices"
	"unicode"

	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/fontscan"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/draw"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
)

// A Setter turns lines into pictures of their glyphs, and remembers both. The zero value is ready for use by one goroutine.
type Setter struct {
	fonts     fonts
	segmenter shaping.Segmenter
	shaper    shaping.HarfbuzzShaper
	outliner  vector.Rasterizer
	lines     map[string]shaped
	masks     map[maskKey]*image.Alpha
	maskBytes int
}

// The caches start afresh at these sizes.
const (
	mostLines     = 50_000
	mostMaskBytes = 16 << 20
)

// phases is the number of positions within a pixel at which a glyph can start.
const phases = 4

type shaped struct {
	glyphs []glyph // placed in ems, from the middle of the baseline
	scale  float64 // below 1 where a system font is wider than was measured
}

type glyph struct {
	face *font.Face
	id   font.GID
	x, y float64
}

type maskKey struct {
	face        *font.Face
	id          font.GID
	size, phase int32 // size is in eighths of a pixel
}

// Set calls put with the coverage of each glyph of a line, and the pixel to which the mask's origin belongs.
// The line is size pixels to the em, with the middle of its baseline at (x, y).
func (s *Setter) Set(line string, size, x float64, y int, put func(mask *image.Alpha, at image.Point)) {
	set := s.shape(line)
	size *= set.scale
	for _, g := range set.glyphs {
		left := math.Floor((x+g.x*size)*phases+0.5) / phases
		whole := math.Floor(left)
		mask := s.mask(maskKey{g.face, g.id, int32(size*8 + 0.5), int32((left - whole) * phases)})
		put(mask, image.Pt(int(whole), y-int(math.Round(g.y*size))))
	}
}

func (s *Setter) shape(line string) shaped {
	if set, ok := s.lines[line]; ok {
		return set
	}
	if s.lines == nil || len(s.lines) >= mostLines {
		s.lines = map[string]shaped{}
	}
	const em = 1024 << 6
	text := []rune(line)
	runs := s.segmenter.Split(shaping.Input{Text: text, RunEnd: len(text), Size: em, Direction: di.DirectionLTR}, &s.fonts)
	visualOrder(runs)
	set, pen := shaped{scale: 1}, fixed.Int26_6(0)
	for _, run := range runs {
		for _, g := range s.shaper.Shape(run).Glyphs {
			set.glyphs = append(set.glyphs, glyph{run.Face, g.GlyphID, float64(pen+g.XOffset) / em, float64(g.YOffset) / em})
			pen += g.XAdvance
		}
	}
	ems := float64(pen) / em
	for i := range set.glyphs {
		set.glyphs[i].x -= ems / 2
	}
	if room := Width(line, 1) + 0.5; ems > room {
		set.scale = room / ems
	}
	s.lines[line] = set
	return set
}

// visualOrder reverses each stretch of right-to-left runs.
func visualOrder(runs []shaping.Input) {
	for start := 0; start < len(runs); start++ {
		end := start
		for end < len(runs) && runs[end].Direction == di.DirectionRTL {
			end++
		}
		slices.Reverse(runs[start:end])
		start = end
	}
}

func (s *Setter) mask(key maskKey) *image.Alpha {
	if mask, ok := s.masks[key]; ok {
		return mask
	}
	if s.masks == nil || s.maskBytes > mostMaskBytes {
		s.masks, s.maskBytes = map[maskKey]*image.Alpha{}, 0
	}
	var mask *image.Alpha
	size, shift := float32(key.size)/8, float32(key.phase)/phases
	switch data := key.face.GlyphData(key.id).(type) {
	case font.GlyphOutline:
		mask = s.fill(data, size/float32(key.face.Upem()), shift)
	case font.GlyphSVG:
		mask = s.fill(data.Outline, size/float32(key.face.Upem()), shift)
	case font.GlyphBitmap:
		mask = inkOfPicture(data.Data, size)
	default:
		mask = &image.Alpha{}
	}
	s.masks[key] = mask
	s.maskBytes += len(mask.Pix) + 100
	return mask
}

func (s *Setter) fill(outline font.GlyphOutline, scale, shift float32) *image.Alpha {
	var bounds image.Rectangle
	for _, segment := range outline.Segments {
		for _, p := range segment.ArgsSlice() {
			x, y := int(math.Floor(float64(p.X*scale+shift))), int(math.Floor(float64(-p.Y*scale)))
			bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	mask := image.NewAlpha(bounds)
	if bounds.Empty() {
		return mask
	}
	z := &s.outliner
	z.Reset(bounds.Dx(), bounds.Dy())
	for _, segment := range outline.Segments {
		var x, y [3]float32
		for i, p := range segment.ArgsSlice() {
			x[i], y[i] = p.X*scale+shift-float32(bounds.Min.X), -p.Y*scale-float32(bounds.Min.Y)
		}
		switch segment.Op {
		case opentype.SegmentOpMoveTo:
			z.ClosePath()
			z.MoveTo(x[0], y[0])
		case opentype.SegmentOpLineTo:
			z.LineTo(x[0], y[0])
		case opentype.SegmentOpQuadTo:
			z.QuadTo(x[0], y[0], x[1], y[1])
		case opentype.SegmentOpCubeTo:
			z.CubeTo(x[0], y[0], x[1], y[1], x[2], y[2])
		}
	}
	z.ClosePath()
	z.Draw(mask, bounds, image.Opaque, image.Point{})
	for i, a := range mask.Pix { // unhinted stems look pale unless part-covered pixels are darkened
		mask.Pix[i] = a + uint8(int(a)*int(255-a)/640)
	}
	return mask
}

// inkOfPicture turns a colour emoji, as a PNG picture, into shades of the text's colour.
func inkOfPicture(data []byte, size float32) *image.Alpha {
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return &image.Alpha{}
	}
	side := int(1.15*size + 0.5)
	small := image.NewNRGBA(image.Rect(0, -side*4/5, side, side-side*4/5))
	draw.CatmullRom.Scale(small, small.Rect, picture, picture.Bounds(), draw.Src, nil)
	mask := image.NewAlpha(small.Rect)
	for i := range mask.Pix {
		c := small.Pix[4*i:]
		light, _, _ := color.RGBToYCbCr(c[0], c[1], c[2])
		mask.Pix[i] = uint8(int(c[3]) * (300 - int(light)) / 300)
	}
	return mask
}

// EmojiFont is asked for a symbol that the built-in font lacks, before the fonts of the system. Set it before any line.
var EmojiFont []byte

// fonts chooses the built-in font where it can, and looks through the system's only when a character needs it.
type fonts struct {
	own, emoji *font.Face
	system     *fontscan.FontMap
}

// ResolveFace implements [shaping.Fontmap].
func (f *fonts) ResolveFace(r rune) *font.Face {
	if f.own == nil {
		f.own = font.NewFace(builtIn())
	}
	if _, ok := f.own.NominalGlyph(r); ok {
		return f.own
	}
	if f.emoji == nil && EmojiFont != nil && unicode.IsSymbol(r) {
		f.emoji, _ = font.ParseTTF(bytes.NewReader(EmojiFont)) // without it, the system's fonts are asked
	}
	if f.emoji != nil {
		if _, ok := f.emoji.NominalGlyph(r); ok {
			return f.emoji
		}
	}
	if f.system == nil {
		f.system = fontscan.NewFontMap(log.New(io.Discard, "", 0))
		_ = f.system.UseSystemFonts("") // without any, the sign of a missing character is drawn
		f.system.SetQuery(fontscan.Query{Families: []string{"Noto Sans CJK JP", fontscan.SansSerif}})
	}
	if face := f.system.ResolveFace(r); face != nil {
		return face
	}
	return f.own
}
