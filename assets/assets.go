// Package assets embeds the icon and the example projects.
package assets

import "embed"

// Examples holds the example projects, as examples/NAME.eventour.json.
//
//go:embed examples/*.eventour.json
var Examples embed.FS
