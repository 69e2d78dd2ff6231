//go:build linux

package ui_test

import (
	"testing"

	"eventour/ui/internal/windowtest"
)

func TestExportATestProject(t *testing.T) {
	d := windowtest.NewDesktop(t)
	w := d.Start(windowtest.Args{Example: "bank"})
	waitForTests(w)
	command(w, "export test project")
	w.WaitFor("Python with pytest")
	w.Enter(d.File("tests"))
	w.WaitFor("Fill in the 6 steps")
	w.WaitForFile(d.File("tests/steps.py"))
}
