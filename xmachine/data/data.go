// Package data holds the variables and parameters that graphs and machines declare, and finds values for them.
package data

import (
	"fmt"
	"slices"
	"strings"

	"eventour/xmachine/expr"
	"eventour/xmachine/internal/core"
)

// What to do about a name that no expression can refer to, and about an initial value that cannot be read.
const (
	NameRemedy  = "Use letters, digits and _, start with a letter, and avoid words of the language such as in, not and true."
	ValueRemedy = "Give it a number, true or false, a text in double quotes, a list, or a record such as {\"name\": 1}."
)

// A Variable is one cell of memory. It keeps the type of its initial value.
type Variable struct {
	Name    string  `json:"name"`
	Initial Literal `json:"initial"`
}

// A Param is an argument of an input or an event. Its domain is Values, or else Min to Max inclusive.
type Param struct {
	Name string `json:"name"`
	Type string `json:"type" enum:"int,float,bool,string,id"`
	// Of is the kind of an id, as given to newId; by default, the parameter's name. The Values of an id are those that
	// the system never makes.
	Of     string    `json:"of,omitempty"`
	Min    Literal   `json:"min,omitempty"`
	Max    Literal   `json:"max,omitempty"`
	Values []Literal `json:"values,omitempty"`
	// Invalid lists values outside the domain, which the system must not accept. Each is tried alone.
	Invalid []Literal `json:"invalid,omitempty"`
}

// A Domain is a compiled parameter.
type Domain = core.Param

// A Mistake is something wrong with a field of a parameter.
type Mistake struct {
	Field, Code string
	// Text continues a sentence whose subject is the parameter.
	Text, Remedy string
}

var kinds = map[string]expr.Kind{"int": expr.Int, "float": expr.Float, "bool": expr.Bool, "string": expr.String}

// IsID reports whether the parameter takes the ids that a system makes.
func (p Param) IsID() bool { return strings.EqualFold(strings.TrimSpace(p.Type), "id") }

// Domain compiles the parameter. With mistakes, only the domain's name and type can be used.
func (p Param) Domain() (domain Domain, mistakes []Mistake) {
	kind := kinds[strings.ToLower(strings.TrimSpace(p.Type))]
	domain.Name = expr.Name{Name: p.Name, Type: expr.Type{Kind: kind}}
	fail := func(field, code, remedy, format string, args ...any) {
		mistakes = append(mistakes, Mistake{field, code, fmt.Sprintf(format, args...), remedy})
	}
	read := func(field string, text Literal) expr.Value {
		value, err := text.As(domain.Type)
		if err != nil {
			fail(field, "bad-value", "Correct the value or the type.", "has a mistake in %s: %v", field, err)
		}
		return value
	}
	switch {
	case p.IsID():
		domain.Type = expr.ID
		fail("type", "bad-type", "Choose int, float, bool or string.", "is an id, which only a machine's input can take")
	case kind == expr.Unknown:
		fail("type", "bad-type", "Choose int, float, bool or string.", "has the type %q", p.Type)
	case len(p.Values) > 0:
		for _, text := range p.Values {
			domain.Values = append(domain.Values, read("values", text))
		}
	case kind == expr.Bool:
		domain.Values = []expr.Value{expr.OfBool(false), expr.OfBool(true)}
	case kind == expr.String:
		fail("values", "no-domain", "List the texts that tests may send.", "has no values")
	case p.Min == "":
		fail("min", "no-domain", "Give it a min and a max, or list its values.", "has no least value")
	case p.Max == "":
		fail("max", "no-domain", "Give it a min and a max, or list its values.", "has no greatest value")
	default:
		if domain.Min, domain.Max = read("min", p.Min), read("max", p.Max); mistakes == nil && expr.Compare(domain.Min, domain.Max) > 0 {
			fail("max", "no-domain", "Swap them.", "has the min %s, which is above its max %s", p.Min, p.Max)
		}
	}
	if domain.Values != nil {
		domain.Min, domain.Max = domain.Values[0], domain.Values[len(domain.Values)-1]
	}
	for _, text := range p.Invalid {
		if mistakes != nil {
			break
		}
		if value := read("invalid", text); mistakes == nil && domain.Holds(value) {
			fail("invalid", "bad-value", "Take it out of one of them.", "has %s both as a valid and as an invalid value", text)
		} else if !slices.ContainsFunc(domain.Invalid, func(v expr.Value) bool { return expr.Equal(v, value) }) {
			domain.Invalid = append(domain.Invalid, value)
		}
	}
	return domain, mistakes
}
