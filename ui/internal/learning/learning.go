// Package learning draws a model from a team's tests and logs, and holds those against the model that is open.
package learning

import (
	"context"
	"fmt"
	"path/filepath"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"eventour/app"
	"eventour/app/format"
	"eventour/app/format/suitefile"
	"eventour/app/learn"
	"eventour/app/task"
	"eventour/prioritize/suite"
	"eventour/ui/internal/canvas"
	"eventour/ui/internal/parts"
	"eventour/ui/internal/picker"
	"eventour/ui/internal/session"
)

// Install adds the comparison with a model, and marks the pinned tests that add nothing.
func Install(s *session.Session) {
	s.AddCommand(session.Command{Menu: session.FileMenu, Label: "Compare the model with tests or a log…", Do: func() { startComparison(s) },
		Enabled: func() bool { return s.Project() != nil }})
	s.AddBadge(session.BadgeSource{Of: redundantBadges})
}

// mostBadgedSteps keeps the search for redundant tests, which the window waits for, within a few milliseconds.
const mostBadgedSteps = 30_000

func redundantBadges(a *app.Analysis) func(*suite.Test) session.Badge {
	if a == nil || a.Suite.Length() > mostBadgedSteps {
		return nil
	}
	redundant := map[string]bool{}
	for _, r := range learn.Redundant(a.Suite) {
		redundant[r.ID] = true
	}
	if len(redundant) == 0 {
		return nil
	}
	return func(t *suite.Test) session.Badge {
		if !redundant[t.ID] {
			return session.Badge{}
		}
		return session.Badge{Text: "adds nothing", Ink: theme.ColorNameWarning}
	}
}

// An input is the files that have been read so far.
type input struct {
	learn.Observed
	names, warnings []string
}

func (in input) with(name string, file *suitefile.File) input {
	observed, more := in.With(file)
	next := input{observed, append(in.names[:len(in.names):len(in.names)], name), in.warnings[:len(in.warnings):len(in.warnings)]}
	for _, warning := range append(file.Warnings[:len(file.Warnings):len(file.Warnings)], more...) {
		next.warnings = append(next.warnings, fmt.Sprintf("%s: %s.", name, warning))
	}
	return next
}

// addFile asks for a file, and calls done with it added to in.
func addFile(s *session.Session, in input, done func(input)) {
	request := picker.Request{Title: "Choose tests or a log", Kinds: []picker.Kind{picker.Any("Tests, features and event logs", format.ReadsSuites)}}
	s.Pick(request, func(path string, _ int) {
		name := filepath.Base(path)
		session.Go(s, "Reading "+name, func(ctx context.Context, _ task.Progress) (input, error) {
			file, err := learn.Read(ctx, path)
			if err != nil {
				return in, err
			}
			return in.with(name, file), nil
		}, func(next input, err error) {
			if !s.Fail("Could not read "+name, err) {
				done(next)
			}
		})
	})
}

func newPreview() *canvas.Canvas {
	preview := canvas.New(canvas.Callbacks{})
	preview.SetReadOnly(true)
	return preview
}

// showDialog fills the window with a pane beside a diagram.
func showDialog(s *session.Session, title string, width float32, pane fyne.CanvasObject, preview *canvas.Canvas, choices ...parts.Choice) *parts.Dialog {
	content := container.NewBorder(nil, nil, container.New(parts.Width(width), pane), nil, preview)
	return parts.ShowDialog(s.Window.Canvas(), title, content, s.Window.Canvas().Size(), choices...)
}
