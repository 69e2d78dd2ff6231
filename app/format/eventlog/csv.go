package eventlog

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
)

// A row is an event of a case. Its time is NaN where the log gives none.
type row struct {
	time      float64
	id, event int32
}

// A table holds a log's rows until all are read, since those of one case may lie anywhere.
type table struct {
	*collector
	header
	times timeParser
	rows  []row
	ids   caseIDs
	// swapped holds the time of each row with the month read first, once the two readings differ.
	swapped          []float64
	noCase, timeless int
}

func parseCSV(text *stream, c *collector) error {
	h, ok := findHeader(text.head())
	if !ok {
		return errNoHeader
	}
	var r io.Reader = text
	if loneReturns(text.head()) {
		r = lineFeeds{r}
	}
	t := &table{collector: c, header: h, ids: newCaseIDs()}
	rows := newCSVReader(r, h.separator)
	rows.ReuseRecord = true
	for {
		cells, err := rows.Read()
		bad, malformed := errors.AsType[*csv.ParseError](err)
		switch {
		case errors.Is(err, io.EOF):
			return t.finish()
		case malformed && bad.Line < h.line:
			continue
		case malformed:
			return fmt.Errorf(`line %d: a field's quotes do not pair up; put the field in quotes, and double each " inside it`, bad.StartLine)
		case err != nil:
			return err
		}
		// Files that were joined or paged repeat their header.
		line, _ := rows.FieldPos(0)
		if cells[0] = strings.TrimPrefix(cells[0], "\uFEFF"); line <= h.line || slices.Equal(cells, h.cells) {
			continue
		}
		if err := t.addRow(cells, line, text); err != nil {
			return fmt.Errorf("line %d: %w", line, err)
		}
	}
}

type lineFeeds struct{ r io.Reader }

func (l lineFeeds) Read(p []byte) (int, error) {
	n, err := l.r.Read(p)
	copy(p, bytes.ReplaceAll(p[:n], []byte{'\r'}, []byte{'\n'}))
	return n, err
}

func (t *table) addRow(cells []string, line int, text *stream) error {
	cell := func(column int) string {
		if column < 0 || column >= len(cells) {
			return ""
		}
		return strings.TrimSpace(cells[column])
	}
	id, name, when := cell(t.id), cell(t.activity), cell(t.date)
	switch {
	case id == "" && name != "":
		t.noCase++
		return nil
	case id == "":
		return nil
	case len(id) > maxName:
		return fmt.Errorf("the case's id is longer than the limit of %d bytes", maxName)
	case len(cells) > len(t.cells) && strings.TrimSpace(strings.Join(cells[len(t.cells):], "")) != "":
		return fmt.Errorf("this row has %d cells and the header %d; put a field that holds a %q in quotes", len(cells), len(t.cells), t.separator)
	}
	text.sawEvent()
	event, err := t.event(name, cell(t.stages))
	if err != nil || event < 0 {
		return err
	}
	dayFirst, monthFirst := math.NaN(), math.NaN()
	if clock := cell(t.clock); when != "" && clock != "" {
		when += " " + clock
	}
	if when != "" {
		if dayFirst, monthFirst, err = t.times.parse(when, line); err != nil {
			return err
		}
	}
	if t.times.differ && t.swapped == nil {
		t.swapped = make([]float64, len(t.rows), cap(t.rows)+1)
		for i, r := range t.rows {
			t.swapped[i] = r.time
		}
	}
	if t.swapped != nil {
		t.swapped = append(t.swapped, monthFirst)
	}
	t.rows = append(t.rows, row{dayFirst, t.ids.number(id), event})
	return nil
}

// finish puts each case's events in order, and counts its path.
func (t *table) finish() error {
	t.ids.numbers = nil
	cases := t.cases(func(i int) float64 { return t.rows[i].time })
	if t.times.differ && !t.times.notMonthFirst {
		others := t.cases(func(i int) float64 { return t.swapped[i] })
		if !t.times.notDayFirst && !slices.Equal(cases.events, others.events) {
			return t.times.ambiguity()
		}
		cases = others
	}
	start := int32(0)
	for number, end := range cases.ends {
		t.add(string(t.ids.text(int32(number))), cases.events[start:end], 1)
		start = end
	}
	t.warn(t.noCase, "row", "left out: %s without a case")
	if t.date < 0 {
		t.warnings = append(t.warnings, `no column is named "timestamp", so each case's events were taken in the order of their rows`)
		return nil
	}
	t.warn(t.timeless, "event", "%s without a time stayed after the row before")
	t.warn(cases.ties, "event", "%s had the same time as another of the case, and stayed in the order of the rows")
	return nil
}

// sortedCases holds the events of one case after another, each case's by time.
type sortedCases struct {
	events, ends []int32
	// ties counts the events that have the time of another activity before them.
	ties int
}

func (t *table) cases(timeOf func(row int) float64) sortedCases {
	count, ties := len(t.ids.ends), 0
	ends := make([]int32, count+1)
	for _, r := range t.rows {
		ends[r.id+1]++
	}
	for i := range count {
		ends[i+1] += ends[i]
	}
	grouped := make([]row, len(t.rows))
	for i, r := range t.rows {
		r.time = timeOf(i)
		grouped[ends[r.id]] = r
		ends[r.id]++
	}
	newestFirst := t.fillTimes(grouped)
	events, start := make([]int32, 0, len(grouped)), int32(0)
	for _, end := range ends[:count] {
		own := grouped[start:end]
		if newestFirst {
			slices.Reverse(own)
		}
		slices.SortStableFunc(own, func(a, b row) int { return cmp.Compare(a.time, b.time) })
		for i, r := range own {
			if events = append(events, r.event); i > 0 && r.time == own[i-1].time && r.event != own[i-1].event && (r.event|own[i-1].event)%2 == 0 {
				ties++
			}
		}
		start = end
	}
	return sortedCases{events, ends[:count], ties}
}

// fillTimes gives an event without a time that of the row before it in its case. It reports whether the rows of every
// case go back in time, in which case so do those with equal times.
func (t *table) fillTimes(grouped []row) (newestFirst bool) {
	forward, backward := false, false
	t.timeless = 0
	for i := range grouped {
		r, before := &grouped[i], math.NaN()
		if i > 0 && grouped[i-1].id == r.id {
			before = grouped[i-1].time
		}
		if math.IsNaN(r.time) {
			r.time, t.timeless = before, t.timeless+1
		}
		forward, backward = forward || r.time > before, backward || r.time < before
	}
	return backward && !forward
}
