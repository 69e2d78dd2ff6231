package cli

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestOneCommandRunsThePapersThreeRounds(t *testing.T) {
	flags := slices.Concat(papersOven, []string{"--confidence", "87%", "--accuracy", "72%", "--margin", "13%", "--rounds", "3", "--independent"})
	faulty := faultyOven(t)
	got := eventour(against(faulty, append([]string{"run"}, flags...)...)...)
	// Only 3 of the 45 tests fail, and a round of 28 may have 3 within the margin.
	if got.status != 1 || !strings.Contains(got.stdout, "Accepted: of 3 independent rounds, 3 kept") || strings.Count(got.stdout, " of 28 failed") != 3 {
		t.Errorf("got %+v", got)
	}
	saved := filepath.Join(t.TempDir(), "sample.json")
	succeed(t, append([]string{"sample", "-o", saved}, flags...)...)
	direct, again := runJSON(t, 1, against(faulty, append([]string{"run"}, flags...)...)...), runJSON(t, 1, against(faulty, "run", saved)...)
	if *direct.Verdict != *again.Verdict {
		t.Errorf("the saved sample gives %+v, and the one command %+v", again.Verdict, direct.Verdict)
	}
	if got := eventour(against(faulty, "run", saved, "--size", "3")...); !strings.Contains(got.stderr, "a sample already") {
		t.Errorf("got %+v", got)
	}
}

func TestASamplesMeasuresFollowItsSentences(t *testing.T) {
	out := succeed(t, append([]string{"sample"}, papersOven...)...)
	// 45 (1 − (44 ÷ 45)^23) and log(22 ÷ 45) ÷ log(44 ÷ 45).
	sentence := strings.Index(out, "23 draws would give 18.2 different tests on average, and it would take 31.8 draws")
	if sentence < 0 || sentence > strings.Index(out, "P-measure") {
		t.Errorf("got\n%s", out)
	}
}
