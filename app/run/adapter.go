package run

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"eventour/app/internal/child"
	"eventour/prioritize/suite"
)

// DefaultTimeout is how long an adapter may take over an answer, unless it is given another.
const DefaultTimeout = 30 * time.Second

// leastStartTimeout is what an adapter is allowed for its start by default, however short the timeout.
const leastStartTimeout = 10 * time.Second

// An Adapter is a [System] that the tester's own program drives. Only Command is needed. It serves one run.
type Adapter struct {
	// Command is the program and its arguments. No shell reads it; see [SplitCommand].
	Command []string
	// Dir is the folder that it runs in; by default, the current one.
	Dir string
	// Timeout bounds each answer. StartTimeout bounds the first after each start; by default it is the same, and at
	// least 10 seconds.
	Timeout, StartTimeout time.Duration
	// Log gets the program's standard error as it comes. An error's message holds the end of it in any case.
	Log io.Writer

	// jobs holds the numbers of the programs that are running.
	jobs      sync.Map
	logging   sync.Mutex
	simulated atomic.Bool
	// suspect is set once the program has given an extra answer, and suspectStarts counts its starts since.
	suspect       atomic.Bool
	suspectStarts atomic.Int64
}

// Kind is [suite.Real], unless the program has said that it is a simulator.
func (a *Adapter) Kind() suite.System {
	if a.simulated.Load() {
		return suite.Simulated
	}
	return suite.Real
}

// Start starts the program.
func (a *Adapter) Start(ctx context.Context, s *suite.Suite) (Session, error) {
	if len(a.Command) == 0 || a.Command[0] == "" {
		return nil, errNoCommand
	}
	if a.Timeout < 0 || a.StartTimeout < 0 {
		return nil, errors.New("the timeout is negative; give a time such as 30s")
	}
	job, release := a.takeJob()
	cmd := exec.Command(a.Command[0], a.Command[1:]...)
	cmd.Dir = a.Dir
	cmd.Env = append(cmd.Environ(), fmt.Sprint("EVENTOUR_JOB=", job))
	process, err := child.Start(cmd, child.SharedLog(&a.logging, cmp.Or(a.Log, io.Discard)))
	if err != nil {
		release()
		return nil, a.startError(err)
	}
	session := &adapterSession{adapter: a, suite: s, conn: connect(ctx, process, release), credit: firstCredit, suspect: a.suspect.Load()}
	session.paced = session.suspect && a.suspectStarts.Add(1) <= maxPacedStarts
	return session, nil
}

// takeJob returns the least number, from 1, that no running program has. It is taken until release is called.
func (a *Adapter) takeJob() (job int, release func()) {
	for taken := true; taken; _, taken = a.jobs.LoadOrStore(job, true) {
		job++
	}
	return job, sync.OnceFunc(func() { a.jobs.Delete(job) })
}

// resolve returns the full path of a file that the program has named.
func (a *Adapter) resolve(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	dir, _ := filepath.Abs(a.Dir) // without a working folder, the path stays as it is
	return filepath.Join(dir, path)
}

func (a *Adapter) timeout() time.Duration { return cmp.Or(a.Timeout, DefaultTimeout) }

func (a *Adapter) startTimeout() time.Duration {
	return cmp.Or(a.StartTimeout, max(a.timeout(), leastStartTimeout))
}

func (a *Adapter) startError(err error) error {
	advice := ""
	switch _, dirErr := os.Stat(a.Dir); {
	case a.Dir != "" && dirErr != nil:
		advice = "; check the folder that it runs in"
	case errors.Is(err, exec.ErrNotFound), errors.Is(err, fs.ErrNotExist):
		advice = "; check its name, or give its whole path"
	case errors.Is(err, fs.ErrPermission):
		advice = "; make it executable, or name its interpreter first, as in python3 adapter.py"
	}
	return fmt.Errorf("the adapter %q cannot be started: %w%s", a.Command[0], err, advice)
}
