package export

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
)

// A workbook is made in two passes. The library makes a frame, which has everything but the rows below the headers,
// and those are streamed into a copy of it. The library's own stream is five times slower, holds the whole file in
// memory, and cannot be stopped while it packs it.
type workbook struct {
	frame *excelize.File
	// names holds the sheets' names in lower case.
	names map[string]bool
	// pages finds a sheet's rows by the name of its file in the archive.
	pages map[string]page
}

// A page is one sheet of the workbook: the rows of a sheet from first up to end.
type page struct {
	sheet
	columns    []column
	first, end int
}

// sheetRows is how many rows fit below a header.
const sheetRows = excelize.TotalRows - 1

func writeWorkbook(w io.Writer, sheets []sheet, rowsPerPage int) (err error) {
	b := workbook{frame: excelize.NewFile(), names: map[string]bool{}, pages: map[string]page{}}
	defer func() { err = errors.Join(err, b.frame.Close()) }()
	for _, s := range sheets {
		columns, rows, err := layOut(s, w)
		if err != nil {
			return err
		}
		if len(columns) > excelize.MaxColumns {
			return fmt.Errorf("the sheet %q needs %d columns, and a workbook's limit is %d; export CSV instead",
				s.name, len(columns), excelize.MaxColumns)
		}
		// A full sheet goes on in "Name (2)" and so on.
		for first := 0; first < max(1, rows); first += rowsPerPage {
			if err := b.add(page{s, columns, first, min(first+rowsPerPage, rows)}); err != nil {
				return err
			}
		}
	}
	frame, err := b.frame.WriteToBuffer()
	if err != nil {
		return err
	}
	return fillFrame(w, frame.Bytes(), b.pages)
}

// add gives the frame a sheet with its widths and its frozen header.
func (b *workbook) add(p page) error {
	name, err := b.newSheet(p.name)
	if err != nil {
		return err
	}
	b.pages[fmt.Sprintf("xl/worksheets/sheet%d.xml", len(b.names))] = p
	for i := range p.columns {
		if err := b.addColumn(name, i+1, &p.columns[i]); err != nil {
			return err
		}
	}
	if len(p.columns) > 0 {
		err = b.frame.SetSheetDimension(name, fmt.Sprintf("A1:%s%d", p.columns[len(p.columns)-1].letter, 1+p.end-p.first))
	}
	if status := slices.IndexFunc(p.columns, func(c column) bool { return c.fillIn }); status >= 0 {
		err = errors.Join(err, b.offerStatuses(name, p.columns[status].letter))
	}
	return errors.Join(err, b.fitToPaper(name),
		b.frame.SetPanes(name, &excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}))
}

func (b *workbook) addColumn(sheet string, number int, c *column) error {
	letter, err1 := excelize.ColumnNumberToName(number)
	cellStyle, err2 := b.frame.NewStyle(c.cellStyle())
	headerStyle, err3 := b.frame.NewStyle(c.headerStyle())
	c.letter, c.styleID = letter, cellStyle
	return errors.Join(err1, err2, err3, b.frame.SetColWidth(sheet, letter, letter, float64(c.width)), b.frame.SetColVisible(sheet, letter, !c.hidden),
		b.frame.SetCellStr(sheet, letter+"1", guardCodes(xlsxText(c.title))), b.frame.SetCellStyle(sheet, letter+"1", letter+"1", headerStyle))
}

// fitToPaper prints all of a row on one page.
func (b *workbook) fitToPaper(sheet string) error {
	return errors.Join(b.frame.SetSheetProps(sheet, &excelize.SheetPropsOptions{FitToPage: new(true)}),
		b.frame.SetPageLayout(sheet, &excelize.PageLayoutOptions{Orientation: new("landscape"), FitToWidth: new(1), FitToHeight: new(0)}))
}

// newSheet makes a name that a workbook allows: unique, short and free of some punctuation.
func (b *workbook) newSheet(wanted string) (string, error) {
	wanted = strings.Map(func(r rune) rune {
		if strings.ContainsRune(`:\/?*[]'`, r) || isControl(r) {
			return ' '
		}
		return r
	}, wanted)
	wanted = cmp.Or(strings.TrimSpace(wanted), "Table")
	name, _ := cutUTF16(wanted, excelize.MaxSheetNameLength)
	for n := 2; b.names[strings.ToLower(name)]; n++ {
		suffix := fmt.Sprintf(" (%d)", n)
		name, _ = cutUTF16(wanted, excelize.MaxSheetNameLength-len(suffix))
		name += suffix
	}
	b.names[strings.ToLower(name)] = true
	if len(b.names) == 1 {
		return name, b.frame.SetSheetName(b.frame.GetSheetName(0), name)
	}
	_, err := b.frame.NewSheet(name)
	return name, err
}

// offerStatuses gives the status column a drop-down list, and a colour for each status.
func (b *workbook) offerStatuses(name, letter string) error {
	choices := excelize.NewDataValidation(true)
	choices.Sqref = fmt.Sprintf("%s2:%[1]s%d", letter, excelize.TotalRows)
	if err := choices.SetDropList([]string{"passed", "failed", "error", "blocked", "skipped"}); err != nil {
		return err
	}
	var rules []excelize.ConditionalFormatOptions
	for _, status := range [][2]string{{"passed", "CFE8D5"}, {"failed", "F6C9C4"}, {"error", "FBE3B3"}, {"blocked", "FBE3B3"}} {
		style, err := b.frame.NewConditionalStyle(&excelize.Style{Fill: fill(status[1])})
		if err != nil {
			return err
		}
		rules = append(rules, excelize.ConditionalFormatOptions{
			Type: "cell", Criteria: "==", Value: `"` + status[0] + `"`, Format: &style})
	}
	return errors.Join(b.frame.AddDataValidation(name, choices), b.frame.SetConditionalFormat(name, choices.Sqref, rules))
}
