package diagram

import (
	"image/color"

	"eventour/app/diagram/internal/typeset"
)

// UseEmojiFont gives an OpenType font that is asked for emoji before the system's. Call it before anything is drawn.
func UseEmojiFont(font []byte) { typeset.EmojiFont = font }

// A Theme is a set of colours.
type Theme uint8

// The themes.
const (
	Light Theme = iota
	Dark
)

// A palette holds only opaque colours, so that strokes may overlap without showing a seam.
type palette struct {
	paper, dots, fill, border, text, edge, label, accent, guide color.RGBA
	marks                                                       [Removed + 1]color.RGBA
}

var palettes = [...]palette{
	Light: {
		paper: rgb(0xfafbfc), dots: rgb(0xd9dde3), fill: rgb(0xffffff), border: rgb(0x566070), text: rgb(0x161b22),
		edge: rgb(0x737d8c), label: rgb(0x333b47), accent: rgb(0x2563eb), guide: rgb(0xdb2777),
		marks: [...]color.RGBA{
			Warning: rgb(0xb86e00), Error: rgb(0xd1242f), Failed: rgb(0xd1242f),
			Added: rgb(0x00875f), Changed: rgb(0xb86e00), Removed: rgb(0xd1242f),
		},
	},
	Dark: {
		paper: rgb(0x16181d), dots: rgb(0x2e333c), fill: rgb(0x262b34), border: rgb(0x9aa4b3), text: rgb(0xf0f3f6),
		edge: rgb(0x848e9d), label: rgb(0xd0d6de), accent: rgb(0x6ea8fe), guide: rgb(0xf472b6),
		marks: [...]color.RGBA{
			Warning: rgb(0xf0b429), Error: rgb(0xff7b72), Failed: rgb(0xff7b72),
			Added: rgb(0x3fd0a0), Changed: rgb(0xf0b429), Removed: rgb(0xff7b72),
		},
	},
}

// clusterColors starts with Okabe and Ito's colours and goes on with Paul Tol's, both made for colour-blind readers.
var clusterColors = [...]uint32{
	0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7, 0x56b4e9, 0xd55e00, 0xf0e442, 0x5544aa, 0x882255, 0x999933, 0x88ccbb, 0x888888,
}

// ClusterColor returns the strong colour of a cluster, numbered from 1, for badges and charts.
// Colours repeat after the twelfth, so show the number too.
func (t Theme) ClusterColor(number int) color.RGBA {
	c := rgb(clusterColors[(max(number, 1)-1)%len(clusterColors)])
	if t == Dark && brightness(c) < 100 {
		return mix(c, rgb(0xffffff), 0.22)
	}
	return c
}

// ClusterFill returns the tint of a cluster's colour on which the theme's text can be read.
func (t Theme) ClusterFill(number int) color.RGBA {
	return mix(palettes[t].fill, t.ClusterColor(number), 0.34)
}

// MarkColor returns the colour of a mark, for legends.
func (t Theme) MarkColor(m Mark) color.RGBA { return palettes[t].marks[m] }

func rgb(v uint32) color.RGBA { return color.RGBA{uint8(v >> 16), uint8(v >> 8), uint8(v), 0xff} }

// mix returns the colour that is t of the way from a to b.
func mix(a, b color.RGBA, t float64) color.RGBA {
	part := func(x, y uint8) uint8 { return uint8(float64(x) + (float64(y)-float64(x))*t + 0.5) }
	return color.RGBA{part(a.R, b.R), part(a.G, b.G), part(a.B, b.B), 0xff}
}

func brightness(c color.RGBA) int { return (299*int(c.R) + 587*int(c.G) + 114*int(c.B)) / 1000 }

// inkOn returns black or white, whichever reads better on c.
func inkOn(c color.RGBA) color.RGBA {
	if brightness(c) > 125 {
		return rgb(0x101010)
	}
	return rgb(0xffffff)
}
