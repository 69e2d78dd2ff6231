package cli

import (
	"os"

	"golang.org/x/term"

	"eventour/app/model"
	"eventour/app/model/catalog"
	"eventour/app/run"
)

type simulateCommand struct {
	File string `arg:"" help:"A project or a model from another tool."`
}

func (simulateCommand) Help() string {
	return `Reads the requests of the adapter protocol from standard input, and answers as the model would. Use it to try a run, or to run one model's tests against another.

Examples:

  eventour run example:shop -- eventour simulate example:shop

With files of your own:

  eventour run old.eventour.json -- eventour simulate new.eventour.json`
}

func (s simulateCommand) Run(c *call) error {
	in, err := c.readModel(s.File)
	if err != nil {
		return err
	}
	p, name, err := c.choose(in)
	if err != nil {
		return err
	}
	m, err := catalog.Compile(c.ctx, p, name)
	if err != nil {
		return err
	}
	if f, ok := c.Stdin.(*os.File); ok && term.IsTerminal(int(f.Fd())) {
		c.say(`Simulating %s. Type a request on each line, such as {"input": "open"} or {"event": "browse"}; Ctrl+D ends.`, name)
	}
	return run.Serve(c.ctx, c.Stdin, c.Stdout, m.(model.Simulator).Simulate())
}
