package graphwalker

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"eventour/xmachine/expr"
)

// kindNames are the types as JavaScript has them, with one type of number where a machine has two.
var kindNames = [...]string{expr.Int: "a number", expr.Float: "a number", expr.Bool: "true or false", expr.String: "text"}

func numeric(k expr.Kind) bool { return k == expr.Int || k == expr.Float }

// common returns the kind that holds the values of both, or [expr.Unknown].
func common(a, b expr.Kind) expr.Kind {
	switch {
	case a == b:
		return a
	case numeric(a) && numeric(b):
		return expr.Float
	}
	return expr.Unknown
}

// How tightly each form of expression binds.
const (
	choice = iota
	disjunction
	conjunction
	comparison
	sum
	product
	prefix
	atom
)

// A term is the source of a machine's expression.
type term struct {
	source string
	kind   expr.Kind
	binds  int
}

// operand returns the term's source, in brackets unless it binds at least that tightly.
func (t *term) operand(binds int) string {
	if t.binds < binds {
		return "(" + t.source + ")"
	}
	return t.source
}

func infix(a *term, op string, b *term, binds int, k expr.Kind) *term {
	left := a.operand(binds)
	if binds == comparison {
		left = a.operand(binds + 1) // a machine would read a < b == c as a chain
	}
	return &term{left + " " + op + " " + b.operand(binds+1), k, binds}
}

func prefixed(op string, a *term) *term {
	return &term{source: op + a.operand(atom), kind: a.kind, binds: prefix}
}

func call(name string, k expr.Kind, args ...*term) *term {
	var sources []string
	for _, arg := range args {
		sources = append(sources, arg.source)
	}
	return &term{source: name + "(" + strings.Join(sources, ", ") + ")", kind: k, binds: atom}
}

func constant(source string, k expr.Kind) *term {
	if strings.HasPrefix(source, "-") {
		return &term{source: source, kind: k, binds: prefix}
	}
	return &term{source: source, kind: k, binds: atom}
}

func zero(k expr.Kind) *term {
	return constant([...]string{expr.Int: "0", expr.Float: "0.0", expr.Bool: "false", expr.String: `""`}[k], k)
}

func quoted(s string) *term { return constant(expr.OfString(s).String(), expr.String) }

// maxExact is the size up to which JavaScript's numbers hold every integer.
const maxExact = 1 << 53

func number(x float64, k expr.Kind) (*term, error) {
	if !(math.Abs(x) <= maxExact) {
		return nil, fmt.Errorf("the number %v is too large to compute with exactly", x)
	}
	if k == expr.Int {
		return constant(expr.OfInt(int64(x)).String(), k), nil
	}
	return constant(expr.OfFloat(x).String(), k), nil
}

// value computes a term that reads no variable.
func (t *term) value() (*term, error) {
	x, fault := expr.Compile(t.source, expr.Scope{}, expr.Type{Kind: t.kind})
	if fault != nil {
		return nil, errors.New("it cannot be computed: " + fault.Message)
	}
	v, _ := x.Eval(new(expr.Env)) // Compiling has computed the constant.
	if numeric(t.kind) {
		return number(v.Float(), t.kind)
	}
	return constant(v.String(), t.kind), nil
}

// truth returns the condition that JavaScript takes a value for.
func (t *term) truth() *term {
	if t.kind == expr.Bool {
		return t
	}
	return infix(t, "!=", zero(t.kind), comparison, expr.Bool)
}
