package graphwalker

import (
	"errors"
	"fmt"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"

	"eventour/xmachine/expr"
)

// A scope translates the guard and actions of one edge, or the actions that set the memory up. Actions run in sequence,
// but a function's updates all read the old memory, so each variable that is read is replaced by its value so far.
type scope struct {
	memory *memory
	model  *model
	values map[*variable]*term
	// setup computes each value at once, since there is no earlier memory to read.
	setup bool
	// global says that the script being read runs among the global variables.
	global   bool
	failures []failure
}

// A failure is JavaScript that has no translation, with the reason.
type failure struct {
	source string
	err    error
}

func (s *scope) fail(source string, err error) {
	s.failures = append(s.failures, failure{strings.TrimSpace(source), err})
}

// marker returns a call that no machine can compile, so that the element stays a problem until it is rewritten.
func marker(failures []failure) *term {
	var sources []string
	for _, f := range failures {
		sources = append(sources, f.source)
	}
	return call("untranslated", expr.Bool, quoted(fmt.Sprintf("%.500s", strings.Join(sources, " "))))
}

// isGlobal reports whether GraphWalker runs a script among the global variables, where all its names then belong.
func isGlobal(script string) bool { return strings.Contains(script, "global.") }

// parse returns the statements of source that do something.
func (s *scope) parse(source string) []js.IStmt {
	s.global = isGlobal(source)
	if len(source) > 16*expr.MaxLength {
		s.fail(source, fmt.Errorf("it has more than %d characters", 16*expr.MaxLength))
		return nil
	}
	tree, err := js.Parse(parse.NewInputString(source), js.Options{})
	if syntax, ok := errors.AsType[*parse.Error](err); ok {
		err = errors.New(syntax.Message)
	}
	if err != nil {
		s.fail(source, fmt.Errorf("it is not valid JavaScript: %w", err))
		return nil
	}
	var statements []js.IStmt
	for _, statement := range tree.List {
		switch statement.(type) {
		case *js.EmptyStmt, *js.Comment:
		default:
			statements = append(statements, statement)
		}
	}
	return statements
}

// guard returns nil when there is none, or when it fails.
func (s *scope) guard(source string) *term {
	statements := s.parse(source)
	if len(statements) == 0 {
		return nil
	}
	only, ok := statements[0].(*js.ExprStmt)
	if !ok || len(statements) > 1 {
		s.fail(source, errors.New("a guard must be one condition"))
		return nil
	}
	t, err := s.condition(only.Value)
	if err != nil {
		s.fail(source, err)
	}
	return t
}

func (s *scope) run(actions []string) {
	for _, source := range actions {
		for _, statement := range s.parse(source) {
			if err := s.statement(statement); err != nil {
				s.fail(sourceOf(statement), err)
			}
		}
	}
}

func (s *scope) statement(statement js.IStmt) error {
	switch statement := statement.(type) {
	case *js.ExprStmt:
		_, err := s.effect(statement.Value)
		return err
	case *js.VarDecl:
		for _, declared := range statement.List {
			name, ok := declared.Binding.(*js.Var)
			if !ok {
				return unsupported(statement)
			}
			if declared.Default != nil {
				if _, err := s.effect(&js.BinaryExpr{Op: js.EqToken, X: name, Y: declared.Default}); err != nil {
					return err
				}
			}
		}
		return nil
	}
	return unsupported(statement)
}

// effect runs an expression that assigns. It returns the value assigned last, for a = b = 0.
func (s *scope) effect(e js.IExpr) (t *term, err error) {
	var target js.IExpr
	switch e := e.(type) {
	case *js.CommaExpr:
		for _, part := range e.List {
			if t, err = s.effect(part); err != nil {
				break
			}
		}
		return t, err
	case *js.UnaryExpr:
		switch e.Op {
		case js.PreIncrToken, js.PostIncrToken, js.PreDecrToken, js.PostDecrToken:
			target = e.X
			if t, err = binary(e.Op.String()[:1], e.X, &js.LiteralExpr{TokenType: js.IntegerToken, Data: []byte("1")}, s.expression); err == nil && t.kind == expr.String {
				err = fmt.Errorf("%s is applied to text", e.Op)
			}
		}
	case *js.BinaryExpr:
		switch e.Op {
		case js.AddEqToken, js.SubEqToken, js.MulEqToken, js.DivEqToken, js.ModEqToken:
			target = e.X
			t, err = s.expression(&js.BinaryExpr{Op: plainOperator(e.Op), X: e.X, Y: e.Y})
		case js.EqToken:
			target = e.X
			if inner, ok := e.Y.(*js.BinaryExpr); ok && inner.Op == js.EqToken {
				t, err = s.effect(inner)
			} else {
				t, err = s.expression(e.Y)
			}
		}
	}
	name, ok := s.nameOf(target)
	if !ok {
		return nil, fmt.Errorf("%.80s does not assign to a variable", sourceOf(e))
	} else if err != nil {
		return nil, err
	}
	return t, s.assign(name, t)
}

func plainOperator(assigning js.TokenType) js.TokenType {
	return map[js.TokenType]js.TokenType{js.AddEqToken: js.AddToken, js.SubEqToken: js.SubToken,
		js.MulEqToken: js.MulToken, js.DivEqToken: js.DivToken, js.ModEqToken: js.ModToken}[assigning]
}

// nameOf recognises x, which belongs to the model unless the script is global, and global.x, which all models share.
func (s *scope) nameOf(e js.IExpr) (name, bool) {
	switch e := e.(type) {
	case *js.Var:
		if s.global {
			return name{nil, string(e.Data)}, true
		}
		return name{s.model, string(e.Data)}, true
	case *js.DotExpr:
		if owner, ok := e.X.(*js.Var); ok && string(owner.Data) == "global" {
			return name{nil, sourceOf(e.Y)}, true
		}
	}
	return name{}, false
}

func (s *scope) read(n name) (*term, error) {
	v := s.memory.byName[n]
	switch {
	case s.values[v] != nil:
		return s.values[v], nil
	case v == nil && s.global:
		return nil, fmt.Errorf("a script with global. in it sees only the global variables, and no action sets global.%s", n.text)
	case s.setup:
		return nil, fmt.Errorf("%s has no value yet", n.text)
	case v == nil:
		return nil, fmt.Errorf("no action of this model gives %s a number, text, true or false", n.text)
	}
	return &term{source: v.name, kind: v.kind, binds: atom}, nil
}

func (s *scope) assign(n name, t *term) (err error) {
	if s.setup {
		if t, err = t.value(); err != nil {
			return err
		}
	}
	v, err := s.memory.hold(n, t.kind)
	if err == nil {
		s.values[v] = t
	}
	return err
}
