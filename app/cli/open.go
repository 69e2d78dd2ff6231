package cli

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/alecthomas/kong"

	"eventour/app"
	"eventour/app/format/export"
	"eventour/app/model/gocode"
)

type openCommand struct {
	File string `arg:"" optional:"" help:"A project, a model from another tool, a suite, a folder of Go code, or example:NAME."`
}

func (openCommand) Help() string {
	return `Where no window can open, the file's ranked tests are printed instead.

Examples:

  eventour
  eventour example:hotel

With files of your own:

  eventour shop.eventour.json`
}

func (o openCommand) Run(c *call, parsed *kong.Context) error {
	var paths []string
	var example string
	if name, ok := strings.CutPrefix(o.File, examplePrefix); ok {
		if _, err := app.OpenExample(name); err != nil {
			return err
		}
		example = name
	} else if o.File != "" {
		paths = c.together.paths(o.File)
	}
	for _, path := range paths {
		if isMistypedCommand(path) {
			return unknownCommand(parsed.Kong, path)
		} else if _, err := os.Stat(path); err != nil && !gocode.Holds(path) {
			return fmt.Errorf("%s: %w", path, errors.Unwrap(err))
		}
	}
	if c.sharedFlags != (sharedFlags{}) || len(c.given) > 0 {
		return errors.New("the window takes no flags; name a command before them, as in: eventour rank FILE -o tests.csv")
	}
	err := c.Window(paths, example)
	switch {
	case !errors.Is(err, ErrNoWindow):
		return err
	case o.File == "":
		return fmt.Errorf("%w. The commands work without it; see eventour --help", err)
	}
	c.say("eventour: %v. Here are the ranked tests instead.", err)
	return rankCommand{File: o.File}.Run(c)
}

type examplesCommand struct{}

func (examplesCommand) Help() string {
	return `Write example:NAME wherever a file is asked for.

Examples:

  eventour rank example:hotel
  eventour convert example:shop my-shop.eventour.json`
}

func (examplesCommand) Run(c *call) error {
	format, err := c.format(tableFormats)
	if err != nil {
		return err
	}
	type example struct {
		Name        string `json:"name"`
		Title       string `json:"title"`
		Description string `json:"description"`
	}
	var result struct {
		Examples []example `json:"examples"`
	}
	table := export.Table{Name: "Examples", Header: []string{"file", "title", "description"}}
	for _, e := range app.Examples() {
		result.Examples = append(result.Examples, example(e))
		table.Rows = append(table.Rows, []export.Cell{export.Text(examplePrefix + e.Name), export.Text(e.Title), export.Text(e.Description)})
	}
	return writeResult(c, format, "", result, table)
}
