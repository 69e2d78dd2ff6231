// Package option is the one table of a project's options. The flags, their help and completion, and the window's forms
// all come from it, so a new option is a field of [project.Options], a line in the table, and the code that heeds it.
package option

import (
	"fmt"
	"slices"

	"eventour/app/model"
	"eventour/app/project"
)

// A Group is the options that a command takes together.
type Group string

// The groups. ClusterBy and RankBy stand apart because several commands have a --by of their own.
const (
	Shared     Group = "shared"
	Generating Group = "generating"
	ClusterBy  Group = "cluster-by"
	Clustering Group = "clustering"
	RankBy     Group = "rank-by"
	Ordering   Group = "ordering"
	Sampling   Group = "sampling"
	// SampleSize is the part of Sampling that a command with another --by can take.
	SampleSize Group = "sample-size"
)

// An Option is one choice that a project saves.
type Option struct {
	Groups []Group
	// Flag is its name on the command line, and Placeholder stands for its value in the help.
	Flag, Placeholder string
	// Title names its line in the window's forms. It is empty where the window has a control of its own.
	Title string
	// Help says what it does, and Default what holds while it is not set.
	Help, Default string
	// Kinds are the models that it has an effect on; nil means all.
	Kinds []model.Kind
	// Choices are its keywords, the default first.
	Choices []Choice
	Value

	// displace clears the saved options that do not go with the value that this one has just been given.
	displace func(o *project.Options)
}

// A Choice is a keyword, and what a menu calls it.
type Choice struct{ Value, Label string }

// In returns the options of some groups, in the order of the table.
func In(groups ...Group) []*Option {
	return slices.DeleteFunc(slices.Clone(table), func(opt *Option) bool {
		return !slices.ContainsFunc(opt.Groups, func(g Group) bool { return slices.Contains(groups, g) })
	})
}

// Named returns an option by its group and its flag. It panics if there is none.
func Named(group Group, flag string) *Option {
	options := In(group)
	return options[slices.IndexFunc(options, func(opt *Option) bool { return opt.Flag == flag })]
}

// Fits reports whether the option has an effect on a model of this kind.
func (opt *Option) Fits(kind model.Kind) bool {
	return opt.Kinds == nil || slices.Contains(opt.Kinds, kind)
}

// Set gives the option a value as it was typed, or its default for "", and clears what does not go with it.
// An error leaves o as it was.
func (opt *Option) Set(o *project.Options, text string) error {
	if err := opt.parse(o, text); err != nil {
		return err
	}
	if opt.displace != nil {
		opt.displace(o)
	}
	return nil
}

// A Setting is an option with a value as it was typed.
type Setting struct {
	*Option
	Typed string
}

// Apply lays settings over saved options. They displace saved ones but not each other, so that a contradiction among
// them is reported by the stage that meets it.
func Apply(o *project.Options, settings []Setting) error {
	for _, s := range settings {
		if err := s.Set(o, s.Typed); err != nil {
			return fmt.Errorf("%s: %w", s.Flag, err)
		}
	}
	for _, s := range settings {
		_ = s.parse(o, s.Typed) // it has just been parsed
	}
	return nil
}
