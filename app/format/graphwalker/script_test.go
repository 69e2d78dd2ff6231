package graphwalker

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/expr-lang/expr"
	"pgregory.net/rapid"

	"eventour/esg"
	"eventour/xmachine"
)

const setUp = `n = 1; m = 2; x = 0.5; on = true; s = 'a'`

// loops returns a machine of one state, with an edge named e for each pair of guard and actions.
func loops(setup string, scripts ...[2]string) (xmachine.Machine, []string) {
	m := &model{start: "v", actions: []string{setup}, vertices: []*vertex{{element: element{id: "v"}}}}
	for _, script := range scripts {
		m.edges = append(m.edges, &edge{element: element{id: "e1", name: "e", actions: script[1:]}, guard: script[0], source: "v", target: "v"})
	}
	p, warnings, _ := convert("M", []*model{m}, &report{})
	return p.Machines[0], warnings
}

func TestTranslations(t *testing.T) {
	for script, want := range map[[2]string]string{
		{"n === 1 && s !== 'it\\'s';", ""}:         `n == 1 && s != "it's" map[]`,
		{"!n || s /* any */", ""}:                  `!(n != 0) || s != "" map[]`,
		{"n < m == on", "// nothing"}:              `(n < m) == on map[]`,
		{"", "n++; m = n * 2\n--n"}:                ` map[m:(n + 1) * 2 n:n + 1 - 1]`,
		{"", "var t = n; n = m; m = t"}:            ` map[m:n n:m t:n]`,
		{"", "n = m = 0x10, s += n"}:               ` map[m:16 n:16 s:s + string(16)]`,
		{"", "n -= m - 1; on = !on"}:               ` map[n:n - (m - 1) on:!on]`,
		{"", "n = on ? Math.round(x) : - -m % 2"}:  ` map[n:on ? floor(x + 0.5) : -(-m) % 2]`,
		{"", "not = Math.max(n, 1e3); x = not/.5"}: ` map[_not:max(n, 1000.0) x:max(n, 1000.0) / 0.5]`,
	} {
		m, _ := loops(setUp, script)
		compiles(t, m)
		if got := fmt.Sprint(m.Functions[0].Guard, " ", m.Functions[0].Update); got != want {
			t.Errorf("%q gives %s, want %s", script, got, want)
		}
	}
}

func TestMemory(t *testing.T) {
	m, warnings := loops("a = 2; b = -a * 3; c = 'x' + a; d = 1", [2]string{"late > 0", "d = a"}, [2]string{"", "a /= 2; late = 1"})
	if got := fmt.Sprint(m.Memory); got != `[{a 2.0} {b -6} {c "x2"} {d 1.0} {late 0}]` || !strings.Contains(warnings[0], "late = 0") {
		t.Errorf("got %s and %q", got, warnings)
	}
	compiles(t, m)
	m, warnings = loops("a = 1; b = []; c = 1 / 0; d = e")
	if _, err := xmachine.Compile(&m); !strings.Contains(fmt.Sprint(err), "untranslated") {
		t.Errorf("compiling gives %v", err)
	}
	if got := fmt.Sprint(m.Memory); !strings.HasPrefix(got, `[{a 1} {untranslated untranslated("b = []`) || len(warnings) != 3 {
		t.Errorf("got %s and %q", got, warnings)
	}
}

func TestWhatHasNoTranslationIsAProblem(t *testing.T) {
	for script, reason := range map[[2]string]string{
		{"isReady()", ""}:                   "isReady() is not",
		{"unknown > 1", ""}:                 "gives unknown a number",
		{"n = 1", ""}:                       "== may be meant",
		{"n == '1'", ""}:                    "a number and text",
		{"n & 1", ""}:                       "no operator &",
		{"n++ > 1", ""}:                     "n++ is not",
		{"n >", ""}:                         "not valid JavaScript",
		{"on; on", ""}:                      "one condition",
		{"s == null", ""}:                   "null is not",
		{"on", "n = 'one'"}:                 "keeps its type",
		{"", "n = n || 1"}:                  "|| is applied",
		{"", "x %= 2"}:                      "fraction",
		{"", "s++"}:                         "applied to text",
		{"", "n == 1"}:                      "does not assign",
		{"", "if (on) n++"}:                 "is not a comparison",
		{"", "x = Math.random()"}:           "Math.random() is not",
		{"", "n = 9007199254740999"}:        "too large",
		{"", strings.Repeat("n += n;", 60)}: "more than 4096",
		{strings.Repeat("(", 5000), ""}:     "not valid JavaScript",
	} {
		m, warnings := loops(setUp, script)
		onFunction := func(p xmachine.Problem) bool { return p.Severity == esg.Error && p.Place.Part == xmachine.FunctionPart }
		if problems := xmachine.Check(&m); !slices.ContainsFunc(problems, onFunction) {
			t.Errorf("%.50q has the problems %v", script, problems)
		}
		f := m.Functions[0]
		if !strings.Contains(f.Guard, `untranslated("`) || !strings.Contains(f.Notes, reason) || !strings.Contains(fmt.Sprint(warnings), "in e (id e1 of M)") {
			t.Errorf("%.50q gives %.200v and %.200q", script, f, warnings)
		}
	}
}

type values = map[string]float64

// A script is JavaScript together with what it computes, with 1 for true.
type script struct {
	source string
	run    func(values) float64
}

func truth(b bool) float64 { return map[bool]float64{true: 1}[b] }

var operations = map[string]func(a, b float64) float64{
	"+": func(a, b float64) float64 { return a + b }, "-": func(a, b float64) float64 { return a - b },
	"*": func(a, b float64) float64 { return a * b }, "<": func(a, b float64) float64 { return truth(a < b) },
	">=": func(a, b float64) float64 { return truth(a >= b) }, ">": func(a, b float64) float64 { return truth(a > b) },
	"<=": func(a, b float64) float64 { return truth(a <= b) }, "===": func(a, b float64) float64 { return truth(a == b) },
	"!=": func(a, b float64) float64 { return truth(a != b) }, "&&": math.Min, "||": math.Max,
}

func combine(t *rapid.T, a, b script, ops ...string) script {
	op := rapid.SampledFrom(ops).Draw(t, "op")
	return script{"(" + a.source + ") " + op + " (" + b.source + ")", func(v values) float64 { return operations[op](a.run(v), b.run(v)) }}
}

func drawNumber(t *rapid.T, depth int) script {
	if depth > 0 && rapid.Bool().Draw(t, "deeper") {
		return combine(t, drawNumber(t, depth-1), drawNumber(t, depth-1), "+", "-", "*")
	}
	source := rapid.SampledFrom([]string{"n", "m", "-1", "0", "2"}).Draw(t, "leaf")
	x, _ := strconv.ParseFloat(source, 64)
	return script{source, func(v values) float64 { return x + v[source] }}
}

func drawCondition(t *rapid.T, depth int) script {
	switch rapid.IntRange(0, min(2*depth, 2)).Draw(t, "form") {
	case 1:
		a := drawCondition(t, depth-1)
		return script{"!(" + a.source + ")", func(v values) float64 { return 1 - a.run(v) }}
	case 2:
		return combine(t, drawCondition(t, depth-1), drawCondition(t, depth-1), "&&", "||", "===", "!=")
	}
	return combine(t, drawNumber(t, depth), drawNumber(t, depth), "<", "<=", ">", ">=", "===", "!=")
}

func TestUpdatesDoWhatTheActionsDoInSequence(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		before := values{"n": float64(rapid.IntRange(-3, 3).Draw(t, "n")), "m": float64(rapid.IntRange(-3, 3).Draw(t, "m"))}
		after, actions, guard := maps.Clone(before), "", drawCondition(t, 2)
		for range 3 {
			target, op, value := rapid.SampledFrom([]string{"n", "m"}).Draw(t, "target"), rapid.SampledFrom([]string{"", "+", "-", "*"}).Draw(t, "op"), drawNumber(t, 1)
			actions += target + " " + op + "= " + value.source + ";"
			if x := value.run(after); op == "" {
				after[target] = x
			} else {
				after[target] = operations[op](after[target], x)
			}
		}
		m, _ := loops(setUp, [2]string{guard.source, actions})
		if _, err := xmachine.Compile(&m); err != nil {
			t.Fatal(err)
		}
		f := m.Functions[0]
		if holds, err := expr.Eval(f.Guard, before); err != nil || holds != (guard.run(before) == 1) {
			t.Fatalf("%s became %s, which gives %v, %v", guard.source, f.Guard, holds, err)
		}
		for name, want := range after {
			got := before[name]
			if source, ok := f.Update[name]; ok {
				value, err := expr.Eval("float("+source+")", before)
				if err != nil {
					t.Fatal(err)
				}
				got = value.(float64)
			}
			if got != want {
				t.Fatalf("%s became %v, which gives %s = %v, want %v", actions, f.Update, name, got, want)
			}
		}
	})
}

func TestGuardsThatShareAnInputNeverHoldTogether(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b := drawCondition(t, 1), drawCondition(t, 1)
		if m, _ := loops(setUp, [2]string{a.source, ""}, [2]string{"!(" + a.source + ")", ""}); len(m.Inputs) != 1 {
			t.Fatalf("%s and its negation do not share an input", a.source)
		}
		m, _ := loops(setUp, [2]string{a.source, ""}, [2]string{b.source, ""})
		for i := 0; i < 81 && len(m.Inputs) == 1; i++ {
			if v := (values{"n": float64(i/9 - 4), "m": float64(i%9 - 4)}); a.run(v) == 1 && b.run(v) == 1 {
				t.Fatalf("%s and %s share an input, but both hold at %v", a.source, b.source, v)
			}
		}
	})
}

func TestSameNamedEdges(t *testing.T) {
	for guards, inputs := range map[[2]string]int{
		{"s == 'a'", "'b' == s"}: 1, {"n < 2", "3 <= n"}: 1, {"n < m", "m <= n"}: 1, {"on == false", "on && n"}: 1,
		{"s == 'a'", "s != 'b'"}: 2, {"n <= 2", "n >= 2"}: 2, {"x > 0", "x < 1"}: 2, {"on", ""}: 2, {"", ""}: 2, {"f()", "!f()"}: 2,
	} {
		if m, _ := loops(setUp, [2]string{guards[0], ""}, [2]string{guards[1], ""}); len(m.Inputs) != inputs || len(m.Transitions) != 2 {
			t.Errorf("%q gives the inputs %v", guards, m.Inputs)
		}
	}
}
