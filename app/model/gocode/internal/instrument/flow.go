package instrument

import (
	"go/ast"
	"go/token"

	"golang.org/x/tools/go/cfg"
	"golang.org/x/tools/go/types/typeutil"
)

// A flow is the control flow of all instrumented functions, with an edge from each call to its callee. It lists each
// vertex's predecessors. A point has three vertices: being reached, being false and being true.
type flow [][]int

func reached(point int) int { return 3 * point }

func (b Branch) vertex() int {
	if b.Outcome {
		return reached(b.Point) + 2
	}
	return reached(b.Point) + 1
}

type flowBuilder struct {
	*rewriter
	flow flow
}

func (r *rewriter) buildFlow() flow {
	b := &flowBuilder{r, make(flow, 3*len(r.Points))}
	for point := range r.Points {
		b.link(reached(point), Branch{point, true}.vertex())
		b.link(reached(point), Branch{point, false}.vertex())
	}
	for _, f := range r.Funcs {
		r.info = f.Package.Info
		b.body(f.Body, reached(f.Start))
	}
	return b.flow
}

func (b *flowBuilder) link(from, to int) { b.flow[to] = append(b.flow[to], from) }

func (b *flowBuilder) newVertex() int {
	b.flow = append(b.flow, nil)
	return len(b.flow) - 1
}

func (b *flowBuilder) body(body *ast.BlockStmt, from int) {
	blocks := cfg.New(body, func(call *ast.CallExpr) bool {
		callee := typeutil.Callee(b.info, call)
		return callee == nil || callee.Pkg() != nil || callee.Name() != "panic"
	}).Blocks
	first := len(b.flow)
	b.flow = append(b.flow, make(flow, len(blocks))...)
	b.link(from, first)
	for i, block := range blocks {
		at, decided := first+i, false
		if block.Kind == cfg.KindRangeBody || block.Kind == cfg.KindSwitchCaseBody || block.Kind == cfg.KindSelectCaseBody {
			b.pass(block.Stmt, at)
		}
		for n, node := range block.Nodes {
			e, _ := node.(ast.Expr)
			if decided = b.formulas[e] != nil && n == len(block.Nodes)-1 && len(block.Succs) == 2; decided {
				b.decide(b.formulas[e], at, first+int(block.Succs[0].Index), first+int(block.Succs[1].Index))
			} else {
				at = b.node(node, at)
			}
		}
		for n := 0; !decided && n < len(block.Succs); n++ {
			b.link(at, first+int(block.Succs[n].Index))
		}
	}
}

// pass links the point of a node, if it has one, to the vertex that it is reached at.
func (b *flowBuilder) pass(n ast.Node, at int) {
	if point, ok := b.pointAt[n]; ok {
		b.link(at, reached(point))
	}
}

// node returns the vertex after a simple statement or an expression.
func (b *flowBuilder) node(root ast.Node, at int) int {
	ast.Inspect(root, func(n ast.Node) bool {
		if e, ok := n.(ast.Expr); ok && b.formulas[e] != nil {
			after := b.newVertex()
			b.decide(b.formulas[e], at, after, after)
			at = after
			return false
		}
		if literal, ok := n.(*ast.FuncLit); ok {
			b.body(literal.Body, at)
			return false
		}
		b.pass(n, at)
		b.call(n, at)
		return true
	})
	return at
}

func (b *flowBuilder) call(n ast.Node, at int) {
	if call, ok := n.(*ast.CallExpr); ok {
		if callee := typeutil.StaticCallee(b.info, call); callee != nil && b.Func(callee) != nil {
			b.link(at, reached(b.Func(callee).Start))
		}
	}
}

func (b *flowBuilder) decide(f *formula, at, ifTrue, ifFalse int) {
	switch {
	case f == nil:
		b.link(at, ifTrue)
		b.link(at, ifFalse)
	case f.op == token.NOT:
		b.decide(f.x, at, ifFalse, ifTrue)
	case f.op == token.LAND || f.op == token.LOR:
		second := b.newVertex()
		if b.pass(f.expr, at); f.op == token.LAND {
			b.decide(f.x, at, second, ifFalse)
		} else {
			b.decide(f.x, at, ifTrue, second)
		}
		b.decide(f.y, second, ifTrue, ifFalse)
	default:
		b.call(f.expr, at)
		children(f.expr, func(n ast.Node) { at = b.node(n, at) })
		b.link(at, reached(f.point))
		b.link(Branch{f.point, true}.vertex(), ifTrue)
		b.link(Branch{f.point, false}.vertex(), ifFalse)
	}
}
