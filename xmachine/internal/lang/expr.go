package lang

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"
)

// An Error is a mistake in an expression, or a fault while evaluating it.
type Error struct {
	// From and To bound the place in the source, in characters from 0; To is exclusive.
	From, To int
	Message  string
}

func (e *Error) Error() string { return fmt.Sprintf("at character %d: %s", e.From+1, e.Message) }

func errorAt(at file.Location, format string, args ...any) *Error {
	return &Error{at.From, max(at.To, at.From+1), fmt.Sprintf(format, args...)}
}

// A Name is a variable or a parameter.
type Name struct {
	Name string
	Type Type
}

// A Scope is all that an expression can reach.
type Scope struct{ Memory, Params []Name }

// An Env holds the values of a scope's names, in the same order. It serves one goroutine.
type Env struct {
	Memory, Args []Value
	fault        *Error
	work         int
}

// fail keeps the first fault. Evaluation carries on with no value, which every operation tolerates.
func (e *Env) fail(at file.Location, format string, args ...any) Value {
	if e.fault == nil {
		e.fault = errorAt(at, format, args...)
	}
	return Value{}
}

// spend charges for work on strings and lists, and reports whether it may go ahead.
func (e *Env) spend(at file.Location, work int) bool {
	if e.work += work; e.work > maxWork {
		e.fail(at, "the expression handles more than %d items or bytes in one step", maxWork)
	}
	return e.fault == nil
}

// An Expr is a compiled expression. It is immutable.
type Expr struct {
	Source string
	// Memory and Params are the indexes of the names that it reads.
	Memory, Params []int
	// Constants are the numbers written in it, which make good guesses for arguments.
	Constants []Value
	root      *node
}

// Type returns the type of the expression's value.
func (x *Expr) Type() Type { return x.root.typ }

// Eval computes the expression's value.
func (x *Expr) Eval(e *Env) (Value, *Error) {
	e.fault, e.work = nil, 0
	v := x.root.eval(e)
	return v, e.fault
}

// Compile checks an expression against a scope. Unless want is the zero Type, the value must fit it.
func Compile(source string, scope Scope, want Type) (*Expr, *Error) {
	tree, err := parse(source)
	if err != nil {
		return nil, err
	}
	c := compiler{scope: scope, expr: &Expr{Source: source}}
	root := c.compile(tree)
	if c.err != nil {
		return nil, c.err
	}
	if want.Kind != Unknown {
		if joined, ok := join(want, root.typ); !ok || joined != want && want != (Type{Kind: List}) {
			hint := ""
			if want.Kind == Int && root.typ.Kind == Float {
				hint = "; int(…) drops the fraction"
			}
			whole := file.Location{To: utf8.RuneCountInString(source)}
			return nil, errorAt(whole, "the value is of type %s, where %s is needed%s", root.typ, want, hint)
		}
		root = widen(tree, root, want)
	}
	c.expr.root = root
	return c.expr, nil
}

func parse(source string) (ast.Node, *Error) {
	length := utf8.RuneCountInString(source)
	if length > MaxLength {
		return nil, errorAt(file.Location{From: MaxLength, To: length},
			"the expression has %d characters, and the limit is %d; split it over several functions or variables", length, MaxLength)
	}
	if strings.TrimSpace(source) == "" {
		return nil, &Error{Message: "the expression is empty"}
	}
	tree, err := parser.Parse(source)
	if err == nil {
		return tree.Node, nil
	}
	syntax := &file.Error{Message: err.Error()}
	errors.As(err, &syntax)
	from := max(0, min(syntax.From, length-1))
	message := syntax.Message
	switch {
	case strings.HasSuffix(message, "token EOF"):
		message = "the expression ends too early"
	case strings.HasSuffix(message, `Operator("=")`):
		message = "= is not an operator; compare with =="
	case strings.HasPrefix(message, "unexpected token") && syntax.To > from:
		message = fmt.Sprintf("%s is not expected here", string([]rune(source)[from:min(syntax.To, length)]))
	}
	return nil, errorAt(file.Location{From: from, To: min(syntax.To, length)}, "%s", message)
}

// ValidName reports whether an expression can refer to something by this name.
func ValidName(name string) bool {
	tree, err := parse(name)
	id, ok := tree.(*ast.IdentifierNode)
	return err == nil && ok && id.Value == name
}
