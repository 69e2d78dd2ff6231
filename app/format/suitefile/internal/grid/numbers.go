package grid

import (
	"cmp"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
)

// A formatter shows values in a workbook's number formats. Dates, times, fractions and exponents are left to the
// library, through a scratch workbook. Sections and digits are not: it ignores the sections for zero and for
// conditions, and pads optional digits.
type formatter struct {
	// formats has an entry for each cell style.
	formats  []numberFormat
	date1904 bool
	scratch  *excelize.File
	styles   map[section]int
	shown    map[styledValue]string
}

type styledValue struct {
	value string
	style int
}

// A numberFormat has the sections for numbers, which are none for General, and the one for text.
type numberFormat struct {
	numbers []section
	text    string
}

// A section is a format code, or else the number of a built-in format.
type section struct {
	code    string
	builtIn int
	// operator and bound are the section's condition, as in [>=100].
	operator string
	bound    float64
}

// builtInFormats are those that are not left to the library. A spreadsheet shows these dates in its user's own way,
// which the file does not tell, so they are written as no country misreads them.
var builtInFormats = map[int]string{1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 9: "0%", 10: "0.00%",
	14: "yyyy-mm-dd", 20: "h:mm", 21: "h:mm:ss", 22: "yyyy-mm-dd h:mm",
	27: "yyyy-mm-dd", 28: "yyyy-mm-dd", 29: "yyyy-mm-dd", 30: "yyyy-mm-dd", 31: "yyyy-mm-dd", 32: "h:mm", 33: "h:mm:ss",
	36: "yyyy-mm-dd", 50: "yyyy-mm-dd", 51: "yyyy-mm-dd", 54: "yyyy-mm-dd", 57: "yyyy-mm-dd", 58: "yyyy-mm-dd"}

func newFormatter(book *workbook) (*formatter, error) {
	f := &formatter{date1904: book.date1904, styles: map[section]int{}, shown: map[styledValue]string{}}
	if book.stylesPart == "" {
		return f, nil
	}
	type entry struct {
		ID   int    `xml:"numFmtId,attr"`
		Code string `xml:"formatCode,attr"`
	}
	var styles struct {
		Formats []entry `xml:"numFmts>numFmt"`
		Cells   []entry `xml:"cellXfs>xf"`
	}
	err := book.decode(book.stylesPart, &styles)
	const general, text = 0, 49
	known := map[int]numberFormat{general: {}, text: {}}
	for id, code := range builtInFormats {
		known[id] = parseFormat(code)
	}
	for _, format := range styles.Formats {
		known[format.ID] = parseFormat(format.Code)
	}
	for _, cell := range styles.Cells {
		format, ok := known[cell.ID]
		if !ok {
			format.numbers = []section{{builtIn: cell.ID}}
		}
		f.formats = append(f.formats, format)
	}
	return f, err
}

var (
	sectionPattern = regexp.MustCompile(`((?:"[^"]*"|[\\_*].|\[[^\]]*\]|[^;])*);`)
	condition      = regexp.MustCompile(`\[(<=|>=|<>|<|>|=)\s*(-?[\d.]+)\]`)
	// literal matches what a format shows as it is, or does not show: quotes, escapes, padding, colours and locales.
	literal = regexp.MustCompile(`"[^"]*"|[\\_*].|\[[^\]]*\]`)
)

func parseFormat(code string) numberFormat {
	var format numberFormat
	if strings.EqualFold(code, "General") {
		return format
	}
	for i, match := range sectionPattern.FindAllStringSubmatch(code+";", 4) {
		s := section{code: match[1]}
		if i == 3 || strings.Contains(literal.ReplaceAllString(s.code, ""), "@") {
			format.text = s.code
			break
		}
		if c := condition.FindStringSubmatch(s.code); c != nil {
			s.code, s.operator = strings.Replace(s.code, c[0], "", 1), c[1]
			s.bound, _ = strconv.ParseFloat(c[2], 64)
		}
		format.numbers = append(format.numbers, s)
	}
	return format
}

// sectionFor returns the section that shows x, and whether that section stands for the minus sign.
func (format numberFormat) sectionFor(x float64) (s section, showsSign bool) {
	all := format.numbers
	for i, s := range all[:len(all)-1] {
		operator := s.operator
		switch {
		case operator != "":
		case i == 1:
			operator = "<"
		case len(all) == 2:
			operator = ">="
		default:
			operator = ">"
		}
		order := cmp.Compare(x, s.bound)
		if strings.Contains(operator, [...]string{"<", "=", ">"}[order+1]) {
			return s, operator == "<" && s.bound <= 0
		}
	}
	return all[len(all)-1], len(all) == 2 && all[0].operator == ""
}

func (f *formatter) formatOf(style int) numberFormat {
	if style < 0 || style >= len(f.formats) {
		return numberFormat{}
	}
	return f.formats[style]
}

func (f *formatter) text(value string, style int) string {
	code := f.formatOf(style).text
	if code == "" || code == "@" {
		return value
	}
	return fillIn(code, "@", value)
}

// date shows a date that is stored as ISO 8601 text, as strict workbooks have it.
func (f *formatter) date(value string, style int) string {
	epoch := time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC)
	if f.date1904 {
		epoch = time.Date(1904, 1, 1, 0, 0, 0, 0, time.UTC)
	}
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05", time.DateOnly} {
		t, err := time.Parse(layout, value)
		if err == nil && f.formatOf(style).numbers != nil {
			return f.number(strconv.FormatFloat(float64(t.Unix()-epoch.Unix())/86400, 'f', -1, 64), style)
		}
	}
	return value
}

func (f *formatter) number(value string, style int) string {
	format := f.formatOf(style)
	x, err := strconv.ParseFloat(strings.TrimSpace(value), 64)
	if err != nil || math.IsNaN(x) || math.IsInf(x, 0) {
		return value
	}
	if format.numbers == nil {
		return general(x)
	}
	text, ok := f.shown[styledValue{value, style}]
	if !ok {
		text = f.show(x, format)
		f.shown[styledValue{value, style}] = text
	}
	return text
}

// general shows the 15 digits that a spreadsheet keeps.
func general(x float64) string {
	text := strconv.FormatFloat(x, 'G', 15, 64)
	if size := math.Abs(x); size >= 1e-9 && size < 1e15 {
		x, _ = strconv.ParseFloat(text, 64)
		return strconv.FormatFloat(x, 'f', -1, 64)
	}
	return text
}

var (
	generalWord = regexp.MustCompile(`(?i)general`)
	// notDigits matches the formats of dates, times, fractions and exponents.
	notDigits = regexp.MustCompile(`(?i)[ymdhs]|\?/|e[-+]`)
)

func (f *formatter) show(x float64, format numberFormat) string {
	s, showsSign := format.sectionFor(x)
	if s.builtIn != 0 {
		return f.byLibrary(x, s)
	}
	text := f.showSize(math.Abs(x), s)
	if x < 0 && !showsSign && text != f.showSize(0, s) {
		return "-" + text
	}
	return text
}

func (f *formatter) showSize(x float64, s section) string {
	bare := literal.ReplaceAllString(s.code, "")
	switch word := generalWord.FindString(bare); {
	case word != "":
		return fillIn(s.code, word, general(x))
	case notDigits.MatchString(bare) || strings.Contains(strings.ToLower(s.code), "[h"):
		return f.byLibrary(x, s)
	case strings.ContainsAny(bare, "0#?"):
		return showDigits(x, s.code)
	}
	return fillIn(s.code, "", "")
}

func (f *formatter) byLibrary(x float64, s section) string {
	const sheet, cell = "Sheet1", "A1"
	if f.scratch == nil {
		f.scratch = excelize.NewFile()
		_ = f.scratch.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: &f.date1904})
	}
	style, ok := f.styles[s]
	if !ok {
		wanted := &excelize.Style{NumFmt: s.builtIn}
		if s.code != "" {
			wanted.CustomNumFmt = &s.code
		}
		// A format that the library refuses gives style 0, which is General.
		style, _ = f.scratch.NewStyle(wanted)
		f.styles[s] = style
	}
	_ = f.scratch.SetCellFloat(sheet, cell, x, -1, 64)
	_ = f.scratch.SetCellStyle(sheet, cell, cell, style)
	text, _ := f.scratch.GetCellValue(sheet, cell)
	if strings.HasPrefix(text, "0 ") && (s.builtIn == 12 || s.builtIn == 13 || strings.HasPrefix(s.code, "#")) && strings.Contains(text, "/") {
		// A fraction below 1 has no whole part.
		return text[2:]
	}
	return text
}
