package run

import (
	"context"

	"eventour/app/model"
	"eventour/app/task"
	"eventour/prioritize/suite"
)

// Code is a [System] whose tests are programs that have been built, such as those of a Go package.
type Code struct{ model.Executable }

// CodeSource says in the history where the results of [Code] came from.
const CodeSource = "By the Go tests"

// Kind is [suite.Real].
func (Code) Kind() suite.System { return suite.Real }

// Start starts nothing, since each test is a process of its own.
func (c Code) Start(ctx context.Context, s *suite.Suite) (Session, error) {
	return codeSession{ctx, c.Executable, s}, nil
}

type codeSession struct {
	ctx        context.Context
	executable model.Executable
	suite      *suite.Suite
}

func (s codeSession) Run(position int) (suite.Result, error) {
	return s.executable.Run(s.ctx, s.suite.Tests[position])
}

func (codeSession) Close() error { return nil }

// Coverage builds the tests of s, runs each once, and returns what each covers, whether it passes or not.
func Coverage(ctx context.Context, code model.Runnable, s *suite.Suite, progress task.Progress) (covered [][]string, err error) {
	built, err := code.Build(ctx, s, model.BuildOptions{Cover: true}, progress)
	if err != nil {
		return nil, err
	}
	defer built.Close()
	if _, err := Run(ctx, Code{built}, s, Options{Progress: progress}); err != nil {
		return nil, err
	}
	for _, t := range s.Tests {
		covered = append(covered, built.Covered(t))
	}
	return covered, nil
}
