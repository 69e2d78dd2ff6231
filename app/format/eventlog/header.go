package eventlog

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode"
)

// Headings, reduced to their letters and digits, the likeliest first. Those that a suite may have too stand apart.
const (
	logCases    = "caseconceptname traceid trace sessionid session processinstanceid instanceid visitid"
	suiteCases  = "caseid case casenumber casekey"
	entityCases = "orderid ticketid incidentid requestid correlationid userid user customerid visitorid"

	logActivities   = "conceptname activity activityname"
	suiteActivities = "eventname event eventtype action taskname task step operation page screen"

	times = "timetimestamp timestamp completetimestamp endtimestamp eventtimestamp eventtime datetime completetime endtime " +
		"starttimestamp starttime createdat ts"
	dates  = "date eventdate day enddate startdate"
	stages = "lifecycletransition lifecycle"
	// suiteOnly are headings that no log has.
	suiteOnly = "test testid testcaseid testcase expected expectedresult steps teststeps fingerprint"
)

// headerSearch is how many rows may come before the header.
const headerSearch = 50

var errNoHeader = errors.New(`no row names the columns of a log; add a header with "case", "activity" and, if there is one, "timestamp"`)

// A header says in which column each thing is; -1 means in none. A time may be spread over date and clock.
type header struct {
	separator                         rune
	line                              int
	cells                             []string
	id, activity, date, clock, stages int
	// certain says that the table is a log, and could not be a suite.
	certain bool
}

func newCSVReader(r io.Reader, separator rune) *csv.Reader {
	rows := csv.NewReader(r)
	rows.Comma, rows.FieldsPerRecord, rows.TrimLeadingSpace = separator, -1, separator != '\t'
	return rows
}

// findHeader returns the first row that names a case and an activity, with whichever separator gives one.
func findHeader(head []byte) (header, bool) {
	if loneReturns(head) {
		head = bytes.ReplaceAll(head, []byte{'\r'}, []byte{'\n'})
	}
	for _, separator := range ",;\t|" {
		rows := newCSVReader(bytes.NewReader(head), separator)
		for range headerSearch {
			cells, err := rows.Read()
			if errors.Is(err, io.EOF) {
				break
			}
			if h := newHeader(cells); err == nil && h.id >= 0 && h.activity >= 0 {
				h.separator = separator
				h.line, _ = rows.FieldPos(0)
				return h, true
			}
		}
	}
	return header{}, false
}

// loneReturns reports whether lines end as in a spreadsheet's "Macintosh" files.
func loneReturns(head []byte) bool { return !bytes.Contains(head, []byte{'\n'}) }

func newHeader(cells []string) header {
	keys := make([]string, len(cells))
	for i, cell := range cells {
		keys[i] = strings.Map(func(r rune) rune {
			if unicode.IsLetter(r) || unicode.IsDigit(r) {
				return unicode.ToLower(r)
			}
			return -1
		}, cell)
	}
	find := func(lists ...string) int {
		for heading := range strings.FieldsSeq(strings.Join(lists, " ")) {
			if column := slices.Index(keys, heading); column >= 0 {
				return column
			}
		}
		return -1
	}
	h := header{cells: cells, id: find("caseconceptname", suiteCases, logCases, entityCases), activity: find(logActivities, suiteActivities),
		date: find(times), clock: -1, stages: find(stages)}
	if h.date < 0 {
		if h.date, h.clock = find(dates), find("time"); h.date < 0 {
			h.date, h.clock = h.clock, -1
		}
	}
	h.certain = find(suiteOnly) < 0 && (h.date >= 0 || find(logActivities) >= 0 || find(logCases) >= 0)
	return h
}
