package compare

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"eventour/app/internal/jsonfile"
	"eventour/xmachine/expr"
)

// The fields of events and functions are found by reflection, and known by their JSON names. One that these tables
// do not list is compared by its value and reported under that name.
var (
	// ignoredFields are no part of the behaviour, or are compared along with what they identify.
	ignoredFields = []string{"id", "name", "refinement", "x", "y", "notes", "requirements", "attributes", "params", "table"}
	// expressionFields hold an expression, or one for each variable.
	expressionFields = []string{"guard", "returns", "update", "constraint"}
	fieldLabels      = map[string]string{"expect": "expected result", "returns": "result"}
)

// A field is the value of one field of an event or a function.
type field struct {
	label string
	// text is the value as a change shows it, and key is the same for values that mean the same.
	text, key string
}

// A renaming gives the new names of what an old element refers to. The zero value changes nothing.
type renaming struct{ inputs, variables, params map[string]string }

func fieldsOf[T any](element T, r renaming) []field {
	var fields []field
	for info, value := range reflect.ValueOf(element).Fields() {
		name, _, _ := strings.Cut(info.Tag.Get("json"), ",")
		if slices.Contains(ignoredFields, name) {
			continue
		}
		f := field{label: cmp.Or(fieldLabels[name], name)}
		isEmptyList := (value.Kind() == reflect.Slice || value.Kind() == reflect.Map) && value.Len() == 0
		if !value.IsZero() && !isEmptyList {
			f.text, f.key = r.format(name, value)
		}
		fields = append(fields, f)
	}
	return fields
}

func (r renaming) format(name string, value reflect.Value) (text, key string) {
	isExpression := slices.Contains(expressionFields, name)
	switch {
	case name == "input":
		return value.String(), translate(r.inputs, value.String())
	case value.Kind() == reflect.String && isExpression:
		return value.String(), r.canonical(value.String())
	case value.Kind() == reflect.String:
		return value.String(), value.String()
	case isExpression:
		var texts, keys []string
		updates := value.Interface().(map[string]string)
		for _, variable := range slices.Sorted(maps.Keys(updates)) {
			texts = append(texts, variable+" = "+updates[variable])
			keys = append(keys, translate(r.variables, variable)+" = "+r.canonical(updates[variable]))
		}
		slices.Sort(keys)
		return strings.Join(texts, ", "), fmt.Sprintf("%q", keys)
	}
	data, _ := jsonfile.Compact(value.Interface()) // An unfinished literal fails, and counts as no value.
	return string(data), string(data)
}

func (r renaming) canonical(source string) string {
	names := map[string]string{}
	maps.Copy(names, r.variables)
	maps.Copy(names, r.params)
	return expr.Canonical(source, names)
}

// keyOf is the same for elements that behave the same.
func keyOf(fields []field) string {
	var key strings.Builder
	for _, f := range fields {
		key.WriteString(f.key + "\x00")
	}
	return key.String()
}

// changedFields describes each field that differs between two versions of an element.
func changedFields[T any](before, after T, r renaming) details {
	var found details
	now := fieldsOf(after, renaming{})
	for i, old := range fieldsOf(before, r) {
		if old.key != now[i].key {
			found.noteText(old.label, old.text, now[i].text)
		}
	}
	return found
}
