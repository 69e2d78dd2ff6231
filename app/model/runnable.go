package model

import (
	"context"
	"io"
	"time"

	"eventour/app/task"
	"eventour/prioritize/suite"
)

// A Runnable model's tests are programs, so they need no adapter.
type Runnable interface {
	// Build makes the tests of one of the model's suites ready to run.
	Build(ctx context.Context, s *suite.Suite, o BuildOptions, progress task.Progress) (Executable, error)
}

// BuildOptions say how the tests will be run. All may be zero.
type BuildOptions struct {
	// Timeout bounds each test.
	Timeout time.Duration
	// Cover gathers what each test covers.
	Cover bool
	// Log gets what the tests print, as it comes.
	Log io.Writer
}

// An Executable runs the tests that it was built for. Any goroutine may use it.
type Executable interface {
	// Run fails only when it is cancelled.
	Run(ctx context.Context, t suite.Test) (suite.Result, error)
	// Covered names what a test covered in its latest run, in words without spaces.
	Covered(t suite.Test) []string
	// Close removes what was built.
	Close()
}
