package scaffold

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"
	"text/template"

	"golang.org/x/text/unicode/norm"

	"eventour/app"
	"eventour/app/internal/words"
	"eventour/app/model"
	"eventour/prioritize/suite"
	"eventour/xmachine/data"
)

// The limits of one project, past which frameworks and compilers take minutes to start.
const (
	maxTests     = 10_000
	maxSteps     = 500_000
	maxFunctions = 10_000
)

// A plan is what the templates are filled from. Its text is ready for the language's source.
type plan struct {
	Language  *Language
	Mark      string
	Comment   []string
	Functions []function
	Tests     []test

	// steps has the steps that the tests use.
	steps     []step
	templates *template.Template
}

// A function is one in the steps file.
type function struct {
	Name    string   `json:"function"`
	Label   string   `json:"name"`
	Input   string   `json:"input,omitempty"`
	Events  []string `json:"events,omitempty"`
	Params  []param  `json:"params"`
	Stub    string   `json:"stub"`
	Comment []string `json:"-"`
}

// A param has its Name in the model, and is known As another in the code.
type param struct {
	Name string `json:"name"`
	As   string `json:"as"`
	Type string `json:"-"`
	// Default is passed for a condition that may be arranged either way.
	Default *bool `json:"default,omitempty"`
}

// A test's Name and Heading each hold its id and its fingerprint, by which its result is read back.
type test struct {
	Name, Heading string
	// Comment starts with the id and the title.
	Comment []string
	// Steps are the arguments of each call of the runtime.
	Steps []string
}

type step struct {
	args, expected []field
	literals       []string
}

func newPlan(a *app.Analysis, language *Language) (*plan, error) {
	s := a.Best()
	operable, ok := a.Model.(model.Operable)
	if !ok {
		return nil, fmt.Errorf("%s has no events or inputs to write steps for", a.Model.Name())
	}
	operations := operable.Operations()
	if err := checkSize(s, len(operations)); err != nil {
		return nil, err
	}
	p := &plan{Language: language, Mark: mark}
	p.templates = template.Must(template.ParseFS(sources, "files/readme.tmpl", "files/"+language.Name+"/templates.tmpl"))
	p.Comment = p.comment("The tests of "+cmp.Or(s.Model, "the suite")+", in the order to run them.", labelled("Guarantee", s.Guarantee))
	err := cmp.Or(p.addFunctions(operations), p.addTests(s))
	if err == nil && language.check != nil {
		err = language.check(p)
	}
	return p, err
}

func checkSize(s *suite.Suite, operations int) error {
	switch {
	case len(s.Tests) == 0:
		return fmt.Errorf("%s has no tests", cmp.Or(s.Model, "the suite"))
	case operations > maxFunctions:
		return fmt.Errorf("there are %s events or inputs, and the limit for a test project is %s; choose a refinement with --model",
			words.Number(operations), words.Number(maxFunctions))
	case len(s.Tests) > maxTests || s.Length() > maxSteps:
		return fmt.Errorf("the suite has %s, and the limit for a test project is %s; write a smaller suite or a sample, "+
			"and run the whole one with its steps as the adapter", model.Size(len(s.Tests), s.Length()), model.Size(maxTests, maxSteps))
	}
	return nil
}

// comment drops the empty lines. Each of the others must start with words of ours, so that it cannot be a directive.
func (p *plan) comment(lines ...string) (comment []string) {
	for _, line := range lines {
		if line != "" {
			comment = append(comment, p.Language.escapeComment.Replace(oneLine(line)))
		}
	}
	return comment
}

func labelled(label, text string) string {
	if strings.TrimSpace(text) == "" {
		return ""
	}
	return label + ": " + text
}

func (p *plan) addFunctions(operations []model.Operation) error {
	things := make([]named, len(operations))
	for i, o := range operations {
		things[i] = named{o.Name, o.Graph, cmp.Or(o.ID, o.Input)}
	}
	for i, name := range p.Language.functions.identifiers(things) {
		o := operations[i]
		f := function{Name: name, Label: oneLine(o.Name), Input: o.Input, Events: o.Events, Params: p.params(o), Comment: p.comment(describe(o)...)}
		var stub strings.Builder
		if err := p.templates.ExecuteTemplate(&stub, "stub", f); err != nil {
			return err
		}
		f.Stub = stub.String()
		p.Functions = append(p.Functions, f)
	}
	return nil
}

func (p *plan) params(o model.Operation) []param {
	declared := slices.Clone(o.Params)
	for _, question := range o.Questions {
		declared = append(declared, data.Param{Name: question, Type: "bool"})
	}
	things, params := make([]named, len(declared)), make([]param, len(declared))
	for i, d := range declared {
		things[i].name = d.Name
	}
	for i, name := range p.Language.params.identifiers(things) {
		params[i] = param{declared[i].Name, name, cmp.Or(p.Language.types[strings.ToLower(strings.TrimSpace(declared[i].Type))], p.Language.types[""]), nil}
		if i >= len(o.Params) {
			params[i].Default = new(false)
		}
	}
	return params
}

// describe gives the lines of a function's comment.
func describe(o model.Operation) []string {
	const mostOutcomes = 20
	lines := []string{labelled("Do", cmp.Or(strings.TrimSpace(o.Action), strings.TrimSpace(o.Name), "this step")), labelled("Expect", o.Expect)}
	for _, p := range o.Params {
		lines = append(lines, labelled("Values of "+p.Name, domain(p)))
	}
	for _, question := range o.Questions {
		lines = append(lines, labelled("Arrange", question))
	}
	var answers []string
	for _, outcome := range o.Outcomes {
		answer := fmt.Sprintf("%q", outcome.Output)
		if outcome.Returns != "" {
			answer += " with " + outcome.Returns
		}
		if outcome.Guard != "" {
			answer += ", if " + outcome.Guard
		}
		if answer = labelled("Answer", answer); !slices.Contains(answers, answer) {
			answers = append(answers, answer)
		}
	}
	if more := len(answers) - mostOutcomes; more > 0 {
		answers = append(answers[:mostOutcomes], fmt.Sprintf("And %s.", words.Count(more, "other answer")))
	}
	return append(lines, answers...)
}

func domain(p data.Param) string {
	list := func(values []data.Literal) string {
		texts := make([]string, len(values))
		for i, v := range values {
			texts[i] = string(v)
		}
		return words.List(texts, 10)
	}
	text := list(p.Values)
	if text == "" && p.Min != "" {
		text = fmt.Sprintf("%s to %s", p.Min, p.Max)
	}
	if len(p.Invalid) > 0 {
		text += "; invalid: " + list(p.Invalid)
	}
	return text
}

func (p *plan) addTests(s *suite.Suite) error {
	functions := map[[2]string]*function{}
	for i, f := range p.Functions {
		functions[[2]string{f.Input, ""}] = &p.Functions[i]
		for _, event := range f.Events {
			functions[[2]string{"", event}] = &p.Functions[i]
		}
	}
	calls, taken := make([]string, len(s.Steps)), map[string]bool{}
	for n, fingerprint := range s.Fingerprints() {
		t := p.newTest(s, s.Tests[n], fingerprint)
		if taken[t.Name] || taken[t.Heading] {
			t.Name, t.Heading = fmt.Sprint(t.Name, "_", n+1), fmt.Sprintf("%s + %s", t.Heading, p.Language.quote(fmt.Sprint(" ", n+1)))
		}
		taken[t.Name], taken[t.Heading] = true, true
		for _, i := range s.Tests[n].Steps {
			if calls[i] == "" {
				request := model.RequestOf(&s.Steps[i])
				f := functions[[2]string{request.Input, request.Event}]
				if f == nil {
					return fmt.Errorf("the step %q of %s is not in the model", s.Steps[i].Call(), s.Tests[n].ID)
				}
				calls[i] = p.addStep(f, &s.Steps[i])
			}
			t.Steps = append(t.Steps, calls[i])
		}
		p.Tests = append(p.Tests, t)
	}
	return nil
}

func (p *plan) newTest(s *suite.Suite, t suite.Test, fingerprint string) test {
	title := cmp.Or(t.Title, s.Synopsis(t))
	id := strings.Join(strings.FieldsFunc(norm.NFKC.String(t.ID), func(r rune) bool { return !inIdentifier(r) }), "")
	return test{
		Name:    p.Language.testPrefix + snakeCase(slices.Concat([]string{id}, wordsOf(title), []string{fingerprint})),
		Heading: p.Language.quote(oneLine(t.ID+": "+title) + " [" + fingerprint + "]"),
		Comment: p.comment(slices.Concat([]string{"Test " + t.ID + ": " + title}, s.Details(t),
			[]string{labelled("Requirements", strings.Join(s.Requirements(t), ", "))})...),
	}
}

// addStep returns the arguments with which a test calls the runtime, without the empty ones at the end.
func (p *plan) addStep(f *function, s *suite.Step) string {
	added := step{expected: expectation(s), literals: []string{p.Language.quote(f.Name)}}
	for _, param := range f.Params {
		if value, ok := s.Args[param.Name]; ok {
			added.args = append(added.args, field{param.Name, value})
		}
	}
	if added.args != nil || added.expected != nil {
		added.literals = append(added.literals, p.Language.object(added.args))
	}
	if added.expected != nil {
		added.literals = append(added.literals, p.Language.object(added.expected))
	}
	p.steps = append(p.steps, added)
	return strings.Join(added.literals, ", ")
}

// expectation returns what the runtime compares an answer with, by the rules of package run.
func expectation(s *suite.Step) (fields []field) {
	add := func(wanted bool, name string, value any) {
		if text, err := json.Marshal(value); wanted && err == nil {
			fields = append(fields, field{name, text})
		}
	}
	answered := s.Input != "" && !s.Refused
	add(s.Refused, "refused", true)
	add(s.Input == "" && !s.Refused && s.Expect != "", "expect", oneLine(s.Expect))
	// An imported step may leave its output open.
	add(answered && (s.Output != "" || s.From != ""), "output", s.Output)
	add(answered && len(s.Returns) > 0, "returns", s.Returns)
	add(answered && len(s.Also) > 0, "also", s.Also)
	add(answered && s.Partial, "partial", true)
	add(len(s.IDs) > 0, "ids", s.IDs)
	return fields
}

// render returns the content of a file; see [file].
func (p *plan) render(source string) ([]byte, error) {
	var content bytes.Buffer
	switch {
	case path.Ext(source) != "":
		return sources.ReadFile("files/" + p.Language.Name + "/" + source)
	case source == "manifest":
		encoder := json.NewEncoder(&content)
		encoder.SetEscapeHTML(false)
		encoder.SetIndent("", "  ")
		err := encoder.Encode(manifest{mark, p.Functions})
		return content.Bytes(), err
	}
	err := p.templates.ExecuteTemplate(&content, source, p)
	return content.Bytes(), err
}
