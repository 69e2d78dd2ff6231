//go:build linux

package ui_test

import (
	"image"
	"regexp"
	"testing"

	"eventour/ui"
	"eventour/ui/internal/session/sessiontest"
	"eventour/ui/internal/windowtest"
)

// command chooses what Ctrl+K finds first for some words.
func command(w *windowtest.Window, words string) {
	w.Key("ctrl+k")
	w.WaitFor("Search everything")
	w.Enter(words)
	w.Until("the search to close", func(s windowtest.Screen) bool { return !s.Dialog || !s.Shows("Search everything") })
}

func TestNothingIsCutOffOrScrollsSideways(t *testing.T) {
	var titles []string
	for _, tab := range sessiontest.New(t, ui.Plugins...).Tabs {
		titles = append(titles, tab.Title)
	}
	for _, example := range []string{"hotel", "microwave"} {
		w := windowtest.NewDesktop(t).Start(windowtest.Args{Example: example})
		waitForTests(w)
		for _, title := range titles {
			command(w, "go to: "+title)
			fits(t, w, title+" of "+example)
		}
		w.Key("ctrl+comma")
		w.WaitFor("Making the tests")
		fits(t, w, "the options of "+example)
		w.Kill()
	}
}

func TestThePlaceAndTheSizesAreRemembered(t *testing.T) {
	d := windowtest.NewDesktop(t)
	w := d.Start(windowtest.Args{Example: "hotel"})
	waitForTests(w)
	command(w, "T3:")
	before := w.WaitFor("T3: ").Diagram
	w.Drag(image.Pt(900, before.Min.Y-1), image.Pt(900, 400))
	dragged := w.Until("a larger diagram", func(s windowtest.Screen) bool { return s.Diagram.Min.Y <= 402 }).Diagram
	w.Key("ctrl+q")
	w.WaitForExit()

	w = d.Start(windowtest.Args{Example: "hotel"})
	if got := w.WaitFor("Why this rank").Diagram; got != dragged {
		t.Errorf("the diagram was at %v and is at %v", dragged, got)
	}
	command(w, "read the help")
	w.WaitFor("Choose Help in the page footer")
}

// waitForTests waits until the model has been opened, and the count of its tests is in view.
func waitForTests(w *windowtest.Window) {
	count := regexp.MustCompile(`\d tests?, [\d,]+ steps`)
	w.Until("the tests", func(s windowtest.Screen) bool { return s.Shows("Export suite") && count.MatchString(s.String()) })
}

// fits checks that all in view has the room that it needs.
func fits(t *testing.T, w *windowtest.Window, what string) {
	t.Helper()
	if screen := w.Screen(); screen.Sideways || len(screen.Cut) > 0 {
		t.Errorf("%s scrolls sideways (%v) or cuts off %q", what, screen.Sideways, screen.Cut)
	}
}
