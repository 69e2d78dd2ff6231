package cli

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestRankByACoverageFile(t *testing.T) {
	tests, coverage := tempFile(t, "tests.txt", "a b c\nb\nc\n"), tempFile(t, "functions.txt", "f\nf g h\ni j\n")
	got := asJSON[jsonSuite](t, "rank", tests, "--by", "additional", "--coverage", coverage).ids()
	if want := []string{"2", "3", "1"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestRankLearnsFromPastRuns(t *testing.T) {
	tests := tempFile(t, "tests.csv", "id,steps\nA,open\nB,save\nC,print\nD,close\nE,quit\n")
	older := tempFile(t, "1.csv", "test,status,seconds\nA,passed,10\nB,failed,10\nC,passed,10\nD,passed,600\nE,passed,8\ngone,failed,1\n")
	newer := tempFile(t, "2.csv", "test,status,seconds\nA,passed,10\nB,passed,10\nC,failed,10\n")
	both := tempFile(t, "all.csv", "Run;Test;Status;Seconds\n1;A;passed;10\n;B;failed;10\n;C;passed;10\n;D;passed;600\n;E;passed;8\n;gone;failed;1\n"+
		"2;A;passed;10\n2;B;passed;10\n2;C;failed;10\n")
	for want, files := range map[string][]string{"C B E A D": {older, newer}, "B C E A D": {newer, older}, "C B E A D ": {both}} {
		args := []string{"rank", tests}
		for _, file := range files {
			args = append(args, "--results", file)
		}
		if got := asJSON[jsonSuite](t, args...).ids(); !slices.Equal(got, strings.Fields(want)) {
			t.Errorf("%v give %v, want %s", files, got, want)
		}
	}
	out := succeed(t, "rank", tests, "--results", both, "--why")
	for _, want := range []string{"C is first: it failed when last run", "It failed in 1 of its 2 runs", "takes about 600 s"} {
		if !strings.Contains(out, want) {
			t.Errorf("%q is not in\n%s", want, out)
		}
	}
	for want, args := range map[string][]string{
		"takes no notice of --results": {"--results", both, "--by", "fcm"},
		"no past run has a test":       {"--results", tempFile(t, "other.csv", "test,status\nX,failed\n")},
	} {
		if got := eventour(append([]string{"rank", tests}, args...)...); !strings.Contains(got.stderr, want) {
			t.Errorf("got %q, want %q", got.stderr, want)
		}
	}
}

func TestRankLearnsFromTheHistoryBesideAProject(t *testing.T) {
	path := filepath.Join(t.TempDir(), "hotel.eventour.json")
	succeed(t, "convert", "example:hotel", path)
	ids := asJSON[jsonSuite](t, "rank", path).ids()
	last, rows := ids[len(ids)-1], "test,status\n"
	for _, id := range ids[:len(ids)-1] {
		rows += id + ",passed\n"
	}
	eventour("record", path, tempFile(t, "run.csv", rows+last+",failed\n"))
	if got := asJSON[jsonSuite](t, "rank", path).ids(); got[0] != last {
		t.Errorf("after %s failed the order is %v", last, got)
	}
}

func TestRankShowsEachTestsCluster(t *testing.T) {
	type clustered struct {
		Tests []struct {
			ID, Medoid string
			Cluster    int
		}
	}
	args := []string{"rank", "example:hotel", "--by", "dm", "--test-clusters", "3"}
	tests, clusterOf := asJSON[clustered](t, args...).Tests, map[string]int{}
	for _, test := range tests {
		clusterOf[test.ID] = test.Cluster
	}
	for i, test := range tests {
		if i < 3 && test.Cluster != i+1 || clusterOf[test.Medoid] != test.Cluster {
			t.Errorf("place %d has %+v", i+1, test)
		}
	}
	if out := succeed(t, args...); !strings.Contains(out, "Cluster  Medoid") || strings.Contains(succeed(t, "rank", "example:hotel"), "Medoid") {
		t.Errorf("got\n%s", out)
	}
	for _, name := range []string{"tests.json", "tests.xlsx"} {
		path := filepath.Join(t.TempDir(), name)
		succeed(t, append(args, "--why", "-o", path)...)
		if got := eventour("rank", path); got.stderr != "" || strings.Contains(got.stdout, "Medoid") {
			t.Errorf("%s ranked again gives %+v", name, got)
		}
	}
}
