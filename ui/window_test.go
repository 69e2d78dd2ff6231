//go:build linux

package ui_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"eventour/app"
	"eventour/app/project"
	"eventour/esg"
	"eventour/ui"
	"eventour/ui/internal/windowtest"
)

func TestMain(m *testing.M) {
	windowtest.Main(m, func(a windowtest.Args) error { return ui.Run(ui.Options{Paths: a.Paths, Example: a.Example}) })
}

func TestNoDisplay(t *testing.T) {
	t.Setenv("DISPLAY", "")
	if err := ui.Run(ui.Options{}); !errors.Is(err, ui.ErrNoDisplay) {
		t.Fatalf("got %v", err)
	}
}

func parse(t *testing.T, data []byte) *project.Project {
	t.Helper()
	p, err := project.Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func wantArcs(t *testing.T, g *esg.Graph, want string) {
	t.Helper()
	if g == nil {
		t.Fatalf("the graph with %s is missing", want)
	}
	var got []string
	for _, a := range g.Arcs {
		got = append(got, a.From+">"+a.To)
	}
	if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(strings.FieldsSeq(want))) {
		t.Errorf("%s has the arcs %v, want %s", g.Name, got, want)
	}
}

// connect drags from the handle below the node at from.
func connect(w *windowtest.Window, from, to image.Point) { w.Drag(from, from.Add(image.Pt(0, 32)), to) }

func TestDrawSaveAndExport(t *testing.T) {
	w := windowtest.NewDesktop(t).Start(windowtest.Args{})
	w.Click("Draw an event sequence graph")
	area := w.WaitForTitle("Untitled - Eventour").Diagram
	middle := area.Min.Add(area.Max).Div(2)
	at := func(x, y int) image.Point { return middle.Add(image.Pt(x, y)) }

	// The top level, with the mouse.
	home, login, search, cart, pay := at(-200, -120), at(-200, 100), at(0, -120), at(0, 100), at(200, 100)
	w.DoubleClickAt(home)
	w.Enter("Home")
	w.DoubleClickAt(search)
	w.Enter("Search")
	connect(w, home, search)
	connect(w, home, login)
	w.Enter("Log in")
	connect(w, search, cart)
	w.Enter("Cart")
	connect(w, login, cart)
	connect(w, cart, pay)
	w.Enter("Pay")
	w.Click("Connect loose ends")
	w.WaitFor("2 tests, 8 steps")
	w.ClickAt(login)
	w.Click("Refine")

	// The level below, with the keys.
	w.WaitFor("Main Log in")
	w.Key("n")
	w.Enter("Name")
	for _, name := range []string{"Password", "Code", "Submit", "Mistake"} {
		w.Key("ctrl+Right")
		w.Enter(name)
	}
	w.Key("ctrl+z", "ctrl+z", "ctrl+shift+z")
	w.Key("ctrl+f")
	w.Enter("submit")
	w.Key("ctrl+Down")
	w.Enter("Welcome")
	w.Key("ctrl+f")
	w.Enter("code")
	w.Key("l", "ctrl+shift+c")

	// The shortcuts of a text field stay its own.
	w.Key("ctrl+i")
	w.Until("the inspector's field", func(s windowtest.Screen) bool { return s.Typing })
	w.Key("ctrl+a", "ctrl+c", "Tab")
	w.Type("Type the ")
	w.Key("ctrl+v", "Escape")

	w.Key("ctrl+s")
	w.Enter("shop")
	w.WaitForTitle("shop.eventour.json - Eventour")
	p := parse(t, w.WaitForFile(w.File("shop.eventour.json")))
	if p.Name != "shop" {
		t.Errorf("the project is named %q", p.Name)
	}
	wantArcs(t, p.Graph("Main"), "[>home home>search home>log-in search>cart log-in>cart cart>pay pay>]")
	wantArcs(t, p.Graph("Log in"), "[>name name>password password>code code>code code>submit submit>welcome welcome>]")
	if e := p.Graph("Log in").Events[2]; e.Action != "Type the Code" {
		t.Errorf("the third event inside is %+v", e)
	}

	w.Key("ctrl+e")
	w.Enter("suite.json")
	var exported struct {
		Tests []struct {
			Rank  int
			Steps []struct{ ID string }
		}
	}
	if err := json.Unmarshal(w.WaitForFile(w.File("suite.json")), &exported); err != nil {
		t.Fatal(err)
	}
	var got []string
	for i, test := range exported.Tests {
		var steps []string
		for _, step := range test.Steps {
			steps = append(steps, step.ID)
		}
		if got = append(got, strings.Join(steps, " ")); test.Rank != i+1 {
			t.Errorf("test %d has the rank %d", i+1, test.Rank)
		}
	}
	want := []string{"home log-in/name log-in/password log-in/code log-in/code log-in/submit log-in/welcome cart pay", "home search cart pay"}
	if !slices.Equal(got, want) {
		t.Errorf("exported %q, want %q", got, want)
	}
	w.Key("ctrl+q")
	w.WaitForExit()
}

// drafted reports whether some draft of unsaved work holds text.
func drafted(d *windowtest.Desktop, text string) bool {
	paths, _ := filepath.Glob(d.File(".config/fyne/*/drafts/*.draft"))
	return slices.ContainsFunc(paths, func(path string) bool {
		data, _ := os.ReadFile(path)
		return bytes.Contains(data, []byte(text))
	})
}

func TestRecoverAfterKill(t *testing.T) {
	d := windowtest.NewDesktop(t)
	path := d.File("shop.eventour.json")
	original, err := app.OpenExample("shop")
	if err == nil {
		err = project.Save(path, original)
	}
	if err != nil {
		t.Fatal(err)
	}
	w := d.Start(windowtest.Args{Paths: []string{path}})
	w.WaitForTitle("shop.eventour.json - Eventour")
	before := w.WaitForFile(path)
	w.Key("n")
	w.Enter("Gift wrap")
	w.Until("a draft", func(windowtest.Screen) bool { return drafted(d, "Gift wrap") })
	w.Key("ctrl+Down")
	w.Type("Half typ")
	w.Kill()

	w = d.Start(windowtest.Args{})
	w.WaitFor("your changes to shop.eventour.json")
	w.Click("Recover")
	w.WaitForTitle("*shop.eventour.json - Eventour")
	if !bytes.Equal(before, w.WaitForFile(path)) {
		t.Error("the file changed before it was saved")
	}
	w.Key("ctrl+q")
	w.WaitFor("Save your changes?")
	w.Key("Return")
	w.WaitForExit()

	after, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	events, old := parse(t, after).Graphs[0].Events, original.Graphs[0].Events
	if len(events) != len(old)+1 || events[len(old)].Name != "Gift wrap" {
		t.Errorf("the recovered events are %+v", events)
	}
	if drafted(d, "") {
		t.Error("a draft is left after saving")
	}
}

func TestDrawMachine(t *testing.T) {
	w := windowtest.NewDesktop(t).Start(windowtest.Args{})
	w.Click("Draw a state machine")
	w.WaitForTitle("Untitled - Eventour")
	w.Key("n")
	w.Enter("Off")
	w.Key("ctrl+Right")
	w.Enter("On")
	w.WaitFor("f1")
	w.Enter("press")
	w.Until("the field to close", func(s windowtest.Screen) bool { return !s.Typing })
	w.Key("c", "Left", "Return")
	w.Enter("release")
	w.Key("ctrl+s")
	w.Enter("switch")
	m := parse(t, w.WaitForFile(w.File("switch.eventour.json"))).Machines[0]
	var got []string
	for _, tr := range m.Transitions {
		got = append(got, tr.From+" "+tr.Function+" "+tr.To)
	}
	if want := []string{"off press on", "on release off"}; !slices.Equal(got, want) || m.Initial != "off" || len(m.Functions) != 2 {
		t.Errorf("the machine is %+v", m)
	}
}
