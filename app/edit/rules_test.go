package edit_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"eventour/app/edit"
	"eventour/app/project"
	"eventour/app/typed"
	"eventour/esg"
	"eventour/xmachine/data"
)

const ruled = `{"format": 1, "variables": [{"name": "total", "initial": 0}, {"name": "unused", "initial": 0}], "graphs": [{"name": "G", "events": [
	{"id": "cart", "action": "Add {amount} to {total}", "params": [{"name": "amount", "type": "int", "min": 1, "max": 9}], "constraint": "amount != 5; amount != 6",
	 "update": {"total": "total + amount"},
	 "table": {"conditions": [{"expression": "amount > 3"}], "rules": [{"when": ["yes"], "then": ["pay"]}, {"when": ["no"], "then": ["]"]}]}},
	{"id": "pay", "params": [{"name": "amount", "type": "bool"}]}, {"id": "bank"}],
	"arcs": [{"from": "[", "to": "cart"}, {"from": "cart", "to": "pay", "guard": "amount < 9"}, {"from": "cart", "to": "]"},
		{"from": "pay", "to": "bank", "guard": "amount and total > 4"}, {"from": "bank", "to": "]"}]}]}`

var cart = edit.Step{Model: "G", ID: "cart"}

// edited makes edits to the project with rules, and checks that they leave the old one alone.
func edited(t *testing.T, edits ...edit.Edit) *project.Project {
	t.Helper()
	p, err := project.Parse([]byte(ruled))
	if err != nil {
		t.Fatal(err)
	}
	before := asJSON(p)
	change, err := edit.Apply(p, edit.Batch(edits))
	if err != nil || asJSON(p) != before {
		t.Fatalf("%v, and the old project is %s", err, asJSON(p))
	}
	return change.Project
}

func asJSON(p *project.Project) string {
	text, _ := json.Marshal(p)
	return string(text)
}

func rulesOf(e esg.Event) string { return fmt.Sprint(e.Table.Rules) }

func TestRenamedDataIsFollowed(t *testing.T) {
	old := edited(t)
	renamed := edited(t, edit.SetVariables{Model: "G", Variables: []data.Variable{{Name: "due", Initial: "0"}, old.Variables[1]}})
	if got, want := asJSON(renamed), strings.ReplaceAll(asJSON(old), "total", "due"); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	price := old.Graphs[0].Events[0].Params[0]
	price.Name = "price"
	if got := asJSON(edited(t, edit.SetParams{Step: cart, To: []data.Param{price}})); strings.Count(got, "amount") != 2 || strings.Count(got, "price") != 7 {
		t.Errorf("only the other event should keep amount: %s", got)
	}
	if p := edited(t, edit.SetVariables{Model: "G", Variables: []data.Variable{old.Variables[1], old.Variables[0]}}); p.Graphs[0].Events[0].Update["total"] != "total + amount" {
		t.Errorf("a change of order renames: %s", asJSON(p))
	}
	if p := edited(t, edit.SetVariables{Model: "G", Variables: []data.Variable{{}, old.Variables[1]}}); len(p.Variables) != 1 || p.Graphs[0].Events[0].Update != nil {
		t.Errorf("a deleted variable is still updated: %s", asJSON(p))
	}
	for _, name := range []string{"amount", "valid", "unused", "a b"} {
		if _, err := edit.Apply(old, edit.SetVariables{Model: "G", Variables: []data.Variable{{Name: name}, old.Variables[1]}}); err == nil {
			t.Errorf("a variable can be named %s", name)
		}
	}
}

func TestRulesFollowTheirEvents(t *testing.T) {
	for want, e := range map[string]edit.Edit{
		"[{ [yes] [buy]} { [no] []]}]":  edit.SetEvent{Model: "G", ID: "pay", Event: esg.Event{ID: "buy"}},
		"[{ [yes] []} { [no] []]}]":     edit.Delete{Model: "G", Selection: edit.Selection{Nodes: []string{"pay"}}},
		"[{ [yes] [pay]} { [no] []}]":   edit.Delete{Model: "G", Selection: edit.Selection{Arcs: []int{2}}},
		"[{ [yes] [bank]} { [no] []]}]": edit.Reattach{Model: "G", Arc: 1, From: "cart", To: "bank"},
		"[{ [yes] [part]} { [no] []]}]": edit.Extract{Model: "G", Events: []string{"pay", "bank"}},
	} {
		if got := rulesOf(edited(t, e).Graphs[0].Events[0]); got != want {
			t.Errorf("after %+v the rules are %s", e, got)
		}
	}
	clip := edit.Copy(edited(t), "G", []string{"cart", "pay"})
	if got := rulesOf(edited(t, edit.Paste{Model: "G", Clip: clip}).Graphs[0].Events[3]); got != "[{ [yes] [pay-2]} { [no] []}]" {
		t.Errorf("the copy's rules are %s", got)
	}
	if change, err := edit.Apply(edit.Blank(), edit.Paste{Model: "Main", Clip: clip}); err != nil || fmt.Sprint(change.Project.Variables) != "[{total 0}]" {
		t.Errorf("another project gets %+v, %v", change.Project, err)
	}
}

func TestRefiningMovesAnEventsDataInside(t *testing.T) {
	p := edited(t, edit.SetTable{Step: cart}, edit.SetArc{Model: "G", Arc: 1}, edit.Refine{Model: "G", Event: "cart"})
	if problems := esg.Check(p.Graphs, p.Variables...); len(problems) > 0 || p.Graphs[1].Events[0].Update["total"] != "total + amount" {
		t.Errorf("%s has the problems %v", asJSON(p), problems)
	}
}

func conditionsOf(g *esg.Graph) (arcs []string) {
	for _, a := range g.Arcs {
		arcs = append(arcs, fmt.Sprint(a.From, ">", a.To, " ", a.Guard, " ", a.Label))
	}
	return slices.Sorted(slices.Values(arcs))
}

func TestInliningWhatWasExtractedKeepsEveryGuardAndLabel(t *testing.T) {
	extracted := 0
	rapid.Check(t, func(t *rapid.T) {
		g := esg.Graph{Name: "G", Events: []esg.Event{{ID: "a"}, {ID: "b"}, {ID: "c"}}}
		for _, from := range []string{"[", "a", "b", "c"} {
			for _, to := range []string{"a", "b", "c", "]"} {
				for _, text := range rapid.SampledFrom([][]string{nil, nil, {""}, {"x"}, {"x", "y"}}).Draw(t, from+to) {
					g.Arcs = append(g.Arcs, esg.Arc{From: from, To: to, Guard: text, Label: strings.ToUpper(text)})
				}
			}
		}
		p := &project.Project{Graphs: []esg.Graph{g}}
		change, err := edit.Apply(p, edit.Extract{Model: "G", Events: []string{"a", "b"}[:rapid.IntRange(1, 2).Draw(t, "events")]})
		if err != nil || len(change.Project.Graphs[1].Arcs) == 0 {
			return
		}
		extracted++
		if change, err = edit.Apply(change.Project, edit.Inline{Model: "G", Event: "part"}); err != nil {
			t.Fatal(err)
		}
		if got, want := conditionsOf(change.Project.Graph("G")), conditionsOf(&g); !slices.Equal(got, want) {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
	if extracted < 10 {
		t.Errorf("only %d graphs allowed it", extracted)
	}
}

func TestATableIsPastedWithItsHeadings(t *testing.T) {
	block, _ := typed.Block("Conditions\tR1\tR2\tR3\nMember\tY\tN\tN\ntotal > 4\t-\tT\tF\nActions\t\t\t\nexit\tX\t\tx\nCall back\t\tX\t\n")
	g := edited(t, edit.FillTable{Step: edit.Step{Model: "G", ID: "bank"}, Block: block}).Graphs[0]
	table := g.Events[2].Table
	if !slices.Equal(table.Conditions, []esg.Condition{{Text: "Member"}, {Expression: "total > 4"}}) ||
		rulesOf(g.Events[2]) != "[{ [yes -] []]} { [no yes] [call-back]} { [no no] []]}]" || g.Arcs[len(g.Arcs)-1].To != "call-back" {
		t.Errorf("the table is %+v", table)
	}
	if got := edited(t, edit.FillTable{Step: cart, Block: [][]string{{"", "", ""}, {"", "", ""}, {"", "", ""}, {"", "", ""}}}).Graphs[0].Events[0].Table; got != nil {
		t.Errorf("clearing every cell leaves %+v", got)
	}
}

func TestCompletingATableAddsEachMissingCaseOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const n = 4
		table := &esg.Table{Conditions: make([]esg.Condition, n)}
		for _, when := range rapid.SliceOfN(rapid.SliceOfN(rapid.SampledFrom([]esg.Answer{esg.Yes, esg.No, esg.Either}), 1, n), 0, 4).Draw(t, "rules") {
			table.Rules = append(table.Rules, esg.Rule{When: when})
		}
		p := &project.Project{Graphs: []esg.Graph{{Name: "G", Events: []esg.Event{{ID: "cart", Table: table}}}}}
		var added []esg.Rule
		if change, err := edit.Apply(p, edit.CompleteTable{Step: cart}); err == nil {
			added = change.Project.Graphs[0].Events[0].Table.Rules[len(table.Rules):]
		}
		for bits := range 1 << n {
			applying := func(rules []esg.Rule) (count int) {
				for _, r := range rules {
					applies := 1
					for i, answer := range r.When {
						if answer != esg.Either && (answer == esg.Yes) != (bits>>i&1 == 1) {
							applies = 0
						}
					}
					count += applies
				}
				return count
			}
			if min(applying(table.Rules), 1)+applying(added) != 1 {
				t.Fatalf("case %04b has %d added rules: %v", bits, applying(added), added)
			}
		}
	})
}
