//go:build linux

package ui_test

import (
	"image"
	"os"
	"strings"
	"testing"

	"eventour/ui/internal/windowtest"
)

func TestFromAFeatureAndALogToASavedProject(t *testing.T) {
	d := windowtest.NewDesktop(t)
	for name, text := range map[string]string{
		"shop.feature": "Feature: Shop\nBackground:\nGiven I open the shop\n@TC-1\nScenario: Buy\nWhen I add tea 🍵\nAnd I pay\n" +
			"@TC-2\nScenario: Buy two\nWhen I add tea 🍵\nAnd I add tea 🍵\nAnd I Pay.\n@TC-3\nScenario: Look\nWhen I leave\n",
		"visits.csv": "case,activity\n1,I open the shop\n1,I leave\n2,I open the shop\n2,I leave\n3,I open the shop\n3,I pay\n",
	} {
		if err := os.WriteFile(d.File(name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	w := d.Start(windowtest.Args{})
	w.Click("Draw from tests or a log…")
	w.WaitFor("Choose tests or a log")
	w.Enter(d.File("shop.feature"))
	w.WaitFor("Drew 5 events")
	for _, text := range w.WaitFor("Merge as").Texts {
		if text.Text == "Merge as “I pay”" { // its text is as wide as the pane, and only its start takes a click
			w.ClickAt(image.Pt(60, text.At.Y))
		}
	}
	w.WaitFor("1 of 3 tests (TC-1)")
	w.Click("Open as a project")
	waitForTests(w)
	command(w, "compare the model with tests")
	w.WaitFor("Choose tests or a log")
	w.Enter(d.File("visits.csv"))
	w.WaitFor("allows 2 of 3 cases")
	w.Click("Keep the usage")
	w.Key("ctrl+2")
	w.WaitFor("adds nothing")
	w.Key("ctrl+s")
	w.WaitFor("Save the project")
	w.Enter(d.File("shop.eventour.json"))
	project, kept := w.WaitForFile(d.File("shop.eventour.json")), w.WaitForFile(d.File("shop.eventour/suites/Shop.json"))
	if !strings.Contains(string(project), `"usage": 3`) || !strings.Contains(string(kept), `"TC-3"`) {
		t.Errorf("saved %s\nand %s", project, kept)
	}
}
