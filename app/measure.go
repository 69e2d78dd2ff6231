package app

import (
	"context"

	"eventour/app/task"
	"eventour/esg"
	"eventour/prioritize/suite"
)

// Measure computes the attributes of each event, unless that is done.
func (a *Analysis) Measure(ctx context.Context, progress task.Progress) (*Analysis, error) {
	if a.Attributes != nil {
		return a, nil
	}
	progress.Begin("Measuring events")
	next := *a
	var err error
	if next.view, err = a.Model.View(a.Suite); err != nil {
		return nil, err
	}
	tests := make([]esg.Test, len(a.Suite.Tests))
	for i, t := range a.Suite.Tests {
		tests[i] = next.view.Test(t)
	}
	if next.Attributes, err = next.view.Attributes(ctx, tests); err != nil {
		return nil, err
	}
	next.Events = next.view.Events
	return &next, nil
}

// Expanded returns a test's expanded form, which names each compound event before the steps inside it, as positions
// in [Analysis.Events]. It is nil before [Analysis.Measure].
func (a *Analysis) Expanded(t suite.Test) []int32 {
	if a.view == nil {
		return nil
	}
	events := a.view.Test(t).Events
	visits := a.view.Graph.Expand(make([]esg.Visit, 0, len(events)), events)
	rows := make([]int32, len(visits))
	for i, v := range visits {
		rows[i] = v.Row
	}
	return rows
}
