// Package shell is the frame of the window: its menus, toolbar, tabs and status line, and the life of its document.
package shell

import (
	"log"
	"path/filepath"
	"runtime"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"eventour/app/diagram"
	"eventour/app/document"
	"eventour/ui/internal/editor"
	"eventour/ui/internal/look"
	"eventour/ui/internal/parts"
	"eventour/ui/internal/session"
)

// The keys of the preferences.
const (
	themeKey         = "theme"
	recentKey        = "recent"
	folderKey        = "folder"
	placesKey        = "places"
	widthKey         = "width"
	heightKey        = "height"
	diagramHiddenKey = "diagram hidden"
)

// Config is what a shell takes from outside.
type Config struct {
	// Drafts is a folder of the user's own, under which unsaved work is kept.
	Drafts string
	// Post runs a function on the window's goroutine, later.
	Post    func(func())
	Plugins []func(*session.Session)
}

// A Shell is one window.
type Shell struct {
	Window fyne.Window

	app    fyne.App
	s      *session.Session
	editor *editor.Editor
	keeper *document.Keeper
	closed chan struct{}

	menus menus
	// firstCommands has where each plug-in's commands start among the session's.
	firstCommands []int
	// systemMenus is true where the menu bar is the system's, and sees each key before the window does.
	systemMenus bool
	tools       []*tool
	status      *status
	notice      *notice
	banner      *banner
	work        *workspace
	screen      *fyne.Container
	opening     *session.Job
	// whenOpened waits for the file that the window starts with.
	whenOpened func()
}

// New returns a window that shows the welcome screen.
func New(a fyne.App, c Config) *Shell {
	a.Settings().SetTheme(look.Theme(look.Mode(a.Preferences().String(themeKey))))
	sh := &Shell{Window: a.NewWindow("Eventour"), app: a, closed: make(chan struct{}), systemMenus: runtime.GOOS == "darwin"}
	sh.s = session.New(sh.Window, front{sh}, func(f func()) {
		select {
		case <-sh.closed: // Fyne would now run f on the caller's goroutine.
		default:
			c.Post(f)
		}
	})
	sh.keeper = document.NewKeeper(filepath.Join(c.Drafts, "drafts"), func(err error) {
		sh.s.Post(func() {
			sh.s.Tell("Unsaved work is not being kept safe", session.Sentence(err), "Save often until this is mended.")
		})
	})
	sh.editor = editor.New(sh.s)
	sh.installDrawings()
	for _, install := range c.Plugins {
		sh.firstCommands = append(sh.firstCommands, len(sh.s.Commands))
		install(sh.s)
	}
	sh.status, sh.notice, sh.banner = newStatus(sh.s), newNotice(sh.s), newBanner()
	sh.work = sh.newWorkspace()
	sh.screen = container.NewStack(sh.newWelcome())
	sh.Window.SetPadded(false)
	sh.Window.SetContent(container.NewStack(container.New(column{}, sh.screen, widget.NewSeparator(), sh.status.content), sh.notice.layer))
	sh.Window.Resize(fyne.NewSize(float32(a.Preferences().IntWithFallback(widthKey, 1280)), float32(a.Preferences().IntWithFallback(heightKey, 800))))
	sh.Window.SetMaster()
	sh.Window.SetCloseIntercept(sh.quit)
	sh.Window.SetOnDropped(sh.dropped)
	sh.buildMenus()
	sh.catchKeys()

	sh.s.On(session.Edited|session.Filed, func() {
		sh.keeper.Keep(sh.s.Document())
		sh.showTitle()
	})
	sh.s.On(^session.Overlaid, sh.updateMenus)
	sh.followTheme()
	a.Settings().AddListener(func(fyne.Settings) { sh.followTheme() })
	return sh
}

// Start opens files or an example, either of which may be empty, and offers any work that was left unsaved.
func (sh *Shell) Start(paths []string, example string) {
	sh.whenOpened = func() { sh.offerRecovery(sh.keeper.Orphans()) }
	if len(paths) > 0 {
		sh.openFile(paths...)
	} else if example != "" {
		sh.openExample(example)
	} else {
		sh.opened()
	}
	go func() {
		ticker := time.NewTicker(2 * time.Second)
		defer ticker.Stop()
		for {
			select {
			case <-ticker.C:
				sh.s.Post(sh.watchFile)
			case <-sh.closed:
				return
			}
		}
	}()
}

// Close ends the background work. Unsaved work that the tester did not give up stays for the next window to offer.
func (sh *Shell) Close() {
	close(sh.closed)
	if err := sh.keeper.Close(); err != nil {
		log.Print(err)
	}
	sh.s.Close()
}

// finishEditing accepts a name or a cell that is being typed.
func (sh *Shell) finishEditing() {
	sh.editor.Canvas.FinishEditing()
	if field, ok := sh.Window.Canvas().Focused().(*parts.Entry); ok && field.Finish != nil {
		field.Finish()
	}
}

// rememberSize keeps the window's size for the next start.
func (sh *Shell) rememberSize() {
	size := sh.Window.Canvas().Size()
	sh.app.Preferences().SetInt(widthKey, int(size.Width))
	sh.app.Preferences().SetInt(heightKey, int(size.Height))
}

func (sh *Shell) showTitle() {
	title, doc := "Eventour", sh.s.Document()
	if sh.editor.Active {
		title = parts.OneLine(doc.Title()) + " - Eventour"
	}
	if doc.Dirty() {
		title = "*" + title
	}
	if title != sh.Window.Title() {
		sh.Window.SetTitle(title)
	}
}

func (sh *Shell) followTheme() {
	if look.IsDark() {
		sh.s.SetTheme(diagram.Dark)
	} else {
		sh.s.SetTheme(diagram.Light)
	}
}

func (sh *Shell) setMode(mode look.Mode) {
	sh.app.Preferences().SetString(themeKey, string(mode))
	sh.app.Settings().SetTheme(look.Theme(mode))
}

// column puts its objects one above another without gaps, and gives the spare height to the one at position tall.
type column struct{ tall int }

func (column) MinSize(objects []fyne.CanvasObject) fyne.Size {
	return layout.NewCustomPaddedVBoxLayout(0).MinSize(objects)
}

func (c column) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	heights, spare := make([]float32, len(objects)), size.Height
	for i, o := range objects {
		if i != c.tall && o.Visible() {
			heights[i] = o.MinSize().Height
			spare -= heights[i]
		}
	}
	heights[c.tall] = spare
	var y float32
	for i, o := range objects {
		o.Move(fyne.NewPos(0, y))
		o.Resize(fyne.NewSize(size.Width, heights[i]))
		y += heights[i]
	}
}
