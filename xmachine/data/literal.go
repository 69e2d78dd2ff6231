package data

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"eventour/xmachine/expr"
)

// A Literal is a value as JSON text, such as 5, 2.0, true, "eur", [1,2] or {"a":1}. Keeping the text keeps 2.0 a float
// and a large integer exact. The empty Literal is no value.
type Literal string

// MarshalJSON writes the literal as it stands, or a half-typed one as {"unfinished": "[1,"}, so that it can neither
// stop a save nor be lost. A record that could be taken for one is written in the same way.
func (l Literal) MarshalJSON() ([]byte, error) {
	if l == "" {
		return []byte("null"), nil
	}
	if jsontext.Value(l).IsValid() && l != "null" && !strings.Contains(string(l), `"unfinished":`) {
		return []byte(l), nil
	}
	text, _ := jsontext.AppendQuote([]byte(`{"unfinished":`), l) // invalid UTF-8 is replaced
	return append(text, '}'), nil
}

// UnmarshalJSON keeps the value's text, without the spaces between its parts.
func (l *Literal) UnmarshalJSON(data []byte) error {
	var text bytes.Buffer
	if err := json.Compact(&text, data); err != nil {
		return err
	}
	var fields map[string]string
	switch *l = Literal(text.String()); {
	case *l == "null":
		*l = ""
	case strings.HasPrefix(string(*l), `{"unfinished":`) && json.Unmarshal(data, &fields) == nil && len(fields) == 1:
		*l = Literal(fields["unfinished"])
	}
	return nil
}

// As reads the literal as a value of the type. 5 will do for a float and 5.0 for an int, as JSON has one kind of number.
func (l Literal) As(t expr.Type) (expr.Value, error) {
	v, err := expr.Parse(string(l))
	if err != nil {
		return v, err
	}
	if x := v.Float(); v.Kind() == expr.Float && t.Kind == expr.Int && x == math.Trunc(x) && math.Abs(x) < 1<<53 {
		return expr.OfInt(int64(x)), nil
	}
	if v = v.As(t); v.Kind() != t.Kind {
		return v, fmt.Errorf("%.40s is not of type %s", l, t)
	}
	return v, nil
}
