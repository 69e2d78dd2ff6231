package esg

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"eventour/xmachine/data"
	"eventour/xmachine/expr"
)

// A Step is what one step of a test tells a tester, in a model that is not [Model.Plain].
type Step struct {
	// Action holds all that the tester does, with the values, and is empty where that is just the event's name. Data
	// lists the values once more.
	Action, Data, Expect string
	// Args has a value for each parameter, and an answer for each condition that the tester arranges.
	Args map[string]data.Literal
	// Way tells the arcs that lead to the step, and from the last to the exit, from others between the same events.
	Way string
	// Variables are the values after the step, in the order of their declaration.
	Variables []expr.Value
}

func joinWays(in, out string) string {
	if out == "" {
		return in
	}
	return strings.TrimPrefix(in+"; then "+out, "; ")
}

// Steps puts a test into words. A compound event's action comes before that of its first step, and what it expects after
// what its last step does. The error is that of an update that fails.
func (m *Model) Steps(t Test) ([]Step, error) {
	return (&runner{Model: m}).steps(m.start(), t)
}

// steps puts a test into words that goes on from a reading.
func (r *runner) steps(after *reading, t Test) ([]Step, error) {
	m, steps := r.Model, make([]Step, len(t.Events))
	from, memory, rule := after.event, after.after, after.Rule
	// leave takes a way, and gives the step before it what the compound events that it leaves expect.
	leave := func(w *way, step *Step) {
		memory = r.travel(w, memory, rule, func(h *hop, at []expr.Value) {
			if e := h.source.event; e != nil && e.Refinement != "" {
				step.Expect, step.Variables = sentences(step.Expect, m.fillIn(e.Expect, h.source, nil, at, nil)), at[:m.layout.variables]
			}
		})
	}
	for k, v := range t.Events {
		c, s, step := t.Choices[k], m.sourceOf(v), &steps[k]
		refused := t.Faulty && k == len(t.Events)-1
		stay, label, before := 0, "", new(Step)
		if k > 0 {
			before = &steps[k-1]
		}
		if c.Way >= 0 {
			w := &m.allWays[c.Way]
			if leave(w, before); memory == nil {
				return nil, r.failure()
			}
			stay, label, step.Way = int(w.stay), w.label, w.name
		} else if from != m.entry() {
			stay = m.stays(from, v)
		}
		if k == len(t.Events)-1 && t.Exit >= 0 {
			label, step.Way = joinWays(label, m.allWays[t.Exit].label), joinWays(step.Way, m.allWays[t.Exit].name)
		}
		m.instruct(step, v, c, memory, stay, label)
		if !refused {
			if memory = r.perform(s, memory, c.Args); memory == nil {
				return nil, r.failure()
			}
			if step.Expect = m.fillIn(s.event.Expect, s, c.Args, memory, nil); !m.valid(memory) {
				i := s.Invalid(c.Args)
				step.Expect = fmt.Sprintf("The %s %s is not accepted", s.Params[i].Name.Name, c.Args[i])
			}
		}
		step.Variables, from, rule = memory[:m.layout.variables], v, c.Rule
	}
	if t.Exit >= 0 {
		if leave(&m.allWays[t.Exit], &steps[len(steps)-1]); memory == nil {
			return nil, r.failure()
		}
	}
	return steps, nil
}

func (r *runner) failure() error {
	if len(r.faults) == 0 {
		return errors.New("the test breaks a rule of the graph")
	}
	p := r.faults[0].problem()
	p.Severity, p.Remedy = Error, "Keep the values from there with a guard or a constraint."
	return &InvalidError{[]Problem{p}}
}

// instruct sets what the tester does in a step that stays inside so many compound events.
func (m *Model) instruct(step *Step, v int32, c Choice, memory []expr.Value, stay int, label string) {
	s := m.sourceOf(v)
	mentioned := make([]bool, len(s.Params))
	action := m.fillIn(s.event.Action, s, c.Args, memory, mentioned)
	var all, unmentioned, notes []string
	if len(s.Params)+len(s.conditions) > 0 {
		step.Args = map[string]data.Literal{}
	}
	for i, p := range s.Params {
		step.Args[p.Name.Name], all = data.Literal(c.Args[i].String()), append(all, p.Name.Name+": "+data.Word(c.Args[i]))
		if !mentioned[i] {
			unmentioned = append(unmentioned, p.Name.Name+" "+data.Word(c.Args[i]))
		}
	}
	if label != "" {
		notes = append(notes, label)
	}
	for k, answer := range s.arranged(c.Rule) {
		if condition := s.conditions[k]; answer != Either {
			text := condition.name + ": " + string(answer)
			if example := map[Answer]string{Yes: condition.Yes, No: condition.No}[answer]; example != "" {
				text += ", such as " + example
			}
			step.Args[condition.name], all, notes = data.Literal(strconv.FormatBool(answer == Yes)), append(all, text), append(notes, text)
		}
	}
	if unmentioned != nil {
		action = strings.TrimSuffix(cmp.Or(action, s.event.Label()), ".") + " with " + listed(unmentioned, "and")
	}
	if notes != nil {
		action = cmp.Or(action, s.event.Label()) + " (" + strings.Join(notes, "; ") + ")"
	}
	path := m.Path(v)
	for _, row := range slices.Backward(path[stay : len(path)-1]) {
		if outer := m.rows[row].Event.Action; !blank(outer) {
			action = sentences(m.fillIn(outer, &source{}, nil, memory, nil), cmp.Or(action, s.event.Label()))
		}
	}
	if len(step.Args) == 0 {
		step.Args = nil
	}
	step.Action, step.Data = action, strings.Join(all, "; ")
}

// fillIn puts the values of parameters and variables into a text. It marks the parameters that it names, unless mentioned is nil.
func (m *Model) fillIn(text string, s *source, args, memory []expr.Value, mentioned []bool) string {
	return data.Fill(text, func(name string) (string, bool) {
		if i := slices.IndexFunc(s.Params, func(p data.Domain) bool { return p.Name.Name == name }); i >= 0 {
			if mentioned != nil {
				mentioned[i] = true
			}
			return data.Word(args[i]), true
		}
		if v := m.layout.variable(name); v >= 0 {
			return data.Word(memory[v]), true
		}
		return "", false
	})
}

// sentences joins two texts, with a full stop between them unless the first ends in a mark. The same text is said once.
func sentences(first, second string) string {
	if blank(second) || oneLine(first) == oneLine(second) {
		return first
	}
	if first = strings.TrimSpace(first); first == "" {
		return second
	}
	if last, _ := utf8.DecodeLastRuneInString(first); !strings.ContainsRune(".!?:;。", last) {
		first += "."
	}
	return first + " " + second
}
