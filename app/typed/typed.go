// Package typed reads values, calls and conditions as people type or paste them. Whatever it returns is valid JSON.
package typed

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"

	"eventour/xmachine"
)

var (
	straight = strings.NewReplacer("“", `"`, "”", `"`, "„", `"`, "−", "-")
	number   = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:\+|(-))?0*(\d*)(?:([.,])(\d*))?([eE][-+]?\d+)?$`)
	})
)

// mostBrackets bounds the work on a value, which is read again at each level.
const mostBrackets = 1000

// Value reads a value of a parameter's type, or of any if kind is "". A text needs no quotes, and a number may have a
// decimal comma.
func Value(text, kind string) (xmachine.Literal, error) {
	text = strings.TrimSpace(text)
	plain := straight.Replace(text)
	switch {
	case text == "":
		return "", errors.New(`Type a value, such as 0, 2.5, true, "text" or [1, 2].`)
	case strings.Count(text, "[")+strings.Count(text, "{") > mostBrackets && (text[0] == '[' || text[0] == '{') && kind == "":
		return "", fmt.Errorf("A typed value can have at most %d lists and records.", mostBrackets)
	case plain[0] == '"' && json.Valid([]byte(text)):
		return xmachine.Literal(text), nil
	case plain[0] == '"' && json.Valid([]byte(plain)):
		return xmachine.Literal(plain), nil
	case plain[0] == '"':
		return "", errors.New(`End the text with a ", and write one inside it as \".`)
	case len(text) > 1 && text[0] == '\'' && strings.HasSuffix(text, "'"):
		return quoted(text[1 : len(text)-1]), nil
	case kind == "string" || kind == "id":
		return quoted(text), nil
	case text[0] == '[':
		return list(text)
	case text[0] == '{':
		return record(text)
	case strings.EqualFold(text, "true") || strings.EqualFold(text, "false"):
		return xmachine.Literal(strings.ToLower(text)), nil
	}
	if n := number().FindStringSubmatch(plain); n != nil && strings.ContainsAny(strings.TrimSuffix(plain, n[5]), "0123456789") {
		return numberOf(text, n[1]+cmp.Or(n[2], "0"), n[3], n[4], n[5])
	} else if kind == "bool" {
		return "", fmt.Errorf("%.40s is neither true nor false.", text)
	} else if kind != "" {
		return "", fmt.Errorf("%.40s is not a number.", text)
	} else if strings.ContainsAny(plain[:1], "0123456789+-.") {
		return "", fmt.Errorf("%.40s is not a number. If it is a text, put it in double quotes.", text)
	}
	return quoted(text), nil
}

func numberOf(text, whole, point, fraction, exponent string) (xmachine.Literal, error) {
	if point == "," && len(fraction) == 3 && strings.Trim(whole, "-0") != "" {
		return "", fmt.Errorf("%.40s can be read in two ways. Leave the comma out, or write a decimal point.", text)
	} else if point != "" {
		whole += "." + cmp.Or(fraction, "0")
	}
	return xmachine.Literal(whole + exponent), nil
}

func quoted(text string) xmachine.Literal {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // A string always encodes.
	return xmachine.Literal(strings.TrimSpace(out.String()))
}

func list(text string) (xmachine.Literal, error) {
	inner, closed := strings.CutSuffix(text[1:], "]")
	if !closed {
		return "", errors.New("End the list with a ].")
	}
	items, err := Values(inner, "")
	return xmachine.Literal("[" + Join(items, ",") + "]"), err
}

// Values reads values parted by commas or, if there are any, by semicolons.
func Values(text, kind string) ([]xmachine.Literal, error) {
	var values []xmachine.Literal
	for _, item := range split(text) {
		value, err := Value(item, kind)
		if err != nil {
			return nil, err
		}
		values = append(values, value)
	}
	return values, nil
}

// Join writes values so that [Values] reads them back.
func Join(values []xmachine.Literal, separator string) string {
	texts := make([]string, len(values))
	for i, v := range values {
		texts[i] = string(v)
	}
	return strings.Join(texts, separator)
}

// split returns the items that are not blank. Nothing within double quotes, a list or a record parts them.
func split(text string) []string {
	by := func(separator rune) (items []string, parted bool) {
		inside, escaped, from, depth := false, false, 0, 0
		for i, r := range text + string(separator) {
			if i == len(text) || r == separator && !inside && depth == 0 {
				if item := strings.TrimSpace(text[from:i]); item != "" {
					items = append(items, item)
				}
				from, parted = i+1, parted || i < len(text)
			}
			if !inside && (r == '[' || r == '{') {
				depth++
			} else if !inside && (r == ']' || r == '}') {
				depth = max(depth-1, 0)
			}
			inside, escaped = inside != (strings.ContainsRune(`"“”„`, r) && !escaped), r == '\\' && !escaped
		}
		return items, parted
	}
	items, parted := by(';')
	if !parted {
		items, _ = by(',')
	}
	return items
}
