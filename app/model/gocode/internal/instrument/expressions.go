package instrument

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"eventour/app/model/gocode/internal/probe"
)

// A formula is a boolean expression over conditions. op is &&, || or !, or else it is the condition at a point.
// A nil formula is a constant, or of a named type.
type formula struct {
	op    token.Token
	x, y  *formula
	point int
	expr  ast.Expr
}

var (
	shifted   = map[token.Token]token.Token{token.LSS: token.LEQ, token.LEQ: token.LSS, token.GTR: token.GEQ, token.GEQ: token.GTR}
	connected = map[token.Token]token.Token{token.LAND: token.LOR, token.LOR: token.LAND}
	// matchers are the functions of packages strings and bytes that have a distance.
	matchers = []string{"HasPrefix", "HasSuffix", "Contains", "Equal", "EqualFold"}
)

func isComparison(op token.Token) bool { return op.Precedence() == token.EQL.Precedence() }

// expression rewrites e, or returns true if only what is beneath it may need that.
func (r *rewriter) expression(e ast.Expr) bool {
	if known := r.info.Types[e]; known.Value != nil || known.IsType() {
		return false
	}
	switch e := e.(type) {
	case *ast.CallExpr:
		r.noteCall(e)
	case *ast.BinaryExpr:
		if (isComparison(e.Op) || connected[e.Op] != 0) && r.isBool(e) {
			r.condition(e)
			return false
		}
		return !r.arithmetic(e)
	}
	return true
}

func (r *rewriter) isBool(e ast.Expr) bool {
	t, ok := types.Unalias(r.info.TypeOf(e)).(*types.Basic)
	return ok && t.Info()&types.IsBoolean != 0
}

// condition rewrites an expression that decides something.
func (r *rewriter) condition(e ast.Expr) *formula {
	if r.info.Types[e].Value != nil || !r.isBool(e) {
		r.visit(e)
		return nil
	}
	switch e := e.(type) {
	case *ast.ParenExpr:
		r.formulas[e] = r.condition(e.X)
		return r.formulas[e]
	case *ast.UnaryExpr:
		if e.Op == token.NOT {
			r.formulas[e] = &formula{op: e.Op, x: r.condition(e.X)}
			return r.formulas[e]
		}
	case *ast.BinaryExpr:
		if connected[e.Op] != 0 {
			return r.connective(e)
		}
	}
	r.simpleCondition(e)
	return r.formulas[e]
}

// connective makes && and || switchable by De Morgan's law, which keeps each operand in one place and still cuts short.
func (r *rewriter) connective(e *ast.BinaryExpr) *formula {
	point := r.newPoint(e.OpPos, r.text(e))
	r.pointAt[e] = point
	r.addMutant(probe.Altered(point), point, "logical operator", fmt.Sprintf("%s for %s", connected[e.Op], e.Op))
	flip := fmt.Sprintf(") != %s.On(%d)", alias, point)
	f := &formula{op: e.Op, expr: e}
	r.insert(e.Pos(), "(((")
	f.x = r.condition(e.X)
	r.insert(e.X.End(), "%s", flip)
	r.insert(e.Y.Pos(), "(")
	f.y = r.condition(e.Y)
	r.insert(e.End(), "%s%s)", flip, flip)
	r.formulas[e] = f
	return f
}

func (r *rewriter) newCondition(e ast.Expr, text string) int {
	point := r.newPoint(e.Pos(), text)
	r.Points[point].Condition, r.formulas[e] = true, &formula{point: point, expr: e}
	r.f.Branches = append(r.f.Branches, Branch{point, true}, Branch{point, false})
	r.f.Mutants = append(r.f.Mutants, Mutant{probe.Altered(point), point, "condition negated", r.Program.Place(e.Pos()) + ": " + text + " negated"})
	return point
}

func (r *rewriter) simpleCondition(e ast.Expr) {
	point := r.newCondition(e, r.text(e))
	var flag types.Object
	switch e := e.(type) {
	case *ast.BinaryExpr:
		if comparer := r.comparer(e.X, e.Y); comparer != "" {
			if shifted[e.Op] != 0 {
				r.addMutant(probe.Shifted(point), point, "boundary moved", fmt.Sprintf("%s for %s", shifted[e.Op], e.Op))
				r.f.Comparisons = append(r.f.Comparisons, point)
			}
			r.asCall(e, fmt.Sprintf("%s(%d, %q", comparer, point, e.Op))
			return
		}
	case *ast.CallExpr:
		flag = typeutil.Callee(r.info, e)
		if f, ok := flag.(*types.Func); ok && isMatcher(f) && len(e.Args) == 2 && r.isPlainText(e.Args[0]) && r.isPlainText(e.Args[1]) {
			r.insert(e.Pos(), "%s.Match(%d, %q, ", alias, point, f.Name())
			r.edits = append(r.edits, edit{e.Lparen, 1, ", "})
			r.visit(e.Args[0])
			r.visit(e.Args[1])
			return
		}
		r.noteCall(e)
	case *ast.Ident:
		flag = r.info.Uses[e]
	}
	if flag != nil {
		r.flags[point] = flag
	}
	r.insert(e.Pos(), "%s.Bool(%d, ", alias, point)
	children(e, r.visit)
	r.insert(e.End(), ")")
}

func children(parent ast.Node, visit func(ast.Node)) {
	ast.Inspect(parent, func(n ast.Node) bool {
		if n != parent && n != nil {
			visit(n)
		}
		return n == parent
	})
}

func isMatcher(f *types.Func) bool {
	return f.Pkg() != nil && (f.Pkg().Path() == "strings" || f.Pkg().Path() == "bytes") && f.Signature().Recv() == nil && slices.Contains(matchers, f.Name())
}

func (r *rewriter) isPlainText(e ast.Expr) bool {
	t := r.info.TypeOf(e)
	return t != nil && (types.Identical(types.Default(t), types.Typ[types.String]) || types.Identical(t, types.NewSlice(types.Typ[types.Byte])))
}

// asCall makes the operands of e the last arguments of a call of the probe, which begins with start.
func (r *rewriter) asCall(e *ast.BinaryExpr, start string) {
	r.insert(e.Pos(), "%s.%s, ", alias, start)
	r.visit(e.X)
	r.edits = append(r.edits, edit{e.OpPos, len(e.Op.String()), ","})
	r.visit(e.Y)
	r.insert(e.End(), ")")
}

// operands returns the basic type that x and y share, or nil. It is also nil where a generic function would infer another.
func (r *rewriter) operands(x, y ast.Expr) *types.Basic {
	a, b := r.info.TypeOf(x), r.info.TypeOf(y)
	if a == nil || b == nil || !types.Identical(a, b) || r.mayBeUntyped(x) && r.mayBeUntyped(y) {
		return nil
	}
	basic, _ := a.Underlying().(*types.Basic)
	return basic
}

// mayBeUntyped is true for a constant, and for what takes its type from its context as a constant does, such as 1<<n.
func (r *rewriter) mayBeUntyped(e ast.Expr) bool {
	if r.info.Types[e].Value != nil {
		return true
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.UnaryExpr:
		return r.mayBeUntyped(e.X)
	case *ast.BinaryExpr:
		return r.mayBeUntyped(e.X) && (e.Op == token.SHL || e.Op == token.SHR || r.mayBeUntyped(e.Y))
	}
	return false
}

// comparer names the probe's function that compares x and y, or is "".
func (r *rewriter) comparer(x, y ast.Expr) string {
	switch t := r.operands(x, y); {
	case t == nil:
	case t.Info()&(types.IsInteger|types.IsFloat) != 0:
		return "Compare"
	case t.Info()&types.IsString != 0:
		return "CompareText"
	}
	return ""
}

// arithmetic reports whether it has rewritten e. Sums of addresses must stay as they are, for the garbage collector.
func (r *rewriter) arithmetic(e *ast.BinaryExpr) bool {
	if !slices.Contains([]token.Token{token.ADD, token.SUB, token.MUL, token.QUO, token.REM}, e.Op) ||
		r.comparer(e.X, e.Y) != "Compare" || r.operands(e.X, e.Y).Kind() == types.Uintptr {
		return false
	}
	point := r.newPoint(e.OpPos, r.text(e))
	r.pointAt[e] = point
	r.addMutant(probe.Altered(point), point, "arithmetic operator", fmt.Sprintf("%s for %s", probe.Replacement(e.Op.String()), e.Op))
	if e.Op == token.REM {
		r.asCall(e, fmt.Sprintf("Remainder(%d", point))
	} else {
		r.asCall(e, fmt.Sprintf("Calculate(%d, %q", point, e.Op))
	}
	return true
}

// findCauses links each flag to the formula that gave it its value.
func (r *rewriter) findCauses() {
	for point, flag := range r.flags {
		r.Points[point].cause = r.formulas[ast.Unparen(r.definitions[flag])]
	}
}
