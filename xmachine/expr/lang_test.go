package expr

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

var testScope = Scope{
	Memory: []Name{{"n", intType}, {"rate", floatType}, {"name", Type{Kind: String}}, {"items", listOf(intType)}, {"on", boolType}},
	Params: []Name{{"x", intType}},
}

func testEnv(n, x int64) *Env {
	return &Env{Memory: []Value{OfInt(n), OfFloat(0.5), OfString("Größe"), ofList([]Value{OfInt(3), OfInt(1), OfInt(2)}), OfBool(true)}, Args: []Value{OfInt(x)}}
}

// outcomes are for n = 7 and x = 2. An error is written as its character and some of its words.
var outcomes = map[string]string{
	"n + x * 3 - 1": "12", "n / x": "3.5", "n % x": "1", "-n % x": "-1", "x ** 3": "8.0", "n * rate": "3.5", "x == 2.0": "true",
	"1 < x < n": "true", "not on or x in 1..2": "true", "x not in items": "false", "on ? x : rate": "2.0", "x == 0 && n / x > 1": "false",
	"len(name)": "5", "name[2]": `"ö"`, `name + string(n)`: `"Größe7"`, `name startsWith "Gr"`: "true", `name < "H"`: "true",
	"items[-1]": "2", "items[1:]": "[1,2]", "append(items, n)": "[3,1,2,7]", "concat(items, [rate])": "[3.0,1.0,2.0,0.5]", "items == [3, 1, 2]": "true",
	"sum(items) + min(items) + max(n, x)": "14", "first(items) + last(items)": "5", "abs(x - n)": "5", "round(n * rate) + int(-rate) + floor(-rate)": "3",
	`{b: n, a: [x]}`: `{"a":[2],"b":7}`, `{a: {b: n}}.a.b`: "7", `[[1], [], [rate]]`: "[[1.0],[],[0.5]]", `[[n, x]][0][1]`: "2", `[x] in [[1], [2]]`: "true",
	`put({a: n, b: name}, "a", rate)`: `{"a":0.5,"b":"Größe"}`, `put(put({}, 10, n), x, x)`: `{"2":2,"10":7}`, `remove({a: n, b: x}, "a")`: `{"b":2}`,
	`name in put({}, name, 1)`: "true", `x in {a: n}`: "false", `get({a: n}, name, x)`: "2", `keys({b: n, a: on})`: `["a","b"]`, `sum(values({a: n, b: x}))`: "9",
	`{a: n} == {a: 7.0}`: "true", `put({}, name, n) == {b: 7}`: "false", `len({a: n})`: "1", `{a: n, b: rate}[on ? "a" : "b"]`: "7.0",
	"all(items, # < n)": "true", "any(items, # > n)": "false", "count(items, # >= x)": "2", "filter(items, # != x)": "[3,1]", "map([{a: x}], .a + n)": "[9]",
	"map([[1, 2], [3]], count(#, # > 1) + len(#))": "[3,2]", "filter({a: n, b: x}, # > x)": "[7]",

	`{a: n}.b`: "8: no field b", `{a: n}[name]`: "7: no key", `{a: 1, a: n}`: "11: twice", `[{a: n}, {b: n}]`: "10: cannot mix", `put({a: n}, "a", name)`: "1: cannot be applied",
	`{a: n} + {a: n}`: "8: cannot be applied", "all(items, #)": "12: where bool", `newId("order")`: "1: only in a machine", `{(name): 1}`: "3: fixed name",
	strings.Repeat("[", 20) + "x" + strings.Repeat("]", 20): "0: more than 16 levels", "count(1..60000, count(1..60000, # > n) > 0)": "0: more than 1048576",
	"n / (x - 2)": "3: division by zero", "n % (x - 2)": "3: division by zero", "items[n]": "6: out of range", "min(items[:0])": "1: empty list",
	"9223372036854775807 + x": "21: overflow", "-9223372036854775807 - n": "22: overflow", "n * 2000000000000000000": "3: overflow",
	"n ** 999": "3: overflow", "int(n * 1e30)": "1: overflow", "len(1..n * 1000000000)": "6: limit is 65536", "len(1..1000000000)": "6: limit is 65536",
	"n +": "3: ends too early", "n + on": "3: cannot be applied", "[1, name]": "5: cannot mix", "now()": "1: no function now", "$env": "1: neither a variable",
	"name.Len": "6: only a list", `name matches "a"`: "6: cannot be used", "reduce(items, # + 1)": "1: no function reduce", "let y = 1; y": "5: cannot be used",
	strings.Repeat("1+", 2048) + "1":                            "4097: limit is 4096",
	strings.Repeat("len(1..60000+n)+", 20) + "0":                "0: more than 1048576 items",
	strings.Repeat("(", 2000) + "x" + strings.Repeat(")", 2000): "2",
}

func TestOutcomes(t *testing.T) {
	for source, want := range outcomes {
		var v Value
		x, err := Compile(source, testScope, Type{})
		if err == nil {
			v, err = x.Eval(testEnv(7, 2))
		}
		at, says, fails := strings.Cut(want, ": ")
		if fails && (err == nil || at != "0" && fmt.Sprint(err.From+1) != at || !strings.Contains(err.Message, says)) || !fails && (err != nil || v.String() != want) {
			t.Errorf("%.60s gives %v, %v; want %s", source, v, err, want)
		}
	}
}

func randomCondition(t *rapid.T, depth int) string {
	pick := func(options ...string) string { return rapid.SampledFrom(options).Draw(t, "part") }
	if depth == 0 || rapid.IntRange(0, 3).Draw(t, "leaf") == 0 {
		term := func() string { return pick("x", "n", "x", "n", "0", "1", "2", "1.5", "x + n", "4 / x") }
		return term() + pick(" < ", " <= ", " == ", " != ", " >= ", " > ") + term()
	}
	return pick("(", "!(") + randomCondition(t, depth-1) + pick(" && ", " || ") + randomCondition(t, depth-1) + ")"
}

func TestDistancesPartsAndProofsAgreeWithEvaluation(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for range 20 {
			x, err := Compile(randomCondition(t, 3), testScope, boolType)
			if err != nil {
				t.Fatal(err)
			}
			claim, ranges := Claim{x, rapid.Bool().Draw(t, "want")}, []Range{{"x", OfInt(0), OfInt(2)}}
			for i := range int64(15) {
				e := testEnv(i/3-1, i%3)
				v, fault := x.Eval(e)
				holds, parts := fault == nil && v.Bool() == claim.Want, 0.0
				for _, part := range claim.Parts() {
					parts += part.Distance(e)
				}
				if (claim.Distance(e) == 0) != holds || (parts == 0) != holds || (x.Fails().Distance(e) == 0) != (fault != nil) {
					t.Fatalf("%s has the wrong distance at %v, %v", x.Source, e.Memory[0], e.Args)
				}
				if holds && (Refute([]Claim{claim}, ranges, nil) || Refute([]Claim{claim}, ranges, e.Memory) || Refute([]Claim{claim}, ranges, make([]Value, 5))) {
					t.Fatalf("%s is refuted, but is %v at %v, %v", x.Source, claim.Want, e.Memory[0], e.Args)
				}
			}
		}
	})
}

func FuzzExpression(f *testing.F) {
	for source := range outcomes {
		f.Add(source[:min(len(source), 100)], int64(7), int64(2))
	}
	f.Fuzz(func(t *testing.T, source string, n, arg int64) {
		x, err := Compile(source, testScope, Type{})
		if err != nil {
			if err.From < 0 || err.From > len(source) || err.Message == "" {
				t.Fatalf("the error %+v has no place in the source", err)
			}
			return
		}
		for _, variant := range x.Variants()[:min(len(x.Variants()), 3)] {
			_, _ = Compile(variant, testScope, x.Type())
		}
		e := testEnv(n, arg)
		v, fault := x.Eval(e)
		if x.Partial(); (x.Fails().Distance(e) == 0) != (fault != nil) {
			t.Fatalf("Fails disagrees with the fault %v", fault)
		} else if fault != nil {
			return
		}
		// The type of a value that holds maps says too much about their keys.
		joined, ok := join(x.Type(), v.Type())
		nested := x.Type().depth() > 1
		if !nested && (!ok || joined != x.Type()) || v.Kind() != x.Type().Kind {
			t.Fatalf("%v is not of type %v", v, x.Type())
		}
		if back, err := Parse(v.String()); err != nil && !nested || err == nil && !Equal(back, v) {
			t.Fatalf("%v reads back as %v, %v", v, back, err)
		}
		checkBox(t, x, e, Box{Memory: []Interval{Around(e.Memory[0], OfInt(0)), {0, 1}, {0, 9}, {3, 3}, {0, 1}}, Args: []Interval{Around(e.Args[0], OfInt(1))}})
		if claims := []Claim{{x, v.Bool()}}; v.Kind() == Bool && (claims[0].Distance(e) != 0 || Refute(claims, nil, nil) || Refute(claims[0].Parts(), nil, e.Memory)) {
			t.Fatal("a claim that holds has a distance, or is refuted")
		}
	})
}
