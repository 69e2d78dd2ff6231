package export

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"eventour/app/internal/words"
	"eventour/prioritize/suite"
)

// Extras is what may be written along with a suite.
type Extras struct {
	// Results appear in JSON, CSV, Markdown, the workbook and JUnit XML.
	Results []suite.Result
	// Tables are further sheets of the workbook, and Appendix has those that come last of all.
	Tables, Appendix []Table
	// Fields are further top-level fields of JSON.
	Fields []Field
}

// A Field is a named JSON value.
type Field struct {
	Name  string
	Value json.RawMessage
}

// WriteSuite writes a suite in any format. [Aligned] lists the tests alone, without the suite's guarantee and gaps.
// See [Format.FilePrefix] for CSV in a file.
func WriteSuite(w io.Writer, format Format, s *suite.Suite, extras Extras) error {
	switch format {
	case Aligned:
		return writeSheets(w, Aligned, []sheet{overviewSheet(s)})
	case JSON:
		return writeJSONSuite(w, s, extras)
	case CSV:
		return writeSheets(w, CSV, []sheet{stepsTable(s, extras.Results)})
	case Markdown:
		return writeMarkdownSuite(w, s, extras.Results)
	case XLSX:
		sheets := slices.Concat([]sheet{testsSheet(s, extras.Results), stepsSheet(s, extras.Results)}, sheetsOf(extras.Tables),
			[]sheet{aboutSheet(s)}, sheetsOf(extras.Appendix))
		return writeWorkbook(w, sheets, sheetRows)
	case Gherkin:
		return writeGherkin(w, s)
	case JUnit:
		return writeJUnit(w, s, extras.Results)
	case TestRail:
		return writeSheets(w, CSV, []sheet{testRailSheet(s)})
	case Xray:
		return writeSheets(w, CSV, []sheet{xraySheet(s)})
	case Azure:
		return writeSheets(w, CSV, []sheet{azureSheet(s)})
	}
	return unsupported("a suite", format)
}

// Warning returns what to tell the user about writing s in this format, or "": that a workbook must be split over
// sheets to stay within Excel's limit.
func Warning(format Format, s *suite.Suite) string {
	rows := 0
	for _, t := range s.Tests {
		rows += rowForEachStep(t)
	}
	if format != XLSX || rows <= sheetRows {
		return ""
	}
	return fmt.Sprintf(`the steps take %s, and Excel's limit is %s below a header, so they go on in further sheets, from "Steps (2)"; `+
		"for one table, export CSV, or a sample", words.Count(rows, "row"), words.Number(sheetRows))
}

// eachStep renders every distinct step once, since tests repeat them millions of times.
func eachStep[T any](s *suite.Suite, render func(suite.Step) T) []T {
	rendered := make([]T, len(s.Steps))
	for i, step := range s.Steps {
		rendered[i] = render(step)
	}
	return rendered
}

func modelName(s *suite.Suite) string { return cmp.Or(strings.TrimSpace(s.Model), "Suite") }

// heading is a test's id, with its own title if it has one.
func heading(t suite.Test) string {
	if t.Title == "" || t.Title == t.ID {
		return t.ID
	}
	return t.ID + ": " + t.Title
}

// title names a test on one line of at most limit characters. It starts with the id, by which results find their way
// back from other tools.
func title(s *suite.Suite, t suite.Test, limit int) string {
	text := t.ID
	if t.Title != "" {
		text = heading(t)
	} else if len(t.Steps) > 0 {
		text += ": " + s.Synopsis(t)
	}
	text = strings.TrimSpace(harmless(text))
	if _, rest := cutUTF16(text, limit); rest != "" {
		text, _ = cutUTF16(text, limit-1)
		text += "…"
	}
	return text
}
