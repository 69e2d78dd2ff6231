// Package export writes suites, results and tables for people and for other tools.
//
// Every writer gives up soon after its io.Writer fails, so a writer that fails on cancellation stops an export.
package export

import (
	"fmt"
	"path/filepath"
	"strings"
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

// A Choice describes a format for a menu.
type Choice struct {
	Format Format
	// Extension includes its dot.
	Extension string
	Label     string
}

// Formats lists every format that [WriteSuite] takes, in menu order.
func Formats() []Choice {
	return []Choice{
		{CSV, ".csv", "CSV"},
		{XLSX, ".xlsx", "Excel workbook"},
		{JSON, ".json", "Eventour JSON"},
		{Markdown, ".md", "Markdown"},
		{Gherkin, ".feature", "Gherkin feature"},
		{JUnit, ".xml", "JUnit XML"},
		{TestRail, ".csv", "TestRail CSV"},
		{Xray, ".csv", "Xray CSV"},
		{Azure, ".csv", "Azure Test Plans CSV"},
		{Aligned, ".txt", "Text table"},
	}
}

// FormatOf returns the format that a path's extension stands for, in any letter case.
func FormatOf(path string) (Format, bool) {
	extension := strings.ToLower(filepath.Ext(path))
	if extension == ".markdown" {
		return Markdown, true
	}
	for _, choice := range Formats() {
		if choice.Extension == extension {
			return choice.Format, true
		}
	}
	return "", false
}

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

func unsupported(what string, format Format, choices string) error {
	return fmt.Errorf("%s cannot be written as %q; choose %s", what, format, choices)
}
