package app

import (
	"fmt"
	"slices"

	"eventour/app/internal/words"
	"eventour/xmachine"
)

// A Standing says how far a [Condition] is known to hold.
type Standing string

// What is Met or Unmet was checked on the suite. What is Assumed is about the real system, and is the tester's to judge.
const (
	Met     Standing = "met"
	Unmet   Standing = "unmet"
	Assumed Standing = "assumed"
)

// A Condition is something that the guarantee of a machine's suite rests on.
type Condition struct {
	Standing Standing
	Text     string
}

// Conditions lists what the guarantee rests on. It is empty for a suite that is not a machine's.
func (a *Analysis) Conditions() []Condition {
	source, _ := a.source.(machineSource)
	return source.conditions
}

func machineConditions(model *xmachine.Model, s *xmachine.Suite, o xmachine.Options) []Condition {
	if o.Method == xmachine.Tour {
		return []Condition{{Unmet, "A tour does not check which state a transition leads to. For a guarantee, choose another method."}}
	}
	var list []Condition
	check := func(holds bool, met, unmet string) {
		if holds {
			list = append(list, Condition{Met, met})
		} else {
			list = append(list, Condition{Unmet, unmet})
		}
	}
	assume := func(text string) { list = append(list, Condition{Assumed, text}) }
	check(len(s.Unseparated) == 0, "W tells all states apart.", "The given W does not tell all states apart. Clear it in the options.")
	check(!o.DefinedOnly, "Each state is also tried with what it has no transition for.",
		"Only drawn transitions are tried, so an extra one may go unnoticed. Choose the full cover in the options.")
	if !model.Mealy() {
		check(len(s.Gaps) == 0, "Inputs were found for every sequence of functions.",
			"Guards keep some sequences of functions from being driven. They are listed with the suite's gaps.")
		check(len(s.Confused) == 0, "At each step, the answer shows which function fired.",
			"Some functions answer alike. Give them different outputs or results.")
		assume("Each function of the system is correct on its own: its guard, answer and updates.")
	} else if slices.ContainsFunc(model.Machine().Inputs, func(in xmachine.Input) bool { return len(in.Params) > 0 }) {
		assume("The system treats other arguments as it does those that the tests use.")
	}
	assume(fmt.Sprintf("The system has at most %s. To allow for more, add extra states in the options.", words.Count(s.States+o.ExtraStates, "state")))
	assume("The system can be reset, and always answers the same inputs alike.")
	return list
}
