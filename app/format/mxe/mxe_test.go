package mxe

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"eventour/app/internal/testfiles"
	"eventour/app/project"
	"eventour/esg"
)

func TestKiosk(t *testing.T) {
	want := []esg.Graph{{
		Name: "kiosk", Entry: &esg.Point{X: 50, Y: 35},
		Events: []esg.Event{
			{ID: "e4", Name: "Größe\nwählen", X: new(250.0), Y: new(20.0), Notes: "Any size\n\nCode:\npick()\n\n" +
				"Decision table\nC1: size; true for \"M\"; false for \"XXL\"\nActions: accept\nR1: if C1 then accept"},
			{ID: "e5", Name: "Pay", Refinement: "Pay"}},
		Arcs: []esg.Arc{{From: "[", To: "e4", Notes: "always"}, {From: "e4", To: "e5"}, {From: "e5", To: "]"}},
	}, {
		Name:   "Pay",
		Events: []esg.Event{{ID: "e4", Name: "Coin"}, {ID: "e5", Name: "Coin"}},
		Arcs:   []esg.Arc{{From: "[", To: "e4"}, {From: "e4", To: "e5"}, {From: "e5", To: "]"}},
	}}
	for name, data := range testfiles.Saved(testfiles.Read(t, "testdata/kiosk.mxe")) {
		p, warnings, err := Read(data, "kiosk")
		if err != nil || !reflect.DeepEqual(p.Graphs, want) {
			t.Fatalf("%s gives %+v, %v", name, p, err)
		}
		testfiles.Warned(t, warnings, "edge 13 repeats", `line 39: in "kiosk", edge 14 is left out`, `no event named "accept" follows`)
	}
}

func TestTablesChooseTheEventsThatTheirActionsName(t *testing.T) {
	text := strings.ReplaceAll(string(testfiles.Read(t, "testdata/kiosk.mxe")), `"accept"`, `"pay"`)
	p, _, err := Read([]byte(text), "kiosk")
	if err != nil {
		t.Fatal(err)
	}
	want := &esg.Table{Conditions: []esg.Condition{{Text: "size", Yes: "M", No: "XXL"}},
		Rules: []esg.Rule{{Name: "R1", When: []esg.Answer{esg.Yes}, Then: []string{"e5"}}}}
	if e := p.Graphs[0].Events[0]; !reflect.DeepEqual(e.Table, want) || strings.Contains(e.Notes, "Decision") {
		t.Errorf("%+v, with the notes %q", e.Table, e.Notes)
	}
}

func TestVerticesThatAreNoEvents(t *testing.T) {
	for _, c := range []struct {
		chain, more, want string
		warnings          []string
	}{
		{"core[|a|]", "", "[>e1 e1>]", []string{`"core[" is the entry`}},
		{"[ core|a|core]", "", "[>e1 e1>]", []string{`"[ core" is the entry`, `"core]" is the exit`}},
		{"[|type [|]", "", "[>e1 e1>]", nil},
		{"a|type [|]", "", "e0>e1 e1>]", nil},
		{"item[0]|]", "", "e0>]", nil},
		{"[|]", `<mxCell id="x" vertex="1" value="core["/>`, "[>] ex", nil},
		{"[|]", `<mxCell id="g" vertex="1"/><mxCell id="x" vertex="1" parent="g" style="text;" value="Draft"/>`, "[>] Draft", nil},
	} {
		text := c.more
		for i, name := range strings.Split(c.chain, "|") {
			text += fmt.Sprintf(`<mxCell id="%d" vertex="1"><EventNode name=%q/></mxCell>`, i, name)
			if i > 0 {
				text += fmt.Sprintf(`<mxCell id="to%d" edge="1" source="%d" target="%d"/>`, i, i-1, i)
			}
		}
		p, warnings, err := Read([]byte("<mxGraphModel><root>"+text+"</root></mxGraphModel>"), "model")
		if err != nil {
			t.Fatal(err)
		}
		g, got := p.Graphs[0], ""
		for _, arc := range g.Arcs {
			got += arc.From + ">" + arc.To + " "
		}
		for _, e := range g.Events {
			if !strings.Contains(got, e.ID) {
				got += e.ID + " "
			}
		}
		if got = strings.TrimSpace(got + g.Notes); got != c.want {
			t.Errorf("%s gives %s, want %s", c.chain, got, c.want)
		}
		testfiles.Warned(t, warnings, c.warnings...)
	}
}

func TestRefusals(t *testing.T) {
	const open, shut = `<mxGraphModel><root><mxCell id="2" vertex="1"><EventNode name="a">`, `</EventNode></mxCell></root></mxGraphModel>`
	nested := func(levels int) string { return strings.Repeat(open, levels) + strings.Repeat(shut, levels) }
	if p, _, err := Read([]byte(nested(32)), "deep"); err != nil || len(p.Graphs) != 32 {
		t.Errorf("32 levels give %v", err)
	}
	for text, word := range map[string]string{
		nested(33):  "limit is 32",
		nested(1e4): "limit is 1000",
		"<mxfile/>": "not <mxfile>",
		`<mxGraphModel><root><mxCell id="2" vertex="1"/><mxCell id="2" vertex="1"/></root></mxGraphModel>`: `have the id "2"`,
	} {
		_, _, err := Read([]byte(text), "bad")
		testfiles.Refused(t, err, word)
	}
}

func TestOutsideModels(t *testing.T) {
	for path, want := range testfiles.Expected(t, "esg") {
		p, _, err := Read(testfiles.Read(t, path), "root")
		if err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		got := []string{"", ""}
		if m, err := esg.Compile(p.Graphs, "root"); err == nil {
			got = []string{fmt.Sprint(m.Events()), fmt.Sprint(m.Arcs())}
		}
		if !reflect.DeepEqual(got, want[:2]) {
			t.Errorf("%s has the events and arcs %q, want %q", path, got, want[:2])
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(testfiles.Read(f, "testdata/kiosk.mxe"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if p, _, err := Read(data, "fuzz"); err == nil {
			esg.Check(p.Graphs)
			if _, err := project.Marshal(p); err != nil {
				t.Error(err)
			}
		}
	})
}
