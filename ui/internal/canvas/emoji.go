package canvas

import (
	"fyne.io/fyne/v2/theme"

	"eventour/app/diagram"
)

// Fyne brings a font of emoji, which many systems lack. Exported pictures get it too.
func init() {
	if font := theme.DefaultEmojiFont(); font != nil {
		diagram.UseEmojiFont(font.Content())
	}
}
