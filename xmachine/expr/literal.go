package expr

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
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
	if !json.Valid([]byte(text)) || text[0] == '{' {
		return Value{}, fmt.Errorf(`%.40s is not a value such as 5, 2.5, true, "text" or [1, 2]`, text)
	}
	v, err := parseValid(text)
	if v.Size() > maxSize {
		return Value{}, errTooLarge
	}
	return v, err
}

var errTooLarge = fmt.Errorf("the value is larger than the limit of %d items or bytes", maxSize)

func parseValid(text string) (Value, error) {
	switch text[0] {
	case 't', 'f':
		return OfBool(text[0] == 't'), nil
	case '"':
		var s string
		err := json.Unmarshal([]byte(text), &s)
		return OfString(s), err
	case '[':
		return parseList(text)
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

func parseList(text string) (Value, error) {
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
		if part[0] == '[' {
			return Value{}, errors.New("a list cannot hold lists")
		}
		item, err := Parse(string(part))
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
	}
	return ""
}
