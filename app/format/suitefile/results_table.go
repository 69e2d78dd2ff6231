package suitefile

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"eventour/app/format/suitefile/internal/grid"
	"eventour/prioritize/suite"
)

var errNoResultHeader = errors.New(`no row names the columns; add a header with "test" and "status"`)

// resultColumns says in which column of a table of results each thing is; -1 means in none.
type resultColumns struct {
	*header
	// ids and statuses have the likeliest column first.
	ids, statuses                     []int
	title, fingerprint, model, system int
	step, expected, actual, message   int
	seconds, failedStep, run          int
	// list holds all of a test's steps, and stepText one of them.
	list, stepText int
}

func newResultColumns(keys []string) resultColumns {
	h := newHeader(keys)
	takeAll := func(headings string) (columns []int) {
		for column := h.take(headings); column >= 0; column = h.take(headings) {
			columns = append(columns, column)
		}
		return columns
	}
	// A plain "id" beside "test" may number the rows.
	c := resultColumns{header: h, ids: takeAll("test " + strings.TrimPrefix(idHeadings, "id ") + " id"), title: h.take(titleHeadings),
		statuses:   takeAll("status teststatus testresult outcome verdict passfail executionstatus stepstatus"),
		failedStep: h.take("failedstep"), step: h.take("step stepno stepnumber step# teststep"),
		expected: h.take("expected expectedresult"), actual: h.take("actual actualresult"),
		message: h.take("message note notes comment comments remarks"),
		seconds: h.take("seconds durationseconds durations timeseconds"), fingerprint: h.take("fingerprint"), system: h.take("system"),
		list: h.take("steps teststeps path"), stepText: h.take("stepname action stepaction stepsstep"), run: h.take("run runid runno runnumber"), model: -1}
	// Beside a step's action and a status, as Xray has it, "result" is what the step expects.
	if c.stepText < 0 || len(c.statuses) == 0 || c.expected >= 0 {
		c.statuses = append(c.statuses, takeAll("result")...)
	}
	// In Eventour's table of steps a name is the step's.
	if len(c.ids) > 0 && c.step >= 0 && slices.Contains(keys, "rank") {
		c.stepText = max(h.take("name"), -1)
	} else if c.title < 0 {
		c.title = h.take("name")
	}
	// In other tables a model may be that of a phone.
	if c.fingerprint >= 0 {
		c.model = h.take("model")
	}
	return c
}

func judgeResults(keys []string) int {
	c := newResultColumns(keys)
	if len(c.ids) == 0 && c.title < 0 || len(c.statuses) == 0 {
		return 0
	}
	return c.score()
}

func (f *resultFile) readTables(data []byte) error {
	var tables []grid.Table
	var model string
	var err error
	if grid.IsWorkbook(data) {
		tables, model, err = f.findSheets(data)
	} else {
		tables, err = findTables(data, judgeResults)
	}
	if err != nil {
		return err
	}
	if len(tables) == 0 {
		return errNoResultHeader
	}
	for _, t := range tables {
		r := resultTable{Table: t, resultColumns: newResultColumns(grid.Keys(t.Header.Cells)), own: f.holdsSuite, modelName: model}
		records, err := r.records(&f.warnings)
		if err != nil {
			return err
		}
		if r.isStepsSheet() {
			f.addStepMarks(records)
		} else {
			f.records = append(f.records, records...)
		}
	}
	return nil
}

// findSheets returns the sheets that have results and, for Eventour's own workbook, the model's name.
func (f *resultFile) findSheets(data []byte) (tables []grid.Table, model string, err error) {
	sheets, err := grid.Workbook(data)
	if err != nil {
		return nil, "", err
	}
	find := func(name string) int {
		return slices.IndexFunc(sheets, func(s grid.Sheet) bool { return s.Name == name })
	}
	f.holdsSuite = min(find("Tests"), find("Steps"), find("About")) >= 0
	about := newBuilder("")
	if f.holdsSuite {
		err = about.readAbout(sheets[find("About")])
	}
	for _, sheet := range sheets {
		if table := sheet.Table(judgeResults); table.Score > 0 {
			tables = append(tables, table)
		}
	}
	return tables, about.suite.Model, err
}

// A resultTable turns the rows of one table into records.
type resultTable struct {
	grid.Table
	resultColumns
	// own is set in Eventour's own workbook, whose About sheet gives modelName.
	own       bool
	modelName string
	// others are the columns that hold mostly other text than statuses, but in which a failure still counts.
	others []int
	// thousands is the mark that groups the digits of the seconds, or "".
	thousands string
}

func (t *resultTable) records(w *warnings) ([]record, error) {
	if t.isStepsSheet() && !t.anyStatus() {
		return nil, nil
	}
	var rows []grid.Row
	for row, err := range t.Rows {
		if err != nil {
			return nil, err
		}
		rows = append(rows, grid.Row{Number: row.Number, Cells: slices.Clone(row.Cells)})
	}
	t.settleStatuses(rows)
	t.thousands = thousandsMark(rows, t.seconds)
	if len(t.statuses) > 1 {
		var headings names
		for _, column := range t.statuses {
			headings.add(t.Header.Cells[column])
		}
		w.list("these columns each give a status, and a test has passed only if all say so", headings)
	}
	tests := t.group(rows)
	// Where some test has a status on several of its rows, each is that of a step.
	perStep := t.isStepsSheet() || slices.ContainsFunc(tests, func(rows []grid.Row) bool {
		first := slices.IndexFunc(rows, t.hasStatus)
		return first >= 0 && slices.ContainsFunc(rows[first+1:], t.hasStatus)
	})
	listsSteps := slices.ContainsFunc(tests, func(rows []grid.Row) bool { return len(rows) > 1 })
	records := make([]record, len(tests))
	for i, rows := range tests {
		records[i] = t.describe(rows, listsSteps)
		if err := t.judge(&records[i], rows, perStep); err != nil {
			return nil, err
		}
	}
	return records, nil
}

// settleStatuses keeps the columns that hold mostly statuses. Another "Status" may be a test's place in a workflow,
// and another "Result" may tell what happened.
func (t *resultTable) settleStatuses(rows []grid.Row) {
	var kept, filled []int
	for _, column := range t.statuses {
		known, unknown := 0, 0
		for _, row := range rows {
			if _, ok := statusOf(row.Cell(column)); !ok {
				unknown++
			} else if row.Cell(column) != "" {
				known++
			}
		}
		if known > 0 && known >= unknown {
			kept = append(kept, column)
		} else if unknown > 0 {
			filled = append(filled, column)
		}
	}
	if len(kept) == 0 {
		t.statuses = append(filled, t.statuses...)[:1]
		return
	}
	t.statuses, t.others = kept, filled
	for column, key := range t.keys {
		if !t.taken[column] && statusHeading.MatchString(key) && !notThisRun.MatchString(key) {
			t.others = append(t.others, column)
		}
	}
}

var (
	statusHeading = regexp.MustCompile(`status|result|outcome|verdict`)
	notThisRun    = regexp.MustCompile(`expected|previous|^result$`)
)

func (t *resultTable) hasStatus(row grid.Row) bool {
	return slices.ContainsFunc(t.statuses, func(column int) bool { return row.Cell(column) != "" })
}

// group gathers each test's rows. A row that names no test goes on with the one above, and one that names a step
// with the earlier rows of its id. Any other row is a result of its own.
func (t *resultTable) group(rows []grid.Row) (tests [][]grid.Row) {
	positions, fingerprinted := map[string]int{}, map[int]bool{}
	current, run := -1, ""
	for _, row := range rows {
		id := cmp.Or(cmp.Or(cells(row, t.ids)...), row.Cell(t.title))
		if label := row.Cell(t.run); label != "" && label != run {
			run, positions = label, map[string]int{}
		}
		earlier, seen := positions[id]
		isStep := row.Cell(t.stepText) != "" || seen && row.Cell(t.step) != "" && tests[earlier][0].Cell(t.step) != ""
		switch {
		case id == "" && current >= 0:
		case seen && isStep && (row.Cell(t.fingerprint) == "" || !fingerprinted[earlier]):
			current = earlier
		default:
			current, positions[id] = len(tests), len(tests)
			tests = append(tests, nil)
		}
		tests[current] = append(tests[current], row)
		if row.Cell(t.fingerprint) != "" {
			fingerprinted[current] = true
		}
	}
	for _, rows := range tests {
		if !slices.ContainsFunc(rows, func(row grid.Row) bool { return t.number(row) == 0 }) {
			slices.SortStableFunc(rows, func(a, b grid.Row) int { return t.number(a) - t.number(b) })
		}
	}
	return tests
}

// number is 0 for a row without a step number.
func (t *resultTable) number(row grid.Row) int {
	number, _ := stepNumber(row.Cell(t.step))
	return number
}

func cells(row grid.Row, columns []int) []string {
	texts := make([]string, len(columns))
	for i, column := range columns {
		texts[i] = row.Cell(column)
	}
	return texts
}

// firstCell returns the first text that the rows have in a column.
func firstCell(rows []grid.Row, column int) string {
	for _, row := range rows {
		if cell := row.Cell(column); cell != "" {
			return cell
		}
	}
	return ""
}

// describe reads what the rows say about the test, as opposed to how it went.
func (t *resultTable) describe(rows []grid.Row, listsSteps bool) record {
	r := record{ids: cells(rows[0], t.ids), title: firstCell(rows, t.title), model: cmp.Or(firstCell(rows, t.model), t.modelName)}
	r.run = firstCell(rows, t.run)
	r.Fingerprint, r.System = firstCell(rows, t.fingerprint), systemOf(firstCell(rows, t.system))
	// Eventour fills in the system beside each status that it writes, so one without is a person's.
	if t.isStepsSheet() || (t.own || suite.IsFingerprint(r.Fingerprint)) && t.system >= 0 && firstCell(rows, t.system) == "" {
		r.System = suite.Manual
	}
	column := t.list
	if listsSteps && t.stepText >= 0 {
		column = t.stepText
	}
	var steps []string
	for _, row := range rows {
		steps = append(steps, row.Cell(column))
	}
	r.steps = stepsInTable(strings.TrimSpace(strings.Join(steps, "\n")))
	return r
}

// judge gives the record the outcome of its worst row.
func (t *resultTable) judge(r *record, rows []grid.Row, perStep bool) error {
	step, worst := 0, 0
	for n, row := range rows {
		if t.stepText < 0 || row.Cell(t.stepText) != "" {
			step++
		}
		seconds, ok := secondsOf(strings.Replace(strings.ReplaceAll(row.Cell(t.seconds), t.thousands, ""), ",", ".", 1))
		// A test that did not run may have "-" or "n/a" there.
		if word, _ := statusOf(row.Cell(t.seconds)); !ok && word != suite.Skipped {
			return rowError(t.Table, row, fmt.Errorf("the seconds %.60q are not a number such as 12.5", row.Cell(t.seconds)))
		}
		r.Seconds += seconds
		status, known := t.status(row)
		if !known {
			// It is an error only once the row is known to be of a test in the suite.
			r.Status, r.place = status, placeOf(t.Table, row)
			return nil
		}
		if status == suite.Passed && perStep {
			if r.stepsPassed++; r.firstPassed+1 == cmp.Or(t.number(row), step) {
				r.firstPassed++
			}
		}
		if worstOfParts(r.Status, status) == r.Status {
			continue
		}
		r.Status, r.place, worst = status, placeOf(t.Table, row), n
		r.Blocked = slices.ContainsFunc(cells(row, t.statuses), isBlocked)
		r.Step, r.Expected, r.Actual, r.Message = 0, row.Cell(t.expected), row.Cell(t.actual), row.Cell(t.message)
		// In a table of steps, a lone status on a test's first row is that of the whole test.
		ofStep := t.stepText < 0 || perStep || n > 0 || len(rows) == 1
		if len(rows) > 1 && (!ofStep || status == suite.Passed) {
			r.Expected = ""
		}
		switch cell := row.Cell(t.failedStep); {
		case cell != "":
			r.setStep(cell)
		case status == suite.Passed || !ofStep:
		case row.Cell(t.step) != "":
			r.setStep(row.Cell(t.step))
		case t.stepText >= 0 && perStep:
			r.Step = step
		}
	}
	for n, row := range rows {
		if note := cmp.Or(row.Cell(t.message), row.Cell(t.actual)); t.isStepsSheet() && n != worst && note != "" {
			addLine(&r.Message, fmt.Sprintf("Step %s: %s", row.Cell(t.step), note))
		}
	}
	return nil
}

// setStep keeps text that is no number in the message.
func (r *record) setStep(cell string) {
	var err error
	if r.Step, err = stepNumber(cell); err != nil {
		r.Message = strings.TrimSpace("At " + cell + ". " + r.Message)
	}
}

// status returns the worst in a row, or the text of one that is not known.
func (t *resultTable) status(row grid.Row) (worst suite.Status, known bool) {
	if t.hasStatus(row) {
		for _, cell := range cells(row, t.statuses) {
			status, ok := statusOf(cell)
			if !ok {
				return suite.Status(cell), false
			}
			worst = worstOfParts(worst, status)
		}
	}
	for _, cell := range cells(row, t.others) {
		word, _, _ := strings.Cut(cell, ":")
		if status, _ := statusOf(word); status == suite.Failed || status == suite.Error {
			worst = worstOfParts(worst, status)
		}
	}
	return worst, true
}

// secondsOf gives 0 for no text.
func secondsOf(text string) (float64, bool) {
	seconds, err := strconv.ParseFloat(cmp.Or(strings.TrimSpace(strings.TrimSuffix(text, "s")), "0"), 64)
	if err != nil || !(seconds >= 0) || math.IsInf(seconds, 0) {
		return 0, false
	}
	return seconds, true
}

// clearDecimals matches a number whose last mark cannot group thousands.
var clearDecimals = regexp.MustCompile(`^[\d.,]*([.,])(?:\d{1,2}|\d{4,})$`)

// thousandsMark tells 1,600 from 1.6 by the column's other numbers. Where they do not say, a mark is a decimal one.
func thousandsMark(rows []grid.Row, column int) string {
	decimal := map[string]bool{}
	for _, row := range rows {
		if found := clearDecimals.FindStringSubmatch(row.Cell(column)); found != nil {
			decimal[found[1]] = true
		}
	}
	switch {
	case decimal["."] && !decimal[","]:
		return ","
	case decimal[","] && !decimal["."]:
		return "."
	}
	return ""
}
