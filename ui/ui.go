// Package ui is Eventour's window.
package ui

import (
	"errors"
	"os"
	"runtime"

	"fyne.io/fyne/v2"
	fyneapp "fyne.io/fyne/v2/app"
	"github.com/go-gl/glfw/v3.3/glfw"

	"eventour/assets"
	"eventour/ui/internal/hush"
	"eventour/ui/internal/shell"
)

// id names the folder of the preferences and of unsaved work, and is the one in FyneApp.toml.
const id = "org.eventour.Eventour"

func init() { hush.End() }

// ErrNoDisplay is the error of [Run] where no window can be opened.
var ErrNoDisplay = errors.New("there is no display")

// Options say what the window starts with. Without Paths or an Example it shows the welcome screen.
type Options struct {
	// Paths are a project, another tool's model, a suite, or several GraphWalker files.
	Paths []string
	// Example is the name of a bundled project.
	Example string
	// Version is shown in the window.
	Version string
}

// Run shows the window until it is closed. It must be called once, from the main goroutine.
// A file that cannot be opened is reported in the window.
func Run(o Options) error {
	if !hasDisplay() {
		return ErrNoDisplay
	}
	fyneapp.SetMetadata(fyne.AppMetadata{
		ID: id, Name: "Eventour", Version: o.Version, Icon: fyne.NewStaticResource("icon.png", assets.Icon),
		Migrations: map[string]bool{"fyneDo": true},
	})
	a := fyneapp.NewWithID(id)
	s := shell.New(a, shell.Config{Drafts: a.Storage().RootURI().Path(), Post: fyne.Do, Plugins: plugins})
	// Deferred, so that unsaved work is kept after a panic too.
	defer s.Close()
	a.Lifecycle().SetOnStarted(func() { s.Start(o.Paths, o.Example) })
	s.Window.ShowAndRun()
	return nil
}

// hasDisplay is asked first because Fyne panics without one. The window uses X11, under Wayland too.
func hasDisplay() (answers bool) {
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
		return true
	}
	if os.Getenv("DISPLAY") == "" || glfw.Init() != nil {
		return false
	}
	// Init only logs a display that does not answer, as after ssh has ended, and the next call panics.
	defer func() { answers = recover() == nil }()
	glfw.GetTime()
	return true
}
