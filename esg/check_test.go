package esg

import (
	"errors"
	"fmt"
	"slices"
	"testing"
)

func TestCheckNamesTheElementAndTheRemedy(t *testing.T) {
	with := func(g Graph, e Event) Graph { g.Events = append(g.Events, e); return g }
	unknown := graph("A", "[ a ]")
	unknown.Arcs = append(unknown.Arcs, Arc{From: "a", To: "ghost"})
	var deep []Graph
	for level := range MaxLevels {
		deep = append(deep, graph(fmt.Sprint("L", level), fmt.Sprintf("[ a:L%d ]", level+1)))
	}
	deep = append(deep, graph(fmt.Sprint("L", MaxLevels), "[ a ]"))
	doubling := []Graph{graph("L0", "[ a b ]")}
	for level := range 17 {
		doubling = append(doubling, graph(fmt.Sprint("L", level+1), fmt.Sprintf("[ a:L%d b:L%[1]d ]", level)))
	}
	cases := []struct {
		graphs []Graph
		want   []string
	}{
		{shop(), nil},
		{deep[1:], nil},
		{doubling[:17], nil},
		{doubling, []string{"too-large "}},
		{deep, []string{"too-deep a"}},
		{[]Graph{graph("A")}, []string{"empty "}},
		{[]Graph{graph("", "[ a ]")}, []string{"unnamed-graph "}},
		{[]Graph{graph("A", "[ a ]"), graph("A", "[ b ]")}, []string{"repeated-graph "}},
		{[]Graph{graph("A", "[ a b")}, []string{"dead-end b", "dead-end a"}},
		{[]Graph{graph("A", "[ a ]", "b a")}, []string{"unreachable b"}},
		{[]Graph{graph("A", "[ a ]", "[ ]")}, []string{"entry-to-exit [>]"}},
		{[]Graph{graph("A", "[ a ] a [")}, []string{"out-of-exit ]>a", "into-entry a>["}},
		{[]Graph{graph("A", "[ a ]", "[ a")}, []string{"repeated-arc [>a"}},
		{[]Graph{graph("A", "[ a/b ]")}, []string{"bad-id a/b"}},
		{[]Graph{with(graph("A", "[ a ]"), Event{ID: "a"})}, []string{"repeated-id a"}},
		{[]Graph{with(graph("A", "[ a ]"), Event{ID: Exit})}, []string{"bad-id ]"}},
		{[]Graph{unknown}, []string{"unknown-event a>ghost"}},
		{[]Graph{graph("A", "[ a:B ]")}, []string{"unknown-refinement a"}},
		{[]Graph{graph("A", "[ a:B ]"), graph("B", "[ b:A ]")}, []string{"refinement-cycle a", "refinement-cycle b"}},
	}
	for _, c := range cases {
		var got []string
		invalid := false
		for _, p := range Check(c.graphs) {
			element := p.Event
			if p.Arc != nil {
				element = p.Arc.From + ">" + p.Arc.To
			}
			if got = append(got, p.Code+" "+element); p.Message == "" || p.Remedy == "" {
				t.Errorf("%+v lacks a message or a remedy", p)
			}
			invalid = invalid || p.Severity == Error
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("got %q, want %q", got, c.want)
		}
		if _, err := Compile(c.graphs, c.graphs[0].Name); errors.As(err, new(*InvalidError)) != invalid {
			t.Errorf("%q: Compile gives %v", c.want, err)
		}
	}
}

func TestAnUnfinishedRootDoesNotStopAnother(t *testing.T) {
	graphs := append(shop(), graph("Draft", "[ a"))
	if roots := Roots(graphs); !slices.Equal(roots, []string{"Shop", "Draft"}) {
		t.Errorf("roots: %q", roots)
	}
	if m := compile(t, graphs...); m.Events() != 7 {
		t.Errorf("%d events", m.Events())
	}
}
