package export

import (
	"strings"
	"testing"

	"eventour/prioritize/suite"
)

func TestPriorityComesFromTheStepsNotTheRank(t *testing.T) {
	s := &suite.Suite{
		Steps: []suite.Step{{Name: "Browse", Priority: "low"}, {Name: "Add"}, {Name: "Pay", Priority: "critical"}},
		Tests: []suite.Test{{ID: "T1", Rank: 1, Steps: []int32{0}}, {ID: "T2", Rank: 2, Steps: []int32{1}},
			{ID: "T3", Rank: 3, Steps: []int32{2}}, {ID: "T4", Rank: 4, Priority: "P2", Steps: []int32{2}}}}
	for format, want := range map[Format]string{TestRail: "Low Medium Critical P2", Xray: "Low Medium Highest P2"} {
		var got []string
		for _, row := range records(t, written(t, format, s, Extras{})) {
			got = append(got, row["Priority"]+row["Test Priority"])
		}
		same(t, strings.Join(got, " "), want)
	}
	for _, format := range []Format{Markdown, Gherkin, Azure} {
		same(t, strings.Count(string(written(t, format, s, Extras{})), "Priority: Critical"), 1)
	}
}
