package suitefile

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"eventour/app/format/export"
	"eventour/app/format/suitefile/internal/grid"
	"eventour/app/internal/textfile"
	"eventour/prioritize/suite"
)

type refusal struct {
	name, message string
	read          func() error
}

// refusals are attempts to read input past each limit.
func refusals(t testing.TB) []refusal {
	s, book := shop(t), workbook(t, "test|step")
	asSuite := func(path string, data []byte) func() error {
		return func() error { _, err := ParseSuite(path, data); return err }
	}
	asResults := func(data []byte) func() error {
		return func() error { _, err := parseResults(data, s, new(warnings)); return err }
	}
	huge := filepath.Join(t.TempDir(), "huge.csv")
	check(t, os.WriteFile(huge, nil, 0o600))
	check(t, os.Truncate(huge, textfile.MaxSize+1))

	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	_, err := archive.CreateRaw(&zip.FileHeader{Name: "xl/worksheets/sheet1.xml", UncompressedSize64: 1 << 30})
	check(t, err)
	check(t, archive.Close())

	steps := bytes.Repeat([]byte("a "), maxSteps+1)
	long, bomb := filepath.Join(t.TempDir(), "long.txt"), filepath.Join(t.TempDir(), "bomb.xlsx")
	check(t, errors.Join(os.WriteFile(long, steps, 0o600), os.WriteFile(bomb, packed.Bytes(), 0o600)))

	far := "<worksheet><sheetData>"
	for row := range 400 {
		far += fmt.Sprintf(`<row r="%d"><c r="XFD%[1]d"><v>1</v></c></row>`, row+1)
	}
	deepJSON, deepXML := bytes.Repeat([]byte("["), 1<<20), bytes.Repeat([]byte("<a>"), 1<<20)
	return []refusal{
		{"file size", "257 MB, and the limit is 256 MB", func() error { _, err := ReadSuite(huge); return err }},
		{"unpacked size", "limit is 256 MB", asSuite("s.xlsx", packed.Bytes())},
		{"steps", "50,000,001 steps, and the limit is 50,000,000", func() error { return screenLines(long) }},
		{"steps in a pipe", "50,000,001 steps", asSuite("stdin", steps)},
		{"unpacked size on disk", "unpacks to 1024 MB", func() error { return grid.Screen(bomb) }},
		{"columns", "limit of 16384 columns", asSuite("s.csv", bytes.Repeat([]byte(","), 1<<20))},
		{"far cells", "too far apart", asSuite("s.xlsx", withSheet(t, book, strings.NewReader(far+"</sheetData></worksheet>")))},
		{"deep workbook", "limit is 1000", asSuite("s.xlsx", withSheet(t, book, bytes.NewReader(deepXML)))},
		{"deep suite", "limit is 1000", asSuite("s.json", deepJSON)},
		{"deep JSON results", "limit is 1000", asResults(deepJSON)},
		{"deep XML results", "limit is 1000", asResults(deepXML)},
	}
}

func TestLimits(t *testing.T) {
	for _, r := range refusals(t) {
		t.Run(r.name, func(t *testing.T) { wantError(t, r.read(), r.message) })
	}
}

func BenchmarkRefusal(b *testing.B) {
	for _, r := range refusals(b) {
		b.Run(r.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				wantError(b, r.read(), r.message)
			}
		})
	}
}

// BenchmarkParseSuite reads 10,000 tests with 200,000 steps.
func BenchmarkParseSuite(b *testing.B) {
	s := &suite.Suite{}
	for n := range 10_000 {
		test := suite.Test{ID: fmt.Sprint("T", n)}
		for k := range 20 {
			test.Steps = append(test.Steps, int32((n+k*k)%1000))
		}
		s.Steps, s.Tests = append(s.Steps, suite.Step{Name: fmt.Sprint("Press button ", n)}), append(s.Tests, test)
	}
	for _, format := range []export.Format{export.JSON, export.CSV, export.XLSX} {
		var data bytes.Buffer
		check(b, export.WriteSuite(&data, format, s, export.Extras{}))
		b.Run(string(format), func(b *testing.B) {
			for b.Loop() {
				if file, err := ParseSuite("s."+string(format), data.Bytes()); err != nil || file.Suite.Length() != s.Length() {
					b.Fatal("the suite was misread: ", err)
				}
			}
		})
	}
}
