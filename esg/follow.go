package esg

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"eventour/xmachine/data"
	"eventour/xmachine/expr"
)

// Follow is [Position.Take] for making tests: it also puts the step into words, and holds to that reading of it. What no
// test would send is an error, not a refusal: arguments that break the constraint or are none of the parameter's values,
// and an invalid one that is not the only reason for a refusal.
func (p Position) Follow(event int32, args map[string]data.Literal) (step Step, next Position, accepted bool, err error) {
	m := p.model
	if next, accepted, err = p.Take(event, args); m.Plain() || err != nil {
		return step, next, accepted, err
	}
	to := m.sourceOf(event)
	values, invalid := make([]expr.Value, len(to.Params)), 0
	for i, param := range to.Params {
		var known bool
		if values[i], known = read(&to.Params[i], args[param.Name.Name]); !known {
			return step, p, false, fmt.Errorf("%.40s is none of the values of %s in %s", args[param.Name.Name], param.Name.Name, to.name())
		} else if !param.Holds(values[i]) {
			invalid++
		}
	}
	r := &runner{Model: m}
	test := Test{Events: []int32{event}, Choices: []Choice{{-1, -1, values}}, Exit: -1, Faulty: true}
	rejected := r.advance(nil, p.readings[:1], event, values, to.answers(args))
	switch {
	case invalid > 1:
		return step, p, false, fmt.Errorf("%s is given more than one invalid value", to.name())
	case accepted:
		next.readings = next.readings[:1]
		step, err = next.Step()
		return step, next, true, err
	case len(rejected) > 0:
		test.Choices[0] = rejected[0].Choice
	case slices.Contains(p.Next(), event):
		return step, p, false, fmt.Errorf("the arguments of %s break its constraint, or make an update fail", to.name())
	case invalid > 0:
		return step, p, false, fmt.Errorf("%s is given an invalid value where no arc leads to it", to.name())
	}
	steps, err := r.steps(p.readings[0], test)
	if err != nil {
		return step, p, false, err
	}
	return steps[0], p, false, nil
}

// Memory returns a text that is the same for two positions after one event just if they have the same future.
func (p Position) Memory() string {
	at := p.readings[0]
	return string(expr.AppendKey(expr.AppendKey(nil, expr.OfInt(int64(at.Rule))), at.after...))
}

// Questions returns the conditions of a plain event's table that the tester arranges. A step has a bool argument for each
// that matters to its rule.
func (m *Model) Questions(event int32) (names []string) {
	if m.Plain() {
		return nil
	}
	for _, c := range m.sourceOf(event).conditions {
		if c.holds == nil {
			names = append(names, c.name)
		}
	}
	return names
}

// Examples returns valid arguments for a plain event: a list for each rule of its table that the tester can arrange, or
// else one list. The constraint may read variables, so each list has several, the simplest first.
func (m *Model) Examples(ctx context.Context, event int32) (lists [][]map[string]data.Literal) {
	if m.Plain() {
		return [][]map[string]data.Literal{{nil}}
	}
	s, rows := m.sourceOf(event), [][]expr.Value{nil}
	if len(s.Params) > 0 {
		first, _ := s.Solve(ctx)
		covering, _ := s.Cover(ctx, data.Coverage{Strength: 1}) // without rows, the event has no examples
		rows = slices.DeleteFunc(append([][]expr.Value{first}, covering.Rows...), func(row []expr.Value) bool { return row == nil || s.Invalid(row) >= 0 })
	}
	answers := []map[string]data.Literal{{}}
	if m.Questions(event) != nil {
		answers = make([]map[string]data.Literal, len(s.rules))
		for rule := range answers {
			answers[rule] = map[string]data.Literal{}
			for k, answer := range s.arranged(int32(rule)) {
				if answer != Either {
					answers[rule][s.conditions[k].name] = data.Literal(strconv.FormatBool(answer == Yes))
				}
			}
		}
	}
	for _, answered := range answers {
		list := make([]map[string]data.Literal, len(rows))
		for n, row := range rows {
			list[n] = maps.Clone(answered)
			for i, value := range row {
				list[n][s.Params[i].Name.Name] = data.Literal(value.String())
			}
		}
		lists = append(lists, list)
	}
	return lists
}
