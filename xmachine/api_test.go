package xmachine

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"eventour/esg"
)

func TestIDsAreSentOnlyOnceTheyAreMade(t *testing.T) {
	machine := sketch(`
		var owners {}
		input order user:id
		input owner order:id
		fn JOIN join |   |   | {id: newId("user")}
		fn ORDER order |   |   | newId("order") | owners = put(owners, newId("order"), user)
		fn OWNER owner | order in owners |   | owners[order]
		fn NOBODY owner | order not in owners
		s JOIN s
		s ORDER s
		s OWNER s
		s NOBODY s`)
	machine.Inputs[1].Params[0].Values = []Literal{"404"}
	s, tests := generate(t, mustCompile(t, machine), thoroughly)
	sent := map[Literal]bool{}
	for _, steps := range allSteps(s, tests) {
		made := map[string]bool{}
		for _, step := range steps {
			for name, arg := range step.Call.Args {
				id := strings.Trim(string(arg), `"`)
				if sent[arg] = true; id[0] == '<' && (!made[id] || !strings.HasPrefix(id, "<"+name) || !slices.Contains(step.IDs, id)) {
					t.Fatalf("%s is sent after %v, with the ids %q", step.Call, made, step.IDs)
				}
			}
			for _, id := range step.IDs {
				made[id] = made[id] || strings.Contains(string(step.Returns), id)
			}
		}
	}
	for _, want := range []Literal{`"<user 3>"`, `"<order 3>"`, `"0"`, "404"} {
		if !sent[want] {
			t.Errorf("%s is never sent", want)
		}
	}
}

func TestMistakesWithIDsAndRecords(t *testing.T) {
	for function, says := range map[string]string{
		`fn F f | newId("a") != last |   | newId("a")`:             "asks for a new id",
		`fn F f |   |   | 1 | last = newId("a")`:                   "without returning it",
		`fn F f |   |   | last == "" ? newId("a") : last`:          "without returning it",
		`fn F f |   |   | "/a/" + last`:                            "cannot be applied to string and id",
		`fn F f | last < "b"`:                                      "cannot be applied to id and string",
		`fn F f |   |   | items[0].nome`:                           "{name: id} has no field nome",
		`fn F f |   |   |   | items = [items]`:                     "is needed",
		"input f b:id\nfn G f |   |   | newId(\"c\")\nfn F g |   ": "no function makes those",
	} {
		m := sketch("var last \"\"\nvar items []\nfn A a |   |   | newId(\"a\") | last = newId(\"a\") | items = append(items, {name: last})\n" + function + "\ns A s\ns F s")
		if _, err := Compile(m); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("%s: %v", function, err)
		}
	}
}

func TestVerifyBreaksOrProvesInvariants(t *testing.T) {
	verified := func(change func(*Machine)) []Problem {
		machine := example(t, "orders")
		change(machine)
		problems, _ := mustCompile(t, machine).Verify(t.Context(), nil)
		return slices.DeleteFunc(problems, func(p Problem) bool { return p.Code == "not-input-complete" })
	}
	if problems := verified(func(*Machine) {}); len(problems) > 0 {
		t.Errorf("the example has %+v", problems)
	}
	for steps, change := range map[int]func(*Machine){
		0: func(m *Machine) { m.Invariants[0] = "len(orders) > 0" },
		2: func(m *Machine) {
			m.Functions[0].Guard, m.Functions[1].Guard = "quantity <= stock[item] + 1", "quantity > stock[item] + 1"
		},
		4: func(m *Machine) { m.Invariants[0] = `count(orders, .status == "paid") < 2` },
	} {
		problems := verified(change)
		if len(problems) != 1 || problems[0].Code != "broken-invariant" || problems[0].Severity != esg.Error || len(problems[0].Witness) != steps {
			t.Errorf("want a witness of %d steps, got %+v", steps, problems)
		}
	}
}

func TestThoroughSuitesCatchFaultsAmongRecords(t *testing.T) {
	m := mustCompile(t, example(t, "orders"))
	s, tests := generate(t, m, thoroughly)
	if len(s.Data.Survivors)+len(s.Data.Missed) > 0 || s.Data.Invalid != (Count{2, 2}) {
		t.Errorf("%+v", s.Data)
	}
	for _, fault := range [][3]string{
		{"DELETE", "orders", "orders"}, {"DELETE", "orders", "{}"}, {"DELETE", "orders", "remove(orders, keys(orders)[0])"},
		{"DELETE", "stock", "put(stock, orders[order].item, stock[orders[order].item] + 1)"},
		{"PAY", "orders", `put(orders, keys(orders)[0], put(values(orders)[0], "status", "paid"))`},
		{"PAY", "orders", `put(orders, keys(orders)[-1], put(values(orders)[-1], "status", "paid"))`},
		{"PAY", "orders", `put(orders, order, put(put(orders[order], "status", "paid"), "quantity", 1))`},
		{"PAY", "orders", `card == "Visa" ? put(orders, order, put(orders[order], "status", "paid")) : orders`},
		{"PAY_AGAIN", "orders", `put(orders, order, put(orders[order], "status", "open"))`},
		{"DELETE_PAID", "orders", "remove(orders, order)"}, {"SOLD_OUT", "stock", "put(stock, item, 0)"}, {"GET_UNKNOWN", "orders", "{}"},
	} {
		faulty := example(t, "orders")
		f := &faulty.Functions[slices.IndexFunc(faulty.Functions, func(f Function) bool { return f.Name == fault[0] })]
		if f.Update == nil {
			f.Update = map[string]string{}
		}
		if f.Update[fault[1]] = fault[2]; !caught(mustCompile(t, faulty), allSteps(s, tests)) {
			t.Errorf("%q passes", fault)
		}
	}
	if _, a := restored(t, m, allSteps(s, tests), Revision{}, thoroughly); len(a.Tests) > 0 {
		t.Errorf("%d tests are added with no change", len(a.Tests))
	}
}

func TestAnInvalidValueIsRefusedEvenWithoutOtherRefusals(t *testing.T) {
	machine := sketch("var n 0\ninput add a:int:1:9 b:int:1:9\nfn ADD add |   |   | n | n = a + b\nfn GO go\ns GO t\nt ADD t")
	machine.NoRefusals, machine.Inputs[0].Params[0].Invalid, machine.Inputs[0].Params[1].Invalid = true, []Literal{"0", "10"}, []Literal{"-1"}
	m := mustCompile(t, machine)
	s, tests := generate(t, m, thoroughly)
	_, a := restored(t, m, nil, Revision{}, thoroughly)
	for _, tests := range [][][]Step{allSteps(s, tests), a.Tests} {
		refused := 0
		for _, steps := range tests {
			for i, step := range steps {
				wrong := 0
				for _, arg := range step.Call.Args {
					if n := number(arg); n < 1 || n > 9 {
						wrong++
					}
				}
				if refused += wrong; wrong > 1 || step.Refused() != (wrong == 1) || wrong == 1 && (step.From != "t" || i == len(steps)-1) {
					t.Errorf("%+v at %d of %d", step, i+1, len(steps))
				}
			}
		}
		if refused != 3 {
			t.Errorf("%d invalid values are sent", refused)
		}
	}
}

func TestOutputsThatMayCoincideGiveNoGuarantee(t *testing.T) {
	machine := sketch("fn A go |   | 200\nfn B go |   | 202\ns A t\nt B s")
	if s, _ := generate(t, mustCompile(t, machine), Options{}); !s.driven() {
		t.Fatal("the outputs differ")
	}
	machine.Functions[0].Also = []string{"202"}
	if s, _ := generate(t, mustCompile(t, machine), Options{}); len(s.Confused) != 1 {
		t.Errorf("a system that always answers 202 would pass, and %v are confused", s.Confused)
	}
}

func TestStepsAreWorded(t *testing.T) {
	machine := sketch("var total 0\ninput pay n:int:1:3 tip:int:0:1\nfn PAY pay |   |   |   | total = total + n\ns PAY s")
	machine.Inputs[0].Action, machine.Functions[0].Expect = "Pay {n} on top of {total} {other}", "The total is {total}"
	m := mustCompile(t, machine)
	call := Call{"pay", map[string]Literal{"n": "2", "tip": "1"}}
	steps, _ := m.Follow(Scenario{Steps: []Call{call, call}})
	if steps[1].Action != "Pay 2 on top of 2 {other} (tip: 1)" || steps[1].Expect != "The total is 4" {
		t.Errorf("%+v", steps[1])
	}
	// This replays each test, so it fails if steps that differ only in their words are taken for one.
	generate(t, m, thoroughly)
}

func TestRecordsAreNotTakenForUnfinishedValues(t *testing.T) {
	for _, l := range []Literal{`{"unfinished":"[1"}`, `{"unfinished":3}`, `{"unfinished":"a","b":"c"}`, `{"a":{"b":[]}}`, `{"a":`} {
		var back Literal
		text, err := json.Marshal(l)
		if err != nil || json.Unmarshal(text, &back) != nil || back != l {
			t.Errorf("%s comes back as %s", l, back)
		}
	}
	var written Literal
	if err := json.Unmarshal([]byte(`{"unfinished": "a", "b": "c"}`), &written); err != nil || written != `{"unfinished":"a","b":"c"}` {
		t.Errorf("a record is read as %s", written)
	}
}
