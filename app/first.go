package app

import (
	"fmt"

	"eventour/app/internal/words"
	"eventour/prioritize/suite"
)

// First returns the first n tests of [Analysis.Best], with a guarantee that says they are only a part.
// For an n of 0, or of all the tests or more, it returns the whole suite.
func (a *Analysis) First(n int) *suite.Suite {
	s := a.Best()
	if n <= 0 || n >= len(s.Tests) {
		return s
	}
	part := *s
	part.Tests = s.Tests[:n:n]
	if part.Guarantee = fmt.Sprintf("The first %s of %s.", words.Number(n), words.Count(len(s.Tests), "test")); s.Guarantee != "" {
		part.Guarantee += " All of them together: " + s.Guarantee
	}
	return &part
}
