package run

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"eventour/app/internal/child"
	"eventour/prioritize/suite"
)

const (
	// cleanUpTime is how long an adapter may take to end once its input is closed.
	cleanUpTime = 3 * time.Second
	// stopTime is the same after a cancellation.
	stopTime = 50 * time.Millisecond
	// exitTime is how long an adapter that has stopped talking may take to give its exit status.
	exitTime = time.Second
	// maxSurplus ends the counting of extra answers from an adapter that floods.
	maxSurplus = 100
)

// A connection is the pipes to one start of an adapter.
type connection struct {
	process *child.Process
	// ended is called once the process is gone.
	ended   func()
	encoder *json.Encoder
	answers *bufio.Reader
	// watchdog kills the process when an answer is late, which unblocks a read or a write on every system.
	watchdog *time.Timer
	// unwatch stops watching the context.
	unwatch func() bool
	// surplus counts the lines beyond one for each request, and lastLine is the start of the last that close found.
	surplus  int
	lastLine string
	// broken is set when no further line can be read.
	broken bool
}

func connect(ctx context.Context, p *child.Process, ended func()) *connection {
	c := &connection{process: p, ended: ended, encoder: json.NewEncoder(p.In), answers: bufio.NewReaderSize(p.Out, maxLine),
		watchdog: time.AfterFunc(time.Hour, p.Kill), unwatch: context.AfterFunc(ctx, func() { p.Stop(stopTime) })}
	c.watchdog.Stop()
	c.encoder.SetEscapeHTML(false)
	return c
}

// ask sends one line and waits for one. It never sends ahead, since no step may reach the system after a failed one.
// A request is a single write, since some adapters take each read for a line.
func (c *connection) ask(q question, timeout time.Duration) (reply, error) {
	c.watchdog.Reset(timeout)
	var line []byte
	err := c.encoder.Encode(q)
	for err == nil && len(line) == 0 {
		line, err = c.answers.ReadSlice('\n')
		line = trimLine(line)
	}
	late := !c.watchdog.Stop()
	c.broken = late || err != nil
	switch {
	case late && len(line) > 0 && err != nil:
		return reply{}, fmt.Errorf("the adapter wrote %s and no line break within %v; end each answer with one", excerpt(line), timeout)
	case late:
		return reply{}, fmt.Errorf("the adapter gave no answer within %v; it must flush its output after each answer, "+
			"or may need a longer timeout", timeout)
	case errors.Is(err, bufio.ErrBufferFull):
		return reply{}, fmt.Errorf("the adapter wrote a line longer than the limit of %d MB; "+
			"anything but answers belongs on standard error", maxLine>>20)
	case err != nil && c.process.Await(exitTime):
		return reply{}, fmt.Errorf("the adapter ended without answering (%s)", c.process.Outcome())
	case err != nil:
		return reply{}, errors.New("the adapter closed its standard input or output")
	}
	r, err := parseReply(line, q)
	if err != nil {
		return r, err
	}
	return r, c.checkBuffer()
}

// checkBuffer takes a line that has been read beyond the answers as an error.
func (c *connection) checkBuffer() error {
	buffered, _ := c.answers.Peek(c.answers.Buffered())
	text := trimLine(buffered)
	if len(text) == 0 {
		_, _ = c.answers.Discard(len(buffered))
		return nil
	}
	line, _, _ := strings.Cut(string(text), "\n")
	if !isAnswer([]byte(line)) {
		c.surplus++ // close counts only answers
	}
	return extraLineError(excerpt([]byte(strings.TrimSpace(line))))
}

// An extraLineError is the start of a line that was not asked for.
type extraLineError string

func (e extraLineError) Error() string {
	return "the adapter wrote " + string(e) + " after its answer; it must write exactly one line for each that it reads"
}

// listen waits for a line that was not asked for. It does nothing where pipes have no deadlines, as on Windows.
func (c *connection) listen(wait time.Duration) error {
	if c.process.Out.SetReadDeadline(time.Now().Add(wait)) == nil {
		_, _ = c.answers.Peek(1) // the next request finds out if the adapter has ended
		_ = c.process.Out.SetReadDeadline(time.Time{})
	}
	return c.checkBuffer()
}

// close ends the adapter's input, and counts the answers that it still gives. Other lines, such as a test framework's
// summary, do no harm now.
func (c *connection) close(patience time.Duration) {
	deadline := time.Now().Add(patience)
	c.watchdog.Reset(patience)
	_ = c.process.In.Close()
	for c.surplus < maxSurplus {
		line, err := c.answers.ReadSlice('\n')
		if line = trimLine(line); isAnswer(line) {
			c.surplus++
			c.lastLine = excerpt(line)
		}
		if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
			c.process.Await(time.Until(deadline))
			break
		}
	}
	c.kill()
}

func (c *connection) kill() {
	c.watchdog.Stop()
	c.unwatch()
	c.process.Kill()
	c.ended()
}

// withLog adds the end of the adapter's standard error to an error.
func (c *connection) withLog(cause error) error {
	const shown = 8
	lines := strings.Split(strings.ReplaceAll(c.process.LastWords(), "\r\n", "\n"), "\n")
	log := strings.Join(lines[max(0, len(lines)-shown):], "\n")
	if log == "" {
		return cause
	}
	return fmt.Errorf("%w%s%s", cause, suite.LogIntroduction, log)
}
