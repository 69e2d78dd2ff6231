//go:build linux

package ui_test

import (
	"bytes"
	"errors"
	"os"
	"testing"

	"eventour/app"
	"eventour/app/project"
	"eventour/ui/internal/windowtest"
)

func TestExportATestProject(t *testing.T) {
	d := windowtest.NewDesktop(t)
	w := d.Start(windowtest.Args{Example: "bank"})
	w.WaitFor(" steps")
	command(w, "export test project")
	w.WaitFor("Python with pytest")
	w.Enter(d.File("tests"))
	w.WaitFor("Fill in the 6 steps")
	w.WaitForFile(d.File("tests/steps.py"))
}

func TestAFailureIsShrunkAndKept(t *testing.T) {
	d := windowtest.NewDesktop(t)
	p, err := app.OpenExample("bank")
	if err == nil {
		err = errors.Join(project.Save(d.File("bank.eventour.json"), p), os.CopyFS(d.File("bank-tests"), os.DirFS("../app/run/example/bank")))
	}
	if err != nil {
		t.Fatal(err)
	}
	w := d.Start(windowtest.Args{Paths: []string{d.File("bank.eventour.json")}})
	w.WaitFor(" steps")
	command(w, "export test project")
	w.WaitFor("Python with pytest")
	w.Key("Return")
	w.WaitFor("has a function for every step")
	w.Key("Return")

	command(w, "go to: Run")
	w.Click("Options…")
	w.WaitFor("Shrink failures")
	w.Key("Escape")
	w.Click("The adapter's command, such as: python3 adapter.py")
	w.Enter("env BANK_FAULT=1 python3 bank-tests/eventour.py")
	w.Key("space")
	w.WaitFor("3. withdraw(amount=500): expected Paid(0), got Paid(-1)")
	w.Click("Keep as a test")
	w.WaitFor("These 3 steps are kept as T")
	if kept := w.WaitForFile(d.File("bank.eventour/suites/Bank account.json")); !bytes.Contains(kept, []byte(`"pinned"`)) {
		t.Errorf("no test is pinned in %s", kept)
	}
}
