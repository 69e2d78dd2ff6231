package grid

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

// cells.xlsx has a row for each pair of a value and a number format: its number, its description and the cell.
// cells.csv is what LibreOffice 7.4 shows for it, and resaved.xlsx is the workbook as LibreOffice saves it:
//
//	soffice --headless --convert-to 'csv:Text - txt - csv (StarCalc):44,34,76,1,,1033,false,true,true' cells.xlsx
func TestCellsAreWhatLibreOfficeShows(t *testing.T) {
	shown, err := csv.NewReader(bytes.NewReader(sample(t, "cells.csv"))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"cells.xlsx", "resaved.xlsx"} {
		sheets, err := Workbook(sample(t, name))
		if err != nil {
			t.Fatal(err)
		}
		count := 0
		for row, err := range sheets[0].Rows {
			if err != nil {
				t.Fatal(err)
			}
			count++
			// Formats pad with spaces to line up a column.
			got, want := strings.Join(strings.Fields(row.Cell(2)), " "), strings.Join(strings.Fields(shown[row.Number-1][2]), " ")
			if got != want && !differs.MatchString(row.Cell(1)) && (name != "resaved.xlsx" || !strings.HasPrefix(row.Cell(1), "[$-407]")) {
				t.Errorf("%s: %s is %q, and LibreOffice shows %q", name, row.Cell(1), got, want)
			}
		}
		if count != len(shown) {
			t.Errorf("%s: %d rows of %d", name, count, len(shown))
		}
	}
}

// differs matches the cells that need not agree: formats that follow the user's locale, a boolean in a number's format,
// which Excel shows as TRUE or FALSE, a fraction that LibreOffice cannot show, and engineering exponents, which the
// library leaves as numbers, and two ties in the last digit. LibreOffice also saves the German date in another format.
var differs = regexp.MustCompile(`^(mm-dd-yy|m/d/yy h:mm|\[\$-F[48]00\].*|##0\.0E\+0) of |^[^G].* of (True|False)$|\? of 12345678901$|(E\+00|^0%) of 1\.005$`)

func TestMergedCellsAndShortDates(t *testing.T) {
	f := excelize.NewFile()
	date, err := f.NewStyle(&excelize.Style{NumFmt: 14})
	err = errors.Join(err, f.SetSheetRow("Sheet1", "A1", &[]any{"Login"}), f.MergeCell("Sheet1", "A1", "C1"),
		f.SetSheetRow("Sheet1", "A2", &[]any{"T1", "open", 46082}), f.SetCellStyle("Sheet1", "C2", "C2", date),
		f.SetSheetRow("Sheet1", "B3", &[]any{"pay"}), f.MergeCell("Sheet1", "A2", "A4"))
	data, err2 := f.WriteToBuffer()
	sheets, err3 := Workbook(data.Bytes())
	if err := errors.Join(err, err2, err3); err != nil {
		t.Fatal(err)
	}
	got := ""
	for row, err := range sheets[0].Rows {
		if err != nil {
			t.Fatal(err)
		}
		got += fmt.Sprintln(row.Cells, row.Banner, row.Repeats(0))
	}
	if got != "[Login] true false\n[T1 open 2026-03-01] false false\n[T1 pay] false true\n" {
		t.Error(got)
	}
}

func sample(t *testing.T, name string) []byte {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}
