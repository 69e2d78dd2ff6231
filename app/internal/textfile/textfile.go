// Package textfile reads input files within the size limit, and places errors in them.
package textfile

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"os"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Limits on any input file.
const (
	MaxSize    = 256 << 20
	MaxNesting = 1000
)

// Read returns the bytes of a file, or refuses one larger than [MaxSize].
func Read(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }()
	info, err := f.Stat()
	if err != nil {
		return nil, err
	}
	if info.Size() > MaxSize {
		return nil, tooLarge(path, fmt.Sprintf("%d MB", (info.Size()+1<<20-1)>>20))
	}
	data := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	// A pipe has no size to ask for.
	_, err = data.ReadFrom(io.LimitReader(f, MaxSize+1))
	if data.Len() > MaxSize {
		return nil, tooLarge(path, "too large")
	}
	return data.Bytes(), err
}

func tooLarge(path, size string) error {
	return &fs.PathError{Op: "read", Path: path,
		Err: fmt.Errorf("the file is %s, and the limit is %d MB; split it into smaller files", size, MaxSize>>20)}
}

// Decode turns UTF-8, or UTF-16 with a byte-order mark, into UTF-8 without a mark.
// Other encodings are refused, since guessing one would change names silently.
func Decode(data []byte) ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, err
	}
	for i := 0; i < len(text); {
		r, size := utf8.DecodeRune(text[i:])
		if r == 0 || r == utf8.RuneError && size == 1 {
			return nil, ErrorAt(text, i, "the text is not in UTF-8; save the file again with that encoding")
		}
		i += size
	}
	return text, nil
}

// ErrorAt returns an error that names the line and column of a byte offset in text.
func ErrorAt(text []byte, offset int, message string) error {
	before := text[:min(max(offset, 0), len(text))]
	column := utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:]) + 1
	return fmt.Errorf("line %d, column %d: %s", bytes.Count(before, []byte("\n"))+1, column, message)
}

// TooDeep is the message for input past [MaxNesting].
var TooDeep = fmt.Sprintf("the file is nested %d deep, and the limit is %d; flatten it, or export it again from the tool that made it",
	MaxNesting+1, MaxNesting)
