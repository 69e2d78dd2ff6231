package walk

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"eventour/app/model"
	"eventour/prioritize/suite"
)

// punctuation ends a name that is not in quotes.
const punctuation = `(),;="`

// Format writes steps on one line, as in `open(pin=1000); deposit(amount=5); close`. An event goes by its id.
func Format(steps []suite.Step) string {
	calls := make([]string, len(steps))
	for i := range steps {
		request := model.RequestOf(&steps[i])
		var args []string
		for _, name := range slices.Sorted(maps.Keys(request.Args)) {
			args = append(args, formatName(name)+"="+string(request.Args[name]))
		}
		if calls[i] = formatName(request.Input + request.Event); args != nil {
			calls[i] += "(" + strings.Join(args, ", ") + ")"
		}
	}
	return strings.Join(calls, "; ")
}

func formatName(name string) string {
	if strings.ContainsAny(name, punctuation) || strings.TrimSpace(name) != name || strings.HasPrefix(name, "-") ||
		strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsPrint(r) }) {
		return strconv.Quote(name)
	}
	return name
}

// Parse reads what [Format] writes, and returns the steps with what the model expects of them. An event may also be
// given by its name, if no other has that.
func Parse(m model.Walkable, text string) ([]suite.Step, error) {
	known := requestsByName(m.Operations())
	var requests []model.Request
	for p := (parser{text}); !p.done(); {
		name, args, err := p.call()
		request, ok := known[name]
		if err == nil && !ok {
			err = fmt.Errorf("%.60q is not one input or event of the model", name)
		}
		if err != nil {
			return nil, fmt.Errorf("at step %d, %w", len(requests)+1, err)
		}
		request.Args = args
		requests = append(requests, request)
	}
	if requests == nil {
		return nil, errors.New("there are no steps; write them as in 'open(pin=1000); close'")
	}
	steps, _, err := follow(m.Start(), requests)
	return steps, err
}

func requestsByName(operations []model.Operation) map[string]model.Request {
	known, uses := map[string]model.Request{}, map[string]int{}
	for _, o := range operations {
		uses[o.Name] += len(o.Events)
	}
	for _, o := range operations {
		if len(o.Events) == 1 && uses[o.Name] == 1 {
			known[o.Name] = model.Request{Event: o.Events[0]}
		}
	}
	for _, o := range operations {
		if o.Input != "" {
			known[o.Input] = model.Request{Input: o.Input}
		}
		for _, event := range o.Events {
			known[event] = model.Request{Event: event}
		}
	}
	return known
}

// A parser holds the text that is still to be read.
type parser struct{ rest string }

func (p *parser) done() bool { return strings.TrimSpace(p.rest) == "" }

func (p *parser) skip(mark string) (found bool) {
	p.rest, found = strings.CutPrefix(strings.TrimSpace(p.rest), mark)
	return found
}

func (p *parser) name() string {
	p.rest = strings.TrimSpace(p.rest)
	if quoted, err := strconv.QuotedPrefix(p.rest); err == nil && quoted[0] == '"' {
		p.rest = p.rest[len(quoted):]
		name, _ := strconv.Unquote(quoted) // QuotedPrefix has checked it
		return name
	}
	end := strings.IndexAny(p.rest+";", punctuation)
	name := p.rest[:end]
	p.rest = p.rest[end:]
	return strings.TrimSpace(name)
}

func (p *parser) call() (name string, args map[string]json.RawMessage, err error) {
	if name = p.name(); p.skip("(") {
		args = map[string]json.RawMessage{}
		for !p.skip(")") {
			param := p.name()
			if !p.skip("=") {
				return name, nil, fmt.Errorf(`write the arguments of %.60q as in (amount=5, card="Visa")`, name)
			}
			if args[param], err = p.value(); err != nil {
				return name, nil, fmt.Errorf("the argument %.60q is no number, true, false or text in double quotes", param)
			}
			p.skip(",")
		}
	}
	if !p.skip(";") && !p.done() {
		return name, nil, fmt.Errorf("a semicolon must come before %.20q", p.rest)
	}
	return name, args, nil
}

func (p *parser) value() (value json.RawMessage, err error) {
	decoder := json.NewDecoder(strings.NewReader(p.rest))
	err = decoder.Decode(&value)
	p.rest = p.rest[decoder.InputOffset():]
	return value, err
}
