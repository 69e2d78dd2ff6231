package walk

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"eventour/app/model"
	"eventour/prioritize/suite"
	"eventour/xmachine/data"
	"eventour/xmachine/expr"
)

// Params returns the parameters of each input and event, by what [Key] gives for its steps.
func Params(operations []model.Operation) map[string][]data.Param {
	params := map[string][]data.Param{}
	for _, o := range operations {
		for _, key := range append([]string{o.Input}, o.Events...) {
			params[key] = o.Params
		}
	}
	return params
}

// Key returns a step's input or its event's id.
func Key(step *suite.Step) string { return cmp.Or(step.Input, step.ID) }

// HasInvalid reports whether one of a step's arguments is among its parameter's invalid values.
func HasInvalid(params map[string][]data.Param, step *suite.Step) bool {
	return slices.ContainsFunc(params[Key(step)], func(p data.Param) bool { return len(p.Invalid) > 0 && IndexOf(p.Invalid, step.Args[p.Name]) >= 0 })
}

// Refusals says which refusals some steps expect: under true those of an invalid argument, and under false all others.
func Refusals(params map[string][]data.Param, steps []suite.Step) map[bool]bool {
	refusals := map[bool]bool{}
	for i := range steps {
		if steps[i].Refused {
			refusals[HasInvalid(params, &steps[i])] = true
		}
	}
	return refusals
}

// Values returns a parameter's listed values, or nil for one with a range.
func Values(p data.Param) []data.Literal {
	switch {
	case len(p.Values) > 0:
		return p.Values
	case strings.EqualFold(p.Type, "bool"):
		return []data.Literal{"false", "true"}
	}
	return nil
}

// Range returns the ends of a parameter's range, cut to where a float64 holds every whole number.
func Range(p data.Param) (low, high float64, ok bool) {
	const exact = 1<<53 - 1
	low, errLow := strconv.ParseFloat(string(p.Min), 64)
	high, errHigh := strconv.ParseFloat(string(p.Max), 64)
	low, high = max(low, -exact), min(high, exact)
	return low, high, errLow == nil && errHigh == nil && len(p.Values) == 0 && low <= high
}

// Number writes a number as an argument.
func Number(x float64) json.RawMessage {
	if x == 0 {
		return json.RawMessage("0") // never -0
	}
	return strconv.AppendFloat(nil, x, 'f', -1, 64)
}

// Text writes a text as an argument.
func Text(text string) json.RawMessage {
	quoted, _ := jsontext.AppendQuote(nil, text) // invalid UTF-8 is replaced
	return quoted
}

// IndexOf returns the position of an argument among some values, or -1. It takes 2 and 2.0 for the same value.
func IndexOf(values []data.Literal, arg json.RawMessage) int {
	want, err := expr.Parse(string(arg))
	return slices.IndexFunc(values, func(text data.Literal) bool {
		value, errValue := expr.Parse(string(text))
		return err == nil && errValue == nil && expr.Equal(value, want)
	})
}
