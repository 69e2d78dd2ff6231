// Package testbin runs the tests of a compiled Go test binary, one in each process.
package testbin

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"time"

	"eventour/app/internal/child"
	"eventour/prioritize/suite"
)

// DefaultTimeout is how long a test may take unless it is given another time. It is that of go test.
const DefaultTimeout = 10 * time.Minute

const (
	// grace lets a test that has timed out print its stacks before it is killed.
	grace = 2 * time.Second
	// maxMessage is how much of a test's output its result keeps.
	maxMessage = 4000
	// marker starts the lines that package testing writes itself, under -test.v=test2json.
	marker = "\x16"
)

// A Binary is the compiled tests of the package in Dir.
type Binary struct{ Path, Dir string }

// PathIn returns a path for the n-th binary in a folder.
func PathIn(folder string, n int) string {
	path := filepath.Join(folder, strconv.Itoa(n)+".test")
	if runtime.GOOS == "windows" {
		path += ".exe"
	}
	return path
}

// Options add to the command of a test. All may be zero.
type Options struct {
	Timeout    time.Duration
	Env, Flags []string
	// Log gets all that the test prints.
	Log io.Writer
}

// Run runs the named test in the package's folder, as go test does. Its only error is ctx's.
func (b Binary) Run(ctx context.Context, name string, o Options) (suite.Result, error) {
	timeout := cmp.Or(o.Timeout, DefaultTimeout)
	cmd := exec.Command(b.Path, append([]string{"-test.run=^" + regexp.QuoteMeta(name) + "$", "-test.v=test2json", "-test.paniconexit0",
		"-test.timeout=" + timeout.String()}, o.Flags...)...)
	cmd.Dir = b.Dir
	cmd.Env = append(cmd.Environ(), o.Env...)
	out := &transcript{name: name, log: cmp.Or(o.Log, io.Discard)}
	began := time.Now()
	process, err := child.Start(cmd, out)
	if err != nil {
		return suite.Result{Status: suite.Error, Message: "the tests cannot be started: " + err.Error()}, ctx.Err()
	}
	defer process.Kill()
	limited, cancel := context.WithTimeout(ctx, timeout+grace)
	defer cancel()
	defer context.AfterFunc(limited, process.Kill)()
	_ = process.In.Close() // a test that reads its input finds it empty
	out.read(process.Out)
	<-process.Done
	result := out.result(process)
	if result.Status != suite.Passed && time.Since(began) >= timeout {
		result.Status, result.Message = suite.Error, fmt.Sprintf("it did not end within %s", timeout)
	}
	result.Seconds = float64(max(time.Since(began).Microseconds(), 1)) / 1e6
	return result, ctx.Err()
}

// A transcript gathers what a test prints. Write takes its standard error.
type transcript struct {
	name string

	mu              sync.Mutex
	log             io.Writer
	printed, stderr strings.Builder
	// failures has what the subtests that failed had printed, and since what each has printed that has not ended.
	failures strings.Builder
	since    map[string]string
	current  string

	started, passed, skipped, failed bool
}

func (t *transcript) Write(data []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	keep(&t.stderr, string(data))
	return t.log.Write(data)
}

func keep(b *strings.Builder, text string) { b.WriteString(text[:min(len(text), maxMessage-b.Len())]) }

func (t *transcript) read(r io.Reader) {
	t.since = map[string]string{}
	for lines := bufio.NewReader(r); ; {
		// A line that is too long comes in pieces, which does no harm.
		line, err := lines.ReadSlice('\n')
		text, framing, framed := strings.Cut(string(line), marker)
		t.mu.Lock()
		_, _ = io.WriteString(t.log, text+framing) // a log that fails must not stop the test
		t.mu.Unlock()
		if len(t.since[t.current]) < maxMessage {
			t.since[t.current] += text
		}
		if keep(&t.printed, text); framed {
			t.frame(strings.Fields(framing))
		}
		if err != nil && err != bufio.ErrBufferFull { //nolint:errorlint // it is never wrapped
			return
		}
	}
}

// frame takes the words of a line such as "=== RUN TestA/b" or "--- FAIL: TestA (0.00s)".
func (t *transcript) frame(words []string) {
	if len(words) < 3 {
		return
	}
	verb, name := words[1], words[2]
	if words[0] == "===" {
		t.started, t.current = true, name
		return
	}
	if text := strings.TrimSpace(t.since[name]); verb == "FAIL:" && name != t.name {
		keep(&t.failures, strings.TrimSuffix(name+": "+text, ": ")+"\n")
	}
	if name != t.name {
		delete(t.since, name)
		return
	}
	t.passed, t.skipped, t.failed = t.passed || verb == "PASS:", t.skipped || verb == "SKIP:", t.failed || verb == "FAIL:"
}

func (t *transcript) result(process *child.Process) suite.Result {
	t.mu.Lock()
	defer t.mu.Unlock()
	message := func(parts ...string) string {
		var lines []string
		for line := range strings.Lines(strings.Join(parts, "\n")) {
			if line = strings.TrimSpace(line); line != "" && !strings.HasPrefix(line, "coverage: ") {
				lines = append(lines, line)
			}
		}
		text := strings.Join(lines, "\n")
		return strings.ToValidUTF8(text[:min(len(text), maxMessage)], "")
	}
	switch {
	case t.failed:
		return suite.Result{Status: suite.Failed, Message: cmp.Or(message(t.failures.String(), t.since[t.name], t.stderr.String()), "it failed without a message")}
	case !process.Succeeded() && t.started:
		return suite.Result{Status: suite.Failed, Message: message("the test binary ended with "+process.Outcome(), t.stderr.String(), t.printed.String())}
	case !process.Succeeded():
		return suite.Result{Status: suite.Error, Message: message("before the test started, the test binary ended with "+process.Outcome(), t.stderr.String(), t.printed.String())}
	case t.passed:
		return suite.Result{Status: suite.Passed}
	case t.skipped:
		return suite.Result{Status: suite.Skipped, Message: message(t.since[t.name])}
	case t.started:
		return suite.Result{Status: suite.Error, Message: "the test binary ended before the test did"}
	}
	return suite.Result{Status: suite.Skipped, Message: message("not run: the test binary did not start it", t.printed.String(), t.stderr.String())}
}
