package textfile

import (
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Start decodes the first n bytes of a file, to tell what it is. Unlike [Decode], it refuses nothing.
func Start(data []byte, n int) []byte {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data[:min(len(data), n)])
	return text
}
