package document_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"eventour/app/diagram"
	"eventour/app/document"
	"eventour/app/edit"
	"eventour/app/keep"
	"eventour/app/model/catalog"
	"eventour/app/project"
	"eventour/app/store"
	"eventour/esg"
	"eventour/xmachine/data"
)

// withRules gives a graph five flags, three counters that stop, one that does not, and an amount. A quarter of its
// events have an update, a tenth have test data, and a fifth of its arcs have a guard, but none that lead to the next event.
func withRules(p *project.Project, seed uint64) *project.Project {
	random, g := rand.New(rand.NewPCG(seed, 0)), &p.Graphs[0]
	updates, guards := [][2]string{{"visits", "visits + 1"}}, []string{"visits > 1", "total >= 100", "total < 100 && !flag0", "flag1 && flag2"}
	p.Variables = []data.Variable{{Name: "visits", Initial: "0"}, {Name: "total", Initial: "0"}}
	for i := range 5 {
		name := fmt.Sprint("flag", i)
		p.Variables = append(p.Variables, data.Variable{Name: name, Initial: "false"})
		updates, guards = append(updates, [2]string{name, "true"}, [2]string{name, "!" + name}), append(guards, name, "!"+name)
	}
	for i := range 3 {
		name := fmt.Sprint("count", i)
		p.Variables = append(p.Variables, data.Variable{Name: name, Initial: "0"})
		updates, guards = append(updates, [2]string{name, "min(" + name + " + 1, 3)"}, [2]string{name, "0"}), append(guards, name+" < 3", name+" == 2")
	}
	position := map[string]int{}
	for i := range g.Events {
		e := &g.Events[i]
		if position[e.ID] = i; i%10 == 5 {
			e.Params = []data.Param{{Name: "amount", Type: "int", Min: "1", Max: "500", Invalid: []data.Literal{"0"}},
				{Name: "card", Type: "string", Values: []data.Literal{`"Visa"`, `"Amex"`, `"Maestro"`}}}
		}
		if u := updates[random.IntN(len(updates))]; i%30 == 5 {
			e.Update = map[string]string{"total": "amount"}
		} else if i%4 == 0 {
			e.Update = map[string]string{u[0]: u[1]}
		}
	}
	for i, a := range g.Arcs {
		if position[a.To] != position[a.From]+1 && a.From != esg.Entry && random.IntN(10) < 3 {
			g.Arcs[i].Guard = guards[random.IntN(len(guards))]
		}
	}
	return p
}

// BenchmarkEditUnderRules is [BenchmarkEdit] for 300 events with 10 variables. The target is 200 ms.
func BenchmarkEditUnderRules(b *testing.B) {
	for seed := range uint64(3) {
		b.Run(fmt.Sprint("seed", seed), func(b *testing.B) {
			d := must(document.New(b.Context(), withRules(tangle(300), seed)))
			for b.Loop() {
				must(d.Do(edit.AddNode{Model: "G", Name: "New", At: &esg.Point{}, From: "1", To: "2"}))
				diagram.Of(d.Project(), "G")
				catalog.Check(d.Project())
				s := must(d.Analyze("G", nil)(b.Context(), nil)).Suite
				b.ReportMetric(float64(s.Length()), "steps")
				b.ReportMetric(float64(len(s.Gaps)), "gaps")
				d.Undo()
			}
		})
	}
}

// BenchmarkCarryUnderRules measures the same edit once the suite is kept, without the clusters and the order.
func BenchmarkCarryUnderRules(b *testing.B) {
	d := must(document.New(b.Context(), withRules(tangle(300), 0)))
	carry := func(base *store.Suite) *keep.Suite {
		p := d.Project()
		return must(keep.Carry(b.Context(), keep.Request{Model: must(catalog.Compile(b.Context(), p, "G")), Project: p, Options: p.Options, Base: base}))
	}
	base := carry(nil).Record(true)
	must(d.Do(edit.AddNode{Model: "G", Name: "New", At: &esg.Point{}, From: "1", To: "2"}))
	for b.Loop() {
		b.ReportMetric(float64(len(carry(base).Changes)), "changes")
	}
}
