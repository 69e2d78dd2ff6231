package mxe

import (
	"cmp"
	"fmt"
	"strings"

	"eventour/app/internal/xmltree"
)

// decisionTable puts an event's test data into words. The table's lists are matched by position, as its ids are all 0.
func decisionTable(table *xmltree.Element) string {
	root := table.First("root")
	fields, conditions, actions := listed(root, "Field"), listed(root, "Condition"), listed(root, "Action")
	var lines []string
	for i := range max(len(fields), len(conditions)) {
		var words []string
		if i < len(conditions) && conditions[i].Attr("Name") != "*placeholder*" {
			words = append(words, conditions[i].Attr("Name"))
		}
		if i < len(fields) {
			words = append(words, describeField(fields[i]))
		}
		lines = append(lines, fmt.Sprintf("C%d: %s", i+1, strings.Join(words, "; ")))
	}
	var actionNames []string
	for _, action := range actions {
		actionNames = append(actionNames, cmp.Or(action.Attr("Name"), action.Attr("Value")))
	}
	if len(actions) > 0 {
		lines = append(lines, "Actions: "+strings.Join(actionNames, ", "))
	}
	for _, rule := range listed(root, "Rule") {
		lines = append(lines, describeRule(rule, actionNames))
	}
	if len(lines) == 0 {
		return ""
	}
	return "Decision table\n" + strings.Join(lines, "\n")
}

// describeField gives a condition with the values that make it true, then those that make it false.
func describeField(field *xmltree.Element) string {
	text := field.Attr("name")
	if about := field.Attr("description"); about != "" && about != "New Variable" {
		text += " (" + about + ")"
	}
	for i, list := range field.All("Array") {
		var values []string
		for _, value := range list.All("VariableValue") {
			values = append(values, `"`+value.Attr("value")+`"`)
		}
		if len(values) > 0 {
			text += [...]string{"; true for ", "; false for "}[min(i, 1)] + strings.Join(values, ", ")
		}
	}
	return text
}

func describeRule(rule *xmltree.Element, actions []string) string {
	var when, then []string
	for i, q := range listed(rule, "ConditionQualifier") {
		switch value := q.Attr("value"); value {
		case "T":
			when = append(when, fmt.Sprintf("C%d", i+1))
		case "F":
			when = append(when, fmt.Sprintf("not C%d", i+1))
		case "-", "":
		default:
			when = append(when, fmt.Sprintf("C%d is %s", i+1, value))
		}
	}
	for i, q := range listed(rule, "ActionQualifier") {
		if value := q.Attr("value"); value != "-" && value != "" && i < len(actions) {
			then = append(then, actions[i])
		}
	}
	return fmt.Sprintf("%s: if %s then %s", rule.Attr("name"),
		cmp.Or(strings.Join(when, ", "), "anything"), cmp.Or(strings.Join(then, ", "), "nothing"))
}

// listed returns the items of that name in any of e's arrays.
func listed(e *xmltree.Element, name string) []*xmltree.Element {
	var items []*xmltree.Element
	for _, list := range e.All("Array") {
		items = append(items, list.All(name)...)
	}
	return items
}
