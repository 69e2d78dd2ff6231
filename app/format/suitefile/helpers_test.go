package suitefile

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"eventour/prioritize/suite"
)

// outline writes a suite as "T1: open=expected / pay; T2: …".
func outline(s *suite.Suite) string {
	var tests []string
	for _, t := range s.Tests {
		var steps []string
		for _, i := range t.Steps {
			steps = append(steps, strings.TrimSuffix(s.Steps[i].Name+"="+s.Steps[i].Expected(), "="))
		}
		tests = append(tests, t.ID+": "+strings.Join(steps, " / "))
	}
	return strings.Join(tests, "; ")
}

func sample(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	check(t, err)
	return data
}

// shop has the tests T1, T2 and T3, of two steps, one and two.
func shop(t testing.TB) *suite.Suite {
	t.Helper()
	file, err := ReadSuite("testdata/steps.csv")
	check(t, err)
	return file.Suite
}

// workbook makes a sheet of each text, whose lines are rows with bars between the cells.
func workbook(t testing.TB, sheets ...string) []byte {
	t.Helper()
	f := excelize.NewFile()
	for n, text := range sheets {
		name := fmt.Sprint("Sheet", n+1)
		_, err := f.NewSheet(name)
		check(t, err)
		for row, line := range strings.Split(text, "\n") {
			check(t, f.SetSheetRow(name, fmt.Sprint("A", row+1), new(strings.Split(line, "|"))))
		}
	}
	data, err := f.WriteToBuffer()
	check(t, err)
	return data.Bytes()
}

// withSheet returns a workbook with other XML for its first sheet.
func withSheet(t testing.TB, book []byte, sheet io.Reader) []byte {
	t.Helper()
	from, err := zip.NewReader(bytes.NewReader(book), int64(len(book)))
	check(t, err)
	var out bytes.Buffer
	to := zip.NewWriter(&out)
	for _, f := range from.File {
		if f.Name != "xl/worksheets/sheet1.xml" {
			check(t, to.Copy(f))
			continue
		}
		w, err := to.Create(f.Name)
		check(t, err)
		_, err = io.Copy(w, sheet)
		check(t, err)
	}
	check(t, to.Close())
	return out.Bytes()
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t testing.TB, err error, message string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), message) {
		t.Errorf("want an error with %q, got %v", message, err)
	}
}

// wantWarning wants none at all for an empty message.
func wantWarning(t testing.TB, warnings []string, message string) {
	t.Helper()
	if text := strings.Join(warnings, "\n"); !strings.Contains(text, message) || message == "" && text != "" {
		t.Errorf("want a warning with %q, got %q", message, warnings)
	}
}
