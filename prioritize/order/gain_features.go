package order

import (
	"context"
	"maps"
	"slices"

	"eventour/prioritize/suite"
)

// The families of features that [Gain] sees.
const (
	stepFamily = iota
	pairFamily
	partFamily
	families
)

// A weightedTable numbers features, and keeps each one's family and the greatest importance that it was seen with.
// The first numbers are the kinds of step, which need no look-up.
type weightedTable struct {
	featureTable
	family  []uint8
	weights []float64
}

// weightedFeatures returns each test's features, and the table of them.
//
// The features are of three families: the events, transitions or words; the pairs of consecutive events, functions or
// words, the start and the end included; and the parts of steps and of declared objects.
func weightedFeatures(ctx context.Context, s *suite.Suite, importance []float64, usage Usage) (sets [][]int32, f *weightedTable, err error) {
	kindOf, kinds := s.Kinds()
	methodOf, _ := methods(s)
	if importance == nil {
		importance = slices.Repeat([]float64{1}, len(s.Steps))
	}
	f = &weightedTable{family: make([]uint8, kinds), weights: make([]float64, kinds)}
	f.reserve(kinds)
	parts, known := make([][]int32, len(s.Steps)), make([]bool, len(s.Steps))
	sets = make([][]int32, len(s.Tests))
	for i, t := range s.Tests {
		if err := ctx.Err(); err != nil {
			return nil, nil, err
		}
		for j, step := range t.Steps {
			if !known[step] {
				parts[step], known[step] = f.parts(&s.Steps[step]), true
			}
			weight := importance[step]
			f.add(kindOf[step], stepFamily, weight)
			for _, part := range parts[step] {
				f.add(part, partFamily, weight)
			}
			if j == 0 {
				f.add(f.of(pair(edge, methodOf[step])), pairFamily, weight)
			} else {
				previous := t.Steps[j-1]
				f.add(f.of(pair(methodOf[previous], methodOf[step])), pairFamily, (importance[previous]+weight)/2)
			}
			// A machine's test just stops, where any other takes an arc to the exit.
			if j == len(t.Steps)-1 && s.Steps[step].Input == "" {
				f.add(f.of(pair(methodOf[step], edge)), pairFamily, weight)
			}
		}
		for _, o := range t.Objects {
			for _, word := range f.ofObject(o) {
				f.add(word, partFamily, 1)
			}
		}
		sets[i] = f.set()
	}
	f.weighByUsage(usage, kindOf, methodOf)
	f.balance()
	return sets, f, nil
}

// add puts a feature into the current set.
func (f *weightedTable) add(feature int32, family uint8, weight float64) {
	for int(feature) >= len(f.weights) {
		f.family, f.weights = append(f.family, 0), append(f.weights, 0)
	}
	f.family[feature], f.weights[feature] = family, max(f.weights[feature], weight)
	f.include(feature)
}

// parts returns what tells a step from others of its kind, or makes it like others: a word's runs of three characters,
// a sentence's words, a machine's output, and each value that goes in or comes out.
func (f *weightedTable) parts(step *suite.Step) []int32 {
	parts := f.words(step.Data)
	switch {
	case step.IsWord():
		parts = append(parts, f.trigrams(step.Name)...)
	case step.ID == "" && step.Input == "":
		parts = append(parts, f.words(step.Name)...)
	}
	value := func(name string, json []byte) int32 {
		return f.of(pair(valueKey, f.texts.of(step.Name+"\x00"+name+"\x00"+string(json))))
	}
	if len(step.Args) > 0 {
		for _, name := range slices.Sorted(maps.Keys(step.Args)) {
			parts = append(parts, value(name, step.Args[name]))
		}
	}
	if step.Output != "" {
		parts = append(parts, f.of(pair(outputKey, f.texts.of(step.Output))))
	}
	if len(step.Returns) > 0 {
		parts = append(parts, value("", step.Returns))
	}
	return parts
}

// sizes counts the features of each family that some test has.
func (f *weightedTable) sizes() (sizes [families]float64) {
	for feature, weight := range f.weights {
		if weight > 0 {
			sizes[f.family[feature]]++
		}
	}
	return sizes
}

// balance scales down a family with more features than there are steps, so that it weighs only as much as they do.
func (f *weightedTable) balance() {
	sizes := f.sizes()
	steps := max(1, sizes[stepFamily])
	for feature, family := range f.family {
		f.weights[feature] *= steps / max(steps, sizes[family])
	}
}
