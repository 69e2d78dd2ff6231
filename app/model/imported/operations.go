package imported

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	"eventour/app/model"
	"eventour/xmachine/data"
)

// Operations implements [model.Operable]. All that is known of an operation is what the steps show.
func (m Model) Operations() (operations []model.Operation) {
	positions := map[[2]string]int{}
	for _, step := range m.Suite.Steps {
		request := model.RequestOf(&step)
		i, known := positions[[2]string{request.Input, request.Event}]
		if !known {
			i = len(operations)
			positions[[2]string{request.Input, request.Event}] = i
			operations = append(operations, model.Operation{Name: cmp.Or(request.Input, request.Name), Input: request.Input, ID: step.ID})
			if request.Input == "" {
				operations[i].Events, operations[i].Action = []string{request.Event}, step.Action
			}
		}
		o := &operations[i]
		if o.Input == "" {
			o.Expect = cmp.Or(o.Expect, step.Expect)
		}
		if outcome := (model.Outcome{Output: step.Output}); step.Output != "" && !slices.Contains(o.Outcomes, outcome) {
			o.Outcomes = append(o.Outcomes, outcome)
		}
		for _, name := range slices.Sorted(maps.Keys(step.Args)) {
			o.Params = widen(o.Params, data.Param{Name: name, Type: typeOf(step.Args[name])})
		}
	}
	return operations
}

// widen adds a parameter, or makes the type of the one with its name fit both.
func widen(params []data.Param, seen data.Param) []data.Param {
	i := slices.IndexFunc(params, func(p data.Param) bool { return p.Name == seen.Name })
	if i < 0 {
		return append(params, seen)
	}
	switch both := params[i].Type + " " + seen.Type; {
	case both == "int float" || both == "float int":
		params[i].Type = "float"
	case params[i].Type != seen.Type:
		params[i].Type = ""
	}
	return params
}

func typeOf(value json.RawMessage) string {
	switch {
	case len(value) == 0 || bytes.ContainsAny(value[:1], "[{n"):
		return ""
	case value[0] == '"':
		return "string"
	case value[0] == 't' || value[0] == 'f':
		return "bool"
	case bytes.ContainsAny(value, ".eE"):
		return "float"
	}
	return "int"
}
