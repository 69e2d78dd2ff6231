// Package store reads and writes what is kept beside a project, as text made for version control:
//
//	shop.eventour.json
//	shop.eventour/
//	  suites/Shop.json      the kept suite of one model
//	  runs/NAME.json        one run, with its attachments in runs/NAME/
//
// Each file is whole in itself and is replaced in one step, so a kill at any moment leaves the folder consistent.
// What is one user's alone is in [Settings].
package store

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"eventour/app/internal/jsonfile"
	"eventour/app/internal/safefile"
	"eventour/app/internal/textfile"
	"eventour/app/project"
)

// Format is the version of the files that is written, and the newest that is read.
const Format = 1

const (
	folderSuffix = ".eventour"
	suitesFolder = "suites"
	runsFolder   = "runs"
)

// A Folder is the path of a project's folder, which need not exist.
type Folder string

// Beside returns the folder of a file: shop.eventour for shop.eventour.json, and tests.csv.eventour for tests.csv.
// That of a folder of code is tests.eventour within it.
func Beside(path string) Folder {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return Folder(filepath.Join(path, "tests"+folderSuffix))
	}
	if strings.HasSuffix(strings.ToLower(path), project.Extension) {
		path = path[:len(path)-len(project.Extension)]
	}
	return Folder(path + folderSuffix)
}

func (f Folder) path(parts ...string) string {
	return filepath.Join(append([]string{string(f)}, parts...)...)
}

// names lists the JSON files of a subfolder, sorted. Hidden ones are left by editors and file managers.
func (f Folder) names(subfolder string) ([]string, error) {
	entries, err := os.ReadDir(f.path(subfolder))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var names []string
	for _, entry := range entries {
		if name := entry.Name(); !entry.IsDir() && strings.HasSuffix(name, ".json") && !strings.HasPrefix(name, ".") {
			names = append(names, name)
		}
	}
	return names, err
}

// Stamp changes whenever a file of the folder does, as after a pull. It reads none of them.
func (f Folder) Stamp() string {
	var stamp strings.Builder
	for _, subfolder := range []string{suitesFolder, runsFolder} {
		names, _ := f.names(subfolder) // reading the files reports it
		for _, name := range names {
			if info, err := os.Stat(f.path(subfolder, name)); err == nil {
				fmt.Fprintln(&stamp, name, info.Size(), info.ModTime().UnixNano())
			}
		}
	}
	return stamp.String()
}

// Exists reports whether anything has been kept in the folder.
func (f Folder) Exists() bool { return exists(string(f)) }

// CopyTo copies the folder's files to another, each whole or not at all.
func (f Folder) CopyTo(to Folder) error {
	if !f.Exists() {
		return nil
	}
	return fs.WalkDir(os.DirFS(string(f)), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		return copyFile(f.path(name), to.path(name))
	})
}

// SetAside renames the folder, if there is one, to a free name that ends in .old, and returns that name.
func (f Folder) SetAside() (string, error) {
	if !exists(string(f)) {
		return "", nil
	}
	aside := string(f) + ".old"
	for n := 2; exists(aside); n++ {
		aside = fmt.Sprintf("%s.%d.old", f, n)
	}
	return aside, os.Rename(string(f), aside)
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer func() { _ = source.Close() }()
	return writeFile(to, func(w io.Writer) error {
		_, err := io.Copy(w, source)
		return err
	})
}

func writeFile(path string, write func(io.Writer) error) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return safefile.Write(path, write)
}

// writeText refuses a file that could not be read again.
func writeText(path string, text []byte) error {
	if len(text) > textfile.MaxSize {
		return fmt.Errorf("%s would take %d MB, and the limit is %d MB; choose a smaller suite", path, len(text)>>20, textfile.MaxSize>>20)
	}
	return writeFile(path, func(w io.Writer) error {
		_, err := w.Write(text)
		return err
	})
}

func readText(path string) ([]byte, error) {
	data, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	return textfile.Decode(data)
}

var conflictMarker = regexp.MustCompile(`(?m)^(<{7}|={7}|>{7})`)

// decode reads a file of the folder into v. A field may be repeated, as it is where a merge kept both sides.
func decode[T any](text []byte, v *T, format *int) error {
	err := jsonfile.DecodeKnown(text, v)
	switch {
	case *format > Format:
		return fmt.Errorf("it has format %d, and this version of Eventour reads up to %d; use a newer one", *format, Format)
	case err == nil && *format < 1:
		return errors.New(`it has no "format", so Eventour did not write it; move it out of this folder`)
	case err == nil:
		return nil
	}
	if marker := conflictMarker.FindIndex(text); marker != nil {
		return textfile.ErrorAt(text, marker[0], "a merge left a conflict here; keep the lines of both sides, and remove those with <<<<<<<, ======= and >>>>>>>")
	}
	return err
}

// A lineWriter writes a JSON object with a line for each field and for each item of a list. A list's commas start its
// lines, so that adding an item changes no other line, and a merge that keeps both sides is valid.
type lineWriter struct {
	text bytes.Buffer
	err  error
}

func (w *lineWriter) name(name string) {
	if w.text.Len() == 0 {
		w.text.WriteString("{\n")
	} else {
		w.text.WriteString(",\n")
	}
	fmt.Fprintf(&w.text, "  %q: ", name)
}

func writeValue[T any](w *lineWriter, value T) {
	text, err := jsonfile.Compact(value)
	w.text.Write(text)
	if err != nil {
		w.err = err
	}
}

func writeField[T any](w *lineWriter, name string, value T) {
	w.name(name)
	writeValue(w, value)
}

func writeList[T any](w *lineWriter, name string, items []T) {
	w.name(name)
	w.text.WriteString("[\n")
	for i, item := range items {
		w.text.WriteString([]string{"    ", "   ,"}[min(i, 1)])
		writeValue(w, item)
		w.text.WriteByte('\n')
	}
	w.text.WriteString("  ]")
}

func (w *lineWriter) close() ([]byte, error) {
	w.text.WriteString("\n}\n")
	return w.text.Bytes(), w.err
}
