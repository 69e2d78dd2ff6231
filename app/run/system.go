package run

import (
	"context"

	"eventour/prioritize/suite"
)

// A System is what tests are run against: an [Adapter], a [Model] or a person's [Manual] run.
type System interface {
	// Start opens a session for the tests of s. Several may be open at once, each used by one goroutine.
	// Cancelling ctx interrupts the session. For the tests of a model that can be walked, s may change between two tests.
	Start(ctx context.Context, s *suite.Suite) (Session, error)
	// Kind says what the results are evidence of. It is asked after a test, since an adapter tells only by its answers.
	Kind() suite.System
}

// A Session runs tests one after the other, each from a reset system.
type Session interface {
	// Run runs the test at a position of the suite, and stops at the first step that disagrees. [Run] fills in the
	// result's id, fingerprint and system. An error ends the session; the result then says how far the test came.
	Run(position int) (suite.Result, error)
	// Close ends a session that has had no error. Its own error is one of the last test.
	Close() error
}
