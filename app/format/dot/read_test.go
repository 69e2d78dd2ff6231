package dot

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"eventour/app/internal/testfiles"
	"eventour/app/project"
)

func read(t testing.TB, text string, as Kind) (*project.Project, []string) {
	t.Helper()
	p, warnings, err := Read([]byte(text), "model", as)
	if err != nil {
		t.Fatalf("%v in\n%.2000s", err, text)
	}
	return p, warnings
}

// outline lists the first graph's arcs, or the first machine's initial state and transitions.
func outline(p *project.Project) string {
	var parts []string
	if p.Graphs != nil {
		for _, arc := range p.Graphs[0].Arcs {
			parts = append(parts, arc.From+">"+arc.To)
		}
		return strings.Join(parts, " ")
	}
	m := p.Machines[0]
	for _, t := range m.Transitions {
		for _, f := range m.Functions {
			if f.Name == t.Function {
				parts = append(parts, fmt.Sprintf("%s>%s(%s,%s)", t.From, t.To, f.Input, f.Output))
			}
		}
	}
	return m.Initial + ": " + strings.Join(parts, " ")
}

func TestDialects(t *testing.T) {
	for _, c := range []struct {
		body     string
		as       Kind
		want     string
		warnings []string
	}{
		{body: `a -> b [label="i/o"]; __start0 -> b`, want: "b: a>b(i,o)"},
		{body: `0 -> 1 [label=" i / o/p "]`, want: "0: 0>1(i,o/p)", warnings: []string{`initial state is "0"`}},
		{body: `__start -> a; a -> a [label="|i|j| / o|p"]`, want: "a: a>a(|i|j|,o|p)"},
		{body: `__start0 -> a; a -> b [label=<i | j<br />o &amp; p/q>]`, want: "a: a>b(i,o & p/q) a>b(j,o & p/q)"},
		{body: `__start0 -> a; a -> b [label=<<TABLE border="0"><TR><TD>日本</TD><TD>/</TD><TD>o</TD></TR></TABLE>>]`, want: "a: a>b(日本,o)"},
		{body: `__start0 -> a; edge [label="i/o"]; a -> "a"; {edge [label="j/p"] a -> b} b -> a`, want: "a: a>a(i,o) a>b(j,p) b>a(i,o)"},
		{body: `__start0 -> a; a -> b [label=go]; b -> a`, as: Machine, want: "a: a>b(go,-)", warnings: []string{"no input", "no output"}},
		{body: `"[" -> a [label="i/o"]; a -> "]" [label="i/o"]`, as: Graph, want: "[>a a>]"},
		{body: `"[" -> a [label="i/o"]; a -> "]"`, want: "[>a a>]", warnings: []string{"--as machine"}},
		{body: `"[" -> a -> {b c} -> "]"; a -> b`, want: "[>a a>b a>c b>] c>]", warnings: []string{"one arc: a -> b"}},
		{body: `START -> a -> End`, want: "[>a a>]", warnings: []string{`"START" is the entry`, `"End" is the exit`}},
		{body: `a -> a -> b`, want: "[>a a>a a>b b>]", warnings: []string{"no edge arrives: a", "no edge leaves: b"}},
		{body: `s [label="["]; e [label="]"]; s -> Größe:n -> 日本語 -> "x/" + "y" -> e`, want: "[>Größe Größe>日本語 日本語>x_y x_y>]"},
		{body: `NODE [shape=box; odd=1,]; "[" -> a []; "]" -> a [dir=back]; a -> a [style=invis]`, want: "[>a a>]", warnings: []string{"invisible"}},
		{body: `subgraph cluster_x {a} /* a -> a */ "[" -> a -> "]" // "`, want: "[>a a>]", warnings: []string{"cluster_x"}},
		{body: `"[" -> a -> "]" [DIR=back, dir=BOTH]`, want: "[>a a>]", warnings: []string{"letter case, so these are left out: DIR, dir=BOTH"}},
		{body: `"[" -> a -> "]" [dir=none]`, want: "[>a a>]", warnings: []string{"without an arrowhead"}},
		{body: `"[" -> a -> "]"; gap [style=invis]; gap -> a [color=transparent]`, want: "[>a a>]", warnings: []string{"invisible edges", "invisible nodes are left out: gap"}},
		{body: `i, o [shape=point]; i -> a -> o`, want: "[>a a>]", warnings: []string{`"i" is the entry`, `"o" is the exit`}},
		{body: `node [shape=point]; a -> b`, want: "[>a a>b b>]", warnings: []string{"arrives: a", "leaves: b"}},
		{body: `"core[" -> "a[0]" -> "core]"`, want: "[>a[0] a[0]>]", warnings: []string{`"core[" is the entry`, `"core]" is the exit`}},
		{body: `start -> end -> start`, want: "[>start start>end end>start end>]", warnings: []string{`begin with the event "start"`, `end with the event "end"`}},
		{body: `"[" -> "&" -> "&amp;" -> "]"`, want: "[>& &>& 2 & 2>]"},
		{body: `a -> b [label="i/o"]; i [shape=point]; i -> b`, want: "b: a>b(i,o)"},
		{body: `a -> b [label="i/o"]; "" -> b`, want: "b: a>b(i,o)"},
		{body: `a -> b [label="i/o"]; i [style=invis]; i -> b [label=begin]`, want: "b: a>b(i,o)"},
		{body: `a -> b [label="i/o"]; Start -> b`, want: "b: a>b(i,o)"},
		{body: `start -> b [label="i/o"]`, want: "start: start>b(i,o)", warnings: []string{`initial state is "start"`}},
		{body: `__start -> a; a -> b [key=1, label="i/old"]; a -> b [label="j/p"]; a -> b [key=1, label="i/new"]`, want: "a: a>b(i,new) a>b(j,p)"},
		{body: `a, b [shape=box]; "[" -> a, b -> "]"`, want: "[>a [>b a>] b>]"},
	} {
		for name, data := range testfiles.Saved([]byte("# first\nDiGraph {\n" + c.body + "\n} // last\n")) {
			t.Run(c.body+" "+name, func(t *testing.T) {
				p, warnings := read(t, string(data), c.as)
				if got := outline(p); got != c.want {
					t.Errorf("got %s, want %s", got, c.want)
				}
				testfiles.Warned(t, warnings, c.warnings...)
			})
		}
	}
}

func TestFilesAreReadAsGraphvizDrawsThem(t *testing.T) {
	for file, want := range map[string]string{
		"strict-edges":       "a: a>b(go,new) b>a(back,ok)",
		"reopened-subgraph":  "[>cart cart>card cart>cash cart>voucher card>] cash>] voucher>]",
		"one-arrowhead":      "[>a a>b b>]",
		"two-labels":         "s: s>t(0,1) s>t(1,0) t>s(0,0) t>s(1,1)",
		"two-lines-in-label": "a: a>b(coin,click) a>b(token,clack) b>a(push,thud)",
		"slash-in-input":     "a: a>b(GET /login,200 OK) b>a(GET /logout,302) a>a(POST /x,403)",
	} {
		p, warnings := read(t, string(testfiles.Read(t, "testdata/"+file+".dot")), Auto)
		if got := outline(p); got != want || warnings != nil {
			t.Errorf("%s gives %s and %q, want %s", file, got, warnings, want)
		}
	}
}

func TestLabelsNotesAndPositions(t *testing.T) {
	p, _ := read(t, `digraph { a [label="Log\nin \"\N\"", tooltip=Hint, pos="10,20!"] }`, Auto)
	e := p.Graphs[0].Events[0]
	if e.Name != "Log\nin \"a\"" || e.Notes != "Hint" || *e.X != 10 || *e.Y != -20 {
		t.Errorf("got %+v", e)
	}
	p, _ = read(t, `digraph { "[" -> a [label=one, headlabel=two]; a [shape=record, label="{<in> Pay | a \| b}|<out>", URL="page"] }`, Auto)
	if g := p.Graphs[0]; g.Events[0].Name != "Pay\na | b" || g.Events[0].Notes != "page" || g.Arcs[0].Notes != "one\n\ntwo" {
		t.Errorf("got %+v", g)
	}
}

func TestRefusals(t *testing.T) {
	var many strings.Builder
	for i := range 1500 {
		fmt.Fprintf(&many, "n%d ", i)
	}
	for text, words := range map[string][]string{
		"// nothing":                                            {"empty"},
		"graph { a -- b }":                                      {"undirected"},
		"digraph {\n a -> \n -> b }":                            {"line 3", "not valid DOT"},
		"digraph { a -> b":                                      {"ends too early"},
		"digraph {\n a [label=\"b] }":                           {"line 2, column 11", "never closed"},
		"digraph { a [label=<b] }":                              {"never closed"},
		"digraph { a [label=“b c”] }":                           {"column 20", "curly quote"},
		"digraph { /* }":                                        {"never closed"},
		"digraph { eventour=\"{\" }":                            {"damaged"},
		"digraph" + strings.Repeat("{", 1e6):                    {"limit is 1000"},
		"digraph { a" + strings.Repeat("->a", maxEdges+1) + "}": {"limit is 2,000,000"},
		"digraph { {" + many.String() + "} -> {" + many.String() + "} }": {"2,250,000 edges", "limit is 2,000,000"},
	} {
		_, _, err := Read([]byte(text), "bad", Auto)
		testfiles.Refused(t, err, words...)
	}
}

func TestNoBreakSpacesAreNoPartOfANode(t *testing.T) {
	got, _ := read(t, "digraph {\n\u00a0\u00a0a -> l’été\n\u00a0l’été\u00a0-> c }", Auto)
	if want, _ := read(t, `digraph { a -> "l’été" -> c }`, Auto); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestOutsideMachines(t *testing.T) {
	for path, want := range testfiles.Expected(t, "mealy") {
		p, _ := read(t, string(testfiles.Read(t, path)), Auto)
		if p.Machines == nil {
			t.Fatalf("%s is read as a graph", path)
		}
		m := p.Machines[0]
		if got := []string{fmt.Sprint(len(m.States)), fmt.Sprint(len(m.Inputs))}; !reflect.DeepEqual(got, want[:2]) {
			t.Errorf("%s has the states and inputs %q, want %q", path, got, want[:2])
		}
		if len(m.Transitions) < 1000 {
			readsBack(t, p)
		}
	}
}

func BenchmarkReadLargeMachine(b *testing.B) {
	text := string(testfiles.Read(b, testfiles.Outside(b, "mealy/esm-0.dot")[0]))
	b.ReportAllocs()
	for b.Loop() {
		read(b, text, Auto)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(`digraph { node [label=<a<br/>b>]; subgraph cluster_1 { "[" -> {a "b" + "c"} -> "]" [dir=both] } a [pos="1,2"] }`)
	f.Add(`digraph { __start0 -> a; a -> b [label="i / o"]; b -> a [label=<i | j<br/>o>] }`)
	f.Add(write(f, samples(f)[0]))
	f.Fuzz(func(t *testing.T, text string) {
		if p, _, err := Read([]byte(text), "fuzz", Auto); err == nil {
			readsBack(t, p)
		}
	})
}
