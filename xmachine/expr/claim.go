package expr

import (
	"slices"

	"github.com/expr-lang/expr/ast"
)

// A Claim is a condition and the value it should have. Without a condition it stands for true.
type Claim struct {
	Expr *Expr
	Want bool
}

// Holds reports whether the condition has the wanted value, without a fault.
func (c Claim) Holds(e *Env) bool {
	if c.Expr == nil {
		return c.Want
	}
	v, fault := c.Expr.Eval(e)
	return fault == nil && v.Bool() == c.Want
}

// Parts splits a claim into those that must all hold for it to hold.
func (c Claim) Parts() []Claim {
	if c.Expr == nil {
		return []Claim{c}
	}
	var parts []Claim
	var split func(n *node, want bool)
	split = func(n *node, want bool) {
		switch {
		case n.op == "!":
			split(n.kids[0], !want)
		case n.op == "&&" && want, n.op == "||" && !want:
			split(n.kids[0], want)
			split(n.kids[1], want)
		default:
			parts = append(parts, Claim{newExpr(c.Expr.Source, n), want})
		}
	}
	split(c.Expr.root, c.Want)
	return parts
}

// Both is the condition a && b, where nil stands for true.
func Both(a, b *Expr) *Expr {
	if a == nil {
		return b
	} else if b == nil {
		return a
	}
	tree := &ast.BinaryNode{Operator: "&&", Left: a.root.tree, Right: b.root.tree}
	return newExpr("", logical(true, a.root, b.root).from(tree))
}

// Same is the condition a == b, or false where their types have no value in common.
func Same(a, b *Expr) *Expr {
	tree := &ast.BinaryNode{Operator: "==", Left: a.root.tree, Right: b.root.tree}
	if _, ok := join(a.Type(), b.Type()); !ok {
		return newExpr("", literal(OfBool(false)).from(tree))
	}
	return newExpr("", apply(tree, boolType, "==", a.root, b.root, func(_ *Env, x, y Value) Value { return OfBool(Equal(x, y)) }).from(tree))
}

// Differences lists the ways in which two expressions can have different values. Where they are alike but for one
// condition, that must differ too, which is easier to meet and to refute.
func Differences(a, b *Expr) [][]Claim {
	unlike := Claim{Expr: Same(a, b)}
	ways := [][]Claim{{unlike}}
	for x, y := a.root, b.root; ; {
		if x.typ.Kind == Bool && y.typ.Kind == Bool {
			ours, theirs := newExpr(a.Source, x), newExpr(b.Source, y)
			ways = [][]Claim{{{ours, true}, {theirs, false}, unlike}, {{ours, false}, {theirs, true}, unlike}}
		}
		kid, ok := onlyDifference(x, y)
		if !ok {
			return ways
		}
		x, y = x.kids[kid], y.kids[kid]
	}
}

// onlyDifference finds the one operand of a choice or a connective in which two nodes differ.
func onlyDifference(x, y *node) (kid int, ok bool) {
	if x.op != y.op || !slices.Contains([]string{"?", "&&", "||", "!"}, x.op) {
		return 0, false
	}
	for i := range x.kids {
		if x.kids[i].tree.String() == y.kids[i].tree.String() {
			continue
		} else if ok {
			return 0, false
		}
		kid, ok = i, true
	}
	return kid, ok
}

// Constant is the expression that always has the value v.
func Constant(v Value) *Expr {
	return newExpr(v.String(), literal(v).from(&ast.IdentifierNode{Value: v.String()}))
}

// Fails is the claim that evaluating x is a fault. Its distance is that of the nearest divisor from zero.
func (x *Expr) Fails() Claim {
	n := &node{typ: boolType, op: "fails", kids: []*node{x.root}, eval: func(e *Env) Value {
		_, fault := x.Eval(e)
		e.fault = nil
		return OfBool(fault != nil)
	}}
	x.root.walk(func(part *node) {
		if part.divides() {
			n.kids = append(n.kids, part.kids[1])
		}
	})
	return Claim{newExpr(x.Source, n.from(&ast.UnaryNode{Operator: "fails", Node: x.root.tree})), true}
}

func (n *node) divides() bool {
	return (n.op == "/" || n.op == "%") && (!n.kids[1].constant() || n.kids[1].eval(new(Env)).Float() == 0)
}

// Partial reports whether x can fail on small values: it divides by something that varies, or picks from a list or a map.
func (x *Expr) Partial() bool {
	partial := false
	x.root.walk(func(n *node) {
		partial = partial || !n.constant() && (n.picks() || n.divides())
	})
	return partial
}

func (n *node) picks() bool {
	return n.op == "[i]" || n.op == "[k]" || (n.op == "min" || n.op == "max") && len(n.kids) == 1
}

// Weight says how many steps on numbers cost about as much as what x does with objects and predicates.
func (x *Expr) Weight() (weight int) {
	x.root.walk(func(n *node) {
		if slices.Contains([]string{"{}", "put", "remove", "keys", "values", "predicate"}, n.op) {
			weight++
		}
	})
	return weight
}

// Multiplies reports whether x scales a variable or adds two, so that a few dozen repeats can make it overflow.
func (x *Expr) Multiplies() bool {
	found := false
	x.root.walk(func(n *node) {
		switch n.op {
		case "*", "**", "^":
			found = found || n.memory != 0
		case "+", "concat", "append":
			found = found || n.kids[0].memory != 0 && n.kids[1].memory != 0
		}
	})
	return found
}
