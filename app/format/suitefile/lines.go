package suitefile

import (
	"bytes"
	"cmp"
	"path/filepath"
	"regexp"
	"strings"

	"eventour/app/internal/textfile"
	"eventour/prioritize/suite"
)

// readLines reads a test from each line that is not blank, with its words as steps.
func (b *builder) readLines(text []byte) error {
	b.warnings.ofLists(text)
	number, firstBlank := 0, 0
	for line := range bytes.Lines(bytes.TrimRight(text, " \t\r\n")) {
		number++
		steps := make([]int32, 0, countWords(line))
		for word := range bytes.FieldsSeq(line) {
			steps = append(steps, b.word(word))
		}
		if len(steps) > 0 {
			b.suite.Tests = append(b.suite.Tests, suite.Test{Steps: steps})
		} else if firstBlank == 0 {
			firstBlank = number
		}
	}
	if firstBlank > 0 {
		b.warnings.add("blank lines are not tests, so from line %d on a test's id is less than its line number", firstBlank)
	}
	return nil
}

// ofLists warns of a text whose first line separates its items by more than spaces.
func (w *warnings) ofLists(text []byte) {
	line, _, _ := bytes.Cut(bytes.TrimSpace(text), []byte("\n"))
	if sign := listSign.FindSubmatch(bytes.TrimSpace(line[:min(len(line), 1000)])); sign != nil {
		w.add("only spaces separate the words of a line, so each %q was read as text; if it is a separator, replace it with a space",
			bytes.Join(sign[1:], nil))
	}
}

var listSign = regexp.MustCompile(`\A(?:[^\s,;(]+([,;])(?:\s|\S+\z)|\S+\s+(->|→)\s)`)

// screenLines refuses a large text with too many steps before it is loaded.
func screenLines(path string) error {
	if extension := strings.ToLower(filepath.Ext(path)); isTable(extension) || extension == ".json" || extension == ".xlsx" {
		return nil
	}
	var counter wordCounter
	return cmp.Or(textfile.Screen(path, &counter), checkLength(counter.words))
}

// A wordCounter knows only ASCII spaces, which makes it quick.
type wordCounter struct {
	words  int
	inWord bool
}

func (w *wordCounter) Write(text []byte) (int, error) {
	words, inWord := w.words, w.inWord
	for _, c := range text {
		if c > ' ' && !inWord {
			words++
		}
		inWord = c > ' '
	}
	w.words, w.inWord = words, inWord
	return len(text), nil
}

func countWords(text []byte) int {
	var counter wordCounter
	_, _ = counter.Write(text)
	return counter.words
}
