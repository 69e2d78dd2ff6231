package order

import (
	"context"
	"maps"
	"slices"
	"strings"
	"unicode"

	"eventour/prioritize/suite"
)

// The keys of steps, words, trigrams, values and outputs start with these, and those of pairs never below edge.
const stepKey, wordKey, trigramKey, valueKey, outputKey = edge - 1, edge - 2, edge - 3, edge - 4, edge - 5

// features returns for each test the set of things in it that a fault could hang on, and how many there are in all.
//
// For a real step these are the step, its pair with the one before, and the words in it, which let tset(minutes=5) be
// like tset(minutes=9). A word of plain text has no known structure, so its features are its runs of three
// characters, which let -qr8 be like -qr5. Declared objects add their words.
func features(ctx context.Context, s *suite.Suite) (sets [][]int32, count int, err error) {
	var f featureTable
	methodOf, _ := methods(s)
	within, plain := make([][]int32, len(s.Steps)), make([]bool, len(s.Steps))
	sets = make([][]int32, len(s.Tests))
	for i, t := range s.Tests {
		if err := ctx.Err(); err != nil {
			return nil, 0, err
		}
		for j, index := range t.Steps {
			if within[index] == nil {
				within[index], plain[index] = f.ofStep(&s.Steps[index], index)
			}
			f.includeAll(within[index])
			if plain[index] {
				continue
			}
			previous := int32(edge)
			if j > 0 {
				previous = methodOf[t.Steps[j-1]]
			}
			if f.note(pair(previous, methodOf[index])); j == len(t.Steps)-1 {
				f.note(pair(methodOf[index], edge))
			}
		}
		for _, o := range t.Objects {
			f.includeAll(f.ofObject(o))
		}
		sets[i] = f.set()
	}
	return sets, f.size(), nil
}

type featureTable struct {
	numbering[uint64]
	texts numbering[string]
}

func (f *featureTable) ofStep(step *suite.Step, index int32) (numbers []int32, plain bool) {
	if step.IsWord() {
		return f.trigrams(step.Name), true
	}
	return append(f.words(step.ID, step.Name, step.Call(), step.Output, step.From, step.To), f.of(pair(stepKey, index))), false
}

func (f *featureTable) ofObject(o suite.Object) []int32 {
	texts := append([]string{o.Name}, o.Methods...)
	for _, name := range slices.Sorted(maps.Keys(o.Attributes)) {
		texts = append(texts, name, string(o.Attributes[name]))
	}
	return f.words(texts...)
}

// trigrams returns a word's runs of three characters, its ends included.
func (f *featureTable) trigrams(word string) (numbers []int32) {
	runes := []rune(" " + word + " ")
	for i := range len(runes) - 2 {
		numbers = append(numbers, f.of(pair(trigramKey, f.texts.of(string(runes[i:i+3])))))
	}
	return sortedSet(numbers)
}

func (f *featureTable) words(texts ...string) (numbers []int32) {
	for _, text := range texts {
		for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) }) {
			numbers = append(numbers, f.of(pair(wordKey, f.texts.of(word))))
		}
	}
	return sortedSet(numbers)
}
