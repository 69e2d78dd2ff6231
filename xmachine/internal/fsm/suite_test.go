package fsm

import (
	"context"
	"errors"
	"math"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

const (
	open = iota
	shut
	tset
	run
	tout
	interrupt
)

// oven is the automaton of the microwave oven in Khan's "Random Cluster Sampling on X-Machines Test Cases".
var oven = automaton{Machine{States: 3, Inputs: 6, Next: []int32{
	1, -1, 0, 2, -1, -1, // idle
	-1, 0, 1, -1, -1, -1, // door open
	-1, -1, 2, -1, 0, 1, // cooking
}}, Acceptor}

func TestOvenGivesThePapersTests(t *testing.T) {
	w := [][]int32{{open}, {shut}, {run}, {tout}, {interrupt}}
	cover := [][]int32{{}, {tset}, {open}, {run}, {open, shut}, {open, tset}, {run, tout}, {run, tset}, {run, interrupt}}
	var want [][]int32
	for _, prefix := range cover {
		for _, suffix := range w {
			want = append(want, slices.Concat(prefix, suffix))
		}
	}
	slices.SortFunc(want, slices.Compare)
	tests := generate(t, oven, Options{W: w, DefinedOnly: true, KeepPrefixes: true})
	if len(tests) != 45 || !reflect.DeepEqual(tests, want) {
		t.Fatalf("got %d tests %v, want %v", len(tests), tests, want)
	}
	faulty := oven.clone()
	faulty.Next[1*oven.Inputs+tset] = 0
	failing := slices.DeleteFunc(tests, func(test []int32) bool { return passes(faulty, oven, [][]int32{test}) })
	if len(failing) != 3 {
		t.Errorf("setting the time shuts the door, and %v fail; want 3 tests", failing)
	}
}

// textbookW spells out cover · inputs^(0…k+1) · W, then cuts, sorts and weeds it.
func textbookW(m automaton, cover [][]int32, o Options) (tests [][]int32) {
	for depth, level := 0, cover; depth <= o.ExtraStates+1; depth++ {
		var deeper [][]int32
		for _, prefix := range level {
			for _, suffix := range o.W {
				test := slices.Concat(prefix, suffix)
				if _, outputs := m.run(m.Initial, test); m.Kind == Acceptor && slices.Contains(outputs, refusal) {
					test = test[:slices.Index(outputs, refusal)+1]
				}
				if len(test) > 0 {
					tests = append(tests, test)
				}
			}
			state, _ := m.run(m.Initial, prefix)
			for x := range int32(m.Inputs) {
				if _, out := m.react(state, x); out != refusal || !o.DefinedOnly {
					deeper = append(deeper, append(slices.Clip(prefix), x))
				}
			}
		}
		level = deeper
	}
	slices.SortFunc(tests, slices.Compare)
	tests = slices.CompactFunc(tests, slices.Equal)
	if o.KeepPrefixes {
		return tests
	}
	var longest [][]int32
	for i, test := range tests {
		if i+1 == len(tests) || !isPrefix(test, tests[i+1]) {
			longest = append(longest, test)
		}
	}
	return longest
}

func isPrefix(a, b []int32) bool { return len(a) <= len(b) && slices.Equal(a, b[:len(a)]) }

func drawOptions(t *rapid.T, method Method) Options {
	return Options{
		Method:       method,
		ExtraStates:  rapid.IntRange(0, 2).Draw(t, "extra states"),
		DefinedOnly:  rapid.Bool().Draw(t, "defined only"),
		KeepPrefixes: rapid.Bool().Draw(t, "keep prefixes"),
	}
}

func TestWIsTheTextbookProduct(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m, o := automata(6, 3).Draw(t, "machine"), drawOptions(t, W)
		o.W = sequences(m).Draw(t, "W")
		if got, want := generate(t, m, o), textbookW(m, analyze(t, m).Cover(), o); !reflect.DeepEqual(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestSuitesAreOrderedRunnableAndRepeatable(t *testing.T) {
	forEachMethod(t, func(t *testing.T, method Method) {
		rapid.Check(t, func(t *rapid.T) {
			m, o := automata(6, 3).Draw(t, "machine"), drawOptions(t, method)
			if rapid.Bool().Draw(t, "given W") {
				o.W = sequences(m).Draw(t, "W")
			}
			tests := generate(t, m, o)
			for i, test := range tests {
				if state, _ := m.run(m.Initial, test[:len(test)-1]); state == ended {
					t.Fatalf("%v goes on after a refusal", test)
				}
				if i > 0 && (slices.Compare(tests[i-1], test) >= 0 || !o.KeepPrefixes && isPrefix(tests[i-1], test)) {
					t.Fatalf("%v comes before %v", tests[i-1], test)
				}
			}
			if again := generate(t, m, o); !reflect.DeepEqual(tests, again) {
				t.Fatalf("first %v, then %v", tests, again)
			}
		})
	})
}

func TestShortIsTheShortest(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m, k := automata(8, 3).Draw(t, "machine"), rapid.IntRange(0, 1).Draw(t, "extra states")
		short := steps(generate(t, m, Options{Method: Short, ExtraStates: k}))
		for method := range Short {
			if other := steps(generate(t, m, Options{Method: method, ExtraStates: k})); other < short {
				t.Fatalf("short has %d steps and %s has %d", short, methodNames[method], other)
			}
		}
	})
}

func TestLimitIsExact(t *testing.T) {
	forEachMethod(t, func(t *testing.T, method Method) {
		rapid.Check(t, func(t *rapid.T) {
			m, o := automata(6, 3).Draw(t, "machine"), drawOptions(t, method)
			size := steps(generate(t, m, o))
			if size < 2 {
				return
			}
			o.Limit = size
			if got := steps(generate(t, m, o)); got != size {
				t.Fatalf("a limit of %d changed the suite to %d steps", size, got)
			}
			o.Limit = size - rapid.Int64Range(1, size-1).Draw(t, "excess")
			_, err := analyze(t, m).Plan(t.Context(), o)
			var large *TooLargeError
			if !errors.As(err, &large) || large.Limit != o.Limit || large.Steps <= o.Limit || large.Steps > size {
				t.Fatalf("%d steps under a limit of %d gave %v", size, o.Limit, err)
			}
		})
	})
}

// Such suites could never be walked: that the test ends shows that they are refused from arithmetic.
func TestHugeSuitesAreRefused(t *testing.T) {
	a := analyze(t, automaton{random(1, 50, 12, 4, 0), Mealy})
	forEachMethod(t, func(t *testing.T, method Method) {
		for k, least := range map[int]int64{9: 1e13, maxExtraStates: math.MaxInt64} {
			_, err := a.Plan(t.Context(), Options{Method: method, ExtraStates: k, Limit: 1e12})
			if large := new(*TooLargeError); !errors.As(err, large) || (*large).Steps < least {
				t.Errorf("%d extra states gave %v", k, err)
			}
		}
	})
}

func TestMachinesWithNothingToTellApart(t *testing.T) {
	forEachMethod(t, func(t *testing.T, method Method) {
		if tests := generate(t, automaton{Machine{States: 1}, Mealy}, Options{Method: method, ExtraStates: 2}); len(tests) > 0 {
			t.Errorf("a machine without inputs has the tests %v", tests)
		}
		loop := automaton{Machine{States: 1, Inputs: 1, Next: []int32{0}}, Acceptor}
		if tests := generate(t, loop, Options{Method: method, ExtraStates: maxExtraStates}); steps(tests) != maxExtraStates+1 {
			t.Errorf("one loop takes %d steps", steps(tests))
		}
	})
}

func TestBadOptionsAreRefused(t *testing.T) {
	for _, o := range []Options{
		{Method: -1}, {Method: Short + 1}, {ExtraStates: -1}, {ExtraStates: maxExtraStates + 1},
		{W: [][]int32{{-1}}}, {W: [][]int32{{open, interrupt + 1}}},
	} {
		if _, err := analyze(t, oven).Plan(t.Context(), o); err == nil {
			t.Errorf("%+v was accepted", o)
		}
	}
}

func TestStopping(t *testing.T) {
	a := analyze(t, automaton{protocol(30, 8), Mealy})
	forEachMethod(t, func(t *testing.T, method Method) {
		o := Options{Method: method, ExtraStates: 1}
		suite, err := a.Plan(t.Context(), o)
		if err != nil {
			t.Fatal(err)
		}
		var seen int64
		if err := suite.Each(t.Context(), func([]int32) bool { seen++; return seen < 3 }); err != nil || seen != 3 {
			t.Errorf("asked to stop at 3 tests, saw %d with error %v", seen, err)
		}
		ctx, cancel := context.WithCancel(t.Context())
		err = suite.Each(ctx, func([]int32) bool { seen++; cancel(); return true })
		if !errors.Is(err, context.Canceled) || seen >= suite.Tests {
			t.Errorf("cancelled, saw %d of %d tests with error %v", seen, suite.Tests, err)
		}
		if _, err := a.Plan(ctx, o); !errors.Is(err, context.Canceled) {
			t.Errorf("a cancelled Plan returned %v", err)
		}
	})
}

func TestShortReportsProgress(t *testing.T) {
	var last, end int
	generate(t, automaton{protocol(30, 8), Mealy}, Options{Method: Short, Progress: func(done, total int) {
		if done <= last || done > total {
			t.Errorf("progress went from %d to %d of %d", last, done, total)
		}
		last, end = done, total
	}})
	if last == 0 || last != end {
		t.Errorf("progress ended at %d of %d", last, end)
	}
}
