// Package export writes suites, results and tables for people and for other tools.
//
// Every writer gives up soon after its io.Writer fails, so a writer that fails on cancellation stops an export.
package export

import (
	"fmt"
)

// A Format is a way of writing, named as on the command line.
type Format string

// The formats. Aligned is the table for people.
const (
	Aligned  Format = "table"
	JSON     Format = "json"
	CSV      Format = "csv"
	Markdown Format = "markdown"
	XLSX     Format = "xlsx"
	Gherkin  Format = "gherkin"
	JUnit    Format = "junit"
	TestRail Format = "testrail"
	Xray     Format = "xray"
	Azure    Format = "azure"
)

// FilePrefix returns what to write first when the output goes to a file: a byte-order mark for the CSV formats,
// without which Excel garbles accents, and nothing for the others. Standard output gets no prefix, since the mark
// would become part of the first column's name in most programs.
func (f Format) FilePrefix() string {
	switch f {
	case CSV, TestRail, Xray, Azure:
		return "\ufeff"
	}
	return ""
}

func unsupported(what string, format Format) error {
	return fmt.Errorf("%s cannot be written as %q", what, format)
}
