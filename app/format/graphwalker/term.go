package graphwalker

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/expr-lang/expr"

	"eventour/app/internal/jsonfile"
)

// A kind is the type of a value. JavaScript has one type of number; a machine has two.
type kind uint8

const (
	integer kind = iota + 1
	float
	boolean
	text
)

func (k kind) numeric() bool { return k == integer || k == float }

func (k kind) String() string {
	return [...]string{integer: "a number", float: "a number", boolean: "true or false", text: "text"}[k]
}

// common returns the kind that holds the values of both, or 0.
func common(a, b kind) kind {
	if a == b || a.numeric() && b.numeric() {
		return max(a, b)
	}
	return 0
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

// A term is an expression of a machine. Its operator and operands are kept to compare guards.
type term struct {
	source string
	kind   kind
	binds  int
	op     string
	a, b   *term
}

// operand returns the term's source, in brackets unless it binds at least that tightly.
func (t *term) operand(binds int) string {
	if t.binds < binds {
		return "(" + t.source + ")"
	}
	return t.source
}

func infix(a *term, op string, b *term, binds int, k kind) *term {
	left := a.operand(binds)
	if binds == comparison {
		left = a.operand(binds + 1) // a machine would read a < b == c as a chain
	}
	return &term{left + " " + op + " " + b.operand(binds+1), k, binds, op, a, b}
}

func prefixed(op string, a *term) *term {
	return &term{source: op + a.operand(atom), kind: a.kind, binds: prefix, op: op, a: a}
}

func call(name string, k kind, args ...*term) *term {
	var sources []string
	for _, arg := range args {
		sources = append(sources, arg.source)
	}
	return &term{source: name + "(" + strings.Join(sources, ", ") + ")", kind: k, binds: atom}
}

func constant(source string, k kind) *term {
	if strings.HasPrefix(source, "-") {
		return &term{source: source, kind: k, binds: prefix}
	}
	return &term{source: source, kind: k, binds: atom}
}

func zero(k kind) *term {
	return constant([...]string{integer: "0", float: "0.0", boolean: "false", text: `""`}[k], k)
}

// quoted returns a string in the form that JSON and expressions share.
func quoted(s string) *term {
	source, _ := jsonfile.Compact(s) // a string always encodes
	return constant(string(source), text)
}

// maxExact is the size up to which JavaScript's numbers hold every integer.
const maxExact = 1 << 53

func number(x float64, k kind) (*term, error) {
	if !(math.Abs(x) <= maxExact) {
		return nil, fmt.Errorf("the number %v is too large to compute with exactly", x)
	}
	source := strconv.FormatFloat(x+0, 'f', -1, 64)
	if k == float && !strings.Contains(source, ".") {
		source += ".0"
	}
	return constant(source, k), nil
}

// value computes a term that reads no variable.
func (t *term) value() (*term, error) {
	v, err := expr.Eval(t.source, nil)
	switch v := v.(type) {
	case bool:
		return constant(strconv.FormatBool(v), boolean), nil
	case string:
		return quoted(v), nil
	case int:
		return number(float64(v), t.kind)
	case float64:
		return number(v, t.kind)
	}
	reason, _, _ := strings.Cut(fmt.Sprint(err), "\n")
	return nil, errors.New("it cannot be computed: " + reason)
}

// truth returns the condition that JavaScript takes a value for.
func (t *term) truth() *term {
	if t.kind == boolean {
		return t
	}
	return infix(t, "!=", zero(t.kind), comparison, boolean)
}
