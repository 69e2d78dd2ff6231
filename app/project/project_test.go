package project_test

import (
	"bytes"
	"math"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"eventour/app/internal/testfiles"
	"eventour/app/project"
	"eventour/esg"
	"eventour/xmachine"
)

const frozen = "testdata/format1.eventour.json"

// samples returns the frozen samples, which between them use every field.
func samples(t testing.TB) []string {
	t.Helper()
	paths, err := filepath.Glob("testdata/*" + project.Extension)
	if err != nil {
		t.Fatal(err)
	}
	return paths
}

func parse(t testing.TB, data []byte) *project.Project {
	t.Helper()
	p, err := project.Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func marshal(t testing.TB, p *project.Project) []byte {
	t.Helper()
	data, err := project.Marshal(p)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestSamplesAreSavedUnchanged(t *testing.T) {
	for _, path := range samples(t) {
		data := testfiles.Read(t, path)
		if got := marshal(t, parse(t, data)); !bytes.Equal(got, data) {
			t.Errorf("saved again, %s is\n%s", path, got)
		}
	}
}

func TestFormat1KeepsItsMeaning(t *testing.T) {
	p := parse(t, testfiles.Read(t, frozen))
	scan := esg.Event{ID: "scan", Name: "Scan 日本語", X: new(0.0), Y: new(40.25), Action: `Scan a "b", c`, Expect: "=SUM(A1)",
		Notes: `C:\till`, Requirements: []string{"R-1", "R-2"}, Attributes: map[string]float64{"cost": 0.5, "risk": 3}}
	if got := p.Graph("Till").Events[0]; !reflect.DeepEqual(got, scan) {
		t.Errorf("the event is %+v", got)
	}
	var values []xmachine.Literal
	for _, v := range p.Machine("Drawer").Memory {
		values = append(values, v.Initial)
	}
	if want := []xmachine.Literal{"9007199254740993", "2.0", "true", `"eur"`, "[1,2]", "[1,"}; !reflect.DeepEqual(values, want) {
		t.Errorf("the memory is %q", values)
	}
	if p.Options.SeedOrDefault() != math.MaxUint64 || (project.Options{}).SeedOrDefault() != 1 || p.Graph("Drawer") != nil {
		t.Errorf("the options are %+v", p.Options)
	}
}

func TestSamplesUseEveryField(t *testing.T) {
	used := map[string]bool{}
	var visit func(v reflect.Value)
	visit = func(v reflect.Value) {
		switch v = reflect.Indirect(v); v.Kind() {
		case reflect.Slice:
			for i := range v.Len() {
				visit(v.Index(i))
			}
		case reflect.Struct:
			for field, value := range v.Fields() {
				name := v.Type().Name() + "." + field.Name
				used[name] = used[name] || !value.IsZero()
				visit(value)
			}
		}
	}
	for _, path := range samples(t) {
		visit(reflect.ValueOf(parse(t, testfiles.Read(t, path))))
	}
	for name, ok := range used {
		if !ok {
			t.Errorf("add a sample that uses %s to testdata, so that files with it open for ever", name)
		}
	}
}

func TestAnyTextAndValueSurvivesASave(t *testing.T) {
	text := rapid.OneOf(rapid.String(), rapid.StringMatching(`[\[\]{}",:\\n ]{0,6}`))
	literal := rapid.OneOf(rapid.StringMatching(`[\[{"]?[a-z1,]{0,4}`),
		rapid.SampledFrom([]string{"null", "1e3", `"a, b: null"`, "[]", `{"unfinished":"x"}`, `{"a":1,"a":2}`}))
	rapid.Check(t, func(r *rapid.T) {
		s := func() string { return text.Draw(r, "text") }
		l := func() xmachine.Literal { return xmachine.Literal(literal.Draw(r, "literal")) }
		p := &project.Project{Format: 1, Name: s(), Notes: s(),
			Graphs: []esg.Graph{{Name: s(), Events: []esg.Event{{ID: s(), X: new(rapid.Float64Range(-1e300, 1e300).Draw(r, "x")),
				Attributes: map[string]float64{s(): 1}}}}},
			Machines: []xmachine.Machine{{Initial: s(), Memory: []xmachine.Variable{{Name: s(), Initial: l()}},
				Inputs: []xmachine.Input{{Params: []xmachine.Param{{Min: l(), Values: []xmachine.Literal{l()}}}}}}}}
		data := marshal(t, p)
		if back, err := project.Parse(data); err != nil || !reflect.DeepEqual(back, p) {
			r.Fatalf("%s reads back as %+v, %v", data, back, err)
		}
	})
}

func TestSavedAsEditorsSave(t *testing.T) {
	data := testfiles.Read(t, frozen)
	for name, variant := range testfiles.Saved(data) {
		if !reflect.DeepEqual(parse(t, variant), parse(t, data)) {
			t.Errorf("%s changes the project", name)
		}
	}
}

func TestRefusals(t *testing.T) {
	for text, words := range map[string][]string{
		"{\"format\": 1,\n \"graphs\": [{\"events\": [{\"colour\": 1}]}]}": {"line 2, column 26", `unknown field "colour"`, "refinement"},
		`{"format": 1, "options": {"rank": {"speed": 1}}}`:                 {`unknown field "speed"`},
		`{"format": 1, "Name": "x"}`:                                       {`unknown field "Name"`, "name"},
		`{"format": 1, "name": "a", "name": "b"}`:                          {`"name" is repeated`},
		`{"hovercraft": [], "format": 2}`:                                  {"format 2", "install a newer"},
		`{"name": "x"}`:                                                    {`"format": 1`},
		`{"format": "1"}`:                                                  {`"format" has text`},
		`[]`:                                                               {"a list where it needs an object"},
		"{\"format\": 1, \"name\": \"Gr\xf6\xdfe\"}":                       {"column 26", "UTF-8"},
		`{"format": 1, "graphs": ` + strings.Repeat("[", 1e6):              {"limit is 1000"},
	} {
		_, err := project.Parse([]byte(text))
		testfiles.Refused(t, err, words...)
	}
}

func TestFailedSaveKeepsTheOldFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "Größe"+project.Extension)
	p := parse(t, testfiles.Read(t, frozen))
	if err := project.Save(path, p); err != nil {
		t.Fatal(err)
	}
	p.Graphs[0].Entry.X = math.NaN()
	testfiles.Refused(t, project.Save(path, p), "cannot be saved")
	if !bytes.Equal(testfiles.Read(t, path), testfiles.Read(t, frozen)) {
		t.Error("the file changed")
	}
}

func FuzzParse(f *testing.F) {
	f.Add(testfiles.Read(f, frozen))
	f.Add([]byte(`{"format":1,"machines":[{"memory":[{"initial":{"a":null}}],"inputs":[{"params":[{"values":[null]}]}]}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		p, err := project.Parse(data)
		if err != nil {
			return
		}
		saved := marshal(t, p)
		if again := marshal(t, parse(t, saved)); !bytes.Equal(saved, again) {
			t.Errorf("saved once:\n%s\nsaved twice:\n%s", saved, again)
		}
	})
}
