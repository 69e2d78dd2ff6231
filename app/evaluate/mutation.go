package evaluate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"eventour/app"
	"eventour/app/model"
	"eventour/app/task"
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
	// Omitted says what got no mutants, if anything.
	Omitted string `json:"omitted,omitempty"`
	// Survivors lists the mutants that pass every test: first those that show a weakness, last the equivalent ones.
	Survivors []model.Survivor `json:"survivors"`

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

// Mutants runs the suite against the model's mutants, or against a seeded part where there are more than most, which is
// the default if 0. An imported suite gives [ErrNoModel].
func Mutants(ctx context.Context, a *app.Analysis, most int, progress task.Progress) (*Mutation, error) {
	if costly, ok := a.Model.(model.Costly); ok {
		most = cmp.Or(most, costly.DefaultMutants())
	}
	if most = cmp.Or(most, defaultMutants); most < 0 {
		return nil, fmt.Errorf("%d mutants were asked for; give 1 or more", most)
	}
	mutable, ok := a.Model.(model.Mutable)
	if !ok {
		return nil, ErrNoModel
	}
	mutants, err := mutable.Mutate(ctx, a.Suite, most, a.Options.SeedOrDefault(), progress)
	if err != nil {
		return nil, err
	}
	return score(mutants)
}

func score(b model.Mutants) (*Mutation, error) {
	var alive []int
	dead, _ := model.Killed(b.Kills, len(b.Kinds))
	for i := range dead {
		if !dead[i] {
			alive = append(alive, i)
		}
	}
	survivors, err := b.Survivors(alive)
	if err != nil {
		return nil, err
	}
	m := &Mutation{MutantCount: MutantCount{Score: 1}, Made: b.Made, Omitted: b.Omitted, Kinds: []MutantCount{}, Survivors: survivors, kills: b.Kills}
	for _, kind := range slices.Compact(slices.Sorted(slices.Values(b.Kinds))) {
		m.Kinds = append(m.Kinds, MutantCount{Kind: kind})
	}
	for i, kind := range b.Kinds {
		at, survives := slices.BinarySearch(alive, i)
		equivalent := survives && survivors[at].Equivalent
		m.add(survives, equivalent)
		m.Kinds[slices.IndexFunc(m.Kinds, func(c MutantCount) bool { return c.Kind == kind })].add(survives, equivalent)
	}
	slices.SortStableFunc(m.Survivors, func(a, b model.Survivor) int { return concern(a) - concern(b) })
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
func concern(s model.Survivor) int {
	switch {
	case s.Equivalent:
		return 2
	case s.Needs != "":
		return 1
	}
	return 0
}
