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
	sep := lineSeparator(text)
	if sep != space {
		b.warnings.add("most lines have %q between their steps, so they were split there, and not at spaces", sep)
	}
	number, firstBlank := 0, 0
	for line := range bytes.Lines(bytes.TrimRight(text, " \t\r\n")) {
		number++
		steps := make([]int32, 0, countWords(line))
		words := bytes.FieldsSeq(line)
		if sep != space {
			words = bytes.SplitSeq(line, []byte(sep))
		}
		for word := range words {
			if word = bytes.TrimSpace(word); len(word) > 0 {
				steps = append(steps, b.word(word))
			}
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

// listed matches a line whose first word is followed by a comma or semicolon, as in "open, pay", or that has an arrow.
var listed = regexp.MustCompile(`\A(?:[^\s,;(]+([,;])(?:\s|\S+\z)|\pL[\pL\pN_ ]*\s(->|→)\s)`)

// lineSeparator returns what separates the words on most of the first lines that have several.
func lineSeparator(text []byte) separator {
	votes, lines := map[separator]int{}, 0
	for line := range bytes.Lines(text[:min(len(text), 1<<20)]) {
		line = bytes.TrimSpace(line[:min(len(line), 1000)])
		if sign := listed.FindSubmatch(line); sign != nil {
			votes[separator(bytes.Join(sign[1:], nil))]++
		}
		if bytes.ContainsAny(line, " \t,;") {
			lines++
		}
	}
	for sep, count := range votes {
		if 2*count > lines {
			return sep
		}
	}
	return space
}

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
