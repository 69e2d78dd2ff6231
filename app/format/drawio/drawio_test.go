package drawio

import (
	"bytes"
	"compress/flate"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"html"
	"net/url"
	"reflect"
	"strings"
	"testing"

	"eventour/app/format/internal/drawing"
	"eventour/app/format/internal/drawing/drawingtest"
	"eventour/app/format/internal/source"
	"eventour/app/internal/testfiles"
	"eventour/app/project"
	"eventour/esg"
)

func file(text string) *source.File { return source.New("d.drawio", []byte(text), "") }

func read(t *testing.T, text string) (*project.Project, []string) {
	t.Helper()
	p, warnings, err := Read(file(text))
	if err != nil || !Match(file(text)) {
		t.Fatalf("%v in %.300q", err, text)
	}
	drawingtest.Sound(t, p)
	return p, warnings
}

func TestAFlowchart(t *testing.T) {
	p, warnings := read(t, string(testfiles.Read(t, "testdata/returns.drawio")))
	const want = "Get a voucher > ], Get the refund > ], Request a return -Within 30 days? No> See the refusal, " +
		"Request a return -Within 30 days? Yes> Send the item back, See the refusal > ], Send the item back -Undamaged? No> Get a voucher, " +
		"Send the item back -Undamaged? Yes> Get the refund, [ > Request a return"
	if testfiles.Warned(t, warnings); drawingtest.Arrows(p, "Returns") != want {
		t.Error(drawingtest.Arrows(p, "Returns"))
	}
	if got := drawingtest.Problems(p); !strings.HasPrefix(got, `The arrow "No" from "Undamaged?" to "Get a voucher" is not attached to "Get a voucher"`) {
		t.Error(got)
	}
	g := p.Graphs[0]
	if *g.Events[0].X != 220 || *g.Entry != (esg.Point{X: 75, Y: 155}) || g.Notes != "Returning an item" {
		t.Errorf("%+v", g)
	}
	for _, a := range g.Arcs {
		if a.To == "refuse" && !reflect.DeepEqual(a.Via, []esg.Point{{X: 390, Y: 155}}) || a.From == "refuse" && len(a.Via) != 2 {
			t.Errorf("the arc %+v does not turn where the drawing does", a)
		}
	}
}

func deflated(text string) []byte {
	var packed bytes.Buffer
	w, _ := flate.NewWriter(&packed, flate.BestSpeed)
	_, _ = w.Write([]byte(text))
	_ = w.Close()
	return packed.Bytes()
}

func compressed(model string) string {
	return `<mxfile><diagram id="returns-page" name="Returns">` + base64.StdEncoding.EncodeToString(deflated(model)) + "</diagram></mxfile>"
}

func picture(kind, content string) string {
	return pngSignature + string(binary.BigEndian.AppendUint32(nil, uint32(len(content)))) + kind + content + "sum."
}

func TestEveryWrapping(t *testing.T) {
	plain := string(testfiles.Read(t, "testdata/returns.drawio"))
	want, _ := read(t, plain)
	model := plain[strings.Index(plain, "<mxGraphModel"):strings.Index(plain, "</diagram>")]
	packed := compressed(url.PathEscape(model))
	wrapped := map[string]string{
		"compressed": packed, "compressed without URL-encoding": compressed(model),
		"SVG":           `<svg xmlns="http://www.w3.org/2000/svg" content="` + html.EscapeString(packed) + `"><g/></svg>`,
		"SVG in base64": `<svg content="` + base64.StdEncoding.EncodeToString([]byte(plain)) + `"/>`,
		"PNG":           picture("tEXt", "mxfile\x00"+url.PathEscape(plain)),
		"old PNG":       picture("zTXt", "mxGraphModel\x00\x00"+string(deflated(url.QueryEscape(packed)))),
	}
	for how, data := range testfiles.Saved([]byte(plain)) {
		wrapped[how] = string(data)
	}
	for how, text := range wrapped {
		if got, _ := read(t, text); !reflect.DeepEqual(got, want) {
			t.Errorf("%s gives %+v", how, got)
		}
	}
}

// shape is in the cell that id names before a slash, if any, and has the id as its text unless that starts with _.
func shape(id, style string, x, y, width, height int) string {
	parent, own, nested := strings.Cut(id, "/")
	if !nested {
		parent, own = "1", id
	}
	text := own
	if strings.HasPrefix(own, "_") {
		text = ""
	}
	return fmt.Sprintf(`<mxCell id=%q value=%q style=%q vertex="1" parent=%q><mxGeometry x="%d" y="%d" width="%d" height="%d"/></mxCell>`,
		own, text, style, parent, x, y, width, height)
}

// edge has a loose end where one is given as "x y".
func edge(from, to, label, style string) string {
	var attributes, points string
	for _, end := range [][2]string{{"source", from}, {"target", to}} {
		if x, y, loose := strings.Cut(end[1], " "); loose {
			points += fmt.Sprintf(`<mxPoint x=%q y=%q as="%sPoint"/>`, x, y, end[0])
		} else {
			attributes += fmt.Sprintf(" %s=%q", end[0], end[1])
		}
	}
	return fmt.Sprintf(`<mxCell id="%s-%s" value=%q style=%q edge="1" parent="1"%s><mxGeometry>%s</mxGeometry></mxCell>`, from, to, label, style, attributes, points)
}

func page(cells ...string) string {
	return `<mxGraphModel><root><mxCell id="0"/><mxCell id="1" parent="0"/>` + strings.Join(cells, "") + "</root></mxGraphModel>"
}

func TestWhatShapesAndArrowsMean(t *testing.T) {
	a, b, c := shape("a", "", 0, 0, 100, 40), shape("b", "", 300, 0, 100, 40), shape("c", "", 150, 200, 100, 40)
	ab := edge("a", "b", "", "")
	const plain = "[ > a, a > b, b > ]"
	for name, test := range map[string]struct{ page, arrows, said string }{
		"a label in a child": {page(a, b, ab, `<mxCell value="go" vertex="1" parent="a-b"/>`), "[ > a, a -go> b, b > ]", ""},
		"a loose label":      {page(a, b, ab, shape("go", "text", 180, 0, 40, 15)), "[ > a, a -go> b, b > ]", "loose texts"},
		"a head at the tail": {page(a, b, edge("b", "a", "", "startArrow=classic;endArrow=none")), plain, ""},
		"a plain line":       {page(a, b, edge("a", "b", "", "endArrow=none")), plain, "without an arrowhead"},
		"a lane":             {page(shape("lane", "swimlane", 0, 0, 500, 100), shape("lane/a", "", 30, 30, 50, 40), b, ab), plain, ""},
		"a note":             {page(a, b, ab, shape("why", "shape=note", 0, 90, 50, 50), edge("why", "a", "", "")), plain, ""},
		"a stray box":        {page(a, b, c, ab), plain, `became notes: "c"`},
		"a text over a box":  {page(shape("_a", "", 0, 0, 100, 40), shape("a", "text", 10, 10, 50, 20), b, edge("_a", "b", "", "")), plain, ""},
		"a loose head":       {page(a, b, edge("a", "295 20", "", "")), plain, `is not attached to "b"`},
		"a head in the void": {page(a, b, ab, edge("b", "900 900", "", "")), plain, `The arrow from "b" leads to no shape`},
		"a head on an arrow": {page(a, b, c, ab, edge("c", "200 22", "", "")), "[ > a, [ > c, a > b, b > ], c > b", `from "c" to "b" is not attached`},
		"a hidden layer":     {page(a, b, ab, `<mxCell id="h" parent="0" visible="0"/>`, shape("h/c", "", 0, 90, 50, 50), edge("b", "c", "", "")), plain, "hidden"},
		"circled letters": {page(a, b, shape("A", "ellipse", 0, 90, 30, 30), strings.Replace(shape("A", "ellipse", 90, 90, 30, 30), `"A"`, `"A2"`, 1),
			edge("a", "A", "", ""), edge("A2", "b", "", "")), plain, ""},
		"a container with arrows": {page(shape("box", "", 250, -50, 300, 400), a, b, shape("c", "", 300, 200, 50, 40), edge("a", "box", "", ""), edge("b", "c", "", "")),
			"[ > a, a > box, box > ]", ""},
		"a state diagram": {page(shape("_dot", "ellipse", -90, 0, 20, 20), a, b, edge("_dot", "a", "", ""), edge("a", "b", "coin / click", ""), edge("b", "a", "push", "")),
			"a -coin / click> b, b -push> a", ""},
		"an automaton": {page(shape("a", "ellipse", 0, 0, 60, 60), shape("b", "ellipse", 200, 0, 60, 60), edge("400 30", "b", "", ""), edge("b", "a", "1", "")), "b -1> a", ""},
	} {
		p, warnings := read(t, test.page)
		if said := strings.Join(warnings, "\n") + drawingtest.Problems(p); drawingtest.Arrows(p, "d") != test.arrows || !strings.Contains(said, test.said) {
			t.Errorf("%s gives %s, and says %s", name, drawingtest.Arrows(p, "d"), said)
		}
	}
}

func TestALinkToAPageIsARefinement(t *testing.T) {
	linked := `<UserObject id="b" label="Pay %how%" how="now" placeholders="1" link="data:page/id,inner"><mxCell vertex="1" parent="1"/></UserObject>`
	inner := page(shape("x", "", 0, 0, 50, 50), shape("y", "", 90, 0, 50, 50), edge("x", "y", "", ""))
	p, _ := read(t, `<mxfile><diagram id="inner" name="Paying">`+inner+`</diagram><diagram name="Shop">`+page(shape("a", "", 90, 90, 50, 50), linked, edge("a", "b", "", ""))+"</diagram></mxfile>")
	if e := p.Graphs[0].Events[1]; p.Graphs[0].Name != "Shop" || e.Refinement != "Paying" || e.Name != "Pay now" || e.Notes != "how: now" {
		t.Errorf("%+v", p.Graphs)
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		compressed(strings.Repeat(" ", drawing.MaxSize+1)):                  "limit of 32 MB, unpacked",
		compressed(page(strings.Repeat("<a/>", 900_000))):                   "250,000 XML elements",
		compressed(strings.Repeat("<a>", 2000)):                             "nested",
		page(strings.Repeat(`<mxCell vertex="1"/>`, drawing.MaxShapes+1)):   "10,000 shapes",
		page(shape("a/b", "", 0, 0, 1, 1), shape("b/a", "", 0, 0, 1, 1)):    "32 deep",
		"<mxfile><diagram>AAAA</diagram></mxfile>":                          "page 1: its compressed data is damaged",
		"<mxfile><diagram>no base64!</diagram></mxfile>":                    "neither XML nor base64",
		`<!DOCTYPE x [<!ENTITY e SYSTEM "other.txt">]><mxfile>&e;</mxfile>`: "not valid XML",
		picture("IHDR", "no diagram"):                                       "Include a copy",
	} {
		_, _, err := Read(file(text))
		testfiles.Refused(t, err, want)
	}
}

func TestOtherAuthorsDrawings(t *testing.T) {
	for _, pattern := range []string{"*.drawio*", "*.xml"} {
		for _, path := range testfiles.Outside(t, "diagrams/"+pattern) {
			p, _ := read(t, string(testfiles.Read(t, path)))
			if states := strings.Contains(path, "state") || strings.Contains(path, "Sm."); (len(p.Machines) > 0) != states || (len(p.Graphs) > 0) == states {
				t.Errorf("%s gives %d graphs and %d machines", path, len(p.Graphs), len(p.Machines))
			}
			if problems := drawingtest.Problems(p); strings.Contains(problems, "cannot be reached") {
				t.Errorf("%s: %s", path, problems)
			}
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(testfiles.Read(f, "testdata/returns.drawio"))
	f.Add([]byte(picture("tEXt", "mxfile\x00"+compressed(page(shape("a", "", 0, 0, 9, 9), edge("a", "1 1", "x", ""))))))
	f.Fuzz(func(t *testing.T, data []byte) {
		if p, _, err := Read(file(string(data))); err == nil {
			drawingtest.Sound(t, p)
		}
	})
}
