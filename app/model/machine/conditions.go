package machine

import (
	"fmt"

	"eventour/app/internal/words"
	"eventour/app/model"
	"eventour/xmachine"
)

func conditionsOf(compiled *xmachine.Model, s *xmachine.Suite, o xmachine.Options) []model.Condition {
	if o.Method == xmachine.Tour {
		return []model.Condition{{Standing: model.Unmet, Text: "A tour does not check which state a transition leads to. For a guarantee, choose another method."}}
	}
	list := dataConditions(s.Data)
	check := func(holds bool, met, unmet string) {
		if holds {
			list = append(list, model.Condition{Standing: model.Met, Text: met})
		} else {
			list = append(list, model.Condition{Standing: model.Unmet, Text: unmet})
		}
	}
	assume := func(text string) { list = append(list, model.Condition{Standing: model.Assumed, Text: text}) }
	check(len(s.Unseparated) == 0, "W tells all states apart.", "The given W does not tell all states apart. Clear it in the options.")
	remedy := "Choose the full cover in the options."
	if s.NoRefusals {
		remedy = "If the system refuses the rest, ask for refusals in the options."
	}
	check(!o.DefinedOnly && !s.NoRefusals, "Each state is also tried with what it has no transition for.",
		"Only drawn transitions are tried, so an extra one may go unnoticed. "+remedy)
	if !compiled.Mealy() {
		check(len(s.Gaps) == 0, "Inputs were found for every sequence of functions.",
			"Guards keep some sequences of functions from being driven. The suite's gaps list them, except those that a thorough suite makes up for.")
		check(len(s.Confused) == 0, "At each step, the answer shows which function fired.",
			"Some functions answer alike. Give them different outputs or results.")
		assume("Each function of the system is correct on its own: its guard, answer and updates.")
	} else if takesArguments(compiled.Machine()) {
		assume("The system treats other arguments as it does those that the tests use.")
	}
	assume(fmt.Sprintf("The system has at most %s. To allow for more, add extra states in the options.", words.Count(s.States+o.ExtraStates, "state")))
	assume("The system can be reset, and always answers the same inputs alike.")
	return list
}
