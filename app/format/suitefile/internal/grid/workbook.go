package grid

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path"
	"slices"
	"strings"

	"eventour/app/format/internal/limits"
	"eventour/app/internal/textfile"
)

// IsWorkbook reports whether data starts as a spreadsheet's own file does, old, new or encrypted.
func IsWorkbook(data []byte) bool {
	return bytes.HasPrefix(data, []byte("PK\x03\x04")) || bytes.HasPrefix(data, []byte("\xD0\xCF\x11\xE0"))
}

var errNotXLSX = errors.New("this is not a readable .xlsx workbook; save it again as .xlsx without a password, or as CSV")

// A workbook is an XLSX file. Its sheets are streamed here, since the library's stream hides each cell's type and
// format, and its other way of reading takes ten times the sheet's size in memory.
type workbook struct {
	archive  *zip.Reader
	sheets   []sheetEntry
	date1904 bool
	// stringsPart and stylesPart name files in the archive, and may be empty.
	stringsPart, stylesPart string
	// size is that of the files in the archive, unpacked.
	size int
}

type sheetEntry struct {
	Name  string `xml:"name,attr"`
	State string `xml:"state,attr"`
	ID    string `xml:"id,attr"`
	part  string
}

// Workbook returns the sheets of an XLSX file that have any rows, with each cell as a spreadsheet shows it.
func Workbook(data []byte) (sheets []Sheet, err error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, errNotXLSX
	}
	book, err := openWorkbook(archive)
	if err != nil {
		return nil, err
	}
	// The library indexes with numbers that it takes from the file.
	defer func() {
		if recover() != nil {
			sheets, err = nil, errNotXLSX
		}
	}()
	reader, err := newSheetReader(book, data)
	if err != nil {
		return nil, err
	}
	for _, entry := range book.sheets {
		rows, err := reader.read(entry)
		if err != nil {
			return nil, fmt.Errorf("sheet %q: %w", entry.Name, err)
		}
		if len(rows) == 0 {
			continue
		}
		joinContinued(rows)
		hidden := entry.State != "" && entry.State != "visible"
		sheets = append(sheets, Sheet{Name: entry.Name, Hidden: hidden, Rows: func(yield func(Row, error) bool) {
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
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	archive, err := zip.OpenReader(path)
	if err != nil {
		return nil
	}
	defer func() { _ = archive.Close() }()
	if _, err = openWorkbook(&archive.Reader); errors.Is(err, errNotXLSX) {
		return nil
	}
	return err
}

// openWorkbook reads the list of sheets, and checks the size. It can trust the sizes that an archive declares,
// since archive/zip refuses to unpack more.
func openWorkbook(archive *zip.Reader) (*workbook, error) {
	book := &workbook{archive: archive}
	err := book.readIndex()
	var all, sheets float64
	for _, f := range archive.File {
		all += float64(f.UncompressedSize64)
		if slices.ContainsFunc(book.sheets, func(s sheetEntry) bool { return s.part == f.Name }) {
			sheets += float64(f.UncompressedSize64)
		}
	}
	limit := float64(textfile.MaxSize)
	if book.isOwn() && all-sheets <= limit {
		limit = limits.OwnWorkbook
	}
	if all > limit {
		return nil, fmt.Errorf("the workbook unpacks to %.0f MB, and the limit is %.0f MB; save the sheet that matters as CSV",
			math.Ceil(all/(1<<20)), limit/(1<<20))
	}
	book.size = int(all)
	return book, err
}

// isOwn reports whether the workbook has the sheets that Eventour writes.
func (b *workbook) isOwn() bool {
	has := func(name string) bool {
		return slices.ContainsFunc(b.sheets, func(s sheetEntry) bool { return s.Name == name })
	}
	return has("Tests") && has("Steps") && has("About")
}

func (b *workbook) readIndex() error {
	var main string
	err := b.eachRelation("", func(_, kind, part string) {
		if kind == "officeDocument" {
			main = part
		}
	})
	if err != nil {
		return err
	}
	var index struct {
		Properties struct {
			Date1904 bool `xml:"date1904,attr"`
		} `xml:"workbookPr"`
		Sheets []sheetEntry `xml:"sheets>sheet"`
	}
	if err := b.decode(main, &index); err != nil {
		return err
	}
	parts := map[string]string{}
	err = b.eachRelation(main, func(id, kind, part string) {
		switch kind {
		case "worksheet":
			parts[id] = part
		case "sharedStrings":
			b.stringsPart = part
		case "styles":
			b.stylesPart = part
		}
	})
	b.date1904 = index.Properties.Date1904
	for _, sheet := range index.Sheets {
		// A sheet that holds only a chart has no part here, and no part is read twice.
		if sheet.part = parts[sheet.ID]; sheet.part != "" {
			b.sheets = append(b.sheets, sheet)
			delete(parts, sheet.ID)
		}
	}
	if err == nil && len(b.sheets) == 0 {
		return errNotXLSX
	}
	return err
}

// eachRelation visits the files that a file of the archive refers to, or the archive itself if from is empty.
func (b *workbook) eachRelation(from string, visit func(id, kind, part string)) error {
	var list struct {
		Relations []struct {
			ID     string `xml:"Id,attr"`
			Type   string `xml:"Type,attr"`
			Target string `xml:"Target,attr"`
		} `xml:"Relationship"`
	}
	folder, name := path.Split(from)
	err := b.decode(folder+"_rels/"+name+".rels", &list)
	for _, r := range list.Relations {
		part, absolute := strings.CutPrefix(r.Target, "/")
		if !absolute {
			part = path.Join(folder, part)
		}
		visit(r.ID, path.Base(r.Type), part)
	}
	return err
}

// maxIndexSize is for the parts that are decoded whole: the list of sheets and the styles.
const maxIndexSize = 32 << 20

func (b *workbook) decode(part string, into any) error {
	return b.stream(part, func(r io.Reader) error { return xml.NewDecoder(io.LimitReader(r, maxIndexSize)).Decode(into) })
}

// stream gives the XML of a part to read, and refuses it where it is nested too deep or broken.
func (b *workbook) stream(part string, read func(io.Reader) error) error {
	f, err := b.archive.Open(part)
	if err != nil {
		return errNotXLSX
	}
	defer func() { _ = f.Close() }()
	err = read(io.TeeReader(f, &textfile.Tags{}))
	if _, placed := errors.AsType[cellError](err); err != nil && !placed && !errors.Is(err, textfile.ErrTooDeep) {
		return errNotXLSX
	}
	return err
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
