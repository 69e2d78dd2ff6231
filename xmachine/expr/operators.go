package expr

import (
	"cmp"
	"math"
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
)

// A relation is the set of outcomes of a three-way comparison for which an operator holds.
type relation uint8

const (
	less relation = 1 << iota
	equal
	greater
	anyRelation = less | equal | greater
)

func relationOf(op string) relation {
	switch op {
	case "<":
		return less
	case "<=":
		return less | equal
	case "==":
		return equal
	case "!=":
		return less | greater
	case ">=":
		return greater | equal
	case ">":
		return greater
	}
	return 0
}

// mirror returns the relation that holds with the operands swapped.
func (r relation) mirror() relation { return r&equal | r&less<<2 | r&greater>>2 }

// Compare orders two numbers or two strings. Other values that differ count as greater.
func Compare(a, b Value) int {
	switch {
	case a.kind == Float || b.kind == Float:
		return cmp.Compare(a.Float(), b.Float())
	case a.kind == String:
		return strings.Compare(a.text(), b.text())
	case a.kind >= List && !Equal(a, b):
		return 1
	}
	return cmp.Compare(a.bits, b.bits)
}

func (r relation) holds(a, b Value) bool { return r&(1<<(Compare(a, b)+1)) != 0 }

// apply builds the node of an operation that evaluates both operands, and charges for their size.
func apply(t ast.Node, typ Type, op string, a, b *node, do func(e *Env, x, y Value) Value) *node {
	at := t.Location()
	return &node{typ: typ, op: op, kids: []*node{a, b}, eval: func(e *Env) Value {
		x, y := a.eval(e), b.eval(e)
		if !e.spend(at, x.Size()+y.Size()) {
			return Value{}
		}
		return do(e, x, y)
	}}
}

func (c *compiler) unary(t *ast.UnaryNode) *node {
	a := c.compile(t.Node)
	switch negation := t.Operator == "!" || t.Operator == "not"; {
	case negation && a.typ.is(Bool):
		return &node{typ: boolType, op: "!", kids: []*node{a}, eval: func(e *Env) Value { return OfBool(!a.eval(e).Bool()) }}
	case !negation && a.typ.numeric():
		return c.arithmetic(t, t.Operator, literal(OfInt(0)), a)
	}
	return c.fail(t, "%s cannot be applied to %s", t.Operator, a.typ)
}

func (c *compiler) binary(t *ast.BinaryNode) *node {
	if t.Operator == "in" {
		return c.membership(t)
	}
	a, b := c.compile(t.Left), c.compile(t.Right)
	common, alike := join(a.typ, b.typ)
	switch op := t.Operator; op {
	case "&&", "and", "||", "or":
		if alike && common.is(Bool) {
			return logical(op == "&&" || op == "and", a, b)
		}
	case "==", "!=", "<", "<=", ">", ">=":
		r := relationOf(op)
		if alike && (op == "==" || op == "!=" || common.numeric() || common.text()) {
			return apply(t, boolType, op, a, b, func(_ *Env, x, y Value) Value { return OfBool(r.holds(x, y)) })
		}
	case "+", "-", "*", "/", "%", "**", "^":
		if op == "+" && alike && (common.text() || common.Kind == List) {
			return concatenate(t, common, a, b)
		}
		if alike && common.numeric() && (op != "%" || common.is(Int)) {
			return c.arithmetic(t, op, a, b)
		}
	case "contains", "startsWith", "endsWith":
		test := map[string]func(s, part string) bool{
			"contains": strings.Contains, "startsWith": strings.HasPrefix, "endsWith": strings.HasSuffix}[op]
		if alike && common.is(String) && !common.id {
			return apply(t, boolType, op, a, b, func(_ *Env, x, y Value) Value { return OfBool(test(x.text(), y.text())) })
		}
	case "..":
		if alike && common.is(Int) {
			return span(t, a, b)
		}
	default:
		return c.fail(t, "the operator %s cannot be used in a model's expressions", op)
	}
	return c.fail(t, "%s cannot be applied to %s and %s", t.Operator, a.typ, b.typ)
}

func logical(and bool, a, b *node) *node {
	op := "||"
	if and {
		op = "&&"
	}
	return &node{typ: boolType, op: op, kids: []*node{a, b}, eval: func(e *Env) Value {
		if v := a.eval(e); v.Bool() != and {
			return v
		}
		return b.eval(e)
	}}
}

func (c *compiler) conditional(t *ast.ConditionalNode) *node {
	test, a, b := c.compile(t.Cond), c.compile(t.Exp1), c.compile(t.Exp2)
	if !test.typ.is(Bool) {
		return c.fail(t.Cond, "the condition is of type %s, where bool is needed", test.typ)
	}
	common, ok := join(a.typ, b.typ)
	if !ok {
		return c.fail(t.Exp2, "one branch is of type %s and the other of type %s", a.typ, b.typ)
	}
	a, b = widen(t, a, common), widen(t, b, common)
	return &node{typ: common, op: "?", kids: []*node{test, a, b}, eval: func(e *Env) Value {
		if test.eval(e).Bool() {
			return a.eval(e)
		}
		return b.eval(e)
	}}
}

func (c *compiler) arithmetic(t ast.Node, op string, a, b *node) *node {
	at := t.Location()
	if common, _ := join(a.typ, b.typ); common.Kind == Float || op == "/" || op == "**" || op == "^" {
		return apply(t, floatType, op, a, b, func(e *Env, x, y Value) Value { return e.floats(at, op, x.Float(), y.Float()) })
	}
	return apply(t, intType, op, a, b, func(e *Env, x, y Value) Value { return e.ints(at, op[0], x.bits, y.bits) })
}

func (e *Env) ints(at file.Location, op byte, x, y int64) Value {
	var z int64
	var overflow bool
	switch op {
	case '+':
		z = x + y
		overflow = (z > x) != (y > 0)
	case '-':
		z = x - y
		overflow = (z < x) != (y > 0)
	case '*':
		z = x * y
		overflow = x != 0 && (z/x != y || x == -1 && y == math.MinInt64)
	default:
		if y == 0 {
			return e.fail(at, "division by zero")
		}
		z = x % y
	}
	if overflow {
		return e.fail(at, "overflow: %d %c %d does not fit in an int", x, op, y)
	}
	return OfInt(z)
}

func (e *Env) floats(at file.Location, op string, x, y float64) Value {
	var z float64
	switch op {
	case "+":
		z = x + y
	case "-":
		z = x - y
	case "*":
		z = x * y
	case "/":
		if y == 0 {
			return e.fail(at, "division by zero")
		}
		z = x / y
	default:
		z = math.Pow(x, y)
	}
	if math.IsInf(z, 0) || math.IsNaN(z) {
		return e.fail(at, "overflow: %g %s %g does not fit in a float", x, op, y)
	}
	return OfFloat(z)
}
