package export

import (
	"bytes"
	"math"
	"strconv"
	"strings"
	"testing"
	"unicode/utf16"

	"eventour/prioritize/suite"
)

func TestNamesStayTextInEveryCSV(t *testing.T) {
	for _, c := range []struct {
		format                  Format
		header                  string
		rowsPerTest, firstStep  int
		title, action, expected string
	}{
		{CSV, "rank,id,score,step,name,expected,event,refused,requirements,fingerprint,model", 2, 0, "id", "name", "expected"},
		{TestRail, "Title,Section,Priority,Type,Preconditions,References,Steps (Step),Steps (Expected Result)", 2, 0,
			"Title", "Steps (Step)", "Steps (Expected Result)"},
		{Xray, "Issue Id,Test type,Test Summary,Test Priority,Action,Data,Result", 2, 0, "Test Summary", "Action", "Result"},
		{Azure, "ID,Work Item Type,Title,Test Step,Step Action,Step Expected,Area Path,Assigned To,State", 3, 1,
			"Title", "Step Action", "Step Expected"},
	} {
		t.Run(string(c.format), func(t *testing.T) {
			text := written(t, c.format, awkwardSuite(), Extras{})
			header, _, _ := strings.Cut(string(text), "\n")
			same(t, header, c.header)
			same(t, c.format.FilePrefix(), "\ufeff")
			rows := records(t, text)
			same(t, len(rows), c.rowsPerTest*len(awkward))
			for n, name := range awkward {
				test := rows[n*c.rowsPerTest:]
				if title := oneLine(test[0][c.title]); !strings.HasPrefix(title, oneLine(name)) {
					t.Errorf("%q has the title %q", name, title)
				}
				first, second := test[c.firstStep], test[c.firstStep+1]
				same(t, []string{first[c.action], first[c.expected], second[c.action], second[c.expected]},
					[]string{name, name, "Pay", "Refused"})
			}
		})
	}
}

func TestVendorsGetTheirOwnShapes(t *testing.T) {
	rail := records(t, written(t, TestRail, awkwardSuite(), Extras{}))
	same(t, []string{rail[0]["Priority"], rail[0]["References"], rail[1]["Title"], rail[len(rail)-2]["Priority"]},
		[]string{"Medium", "=SUM(A1)", "", "Medium"})
	xray := records(t, written(t, Xray, ovenSuite(), Extras{}))
	same(t, xray[1], map[string]string{"Issue Id": "1", "Test type": "Manual", "Test Summary": "", "Test Priority": "",
		"Action": `tset(label="<tea>", minutes=5)`, "Data": `{"label":"<tea>","minutes":5}`, "Result": "Clock(-5)"})
	same(t, xray[3]["Issue Id"], "2")

	long := &suite.Suite{Steps: []suite.Step{{Name: strings.Repeat("😀", 200)}}, Tests: []suite.Test{{ID: "T1", Steps: []int32{0}}}}
	azure := records(t, written(t, Azure, long, Extras{}))
	same(t, []string{azure[0]["ID"], azure[0]["Work Item Type"], azure[0]["State"], azure[1]["Test Step"]}, []string{"", "Test Case", "Design", "1"})
	if title := azure[0]["Title"]; len(utf16.Encode([]rune(title))) > 128 || !strings.HasSuffix(title, "😀…") {
		t.Errorf("the title is %q", title)
	}
}

func TestNumbersInCSVAreExact(t *testing.T) {
	numbers := []float64{1.0 / 3, 1e-9, 1e30, 1234567}
	table := Table{Header: []string{"x", "y"}}
	for _, x := range numbers {
		table.Rows = append(table.Rows, []Cell{Number(x), Number(math.NaN())})
	}
	var out bytes.Buffer
	check(t, WriteTables(&out, CSV, table))
	var got []float64
	for _, row := range records(t, out.Bytes()) {
		x, err := strconv.ParseFloat(row["x"]+row["y"], 64)
		check(t, err)
		got = append(got, x)
	}
	same(t, got, numbers)
}
