//go:build linux

package windowtest

import (
	"encoding/json"
	"fmt"
	"image"
	"io"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// A Window is the running application.
type Window struct {
	*Desktop
	cmd     *exec.Cmd
	gone    <-chan struct{}
	ask     io.Writer
	answers *json.Decoder
}

// Screen returns what the window shows now, which may be before it has taken all the input.
func (w *Window) Screen() Screen {
	w.t.Helper()
	return w.request("")
}

// Paste puts text on the clipboard, as another program would, and presses Ctrl+V.
func (w *Window) Paste(text string) {
	w.t.Helper()
	w.request(strconv.Quote(text))
	w.Key("ctrl+v")
}

func (w *Window) request(line string) Screen {
	w.t.Helper()
	// A window that hangs is killed with its stacks printed, which ends the wait for its answer.
	watchdog := time.AfterFunc(patience, func() { _ = w.cmd.Process.Signal(syscall.SIGQUIT) })
	defer watchdog.Stop()
	var screen Screen
	_, err := io.WriteString(w.ask, line+"\n")
	if err == nil {
		err = w.answers.Decode(&screen)
	}
	if err != nil {
		w.t.Fatalf("the window does not answer: %v", err)
	}
	return screen
}

// Shows reports whether text is in view, even over several lines.
func (s Screen) Shows(text string) bool { return strings.Contains(s.String(), text) }

func (s Screen) String() string {
	var words []string
	for _, t := range s.Texts {
		words = append(words, strings.Fields(t.Text)...)
	}
	return strings.Join(words, " ")
}

func (w *Window) poll(what func() string, done func() bool) {
	w.t.Helper()
	for deadline := time.Now().Add(patience); !done(); {
		select {
		case <-w.gone:
			w.t.Fatalf("the application ended (%v) while waiting for %s", w.cmd.ProcessState, what())
		case <-time.After(20 * time.Millisecond):
		}
		if time.Now().After(deadline) {
			w.t.Fatalf("waited %v for %s", patience, what())
		}
	}
}

// Until waits for a condition, which what names, and returns the screen on which it held.
func (w *Window) Until(what string, holds func(Screen) bool) (screen Screen) {
	w.t.Helper()
	w.poll(func() string { return fmt.Sprintf("%s; the window %q shows: %s", what, screen.Title, screen) }, func() bool {
		screen = w.Screen()
		return holds(screen)
	})
	return screen
}

// WaitFor waits until text is in view.
func (w *Window) WaitFor(text string) Screen {
	w.t.Helper()
	return w.Until(strconv.Quote(text), func(s Screen) bool { return s.Shows(text) })
}

// WaitForTitle waits until the window has a title.
func (w *Window) WaitForTitle(title string) Screen {
	w.t.Helper()
	return w.Until("the title "+title, func(s Screen) bool { return s.Title == title })
}

// WaitForFile waits until a file is there, and returns what it holds.
func (w *Window) WaitForFile(path string) (data []byte) {
	w.t.Helper()
	w.Until(path, func(Screen) bool {
		var err error
		data, err = os.ReadFile(path)
		return err == nil
	})
	return data
}

// Key presses keys in turn, named as xdotool does: "ctrl+s", "Return".
func (w *Window) Key(keys ...string) {
	w.t.Helper()
	w.xdotool(append([]string{"key"}, keys...)...)
}

// Type types text into whatever has the focus.
func (w *Window) Type(text string) {
	w.t.Helper()
	w.xdotool("type", "--delay", "2", "--", text)
}

// Enter waits for a text field to have the focus, types text there and presses Enter.
func (w *Window) Enter(text string) {
	w.t.Helper()
	w.Until("a field to type "+text+" in", func(s Screen) bool { return s.Typing })
	w.Type(text)
	w.Key("Return")
}

// Click waits for a line that is exactly text, and clicks the last such one.
func (w *Window) Click(text string) {
	w.t.Helper()
	is := func(t Text) bool { return t.Text == text }
	texts := w.Until(strconv.Quote(text), func(s Screen) bool { return slices.ContainsFunc(s.Texts, is) }).Texts
	slices.Reverse(texts)
	w.ClickAt(texts[slices.IndexFunc(texts, is)].At)
}

// TabTo waits for text, and presses Tab until the control that shows it has the focus.
func (w *Window) TabTo(text string) {
	w.t.Helper()
	const mostControls = 60
	screen := w.WaitFor(text)
	for tabs := 0; screen.Focus != text; tabs++ {
		if tabs == mostControls {
			w.t.Fatalf("Tab does not lead to %q; the window shows: %s", text, screen)
		}
		before := screen.Focused
		w.Key("Tab")
		screen = w.Until("the focus to move", func(s Screen) bool { return s.Focused != before })
	}
}

// Press presses a button without the mouse.
func (w *Window) Press(text string) {
	w.t.Helper()
	w.TabTo(text)
	w.Key("space")
}

func moveTo(p image.Point, then ...string) []string {
	return append([]string{"mousemove", strconv.Itoa(p.X), strconv.Itoa(p.Y)}, then...)
}

// ClickAt clicks a point.
func (w *Window) ClickAt(p image.Point) {
	w.t.Helper()
	w.xdotool(moveTo(p, "click", "1")...)
}

// DoubleClickAt double-clicks a point. The application is held meanwhile, so that no slow frame parts the clicks.
func (w *Window) DoubleClickAt(p image.Point) {
	w.t.Helper()
	w.must(w.cmd.Process.Signal(syscall.SIGSTOP))
	w.xdotool(moveTo(p, "click", "--repeat", "2", "--delay", "1", "1")...)
	w.must(w.cmd.Process.Signal(syscall.SIGCONT))
}

// Drag moves the mouse through the points, and holds its button from the last but one to the last.
func (w *Window) Drag(points ...image.Point) {
	w.t.Helper()
	from, to := points[len(points)-2], points[len(points)-1]
	var args []string
	for _, p := range points[:len(points)-1] {
		args = append(args, moveTo(p)...)
	}
	w.xdotool(slices.Concat(args, []string{"mousedown", "1"}, moveTo(from.Add(to).Div(2)), moveTo(to, "mouseup", "1"))...)
}

// Kill ends the application as a crash or a power cut would.
func (w *Window) Kill() {
	w.t.Helper()
	w.must(w.cmd.Process.Kill())
	<-w.gone
}

// WaitForExit waits for the application to end, and fails unless it ends well.
func (w *Window) WaitForExit() {
	w.t.Helper()
	select {
	case <-w.gone:
	case <-time.After(patience):
		w.t.Fatalf("the application is still running, and shows: %s", w.Screen())
	}
	if !w.cmd.ProcessState.Success() {
		w.t.Fatalf("the application ended with %v", w.cmd.ProcessState)
	}
}
