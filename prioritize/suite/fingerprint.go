package suite

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// fingerprintPrefix names the scheme, and keeps spreadsheets from taking a fingerprint for a number.
const fingerprintPrefix = "f1"

// digestSize is how many bytes of SHA-256 are kept, for a step and for a test.
const digestSize = 8

// Fingerprints returns a fingerprint for each test, such as "f1c4d09a7be2315f60". It stands for what the test's steps
// send or do and what they expect, in their order, and for its preconditions and data. The test's id, title, priority
// and rank do not count, nor do requirements, the names of a machine's functions and states, the spacing of text, or
// the spelling of a JSON value.
//
// Saved results depend on it, so it never changes: a new field of a step may count only where it is set.
// Each distinct step is hashed once, and each use of it costs eight more bytes of hashing.
func (s *Suite) Fingerprints() []string {
	digests := make([][]byte, len(s.Steps))
	fingerprints := make([]string, len(s.Tests))
	var joined []byte
	for n, t := range s.Tests {
		joined = appendField(joined[:0], "preconditions", plainText(t.Preconditions))
		joined = appendField(joined, "data", plainText(t.Data))
		for _, i := range t.Steps {
			if digests[i] == nil {
				digests[i] = s.Steps[i].digest()
			}
			joined = append(joined, digests[i]...)
		}
		sum := sha256.Sum256(joined)
		fingerprints[n] = fingerprintPrefix + hex.EncodeToString(sum[:digestSize])
	}
	return fingerprints
}

// IsFingerprint tells the fingerprints of [Suite.Fingerprints] from whatever other tools call by that name.
func IsFingerprint(text string) bool {
	digits, ok := strings.CutPrefix(text, fingerprintPrefix)
	return ok && len(digits) == 2*digestSize && strings.Trim(digits, "0123456789abcdef") == ""
}

// appendField appends "name length:value", unless the value is empty.
func appendField(fields []byte, name, value string) []byte {
	if value == "" {
		return fields
	}
	fields = strconv.AppendInt(append(append(fields, name...), ' '), int64(len(value)), 10)
	return append(append(fields, ':'), value...)
}

func (s Step) digest() []byte {
	fields := make([]byte, 0, 256)
	add := func(name, value string) { fields = appendField(fields, name, value) }
	if s.Input == "" {
		add("event", plainText(cmp.Or(s.ID, s.Name)))
		add("name", plainText(cmp.Or(s.Name, s.ID)))
	}
	add("input", plainText(s.Input))
	for _, name := range slices.Sorted(maps.Keys(s.Args)) {
		add("argument", plainText(name))
		add("value", plainJSON(s.Args[name]))
	}
	if action := plainText(s.Action); action != plainText(s.Call()) || s.eventWithArgs() {
		add("action", action)
	}
	add("data", plainText(s.Data))
	if s.Refused {
		add("refused", "yes")
	} else {
		add("output", plainText(s.Output))
		add("returns", plainJSON(s.Returns))
		for _, output := range sorted(s.Also) {
			add("also", plainText(output))
		}
		if s.Partial {
			add("partial", "yes")
		}
		unworded := s
		unworded.Expect = ""
		if expect := plainText(s.Expect); expect != plainText(unworded.Expected()) {
			add("expect", expect)
		}
	}
	for _, id := range sorted(s.IDs) {
		add("id", plainText(id))
	}
	sum := sha256.Sum256(fields)
	return sum[:digestSize]
}

func sorted(texts []string) []string {
	texts = slices.Clone(texts)
	slices.Sort(texts)
	return texts
}

// plainText evens out what editors and spreadsheets change unasked: spaces, line ends and the spelling of accents.
func plainText(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return text
	}
	return norm.NFC.String(strings.Join(strings.Fields(text), " "))
}

// plainJSON spells equal values alike. It does not use the JSON encoder, whose escapes change between versions of Go.
func plainJSON(text json.RawMessage) string {
	if len(text) == 0 {
		return ""
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	var value any
	if decoder.Decode(&value) != nil {
		return string(text)
	}
	return string(appendValue(nil, value))
}

func appendValue(out []byte, value any) []byte {
	switch value := value.(type) {
	case string:
		return fmt.Appendf(out, "%d:%s", len(value), value)
	case json.Number:
		return append(out, plainNumber(value)...)
	case bool:
		return strconv.AppendBool(out, value)
	case []any:
		out = append(out, '[')
		for _, item := range value {
			out = append(appendValue(out, item), ',')
		}
		return append(out, ']')
	case map[string]any:
		out = append(out, '{')
		for _, key := range slices.Sorted(maps.Keys(value)) {
			out = append(appendValue(appendValue(out, key), value[key]), ',')
		}
		return append(out, '}')
	}
	return append(out, "null"...)
}

// plainNumber keeps integers exact, and spells 5.0 and 5e0 as 5.
func plainNumber(number json.Number) string {
	x, err := number.Float64()
	switch {
	case err != nil || !strings.ContainsAny(string(number), ".eE"):
		return string(number)
	case x == math.Trunc(x) && math.Abs(x) < 1<<53:
		return strconv.FormatInt(int64(x), 10)
	}
	return strconv.FormatFloat(x, 'e', -1, 64)
}
