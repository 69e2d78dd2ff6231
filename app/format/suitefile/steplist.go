package suitefile

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A separator stands between the steps in one cell. With the empty one, a cell on one line is one step.
type separator string

const (
	lineBreak separator = "\n"
	space     separator = " "
)

// separators are tried in this order. Sentences have the last two within a step.
var separators = []separator{"→", "->", "=>", ";", "|", " > ", ","}

// chooseSeparator decides from a whole column how its cells list their steps, since an arrow or a comma in a few cells
// is part of a step. forPeople says that the table has titles or expected results, so that its steps are sentences.
// unsure is a separator that some cells have and that was passed over.
func chooseSeparator(cells []string, forPeople bool) (chosen, unsure separator) {
	single := slices.DeleteFunc(slices.Clone(cells), func(cell string) bool { return strings.Contains(cell, "\n") || isList(cell) })
	listed := len(cells) - len(single)
	prose := slices.ContainsFunc(single, isSentence)
	for _, sep := range separators {
		with := 0
		for _, cell := range single {
			if strings.Contains(cell, string(sep)) {
				with++
			}
		}
		switch {
		case with <= listed:
		case !prose && !forPeople && (2*with >= len(single) || sep.leavesSingleWords(single)), sep.separatesSentences(single, with, forPeople):
			return sep, ""
		case sep != ",":
			unsure = cmp.Or(unsure, sep)
		}
	}
	switch {
	case listed > 0:
		return lineBreak, ""
	case !prose && !forPeople && areWordLists(single):
		return space, unsure
	}
	return "", unsure
}

// leavesSingleWords reports whether no step has a space in it, as in "open,pay".
func (sep separator) leavesSingleWords(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool {
		return slices.ContainsFunc(sep.split(cell), func(step string) bool { return strings.Contains(step, " ") })
	})
}

// separatesSentences judges a separator that stands in some of the cells. It is one if it gives steps that other tests
// have too, or else if most cells have it and it is not the usual punctuation of a sentence.
func (sep separator) separatesSentences(cells []string, with int, forPeople bool) bool {
	uses := map[string]int{}
	seen := map[string]bool{}
	for _, cell := range cells {
		if !seen[cell] {
			seen[cell] = true
			for _, step := range sep.split(cell) {
				uses[step]++
			}
		}
	}
	steps, shared, capitals := 0, 0, 0
	for cell := range seen {
		if !strings.Contains(cell, string(sep)) {
			continue
		}
		for _, step := range sep.split(cell) {
			steps++
			if uses[step] > 1 || seen[step] {
				shared++
			}
			if startsWithCapital(step) {
				capitals++
			}
		}
	}
	most := 2*with > len(cells) || 2*with == len(cells) && (!forPeople || 2*shared >= steps)
	switch {
	case 2*shared > steps:
		return true
	case sep == ",":
		return most && (capitals == steps || capitals == 0 && !forPeople || sep.leavesSingleWords(cells))
	case sep == " > ":
		return most && (!forPeople || !slices.ContainsFunc(cells, isSentence))
	}
	return most
}

func startsWithCapital(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.IsUpper(first)
}

var smallWords = strings.Fields("a an the to for in on of with and as is at from into")

// isSentence reports whether text reads as "Open the shop" does, and not as "open search pay".
func isSentence(text string) bool {
	words := strings.Fields(text)
	for i := 1; i < len(words); i++ {
		word := strings.TrimRight(words[i], ".,;:")
		plain := word != "" && strings.TrimFunc(word, unicode.IsLower) == ""
		// A list of single letters may have an "a" in it.
		if plain && startsWithCapital(text) || slices.Contains(smallWords, word) && len(words[i-1]) > 1 {
			return true
		}
	}
	return false
}

// areWordLists reports whether cells without sentences list steps of one word. "Open Settings" is one step.
func areWordLists(cells []string) bool {
	return slices.ContainsFunc(cells, func(cell string) bool {
		words := strings.Fields(cell)
		return len(words) > 2 || len(words) == 2 && (!startsWithCapital(cell) || slices.Contains(cells[:min(len(cells), 100)], words[0]))
	})
}

var (
	numbered = regexp.MustCompile(`^(?i:step\s*)?\(?(\d+)(?:[.):]\s+|\s+[-–]\s+|[.)](\pL))`)
	bulleted = regexp.MustCompile(`^[-*•·–]\s+`)
)

func isList(text string) bool { return numbered.MatchString(text) || bulleted.MatchString(text) }

// An item is a step or an expected result, with its number in a numbered list, and otherwise 0.
type item struct {
	number int
	text   string
}

// cutNumber takes the number off an item such as "2. Pay".
func cutNumber(text string) item {
	match := numbered.FindStringSubmatch(text)
	if match == nil {
		return item{0, text}
	}
	number, _ := strconv.Atoi(match[1])
	return item{number, text[len(match[0])-len(match[2]):]}
}

// items returns the steps in a cell. Whatever the separator, a cell that has numbers, bullets or lines is split at those.
func (sep separator) items(cell string) []item {
	lines := lineBreak.split(cell)
	var items []item
	switch {
	case len(lines) == 1 && numbered.MatchString(cell):
		return inlineItems(cell)
	case len(lines) > 1 && slices.ContainsFunc(lines, numbered.MatchString):
		return listItems(lines, numbered)
	case len(lines) > 1 && slices.ContainsFunc(lines, bulleted.MatchString):
		return listItems(lines, bulleted)
	case len(lines) > 1 && sep == space:
		sep = lineBreak
	}
	for _, line := range lines {
		for _, text := range cmp.Or(sep, lineBreak).split(line) {
			items = append(items, item{0, text[len(bulleted.FindString(text)):]})
		}
	}
	return items
}

// listItems starts an item at each line that has the mark. Other lines go on with the item above.
func listItems(lines []string, mark *regexp.Regexp) []item {
	var items []item
	start := 0
	for end := 1; end <= len(lines); end++ {
		if end == len(lines) || mark.MatchString(lines[end]) {
			text := strings.Join(lines[start:end], "\n")
			items, start = append(items, cutNumber(text[len(bulleted.FindString(text)):])), end
		}
	}
	return items
}

// inlineItems splits "1. Open 2. Pay" wherever the next number stands.
func inlineItems(line string) []item {
	var items []item
	for current := cutNumber(line); ; {
		next := strconv.Itoa(current.number + 1)
		end := -1
		for at := 0; end < 0; {
			found := strings.Index(current.text[at:], " "+next)
			if found < 0 {
				return append(items, current)
			}
			if at += found + 1; cutNumber(current.text[at:]).number == current.number+1 {
				end = at
			}
		}
		text := strings.TrimSuffix(strings.TrimSuffix(current.text[:end], "Step "), "-> ")
		items = append(items, item{current.number, strings.TrimRight(text, " ,;|→")})
		current = cutNumber(current.text[end:])
	}
}

// split returns the parts of text that are not blank.
func (sep separator) split(text string) []string {
	if sep == space {
		return strings.Fields(text)
	}
	var parts []string
	for part := range strings.SplitSeq(text, string(sep)) {
		if part = strings.TrimSpace(part); part != "" {
			parts = append(parts, part)
		}
	}
	return parts
}

// pairExpected returns what each step should show. Results pair with the steps if there are as many, or else by their
// numbers, and otherwise belong to the last step.
func (sep separator) pairExpected(steps []item, cell string) []string {
	paired := make([]string, len(steps))
	if len(steps) == 0 || cell == "" {
		return paired
	}
	if sep == space {
		sep = lineBreak
	}
	results := sep.items(cell)
	// A list numbered from 1 without gaps counts its own items, and not the steps.
	byNumber := len(results) > 0 && results[len(results)-1].number > len(results) && steps[0].number > 0
	for n, result := range results {
		at := n
		if byNumber {
			at = result.number - steps[0].number
		}
		if !byNumber && len(results) != len(steps) || at < 0 || at >= len(steps) || paired[at] != "" ||
			byNumber && steps[at].number != result.number {
			clear(paired)
			paired[len(steps)-1] = cell
			break
		}
		paired[at] = result.text
	}
	return paired
}
