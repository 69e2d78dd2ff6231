package learn

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"
)

// A Merge proposes to make one event of several steps.
type Merge struct {
	// Name is that of the event, and Steps are the texts that it would stand for, the commonest first.
	Name  string   `json:"name"`
	Steps []string `json:"steps"`
	// Differ says in what they differ.
	Differ Difference `json:"differ"`

	texts []text
	// template is set where they differ in values.
	template *template
}

// A Difference is what tells the steps of a [Merge] apart.
type Difference string

// The differences. With InExpectation, some of the steps name no expected result and the rest agree on one.
const (
	InSpelling    Difference = "spelling"
	InExpectation Difference = "expectation"
	InValues      Difference = "values"
)

// A tally is what is known of the steps with one text.
type tally struct {
	text
	seen   int
	tested bool
	values []string
}

// tallies returns the texts of the accepted steps, the commonest first.
func (o Observed) tallies() []tally {
	seen, tested := make([]int, len(o.paths.Steps)), make([]bool, len(o.paths.Steps))
	for i, t := range o.paths.Tests {
		for _, step := range t.Steps {
			seen[step], tested[step] = seen[step]+o.weight(i), tested[step] || t.Pinned
		}
	}
	var all []tally
	positions := map[text]int{}
	for i, s := range o.paths.Steps {
		if seen[i] == 0 || s.Refused {
			continue
		}
		at, known := positions[textOf(s)]
		if !known {
			at, all = len(all), append(all, tally{text: textOf(s)})
			positions[textOf(s)] = at
		}
		t := &all[at]
		t.seen, t.tested, t.values = t.seen+seen[i], t.tested || tested[i], append(t.values, o.values[int32(i)]...)
	}
	slices.SortStableFunc(all, func(a, b tally) int { return b.seen - a.seen })
	return all
}

// Merges proposes to join steps that differ only in spelling or in values. Those that have an id, from a model, are
// known to be apart.
func (o Observed) Merges() []Merge {
	all := slices.DeleteFunc(o.tallies(), func(t tally) bool { return t.id != "" })
	return append(spellingMerges(all), valueMerges(all)...)
}

// grouped returns the groups of several items with the same key, in the order of their first.
func grouped[T any](items []T, key func(T) string) (groups [][]T) {
	positions := map[string]int{}
	for _, item := range items {
		k := key(item)
		if _, known := positions[k]; !known {
			positions[k], groups = len(groups), append(groups, nil)
		}
		groups[positions[k]] = append(groups[positions[k]], item)
	}
	return slices.DeleteFunc(groups, func(group []T) bool { return len(group) < 2 })
}

func newMerge(differ Difference, group []tally) Merge {
	m := Merge{Name: group[0].name, Differ: differ}
	alike := !slices.ContainsFunc(group, func(t tally) bool { return t.expect != group[0].expect })
	for _, t := range group {
		shown := t.action
		if !alike && t.expect != "" {
			shown += " → " + t.expect
		}
		m.texts, m.Steps = append(m.texts, t.text), append(m.Steps, shown)
	}
	return m
}

func spellingMerges(all []tally) (merges []Merge) {
	spellings := correctTypos(all)
	for _, same := range grouped(all, func(t tally) string { return spellings[t.action] }) {
		expected := map[string]bool{}
		for _, t := range same {
			expected[loose(t.expect)] = true
		}
		if expected[""] && len(expected) == 2 {
			m := newMerge(InExpectation, same)
			// The event takes the first text, which must be one with the expected result.
			slices.SortStableFunc(m.texts, func(a, b text) int { return min(len(b.expect), 1) - min(len(a.expect), 1) })
			m.Name, merges = m.texts[0].name, append(merges, m)
			continue
		}
		for _, group := range grouped(same, func(t tally) string { return loose(t.expect) }) {
			merges = append(merges, newMerge(InSpelling, group))
		}
	}
	return merges
}

// plainWords returns a text's words in lower case, without articles and punctuation. Signs such as + and < count as words,
// and so does punctuation in or before a number.
func plainWords(s string) []string {
	var spaced strings.Builder
	runes := []rune(strings.ToLower(s))
	for i, r := range runes {
		beforeDigit := i+1 < len(runes) && unicode.IsDigit(runes[i+1])
		if unicode.IsPunct(r) && (!beforeDigit || i > 0 && unicode.IsLetter(runes[i-1]) || !strings.ContainsRune("-.,", r)) {
			r = ' '
		}
		spaced.WriteRune(r)
	}
	all := strings.Fields(spaced.String())
	var kept []string
	for i, w := range all {
		if article := w == "the" || w == "an" || w == "a" && strings.Contains(s, "a "); !article || i == len(all)-1 {
			kept = append(kept, w)
		}
	}
	return kept
}

// loose is the same for texts that differ only in letter case, spacing, punctuation and articles.
func loose(s string) string { return cmp.Or(strings.Join(plainWords(s), ""), strings.TrimSpace(s)) }

// The bounds within which typos are looked for. In a shorter word, one letter more often makes another word.
const (
	leastTypoWord = 6
	mostTypoText  = 200
	mostTypoTexts = 20_000
)

// correctTypos gives each action a key that it shares with those that are spelt alike, or one letter away from a commoner
// one. Two words are that near if they are equal once each has lost at most one letter.
func correctTypos(all []tally) map[string]string {
	keys, near, byLoose := make(map[string]string, len(all)), map[string]string{}, map[string]string{}
	for n, t := range all {
		own := loose(t.action)
		key, known := byLoose[own]
		if !known {
			key = own
			var variants []string
			if n < mostTypoTexts && len(t.action) <= mostTypoText {
				variants = withOneLetterLess(plainWords(t.action))
			}
			if i := slices.IndexFunc(variants, func(v string) bool { return near[v] != "" }); i >= 0 {
				key = near[variants[i]]
			} else {
				for _, v := range variants {
					near[v] = key
				}
			}
		}
		keys[t.action], byLoose[own] = key, key
	}
	return keys
}

// withOneLetterLess returns the words joined, and so with each letter of a long word left out in turn. A word's first two
// letters stay, since they tell "export" from "import" and "select" from "deselect".
func withOneLetterLess(words []string) []string {
	variants := map[string]bool{strings.Join(words, " "): true}
	for i, w := range words {
		letters := []rune(w)
		if len(letters) < leastTypoWord || strings.ContainsFunc(w, func(r rune) bool { return !unicode.IsLetter(r) }) {
			continue
		}
		for k := 2; k < len(letters); k++ {
			words[i] = string(letters[:k]) + string(letters[k+1:])
			variants[strings.Join(words, " ")] = true
		}
		words[i] = w
	}
	return slices.Sorted(maps.Keys(variants))
}
