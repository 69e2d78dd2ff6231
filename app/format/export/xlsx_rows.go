package export

import (
	"archive/zip"
	"bufio"
	"bytes"
	"compress/flate"
	"encoding/xml"
	"fmt"
	"io"
	"io/fs"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"

	"eventour/app/format/internal/limits"
	"eventour/app/internal/textfile"
)

// fillFrame copies the archive of a workbook's frame, and puts each page's rows below its header.
func fillFrame(w io.Writer, frame []byte, pages map[string]page) error {
	from, err := zip.NewReader(bytes.NewReader(frame), int64(len(frame)))
	if err != nil {
		return err
	}
	to := zip.NewWriter(&boundedWriter{w, new(textfile.MaxSize)})
	unpacked := limits.OwnWorkbook
	for _, file := range from.File {
		unpacked -= int(file.UncompressedSize64)
	}
	to.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, flate.BestSpeed) })
	for _, file := range from.File {
		if p, ok := pages[file.Name]; ok && p.end > 0 {
			err = p.fill(to, from, file.Name, &unpacked)
		} else {
			err = to.Copy(file)
		}
		if err != nil {
			return err
		}
	}
	return to.Close()
}

var errTooLarge = fmt.Errorf("the workbook would pass %d MB, or 2 GB unpacked, and could not be read back; export JSON or CSV, or a sample",
	textfile.MaxSize>>20)

// A boundedWriter fails once the room, which several may share, is used up.
type boundedWriter struct {
	w    io.Writer
	room *int
}

func (b *boundedWriter) Write(p []byte) (int, error) {
	if *b.room -= len(p); *b.room < 0 {
		return 0, errTooLarge
	}
	return b.w.Write(p)
}

func (p page) fill(to *zip.Writer, from *zip.Reader, name string, room *int) error {
	text, err := fs.ReadFile(from, name)
	if err != nil {
		return err
	}
	end := bytes.Index(text, []byte("</sheetData>"))
	if end < 0 {
		return fmt.Errorf("the sheet %q has no place for its rows", p.name)
	}
	w, err := to.Create(name)
	if err != nil {
		return err
	}
	out := buffered(&boundedWriter{w, room})
	out.Write(text[:end])
	n := 0
	for row := range p.rows {
		if n++; n > p.end || failed(out) {
			break
		}
		if n > p.first {
			p.writeRow(out, strconv.Itoa(1+n-p.first), row)
		}
	}
	out.Write(text[end:])
	return out.Flush()
}

func (p page) writeRow(out *bufio.Writer, number string, row []Cell) {
	put := func(parts ...string) {
		for _, part := range parts {
			out.WriteString(part)
		}
	}
	put(`<row r="`, number)
	// LibreOffice leaves a row one line high unless it is told otherwise.
	if lines := p.lines(row); lines > 1 {
		put(`" ht="`, strconv.Itoa(min(lines*lineHeight, excelize.MaxRowHeight)))
	}
	put(`">`)
	for i := range p.columns {
		c := &p.columns[i]
		cell := c.share(row)
		// An empty cell needs its style only if someone is to type in it.
		if cell == (Cell{}) && !c.fillIn {
			continue
		}
		put(`<c r="`, c.letter, number, `" s="`, strconv.Itoa(c.styleID))
		switch {
		case cell.numeric:
			put(`"><v>`, cell.String(), `</v></c>`)
		case cell.text == "":
			put(`"/>`)
		case isPlain(cell.text):
			put(`" t="inlineStr"><is><t>`, cell.text, `</t></is></c>`)
		default:
			put(`" t="inlineStr"><is><t xml:space="preserve">`)
			_ = xml.EscapeText(out, []byte(guardCodes(xlsxText(cell.text)))) // Flush reports a failure.
			put(`</t></is></c>`)
		}
	}
	put(`</row>`)
}

// lineHeight is in points.
const lineHeight = 15

// lines estimates how many lines a row's text wraps to.
func (p page) lines(row []Cell) int {
	most := 1
	for i := range p.columns {
		c := &p.columns[i]
		text, room := c.share(row).text, c.width-margin
		if c.hidden || len(text) <= room && !strings.Contains(text, "\n") {
			continue
		}
		lines := 0
		for line := range strings.Lines(text) {
			lines += max(1, (utf8.RuneCountInString(line)+room-1)/room)
		}
		most = max(most, lines)
	}
	return most
}

// isPlain reports whether text, which is not empty, can go into a sheet as it is.
func isPlain(text string) bool {
	for _, c := range []byte(text) {
		if c < ' ' || c > '~' || c == '<' || c == '>' || c == '&' || c == '_' {
			return false
		}
	}
	return text[0] != ' ' && text[len(text)-1] != ' '
}

// guardCodes keeps text such as _x0041_ from being read as the character of that number.
func guardCodes(text string) string {
	var b strings.Builder
	for {
		before, after, found := strings.Cut(text, "_x")
		if b.WriteString(before); !found {
			return b.String()
		}
		if len(after) > 4 && after[4] == '_' && strings.Trim(after[:4], "0123456789abcdefABCDEF") == "" {
			b.WriteString("_x005F")
		}
		b.WriteString("_x")
		text = after
	}
}
