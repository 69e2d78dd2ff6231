//go:build linux

package ui_test

import (
	"bytes"
	"errors"
	"os"
	"testing"

	"eventour/app"
	"eventour/app/project"
)

// This is the window's part of docs/tutorial-machine.md, without the mouse.
func TestJobFromAMachineToAShrunkFailure(t *testing.T) {
	inBothThemes(t, func(j job) {
		p, err := app.OpenExample("bank")
		if err == nil {
			err = errors.Join(project.Save(j.File("bank.eventour.json"), p), os.CopyFS(j.File("bank-tests"), os.DirFS("../app/run/example/bank")))
		}
		if err != nil {
			j.t.Fatal(err)
		}
		j.open("bank.eventour.json")
		j.command("export test project")
		j.WaitFor("Python with pytest")
		j.Key("Return")
		j.WaitFor("has a function for every step")
		j.Key("Return", "ctrl+3")

		j.Enter("env BANK_FAULT=1 python3 bank-tests/eventour.py")
		j.Key("space")
		j.WaitFor("3. withdraw(amount=500): expected Paid(0), got Paid(-1)")
		j.picture("shrunk")
		j.Press("Keep as a test")
		j.WaitFor("These 3 steps are kept as T")
		if kept := j.WaitForFile(j.File("bank.eventour/suites/Bank account.json")); !bytes.Contains(kept, []byte(`"pinned"`)) {
			j.t.Errorf("no test is pinned in %s", kept)
		}
	})
}
