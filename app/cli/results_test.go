package cli

import (
	"math"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"eventour/app"
)

func TestGenerate(t *testing.T) {
	s := asJSON[jsonSuite](t, "generate", "example:shop")
	if s.Format != 1 || s.Model != "Shop" || s.Seed != 1 || len(s.Tests) != 3 || s.steps() != 16 || s.Tests[0].Rank != nil {
		t.Errorf("got %+v", s)
	}
	nested := func(step jsonStep) bool { return step.ID == "login/enter" && step.Name == "Enter credentials" }
	if !slices.ContainsFunc(s.Tests, func(t jsonTest) bool { return slices.ContainsFunc(t.Steps, nested) }) {
		t.Error("no step is login/enter")
	}
	for _, test := range asJSON[jsonSuite](t, "generate", "example:shop", "--faulty").Tests {
		if slices.IndexFunc(test.Steps, func(s jsonStep) bool { return s.Refused }) != len(test.Steps)-1 {
			t.Errorf("%+v is not refused at its last step alone", test)
		}
	}
}

// The preference degree is worked out here from what cluster prints.
func TestRankAgreesWithCluster(t *testing.T) {
	clusters := asJSON[struct {
		Clusters []struct{ Number, Importance int }
		Events   []struct {
			ID          string
			Cluster     int
			Memberships []float64
		}
	}](t, "cluster", "example:shop", "--clusters", "3", "--weights", "X8=2; risk = 3")
	weight := map[string]float64{}
	for _, e := range clusters.Events {
		weight[e.ID] = float64(clusters.Clusters[e.Cluster-1].Importance) * e.Memberships[e.Cluster-1]
	}
	previous := math.Inf(1)
	for i, test := range asJSON[jsonSuite](t, "rank", "example:shop", "--by", "fcm", "--clusters", "3", "--weights", "x8=2,risk=3").Tests {
		want, inside := 0.0, false
		for _, step := range test.Steps {
			id, nested := strings.CutPrefix(step.ID, "login/")
			if nested && !inside {
				want += weight["login"]
			}
			want, inside = want+weight[id], nested
		}
		if *test.Rank != i+1 || math.Abs(*test.Score-want) > 1e-6 || *test.Score > previous {
			t.Errorf("%s has rank %d and score %v, want %d and %v", test.ID, *test.Rank, *test.Score, i+1, want)
		}
		previous = *test.Score
	}
}

func TestAttributes(t *testing.T) {
	got := asJSON[struct {
		Events []struct {
			Graph, ID string
			X         []float64
		}
	}](t, "attributes", "example:shop").Events
	if len(got) != 8 || got[2].Graph != "Shop" || got[2].ID != "login" || len(got[2].X) != 13 || !slices.Equal(got[2].X[:6], []float64{3, 3, 2, 3, -1, 6}) {
		t.Errorf("got %+v", got)
	}
}

func TestEveryOrderTakesEverySuite(t *testing.T) {
	files := []string{tempFile(t, "tests.txt", "a b c\nb\nc c a\na b c\n"), tempFile(t, "one.txt", "a\n")}
	for _, e := range app.Examples() {
		files = append(files, examplePrefix+e.Name)
	}
	for _, file := range files {
		want := slices.Sorted(slices.Values(asJSON[jsonSuite](t, "generate", file).ids()))
		for _, o := range app.Orders() {
			got := asJSON[jsonSuite](t, "rank", file, "--by", strings.ToUpper(o.Name)).ids()
			if slices.Sort(got); !slices.Equal(got, want) {
				t.Errorf("%s by %s has tests %v, want %v", file, o.Name, got, want)
			}
		}
	}
}

func TestOutputDoesNotDependOnCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, o := range app.Orders() {
		args := []string{"rank", "example:hotel", "--length", "3", "--by", o.Name, "--seed", "7", "--format", "json"}
		runtime.GOMAXPROCS(1)
		one := succeed(t, args...)
		if runtime.GOMAXPROCS(4); succeed(t, args...) != one {
			t.Errorf("%s differs between one core and four", o.Name)
		}
	}
}

func TestFlagsOverruleSavedOptions(t *testing.T) {
	saved := filepath.Join(t.TempDir(), "Größe.eventour.json")
	succeed(t, "convert", "example:shop", saved, "--length", "3")
	if got, want := succeed(t, "generate", saved), succeed(t, "generate", "example:shop", "--length", "3"); got != want {
		t.Errorf("the saved length gives\n%s\nwant\n%s", got, want)
	}
	if got, want := succeed(t, "generate", saved, "--length", "2"), succeed(t, "generate", "example:shop"); got != want {
		t.Errorf("the flag gives\n%s\nwant\n%s", got, want)
	}
}

func TestSuitesSurviveConversion(t *testing.T) {
	folder := t.TempDir()
	first := filepath.Join(folder, "first.json")
	succeed(t, "rank", "example:hotel", "-o", first)
	want := asJSON[jsonSuite](t, "generate", first)
	for _, name := range []string{"a.csv", "b.XLSX", "c.json"} {
		path := filepath.Join(folder, name)
		succeed(t, "convert", first, path)
		if got := asJSON[jsonSuite](t, "generate", path); !slices.Equal(got.ids(), want.ids()) || got.steps() != want.steps() {
			t.Errorf("%s holds %v, want %v", name, got.ids(), want.ids())
		}
	}
}
