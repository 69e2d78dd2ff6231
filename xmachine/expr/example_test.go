package expr_test

import (
	"fmt"

	"eventour/xmachine/expr"
)

var scope = expr.Scope{Memory: []expr.Name{{Name: "count", Type: expr.Type{Kind: expr.Int}}}}

func ExampleCompile() {
	x, _ := expr.Compile("count / 2", scope, expr.Type{})
	half, _ := x.Eval(&expr.Env{Memory: []expr.Value{expr.OfInt(5)}})
	fmt.Println(half, x.Type())
	// Output: 2.5 float
}

func ExampleRefute() {
	few, _ := expr.Compile("count < 3", scope, expr.Type{Kind: expr.Bool})
	many, _ := expr.Compile("count > 2", scope, expr.Type{Kind: expr.Bool})
	fmt.Println(expr.Refute([]expr.Claim{{Expr: few, Want: true}, {Expr: many, Want: true}}, nil, nil))
	// Output: true
}

func ExampleCanonical() {
	old := expr.Canonical("(n<3) and not done", map[string]string{"n": "count"})
	fmt.Println(old == expr.Canonical("count < 3 && !done", nil), old == expr.Canonical("count <= 3 && !done", nil))
	// Output: true false
}
