package grid

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"eventour/app/internal/textfile"
)

// IsWorkbook reports whether data starts as a spreadsheet's own file does, old, new or encrypted.
func IsWorkbook(data []byte) bool {
	return bytes.HasPrefix(data, []byte("PK\x03\x04")) || bytes.HasPrefix(data, []byte("\xD0\xCF\x11\xE0"))
}

var errNotXLSX = errors.New("this is not a readable .xlsx workbook; save it again as .xlsx without a password, or as CSV")

// Workbook returns the sheets of an XLSX file that have any rows.
func Workbook(data []byte) (sheets []Sheet, err error) {
	size, err := checkLimits(data)
	if err != nil {
		return nil, err
	}
	// The library indexes with numbers that it takes from the file.
	defer func() {
		if recover() != nil {
			sheets, err = nil, errNotXLSX
		}
	}()
	file, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{
		UnzipSizeLimit: textfile.MaxSize, UnzipXMLSizeLimit: textfile.MaxSize})
	if err != nil {
		return nil, errNotXLSX
	}
	defer func() { _ = file.Close() }()
	if len(file.GetSheetList()) == 0 {
		return nil, errNotXLSX
	}
	// The empty cells left of a value take no room in the file, but do in memory.
	cellsLeft := 4<<20 + size/8
	for _, name := range file.GetSheetList() {
		rows, err := readRows(file, name, &cellsLeft)
		if err != nil {
			return nil, fmt.Errorf("sheet %q: %w", name, err)
		}
		if len(rows) == 0 {
			continue
		}
		joinContinued(rows)
		sheets = append(sheets, Sheet{name, func(yield func(Row, error) bool) {
			for _, row := range rows {
				row.Cells = tidy(row.Cells)
				if len(row.Cells) > 0 && !yield(row, nil) {
					return
				}
			}
		}})
	}
	return sheets, nil
}

// Screen refuses a workbook that unpacks past the limit, without loading the file. It lets any other file by.
func Screen(path string) error {
	// Opening a pipe would use it up.
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		if archive, err := zip.OpenReader(path); err == nil {
			defer func() { _ = archive.Close() }()
			_, err = unpackedSize(&archive.Reader)
			return err
		}
	}
	return nil
}

// checkLimits returns the unpacked size.
func checkLimits(data []byte) (int, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return 0, errNotXLSX
	}
	size, err := unpackedSize(archive)
	for i := 0; err == nil && i < len(archive.File); i++ {
		err = checkNesting(archive.File[i])
	}
	return size, err
}

// unpackedSize can trust the sizes that an archive declares, since archive/zip refuses to unpack more.
func unpackedSize(archive *zip.Reader) (int, error) {
	size := 0.0
	for _, f := range archive.File {
		size += float64(f.UncompressedSize64)
	}
	if size > textfile.MaxSize {
		return 0, fmt.Errorf("the workbook unpacks to %.0f MB, and the limit is %d MB; save the sheet that matters as CSV",
			math.Ceil(size/(1<<20)), textfile.MaxSize>>20)
	}
	return int(size), nil
}

// checkNesting counts tags, since the library has no limit, and needs memory for each level.
func checkNesting(f *zip.File) error {
	if !strings.HasSuffix(f.Name, ".xml") && !strings.HasSuffix(f.Name, ".rels") {
		return nil
	}
	r, err := f.Open()
	if err != nil {
		return errNotXLSX
	}
	defer func() { _ = r.Close() }()
	if _, err = io.Copy(&textfile.Tags{}, r); err != nil && !errors.Is(err, textfile.ErrTooDeep) {
		return errNotXLSX
	}
	return err
}

func readRows(file *excelize.File, sheet string, cellsLeft *int) ([]Row, error) {
	reader, err := file.Rows(sheet)
	if err != nil {
		return nil, err
	}
	defer func() { _ = reader.Close() }()
	var rows []Row
	for number := 1; reader.Next(); number++ {
		cells, err := reader.Columns(excelize.Options{RawCellValue: true})
		if err != nil {
			return nil, fmt.Errorf("row %d: %w", number, err)
		}
		if *cellsLeft -= len(cells); *cellsLeft < 0 || number > excelize.TotalRows {
			return nil, fmt.Errorf("row %d: the values lie too far apart to read; delete the stray cells beside and below the table", number)
		}
		if len(cells) > 0 {
			rows = append(rows, Row{number, cells})
		}
	}
	return rows, reader.Error()
}

// joinContinued puts together text that was too long for one cell, and went on in columns named "… (continued)".
func joinContinued(rows []Row) {
	for column, heading := range slices.Backward(slices.Clone(rows[0].Cells)) {
		if column == 0 || !strings.HasSuffix(heading, " (continued)") {
			continue
		}
		rows[0].Cells[column] = ""
		for _, row := range rows[1:] {
			if column < len(row.Cells) {
				row.Cells[column-1], row.Cells[column] = row.Cells[column-1]+row.Cells[column], ""
			}
		}
	}
}
