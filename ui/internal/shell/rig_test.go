package shell

import (
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/storage"
	"fyne.io/fyne/v2/test"

	"eventour/ui/internal/parts"
	"eventour/ui/internal/problems"
	"eventour/ui/internal/session"
)

// A rig is a whole window under Fyne's test driver.
type rig struct {
	*Shell
	t      testing.TB
	posted chan func()
}

func newRig(t testing.TB) *rig {
	r := &rig{t: t, posted: make(chan func(), 1<<12)}
	r.Shell = New(test.NewTempApp(t), Config{Drafts: t.TempDir(), Post: func(f func()) { r.posted <- f }, Plugins: []func(*session.Session){problems.Install}})
	t.Cleanup(r.Close)
	return r
}

func (r *rig) settle() {
	r.t.Helper()
	for len(r.s.Jobs()) > 0 {
		select {
		case f := <-r.posted:
			f()
		case <-time.After(time.Minute):
			r.t.Fatal("a job does not end")
		}
	}
}

func (r *rig) drop(path string) {
	r.dropped(fyne.Position{}, []fyne.URI{storage.NewFileURI(path)})
	r.settle()
}

// choose takes the first menu item with a label, as a click would.
func (r *rig) choose(label string) {
	r.t.Helper()
	for _, m := range r.menus {
		if m.Label == label && !m.item.Disabled {
			m.item.Action()
			r.settle()
			return
		}
	}
	r.t.Fatalf("no menu has %q enabled", label)
}

// objects lists what the top dialog holds, or else the window, without what is hidden.
func (r *rig) objects() (all []fyne.CanvasObject) {
	var walk func(fyne.CanvasObject)
	walk = func(o fyne.CanvasObject) {
		if !o.Visible() {
			return
		}
		var children []fyne.CanvasObject
		if c, ok := o.(*fyne.Container); ok {
			children = c.Objects
		} else if w, ok := o.(fyne.Widget); ok {
			children = test.WidgetRenderer(w).Objects()
		}
		all = append(all, o)
		for _, child := range children {
			walk(child)
		}
	}
	if top := r.Window.Canvas().Overlays().Top(); top != nil {
		walk(top)
	} else {
		walk(r.Window.Content())
	}
	return all
}

func (r *rig) see(want string) {
	r.t.Helper()
	var words []string
	for _, o := range r.objects() {
		if text, ok := o.(*canvas.Text); ok {
			words = append(words, strings.Fields(text.Text)...)
		}
	}
	if got := strings.Join(words, " "); !strings.Contains(got, want) {
		r.t.Fatalf("%q is not in view: %s", want, got)
	}
}

// tap taps the first thing that shows text, or a long line that starts with it.
func (r *rig) tap(text string) {
	r.t.Helper()
	var last fyne.Tappable
	for _, o := range r.objects() {
		if tappable, ok := o.(fyne.Tappable); ok {
			last = tappable
		} else if t, ok := o.(*canvas.Text); ok && (t.Text == text || len(text) > 12 && strings.HasPrefix(t.Text, text)) {
			last.Tapped(&fyne.PointEvent{})
			r.settle()
			return
		}
	}
	r.t.Fatalf("there is no %q to tap", text)
}

// field returns the text field in view that has a placeholder.
func (r *rig) field(placeHolder string) *parts.Entry {
	r.t.Helper()
	for _, o := range r.objects() {
		if e, ok := o.(*parts.Entry); ok && e.PlaceHolder == placeHolder {
			return e
		}
	}
	r.t.Fatalf("there is no field for %q", placeHolder)
	return nil
}

// enter replaces the text of the field with the focus, and presses Enter.
func (r *rig) enter(text string) {
	field := r.Window.Canvas().Focused().(*parts.Entry)
	field.SetText(text)
	field.TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn})
	r.settle()
}
