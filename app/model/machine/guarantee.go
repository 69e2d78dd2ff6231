package machine

import (
	"fmt"
	"slices"
	"strings"

	"eventour/app/internal/words"
	"eventour/app/model"
	"eventour/xmachine"
)

// guarantee says what so many tests and steps show, among which are those of s.
func guarantee(compiled *xmachine.Model, s *xmachine.Suite, o xmachine.Options, tests, steps int) string {
	size := model.Size(tests, steps)
	if tests == 0 {
		return size + ": no transition was found to fire, so nothing is tested."
	}
	transitions := share(s.Transitions-len(s.Unfired), s.Transitions, "transition")
	if s.Data != nil {
		return thoroughGuarantee(compiled, s, o, size+", firing "+transitions+".")
	} else if o.Method == xmachine.Tour {
		return size + ", " + tourGuarantee(compiled, s, o, transitions)
	}
	if reasons := shortfalls(s, o); len(reasons) > 0 {
		return fmt.Sprintf("%s, firing %s. A system that passes may still differ from the machine: %s.", size, transitions, strings.Join(reasons, "; "))
	}
	guarantee := size + ". " + completeness(compiled, s, o)
	if compiled.Mealy() && takesArguments(compiled.Machine()) {
		return guarantee + ", for the arguments that the tests use."
	}
	return guarantee + "."
}

func tourGuarantee(compiled *xmachine.Model, s *xmachine.Suite, o xmachine.Options, transitions string) string {
	switch bounded := o.MaxLength > 0 && s.Least > o.MaxLength; {
	case s.Least == 0:
		return fmt.Sprintf("firing %s.", transitions)
	case s.Length == s.Least:
		return fmt.Sprintf("the fewest that fire %s.", transitions)
	case bounded && compiled.Mealy():
		return fmt.Sprintf("firing %s in tests of at most %s, or more where the machine needs it; tests of any length would take %s.",
			transitions, words.Count(o.MaxLength, "step"), words.Number(s.Least))
	case bounded:
		return fmt.Sprintf("firing %s in tests of at most %s, or more where the machine needs it; without that bound and the guards it would take %s.",
			transitions, words.Count(o.MaxLength, "step"), words.Number(s.Least))
	}
	return fmt.Sprintf("firing %s with the detours that guards need; without guards it would take %s.", transitions, words.Number(s.Least))
}

func takesArguments(m *xmachine.Machine) bool {
	return slices.ContainsFunc(m.Inputs, func(in xmachine.Input) bool { return len(in.Params) > 0 })
}

// completeness states the guarantee of a complete suite that has no shortfalls.
func completeness(compiled *xmachine.Model, s *xmachine.Suite, o xmachine.Options) string {
	system := "correct functions and "
	if compiled.Mealy() && s.Data == nil {
		system = ""
	}
	return fmt.Sprintf("Any system with %sat most %s that passes them behaves as the machine does", system, words.Count(s.States+o.ExtraStates, "state"))
}

// share writes "all 8 transitions" or "7 of the 8 transitions".
func share(part, whole int, noun string) string {
	if part == whole && whole == 1 {
		return "the one " + noun
	} else if part == whole && whole == 2 {
		return "both " + noun + "s"
	} else if part == whole {
		return "all " + words.Count(whole, noun)
	}
	return words.Number(part) + " of the " + words.Count(whole, noun)
}

// shortfalls lists the reasons why a suite lacks the full guarantee.
func shortfalls(s *xmachine.Suite, o xmachine.Options) []string {
	var reasons []string
	undriven := 0
	for _, gap := range s.Gaps {
		undriven += gap.Sequences
	}
	if undriven > 0 {
		reasons = append(reasons, share(undriven, s.Sequences, "function sequence")+" could not be driven")
	}
	if len(s.Confused) > 0 {
		reasons = append(reasons, "some functions answer alike")
	}
	if len(s.Unseparated) > 0 {
		reasons = append(reasons, "the given W does not tell all states apart")
	}
	if o.DefinedOnly {
		reasons = append(reasons, "the cover follows only drawn transitions, so an extra one may go unnoticed")
	}
	if s.NoRefusals {
		reasons = append(reasons, "no step must be refused, so an extra transition may go unnoticed")
	}
	return reasons
}

// gapsOf lists what the suite should have tested and could not, the gravest first.
func gapsOf(m *xmachine.Machine, s *xmachine.Suite) []string {
	var gaps []string
	labels := stateLabels(m)
	for _, u := range s.Unfired {
		t, format := m.Transitions[u.Transition], "No inputs were found that fire %q from %q to %q; the search was cut short."
		if u.Proved {
			format = "The transition %q from %q to %q can never fire."
		}
		gaps = append(gaps, fmt.Sprintf(format, t.Function, labels[t.From], labels[t.To]))
	}
	for _, ids := range s.Unseparated {
		names := make([]string, len(ids))
		for i, id := range ids {
			names[i] = fmt.Sprintf("%q", labels[id])
		}
		gaps = append(gaps, "The given W does not tell these states apart: "+strings.Join(names, ", ")+".")
	}
	for _, pair := range s.Confused {
		gaps = append(gaps, fmt.Sprintf("The tests cannot always tell %q from %q, which answer alike.", pair[0], pair[1]))
	}
	gaps = append(gaps, dataGaps(s.Data)...)
	for _, gap := range s.Gaps {
		// A thorough suite makes up for a sequence that the machine itself rules out, by checking each state.
		if gap.Proved && s.Data != nil {
			continue
		}
		text := "No inputs were found that drive "
		if gap.Proved {
			text = "No inputs can drive "
		}
		if text += strings.Join(gap.Functions, " → "); gap.Sequences > 1 {
			text += ", which begins " + words.Count(gap.Sequences, "sequence")
		}
		if gap.Detour {
			text += "; " + gap.Functions[len(gap.Functions)-1] + " is tried in that state after a detour"
		}
		gaps = append(gaps, text+".")
	}
	return gaps
}
