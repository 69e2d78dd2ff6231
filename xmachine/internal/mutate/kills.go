package mutate

import (
	"context"
	"fmt"
	"slices"

	"eventour/xmachine/expr"
	"eventour/xmachine/internal/core"
)

// Kills returns for each test the positions of the mutants that it fails on, in rising order. A test is a list of
// positions in calls. A mutant is run only from a step at one of its sites until it fails or falls in with the machine
// again, so the cost is about that of running the tests once for each mutant of a site.
func Kills(ctx context.Context, m *core.Machine, mutants []*Mutant, calls []core.Call, tests [][]int32, progress func(done, total int)) ([][]int32, error) {
	r := runner{calls: calls}
	bySite := map[[2]int32][]int32{}
	for i, u := range mutants {
		for _, s := range u.sites {
			bySite[[2]int32{s.state, s.input}] = append(bySite[[2]int32{s.state, s.input}], int32(i))
		}
	}
	// Steps are numbered through all tests; settled is the first whose outcome for a mutant is not known.
	settled, first := make([]int, len(mutants)), 0
	kills := make([][]int32, len(tests))
	var killed []int32
	for t, test := range tests {
		if !r.expect(m, test) {
			return nil, fmt.Errorf("step %d of the test at position %d meets an error in the machine; check the machine", len(r.results)+1, t+1)
		}
		killed = killed[:0]
		at := m.Start
		for i, call := range test {
			for _, u := range bySite[[2]int32{at.State, calls[call].Input}] {
				if err := ctx.Err(); err != nil {
					return nil, err
				} else if settled[u] > first+i {
					continue
				}
				end, failed := r.diverge(mutants[u], at, test, i)
				if settled[u] = first + end; failed {
					killed = append(killed, u)
				}
			}
			at = r.results[i].Next
		}
		slices.Sort(killed)
		kills[t], first = slices.Clone(killed), first+len(test)
		if progress != nil && t%256 == 0 {
			progress(t, len(tests))
		}
	}
	return kills, ctx.Err()
}

// A runner holds what the machine does in one test.
type runner struct {
	env     expr.Env
	calls   []core.Call
	results []core.Result
}

func (r *runner) expect(m *core.Machine, test []int32) bool {
	at := m.Start
	r.results = r.results[:0]
	for _, call := range test {
		result, fault := m.Step(&r.env, at, r.calls[call])
		if fault != nil {
			return false
		}
		r.results, at = append(r.results, result), result.Next
	}
	return true
}

// diverge runs a mutant from a step, and returns the next step at which it is back in the machine's configuration,
// or else the test's length.
func (r *runner) diverge(u *Mutant, at core.Config, test []int32, from int) (end int, failed bool) {
	for i := from; i < len(test); i++ {
		result, ok := u.step(&r.env, at, r.calls[test[i]])
		if !ok || !result.Shows(r.results[i]) {
			return len(test), true
		}
		if at = result.Next; at.Equal(r.results[i].Next) {
			return i + 1, false
		}
	}
	return len(test), false
}
