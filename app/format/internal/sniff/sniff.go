// Package sniff names what a file seems to be, so that a file that no format reads is refused for what it is.
//
// Any text could be read as a test on each line, and real tests may be shell commands or scraps of C. So a text is
// named only for a mark that no list of tests has, or for a shape that runs over several lines.
package sniff

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/gabriel-vasile/mimetype"
)

// Only the start of a text is looked at, and of each line.
const (
	headSize = 64 << 10
	maxLines = 400
	maxLine  = 400
)

var binaryNames = map[string]string{
	".pdf": "a PDF document", ".docx": "a Word document", ".doc": "a Word document", ".odt": "an OpenDocument text",
	".pptx": "a presentation", ".ppt": "a presentation", ".odp": "a presentation", ".vsdx": "a Visio drawing",
	".ods": "an OpenDocument spreadsheet", ".xls": "an old Excel workbook", ".xlsx": "an Excel workbook",
	".zip": "a ZIP archive", ".jar": "a Java archive", ".gz": "a gzip archive", ".tar": "a tar archive",
	".sqlite": "an SQLite database", ".exe": "a program", ".class": "a program", ".so": "a program", ".wasm": "a program",
}

// Binary names a file that is not text in any encoding, such as "an image (PNG)". It returns "" for text.
func Binary(data []byte) string {
	head := data[:min(len(data), 4096)]
	// Short magic numbers can begin a line of text too.
	if isText(head) && !bytes.HasPrefix(head, []byte("%PDF-")) {
		return ""
	}
	kind := mimetype.Detect(head)
	family, _, _ := strings.Cut(kind.String(), "/")
	short := strings.ToUpper(strings.TrimPrefix(kind.Extension(), "."))
	switch {
	case binaryNames[kind.Extension()] != "":
		return binaryNames[kind.Extension()]
	case family == "text" || strings.Contains(kind.String(), "charset") || isUTF16(head):
		return ""
	case bytes.HasPrefix(head, []byte("\x7fELF")):
		return "a program"
	case family == "image":
		return "an image (" + short + ")"
	case short != "":
		return "a binary file (" + short + ")"
	}
	return "a binary file"
}

// IsDocument reports whether an archive is a document, a presentation or a drawing, or a spreadsheet other than Excel's.
func IsDocument(data []byte) bool {
	extension := mimetype.Detect(data[:min(len(data), 4096)]).Extension()
	return slices.Contains([]string{".docx", ".doc", ".odt", ".pptx", ".ppt", ".odp", ".vsdx", ".ods", ".jar"}, extension)
}

func isText(head []byte) bool {
	whole := head[:max(0, len(head)-utf8.UTFMax)]
	valid := utf8.Valid(head) || len(head)-len(bytes.ToValidUTF8(head, nil)) < utf8.UTFMax && len(whole) > 1000
	return valid && bytes.IndexByte(head, 0) < 0
}

// isUTF16 also knows the encoding without its byte-order mark, by the zero beside each of the first letters.
func isUTF16(head []byte) bool {
	start := head[:min(len(head), 16)]
	return bytes.HasPrefix(head, []byte("\xFF\xFE")) || bytes.HasPrefix(head, []byte("\xFE\xFF")) ||
		2*bytes.Count(start, []byte{0}) == len(start) && !bytes.Contains(start, []byte{0, 0})
}

// Text names a text that is plainly something other than a test on each line, such as "Java source code". It returns ""
// for any other. The file's extension, in lower case, helps only with source code.
func Text(extension string, text []byte) string {
	if kind := Marked(text); kind != "" {
		return kind
	}
	lines := firstLines(text)
	return cmp.Or(sourceCode(extension, lines), byLines(lines), dataTable(lines), prose(lines))
}

// firstLines returns the first lines that are not blank, with their indentation.
func firstLines(text []byte) []string {
	var lines []string
	for line := range strings.Lines(string(text[:min(len(text), headSize)])) {
		if line = strings.TrimRight(line[:min(len(line), maxLine)], " \t\r\n"); line != "" && len(lines) < maxLines {
			lines = append(lines, line)
		}
	}
	return lines
}

// A pattern is compiled when it is first used, since most commands never need one.
type pattern func() *regexp.Regexp

func compile(expression string) pattern {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

func (p pattern) matches(line string) bool { return p().MatchString(line) }

func (p pattern) count(lines []string) int {
	count := 0
	for _, line := range lines {
		if p.matches(line) {
			count++
		}
	}
	return count
}
