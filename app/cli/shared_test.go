package cli

import (
	"maps"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"eventour/app"
	"eventour/app/format"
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
			if got := eventour("check", path); got.status != 1 || !strings.Contains(strings.ToLower(got.stdout), "draw an arc") {
				t.Errorf("%s: got %+v", path, got)
			}
			continue
		}
		s := asJSON[jsonSuite](t, "rank", path, "--max-length", "0", "--strength", "0")
		for column, got := range map[string]int{"tests": len(s.Tests), "total_events": s.steps(), "resolved_arcs": len(s.pairs())} {
			if strconv.Itoa(got) != want[column] {
				t.Errorf("%s: %s is %d, want %s", path, column, got, want[column])
			}
		}
	}
}

func TestBoundedTestsOfARealGraph(t *testing.T) {
	path := shared(t, "esg/iselta.mxe")
	optimum, bounded := asJSON[jsonSuite](t, "generate", path, "--max-length", "0", "--strength", "0"), asJSON[jsonSuite](t, "generate", path, "--strength", "0")
	if !maps.Equal(bounded.pairs(), optimum.pairs()) || bounded.steps() > 680 {
		t.Errorf("%d pairs in %d steps, against %d in %d", len(bounded.pairs()), bounded.steps(), len(optimum.pairs()), optimum.steps())
	}
	for _, test := range bounded.Tests {
		if len(test.Steps) > 30 {
			t.Errorf("%s has %d steps", test.ID, len(test.Steps))
		}
	}
}

func TestRealMachinesGiveSuitesAsSmallAsOtherTools(t *testing.T) {
	for _, peer := range []struct {
		method, column string
		within         float64
	}{{"w", "fsmlib_w_inputs", 1.1}, {"wp", "fsmlib_wp_inputs", 1.1}, {"short", "best_peer_inputs", 1.15}} {
		var ratios []float64
		for _, row := range expected(t, "mealy") {
			theirs, err := strconv.Atoi(row[peer.column])
			if err != nil {
				continue // the other tools could not read this file
			}
			opened, err := format.OpenModel("", shared(t, "mealy/"+row["file"]))
			if err != nil {
				t.Fatal(err)
			}
			opened.Project.Options.Generate.Method = peer.method
			a, err := app.Generate(t.Context(), opened.Project, nil)
			if err != nil {
				t.Fatal(err)
			}
			ratios = append(ratios, float64(a.Suite.Length())/float64(theirs))
		}
		mean := stat.GeometricMean(ratios, nil)
		if t.Logf("%s: %.2f times %s, over %d files", peer.method, mean, peer.column, len(ratios)); !(mean <= peer.within) {
			t.Errorf("want at most %v", peer.within)
		}
	}
}

// Simulate refuses a step whose guard does not hold, so a tour that passes respects the guards.
func TestToursOfRealGraphWalkerModels(t *testing.T) {
	paths, _ := filepath.Glob(shared(t, "graphwalker") + "/*")
	for _, path := range paths {
		opened, err := format.OpenModel("", path)
		if err != nil {
			t.Fatal(err)
		}
		tour := asJSON[jsonSuite](t, "generate", path, "--method", "tour", "--max-length", "0")
		fired := map[[2]string]bool{}
		for _, test := range tour.Tests {
			for _, step := range test.Steps {
				fired[[2]string{step.From, step.Name}] = true
			}
		}
		if want := len(opened.Project.Machines[0].Transitions); len(fired) != want {
			t.Errorf("%s: %d of %d transitions fire", path, len(fired), want)
		}
		if filepath.Base(path) == "SuperLarge.json" && tour.steps() > 1820 {
			t.Errorf("%s takes %d steps", path, tour.steps())
		}
		runJSON(t, 0, against(path, "run", path, "--method", "tour")...)
	}
}
