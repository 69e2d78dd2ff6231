// Eventour is a model-based testing workbench, with a window and a command line.
package main

import (
	"context"
	_ "embed"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"eventour/app/cli"
)

//go:embed FyneApp.toml
var metadata string

// version is the one in FyneApp.toml, where Fyne's packager needs it.
func version() string {
	_, rest, _ := strings.Cut(metadata, `Version = "`)
	number, _, _ := strings.Cut(rest, `"`)
	return number
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// The first Ctrl+C lets the work tidy up; a second one ends the program.
	context.AfterFunc(ctx, stop)
	program := cli.Program{Version: version(), Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr}
	program.Window = func(paths []string, example string) error {
		signal.Reset(os.Interrupt, syscall.SIGTERM)
		return openWindow(paths, example)
	}
	os.Exit(program.Run(ctx, os.Args[1:]))
}
