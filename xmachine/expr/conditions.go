package expr

import (
	"slices"

	"github.com/expr-lang/expr/ast"
)

// A Case is one way to exercise a condition: true, false, or with its two sides at or beside their boundary.
type Case struct {
	Claim
	// Text says it in words.
	Text string
	// Deciding are the claims under which the condition alone decides the whole expression.
	Deciding []Claim
}

// floatStep is how far from a boundary a float lies that is beside it, at most.
const floatStep = 0.01

// Cases returns the cases of every condition in an expression. The conditions are the bools that logic does not split
// further, wherever they stand, and the comparison that a min or a max of two numbers makes.
func (x *Expr) Cases() []Case {
	var cases []Case
	var visit func(n *node, deciding []Claim)
	visit = func(n *node, deciding []Claim) {
		given := func(other *node, want bool) []Claim {
			return append(slices.Clip(deciding), Claim{newExpr(x.Source, other), want})
		}
		switch {
		case n.constant() || n.op == "predicate":
		case n.op == "!":
			visit(n.kids[0], deciding)
		case n.op == "&&" || n.op == "||":
			visit(n.kids[0], given(n.kids[1], n.op == "&&"))
			visit(n.kids[1], given(n.kids[0], n.op == "&&"))
		case n.op == "?":
			visit(n.kids[0], deciding)
			visit(n.kids[1], given(n.kids[0], true))
			visit(n.kids[2], given(n.kids[0], false))
		default:
			for _, c := range n.cases() {
				c.Deciding = deciding
				cases = append(cases, c)
			}
			for _, kid := range n.kids {
				if kid.typ.Kind != Bool || kid.kids != nil {
					visit(kid, deciding)
				}
			}
		}
	}
	visit(x.root, nil)
	return cases
}

func (n *node) cases() []Case {
	chooses := (n.op == "min" || n.op == "max") && len(n.kids) == 2
	if n.typ.Kind != Bool && !chooses {
		return nil
	}
	var cases []Case
	text := n.tree.String()
	if !chooses {
		whole := newExpr("", n)
		cases = []Case{{Claim: Claim{whole, true}, Text: text + " true"}, {Claim: Claim{whole, false}, Text: text + " false"}}
		if relationOf(n.op) == 0 || !n.kids[0].typ.numeric() {
			return cases
		}
	}
	left, right := n.kids[0], n.kids[1]
	if left.constant() {
		left, right = right, left
	}
	for sign, where := range []string{" just below ", " at ", " just above "} {
		if sign == 0 && left.op == "%" && right.constant() && right.eval(new(Env)).Float() == 0 {
			// A remainder of -1 is no neighbour of 0, and needs a negative number.
			continue
		}
		cases = append(cases, Case{Claim: Claim{newExpr("", beside(left, right, int64(sign-1))), true},
			Text: left.tree.String() + where + right.tree.String() + " in " + text})
	}
	return cases
}

// beside is the condition that left is right, or next to it on the side that sign gives.
func beside(left, right *node, sign int64) *node {
	relate := func(op string, a, b *node) *node {
		tree, r := &ast.BinaryNode{Operator: op, Left: a.tree, Right: b.tree}, relationOf(op)
		return apply(tree, boolType, op, a, b, func(_ *Env, x, y Value) Value { return OfBool(r.holds(x, y)) }).from(tree)
	}
	shifted := func(by Value) *node {
		offset := literal(by).from(&ast.ConstantNode{Value: by.Float()})
		tree := &ast.BinaryNode{Operator: "+", Left: right.tree, Right: offset.tree}
		return new(compiler).arithmetic(tree, "+", right, offset).from(tree)
	}
	switch {
	case sign == 0:
		return relate("==", left, right)
	case left.typ.Kind != Float && right.typ.Kind != Float:
		return relate("==", left, shifted(OfInt(sign)))
	}
	// Half a step more allows for rounding, and an int is never nearer than 1.
	reach := 1.5 * floatStep
	if left.typ.Kind != Float {
		reach = 1
	}
	low, high := relate(">", left, right), relate("<=", left, shifted(OfFloat(reach)))
	if sign < 0 {
		low, high = relate(">=", left, shifted(OfFloat(-reach))), relate("<", left, right)
	}
	return logical(true, low, high).from(&ast.BinaryNode{Operator: "&&", Left: low.tree, Right: high.tree})
}
