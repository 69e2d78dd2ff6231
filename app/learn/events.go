package learn

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"unicode"

	"eventour/app/internal/names"
	"eventour/esg"
	"eventour/prioritize/suite"
)

// An eventTable says which event each observed step is.
type eventTable struct {
	events []esg.Event
	// of is -1 for a step that no path takes, or that is only ever refused.
	of   []int32
	args []map[string]json.RawMessage
}

// newEventTable numbers the events as the paths reach them. They have yet to be named.
func newEventTable(o Observed, merges []Merge) *eventTable {
	spelt, templates := map[text]text{}, map[text]*template{}
	for _, m := range merges {
		for _, t := range m.texts {
			if m.template != nil {
				templates[t] = m.template
			} else {
				spelt[t] = m.texts[0]
			}
		}
	}
	steps := o.paths.Steps
	table := &eventTable{of: slices.Repeat([]int32{-1}, len(steps)), args: make([]map[string]json.RawMessage, len(steps))}
	numbers := map[text]int32{}
	if len(merges) == 0 {
		table.events = make([]esg.Event, 0, len(steps))
	}
	number := func(step int32) {
		t := textOf(steps[step])
		if templates[t] == nil {
			t = cmp.Or(spelt[t], t)
		}
		event := esg.Event{ID: t.id, Name: t.name, Action: t.action, Expect: t.expect}
		if template := templates[t]; template != nil {
			event, table.args[step] = template.event, template.args[t]
			t = text{action: event.Action, expect: event.Expect}
		}
		if _, known := numbers[t]; !known {
			numbers[t], table.events = int32(len(table.events)), append(table.events, event)
		}
		table.of[step] = numbers[t]
		addDetails(&table.events[numbers[t]], steps[step])
	}
	for _, path := range o.paths.Tests {
		for _, step := range path.Steps {
			if table.of[step] < 0 && !steps[step].Refused {
				number(step)
			}
		}
	}
	table.findRefused(steps)
	return table
}

func addDetails(e *esg.Event, s suite.Step) {
	if len(s.Requirements) > 0 {
		e.Requirements = slices.Compact(slices.Sorted(slices.Values(slices.Concat(e.Requirements, s.Requirements))))
	}
	if priority := strings.ToLower(s.Priority); slices.Contains([]string{"low", "high", "critical"}, priority) {
		e.Priority = cmp.Or(e.Priority, esg.Priority(priority))
	}
	if s.Minutes != nil && e.Minutes == nil {
		e.Minutes = new(esg.Minutes(*s.Minutes))
	}
}

// findRefused gives a refused step the event that does the same, whatever that expects.
func (table *eventTable) findRefused(steps []suite.Step) {
	deed := func(s suite.Step) text {
		t := textOf(s)
		return text{id: t.id, action: t.action}
	}
	if !slices.ContainsFunc(steps, func(s suite.Step) bool { return s.Refused }) {
		return
	}
	accepted := map[text]int{}
	for i, s := range slices.Backward(steps) {
		if table.of[i] >= 0 {
			accepted[deed(s)] = i
		}
	}
	for i, s := range steps {
		if same, ok := accepted[deed(s)]; ok && s.Refused {
			table.of[i], table.args[i] = table.of[same], table.args[same]
		}
	}
}

// name gives each event an id, and tells those of one name apart by their data or by what they expect.
func (table *eventTable) name() {
	uses := map[string]int{}
	for _, e := range table.events {
		uses[e.Name]++
	}
	ids := names.Set{esg.Entry: 1, esg.Exit: 1}
	for i := range table.events {
		e := &table.events[i]
		alone := uses[e.Name] == 1 || e.ID != ""
		e.ID = ids.Unique(cmp.Or(strings.ReplaceAll(e.ID, "/", "-"), idFor(e.Name)), "-")
		if !alone && e.Params == nil {
			if e.Name = shortened(e.Action, 120); e.Expect != "" {
				e.Name += " → " + shortened(e.Expect, 60)
			}
		}
		if e.Action == e.Name {
			e.Action = ""
		}
	}
}

// idFor makes an id of the first words of a name, so that a kept suite and an adapter can be read.
func idFor(name string) string {
	parts := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) })
	return cmp.Or(strings.TrimSuffix(shortened(strings.Join(parts[:min(len(parts), 6)], "-"), 60), "…"), "step")
}

func shortened(s string, most int) string {
	if runes := []rune(names.OneLine(s)); len(runes) > most {
		return string(runes[:most-1]) + "…"
	}
	return names.OneLine(s)
}
