package cli

import (
	"math"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

type jsonEvaluation struct {
	Best   string `json:"best"`
	Faults int    `json:"faults"`
	Orders []struct {
		Name         string  `json:"name"`
		Stands       string  `json:"stands"`
		APFD         float64 `json:"apfd"`
		APFDc        float64 `json:"apfdc"`
		FirstFailure float64 `json:"firstFailure"`
		Found        float64 `json:"found"`
		CostToAll    float64 `json:"costToAll"`
	} `json:"orders"`
	Mutation *jsonMutation `json:"mutation"`
}

type jsonMutation struct {
	Killed    int     `json:"killed"`
	Score     float64 `json:"score"`
	Survivors []struct {
		Kind string `json:"kind"`
	} `json:"survivors"`
}

func TestEvaluateAgainstGivenFaults(t *testing.T) {
	// By total coverage the tests run as 2, 4, 3, 1, at costs of 5, 4, 3 and 2. The faults show in the second and fourth.
	tests := tempFile(t, "tests.txt", "a\nb c d e\nf g\nh i j\n")
	faults := tempFile(t, "faults.csv", "test,fault\n4,crash\n1,crash\n1,hang\n")
	e := asJSON[jsonEvaluation](t, "evaluate", tests, "--faults", faults, "--by", "Total, random", "--after", "2", "--runs", "400")
	total, random := e.Orders[0], e.Orders[1]
	if total.APFD != 1-6.0/8+1.0/8 || math.Abs(total.APFDc-(7+1)/28.0) > 1e-12 || total.FirstFailure != 2 || total.Found != 1 || total.CostToAll != 14 {
		t.Errorf("got %+v", total)
	}
	// A fault that k of n tests find is expected at position (n+1)/(k+1).
	if want := 1 - (5.0/3+5.0/2)/8 + 1.0/8; math.Abs(random.APFD-want) > 0.03 || e.Best != "random" || e.Faults != 2 || e.Mutation != nil {
		t.Errorf("random is expected at %.3f; got %+v", want, e)
	}
	coverage := tempFile(t, "coverage.txt", "p q r\np\np\np q\n")
	if e := asJSON[jsonEvaluation](t, "evaluate", tests, "--faults", faults, "--by", "total", "--coverage", coverage); e.Orders[0].APFD != 0.875 {
		t.Errorf("with coverage: %+v", e)
	}
}

func TestEvaluateInEveryFormat(t *testing.T) {
	e, m := asJSON[jsonEvaluation](t, "evaluate", "example:bank"), asJSON[jsonMutation](t, "mutants", "example:bank")
	if len(e.Orders) != 11 || e.Faults != m.Killed || e.Mutation.Score != m.Score || len(m.Survivors) == 0 {
		t.Errorf("evaluate gives %+v, and mutants %+v", e, m)
	}
	for format, want := range map[string]string{"table": e.Best + " is best here", "markdown": "Mann-Whitney p", "csv": "\n" + e.Best + ","} {
		got := succeed(t, "evaluate", "example:bank", "--format", format)
		if !strings.Contains(got, want) || got != succeed(t, "evaluate", "example:bank", "--format", format) {
			t.Errorf("%s lacks %q, or differs between runs:\n%s", format, want, got)
		}
	}
	if got := succeed(t, "mutants", "example:bank", "--format", "csv"); strings.Count(got, "\n") != len(m.Survivors)+1 {
		t.Errorf("want %d survivors in\n%s", len(m.Survivors), got)
	}
	path := filepath.Join(t.TempDir(), "orders.xlsx")
	succeed(t, "evaluate", "example:bank", "--by", "gain,random", "--runs", "4", "-o", path)
	book, err := excelize.OpenFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for sheet, want := range map[string]int{"Orders": 2, "Runs": 8, "Survivors": len(m.Survivors), "Summary": 3} {
		if rows, err := book.GetRows(sheet); err != nil || len(rows) != want+1 {
			t.Errorf("sheet %s has %d rows with its header, want %d without (%v)", sheet, len(rows), want, err)
		}
	}
}

func TestEvaluateSaysWhatIsWrong(t *testing.T) {
	tests, faults := tempFile(t, "tests.txt", "a\nb\n"), tempFile(t, "faults.csv", "test,fault\n1,x\n")
	for want, args := range map[string][]string{
		"add --faults FILE":           {"evaluate", tests},
		"mutants are made of a model": {"mutants", tests},
		"no order named":              {"evaluate", "example:shop", "--by", "gain,best"},
		"--by names no order":         {"evaluate", "example:shop", "--by", ","},
		"no metric named":             {"evaluate", "example:shop", "--metric", "speed"},
		"--runs must be at least 1":   {"evaluate", "example:shop", "--runs", "0"},
		"--runs must be at most":      {"evaluate", "example:shop", "--runs", "99999"},
		"would overwrite":             {"evaluate", tests, "--faults", faults, "-o", faults},
	} {
		if got := eventour(args...); got.status != 2 || !strings.Contains(got.stderr, want) {
			t.Errorf("%q: got %+v, want %q", args, got, want)
		}
	}
}

func gainBeatsTheOthers(t *testing.T, args ...string) {
	t.Helper()
	e := asJSON[jsonEvaluation](t, append([]string{"evaluate", "--by", "gain,random,fcm,acl"}, args...)...)
	for _, o := range e.Orders[1:] {
		if o.APFDc >= e.Orders[0].APFDc || o.Stands != "worse" {
			t.Errorf("%s: gain has %.3f, against %+v", args[0], e.Orders[0].APFDc, o)
		}
	}
}

func TestGainWinsOnAnExample(t *testing.T) { gainBeatsTheOthers(t, "example:hotel", "--length", "3") }

func TestGainWinsOnRealGraphs(t *testing.T) {
	tried := 0
	for _, row := range expected(t, "esg") {
		if tests, err := strconv.Atoi(row["tests"]); err == nil && tests >= 20 {
			gainBeatsTheOthers(t, shared(t, "esg/"+row["file"]))
			tried++
		}
	}
	if tried == 0 {
		t.Error("no graph has 20 tests")
	}
}
