package session

import (
	"context"
	"fmt"
	"log"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"eventour/app/task"
)

// progressInterval is the least time between two announcements of a job's progress.
const progressInterval = 100 * time.Millisecond

// closeWait bounds the wait for work that cannot be cancelled, such as a read from a stalled disk.
const closeWait = 10 * time.Second

// A Job is work in the background. The status line shows its progress, and offers Cancel.
type Job struct {
	Title   string
	Started time.Time

	s      *Session
	cancel context.CancelFunc

	mu          sync.Mutex
	stage       string
	done, total int
	announced   time.Time
}

// Go runs work on another goroutine, where it must not touch the session or a widget, and then done on the window's.
// Done gets whatever work returns, after Cancel too; a panic in work becomes its error.
func Go[T any](s *Session, title string, work func(context.Context, task.Progress) (T, error), done func(T, error)) *Job {
	ctx, cancel := context.WithCancel(context.Background())
	j := &Job{Title: title, Started: time.Now(), s: s, cancel: cancel}
	s.jobs = append(s.jobs, j)
	s.running.Go(func() {
		var result T
		var err error
		defer func() {
			if cause := recover(); cause != nil {
				log.Printf("%s: %v\n%s", title, cause, debug.Stack())
				err = fmt.Errorf("%s failed through a fault in Eventour: %v", title, cause)
			}
			s.Post(func() {
				if j.end() {
					done(result, err)
					s.announce(Working)
				}
			})
		}()
		s.Post(func() { s.announce(Working) })
		result, err = work(ctx, j.report)
	})
	return j
}

// end takes the job off the list, and reports whether it was still there.
func (j *Job) end() bool {
	j.cancel()
	before := len(j.s.jobs)
	j.s.jobs = slices.DeleteFunc(j.s.jobs, func(other *Job) bool { return other == j })
	return len(j.s.jobs) < before
}

// Cancel asks the work to stop. It does nothing to a nil or finished job.
func (j *Job) Cancel() {
	if j != nil {
		j.cancel()
	}
}

// Drop is Cancel for work that is superseded: its done is never called.
func (j *Job) Drop() {
	if j != nil && j.end() {
		// Later, since a job is often dropped in the middle of another change.
		j.s.running.Go(func() { j.s.Post(func() { j.s.announce(Working) }) })
	}
}

func (j *Job) report(stage string, done, total int) {
	j.mu.Lock()
	due := stage != j.stage || time.Since(j.announced) >= progressInterval
	if j.stage, j.done, j.total = stage, done, total; due {
		j.announced = time.Now()
	}
	j.mu.Unlock()
	if due {
		j.s.Post(func() { j.s.announce(Working) })
	}
}

// Progress returns what the work last reported.
func (j *Job) Progress() (stage string, done, total int) {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.stage, j.done, j.total
}

// Jobs lists the jobs under way, oldest first.
func (s *Session) Jobs() []*Job { return slices.Clone(s.jobs) }

// Close drops every job and waits for their work to end, so that no file is left half written and no adapter running.
func (s *Session) Close() {
	for _, j := range s.Jobs() {
		j.end()
	}
	ended := make(chan struct{})
	go func() {
		s.running.Wait()
		close(ended)
	}()
	select {
	case <-ended:
	case <-time.After(closeWait):
	}
}
