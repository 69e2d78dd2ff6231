// Package suitefile reads suites, and the coverage, faults and results that go with them, as people save them.
//
// Each Read function returns warnings, which name whatever was left out or assumed. Errors start with the path.
package suitefile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"eventour/app/internal/textfile"
	"eventour/app/suitefile/internal/grid"
	"eventour/prioritize/suite"
)

// A File is a suite as it was read.
type File struct {
	Suite *suite.Suite
	// Fields holds the top-level fields of a JSON suite that are not the suite's own, such as a sample's record.
	Fields   map[string]json.RawMessage
	Warnings []string
}

// ReadSuite reads Eventour's JSON, a CSV file or workbook with a row for each step or each test, or text with a test
// on each line.
func ReadSuite(path string) (*File, error) {
	data, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	return ParseSuite(path, data)
}

// ParseSuite is [ReadSuite] for a file's bytes. The path's extension tells the format, or else the content does.
func ParseSuite(path string, data []byte) (*File, error) {
	b := newBuilder(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)))
	err := b.parse(path, data)
	if err == nil {
		err = b.finish()
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return &File{Suite: b.suite, Fields: b.fields, Warnings: b.warnings}, nil
}

func (b *builder) parse(path string, data []byte) error {
	if grid.IsWorkbook(data) {
		return b.readWorkbook(data)
	}
	extension := strings.ToLower(filepath.Ext(path))
	isTable := extension == ".csv" || extension == ".tsv"
	if !isTable && extension != ".json" {
		if err := checkLines(data); err != nil {
			return err
		}
	}
	text, err := decode(data)
	if err != nil {
		return err
	}
	switch {
	case extension == ".json" || startsWith(text, "{") && json.Valid(text):
		return b.readJSON(text)
	case extension == ".xlsx":
		return errors.New("this is not an .xlsx workbook; if it is a table in text, name it .csv")
	}
	table, err := grid.CSV(text, judgeSuite)
	if isTable {
		if err != nil {
			return err
		}
		if table.Score == 0 {
			return errNoSuiteHeader
		}
	} else if table.Score < 2 {
		// A table in a pipe or in a spreadsheet's .txt shows itself by two headings; one could be a test's only word.
		return b.readLines(text)
	}
	return b.readTables([]grid.Table{table})
}

// IsSuite tells a JSON suite from the other JSON files, by a top-level field "tests".
func IsSuite(data []byte) bool {
	text, err := textfile.Decode(data)
	if err != nil {
		return false
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	if open, err := decoder.Token(); err != nil || open != json.Delim('{') {
		return false
	}
	for decoder.More() {
		key, err := decoder.Token()
		if name, ok := key.(string); ok && strings.EqualFold(name, "tests") {
			return true
		}
		if err != nil || decoder.Decode(new(json.RawMessage)) != nil {
			break
		}
	}
	return false
}

// decode also accepts the lone carriage returns that end lines in a spreadsheet's "Macintosh" files.
func decode(data []byte) ([]byte, error) {
	text, err := textfile.Decode(data)
	if err == nil && bytes.IndexByte(text, '\n') < 0 && bytes.IndexByte(text, '\r') >= 0 {
		text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	}
	return text, err
}

func startsWith(text []byte, prefix string) bool {
	return bytes.HasPrefix(bytes.TrimSpace(text), []byte(prefix))
}

// read parses a file, and puts its path before any error.
func read[T any](path string, parse func([]byte, *warnings) (T, error)) (T, []string, error) {
	var none T
	data, err := textfile.Read(path)
	if err != nil {
		return none, nil, err
	}
	var w warnings
	value, err := parse(data, &w)
	if err != nil {
		return none, nil, fmt.Errorf("%s: %w", path, err)
	}
	return value, w, nil
}
