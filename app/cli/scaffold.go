package cli

import (
	"errors"
	"fmt"

	"eventour/app/scaffold"
)

type scaffoldCommand struct {
	File  string     `arg:"" help:"A model, a suite or a sample."`
	Lang  string     `placeholder:"LANGUAGE" values:"python,typescript,go,java" help:"python for pytest, typescript for Playwright Test, go for go test, or java for JUnit 5. By default that of the project in the folder."`
	Order orderFlags `embed:""`
}

func (scaffoldCommand) Help() string {
	return `Writes a test project into the folder that -o names. Its steps file is yours: it has a function to fill in for each event or input, and is never overwritten. The tests are generated, in ranked order. The steps are also an adapter for the run command.

Run it again after a change of the model. It replaces the generated files, and prints the functions that the steps file lacks.

Examples:

  eventour scaffold example:bank --lang python -o bank-tests
  eventour scaffold example:shop --lang typescript -o shop-tests
  eventour scaffold example:shop --length 3 -o shop-tests`
}

func (s scaffoldCommand) language(c *call) (*scaffold.Language, error) {
	switch {
	case c.toStdout():
		return nil, errors.New("name a folder for the test project, as in -o tests")
	case c.Format != "":
		return nil, errors.New("a test project has no --format; choose its language with --lang")
	case s.Lang != "":
		return scaffold.LanguageNamed(s.Lang)
	}
	if found := scaffold.LanguageIn(c.Output); found != nil {
		return found, nil
	}
	return nil, errors.New("choose a language with --lang: python, typescript, go or java")
}

func (s scaffoldCommand) Run(c *call) error {
	language, err := s.language(c)
	if err != nil {
		return err
	}
	a, err := c.readSuite(s.File)
	// A suite that is ranked already keeps its order unless another is asked for.
	if err == nil && (c.given.has("by") || a.Suite.Order == "") {
		a, err = c.rank(a, s.Order)
	}
	if err != nil {
		return err
	}
	c.bar.progress("Writing", 0, 0)
	report, err := scaffold.Write(c.ctx, a, language, c.Output)
	if err != nil {
		return err
	}
	for _, paragraph := range report.Paragraphs() {
		c.say("%s", paragraph)
	}
	_, err = fmt.Fprint(c.Stdout, report.Stubs)
	return err
}
