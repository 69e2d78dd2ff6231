package order

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"eventour/prioritize/internal/seeded"
	"eventour/prioritize/suite"
)

// orders has those that need nothing but the suite.
var orders = map[string]func(context.Context, *suite.Suite, Options) (Ranking, error){
	"mo-means": MOMeans, "mo-medoids": MOMedoids, "dm": DM, "art": ART, "diverse": Diverse,
	"gain": func(ctx context.Context, s *suite.Suite, o Options) (Ranking, error) {
		return Gain(ctx, s, GainInput{}, o)
	},
	"total": func(ctx context.Context, s *suite.Suite, _ Options) (Ranking, error) { return Total(ctx, s, nil) },
	"additional": func(ctx context.Context, s *suite.Suite, o Options) (Ranking, error) {
		return Additional(ctx, s, nil, o)
	},
}

// commands returns n command lines, each with a word of its own and some that are common.
func commands(n int) *suite.Suite {
	random, lines := seeded.New(1, "commands"), make([]string, n)
	for i := range lines {
		lines[i] = fmt.Sprintf("run --out test%d.log", i)
		for range 2 + random.IntN(12) {
			lines[i] += fmt.Sprintf(" --%c=input/file%d", 'a'+random.IntN(26), random.IntN(1+random.IntN(200)))
		}
	}
	return ofLines(lines...)
}

// calls returns n tests of a machine with 8 inputs, half of which take one of 50 arguments.
func calls(n int) *suite.Suite {
	s := walks(n, 400, 12)
	for i := range s.Steps {
		if s.Steps[i] = (suite.Step{Name: fmt.Sprint("F", i%8), Input: fmt.Sprint("in", i%8)}); i%2 == 0 {
			s.Steps[i].Args = values(fmt.Sprint("x", i%8), fmt.Sprint(i/8))
		}
	}
	return s
}

func TestEveryOrderKeepsEveryTest(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s, o := smallSuite(t), Options{Clusters: rapid.IntRange(0, 30).Draw(t, "clusters")}
		for name, rank := range orders {
			r, err := rank(context.Background(), s, o)
			if err != nil || !isPermutation(r.Positions, len(s.Tests)) || r.Scores != nil && len(r.Scores) != len(s.Tests) {
				t.Fatalf("%s: %v, %v", name, r, err)
			}
			var members []int
			for i, c := range r.Clusters {
				if members = append(members, c.Members...); !slices.Contains(c.Members, c.Medoid) || c.Members[0] != r.Positions[i] {
					t.Fatalf("%s: %v", name, r)
				}
			}
			if r.Clusters != nil && !isPermutation(members, len(s.Tests)) {
				t.Fatalf("%s: %v", name, r)
			}
		}
	})
}

func TestSameOnOneCore(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, s := range []*suite.Suite{walks(300, 100, 15), commands(300), calls(300)} {
		for name, rank := range orders {
			runtime.GOMAXPROCS(4)
			many, _ := rank(t.Context(), s, Options{Seed: 7})
			runtime.GOMAXPROCS(1)
			if one, _ := rank(t.Context(), s, Options{Seed: 7}); !reflect.DeepEqual(one, many) {
				t.Errorf("%s differs", name)
			}
		}
	}
}

func TestCancelling(t *testing.T) {
	s := walks(300, 100, 15)
	for _, name := range []string{"dm", "art", "diverse", "additional", "gain"} {
		ctx, cancel := context.WithCancel(t.Context())
		if _, err := orders[name](ctx, s, Options{Progress: func(int, int) { cancel() }}); !errors.Is(err, context.Canceled) {
			t.Errorf("%s, under way: %v", name, err)
		}
		for name, rank := range orders {
			if _, err := rank(ctx, s, Options{}); !errors.Is(err, context.Canceled) {
				t.Errorf("%s: %v", name, err)
			}
		}
		cancel()
	}
}

func TestTotalAndAdditional(t *testing.T) {
	s := ofLines("a b c d", "a b c", "e e", "a e")
	for _, c := range []struct {
		coverage [][]int32
		want     string
	}{
		{nil, "[0 1 3 2] [4 3 2 1] [0 2 1 3] [4 1 3 1]"},
		{[][]int32{{}, {7, 7}, {-1, 900}, {900, 7, 3}}, "[3 2 1 0] [3 2 1 0] [3 2 1 0] [3 1 1 0]"},
	} {
		total, _ := Total(t.Context(), s, c.coverage)
		more, _ := Additional(t.Context(), s, c.coverage, Options{})
		if got := fmt.Sprint(total.Positions, total.Scores, more.Positions, more.Scores); got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
	if _, err := Total(t.Context(), s, [][]int32{{1}}); err == nil {
		t.Error("coverage of one test was accepted for four")
	}
}

func TestDiverseAlwaysTakesTheBest(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := smallSuite(t)
		sets, count, _ := features(context.Background(), s)
		r, _ := Diverse(context.Background(), s, Options{})
		times := make([]float64, count)
		for place, test := range r.Positions {
			for _, other := range r.Positions[place:] {
				score := 0.0
				for _, f := range sets[other] {
					score += 1 / ((times[f] + 1) * (times[f] + 2))
				}
				if score > r.Scores[place] || other == test && score != r.Scores[place] {
					t.Fatalf("place %d: test %d scores %g in %v", place, other, score, r)
				}
			}
			for _, f := range sets[test] {
				times[f]++
			}
		}
	})
}

func TestLikeTestsAreKeptApart(t *testing.T) {
	var lines []string
	for i := range 9 {
		lines = append(lines, fmt.Sprintf("%s%d", []string{"compress", "validate", "list-all"}[i/3], i))
	}
	s := ofLines(lines...)
	for _, name := range []string{"diverse", "art", "gain"} {
		for seed := range uint64(10) {
			r, _ := orders[name](t.Context(), s, Options{Seed: seed})
			if !isPermutation([]int{r.Positions[0] / 3, r.Positions[1] / 3, r.Positions[2] / 3}, 3) {
				t.Errorf("%s: %v", name, r.Positions)
			}
		}
	}
}

func TestDiverseSeesTheOrderOfRealSteps(t *testing.T) {
	s := ofLines("a b c", "a b c", "c b a")
	for i := range s.Steps {
		s.Steps[i].ID = s.Steps[i].Name
	}
	for seed := range uint64(10) {
		if r, _ := Diverse(t.Context(), s, Options{Seed: seed}); r.Positions[2] == 2 {
			t.Errorf("the same test came twice first: %v", r.Positions)
		}
	}
}

func TestBoundedLooksLoseLittle(t *testing.T) {
	sets, count, _ := features(t.Context(), commands(1500))
	var found [2]float64
	for i, looks := range []int{len(sets), minLooks} {
		r, _ := spread(t.Context(), sets, count, upTo(len(sets)), looks, Options{})
		for _, score := range r.Scores[:150] {
			found[i] += score
		}
	}
	if found[1] < 0.95*found[0] || found[1] == found[0] {
		t.Errorf("the first tenth scores %g, and %g when exact", found[1], found[0])
	}
}

var allKinds = []string{"graph", "machine", "text"}

func benchmark(b *testing.B, names, suites []string, sizes ...int) {
	kinds := map[string]func(int) *suite.Suite{"graph": func(n int) *suite.Suite { return walks(n, 300, 20) }, "machine": calls, "text": commands}
	for _, kind := range suites {
		for _, n := range sizes {
			s := kinds[kind](n)
			for _, name := range names {
				b.Run(fmt.Sprintf("%s/%s/%d", name, kind, n), func(b *testing.B) {
					b.ReportAllocs()
					for b.Loop() {
						if _, err := orders[name](b.Context(), s, Options{}); err != nil {
							b.Fatal(err)
						}
					}
				})
			}
		}
	}
}

// A tenth of 5,000 tests makes K = 500. Each size should take at most 12 times as long as the one before.
func BenchmarkDM(b *testing.B) { benchmark(b, []string{"dm"}, allKinds, 500, 5000, 50_000) }

func BenchmarkDiverse(b *testing.B) { benchmark(b, []string{"diverse"}, allKinds, 5000, 50_000) }

func BenchmarkLargeSuites(b *testing.B) {
	benchmark(b, strings.Fields("mo-means mo-medoids art total additional"), []string{"text"}, 5000, 50_000)
}
