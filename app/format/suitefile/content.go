package suitefile

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"

	"eventour/app/format/internal/sniff"
	"eventour/app/format/suitefile/internal/grid"
)

var jsonStart = regexp.MustCompile(`\A\s*(\[\s*)?\{\s*"|\A\s*\[\s*\[\s*"`)

func isTable(extension string) bool { return extension == ".csv" || extension == ".tsv" }

// IsWorkbook reports whether data starts as a spreadsheet's own file does, and is not known as another kind of archive.
func IsWorkbook(data []byte) bool { return grid.IsWorkbook(data) && !sniff.IsDocument(data) }

// parse reads a suite in whichever way its content, or else its extension, calls for.
func (b *builder) parse(extension string, data []byte) error {
	if IsWorkbook(data) {
		return b.readWorkbook(data)
	}
	if kind := sniff.Binary(data); kind != "" {
		return fmt.Errorf("this seems to be %s, which is no model or suite; a spreadsheet must be saved as .xlsx or CSV", kind)
	}
	text, err := decode(data)
	if err != nil {
		return err
	}
	if kind := sniff.Marked(text); kind != "" {
		return notSuite(kind)
	}
	switch {
	case extension == ".json" || jsonStart.Match(text):
		return b.readJSON(text)
	case extension == ".xlsx":
		return errors.New("this is not an .xlsx workbook; if it is a table in text, name it .csv")
	case !isTable(extension):
		// A pipe cannot be screened before it is read, and looking for a table in so much text takes seconds.
		if err := checkLength(countWords(text)); err != nil {
			return err
		}
	}
	return b.parseText(extension, text)
}

// parseText reads a table or a test on each line, unless the text has the shape of something else.
func (b *builder) parseText(extension string, text []byte) error {
	table, err := grid.CSV(text, judgeSuite)
	if isTable(extension) && (err != nil || table.Score > 0) {
		if err != nil {
			return err
		}
		return b.readTables([]grid.Table{table}, false)
	}
	// A table in a pipe or in a spreadsheet's .txt shows itself by two headings; one could be a test's only word.
	// Far below the top, they may be those of a table that a document or a program quotes.
	kind, headed := sniff.Text(extension, text), table.Score >= 2
	switch {
	case headed && (kind == "" || kind == sniff.DataTable || kind != sniff.Markdown && table.Header.Number <= 3):
		return b.readTables([]grid.Table{table}, false)
	case isTable(extension) && cmp.Or(kind, sniff.DataTable) == sniff.DataTable:
		return errNoSuiteHeader
	case kind != "":
		return notSuite(kind)
	}
	return b.readLines(text)
}

func (b *builder) parseLines(data []byte) error {
	text, err := decode(data)
	if err == nil {
		err = checkLength(countWords(text))
	}
	if err != nil {
		return err
	}
	return b.readLines(text)
}

func notSuite(kind string) error {
	switch kind {
	case sniff.OwnMarkdown, sniff.OwnTable:
		return fmt.Errorf("this seems to be %s, which does not read back; export the tests as .json, .xlsx or .csv", kind)
	case sniff.JUnit:
		return fmt.Errorf("this seems to be %s, which have no steps; open the suite that was run, and read them as its results", kind)
	case sniff.Graphviz:
		return fmt.Errorf("this seems to be %s, which is a model and no suite", kind)
	}
	return fmt.Errorf("this seems to be %s, and not a model or suite that Eventour reads; if each line really is a test, add --as lines", kind)
}
