package typed

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"eventour/xmachine"
	"eventour/xmachine/expr"
)

// Call reads an input with its arguments, as tset(minutes=5), tset(5) or tset 5, in any letter case.
// Whether they are within their domains shows when it is fired.
func Call(m *xmachine.Machine, text string) (xmachine.Call, error) {
	if text = strings.TrimSpace(text); text == "" {
		return xmachine.Call{}, errors.New("Type the name of an input, and its arguments if it has any.")
	}
	in := inputAt(m, text)
	if in == nil {
		return xmachine.Call{}, fmt.Errorf("The machine has no input like %.40q.", text)
	}
	call, rest := xmachine.Call{Input: in.Name}, strings.TrimSpace(text[len(in.Name):])
	if inner, ok := strings.CutPrefix(rest, "("); ok {
		rest = strings.TrimSuffix(inner, ")")
	}
	items := split(rest)
	if len(items) != len(in.Params) {
		return call, fmt.Errorf("Write it as in %s.", Example(*in))
	} else if len(items) > 0 {
		call.Args = map[string]xmachine.Literal{}
	}
	for i, item := range items {
		name, value, named := strings.Cut(item, "=")
		if name = strings.TrimSpace(name); named && expr.ValidName(name) {
			if item, i = value, parameter(in, name); i < 0 {
				return call, fmt.Errorf("%s has no parameter %s. Write it as in %s.", in.Name, name, Example(*in))
			}
		}
		p := in.Params[i]
		if _, twice := call.Args[p.Name]; twice {
			return call, fmt.Errorf("%s is given twice. Write it as in %s.", p.Name, Example(*in))
		}
		var err error
		if call.Args[p.Name], err = Value(item, Kind(p)); err != nil {
			return call, err
		}
	}
	return call, nil
}

func parameter(in *xmachine.Input, name string) int {
	if i := slices.IndexFunc(in.Params, func(p xmachine.Param) bool { return p.Name == name }); i >= 0 {
		return i
	}
	return slices.IndexFunc(in.Params, func(p xmachine.Param) bool { return strings.EqualFold(p.Name, name) })
}

// inputAt finds the input with the longest name that starts the text, since names may hold spaces and brackets.
func inputAt(m *xmachine.Machine, text string) (best *xmachine.Input) {
	for i, in := range m.Inputs {
		n := len(in.Name)
		if n > len(text) || !strings.EqualFold(text[:n], in.Name) || n < len(text) && text[n] != '(' && text[n] != ' ' {
			continue
		}
		if best == nil || n > len(best.Name) || n == len(best.Name) && text[:n] == in.Name {
			best = &m.Inputs[i]
		}
	}
	return best
}

// Brief writes a call for a narrow column, without the name of a sole parameter. [Call] reads it back.
func Brief(call xmachine.Call) string {
	for _, value := range call.Args {
		if len(call.Args) == 1 {
			return call.Input + "(" + string(value) + ")"
		}
	}
	return call.String()
}

// Kind returns a parameter's type, however a file spells it.
func Kind(p xmachine.Param) string { return strings.ToLower(strings.TrimSpace(p.Type)) }

// Example returns a call of an input with the first value of each domain.
func Example(in xmachine.Input) xmachine.Call {
	call := xmachine.Call{Input: in.Name, Args: map[string]xmachine.Literal{}}
	for _, p := range in.Params {
		switch {
		case p.IsID():
			call.Args[p.Name] = quoted("<" + cmp.Or(p.Of, p.Name) + " 1>")
		case len(p.Values) > 0:
			call.Args[p.Name] = p.Values[0]
		case Kind(p) == "bool":
			call.Args[p.Name] = "false"
		default:
			call.Args[p.Name] = p.Min
		}
	}
	return call
}
