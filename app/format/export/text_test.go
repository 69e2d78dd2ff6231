package export

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"strings"
	"testing"

	gherkin "github.com/cucumber/gherkin/go/v42"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	unsafeHTML "github.com/yuin/goldmark/renderer/html"
	"golang.org/x/net/html"

	"eventour/prioritize/suite"
)

func TestGherkinParses(t *testing.T) {
	scenarios := func(s *suite.Suite) (all [][]string) {
		document, err := gherkin.ParseGherkinDocument(bytes.NewReader(written(t, Gherkin, s, Extras{})), func() string { return "" })
		check(t, err)
		same(t, document.Feature.Name, s.Model)
		for _, child := range document.Feature.Children {
			lines := []string{child.Scenario.Name}
			for _, tag := range child.Scenario.Tags {
				lines = append(lines, tag.Name)
			}
			for _, step := range child.Scenario.Steps {
				lines = append(lines, step.Keyword+step.Text)
			}
			all = append(all, lines)
		}
		same(t, len(all), len(s.Tests))
		return all
	}
	for n, got := range scenarios(awkwardSuite()) {
		name := oneLine(awkward[n])
		same(t, got, []string{name + ": " + name + ", then Pay (refused)", fmt.Sprint("@rank-", n+1),
			"@" + strings.NewReplacer(" ", "_", "@", "_").Replace(name),
			"Given the system is reset", "When " + name, "Then " + name, "When Pay", "Then it is refused"})
	}
	same(t, scenarios(ovenSuite())[1], []string{"T2: open", "@R-1", "@R-2",
		"Given the system is reset", "When Pull the door", "Then the output is DOpen"})
}

type junitNote struct {
	Message string `xml:"message,attr"`
}

type junitSuite struct {
	Name     string `xml:"name,attr"`
	Tests    int    `xml:"tests,attr"`
	Failures int    `xml:"failures,attr"`
	Errors   int    `xml:"errors,attr"`
	Skipped  int    `xml:"skipped,attr"`
	Cases    []struct {
		Name    string     `xml:"name,attr"`
		Failure *junitNote `xml:"failure"`
		Error   *junitNote `xml:"error"`
		Skipped *junitNote `xml:"skipped"`
		Out     string     `xml:"system-out"`
	} `xml:"testcase"`
}

func junit(t *testing.T, s *suite.Suite, results []suite.Result) junitSuite {
	var file struct {
		Suite junitSuite `xml:"testsuite"`
	}
	check(t, xml.Unmarshal(written(t, JUnit, s, Extras{Results: results}), &file))
	return file.Suite
}

func TestJUnitSkipsWhatWasNotRun(t *testing.T) {
	got := junit(t, awkwardSuite(), nil)
	same(t, got.Name, "<Shop> & co")
	same(t, []int{len(got.Cases), got.Tests, got.Skipped}, []int{len(awkward), len(awkward), len(awkward)})
	for n, c := range got.Cases {
		same(t, c.Name, awkward[n])
		same(t, c.Skipped, &junitNote{"not run"})
		same(t, c.Out, fmt.Sprintf("1. %s → %[1]s\n2. Pay → Refused\n", awkward[n]))
	}
}

func TestJUnitResults(t *testing.T) {
	got := junit(t, ovenSuite(), ovenResults())
	same(t, []int{got.Tests, got.Failures, got.Errors, got.Skipped}, []int{4, 1, 1, 1})
	same(t, got.Cases[0].Failure, &junitNote{"Step 2, tset(label=\"<tea>\", minutes=5): expected Clock(-5), got =1<2; two\nlines"})
	same(t, []*junitNote{got.Cases[1].Failure, got.Cases[1].Error, got.Cases[1].Skipped, got.Cases[2].Error},
		[]*junitNote{nil, nil, nil, {"crashed"}})
}

func TestJUnitNamesAreUniqueAndFitXML(t *testing.T) {
	got := junit(t, &suite.Suite{Tests: []suite.Test{{ID: "a\x00"}, {ID: "a\x1b"}}}, nil)
	same(t, []string{got.Cases[0].Name, got.Cases[1].Name}, []string{"a\ufffd", "a\ufffd (2)"})
}

// rendered returns the text of each element of that name, as a renderer that lets HTML through would show it.
func rendered(t *testing.T, markdown []byte, element string) (texts []string) {
	var page bytes.Buffer
	check(t, goldmark.New(goldmark.WithExtensions(extension.Table, extension.Strikethrough),
		goldmark.WithRendererOptions(unsafeHTML.WithUnsafe())).Convert(markdown, &page))
	root, err := html.Parse(&page)
	check(t, err)
	for node := range root.Descendants() {
		if node.Type != html.ElementNode || node.Data != element {
			continue
		}
		text := ""
		for child := range node.ChildNodes() {
			if child.Type == html.TextNode {
				text += child.Data
			} else if text += "\n"; child.Data != "br" {
				t.Errorf("a name became <%s>", child.Data)
			}
		}
		texts = append(texts, text)
	}
	return texts
}

func TestMarkdownShowsNamesAsText(t *testing.T) {
	text := written(t, Markdown, awkwardSuite(), Extras{})
	var cells []string
	for _, name := range awkward {
		cells = append(cells, "1", name, name, "2", "Pay", "Refused")
	}
	same(t, rendered(t, text, "h1"), []string{"Tests of <Shop> & co"})
	same(t, rendered(t, text, "h2"), awkward)
	same(t, rendered(t, text, "td"), cells)

	var out bytes.Buffer
	check(t, WriteTables(&out, Markdown, Table{Header: awkward, Rows: [][]Cell{texts(awkward)}}))
	same(t, rendered(t, out.Bytes(), "th"), awkward)
	same(t, rendered(t, out.Bytes(), "td"), awkward)
}

func TestJSONHasTheDocumentedFields(t *testing.T) {
	var file struct {
		Format, Extra int
		Model         string
		Tests         []struct {
			ID    string
			Rank  int
			Score float64
			Steps []map[string]any
		}
	}
	check(t, json.Unmarshal(written(t, JSON, awkwardSuite(), Extras{Fields: []Field{{"extra", []byte("7")}}}), &file))
	same(t, []any{file.Format, file.Extra, file.Model, len(file.Tests)}, []any{1, 7, "<Shop> & co", len(awkward)})
	for n, test := range file.Tests {
		same(t, []any{test.ID, test.Rank, test.Score, test.Steps[0]["name"]}, []any{awkward[n], n + 1, 10 / float64(n+1), awkward[n]})
		same(t, test.Steps[1], map[string]any{"id": "login/pay", "name": "Pay", "refused": true})
	}
	if WriteSuite(&bytes.Buffer{}, JSON, ovenSuite(), Extras{Fields: []Field{{"tests", []byte("7")}}}) == nil {
		t.Error("a field was written twice")
	}
}

func TestTablesForPeopleLineUpAndCannotCommandATerminal(t *testing.T) {
	var out strings.Builder
	check(t, WriteTables(&out, Aligned, Table{Header: []string{"Name", "Score", "Note"}, Rows: [][]Cell{
		{Text("日本語"), Number(1.5), Text("two\nlines")}, {Text("Größe"), Int(10), Text("\x1b[2J")}, {Text("short")}}}))
	same(t, out.String(), `Name    Score  Note
日本語    1.5  two lines
Größe    10.0  \x1b[2J
short
`)
	same(t, strings.Count(string(written(t, Aligned, awkwardSuite(), Extras{})), "\n"), 1+len(awkward))
}

func TestResultsForPeople(t *testing.T) {
	var out strings.Builder
	check(t, WriteResults(&out, Aligned, ovenSuite(), ovenResults()))
	same(t, out.String(), `ID  Status   Details
T1  failed   Step 2, tset(label="<tea>", minutes=5): expected Clock(-5), got =1<2; two lines
T2  passed
T3  error    crashed
T4  skipped  not run

1 passed, 1 failed, 1 error, 1 skipped
`)
}
