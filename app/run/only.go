package run

import (
	"errors"
	"fmt"
	"strings"

	"eventour/app/internal/words"
	"eventour/app/model"
	"eventour/prioritize/suite"
)

// Only returns the tests that a list such as "T1, T4, T10-T20" names, in any letter case and in the suite's order.
// An id or a range without a test is an error.
func Only(s *suite.Suite, list string) (*suite.Suite, error) {
	chosen := make([]bool, len(s.Tests))
	choose := func(wanted func(id string) bool) (found bool) {
		for i, t := range s.Tests {
			if wanted(t.ID) {
				chosen[i], found = true, true
			}
		}
		return found
	}
	chooseItem := func(item string) bool {
		from, to, _ := strings.Cut(strings.ToUpper(item), "-")
		first, last := model.TestNumber(from), model.TestNumber("T"+strings.TrimPrefix(to, "T"))
		return choose(func(id string) bool { return strings.EqualFold(id, item) }) ||
			first > 0 && choose(func(id string) bool { return first <= model.TestNumber(id) && model.TestNumber(id) <= last })
	}
	for item := range strings.SplitSeq(list, ",") {
		if chooseItem(strings.TrimSpace(item)) {
			continue
		}
		// An imported id may hold a space, so spaces part ids only where that is not one.
		for word := range strings.FieldsSeq(item) {
			if !chooseItem(word) {
				return nil, fmt.Errorf("the suite has no test %.60q", word)
			}
		}
	}
	var positions []int
	for i := range chosen {
		if chosen[i] {
			positions = append(positions, i)
		}
	}
	if positions == nil {
		return nil, errors.New("no test is named; give ids as in T1,T4,T10-T20")
	}
	part := s.Pick(positions)
	if len(positions) < len(s.Tests) {
		part.Guarantee = fmt.Sprintf("%s of %s were chosen, so the suite's guarantee does not hold for them.", words.Number(len(positions)), words.Count(len(s.Tests), "test"))
	}
	return part, nil
}
