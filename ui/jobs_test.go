//go:build linux

package ui_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"eventour/ui/internal/windowtest"
)

// A job follows a tutorial of the manual in a real window.
type job struct {
	*windowtest.Window
	t     *testing.T
	theme string
}

// inBothThemes does a job on a desktop of its own in light, and on another in dark. It starts on the welcome screen.
func inBothThemes(t *testing.T, do func(job)) {
	for _, theme := range []string{"light", "dark"} {
		t.Run(theme, func(t *testing.T) {
			w := windowtest.NewDesktop(t).Start(windowtest.Args{})
			command(w, theme)
			j := job{w, t, theme}
			defer func() {
				if t.Failed() {
					j.picture("failure")
				}
			}()
			do(j)
		})
	}
}

// picture checks that nothing is cut off. For make pictures it also takes one.
func (j job) picture(name string) {
	j.t.Helper()
	fits(j.t, j.Window, name)
	if folder := os.Getenv("EVENTOUR_PICTURES"); folder != "" {
		j.Picture(filepath.Join(folder, strings.TrimSuffix(name+"-"+j.theme, "-light")+".png"))
	}
}

func (j job) command(words string) {
	j.t.Helper()
	command(j.Window, words)
}

// cells types texts into a grid, one below another.
func (j job) cells(texts ...string) {
	j.t.Helper()
	for _, text := range texts {
		j.Type(text)
		j.Key("Return")
	}
}

// open opens a file of the home folder, and waits for its tests.
func (j job) open(name string) {
	j.t.Helper()
	j.Key("ctrl+o")
	j.Enter(j.File(name))
	waitForTests(j.Window)
}

// This takes the pictures of the README and of the pages on the window.
func TestJobOfLookingOverTheExamples(t *testing.T) {
	inBothThemes(t, func(j job) {
		j.command("example: hotel")
		waitForTests(j.Window)
		j.Key("ctrl+2", "Down", "Right")
		j.WaitFor("Step 1 of")
		j.picture("window")
		j.Key("ctrl+shift+f")
		j.Type("voucher")
		j.WaitFor("of 16 tests")

		j.command("example: checkout")
		j.WaitForTitle("Checkout - Eventour")
		j.command("Enter the address")
		j.Key("ctrl+shift+d")
		j.WaitFor("Rule out a combination")
		waitForTests(j.Window)
		j.picture("model")

		j.command("example: microwave")
		j.WaitFor("Definitions")
		waitForTests(j.Window)
		j.command("Animate the machine")
		j.Click("Or type an input and its values")
		j.Enter("tset 5")
		j.WaitFor("1 of 1 step")
		j.Enter("run")
		j.WaitFor("In COOKING")
		j.picture("animator")
	})
}
