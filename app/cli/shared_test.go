package cli

import (
	"maps"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

// shared returns the path of one of other people's files, which are kept beside the checkout, or skips.
func shared(t testing.TB, name string) string {
	t.Helper()
	path := filepath.Join("../../../shared/data", name)
	if _, err := os.Stat(path); err != nil {
		t.Skipf("%s is absent", path)
	}
	return path
}

// expected returns the rows of a folder's expected.tsv, by column name.
func expected(t *testing.T, folder string) (rows []map[string]string) {
	t.Helper()
	lines := strings.Split(strings.TrimRight(readFile(t, shared(t, folder+"/expected.tsv")), "\n"), "\n")
	header := strings.Split(lines[0], "\t")
	for _, line := range lines[1:] {
		row := map[string]string{}
		for i, cell := range strings.Split(line, "\t") {
			row[header[i]] = cell
		}
		rows = append(rows, row)
	}
	return rows
}

func (s jsonSuite) pairs() map[[2]string]bool {
	pairs := map[[2]string]bool{}
	for _, test := range s.Tests {
		from := "["
		for _, step := range test.Steps {
			pairs[[2]string{from, step.ID}], from = true, step.ID
		}
		pairs[[2]string{from, "]"}] = true
	}
	return pairs
}

func TestRealGraphsGiveTheirOptimum(t *testing.T) {
	for _, want := range expected(t, "esg") {
		path := shared(t, "esg/"+want["file"])
		if want["tests"] == "invalid" {
			if got := eventour("check", path); got.status != 1 || !strings.Contains(got.stdout, "Draw an arc") {
				t.Errorf("%s: got %+v", path, got)
			}
			continue
		}
		s := asJSON[jsonSuite](t, "rank", path)
		for column, got := range map[string]int{"tests": len(s.Tests), "total_events": s.steps(), "resolved_arcs": len(s.pairs())} {
			if strconv.Itoa(got) != want[column] {
				t.Errorf("%s: %s is %d, want %s", path, column, got, want[column])
			}
		}
	}
}

func TestBoundedTestsOfARealGraph(t *testing.T) {
	path := shared(t, "esg/iselta.mxe")
	optimum, bounded := asJSON[jsonSuite](t, "generate", path), asJSON[jsonSuite](t, "generate", path, "--max-length", "30")
	if !maps.Equal(bounded.pairs(), optimum.pairs()) || 4*bounded.steps() > 5*optimum.steps() {
		t.Errorf("%d pairs in %d steps, against %d in %d", len(bounded.pairs()), bounded.steps(), len(optimum.pairs()), optimum.steps())
	}
	for _, test := range bounded.Tests {
		if len(test.Steps) > 30 {
			t.Errorf("%s has %d steps", test.ID, len(test.Steps))
		}
	}
}
