package learn

import (
	"slices"

	"eventour/app/keep"
	"eventour/app/project"
	"eventour/app/store"
	"eventour/esg"
	"eventour/prioritize/suite"
)

// Pin returns a kept suite with the fitting tests added, pinned, but for those that it has already: with the same steps,
// and the same id or title.
func (c *Comparison) Pin(base *store.Suite) (_ *store.Suite, added int) {
	have := map[[2]string]bool{}
	for i, steps := range essences(base.Steps, len(base.Tests), func(i int) []int32 { return base.Tests[i].Steps }) {
		have[[2]string{steps, base.Tests[i].ID}], have[[2]string{steps, base.Tests[i].Title}] = true, base.Tests[i].Title != ""
	}
	var positions []int
	for i, steps := range essences(c.Fitting.Steps, len(c.Fitting.Tests), func(i int) []int32 { return c.Fitting.Tests[i].Steps }) {
		if t := c.Fitting.Tests[i]; !have[[2]string{steps, t.ID}] && !have[[2]string{steps, t.Title}] {
			positions = append(positions, i)
		}
	}
	if len(positions) == 0 {
		return base, 0
	}
	next, _ := keep.Add(base, c.Fitting.Pick(positions))
	return next, len(positions)
}

// essences returns a fingerprint of what is kept of each test's steps.
func essences(steps []suite.Step, tests int, stepsOf func(int) []int32) []string {
	s := suite.Suite{Steps: slices.Clone(steps), Tests: make([]suite.Test, tests)}
	for i, step := range steps {
		s.Steps[i] = store.Essence(step)
	}
	for i := range s.Tests {
		s.Tests[i].Steps = stepsOf(i)
	}
	return s.Fingerprints()
}

// HasUsage reports whether the cases give a usage to arcs of the project. A machine's transitions have none.
func (c *Comparison) HasUsage(p *project.Project) bool {
	return slices.ContainsFunc(p.Graphs, func(g esg.Graph) bool { return c.Usage[g.Name] != nil })
}
