// Package tests is the Tests tab: the ranked suite, its options, the way that each test takes, and the export.
package tests

import (
	"fyne.io/fyne/v2"

	"eventour/ui/internal/session"
)

// Install adds the tab and its commands.
func Install(s *session.Session) {
	s.AddCommand(session.Command{Menu: session.FileMenu, Label: "Export suite…", Key: fyne.KeyE, Do: func() { exportFirst(s, 0) }})
}
