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

// picture checks that nothing has to be scrolled sideways. For make pictures it also takes one.
func (j job) picture(name string) {
	j.t.Helper()
	if j.Screen().Sideways {
		j.t.Errorf("a panel is wider than its room at %s", name)
	}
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
