package typed

import (
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"eventour/xmachine/data"
	"eventour/xmachine/expr"
)

// InvalidMark starts a cell whose value the system must not accept.
const InvalidMark = "!"

const (
	mostPastedBytes = 1 << 20
	mostPastedCells = 20_000
	// plainNumber leaves out what only looks like a number: a postcode such as 01067, or a card's 16 digits.
	plainNumber = `-?(?:0|[1-9]\d{0,14})(?:[.,]\d+)?`
)

var (
	numberCell = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^` + plainNumber + `$`) })
	rangeCell  = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(` + plainNumber + `)\s*(?:\.\.\.?|…|–|to)\s*(` + plainNumber + `)$`)
	})
)

// Block reads the cells that a spreadsheet puts on the clipboard.
func Block(text string) ([][]string, error) {
	text = strings.TrimRight(text, "\r\n")
	switch {
	case len(text) > mostPastedBytes || strings.Count(text, "\t")+strings.Count(text, "\n") >= mostPastedCells:
		return nil, errors.New("That is too much to paste: the most is 20,000 cells and 1 MB.")
	case !strings.ContainsAny(text, "\t\n"):
		return [][]string{{text}}, nil
	}
	r := csv.NewReader(strings.NewReader(text))
	r.Comma, r.LazyQuotes, r.FieldsPerRecord = '\t', true, -1
	return r.ReadAll()
}

// BlockText is the reverse of [Block].
func BlockText(block [][]string) string {
	if len(block) == 1 && len(block[0]) == 1 {
		return block[0][0]
	}
	var text strings.Builder
	w := csv.NewWriter(&text)
	w.Comma = '\t'
	_ = w.WriteAll(block) // a builder takes anything
	return text.String()
}

// Name makes of any words a name that an expression can use, as "e_mail_address" of "E-mail address". Blank stays blank.
func Name(text string) string {
	if text = strings.TrimSpace(text); text == "" || expr.ValidName(text) {
		return text
	}
	name := strings.Join(strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), "_")
	if !expr.ValidName(name) {
		return strings.TrimSuffix("the_"+name, "_")
	}
	return name
}

// guess reads a cell as whatever it looks like, and names its type.
func guess(cell string) (data.Literal, string) {
	if strings.EqualFold(cell, "true") || strings.EqualFold(cell, "false") {
		return data.Literal(strings.ToLower(cell)), "bool"
	}
	if number, err := Value(cell, ""); err == nil && numberCell().MatchString(cell) {
		if strings.Contains(string(number), ".") {
			return number, "float"
		}
		return number, "int"
	}
	return textOf(cell), "string"
}

// textOf reads a cell as a text. Only a whole text in double quotes loses them.
func textOf(cell string) data.Literal {
	if strings.HasPrefix(cell, `"`) && json.Valid([]byte(cell)) {
		return data.Literal(cell)
	}
	return quoted(cell)
}

// Plain writes a value for a tester: a text without its quotes, where it reads the same.
func Plain(value data.Literal) string {
	var text string
	if json.Unmarshal([]byte(value), &text) != nil || text == "" || text != strings.TrimSpace(text) ||
		strings.ContainsFunc(text, unicode.IsControl) || strings.HasPrefix(text, InvalidMark) || strings.HasPrefix(text, `"`) {
		return string(value)
	}
	return text
}

// Column returns a parameter as a column of cells: its name, its values or its range, and its invalid values.
func Column(p data.Param) []string {
	cells := column(p, Plain)
	if read, err := readColumn(p, cells); Kind(p) == "string" && (err != nil || read.Type != "string") {
		return column(p, func(value data.Literal) string { return string(value) })
	}
	return cells
}

func column(p data.Param, write func(data.Literal) string) []string {
	cells := []string{p.Name}
	for _, value := range p.Values {
		cells = append(cells, write(value))
	}
	if len(p.Values) == 0 && Kind(p) == "bool" {
		cells = append(cells, "true", "false")
	} else if len(p.Values) == 0 && p.Min+p.Max != "" {
		cells = append(cells, fmt.Sprint(p.Min, " to ", p.Max))
	}
	for _, value := range p.Invalid {
		cells = append(cells, InvalidMark+write(value))
	}
	return cells
}

// readColumn is the reverse of [Column]. The values decide the type, unless that is id; blank cells and repeats are left out.
func readColumn(p data.Param, cells []string) (data.Param, error) {
	var valid, invalid []string
	for _, cell := range cells[1:] {
		cell = strings.TrimSpace(cell)
		if rest, marked := strings.CutPrefix(cell, InvalidMark); marked {
			invalid = append(invalid, strings.TrimSpace(rest))
		} else if cell != "" {
			valid = append(valid, cell)
		}
	}
	p.Name, p.Min, p.Max, p.Values = Name(cells[0]), "", "", nil
	if p.IsID() {
		p.Values = valuesOf(valid, "string")
		p.Invalid = valuesOf(invalid, "string")
		return p, nil
	}
	if ends := rangeCell().FindStringSubmatch(strings.Join(valid, "\n")); ends != nil && typeOf(ends[1:]) != "string" {
		p.Type = typeOf(ends[1:])
		p.Min, _ = guess(ends[1])
		p.Max, _ = guess(ends[2])
		if typeOf(slices.Concat(ends[1:], invalid)) != p.Type {
			return p, fmt.Errorf("%s is a range, so its invalid values must be numbers of the same kind. To try words too, list its values one by one.", p.Name)
		}
	} else {
		p.Type = typeOf(slices.Concat(valid, invalid))
		p.Values = valuesOf(valid, p.Type)
	}
	p.Invalid = valuesOf(invalid, p.Type)
	return p, nil
}

// typeOf returns the narrowest type that holds all the cells.
func typeOf(cells []string) string {
	kinds := map[string]bool{}
	for _, cell := range cells {
		_, kind := guess(cell)
		kinds[kind] = true
	}
	switch {
	case len(kinds) == 0 || kinds["string"] || kinds["bool"] && len(kinds) > 1:
		return "string"
	case kinds["bool"]:
		return "bool"
	case kinds["float"]:
		return "float"
	}
	return "int"
}

func valuesOf(cells []string, kind string) (values []data.Literal) {
	seen := map[data.Literal]bool{}
	for _, cell := range cells {
		value := textOf(cell)
		if kind != "string" {
			value, _ = guess(cell)
		}
		if !seen[value] {
			values, seen[value] = append(values, value), true
		}
	}
	return values
}

// FillParams writes a block of cells into the grid whose columns are [Column], with its first cell at a row and a
// column. A parameter whose name is cleared keeps its position, without a name.
func FillParams(params []data.Param, row, left int, block [][]string) ([]data.Param, error) {
	width := 0
	for _, line := range block {
		width = max(width, len(line))
	}
	params = slices.Clone(params)
	for i := range width {
		if left+i >= len(params) {
			params = append(params, data.Param{})
		}
		p := &params[min(left+i, len(params)-1)]
		before := Column(*p)
		cells := append(slices.Clone(before), make([]string, max(row+len(block)-len(before), 0))...)
		for k, line := range block {
			if i < len(line) {
				cells[row+k] = line[i]
			}
		}
		if before[0] == "" && strings.TrimSpace(cells[0]) == "" && strings.TrimSpace(strings.Join(cells, "")) != "" {
			return nil, errors.New("Each column needs a name in its first row, such as country.")
		}
		if strings.TrimRight(strings.Join(cells[1:], "\x00"), "\x00") == strings.Join(before[1:], "\x00") && p.Type != "" {
			p.Name = Name(cells[0])
			continue
		}
		var err error
		if *p, err = readColumn(*p, cells); err != nil {
			return nil, err
		}
	}
	return params, nil
}

// initial reads what a variable starts as. Yes and no stand for true and false, and a blank for 0.
func initial(text string) (data.Literal, error) {
	if word, ok := map[string]data.Literal{"yes": "true", "no": "false", "": "0"}[strings.ToLower(strings.TrimSpace(text))]; ok {
		return word, nil
	}
	return Value(text, "")
}

// FillVariables is [FillParams] for a grid with a row for each variable: its name, and what it starts as.
func FillVariables(variables []data.Variable, top, column int, block [][]string) ([]data.Variable, error) {
	variables = slices.Clone(variables)
	for i, line := range block {
		if top+i >= len(variables) {
			variables = append(variables, data.Variable{Initial: "0"})
		}
		v := &variables[min(top+i, len(variables)-1)]
		for k, cell := range line {
			var err error
			switch blank := strings.TrimSpace(cell) == ""; {
			case column+k == 0:
				v.Name = Name(cell)
			case column+k == 1 && v.Name == "" && !blank:
				err = errors.New("Give the variable a name first, such as total.")
			case column+k == 1:
				v.Initial, err = initial(cell)
			}
			if err != nil {
				return nil, err
			}
		}
	}
	return variables, nil
}
