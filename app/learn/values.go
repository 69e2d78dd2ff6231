package learn

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"eventour/app/internal/jsonfile"
	"eventour/app/internal/names"
	"eventour/esg"
	"eventour/xmachine/data"
)

const (
	// mostUntested is how many sets of values an event takes from a log, where they are often ids.
	mostUntested = 5
	// longestConstraint is within the limit on an expression.
	longestConstraint = 4000
)

// A value is text in quotes, an address, an id in hexadecimal or a number. Of text in quotes, the group is the value.
var valuePattern = regexp.MustCompile(`"([^"\n]*)"|“([^”\n]*)”|\B'([^'\n]*)'\B|[\w.+-]+@[\w-]+(?:\.[\w-]+)+|` +
	`\b[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}\b|\b[0-9a-f]{16,}\b|(?:\B-)?\d+(?:[.,:/-]\d+)*`)

// A split is a step's action and expected result, cut into its values and the fixed parts around them.
type split struct {
	tally
	fixed, values []string
}

// divider stands between the action and the expected result.
const divider = "\x00"

func splitValues(t tally) split {
	whole := t.action + divider + t.expect
	var spans [][2]int
	for _, known := range t.values {
		spans = append(spans, wholeWords(whole, known)...)
	}
	for _, found := range valuePattern.FindAllStringSubmatchIndex(whole, -1) {
		span := [2]int{found[0], found[1]}
		if start := max(found[2], found[4], found[6]); start >= 0 {
			span = [2]int{start, max(found[3], found[5], found[7])}
		}
		spans = append(spans, span)
	}
	slices.SortFunc(spans, func(a, b [2]int) int { return cmp.Or(a[0]-b[0], b[1]-a[1]) })
	s, at := split{tally: t}, 0
	for i, span := range spans {
		if value := whole[span[0]:span[1]]; span[0] >= at && (i == 0 || span != spans[i-1]) && !strings.Contains(value, divider) {
			s.fixed, s.values, at = append(s.fixed, whole[at:span[0]]), append(s.values, value), span[1]
		}
	}
	s.fixed = append(s.fixed, whole[at:])
	return s
}

// wholeWords returns where part stands in whole, other than inside a word.
func wholeWords(whole, part string) (spans [][2]int) {
	for at := 0; part != ""; {
		i := strings.Index(whole[at:], part)
		if i < 0 {
			break
		}
		start, end := at+i, at+i+len(part)
		before, _ := utf8.DecodeLastRuneInString(whole[:start])
		after, _ := utf8.DecodeRuneInString(whole[end:])
		if at = end; !unicode.IsLetter(before) && !unicode.IsLetter(after) {
			spans = append(spans, [2]int{start, end})
		}
	}
	return spans
}

func valueMerges(all []tally) (merges []Merge) {
	var splits []split
	for _, t := range all {
		s := splitValues(t)
		action, _, _ := strings.Cut(strings.Join(s.fixed, ""), divider)
		if len(s.values) > 0 && strings.ContainsFunc(action, unicode.IsLetter) {
			splits = append(splits, s)
		}
	}
	key := func(s split) string {
		parts := make([]string, len(s.fixed))
		for i, part := range s.fixed {
			parts[i] = strings.Join(plainWords(part), "")
		}
		return strings.Join(parts, "\n")
	}
	for _, group := range grouped(splits, key) {
		if t := newTemplate(group); t != nil {
			tallies := make([]tally, len(group))
			for i, s := range group {
				tallies[i] = s.tally
			}
			m := newMerge(InValues, tallies)
			m.Name, m.template = t.event.Name, t
			merges = append(merges, m)
		}
	}
	return merges
}

// A template is an event with parameters, and the arguments that make it each of the steps of the tests.
type template struct {
	event esg.Event
	args  map[text]map[string]json.RawMessage
}

// newTemplate returns nil if the steps have the same values or too many sets of them, or if the same action expects
// different results, since those then depend on something else.
func newTemplate(group []split) *template {
	t := &template{args: map[text]map[string]json.RawMessage{}}
	worded, named, params := group[0].fixed[0], group[0].fixed[0], names.Set{}
	var slots []int // by parameter, the first value that it stands for
	inAction := 0
	for slot, value := range group[0].values {
		word, name, noun := value, value, "expected"
		if !strings.Contains(worded, divider) {
			noun, inAction = "value", slot+1
		}
		if slices.ContainsFunc(group, func(s split) bool { return s.values[slot] != value }) {
			param := slices.IndexFunc(slots, func(other int) bool {
				return !slices.ContainsFunc(group, func(s split) bool { return s.values[slot] != s.values[other] })
			})
			if param < 0 {
				param, slots = len(slots), append(slots, slot)
				t.event.Params = append(t.event.Params, data.Param{Name: params.Unique(noun, ""), Type: "string"})
			}
			word, name = "{"+t.event.Params[param].Name+"}", "…"
		}
		worded, named = worded+word+group[0].fixed[slot+1], named+name+group[0].fixed[slot+1]
	}
	for _, same := range grouped(group, func(s split) string { return strings.Join(s.values[:inAction], divider) }) {
		if slices.ContainsFunc(same, func(s split) bool { return !slices.Equal(s.values, same[0].values) }) {
			return nil
		}
	}
	t.event.Action, t.event.Expect, _ = strings.Cut(worded, divider)
	t.event.Name, _, _ = strings.Cut(named, divider)
	if t.addValues(group, slots); len(slots) == 0 || len(t.event.Constraint) > longestConstraint {
		return nil
	}
	return t
}

// addValues gives the parameters their values. With several, a constraint allows only the sets that were seen, since an
// expected result is right only for its own data.
func (t *template) addValues(group []split, slots []int) {
	var sets []string
	have := map[string]bool{}
	for i, s := range group {
		if !s.tested && i >= mostUntested {
			continue
		}
		var terms []string
		t.args[s.text] = map[string]json.RawMessage{}
		for param, slot := range slots {
			literal, _ := jsonfile.Compact(s.values[slot]) // text always encodes
			p := &t.event.Params[param]
			term := p.Name + " == " + strconv.Quote(s.values[slot])
			if !have[term] {
				p.Values, have[term] = append(p.Values, data.Literal(literal)), true
			}
			t.args[s.text][p.Name], terms = literal, append(terms, term)
		}
		if set := strings.Join(terms, " && "); len(slots) > 1 && !have[set] {
			sets, have[set] = append(sets, set), true
		}
	}
	t.event.Constraint = strings.Join(sets, " || ")
}
