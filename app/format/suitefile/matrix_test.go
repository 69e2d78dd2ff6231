package suitefile

import (
	"fmt"
	"testing"

	"eventour/prioritize/suite"
)

type matrixParser func([]byte, *suite.Suite, *warnings) (*Matrix, error)

func wantMatrix(t *testing.T, parse matrixParser, data []byte, s *suite.Suite, want, warning string) {
	t.Helper()
	var w warnings
	m, err := parse(data, s, &w)
	check(t, err)
	if got := fmt.Sprint(*m); got != want {
		t.Errorf("%.60q: want %s, got %s", data, want, got)
	}
	wantWarning(t, w, warning)
}

func TestCoverage(t *testing.T) {
	for _, data := range resaved(t, sample(t, "coverage.txt")) {
		wantMatrix(t, parseCoverage, data, shop(t), "{[main größe pay cancel] [[0 1 2] [0] [0 3]]}", "")
	}
	wantMatrix(t, parseCoverage, []byte("a\n\nb\n"), shop(t), "{[a b] [[0] [] [1]]}", "")
	wantMatrix(t, parseCoverage, []byte("a\n\nb\n\nc\n"), shop(t), "{[a b c] [[0] [1] [2]]}", "")
	_, err := parseCoverage([]byte("a\nb\n"), shop(t), new(warnings))
	wantError(t, err, "2 lines of coverage, and the suite has 3 tests")
}

func TestCoverageFollowsImportedTestsThroughASample(t *testing.T) {
	file, err := ReadSuite("testdata/lines.txt")
	check(t, err)
	wantMatrix(t, parseCoverage, []byte("a\nb\nc\n"), file.Suite.Pick([]int{2, 0}), "{[c a] [[0] [1]]}", "reordered or sampled")
}

func TestFaults(t *testing.T) {
	const want = "{[Größe F2] [[0] [] [0 1]]}"
	for _, data := range resaved(t, sample(t, "faults.csv")) {
		wantMatrix(t, parseFaults, data, shop(t), want, "")
	}
	wantMatrix(t, parseFaults, workbook(t, "Bugs\nFault ID|Test case\nGröße|t1\nF2; Größe|T3"), shop(t), want, "")
	wantMatrix(t, parseFaults, append(sample(t, "faults.csv"), "T9,F9"...), shop(t), want, `finds these faults, which were left out: "F9"`)
	for text, message := range map[string]string{"T1,F1": "no row names", "test,fault": "no row gives", "test,fault\n1,F": `ids such as "T1"`} {
		_, err := parseFaults([]byte(text), shop(t), new(warnings))
		wantError(t, err, message)
	}
}
