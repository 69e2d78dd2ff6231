package project

import (
	"fmt"
	"io"

	"eventour/app/internal/jsonfile"
	"eventour/app/internal/safefile"
)

// Save writes the project to path. After an error the old file is whole.
func Save(path string, p *Project) error {
	return safefile.Write(path, func(w io.Writer) error {
		data, err := Marshal(p)
		if err == nil {
			_, err = w.Write(data)
		}
		return err
	})
}

// Marshal returns the project file for p. Lists keep their order, keys are sorted, and each event, arc, state,
// function or transition has a line of its own, so that a small edit is a small diff.
func Marshal(p *Project) ([]byte, error) {
	out := *p
	out.Format = Format
	text, err := jsonfile.Compact(out)
	if err != nil {
		return nil, fmt.Errorf("the project holds a value that cannot be saved: %w", err)
	}
	return indent(text), nil
}

// modelDepth counts the brackets around a model's fields: the project, its list of models, and the model.
const modelDepth = 3

// indent spreads compact JSON over lines, down to the items of a model's lists.
func indent(text []byte) []byte {
	out := make([]byte, 0, len(text)+len(text)/2)
	var spread []bool // for each open bracket, whether its items get lines of their own
	newline := func() {
		out = append(out, '\n')
		for range spread {
			out = append(out, "  "...)
		}
	}
	for i := 0; i < len(text); i++ {
		depth := len(spread)
		switch c := text[i]; {
		case c == '"':
			end := jsonfile.StringEnd(text, i)
			out, i = append(out, text[i:end]...), end-1
		case c == '{' || c == '[':
			empty := text[i+1] == '}' || text[i+1] == ']'
			spread = append(spread, !empty && (depth < modelDepth || depth == modelDepth && c == '['))
			if out = append(out, c); spread[depth] {
				newline()
			}
		case c == '}' || c == ']':
			was := spread[depth-1]
			if spread = spread[:depth-1]; was {
				newline()
			}
			out = append(out, c)
		case c == ',' && spread[depth-1]:
			out = append(out, c)
			newline()
		case c == ',' || c == ':':
			out = append(out, c, ' ')
		case c == 'n' && depth == modelDepth: // a nil list
			out, i = append(out, "[]"...), i+len("ull")
		default:
			out = append(out, c)
		}
	}
	return append(out, '\n')
}
