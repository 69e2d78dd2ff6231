package cli

type generateCommand struct {
	File string `arg:"" help:"A project or a model from another tool."`
}

func (generateCommand) Help() string {
	return `A graph gives tests of at most 30 steps that cover every arc; --max-length 0 gives the fewest steps in all. A machine gives its W-method suite. Options saved with a project apply unless a flag says otherwise.

Examples:

  eventour generate example:shop
  eventour generate example:hotel --max-length 16 -o tests.csv
  eventour generate example:microwave --method wp --extra-states 1 -o tests.json`
}

func (g generateCommand) Run(c *call) error {
	format, err := c.format(suiteFormats())
	if err != nil {
		return err
	}
	in, err := c.read(g.File)
	if err != nil {
		return err
	}
	a, err := c.suiteOf(in)
	if err != nil {
		return err
	}
	return c.writeSuite(format, a, a.Suite.Guarantee, in.extras())
}
