package textfile

import (
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// screenFrom is the size from which holding a file, only to refuse it, takes too much memory.
const screenFrom = 32 << 20

// Screen streams the text of a large file to a counter, so that a suite with too many steps is refused in little
// memory. Any other file, or one that does not open, is left to [Read].
func Screen(path string, counter io.Writer) error {
	if info, err := os.Stat(path); err == nil && info.Size() >= screenFrom && info.Size() <= MaxSize {
		if f, err := os.Open(path); err == nil {
			defer func() { _ = f.Close() }()
			_, err = io.Copy(transform.NewWriter(counter, unicode.BOMOverride(transform.Nop)), f)
			return err
		}
	}
	return nil
}
