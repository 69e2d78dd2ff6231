package canvas

import (
	"bytes"
	"testing"

	"eventour/app/diagram"
)

// The sign of a missing character is the same for all of them.
func TestEmojiLookUnlikeEachOther(t *testing.T) {
	seen := map[string]string{}
	for _, name := range []string{"🛒", "🚀", "🔒", "✅", "💳"} {
		var picture bytes.Buffer
		if err := diagram.WritePNG(&picture, &diagram.Scene{Nodes: []diagram.Node{{Label: name}}}, diagram.Light); err != nil {
			t.Fatal(err)
		}
		if other, ok := seen[picture.String()]; ok {
			t.Errorf("%s is drawn like %s", name, other)
		}
		seen[picture.String()] = name
	}
}
