package typed

import (
	"encoding/json"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"eventour/xmachine"
)

func TestValuesAsPeopleTypeThem(t *testing.T) {
	for _, c := range [][3]string{
		{" 5 ", "", "5"}, {"+007", "", "7"}, {"0", "int", "0"}, {"-.5", "", "-0.5"}, {"2,5", "", "2.5"}, {"3.", "", "3.0"}, {"1e3", "", "1e3"},
		{"TRUE", "", "true"}, {"eur", "", `"eur"`}, {"e5", "", `"e5"`}, {"'a b'", "", `"a b"`}, {"“a”", "", `"a"`}, {"5", "string", `"5"`},
		{"[]", "", "[]"}, {`[a, "b,c"]`, "", `["a","b,c"]`}, {"[1,5; 2]", "", "[1.5,2]"}, {"0,125", "", "0.125"},
		{"1,000", "int", "two ways"}, {"1 000", "", "not a number"}, {"ten", "int", "not a number"}, {"yes", "bool", "neither"},
		{`"a`, "", "End the text"}, {"[1", "", "End the list"}, {"[[1, 2], []]", "", "[[1,2],[]]"}, {"{}", "", "{}"}, {`{tea: 3, "a:b": [x, y]}`, "", `{"tea":3,"a:b":["x","y"]}`},
		{"{a 1}", "", "name: value"}, {"{a: 1", "", "End the record"}, {"<order 1>", "id", `"<order 1>"`}, {"", "", "Type a value"},
	} {
		if got, err := Value(c[0], c[1]); err == nil && string(got) != c[2] || err != nil && (!strings.Contains(err.Error(), c[2]) || json.Valid([]byte(c[2]))) {
			t.Errorf("%q gives %s, %v; want %s", c[0], got, err, c[2])
		}
	}
}

func TestWhatIsReadCanBeSavedAndReadAgain(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOfN(rapid.RuneFrom([]rune(`01e.,;-+[]"“'\ aé`)), 0, 8, -1).Draw(t, "text")
		value, err := Value(text, rapid.SampledFrom([]string{"", "int", "string"}).Draw(t, "kind"))
		if again, _ := Value(string(value), ""); err == nil && (!json.Valid([]byte(value)) || again != value) {
			t.Fatalf("%s gives %s, and that %s", text, value, again)
		}
	})
}

func TestCalls(t *testing.T) {
	m := &xmachine.Machine{Inputs: []xmachine.Input{{Name: "SYN"}, {Name: "SYN(V,0)"}, {Name: "syn"}, {Name: "pay", Params: []xmachine.Param{
		{Name: "sum", Type: "int", Min: "1", Max: "9"}, {Name: "coin", Type: "string", Values: []xmachine.Literal{`"a"`}}}}}}
	const pay = `pay(coin="a", sum=5)`
	for text, want := range map[string]string{
		pay: pay, "PAY 5, a": pay, "pay (Sum = 5; 'a')": pay, "SYN(V,0)": "SYN(V,0)", "syn": "syn", "SYN()": "SYN",
		"pay": `Write it as in pay(coin="a", sum=1).`, "pay(5, sum=5)": "sum is given twice.", "pay(x=1, y=2)": "pay has no parameter x.", "payment": "The machine has no input",
	} {
		if call, err := Call(m, text); err == nil && call.String() != want || err != nil && !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s gives %v, %v; want %s", text, call, err, want)
		}
	}
}

func TestABriefCallReadsBack(t *testing.T) {
	m := &xmachine.Machine{Inputs: []xmachine.Input{{Name: "stop"}, {Name: "say", Params: []xmachine.Param{{Name: "word", Type: "string"}}},
		{Name: "move", Params: []xmachine.Param{{Name: "y", Type: "int"}, {Name: "x", Type: "int"}}}}}
	for whole, want := range map[string]string{"stop": "stop", `say(word="a=b, c")`: `say("a=b, c")`, "move(x=1, y=2)": "move(x=1, y=2)"} {
		call, _ := Call(m, whole)
		if again, err := Call(m, Brief(call)); Brief(call) != want || err != nil || again.String() != whole {
			t.Errorf("%s is written %s, and read as %s, %v", whole, Brief(call), again, err)
		}
	}
}
