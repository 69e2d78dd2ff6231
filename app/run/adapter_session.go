package run

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"eventour/prioritize/suite"
)

// Answers do not say which request they are for, so an extra one that comes late is taken for the next request's.
// Counting the answers when the adapter ends shows that for certain. Listening after a test usually shows it at once.
const (
	// minListen and maxListen bound the wait after a test, which is a little longer than its slowest step.
	minListen, maxListen = 10 * time.Millisecond, 250 * time.Millisecond
	// All the waits of a session take at most firstCredit, and the time of its tests divided by creditDivisor.
	firstCredit, creditDivisor = 300 * time.Millisecond, 10

	// To find the very step, the first test of a suspect adapter's next maxPacedStarts sessions waits stepPause after
	// each answer, and at most maxPauses in all.
	maxPacedStarts       = 10
	stepPause, maxPauses = 100 * time.Millisecond, 2 * time.Second
)

// An extraAnswers error says that a session had more answers than requests, so that any of its results may be wrong.
type extraAnswers struct {
	error
	count int
	// sent is how many steps of the last test had been sent.
	sent int
	// first is set if the session began before any extra answer had been seen, and so was not paced.
	first bool
}

// An adapterSession is one start of an adapter.
type adapterSession struct {
	adapter        *Adapter
	suite          *suite.Suite
	conn           *connection
	suspect, paced bool

	// tests counts those begun, and sent the steps of the latest.
	tests, sent int
	// slowest is the longest that any step has taken, and credit the time left for listening.
	slowest, credit time.Duration
}

func (a *adapterSession) Run(position int) (suite.Result, error) {
	a.tests, a.sent = a.tests+1, 0
	result, err := a.test(position)
	a.paced = false
	if err == nil {
		return result, nil
	}
	if a.conn.broken || a.tests == 1 && !a.suspect && !errors.As(err, new(extraLineError)) {
		// There is nothing to count, or no earlier test that the count could bear on.
		a.conn.kill()
		return result, a.conn.withLog(err)
	}
	a.conn.close(cleanUpTime + a.slowest)
	return result, a.counted(a.conn.withLog(err))
}

func (a *adapterSession) test(position int) (suite.Result, error) {
	var pause, took, slowest time.Duration
	if a.paced {
		pause = min(stepPause, maxPauses/time.Duration(1+len(a.suite.Tests[position].Steps)))
	}
	began := time.Now()
	err := a.reset()
	if a.tests > 1 {
		took = time.Since(began) // the first reset includes the adapter's start
	}
	if err == nil && a.paced {
		err = a.conn.listen(pause)
	}
	if err != nil {
		return suite.Result{}, fmt.Errorf("at the reset: %w", err)
	}
	result, err := runSteps(a.suite, position, func(q question) (reply, error) {
		began := time.Now()
		r, err := a.conn.ask(q, a.adapter.timeout())
		elapsed := time.Since(began)
		a.sent, took, slowest = a.sent+1, took+elapsed, max(slowest, elapsed)
		if err == nil && a.paced {
			err = a.conn.listen(pause)
		}
		return r, err
	})
	for i, attached := range result.Attachments {
		result.Attachments[i].Path = a.adapter.resolve(attached.Path)
	}
	result.Seconds, a.slowest = seconds(took), max(a.slowest, slowest)
	if err != nil {
		return result, err
	}
	a.credit += took / creditDivisor
	wait := min(max(minListen, slowest*5/4), maxListen)
	if wait > a.credit || a.adapter.simulated.Load() {
		return result, nil
	}
	a.credit -= wait
	if err := a.conn.listen(wait); err != nil {
		return suite.Result{Step: a.sent, Seconds: result.Seconds}, err
	}
	return result, nil
}

func (a *adapterSession) reset() error {
	timeout := a.adapter.timeout()
	if a.tests == 1 {
		timeout = a.adapter.startTimeout()
	}
	r, err := a.conn.ask(question{Reset: true}, timeout)
	if string(r.Simulated) == "true" {
		a.adapter.simulated.Store(true)
	}
	if err == nil && r.broken() {
		return errors.New(cmp.Or(r.Message, "the adapter could not reset the system"))
	}
	return err
}

func (a *adapterSession) Close() error {
	// An adapter that is an answer ahead still has a step to finish.
	a.conn.close(cleanUpTime + a.slowest)
	if a.conn.surplus == 0 {
		return nil
	}
	return a.counted(a.conn.withLog(extraLineError(a.conn.lastLine)))
}

// counted makes an error an [extraAnswers] if the closed connection has had any.
func (a *adapterSession) counted(err error) error {
	if a.conn.surplus == 0 {
		return err
	}
	a.adapter.suspect.Store(true)
	return &extraAnswers{error: err, count: a.conn.surplus, sent: a.sent, first: !a.suspect}
}
