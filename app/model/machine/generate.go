package machine

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"eventour/app/model"
	"eventour/app/project"
	"eventour/app/task"
	"eventour/prioritize/suite"
	"eventour/xmachine"
)

func libraryOptions(o project.Options) (xmachine.Options, error) {
	g := o.Generate
	cover := strings.ToLower(g.Cover)
	if cover != "" && cover != "full" && cover != "defined" {
		return xmachine.Options{}, fmt.Errorf("the cover is full or defined, not %q", g.Cover)
	}
	options := xmachine.Options{Method: xmachine.Method(g.MethodOrDefault()), Refusals: g.Refusals, Limit: g.Limit, Seed: o.SeedOrDefault()}
	options.MaxLength, _ = g.Bound()
	if g.Strength != nil {
		options.Strength = max(*g.Strength, 1)
	}
	// A project keeps these while a tour is chosen, for when the method is changed back.
	if options.Method != xmachine.Tour {
		options.ExtraStates, options.W, options.DefinedOnly, options.KeepPrefixes = g.ExtraStates, g.W, cover == "defined", g.KeepPrefixes
	}
	return options, nil
}

const quickGuarantee = "These are the first tests. Those of the values and the memory are still being made."

// QuickPart returns the model whose suite is the complete part of a thorough one, and whose revision is the old tests
// alone. It is nil where the options ask for nothing more.
func (m *Model) QuickPart(o project.Options) model.Model {
	if o.Generate.MethodOrDefault() != string(xmachine.Thorough) || m.compiled.Mealy() && !takesArguments(m.compiled.Machine()) {
		return nil
	}
	part := *m
	part.quick = true
	return &part
}

// Generate implements [model.Model].
func (m *Model) Generate(ctx context.Context, options project.Options, progress task.Progress) (*model.Generated, error) {
	o, err := libraryOptions(options)
	if err != nil {
		return nil, err
	}
	o.Quick, o.Progress = m.quick, progress.Begin("Generating")
	machine := m.compiled.Machine()
	made, err := m.compiled.Generate(ctx, o)
	if err != nil {
		return nil, projectError(machine, err)
	}
	s := &suite.Suite{Steps: Steps(machine, made.Steps), Tests: make([]suite.Test, 0, made.Tests),
		Guarantee: guarantee(m.compiled, made, o, made.Tests, made.Length), Gaps: gapsOf(machine, made)}
	steps := make([]int32, 0, made.Length)
	err = made.Each(ctx, func(test []int32) bool {
		steps = append(steps, test...)
		s.Tests = append(s.Tests, suite.Test{ID: model.TestID(len(s.Tests) + 1), Steps: slices.Clip(steps[len(steps)-len(test):])})
		return true
	})
	if m.quick {
		s.Guarantee = quickGuarantee
	}
	m.addScenarios(s, made.Steps)
	return &model.Generated{Suite: s, Conditions: conditionsOf(m.compiled, made, o)}, err
}
