package xmachine

import (
	"slices"
	"strings"

	"eventour/xmachine/data"
	"eventour/xmachine/expr"
	"eventour/xmachine/internal/core"
)

// resultName stands for a function's result in its [Function.Expect], unless a parameter or a variable has that name.
const resultName = "result"

// mentioned returns the variables that a text shows.
func (m *Model) mentioned(text string) (variables []int) {
	data.Fill(text, func(name string) (string, bool) {
		if v, ok := m.variables[name]; ok {
			variables = append(variables, int(v))
		}
		return "", false
	})
	return variables
}

// fill puts the values of a step into a text.
func (m *Model) fill(text string, call core.Call, memory []expr.Value, result expr.Value) string {
	if text == "" {
		return ""
	}
	return data.Fill(text, func(name string) (string, bool) {
		if i := slices.IndexFunc(m.source.Inputs[call.Input].Params, func(p Param) bool { return p.Name == name }); i >= 0 {
			return data.Word(call.Args[i]), true
		} else if v, ok := m.variables[name]; ok {
			return data.Word(memory[v]), true
		}
		return data.Word(result), name == resultName && result.Kind() != expr.Unknown
	})
}

// instruction words what a tester does in a step. It adds the arguments that the input's action leaves out.
func (m *Model) instruction(call core.Call, memory []expr.Value) string {
	in := &m.source.Inputs[call.Input]
	if blank(in.Action) {
		return ""
	}
	var rest []string
	for i, p := range in.Params {
		if !strings.Contains(in.Action, "{"+p.Name+"}") {
			rest = append(rest, p.Name+": "+data.Word(call.Args[i]))
		}
	}
	text := m.fill(in.Action, call, memory, expr.Value{})
	if rest != nil {
		text += " (" + strings.Join(rest, ", ") + ")"
	}
	return text
}
