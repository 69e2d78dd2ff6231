package xmachine

import (
	"bytes"
	"encoding/json"
)

// A Literal is a value as JSON text, such as 5, 2.0, true, "eur" or [1,2]. Keeping the text keeps 2.0 a float
// and a large integer exact. The empty Literal is no value.
type Literal string

// MarshalJSON writes the literal as it stands.
func (l Literal) MarshalJSON() ([]byte, error) {
	if l == "" {
		return []byte("null"), nil
	}
	return []byte(l), nil
}

// UnmarshalJSON keeps the value's text, without the spaces between its parts.
func (l *Literal) UnmarshalJSON(data []byte) error {
	var text bytes.Buffer
	if err := json.Compact(&text, data); err != nil {
		return err
	}
	if *l = Literal(text.String()); *l == "null" {
		*l = ""
	}
	return nil
}
