package suitefile

import (
	"bytes"

	"eventour/prioritize/suite"
)

// readLines reads a test from each line that is not blank, with its words as steps.
func (b *builder) readLines(text []byte) error {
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

// checkLines refuses a text with too many steps before it is decoded, which would double its memory.
func checkLines(data []byte) error {
	// A word and the space after it take two bytes at least. Text in UTF-16 has zeros, and is counted once read.
	if len(data) < 2*maxSteps || bytes.IndexByte(data, 0) >= 0 {
		return nil
	}
	return checkLength(countWords(data))
}

// countWords knows only ASCII spaces, which makes it quick.
func countWords(text []byte) int {
	words, inWord := 0, false
	for _, c := range text {
		if c > ' ' && !inWord {
			words++
		}
		inWord = c > ' '
	}
	return words
}
