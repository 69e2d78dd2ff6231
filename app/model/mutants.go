package model

import (
	"context"

	"eventour/app/task"
	"eventour/prioritize/suite"
)

// A Mutable model has faulty versions, by which its suites can be judged.
type Mutable interface {
	// Mutate runs one of the model's suites against its mutants, or against a seeded part where there are more than most.
	Mutate(ctx context.Context, s *suite.Suite, most int, seed uint64, progress task.Progress) (Mutants, error)
}

// A Costly model is a [Mutable] one whose mutants take so long that fewer are tried by default.
type Costly interface{ DefaultMutants() int }

// Mutants are those of one model, run against a suite.
type Mutants struct {
	// Made counts all the model's mutants, and Kinds has the kind of each one that was run.
	Made  int
	Kinds []string
	// Kills lists for each test the mutants that it fails on, as positions in Kinds.
	Kills [][]int32
	// Omitted says in a sentence what got no mutants, or is "".
	Omitted string
	// Survivors describes the mutants at some positions.
	Survivors func(alive []int) ([]Survivor, error)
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

// The sorts of a graph's tests, for [Survivor.Needs].
const (
	NeedsFaulty   = "faulty pairs"
	NeedsComplete = "complete sequences"
)

// Why says in a few words why the mutant survives.
func (s Survivor) Why() string {
	switch {
	case s.Equivalent:
		return "proved equivalent"
	case s.Needs != "":
		return "needs " + s.Needs
	}
	return "missed"
}

// Killed reports for each of so many mutants whether any of the tests kills it, and counts those that are killed.
func Killed(kills [][]int32, mutants int) (dead []bool, count int) {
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
