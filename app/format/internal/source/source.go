// Package source is an input file as the readers of formats get it.
package source

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"eventour/app/internal/jsonfile"
	"eventour/app/internal/textfile"
)

// A File has been read into memory. Its text and fields are worked out once, when they are first asked for.
type File struct {
	Path string
	// Data is only the start of a file whose format is streamed.
	Data []byte
	// Open returns all of the file's bytes.
	Open func() (io.ReadCloser, error)
	// As is what the user says the file is, in lower case: a format's name, "graph", "machine" or "".
	As string
	// Head is the start of the text, by which a format is known.
	Head []byte
	// Text returns the whole text in UTF-8.
	Text func() ([]byte, error)
	// Fields returns the top-level fields of JSON.
	Fields func() (map[string][]byte, error)
}

const headSize = 64 << 10

// New returns the file with the given content.
func New(path string, data []byte, as string) *File {
	f := &File{Path: path, Data: data, As: as, Head: textfile.Start(data, headSize)}
	f.Open = func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data)), nil }
	f.Text = sync.OnceValues(func() ([]byte, error) { return textfile.Decode(data) })
	f.Fields = sync.OnceValues(func() (map[string][]byte, error) {
		text, err := f.Text()
		if err != nil {
			return nil, err
		}
		return jsonfile.Fields(text)
	})
	return f
}

// Peek returns a regular file of which only the start has been read, or else nil.
func Peek(path, as string) *File {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	start, _ := io.ReadAll(io.LimitReader(file, headSize)) // a failure shows again when all is read
	f := New(path, start, as)
	f.Open = func() (io.ReadCloser, error) { return os.Open(path) }
	return f
}

// Extension is in lower case, with its dot.
func (f *File) Extension() string { return strings.ToLower(filepath.Ext(f.Path)) }

// Name is the file's without its extension, for a model that has none of its own.
func (f *File) Name() string {
	return cmp.Or(strings.TrimSuffix(filepath.Base(f.Path), filepath.Ext(f.Path)), "Model")
}

// HasField reports whether the file is a JSON object with any of the fields, in any letter case.
func (f *File) HasField(names ...string) bool {
	if !strings.HasPrefix(strings.TrimSpace(string(f.Head)), "{") {
		return false
	}
	fields, _ := f.Fields()
	for field := range fields {
		for _, name := range names {
			if strings.EqualFold(field, name) {
				return true
			}
		}
	}
	return false
}

// Wrap puts the file's path before an error, if there is one.
func (f *File) Wrap(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", f.Path, err)
}
