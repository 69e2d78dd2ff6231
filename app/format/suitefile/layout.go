package suitefile

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"eventour/app/format/suitefile/internal/grid"
	"eventour/esg"
	"eventour/prioritize/suite"
)

var errNoSuiteHeader = errors.New(`no row names the columns; add a header with "test" and "step" for a row for each step, ` +
	`or with "test" and "steps" for a row for each test`)

// A layout says in which column of a suite's table each thing is; -1 means in none.
type layout struct {
	*header
	id, title, rank, score, change, objects, model int
	// testData is for the whole test, and data for a step. A description may hold labelled details.
	priority, preconditions, testData, data, description int
	// list holds all of a test's steps in one cell, and spread has them side by side.
	list                   int
	separator              separator
	spread, spreadExpected []int
	// number counts the steps of a test, and step holds their numbers or their text.
	number, step                                                       int
	name, action, expected                                             int
	event, way, input, args, output, returns, from, to, refused, needs int
	also, partial, systemIDs                                           int
	stepPriority, minutes                                              int
	links                                                              []link
}

func newLayout(keys []string) layout {
	h := newHeader(keys)
	l := layout{header: h,
		id: h.take(idHeadings), rank: h.take("rank"), score: h.take("score"), change: h.take("change"), objects: h.take("objects"),
		list:   h.take("steps teststeps sequence events actions"),
		number: h.take("stepno stepnumber stepnr step# stepindex"),
		step:   h.take("step teststep"),
		action: h.take("action stepaction stepsstep stepdescription instruction"),
		expected: h.take("expected expectedresult expectedresults expect stepexpected stepsexpectedresult expectedoutcome " +
			"expectedoutput expectedbehavior expectedbehaviour result"),
		event: h.take("event"), way: h.take("way"), input: h.take("input"), args: h.take("args"), output: h.take("output"), returns: h.take("returns"),
		from: h.take("from"), to: h.take("to"), refused: h.take("refused"),
		also: h.take("alsoallowed"), partial: h.take("partialmatch"), systemIDs: h.take("systemids"),
		needs: h.take("requirements requirement references"),
		name:  h.take("stepname"), title: h.take(titleHeadings),
		priority:      h.take("priority testpriority prio"),
		preconditions: h.take("preconditions precondition prerequisites prerequisite setup initialconditions"),
		data:          h.take("data stepdata inputdata testinput"), testData: h.take("testdata"),
	}
	// What an order said of a test belongs to that ranking alone.
	if l.rank >= 0 {
		for _, heading := range []string{"cluster", "medoid", "why"} {
			h.take(heading)
		}
	}
	// The fingerprint follows from the steps. Only beside it is a model ours, and not that of a phone, say.
	if l.model = -1; h.take("fingerprint") >= 0 {
		l.model = h.take("model")
		// These are read as the file's results.
		for heading := range strings.FieldsSeq("status failedstep actual message notes seconds system") {
			h.take(heading)
		}
	}
	l.links = linksIn(h)
	for column := h.take("step1"); column >= 0; column = h.take("step" + strconv.Itoa(len(l.spread)+1)) {
		l.spread = append(l.spread, column)
		n := strconv.Itoa(len(l.spread))
		l.spreadExpected = append(l.spreadExpected, h.take("expected"+n+" expectedresult"+n+" result"+n))
	}
	l.stepPriority, l.minutes = -1, -1
	if !l.rowIsTest() {
		l.stepPriority, l.minutes = h.take("steppriority"), h.take("minutes stepminutes")
	}
	// Beside a list of steps, a name is the test's.
	if l.rowIsTest() && l.title < 0 {
		l.title = h.take("name")
	} else if !l.rowIsTest() && l.name < 0 {
		l.name = h.take("name")
	}
	if !l.rowIsTest() && !l.hasStepText() && max(l.step, l.number) >= 0 {
		l.name = h.take("description")
	}
	l.description = h.take("description testdescription testcasedescription objective testobjective")
	return l
}

func (l layout) rowIsTest() bool   { return l.list >= 0 || len(l.spread) > 0 }
func (l layout) hasStepText() bool { return max(l.name, l.action, l.event, l.input) >= 0 }

func judgeSuite(keys []string) int {
	l := newLayout(keys)
	if !l.rowIsTest() && !l.hasStepText() && l.step < 0 {
		return 0
	}
	return l.header.score()
}

// settle looks through the rows to decide what the ambiguous headings mean, and how a cell lists its steps.
func (l *layout) settle(t grid.Table, w *warnings) error {
	mayBeNumbers := l.step >= 0 && l.number < 0 && (l.hasStepText() || l.list >= 0)
	// lead is by how many the numbers under "step" outnumber other text. One mistyped number must not make all names.
	lead, previous := 0, ""
	var lists []string
	// further counts the rows that go on with the test above.
	further := 0
	for row, err := range t.Rows {
		if err != nil {
			return err
		}
		if cell := row.Cell(l.step); mayBeNumbers && cell != "" && !row.Banner {
			if _, err := stepNumber(cell); err == nil {
				lead++
			} else {
				lead--
			}
		}
		id := l.testID(row)
		if cell := row.Cell(l.list); cell != "" && !row.Repeats(l.list) {
			if lists = append(lists, cell); previous != "" && (id == previous || id == "") {
				further++
			}
		}
		previous = cmp.Or(id, previous)
	}
	switch {
	case mayBeNumbers && lead >= 0:
		l.number = l.step
	case l.step >= 0:
		// The steps' text is under "step", so a "name" beside it is the test's.
		if l.title < 0 {
			l.title = l.name
		} else {
			l.release(&l.name)
		}
		l.name = l.step
	}
	if l.list >= 0 {
		l.settleList(lists, further, w)
	}
	l.settleData()
	return nil
}

// settleList decides whether a cell under "steps" is a whole test, and what then separates its steps.
func (l *layout) settleList(lists []string, further int, w *warnings) {
	named := l.keys[l.list] == "sequence" || l.keys[l.list] == "events"
	sep, unsure := chooseSeparator(lists, !named && max(l.title, l.expected, l.preconditions) >= 0)
	several := 0
	for _, cell := range lists {
		if further > 0 && sep != space && len(sep.items(cell)) > 1 {
			several++
		}
	}
	switch {
	case (l.number >= 0 || further > 0 && 2*several < len(lists)) && !l.hasStepText():
		l.name, l.list = l.list, -1
	case sep == space || sep == ",":
		w.add("the steps were split at each %s; to keep a step together, give each a line of its own in the cell",
			map[separator]string{space: "space", ",": "comma"}[sep])
	case unsure != "":
		w.add("only some tests have %q, so it was read as part of a step; if it separates steps, give each a line of its own in the cell",
			strings.TrimSpace(string(unsure)))
	}
	l.separator = sep
}

// settleData gives a single column of data to whatever a row stands for, and frees the columns that then have no use.
func (l *layout) settleData() {
	if !l.rowIsTest() {
		if l.data < 0 {
			l.data, l.testData = l.testData, -1
		}
		return
	}
	if l.data < 0 {
		l.data, l.input = l.input, -1
	}
	if l.expected < 0 {
		l.expected, l.output = l.output, -1
	}
	for _, column := range []*int{&l.name, &l.action, &l.event, &l.way, &l.input, &l.args, &l.output, &l.returns, &l.from, &l.to, &l.refused} {
		l.release(column)
	}
}

// release gives up a column, which is then reported as left out.
func (l *layout) release(column *int) {
	if *column >= 0 {
		l.taken[*column], *column = false, -1
	}
}

func (l layout) testID(row grid.Row) string { return cmp.Or(row.Cell(l.id), row.Cell(l.title)) }

// stepNumber takes a whole number as lists and spreadsheets write it: 2, "2.", "2)", "Step 2", 2.00, "2,0" or 2E+00.
func stepNumber(cell string) (int, error) {
	digits := strings.TrimLeft(strings.TrimPrefix(strings.ToLower(cell), "step"), " #")
	x, err := strconv.ParseFloat(strings.TrimSuffix(strings.TrimRight(digits, ".)"), ",0"), 64)
	if err != nil || x != math.Trunc(x) || math.Abs(x) > math.MaxInt32 {
		return 0, fmt.Errorf("%.60q is not a whole number", cell)
	}
	return int(x), nil
}

// test reads what a test's first row says about the test as a whole.
func (l layout) test(row grid.Row) (suite.Test, error) {
	t := suite.Test{ID: l.testID(row), Status: row.Cell(l.change)}
	var err error
	if cell := row.Cell(l.rank); cell != "" {
		if t.Rank, err = stepNumber(cell); err != nil {
			return t, fmt.Errorf("the rank %w", err)
		}
	}
	if cell := row.Cell(l.score); cell != "" {
		// JSON's syntax has no place for NaN or infinity. Some spreadsheets write a decimal comma.
		if json.Unmarshal([]byte(strings.Replace(cell, ",", ".", 1)), &t.Score) != nil {
			return t, fmt.Errorf("the score %.60q is not a number", cell)
		}
	}
	if cell := row.Cell(l.objects); cell != "" && json.Unmarshal([]byte(cell), &t.Objects) != nil {
		if strings.HasPrefix(cell, "[{") {
			return t, errors.New("the objects are not valid JSON")
		}
		t.Objects = nil
		for _, name := range splitList(cell) {
			t.Objects = append(t.Objects, suite.Object{Name: name})
		}
	}
	return t, nil
}

// stepIn reads the step in a row. Its name is empty if the row has none.
func (l layout) stepIn(row grid.Row) (suite.Step, error) {
	s := suite.Step{ID: row.Cell(l.event), Name: row.Cell(l.name), Input: row.Cell(l.input), Output: row.Cell(l.output),
		From: row.Cell(l.from), To: row.Cell(l.to), Action: row.Cell(l.action), Data: row.Cell(l.data),
		Requirements: splitList(row.Cell(l.needs)), Priority: row.Cell(l.stepPriority)}
	if s.Name == "" {
		s.Name, s.Action = s.Action, ""
	}
	if s.Name != "" && s.Input != "" && s.Input != s.Name && !slices.Contains(l.keys, "name") {
		// Beside a tester's instruction, the input is what to enter. An adapter is still sent it.
		s.Action, s.Data = cmp.Or(s.Action, s.Name), cmp.Or(s.Data, s.Input)
	}
	s.Name = cmp.Or(s.Name, s.Input, s.ID)
	s.Way = row.Cell(l.way)
	if cell := row.Cell(l.args); cell != "" && json.Unmarshal([]byte(cell), &s.Args) != nil {
		return s, fmt.Errorf(`the args %.60q are not a JSON object such as {"minutes": 5}`, cell)
	}
	minutes, err := esg.ParseMinutes(row.Cell(l.minutes))
	if err != nil {
		return s, err
	}
	s.Minutes = (*float64)(minutes)
	if cell := row.Cell(l.returns); cell != "" {
		s.Returns = jsonValue(cell)
	}
	var errs [4]error
	s.Refused, errs[0] = yesOrNo("refused", row.Cell(l.refused))
	s.Partial, errs[1] = yesOrNo("partial match", row.Cell(l.partial))
	s.Also, errs[2] = textList("also allowed", row.Cell(l.also))
	s.IDs, errs[3] = textList("system ids", row.Cell(l.systemIDs))
	if err := cmp.Or(errs[:]...); err != nil {
		return s, err
	}
	// The sheet to test from has an action for every step, which may only repeat the step's name or input.
	bare := s
	if bare.Action = ""; s.Action == bare.Call() {
		s = bare
	}
	if expected := row.Cell(l.expected); expected != s.Expected() {
		s.Expect = expected
	}
	return s, nil
}

func yesOrNo(heading, cell string) (bool, error) {
	switch strings.ToLower(cell) {
	case "yes", "y", "true", "1", "x":
		return true, nil
	case "no", "n", "false", "0", "":
		return false, nil
	}
	return false, fmt.Errorf(`%s is %.60q; write "yes" or "no"`, heading, cell)
}

// textList reads a JSON list of texts, or else a list as people type it.
func textList(heading, cell string) (texts []string, err error) {
	if !strings.HasPrefix(cell, "[") {
		return splitList(cell), nil
	} else if json.Unmarshal([]byte(cell), &texts) != nil {
		return nil, fmt.Errorf(`%s is %.60q; write a list such as ["a", "b"]`, heading, cell)
	}
	return texts, nil
}

// jsonValue takes a cell that is not JSON as a string. Spreadsheets save true as TRUE.
func jsonValue(cell string) json.RawMessage {
	if cell == "TRUE" || cell == "FALSE" {
		cell = strings.ToLower(cell)
	}
	if json.Valid([]byte(cell)) {
		return compact([]byte(cell))
	}
	text, _ := json.Marshal(cell)
	return text
}

// splitList reads names that are separated by commas, semicolons or line breaks, or are a JSON array.
func splitList(cell string) []string {
	var list []string
	if strings.HasPrefix(cell, "[") && json.Unmarshal([]byte(cell), &list) == nil {
		return list
	}
	list = nil
	for name := range strings.FieldsFuncSeq(cell, func(r rune) bool { return r == ',' || r == ';' || r == '\n' }) {
		if name = strings.TrimSpace(name); name != "" {
			list = append(list, name)
		}
	}
	return list
}
