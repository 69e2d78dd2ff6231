// Package look is the window's theme: one accent colour and quiet greys, in light and dark.
package look

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
)

// A Mode chooses between light and dark.
type Mode string

// System follows the desktop.
const (
	System Mode = ""
	Light  Mode = "light"
	Dark   Mode = "dark"
)

// Muted is the colour of secondary text.
const Muted = theme.ColorNamePlaceHolder

// Theme returns the window's theme. Fyne finds the characters that its own font lacks among the system's fonts.
func Theme(mode Mode) fyne.Theme { return look{theme.DefaultTheme(), mode} }

// IsDark reports whether the theme in force is dark.
func IsDark() bool {
	red, _, _, _ := theme.Color(theme.ColorNameBackground).RGBA()
	return red < 0x8000
}

type look struct {
	fyne.Theme
	mode Mode
}

// colors holds the light and the dark colour, as RGBA.
var colors = map[fyne.ThemeColorName][2]uint32{
	theme.ColorNameBackground:          {0xffffffff, 0x1e2128ff},
	theme.ColorNameForeground:          {0x161b22ff, 0xe8ebefff},
	theme.ColorNamePlaceHolder:         {0x667080ff, 0x98a2b1ff},
	theme.ColorNameDisabled:            {0x707986ff, 0x8d97a6ff},
	theme.ColorNamePrimary:             {0x2563ebff, 0x6ea8feff},
	theme.ColorNameHyperlink:           {0x2563ebff, 0x6ea8feff},
	theme.ColorNameForegroundOnPrimary: {0xffffffff, 0x10141aff},
	theme.ColorNameFocus:               {0x2563eb30, 0x6ea8fe38},
	theme.ColorNameSelection:           {0x2563eb2c, 0x6ea8fe38},
	theme.ColorNameHover:               {0x161b220f, 0xffffff12},
	theme.ColorNameButton:              {0xeceff3ff, 0x2f3540ff},
	theme.ColorNameDisabledButton:      {0xf4f5f7ff, 0x262a32ff},
	theme.ColorNameInputBackground:     {0xf8f9fbff, 0x16181dff},
	theme.ColorNameInputBorder:         {0xcdd3dbff, 0x3d4450ff},
	theme.ColorNameSeparator:           {0xe2e6ebff, 0x323843ff},
	theme.ColorNameHeaderBackground:    {0xf3f5f8ff, 0x262a32ff},
	theme.ColorNameMenuBackground:      {0xffffffff, 0x282d36ff},
	theme.ColorNameOverlayBackground:   {0xffffffff, 0x242830ff},
	theme.ColorNameScrollBar:           {0x161b2250, 0xffffff50},
	theme.ColorNameShadow:              {0x161b2224, 0x00000058},
	theme.ColorNameError:               {0xd1242fff, 0xff7b72ff},
	theme.ColorNameWarning:             {0xa86400ff, 0xf0b429ff},
	theme.ColorNameSuccess:             {0x00875fff, 0x3fd0a0ff},
}

// nearlyOpaque looks opaque, and makes a menu's shortcuts readable: Fyne draws them with the low byte of 95% of the
// text's 16-bit alpha, which for an opaque colour is a faint 20%.
const nearlyOpaque = 0xff76

func (l look) Color(name fyne.ThemeColorName, variant fyne.ThemeVariant) color.Color {
	dark := l.mode == Dark || l.mode == System && variant == theme.VariantDark
	pair, ok := colors[name]
	v := pair[0]
	if variant = theme.VariantLight; dark {
		v, variant = pair[1], theme.VariantDark
	}
	if !ok {
		return l.Theme.Color(name, variant)
	}
	c := color.NRGBA{R: uint8(v >> 24), G: uint8(v >> 16), B: uint8(v >> 8), A: uint8(v)}
	if name == theme.ColorNameForeground {
		r, g, b, _ := c.RGBA()
		return color.RGBA64{R: uint16(r), G: uint16(g), B: uint16(b), A: nearlyOpaque}
	}
	return c
}

func (l look) Size(name fyne.ThemeSizeName) float32 {
	switch name {
	case theme.SizeNameText:
		return 13
	case theme.SizeNameSubHeadingText:
		return 16
	case theme.SizeNamePadding, theme.SizeNameLineSpacing:
		return 3
	case theme.SizeNameInnerPadding:
		return 6
	case theme.SizeNameInlineIcon:
		return 18
	case theme.SizeNameScrollBar:
		return 10
	}
	return l.Theme.Size(name)
}
