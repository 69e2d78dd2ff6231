//go:build cgo

package main

import (
	"errors"
	"fmt"

	"eventour/app/cli"
	"eventour/ui"
)

func openWindow(path, example string) error {
	err := ui.Run(ui.Options{Path: path, Example: example, Version: version()})
	if errors.Is(err, ui.ErrNoDisplay) {
		return fmt.Errorf("%w, since there is no display", cli.ErrNoWindow)
	}
	return err
}
