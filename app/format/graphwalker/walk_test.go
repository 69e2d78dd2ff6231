package graphwalker

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"eventour/app/internal/testfiles"
	"eventour/xmachine"
)

func readCase(t *testing.T, name string) (xmachine.Machine, []string) {
	t.Helper()
	p, warnings := readJSON(t, string(testfiles.Read(t, "testdata/"+name)))
	return p.Machines[0], warnings
}

// draw writes a model as JSON. A vertex is "name" or "name:shared", and an edge "source name target" with - for no
// source; names serve as ids.
func draw(name, fields, vertices string, edges ...string) string {
	var vs, es []string
	for v := range strings.FieldsSeq(vertices) {
		id, shared, _ := strings.Cut(v, ":")
		vs = append(vs, fmt.Sprintf(`{"id": %q, "name": %[1]q, "sharedState": %q}`, id, shared))
	}
	for _, e := range edges {
		f := append(strings.SplitN(e, " ", 4), `"properties": []`)
		es = append(es, fmt.Sprintf(`{"sourceVertexId": %q, "id": %q, "name": %[2]q, "targetVertexId": %q, %s}`, f[0], f[1], f[2], f[3]))
	}
	return fmt.Sprintf(`{"name": %q, %s "vertices": [%s], "edges": [%s]}`, name, fields, strings.Join(vs, ","), strings.Join(es, ","))
}

func startAt(id string) string { return `"startElementId": "` + id + `",` }

func readModels(t testing.TB, models ...string) (xmachine.Machine, []string) {
	t.Helper()
	p, warnings := readJSON(t, `{"models": [`+strings.Join(models, ",")+`]}`)
	return p.Machines[0], warnings
}

func TestCommentsAndASourceThatIsNoVertex(t *testing.T) {
	m, _ := readCase(t, "start-vertex-named.json")
	wantOutline(t, m, `Door Start []
Start > v_Shut: e_Arrive [] / v_Shut []
v_Shut > v_Open: e_Open [] / v_Open []
v_Open > v_Shut: e_Shut [] / v_Shut []`)
	p, _ := readJSON(t, "# one\n"+`{"models": [/* "two" */ {"name": "http://a/*#\"*/"} // three`+"\r\n]} // four")
	if got := p.Machines[0].Name; got != `http://a/*#"*/` {
		t.Errorf("the name is %s", got)
	}
}

func TestOnlyTheNamedEdgeStartsAndAJumpChecksItsTarget(t *testing.T) {
	m, warnings := readCase(t, "two-models-one-start.json")
	wantOutline(t, m, `Home Start []
Start > v_Home: e_Launch [] / v_Home []
v_CartLink > v_Cart: e_OpenCart [] / v_Cart []
v_Cart > v_CartLink: e_Back [] / v_CartLink []
v_Home > v_CartLink: to v_CartLink [] / v_CartLink []
v_CartLink > v_Home: to v_Home [] / v_Home []`)
	if m.States[0].Requirements != nil || !slices.Equal(m.States[1].Requirements, []string{"CART-1"}) {
		t.Errorf("the states are %+v", m.States)
	}
	testfiles.Warned(t, warnings, "Home, Cart", "e_DeepLink", "to v_CartLink")
}

func TestStartEdges(t *testing.T) {
	m, _ := readCase(t, "only-edge-starts.json")
	wantOutline(t, m, "M v_Pre []\nv_Pre > v_Post: e_Go [] / v_Post []")
	const goToA = "M Start []\nStart > a: go [] / a []"
	for _, c := range []struct {
		about, want string
		models      []string
	}{
		{"the source is reached again", "M Start []\nStart > b: go [] / b []\na > b: go [] / b []\nb > a: back [] / a []",
			[]string{draw("M", startAt("go"), "a b", "a go b", "b back a")}},
		{"the source's other edge is no way to begin", "M Start []\nStart > b: go [] / b []\na > b: other [] / b []",
			[]string{draw("M", startAt("go"), "a b", "a go b", "a other b")}},
		{"the guard does not apply", goToA, []string{draw("M", startAt("go"), "a", `- go a "guard": "false"`)}},
		{"a guard makes it run once", "M Start [{done false}]\nStart > a: go [] / a [done:true]",
			[]string{draw("M", startAt("go")+`"actions": ["done = false"],`, "a", `a go a "guard": "!done", "actions": ["done = true"]`)}},
		{"a guard lets it run again", "M Start [{n 0}]\nStart > a: go [] / a [n:n + 1]\na > a: go [n < 2] / a [n:n + 1]",
			[]string{draw("M", startAt("go")+`"actions": ["n = 0"],`, "a", `a go a "guard": "n < 2", "actions": ["n++"]`)}},
		{"nothing names the edge", goToA, []string{draw("M", "", "a", "gone go a")}},
		{"nothing names the vertex Start", goToA, []string{draw("M", "", "a Start", "Start go a")}},
		{"a later start is passed over", "M s []\ns > b: x [] / b []\nb > s: y [] / s []",
			[]string{draw("M", startAt("s"), "s:S"), draw("N", startAt("in"), "s:S b", "- in b", "s x b", "b y s")}},
		{"only a later start leads there", "M Start []\nStart > s: to s [] / s []\nStart > b: in [] / b []\nb > s: y [] / s []",
			[]string{draw("M", startAt("s"), "s:S"), draw("N", startAt("in"), "s:S b", "- in b", "b y s")}},
	} {
		t.Run(c.about, func(t *testing.T) {
			m, _ := readModels(t, c.models...)
			wantOutline(t, m, c.want)
		})
	}
}

func TestSharedStates(t *testing.T) {
	m, warnings := readModels(t, draw("M", startAt("a"), "a:S b:S c", "a x c", "b y c"))
	wantOutline(t, m, "M a []\na > c: x [] / c []\nb > c: y [] / c []")
	testfiles.Warned(t, warnings, "open the files together: S of M")

	counting := strings.Replace(draw("N", `"actions": ["n = 0"],`, "a:S"), `"sharedState"`, `"actions": ["n++"], "sharedState"`, 1)
	m, _ = readModels(t, draw("M", startAt("a"), "a:S"), counting)
	wantOutline(t, m, "M a [{n 0}]\na > a_2: to a [] / a [n:n + 1]\na_2 > a: to a [] / a []")

	var many []string
	for i := range 400 {
		many = append(many, draw(fmt.Sprint(i), "", fmt.Sprintf("v%d:S", i)))
	}
	_, _, err := openJSON([]byte(`{"models": [`+strings.Join(many, ",")+`]}`), "many")
	testfiles.Refused(t, err, "jumps")
}

// The reference follows GraphWalker's rules on the vertices themselves, and never merges any.
func TestTheMachineWalksAsGraphWalkerDoes(t *testing.T) {
	type place struct {
		model        int
		name, shared string
	}
	type arc struct {
		from, to place
		name     string
	}
	rapid.Check(t, func(t *rapid.T) {
		var models []string
		var places []place
		var arcs []arc
		for i := range 3 {
			var vertices, edges []string
			for _, name := range []string{"a", "b", rapid.SampledFrom([]string{"c", "d"}).Draw(t, "name")} {
				p := place{i, name, rapid.SampledFrom([]string{"", "S", "T"}).Draw(t, "shared")}
				places, vertices = append(places, p), append(vertices, p.name+":"+p.shared)
			}
			own := rapid.SampledFrom(places[3*i:])
			for k := range 3 {
				a := arc{own.Draw(t, "from"), own.Draw(t, "to"), fmt.Sprintf("e%d%d", i, k)}
				arcs, edges = append(arcs, a), append(edges, a.from.name+" "+a.name+" "+a.to.name)
			}
			models = append(models, draw(fmt.Sprint(i), map[int]string{0: startAt("a")}[i], strings.Join(vertices, " "), edges...))
		}
		for _, p := range places {
			for _, q := range places {
				if p.shared != "" && p.shared == q.shared && p.model != q.model {
					arcs = append(arcs, arc{p, q, ""})
				}
			}
		}
		p, _, err := openJSON([]byte(`{"models": [`+strings.Join(models, ",")+`]}`), "file")
		if err != nil {
			t.Fatal(err)
		}
		m := p.Machines[0]
		var moves []arc
		for _, tr := range m.Transitions {
			f := m.Functions[slices.IndexFunc(m.Functions, func(f xmachine.Function) bool { return f.Name == tr.Function })]
			if strings.HasPrefix(f.Input, "to ") {
				f.Input = ""
			}
			moves = append(moves, arc{place{name: tr.From}, place{name: tr.To}, f.Input})
		}
		// walks lists the sequences of up to three edges, with any jumps between them.
		walks := func(start place, arcs []arc) []string {
			type position struct {
				at    place
				edges string
			}
			seen, found := map[position]bool{}, map[string]bool{}
			for queue := []position{{start, ""}}; len(queue) > 0; queue = queue[1:] {
				if now := queue[0]; !seen[now] && len(now.edges) <= 3*len("e00") {
					seen[now], found[now.edges] = true, true
					for _, a := range arcs {
						if a.from == now.at {
							queue = append(queue, position{a.to, now.edges + a.name})
						}
					}
				}
			}
			return slices.Sorted(maps.Keys(found))
		}
		if got, want := walks(place{name: m.Initial}, moves), walks(places[0], arcs); !slices.Equal(got, want) {
			t.Fatalf("the machine walks %q, and GraphWalker %q", got, want)
		}
	})
}

func TestPredefinedPaths(t *testing.T) {
	m, _ := readCase(t, "predefined-path.json")
	if got := fmt.Sprint(m.Scenarios); got != "[{Predefined path of P [e_1 e_3 e_3 e_2]}]" {
		t.Errorf("got %s", got)
	}
	path := func(ids ...string) string { return `"predefinedPathEdgeIds": ["` + strings.Join(ids, `", "`) + `"],` }
	loop := []string{"- in a", "a go b", "b back a"}
	for _, c := range []struct {
		want   string
		models []string
	}{
		{"[in go back]", []string{draw("M", startAt("in")+path("go", "back"), "a b", loop...)}},
		{"[in go]", []string{draw("M", startAt("in")+path("in", "go"), "a b", loop...)}},
		{"[go back go]", []string{draw("M", startAt("go")+path("go", "back", "go"), "a b", loop[1:]...)}},
		{"[in go to c x]", []string{draw("M", startAt("in"), "a b:S", loop...), draw("N", path("x"), "c:S", "c x c")}},
		{`the edge "gone"`, []string{draw("M", startAt("a")+path("gone"), "a b", loop[1:]...)}},
		{"cannot be taken at step 2", []string{draw("M", startAt("a")+path("go", "go"), "a b", loop[1:]...)}},
		{"cannot be taken at step 1", []string{draw("M", startAt("a")+path("x"), "a", `a x a "guard": "false"`)}},
		{"nothing leads to", []string{draw("M", startAt("a")+path("x"), "a b", "b x a")}},
	} {
		m, warnings := readModels(t, c.models...)
		if c.want[0] != '[' {
			testfiles.Warned(t, warnings, c.want)
			if m.Scenarios != nil || !strings.Contains(m.Notes, "Predefined path") {
				t.Errorf("%s gives %+v", c.models, m)
			}
		} else if len(m.Scenarios) != 1 || fmt.Sprint(m.Scenarios[0].Steps) != c.want {
			t.Errorf("%s gives %v and %q, want %s", c.models, m.Scenarios, warnings, c.want)
		}
	}
}

func TestAScriptWithGlobalInItIsGlobalThroughout(t *testing.T) {
	m, _ := loops("n = 1", [2]string{"", "global.n = 5; top = n + 1"}, [2]string{"global.n < top && n > 0", "n++"})
	wantOutline(t, m, `M v [{n 1} {n_2 0} {top 0}]
v > v: e [] / v [n_2:5 top:5 + 1]
v > v: e #2 [n_2 < top && n_2 > 0] / v [n:n + 1]`)
	_, warnings := loops("own = 1", [2]string{"", "global.n = own"})
	testfiles.Warned(t, warnings, "no action sets global.own")

	m, _ = readModels(t, draw("M", startAt("a"), "a", `a x a "guard": "global.on"`), draw("Settings", `"actions": ["global.on = true", "own = 1"],`, "b"))
	wantOutline(t, m, "M a [{on true}]\na > a: x [on] / a []")
}

func TestWeightsAndAModelsRequirements(t *testing.T) {
	m, warnings := readModels(t, draw("M", startAt("a")+`"requirements": ["R"],`, "a", `a x a "weight": 0.25`, `a y a "weight": "0.5"`, `a z a "weight": 7`))
	if got := fmt.Sprint(m.Transitions[0].Weight, m.Transitions[1].Weight, m.Transitions[2].Weight, m.Functions[2].Requirements); got != "0.25 0.5 0 [R]" {
		t.Errorf("got %s", got)
	}
	testfiles.Warned(t, warnings, "from 0 to 1 are kept as notes: z")
}
