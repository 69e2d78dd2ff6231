package jsonfile

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"eventour/app/internal/testfiles"
)

type sample struct {
	Count int                `json:"count"`
	Items []sample           `json:"items"`
	Sizes map[string]float64 `json:"sizes"`
}

func TestErrorsGiveThePlaceAndTheCause(t *testing.T) {
	for text, words := range map[string][]string{
		" \n":                             {"empty"},
		"{\"items\": [{},\n]}":            {"line 1, column 14", "no comma after"},
		"{\n// why\n}":                    {"line 2, column 1", "no comments"},
		`{"items": [`:                     {"ends too early"},
		`{“count”: 1}`:                    {"column 2", "curly quote"},
		"{\u00a0}":                        {"column 2", "U+00A0"},
		`{count: 1}`:                      {"column 2", "not valid JSON"},
		`{"count": 1.5}`:                  {`"count" has 1.5 where it needs a whole number`},
		`{"count": 1,}`:                   {"column 12", "no comma after"},
		`{"count": 1} x`:                  {"column 14", "not valid JSON"},
		`{"items": [1]}`:                  {"column 12", `"items" has a number where it needs an object`},
		`{"items": {}}`:                   {"an object where it needs a list"},
		`{"items": [{"c\u006funt2": 1}]}`: {"column 13", `unknown field "count2"`, "count, items, sizes"},
		`{"sizes": {"a": 1, "a": 2}}`:     {"column 20", `"a" is repeated`},
	} {
		_, err := Fields([]byte(text))
		if err == nil {
			err = DecodeStrict([]byte(text), &sample{})
		}
		testfiles.Refused(t, err, words...)
	}
}

func TestNestingLimit(t *testing.T) {
	nested := func(depth int) []byte {
		return []byte(strings.Repeat("[", depth) + `"[[\"["` + strings.Repeat("]", depth))
	}
	if _, err := Fields(nested(1000)); err != nil {
		t.Error(err)
	}
	_, err := Fields(nested(1001))
	testfiles.Refused(t, err, "column 1001", "limit is 1000")
}

func TestDecodeLooseNamesWhatItSkips(t *testing.T) {
	var s sample
	unknown, err := DecodeLoose([]byte(`{"z": {"y": 1}, "COUNT": 3, "items": [{"a": 1}, {"a": 2}]}`), &s)
	if err != nil || s.Count != 3 || !slices.Equal(unknown, []string{"a", "z"}) {
		t.Errorf("got %+v, %q, %v", s, unknown, err)
	}
	_, err = DecodeLoose([]byte(`{"z": 1, "z": 2, "count": 1, "Count": 2}`), &s)
	testfiles.Refused(t, err, "column 30", `"Count" is repeated`)
}

// FuzzFields compares with package encoding/json.
func FuzzFields(f *testing.F) {
	f.Add([]byte(`{"count": 1, "items": [{"sizes": {"a\"": 1e3}}], "b": null}`))
	f.Fuzz(func(t *testing.T, text []byte) {
		fields, err := Fields(text)
		if err != nil {
			return
		}
		var want map[string]json.RawMessage
		if json.Unmarshal(text, &want) == nil {
			for name, value := range want {
				if !strings.Contains(name, "\uFFFD") && string(fields[name]) != string(value) {
					t.Errorf("%q is %q, want %q", name, fields[name], value)
				}
			}
		}
		if DecodeStrict(text, &sample{}) == nil && json.Unmarshal(text, &sample{}) != nil {
			t.Error("package json refuses what DecodeStrict accepts")
		}
	})
}
