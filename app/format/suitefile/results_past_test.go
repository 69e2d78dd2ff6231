package suitefile

import (
	"os"
	"path/filepath"
	"testing"

	"eventour/prioritize/suite"
)

func TestPastRunsKeepOtherTestsAndTheirSeconds(t *testing.T) {
	s := &suite.Suite{Tests: []suite.Test{{ID: "A"}}}
	for cells, want := range map[[2]string]float64{{"10.5", "1,600"}: 1600, {"10,5", "1.600"}: 1600, {"10,5", "1.600,25"}: 1600.25, {"10", "1,600"}: 1.6} {
		path := filepath.Join(t.TempDir(), "runs.csv")
		text := "run;test;status;seconds\n1;A;passed;" + cells[0] + "\n2;B;passed;1\n2;B;failed;" + cells[1] + "\n"
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		runs, _, err := ReadPastRuns(s, path)
		if err != nil || len(runs) != 2 || len(runs[1]) != 1 || runs[1][0].ID != "B" || runs[1][0].Status != suite.Failed || runs[1][0].Seconds != want {
			t.Errorf("%v gives %+v, %v", cells, runs, err)
		}
	}
}
