package mxe

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"eventour/app/internal/names"
	"eventour/app/internal/xmltree"
	"eventour/esg"
)

// A decision is an event's table as the file has it. Its lists are matched by position, as its ids are all 0.
type decision struct {
	element                            *xmltree.Element
	fields, conditions, actions, rules []*xmltree.Element
}

func newDecision(table *xmltree.Element) decision {
	root := table.First("root")
	return decision{table, listed(root, "Field"), listed(root, "Condition"), listed(root, "Action"), listed(root, "Rule")}
}

// attach gives the event at a position its table. One that cannot be a table stays as words in its notes.
func (r *reader) attach(g *esg.Graph, position int, d decision) {
	e := &g.Events[position]
	table, obstacle := d.table(g, e)
	if e.Table = table; obstacle != "" {
		r.warn(d.element, g, "the decision table of %q is kept as notes, since %s", names.OneLine(e.Label()), obstacle)
	}
	if table == nil || d.hasMoreExamples() {
		e.Notes = names.Paragraphs(e.Notes, d.describe())
	}
}

// table returns nil for a decision without rules, or else with what stands in the way.
func (d decision) table(g *esg.Graph, e *esg.Event) (table *esg.Table, obstacle string) {
	switch {
	case len(d.rules) == 0:
		return nil, ""
	case e.Refinement != "":
		return nil, "the event is refined"
	}
	table = &esg.Table{Conditions: []esg.Condition{}}
	taken := names.Set{}
	for i := range max(len(d.fields), len(d.conditions)) {
		condition := esg.Condition{Text: taken.Unique(cmp.Or(names.OneLine(d.condition(i)), fmt.Sprint("C", i+1)), " #")}
		condition.Yes, condition.No = append(d.examples(i, 0), "")[0], append(d.examples(i, 1), "")[0]
		table.Conditions = append(table.Conditions, condition)
	}
	for _, element := range d.rules {
		rule := esg.Rule{Name: element.Attr("name"), When: []esg.Answer{}, Then: []string{}}
		for i, q := range listed(element, "ConditionQualifier") {
			answer, known := map[string]esg.Answer{"T": esg.Yes, "F": esg.No, "-": esg.Either, "": esg.Either}[q.Attr("value")]
			if !known || i >= len(table.Conditions) {
				return nil, fmt.Sprintf("the rule %s has the answer %q to condition %d", rule.Name, q.Attr("value"), i+1)
			}
			rule.When = append(rule.When, answer)
		}
		for _, action := range d.chosen(element) {
			next := successors(g, e.ID, action)
			if next == nil {
				return nil, fmt.Sprintf("no event named %q follows it", action)
			}
			rule.Then = append(rule.Then, next...)
		}
		table.Rules = append(table.Rules, rule)
	}
	return table, ""
}

// successors returns the ids of the events of a name that follow an event.
func successors(g *esg.Graph, from, name string) (ids []string) {
	for _, a := range g.Arcs {
		if a.From != from {
			continue
		}
		label := a.To
		if i := slices.IndexFunc(g.Events, func(e esg.Event) bool { return e.ID == a.To }); i >= 0 {
			label = g.Events[i].Label()
		}
		if strings.EqualFold(names.OneLine(label), names.OneLine(name)) {
			ids = append(ids, a.To)
		}
	}
	return ids
}

// condition puts the condition at a position into words.
func (d decision) condition(i int) string {
	var words []string
	if i < len(d.conditions) && d.conditions[i].Attr("Name") != "*placeholder*" {
		words = append(words, d.conditions[i].Attr("Name"))
	}
	if i < len(d.fields) {
		text := d.fields[i].Attr("name")
		if about := d.fields[i].Attr("description"); about != "" && about != "New Variable" {
			text += " (" + about + ")"
		}
		words = append(words, text)
	}
	return strings.Join(words, "; ")
}

// examples returns the values that make a condition true, for the side 0, or false, for 1.
func (d decision) examples(i, side int) (values []string) {
	if i >= len(d.fields) {
		return nil
	}
	for k, list := range d.fields[i].All("Array") {
		for _, value := range list.All("VariableValue") {
			if min(k, 1) == side {
				values = append(values, value.Attr("value"))
			}
		}
	}
	return values
}

// hasMoreExamples reports whether some condition has more than a table can hold.
func (d decision) hasMoreExamples() bool {
	for i := range d.fields {
		if len(d.examples(i, 0)) > 1 || len(d.examples(i, 1)) > 1 {
			return true
		}
	}
	return false
}

func actionName(action *xmltree.Element) string {
	return cmp.Or(action.Attr("Name"), action.Attr("Value"))
}

// chosen returns the names of a rule's actions.
func (d decision) chosen(rule *xmltree.Element) (actions []string) {
	for i, q := range listed(rule, "ActionQualifier") {
		if value := q.Attr("value"); value != "-" && value != "" && i < len(d.actions) {
			actions = append(actions, actionName(d.actions[i]))
		}
	}
	return actions
}

// describe puts the whole table into words.
func (d decision) describe() string {
	var lines, actions []string
	for i := range max(len(d.fields), len(d.conditions)) {
		text := fmt.Sprintf("C%d: %s", i+1, d.condition(i))
		for side, words := range []string{"; true for ", "; false for "} {
			if values := d.examples(i, side); values != nil {
				text += words + `"` + strings.Join(values, `", "`) + `"`
			}
		}
		lines = append(lines, text)
	}
	for _, action := range d.actions {
		actions = append(actions, actionName(action))
	}
	if actions != nil {
		lines = append(lines, "Actions: "+strings.Join(actions, ", "))
	}
	for _, rule := range d.rules {
		lines = append(lines, d.describeRule(rule))
	}
	if len(lines) == 0 {
		return ""
	}
	return "Decision table\n" + strings.Join(lines, "\n")
}

func (d decision) describeRule(rule *xmltree.Element) string {
	var when []string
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
	return fmt.Sprintf("%s: if %s then %s", rule.Attr("name"),
		cmp.Or(strings.Join(when, ", "), "anything"), cmp.Or(strings.Join(d.chosen(rule), ", "), "nothing"))
}

// listed returns the items of that name in any of e's arrays.
func listed(e *xmltree.Element, name string) []*xmltree.Element {
	var items []*xmltree.Element
	for _, list := range e.All("Array") {
		items = append(items, list.All(name)...)
	}
	return items
}
