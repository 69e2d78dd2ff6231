// Package assets embeds the icon and the example projects.
package assets

import "embed"

// Examples holds the example projects, as examples/NAME.eventour.json.
//
//go:embed examples/*.eventour.json
var Examples embed.FS

// Icon is the application's icon, a PNG of 256 by 256 pixels drawn from icon.svg.
//
//go:embed icon.png
var Icon []byte
