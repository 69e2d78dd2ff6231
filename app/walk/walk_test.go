package walk

import (
	"encoding/json"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"eventour/app"
	"eventour/app/internal/testfiles"
	"eventour/app/model"
	"eventour/app/model/catalog"
	"eventour/app/model/machine"
	"eventour/app/project"
	"eventour/prioritize/suite"
	"eventour/xmachine"
)

func example(t *testing.T, name string) (model.Model, model.Walkable) {
	t.Helper()
	p, err := app.OpenExample(name)
	if err != nil {
		t.Fatal(err)
	}
	m, err := catalog.CompileChosen(t.Context(), p)
	if err != nil {
		t.Fatal(err)
	}
	return m, m.(model.Walkable)
}

// The simulator is the judge, since it shares no code with positions but the compiled model.
func TestRandomWalksAreTheModelsOwnAndRepeat(t *testing.T) {
	for _, bundled := range app.Examples() {
		name := bundled.Name
		m, walkable := example(t, name)
		for _, refusals := range []bool{false, true} {
			walker, refused := NewWalker(walkable, 7, &suite.Suite{Steps: []suite.Step{{Refused: refusals}}}), false
			for number := 1; number <= 15; number++ {
				steps, system := walker.Walk(t.Context(), number), m.(model.Simulator).Simulate()
				system.Reset()
				var ids suite.Bindings
				for i, step := range steps {
					request := model.RequestOf(&step)
					request.Args = ids.Args(&step)
					answer, err := system.Do(request)
					if refused = refused || step.Refused; err != nil || answer.Refused != step.Refused || !step.Refused && !ids.Match(&step, answer.Output, answer.Returns) {
						t.Fatalf("%s, step %d of %s: %+v, %v", name, i+1, Format(steps), answer, err)
					}
				}
				again, err := Parse(walkable, Format(walker.Walk(t.Context(), number)))
				if len(steps) == 0 || err != nil || !reflect.DeepEqual(again, steps) {
					t.Fatalf("%s: %s came again as %s, %v", name, Format(steps), Format(again), err)
				}
			}
			if refused && !refusals || !refused && refusals && name == "bank" {
				t.Errorf("%s: refusals are %v, and were asked to be %v", name, refused, refusals)
			}
		}
	}
}

// loops is a machine of one state, with an input for each name.
func loops(t interface{ Fatal(...any) }, names []string, weights ...float64) model.Walkable {
	source := &xmachine.Machine{Name: "M", Initial: "s", States: []xmachine.State{{ID: "s"}}}
	for i, name := range names {
		source.Inputs = append(source.Inputs, xmachine.Input{Name: name})
		source.Functions = append(source.Functions, xmachine.Function{Name: name, Input: name, Output: "ok"})
		source.Transitions = append(source.Transitions, xmachine.Transition{From: "s", To: "s", Function: name, Weight: append(weights, 0, 0, 0)[i]})
	}
	m, err := machine.Compile(source)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestWalksFollowTheWeights(t *testing.T) {
	walker, counts, total := NewWalker(loops(t, []string{"a", "b", "c"}, 0.8), 1, &suite.Suite{}), map[string]float64{}, 0.0
	for number := 1; total < 5000; number++ {
		for _, step := range walker.Walk(t.Context(), number) {
			counts[step.Input]++
			total++
		}
	}
	for name, want := range map[string]float64{"a": 0.8, "b": 0.1, "c": 0.1} {
		if got := counts[name] / total; math.Abs(got-want) > 0.02 {
			t.Errorf("%s has a share of %.3f, want %g", name, got, want)
		}
	}
}

func TestAnyNameIsReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		name := rapid.StringMatching(`[a (),;="'\\\n-]{0,5}a[ ;"]?`).Draw(t, "name")
		steps, err := Parse(loops(t, []string{name}), Format([]suite.Step{{Input: name}, {Input: name}}))
		if err != nil || len(steps) != 2 || steps[1].Input != name {
			t.Fatalf("got %+v, %v", steps, err)
		}
	})
}

func TestTypedSteps(t *testing.T) {
	_, bank := example(t, "bank")
	steps, err := Parse(bank, " open( pin = 1000 );\n deposit(amount=5,) ; enquire(); open(pin=1000);")
	if err != nil || len(steps) != 4 || !reflect.DeepEqual(steps[2].Returns, json.RawMessage("5")) || !steps[3].Refused {
		t.Errorf("got %+v, %v", steps, err)
	}
	for text, want := range map[string]string{
		"": "no steps", "close; fly": "step 2", "open(pin=1)": "1000 to 9999", "open(1000)": "write the arguments", "open(pin=": "no number",
		"open(pin=1000": "write the arguments", "open(pin=1000) close": "semicolon", `"close`: "semicolon", "open": "pin",
	} {
		_, err := Parse(bank, text)
		testfiles.Refused(t, err, want)
	}
	_, shop := example(t, "shop")
	_, err = Parse(shop, "pay; browse")
	testfiles.Refused(t, err, "only the last step")
}

func TestWalksArrangeEachRuleOfATable(t *testing.T) {
	p, err := project.Parse([]byte(`{"format": 1, "name": "G", "graphs": [{"name": "G", "events": [{"id": "yes"}, {"id": "no"},
		{"id": "ask", "table": {"conditions": [{"text": "Is a member?"}, {"text": "Has paid"}], "rules": [
			{"when": ["yes", "yes"], "then": ["yes"]}, {"when": ["yes", "no"], "then": ["no"]}, {"when": ["no"], "then": ["no"]}]}}],
		"arcs": [{"from": "[", "to": "ask"}, {"from": "ask", "to": "yes"}, {"from": "ask", "to": "no"}, {"from": "yes", "to": "]"}, {"from": "no", "to": "]"}]}]}`))
	if err != nil {
		t.Fatal(err)
	}
	m, err := catalog.CompileChosen(t.Context(), p)
	if err != nil {
		t.Fatal(err)
	}
	walker, walks := NewWalker(m.(model.Walkable), 1, &suite.Suite{}), map[string]bool{}
	for number := 1; number <= 40; number++ {
		walks[Format(walker.Walk(t.Context(), number))] = true
	}
	want := []string{"ask(Has paid=false, Is a member?=true); no", "ask(Has paid=true, Is a member?=true); yes", "ask(Is a member?=false); no"}
	if got := slices.Sorted(maps.Keys(walks)); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestATestGoesOnToTheExit(t *testing.T) {
	m, shop := example(t, "shop")
	for typed, want := range map[string]string{
		"browse": "browse", "Browse the catalogue; pay": "browse; pay",
		"browse; add; login/enter; login/reject": "browse; add; login/enter; login/reject; login/enter; login/accept; pay",
	} {
		steps, err := Parse(shop, typed)
		if err != nil {
			t.Fatal(err)
		}
		s, err := Test(t.Context(), m, steps)
		if err != nil || strings.Replace(Format(s.StepsOf(s.Tests[0])), "cancel", "pay", 1) != want {
			t.Errorf("%s gave %+v, %v", typed, s, err)
		}
	}
}
