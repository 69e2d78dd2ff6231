package suite

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Call returns a machine step's input with its arguments, such as tset(minutes=5), an event with arguments in the
// words of its action, and any other step's name.
func (s Step) Call() string {
	if s.eventWithArgs() {
		return cmp.Or(s.Action, s.Name, s.ID)
	}
	if len(s.Args) == 0 {
		return cmp.Or(s.Input, s.Name, s.ID)
	}
	args := make([]string, 0, len(s.Args))
	for _, name := range slices.Sorted(maps.Keys(s.Args)) {
		args = append(args, name+"="+string(s.Args[name]))
	}
	return s.Input + "(" + strings.Join(args, ", ") + ")"
}

// eventWithArgs reports whether the step is a graph's whose action names all its values.
func (s Step) eventWithArgs() bool { return len(s.Args) > 0 && s.Input == "" }

// Instruction returns what a tester does in this step, and with what data.
func (s Step) Instruction() string {
	if s.Data == "" || s.eventWithArgs() && s.Action != "" {
		return cmp.Or(s.Action, s.Call())
	}
	return cmp.Or(s.Action, s.Call()) + " (data: " + s.Data + ")"
}

// Label names a step within a list of steps.
func (s Step) Label() string {
	if !s.eventWithArgs() {
		s.Action = ""
	}
	if s.Refused {
		return s.Instruction() + " (refused)"
	}
	return s.Instruction()
}

// Synopsis names a test by its first and last steps, as in "Browse to Pay, in 7 steps".
func (s *Suite) Synopsis(t Test) string {
	n := len(t.Steps)
	if n == 0 {
		return ""
	}
	first, last := s.Steps[t.Steps[0]].Label(), s.Steps[t.Steps[n-1]].Label()
	switch n {
	case 1:
		return first
	case 2:
		return first + ", then " + last
	}
	return fmt.Sprintf("%s to %s, in %d steps", first, last, n)
}

// Details returns what a tester must know before the first step, each with its label, as in "Priority: High".
func (t Test) Details() []string {
	var details []string
	for _, d := range [][2]string{{"Priority", t.Priority}, {"Preconditions", t.Preconditions}, {"Test data", t.Data}} {
		if d[1] != "" {
			details = append(details, d[0]+": "+d[1])
		}
	}
	return details
}

// Expected returns what a tester should see after this step; it is empty when the model does not say.
func (s Step) Expected() string {
	switch {
	case s.Refused:
		return "Refused"
	case s.Expect != "":
		return s.Expect
	}
	outputs := strings.Join(append([]string{s.Output}, s.Also...), " or ")
	switch {
	case len(s.Returns) == 0:
		return outputs
	case s.Partial && slices.Contains(s.Returns, '{'):
		return outputs + "(" + string(s.Returns) + "), perhaps with more fields"
	}
	return outputs + "(" + string(s.Returns) + ")"
}

// Requirements returns those that the test's accepted steps cover, sorted and each once.
func (s *Suite) Requirements(t Test) []string {
	var all []string
	for _, i := range t.Steps {
		if step := &s.Steps[i]; !step.Refused {
			all = append(all, step.Requirements...)
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// Kinds numbers the steps from 0 so that those differing only in their values have the same number: one for each
// event, transition or word, and another for its refusal.
func (s *Suite) Kinds() (of []int32, count int) {
	type kind struct {
		id, name, input, from, to string
		refused                   bool
	}
	numbers := map[kind]int32{}
	of = make([]int32, len(s.Steps))
	for i, step := range s.Steps {
		k := kind{step.ID, step.Name, step.Input, step.From, step.To, step.Refused}
		if _, ok := numbers[k]; !ok {
			numbers[k] = int32(len(numbers))
		}
		of[i] = numbers[k]
	}
	return of, len(numbers)
}

// EndsRefused reports whether the system must refuse the test's last step.
func (s *Suite) EndsRefused(t Test) bool {
	return len(t.Steps) > 0 && s.Steps[t.Steps[len(t.Steps)-1]].Refused
}
