// Package feature reads Gherkin features as a suite. A scenario, or a row of an outline's examples, is a test. Its Given
// and When lines are steps, after those of its backgrounds, and a Then line is what the step before it expects.
package feature

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strings"

	gherkin "github.com/cucumber/gherkin/go/v42"
	messages "github.com/cucumber/messages/go/v34"

	"eventour/app/format/internal/source"
	"eventour/app/format/suitefile"
	"eventour/app/internal/names"
	"eventour/prioritize/suite"
)

// The limits of what is read together: the files' bytes, and those of the steps once outlines are filled in.
const (
	maxSize     = 16 << 20
	maxExpanded = 64 << 20
)

// Read returns the scenarios of one or more features.
func Read(files []*source.File) (*suitefile.File, error) {
	b := &builder{suite: &suite.Suite{Seed: 1}, positions: map[stepKey]int32{}, ids: names.Set{}, leftOut: map[string]bool{},
		values: map[int32][]string{}}
	size := 0
	for _, f := range files {
		if size += len(f.Data); size > maxSize {
			return nil, f.Wrap(fmt.Errorf("the limit on features that open together is %d MB; open fewer, or split the file", maxSize>>20))
		}
	}
	for _, f := range files {
		text, err := f.Text()
		if err != nil {
			return nil, f.Wrap(err)
		}
		feature, err := parse(text)
		if err == nil && feature != nil {
			err = b.addFeature(feature, f.Name())
		}
		if err != nil {
			return nil, f.Wrap(err)
		}
	}
	if len(b.suite.Tests) == 0 {
		return nil, files[0].Wrap(errors.New("there is no scenario with steps here"))
	}
	if len(files) > 1 {
		b.suite.Model, b.suite.NamedAfterFile = "Features", true
	} else if b.suite.Model == "" {
		b.suite.Model, b.suite.NamedAfterFile = files[0].Name(), true
	}
	return &suitefile.File{Suite: b.suite, Values: b.values, Warnings: b.warnings()}, nil
}

var complaint = regexp.MustCompile(`(?s)\((\d+):\d+\): (.*)`)

// parse returns nil for a file without a feature.
func parse(text []byte) (*messages.Feature, error) {
	if !bytes.Contains(text, []byte{'\n'}) {
		text = bytes.ReplaceAll(text, []byte{'\r'}, []byte{'\n'})
	}
	tree := gherkin.NewAstBuilder(func() string { return "" })
	parser := gherkin.NewParser(tree)
	parser.StopAtFirstError(true)
	err := parser.Parse(&lines{rest: string(text)}, gherkin.NewMatcher(gherkin.DialectsBuiltin()))
	if err == nil {
		return tree.GetGherkinDocument().Feature, nil
	}
	found := complaint.FindStringSubmatch(err.Error())
	if found == nil {
		return nil, fmt.Errorf("this is not valid Gherkin: %.200s", err.Error())
	}
	cause, _, _ := strings.Cut(found[2], "\n")
	if _, got, unexpected := strings.Cut(cause, ", got "); unexpected {
		cause = fmt.Sprintf(`%.80s cannot stand here; a feature starts with "Feature:", a step with Given, When, Then or And, `+
			`and another language than English needs a first line such as "# language: de"`, got)
	} else if strings.HasPrefix(cause, "unexpected end of file") {
		cause = "the file ends too early"
	}
	return nil, fmt.Errorf("line %s: this is not valid Gherkin: %.300s", found[1], cause)
}

// lines stands in for the library's scanner, which fails on a line of more than 64 kB.
type lines struct {
	rest   string
	number int
}

// Scan implements [gherkin.Scanner].
func (l *lines) Scan() (_ *gherkin.Line, atEOF bool, _ error) {
	atEOF = l.rest == ""
	text, rest, _ := strings.Cut(l.rest, "\n")
	text, l.rest, l.number = strings.TrimSuffix(text, "\r"), rest, l.number+1
	return &gherkin.Line{LineText: text, LineNumber: l.number, TrimmedLineText: strings.TrimLeft(text, " \t\u00a0"), AtEof: atEOF}, atEOF, nil
}
