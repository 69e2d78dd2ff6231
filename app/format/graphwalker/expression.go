package graphwalker

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/tdewolff/parse/v2/js"

	"eventour/xmachine/expr"
)

func sourceOf(n js.INode) string {
	var source strings.Builder
	n.JS(&source)
	return source.String()
}

func unsupported(n js.INode) error {
	return fmt.Errorf("%.80s is not a comparison, logic, arithmetic or an assignment", sourceOf(n))
}

// condition translates an expression of which only the truth counts.
func (s *scope) condition(e js.IExpr) (*term, error) {
	switch e := e.(type) {
	case *js.GroupExpr:
		return s.condition(e.X)
	case *js.BinaryExpr:
		if e.Op == js.AndToken || e.Op == js.OrToken {
			return binary(e.Op.String(), e.X, e.Y, s.condition)
		}
	}
	t, err := s.expression(e)
	if err != nil {
		return nil, err
	}
	return t.truth(), nil
}

// expression translates JavaScript that has no side effect. Where JavaScript would convert a type on the quiet,
// other than to a condition or from a whole number to text, it fails.
func (s *scope) expression(e js.IExpr) (*term, error) {
	t, err := s.translate(e)
	if err == nil && len(t.source) > expr.MaxLength {
		return nil, fmt.Errorf("the expression comes to more than %d characters", expr.MaxLength)
	}
	return t, err
}

func (s *scope) translate(e js.IExpr) (*term, error) {
	if name, ok := s.nameOf(e); ok {
		return s.read(name)
	}
	switch e := e.(type) {
	case *js.GroupExpr:
		return s.translate(e.X)
	case *js.LiteralExpr:
		return literal(e)
	case *js.UnaryExpr:
		return s.unary(e)
	case *js.BinaryExpr:
		return binary(e.Op.String(), e.X, e.Y, s.expression)
	case *js.CondExpr:
		return s.conditional(e)
	case *js.CallExpr:
		return s.math(e)
	}
	return nil, unsupported(e)
}

func literal(e *js.LiteralExpr) (*term, error) {
	source := string(e.Data)
	switch e.TokenType {
	case js.TrueToken, js.FalseToken:
		return constant(source, expr.Bool), nil
	case js.StringToken:
		var s string
		asJSON := strings.NewReplacer(`\\`, `\\`, `\"`, `\"`, `\'`, `'`, `"`, `\"`, `\x`, `\u00`, "\t", `\t`)
		if json.Unmarshal([]byte(`"`+asJSON.Replace(source[1:len(source)-1])+`"`), &s) == nil {
			return quoted(s), nil
		}
	case js.IntegerToken, js.HexadecimalToken, js.OctalToken, js.BinaryToken, js.DecimalToken:
		if n, err := strconv.ParseInt(source, 0, 64); err == nil {
			return number(float64(n), expr.Int)
		} else if x, err := strconv.ParseFloat(source, 64); err == nil {
			return number(x, expr.Float)
		}
	}
	return nil, fmt.Errorf("%.80s is not a number, text, true or false that a machine can hold", source)
}

func (s *scope) unary(e *js.UnaryExpr) (*term, error) {
	if e.Op == js.NotToken {
		a, err := s.condition(e.X)
		if err != nil {
			return nil, err
		}
		return prefixed("!", a), nil
	}
	if e.Op != js.NegToken && e.Op != js.PosToken {
		return nil, unsupported(e)
	}
	a, err := s.expression(e.X)
	switch {
	case err != nil:
		return nil, err
	case !numeric(a.kind):
		return nil, fmt.Errorf("%s is applied to %s", e.Op, kindNames[a.kind])
	case e.Op == js.NegToken:
		return prefixed("-", a), nil
	}
	return a, nil
}

func binary(op string, x, y js.IExpr, translate func(js.IExpr) (*term, error)) (*term, error) {
	a, err := translate(x)
	if err != nil {
		return nil, err
	}
	b, err := translate(y)
	if err != nil {
		return nil, err
	}
	if op == "+" && a.kind == expr.String && b.kind == expr.Int {
		b = call("string", expr.String, b)
	} else if op == "+" && a.kind == expr.Int && b.kind == expr.String {
		a = call("string", expr.String, a)
	}
	k := common(a.kind, b.kind)
	var fits bool
	var binds int
	switch op {
	case "||":
		fits, binds = k == expr.Bool, disjunction
	case "&&":
		fits, binds = k == expr.Bool, conjunction
	case "==", "===", "!=", "!==":
		op, fits, binds, k = op[:2], k != expr.Unknown, comparison, expr.Bool
	case "<", "<=", ">", ">=":
		fits, binds, k = numeric(k) || k == expr.String, comparison, expr.Bool
	case "+", "-":
		fits, binds = numeric(k) || k == expr.String && op == "+", sum
	case "*":
		fits, binds = numeric(k), product
	case "/":
		fits, binds, k = numeric(k), product, expr.Float
	case "%":
		if fits, binds = k == expr.Int, product; k == expr.Float {
			return nil, errors.New("% is applied to a number that may have a fraction")
		}
	case "=":
		return nil, errors.New("= assigns inside an expression, where == may be meant")
	default:
		return nil, fmt.Errorf("a machine has no operator %s", op)
	}
	if !fits {
		return nil, fmt.Errorf("%s is applied to %s and %s", op, kindNames[a.kind], kindNames[b.kind])
	}
	return infix(a, op, b, binds, k), nil
}

func (s *scope) conditional(e *js.CondExpr) (*term, error) {
	test, errTest := s.condition(e.Cond)
	a, errA := s.expression(e.X)
	b, errB := s.expression(e.Y)
	for _, err := range []error{errTest, errA, errB} {
		if err != nil {
			return nil, err
		}
	}
	k := common(a.kind, b.kind)
	if k == expr.Unknown {
		return nil, fmt.Errorf("? chooses between %s and %s", kindNames[a.kind], kindNames[b.kind])
	}
	return &term{source: test.operand(disjunction) + " ? " + a.operand(disjunction) + " : " + b.operand(disjunction), kind: k, binds: choice}, nil
}

// math translates the functions of Math that a machine has too.
func (s *scope) math(e *js.CallExpr) (*term, error) {
	name, isMath := strings.CutPrefix(sourceOf(e.X), "Math.")
	if !isMath {
		return nil, unsupported(e)
	}
	var args []*term
	k := expr.Int
	for _, arg := range e.Args.List {
		a, err := s.expression(arg.Value)
		if err != nil {
			return nil, err
		} else if arg.Rest || !numeric(a.kind) {
			return nil, unsupported(e)
		}
		args, k = append(args, a), common(k, a.kind)
	}
	switch one := len(args) == 1; {
	case name == "abs" && one, (name == "min" || name == "max") && len(args) > 1:
		return call(name, k, args...), nil
	case (name == "floor" || name == "ceil") && one:
		return call(name, expr.Int, args...), nil
	case name == "trunc" && one:
		return call("int", expr.Int, args...), nil
	case name == "round" && one: // JavaScript rounds a half upwards, even below zero
		return call("floor", expr.Int, infix(args[0], "+", constant("0.5", expr.Float), sum, expr.Float)), nil
	}
	return nil, unsupported(e)
}
