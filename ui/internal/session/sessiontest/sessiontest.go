// Package sessiontest runs a plug-in under Fyne's test driver, with all callbacks on the test's own goroutine.
//
//	h := sessiontest.New(t, Install)
//	h.OpenExample("shop")
//	h.ShowTab("Tests")
//	h.Answer(path, 0)
//	h.Command("Export suite…")
package sessiontest

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/test"

	"eventour/app"
	"eventour/app/document"
	"eventour/app/format/suitefile"
	"eventour/app/project"
	"eventour/ui/internal/look"
	"eventour/ui/internal/picker"
	"eventour/ui/internal/session"
)

// patience is long, because it runs out only when a test fails.
const patience = time.Minute

// A Harness is a session in a test window. It says yes to every question.
type Harness struct {
	*session.Session
	// Said holds every notice, message and question so far.
	Said []string

	t       testing.TB
	answers []answer
	mu      sync.Mutex
	posted  []func()
}

type answer struct {
	path string
	kind int
}

// New installs plug-ins in a session that has nothing open.
func New(t testing.TB, installs ...func(*session.Session)) *Harness {
	// Runs and kept tests of a project without a file go to the user's settings.
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	test.NewTempApp(t).Settings().SetTheme(look.Theme(look.Light))
	h := &Harness{t: t}
	w := test.NewWindow(nil)
	w.Resize(fyne.NewSize(1270, 400))
	h.Session = session.New(w, h, func(f func()) {
		h.mu.Lock()
		defer h.mu.Unlock()
		h.posted = append(h.posted, f)
	})
	t.Cleanup(func() {
		h.Close()
		w.Close()
	})
	for _, install := range installs {
		install(h.Session)
	}
	return h
}

// OpenExample opens a bundled example, and settles.
func (h *Harness) OpenExample(name string) {
	h.t.Helper()
	p, err := app.OpenExample(name)
	if err != nil {
		h.t.Fatal(err)
	}
	h.OpenProject(p)
}

// OpenProject opens a project, and settles.
func (h *Harness) OpenProject(p *project.Project) {
	h.t.Helper()
	h.open(document.New(h.t.Context(), p))
}

// OpenFile opens a model or a suite, and settles.
func (h *Harness) OpenFile(path string) {
	h.t.Helper()
	h.open(document.Open(h.t.Context(), path))
}

// OpenLarge opens a suite of so many short tests, and settles.
func (h *Harness) OpenLarge(tests int) {
	h.t.Helper()
	var lines []byte
	for i := range tests {
		lines = fmt.Appendf(lines, "open a%d b%d close\n", i%100, i/1000)
	}
	file, err := suitefile.ParseSuite("large.txt", lines)
	if err != nil {
		h.t.Fatal(err)
	}
	h.open(document.OfSuite(file), nil)
}

func (h *Harness) open(doc *document.Document, err error) {
	h.t.Helper()
	if err != nil {
		h.t.Fatal(err)
	}
	h.Open(doc)
	h.Settle()
}

// Settle runs what has been posted until no job is left.
func (h *Harness) Settle() {
	h.t.Helper()
	h.Until(func() bool { return len(h.Jobs()) == 0 })
}

// Until runs what has been posted until done holds.
func (h *Harness) Until(done func() bool) {
	h.t.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(time.Millisecond) {
		h.mu.Lock()
		posted := h.posted
		h.posted = nil
		h.mu.Unlock()
		for _, f := range posted {
			f()
		}
		if done() {
			return
		}
		if time.Now().After(deadline) {
			h.t.Fatalf("still waiting after %v; the window said %q", patience, h.Said)
		}
	}
}

// ShowTab hides the other panels, and makes the tab or inspector with that title the window's content.
func (h *Harness) ShowTab(title string) {
	h.t.Helper()
	views := slices.Concat(h.Tabs, h.Inspectors)
	i := slices.IndexFunc(views, func(v *session.View) bool { return v.Title == title })
	if i < 0 {
		h.t.Fatalf("there is no panel %q", title)
	}
	shown := views[i]
	for _, v := range slices.Delete(views, i, i+1) {
		v.SetVisible(false)
	}
	size := h.Window.Canvas().Size()
	content := shown.Object()
	if list := shown.ListObject(); list != nil {
		content = container.NewGridWithColumns(2, list, content)
	}
	h.Window.SetContent(content)
	h.Window.Resize(size)
	shown.SetVisible(true)
}

// EnterTab is [Harness.ShowTab].
func (h *Harness) EnterTab(title string) { h.ShowTab(title) }

// Command chooses a menu item, and settles.
func (h *Harness) Command(label string) {
	h.t.Helper()
	i := slices.IndexFunc(h.Commands, func(c session.Command) bool { return c.Label == label && (c.Enabled == nil || c.Enabled()) })
	if i < 0 {
		h.t.Fatalf("there is no enabled command %q", label)
	}
	h.Commands[i].Do()
	h.Settle()
}

// Answer queues what the next file picker gives.
func (h *Harness) Answer(path string, kind int) { h.answers = append(h.answers, answer{path, kind}) }

// Pick gives the next [Harness.Answer].
func (h *Harness) Pick(r picker.Request, done func(string, int)) {
	h.t.Helper()
	if len(h.answers) == 0 {
		h.t.Fatalf("the picker %q has no answer", r.Title)
	}
	a := h.answers[0]
	h.answers = h.answers[1:]
	done(a.path, a.kind)
}

// Notify records a notice.
func (h *Harness) Notify(text string) { h.Said = append(h.Said, text) }

// Tell records a message.
func (h *Harness) Tell(title string, paragraphs ...string) {
	h.Notify(title + ": " + strings.Join(paragraphs, "\n"))
}

// Confirm records a question, and says yes.
func (h *Harness) Confirm(title, question, _ string, yes func()) {
	h.Tell(title, question)
	yes()
}

// Tap presses the button with a text in the top dialog, or else in the window, and settles.
func (h *Harness) Tap(text string) {
	h.t.Helper()
	root := h.Window.Content()
	if top := h.Window.Canvas().Overlays().Top(); top != nil {
		root = top
	}
	var last fyne.Tappable
	for _, o := range test.LaidOutObjects(root) {
		if tappable, ok := o.(fyne.Tappable); ok {
			last = tappable
		} else if t, ok := o.(*canvas.Text); ok && t.Text == text && last != nil {
			last.Tapped(&fyne.PointEvent{})
			h.Settle()
			return
		}
	}
	h.t.Fatalf("there is no %q to tap", text)
}
