package cluster

import (
	"context"
	"errors"
	"fmt"
	"math"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"

	"eventour/prioritize/internal/kmeans"
	"eventour/prioritize/internal/reference"
	"eventour/prioritize/internal/seeded"
)

// blobs returns n rows of 13 values; row i lies around centre i % groups.
func blobs(n, groups int, spread float64) [][]float64 {
	random := seeded.New(1, "blobs")
	centres, rows := kmeans.Table(groups, 13), kmeans.Table(n, 13)
	for _, centre := range centres {
		for j := range centre {
			centre[j] = random.Float64()
		}
	}
	for i, row := range rows {
		for j := range row {
			row[j] = centres[i%groups][j] + spread*random.NormFloat64()
		}
	}
	return rows
}

func find(t testing.TB, rows [][]float64, o Options) *Result {
	t.Helper()
	r, err := Find(t.Context(), rows, o)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestFuzzyAgreesWithROnIris(t *testing.T) {
	rows := reference.Numbers(t, "reference/iris.csv", 4)
	memberships := reference.Numbers(t, "reference/fcm_iris_membership.csv", 3)
	want := reference.JSON[struct {
		Centres   [][]float64
		Objective float64 `json:"objective_Jm"`
	}](t, "reference/fcm_iris.json")
	r := find(t, rows, Options{Clusters: 3})
	if math.Abs(r.Objective-want.Objective) > 1e-9 || !slices.Equal(r.Sizes, []int{40, 60, 50}) || r.Fuzziness != 2 {
		t.Fatalf("objective %v, sizes %v, m %v", r.Objective, r.Sizes, r.Fuzziness)
	}
	for k, centre := range want.Centres {
		if !floats.EqualApprox(r.Centres[2-k], centre, 1e-7) {
			t.Errorf("centre %v, want %v", r.Centres[2-k], centre)
		}
	}
	for i, u := range r.Memberships {
		if slices.Reverse(u); !floats.EqualApprox(u, memberships[i], 1e-7) {
			t.Fatalf("row %d: %v, want %v", i, u, memberships[i])
		}
	}
}

// The two equations are Bezdek's, written out plainly.
func TestFuzzyClustersAreAFixedPoint(t *testing.T) {
	for n, m := range map[int]float64{101: 2, 102: 1.01, 103: 1.5, 104: 3, 9001: 1.7} {
		rows := blobs(n, 4, 0.1)
		rows = append(rows, rows[:n/3]...)
		r := find(t, rows, Options{Clusters: 4, Fuzziness: m})
		objective := 0.0
		for k, centre := range r.Centres {
			mean, sum := make([]float64, 13), 0.0
			for i, row := range rows {
				ratios, distance := 0.0, floats.Distance(row, centre, 2)
				for _, other := range r.Centres {
					ratios += math.Pow(distance/floats.Distance(row, other, 2), 2/(m-1))
				}
				if math.Abs(r.Memberships[i][k]-1/ratios) > 1e-9 {
					t.Fatalf("m = %v: membership %v, want %v", m, r.Memberships[i][k], 1/ratios)
				}
				weight := math.Pow(ratios, -m)
				floats.AddScaled(mean, weight, row)
				sum, objective = sum+weight, objective+weight*distance*distance
			}
			if floats.Scale(1/sum, mean); !floats.EqualApprox(mean, centre, 1e-6) {
				t.Errorf("m = %v: centre %v, weighted mean %v", m, centre, mean)
			}
		}
		if math.Abs(r.Objective/objective-1) > 1e-9 {
			t.Errorf("m = %v: objective %v, want %v", m, r.Objective, objective)
		}
	}
}

func TestTheFuzzinessIsTheGreatestThatKeepsCentresApart(t *testing.T) {
	rows := blobs(300, 5, 0.35)
	if r := find(t, rows, Options{Clusters: 5, Fuzziness: 2}); !r.Merged || leastDistance(r.Centres) > 0.01 {
		t.Fatalf("at m = 2 the closest centres are %v apart", leastDistance(r.Centres))
	}
	r := find(t, rows, Options{Clusters: 5})
	if r.Merged || leastDistance(r.Centres) < 0.3 || slices.Contains(r.Sizes, 0) {
		t.Errorf("at m = %v the closest centres are %v apart, and the sizes are %v", r.Fuzziness, leastDistance(r.Centres), r.Sizes)
	}
	if !find(t, rows, Options{Clusters: 5, Fuzziness: r.Fuzziness + 0.1}).Merged {
		t.Errorf("more than m = %v would have done", r.Fuzziness)
	}
}

func TestTheNumberDoesNotFollowTheSeed(t *testing.T) {
	rows := blobs(150, 7, 0.4)
	want := find(t, rows, Options{})
	for seed := range uint64(5) {
		if !reflect.DeepEqual(find(t, rows, Options{Seed: seed}), want) {
			t.Errorf("seed %d gives other fuzzy clusters", seed)
		}
		if got := find(t, rows, Options{Method: ACL, Seed: seed}); len(got.Centres) != len(want.Centres) {
			t.Errorf("seed %d gives %d clusters, want %d", seed, len(got.Centres), len(want.Centres))
		}
	}
}

func TestFindsSeparateGroups(t *testing.T) {
	for _, method := range []Method{FCM, ACL} {
		for _, groups := range []int{3, 5} {
			r := find(t, blobs(200, groups, 0.02), Options{Method: method, Seed: 1})
			if len(r.Centres) != groups || len(r.Validity) != 11 {
				t.Errorf("%s: %d clusters for %d groups; %v", method, len(r.Centres), groups, r.Validity)
			}
			for i, k := range r.Cluster {
				if k != r.Cluster[i%groups] {
					t.Fatalf("%s: group %d is split", method, i%groups)
				}
			}
		}
	}
}

func TestAnySmallTable(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		columns := rapid.IntRange(0, 3).Draw(t, "columns")
		rows := rapid.SliceOfN(rapid.SliceOfN(rapid.SampledFrom([]float64{0, 1, 2, -3, 0.1}), columns, columns), 1, 20).Draw(t, "rows")
		o := Options{Method: rapid.SampledFrom([]Method{FCM, ACL}).Draw(t, "method"), Clusters: rapid.IntRange(0, 8).Draw(t, "c")}
		r, err := Find(context.Background(), rows, o)
		if err != nil {
			t.Fatal(err)
		}
		c := len(r.Centres)
		if distinct, _ := kmeans.Distinct(rows); c < 1 || c > len(distinct.Rows) {
			t.Fatalf("%d clusters of %d distinct rows", c, len(distinct.Rows))
		}
		means, weights := kmeans.Table(c, columns), r.Weights()
		for i, u := range r.Memberships {
			k := r.Cluster[i]
			if !(math.Abs(floats.Sum(u)-1) < 1e-12) || u[k] != floats.Max(u) || weights[i] != float64(c-k)*u[k] {
				t.Fatalf("row %d: cluster %d, memberships %v, weight %v", i, k, u, weights[i])
			}
			floats.AddScaled(means[k], 1/float64(r.Sizes[k]), rows[i])
		}
		for k := 1; k < c; k++ {
			if floats.Norm(means[k], 2) > floats.Norm(means[k-1], 2)+1e-9 {
				t.Fatalf("means %v are not in falling order", means)
			}
		}
		o.Clusters, o.Fuzziness = c, r.Fuzziness
		if again, _ := Find(context.Background(), rows, o); !reflect.DeepEqual(again.Memberships, r.Memberships) {
			t.Fatal("asking for the chosen number gives other clusters")
		}
	})
}

func TestSameOnOneCore(t *testing.T) {
	rows := blobs(9000, 4, 0.2)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	many := find(t, rows, Options{Clusters: 5})
	runtime.GOMAXPROCS(1)
	if !reflect.DeepEqual(many, find(t, rows, Options{Clusters: 5})) {
		t.Error("the clusters depend on the number of cores")
	}
}

func TestValidity(t *testing.T) {
	points, _ := kmeans.Distinct([][]float64{{0}, {2}, {2}, {10}, {16}})
	got := measure(points, partition{centres: [][]float64{{1}, {13}}, cluster: []int{0, 0, 1, 1}})
	if want := (Validity{Clusters: 2, Under: 2, Over: 2.0 / 12}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
	all := []Validity{{Under: 5, Over: 1}, {Under: 2, Over: 2}, {Under: 1.5, Over: 5}, {Under: 1, Over: 4}}
	if best := choose(all); best != 1 || all[1].Index != 0.5 || all[2].Index != 1.125 {
		t.Errorf("chose %d of %v", best, all)
	}
}

func TestScale(t *testing.T) {
	rows := [][]float64{{1, 7, 1, 7}, {3, 7, 2, 7}, {5, 7, 5, 7}}
	got, _ := Scale(rows, Scaling{Reversed: []int{2, 3}, Weights: []float64{2}})
	if want := [][]float64{{0, 0, 1, 0}, {1, 0, 0.75, 0}, {2, 0, 0, 0}}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if got, _ = Scale(rows, Scaling{Raw: true, Reversed: []int{2}, Weights: []float64{2}}); !slices.Equal(got[1], []float64{6, 7, 2, 7}) {
		t.Errorf("raw: %v", got)
	}
}

func TestErrors(t *testing.T) {
	one := [][]float64{{1}}
	scale := func(rows [][]float64, weights ...float64) error {
		_, err := Scale(rows, Scaling{Weights: weights})
		return err
	}
	cluster := func(o Options) error { _, err := Find(t.Context(), one, o); return err }
	for want, err := range map[string]error{
		"row 2 has 2":          scale([][]float64{{1}, {1, 2}}),
		"attribute 1 of row 1": scale([][]float64{{math.NaN()}}),
		"2 weights for 1":      scale(one, 1, 1),
		"weight 1 is -1":       scale(one, -1),
		"101 clusters":         cluster(Options{Clusters: 101}),
		"fuzziness is 1;":      cluster(Options{Fuzziness: 1}),
		"fuzziness is NaN":     cluster(Options{Fuzziness: math.NaN()}),
		`method "x"`:           cluster(Options{Method: "x"}),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	for _, method := range []Method{FCM, ACL} {
		ctx, cancel := context.WithCancel(t.Context())
		_, err := Find(ctx, blobs(200, 3, 1), Options{Method: method, Progress: func(int, int) { cancel() }})
		if !errors.Is(err, context.Canceled) {
			t.Errorf("%s: cancelling gave %v", method, err)
		}
	}
}

func TestProjectKeepsDistancesInAPlane(t *testing.T) {
	var rows [][]float64
	for _, r := range blobs(20, 2, 1) {
		rows = append(rows, []float64{r[0] + r[1], 3 * r[0], 5, r[1] - 2})
	}
	p, err := Project(rows)
	if err != nil || p.Explained[0] < p.Explained[1] || math.Abs(p.Explained[0]+p.Explained[1]-1) > 1e-9 {
		t.Fatal(p, err)
	}
	for i := range rows {
		if got, want := kmeans.Squared(p.Points[i][:], p.Points[0][:]), kmeans.Squared(rows[i], rows[0]); math.Abs(got-want) > 1e-9 {
			t.Errorf("row %d: %v, want %v", i, got, want)
		}
	}
	if p, _ := Project([][]float64{{0.1}, {0.1}, {0.1}}); p.Points[2] != [2]float64{} || p.Explained != [2]float64{} {
		t.Errorf("equal rows: %v", p)
	}
}

func BenchmarkFuzzy100Iterations(b *testing.B) {
	for _, n := range []int{10_000, 100_000} {
		rows := blobs(n, 8, 0.3)
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				points, _ := kmeans.Distinct(rows)
				p := pack(points)
				v, sums := slices.Concat(p.Start(b.Context(), 8, seeded.New(1, ""))...), p.newSums(8)
				for range 100 {
					p.iterate(b.Context(), v, slices.Clone(v), 2, sums)
				}
			}
		})
	}
}

func BenchmarkAutomatic(b *testing.B) {
	for _, method := range []Method{FCM, ACL} {
		for _, n := range []int{300, 10_000, 100_000} {
			rows := blobs(n, 6, 0.2)
			b.Run(fmt.Sprint(method, "/", n), func(b *testing.B) {
				for b.Loop() {
					find(b, rows, Options{Method: method})
				}
			})
		}
	}
}

func TestRoundingErrorIsNotScaledUp(t *testing.T) {
	tenth := 0.1
	if got, err := Scale([][]float64{{0.3}, {3 * tenth}}, Scaling{}); err != nil || got[0][0] != 0 || got[1][0] != 0 {
		t.Errorf("got %v, %v", got, err)
	}
}
