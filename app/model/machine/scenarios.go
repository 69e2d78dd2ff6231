package machine

import (
	"fmt"
	"slices"

	"eventour/app/internal/words"
	"eventour/app/model"
	"eventour/esg"
	"eventour/prioritize/suite"
	"eventour/xmachine"
)

// addScenarios makes a test of each of the machine's scenarios, unless the suite has that very test already, and
// gives it the scenario's name. steps are the machine's own form of s.Steps.
func (m *Model) addScenarios(s *suite.Suite, steps []xmachine.Step) {
	machine := m.compiled.Machine()
	if len(machine.Scenarios) == 0 {
		return
	}
	table := stepTable{steps: slices.Clip(steps), positions: map[stepKey]int32{}}
	for i, step := range steps {
		table.positions[keyOfStep(step)] = int32(i)
	}
	tests, length := 0, 0
	for _, scenario := range machine.Scenarios {
		taken, err := m.compiled.Follow(scenario)
		if err != nil {
			s.Gaps = append(s.Gaps, scenarioMessage(scenario, err))
			continue
		}
		positions := table.positionsOf(taken)
		same := slices.IndexFunc(s.Tests, func(t suite.Test) bool { return t.Title == "" && slices.Equal(t.Steps, positions) })
		if same >= 0 {
			s.Tests[same].Title = scenario.Name
			continue
		}
		s.Tests = append(s.Tests, suite.Test{ID: model.TestID(len(s.Tests) + 1), Title: scenario.Name, Steps: positions})
		tests, length = tests+1, length+len(positions)
	}
	s.Steps = append(s.Steps, Steps(machine, table.steps[len(steps):])...)
	if tests > 0 {
		s.Guarantee += fmt.Sprintf(" The given scenarios add %s and %s.", words.Count(tests, "test"), words.Count(length, "step"))
	}
}

// missingScenarios returns a new test for each of the machine's scenarios that is none of the tests, and why some
// cannot be followed.
func (m *Model) missingScenarios(table *stepTable, tests []model.RevisedTest) (missing []model.RevisedTest, gaps []string) {
	for _, scenario := range m.compiled.Machine().Scenarios {
		taken, err := m.compiled.Follow(scenario)
		if err != nil {
			gaps = append(gaps, scenarioMessage(scenario, err))
			continue
		}
		test := suite.Test{Title: scenario.Name, Status: model.StatusNew, Steps: table.positionsOf(taken)}
		if !slices.ContainsFunc(tests, func(t model.RevisedTest) bool { return slices.Equal(t.Steps, test.Steps) }) {
			missing = append(missing, model.RevisedTest{Test: test})
		}
	}
	return missing, gaps
}

func scenarioMessage(s xmachine.Scenario, err error) string {
	return fmt.Sprintf("The scenario %q is no test: %v.", s.Name, err)
}

// scenarioProblems warns of each scenario that the machine cannot follow.
func scenarioProblems(m *xmachine.Model) (problems []xmachine.Problem) {
	for _, s := range m.Machine().Scenarios {
		taken, err := m.Follow(s)
		if err != nil {
			problems = append(problems, xmachine.Problem{Severity: esg.Warning, Code: "bad-scenario", Witness: taken,
				Place:   xmachine.Place{Part: xmachine.MachinePart, Name: m.Machine().Name, Field: "scenarios"},
				Message: scenarioMessage(s, err), Remedy: "Mend the machine, or the scenario in the project file."})
		}
	}
	return problems
}
