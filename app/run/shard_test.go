package run

import (
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"eventour/prioritize/order"
	"eventour/prioritize/suite"
)

func TestShardsHoldEachTestOnceInOrderAndAreBalanced(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		cost := order.Cost{Start: float64(rapid.IntRange(0, 20).Draw(t, "start")), Step: float64(rapid.IntRange(0, 3).Draw(t, "step"))}
		s, dearest := &suite.Suite{}, 0.0
		for n, length := range rapid.SliceOf(rapid.IntRange(0, 100)).Draw(t, "lengths") {
			s.Tests = append(s.Tests, suite.Test{Rank: n, Steps: make([]int32, length)})
			dearest = max(dearest, cost.Of(s.Tests[n]))
		}
		totals, seen := make([]float64, rapid.IntRange(1, 12).Draw(t, "shards")), make([]int, len(s.Tests))
		for i := range totals {
			tests := Shard{i + 1, len(totals)}.Of(s, cost).Tests
			if !slices.IsSortedFunc(tests, func(a, b suite.Test) int { return a.Rank - b.Rank }) {
				t.Fatal("the order was lost")
			}
			for _, test := range tests {
				seen[test.Rank]++
				totals[i] += cost.Of(test)
			}
		}
		if slices.ContainsFunc(seen, func(n int) bool { return n != 1 }) || slices.Max(totals)-slices.Min(totals) > dearest {
			t.Fatalf("times seen %v, costs %v", seen, totals)
		}
	})
}

func TestShardsTogetherRunEveryTestExactlyOnce(t *testing.T) {
	var tests [][]string
	for n := range 10 {
		tests = append(tests, append(slices.Repeat([]string{"go"}, n%4), "fail "+strconv.Itoa(n)))
	}
	var reached []string
	for i := range 3 {
		o, _ := puppets(t)
		for _, r := range mustRun(t, o, Shard{i + 1, 3}.Of(script(tests...), order.Cost{}), Options{}) {
			reached = append(reached, r.Message)
		}
	}
	if slices.Sort(reached); !slices.Equal(reached, []string{"0", "1", "2", "3", "4", "5", "6", "7", "8", "9"}) {
		t.Errorf("the adapters were sent %q", reached)
	}
}

func TestParseShard(t *testing.T) {
	for text, want := range map[string]Shard{"": {}, "1/1": {1, 1}, " 2 / 4 ": {2, 4}} {
		if got, err := ParseShard(text); got != want || err != nil {
			t.Errorf("%q: %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"0/4", "5/4", "2", "1/0", "a/b", "1/2/3"} {
		if got, err := ParseShard(text); err == nil {
			t.Errorf("%q: %v", text, got)
		}
	}
}
