package suitefile

import (
	"hash/maphash"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"eventour/prioritize/suite"
)

// listedSteps is what a result without a fingerprint says about the steps that were run. The zero value says nothing.
type listedSteps struct {
	// hash is that of the text, which must spell a test's steps in one of the views.
	hash  uint64
	views []*view
	// Where the text is cut short, it is kept, and more counts the steps left out. A bare number leaves out all.
	start string
	more  int
}

// A view is one way in which files spell a step.
type view struct {
	spell    func(suite.Step) string
	keepCase bool
}

var (
	// transcript is how Eventour's JUnit XML and workbook had a step before they had fingerprints, or data.
	transcript = &view{keepCase: true, spell: func(s suite.Step) string {
		s.Data = ""
		return s.Instruction() + " " + s.Expected()
	}}
	labelView  = &view{spell: suite.Step.Label}
	tableViews = []*view{labelView, {spell: suite.Step.Instruction},
		{spell: func(s suite.Step) string { return s.Name }},
		{spell: func(s suite.Step) string { return s.Call() }},
		{spell: func(s suite.Step) string { return s.Action }},
		{spell: func(s suite.Step) string { return s.Instruction() + " " + s.Expected() }},
	}
)

var cutShort = regexp.MustCompile(`… \((\d+) more on the Steps sheet\)$`)

func stepsInTable(text string) listedSteps {
	if text == "" {
		return listedSteps{}
	}
	if count, err := stepNumber(text); err == nil && count > 0 {
		return listedSteps{more: count}
	}
	if found := cutShort.FindStringSubmatch(text); found != nil {
		more, _ := strconv.Atoi(found[1])
		return listedSteps{start: labelView.words(strings.TrimSuffix(text, found[0])), more: more}
	}
	return listedSteps{hash: labelView.hash(text), views: tableViews}
}

// startMatches reports whether a list that was cut short could be that of a test.
func (l listedSteps) startMatches(s *suite.Suite, t suite.Test) bool {
	if l.more > len(t.Steps) {
		return false
	}
	var start strings.Builder
	for _, i := range t.Steps[:len(t.Steps)-l.more] {
		if start.WriteString(labelView.words(s.Steps[i].Label())); start.Len() > len(l.start) {
			return false
		}
	}
	return start.String() == l.start
}

var (
	stepSeparators = strings.NewReplacer("→", " ", "->", " ", " > ", " ", ";", " ", "|", " ", ",", " ", "\ufffd", " ", "Expected Result:", " ")
	listMarker     = regexp.MustCompile(`^(\d+[.)]|[-*•])$`)
)

// words reduces text to its words, each with a space after it, so that it does not matter how steps are set apart.
func (v *view) words(text string) string {
	var b strings.Builder
	for word := range strings.FieldsFuncSeq(looks(stepSeparators.Replace(text)), func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }) {
		if !listMarker.MatchString(word) {
			b.WriteString(word + " ")
		}
	}
	if v.keepCase {
		return b.String()
	}
	return strings.ToLower(b.String())
}

// viewSeed may differ from run to run, since the hashes are only compared.
var viewSeed = maphash.MakeSeed()

func (v *view) hash(text string) uint64 { return maphash.String(viewSeed, v.words(text)) }

// hashes returns the hash of each test's steps.
func (v *view) hashes(s *suite.Suite) []uint64 {
	words := make([]string, len(s.Steps))
	for i, step := range s.Steps {
		words[i] = v.words(v.spell(step))
	}
	hashes := make([]uint64, len(s.Tests))
	var h maphash.Hash
	for position, t := range s.Tests {
		h.SetSeed(viewSeed)
		for _, i := range t.Steps {
			h.WriteString(words[i])
		}
		hashes[position] = h.Sum64()
	}
	return hashes
}
