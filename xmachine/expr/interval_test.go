package expr

import (
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// forms lists how each type of value is written. A capital stands for a part: an Int, a Number, a Bool, a List or a String.
// The first ones have no parts.
var forms = map[rune][]string{
	'I': {"n", "x", "n", "x", "0", "1", "2", "-3", "9007199254740991", "len(items)", "len(name)",
		"(I + I)", "(I - I)", "(n - x)", "(I + 1)", "(I - 2)", "(I * I)", "(I % I)", "-(I)", "abs(I)", "min(I, I)", "max(I, I, I)", "(B ? I : I)",
		"int(N)", "floor(N)", "ceil(N)", "round(N)", "len(L)", "len(S)", "L[I]", "first(L)", "last(L)", "sum(L)", "max(L)"},
	'N': {"rate", "rate", "n", "x", "0.5", "-1.5", "1e17", "I", "I", "I", "(N + N)", "(N - N)", "(N + 0.5)", "(N * N)", "(N / N)", "(N ** 2)", "float(I)", "abs(N)", "max(N, N)", "(B ? N : N)"},
	'B': {"on", "n >= x", "n < x + 1", "n > x - 1", "n == x + 2", "rate < n - 0.5", "rate >= n + 0.5", "len(items) > 0", "x != 0",
		"N < N", "N <= N", "N == N", "N != N", "I > I", "I >= I", "I == I", "I != I", "(B && B)", "(B && B)", "(B && B)", "(B || B)", "!(B)", "(B) == (B)", "(B) != on",
		"I in L", "I in 0..2", "L == L", "L != L", "S == S", "S < S", "(B ? B : B)"},
	'L': {"items", "[1, 2]", "append(L, I)", "concat(L, L)", "L[I:]", "[I, I]", "(B ? L : L)"},
	'S': {"name", `"é"`, "(S + S)", "S[I]", "S[:I]", "string(I)"},
}

func randomSource(t *rapid.T, kind rune, depth int) string {
	options := forms[kind]
	if depth == 0 {
		options = options[:slices.IndexFunc(options, func(form string) bool { return strings.ContainsAny(form, "INBLS") })]
	}
	var text strings.Builder
	// A remainder draws the forms evenly, where rapid would favour the first.
	for _, r := range options[rapid.Uint32().Draw(t, "form")*2654435761>>8%uint32(len(options))] {
		if forms[r] != nil {
			text.WriteString(randomSource(t, r, depth-1))
		} else {
			text.WriteRune(r)
		}
	}
	return text.String()
}

// checkBox fails if what is said of a box is untrue of a point in it.
func checkBox(t rapid.TB, x *Expr, e *Env, b Box) {
	within := func(i Interval, v Value) bool {
		if v.ref != nil {
			v = OfInt(length(v))
		}
		return i.holds(v.Float())
	}
	v, fault := x.Eval(e)
	if fault != nil {
		if x.Safe(b) && !strings.Contains(fault.Message, "overflow") {
			t.Fatalf("%s is called safe in %v, but at %v, %v: %v", x.Source, b, e.Memory, e.Args, fault)
		}
		return
	}
	if !within(x.Interval(b), v) {
		t.Fatalf("%s is %v at %v, %v, outside %v", x.Source, v, e.Memory, e.Args, x.Interval(b))
	}
	if v.kind != Bool {
		return
	}
	claim := Claim{x, v.Bool()}
	narrow, possible := b.Narrow(claim)
	if !possible || !slices.EqualFunc(narrow.Memory, e.Memory, within) || !slices.EqualFunc(narrow.Args, e.Args, within) || Refute([]Claim{claim}, nil, nil) {
		t.Fatalf("%s is %v at %v, %v, which is refuted or left out of %v", x.Source, v, e.Memory, e.Args, narrow)
	}
}

func TestIntervalsHoldEveryValue(t *testing.T) {
	var ints, floats []Value
	for _, n := range []int64{0, 1, -1, 2, 3, -2, 5, -7, 1<<53 - 1, 1 << 53, 1<<53 + 1, -1<<53 - 1, math.MaxInt64, math.MinInt64} {
		ints, floats = append(ints, OfInt(n)), append(floats, OfFloat(float64(n)), OfFloat(float64(n)/3))
	}
	pools := [][]Value{ints, floats, {OfString(""), OfString("é"), OfString("abc")},
		{ofList(nil), ofList(ints[:1]), ofList(ints[1:3]), ofList(ints[:4])}, {OfBool(false), OfBool(true)}, ints}
	rapid.Check(t, func(t *rapid.T) {
		points, cells := [][]Value{nil}, []Interval{}
		for _, pool := range pools {
			values := rapid.SliceOfN(rapid.SampledFrom(pool), 1, 3).Draw(t, "values")
			var longer [][]Value
			for _, point := range points {
				for _, v := range values {
					longer = append(longer, append(slices.Clip(point), v))
				}
			}
			points, cells = longer, append(cells, Around(values...))
		}
		for _, kind := range strings.Repeat("BBBBINLS", 5) {
			// Constant parts can fail while they are compiled.
			if x, err := Compile(randomSource(t, kind, 3), testScope, Type{}); err == nil {
				for _, point := range points {
					checkBox(t, x, &Env{Memory: point[:5], Args: point[5:]}, Box{Memory: cells[:5], Args: cells[5:]})
				}
			}
		}
	})
}

// Each level would multiply the work about tenfold, so that this would never end.
func TestIntervalsOfNestedChoicesTakeBoundedWork(t *testing.T) {
	x, err := Compile(strings.Repeat("(", 60)+"n"+strings.Repeat(" > x ? n : 1)", 60)+" == 7", testScope, boolType)
	if err != nil {
		t.Fatal(err)
	}
	checkBox(t, x, testEnv(7, 2), Box{Memory: slices.Repeat([]Interval{{0, 9}}, 5), Args: []Interval{{0, 9}}})
}
