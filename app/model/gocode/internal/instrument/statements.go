package instrument

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"eventour/app/model/gocode/internal/probe"
)

// A rewriter makes the edits of one function after another, in the order of the source.
type rewriter struct {
	*Code
	recorded func(*types.Func) bool

	f     *Func
	info  *types.Info
	edits []edit
	// statement is the innermost one that can have a counter before it.
	statement *statement

	formulas map[ast.Expr]*formula
	// pointAt holds the points that are no conditions.
	pointAt map[ast.Node]int
	// definitions has the value of each variable that is set once, and what each function returns last. Flags are the
	// conditions that are such a variable or call.
	definitions map[types.Object]ast.Expr
	flags       map[int]types.Object
}

// A statement has an empty edit before it, which becomes its counter if it turns out to make a call.
type statement struct {
	ast.Stmt
	edit, counter int
}

func (r *rewriter) insert(at token.Pos, format string, args ...any) {
	r.edits = append(r.edits, edit{at: at, text: fmt.Sprintf(format, args...)})
}

func (r *rewriter) text(n ast.Node) string {
	const most = 60
	runes := []rune(strings.Join(strings.Fields(r.f.File.Source(n)), " "))
	if len(runes) > most {
		runes = append(runes[:most], '…')
	}
	return string(runes)
}

func (r *rewriter) newPoint(at token.Pos, text string) int {
	r.Points = append(r.Points, Point{Pos: at, Text: text})
	return len(r.Points) - 1
}

// mark makes a branch of reaching a position.
func (r *rewriter) mark(n ast.Node, at token.Pos, text string) int {
	point := r.newPoint(n.Pos(), text)
	r.pointAt[n], r.f.Branches = point, append(r.f.Branches, Branch{point, true})
	r.insert(at, " %s.Hit(%d); ", alias, point)
	return point
}

func (r *rewriter) addMutant(id probe.Mutant, point int, kind, change string) {
	p := r.Points[point]
	r.f.Mutants = append(r.f.Mutants, Mutant{id, point, kind, fmt.Sprintf("%s: %s in %s", r.Program.Place(p.Pos), change, p.Text)})
}

func (r *rewriter) function(f *Func) {
	r.f, r.info = f, f.Package.Info
	f.Start = r.mark(f.FuncDecl, f.Body.Lbrace+1, f.Name()+" is called")
	if r.recorded != nil && r.recorded(f.Object) {
		var names []string
		if receiver := f.Object.Signature().Recv(); receiver != nil {
			names = append(names, receiver.Name())
		}
		for param := range f.Object.Signature().Params().Variables() {
			names = append(names, param.Name())
		}
		args := ""
		for _, name := range names {
			if name == "_" {
				name = ""
			}
			args += ", " + cmp.Or(name, "nil")
		}
		r.insert(f.Body.Lbrace+1, "if %[1]s.Recording(%[2]d) { %[1]s.Record(%[2]d%[3]s) }; ", alias, f.Start, args)
	}
	r.statements(f.Body.List)
	if n := len(f.Body.List); n > 0 {
		if last, ok := f.Body.List[n-1].(*ast.ReturnStmt); ok && len(last.Results) == 1 {
			r.definitions[f.Object] = last.Results[0]
		}
	}
}

func (r *rewriter) statements(list []ast.Stmt) {
	outer := r.statement
	for _, s := range list {
		r.statement = &statement{s, len(r.edits), -1}
		r.insert(s.Pos(), "")
		if !r.deletable(s) {
			r.visit(s)
			continue
		}
		point := r.newPoint(s.Pos(), r.text(s))
		r.pointAt[s] = point
		r.f.Mutants = append(r.f.Mutants, Mutant{probe.Altered(point), point, "statement deleted", r.Program.Place(s.Pos()) + ": " + r.text(s) + " deleted"})
		r.insert(s.Pos(), "if !%s.On(%d) { ", alias, point)
		r.visit(s)
		r.insert(s.End(), " }")
	}
	r.statement = outer
}

// deletable is true for updates and calls, but for those that only print and for panic, which may have to end a function.
func (r *rewriter) deletable(s ast.Stmt) bool {
	switch s := s.(type) {
	case *ast.AssignStmt:
		return s.Tok != token.DEFINE && slices.ContainsFunc(s.Lhs, func(e ast.Expr) bool { return types.ExprString(e) != "_" })
	case *ast.IncDecStmt:
		return true
	case *ast.ExprStmt:
		call, ok := ast.Unparen(s.X).(*ast.CallExpr)
		if !ok {
			return false
		}
		callee := typeutil.Callee(r.info, call)
		if callee == nil || callee.Pkg() == nil {
			return callee == nil || callee.Name() != "panic"
		}
		path := callee.Pkg().Path()
		return path != "log" && path != "log/slog" && (path != "fmt" || !strings.HasPrefix(callee.Name(), "Print"))
	}
	return false
}

// visit rewrites a node, which may be nil, and all beneath it.
func (r *rewriter) visit(root ast.Node) {
	if root == nil {
		return
	}
	ast.Inspect(root, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.BlockStmt:
			r.statements(n.List)
		case *ast.IfStmt:
			r.visit(n.Init)
			r.condition(n.Cond)
			r.visit(n.Body)
			r.visit(n.Else)
		case *ast.ForStmt:
			if r.visit(n.Init); n.Cond != nil {
				r.condition(n.Cond)
			}
			r.visit(n.Post)
			r.insert(n.Body.Lbrace+1, " %s.Step(); ", alias)
			r.visit(n.Body)
		case *ast.RangeStmt:
			r.visit(n.X)
			r.mark(n, n.Body.Lbrace+1, "the loop over "+r.text(n.X)+" runs")
			r.visit(n.Body)
		case *ast.SwitchStmt:
			r.switchStatement(n)
		case *ast.TypeSwitchStmt:
			r.visit(n.Init)
			r.visit(n.Assign)
			r.markClauses(n.Body)
		case *ast.SelectStmt:
			r.markClauses(n.Body)
		case *ast.AssignStmt:
			r.define(n)
			return true
		case ast.Expr:
			return r.expression(n)
		default:
			return true
		}
		return false
	})
}

func (r *rewriter) define(s *ast.AssignStmt) {
	for i, target := range s.Lhs {
		if name, ok := target.(*ast.Ident); ok {
			if delete(r.definitions, r.info.ObjectOf(name)); r.info.Defs[name] != nil && len(s.Rhs) == len(s.Lhs) {
				r.definitions[r.info.Defs[name]] = s.Rhs[i]
			}
		}
	}
}

func (r *rewriter) markClauses(body *ast.BlockStmt) {
	for _, clause := range body.List {
		var colon token.Pos
		var list []ast.Stmt
		switch clause := clause.(type) {
		case *ast.CaseClause:
			colon, list = clause.Colon, clause.Body
		case *ast.CommClause:
			colon, list = clause.Colon, clause.Body
		}
		r.mark(clause, colon+1, r.text(&ast.BadStmt{From: clause.Pos(), To: colon})+" is taken")
		r.statements(list)
	}
}

// switchStatement turns the cases of a switch on a number or a string into comparisons.
func (r *rewriter) switchStatement(s *ast.SwitchStmt) {
	r.visit(s.Init)
	tag := "_eventourTag"
	switch name, plain := s.Tag.(*ast.Ident); {
	case s.Tag == nil:
	case !r.comparesCases(s) || s.Init != nil && !plain:
		r.visit(s.Tag)
		r.markClauses(s.Body)
		return
	case plain:
		tag, r.edits = name.Name, append(r.edits, edit{at: name.Pos(), remove: len(name.Name)})
	default:
		r.insert(s.Tag.Pos(), "%s := ", tag)
		r.visit(s.Tag)
		r.insert(s.Tag.End(), ";")
	}
	for _, clause := range s.Body.List {
		clause := clause.(*ast.CaseClause)
		for _, e := range clause.List {
			if s.Tag == nil {
				r.condition(e)
				continue
			}
			point := r.newCondition(e, r.text(s.Tag)+" == "+r.text(e))
			r.insert(e.Pos(), `%s.%s(%d, "==", %s, `, alias, r.comparer(s.Tag, e), point, tag)
			r.insert(e.End(), ")")
		}
		r.statements(clause.Body)
	}
}

func (r *rewriter) comparesCases(s *ast.SwitchStmt) bool {
	cases := 0
	for _, clause := range s.Body.List {
		for _, e := range clause.(*ast.CaseClause).List {
			if cases++; r.comparer(s.Tag, e) == "" {
				return false
			}
		}
	}
	return cases > 0 && !r.mayBeUntyped(s.Tag)
}

// noteCall gives the statement a counter if the call is of an instrumented function.
func (r *rewriter) noteCall(call *ast.CallExpr) {
	callee := typeutil.StaticCallee(r.info, call)
	if callee == nil || r.Func(callee) == nil {
		return
	}
	s := r.statement
	if s.counter < 0 {
		s.counter = r.newPoint(s.Pos(), "")
		r.edits[s.edit].text = fmt.Sprintf("%s.Hit(%d); ", alias, s.counter)
	}
	r.f.Calls = append(r.f.Calls, Call{callee.Origin(), s.counter})
}
