package graph

import (
	"fmt"
	"slices"
	"strings"

	"eventour/app/internal/words"
	"eventour/esg"
)

// ruledGoal says what a suite covers under rules, given what it would without.
func ruledGoal(goal string, s *esg.Suite, o esg.Options) string {
	c := s.Ruled
	if o.Length == 0 || o.Length == 2 {
		goal += " of events"
	}
	if o.Layered && o.Length <= 2 {
		goal += " within each graph"
	}
	parts := []string{goal + " that the rules allow"}
	if slices.ContainsFunc(c.Gaps, func(p esg.Problem) bool { return p.Unknown }) {
		parts[0] = strings.Replace(goal, "all ", "the ", 1) + " that the rules were found to allow"
	}
	if c.Rules > 0 {
		parts = append(parts, words.Count(c.Rules, "rule")+" of decision tables")
	}
	switch {
	case c.Strength == 1:
		parts = append(parts, "every allowed value")
	case c.Strength == 2:
		parts = append(parts, "every allowed pair of a step's values")
	case c.Strength > 2:
		parts = append(parts, fmt.Sprintf("every %d of a step's values that are allowed together", c.Strength))
	}
	if c.Boundaries > 0 {
		parts = append(parts, words.Count(c.Boundaries, "case")+" of conditions")
	}
	if c.Invalid > 0 {
		parts = append(parts, words.Count(c.Invalid, "invalid value"))
	}
	if last := len(parts) - 1; last > 0 {
		return strings.Join(parts[:last], ", ") + " and " + parts[last]
	}
	return parts[0]
}

// faultyGoal says what a faulty suite tries under rules.
func faultyGoal(s *esg.Suite) string {
	return words.Count(s.Covers, "faulty pair") + ", and " + words.Count(s.Ruled.Closed, "arc") + " while closed by a rule"
}

// ruledGuarantee follows the size of a suite made under rules.
func ruledGuarantee(goal string, s *esg.Suite, o esg.Options) string {
	switch goal = ruledGoal(goal, s, o); s.Least {
	case s.Steps:
		return "the fewest that cover " + goal + "."
	case 0:
		return "covering " + goal + "."
	}
	return fmt.Sprintf("covering %s; no such suite has fewer than %s.", goal, words.Count(s.Least, "step"))
}

// gaps lists what a suite should have covered and cannot.
func gaps(s *esg.Suite) (texts []string) {
	const most = 20
	if s.Ruled == nil {
		return nil
	}
	for i, p := range s.Ruled.Gaps {
		if i == most {
			return append(texts, fmt.Sprintf("And %s more, which checking the model lists.", words.Number(len(s.Ruled.Gaps)-most)))
		}
		texts = append(texts, p.Message)
	}
	return texts
}
