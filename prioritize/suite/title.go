package suite

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// listedSteps is the length up to which a title names every step.
	listedSteps = 3
	// longestPhrase bounds the part of a title that one step takes, in characters.
	longestPhrase = 100
)

// FillTitles gives each test without a title one that no other test has, made from what the fewest other tests do, as
// in "Continue as guest, then pay by card after “Card declined”". The time is linear in the steps.
func (s *Suite) FillTitles() {
	taken := make(map[string]int, len(s.Tests))
	untitled := false
	for _, t := range s.Tests {
		taken[t.Title], untitled = 1, untitled || t.Title == ""
	}
	if !untitled {
		return
	}
	w := newTitler(s)
	for i := range s.Tests {
		t := &s.Tests[i]
		if t.Title != "" || len(t.Steps) == 0 {
			continue
		}
		title := w.title(t.Steps, false)
		if taken[title] > 0 {
			title = w.title(t.Steps, true)
		}
		for plain := title; taken[title] > 0; {
			taken[plain]++
			title = fmt.Sprintf("%s (%d)", plain, taken[plain])
		}
		t.Title, taken[title] = title, 1
	}
}

// A usage counts the tests that have something. Last is the latest of them, counted from 1.
type usage struct{ tests, last int32 }

func (u usage) with(test int) usage {
	if u.last == int32(test+1) {
		return u
	}
	return usage{u.tests + 1, int32(test + 1)}
}

// A titler knows how common each step, each ending and each pair of neighbouring steps is.
type titler struct {
	suite   *Suite
	steps   []usage
	endings []int
	pairs   map[[2]int32]usage
	// moves says that the steps start in more than one state, so that naming it tells something.
	moves bool
}

func newTitler(s *Suite) *titler {
	w := &titler{s, make([]usage, len(s.Steps)), make([]int, len(s.Steps)), map[[2]int32]usage{}, false}
	for i := range s.Steps {
		w.moves = w.moves || s.Steps[i].From != s.Steps[0].From
	}
	for n, t := range s.Tests {
		for k, step := range t.Steps {
			if w.steps[step] = w.steps[step].with(n); k == len(t.Steps)-1 {
				w.endings[step]++
			}
		}
	}
	for n, t := range s.Tests {
		for k := 1; k < len(t.Steps); k++ {
			// A step that one test alone has needs no neighbour, which spares most pairs of a large suite.
			if pair := [2]int32(t.Steps[k-1:]); w.steps[pair[0]].tests > 1 && w.steps[pair[1]].tests > 1 {
				w.pairs[pair] = w.pairs[pair].with(n)
			}
		}
	}
	return w
}

// A mention is a step that a title names, alone or with the one before it.
type mention struct {
	position int
	pair     bool
	tests    int32
}

func (m mention) names(position int) bool {
	return position == m.position || m.pair && position == m.position-1
}

// rarest returns what the fewest tests share, apart from what is named already. Single and later steps win ties.
func (w *titler) rarest(steps []int32, named []mention, pairs bool) (best mention, found bool) {
	free := func(k int) bool {
		return !slices.ContainsFunc(named, func(m mention) bool { return m.names(k) || steps[m.position] == steps[k] })
	}
	for k, step := range steps {
		if tests := w.steps[step].tests; (!found || tests <= best.tests) && free(k) {
			best, found = mention{k, false, tests}, true
		}
	}
	for k := len(steps) - 1; pairs && best.tests > 1 && k > 0; k-- {
		if tests := w.pairs[[2]int32(steps[k-1:])].tests; tests > 0 && tests < best.tests && free(k) && free(k-1) {
			best = mention{k, true, tests}
		}
	}
	return best, found
}

// title names two things that set a test apart, or in detail up to three and its length.
func (w *titler) title(steps []int32, detailed bool) string {
	if len(steps) <= listedSteps || detailed && len(steps) <= 2*listedSteps {
		var all []mention
		for k := range steps {
			all = append(all, mention{position: k})
		}
		return w.sentence(steps, all)
	}
	var named []mention
	last := len(steps) - 1
	if w.suite.Steps[steps[last]].Refused {
		named = append(named, mention{last, true, w.pairs[[2]int32(steps[last-1:])].tests})
	} else {
		first, _ := w.rarest(steps, nil, true)
		named = append(named, first)
	}
	if next, found := w.rarest(steps, named, named[0].tests > 1); found && (int(next.tests) < len(w.suite.Tests) || !named[0].pair) {
		named = append(named, next)
	}
	if next, found := w.rarest(steps, named, true); found && detailed {
		named = append(named, next)
	} else if 2*w.endings[steps[last]] < len(w.suite.Tests) && w.suite.Steps[steps[last]].Input == "" &&
		!slices.ContainsFunc(named, func(m mention) bool { return m.names(last) }) {
		named = append(named, mention{position: last})
	}
	slices.SortFunc(named, func(a, b mention) int { return a.position - b.position })
	if detailed {
		return fmt.Sprintf("%s, in %d steps", w.sentence(steps, named), len(steps))
	}
	return w.sentence(steps, named)
}

func (w *titler) sentence(steps []int32, named []mention) string {
	var text strings.Builder
	for i, m := range named {
		step := &w.suite.Steps[steps[m.position]]
		switch {
		case i == 0:
			text.WriteString(step.phrase())
		case i == len(named)-1:
			text.WriteString(", then " + midSentence(step.phrase()))
		default:
			text.WriteString(", " + midSentence(step.phrase()))
		}
		if step.Refused {
			text.WriteString(" is refused")
		}
		if m.pair {
			// In quotes, since a step is often named by a command, which no sentence takes after "after".
			text.WriteString(" after “" + w.suite.Steps[steps[m.position-1]].phrase() + "”")
		} else if w.moves && step.From != "" && len(named) < len(steps) {
			text.WriteString(" in " + step.From)
		}
	}
	return text.String()
}

// phrase names a step in a title. An action is preferred where there are arguments, since it spells them in words.
func (s *Step) phrase() string {
	text := s.Call()
	if len(s.Args) > 0 || s.Input != "" {
		text = cmp.Or(s.Action, text)
	}
	// The start of a long list of data, such as a decision table's, tells less than the event's name does.
	if s.eventWithArgs() && utf8.RuneCountInString(text) > longestPhrase {
		text = cmp.Or(s.Name, text)
	}
	text = strings.TrimRight(strings.Join(strings.Fields(text), " "), ".")
	if utf8.RuneCountInString(text) > longestPhrase {
		text = string([]rune(text)[:longestPhrase-1])
		if space := strings.LastIndexByte(text, ' '); space > len(text)/2 {
			text = text[:space]
		}
		return text + "…"
	}
	return text
}

// midSentence lowers a capital that only starts a phrase, and leaves one such as that of "PIN" or "PayPal".
func midSentence(phrase string) string {
	first, size := utf8.DecodeRuneInString(phrase)
	rest, _, _ := strings.Cut(phrase[size:], " ")
	if !unicode.IsUpper(first) || rest == "" || strings.ContainsFunc(rest, func(r rune) bool { return !unicode.IsLower(r) }) {
		return phrase
	}
	return string(unicode.ToLower(first)) + phrase[size:]
}
