package feature

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	gherkin "github.com/cucumber/gherkin/go/v42"

	"eventour/app/format/export"
	"eventour/app/format/internal/source"
	"eventour/app/format/suitefile"
	"eventour/app/internal/testfiles"
	"eventour/prioritize/suite"
)

const shop = `@web
Feature: Shop
  Background:
    Given I am in the <shop>

  @TC-7 @smoke
  Scenario: Pay
    When I add
      | item | count |
      | tea  | 2     |
    And I pay
    Then I see a receipt
    But no error
    When I leave

  Rule: Members
    Background:
      Given I am a member
    Scenario Outline: Log in
      When I log in as <user>
      Then I see <page>
      Examples:
        | user | page  |
        | ann  | home  |
      Examples:
        | user | page  |
        | root | admin |
    Scenario: To do
`

func read(text string) (*suitefile.File, error) {
	return Read([]*source.File{source.New("shop.feature", []byte(text), "")})
}

func describe(s *suite.Suite) (lines []string) {
	for _, t := range s.Tests {
		line := t.ID + " " + t.Title + ":"
		for _, i := range t.Steps {
			line += fmt.Sprintf(" %q→%q", s.Steps[i].Instruction(), s.Steps[i].Expected())
		}
		lines = append(lines, strings.ReplaceAll(line, `→""`, ""))
	}
	return lines
}

func TestBackgroundsOutlinesAndTables(t *testing.T) {
	want := []string{
		`TC-7 Pay: "I am in the <shop>" "I add (data: item | count\ntea | 2)" "I pay"→"I see a receipt\nno error" "I leave"`,
		`shop-2.1 Log in (ann, home): "I am in the <shop>" "I am a member" "I log in as ann"→"I see home"`,
		`shop-2.2 Log in (root, admin): "I am in the <shop>" "I am a member" "I log in as root"→"I see admin"`,
	}
	for name, text := range testfiles.Saved([]byte(shop)) {
		f, err := read(string(text))
		if err != nil {
			t.Fatal(name, err)
		}
		if got := describe(f.Suite); !slices.Equal(got, want) || f.Suite.Model != "Shop" {
			t.Errorf("%s: got\n%s", name, strings.Join(got, "\n"))
		}
		testfiles.Warned(t, f.Warnings, `"To do"`, "@smoke, @web")
	}
}

func TestEveryLineThatCucumberRunsIsThere(t *testing.T) {
	id := func() string { return "" }
	document, _ := gherkin.ParseGherkinDocument(strings.NewReader(shop), id)
	f, _ := read(shop)
	for i, pickle := range gherkin.Pickles(*document, "", id)[:len(f.Suite.Tests)] {
		var got, want []string
		for _, step := range pickle.Steps {
			want = append(want, step.Text)
		}
		for _, step := range f.Suite.Tests[i].Steps {
			got = append(got, strings.Split(strings.TrimSpace(f.Suite.Steps[step].Name+"\n"+f.Suite.Steps[step].Expect), "\n")...)
		}
		if !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestOurOwnExportReadsBack(t *testing.T) {
	s := &suite.Suite{Model: "Door", Steps: []suite.Step{{Name: "Open", Expect: "It is open"}, {Name: "Lock", Refused: true}, {Name: "Knock"}},
		Tests: []suite.Test{{ID: "T4", Title: "Locks: never open", Rank: 1, Preconditions: "A door", Steps: []int32{2, 0, 1}}}}
	var text bytes.Buffer
	if err := export.WriteSuite(&text, export.Gherkin, s, export.Extras{}); err != nil {
		t.Fatal(err)
	}
	f, err := read(text.String())
	if err != nil || !slices.Equal(describe(f.Suite), describe(s)) || f.Suite.Tests[0].Preconditions != "A door" || f.Warnings != nil {
		t.Errorf("%s reads as %+v, %v", &text, f, err)
	}
}

func TestOtherLanguagesAndLongLines(t *testing.T) {
	f, err := read("# language: de\nFunktionalität: Laden\nSzenario: Kauf\nWenn ich zahle\nDann " + strings.Repeat("ja", 50_000))
	if err != nil || f.Suite.Steps[0].Name != "ich zahle" || len(f.Suite.Steps[0].Expect) != 100_000 {
		t.Error(err)
	}
}

func TestRefusals(t *testing.T) {
	outline := "Feature: F\nScenario Outline: S\nWhen " + strings.Repeat("<a>", 10_000) + "\nExamples:\n|a|\n|" + strings.Repeat("x", 10_000) + "|\n"
	for text, words := range map[string][]string{
		"Feature: F\nScenario: S\nWhen a\nOops\n":       {"line 4", "'Oops'"},
		"Feature: F\nScenario: S\nWhen a\n|a|b|\n|c|\n": {"line 5", "cell count"},
		"Feature: F\nScenario: S\nWhen a\n\"\"\"\nopen": {"ends too early"},
		"# language: zz\nFeature: F\n":                  {"line 1", "zz"},
		"Feature: F\n":                                  {"no scenario"},
		outline:                                         {"line 2", "64 MB"},
		"Feature: F\n" + strings.Repeat("#", maxSize):   {"16 MB"},
	} {
		_, err := read(text)
		testfiles.Refused(t, err, words...)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(shop)
	f.Fuzz(func(t *testing.T, text string) {
		file, err := read(text)
		if err != nil {
			return
		}
		ids := map[string]bool{"": true}
		for _, test := range file.Suite.Tests {
			if ids[test.ID] {
				t.Errorf("the id %q is empty or taken", test.ID)
			}
			ids[test.ID] = true
		}
	})
}
