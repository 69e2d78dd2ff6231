package suitefile

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"eventour/app/format/suitefile/internal/grid"
	"eventour/prioritize/suite"
)

// tableReader gathers tests from the rows of one or more tables.
type tableReader struct {
	*builder
	layout
	// positions finds a test by its id.
	positions map[string]int
	// numbers holds each test's step numbers, where the table has them.
	numbers map[int][]int
	// current is the position of the test that the last row belonged to.
	current int
	// requirements are those of a row that names a test and no step.
	requirements []string
	// known finds a step by its cells, which saves decoding them again.
	known                              map[string]int32
	key                                []byte
	unused, scattered, strays, banners names
}

// readTables reads tests from tables that either go on one from another, or each have tests of their own.
func (b *builder) readTables(tables []grid.Table, continued bool) error {
	r := &tableReader{builder: b, positions: map[string]int{}, numbers: map[int][]int{}, current: -1}
	// sheets holds the name of each test's sheet.
	var sheets []string
	for _, t := range tables {
		if !continued {
			r.positions, r.current = map[string]int{}, -1
		}
		if err := r.readTable(t); err != nil {
			return err
		}
		for len(sheets) < len(b.suite.Tests) {
			sheets = append(sheets, t.Name)
		}
	}
	b.qualifyIDs(sheets)
	b.warnings.list("these headings between the rows were left out", r.banners)
	b.warnings.list("these columns were left out", r.unused)
	b.warnings.list("cells under no heading were left out", r.strays)
	b.warnings.list("the rows of these tests lie apart, and were joined in file order", r.scattered)
	if len(b.suite.Steps) > 0 && !slices.ContainsFunc(b.suite.Steps, hasText) {
		b.warnings.add(`the steps are only numbers; if another column has their text, give it the heading "action"`)
	}
	// A tool's own id is kept as the link to it, and Xray's issue id only groups the rows.
	ofTool := slices.Contains(r.keys, "issueid") || slices.ContainsFunc(r.links, func(l link) bool { return l.column == r.id })
	hasOwnID := func(t suite.Test) bool { return t.ID != t.Title }
	if !slices.ContainsFunc(r.suite.Tests, hasOwnID) || ofTool {
		takeIDsFromTitles(r.suite.Tests)
	}
	return r.sortSteps()
}

// qualifyIDs puts each test's sheet before its id if two sheets use the same id, as when each numbers its tests from 1.
func (b *builder) qualifyIDs(sheets []string) {
	sheetOf := map[string]string{}
	for position, t := range b.suite.Tests {
		other, used := sheetOf[t.ID]
		if !used || other == sheets[position] || t.ID == "" {
			sheetOf[t.ID] = sheets[position]
			continue
		}
		b.warnings.add("the sheets %q and %q both have a test %.60q, so each id was given its sheet's name in front", other, sheets[position], t.ID)
		for i := range b.suite.Tests {
			if id := &b.suite.Tests[i].ID; *id != "" {
				*id = sheets[i] + "/" + *id
			}
		}
		return
	}
}

func hasText(s suite.Step) bool {
	_, err := stepNumber(s.Name)
	return err != nil
}

func (r *tableReader) readTable(t grid.Table) error {
	r.layout, r.known = newLayout(grid.Keys(t.Header.Cells)), map[string]int32{}
	r.mayHoldResults = r.mayHoldResults || judgeResults(r.keys) > 0
	if err := r.settle(t, &r.warnings); err != nil {
		return err
	}
	for row, err := range t.Rows {
		if err != nil {
			return err
		}
		if err := r.readRow(row); err != nil {
			return rowError(t, row, err)
		}
	}
	r.noteUnused(t, &r.unused)
	return nil
}

func (r *tableReader) readRow(row grid.Row) error {
	r.suite.Model = cmp.Or(r.suite.Model, row.Cell(r.model))
	hasStep := slices.ContainsFunc(append([]int{r.list, r.name, r.action, r.event, r.input}, r.spread...),
		func(column int) bool { return row.Cell(column) != "" && !row.Repeats(column) })
	switch id := r.testID(row); {
	case row.Banner && !hasStep:
		r.banners.add(row.Cells[len(row.Cells)-1])
		return nil
	case !hasStep && r.current >= 0 && len(r.suite.Tests[r.current].Steps) > 0 && (id == "" || id == r.suite.Tests[r.current].ID):
		r.noteStrays(row)
		return r.extendLastStep(row)
	case r.rowIsTest():
		return r.readTestRow(row)
	}
	r.noteStrays(row)
	return r.readStepRow(row)
}

// extendLastStep reads a row that has no step of its own, but may have more to expect from the step above.
func (r *tableReader) extendLastStep(row grid.Row) (err error) {
	test := &r.suite.Tests[r.current]
	r.describe(test, row)
	last := &test.Steps[len(test.Steps)-1]
	step := r.suite.Steps[*last]
	addLine(&step.Expect, row.Cell(r.expected))
	if !r.rowIsTest() {
		addLine(&step.Data, row.Cell(r.data))
	}
	for _, requirement := range splitList(row.Cell(r.needs)) {
		if !slices.Contains(step.Requirements, requirement) {
			step.Requirements = append(slices.Clip(step.Requirements), requirement)
		}
	}
	*last, err = r.builder.step(step)
	return err
}

func (r *tableReader) noteStrays(row grid.Row) {
	for column, cell := range row.Cells {
		if cell != "" && (column >= len(r.keys) || r.keys[column] == "") {
			r.strays.add(cell)
		}
	}
}

// enter makes the row's test the current one. A row without an id goes on with the test before, unless fresh.
func (r *tableReader) enter(row grid.Row, fresh bool) error {
	id := r.testID(row)
	if id == "" && !fresh && r.current >= 0 {
		return nil
	}
	if position, ok := r.positions[id]; ok && id != "" {
		if position != r.current && r.number < 0 {
			r.scattered.add(id)
		}
		r.current = position
		return nil
	}
	if id == "" && !fresh && max(r.id, r.title) >= 0 {
		r.warnings.add("row %d names no test, so it was taken as the start of test 1", row.Number)
	}
	test, err := r.test(row)
	r.current, r.positions[id], r.requirements = len(r.suite.Tests), len(r.suite.Tests), nil
	r.suite.Tests = append(r.suite.Tests, test)
	return err
}

func (r *tableReader) readStepRow(row grid.Row) error {
	index, isStep, err := r.stepOf(row)
	if err != nil || !isStep && r.testID(row) == "" {
		return err
	}
	number := 0
	if cell := row.Cell(r.number); cell != "" {
		if number, err = stepNumber(cell); err != nil {
			return fmt.Errorf("the step number %w", err)
		}
	}
	// Without ids, a test ends where the numbers start again; without numbers too, each row is a test.
	before := r.numbers[r.current]
	restarts := len(before) > 0 && row.Cell(r.number) != "" && number <= before[len(before)-1]
	if err := r.enter(row, max(r.id, r.title) < 0 && (restarts || r.number < 0)); err != nil {
		return err
	}
	r.describe(&r.suite.Tests[r.current], row)
	if !isStep {
		r.requirements = splitList(row.Cell(r.needs))
		return nil
	}
	if len(r.requirements) > 0 {
		step := r.suite.Steps[index]
		step.Requirements, r.requirements = append(r.requirements, step.Requirements...), nil
		if index, err = r.builder.step(step); err != nil {
			return err
		}
	}
	test := &r.suite.Tests[r.current]
	test.Steps = append(test.Steps, index)
	if row.Cell(r.number) != "" {
		r.numbers[r.current] = append(r.numbers[r.current], number)
	}
	return nil
}

func (r *tableReader) stepOf(row grid.Row) (index int32, found bool, err error) {
	r.key = r.key[:0]
	for _, column := range [...]int{r.name, r.action, r.data, r.expected, r.event, r.way, r.input, r.args, r.output, r.returns,
		r.from, r.to, r.refused, r.needs, r.stepPriority, r.minutes, r.also, r.partial, r.systemIDs} {
		r.key = append(append(r.key, row.Cell(column)...), 0)
	}
	if index, ok := r.known[string(r.key)]; ok {
		return index, true, nil
	}
	step, err := r.stepIn(row)
	if err != nil || step.Name == "" {
		if step.Expect != "" {
			r.warnings.add("row %d expects %.60q but has no step, so that was left out", row.Number, step.Expect)
		}
		return 0, false, err
	}
	index, err = r.builder.step(step)
	r.known[string(r.key)] = index
	return index, true, err
}

// readTestRow reads a row that holds a whole test.
func (r *tableReader) readTestRow(row grid.Row) error {
	if strings.HasSuffix(row.Cell(r.list), "more on the Steps sheet)") {
		return errors.New("this lists only some of the test's steps; open the whole workbook, or its Steps sheet")
	}
	steps, expected := r.stepsIn(row)
	if len(steps) == 0 && r.testID(row) == "" {
		return nil
	}
	test, err := r.test(row)
	if err != nil {
		return err
	}
	r.describe(&test, row)
	for n, item := range steps {
		step := suite.Step{Name: item.text, Expect: expected[n]}
		if n == len(steps)-1 {
			step.Requirements = splitList(row.Cell(r.needs))
		}
		if step.Expect == "" && step.Requirements == nil {
			test.Steps = append(test.Steps, r.word([]byte(step.Name)))
			continue
		}
		index, err := r.builder.step(step)
		if err != nil {
			return err
		}
		test.Steps = append(test.Steps, index)
	}
	r.current, r.suite.Tests = len(r.suite.Tests), append(r.suite.Tests, test)
	return nil
}

// stepsIn returns the steps of a row that holds a whole test, and what each should show.
func (r *tableReader) stepsIn(row grid.Row) (steps []item, expected []string) {
	last := len(r.keys) - 1
	// The steps may run on past the last heading, one in each cell.
	runOn := len(row.Cells) > len(r.keys) && (r.list == last || slices.Contains(r.spread, last))
	columns := slices.Clone(r.spread)
	switch {
	case !runOn:
		r.noteStrays(row)
		steps = r.separator.items(row.Cell(r.list))
	case r.list == last:
		columns = append(columns, last)
	}
	for column := len(r.keys); runOn && column < len(row.Cells); column++ {
		columns = append(columns, column)
	}
	beside := make([]string, len(steps))
	for i, column := range columns {
		if row.Cell(column) == "" {
			continue
		}
		steps, beside = append(steps, item{text: row.Cell(column)}), append(beside, "")
		if i < len(r.spreadExpected) {
			beside[len(beside)-1] = row.Cell(r.spreadExpected[i])
		}
	}
	expected = r.separator.pairExpected(steps, row.Cell(r.expected))
	for i := range expected {
		addLine(&expected[i], beside[i])
	}
	return steps, expected
}

// sortSteps follows the step numbers, since a spreadsheet may have been sorted by another column.
func (r *tableReader) sortSteps() error {
	for position, test := range r.suite.Tests {
		numbers := r.numbers[position]
		if len(numbers) != len(test.Steps) {
			continue
		}
		order := make([]int, len(numbers))
		for i := range order {
			order[i] = i
		}
		slices.SortFunc(order, func(a, b int) int { return cmp.Compare(numbers[a], numbers[b]) })
		steps := slices.Clone(test.Steps)
		for i, from := range order {
			if i > 0 && numbers[from] == numbers[order[i-1]] {
				return fmt.Errorf("test %.60q has two steps numbered %d; renumber them, or give each test an id of its own",
					cmp.Or(test.ID, strconv.Itoa(position+1)), numbers[from])
			}
			test.Steps[i] = steps[from]
		}
	}
	return nil
}
