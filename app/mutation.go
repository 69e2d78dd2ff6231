package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
)

// defaultMutants is the most mutants that are tried unless more are asked for. A score from so many is within a
// percentage point of the whole's, 19 times in 20.
const defaultMutants = 10_000

// ErrNoModel means that a suite was imported, so that there is nothing to make mutants of.
var ErrNoModel = errors.New("a suite without a model has no mutants")

// A Mutation says which faulty versions of a model its suite tells from the model.
type Mutation struct {
	MutantCount
	// Made counts the model's mutants. Where it is more than Mutants, those are a part drawn by the seed.
	Made  int           `json:"made"`
	Kinds []MutantCount `json:"kinds"`
	// Survivors lists the mutants that pass every test: first those that show a weakness, last the equivalent ones.
	Survivors []Survivor `json:"survivors"`

	// kills lists for each test the mutants that it fails on.
	kills [][]int32
}

// A MutantCount says what became of the mutants of one kind, or of all. Each is killed, survives or is equivalent.
type MutantCount struct {
	Kind       string `json:"kind,omitempty"`
	Mutants    int    `json:"mutants"`
	Killed     int    `json:"killed"`
	Survived   int    `json:"survived"`
	Equivalent int    `json:"equivalent"`
	// Score is the share killed of those that are not proved equivalent, and 1 if there are none.
	Score float64 `json:"score"`
}

// A Survivor is a mutant that passes every test.
type Survivor struct {
	Kind        string `json:"kind"`
	Description string `json:"description"`
	// Equivalent means that it is proved to behave as the model does, so that no test can kill it.
	Equivalent bool `json:"equivalent"`
	// Needs names the sort of test that would kill it, where the suite has none of that sort.
	Needs string `json:"needs,omitempty"`

	// Model and Within name the diagram that it is in, as in a [Move], and Nodes and Edges its place there.
	Model  string   `json:"-"`
	Within []string `json:"-"`
	Nodes  []string `json:"-"`
	Edges  []int    `json:"-"`
}

// A brood is the mutants of one model, run against a suite.
type brood struct {
	made  int
	kinds []string
	kills [][]int32
	// survivors describes the mutants at some positions.
	survivors func(alive []int) ([]Survivor, error)
}

// Mutate runs the suite against the model's mutants, or against a seeded part where there are more than most, which is
// 10,000 if 0. An imported suite gives [ErrNoModel].
func (a *Analysis) Mutate(ctx context.Context, most int, progress Progress) (*Mutation, error) {
	if most = cmp.Or(most, defaultMutants); most < 0 {
		return nil, fmt.Errorf("%d mutants were asked for; give 1 or more", most)
	}
	var b brood
	var err error
	switch source := a.source.(type) {
	case graphSource:
		b, err = source.mutate(ctx, a.Suite, most, a.Options.SeedOrDefault(), progress)
	case machineSource:
		b, err = source.mutate(ctx, a.Suite, most, a.Options.SeedOrDefault(), progress)
	default:
		err = ErrNoModel
	}
	if err != nil {
		return nil, err
	}
	return b.score()
}

func (b brood) score() (*Mutation, error) {
	var alive []int
	dead, _ := killedBy(b.kills, len(b.kinds))
	for i := range dead {
		if !dead[i] {
			alive = append(alive, i)
		}
	}
	survivors, err := b.survivors(alive)
	if err != nil {
		return nil, err
	}
	m := &Mutation{MutantCount: MutantCount{Score: 1}, Made: b.made, Kinds: []MutantCount{}, Survivors: survivors, kills: b.kills}
	for _, kind := range slices.Compact(slices.Sorted(slices.Values(b.kinds))) {
		m.Kinds = append(m.Kinds, MutantCount{Kind: kind})
	}
	for i, kind := range b.kinds {
		at, survives := slices.BinarySearch(alive, i)
		equivalent := survives && survivors[at].Equivalent
		m.add(survives, equivalent)
		m.Kinds[slices.IndexFunc(m.Kinds, func(c MutantCount) bool { return c.Kind == kind })].add(survives, equivalent)
	}
	slices.SortStableFunc(m.Survivors, func(a, b Survivor) int { return a.concern() - b.concern() })
	return m, nil
}

func (c *MutantCount) add(survives, equivalent bool) {
	switch c.Mutants++; {
	case equivalent:
		c.Equivalent++
	case survives:
		c.Survived++
	default:
		c.Killed++
	}
	if c.Score = 1; c.Survived > 0 {
		c.Score = float64(c.Killed) / float64(c.Killed+c.Survived)
	}
}

// concern is least for the survivors that a tester should look at first.
func (s Survivor) concern() int {
	switch {
	case s.Equivalent:
		return 2
	case s.Needs != "":
		return 1
	}
	return 0
}

// killedBy reports for each of so many mutants whether any of the tests kills it, and counts those that are killed.
func killedBy(kills [][]int32, mutants int) (dead []bool, count int) {
	dead = make([]bool, mutants)
	for _, killed := range kills {
		for _, i := range killed {
			if !dead[i] {
				dead[i], count = true, count+1
			}
		}
	}
	return dead, count
}

// drawn returns at most so many of the items, chosen by the seed, in their old order.
func drawn[T any](items []T, most int, seed uint64) []T {
	if len(items) <= most {
		return items
	}
	positions := rand.New(rand.NewPCG(seed, uint64(len(items)))).Perm(len(items))[:most]
	slices.Sort(positions)
	return pick(items, positions)
}

func pick[T any](items []T, positions []int) []T {
	picked := make([]T, len(positions))
	for i, p := range positions {
		picked[i] = items[p]
	}
	return picked
}
