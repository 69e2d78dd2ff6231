package cli

import (
	"fmt"

	"eventour/app"
	"eventour/app/sampling"
)

// testedFlags say which part of a suite was run, and how that went.
type testedFlags struct {
	Sample  string   `placeholder:"FILE" help:"A sample of the suite, saved as JSON by the sample command."`
	Results []string `placeholder:"FILE" sep:"none" help:"Results as JSON, JUnit XML, CSV or a filled-in workbook. May be given more than once. By default, each test's latest recorded result."`
}

func (c *call) readTested(in input, a *app.Analysis, f testedFlags) (tested sampling.Tested, err error) {
	tested.Sample = in.sample
	if f.Sample != "" {
		other, err := c.read(f.Sample)
		if err != nil {
			return tested, err
		}
		if tested.Sample = other.sample; other.sample == nil {
			return tested, fmt.Errorf("%s is not a sample; make one with: eventour sample %s -o sample.json", f.Sample, in.path)
		}
		if !tested.Sample.IsFrom(a.Suite) {
			return tested, fmt.Errorf("%s was drawn from another suite; give the model and the flags that it was drawn with", f.Sample)
		}
	}
	if len(f.Results) == 0 && tested.Sample == nil {
		recorded, err := c.withRuns(a, true)
		if err != nil {
			return tested, err
		}
		tested.Results, tested.History = recorded.Records(a.Best()).Latest(), recorded.History
		return tested, nil
	}
	ran, err := c.readResults(a.ForResults(tested.Suite(a)), f.Results)
	tested.Results = ran.Results
	return tested, err
}
