package kmedoids

import (
	"context"
	"math"
	"slices"
	"sync/atomic"
	"testing"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"

	"eventour/prioritize/internal/reference"
	"eventour/prioritize/internal/seeded"
)

type space struct {
	rows    [][]float64
	weights []float64
	norm    float64
}

func (s space) between(a, b int) float64 { return floats.Distance(s.rows[a], s.rows[b], s.norm) }

func (s space) distance(_ context.Context, from int, to []int, out []float32) {
	for i, other := range to {
		out[i] = float32(s.between(from, other))
	}
}

func (s space) cost(medoids []int) (sum float64) {
	for i, weight := range s.weights {
		least := math.Inf(1)
		for _, m := range medoids {
			least = min(least, s.between(i, m))
		}
		sum += weight * least
	}
	return sum
}

func (s space) find(t rapid.TB, k int, seed uint64) []int {
	medoids, cluster, err := Find(context.Background(), s.weights, s.distance, k, seeded.New(seed, ""), nil)
	if err != nil {
		t.Fatal(err)
	}
	sum := 0.0
	for i, c := range cluster {
		sum += s.weights[i] * s.between(i, medoids[c])
	}
	if sum > s.cost(medoids)+1e-6 {
		t.Fatalf("some point is not with its nearest medoid: %v of %v", cluster, medoids)
	}
	return medoids
}

// Both searches end where no swap helps, so single runs may differ from R's PAM in either direction.
func TestAgreesWithROnIris(t *testing.T) {
	rows := reference.Numbers(t, "reference/iris.csv", 4)
	for _, run := range reference.JSON[struct {
		Runs []struct {
			Metric  string
			Medoids []int   `json:"medoid_rows_1based"`
			Cost    float64 `json:"total_cost"`
		}
	}](t, "reference/pam_iris.json").Runs {
		s := space{rows, slices.Repeat([]float64{1}, len(rows)), map[string]float64{"euclidean": 2, "manhattan": 1}[run.Metric]}
		same := 0
		for seed := range uint64(20) {
			medoids := slices.Sorted(slices.Values(s.find(t, 3, seed)))
			cost := s.cost(medoids)
			if slices.Equal([]int{medoids[0] + 1, medoids[1] + 1, medoids[2] + 1}, run.Medoids) && math.Abs(cost-run.Cost) < 1e-9 {
				same++
			}
			if cost > 1.01*run.Cost {
				t.Errorf("%s, seed %d: cost %g, and R's is %g", run.Metric, seed, cost, run.Cost)
			}
		}
		if t.Logf("%s: %d of 20 runs give R's medoids", run.Metric, same); same == 0 {
			t.Fail()
		}
	}
}

func TestNoSwapHelps(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		small := rapid.Map(rapid.IntRange(1, 9), func(n int) float64 { return float64(n) })
		rows := rapid.SliceOfN(rapid.SliceOfN(small, 2, 2), 1, 25).Draw(t, "rows")
		s := space{rows, rapid.SliceOfN(small, len(rows), len(rows)).Draw(t, "weights"), 1}
		k := rapid.IntRange(1, 6).Draw(t, "k")
		medoids := s.find(t, k, 1)
		cost := s.cost(medoids)
		if len(medoids) > k || len(medoids) < k && cost > 0 {
			t.Fatalf("%d medoids", len(medoids))
		}
		for c := range medoids {
			for point := range rows {
				if swapped := slices.Replace(slices.Clone(medoids), c, c+1, point); s.cost(swapped) < cost {
					t.Fatalf("%v beats %v", swapped, medoids)
				}
			}
		}
	})
}

func TestPointsBeyondTheMatrixJoinTheirNearest(t *testing.T) {
	s := space{norm: 1}
	for i := range maxMatrix + 500 {
		s.rows, s.weights = append(s.rows, []float64{float64(i%3*100 + i%7)}), append(s.weights, 1)
	}
	var centres []float64
	for _, m := range s.find(t, 3, 1) {
		centres = append(centres, s.rows[m][0])
	}
	// A sample chooses them, so each may lie next to the middle of its seven values.
	nearby := func(a, b float64) bool { return math.Abs(a-b) <= 1 }
	if slices.Sort(centres); !slices.EqualFunc(centres, []float64{3, 103, 203}, nearby) {
		t.Errorf("the medoids are at %v", centres)
	}
}

func scattered(n int) space {
	random, s := seeded.New(1, "points"), space{norm: 2}
	for range n {
		s.rows, s.weights = append(s.rows, []float64{random.Float64(), random.Float64()}), append(s.weights, 1)
	}
	return s
}

func TestGroupsLoseLittle(t *testing.T) {
	s := scattered(1000)
	medoids, cluster, err := Find(t.Context(), s.weights, s.distance, 100, seeded.New(1, ""), nil)
	if err != nil || len(medoids) != 100 {
		t.Fatalf("%d medoids, %v", len(medoids), err)
	}
	cost := 0.0
	for i, c := range cluster {
		cost += s.between(i, medoids[c])
	}
	fewer := scattered(999)
	// One point fewer needs no groups.
	if whole := fewer.cost(fewer.find(t, 100, 1)); cost > 1.05*whole {
		t.Errorf("the cost is %g in groups, and %g in one piece", cost, whole)
	}
}

func TestTenTimesThePointsNeedAboutTenTimesTheDistances(t *testing.T) {
	measured := func(n int) float64 {
		var count atomic.Int64
		s := scattered(n)
		counting := func(ctx context.Context, from int, to []int, out []float32) {
			count.Add(int64(len(to)))
			s.distance(ctx, from, to, out)
		}
		if _, _, err := Find(t.Context(), s.weights, counting, n/10, seeded.New(1, ""), nil); err != nil {
			t.Fatal(err)
		}
		return float64(count.Load())
	}
	if ratio := measured(5000) / measured(500); ratio > 11 {
		t.Errorf("%.1f times the distances", ratio)
	}
}
