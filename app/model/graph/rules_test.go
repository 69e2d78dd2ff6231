package graph_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"eventour/app"
	"eventour/app/compare"
	"eventour/app/format/export"
	"eventour/app/internal/testfiles"
	"eventour/app/model"
	"eventour/app/model/catalog"
	"eventour/app/model/graph"
	"eventour/app/project"
	"eventour/app/store"
	"eventour/assets"
	"eventour/esg"
	"eventour/prioritize/suite"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// checkout returns the example with some of its text replaced.
func checkout(t *testing.T, oldAndNew ...string) *project.Project {
	t.Helper()
	text := string(must(assets.Examples.ReadFile("examples/checkout.eventour.json")))
	for i := 0; i < len(oldAndNew); i += 2 {
		if !strings.Contains(text, oldAndNew[i]) {
			t.Fatalf("the example lacks %s", oldAndNew[i])
		}
		text = strings.ReplaceAll(text, oldAndNew[i], oldAndNew[i+1])
	}
	return must(project.Parse([]byte(text)))
}

func fromFile(t *testing.T, name string) *project.Project {
	return must(project.Parse(testfiles.Read(t, "testdata/"+name+project.Extension)))
}

func suiteOf(t *testing.T, p *project.Project) *suite.Suite {
	return must(app.Generate(t.Context(), p, nil)).Suite
}

func compiled(t *testing.T, p *project.Project) *graph.Model {
	return must(graph.Compile(t.Context(), p, p.Graphs[0].Name))
}

// script writes each test on a line, each step as its id and its arguments.
func script(s *suite.Suite) string {
	var text strings.Builder
	for _, test := range s.Tests {
		for _, i := range test.Steps {
			if text.WriteString(" " + s.Steps[i].ID); s.Steps[i].Args != nil {
				text.Write(must(json.Marshal(s.Steps[i].Args)))
			}
		}
		if s.EndsRefused(test) {
			text.WriteString(" REFUSED")
		}
		text.WriteString("\n")
	}
	return text.String()
}

func wantAll(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from\n%s", part, text)
		}
	}
}

// checkCheckout judges a suite by the shop's rules and data, written out here once more.
func checkCheckout(t *testing.T, s *suite.Suite) {
	t.Helper()
	covered := map[string]bool{}
	for _, test := range s.Tests {
		total, failures, guest, valid, last := 0, 0, false, true, "["
		for _, i := range append(slices.Clone(test.Steps), -1) {
			step := suite.Step{ID: "]"}
			if i >= 0 {
				step = s.Steps[i]
			}
			allowed := map[string]bool{"[ cart": true, "cart guest": true, "cart login/right": true, "cart login/wrong": true, "guest address": true,
				"login/right address": true, "address bad": !valid, "bad address": true, "address card": valid, "address invoice": valid && !guest,
				"card confirm": total >= 100, "card done": total < 100, "confirm done": true, "invoice done": true, "done ]": true,
				"login/wrong login/wrong": failures < 3, "login/wrong login/right": failures < 3, "login/wrong login/locked": failures == 3, "login/locked ]": true}
			if !allowed[last+" "+step.ID] {
				t.Fatalf("%s goes from %s to %s in\n%s", test.ID, last, step.ID, script(s))
			}
			covered[last+" "+step.ID], last = true, step.ID
			switch step.ID {
			case "cart":
				total = int(must(json.Number(step.Args["amount"]).Int64()))
				covered[fmt.Sprint("cart ", total)] = true
			case "guest":
				guest = true
			case "login/wrong":
				failures++
			case "card":
				covered[string(step.Args["card"])], covered[fmt.Sprint("card ", total)] = true, true
			case "address":
				email, country, delivery := string(step.Args["email"]), string(step.Args["country"]), string(step.Args["delivery"])
				if valid = len(email) > 4; valid {
					covered[email+country], covered[email+delivery], covered[country+delivery] = true, true, true
				}
				covered[email] = true
			case "done":
				wantAll(t, step.Expect, fmt.Sprintf("shows %d euros", total))
			}
		}
	}
	count := func(in func(string) bool) (n int) {
		for key := range covered {
			if in(key) {
				n++
			}
		}
		return n
	}
	pairs := count(func(key string) bool { return strings.Count(key, `"`) == 4 })
	arcs := count(func(key string) bool { return strings.Contains(key, " ") && !strings.ContainsAny(key, "0123456789") })
	if pairs != 6+6+8 || covered[`"Norway""pick-up"`] || arcs != 19 {
		t.Errorf("%d pairs of values and %d arcs in\n%s", pairs, arcs, script(s))
	}
	for _, key := range []string{"cart 1", "cart 500", "card 99", "card 100", `"Visa"`, `"Mastercard"`, `"Amex"`, `"a@"`, `""`} {
		if !covered[key] {
			t.Errorf("%s is not covered by\n%s", key, script(s))
		}
	}
}

func TestCheckoutKeepsItsRulesAndCoversItsData(t *testing.T) {
	p := checkout(t)
	s := suiteOf(t, p)
	checkCheckout(t, s)
	if problems := must(catalog.Verify(t.Context(), p, nil)); len(s.Tests) > 14 || s.Gaps != nil || problems != nil {
		t.Errorf("%d tests, with the gaps %q and the problems %+v", len(s.Tests), s.Gaps, problems)
	}
	if again := suiteOf(t, p); script(again) != script(s) {
		t.Error("a second suite differs")
	}
	p.Options.Generate.Strength = new(3)
	if n := strings.Count(script(suiteOf(t, p)), " address{"); n != 2*8+2 {
		t.Errorf("%d addresses cover all three values together", n)
	}
	p.Options.Generate.Strength = new(0)
	if s := suiteOf(t, p); len(s.Tests) != 4 {
		t.Errorf("the arcs alone take\n%s", script(s))
	}
}

// run returns the first step that a model answers otherwise than a suite expects, or "".
func run(s *suite.Suite, m *graph.Model) string {
	system := m.Simulate()
	for _, test := range s.Tests {
		system.Reset()
		for _, i := range test.Steps {
			if answer, err := system.Do(model.RequestOf(&s.Steps[i])); err != nil || answer.Refused != s.Steps[i].Refused {
				return s.Steps[i].ID
			}
		}
	}
	return ""
}

func TestSuitesTellAFaultyShopFromTheRightOne(t *testing.T) {
	p := checkout(t)
	complete := suiteOf(t, p)
	p.Options.Generate.Faulty = true
	faulty := suiteOf(t, p)
	wantAll(t, script(faulty), `login/wrong login/wrong login/wrong login/right REFUSED`, `login/wrong login/wrong login/locked REFUSED`)
	for _, c := range []struct{ old, new, complete, faulty string }{
		{"Checkout", "Checkout", "", ""},
		{"total >= 100", "total > 100", "confirm", ""},
		{"total < 100", "total <= 100", "", "done"},
		{`"!guest"`, `"true"`, "", "invoice"},
		{`"a+b@example.org"], "invalid": ["a@", ""]`, `"a+b@example.org", ""], "invalid": ["a@"]`, "bad", ""},
		{`, "Amex"`, ``, "card", ""},
	} {
		system := compiled(t, checkout(t, c.old, c.new))
		if got := run(complete, system); got != c.complete {
			t.Errorf("with %s the suite fails at %q", c.new, got)
		}
		if got := run(faulty, system); c.complete == "" && got != c.faulty {
			t.Errorf("with %s the faulty suite fails at %q", c.new, got)
		}
	}
}

func TestEveryMutantIsKilledOrEquivalent(t *testing.T) {
	p := checkout(t)
	m, s := compiled(t, p), suiteOf(t, p)
	mutants := must(m.Mutate(t.Context(), s, 1000, 1, nil))
	dead, _ := model.Killed(mutants.Kills, len(mutants.Kinds))
	var alive []int
	for i := range dead {
		if !dead[i] {
			alive = append(alive, i)
		}
	}
	for _, survivor := range must(mutants.Survivors(alive)) {
		if !survivor.Equivalent && survivor.Needs != model.NeedsFaulty {
			t.Errorf("%s is missed", survivor.Description)
		}
	}
	wantAll(t, strings.Join(mutants.Kinds, ","), "changed guard", "changed update", "missing update", "refused value", "accepted value")
}

func TestDataAndWordsReachEveryExport(t *testing.T) {
	s := suiteOf(t, checkout(t, `"refinement": "Sign in"`, `"refinement": "Sign in", "action": "Open the account page", "expect": "The name is shown"`))
	for _, format := range []export.Format{export.JSON, export.CSV, export.Markdown, export.Gherkin, export.JUnit, export.TestRail, export.Xray, export.Azure} {
		var out bytes.Buffer
		if err := export.WriteSuite(&out, format, s, export.Extras{}); err != nil {
			t.Fatal(err)
		}
		wantAll(t, string(format)+out.String(), "Pay with Amex", "Pay by invoice (customers only)", "The total is 500 euros",
			"Open the account page. Enter a wrong password", "The name is shown")
		if format == export.Xray {
			wantAll(t, out.String(), "Pay with Amex,card: Amex,")
		}
	}
	for _, step := range s.Steps {
		if strings.Contains(step.Expect, "The name is shown") != (step.ID == "login/right") {
			t.Errorf("%s expects %q", step.ID, step.Expect)
		}
	}
}

func TestRefiningKeepsAnEventsWordsAndTheShortestSuite(t *testing.T) {
	p := must(app.OpenExample("shop"))
	before := suiteOf(t, p)
	login := slices.IndexFunc(p.Graphs[0].Events, func(e esg.Event) bool { return e.Refinement != "" })
	p.Graphs[0].Events[login].Action, p.Graphs[0].Events[login].Expect = "Open the page", "The name is shown"
	s := suiteOf(t, p)
	if script(s) != script(before) || s.Guarantee != before.Guarantee {
		t.Fatalf("%s\n%s", s.Guarantee, script(s))
	}
	for _, test := range s.Tests {
		for k, i := range test.Steps {
			inside := func(k int) bool {
				return k >= 0 && k < len(test.Steps) && strings.Contains(s.Steps[test.Steps[k]].ID, "/")
			}
			step := s.Steps[i]
			if strings.HasPrefix(step.Instruction(), "Open the page. ") != (inside(k) && !inside(k-1)) ||
				strings.HasSuffix(step.Expected(), "The name is shown") != (inside(k) && !inside(k+1)) {
				t.Errorf("step %d of %s is %+v", k+1, test.ID, step)
			}
		}
	}
}

// revise carries a suite over as the kept suite does, from no more than the essence of its steps.
func revise(t *testing.T, before, after *project.Project, s *suite.Suite) (revised *model.Revised, now *suite.Suite) {
	old := &suite.Suite{Tests: s.Tests}
	for _, step := range s.Steps {
		old.Steps = append(old.Steps, store.Essence(step))
	}
	diff := must(compare.Models(t.Context(), before, after, after.Graphs[0].Name))
	revised = must(compiled(t, after).Revise(t.Context(), model.Baseline{Model: compiled(t, before), Diff: diff, Suite: old}, after.Options, nil))
	for _, test := range revised.Tests {
		revised.Suite.Tests = append(revised.Suite.Tests, test.Test)
	}
	return revised, revised.Suite
}

func statuses(r *model.Revised) map[string]int {
	counts := map[string]int{"obsolete": len(r.Obsolete)}
	for _, test := range r.Tests {
		counts[test.Status]++
	}
	return counts
}

func TestKeptTestsLastUnderRules(t *testing.T) {
	p := checkout(t)
	s := suiteOf(t, p)
	for _, c := range []struct {
		old, new, reason string
		updated, added   bool
	}{
		{old: "Checkout", new: "Checkout"},
		{old: "failures", new: "tries"},
		{old: "Pay with {card}", new: "Use {card}", updated: true},
		{old: `"Amex"]`, new: `"Amex", "JCB"]`, added: true},
		{old: `, "Amex"`, new: ``, reason: `"Amex" is no longer a value`, added: true},
		{old: "100", new: "101", reason: "the guard total >= 101 is false while total is 100", added: true},
		{old: `{"name": "card", `, new: `{"name": "save", "type": "bool"}, {"name": "card", `, updated: true, added: true},
	} {
		after := checkout(t, c.old, c.new)
		r, now := revise(t, p, after, s)
		got := statuses(r)
		if got[model.StatusUpdated] > 0 != c.updated || got[model.StatusNew] > 0 != c.added || got["obsolete"] > 0 != (c.reason != "") || got[model.StatusNew] > 4 {
			t.Errorf("%s gives %v: %v", c.new, got, r.Obsolete)
		}
		for _, o := range r.Obsolete {
			wantAll(t, o.Reason, c.reason)
		}
		if !c.updated {
			for i, test := range now.Tests {
				if test.Status == model.StatusKept {
					wantAll(t, script(s), script(now.Pick([]int{i})))
				}
			}
		}
		again, _ := revise(t, after, after, now)
		if failed := run(now, compiled(t, after)); failed != "" || statuses(again)[model.StatusKept] != len(again.Tests) {
			t.Errorf("after %s the suite fails at %q, and is revised to %v", c.new, failed, statuses(again))
		}
	}
}

func scenario(ids ...string) *suite.Suite {
	s := &suite.Suite{Tests: []suite.Test{{ID: "mine"}}}
	for i, id := range ids {
		s.Steps, s.Tests[0].Steps = append(s.Steps, suite.Step{ID: id}), append(s.Tests[0].Steps, int32(i))
	}
	return s
}

func TestScenariosGetArgumentsThatFit(t *testing.T) {
	p := checkout(t)
	r, now := revise(t, p, p, scenario("cart", "guest", "address", "bad", "address", "card", "confirm", "done"))
	if checkCheckout(t, now); r.Obsolete != nil || now.Tests[0].ID != "mine" || len(now.Tests) > 10 {
		t.Errorf("%v\n%s", r.Obsolete, script(now))
	}
	r, _ = revise(t, p, p, scenario("cart", "guest", "address", "invoice", "done"))
	wantAll(t, fmt.Sprint(r.Obsolete), "Step 4", "the guard !guest is false while guest is true")

	bank := fromFile(t, "bank")
	r, now = revise(t, bank, bank, scenario("deposit", "deposit", "deposit", "jackpot"))
	if r.Obsolete != nil || run(now, compiled(t, bank)) != "" {
		t.Errorf("%v\n%s", r.Obsolete, script(now))
	}
}

func TestRefusedValuesEndOrdinaryTests(t *testing.T) {
	p := fromFile(t, "bank")
	s := suiteOf(t, p)
	wantAll(t, script(s), `withdraw{"amount":0} REFUSED`, " jackpot", " close")
	if r, _ := revise(t, p, p, s); statuses(r)[model.StatusKept] != len(r.Tests) || len(r.Tests) != len(s.Tests) {
		t.Errorf("a whole suite is revised to %v", statuses(r))
	}
}

func TestEveryRuleOfATableIsTested(t *testing.T) {
	p := fromFile(t, "loan")
	s := suiteOf(t, p)
	covered := map[string]bool{}
	for _, test := range s.Tests {
		apply, next := s.Steps[test.Steps[0]], s.Steps[test.Steps[1]].ID
		age, income := must(json.Number(apply.Args["age"]).Int64()), must(json.Number(apply.Args["income"]).Float64())
		known := string(apply.Args["The customer is known"])
		switch {
		case next == "refuse" && age < 18, next == "grant" && age >= 18 && income > 2500.5, next == "review" && known == "true" && (age >= 18 || income > 2500.5):
			covered[fmt.Sprint(next, income > 2500.5)], covered[fmt.Sprint(age)], covered[fmt.Sprint(income)] = true, true, true
		default:
			t.Errorf("no rule leads from %s to %s", apply.Instruction(), next)
		}
		if known == "true" {
			wantAll(t, apply.Instruction(), "(The customer is known: yes, such as Anna)")
		}
	}
	for _, key := range []string{"grant true", "review true", "review false", "17", "18", "2500.5", "2500.51"} {
		if !covered[key] && !covered[strings.ReplaceAll(key, " ", "")] {
			t.Errorf("%s is not covered by\n%s", key, script(s))
		}
	}
	wantAll(t, fmt.Sprintf("%+v", must(catalog.Verify(t.Context(), p, nil))),
		`no rule applies when "age >= 18" is yes, "income > 2500.5" is no and "The customer is known" is no, as after "apply" with age`,
		"the rules R1 and R4 choose differently", "the rules R2 and R4 choose differently")
}

func TestProblemsSayWhy(t *testing.T) {
	for _, c := range [][3]string{
		{"failures == 3", "failures == 4", `never-taken No test can take the arc from "Enter a wrong password" to "See the account locked": its guard failures == 4 is never true there`},
		{"total < 100", "total < 50", `stuck After "Pay by card" no arc may be open, as after "Fill the cart" with amount`},
		{`"!guest"`, `"!gest"`, "bad-expression The guard of the arc from \"Enter the address\" to \"Pay by invoice\" has a mistake at character 2: gest is neither"},
		{`{"total": "amount"}`, `{"sum": "amount"}`, `unknown-name "Fill the cart" updates the variable "sum"`},
		{`{"total": "amount"}`, `{"total": "int(500 / (amount - 1))"}`, `fault The update of "total" in "Fill the cart" can fail`},
		{`"!(country`, `"country == \"Peru\"; !(country`, "contradiction No values of the parameters"},
		{`"!(country`, `"country != \"France\"; !(country`, `unused-value In "Enter the address", no test sets country to "France"`},
		{`"refinement": "Sign in"`, `"refinement": "Sign in", "params": [{"name": "x", "type": "bool"}]`, "compound-data"},
		{`"name": "guest", "initial"`, `"name": "valid", "initial"`, "bad-name"},
		{`{"from": "[", "to": "cart"}`, `{"from": "[", "to": "cart", "guard": "guest"}`, "no-test"},
	} {
		var text string
		for _, problem := range must(catalog.Verify(t.Context(), checkout(t, c[0], c[1]), nil)) {
			text += problem.Code + " " + problem.Message + "\n"
		}
		wantAll(t, text, c[2])
	}
}

func TestMovesAndVariablesFollowATest(t *testing.T) {
	p := checkout(t, `{"from": "confirm", "to": "done"}`, `{"from": "confirm", "to": "done", "label": "by app"}, {"from": "confirm", "to": "done", "label": "by text"}`)
	m, s := compiled(t, p), suiteOf(t, p)
	taken := map[string]bool{}
	for _, test := range s.Tests {
		for _, move := range m.Moves(s, test) {
			arc := p.Graph(move.Model).Arcs[move.Edge]
			if arc.From != move.From || arc.To != move.To || len(move.Within) > 0 != (move.Model == "Sign in") {
				t.Errorf("%+v is not %+v", move, arc)
			}
			taken[fmt.Sprint(move.Model, move.Edge)] = true
		}
		names, values := m.Variables(s, test)
		if last := s.Steps[test.Steps[len(test.Steps)-1]]; last.ID == "login/locked" && fmt.Sprint(names, values[len(test.Steps)][:2]) != "[guest failures total] [false 3]" {
			t.Errorf("%v are %v", names, values)
		}
	}
	if len(taken) != len(p.Graphs[0].Arcs)+len(p.Graphs[1].Arcs) {
		t.Errorf("only %v are taken", taken)
	}
}

func TestComparingVersionsSeesRules(t *testing.T) {
	for _, c := range [][3]string{
		{"total >= 100", "total>=100", "No change of behaviour."},
		{"total", "sum", "variable renamed"},
		{"total >= 100", "total > 100", "guard was “total >= 100”, is “total > 100”"},
		{"customers only", "members only", "label was"},
		{`"max": 500`, `"max": 600`, "amount was int from 1 to 500, is int from 1 to 600"},
		{`["a@", ""]`, `["a@"]`, "invalid values of email"},
		{`"failures", "initial": 0`, `"failures", "initial": 1`, "initial value was 0, is 1"},
	} {
		diff := must(compare.Models(t.Context(), checkout(t), checkout(t, c[0], c[1]), "Checkout"))
		wantAll(t, fmt.Sprint(diff.Summary(), diff.Changes), c[2])
	}
}
