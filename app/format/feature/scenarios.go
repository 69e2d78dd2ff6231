package feature

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	messages "github.com/cucumber/messages/go/v34"
	"golang.org/x/text/unicode/norm"

	"eventour/app/internal/names"
	"eventour/prioritize/suite"
)

// The lines that Eventour's own export adds.
const (
	resetLine    = "the system is reset"
	refusedLine  = "it is refused"
	outputPrefix = "the output is "
)

var (
	idTag     = regexp.MustCompile(`(?i)^@(?:(?:id|testcaseid|tmslink|testrail)[:=](\S+)|((?:tc|c|t|test)[-_]?(?:[a-z]+-)?\d+))$`)
	idInTitle = regexp.MustCompile(`^([^\s:]*\d[^\s:]*)(?:: (.*))?$`)
	rankTag   = regexp.MustCompile(`^@rank-\d+$`)

	errTooLarge = fmt.Errorf("with their backgrounds and examples filled in, the scenarios pass the limit of %d MB; split the feature", maxExpanded>>20)
)

type stepKey struct {
	name, data, expect string
	refused            bool
}

type builder struct {
	suite     *suite.Suite
	positions map[stepKey]int32
	values    map[int32][]string
	ids       names.Set
	// expanded counts the bytes of steps so far.
	expanded int

	leftOut          map[string]bool // tags
	empty, described []string
}

func (b *builder) addFeature(f *messages.Feature, file string) error {
	b.suite.Model = names.OneLine(f.Name)
	b.ownID(f.Tags, false)
	number := 0
	add := func(background []*messages.Step, s *messages.Scenario) error {
		number++
		if err := b.addScenario(background, s, file+"-"+strconv.Itoa(number)); err != nil {
			return fmt.Errorf("line %d: %w", s.Location.Line, err)
		}
		return nil
	}
	var background []*messages.Step
	for _, child := range f.Children {
		switch {
		case child.Background != nil:
			background = child.Background.Steps
		case child.Scenario != nil:
			if err := add(background, child.Scenario); err != nil {
				return err
			}
		case child.Rule != nil:
			b.ownID(child.Rule.Tags, false)
			inRule := background
			for _, child := range child.Rule.Children {
				if child.Background != nil {
					inRule = slices.Concat(background, child.Background.Steps)
				} else if err := add(inRule, child.Scenario); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// ownID returns the id that a tag such as @TC-12 gives, if one may. The other tags are noted as left out.
func (b *builder) ownID(tags []*messages.Tag, wanted bool) (id string) {
	for _, tag := range tags {
		if found := idTag.FindStringSubmatch(tag.Name); found != nil && wanted && id == "" {
			id = found[1] + found[2]
		} else if !rankTag.MatchString(tag.Name) {
			b.leftOut[tag.Name] = true
		}
	}
	return id
}

func (b *builder) addScenario(background []*messages.Step, s *messages.Scenario, id string) error {
	t := suite.Test{Title: names.OneLine(s.Name)}
	if found := idInTitle.FindStringSubmatch(t.Title); found != nil {
		t.ID, t.Title = found[1], found[2]
	}
	t.ID = cmp.Or(t.ID, b.ownID(s.Tags, t.ID == ""), id)
	b.describe(&t, s.Description)
	before := len(b.suite.Tests)
	if len(s.Steps) > 0 && len(s.Examples) == 0 {
		return b.addTest(t, background, s.Steps, strings.NewReplacer())
	}
	for _, examples := range s.Examples {
		b.ownID(examples.Tags, false)
		for i := 0; i < len(examples.TableBody) && len(s.Steps) > 0; i++ {
			var pairs, values []string
			for column, cell := range examples.TableBody[i].Cells {
				pairs, values = append(pairs, "<"+examples.TableHeader.Cells[column].Value+">", cell.Value), append(values, cell.Value)
			}
			row, fill := t, strings.NewReplacer(pairs...)
			row.ID += "." + strconv.Itoa(len(b.suite.Tests)-before+1)
			if row.Title = b.filled(t.Title, fill); row.Title == t.Title {
				row.Title = strings.TrimSpace(fmt.Sprintf("%s (%s)", t.Title, names.OneLine(strings.Join(values, ", "))))
			}
			known := len(b.suite.Steps)
			if err := b.addTest(row, background, s.Steps, fill); err != nil {
				return err
			}
			for step := known; step < len(b.suite.Steps); step++ {
				b.values[int32(step)] = values
			}
		}
	}
	if len(b.suite.Tests) == before {
		b.empty = append(b.empty, fmt.Sprintf("%.60q", cmp.Or(t.Title, t.ID)))
	}
	return nil
}

// describe takes the lines of [suite.Test.Details] from a description.
func (b *builder) describe(t *suite.Test, description string) {
	fields, other := map[string]*string{"Priority": &t.Priority, "Preconditions": &t.Preconditions, "Test data": &t.Data}, false
	for line := range strings.Lines(description) {
		label, text, _ := strings.Cut(strings.TrimSpace(line), ": ")
		if field := fields[label]; field != nil {
			*field = text
		} else {
			other = other || label != ""
		}
	}
	if other {
		b.described = append(b.described, t.ID)
	}
}

// filled replaces placeholders, as far as the limit allows.
func (b *builder) filled(text string, fill *strings.Replacer) string {
	out := &limited{left: maxExpanded - b.expanded}
	_, _ = fill.WriteString(out, text) // the caller sees an excess in b.expanded
	b.expanded = maxExpanded - out.left + 32
	return out.text.String()
}

type limited struct {
	text strings.Builder
	left int
}

func (l *limited) Write(p []byte) (int, error) {
	if l.left -= len(p); l.left < 0 {
		return 0, io.ErrShortWrite
	}
	return l.text.Write(p)
}

func (b *builder) addTest(t suite.Test, background, own []*messages.Step, fill *strings.Replacer) error {
	var steps []stepKey
	expecting, exported, plain := false, false, strings.NewReplacer()
	for i, line := range slices.Concat(background, own) {
		replacer := fill
		if i < len(background) {
			replacer = plain
		}
		text, data := names.OneLine(norm.NFC.String(b.filled(line.Text, replacer))), b.filled(argument(line), replacer)
		if b.expanded > maxExpanded {
			return errTooLarge
		}
		switch line.KeywordType {
		case messages.StepKeywordType_OUTCOME:
			expecting = true
		case messages.StepKeywordType_CONTEXT, messages.StepKeywordType_ACTION:
			expecting = false
		default:
			expecting = expecting && i != len(background)
		}
		switch last := len(steps) - 1; {
		case i == 0 && text == resetLine:
			exported = true
		case !expecting || last < 0:
			steps, expecting = append(steps, stepKey{name: text, data: data}), false
		case exported && text == refusedLine:
			steps[last].refused = true
		case exported:
			steps[last].expect = strings.TrimSpace(steps[last].expect + "\n" + strings.TrimPrefix(text, outputPrefix))
		default:
			b.expanded += len(steps[last].expect)
			steps[last].expect = strings.TrimSpace(steps[last].expect + "\n" + text + "\n" + data)
		}
	}
	for _, key := range steps {
		t.Steps = append(t.Steps, b.position(key))
	}
	t.ID = b.ids.Unique(t.ID, "-")
	b.suite.Tests = append(b.suite.Tests, t)
	return nil
}

func (b *builder) position(key stepKey) int32 {
	at, known := b.positions[key]
	if !known {
		at = int32(len(b.suite.Steps))
		b.positions[key], b.suite.Steps = at, append(b.suite.Steps, suite.Step{Name: key.name, Data: key.data, Expect: key.expect, Refused: key.refused})
	}
	return at
}

// argument returns the text or the table under a step.
func argument(step *messages.Step) string {
	var lines []string
	if step.DocString != nil {
		lines = append(lines, step.DocString.Content)
	}
	for i := 0; step.DataTable != nil && i < len(step.DataTable.Rows); i++ {
		var cells []string
		for _, cell := range step.DataTable.Rows[i].Cells {
			cells = append(cells, cell.Value)
		}
		lines = append(lines, strings.Join(cells, " | "))
	}
	return strings.Join(lines, "\n")
}

func (b *builder) warnings() (all []string) {
	add := func(sentence string, items []string) {
		if len(items) > 0 {
			all = append(all, sentence+": "+names.Few(items))
		}
	}
	add("these scenarios have no steps or no examples, and were left out", b.empty)
	add("the descriptions of these scenarios were left out", b.described)
	add("these tags were left out", slices.Sorted(maps.Keys(b.leftOut)))
	return all
}
