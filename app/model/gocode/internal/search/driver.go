package search

import (
	"bufio"
	"context"
	"encoding/gob"
	"fmt"
	"go/constant"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"eventour/app/internal/child"
	"eventour/app/model/gocode/internal/instrument"
	"eventour/app/model/gocode/internal/probe"
	"eventour/app/model/gocode/internal/source"
)

const (
	// CallTime is how long one call may take.
	CallTime = 2 * time.Second
	// startTime is how long the packages may take to load.
	startTime  = 30 * time.Second
	driverTest = "TestEventourDriver"
)

// A Subject is one version of a package, compiled with a driver for some entries.
type Subject struct {
	Code   *instrument.Code
	binary string
}

// Build writes the subject's binary to path. The package's own tests are left out, so none of their code runs.
func Build(ctx context.Context, code *instrument.Code, entries []*Entry, path string) (*Subject, error) {
	pkg := code.Program.Roots[0]
	overlay := source.Overlay{}
	for _, name := range slices.Concat(pkg.TestGoFiles, pkg.XTestGoFiles) {
		overlay[filepath.Join(pkg.Dir, name)] = nil
	}
	overlay[filepath.Join(pkg.Dir, "eventour_driver_test.go")] = driverSource(code, entries)
	_, err := code.Build(ctx, pkg.Dir, path, overlay)
	return &Subject{code, path}, err
}

func driverSource(code *instrument.Code, entries []*Entry) []byte {
	pkg := code.Program.Roots[0].Types
	var funcs, constants, typeNames []string
	for _, e := range entries {
		for _, f := range e.Funcs() {
			value := f.Name()
			if f.Signature().Recv() != nil {
				value = fmt.Sprintf("(*%s).%s", e.Receiver.Obj().Name(), f.Name())
			}
			funcs = append(funcs, fmt.Sprintf("%q: %s", source.FuncName(f), value))
		}
	}
	for _, c := range Constants(pkg) {
		if c.Val().Kind() != constant.Complex {
			constants = append(constants, fmt.Sprintf("%q: %[1]s", c.Name()))
		}
	}
	for _, name := range pkg.Scope().Names() {
		if _, ok := pkg.Scope().Lookup(name).(*types.TypeName); ok {
			typeNames = append(typeNames, fmt.Sprintf("%q", name))
		}
	}
	slices.Sort(funcs)
	return fmt.Appendf(nil, `package %s

import (
	_eventourTesting "testing"

	_eventour %q
)

type _eventourLocal struct{}

func %s(t *_eventourTesting.T) {
	driver := _eventour.Driver{Local: _eventourLocal{}, Funcs: _eventour.Table{%s}, Constants: _eventour.Table{%s}, Types: []string{%s}}
	t.Fatal(driver.Serve())
}
`, pkg.Name(), code.ProbePath, driverTest, strings.Join(slices.Compact(funcs), ", "), strings.Join(constants, ", "), strings.Join(typeNames, ", "))
}

// A driver is the process of a subject, in an empty folder. It starts at the first call, and again after each crash.
type driver struct {
	binary string

	folder  string
	process *child.Process
	encoder *gob.Encoder
	decoder *gob.Decoder
	stderr  *crashLog
}

func (d *driver) start(ctx context.Context) (err error) {
	if d.folder, err = os.MkdirTemp("", "eventour-search-"); err != nil {
		return err
	}
	cmd := exec.Command(d.binary, "-test.run=^"+driverTest+"$")
	cmd.Dir, d.stderr = d.folder, &crashLog{}
	cmd.Env = append(cmd.Environ(), "HOME="+d.folder, "TMPDIR="+d.folder, "GOTRACEBACK=single", "GOMAXPROCS=1")
	if d.process, err = child.Start(cmd, d.stderr); err != nil {
		d.stop()
		return err
	}
	limited, cancel := context.WithTimeout(ctx, startTime)
	defer cancel()
	defer context.AfterFunc(limited, d.process.Kill)()
	out := bufio.NewReader(d.process.Out)
	for line := ""; line != probe.Ready; {
		if line, err = out.ReadString('\n'); err != nil {
			d.stop()
			return fmt.Errorf("its package does not load in an empty folder: %s", d.stderr.cause())
		}
	}
	d.encoder, d.decoder = gob.NewEncoder(d.process.In), gob.NewDecoder(out)
	return nil
}

func (d *driver) stop() {
	if d.process != nil {
		d.process.Kill()
	}
	_ = os.RemoveAll(d.folder)
	d.process, d.folder = nil, ""
}

// call fails only if the process cannot be started.
func (d *driver) call(ctx context.Context, q probe.Request) (r probe.Response, err error) {
	if d.process == nil {
		if err := d.start(ctx); err != nil {
			return r, err
		}
	}
	timer := time.AfterFunc(CallTime, d.process.Kill)
	if err = d.encoder.Encode(q); err == nil {
		err = d.decoder.Decode(&r)
	}
	if inTime := timer.Stop(); !inTime {
		d.stop()
		return probe.Response{End: probe.TimedOut}, nil
	}
	if err == nil {
		return r, nil
	}
	process := d.process
	process.Await(time.Second)
	d.stop()
	if r = (probe.Response{End: probe.Crashed, Message: d.stderr.cause()}); strings.Contains(r.Message, probe.OutOfSteps) {
		r.End = probe.Exhausted // in a goroutine of its own
	} else if strings.Contains(r.Message, "out of memory") || strings.Contains(r.Message, "cannot allocate memory") {
		r.Message = "out of memory" // the run time has many words for it
	} else if r.Message == "" {
		r.Message = process.Outcome()
	}
	return r, nil
}

// crashLog keeps the line in which the run time says why a process ends.
type crashLog struct {
	mu   sync.Mutex
	line string
}

func (w *crashLog) Write(data []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	// The run time writes a line in several pieces.
	text := string(data)
	for _, start := range []string{"fatal error: ", "panic: "} {
		if i := strings.Index(text, start); w.line == "" && i >= 0 {
			w.line, text = start, text[i+len(start):]
		}
	}
	if w.line != "" && len(w.line) < 300 {
		w.line += text[:min(len(text), 300)]
	}
	return len(data), nil
}

func (w *crashLog) cause() string {
	w.mu.Lock()
	defer w.mu.Unlock()
	line, _, _ := strings.Cut(w.line, "\n")
	return line
}
