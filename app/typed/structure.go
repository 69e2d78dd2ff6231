package typed

import (
	"errors"
	"strings"

	"eventour/app/internal/jsonfile"
	"eventour/xmachine"
)

// record reads {name: value, …}. A name needs no quotes.
func record(text string) (xmachine.Literal, error) {
	inner, closed := strings.CutSuffix(text[1:], "}")
	if !closed {
		return "", errors.New("End the record with a }.")
	}
	var fields []string
	for _, item := range split(inner) {
		end := 0
		if item[0] == '"' {
			end = jsonfile.StringEnd([]byte(item), 0)
		}
		rest, text, ok := strings.Cut(item[end:], ":")
		if !ok {
			return "", errors.New("Write each field of a record as name: value.")
		}
		name, err := Value(item[:end]+rest, "string")
		if err != nil {
			return "", err
		}
		value, err := Value(text, "")
		if err != nil {
			return "", err
		}
		fields = append(fields, string(name+":"+value))
	}
	return xmachine.Literal("{" + strings.Join(fields, ",") + "}"), nil
}
