//go:build linux

package ui_test

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"eventour/ui/internal/windowtest"
)

// This is docs/tutorial-flowchart.md, without the mouse.
func TestJobFromAFlowchartToTwoRunsByHand(t *testing.T) {
	inBothThemes(t, func(j job) {
		drawing, err := os.ReadFile("../docs/returns.drawio")
		if err == nil {
			err = os.WriteFile(j.File("returns.drawio"), drawing, 0o600)
		}
		if err != nil {
			j.t.Fatal(err)
		}
		j.open("returns.drawio")
		j.WaitFor("3 tests, 10 steps")
		j.command("Get a voucher")
		j.Key("ctrl+i")
		j.TabTo("What should happen")
		j.Type("A voucher arrives by e-mail")
		j.Key("ctrl+s")
		j.Enter("returns")
		j.WaitForTitle("returns.eventour.json - Eventour")

		j.command("Run by hand")
		j.passUntil("Expect: A voucher arrives by e-mail")
		j.Key("n")
		j.Enter("No e-mail came")
		j.picture("by-hand")
		if !j.mark("f").Shows("Read results…") {
			j.passUntil("Read results…")
		}
		j.WaitFor("2 passed, 1 failed")

		j.command("See the refusal")
		j.Key("ctrl+Down")
		j.Enter("Write to support")
		j.Key("ctrl+shift+c", "ctrl+l")
		j.WaitFor("4 tests, 13 steps")
		j.Key("ctrl+s", "ctrl+2")
		j.WaitFor("T4")
		j.Key("ctrl+shift+f")
		j.Enter("support")
		j.WaitFor("1 of 4 tests")
		j.Key("ctrl+shift+f", "Escape")
		j.WaitFor("failed")
		j.picture("changed")

		j.Key("Home", "shift+Down")
		j.WaitFor("2 selected")
		j.command("Run the selected tests")
		j.WaitFor("the selection, 2 tests")
		j.Key("space")
		j.passUntil("Read results…")
		j.Key("ctrl+3")
		j.WaitFor("2 runs")
		j.picture("history")

		runs, _ := filepath.Glob(j.File("returns.eventour/runs/*.json"))
		var all []byte
		for _, path := range runs {
			all = append(all, j.WaitForFile(path)...)
		}
		if len(runs) != 2 || bytes.Count(all, []byte(`"passed"`)) != 4 || !bytes.Contains(all, []byte("No e-mail came")) {
			j.t.Errorf("the runs on disk are %s", all)
		}
	})
}

// mark marks the step of a run by hand with a key, and returns the screen that follows.
func (j job) mark(key string) windowtest.Screen {
	j.t.Helper()
	position := regexp.MustCompile(`Test \d+ of \d+ \S+ step \d+`)
	at := position.FindString(j.WaitFor("Pass (P)").String())
	j.Key(key)
	return j.Until("the next step", func(s windowtest.Screen) bool { return position.FindString(s.String()) != at })
}

// passUntil marks steps as passed, until text is in view.
func (j job) passUntil(text string) {
	j.t.Helper()
	for screen := j.mark("p"); !screen.Shows(text); {
		screen = j.mark("p")
	}
}
