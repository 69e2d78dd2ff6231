package run

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"eventour/app"
	"eventour/app/model"
	"eventour/app/model/catalog"
	"eventour/app/project"
	"eventour/app/walk"
	"eventour/prioritize/suite"
)

const storeModel = `{"format": 1, "name": "Store", "machines": [{"name": "Store", "initial": "s", "states": [{"id": "s"}],
 "memory": [{"name": "keys", "initial": []}, {"name": "total", "initial": 0}],
 "inputs": [{"name": "put", "params": [{"name": "key", "type": "string", "values": ["a", "b", "c"]}, {"name": "size", "type": "int", "min": -100, "max": 100}]},
  {"name": "has", "params": [{"name": "key", "type": "string", "values": ["a", "b", "c"]}]}, {"name": "pop"}, {"name": "sum"}],
 "functions": [{"name": "PUT", "input": "put", "output": "Put", "update": {"keys": "append(keys, key)", "total": "total + size"}},
  {"name": "HAS", "input": "has", "output": "Has", "returns": "key in keys"},
  {"name": "POP", "input": "pop", "guard": "len(keys) > 0", "output": "Popped", "returns": "first(keys)", "update": {"keys": "keys[1:]"}},
  {"name": "SUM", "input": "sum", "output": "Sum", "returns": "total"}],
 "transitions": [{"from": "s", "function": "PUT", "to": "s"}, {"from": "s", "function": "HAS", "to": "s"},
  {"from": "s", "function": "POP", "to": "s"}, {"from": "s", "function": "SUM", "to": "s"}]}]}`

// modelText returns the store or an example, as JSON without spaces between its parts.
func modelText(t testing.TB, name string) string {
	p, err := project.Parse([]byte(storeModel))
	if name != "store" {
		p, err = app.OpenExample(name)
	}
	if err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(p); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

// compiled returns a model after each pair of old and new text has been replaced in it.
func compiled(t testing.TB, name string, replacements ...string) model.Model {
	text := modelText(t, name)
	for pair := range slices.Chunk(replacements, 2) {
		if !strings.Contains(text, pair[0]) {
			t.Fatalf("%s has no %s", name, pair[0])
		}
		text = strings.Replace(text, pair[0], pair[1], 1)
	}
	p, err := project.Parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	m, err := catalog.CompileChosen(t.Context(), p)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// A meddler is a simulation whose answers can be changed, and that counts its resets.
type meddler struct {
	model.Simulation
	resets *int
	change func(model.Request, model.Answer) model.Answer
}

func (m meddler) Reset() {
	*m.resets++
	m.Simulation.Reset()
}

func (m meddler) Do(r model.Request) (model.Answer, error) {
	a, err := m.Simulation.Do(r)
	if m.change != nil {
		a = m.change(r, a)
	}
	return a, err
}

func meddled(m model.Model, resets *int, change func(model.Request, model.Answer) model.Answer) Model {
	return func() model.Simulation { return meddler{m.(model.Simulator).Simulate(), resets, change} }
}

// walks returns a suite of long random tests, which leave shrinking much to do.
func walks(t testing.TB, m model.Model, count int) *suite.Suite {
	s, walker := &suite.Suite{}, walk.NewWalker(m.(model.Walkable), 1, &suite.Suite{Steps: []suite.Step{{Refused: true}}})
	for number := 1; number <= count; number++ {
		test := suite.Test{ID: model.TestID(number)}
		for _, step := range walker.Walk(t.Context(), number) {
			test.Steps, s.Steps = append(test.Steps, int32(len(s.Steps))), append(s.Steps, step)
		}
		s.Tests = append(s.Tests, test)
	}
	return s
}

func investigate(t testing.TB, system System, m model.Model, s *suite.Suite, o Options) *Outcome {
	t.Helper()
	out, err := Investigate(t.Context(), system, m, s, o)
	if err != nil {
		t.Fatal(err)
	}
	return out
}

func formsOf(results []suite.Result) (forms []string) {
	for _, form := range suite.Forms(results) {
		forms = append(forms, walk.Format(form.Shrunk))
	}
	return slices.Sorted(slices.Values(forms))
}

// Each fault's shortest and simplest failure was worked out from the fault itself.
var faults = []struct {
	name, model string
	change      []string
	want        string
}{
	{"a fee from 500", "bank", []string{`"returns":"balance - amount"`, `"returns":"balance - amount - (amount >= 500 ? 1 : 0)"`},
		"open(pin=1000); deposit(amount=500); withdraw(amount=500)"},
	{"an overdraft of 1", "bank", []string{"amount <= balance", "amount <= balance + 1", "amount > balance &&", "amount > balance + 1 &&", "amount > balance &&", "amount > balance + 1 &&"},
		"open(pin=1000); withdraw(amount=1)"},
	{"the last cent stays", "bank", []string{"amount <= balance", "amount < balance", "amount > balance &&", "amount >= balance &&", "amount > balance && declined >=", "amount >= balance && declined >="},
		"open(pin=1000); deposit(amount=1); withdraw(amount=1)"},
	{"any PIN unlocks", "bank", []string{"pin == secret", "true", "pin != secret", "false"},
		"open(pin=1000); withdraw(amount=1); withdraw(amount=1); withdraw(amount=1); unlock(pin=1001)"},
	{"a sum stops at 150", "store", []string{`"returns":"total"`, `"returns":"min(total, 150)"`}, `put(key="a", size=51); put(key="a", size=100); sum`},
	{"a stack for a queue", "store", []string{"first(keys)", "last(keys)"}, `put(key="a", size=0); put(key="b", size=0); pop`},
	{"pop leaves the key", "store", []string{`"returns":"key in keys"`, `"returns":"key in keys || key in all"`, `"memory":[`, `"memory":[{"name":"all","initial":[]},`,
		`"keys":"append(keys, key)"`, `"keys":"append(keys, key)","all":"append(all, key)"`}, `put(key="a", size=0); pop; has(key="a")`},
	{"a negative size is lost", "store", []string{"total + size", "total + max(size, 0)"}, `put(key="a", size=-1); sum`},
	{"no confirmation from 250", "checkout", []string{"total >= 100", "total >= 100 && total < 250", "total < 100", "total < 100 || total >= 250"},
		`cart(amount=250); guest; address(country="Germany", delivery="standard", email="a@example.com"); card(card="Visa"); confirm`},
	{"no second try", "shop", []string{`{"from":"reject","to":"enter"}`, `{"from":"reject","to":"accept"}`}, "browse; add; login/enter; login/reject; login/enter"},
}

func TestFailuresShrinkToTheirSimplestForm(t *testing.T) {
	for _, fault := range faults {
		t.Run(fault.name, func(t *testing.T) {
			m, system := compiled(t, fault.model), meddled(compiled(t, fault.model, fault.change...), new(int), nil)
			s := walks(t, m, 80)
			out := investigate(t, system, m, s, Options{})
			forms := formsOf(out.Results)
			// A fault can show in further ways, such as another wrong output.
			if !slices.Contains(forms, fault.want) || len(forms) > 3 {
				t.Errorf("got the forms %q, want %s", forms, fault.want)
			}
			for _, r := range out.Results {
				if (r.Status == suite.Failed) != (len(r.Shrunk) > 0) || len(r.Shrunk) > r.Step || r.Flaky {
					t.Fatalf("got %+v", r)
				}
			}
			for _, form := range suite.Forms(out.Results) {
				again, _ := Run(t.Context(), system, new(suite.Suite).With(suite.Test{}, form.Shrunk), Options{})
				if r := again[0]; r.Step != len(form.Shrunk) || r.Expected != form.ShrunkExpected || r.Actual != form.ShrunkActual {
					t.Errorf("%s replays as %+v", walk.Format(form.Shrunk), r)
				}
			}
		})
	}
}

// BenchmarkShrink shrinks each fault's failures one by one, from random walks.
func BenchmarkShrink(b *testing.B) {
	for b.Loop() {
		var failures, before, after, tries int
		for _, fault := range faults {
			m, faulty := compiled(b, fault.model), compiled(b, fault.model, fault.change...)
			s := walks(b, m, 200)
			for position := range s.Tests {
				resets := -1 - 1 - mostRepeats
				if r := investigate(b, meddled(faulty, &resets, nil), m, s.Pick([]int{position}), Options{}).Results[0]; r.Status == suite.Failed {
					failures, before, after, tries = failures+1, before+r.Step, after+len(r.Shrunk), tries+resets
				}
			}
		}
		b.ReportMetric(float64(failures), "failures")
		b.ReportMetric(float64(before)/float64(failures), "steps-before")
		b.ReportMetric(float64(after)/float64(failures), "steps-after")
		b.ReportMetric(float64(tries)/float64(failures), "tries")
	}
}

func TestARefusalKeepsItsReason(t *testing.T) {
	// Without the arc for it, an invalid address must be refused. The system takes any address at any time.
	m := compiled(t, "checkout", `"guard":"!valid"`, `"guard":"total == 500"`)
	system := meddled(m, new(int), func(r model.Request, a model.Answer) model.Answer {
		a.Refused = a.Refused && r.Event != "address"
		return a
	})
	s := typed(t, m, `cart(amount=77); login/wrong; login/right; address(country="Norway", delivery="express", email="")`)
	want := `cart(amount=1); guest; address(country="Germany", delivery="standard", email="a@")`
	if forms := formsOf(investigate(t, system, m, s, Options{}).Results); !slices.Equal(forms, []string{want}) {
		t.Errorf("got %q", forms)
	}
}

func TestAnIDIsRenamedWhenAnEarlierOneIsNotMade(t *testing.T) {
	m, faulty := compiled(t, "orders"), compiled(t, "orders", "remove(orders, order)", "orders")
	s := typed(t, m, `create(item="cake", quantity=2); create(item="cake", quantity=3); create(item="tea", quantity=4);
		pay(order="<order 1>", card="Visa"); delete(order="<order 3>"); get(order="<order 2>"); get(order="<order 3>")`)
	want := `create(item="tea", quantity=1); delete(order="<order 1>"); get(order="<order 1>")`
	if forms := formsOf(investigate(t, meddled(faulty, new(int), nil), m, s, Options{}).Results); !slices.Equal(forms, []string{want}) {
		t.Errorf("got %q", forms)
	}
}

func TestTwoFaultsInOneInputStayApart(t *testing.T) {
	m := compiled(t, "bank")
	faulty := compiled(t, "bank", slices.Concat(faults[0].change, faults[1].change)...)
	forms := formsOf(investigate(t, meddled(faulty, new(int), nil), m, walks(t, m, 80), Options{}).Results)
	if !slices.Contains(forms, faults[1].want) || !slices.ContainsFunc(forms, func(f string) bool { return strings.HasSuffix(f, "withdraw(amount=500)") }) {
		t.Errorf("got %q", forms)
	}
}

func typed(t *testing.T, m model.Model, texts ...string) *suite.Suite {
	s := &suite.Suite{}
	for i, text := range texts {
		steps, err := walk.Parse(m.(model.Walkable), text)
		if err != nil {
			t.Fatal(err)
		}
		s = s.With(suite.Test{ID: model.TestID(i + 1)}, steps)
	}
	return s
}

func TestAFailureThatDoesNotRepeatIsFlaky(t *testing.T) {
	m := compiled(t, "store")
	for name, fails := range map[string]func(run int) bool{
		"once": func(run int) bool { return run == 1 }, "two times in three": func(run int) bool { return run%3 != 0 },
	} {
		var runs int
		system := meddled(m, &runs, func(r model.Request, a model.Answer) model.Answer {
			a.Refused = r.Input == "sum" && fails(runs)
			return a
		})
		r := investigate(t, system, m, typed(t, m, `has(key="b"); sum`), Options{}).Results[0]
		if r.Status != suite.Failed || !r.Flaky || r.Shrunk != nil {
			t.Errorf("%s: got %+v", name, r)
		}
	}
}

func TestAWrongAnswerThatVariesIsNotFlaky(t *testing.T) {
	m, runs := compiled(t, "store"), 0
	system := meddled(m, &runs, func(r model.Request, a model.Answer) model.Answer {
		if r.Input == "sum" {
			a.Output = []string{"500", "503"}[runs%2]
		}
		return a
	})
	if r := investigate(t, system, m, typed(t, m, `has(key="b"); sum`), Options{}).Results[0]; r.Flaky || walk.Format(r.Shrunk) != "sum" {
		t.Errorf("got %+v", r)
	}
}

func TestAFormThatLivesOnLeftoversIsNotShown(t *testing.T) {
	m := compiled(t, "store")
	// A reset does not undo the damage that a pop does; only a new start does.
	system := Model(func() model.Simulation {
		damaged := false
		return meddled(m, new(int), func(r model.Request, a model.Answer) model.Answer {
			damaged = damaged || r.Input == "pop"
			a.Refused = a.Refused || damaged && r.Input == "sum"
			return a
		})()
	})
	const test = `put(key="b", size=1); pop; sum`
	if forms := formsOf(investigate(t, system, m, typed(t, m, test), Options{}).Results); !slices.Equal(forms, []string{test}) {
		t.Errorf("got %q", forms)
	}
}

func TestShrinkingCanBeLeftOutOrStopped(t *testing.T) {
	m, faulty := compiled(t, "store"), compiled(t, "store", faults[4].change...)
	s, resets := walks(t, m, 80), 0
	if out := investigate(t, meddled(faulty, &resets, nil), m, s, Options{NoShrink: true}); formsOf(out.Results) != nil || resets != len(s.Tests) {
		t.Errorf("without shrinking there were %d runs, and the forms %q", resets, formsOf(out.Results))
	}

	results, _ := Run(t.Context(), meddled(faulty, new(int), nil), s, Options{})
	resets = 0
	if !shrinkFailures(t.Context(), meddled(faulty, &resets, nil), m.(model.Walkable), failuresOf(s, results), time.Now(), Options{}) || resets > 0 {
		t.Errorf("past the deadline there were %d runs", resets)
	}

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	resets = 0
	out, err := Investigate(ctx, meddled(faulty, &resets, func(_ model.Request, a model.Answer) model.Answer {
		if resets == len(s.Tests)+3 {
			cancel()
		}
		return a
	}), m, s, Options{})
	if err == nil || resets > len(s.Tests)+5 || !slices.EqualFunc(out.Results, results, func(a, b suite.Result) bool { return a.Status == b.Status && !a.Flaky }) {
		t.Errorf("after a cancellation: %v, %d runs", err, resets)
	}
}

func TestExploringFindsWhatTheTestsMiss(t *testing.T) {
	m := compiled(t, "store")
	system := meddled(compiled(t, "store", `"returns":"total"`, `"returns":"len(keys) > 12 ? total + 1 : total"`), new(int), nil)
	s, o := typed(t, m, `put(key="a", size=1); pop`), Options{Explore: time.Hour, FailFast: true, Seed: 1, Replay: []string{"eventour", "run", "a b"}}
	out := investigate(t, system, m, s, o)
	if len(out.Results) != 2 || out.Results[0].Status != suite.Passed || out.Explored.Failed != 1 {
		t.Fatalf("got %+v", out)
	}
	r := out.Results[1]
	if !r.Walk || r.Status != suite.Failed || r.ID != fmt.Sprint("Walk-", out.Explored.Walks) || r.Step != len(r.Shrunk) || r.Step != 14 ||
		!strings.HasPrefix(r.Replay, `eventour run 'a b' --steps 'put(key="a", size=0); put(`) {
		t.Errorf("got %s at step %d: %s", r.ID, r.Step, r.Replay)
	}
	if again := investigate(t, system, m, s, o); *again.Explored != *out.Explored || again.Results[1].Fingerprint != r.Fingerprint {
		t.Errorf("the same seed gave %+v and then %+v", out.Explored, again.Explored)
	}
}

func TestFailFastSkipsTheRest(t *testing.T) {
	m := compiled(t, "store")
	system := meddled(compiled(t, "store", faults[7].change...), new(int), nil)
	out := investigate(t, system, m, typed(t, m, "sum", `put(key="a", size=-5); sum`, "sum"), Options{FailFast: true, Explore: time.Hour})
	var got []suite.Status
	for _, r := range out.Results {
		got = append(got, r.Status)
	}
	if !slices.Equal(got, []suite.Status{suite.Passed, suite.Failed, suite.Skipped}) || out.Explored != nil || out.Results[1].Shrunk == nil {
		t.Errorf("got %+v", out)
	}
}

func TestOnly(t *testing.T) {
	s := &suite.Suite{}
	for id := range strings.SplitSeq("T10,T2,TC-1,Log in,T1,T4", ",") {
		s.Tests = append(s.Tests, suite.Test{ID: id})
	}
	for list, want := range map[string]string{
		"t1, T2": "T2 T1", "T1 T4\nT1": "T1 T4", "T2-T10": "T10 T2 T4", "t2-4,": "T2 T4", "tc-1,log in": "TC-1 Log in",
		"T3": "error", "T5-T9": "error", "T4-T2": "error", " , ": "error", "T1,T2x": "error",
	} {
		got := []string{"error"}
		if part, err := Only(s, list); err == nil {
			got = nil
			for _, test := range part.Tests {
				got = append(got, test.ID)
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q gave %q, want %s", list, got, want)
		}
	}
}
