package machine

import (
	"fmt"
	"slices"
	"strings"

	"eventour/app/internal/words"
	"eventour/app/model"
	"eventour/xmachine"
)

func guarantee(compiled *xmachine.Model, s *xmachine.Suite, o xmachine.Options) string {
	size := model.Size(s.Tests, s.Length)
	if s.Tests == 0 {
		return size + ": no transition was found to fire, so nothing is tested."
	}
	fired := map[int]bool{}
	for _, step := range s.Steps {
		if !step.Refused() {
			fired[step.Transition] = true
		}
	}
	transitions := share(len(fired), s.Transitions, "transition")
	if o.Method == xmachine.Tour {
		switch bounded := o.MaxLength > 0 && s.Least > o.MaxLength; {
		case s.Length == s.Least:
			return fmt.Sprintf("%s, the fewest that fire %s.", size, transitions)
		case bounded && compiled.Mealy():
			return fmt.Sprintf("%s, firing %s in tests of at most %s, or more where the machine needs it; tests of any length would take %s.",
				size, transitions, words.Count(o.MaxLength, "step"), words.Number(s.Least))
		case bounded:
			return fmt.Sprintf("%s, firing %s in tests of at most %s, or more where the machine needs it; without that bound and the guards it would take %s.",
				size, transitions, words.Count(o.MaxLength, "step"), words.Number(s.Least))
		}
		return fmt.Sprintf("%s, firing %s with the detours that guards need; without guards it would take %s.", size, transitions, words.Number(s.Least))
	}
	if reasons := shortfalls(s, o); len(reasons) > 0 {
		return fmt.Sprintf("%s, firing %s. A system that passes may still differ from the machine: %s.", size, transitions, strings.Join(reasons, "; "))
	}
	system := "correct functions and "
	if compiled.Mealy() {
		system = ""
	}
	guarantee := fmt.Sprintf("%s. Any system with %sat most %s that passes them behaves as the machine does", size, system, words.Count(s.States+o.ExtraStates, "state"))
	if compiled.Mealy() && slices.ContainsFunc(compiled.Machine().Inputs, func(in xmachine.Input) bool { return len(in.Params) > 0 }) {
		return guarantee + ", for the arguments that the tests use."
	}
	return guarantee + "."
}

// share writes "all 8 transitions" or "7 of the 8 transitions".
func share(part, whole int, noun string) string {
	if part == whole && whole == 1 {
		return "the one " + noun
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
	for _, gap := range s.Gaps {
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
