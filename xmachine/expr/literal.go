package expr

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Parse reads a value from JSON text. A number with a point or an exponent is a float.
func Parse(text string) (Value, error) {
	text = strings.TrimSpace(text)
	if text == "" || text == "null" {
		return Value{}, errors.New("there is no value")
	}
	if len(text) > 32*maxSize {
		return Value{}, errTooLarge
	}
	if !json.Valid([]byte(text)) {
		return Value{}, fmt.Errorf(`%.40s is not a value such as 5, 2.5, true, "text", [1, 2] or {"name": 1}`, text)
	}
	v, err := parseValid(text, 0)
	if v.Size() > maxSize {
		return Value{}, errTooLarge
	} else if err == nil && v.Type().tooComplex() {
		return Value{}, fmt.Errorf("the value's type has more than the limit of %d parts", maxTypeSize)
	}
	return v, err
}

var errTooLarge = fmt.Errorf("the value is larger than the limit of %d items or bytes", maxSize)

func parseValid(text string, depth int) (Value, error) {
	if depth > maxDepth {
		return Value{}, fmt.Errorf("the value has more than the limit of %d levels", maxDepth)
	}
	switch text[0] {
	case 'n':
		return Value{}, errors.New("null is no value; use an empty text, list or map")
	case '{':
		return parseObject(text, depth)
	case 't', 'f':
		return OfBool(text[0] == 't'), nil
	case '"':
		var s string
		err := json.Unmarshal([]byte(text), &s)
		return OfString(s), err
	case '[':
		return parseList(text, depth)
	}
	if strings.ContainsAny(text, ".eE") {
		x, err := strconv.ParseFloat(text, 64)
		if err != nil {
			return Value{}, fmt.Errorf("%.40s is too large for a float", text)
		}
		return OfFloat(x), nil
	}
	n, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		return Value{}, fmt.Errorf("%.40s is too large for an int", text)
	}
	return OfInt(n), nil
}

func parseObject(text string, depth int) (Value, error) {
	var parts map[string]json.RawMessage
	if err := json.Unmarshal([]byte(text), &parts); err != nil {
		return Value{}, err
	}
	keys := slices.SortedFunc(maps.Keys(parts), compareKeys)
	items := make([]Value, len(keys))
	for i, key := range keys {
		var err error
		if items[i], err = parseValid(string(parts[key]), depth+1); err != nil {
			return Value{}, err
		}
	}
	return ofObject(keys, items), nil
}

func parseList(text string, depth int) (Value, error) {
	var parts []json.RawMessage
	if err := json.Unmarshal([]byte(text), &parts); err != nil {
		return Value{}, err
	}
	if len(parts) > maxSize {
		return Value{}, errTooLarge
	}
	items := make([]Value, len(parts))
	var common Type
	for i, part := range parts {
		item, err := parseValid(string(part), depth+1)
		if err != nil {
			return Value{}, err
		}
		joined, ok := join(common, item.Type())
		if !ok {
			return Value{}, fmt.Errorf("a list cannot mix %s and %s", common, item.Type())
		}
		items[i], common = item, joined
	}
	for i := range items {
		items[i] = items[i].As(common)
	}
	return ofList(items), nil
}

// String returns JSON text that [Parse] reads back to the same value and type; it is empty for no value.
func (v Value) String() string {
	switch v.kind {
	case Int:
		return strconv.FormatInt(v.bits, 10)
	case Bool:
		return strconv.FormatBool(v.Bool())
	case Float:
		x := v.Float()
		if size := math.Abs(x); size >= 1e21 || size < 1e-6 && size != 0 {
			return strconv.FormatFloat(x, 'e', -1, 64)
		}
		text := strconv.FormatFloat(x, 'f', -1, 64)
		if !strings.Contains(text, ".") {
			text += ".0"
		}
		return text
	case String:
		var text strings.Builder
		encoder := json.NewEncoder(&text)
		encoder.SetEscapeHTML(false)
		_ = encoder.Encode(v.text()) // A string always encodes.
		return strings.TrimSuffix(text.String(), "\n")
	case List:
		parts := make([]string, len(v.items()))
		for i, item := range v.items() {
			parts[i] = item.String()
		}
		return "[" + strings.Join(parts, ",") + "]"
	case Object:
		parts := make([]string, len(v.items()))
		for i, item := range v.items() {
			parts[i] = OfString(v.keys()[i]).String() + ":" + item.String()
		}
		return "{" + strings.Join(parts, ",") + "}"
	}
	return ""
}
