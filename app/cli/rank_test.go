package cli

import (
	"slices"
	"testing"
)

func TestRankByACoverageFile(t *testing.T) {
	tests, coverage := tempFile(t, "tests.txt", "a b c\nb\nc\n"), tempFile(t, "functions.txt", "f\nf g h\ni j\n")
	got := asJSON[jsonSuite](t, "rank", tests, "--by", "additional", "--coverage", coverage).ids()
	if want := []string{"2", "3", "1"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
