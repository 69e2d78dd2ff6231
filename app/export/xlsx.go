package export

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
)

// A workbook writes sheets one after the other.
type workbook struct {
	file *excelize.File
	// out is only probed here, to notice cancellation before the file is complete.
	out io.Writer
	// maxRows includes the header.
	maxRows int
	// names holds the sheets' names in lower case.
	names map[string]bool
}

func writeWorkbook(w io.Writer, sheets []sheet) error {
	return (&workbook{out: w, maxRows: excelize.TotalRows}).write(sheets)
}

func (b *workbook) write(sheets []sheet) (err error) {
	b.file, b.names = excelize.NewFile(), map[string]bool{}
	defer func() { err = errors.Join(err, b.file.Close()) }()
	for _, s := range sheets {
		if err := b.add(s); err != nil {
			return err
		}
	}
	return b.file.Write(b.out)
}

// add writes a sheet, going on in "Name (2)" and so on when it is full.
func (b *workbook) add(s sheet) error {
	columns := layOut(s)
	if len(columns) > excelize.MaxColumns {
		return fmt.Errorf("the sheet %q needs %d columns, and a workbook's limit is %d; export CSV instead",
			s.name, len(columns), excelize.MaxColumns)
	}
	for i := range columns {
		var err error
		if columns[i].styleID, err = b.file.NewStyle(columns[i].cellStyle()); err != nil {
			return err
		}
	}
	next, stop := iter.Pull(s.rows)
	defer stop()
	values := make([]any, len(columns))
	for row, more := next(); ; {
		stream, err := b.start(s, columns)
		if err != nil {
			return err
		}
		for n := 2; more && n <= b.maxRows; n++ {
			for i, c := range columns {
				values[i] = excelize.Cell{StyleID: c.styleID, Value: c.value(row)}
			}
			if err := stream.SetRow(fmt.Sprintf("A%d", n), values); err != nil {
				return err
			}
			if n%1024 == 0 {
				if _, err := b.out.Write(nil); err != nil {
					return err
				}
			}
			row, more = next()
		}
		if err := stream.Flush(); err != nil || !more {
			return err
		}
	}
}

// start adds a sheet with its widths and its frozen header.
func (b *workbook) start(s sheet, columns []column) (*excelize.StreamWriter, error) {
	name, err := b.newSheet(s.name)
	if err != nil {
		return nil, err
	}
	if s.fillIn {
		if err := b.offerStatuses(name, columns); err != nil {
			return nil, err
		}
	}
	stream, err := b.file.NewStreamWriter(name)
	if err != nil {
		return nil, err
	}
	header := make([]any, len(columns))
	// The library puts each width before those it has, and the file needs them in rising order.
	for i, c := range slices.Backward(columns) {
		style, err := b.file.NewStyle(c.headerStyle())
		if err != nil {
			return nil, err
		}
		header[i] = excelize.Cell{StyleID: style, Value: xlsxText(c.title)}
		if err := stream.SetColWidth(i+1, i+1, float64(c.width)); err != nil {
			return nil, err
		}
	}
	err = stream.SetPanes(&excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"})
	if err != nil {
		return nil, err
	}
	return stream, stream.SetRow("A1", header)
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
		return name, b.file.SetSheetName(b.file.GetSheetName(0), name)
	}
	_, err := b.file.NewSheet(name)
	return name, err
}

// offerStatuses gives the status column a drop-down list, and a colour for each status.
func (b *workbook) offerStatuses(name string, columns []column) error {
	letter, err := excelize.ColumnNumberToName(1 + slices.IndexFunc(columns, func(c column) bool { return c.title == "Status" }))
	if err != nil {
		return err
	}
	choices := excelize.NewDataValidation(true)
	choices.Sqref = fmt.Sprintf("%s2:%[1]s%d", letter, excelize.TotalRows)
	if err := choices.SetDropList([]string{"passed", "failed", "error", "skipped"}); err != nil {
		return err
	}
	var rules []excelize.ConditionalFormatOptions
	for _, status := range [][2]string{{"passed", "CFE8D5"}, {"failed", "F6C9C4"}, {"error", "FBE3B3"}} {
		style, err := b.file.NewConditionalStyle(&excelize.Style{Fill: fill(status[1])})
		if err != nil {
			return err
		}
		rules = append(rules, excelize.ConditionalFormatOptions{
			Type: "cell", Criteria: "==", Value: `"` + status[0] + `"`, Format: &style})
	}
	return errors.Join(b.file.AddDataValidation(name, choices), b.file.SetConditionalFormat(name, choices.Sqref, rules))
}
