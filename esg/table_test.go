package esg

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestGapsAndOverlapsAgreeWithBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, table := graph("G", "[ ask a ]", "ask b ]"), &Table{Conditions: make([]Condition, rapid.IntRange(1, 4).Draw(t, "conditions"))}
		answers := rapid.SliceOfN(rapid.SampledFrom([]Answer{Yes, No, Either}), len(table.Conditions), len(table.Conditions))
		for range rapid.IntRange(1, 6).Draw(t, "rules") {
			table.Rules = append(table.Rules, Rule{When: answers.Draw(t, "when"), Then: []string{rapid.SampledFrom([]string{"a", "b"}).Draw(t, "then")}})
		}
		g.Events[0].Table = table
		problems := Check([]Graph{g})
		found := map[string]bool{}
		for bits := range 1 << len(table.Conditions) {
			var says []string
			applying := slices.Clone(table.Rules)
			for k, c := range table.Conditions {
				wrong := []Answer{Yes, No}[bits>>k&1]
				says = append(says, `"`+c.Name(k)+`" is `+string(wrong))
				applying = slices.DeleteFunc(applying, func(r Rule) bool { return r.When[k] == wrong })
			}
			found["table-gap"], found["table-overlap"] = found["table-gap"] || len(applying) == 0, found["table-overlap"] || len(applying) > 1
			// Every case that a witness does not contradict must show its problem.
			for _, p := range problems {
				witnessed := !slices.ContainsFunc(says, func(wrong string) bool { return strings.Contains(p.Message, wrong) })
				if witnessed && (p.Code == "table-gap" && len(applying) > 0 || p.Code == "table-overlap" && len(applying) < 2) {
					t.Fatalf("%d rules apply in a case of: %s", len(applying), p.Message)
				}
			}
		}
		for code, is := range found {
			if is != slices.ContainsFunc(problems, func(p Problem) bool { return p.Code == code }) {
				t.Fatalf("%s is %v in %+v", code, is, problems)
			}
		}
		tested := map[int32]bool{}
		m := compile(t, g)
		for _, test := range generate(t, m, Options{}).Tests {
			rule, next := test.Choices[0].Rule, m.ID(test.Events[1])
			if chosen := table.Rules[rule].Then[0] == next; chosen {
				tested[rule] = true
			} else if slices.ContainsFunc(table.Rules, func(r Rule) bool { return r.Then[0] == next }) {
				t.Fatalf("rule %d does not choose %s", rule, next)
			}
		}
		if len(tested) != len(table.Rules) {
			t.Fatalf("only the rules %v are tested", tested)
		}
	})
}
