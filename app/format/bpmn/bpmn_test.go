package bpmn

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"

	"eventour/app/format/internal/drawing/drawingtest"
	"eventour/app/format/internal/source"
	"eventour/app/internal/names"
	"eventour/app/internal/testfiles"
	"eventour/app/model/catalog"
	"eventour/app/project"
	"eventour/esg"
)

func file(text string) *source.File { return source.New("b.bpmn", []byte(text), "") }

func read(t *testing.T, text string) (*project.Project, []string) {
	t.Helper()
	p, warnings, err := Read(file(text))
	if err != nil || !Match(file(text)) {
		t.Fatalf("%v in %.300q", err, text)
	}
	drawingtest.Sound(t, p)
	return p, warnings
}

func TestTheTestsOfAProcess(t *testing.T) {
	p, warnings := read(t, string(testfiles.Read(t, "testdata/order.bpmn")))
	testfiles.Warned(t, warnings, `became steps that set a variable for its guard: "Card declined"`, `in this order: "Pack, then Bill"`)
	if e := p.Graph("Order").Events[0]; e.Name != "Check the order" || *e.X != 150 || e.Notes != "By hand.\n\nIn Clerk" {
		t.Errorf("%+v", e)
	}
	m, err := catalog.Compile(t.Context(), p, "Order")
	if err != nil {
		t.Fatal(err)
	}
	made, err := m.Generate(t.Context(), p.Options, nil)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, test := range made.Suite.Tests {
		var steps []string
		for _, i := range test.Steps {
			steps = append(steps, made.Suite.Steps[i].ID)
		}
		got = append(got, strings.Join(steps, " "))
	}
	if slices.Sort(got); !slices.Equal(got, []string{"check pay/charge pack bill", "check pay/charge pay/payFails caught sorry", "check sorry"}) {
		t.Errorf("the tests are %q", got)
	}
}

func TestAnyPrefixAndEncoding(t *testing.T) {
	text := strings.ReplaceAll(string(testfiles.Read(t, "testdata/order.bpmn")), "Pack", "Päck")
	want, _ := read(t, text)
	variants := testfiles.Saved([]byte(text))
	variants["no prefix"] = []byte(strings.NewReplacer("<b:", "<", "</b:", "</", "xmlns:b=", "xmlns=").Replace(text))
	variants["qualified references"] = []byte(strings.NewReplacer(`attachedToRef="`, `attachedToRef="ns:`, `bpmnElement="`, `bpmnElement="ns:`, `processRef="`, `processRef="ns:`).Replace(text))
	variants["types for names"] = []byte(strings.ReplaceAll(text, "<b:task ", `<b:flowElement xsi:type="b:tTask" `))
	variants["Latin-1"], _ = charmap.ISO8859_1.NewEncoder().Bytes([]byte(strings.Replace(text, "UTF-8", "ISO-8859-1", 1)))
	for how, data := range variants {
		if got, _ := read(t, string(data)); !reflect.DeepEqual(got, want) {
			t.Errorf("%s gives %+v", how, got)
		}
	}
}

// definitions has a process of the elements, and flows such as "a>b" or "a>b:name". A word alone is a task.
func definitions(elements, flows string) string {
	text := `<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL"><process id="p">` + elements
	for i, flow := range strings.Fields(flows) {
		flow, name, _ := strings.Cut(flow, ":")
		if from, to, isFlow := strings.Cut(flow, ">"); isFlow {
			text += fmt.Sprintf(`<sequenceFlow id="f%d" sourceRef=%q targetRef=%q name=%q/>`, i, from, to, name)
		} else {
			text += fmt.Sprintf(`<task id=%q name=%[1]q/>`, flow)
		}
	}
	return text + "</process></definitions>"
}

func TestWhatTheElementsMean(t *testing.T) {
	const ends = `<startEvent id="s"/><endEvent id="e"/>`
	for name, test := range map[string]struct{ elements, flows, arrows, said string }{
		"no start or end": {"", "a b a>b", "[ > a, a > b, b > ]", ""},
		"two flows out":   {ends, "a b c s>a a>b a>c b>e c>e", "[ > a, a > b, b > c, c > ]", "one after another"},
		"two answers out": {ends, "a b c s>a a>b:yes a>c:no", "[ > a, a -no> c, a -yes> b, b > ], c > ]", "one of the named"},
		"an inclusive gateway": {ends + `<inclusiveGateway id="g" default="f7"/><inclusiveGateway id="j"/>`, "a b c d s>a a>g g>b g>c b>j c>j j>e g>d d>j",
			"[ > a, a > b, a > c, a > d, b > ], b > d, c > ], d > ]", ""},
		"links": {ends + `<intermediateThrowEvent id="t"><linkEventDefinition name="L"/></intermediateThrowEvent>
			<intermediateCatchEvent id="c"><linkEventDefinition name="L"/></intermediateCatchEvent>`, "a b s>a a>t c>b b>e", "[ > a, a > b, b > ]", ""},
		"a timer on a last step": {ends + `<boundaryEvent id="t" attachedToRef="a"><timerEventDefinition/></boundaryEvent>`, "a b s>a t>b",
			"Timer event > b, [ > a, a > Timer event, a > ], b > ]", ""},
		"a flow to nothing": {ends, "a s>a a>e a>lost:late", "[ > a, a > ]", `The flow "late" at "a" has nothing at its other end`},
		"a call of itself":  {`<callActivity id="a" name="a" calledElement="p"/>`, "", "[ > a, a > ]", "a flow that they are part of"},
		"an event sub-process": {ends + `<subProcess id="h" name="Help" triggeredByEvent="true"><task id="x" name="x"/></subProcess>`, "a s>a a>e",
			"[ > a, a > ]", `tested on their own: "Help"`},
	} {
		p, warnings := read(t, definitions(test.elements, test.flows))
		if said := strings.Join(warnings, "\n") + drawingtest.Problems(p); drawingtest.Arrows(p, "b") != test.arrows || !strings.Contains(said, test.said) {
			t.Errorf("%s gives %s, and says %s", name, drawingtest.Arrows(p, "b"), said)
		}
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		definitions(strings.Repeat("<subProcess>", 40)+strings.Repeat("</subProcess>", 40), ""): "32 deep",
		definitions(strings.Repeat("<subProcess>", 2000), ""):                                   "nested",
		definitions(strings.Repeat("<task/>", 10_001), ""):                                      "10,000 shapes",
		definitions("<task>", ""):                                                               "line 1",
		"<definitions/>":                                                                        "no BPMN process",
	} {
		_, _, err := Read(file(text))
		testfiles.Refused(t, err, want)
	}
	if Match(file(`<definitions xmlns="http://schemas.xmlsoap.org/wsdl/"></definitions>`)) {
		t.Error("WSDL is taken for BPMN")
	}
}

type element struct {
	ID, Name, Type, Parent, From, To, Host string
	Step                                   bool
	X                                      *float64
}

// TestAgainstBpmnModdle checks that each activity and intermediate event is an event under its name, in its place and
// in its parent's graph, and that what follows it through exclusive gateways does so in the graph.
func TestAgainstBpmnModdle(t *testing.T) {
	texts := []string{string(testfiles.Read(t, "testdata/order.bpmn"))}
	t.Run("with the outside data", func(t *testing.T) {
		for _, path := range testfiles.Outside(t, "diagrams/*.bpmn") {
			texts = append(texts, string(testfiles.Read(t, path)))
		}
	})
	for i, elements := range drawingtest.Node[[][]element](t, "testdata/parse.mjs", "bpmn-moddle", texts) {
		p, _ := read(t, texts[i])
		if problems := drawingtest.Problems(p); problems != "" || len(elements) == 0 {
			t.Errorf("file %d has %d elements, and %s", i, len(elements), problems)
		}
		for _, e := range elements {
			if e.Step {
				compare(t, p, e, elements)
			}
		}
	}
}

func compare(t *testing.T, p *project.Project, e element, elements []element) {
	t.Helper()
	at := slices.IndexFunc(p.Sources, func(s project.Source) bool { return strings.HasSuffix("/"+s.Page, "/"+e.Parent) })
	if at < 0 {
		t.Fatalf("no graph is %s", e.Parent)
	}
	g := p.Graph(p.Sources[at].Model)
	at = slices.IndexFunc(g.Events, func(own esg.Event) bool { return own.ID == e.ID })
	if at < 0 || e.Name != "" && g.Events[at].Name != names.OneLine(e.Name) || e.X != nil && math.Abs(*g.Events[at].X-*e.X) > 0.01 {
		t.Fatalf("%s lacks %+v", g.Name, e)
	}
	next, simple := successors(e.ID, elements)
	for _, a := range g.Arcs {
		if a.From == e.ID && simple && !slices.Contains(next, a.To) && !slices.Contains(next, esg.Exit) {
			t.Errorf("%s has the arc %+v, and the flows lead to %q", g.Name, a, next)
		}
	}
	for _, to := range next {
		if simple && to != esg.Exit && !slices.ContainsFunc(g.Arcs, func(a esg.Arc) bool { return a.From == e.ID && a.To == to }) {
			t.Errorf("%s has no arc from %s to %s", g.Name, e.ID, to)
		}
	}
}

// successors follows the flows through exclusive gateways. It reports false if it meets a fork or a join.
func successors(id string, elements []element) (next []string, simple bool) {
	byID := func(id string) element {
		return elements[slices.IndexFunc(elements, func(e element) bool { return e.ID == id })]
	}
	flows := 0
	simple = true
	for _, e := range elements {
		switch {
		case e.Host == id:
			next = append(next, e.ID)
		case e.From != id:
		case byID(e.To).Step:
			next, flows = append(next, e.To), flows+1
		case byID(e.To).Type == "bpmn:EndEvent":
			next, flows = append(next, esg.Exit), flows+1
		default:
			further, ok := successors(e.To, elements)
			next, flows, simple = append(next, further...), flows+1, simple && ok && byID(e.To).Type != "bpmn:ParallelGateway"
		}
	}
	return next, simple && flows > 0 && (flows == 1 || !byID(id).Step)
}

func FuzzRead(f *testing.F) {
	f.Add(testfiles.Read(f, "testdata/order.bpmn"))
	f.Add([]byte(definitions(`<inclusiveGateway id="g"/>`, "a b a>g g>a g>b")))
	f.Fuzz(func(t *testing.T, data []byte) {
		if p, _, err := Read(file(string(data))); err == nil {
			drawingtest.Sound(t, p)
		}
	})
}
