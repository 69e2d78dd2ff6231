// Package textfile reads input files within the size limit, and places errors in them.
package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Limits on any input file.
const (
	MaxSize    = 256 << 20
	MaxNesting = 1000
)

// Read returns the bytes of a file. It refuses one larger than [MaxSize]. Errors leave it to the caller to name the file.
func Read(path string) ([]byte, error) {
	data, err := read(path)
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		err = failed.Err
	}
	return data, err
}

func read(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }()
	info, err := f.Stat()
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, errors.New("this is a folder; name a file in it")
	case info.Size() > MaxSize:
		return nil, tooLarge(fmt.Sprintf("%d MB", (info.Size()+1<<20-1)>>20))
	}
	data := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	// A pipe has no size to ask for.
	_, err = data.ReadFrom(io.LimitReader(f, MaxSize+1))
	if data.Len() > MaxSize {
		return nil, tooLarge("too large")
	}
	return data.Bytes(), err
}

func tooLarge(size string) error {
	return fmt.Errorf("the file is %s, and the limit is %d MB; split it into smaller files", size, MaxSize>>20)
}

// Decode turns UTF-8, or UTF-16 with a byte-order mark, into UTF-8 without a mark.
// Other encodings are refused, since guessing one would change names silently.
func Decode(data []byte) ([]byte, error) {
	text, _, err := transform.Bytes(transform.Chain(unicode.BOMOverride(transform.Nop), encoding.UTF8Validator), data)
	valid, _, binary := bytes.Cut(text, []byte{0})
	if err != nil || binary {
		return nil, ErrorAt(valid, len(valid), `this is not text in UTF-8; save the file again with that encoding, which Excel calls "CSV UTF-8"`)
	}
	return text, nil
}

// ErrorAt returns an error that names the line and column of a byte offset in text.
func ErrorAt(text []byte, offset int, message string) error {
	before := text[:min(max(offset, 0), len(text))]
	column := utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:]) + 1
	return fmt.Errorf("line %d, column %d: %s", bytes.Count(before, []byte("\n"))+1, column, message)
}

// CurlyQuotes are what a word processor makes of quotes, and Curly is the message for one where a quote is meant.
const (
	CurlyQuotes = "“”„‘’"
	Curly       = `this is a curly quote, as a word processor makes them; type a straight one, "`
)
