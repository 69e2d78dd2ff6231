// Package hush silences the log while Fyne's packages initialise. Where LANG is C or unset, as on CI servers, Fyne
// complains of the locale at every start, even of a command that opens no window.
//
// Go initialises packages in the order of their paths, as far as their imports allow, so this one precedes Fyne's.
package hush

import (
	"io"
	"log"
	"os"
)

func init() { log.SetOutput(io.Discard) }

// End lets the log be heard again.
func End() { log.SetOutput(os.Stderr) }
