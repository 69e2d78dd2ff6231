package stats

import (
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"
	"pgregory.net/rapid"

	"eventour/prioritize/internal/reference"
)

func agree(t *testing.T, within float64, got, want []float64) {
	t.Helper()
	if !floats.EqualApprox(got, want, within) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestMannWhitneyAgreesWithR(t *testing.T) {
	cases := reference.JSON[map[string]json.RawMessage](t, "reference/mannwhitney.json")
	for _, name := range []string{"ties", "sleep_group2_vs_group1"} {
		var want struct {
			X, Y []float64
			U    float64 `json:"U_x"`
			P    float64 `json:"p_two_sided_normal_continuity"`
			A12  float64 `json:"A12_x_over_y"`
		}
		if err := json.Unmarshal(cases[name], &want); err != nil {
			t.Fatal(err)
		}
		got := MannWhitney(want.X, want.Y)
		agree(t, 1e-12, []float64{got.U, got.P, got.A12}, []float64{want.U, want.P, want.A12})
	}
}

func TestMannWhitneyCountsPairs(t *testing.T) {
	values := rapid.SliceOfN(rapid.SampledFrom([]float64{1, 2, 3}), 0, 8)
	rapid.Check(t, func(t *rapid.T) {
		x, y, u := values.Draw(t, "x"), values.Draw(t, "y"), 0.0
		for _, a := range x {
			for _, b := range y {
				u += 0.5 + max(-0.5, min(0.5, a-b))
			}
		}
		got, back := MannWhitney(x, y), MannWhitney(y, x)
		if got.U != u || got.P != back.P || !(got.P > 0 && got.P <= 1) || math.Abs(got.A12+back.A12-1) > 1e-12 {
			t.Fatalf("got %v and %v, want U = %g", got, back, u)
		}
	})
}

func TestFriedmanAgreesWithR(t *testing.T) {
	want := reference.JSON[struct {
		Ties struct {
			Blocks           [][]float64 `json:"data_rows_are_blocks"`
			Statistic, DF, P float64
			MeanRanks        []float64 `json:"mean_ranks_ascending"`
		}
	}](t, "reference/friedman.json").Ties
	got := Friedman(want.Blocks)
	agree(t, 1e-12, append(got.MeanRanks, got.Statistic, float64(got.DF), got.P), append(want.MeanRanks, want.Statistic, want.DF, want.P))
}

func TestFriedmanOfTwoIsTheSignTest(t *testing.T) {
	r := Friedman([][]float64{{1, 2}, {1, 2}, {1, 2}, {1, 2}, {1, 2}, {1, 2}, {1, 2}, {1, 2}, {2, 1}})
	p := 2 * distuv.UnitNormal.CDF(-7.0/3)
	agree(t, 1e-9, []float64{r.Statistic, r.P, r.Tukey(0, 1), r.Tukey(1, 1), r.CriticalDifference(p)}, []float64{49.0 / 9, p, p, 1, 7.0 / 9})
	for _, blocks := range [][][]float64{nil, {{1}, {2}}, {{3, 3}, {4, 4}}} {
		if r := Friedman(blocks); r.P != 1 || r.Statistic != 0 {
			t.Errorf("%v: %+v", blocks, r)
		}
	}
}

func TestStudentizedRangeAgreesWithR(t *testing.T) {
	for _, row := range reference.Numbers(t, "reference/qtukey.csv", 6) {
		k := int(row[0])
		nemenyi := Ranked{MeanRanks: make([]float64, k), Blocks: 1}.CriticalDifference(0.05) / math.Sqrt(row[0]*(row[0]+1)/6)
		agree(t, 1e-7, []float64{RangeQuantile(0.95, k), nemenyi, RangeQuantile(0.9, k), RangeCDF(3.5, k)}, row[2:])
	}
}

func TestSummarize(t *testing.T) {
	if got, want := Summarize([]float64{100, 1, 2, 3, 4, 10}), (Box{20, 2.25, 3.5, 8.5, 1, 10, []float64{100}}); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if got := Summarize([]float64{7}); !reflect.DeepEqual(got, Box{7, 7, 7, 7, 7, 7, nil}) {
		t.Errorf("one value gives %v", got)
	}
}

func ExampleMannWhitney() {
	d := MannWhitney([]float64{0.95, 0.93, 0.97, 0.90, 0.96}, []float64{0.85, 0.91, 0.80, 0.88, 0.86})
	fmt.Printf("A12 %.2f, p %.3f\n", d.A12, d.P)
	// Output: A12 0.96, p 0.022
}
