//go:build linux

package windowtest

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"image"
	"os"
	"slices"
	"strconv"
	"testing"

	"fyne.io/fyne/v2"
	fynecanvas "fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"eventour/ui/internal/canvas"
)

// childVariable holds the arguments of a test binary that is started to be the application.
const childVariable = "EVENTOUR_WINDOWTEST"

// Args are what the window starts with.
type Args struct {
	Paths   []string
	Example string
}

// Main is the body of TestMain. The test binary starts itself again as the application, by way of run, so nothing
// else has to be built, and the product has no hook for tests.
func Main(m *testing.M, run func(Args) error) {
	encoded := os.Getenv(childVariable)
	if encoded == "" {
		os.Exit(m.Run())
	}
	var args Args
	err := json.Unmarshal([]byte(encoded), &args)
	if err == nil {
		go serve()
		err = run(args)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// A Screen is what the window shows, in pixels.
type Screen struct {
	Title string
	// Dialog is true while a dialog or a pop-up menu is open. Texts are then its own.
	Dialog bool
	// Texts are those in view, without the menu bar and what is drawn in the diagram.
	Texts   []Text
	Diagram image.Rectangle
	// Typing is true while a text field has the focus.
	Typing bool
	// Focus is the first text of whatever has the focus, and Focused tells that from all else.
	Focus, Focused string
	// Sideways is true if a panel is wider than its room, and has to be scrolled.
	Sideways bool
	// Cut lists the labels that lack the room for their text, unless a paragraph has it whole.
	Cut        []string
	paragraphs []string
}

// A Text is a line of text and its middle.
type Text struct {
	Text string
	At   image.Point
}

// serve answers each line of input with the screen, and ends the process when the test is gone. A quoted line is
// put on the clipboard first.
func serve() {
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		var screen Screen
		copied, err := strconv.Unquote(lines.Text())
		fyne.DoAndWait(func() {
			if err == nil {
				fyne.CurrentApp().Clipboard().SetContent(copied)
			}
			screen = look(fyne.CurrentApp().Driver().AllWindows()[0])
		})
		if json.NewEncoder(os.Stdout).Encode(screen) != nil {
			break
		}
	}
	os.Exit(1)
}

func look(w fyne.Window) Screen {
	c := w.Canvas()
	screen, root := Screen{Title: w.Title()}, c.Content()
	if top := c.Overlays().Top(); top != nil {
		screen.Dialog, root = true, top
	}
	_, screen.Typing = c.Focused().(interface{ SelectedText() string })
	screen.read(root, fyne.Position{}, rectangle(fyne.Position{}, c.Size()))
	screen.Cut = slices.DeleteFunc(screen.Cut, func(text string) bool { return slices.Contains(screen.paragraphs, text) })
	if focused, ok := c.Focused().(fyne.CanvasObject); ok {
		screen.Focused = fmt.Sprintf("%p", focused)
		var part Screen
		if part.read(focused, fyne.Position{}, rectangle(focused.Position(), focused.Size())); len(part.Texts) > 0 {
			screen.Focus = part.Texts[0].Text
		}
	}
	return screen
}

func rectangle(at fyne.Position, size fyne.Size) image.Rectangle {
	return image.Rect(int(at.X), int(at.Y), int(at.X+size.Width), int(at.Y+size.Height))
}

func (s *Screen) read(o fyne.CanvasObject, origin fyne.Position, clip image.Rectangle) {
	if o == nil || !o.Visible() {
		return
	}
	at := origin.Add(o.Position())
	box := rectangle(at, o.Size())
	if _, ok := o.(fyne.Scrollable); ok {
		clip = clip.Intersect(box)
	}
	if _, ok := o.(*canvas.Canvas); ok {
		s.Diagram = box
	}
	if label, ok := o.(*widget.Label); ok && label.Truncation != fyne.TextTruncateOff && label.Wrapping == fyne.TextWrapOff &&
		fyne.MeasureText(label.Text, theme.Size(cmp.Or(label.SizeName, theme.SizeNameText)), label.TextStyle).Width > label.Size().Width-2*theme.InnerPadding() && label.Text != "" {
		s.Cut = append(s.Cut, label.Text)
	} else if ok && label.Wrapping != fyne.TextWrapOff {
		s.paragraphs = append(s.paragraphs, label.Text)
	}
	var children []fyne.CanvasObject
	switch o := o.(type) {
	case *fynecanvas.Text:
		if seen := rectangle(at, o.Size().Max(o.MinSize())).Intersect(clip); o.Text != "" && !seen.Empty() {
			s.Texts = append(s.Texts, Text{o.Text, seen.Min.Add(seen.Max).Div(2)})
		}
	case *container.Scroll:
		s.Sideways = s.Sideways || o.Direction == container.ScrollBoth && o.Content.MinSize().Width > o.Size().Width
		children = test.WidgetRenderer(o).Objects()
	case *fyne.Container:
		children = o.Objects
	case fyne.Widget:
		children = test.WidgetRenderer(o).Objects()
	}
	for _, child := range children {
		s.read(child, at, clip)
	}
}
