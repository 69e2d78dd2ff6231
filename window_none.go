//go:build !cgo

package main

import (
	"fmt"

	"eventour/app/cli"
)

func openWindow([]string, string) error {
	return fmt.Errorf("%w, since this build has only the command line", cli.ErrNoWindow)
}
