package xmachine

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func TestTheOvenGivesThePapersSuite(t *testing.T) {
	oven := example(t, "microwave")
	s, tests := generate(t, mustCompile(t, oven), Options{DefinedOnly: true, KeepPrefixes: true, W: []string{"OPEN", "CLOSE", "RUN", "TOUT", "INTERRUPT"}})
	if len(tests) != 45 || len(s.Gaps) > 0 {
		t.Fatalf("got %d tests and the gaps %v", len(tests), s.Gaps)
	}
	faulty := with(oven, slices.Clone(oven.Transitions))
	faulty.Transitions[slices.IndexFunc(oven.Transitions, func(t Transition) bool { return t.From == "DOOR_OPEN" && t.Function == "TSET" })].To = "IDLE"
	system := mustCompile(t, faulty)
	if failing := slices.DeleteFunc(tests, func(test []int32) bool { return !fails(system, stepsOf(s, test)) }); len(failing) != 3 {
		t.Errorf("%d tests fail, want 3", len(failing))
	}
}

func TestHardGuardsAreDrivenWithNoHint(t *testing.T) {
	deposits := func(most int) string {
		return fmt.Sprintf("var balance 0\ninput deposit amount:int:0:%d\nfn IN deposit |   |   |   | balance = balance + amount\ns IN s\n", most)
	}
	const take, sides = "input go amount:int:0:1000000\n", "input go a:int:1:10000 b:int:1:10000 c:int:1:10000\n"
	for name, machine := range map[string]string{
		"an amount below the balance": deposits(1000000) + take + "fn HARD go | amount == 73519 && balance > amount",
		"after many deposits":         deposits(1000) + take + "fn HARD go | amount == 73519 && balance > amount",
		"an exact sum":                deposits(1000) + "fn HARD go | balance == 5432",
		"a counter":                   "var n 0\nfn UP up |   |   |   | n = n + 1\nfn ZERO zero |   |   |   | n = 0\ns UP t\nt UP s\ns ZERO s\nfn HARD go | n >= 5000",
		"equal sides":                 sides + "fn HARD go | a == b && b == c && a + b + c == 12345",
		"a sum and a difference":      sides + "fn HARD go | a - b == 17 && a + b == 9001",
		"a leap day":                  "input go d:int:1:31 m:int:1:12 y:int:1:99999\nfn HARD go | d == 29 && m == 2 && y % 400 == 0 && y > 2000",
		"a float":                     "input go x:float:-1000:1000\nfn HARD go | x - 0.25 == 12.5",
		"a plateau":                   take + "fn HARD go | int(amount / 1000) == 731",
		"any int":                     "input go x:int:-9223372036854775808:9223372036854775807\nfn HARD go | x > 41 && x < 43",
		"an item of a list":           "var q []\ninput put x:int:0:1000000\nfn PUT put | len(q) < 3 |   |   | q = append(q, x)\ns PUT s\nfn HARD go | len(q) == 3 && q[1] == 31337 && sum(q) == 40000",
		"a code given twice": "var code 0\ninput set x:int:0:1000000\ninput again x:int:0:1000000\nfn SET set |   |   |   | code = x\nfn AGAIN again | x == code\n" +
			"first SET second\nsecond AGAIN s\nfn HARD go | code * 3 == 370371",
	} {
		t.Run(name, func(t *testing.T) {
			m := mustCompile(t, sketch(machine+"\ns HARD end"))
			for seed, method := range []Method{W, Tour, Wp, Tour} {
				if s, tests := generate(t, m, Options{Method: method, Seed: uint64(seed)}); !firedBy(s, tests)[len(m.source.Transitions)-1] {
					t.Errorf("%s with seed %d does not fire it: %+v", method, seed, s.Unfired)
				}
			}
		})
	}
}

func TestEarlierInputsAreRevised(t *testing.T) {
	s, _ := generate(t, mustCompile(t, sketch(`
		var balance 0
		input deposit amount:int:0:1000000
		input take amount:int:0:1000000
		fn IN deposit |   |   |   | balance = balance + amount
		fn OUT take | amount == 999001 && balance > amount
		s IN t
		t OUT u`)), Options{DefinedOnly: true})
	if slices.ContainsFunc(s.Gaps, func(g Gap) bool { return slices.Equal(g.Functions, []string{"IN", "OUT"}) }) || len(s.Unfired) > 0 {
		t.Errorf("got the gaps %+v", s.Gaps)
	}
}

func TestWhatWeakensTheGuaranteeIsListed(t *testing.T) {
	const twins = "var v 0\ninput go x:int:0:1000\nfn F go |   | Out |   | v = 1\nfn G go | %s | Out\ns F t\nt F t"
	if s, _ := generate(t, mustCompile(t, sketch(fmt.Sprintf(twins, "x >= 0"))), Options{}); !reflect.DeepEqual(s.Confused, [][2]string{{"F", "G"}}) {
		t.Errorf("functions that always look alike: got %v", s.Confused)
	}
	if s, _ := generate(t, mustCompile(t, sketch(fmt.Sprintf(twins, "x > 0"))), Options{DefinedOnly: true}); len(s.Confused) > 0 {
		t.Errorf("x = 0 tells them apart, but got %v", s.Confused)
	}
	s, _ := generate(t, mustCompile(t, example(t, "microwave")), Options{W: []string{"tset.open", " TSET  TSET "}})
	if basis, err := s.Basis(t.Context()); err != nil || fmt.Sprint(basis, s.Unseparated) !=
		"{[IDLE DOOR_OPEN COOKING] [[] [OPEN] [RUN]] [[TSET OPEN] [TSET TSET]]} [[DOOR_OPEN COOKING]]" {
		t.Errorf("got %v, %v, %v", basis, s.Unseparated, err)
	}
}

func TestGenerateRefuses(t *testing.T) {
	bank := example(t, "bank")
	for _, c := range []struct {
		machine *Machine
		options Options
		says    string
		limit   bool
	}{
		{bank, Options{ExtraStates: 15}, "limit is 50,000,000; allow fewer extra states", true},
		{bank, Options{Limit: 150}, "limit is 150", true},
		{bank, Options{Method: Tour, Limit: 5}, "limit is 5", true},
		{bank, Options{Method: "uio"}, "choose thorough, w, wp", false},
		{bank, Options{Method: Tour, ExtraStates: 1}, "no meaning for a tour", false},
		{bank, Options{W: []string{"OPEN SHUT"}}, `"SHUT", but the machine has no such function`, false},
		{sketch("input go x:int:0:99999\nfn A go | x <= 7\nfn B go | x >= 7\ns A s\ns B s"), Options{}, "go(x=7) enables both", false},
		{sketch("var v 0\nfn A go |   |   | 1 / v\ns A s"), Options{}, "division by zero", false},
		{sketch("var v 0\nfn A go |   |   | 1 / v\ns A s"), Options{Method: Tour}, "division by zero", false},
	} {
		_, err := mustCompile(t, c.machine).Generate(t.Context(), c.options)
		if _, limit := errors.AsType[*LimitError](err); err == nil || !strings.Contains(err.Error(), c.says) || limit != c.limit {
			t.Errorf("want an error that says %q, got %v", c.says, err)
		}
	}
}

func TestTheSeedAloneDecidesTheSuite(t *testing.T) {
	text := func(seed uint64) string {
		s, tests := generate(t, mustCompile(t, example(t, "bank")), Options{Seed: seed})
		return fmt.Sprint(s.Steps, tests, s.Gaps)
	}
	if first := text(1); first != text(1) || first == text(2) {
		t.Error("want the same suite for the same seed, and other arguments for another")
	}
}
