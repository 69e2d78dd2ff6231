package typed_test

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"eventour/app/typed"
	"eventour/xmachine/data"
	"eventour/xmachine/expr"
)

func pasted(t rapid.TB, text string) ([]data.Param, error) {
	block, err := typed.Block(text)
	if err != nil {
		t.Fatal(err)
	}
	return typed.FillParams(nil, 0, 0, block)
}

func TestAColumnsValuesDecideItsType(t *testing.T) {
	for text, want := range map[string]string{
		"n\n1\n 2 \n\n2\n!-1":          `{"name":"n","type":"int","values":[1,2],"invalid":[-1]}`,
		"Unit price\r\n1,5\r\n2\r\n":   `{"name":"unit_price","type":"float","values":[1.5,2]}`,
		"age\n18..65\n!17":             `{"name":"age","type":"int","min":18,"max":65,"invalid":[17]}`,
		"age\n0 to 17\n18 to 65":       `{"name":"age","type":"string","values":["0 to 17","18 to 65"]}`,
		"postcode\n01067\n10115":       `{"name":"postcode","type":"string","values":["01067","10115"]}`,
		"card\n4111111111111111":       `{"name":"card","type":"string","values":["4111111111111111"]}`,
		"phone\n555-1234":              `{"name":"phone","type":"string","values":["555-1234"]}`,
		"pin\n1234\n!abc\n!":           `{"name":"pin","type":"string","values":["1234"],"invalid":["abc",""]}`,
		"in\n\"two\nlines\"\n5\" disk": `{"name":"the_in","type":"string","values":["two\nlines","5\" disk"]}`,
	} {
		params, err := pasted(t, text)
		if err != nil {
			t.Fatal(err)
		}
		if got, _ := json.Marshal(params[0]); string(got) != want {
			t.Errorf("%q gives %s", text, got)
		}
	}
	for _, text := range []string{"age\n1 to 5\n!many", "a\t\n1\t2"} {
		if params, err := pasted(t, text); err == nil {
			t.Errorf("%q gives %v", text, params)
		}
	}
	if _, err := typed.Block(strings.Repeat("a\t", 20_001)); err == nil {
		t.Error("there is no limit")
	}
}

func TestTextsSurviveCopyingAndPasting(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		word := rapid.SampledFrom([]string{"", " ", "1", "true", " to ", "!", `"`, "a", "\t", "\n", ",", "é", `\`})
		text := rapid.Map(rapid.SliceOfN(word, 0, 3), func(words []string) data.Literal {
			encoded, _ := json.Marshal(strings.Join(words, ""))
			return data.Literal(encoded)
		})
		values := rapid.SliceOfNDistinct(text, 2, 4, rapid.ID).Draw(t, "values")
		p := data.Param{Name: "p", Type: "string", Values: values[1:], Invalid: values[:1]}
		var block [][]string
		for _, cell := range typed.Column(p) {
			block = append(block, []string{cell})
		}
		if got, err := pasted(t, typed.BlockText(block)); err != nil || !reflect.DeepEqual(got[0], p) {
			t.Fatalf("%q gives %+v, %v", block, got, err)
		}
	})
}

var terms = typed.TermsOf([]data.Param{{Name: "card", Type: "string", Values: []data.Literal{`"Visa"`, `"Amex"`}}},
	[]data.Variable{{Name: "total", Initial: "0"}, {Name: "signed_in", Initial: "false"}}).WithValid()

func TestCompletion(t *testing.T) {
	for text, want := range map[string][]string{
		"T": {"total", "true"}, "card != ": {`"Visa"`, `"Amex"`}, `card == "a`: {`"Amex"`}, "signed_in == f": {"false"}, "1 < to": {"total"},
		"total": nil, `card == "Visa"`: nil, `card contains "to`: nil, "total > 1": nil, "signed_in == true": nil, "": nil,
	} {
		if _, got := terms.Complete(text); !slices.Equal(got, want) {
			t.Errorf("%q offers %q", text, got)
		}
	}
}

func TestLabelsBecomeGuards(t *testing.T) {
	for _, c := range [][3]string{
		{"[Total ≥ 100]", "", "total >= 100"}, {"total = 5 AND signed_in", "", "total == 5 and signed_in"}, {"visa", "", `card == "Visa"`},
		{"Yes", "Signed in?", "signed_in"}, {"no", "Signed in?", "not signed_in"}, {"No", "Total > 100?", "not (total > 100)"},
		{"not signed in", "", "not signed_in"}, {"invalid", "", "not valid"}, {"!signed_in", "", "!signed_in"}, {"age < 18", "", "age < 18"},
		{"Signed in? No; Card? Amex", "", `not signed_in and card == "Amex"`}, {"Signed in? Yes; In stock? No", "", ""},
		{"customers only", "", ""}, {"yes", "In stock?", ""}, {"retry", "", ""}, {"total", "", ""}, {"yes", "", ""},
	} {
		if got := terms.Guard(c[0], c[1]); got != c[2] {
			t.Errorf("%q after %q gives %q", c[0], c[1], got)
		}
	}
}

func TestJoinedConditionsKeepTheirMeaning(t *testing.T) {
	scope := expr.Scope{Memory: []expr.Name{{Name: "a", Type: expr.Type{Kind: expr.Bool}}, {Name: "b", Type: expr.Type{Kind: expr.Bool}}}}
	conditions := []string{"a", "not a", "a or b", "a && b", "a ? b : not b", "a == b", "not a || b"}
	for bits := range 4 {
		holds := func(source string) bool {
			compiled, err := expr.Compile(source, scope, expr.Type{})
			if err != nil {
				t.Fatal(source, err)
			}
			value, _ := compiled.Eval(&expr.Env{Memory: []expr.Value{expr.OfBool(bits&1 > 0), expr.OfBool(bits&2 > 0)}})
			return value.Bool()
		}
		for _, x := range conditions {
			for _, y := range conditions {
				if holds(typed.Joined("and", x, "", y)) != (holds(x) && holds(y)) || holds(typed.Joined("or", x, y)) != (holds(x) || holds(y)) {
					t.Errorf("%s and %s are joined wrongly", x, y)
				}
			}
		}
	}
}

func TestAnIDStaysOneWhenItsCellsAreEdited(t *testing.T) {
	params, err := typed.FillParams([]data.Param{{Name: "order", Type: "id", Of: "order"}}, 1, 0, [][]string{{"404"}})
	if err != nil || !params[0].IsID() || params[0].Of != "order" || len(params[0].Values) != 1 || params[0].Values[0] != `"404"` {
		t.Errorf("got %+v, %v", params, err)
	}
}
