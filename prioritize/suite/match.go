package suite

import (
	"bytes"
	"encoding/json"
	"maps"
	"math"
	"slices"
	"strings"
)

// tolerance lets two languages round the same sum differently.
const tolerance = 1e-9

// Bindings hold the ids that a system has made during one test, by their placeholders in [Step.IDs].
// The zero value is ready for a test's first step.
type Bindings struct{ ids map[string]any }

// Args returns a step's arguments as they are sent, with the ids in place of their placeholders.
func (b *Bindings) Args(step *Step) map[string]json.RawMessage {
	if len(step.IDs) == 0 {
		return step.Args
	}
	args := maps.Clone(step.Args)
	for name, text := range args {
		placeholder, _ := decodeValue(text).(string)
		if id, ok := b.ids[placeholder]; ok && slices.Contains(step.IDs, placeholder) {
			args[name], _ = json.Marshal(id) // A string or a number marshals.
		}
	}
	return args
}

// Match reports whether an output and a result are what a step expects. If so, it binds the ids that are new.
func (b *Bindings) Match(step *Step, output string, returns json.RawMessage) bool {
	if output != step.Output && !slices.Contains(step.Also, output) {
		return false
	} else if len(step.IDs) == 0 && bytes.Equal(step.Returns, returns) || step.Partial && len(step.Returns) == 0 {
		return true
	}
	m := matcher{step, map[string]any{}}
	maps.Copy(m.ids, b.ids)
	if !m.same(decodeValue(step.Returns), decodeValue(returns)) {
		return false
	}
	b.ids = m.ids
	return true
}

// Made returns the ids that a step mentions and that are bound, each as in `<order 1> is "a7"`.
func (b *Bindings) Made(step *Step) []string {
	var made []string
	for _, placeholder := range step.IDs {
		if id, ok := b.ids[placeholder]; ok {
			text, _ := json.Marshal(id) // A string or a number marshals.
			made = append(made, placeholder+" is "+string(text))
		}
	}
	return made
}

// decodeValue gives nil for no text. Numbers stay text, so that large integers stay exact.
func decodeValue(text json.RawMessage) (value any) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	_ = decoder.Decode(&value)
	return value
}

type matcher struct {
	step *Step
	ids  map[string]any
}

func (m matcher) same(want, got any) bool {
	switch want := want.(type) {
	case string:
		if slices.Contains(m.step.IDs, want) {
			return m.bind(want, got)
		}
	case json.Number:
		got, ok := got.(json.Number)
		return ok && sameNumber(want, got)
	case []any:
		got, ok := got.([]any)
		return ok && slices.EqualFunc(want, got, m.same)
	case map[string]any:
		got, ok := got.(map[string]any)
		return ok && m.sameFields(want, got)
	}
	return want == got
}

func (m matcher) sameFields(want, got map[string]any) bool {
	// A key can stand only for an id that is bound, perhaps by another field of this object.
	for _, keyedByID := range []bool{false, true} {
		for _, key := range slices.Sorted(maps.Keys(want)) {
			if slices.Contains(m.step.IDs, key) != keyedByID {
				continue
			}
			name := key
			if keyedByID {
				name = idText(m.ids[key])
			}
			if value, ok := got[name]; !ok || !m.same(want[key], value) {
				return false
			}
		}
	}
	return m.step.Partial || len(want) == len(got)
}

func (m matcher) bind(placeholder string, got any) bool {
	if _, ok := m.ids[placeholder]; !ok && idText(got) != "" {
		m.ids[placeholder] = got
	}
	return idText(got) != "" && idText(got) == idText(m.ids[placeholder])
}

// idText is empty for what cannot be an id. The ids 7 and "7" are the same, since APIs give either in different places.
func idText(id any) string {
	if number, ok := id.(json.Number); ok {
		return string(number)
	}
	text, _ := id.(string)
	return text
}

// sameNumber compares whole numbers exactly, however they are spelled, and others within the tolerance.
func sameNumber(a, b json.Number) bool {
	if a == b {
		return true
	}
	x, errX := a.Float64()
	y, errY := b.Float64()
	switch {
	case errX != nil || errY != nil:
		return false
	case !strings.ContainsAny(string(a+b), ".eE"):
		return x == 0 && y == 0
	case x == math.Trunc(x) && y == math.Trunc(y) && math.Abs(x) < 1<<53:
		return x == y
	}
	return math.Abs(x-y) <= tolerance*max(1, math.Abs(x), math.Abs(y))
}
