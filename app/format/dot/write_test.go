package dot

import (
	"encoding/json"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"eventour/app/internal/testfiles"
	"eventour/app/project"
	"eventour/esg"
	"eventour/xmachine"
)

// samples have every field of the project file between them. The first is what the first release could hold.
func samples(t testing.TB) (projects []*project.Project) {
	const first = "../../project/testdata/format1.eventour.json"
	paths, _ := filepath.Glob("../../project/testdata/*" + project.Extension)
	for _, path := range append([]string{first}, slices.DeleteFunc(paths, func(path string) bool { return path == first })...) {
		p, err := project.Parse(testfiles.Read(t, path))
		if err != nil {
			t.Fatal(err)
		}
		projects = append(projects, p)
	}
	return projects
}

func write(t testing.TB, p *project.Project) string {
	t.Helper()
	var text strings.Builder
	if err := Write(&text, p); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

// readsBack takes the failures of both package testing and rapid.
func readsBack(t rapid.TB, p *project.Project) {
	t.Helper()
	var text strings.Builder
	if err := Write(&text, p); err != nil {
		t.Fatal(err)
	}
	back, warnings, err := Read([]byte(text.String()), "other", Auto)
	if err != nil || warnings != nil {
		t.Fatalf("%v, %q in\n%s", err, warnings, &text)
	}
	want, _ := project.Marshal(p)
	if got, err := project.Marshal(back); err != nil || string(got) != string(want) {
		t.Fatalf("%s\nreads back from\n%s\nas\n%s", want, &text, got)
	}
}

func needGraphviz(t rapid.TB) {
	t.Helper()
	if _, err := exec.LookPath("dot"); err != nil {
		t.Skip("Graphviz is not installed")
	}
}

func graphviz(t rapid.TB, text string, args ...string) []byte {
	t.Helper()
	needGraphviz(t)
	var complaints strings.Builder
	command := exec.Command("dot", args...)
	command.Stdin, command.Stderr = strings.NewReader(text), &complaints
	out, err := command.Output()
	if err != nil || strings.Contains(complaints.String(), "Error:") || strings.Contains(complaints.String(), "Warning:") {
		t.Fatalf("dot: %v: %s in\n%s", err, &complaints, text)
	}
	return out
}

var awkward = []string{"=SUM(A1)", "<script>", `a "b", c`, "Größe", "日本語", "two\nlines", `C:\new\N\`, "&amp; &#65;", "{a|b}", "node", "__start0", "a -> b; }"}

func TestEveryFieldReadsBack(t *testing.T) {
	for _, p := range samples(t) {
		readsBack(t, p)
		graphviz(t, write(t, p), "-Tsvg")
	}
}

func TestWhatTheFirstReleaseWroteReadsBack(t *testing.T) {
	got, warnings := read(t, string(testfiles.Read(t, "testdata/format1.dot")), Auto)
	if !reflect.DeepEqual(got, samples(t)[0]) || warnings != nil {
		t.Errorf("got %+v, %q", got, warnings)
	}
}

func TestUnfinishedModelsReadBack(t *testing.T) {
	names := rapid.OneOf(rapid.SampledFrom(append([]string{"", "[", "]", "a", "a 2", "\x01<b>", "\uFFFD"}, awkward...)), rapid.String())
	rapid.Check(t, func(t *rapid.T) {
		s := func() string { return names.Draw(t, "name") }
		count := func() int { return rapid.IntRange(0, 2).Draw(t, "count") }
		p := &project.Project{Name: s()}
		for range count() {
			g := esg.Graph{Name: s()}
			for range count() {
				g.Events, g.Arcs = append(g.Events, esg.Event{ID: s(), Name: s(), Refinement: s()}), append(g.Arcs, esg.Arc{From: s(), To: s(), Notes: s()})
			}
			p.Graphs = append(p.Graphs, g)
		}
		for range count() {
			m := xmachine.Machine{Name: s(), Initial: s()}
			for range count() {
				m.States = append(m.States, xmachine.State{ID: s(), Name: s()})
				m.Functions = append(m.Functions, xmachine.Function{Name: s(), Input: s(), Guard: s(), Output: s()})
				m.Transitions = append(m.Transitions, xmachine.Transition{From: s(), Function: s(), To: s()})
			}
			p.Machines = append(p.Machines, m)
		}
		readsBack(t, p)
	})
}

func TestGraphvizDrawsNamesAsText(t *testing.T) {
	g := esg.Graph{Name: "<b>", Notes: strings.Repeat(`long "note" `, 4000)}
	for _, name := range awkward {
		g.Events, g.Arcs = append(g.Events, esg.Event{ID: name}), append(g.Arcs, esg.Arc{From: "[", To: name})
	}
	p := &project.Project{Graphs: []esg.Graph{g}}
	readsBack(t, p)
	var picture struct {
		Objects []struct {
			Label []struct{ Text string } `json:"_ldraw_"`
		}
		Edges []struct{}
	}
	if err := json.Unmarshal(graphviz(t, write(t, p), "-Tjson"), &picture); err != nil {
		t.Fatal(err)
	}
	var drawn []string
	for _, node := range picture.Objects {
		var lines []string
		for _, op := range node.Label {
			if op.Text != "" {
				lines = append(lines, op.Text)
			}
		}
		drawn = append(drawn, strings.Join(lines, "\n"))
	}
	if want := append([]string{"[", "]"}, awkward...); !slices.Equal(drawn, want) || len(picture.Edges) != len(awkward) {
		t.Errorf("Graphviz draws %d edges and %q", len(picture.Edges), drawn)
	}
}

func TestReadsWhatGraphvizRewrote(t *testing.T) {
	p := samples(t)[0]
	back, _ := read(t, string(graphviz(t, write(t, p), "-Tdot")), Auto)
	want, _ := project.Marshal(p)
	got, _ := project.Marshal(back)
	// Graphviz chooses the order of the nodes and edges.
	lines := func(text []byte) []string {
		return slices.Sorted(strings.SplitSeq(strings.ReplaceAll(string(text), ",\n", "\n"), "\n"))
	}
	if !slices.Equal(lines(got), lines(want)) {
		t.Errorf("got %s", got)
	}
}

func TestEditsByHandCount(t *testing.T) {
	edit := func(original, old, changed string) (*project.Project, []string) {
		p, _ := read(t, original, Auto)
		return read(t, strings.Replace(write(t, p), old, changed, 1), Auto)
	}
	const graph, machine = `digraph { "[" -> a -> "]" }`, `digraph { __start0 -> a; a -> a [label="i/o"] }`
	if p, _ := edit(graph, `"a" -> "]"`, `a -> b -> "]"`); outline(p) != "[>a a>b b>]" {
		t.Errorf("got %s", outline(p))
	}
	if p, _ := edit(graph, `label="a"`, `label="Renamed"`); p.Graphs[0].Events[0].Name != "Renamed" {
		t.Errorf("got %+v", p.Graphs[0].Events)
	}
	p, warnings := edit(machine, `label="i / o"`, `label="j / p"`)
	if outline(p) != "a: a>a(j,p)" {
		t.Errorf("got %s", outline(p))
	}
	testfiles.Warned(t, warnings)
	if p, _ := edit(machine, `label="i / o"`, `label="j / p, k / q"`); outline(p) != "a: a>a(j,p) a>a(k,q)" {
		t.Errorf("got %s", outline(p))
	}
	if p, _ := edit(graph, `"a" -> "]"`, `a -> "]" [label=new, eventour="{\"notes\":\"old\"}"]`); p.Graphs[0].Arcs[1].Notes != "old\n\nnew" {
		t.Errorf("got %+v", p.Graphs[0].Arcs)
	}
}

func TestARelabelledTransitionKeepsWhatItsLabelDoesNotShow(t *testing.T) {
	p := samples(t)[0]
	m := &p.Machines[0]
	want := m.Functions[0]
	want.Guard, want.Returns, want.Update = "coins[0] / 2 < n", "(total - n) / 2", map[string]string{"total": "total / n", "unit": "as"}
	edit := func() xmachine.Machine {
		text := write(t, p)
		for _, pair := range [][2]string{{"[n < 5 &amp;&amp; !locked]", "[coins[0] / 2 < n]"}, {"(total + n)", "((total - n) / 2)"}, {":= total + n", ":= total / n"}} {
			text = strings.Replace(text, pair[0], pair[1], 1)
		}
		back, _ := read(t, text, Auto)
		return back.Machines[0]
	}
	if got := edit(); !reflect.DeepEqual(got.Functions, []xmachine.Function{want}) || !reflect.DeepEqual(got.Transitions, m.Transitions) {
		t.Errorf("got %+v", got)
	}
	// A function that another transition shares stays as it is.
	m.Transitions = append(m.Transitions, xmachine.Transition{From: "open", Function: "PUT", To: "shut"})
	want.Name = "put/Clink"
	got := edit()
	if !reflect.DeepEqual(got.Functions, []xmachine.Function{m.Functions[0], want}) || got.Transitions[0].Function != want.Name {
		t.Errorf("got %+v", got)
	}
}
