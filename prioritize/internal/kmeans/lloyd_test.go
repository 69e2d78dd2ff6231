package kmeans

import (
	"math"
	"slices"
	"testing"

	"eventour/prioritize/internal/reference"
)

func TestLloydAgreesWithROnIris(t *testing.T) {
	rows := reference.Numbers(t, "reference/iris.csv", 4)
	want := reference.JSON[struct {
		Centres [][]float64
		SSE     float64
		Cluster []int
	}](t, "reference/kmeans_iris.json")
	points, of := Distinct(rows)
	centres := [][]float64{rows[0], rows[50], rows[100]}
	cluster, _ := points.Lloyd(t.Context(), centres)
	sse := 0.0
	for i, row := range rows {
		k := cluster[of[i]]
		if sse += Squared(row, centres[k]); k+1 != want.Cluster[i] || Squared(centres[k], want.Centres[k]) > 1e-20 {
			t.Fatalf("row %d is in cluster %d of %v", i+1, k+1, centres)
		}
	}
	if math.Abs(sse-want.SSE) > 1e-9 {
		t.Errorf("the error is %g, want %g", sse, want.SSE)
	}
}

// The five tests are those of Chen and others' example, which starts from the second and third.
func TestLloydOnThePapersExample(t *testing.T) {
	points, _ := Distinct([][]float64{{4, 3}, {2, 1}, {3, 4}, {1, 5}, {3, 2}})
	centres := [][]float64{{2, 1}, {3, 4}}
	if cluster, _ := points.Lloyd(t.Context(), centres); !slices.Equal(cluster, []int{1, 0, 1, 1, 0}) || !slices.Equal(centres[0], []float64{2.5, 1.5}) {
		t.Errorf("got %v around %v", cluster, centres)
	}
}
