//go:build cgo

package main

import (
	"errors"
	"fmt"

	"eventour/app/cli"
	"eventour/ui"
)

func openWindow(paths []string, example string) error {
	err := ui.Run(ui.Options{Paths: paths, Example: example, Version: version()})
	if errors.Is(err, ui.ErrNoDisplay) {
		return fmt.Errorf("%w, since there is no display", cli.ErrNoWindow)
	}
	return err
}
