//go:build linux

package ui_test

import (
	"testing"

	"eventour/ui/internal/windowtest"
)

func TestClustersAndSamplesAreSaidInWords(t *testing.T) {
	w := windowtest.NewDesktop(t).Start(windowtest.Args{Example: "hotel"})
	waitForTests(w)
	command(w, "go to: Clusters")
	w.WaitFor("such as")
	w.Click("Read the help")
	w.WaitFor("“Read the help” ")
	command(w, "Draw a sample")
	w.Click("Measures")
	w.WaitFor("this sample would catch")
}
