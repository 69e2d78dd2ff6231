package lang

import (
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"
)

// A node is a typed part of an expression. The operator and operands are kept for distances and proofs.
type node struct {
	typ  Type
	eval func(*Env) Value
	op   string
	kids []*node
	tree ast.Node
	// memory and params say what the value depends on.
	memory, params bool
}

type compiler struct {
	scope Scope
	expr  *Expr
	nodes int
	err   *Error
}

// fail keeps the first error, and returns a node that fits anywhere and is never evaluated.
func (c *compiler) fail(at ast.Node, format string, args ...any) *node {
	if c.err == nil {
		c.err = errorAt(at.Location(), format, args...)
	}
	return &node{}
}

func (c *compiler) compile(tree ast.Node) *node {
	if c.nodes++; c.nodes > maxNodes || c.err != nil {
		return c.fail(tree, "the expression has more than %d parts", maxNodes)
	}
	n := c.translate(tree)
	if c.err != nil {
		return &node{}
	}
	n.tree = tree
	for _, kid := range n.kids {
		n.memory, n.params = n.memory || kid.memory, n.params || kid.params
	}
	if !n.memory && !n.params {
		// Folding constants shows 1/0 and a huge range while they are typed.
		var e Env
		v := n.eval(&e)
		c.err, c.nodes = e.fault, c.nodes+e.work/1024
		n.eval = func(*Env) Value { return v }
	}
	return n
}

func (c *compiler) translate(tree ast.Node) *node {
	switch t := tree.(type) {
	case *ast.IntegerNode:
		return c.constant(OfInt(int64(t.Value)))
	case *ast.FloatNode:
		return c.constant(OfFloat(t.Value))
	case *ast.BoolNode:
		return c.constant(OfBool(t.Value))
	case *ast.StringNode:
		return c.constant(OfString(strings.ToValidUTF8(t.Value, "\uFFFD")))
	case *ast.IdentifierNode:
		return c.name(t)
	case *ast.UnaryNode:
		return c.unary(t)
	case *ast.BinaryNode:
		return c.binary(t)
	case *ast.ConditionalNode:
		return c.conditional(t)
	case *ast.ArrayNode:
		return c.list(t, c.all(t.Nodes))
	case *ast.MemberNode:
		return c.index(t)
	case *ast.SliceNode:
		return c.slice(t)
	case *ast.BuiltinNode:
		return c.call(t, t.Name, t.Arguments)
	case *ast.CallNode:
		if callee, ok := t.Callee.(*ast.IdentifierNode); ok {
			return c.call(t, callee.Value, t.Arguments)
		}
	}
	return c.fail(tree, "this cannot be used in a model's expressions")
}

func (c *compiler) all(trees []ast.Node) []*node {
	nodes := make([]*node, len(trees))
	for i, tree := range trees {
		nodes[i] = c.compile(tree)
	}
	return nodes
}

func (c *compiler) constant(v Value) *node {
	if v.kind == Int || v.kind == Float {
		c.expr.Constants = append(c.expr.Constants, v)
	}
	return &node{typ: v.Type(), eval: func(*Env) Value { return v }}
}

func (c *compiler) name(t *ast.IdentifierNode) *node {
	named := func(n Name) bool { return n.Name == t.Value }
	note := func(read *[]int, i int) {
		if !slices.Contains(*read, i) {
			*read = append(*read, i)
		}
	}
	if i := slices.IndexFunc(c.scope.Params, named); i >= 0 {
		note(&c.expr.Params, i)
		return &node{typ: c.scope.Params[i].Type, params: true, eval: func(e *Env) Value { return e.Args[i] }}
	}
	if i := slices.IndexFunc(c.scope.Memory, named); i >= 0 {
		note(&c.expr.Memory, i)
		return &node{typ: c.scope.Memory[i].Type, memory: true, eval: func(e *Env) Value { return e.Memory[i] }}
	}
	for _, n := range slices.Concat(c.scope.Params, c.scope.Memory) {
		if strings.EqualFold(n.Name, t.Value) {
			return c.fail(t, "%s is not known; did you mean %s?", t.Value, n.Name)
		}
	}
	return c.fail(t, "%s is neither a variable nor a parameter of the input", t.Value)
}

// widen turns a node's ints into floats where the type asks for it.
func widen(at ast.Node, n *node, to Type) *node {
	if (n.typ.Kind != Int || to.Kind != Float) && (n.typ.Item != Int || to.Item != Float) {
		return n
	}
	wide := *n
	wide.typ = to
	wide.eval = func(e *Env) Value {
		v := n.eval(e)
		if !e.spend(at.Location(), v.Size()) {
			return Value{}
		}
		return v.As(to)
	}
	return &wide
}
