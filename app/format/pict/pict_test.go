package pict

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"eventour/app/internal/testfiles"
	"eventour/esg"
	"eventour/xmachine/data"
)

// rows returns the values of each test, as they are spelt in the file.
func rows(t testing.TB, text []byte) (all [][]string) {
	t.Helper()
	p, _, err := Read(text, "model")
	if err != nil {
		t.Fatal(err)
	}
	m, err := esg.Compile(p.Graphs, "model")
	if err != nil {
		t.Fatal(err)
	}
	s, err := m.Generate(t.Context(), esg.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, test := range s.Tests {
		var row []string
		for _, v := range test.Choices[0].Args {
			row = append(row, data.Word(v))
		}
		all = append(all, row)
	}
	return all
}

func TestPrinterIsCoveredAsBruteForceSays(t *testing.T) {
	columns := [][]string{{"A4", "A3", "Letter"}, {"one", "Two"}, {"1", "2", "50"}, {"A4", "A3", "Letter", "manual"}, {"1.9", "1.10", "2.0"}, {"yes", "no"}}
	allowed := func(r []string) bool {
		paper, sides, copies, tray, firmware, staple := r[0], r[1], r[2], r[3], r[4], r[5]
		return (paper == "A3" && sides == "one" || paper != "A3" && tray != "A3") && (copies != "50" || tray == "A4" || staple == "no") &&
			(tray == paper || tray == "manual") && (firmware != "1.10" || tray != "manual") && (copies != "0" || staple == "no")
	}
	combinations := func(r []string) []string {
		all := []string{r[1] + r[2] + r[5]}
		for i := range r {
			for k := range i {
				all = append(all, fmt.Sprint(k, r[k], i, r[i]))
			}
		}
		return all
	}
	sample := testfiles.Read(t, "testdata/printer.pict")
	made, covered, invalid := rows(t, sample), map[string]bool{}, 0
	for _, r := range made {
		if !allowed(r) {
			t.Errorf("%v breaks a constraint", r)
		}
		if r[2] == "0" {
			invalid++
			continue
		}
		for _, c := range combinations(r) {
			covered[c] = true
		}
	}
	for n := range 3 * 2 * 3 * 4 * 3 * 2 {
		var r []string
		for _, values := range columns {
			r, n = append(r, values[n%len(values)]), n/len(values)
		}
		for _, c := range combinations(r) {
			if allowed(r) && !covered[c] {
				t.Fatalf("%s is not covered, though %v is allowed", c, r)
			}
		}
	}
	if invalid != 1 || len(made) > 16 {
		t.Errorf("%d rows, %d of them invalid", len(made), invalid)
	}
	for name, saved := range testfiles.Saved(sample) {
		if !slices.EqualFunc(rows(t, saved), made, slices.Equal) {
			t.Errorf("%s gives other rows", name)
		}
	}
}

func TestWhatHasNoPlaceIsNamed(t *testing.T) {
	p, warnings, err := Read([]byte("valid: a|b, c (2), c\nin: 1\n2nd é: <none>\n{ valid, x } @ 2\nIF [x] = 1\nTHEN [in] = 1;"), "m")
	if err != nil {
		t.Fatal(err)
	}
	testfiles.Warned(t, warnings, `value "c" twice`, `line 4: the sub-model names "x"`, "line 5: a constraint is left out", "first name", "weights")
	e := p.Graphs[0].Events[0]
	if problems := esg.Check(p.Graphs); problems != nil || e.Action != "valid: {valid_2}, in: {in_}, 2nd é: {p_2nd_é}" {
		t.Errorf("%s: %v", e.Action, problems)
	}
	for _, kept := range []string{"IF [x] = 1 THEN [in] = 1;", "valid: a|b", "valid: c (2)"} {
		if !strings.Contains(e.Notes, kept) {
			t.Errorf("the notes lack %s: %s", kept, e.Notes)
		}
	}
}

func TestRefusals(t *testing.T) {
	const head = "A: x, y\nB: 1, 2\n"
	for text, word := range map[string]string{
		"# nothing":                             "no parameters",
		"A: x\na: y":                            "line 2: there are two",
		"A: ~x":                                 "only invalid",
		head + "stray words":                    "line 3",
		head + "{ A, B @ 2":                     "line 3: a sub-model",
		head + `IF [A] = "x" [B] = 1;`:          "needs THEN",
		head + "[A] = \"x\"\n[B] = 1;":          "line 4: a constraint has [B] where it needs a semicolon",
		head + `[A] = 1;`:                       "text in double quotes",
		head + `[B] = "1";`:                     "a number",
		head + `[A] = [B];`:                     "only one of them",
		head + `[A] IN {"x"`:                    "the file ends",
		head + strings.Repeat("(", 999) + "[A]": "nested",
		"A: " + strings.Repeat("x,", 2e5):       "100000 values",
	} {
		_, _, err := Read([]byte(text), "bad")
		testfiles.Refused(t, err, word)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(testfiles.Read(f, "testdata/printer.pict"))
	f.Add([]byte("A: 1, ~2.5\nB: 007, 1\nC: a, A\nIF IsNegative(A) THEN [A] < [B] ELSE NOT ([C] >= [C]);"))
	f.Fuzz(func(t *testing.T, text []byte) {
		p, _, err := Read(text, "model")
		if err != nil {
			return
		}
		for _, problem := range esg.Check(p.Graphs) {
			if problem.Code != "contradiction" && len(text) < 2000 {
				t.Errorf("%+v in %+v", problem, p.Graphs[0].Events[0])
			}
		}
	})
}
