package mermaid

import (
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"eventour/app/format/internal/drawing"
	"eventour/app/format/internal/drawing/drawingtest"
	"eventour/app/format/internal/source"
	"eventour/app/internal/names"
	"eventour/app/internal/testfiles"
	"eventour/app/project"
	"eventour/assets"
	"eventour/assets/shareddata"
	"eventour/esg"
	"eventour/xmachine"
)

func file(text string) *source.File { return source.New("m.mmd", []byte(text), "") }

func read(t *testing.T, text string) (*project.Project, []string) {
	t.Helper()
	p, warnings, err := Read(file(text))
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	drawingtest.Sound(t, p)
	return p, warnings
}

// meanings has diagrams, and the arrows of each of their models.
var meanings = map[string]string{
	"flowchart TD\nStart --> q{Open?} -->|yes| a --> End\nq -->|no| End":                                                               "Open? no > ], [ -Open? yes> a, [ > Open? no, a > ]",
	"flowchart TD\nS([Start]) --> a[Log in] --> q{Known?}\nq -->|Yes| b(Pay) --> E([End])\nq -- No --> a":                              "Log in -Known? No> Log in, Log in -Known? Yes> Pay, Pay > ], [ > Log in",
	"graph LR; a --> p{Big}; p -. yes .-> q{Red?}; p == no ==> b; q -->|yes| c; q -->|no| b":                                           "[ > a, a -Big: no> b, a -Big: yes; Red? no> b, a -Big: yes; Red? yes> c, b > ], c > ]",
	"flowchart LR\na & b --> c-d --> e & f\ne <--> f\nf --> End\na ~~~ b":                                                              "[ > a, [ > b, a > c-d, b > c-d, c-d > e, c-d > f, e > f, f > ], f > e",
	"flowchart LR\na[\"x #quot;y#quot;<br>z\"]:::big --> b@{ shape: diam, label: \"Ok?\" } -->|\"a|b\"| c[/In/]":                       `In > ], [ > x "y" z, x "y" z -Ok? a|b> In`,
	"flowchart TD\nsubgraph lane [Clerk]\na --> b\nend\nb --> c":                                                                       "[ > a, a > b, b > c, c > ]",
	"flowchart TD\na --> s --> d\nsubgraph s [Pay]\nb --> c\nend":                                                                      "Pay > d, [ > a, a > Pay, d > ] | [ > b, b > c, c > ]",
	"flowchart TD\na --> s --> d\nsubgraph s [Pay]\nb --> c\nend\nb --> e":                                                             "[ > a, a > b, b > c, b > e, c > d, d > ], e > ]",
	"flowchart TD\na --> f@{shape: fork} --> b & c --> j@{shape: join} --> d":                                                          "[ > a, a > b, b > c, c > d, d > ]",
	"stateDiagram-v2\n[*] --> Shut\nShut --> Open : coin [real] / click\nOpen --> Shut: push\nOpen --> [*]":                            "Open -push> Shut, Open -to End> End, Shut -coin [real] / click> Open",
	"stateDiagram\n[*] --> A\nstate c <<choice>>\nA --> c : pay\nc --> B : enough\nc --> A : [short]":                                  "A -pay [enough]> B, A -pay [short]> A",
	"stateDiagram\n[*] --> On\nstate On {\n[*] --> a\na --> b : go\nb --> [*] : stop\nb --> a : off\n}\nOn --> Off : off\nOn --> Done": "a -go> b, a -off / Off> Off, b -off / a> a, b -stop> Done",
	"stateDiagram\n[*] --> K\nstate K {\n[*] --> a\na --> b : x\n--\n[*] --> c\nc --> d : y\n}":                                        "a + c -x / b + c> b + c, a + c -y / a + d> a + d, a + d -x / b + d> b + d, b + c -y / b + d> b + d",
	"stateDiagram\n[*] --> K\nstate K {\n[*] --> a\na --> b : x\n--\n[*] --> c\nc --> d : x\n}":                                        "a + c -x> b + d",
	"stateDiagram\nstate f <<fork>>\nstate j <<join>>\n[*] --> f\nf --> a\nf --> b\na --> c : go\nc --> j\nb --> j\nj --> d":           "a + b -go> b + c, b + c -to d> d",
	"stateDiagram\n[*] --> A : plug in\nstate \"Very busy\" as A\nA --> A : tick":                                                      "Start -plug in> Very busy, Very busy -tick> Very busy",
}

func allArrows(p *project.Project) string {
	var models []string
	for _, s := range p.Sources {
		models = append(models, drawingtest.Arrows(p, s.Model))
	}
	return strings.Join(models, " | ")
}

func TestMeanings(t *testing.T) {
	for text, want := range meanings {
		if p, _ := read(t, text); allArrows(p) != want || !Match(file(text)) {
			t.Errorf("%s\n got %s\nwant %s", text, allArrows(p), want)
		}
	}
}

func TestHoweverItIsSaved(t *testing.T) {
	const text = "---\ntitle: Größe\n---\n%%{init: {\n\"theme\": \"dark\"}}%%\n%% a comment\nflowchart TD\n  a[日本] --> b\n"
	clean, _ := read(t, text)
	for how, data := range testfiles.Saved([]byte(text)) {
		if p, _ := read(t, string(data)); !reflect.DeepEqual(p, clean) || !Match(file(string(data))) || p.Graph("Größe") == nil {
			t.Errorf("with %s: %+v", how, p)
		}
	}
	for _, other := range []string{"graph {\n a -- b }", "graph\n{ a -- b }", "graph TD {}", "graph the sales\nflowchart it\n", "graph\nplot\n"} {
		if Match(file(other)) {
			t.Errorf("%q is taken for Mermaid", other)
		}
	}
}

func TestMarkdownGivesAModelForEachBlock(t *testing.T) {
	const text = "# Shop\n\n## Buying\n```mermaid\nflowchart TD\na --> b\n```\n```mermaid\nsequenceDiagram\n```\n## Door\n~~~mermaid\nstateDiagram\n[*] --> a\n~~~\n```mermaid\ngraph TD\na --> [\n```"
	p, warnings := read(t, text)
	if !MatchMarkdown(file(text)) || p.Graph("Buying") == nil || p.Machine("Door") == nil || len(p.Sources) != 2 {
		t.Errorf("%+v", p)
	}
	if !strings.Contains(warnings[0], `line 9: this diagram starts with "sequenceDiagram"`) || !strings.Contains(warnings[0], "line 18: a node's id") {
		t.Errorf("%q", warnings)
	}
}

func TestSloppyDiagramsOpenWithTheirProblems(t *testing.T) {
	for text, want := range map[string]string{
		"flowchart TD\nStart --> a --> End\na --> b":            `No arrow leaves "b"`,
		"flowchart TD\nStart --> a --> End\nb --> a":            `"b" cannot be reached`,
		"flowchart TD\na --> b --> c --> b":                     `No way leads from "c" to an end`,
		"flowchart TD\na --> q{Sure?}":                          `No arrow leaves "Sure?"`,
		"stateDiagram\n[*] --> a\na --> b : go\na --> c : go":   `Several arrows leave "a" on "go"`,
		"flowchart TD\na --> b & c --> j@{shape: join} --> d\n": "waits for a branch",
	} {
		if p, _ := read(t, text); !strings.Contains(drawingtest.Problems(p), want) {
			t.Errorf("%s\ngives %s", text, drawingtest.Problems(p))
		}
	}
}

func TestRefusals(t *testing.T) {
	var many strings.Builder
	for i := range 200 {
		fmt.Fprintf(&many, "n%d & ", i)
	}
	for text, want := range map[string]string{
		"flowchart TD\na --> b[open\n":                                "line 2: the closing ] is missing",
		"flowchart TD\n\na -- text\n":                                 "line 3: the arrow that starts with --",
		"flowchart TD\nsubgraph s\na\n":                               `the subgraph "s" has no end`,
		"flowchart TD\na\nend\n":                                      "line 3: this end closes no subgraph",
		"stateDiagram\na -> b\n":                                      "line 2",
		"stateDiagram\nstate a {\n":                                   "no closing }",
		"pie\n":                                                       "only a flowchart",
		"graph TD\n" + strings.Repeat("subgraph s\n", 100):            "32 deep",
		"stateDiagram\n" + strings.Repeat("state s {\n", 100):         "32 deep",
		"graph TD\n" + many.String() + "a --> " + many.String() + "a": "20,000 arrows",
		"graph TD\n" + strings.Repeat("a ", maxText):                  "limit of 2 MB",
	} {
		_, _, err := Read(file(text))
		testfiles.Refused(t, err, want)
	}
}

var awkward = []string{`say "hi"`, "<b>x</b> & y", "a --> b; c", "`code` *x* _y_", "#35; 100%% [a] {b} |c|", "end", "direction TB",
	"style a: #f00;", "fa:fa-user", `back\nslash`, "- item", "日本 😀", "%%{init: {}}%%", "note: a", "o"}

func awkwardProject() *project.Project {
	g, m := esg.Graph{Name: `A "b": %%{c}`}, xmachine.Machine{Name: "M", Initial: awkward[0]}
	from := esg.Entry
	for _, name := range awkward {
		g.Events, g.Arcs = append(g.Events, esg.Event{ID: name}), append(g.Arcs, esg.Arc{From: from, To: name, Label: name})
		m.States, from = append(m.States, xmachine.State{ID: name}), name
		m.Transitions = append(m.Transitions, xmachine.Transition{From: awkward[0], Function: name, To: name})
	}
	g.Arcs = append(g.Arcs, esg.Arc{From: from, To: esg.Exit})
	return &project.Project{Graphs: []esg.Graph{g}, Machines: []xmachine.Machine{m}}
}

func written(t *testing.T, p *project.Project, model string) string {
	t.Helper()
	var text strings.Builder
	if err := Write(&text, p, model); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func examples(t *testing.T) (all []*project.Project) {
	files, _ := assets.Examples.ReadDir("examples")
	for _, f := range files {
		data, _ := assets.Examples.ReadFile("examples/" + f.Name())
		p, err := project.Parse(data)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, p)
	}
	return all
}

func TestTextStaysText(t *testing.T) {
	p := awkwardProject()
	for _, model := range roots(p) {
		back, _ := read(t, written(t, p, model))
		if want := drawingtest.Arrows(p, model); p.Graph(model) != nil && drawingtest.Arrows(back, model) != want {
			t.Errorf(" got %s\nwant %s", drawingtest.Arrows(back, model), want)
		}
		for i, n := range back.Outline(model).Nodes {
			if n.Name != awkward[i] {
				t.Errorf("%q reads back as %q", awkward[i], n.Name)
			}
		}
	}
}

func TestExamplesReadBackWithTheirHierarchy(t *testing.T) {
	for _, p := range examples(t) {
		for _, model := range roots(p) {
			back, _ := read(t, written(t, p, model))
			if m := p.Machine(model); m != nil {
				if got := back.Machine(model); len(got.States) != len(m.States) || len(got.Transitions) != len(m.Transitions) {
					t.Errorf("%s reads back as %+v", model, got)
				}
			} else if got, want := resolved(back, model), resolved(p, model); got != want {
				t.Errorf("%s:\n got %s\nwant %s", model, got, want)
			}
		}
	}
}

// resolved spells a graph's events, each with the events that may follow and with its refinement.
func resolved(p *project.Project, model string) (text string) {
	g := p.Graph(model)
	for _, e := range g.Events {
		var next []int
		for _, a := range g.Arcs {
			if a.From == e.ID {
				next = append(next, slices.IndexFunc(g.Events, func(other esg.Event) bool { return other.ID == a.To }))
			}
		}
		if e.Ends && next == nil {
			next = []int{-1}
		}
		if text += fmt.Sprint(e.Label(), next); e.Refinement != "" {
			text += "{" + resolved(p, e.Refinement) + "}"
		}
	}
	return text
}

type parsed struct {
	Error string
	Nodes []struct {
		ID, Label, Shape, Parent string
	}
	Edges []struct {
		From, To, Label string
		Both            bool
	}
}

// TestAgainstMermaid compares nodes, containers and arrows with those of Mermaid's own parser, on our diagrams, on
// what we write, and on those of its manual.
func TestAgainstMermaid(t *testing.T) {
	var texts []string
	for text := range meanings {
		texts = append(texts, text)
	}
	for _, p := range append(examples(t), awkwardProject()) {
		for _, model := range roots(p) {
			texts = append(texts, written(t, p, model))
		}
	}
	own := len(texts)
	t.Run("with the outside data", func(t *testing.T) {
		paths, _ := filepath.Glob(filepath.Join(shareddata.Path(t, "diagrams"), "*.md"))
		for _, path := range paths {
			for _, b := range blocks(string(testfiles.Read(t, path))) {
				texts = append(texts, b.text)
			}
		}
	})
	for i, theirs := range drawingtest.Node[[]parsed](t, "testdata/parse.mjs", "mermaid", texts) {
		pages, err := parse(file(texts[i]), &drawing.Report{})
		switch {
		case err != nil || theirs.Error != "" && i < own:
			t.Errorf("%v %s in\n%s", err, theirs.Error, texts[i])
		case theirs.Error != "": // The manual is that of a later version.
		case !slices.Equal(spelledPage(pages[0]), spelledParse(theirs, pages[0].States)):
			t.Errorf("%s\n ours %q\ntheirs %q", texts[i], spelledPage(pages[0]), spelledParse(theirs, pages[0].States))
		}
	}
}

// nameIn tells a state diagram's marks apart only by their kind, since Mermaid makes up their ids.
func nameIn(states bool, id string) string {
	if states && strings.Contains(id, "_start") {
		return "start"
	} else if states && strings.Contains(id, "_end") {
		return "end"
	}
	return id
}

// withoutEmphasis sorts the facts, and drops the marks of Markdown, which Mermaid keeps until it draws.
func withoutEmphasis(facts []string) []string {
	for i, fact := range facts {
		facts[i] = strings.NewReplacer("*", "", "_", "").Replace(fact)
	}
	return slices.Sorted(slices.Values(facts))
}

func spelledPage(p *drawing.Page) (facts []string) {
	for _, n := range p.Nodes {
		if n.Name != "" {
			facts = append(facts, nameIn(p.States, n.ID)+" is "+names.OneLine(n.Name))
		}
		if n.Parent != nil {
			facts = append(facts, nameIn(p.States, n.ID)+" in "+n.Parent.ID)
		}
		if n.Kind == drawing.Decision {
			facts = append(facts, n.ID+" decides")
		}
	}
	for _, e := range p.Edges {
		facts = append(facts, nameIn(p.States, e.From.ID)+" > "+nameIn(p.States, e.To.ID)+" "+names.OneLine(e.Label))
	}
	return withoutEmphasis(facts)
}

func spelledParse(p parsed, states bool) (facts []string) {
	marks := strings.Fields("stateStart stateEnd choice fork join sm-circ fr-circ f-circ")
	skipped, parents := map[string]bool{}, map[string]string{}
	for _, n := range p.Nodes {
		skipped[n.ID], parents[n.ID] = states && slices.Contains([]string{"note", "noteGroup", "divider"}, n.Shape), n.Parent
	}
	for _, n := range p.Nodes {
		if skipped[n.ID] {
			continue
		}
		if name := names.OneLine(shown(n.Label)); name != "" && (!slices.Contains(marks, n.Shape) || !states && n.Label != n.ID) {
			facts = append(facts, nameIn(states, n.ID)+" is "+name)
		}
		if skipped[n.Parent] {
			n.Parent = parents[n.Parent]
		}
		if n.Parent != "" {
			facts = append(facts, nameIn(states, n.ID)+" in "+n.Parent)
		}
		if slices.Contains([]string{"diamond", "diam", "choice"}, n.Shape) {
			facts = append(facts, n.ID+" decides")
		}
	}
	for _, e := range p.Edges {
		label := names.OneLine(shown(e.Label))
		if !skipped[e.From] && !skipped[e.To] {
			facts = append(facts, nameIn(states, e.From)+" > "+nameIn(states, e.To)+" "+label)
		}
		if e.Both && !states {
			facts = append(facts, e.To+" > "+e.From+" "+label)
		}
	}
	return withoutEmphasis(facts)
}

func FuzzRead(f *testing.F) {
	for text := range meanings {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if p, _, err := Read(file(text)); err == nil {
			drawingtest.Sound(t, p)
		}
	})
}
