// Package pict imports the models of PICT, the Pairwise Independent Combinatorial Testing tool, as a graph of one event.
package pict

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"eventour/app/internal/names"
	"eventour/app/internal/textfile"
	"eventour/app/project"
	"eventour/esg"
)

// The limits on one model.
const (
	maxSize   = 4 << 20
	maxValues = 100_000
)

// constraintStart matches the first line of a constraint, which no parameter's line looks like.
var constraintStart = regexp.MustCompile(`(?i)^(if$|(if|not)?[\s(]*(not[\s(]*)*(\[|is(negative|positive)\s*\()|(if|not)?[\s(]+$)`)

type reader struct {
	params []*parameter
	byName map[string]*parameter
	taken  names.Set
	values int
	event  esg.Event
	// aliases and weights list what has no place in a project, for its notes.
	aliases, weights, warnings []string
}

func (r *reader) warn(line int, format string, args ...any) {
	const most = 100
	if len(r.warnings) < most {
		r.warnings = append(r.warnings, fmt.Sprintf("line %d: ", line)+fmt.Sprintf(format, args...))
	}
}

// Read returns the model under the given name, and warnings about what it left out.
func Read(data []byte, name string) (*project.Project, []string, error) {
	if len(data) > maxSize {
		return nil, nil, fmt.Errorf("a PICT model may have up to %d MB", maxSize>>20)
	}
	text, err := textfile.Decode(data)
	if err != nil {
		return nil, nil, err
	}
	r := &reader{byName: map[string]*parameter{}, taken: names.Set{}, event: esg.Event{ID: "test", Name: name}}
	r.taken.Unique(esg.Valid, "_")
	lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text)), "\n")
	for i, line := range lines {
		switch line = strings.TrimSpace(line); {
		case line == "" || line[0] == '#':
			continue
		case constraintStart.MatchString(line):
			if err := r.constraints(strings.Join(lines[i:], "\n"), i+1); err != nil {
				return nil, nil, err
			}
			return r.project(name)
		case line[0] == '{':
			err = r.subModel(line, i+1)
		default:
			err = r.parameter(line, i+1)
		}
		if err != nil {
			return nil, nil, fmt.Errorf("line %d: %w", i+1, err)
		}
	}
	return r.project(name)
}

// subModel reads a line such as { A, B, C } @ 3.
func (r *reader) subModel(line string, number int) error {
	list, rest, closed := strings.Cut(line[1:], "}")
	// Without an order a sub-model has the model's, which its parameters get anyway.
	order := 1
	if rest = strings.TrimSpace(rest); rest != "" {
		digits, marked := strings.CutPrefix(rest, "@")
		order, _ = strconv.Atoi(strings.TrimSpace(digits))
		closed = closed && marked && order > 0
	}
	if !closed {
		return fmt.Errorf("a sub-model is written as { A, B, C } @ 3, not as %.60q", line)
	}
	combination := esg.Combination{Strength: order}
	for name := range strings.SplitSeq(list, ",") {
		if p := r.byName[folded(name)]; p != nil {
			combination.Params = append(combination.Params, p.id)
		} else {
			r.warn(number, "the sub-model names %.60q, which is no parameter", strings.TrimSpace(name))
		}
	}
	if order > 1 && len(combination.Params) > 1 {
		r.event.Combine = append(r.event.Combine, combination)
	}
	return nil
}

func (r *reader) project(name string) (*project.Project, []string, error) {
	if len(r.params) == 0 {
		return nil, nil, errors.New("the PICT model has no parameters; each has a line such as Size: 10, 100, 500")
	}
	e := r.event
	var action []string
	for _, p := range r.params {
		e.Params, action = append(e.Params, p.declaration()), append(action, p.name+": {"+p.id+"}")
	}
	e.Action = strings.Join(action, ", ")
	if r.aliases != nil {
		e.Notes = names.Paragraphs(e.Notes, "Other names of values:\n"+strings.Join(r.aliases, "\n"))
		r.warnings = append(r.warnings, "tests use the first name of a value that has several; the others are in the event's notes")
	}
	if r.weights != nil {
		e.Notes = names.Paragraphs(e.Notes, "Weights:\n"+strings.Join(r.weights, "\n"))
		r.warnings = append(r.warnings, "the weights of values have no effect on the tests; they are in the event's notes")
	}
	g := esg.Graph{Name: name, Events: []esg.Event{e}, Arcs: []esg.Arc{{From: esg.Entry, To: e.ID}, {From: e.ID, To: esg.Exit}}}
	return &project.Project{Format: project.Format, Name: name, Graphs: []esg.Graph{g}}, r.warnings, nil
}

// folded is how PICT compares names and texts.
func folded(text string) string { return strings.ToLower(strings.TrimSpace(text)) }
