package model

import "eventour/prioritize/suite"

// A Stateful model can show its variables while a test is stepped through.
type Stateful interface {
	// Variables returns their names, and their values as JSON text at the start and after each step of a test of one of
	// the model's suites. Both are nil where there are none.
	Variables(s *suite.Suite, t suite.Test) (names []string, values [][]string)
}
