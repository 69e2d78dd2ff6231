//go:build linux

// Package windowtest drives the real window with xdotool, on an X server of the test's own.
//
//	w := windowtest.NewDesktop(t).Start(windowtest.Args{Example: "shop"})
//	w.Click("Attributes")
//	w.Key("ctrl+e")
//	w.WaitFor("Export suite")
//
// The window takes input in order, so a test waits only where it needs something to be on the screen or on disk.
// No wait is for a fixed time.
package windowtest

import (
	"bufio"
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// patience is long, because it runs out only when a test fails.
const patience = 2 * time.Minute

// A Desktop is a screen of 1280x800 and a home folder, on which the application can be started again and again.
type Desktop struct {
	// Home is the user's folder, and the application's working one.
	Home string

	t   testing.TB
	env []string
}

// NewDesktop starts Xvfb, and skips the test if that or xdotool is missing.
func NewDesktop(t testing.TB) *Desktop {
	t.Helper()
	for _, program := range []string{"Xvfb", "xdotool"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skipf("%s is not installed; make test installs it", program)
		}
	}
	d := &Desktop{Home: t.TempDir(), t: t}
	// With -displayfd the server picks a free display, and prints its number when it is ready.
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp", "-noreset")
	out, err := server.StdoutPipe()
	d.must(err)
	d.launch(server, syscall.SIGTERM)
	display, err := bufio.NewReader(out).ReadString('\n')
	d.must(err)
	d.env = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + d.Home, "DISPLAY=:" + strings.TrimSpace(display), "LANG=C.UTF-8", "FYNE_SCALE=1",
		"FYNE_DISABLE_DPI_DETECTION=1", "DBUS_SESSION_BUS_ADDRESS=unix:path=" + d.File("no-bus"),
	}
	return d
}

// File returns the path of a file in the home folder.
func (d *Desktop) File(name string) string { return filepath.Join(d.Home, name) }

func (d *Desktop) must(err error) {
	d.t.Helper()
	if err != nil {
		d.t.Fatal(err)
	}
}

// launch starts a process that gets the signal when the test ends, and returns a channel that is closed when it has gone.
func (d *Desktop) launch(cmd *exec.Cmd, stop syscall.Signal) <-chan struct{} {
	d.t.Helper()
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: stop}
	d.must(cmd.Start())
	gone := make(chan struct{})
	go func() {
		_ = cmd.Wait() // a test that cares reads ProcessState
		close(gone)
	}()
	d.t.Cleanup(func() {
		_ = cmd.Process.Signal(stop) // fails only if it has ended
		<-gone
	})
	return gone
}

func (d *Desktop) run(program string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Env = d.env
	out, err := cmd.CombinedOutput()
	return strings.TrimSpace(string(out)), err
}

func (d *Desktop) xdotool(args ...string) string {
	d.t.Helper()
	out, err := d.run("xdotool", args...)
	if err != nil {
		d.t.Fatalf("xdotool %q: %v\n%s", args, err, out)
	}
	return out
}

// Start starts the application, and returns once its window has the focus. The package needs [Main].
func (d *Desktop) Start(args Args) *Window {
	d.t.Helper()
	self, err := os.Executable()
	d.must(err)
	encoded, err := json.Marshal(args)
	d.must(err)
	w := &Window{Desktop: d, cmd: exec.Command(self)}
	w.cmd.Dir, w.cmd.Env, w.cmd.Stderr = d.Home, append([]string{childVariable + "=" + string(encoded)}, d.env...), d.t.Output()
	w.ask, err = w.cmd.StdinPipe()
	d.must(err)
	out, err := w.cmd.StdoutPipe()
	d.must(err)
	w.answers, w.gone = json.NewDecoder(out), d.launch(w.cmd, syscall.SIGKILL)
	var id string
	w.poll(func() string { return "the window to open" }, func() bool {
		id, err = d.run("xdotool", "search", "--onlyvisible", "--name", "Eventour$")
		return err == nil
	})
	d.xdotool("windowmove", id, "0", "0", "windowfocus", "--sync", id)
	return w
}
