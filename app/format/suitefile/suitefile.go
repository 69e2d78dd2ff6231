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
	"regexp"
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
	Results  []suite.Result
	Warnings []string
}

// ReadSuite reads Eventour's JSON, a CSV file or workbook with a row for each step or each test, or text with a test
// on each line.
func ReadSuite(path string) (*File, error) {
	err := screenLines(path)
	var data []byte
	if err == nil {
		data, err = load(path)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return ParseSuite(path, data)
}

// ParseSuite is [ReadSuite] for a file's bytes. The path's extension tells the format, or else the content does.
func ParseSuite(path string, data []byte) (*File, error) {
	b := newBuilder("")
	err := b.parse(path, data)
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

func (b *builder) parse(path string, data []byte) error {
	if grid.IsWorkbook(data) {
		return b.readWorkbook(data)
	}
	extension := strings.ToLower(filepath.Ext(path))
	text, err := decode(data)
	if err != nil {
		return err
	}
	switch {
	case extension == ".json" || jsonStart.Match(text):
		return b.readJSON(text)
	case extension == ".xlsx":
		return errors.New("this is not an .xlsx workbook; if it is a table in text, name it .csv")
	case xmlStart.Match(text):
		return errors.New("this is XML, which holds no suite; if it is a model, end its name in .mxe or .graphml")
	case dotStart.Match(text):
		return errors.New("this is a Graphviz model; end its name in .dot")
	case !isTable(extension):
		// A pipe cannot be screened before it is read, and looking for a table in so much text takes seconds.
		if err := checkLength(countWords(text)); err != nil {
			return err
		}
	}
	table, err := grid.CSV(text, judgeSuite)
	if isTable(extension) {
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

func isTable(extension string) bool { return extension == ".csv" || extension == ".tsv" }

// Any text could be read as a test on each line, so these tell the files that are plainly something else.
var (
	jsonStart = regexp.MustCompile(`\A\s*(\[\s*)?\{\s*"`)
	xmlStart  = regexp.MustCompile(`\A\s*<(\?xml|!--|!DOCTYPE|mxGraphModel|mxfile|graphml|testsuite)`)
	dotStart  = regexp.MustCompile(`(?i)\A(\s|(//|#).*\n)*(strict\s+)?digraph\b.*\s*\{`)
)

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
