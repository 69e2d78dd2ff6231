// Package child starts a program with pipes, and ends it together with whatever it started.
package child

import (
	"cmp"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"sync"
	"time"
)

const (
	// tailSize is how much of a program's standard error is kept.
	tailSize = 2000
	// drainTime bounds the wait for the end of standard error, which a detached process may be holding open.
	drainTime = 100 * time.Millisecond
)

// A Process is a running program. Its methods may be called from any goroutine.
type Process struct {
	// In is the program's standard input, and Out its standard output.
	In, Out *os.File
	// Done is closed once the program has ended, and what it started has been killed.
	Done chan struct{}

	errOut *os.File
	cmd    *exec.Cmd

	mu sync.Mutex
	// family is nil once the program has ended, since its id may then be given to another.
	family *family
	tail   []byte
}

// Start runs a command, and copies its standard error to log.
func Start(cmd *exec.Cmd, log io.Writer) (*Process, error) {
	inR, inW, err1 := os.Pipe()
	outR, outW, err2 := os.Pipe()
	errR, errW, err3 := os.Pipe()
	defer closeAll(inR, outW, errW)
	p := &Process{In: inW, Out: outR, errOut: errR, Done: make(chan struct{}), cmd: cmd}
	cmd.Stdin, cmd.Stdout, cmd.Stderr = inR, outW, errW
	err := cmp.Or(err1, err2, err3)
	if err == nil {
		started := make(chan error)
		go p.supervise(started, log)
		err = <-started
	}
	if err != nil {
		closeAll(inW, outR, errR)
		return nil, err
	}
	return p, nil
}

func (p *Process) supervise(started chan<- error, log io.Writer) {
	// Linux kills the program when the thread that started it ends, so that thread must last.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	family, err := start(p.cmd)
	p.family = family
	if started <- err; err != nil {
		return
	}
	drained := make(chan struct{})
	go func() {
		defer close(drained)
		p.drain(log)
	}()
	_ = p.cmd.Wait() // The outcome is in ProcessState.
	p.mu.Lock()
	family.release()
	p.family = nil
	p.mu.Unlock()
	select {
	case <-drained:
	case <-time.After(drainTime):
	}
	closeAll(p.errOut)
	// Whoever reads Out gets what is left in it, but does not wait for a detached process to let go of it.
	_ = p.Out.SetReadDeadline(time.Now().Add(10 * drainTime))
	close(p.Done)
}

func (p *Process) drain(log io.Writer) {
	buffer := make([]byte, 32<<10)
	for {
		n, err := p.errOut.Read(buffer)
		if err != nil {
			return
		}
		p.mu.Lock()
		p.tail = append(p.tail, buffer[max(0, n-tailSize):n]...)
		p.tail = p.tail[max(0, len(p.tail)-tailSize):]
		p.mu.Unlock()
		_, _ = log.Write(buffer[:n]) // A log that fails must not stop the program.
	}
}

// Kill ends the program and what it started, makes reading and writing fail, and waits for [Process.Done].
func (p *Process) Kill() {
	p.mu.Lock()
	if p.family != nil {
		p.family.kill()
	}
	p.mu.Unlock()
	closeAll(p.In, p.Out)
	<-p.Done
}

// Stop closes the program's input, and kills it unless it ends within the given time.
func (p *Process) Stop(patience time.Duration) {
	closeAll(p.In)
	p.Await(patience)
	p.Kill()
}

// Await reports whether the program ends within the given time.
func (p *Process) Await(patience time.Duration) bool {
	select {
	case <-p.Done:
		return true
	case <-time.After(patience):
		return false
	}
}

// Outcome says how the program ended, such as "exit status 3". It needs [Process.Done].
func (p *Process) Outcome() string { return p.cmd.ProcessState.String() }

// Succeeded reports whether the program ended with status 0. It needs [Process.Done].
func (p *Process) Succeeded() bool { return p.cmd.ProcessState.Success() }

// LastWords returns the end of what the program wrote to standard error.
func (p *Process) LastWords() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return strings.TrimSpace(strings.ToValidUTF8(string(p.tail), ""))
}

// closeAll takes pipes that may be nil or closed already.
func closeAll(files ...*os.File) {
	for _, f := range files {
		_ = f.Close()
	}
}
