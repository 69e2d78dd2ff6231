package data

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"eventour/xmachine/expr"
)

func signature(t *testing.T, constraint string, params ...Param) (s Signature) {
	var scope expr.Scope
	for _, p := range params {
		domain, mistakes := p.Domain()
		if mistakes != nil {
			t.Fatal(mistakes)
		}
		s.Params, scope.Params = append(s.Params, domain), append(scope.Params, domain.Name)
	}
	x, err := expr.Compile(constraint, scope, expr.Type{Kind: expr.Bool})
	if err != nil {
		t.Fatal(err)
	}
	s.Constraints = expr.Claim{Expr: x, Want: true}.Parts()
	return s
}

func TestRangesGetTheEndsThatAConstraintLeaves(t *testing.T) {
	s := signature(t, `from < to && (!week || to - from == 7)`,
		Param{Name: "from", Type: "int", Min: "1", Max: "1000", Invalid: []Literal{"0"}}, Param{Name: "to", Type: "int", Min: "1", Max: "1000"}, Param{Name: "week", Type: "bool"})
	rows, err := s.Cover(t.Context(), Coverage{Strength: 2})
	if err != nil {
		t.Fatal(err)
	}
	var covered []string
	for _, row := range rows.Rows {
		from, to, week := row[0].Int(), row[1].Int(), row[2].Bool()
		if from >= to || week && to-from != 7 {
			t.Errorf("%v breaks the constraint", row)
		}
		covered = append(covered, fmt.Sprint("from ", from, week), fmt.Sprint("to ", to, week), fmt.Sprint(from, to), fmt.Sprint("from ", from))
	}
	for _, want := range []string{"from 1 false", "from 1 true", "from 999 false", "to 2 false", "to 1000 false", "to 1000 true", "1 1000", "from 0"} {
		if !slices.Contains(covered, want) {
			t.Errorf("%s is not among %v", want, rows.Rows)
		}
	}
}

func TestContradictionsAreErrors(t *testing.T) {
	for _, p := range []Param{{Name: "a", Type: "int", Min: "0", Max: "1000000"}, {Name: "a", Type: "int", Values: []Literal{"1", "2"}}} {
		if _, err := signature(t, "2 * a == 7", p).Cover(t.Context(), Coverage{}); !errors.Is(err, ErrContradiction) {
			t.Errorf("%+v gives %v", p, err)
		}
	}
}

func TestFillLeavesOtherBraces(t *testing.T) {
	lookup := func(name string) (string, bool) { return "{a}!", name == "a" }
	if got := Fill(`{"x": {a}} {b} }{ {a`, lookup); got != `{"x": {a}!} {b} }{ {a` {
		t.Error(got)
	}
}
