package graphwalker

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"eventour/app/internal/jsonfile"
	"eventour/app/internal/names"
	"eventour/esg"
)

type jsonDocument struct {
	Name   string      `json:"name"`
	Models []jsonModel `json:"models"`
	// These say how an editor or a random walk was set up, and nothing about the system.
	Seed              json.RawMessage `json:"seed"`
	Editor            json.RawMessage `json:"editor"`
	SelectedModel     json.RawMessage `json:"selectedModelIndex"`
	SelectedElementID json.RawMessage `json:"selectedElementId"`
}

// A jsonElement has the fields of a model, a vertex or an edge.
type jsonElement struct {
	ID           string   `json:"id"`
	Name         string   `json:"name"`
	Actions      []string `json:"actions"`
	Requirements []string `json:"requirements"`
	// Properties is an object, or [] when there are none.
	Properties json.RawMessage `json:"properties"`
}

type jsonModel struct {
	jsonElement
	Generator string          `json:"generator"`
	Start     string          `json:"startElementId"`
	Path      []string        `json:"predefinedPathEdgeIds"`
	Editor    json.RawMessage `json:"editor"`
	Vertices  []struct {
		jsonElement
		Shared string `json:"sharedState"`
	} `json:"vertices"`
	Edges []struct {
		jsonElement
		Guard      string          `json:"guard"`
		Source     string          `json:"sourceVertexId"`
		Target     string          `json:"targetVertexId"`
		Weight     json.RawMessage `json:"weight"`
		Dependency json.RawMessage `json:"dependency"`
	} `json:"edges"`
}

// stringOrComment finds the comments that GraphWalker's JSON reader allows, and the strings that may look like them.
var stringOrComment = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|//[^\r\n]*|#[^\r\n]*|/\*(?s:.*?)\*/`)

// withoutComments returns text with spaces for its comments, so that errors keep their lines and columns.
func withoutComments(text []byte) []byte {
	if json.Valid(text) {
		return text
	}
	return stringOrComment.ReplaceAllFunc(text, func(found []byte) []byte {
		if found[0] == '"' {
			return found
		}
		return bytes.Map(func(r rune) rune {
			if r == '\n' || r == '\r' {
				return r
			}
			return ' '
		}, found)
	})
}

// isJSON reports whether text is GraphWalker's JSON, or broken JSON that seems to be.
func isJSON(text []byte) bool {
	if !bytes.Contains(text, []byte(`"models"`)) {
		return false
	}
	fields, err := jsonfile.Fields(withoutComments(text))
	if err != nil {
		return bytes.Contains(text, []byte(`"vertices"`))
	}
	return fields["models"] != nil && fields["format"] == nil
}

func readJSONModels(text []byte, r *report) ([]*model, error) {
	text = withoutComments(text)
	if _, err := jsonfile.Fields(text); err != nil {
		return nil, err
	}
	var document jsonDocument
	unknown, err := jsonfile.DecodeLoose(text, &document)
	if err != nil {
		return nil, err
	}
	if len(document.Models) == 0 {
		return nil, errors.New(`the list "models" is empty`)
	}
	if unknown != nil {
		r.add("unknown fields are left out", unknown...)
	}
	var models []*model
	for _, m := range document.Models {
		m.Name = cmp.Or(m.Name, document.Name)
		models = append(models, m.read(r))
	}
	return models, nil
}

func (j *jsonModel) read(r *report) *model {
	own, _ := j.element()
	m := &model{name: own.name, start: j.Start, path: j.Path, actions: own.actions,
		notes: names.Paragraphs(own.notes, note("GraphWalker generator", j.Generator))}
	// A model's own requirements rest on all of its edges or, if it has none, on its vertices.
	for _, v := range j.Vertices {
		if len(j.Edges) == 0 {
			v.Requirements = slices.Concat(v.Requirements, own.requirements)
		}
		el, at := v.element()
		m.vertices = append(m.vertices, &vertex{el, strings.TrimSpace(v.Shared), at})
	}
	for _, e := range j.Edges {
		e.Requirements = slices.Concat(e.Requirements, own.requirements)
		el, _ := e.element()
		read := &edge{element: el, guard: e.Guard, source: e.Source, target: e.Target}
		read.steer(asText(e.Weight), asText(e.Dependency), r)
		m.edges = append(m.edges, read)
	}
	return m
}

// element takes the position and the block from the properties, and keeps the others as notes.
func (j *jsonElement) element() (element, *esg.Point) {
	el := element{id: j.ID, name: strings.TrimSpace(j.Name), actions: j.Actions, requirements: distinct(j.Requirements)}
	var properties map[string]json.RawMessage
	if json.Unmarshal(j.Properties, &properties) != nil && len(j.Properties) > 0 {
		if text := asText(j.Properties); strings.Trim(text, "[] \t\r\n") != "" {
			el.notes = note("properties", text)
		}
	}
	x, y := math.NaN(), math.NaN()
	var notes []string
	for _, key := range slices.Sorted(maps.Keys(properties)) {
		value := asText(properties[key])
		number, err := strconv.ParseFloat(value, 64)
		switch known := strings.ToLower(key); {
		case known == "x" && err == nil:
			x = number
		case known == "y" && err == nil:
			y = number
		case known == "blocked":
			el.blocked = strings.EqualFold(value, "true")
		case known == "description":
			el.notes = value
		default:
			notes = append(notes, note(key, value))
		}
	}
	el.notes = names.Paragraphs(el.notes, names.Paragraphs(notes...))
	if math.Abs(x) < 1e12 && math.Abs(y) < 1e12 {
		return el, &esg.Point{X: x, Y: y}
	}
	return el, nil
}

// asText returns a string's content, or any other value on one line.
func asText(value json.RawMessage) string {
	var text string
	if json.Unmarshal(value, &text) != nil {
		return names.OneLine(string(value))
	}
	return strings.TrimSpace(text)
}

func note(key, value string) string {
	if value == "" {
		return ""
	}
	return fmt.Sprintf("%s: %s", key, value)
}
