package expr

import (
	"errors"
	"fmt"
	"slices"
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
	// Remedy is a sentence that says what to do, where there is more to say than the message.
	Remedy string
}

func (e *Error) Error() string { return fmt.Sprintf("at character %d: %s", e.From+1, e.Message) }

func errorAt(at file.Location, format string, args ...any) *Error {
	return &Error{From: at.From, To: max(at.To, at.From+1), Message: fmt.Sprintf(format, args...)}
}

func (e *Error) mend(remedy string) *Error {
	e.Remedy = remedy
	return e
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
	item         Value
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
	c := compiler{scope: scope}
	root := c.compile(tree)
	if c.err != nil {
		return nil, c.err
	}
	if want.Kind != Unknown {
		if joined, ok := join(want, root.typ); !ok || joined != want && want != (Type{Kind: List}) && want != (Type{Kind: Object}) && joined != ID {
			remedy := "A variable keeps the type of its initial value; change one of them."
			if want.Kind == Bool {
				remedy = "Write a condition, such as count > 0."
			} else if want.Kind == Int && root.typ.Kind == Float {
				remedy = "Drop the fraction with int(…), or make the variable a float by starting it at 0.0."
			}
			whole := file.Location{To: utf8.RuneCountInString(source)}
			return nil, errorAt(whole, "the value is of type %s, where %s is needed", root.typ, want).mend(remedy)
		}
		root = widen(tree, root, want)
	}
	return newExpr(source, root), nil
}

func newExpr(source string, root *node) *Expr {
	x := &Expr{Source: source, root: root}
	root.walk(func(n *node) {
		switch {
		case n.op == "variable" && !slices.Contains(x.Memory, n.slot):
			x.Memory = append(x.Memory, n.slot)
		case n.op == "parameter" && !slices.Contains(x.Params, n.slot):
			x.Params = append(x.Params, n.slot)
		case n.constant() && n.tree != nil && n.typ.numeric():
			x.Constants = append(x.Constants, n.eval(new(Env)))
		}
	})
	return x
}

func parse(source string) (ast.Node, *Error) {
	length := utf8.RuneCountInString(source)
	if length > MaxLength {
		return nil, errorAt(file.Location{From: MaxLength, To: length},
			"the expression has %d characters, and the limit is %d", length, MaxLength).mend("Split it over several functions or variables.")
	}
	if strings.TrimSpace(source) == "" {
		return nil, &Error{Message: "the expression is empty", Remedy: "Write the new value, or delete the update."}
	}
	tree, err := parser.Parse(source)
	if err == nil {
		return tree.Node, nil
	}
	syntax := &file.Error{Message: err.Error()}
	errors.As(err, &syntax)
	from := max(0, min(syntax.From, length-1))
	message, remedy := syntax.Message, ""
	switch {
	case strings.HasSuffix(message, "token EOF"):
		message, remedy = "the expression ends too early", "Add the missing value or closing bracket."
	case strings.HasSuffix(message, `Operator("=")`):
		message, remedy = "= is not an operator", "Compare with ==. An update is the new value alone, as in count + 1."
	case strings.HasPrefix(message, "unexpected token") && syntax.To > from:
		message = fmt.Sprintf("%s is not expected here", string([]rune(source)[from:min(syntax.To, length)]))
	}
	return nil, errorAt(file.Location{From: from, To: min(syntax.To, length)}, "%s", message).mend(remedy)
}
