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

	"eventour/app/format/suitefile/internal/grid"
	"eventour/app/internal/textfile"
	"eventour/prioritize/suite"
)

// A File is a suite as it was read.
type File struct {
	Suite *suite.Suite
	// Fields holds the top-level fields of a JSON suite that are not the suite's own, such as a sample's record.
	Fields map[string]json.RawMessage
	// Results are those that the file holds for its own tests, as a filled-in workbook does.
	Results []suite.Result
	// Cases is set for an event log, whose tests are its distinct paths. It says how many cases took each.
	Cases []int
	// Values holds the examples that were filled into a step of a scenario outline, by its position.
	Values   map[int32][]string
	Warnings []string
}

// ReadSuite reads Eventour's JSON, a CSV file or workbook with a row for each step or each test, or text with a test
// on each line.
func ReadSuite(path string) (*File, error) {
	data, err := Load(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return ParseSuite(path, data)
}

// Load returns the bytes of a file that may be a suite, and refuses one that is too large before it is held in memory.
// Errors leave it to the caller to name the file.
func Load(path string) ([]byte, error) {
	if err := screenLines(path); err != nil {
		return nil, err
	}
	return load(path)
}

// ParseSuite is [ReadSuite] for a file's bytes. What holds no suite is refused, and named for what it seems to be.
func ParseSuite(path string, data []byte) (*File, error) {
	return parseSuite(path, data, func(b *builder) error { return b.parse(strings.ToLower(filepath.Ext(path)), data) })
}

// ParseTable is [ParseSuite] for a table, whatever the file's name.
func ParseTable(path string, data []byte) (*File, error) {
	return parseSuite(path, data, func(b *builder) error { return b.parse(".csv", data) })
}

// ParseLines is [ParseSuite] for text with a test on each line, whatever it looks like.
func ParseLines(path string, data []byte) (*File, error) {
	return parseSuite(path, data, func(b *builder) error { return b.parseLines(data) })
}

func parseSuite(path string, data []byte, parse func(*builder) error) (*File, error) {
	b := newBuilder("")
	err := parse(b)
	if err == nil {
		err = b.finish()
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if b.suite.Model == "" {
		b.suite.Model, b.suite.NamedAfterFile = strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)), true
	}
	var results []suite.Result
	if b.mayHoldResults {
		results = resultsIn(data, b.suite, &b.warnings)
	}
	return &File{Suite: b.suite, Fields: b.fields, Results: results, Warnings: b.warnings}, nil
}

// decode also accepts the lone carriage returns that end lines in a spreadsheet's "Macintosh" files, and the
// byte-order marks that joining files leaves at the start of a line.
func decode(data []byte) ([]byte, error) {
	text, err := textfile.Decode(data)
	if bytes.IndexByte(text, '\n') < 0 && bytes.IndexByte(text, '\r') >= 0 {
		text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	}
	if joint := []byte("\n\uFEFF"); bytes.Contains(text, joint) {
		text = bytes.ReplaceAll(text, joint, []byte("\n"))
	}
	return text, err
}

func startsWith(text []byte, prefix string) bool {
	return bytes.HasPrefix(bytes.TrimSpace(text), []byte(prefix))
}

// load returns the bytes of a file of any kind.
func load(path string) ([]byte, error) {
	if err := grid.Screen(path); err != nil {
		return nil, err
	}
	data, err := textfile.Read(path)
	if err == nil && len(data) == 0 {
		return nil, errors.New("the file is empty")
	}
	return data, err
}

// read parses a file, and puts its path before any error.
func read[T any](path string, parse func([]byte, *warnings) (T, error)) (value T, said []string, err error) {
	var w warnings
	data, err := load(path)
	if err == nil {
		value, err = parse(data, &w)
	}
	if err != nil {
		return value, nil, fmt.Errorf("%s: %w", path, err)
	}
	return value, w, nil
}
