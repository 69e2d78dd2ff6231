package report

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"eventour/app"
	"eventour/app/project"
	"eventour/app/sampling"
	"eventour/esg"
	"eventour/prioritize/suite"
)

var awkward = []string{`=SUM(A1)`, `<script>alert(1)</script>`, `a "b", c`, "Größe", "日本語", "two\nlines", `</svg><img src=x>`}

func render(t *testing.T, a *app.Analysis, tested sampling.Tested) (source string, page *html.Node) {
	t.Helper()
	var out bytes.Buffer
	if err := Write(t.Context(), &out, a, tested); err != nil {
		t.Fatal(err)
	}
	page, err := html.Parse(bytes.NewReader(out.Bytes()))
	if err != nil {
		t.Fatal(err)
	}
	return out.String(), page
}

// section returns the text of the element with an id.
func section(page *html.Node, id string) string {
	var text strings.Builder
	for n := range page.Descendants() {
		if slices.Contains(n.Attr, html.Attribute{Key: "id", Val: id}) {
			for d := range n.Descendants() {
				if d.Type == html.TextNode {
					text.WriteString(d.Data)
				}
			}
		}
	}
	return text.String()
}

func TestNamesStayTextInEverySection(t *testing.T) {
	g := esg.Graph{Name: awkward[1]}
	for i, name := range awkward {
		id := strconv.Itoa(i)
		g.Events = append(g.Events, esg.Event{ID: id, Name: name, Requirements: []string{name}})
		g.Arcs = append(g.Arcs, esg.Arc{From: esg.Entry, To: id}, esg.Arc{From: id, To: esg.Exit})
	}
	p := &project.Project{Notes: awkward[6], Graphs: []esg.Graph{g}}
	p.Options.Sample = project.SampleOptions{By: "proportional", Groups: "first-step"}
	a, err := app.Analyze(t.Context(), p, nil)
	if err != nil {
		t.Fatal(err)
	}
	tested := sampling.Tested{}
	if tested.Sample, err = sampling.Draw(t.Context(), a, a.Options.Sample, nil); err != nil {
		t.Fatal(err)
	}
	for i, test := range a.Suite.Tests {
		tested.Results = append(tested.Results, suite.Result{ID: test.ID, Status: suite.Failed, Step: 1, Message: awkward[i]})
	}
	source, page := render(t, a, tested)
	if again, _ := render(t, a, tested); again != source {
		t.Error("the page differs from one writing to the next")
	}
	for n := range page.Descendants() {
		if n.Type == html.ElementNode && slices.Contains([]string{"script", "img", "link", "iframe"}, n.Data) {
			t.Errorf("the page has a %s element", n.Data)
		}
		for _, attribute := range n.Attr {
			if (attribute.Key == "href" || attribute.Key == "src") && !strings.HasPrefix(attribute.Val, "#") {
				t.Errorf("the page refers to %s", attribute.Val)
			}
		}
	}
	squeezed := func(text string) string { return strings.Join(strings.Fields(text), "") }
	for _, id := range []string{"results", "sample", "model", "requirements", "tests", "clusters"} {
		for _, name := range awkward {
			if !strings.Contains(squeezed(section(page, id)), squeezed(name)) {
				t.Errorf("the section %s lacks %q", id, name)
			}
		}
	}
	if !strings.Contains(section(page, "results"), "Rejected: 7 of 7") {
		t.Errorf("the results say %q", section(page, "results"))
	}
}

func TestALargeSuiteKeepsItsFailuresAndSaysWhatIsLeftOut(t *testing.T) {
	s := &suite.Suite{Steps: []suite.Step{{Name: "go"}}}
	for i := range mostTests + 500 {
		s.Tests = append(s.Tests, suite.Test{ID: "T" + strconv.Itoa(i+1), Steps: []int32{0}})
	}
	_, page := render(t, app.FromSuite(s, project.Options{}), sampling.Tested{Results: []suite.Result{{ID: "T2400", Status: suite.Failed}}})
	if text := section(page, "tests"); !strings.Contains(text, "T2400") || strings.Contains(text, "T2399") || !strings.Contains(text, "2,000 of the 2,500") {
		t.Errorf("the tests begin %.200q", text)
	}
}
