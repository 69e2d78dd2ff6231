package app

import (
	"fmt"
	"slices"
	"testing"

	"eventour/app/format/suitefile"
	"eventour/app/project"
	"eventour/prioritize/effect"
	"eventour/prioritize/suite"
)

// coveredSuite has four tests, of which the first has the most steps and the third covers the most.
func coveredSuite(t *testing.T, by string) *Analysis {
	s := &suite.Suite{Steps: []suite.Step{{Name: "a"}, {Name: "b"}}}
	for i, steps := range [][]int32{{0, 1}, {0}, {1}, {0, 0}} {
		s.Tests = append(s.Tests, suite.Test{ID: fmt.Sprint(i + 1), Steps: steps})
	}
	a, err := FromSuite(s, project.Options{Rank: project.RankOptions{By: by, TestClusters: 2}}).
		WithCoverage(&suitefile.Matrix{Tests: [][]int32{{0}, {0, 1}, {0, 1, 2}, {}}})
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func TestCoverageStaysWithItsTests(t *testing.T) {
	a := coveredSuite(t, "total")
	without, _ := a.WithCoverage(nil)
	for want, a := range map[string]*Analysis{"3214": a, "1234": without, "214": a.WithSuite(a.Suite.Pick([]int{3, 0, 1}))} {
		ranked, err := a.Rank(t.Context(), nil)
		if err != nil {
			t.Fatal(err)
		}
		got := ""
		for _, test := range ranked.Ranked.Tests {
			got += test.ID
		}
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	if _, err := a.WithCoverage(&suitefile.Matrix{}); err == nil {
		t.Error("coverage of another suite was accepted")
	}
}

func TestTestClustersComeAndGoWithTheirOrder(t *testing.T) {
	for _, by := range Orders() {
		a, err := coveredSuite(t, by.Name).Rank(t.Context(), nil)
		if err != nil {
			t.Fatal(err)
		}
		if (len(a.TestClusters) == 2) != by.ClustersTests || a.With(project.Options{}).TestClusters != nil || (a.Ranked.Tests[0].Score > 0) != (by.Score != "") {
			t.Errorf("%s gives %v and %v", by.Name, a.TestClusters, a.Ranked.Tests)
		}
	}
}

func TestContendersKeepCoverageThroughShuffles(t *testing.T) {
	a := coveredSuite(t, "")
	contenders, err := a.Contenders(t.Context(), nil, nil)
	if err != nil || len(contenders) != len(Orders()) {
		t.Fatal(len(contenders), err)
	}
	c, err := effect.Compare(t.Context(), a.Suite, [][]int32{{}, {}, {1}, {}}, contenders, effect.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for i, by := range Orders() {
		if alwaysFirst := slices.Max(c.Orders[i].Values(effect.FirstFailure)) == 1; alwaysFirst != by.UsesCoverage {
			t.Errorf("%s: %v", by.Name, c.Orders[i].Values(effect.FirstFailure))
		}
	}
	if named, _ := a.Contenders(t.Context(), []string{"DM", "dm", "gain"}, nil); len(named) != 2 {
		t.Errorf("%d contenders for two orders", len(named))
	}
	if _, err := a.Contenders(t.Context(), []string{"best"}, nil); err == nil {
		t.Error("an unknown order was accepted")
	}
}
