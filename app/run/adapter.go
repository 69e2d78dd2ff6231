package run

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"strings"
	"time"

	"eventour/app/run/internal/child"
)

const (
	// cleanUpTime is how long an adapter may take to end once its input is closed.
	cleanUpTime = 3 * time.Second
	// stopTime is the same after a cancellation.
	stopTime = 50 * time.Millisecond
	// exitTime is how long an adapter that has stopped talking may take to give its exit status.
	exitTime = time.Second
)

// An adapter is one start of the tester's program. After an error it must be killed.
type adapter struct {
	process *child.Process
	encoder *json.Encoder
	answers *bufio.Reader
	// watchdog kills the process when an answer is late, which unblocks a read or a write on every system.
	watchdog *time.Timer
	forget   func() bool
}

func startAdapter(ctx context.Context, o *Options) (*adapter, error) {
	p, err := child.Start(o.Command, o.Dir, o.Log)
	if err != nil {
		return nil, startError(o, err)
	}
	a := &adapter{process: p, encoder: json.NewEncoder(p.In), answers: bufio.NewReaderSize(p.Out, maxLine),
		watchdog: time.AfterFunc(o.StartTimeout, p.Kill), forget: context.AfterFunc(ctx, func() { p.Stop(stopTime) })}
	a.watchdog.Stop()
	a.encoder.SetEscapeHTML(false)
	return a, nil
}

func startError(o *Options, err error) error {
	advice := ""
	switch _, dirErr := os.Stat(o.Dir); {
	case o.Dir != "" && dirErr != nil:
		advice = "; check the folder that it runs in"
	case errors.Is(err, exec.ErrNotFound), errors.Is(err, fs.ErrNotExist):
		advice = "; check its name, or give its whole path"
	case errors.Is(err, fs.ErrPermission):
		advice = "; make it executable, or name its interpreter first, as in python3 adapter.py"
	}
	return fmt.Errorf("the adapter %q cannot be started: %w%s", o.Command[0], err, advice)
}

// ask sends one line and waits for one. It never sends ahead, since no step may reach the system after a failed one.
func (a *adapter) ask(q question, timeout time.Duration) (reply, error) {
	a.watchdog.Reset(timeout)
	var line []byte
	err := a.encoder.Encode(q)
	for err == nil && len(line) == 0 {
		line, err = a.answers.ReadSlice('\n')
		line = trimLine(line)
	}
	switch late := !a.watchdog.Stop(); {
	case late && len(line) > 0 && err != nil:
		return reply{}, fmt.Errorf("the adapter wrote %s and no line break within %v; end each answer with one", excerpt(line), timeout)
	case late:
		return reply{}, fmt.Errorf("the adapter gave no answer within %v; it must flush its output after each answer, "+
			"or may need a longer timeout", timeout)
	case errors.Is(err, bufio.ErrBufferFull):
		return reply{}, fmt.Errorf("the adapter wrote a line longer than the limit of %d MB; "+
			"anything but answers belongs on standard error", maxLine>>20)
	case err != nil:
		return reply{}, a.ended()
	}
	r, err := parseReply(line, q)
	if more, _ := a.answers.Peek(a.answers.Buffered()); err == nil && len(trimLine(more)) > 0 {
		err = fmt.Errorf("the adapter wrote %s after its answer; it must write exactly one line for each that it reads",
			excerpt(trimLine(more)))
	}
	return r, err
}

func (a *adapter) ended() error {
	if !a.process.Await(exitTime) {
		return errors.New("the adapter closed its standard input or output")
	}
	return fmt.Errorf("the adapter ended without answering (%s)", a.process.Outcome())
}

// kill ends an adapter that has misbehaved, and adds the end of its standard error to the cause.
func (a *adapter) kill(cause error) string {
	a.forget()
	a.process.Kill()
	const shown = 8
	lines := strings.Split(strings.ReplaceAll(a.process.LastWords(), "\r\n", "\n"), "\n")
	if words := strings.Join(lines[max(0, len(lines)-shown):], "\n"); words != "" {
		return cause.Error() + ". Its standard error ends:\n" + words
	}
	return cause.Error()
}

// stop lets the adapter clean up and end.
func (a *adapter) stop() {
	a.process.Stop(cleanUpTime)
	a.forget()
}
