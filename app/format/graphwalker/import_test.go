package graphwalker

import (
	"bytes"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"eventour/app/format/internal/source"
	"eventour/app/internal/testfiles"
	"eventour/app/project"
	"eventour/xmachine"
)

// outline gives a machine's start and memory, then a line for each transition.
func outline(m xmachine.Machine) string {
	lines := []string{fmt.Sprint(m.Name, " ", m.Initial, " ", m.Memory)}
	for _, t := range m.Transitions {
		f := m.Functions[slices.IndexFunc(m.Functions, func(f xmachine.Function) bool { return f.Name == t.Function })]
		lines = append(lines, fmt.Sprintf("%s > %s: %s [%s] / %s %v", t.From, t.To, f.Input, f.Guard, f.Output, fmt.Sprint(f.Update)[3:]))
	}
	return strings.Join(lines, "\n")
}

func compiles(t *testing.T, m xmachine.Machine) {
	t.Helper()
	if _, err := xmachine.Compile(&m); err != nil {
		t.Error(err)
	}
}

func wantOutline(t *testing.T, m xmachine.Machine, want string) {
	t.Helper()
	compiles(t, m)
	if got := outline(m); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func readJSON(t testing.TB, text string) (*project.Project, []string) {
	t.Helper()
	p, warnings, err := openJSON([]byte(text), "file")
	if err != nil {
		t.Fatal(err)
	}
	return p, warnings
}

func TestJSON(t *testing.T) {
	p, warnings := readJSON(t, string(testfiles.Read(t, "testdata/library.json")))
	m := p.Machines[0]
	wantOutline(t, m, `Door Start [{count 0} {limit 3} {Door_count 10} {busy false}]
Start > v_Hall: e_Enter [] / v_Hall []
v_Desk > v_Lent: e_Lend [count < limit] / v_Lent [busy:true count:count + 1]
v_Desk > v_Desk: e_Lend [count >= limit] / v_Desk []
v_Lent > v_Desk: to v_Desk [] / v_Desk []
v_Hall > v_Counter: e_Walk [!busy] / v_Counter [Door_count:Door_count - 1]
v_Hall > v_Hall: e_Walk #2 [] / v_Hall []
v_Desk > v_Counter: to v_Counter [] / v_Counter []
v_Counter > v_Desk: to v_Desk [] / v_Desk []`)
	wantOutline(t, p.Machines[1], "Lift v_Floor []\nv_Floor > v_Floor_2: e_Up [] / v_Floor []")
	states := []xmachine.State{
		{ID: "v_Desk", X: new(0.0), Y: new(0.0), Requirements: []string{"L-1"}},
		{ID: "v_Lent", X: new(100.0), Y: new(50.0), Notes: "Größe 日本語"},
		{ID: "v_Hall", X: new(0.0), Y: new(250.0)},
		{ID: "v_Counter", X: new(100.0), Y: new(250.0), Requirements: []string{"D-1", "L-1"}},
		{ID: "Start", X: new(-200.0), Y: new(250.0)},
	}
	if !reflect.DeepEqual(m.States, states) || m.Functions[1].Requirements[0] != "L-2" || m.Transitions[3].Weight != 0.5 || !m.NoRefusals {
		t.Errorf("got %+v", m)
	}
	testfiles.Warned(t, warnings, "unknown fields are left out: colour", "v_Closed", "e_Loose", "Loans, Door",
		"count to Door_count", "to v_Desk", "to v_Counter, to v_Desk", "e_Walk #2 from v_Hall", "where Lift starts")
}

func TestGraphML(t *testing.T) {
	for name, data := range testfiles.Saved(testfiles.Read(t, "testdata/door.graphml")) {
		p, warnings, err := openGraphML(data, "door")
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		m := p.Machines[0]
		wantOutline(t, m, `door Start [{tries 0} {locked false}]
Start > v_Shut: e_Init [] / v_Shut [locked:true]
v_Shut > v_Geöffnet: e_Push [!locked && tries < 3] / v_Geöffnet []
v_Shut > v_Shut: e_Push [locked] / v_Shut [locked:false tries:tries + 1]`)
		shut := xmachine.State{ID: "v_Shut", X: new(140.0), Y: new(15.0), Notes: "The door is <shut>", Requirements: []string{"D 1", "D 2"}}
		if len(m.States) != 3 || !reflect.DeepEqual(m.States[0], shut) || *m.States[2].X != 20 || m.Notes != "The front door" {
			t.Errorf("%s gives %+v", name, m)
		}
		testfiles.Warned(t, warnings, "Inside", "blocked edges are left out: e_Slam")
	}
}

func TestLabels(t *testing.T) {
	for text, want := range map[string]label{
		"Card blocked\nshared : Home page REQTAG=a,\n b": {element: element{name: "Card blocked", requirements: []string{"a", "b"}}, shared: "Home page"},
		"v_A /* why */ BLOCKED // it's old":              {element: element{name: "v_A", blocked: true, notes: "why\n\nit's old"}},
		"v_A\nINIT:a=1; b=2;\nSHARED:X":                  {element: element{name: "v_A"}, init: []string{"a=1; b=2;"}, shared: "X"},
		`e[s == "]/" && x[0] != BLOCKED]/a = b / 2;`:     {element: element{name: "e", actions: []string{"a = b / 2;"}}, guard: `s == "]/" && x[0] != BLOCKED`},
		"e / a = ';BLOCKED'; weight = 5;\nweight=0.3":    {element: element{name: "e", actions: []string{"a = ';BLOCKED'; weight = 5;"}}, weight: "0.3"},
		"/a++; [a < 3] [b] REQTAG:R-1":                   {element: element{actions: []string{"a++;"}, requirements: []string{"R-1"}}, guard: "(a < 3) && (b)"},
		"SHARED:Home v_Home":                             {element: element{name: "v_Home"}, shared: "Home"},
		"SHARED : Home/* why */v_Home BLOCKED":           {element: element{name: "v_Home", notes: "why", blocked: true}, shared: "Home"},
		"e [a < 3":                                       {element: element{name: "e"}, guard: "[a < 3"},
	} {
		if got := parseLabel(text); !reflect.DeepEqual(got, want) {
			t.Errorf("%q gives %+v", text, got)
		}
	}
}

func TestStart(t *testing.T) {
	const loop = "\na > b: go [] / b []"
	for start, want := range map[string]string{
		"b":  "file b []" + loop,
		"e1": "file a []" + loop,
		"z":  "file a []" + loop,
		"":   "file a []" + loop,
	} {
		p, warnings := readJSON(t, `{"models": [{"startElementId": "`+start+`", "vertices": [{"id": "a"}, {"id": "b"}],
			"edges": [{"id": "e1", "name": "go", "sourceVertexId": "a", "targetVertexId": "b"}]}]}`)
		wantOutline(t, p.Machines[0], want)
		if start == "z" {
			testfiles.Warned(t, warnings, "passed over: z of file", "first vertex, a")
		}
	}
}

func TestRefusals(t *testing.T) {
	for text, word := range map[string]string{
		`{"models": []}`: "empty",
		`{"models": [{"vertices": [{"id": "a"}, {"id": "a"}]}]}`: `have the id "a"`,
		`{"models": [{"vertices": [{"name": "a"}]}]}`:            "has no id",
		`{"models": [{"edges": [{"guard": true}]}]}`:             `"guard" has true or false`,
	} {
		_, _, err := openJSON([]byte(text), "bad")
		testfiles.Refused(t, err, word)
	}
	_, _, err := openGraphML([]byte("<svg/>"), "bad")
	testfiles.Refused(t, err, "<graphml>")
}

func TestOutsideModels(t *testing.T) {
	for _, path := range testfiles.Outside(t, "graphwalker/*") {
		data := testfiles.Read(t, path)
		read, edges := openJSON, bytes.Count(data, []byte(`"targetVertexId"`))
		if filepath.Ext(path) == ".graphml" {
			read, edges = openGraphML, bytes.Count(data, []byte("<edge "))
		}
		p, warnings, err := read(data, "outside")
		if err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		compiles(t, p.Machines[0])
		// A start edge that has a source is there twice.
		if extra := len(p.Machines[0].Transitions) - edges; extra != 0 && extra != 1 || strings.Contains(fmt.Sprint(warnings), "translated") {
			t.Errorf("%s has %d transitions more than edges, and the warnings %q", path, extra, warnings)
		}
	}
}

func saves(t *testing.T, p *project.Project) {
	if data, err := project.Marshal(p); err != nil {
		t.Error(err)
	} else if _, err := project.Parse(data); err != nil {
		t.Error(err)
	}
}

func FuzzReadJSON(f *testing.F) {
	f.Add(testfiles.Read(f, "testdata/library.json"))
	f.Fuzz(func(t *testing.T, text []byte) {
		if p, _, err := openJSON(text, "fuzz"); err == nil {
			saves(t, p)
		}
	})
}

func FuzzReadGraphML(f *testing.F) {
	f.Add(testfiles.Read(f, "testdata/door.graphml"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if p, _, err := openGraphML(data, "fuzz"); err == nil {
			saves(t, p)
		}
	})
}

// FuzzLabel reaches the JavaScript without having to keep a file valid.
func FuzzLabel(f *testing.F) {
	f.Add(`e [a < 3 && !(s == 'x')] / a += Math.max(1, a / 2); s = a ? s + 1 : "b"; INIT: var a = 1, s = ''; weight=1`)
	f.Fuzz(func(t *testing.T, text string) {
		l := parseLabel(text)
		e := edge{element: l.element, guard: l.guard, source: "v", target: "v"}
		p, _, err := convert("fuzz", []*model{{actions: l.init, vertices: []*vertex{{element: element{id: "v"}}}, edges: []*edge{&e, new(e)}}}, &report{})
		if err != nil {
			t.Fatal(err)
		}
		saves(t, p)
	})
}

func openJSON(data []byte, name string) (*project.Project, []string, error) {
	return Read([]*source.File{source.New(name+".json", data, "")})
}

func openGraphML(data []byte, name string) (*project.Project, []string, error) {
	return Read([]*source.File{source.New(name+".graphml", data, "")})
}
